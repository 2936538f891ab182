"""The Guide's editing of a hero's stat block."""

from typing import Annotated

from msgspec import Meta

from rules.core import maximums
from rules.core.commands import Given, Hint, Hints, Sender
from rules.core.refusal import require
from rules.quickstart.facts import SheetChanged
from rules.quickstart.fight.harm import follow_maximum
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.heroes.stats import MISCELLANEOUS
from rules.quickstart.state import POOLS, Feet, HeroCommand, MaxHp, Modifier, Notation, Play, Points, Scene

PLAIN = ("body", "agility", "mind", "awareness", "wits", "luck", "vigor", "precision", "speed")
MAXIMUMS = ("max_hp", "max_endurance", "max_fortune")


class AdjustHero(HeroCommand, frozen=True, kw_only=True):
    title = "Edit the stat block"
    button = "Save"
    edits = True
    for_players = False

    body: Annotated[Modifier, Meta(title="Body")]
    agility: Annotated[Modifier, Meta(title="Agility")]
    mind: Annotated[Modifier, Meta(title="Mind")]
    max_hp: Annotated[MaxHp, Meta(title="Hit Points")]
    max_endurance: Annotated[Points, Meta(title="Endurance")]
    max_fortune: Annotated[Points, Meta(title="Fortune")]
    awareness: Annotated[Modifier, Meta(title="Awareness")]
    wits: Annotated[Modifier, Meta(title="Wits")]
    precision: Annotated[Points, Meta(title="Precision")]
    speed: Annotated[Feet, Meta(title="Speed, in feet")]
    luck: Annotated[int, Meta(ge=2, le=100, title="Luck die’s sides")]
    vigor: Annotated[Notation, Meta(title="Vigor", description="Such as 2d8+12.")]
    fort: Annotated[Modifier, Meta(title="Extra Fortitude")] = 0
    reflex: Annotated[Modifier, Meta(title="Extra Reflex")] = 0
    will: Annotated[Modifier, Meta(title="Extra Will")] = 0
    armor: Annotated[Modifier, Meta(title="Extra armour")] = 0
    attack: Annotated[Modifier, Meta(title="Extra to hit")] = 0
    initiative: Annotated[Modifier, Meta(title="Extra Initiative")] = 0
    perception: Annotated[Modifier, Meta(title="Extra Perception")] = 0
    resist: Annotated[Modifier, Meta(title="Extra to resist")] = 0

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hero = scene.hero(given.get("hero"))
        values = {name: getattr(hero, name) for name in (*PLAIN, *MAXIMUMS)} | hero.miscellaneous
        return {name: Hint(initial=value) for name, value in values.items()}

    def check(self, scene: Scene) -> None:
        require(dice_of(self.vigor, "vigor").number, "Vigor needs dice, such as 2d8+12.", "vigor")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        for name in PLAIN:
            setattr(hero, name, getattr(self, name))
        hero.vigor = str(dice_of(self.vigor))
        follow_maximum(hero, self.max_hp)
        for pool in POOLS:
            most = getattr(self, f"max_{pool}")
            maximums.follow(hero, pool, most - getattr(hero, f"max_{pool}"))
            setattr(hero, f"max_{pool}", most)
        hero.miscellaneous = {name: value for name in MISCELLANEOUS if (value := getattr(self, name))}
        play.tell(SheetChanged("stat-block"), whom=hero)


COMMANDS = (AdjustHero,)
