"""Times an attack, from the lock to the commit, as a campaign's homebrew grows. See docs/homebrew.md."""

import os
import tempfile
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import django
import msgspec

ATTACKS = 60
SIZES = ((0, 0, 0), (200, 50, 0), (200, 50, 30), (200, 50, 200))


def set_up(foes: int, encounters: int, talents: int) -> Callable[[], float]:
    """Returns a function that times one attack."""
    from campaigns import storage, table, undo
    from campaigns.models import Campaign, User
    from campaigns.seats import Seat
    from rules.records import plain

    campaign = Campaign.objects.create(name="Benchmark")
    user = User.objects.create_user(f"guide{campaign.pk}")
    seat = Seat(campaign.memberships.create(user=user, role="guide"))

    def do(name: str, fight: str | None = None, /, **fields: Any) -> table.Outcome:
        command = msgspec.convert(fields, campaign.rules.commands[name])
        return table.submit(seat, command, fight=fight, die=lambda sides: 2)  # a miss asks no question

    ready = campaign.rules.ready_hero(storage.load(campaign).state.scene(), lambda sides: 1)
    heroes = [table.submit(seat, ready).created("hero") for _ in range(4)]
    for number in range(foes):
        campaign.beasts.create(kind="foe", name=f"Foe {number}", notes="Lurks. " * 100)
    for number in range(talents):
        talent = campaign.rules.workshop.kinds["talent"]
        record = plain(msgspec.convert({"name": f"Talent {number}", "damage": 2}, talent))
        del record["id"]
        campaign.brews.create(**campaign.brews.model.values_of(record))
    fight = do("prepare", template="light-skirmish", heroes=heroes).created("fight")
    for number in range(encounters):
        do("save-as-template", fight, name=f"Encounter {number}")
    do("start", fight, as_listed=True)
    target = next(iter(storage.load(campaign, fight).state.scene().foes))

    def attack() -> float:
        began = time.process_time()
        outcome = do("act", fight, by=heroes[0], ability="attack", target=target)
        took = time.process_time() - began
        undo.undo(seat, outcome.entries[0].key)
        return took

    return attack


def main() -> None:
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GUIDEPOST_DATA=data, DJANGO_SETTINGS_MODULE="guidepost.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        call_command("migrate", verbosity=0)
        attacks = [set_up(*sizes) for sizes in SIZES]
        rounds = [[attack() for attack in attacks] for _ in range(ATTACKS)]  # in turn, so noise falls on all
    for sizes, times in zip(SIZES, zip(*rounds, strict=True), strict=True):
        print("{} foes, {} saved encounters, {} talents:".format(*sizes), f"{median(times) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
