"""What every game's sheet has."""

from functools import cached_property
from typing import Any

from msgspec import structs

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Hero, Tag
from rules.heroes import loot
from rules.views import secrecy
from rules.views.faces import Face, hero_face
from rules.views.things import ItemView, View, item_views


class Glance(View, frozen=True):
    """A hero's card on the party's page. A game adds its own, and extends that for the whole sheet."""

    record: Any  # the hero's own values, all of which the party may know
    face: Face
    health: int
    hp_text: str
    minor_tags: int
    major_tags: list[Tag]


class SheetBuilder:
    """Works out a hero's `Glance` and sheet."""

    def __init__(self, scene: AnyScene, hero: Hero, max_hp: Number) -> None:
        self.scene, self.hero, self.max_hp = scene, hero, max_hp
        self.record = structs.replace(hero, homebrew={})
        self.face = hero_face(scene, hero)
        self.health = secrecy.percent(scene.shown_hp(hero), max_hp.total)
        self.hp_text = f"{scene.shown_hp(hero)} / {max_hp.total} HP".replace("-", "−")
        self.fighting = scene.fighting(hero)
        self.minor_tags = len(loot.held(scene, hero.id, "minor"))
        self.major_tags = loot.held(scene, hero.id, "major")

    @cached_property
    def backpack(self) -> list[ItemView]:
        return item_views(self.scene, [item for item in self.hero.items if not item.ready])
