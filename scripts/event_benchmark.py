"""Times an Intrepid round with 100 players, in one process and on SQLite.

    uv run python scripts/event_benchmark.py

The figures are this process's CPU time, so they leave out the network and waiting for the disk.
"""

import json
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django
import msgspec

PLAYERS, HOSTILES = 100, 12
MASTERIES = {"offense": "Blasters", "offense_bonus": 3, "defense": "Dodge", "defense_bonus": 2}


def measure() -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from campaigns import storage, table
    from campaigns.models import Campaign, User
    from campaigns.seats import Seat
    from combat.pushes import draw

    call_command("migrate", verbosity=0)
    campaign = Campaign.objects.create(name="Event", system="intrepid")
    seat = Seat(campaign.memberships.create(user=User.objects.create_user("guide"), role="guide"))
    samples: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)

    def do(name: str, fight: str | None = None, /, **fields: Any) -> table.Outcome:
        return table.submit(seat, msgspec.convert(fields, campaign.rules.commands[name]), fight=fight)

    @contextmanager
    def timed(what: str) -> Iterator[None]:
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time()
            yield
            samples[what].append((1000 * (time.process_time() - start), len(queries)))

    def signed_in(user: User) -> Client:
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)
        return client

    fight = do("prepare", map=True, open=True).created("fight")
    do("add-foes", fight, number=HOSTILES, max_hp=2000)
    do("declare", fight, mode="damage")
    do("start", fight)
    do("enrol", fight, recruits=[{"name": f"Trooper {n}", **MASTERIES} for n in range(PLAYERS)])
    players = {}
    for hero in campaign.characters.all():
        hero.player = campaign.memberships.create(user=User.new_guest(hero.name))
        hero.save()
        players[hero.key] = signed_in(hero.player.user)

    guide, page = signed_in(seat.membership.user), reverse("fight", args=[campaign.pk, fight])
    attack, target = (
        reverse("command", args=[campaign.pk, "attack"]),
        min(storage.load(campaign, fight).state.scene().foes),
    )
    last, sizes, refetching = draw(storage.load(campaign, fight), {False, True})[False], [], []
    for key, client in players.items():
        with timed("A player's fight page"):
            assert client.get(page, {"by": key, "target": target}).status_code == 200
        with timed("An attack's POST"):
            fields = {"fight": fight, "by": key, "target": target}
            assert client.post(attack, fields, headers={"HX-Request": "true"}).status_code == 200
        loaded = storage.load(campaign, fight)
        with timed("Drawing its push, for both audiences"):
            push = draw(loaded, {False, True})[False]
        with timed("The Guide's fight page"):
            assert guide.get(page).status_code == 200
        sizes.append(len(json.dumps(push)))
        refetching.append(
            sum(push["cues"][""] != last["cues"][""] or push["cues"][k] != last["cues"][k] for k in players)
        )
        last = push

    for what, found in samples.items():
        times = [each for each, _ in found]
        slow, queries = statistics.quantiles(times, n=20)[-1], max(each for _, each in found)
        print(f"{what}: median {statistics.median(times):.0f} ms, p95 {slow:.0f} ms, {queries} queries")
    print(f"A player's push: {statistics.median(sizes) / 1000:.0f} KB")
    print(f"Players who refetch after an attack: at most {max(refetching)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"GUIDEPOST_DATA": data, "DJANGO_SETTINGS_MODULE": "guidepost.settings"}
        django.setup()
        measure()
