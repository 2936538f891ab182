"""What the foes' losses set off: morale checks and a Boss's escalation. The Guide may overrule both."""

from collections.abc import Sequence

from rules.core.dice import Throw
from rules.core.facts import all_named
from rules.core.questions import Marking, Option, Question
from rules.core.refusal import require
from rules.easyplay.facts import FoesActed
from rules.easyplay.fight import space
from rules.easyplay.fight.harm import hazard, hurt
from rules.easyplay.fight.muster import muster
from rules.easyplay.foes.roles import COMMANDER
from rules.easyplay.heroes import stats
from rules.easyplay.state import BASE_THRESHOLD, Command, Figure, Foe, Play, Scene
from rules.ground import grid
from rules.ground.grid import Square
from rules.text.words import listed

LAIR_RADIUS = 2


def offer_escalation(play: Play, foe: Foe) -> None:
    """The first time that a Boss stands at half its HP or less, however it came to."""
    due = foe.tier == "boss" and foe.up and not foe.escalated and play.scene.in_fight(foe)
    if due and foe.hp * 2 <= stats.max_hp(foe).total:
        foe.escalated = True
        play.follow(Escalate(boss=foe.id))


def after_harm(play: Play, foe: Foe) -> None:
    scene = play.scene
    offer_escalation(play, foe)
    if foe.up or not scene.in_fight(foe):
        return
    fight, starting = scene.the_fight(), [each for each in scene.foes.values() if each.starting]
    halved = (
        bool(starting) and not fight.shaken and 2 * sum(f.status == "down" for f in starting) >= len(starting)
    )
    fight.shaken |= halved
    if scene.options.morale and (halved or foe.role == COMMANDER.key):
        play.follow(Morale())


def _ask_guide(play: Play, moment: str, prompt: str, **labels: str) -> str:
    options = [Option(name=name, label=label) for name, label in labels.items()]
    return play.ask(Question(moment=moment, who=None, prompt=prompt, options=options)).name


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
        outcome = _ask_guide(play, "morale", "The foes’ morale is tested.", roll="Roll morale", **ends)
        if outcome == "roll":
            roll = play.roll(Throw(label="Morale", against=BASE_THRESHOLD))
            play.tell(FoesActed("held" if roll.success else "broke", roll=roll))
            if roll.success:
                return
            outcome = _ask_guide(play, "rout", "Their morale breaks. What do they do?", **ends)
        if outcome == "hold":
            play.tell(FoesActed("overruled"))
            return
        broken = _breakable(scene)
        for foe in broken:
            foe.status = "fled" if outcome == "fled" else "surrendered"
        play.tell(FoesActed("fled" if outcome == "fled" else "surrendered", group=all_named(broken)))


class Escalate(Command, frozen=True, kw_only=True):
    urgency = 1

    boss: str

    def figures(self) -> Sequence[str | None]:
        return (self.boss,)

    def check(self, scene: Scene) -> None:
        require(scene.foe(self.boss).up, "The Boss has fallen.")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        boss = play.scene.foe(self.boss)
        ways = {
            "roll": "Roll escalation",
            "minions": "Reinforcements",
            "lair": "Lair hazard",
            "none": "Nothing",
        }
        outcome = _ask_guide(play, "escalation", f"{boss.name} is down to half HP.", **ways)
        if outcome == "roll":
            roll = play.roll(Throw(label="Escalation"))
            outcome = "minions" if roll.total <= 10 else "lair"
            play.tell(FoesActed("minions" if outcome == "minions" else "lair", roll=roll), boss)
        if outcome == "minions":
            at = _mark(play, "Where do the two Minions arrive?", 0, _edge(play.scene, boss))
            muster(play, "minion", number=2, around=at)
        elif outcome == "lair":
            play.tell(FoesActed("erupted"), boss)
            for figure in _erupts_on(play, boss):
                hurt(play, figure, hazard("major"))


def _mark(play: Play, prompt: str, radius: int, proposed: Square | None) -> Square | None:
    if play.scene.board is None or proposed is None:
        return None
    marking = Marking(radius=radius, proposed=[proposed])
    return play.mark(Question(moment="place", who=None, prompt=prompt, marking=marking))[0]


def _edge(scene: Scene, boss: Foe) -> Square | None:
    if not (scene.board and scene.board.size and boss.at):
        return boss.at
    (x, y), (width, height) = boss.at, scene.board.size
    return min(
        [(x, 0), (0, y), (width - 1, y), (x, height - 1)], key=lambda edge: grid.distance(edge, (x, y))
    )


def _erupts_on(play: Play, boss: Foe) -> list[Figure]:
    scene = play.scene
    likely = next((hero.at for hero in space.standing_heroes(scene)), boss.at)
    if centre := _mark(play, "Where does the hazard erupt?", LAIR_RADIUS, likely):
        return space.caught(scene, centre, LAIR_RADIUS, lambda _: True)
    picked: list[Figure] = []
    while True:
        left = [f for f in scene.combatants() if f.status in ("up", "dying") and f not in picked]
        labels = {"done": "Nobody else" if picked else "Nobody"} | {figure.id: figure.name for figure in left}
        prompt = (
            f"Who is within {LAIR_RADIUS} paces of the hazard? {listed(figure.name for figure in picked)}"
        )
        answer = _ask_guide(play, "caught", prompt.strip(), **labels)
        if answer == "done":
            return picked
        picked.append(scene.figure(answer))
