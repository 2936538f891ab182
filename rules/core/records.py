"""A scene as flat records, one for each stored row, and the changes between two such states.

Keys are `world:`, `hero:ID`, `item:ID`, `tag:ID`, `fight:ID`, `combatant:FIGHT/ID`, `place:ID` and
`resident:PLACE/ID`. Homebrew is `brew:ID`, and on the library's two shelves `beast:ID` and `saved:ID`.
Each count of `World.taken` is a record of its own, `taken:KEY`, so that sales are undone in any order.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from rules.core.scene import AnyScene, Computer, Figure, Hero, Item, Purse, Scene, Tag
from rules.homebrew.library import SHELVES, Library, Shelf
from rules.places.state import Place

if TYPE_CHECKING:
    from rules.homebrew.designs import Design
    from rules.system import Schema, System

Record = dict[str, Any]
Records = dict[str, Record]


class Change(msgspec.Struct, omit_defaults=True):
    """The fields of one record that changed. A side is None where the record did not exist."""

    key: str
    before: Record | None
    after: Record | None
    needs: list[str] = []  # fields that it left alone, but could not have happened without

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    @property
    def id(self) -> str:
        return self.key.partition(":")[2]

    @property
    def names(self) -> list[str]:
        """The old one and the new, if it renames something that a link can name."""
        sides = [str(side["name"]) for side in (self.before, self.after) if side and "name" in side]
        return sides if len(sides) == 2 and self.kind in ("fight", "place", *SHELVES) else []

    def reversed(self) -> "Change":
        return Change(self.key, self.after, self.before)


@dataclass
class State:
    """All that is loaded for one command."""

    system: "System"
    genre: str = "fantasy"
    foe_hp: str = "exact"
    options: Record = field(default_factory=dict)
    records: Records = field(default_factory=dict)
    elsewhere: dict[str, str] = field(default_factory=dict)
    fought_over: bool = False
    computer: Computer = ""
    unplayed: frozenset[str] = frozenset()
    left_behind: dict[str, Purse] = field(default_factory=dict)
    fetch: Callable[[str], Records] | None = None  # reads one shelf of the library
    opened: frozenset[str] = frozenset()  # the shelves that are among the records
    # Designs are frozen, so every scene can share the one that was last read from each record.
    designs: dict[str, tuple[Record, "Design"]] = field(default_factory=dict, compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no way back to the database."""
        return vars(self) | {"fetch": None}

    def _design(self, key: str, record: Record) -> "Design":
        known = self.designs.get(key)
        if known is None or (known[0] is not record and known[0] != record):
            if (kind := self.system.workshop.kinds.get(record.get("kind", ""))) is None:
                raise msgspec.ValidationError(f"There is no kind of homebrew called “{record.get('kind')}”")
            known = self.designs[key] = (record, _load(record, key, kind))
        return known[1]

    def _designs(self, records: Records) -> Shelf:
        return {key: self._design(key, record) for key, record in records.items()}

    def open(self, shelf: str) -> Shelf:
        """Bring a shelf into the records, in place: it has been there all along, only unread."""
        if shelf not in self.opened:
            self.opened |= {shelf}
            designs = self._designs(self.fetch(shelf) if self.fetch else {})
            self.records.update({f"{shelf}:{key}": _record(design) for key, design in designs.items()})
            return designs
        stem = f"{shelf}:"
        return self._designs({k.removeprefix(stem): v for k, v in self.records.items() if k.startswith(stem)})

    def scene(self) -> AnyScene:
        """A fresh scene, which shares nothing that can change with the records."""
        system: Schema = self.system
        kinds: dict[str, dict[str, Record]] = defaultdict(dict)
        for key, record in self.records.items():
            kind, _, record_id = key.partition(":")
            kinds[kind][record_id.rpartition("/")[2]] = record
        taken = {"taken": {key: record["count"] for key, record in kinds["taken"].items()}}
        scene: AnyScene = Scene(
            system=system,
            ground=system.ground,
            pack=system.pack,
            genre=self.genre,
            foe_hp=self.foe_hp,
            computer=self.computer,
            unplayed=self.unplayed,
            options=msgspec.convert(self.options, system.options_type),
            world=msgspec.convert(taken | self.records.get("world:", {}), system.world_type),
            elsewhere=self.elsewhere,
            fought_over=self.fought_over,
            left_behind=self.left_behind,
            homebrew=self._designs(kinds["brew"]),
            library=Library(self.open),
        )
        for shelf in self.opened:
            scene.library.shelf(shelf)
        for hero_id, record in kinds["hero"].items():
            in_fight = kinds["combatant"].pop(hero_id, None)
            scene.heroes[hero_id] = _load(record | (in_fight or {}), hero_id, system.hero_type)
            scene.heroes[hero_id].homebrew = scene.homebrew
            if in_fight is not None:
                scene.party.append(hero_id)
        for item_id, record in sorted(kinds["item"].items(), key=lambda pair: (pair[1]["order"], pair[0])):
            item = _load({k: v for k, v in record.items() if k != "holder"}, item_id, Item)
            (scene.heroes[record["holder"]].items if record["holder"] else scene.stash).append(item)
        for hero in [hero for hero in scene.heroes.values() if hero.away]:
            scene.away[hero.id] = scene.heroes.pop(hero.id)
        scene.party = [hero_id for hero_id in scene.party if hero_id in scene.heroes]
        scene.tags = {tag_id: _load(record, tag_id, Tag) for tag_id, record in kinds["tag"].items()}
        for fight_id, record in kinds["fight"].items():
            scene.fight = _load(record, fight_id, system.fight_type)
        for place_id, record in kinds["place"].items():
            scene.place = _load(record, place_id, Place)
        scene.foes, scene.residents = self._foes(kinds["combatant"]), self._foes(kinds["resident"])
        if scene.exploring:
            scene.foes, scene.residents = scene.residents, {}
            for hero in scene.heroes.values():
                if hero.place == scene.site_id and hero.spot and hero.id not in scene.elsewhere:
                    hero.at = hero.spot
                    scene.party.append(hero.id)
        return scene

    def _foes(self, records: Records) -> dict[str, Any]:
        foes = [_load(record, foe_id, self.system.foe_type) for foe_id, record in records.items()]
        return {foe.id: foe for foe in sorted(foes, key=lambda foe: foe.order)}


