"""Adventures to forecast: those that ship, generated ones, and small ones drawn in a test."""

from dataclasses import replace
from math import inf

import msgspec

from combat.forecast import workers
from library.packs import opening
from rules.forecast.adventure.venture import Venture
from rules.packs import building
from rules.packs.contents import Manifest, Pack, PackPlace
from rules.registry import SYSTEMS

RAT = {"name": "Rat", "tier": "minion"}


def venture_of(pack, **changes):
    records = building.build(pack, opening.shipped)
    return replace(Venture.of_pack(SYSTEMS[pack.manifest.system], pack.manifest, records), **changes)


def drawn(plan, *, heroes=1, below=None, **fields):
    """The party comes in at S, and is after the Rat at R, which may be in the place `below`."""

    def place(rows, more):
        foes = [{"foe": RAT, "at": "R"}] * ("R" in rows) + more.get("foes", [])
        given = {"name": "Cellar", "plan": rows.split(), "start": "S"} | more | {"foes": foes}
        return msgspec.convert(given, PackPlace)

    places = {"top": place(plan, fields)} | ({"below": place(below, {})} if below else {})
    start = {"place": "top", "goal": {"place": list(places)[-1], "foe": "Rat"}}
    manifest = msgspec.convert({"id": "t", "name": "T", "system": "easyplay", "start": start}, Manifest)
    return venture_of(Pack(manifest=manifest, places=places), heroes=heroes)


def dice(run=0):
    return workers.dice(0, run, inf)
