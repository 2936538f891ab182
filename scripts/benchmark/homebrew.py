"""An attack, from the lock to the commit, as a campaign's homebrew grows."""

import statistics
import time

import msgspec

from campaigns.play import table, undo
from rules.core.records import plain

from .client import Figures
from .tables import Table, set_table

ATTACKS = 60
SIZES = ((0, 0, 0), (200, 50, 0), (200, 50, 30), (200, 50, 200))


def _brewed(foes: int, encounters: int, talents: int) -> Table:
    at = set_table("easyplay", heroes=4, foes=4)
    campaign = at.campaign
    for number in range(foes):
        campaign.beasts.create(kind="foe", name=f"Foe {number}", notes="Lurks. " * 100)
    for number in range(talents):
        talent = campaign.rules.workshop.kinds["talent"]
        record = plain(msgspec.convert({"name": f"Talent {number}", "damage": 2}, talent))
        del record["id"]
        campaign.homebrew_rules.create(**campaign.homebrew_rules.model.values_of(record))
    for number in range(encounters):
        at.guide.do("save-as-template", at.fight, name=f"Encounter {number}")
    return at


def _attack(at: Table) -> float:
    fields = {"by": at.players[0].hero, "ability": "attack", "target": at.foes[0]}
    command = msgspec.convert(fields, at.campaign.rules.commands["act"])
    began = time.process_time()
    outcome = table.submit(at.guide.seat, command, fight=at.fight, die=lambda sides: 2)  # a miss asks nothing
    took = time.process_time() - began
    undo.undo(at.guide.seat, outcome.entries[0].key)
    return took


async def measure() -> Figures:
    tables = [_brewed(*sizes) for sizes in SIZES]
    rounds = [[_attack(each) for each in tables] for _ in range(ATTACKS)]  # in turn, so noise falls on all
    return {
        "{} foes, {} saved encounters, {} talents".format(*sizes): {
            "median CPU ms": round(1000 * statistics.median(times), 1)
        }
        for sizes, times in zip(SIZES, zip(*rounds, strict=True), strict=True)
    }
