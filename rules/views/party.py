"""A hero's sheet, and the things that the heroes share."""

from functools import cached_property

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Hero
from rules.heroes import loot
from rules.views import secrecy
from rules.views.things import ItemView, item_views


class Sheet:
    def __init__(self, scene: AnyScene, hero: Hero, max_hp: Number) -> None:
        self.scene, self.hero, self.max_hp = scene, hero, max_hp
        self.health = secrecy.percent(scene.shown_hp(hero), max_hp.total)
        self.hp_text = f"{scene.shown_hp(hero)} / {max_hp.total} HP".replace("-", "−")
        self.fighting = scene.fighting(hero)
        self.minor_tags = len(loot.held(scene, hero.id, "minor"))
        self.major_tags = loot.held(scene, hero.id, "major")

    @cached_property
    def backpack(self) -> list[ItemView]:
        return item_views(self.scene, [item for item in self.hero.items if not item.ready])


class Party:
    def __init__(self, scene: AnyScene) -> None:
        self.stash = item_views(scene, scene.stash)
