"""A career with no Guide: the days between adventures, and heroes who join late."""

from collections.abc import Iterator

from rules.computer.standin import Beat
from rules.easyplay.facts import Guided
from rules.easyplay.fight.harm import revive
from rules.easyplay.heroes import rests
from rules.easyplay.heroes.levels import AwardXp
from rules.easyplay.heroes.stats import XP_PER_LEVEL, xp_for
from rules.easyplay.state import MAX_LEVEL, Command, Hero, Play, Scene
from rules.places.arriving import OpenPlace
from rules.talks.needs import carried


def earned_level(hero: Hero) -> int:
    """Whether or not it has been taken."""
    return min(MAX_LEVEL, max(hero.level, 1 + hero.xp // XP_PER_LEVEL))


def catching_up(scene: Scene) -> Iterator[Beat]:
    """Whoever is a whole level behind is brought to the start of the party’s. The dead set the pace too."""
    best = min(xp_for(MAX_LEVEL), max((hero.xp for hero in scene.heroes.values()), default=0))
    for hero in scene.heroes.values():
        if hero.in_play and best - hero.xp >= XP_PER_LEVEL:
            yield [AwardXp(amount=best - best % XP_PER_LEVEL - hero.xp, heroes=(hero.id,))]


class SetOut(Command, frozen=True, kw_only=True):
    """Given in the next adventure’s place. The rest before it is free."""

    def check(self, scene: Scene) -> None:
        OpenPlace().check(scene)

    def run(self, play: Play) -> None:
        play.tell(Guided("days-pass"))
        for hero in OpenPlace().coming(play.scene):
            if not hero.up:
                revive(play, hero)
            rests.recover(play, hero, "sanctuary")
        OpenPlace().run(play)
        # A site comes round again, and its old key must not skip the adventure.
        for key in sorted({door.key for door in play.scene.the_place().doors if door.key}):
            for pack, item in carried(play.scene, key):
                pack.remove(item)
                play.tell(Guided("old-key"))


COMMANDS = (SetOut,)
