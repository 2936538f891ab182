"""Schema 3: a map is a place, and no longer part of its encounter. Its squares of wall are rock."""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, product
from typing import Any

from campaigns.upgrades.tables import Json, batches, rewrite

MAX_SIDE = 40
PLACE_COLUMNS = ("name", "status", "lasting", "notes")
FOE_COLUMNS = ("name", "hp", "hidden", "order")
# A saved foe keeps no HP. Those that have a tier have no maximum either, but one for each bracket of levels.
TIER_HP = {"minion": (3, 3, 3), "standard": (12, 17, 27), "elite": (25, 30, 40), "boss": (55, 70, 85)}
ROLE_HP = {"swarmer": 3}


def _with_rock(board: Json) -> Json:
    tiles = board.get("tiles", {})
    walls = {key for key, tile in tiles.items() if tile.get("kind") == "wall"}
    runs: list[list[int]] = []
    for y, x in sorted({tuple(map(int, key.split(",")))[::-1] for key in walls}):
        if runs and runs[-1][1] == y and runs[-1][0] + runs[-1][2] == x:
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    floor = {key: tile for key, tile in tiles.items() if key not in walls}
    new = board | {"tiles": floor, "rock": " ".join(f"{x},{y},{length}" for x, y, length in runs)}
    return {name: value for name, value in new.items() if value} if walls else board


def record(system: str, kind: str, fields: Json) -> Json:
    painted = kind in ("fight", "saved") and fields.get("board")
    return fields | {"board": _with_rock(fields["board"])} if painted else fields


def command(system: str, given: Json) -> Json:
    cloning = given.get("do") == "clone"
    return given | {"original": record(system, "saved", given["original"])} if cloning else given


@dataclass(frozen=True)
class Map:
    """What one encounter had at one time. Its picture outlasted its board."""

    name: str
    board: Json | None = None
    picture: Json | None = None

    def taking(self, fields: Json | None) -> "Map":
        if fields is None:
            return Map(self.name)
        return replace(self, **{name: fields[name] for name in ("board", "picture") if name in fields})

    @property
    def place(self) -> Json | None:
        if self.board is None:
            return None
        blank: Json = {"size": None, "tiles": {}, "style": "", "rock": "", "status": "prepared", "notes": ""}
        return blank | self.board | {"name": self.name, "lasting": False, "picture": self.picture}


def _key_of(fight: str) -> str:
    return f"map{fight}"[:32]


def _split(change: Json, old: Map, new: Map) -> Iterator[Json]:
    """A change to a fight, as one to the fight and one to its place."""
    key, before, after = _key_of(change["key"].partition(":")[2]), old.place, new.place
    names_it = None in (change["before"], change["after"]) or (before is None) != (after is None)

    def rest(fields: Json | None, place: Json | None) -> Json | None:
        if fields is None:
            return None
        kept = {name: value for name, value in fields.items() if name not in ("board", "picture")}
        return kept | {"place": key if place else ""} if names_it else kept

    own = change | {"before": rest(change["before"], before), "after": rest(change["after"], after)}
    if own["before"] != own["after"]:
        yield own
    if before and after:
        names = [name for name in before | after if before.get(name) != after.get(name)]
        before, after = ({name: side.get(name) for name in names} for side in (before, after))
    if before != after:
        yield {"key": f"place:{key}", "before": before, "after": after}


def _rewritten(changes: list[Json], maps: MutableMapping[str, Map], names: dict[str, str]) -> Iterator[Json]:
    """`maps` is brought up to date, as a step tells only what it changed."""
    for change in changes:
        kind, _, fight = change["key"].partition(":")
        if kind == "fight":
            # A map has one name all through its history, so that no step rests on a later renaming.
            name = names.setdefault(fight, (change["after"] or change["before"] or {}).get("name") or "Map")
            old = maps.get(fight, Map(name)).taking(change["before"])
            new = maps[fight] = old.taking(change["after"])
            yield from _split(change, old, new)
        else:
            yield change


