"""A stocked place, as a pack holds it."""

import re

import msgspec
from msgspec import structs

from rules.core.records import plain
from rules.packs.contents import Entry, Pack, PackFoe, PackPlace
from rules.places.state import Place

AS_STORED = ("name", "notes", "start", "fog", "dark", "treasures", "exits", "talks", "goal")
OF_PLAY = ("seen", "entered", "told")


def key_for(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")


def packed(place: Place, foes: list[PackFoe]) -> tuple[PackPlace, dict[str, Entry]]:
    """With the entries of its foes, by key."""
    values, entries, posted = plain(place), {}, []
    for foe in foes:
        assert isinstance(foe.foe, dict)
        key = key_for(foe.foe["name"])
        entries[key] = foe.foe
        posted.append(structs.replace(foe, foe=key))
    areas = [{name: value for name, value in area.items() if name not in OF_PLAY} for area in values["areas"]]
    site = msgspec.convert({name: values[name] for name in AS_STORED} | {"areas": areas}, PackPlace)
    return structs.replace(site, board=place.as_board(), foes=posted), entries


def unshelve(pack: Pack) -> Pack:
    """With its foes only in its places, so that installing it leaves the bestiary as it is."""
    for foe in (foe for place in pack.places.values() for foe in place.foes):
        foe.foe = pack.foes[str(foe.foe)]
    return structs.replace(pack, foes={})
