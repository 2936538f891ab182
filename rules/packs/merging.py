"""Three-way merges: what was installed, what the campaign has made of it, and what the pack has now."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.records import Record, Records, plain
from rules.core.scene import AnyScene
from rules.fight.scaling import likely_party, suits
from rules.ground.regions import squares_of
from rules.places import reserves
from rules.places.state import Place

GROUND = ("size", "rock", "walls")
# Lists whose entries are told apart by one field.
LISTS = {"areas": "number", "doors": "line", "treasures": "at", "exits": "at"}
WORDS = ("name", "notes", "fog", "dark", "style", "talks", "goal")
AREA_WORDS = ("name", "read_aloud", "notes", "light", "safe")
DOOR = {"kind": "door", "state": "shut", "secret": False, "key": "", "simple": True, "tried": False}


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


@dataclass
class Merge:
    """Where both have changed a value, the campaign's stands. None is a value that is not there."""

    clashed: bool = False

    def value(self, base: Any, mine: Any, theirs: Any) -> Any:
        if theirs in (base, mine):
            return mine
        if mine == base:
            return theirs
        self.clashed = True
        return mine

    def _each(self, merge: Callable[[Any, Any, Any], Any], base: Any, mine: Any, theirs: Any) -> Any:
        if base is None or mine is None or theirs is None:
            return self.value(base, mine, theirs)
        return {name: merge(base.get(name), mine.get(name), theirs.get(name)) for name in mine | theirs}

    def fields(self, base: Any, mine: Any, theirs: Any) -> Any:
        return self._each(self.value, base, mine, theirs)

    def entries(self, base: Record, mine: Record, theirs: Record) -> Record:
        merged = self._each(self.fields, base, mine, theirs)
        return {key: entry for key, entry in merged.items() if entry is not None}

    def listed(self, name: str, *versions: list[Record]) -> list[Record]:
        usual = DOOR if name == "doors" else {}  # a stored door leaves these out
        keyed = ({_hashable(each[LISTS[name]]): usual | each for each in version} for version in versions)
        return list(self.entries(*keyed).values())

    def tiles(self, base: Record, mine: Record, theirs: Record) -> Record:
        return {key: tile for key, tile in self.fields(base, mine, theirs).items() if tile is not None}


def _some(record: Record, names: tuple[str, ...]) -> Record:
    return {name: record[name] for name in names}


def _less_the_taken(base: Record, mine: Record, theirs: Record) -> list[Record]:
    """A treasure that the party has is not found again because the pack has moved it."""
    left, old = ([each["at"] for each in version["treasures"]] for version in (mine, base))
    taken = [each | {"at": None} for each in base["treasures"] if each["at"] not in left]
    return [each for each in theirs["treasures"] if each["at"] in old or each | {"at": None} not in taken]


def ground_fits(base: Record, mine: Record, theirs: Record) -> bool:
    """Do the pack's squares still mean what the campaign's do?"""
    old, own, new = (_some(each, GROUND) for each in (base, mine, theirs))
    return new in (old, own) or (own == old and mine["status"] == "prepared")


def place(merge: Merge, base: Record, mine: Record, theirs: Record, *, words_only: bool) -> Place:
    versions = base, mine, theirs
    merged = mine | merge.fields(*(_some(each, WORDS) for each in versions))
    if words_only:
        words = merge.entries(*({a["number"]: _some(a, AREA_WORDS) for a in v["areas"]} for v in versions))
        merged["areas"] = [area | words.get(area["number"], {}) for area in mine["areas"]]
    else:
        versions = base, mine, theirs | {"treasures": _less_the_taken(*versions)}
        merged |= merge.fields(*(_some(each, (*GROUND, "start", "picture")) for each in versions))
        merged |= {name: merge.listed(name, *(each[name] for each in versions)) for name in LISTS}
        merged["tiles"] = merge.tiles(*(each["tiles"] for each in versions))
    return msgspec.convert(merged, Place)


def as_built(scene: AnyScene) -> Records:
    """The foes of the scene's place, those in reserve too, as a pack's are before they are settled."""
    foes = [*map(reserves.as_reserve, scene.foes.values()), *plain(reserves.reserves_of(scene))]
    return {foe.pop("id"): foe for foe in foes}


def foes(merge: Merge, scene: AnyScene, base: Records, theirs: Records, *, words_only: bool) -> None:
    """One that the party has met gets only its notes, and none appears on known ground."""
    place, mine = scene.the_place(), as_built(scene)
    visited, changed = place.status == "visited", {}
    for key in (key for key in base | theirs if base.get(key) != theirs.get(key)):
        old, own, new = base.get(key), mine.get(key), theirs.get(key)
        if old and new and own and (words_only or own["met"] or own["status"] != "up"):
            notes = merge.value(old["notes"], own["notes"], new["notes"])
            if key in scene.foes:
                scene.foes[key].notes = notes
        elif words_only or (visited and new and new["at"] and tuple(new["at"]) in squares_of(place.known)):
            merge.clashed = True
        elif (merged := merge.fields(old, own, new)) != own:
            changed[key] = merged
    present = {key for key in changed if scene.foes.pop(key, None)}
    place.reserves = [each for each in place.reserves if each["id"] not in changed]
    for key, record in changed.items():
        if record is not None:
            foe = msgspec.convert(record | {"id": key}, scene.system.foe_type)
            scene.system.workshop.refresh(scene, foe)
            place.reserves.append(plain(foe))
    if visited:
        heroes = likely_party(scene)
        new_ones = {key for key in changed if key not in mine and suits(theirs[key], heroes)}
        reserves.bring_in(scene, present | new_ones)
    elif changed:
        reserves.settle(scene, likely_party(scene))
