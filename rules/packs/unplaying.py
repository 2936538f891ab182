"""A place as it was before the party came, with all that the Guide has made of it since."""

from collections.abc import Iterable

from rules.core.records import Change, Record, Records
from rules.ground import maps
from rules.packs.merging import Merge
from rules.places import drawing, stocking
from rules.talks import commands as talks

EDITS = frozenset(each.key() for module in (maps, drawing, stocking) for each in module.COMMANDS)
TALKS = frozenset(each.key() for each in talks.COMMANDS)
STANCE = ("at", "hidden", "unaware", "name", "true_name", "unnumbered")  # of a foe

Step = tuple[str, list[Change]]  # a command's key, and what it changed


def _since_they_came(key: str, steps: Iterable[Step]) -> Iterable[Step]:
    came = False
    for command, changes in steps:
        if came:
            yield command, changes
        came = came or any(c.key == key and (c.after or {}).get("status") == "visited" for c in changes)


def _rewind(place: Record, before: Record, after: Record) -> None:
    merge = Merge()
    for name in before.keys() & {"doors", "treasures", "tiles", "rock", "walls"}:
        versions = after[name], place[name], before[name]
        if name in ("doors", "treasures"):
            place[name] = merge.listed(name, *versions)
        else:
            place[name] = merge.tiles(*versions) if name == "tiles" else merge.value(*versions)


def unplayed(place_id: str, place: Record, foes: Records, steps: Iterable[Step]) -> tuple[Record, Records]:
    """`steps` are those that stand, in the place and in its fights, the oldest first."""
    place, foes, key = dict(place), dict(foes), f"place:{place_id}"
    played: list[tuple[Record, Record]] = []
    shut: dict[tuple[float, ...], str] = {}  # a Guide who opens a door is playing too
    stances: Records = {}
    fought: Records = {}
    for command, changes in _since_they_came(key, steps):
        in_fight = {each.id.rpartition("/")[2] for each in changes if each.kind == "combatant"}
        ending = any(each.kind == "fight" for each in changes)
        for change in changes:
            before, foe = change.before, change.id.rpartition("/")[2]
            if change.key == key and before and change.after:
                for door in before.get("doors", ()):
                    shut.setdefault(tuple(door["line"]), door.get("state", "shut"))
                if command not in EDITS and before.keys() - {"known", "gone_unseen", "come_unseen", "areas"}:
                    played.append((before, change.after))
            elif not change.key.startswith(f"resident:{place_id}/") or command in (*EDITS, "edit-foe"):
                continue
            elif before is None:
                if foe not in fought and (ending or (change.after or {}).get("ambushing")):
                    stances[foe] = {"stray": True}  # summoned, or an ambusher
            elif change.after is None and foe not in in_fight and command not in TALKS:
                fought.pop(foe, None)
            else:
                stances[foe] = {name: before[name] for name in STANCE if name in before} | stances.get(
                    foe, {}
                )
                if change.after is None:
                    fought[foe] = before
    for before, after in reversed(played):
        _rewind(place, before, after)
    doors = [door | {"tried": False} for door in place["doors"]]
    place["doors"] = [
        door | {"state": shut.get(tuple(door["line"]), "open")} if door.get("state") == "open" else door
        for door in doors
    ]
    restored = {foe: record | stances.get(foe, {}) for foe, record in (fought | foes).items()}
    return place, {foe: each for foe, each in restored.items() if "stray" not in each}
