"""A hero arrives from a file or another campaign, with its gear and the homebrew that it needs."""

from collections import Counter
from typing import Any

from msgspec import structs

from rules.core.commands import Command, Sender
from rules.core.facts import HeroChanged, TagsMoved
from rules.core.play import Play
from rules.core.records import Record
from rules.core.refusal import require
from rules.core.scene import AnyScene, Hero, Item, Tag
from rules.core.stored import PictureName
from rules.core.telling import named
from rules.heroes import loot
from rules.heroes.careers import MAX_AWAY
from rules.homebrew.designs import HomebrewRule
from rules.system import system_of
from rules.text import namesakes
from rules.text.problems import converted


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {ids.get(key, key): _renamed(each, ids) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) else value


class Adopt(Command[AnyScene], frozen=True, kw_only=True):
    """A sheet can hold levels, gear and homebrew that only the Guide may give. So a player's hero waits."""

    for_players = True

    sheet: Record
    items: list[Item] = []
    tags: list[Tag] = []
    homebrew: dict[str, Record] = {}
    portrait: PictureName = ""
    waits: bool = True

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if not self.waits and scene.computer != "guide":  # which could not look a sheet over
            sender.must_guide()

    def check(self, scene: AnyScene) -> None:
        require(len({item.id for item in self.items}) == len(self.items), "Two of its items have one id.")
        require(all(0 <= item.order < 10**6 for item in self.items), "An item’s order is out of range.")
        require(all(tag.kind == "major" or not tag.name for tag in self.tags), "Only Major Tags have names.")
        if self.waits:
            require(
                len(scene.away) < MAX_AWAY, "There are too many former heroes. The Guide can delete some."
            )

    def _bring_homebrew(self, play: Play[AnyScene]) -> dict[str, str]:
        """Returns the id that each has here. What the campaign has already, to the letter, is not added."""
        shelf, ids = play.scene.homebrew, {}
        kinds = {kind.key(): kind for kind in system_of(play.scene).workshop.own_rules if not kind.only_id}
        for old_id, record in self.homebrew.items():
            kind = str(record.get("kind"))
            require(kind in kinds, f"A hero has no homebrew of kind “{kind:.40}”.")
            # Retired, so that it works for this hero without being offered to the others.
            plain: Record = {"id": "", "retired": True, "former_names": ()}
            rule = converted(record | plain, kinds[kind])
            same = (key for key, own in shelf.items() if structs.replace(own, **plain) == rule)
            key = ids[old_id] = next(same, None) or play.new_id()
            shelf.setdefault(key, structs.replace(rule, id=key))
        full = f"A campaign has at most {HomebrewRule.most} homebrew rules. The Guide can delete some."
        require(len(shelf) <= HomebrewRule.most, full, code="limit")
        return ids

    def _hero(self, play: Play[AnyScene]) -> Hero:
        """Under new ids, also where its effects and talents name them."""
        scene, key = play.scene, play.new_id()
        own_rules, items = self._bring_homebrew(play), {item.id: play.new_id() for item in self.items}
        old_key = self.sheet.get("id")
        ids = items | ({old_key: key} if old_key and isinstance(old_key, str) else {}) | own_rules
        sheet = {
            field: value if field in ("name", "notes") else _renamed(value, ids)
            for field, value in self.sheet.items()
        }
        fixed: Record = {"id": key, "items": [], "away": "waiting", "portrait": self.portrait}
        fixed |= {"place": "", "spot": None, "follows": ""}
        hero = converted(sheet | fixed, system_of(scene).hero_type)
        require(0 <= hero.level < 100, "Its level is out of range.")
        hero.homebrew = scene.homebrew
        hero.name = namesakes.distinct(hero.name, (h.name for h in scene.everyone() if h.away != "deleted"))
        hero.items = [
            structs.replace(item, id=items[item.id], kind=own_rules.get(item.kind, item.kind))
            for item in self.items
        ]
        return hero

    def run(self, play: Play[AnyScene]) -> None:
        scene, hero = play.scene, self._hero(play)
        scene.away[hero.id] = hero
        play.tell(HeroChanged("adopted"), hero)
        if self.waits:
            play.tell(HeroChanged("waits"), hero)
            if self.tags:
                play.tell(TagsMoved("left-behind", source=named(hero)))
        else:
            welcome = converted({"hero": hero.id}, system_of(scene).commands["bring-back"])
            welcome.check(scene)
            welcome.run(play)
            for (kind, name), amount in Counter((tag.kind, tag.name) for tag in self.tags).items():
                loot.award(play, kind, amount, hero.id, name)
        system_of(scene).validate(scene)
