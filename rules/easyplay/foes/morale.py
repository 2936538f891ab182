"""The morale checks that the foes' losses set off. The Guide may overrule the dice."""

from rules.core.dice import Throw
from rules.core.refusal import require
from rules.core.telling import all_named
from rules.easyplay.facts import FoesActed
from rules.easyplay.fight import space
from rules.easyplay.fight.offers import ask_guide
from rules.easyplay.foes.roles import COMMANDER
from rules.easyplay.state import BASE_THRESHOLD, Command, Foe, Play, Scene


def after_fall(play: Play, foe: Foe) -> None:
    scene = play.scene
    if not scene.in_fight(foe):
        return
    fight, starting = scene.the_fight(), [each for each in scene.foes.values() if each.starting]
    down = sum(each.status == "down" for each in starting)
    halved = bool(starting) and not fight.shaken and 2 * down >= len(starting)
    fight.shaken |= halved
    if scene.options.morale and (halved or foe.role == COMMANDER.key):
        play.follow(Morale())


def _breakable(scene: Scene) -> list[Foe]:
    return [foe for foe in space.standing_foes(scene) if foe.tier != "boss"]


class Morale(Command, frozen=True, kw_only=True):
    title = "Check morale"
    urgency = 2
    merges = True

    def check(self, scene: Scene) -> None:
        require(scene.the_fight().started, "The fight is not under way.")
        require(_breakable(scene), "No foe is left that could break.")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        fight.morale_checks += 1
        leader = next((foe for foe in space.standing_foes(scene) if foe.role == COMMANDER.key), None)
        if leader and fight.morale_checks == 1:
            play.tell(FoesActed("rallied"), leader)
            return
        ends = {"fled": "They flee", "surrendered": "They surrender", "hold": "They fight on"}
        outcome = ask_guide(play, "morale", "The foes’ morale is tested.", {"roll": "Roll morale"} | ends)
        if outcome == "roll":
            roll = play.roll(Throw(label="Morale", against=BASE_THRESHOLD))
            play.tell(FoesActed("held" if roll.success else "broke", roll=roll))
            if roll.success:
                return
            outcome = ask_guide(play, "rout", "Their morale breaks. What do they do?", ends)
        if outcome == "hold":
            play.tell(FoesActed("overruled"))
            return
        broken = _breakable(scene)
        for foe in broken:
            foe.status = "fled" if outcome == "fled" else "surrendered"
        play.tell(FoesActed("fled" if outcome == "fled" else "surrendered", group=all_named(broken)))
