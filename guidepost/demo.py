"""A sample campaign for each system, played into being through the same commands as any other."""

import random
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection, transaction

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Membership, User
from campaigns.play import storage, table
from journal import demo as journal
from rules.core.dice import Die
from rules.ground.grid import Square
from rules.registry import SYSTEMS

GUIDE, PLAYER = "demo-guide", "demo-player"
SIGN_INS = {"Guide": GUIDE, "Player": PLAYER}


def holds_real_data() -> bool:
    """Asked before migrating, so that the demo changes nothing in a real database."""
    tables = connection.introspection.table_names()
    if User._meta.db_table not in tables:
        return any(not name.startswith(("django_", "auth_")) for name in tables)
    return User.objects.filter(in_demo=False).exists() or Campaign.objects.filter(in_demo=False).exists()


class _SampleGuide:
    def __init__(self, guide: Membership, player: Membership) -> None:
        self.seat, self.player = Seat(guide), player
        rng = random.Random(4)
        self.die: Die = lambda sides: rng.randint(1, sides)

    def do(self, name: str, fight: str | None = None, /, **fields: Any) -> str:
        command = msgspec.convert(fields, self.seat.campaign.rules.commands[name])
        outcome = table.submit(self.seat, command, fight=fight, die=self.die)
        return outcome.created("hero") or outcome.created("fight")

    def arrange(self, fight: str, squares: Sequence[Square]) -> None:
        foes = storage.load(self.seat.campaign, fight).state.scene().foes.values()
        for foe, square in zip(foes, squares, strict=True):
            if foe.at != square:
                self.do("place", fight, target=foe.id, to=square)

    def hand_over(self, hero: str) -> None:
        self.seat.campaign.characters.filter(key=hero).update(player=self.player)


@transaction.atomic
def populate() -> None:
    if User.objects.filter(username=GUIDE).exists():
        return
    guide, player = (User.objects.create_user(login, name=f"Demo {role}") for role, login in SIGN_INS.items())
    for system in SYSTEMS.values():
        campaign = Campaign.objects.create(name=system.sample.name, system=system.key)
        campaign.invites.create()  # as a campaign made on the site has
        seats = campaign.memberships
        table_of_two = seats.create(user=guide, role="guide"), seats.create(user=player)
        system.sample.play(_SampleGuide(*table_of_two))
        if system.sample.name == journal.CAMPAIGN:
            journal.populate(campaign, *table_of_two)