def _rewrite_history(campaign: Any, names: dict[str, str]) -> None:
    standing: dict[str, Map] = {}
    redone: dict[str, Map] = {}  # as they would be once all is redone that can be

    def new_values(entry: Json) -> Json:
        old, undone = entry["changes"], entry["undone"]
        for_good = undone and undone <= campaign.redo_floor
        new = list(_rewritten(old, ChainMap({}, standing) if for_good else redone, names))
        return {"changes": new if undone else list(_rewritten(old, standing, names))}

    rewrite(campaign.entries.all(), ("undone", "changes"), new_values)


def _row(fields: Json, columns: tuple[str, ...]) -> Json:
    state = {name: value for name, value in fields.items() if name not in columns}
    return {name: fields[name] for name in columns if name in fields} | {"state": state}


def _move_own_maps(campaign: Any) -> dict[str, str]:
    """Returns each encounter's name, by key."""
    names = {}
    for fight in chain.from_iterable(batches(campaign.encounters.all(), "key", "name", "created", "state")):
        state, place = fight["state"], None
        names[fight["key"]] = fight["name"]
        if fields := Map(fight["name"], state.pop("board", None), state.pop("picture", None)).place:
            own = {"key": _key_of(fight["key"]), "created": fight["created"], "schema": campaign.schema}
            place = campaign.places.create(**own, **_row(fields, PLACE_COLUMNS))
        campaign.encounters.filter(pk=fight["pk"]).update(state=state, place=place)
    return names


def _unhurt(foe: Json, level: int) -> Json:
    if "tier" not in foe:
        return foe | {"hp": foe["max_hp"]}
    hp = TIER_HP[foe["tier"]][level // 3]
    hp = (foe.get("own") or {}).get("max_hp") or min(hp, ROLE_HP.get(foe.get("role", ""), hp))
    return foe | {"level": level, "hp": max(1, hp + foe.get("corrections", {}).get("max_hp", 0))}


def _residents(saved: Json, level: int) -> Iterator[Json]:
    """The fallen may have lain under a wall or one another, so each takes the nearest free square."""
    width, height = saved["board"]["size"]
    free = set(product(range(min(width, MAX_SIDE)), range(min(height, MAX_SIDE))))
    for run in saved["board"].get("rock", "").split():
        x, y, length = map(int, run.split(","))
        free = {at for at in free if at[1] != y or not x <= at[0] < x + length}
    for foe in saved.get("foes", ()):
        x, y = foe.get("at") or (0, 0)
        at = min(free, key=lambda at: (abs(at[0] - x) + abs(at[1] - y), at), default=None)
        free -= {at}
        yield _unhurt(foe, level) | {"at": at and list(at)}


def _derived(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:10]


def _add_saved_places(campaign: Any) -> None:
    levels = list(campaign.characters.filter(away="").values_list("level", flat=True))
    level = min(8, max(1, sum(levels) // max(1, len(levels))))
    for row in chain.from_iterable(batches(campaign.saved_encounters.all(), "key", "name", "notes", "state")):
        saved = row["state"]
        if (saved.get("board") or {}).get("size"):
            fields = (Map(row["name"]).taking(saved).place or {}) | {"lasting": True, "notes": row["notes"]}
            fields["numbering"] = saved.get("fight", {}).get("numbering", {})
            fields["start"] = min(saved.get("squares", {}).values(), default=None)
            own = {"key": _derived(row["key"]), "schema": campaign.schema}
            place = campaign.places.create(**own, **_row(fields, PLACE_COLUMNS))
            for number, foe in enumerate(_residents(saved, level)):
                place.residents.create(
                    **own | {"key": _derived(row["key"], number)}, **_row(foe, FOE_COLUMNS)
                )


def move_into_places(campaign: Any) -> None:
    """Each encounter's map becomes its own place, and each saved one's a lasting place with its foes."""
    _rewrite_history(campaign, _move_own_maps(campaign))
    _add_saved_places(campaign)
