"""The sample campaign, played into being through the same commands as any other."""

import random
from typing import Any

import msgspec
from django.db import connection, transaction

from campaigns import table
from campaigns.models import Campaign, Membership, User
from campaigns.seats import Seat
from characters.models import Character
from rules.dice import Die

GUIDE, PLAYER = "demo-guide", "demo-player"
SIGN_INS = {"Guide": GUIDE, "Player": PLAYER}
HEROES = {"Bram": "breaker", "Wren": "marksman", "Sable": "prowler", "Odile": "warden"}


def holds_real_data() -> bool:
    """Asked before migrating, so that the demo changes nothing in a real database."""
    tables = connection.introspection.table_names()
    if User._meta.db_table not in tables:
        return any(not name.startswith(("django_", "auth_")) for name in tables)
    return User.objects.filter(in_demo=False).exists() or Campaign.objects.filter(in_demo=False).exists()


class _Teller:
    def __init__(self, seat: Seat, die: Die) -> None:
        self.seat, self.die = seat, die

    def do(self, name: str, fight: str | None = None, /, **fields: Any) -> table.Outcome:
        command = msgspec.convert(fields, self.seat.campaign.rules.commands[name])
        return table.submit(self.seat, command, fight=fight, die=self.die)


@transaction.atomic
def populate() -> None:
    if User.objects.filter(username=GUIDE).exists():
        return
    campaign = Campaign.objects.create(name="The Salt Road", system="easyplay")
    guide, player = (
        Membership.objects.create(
            campaign=campaign, user=User.objects.create_user(username, name=name), role=role
        )
        for username, name, role in ((GUIDE, "Demo Guide", "guide"), (PLAYER, "Demo Player", "player"))
    )
    campaign.invites.create()  # as a campaign made on the site has
    rng = random.Random(4)
    teller = _Teller(Seat(guide), lambda sides: rng.randint(1, sides))
    heroes = {name: _hero(teller, name, archetype) for name, archetype in HEROES.items()}
    Character.objects.filter(campaign=campaign, key=heroes["Wren"]).update(player=player)
    everyone = list(heroes.values())

    teller.do("award-xp", amount=9, heroes=everyone)
    teller.do("award-tags", amount=5)
    teller.do("award-tags", amount=2, to=heroes["Wren"])
    teller.do("award-tags", kind="major", name="The Salt King’s Seal")
    teller.do("add-item", holder=heroes["Wren"], kind="healing-salve")
    teller.do("add-item", holder=heroes["Bram"], kind="fire-oil")
    teller.do("add-item", kind="smoke-vial")

    finale = teller.do("prepare", name="The Last Well", heroes=everyone, map=True).created("fight")
    teller.do("add-foes", finale, tier="minion", number=5, name="Ash Wraith")
    teller.do("add-foes", finale, tier="boss", name="The Ashen Regent")

    ambush = teller.do(
        "prepare", template="light-skirmish", name="Ambush at the Ford", heroes=everyone, map=True
    )
    fight = ambush.created("fight")
    teller.do("paint", fight, brush="wall", squares=[(0, 2), (1, 2), (1, 1), (10, 6), (11, 6), (10, 7)])
    teller.do("paint", fight, brush="rubble", squares=[(4, 4), (7, 5), (8, 5)])
    teller.do("paint", fight, brush="raise", squares=[(9, 1), (10, 1), (10, 0), (9, 0)])
    teller.do("start", fight, as_listed=True)
    teller.do("act", fight, by=heroes["Bram"], ability="move", to=(6, 5))
    teller.do("end-turn", fight, by=heroes["Bram"])


def _hero(teller: _Teller, name: str, archetype: str) -> str:
    system = teller.seat.campaign.rules
    values = system.propose_hero({"name": name, "archetype": archetype}, "archetype", teller.die)
    for field in ("drive", "background"):
        values = system.propose_hero(values, f"roll-{field}", teller.die)
    return teller.do("create-hero", **values).created("hero")
