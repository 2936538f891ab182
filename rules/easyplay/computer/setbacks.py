"""What befalls a party with the computer as its Guide: wandering foes, and defeat."""

from rules.core.dice import Throw
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import PRONE
from rules.easyplay.facts import Guided
from rules.easyplay.fight.harm import revive
from rules.easyplay.heroes import stats
from rules.easyplay.state import Command, Hero, Play, Scene
from rules.fight.abilities import remove
from rules.places import meeting
from rules.places.arriving import way_in
from rules.places.exploring import at_peace
from rules.places.routes import room_around

RISKS = {"breather": 1, "rough-sleep": 3}  # in 6


def is_dangerous(scene: Scene, hero: Hero) -> bool:
    """Foes are left in the place, and the hero is in no safe area of it."""
    if not (scene.computer == "guide" and scene.exploring and hero.id in scene.party):
        return False
    area = scene.the_place().area_at(hero.at)
    return not (area and area.safe) and any(foe.up and foe.at for foe in scene.foes.values())


class WanderingFoes(Command, frozen=True, kw_only=True):
    """After a rest. The die is rolled in the open."""

    urgency = 1

    hero: str
    risk: int

    def run(self, play: Play) -> None:
        roll, hero = play.roll(Throw(label="Wandering foes", sides=6)), play.scene.hero(self.hero)
        found = roll.total <= self.risk
        play.tell(Guided("found" if found else "undisturbed", self.risk, roll=roll))
        if found and hero.at:
            meeting.ambush(play, hero.at)


class ComeRound(Command, frozen=True, kw_only=True):
    """A beaten party is left at the way in, and its foes have time to mend."""

    def check(self, scene: Scene) -> None:
        at_peace(scene)
        require(any(hero.status == "dying" for hero in scene.fighters()), "Nobody is dying.")

    def run(self, play: Play) -> None:
        scene, place = play.scene, play.scene.the_place()
        play.tell(Guided("come-round"))
        fallen = [hero for hero in scene.fighters() if hero.status == "dying"]
        standing = [foe for foe in scene.foes.values() if foe.up]
        room = room_around(place, way_in(place), {foe.at for foe in standing})
        for hero in fallen:
            hero.at = next(room, hero.at)
        for hero in fallen:
            revive(play, hero, max(1, stats.max_hp(hero).total // 2))
            remove(hero, PRONE)
        for foe in standing:
            foe.hp, foe.met = stats.max_hp(foe).total, False
        place.frozen = False


COMMANDS = (WanderingFoes, ComeRound)