def _load(record: Record, record_id: str, kind: type[Any]) -> Any:
    return msgspec.convert(record | {"id": record_id}, kind)


def plain(value: object) -> Any:
    """`value` as JSON holds it, so that it compares equal after being stored."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _record(value: object) -> Record:
    record: Record = plain(value)
    record.pop("id", None)
    return record


_rule_record = lru_cache(maxsize=2000)(_record)  # every command writes them all out, and few change any


def records_of_figure(scene: AnyScene, figure: Figure) -> Records:
    key = f"{'combatant' if scene.fight else 'resident'}:{scene.site_id}/{figure.id}"
    if not isinstance(figure, Hero):
        return {key: _record(figure)}
    record = _record(msgspec.structs.replace(figure, homebrew={}))
    del record["homebrew"]
    records = {f"hero:{figure.id}": record}
    in_fight = {name: record.pop(name) for name in figure.IN_FIGHT}
    if figure.id in scene.party and scene.exploring:
        record["spot"] = in_fight["at"]
    elif figure.id in scene.party:
        records[key] = in_fight
    for item in record.pop("items"):
        records[f"item:{item.pop('id')}"] = item | {"holder": figure.id}
    return records


def records_of_world(world: Record) -> Records:
    counts = {f"taken:{key}": {"count": count} for key, count in world.get("taken", {}).items()}
    return {"world:": {name: value for name, value in world.items() if name != "taken"}} | counts


def records_of(scene: AnyScene) -> Records:
    records = records_of_world(_record(scene.world))
    if scene.fight:
        records[f"fight:{scene.fight.id}"] = _record(scene.fight)
    if place := scene.place:
        records[f"place:{place.id}"] = _record(place)
        records |= {f"resident:{place.id}/{key}": _record(foe) for key, foe in scene.residents.items()}
    for hero in scene.everyone():
        records |= records_of_figure(scene, hero)
    records |= {f"item:{item.id}": _record(item) | {"holder": None} for item in scene.stash}
    records |= {f"tag:{tag.id}": _record(tag) for tag in scene.tags.values()}
    for foe in scene.foes.values():
        records |= records_of_figure(scene, foe)
    records |= {f"brew:{key}": _rule_record(rule) for key, rule in scene.homebrew.items()}
    for shelf, designs in scene.library.opened.items():
        records |= {f"{shelf}:{key}": _record(design) for key, design in designs.items()}
    return records


def changes(before: Records, after: Records) -> list[Change]:
    found = []
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            found.append(Change(key, old, new))
        elif old != new:
            names = [name for name in new if old.get(name) != new[name]]
            found.append(Change(key, {n: old.get(n) for n in names}, {n: new[n] for n in names}))
    return found


def applied(records: Records, steps: list[Change]) -> Records:
    result = dict(records)
    for change in steps:
        if change.after is None:
            result.pop(change.key, None)
        else:
            result[change.key] = result.get(change.key, {}) | change.after
    return result
