"""Taking one of the four characters. The book has no way to build another."""

import copy
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, as_stored
from rules.core.dice import Die
from rules.core.facts import HeroChanged
from rules.core.refusal import require
from rules.core.stored import NAME_LENGTH, OptionalName
from rules.core.telling import all_named
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.state import Command, Hero, HeroCommand, Play, Scene
from rules.text import namesakes


def new_hero(pregen: str, hero_id: str, name: str = "") -> Hero:
    hero = copy.deepcopy(PREGENS[pregen].block)
    hero.id, hero.name = hero_id, name or hero.name
    hero.endurance, hero.fortune = hero.max_endurance, hero.max_fortune
    return hero


def _missing(scene: Scene) -> list[str]:
    return [key for key in PREGENS if all(hero.pregen != key for hero in scene.heroes.values())]


class CreateHero(Command, frozen=True, kw_only=True):
    title = "Build a hero"
    button = "Create the hero"
    for_players = True

    name: Annotated[OptionalName, Meta(title="Name", description="Leave it empty to name them later.")] = ""
    pregen: Annotated[str, Meta(title="Class")]

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        choices = [
            Choice(key, each.name, each.text, f"{each.block.max_hp} HP") for key, each in PREGENS.items()
        ]
        return {"pregen": Hint(choices, initial=(_missing(scene) or list(PREGENS))[0])}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        """Any member may."""

    def check(self, scene: Scene) -> None:
        scene.must_have_room()
        require(self.pregen in PREGENS, "There is no such class.", "pregen", code="not-found")

    def run(self, play: Play) -> None:
        hero = new_hero(self.pregen, play.new_id(), self.name)
        hero.name = namesakes.for_hero(play.scene, hero.name)
        play.scene.heroes[hero.id] = hero
        play.tell(HeroChanged("joined"), hero)


def ready_hero(scene: Scene, die: Die) -> CreateHero:
    keys = _missing(scene) or list(PREGENS)
    return CreateHero(pregen=keys[die(len(keys)) - 1])


class OpenCampaign(Command, frozen=True, kw_only=True):
    """A new campaign has the four characters, ready to claim."""

    def run(self, play: Play) -> None:
        heroes = [new_hero(key, play.new_id()) for key in PREGENS]
        play.scene.heroes |= {hero.id: hero for hero in heroes}
        play.tell(HeroChanged("offered", group=all_named(heroes)))


class EditHero(HeroCommand, frozen=True, kw_only=True):
    title = "Rename the hero"
    button = "Rename"
    edits = True

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return as_stored(scene.hero(given.get("hero")), "name")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        old, hero.name = hero.name, namesakes.for_hero(play.scene, self.name, hero)
        play.tell(HeroChanged("renamed", old), hero)


COMMANDS = (CreateHero, OpenCampaign, EditHero)
