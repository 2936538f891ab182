"""The starter adventure and a sample campaign of each system, made with the usual commands."""

import random
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection, transaction

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Membership, User
from campaigns.play import storage, table
from journal import demo as journal
from library.packs import installing, opening
from places.models import Place
from rules.core.dice import Die
from rules.fight.scaling import USUAL_PARTY
from rules.ground.grid import Square
from rules.registry import SYSTEMS

GUIDE, PLAYER = "demo-guide", "demo-player"
SIGN_INS = {"Guide": GUIDE, "Player": PLAYER}
STARTER = "starter"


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

    def add_ready_hero(self) -> str:
        campaign = self.seat.campaign
        command = campaign.rules.ready_hero(storage.load(campaign).state.scene(), self.die)
        return table.submit(self.seat, command, die=self.die).created("hero")

    def arrange(self, fight: str, squares: Sequence[Square]) -> None:
        foes = storage.load(self.seat.campaign, fight).state.scene().foes.values()
        for foe, square in zip(foes, squares, strict=True):
            if foe.at != square:
                self.do("place", fight, target=foe.id, to=square)

    def hand_over(self, hero: str) -> None:
        self.seat.campaign.characters.filter(key=hero).update(player=self.player)


def _new_campaign(name: str, system: str, genre: str = "") -> tuple[Membership, Membership]:
    """The Guide's seat in it, and the player's."""
    campaign = Campaign.objects.create(name=name, system=system, genre=genre)
    campaign.invites.create()  # as a campaign made on the site has
    guide, player = (User.objects.get(username=login) for login in (GUIDE, PLAYER))
    return campaign.memberships.create(user=guide, role="guide"), campaign.memberships.create(user=player)


def add_samples() -> None:
    for role, login in SIGN_INS.items():
        User.objects.create_user(login, name=f"Demo {role}")
    for system in SYSTEMS.values():
        guide, player = _new_campaign(system.sample.name, system.key)
        system.sample.play(_SampleGuide(guide, player))
        if system.sample.name == journal.CAMPAIGN:
            journal.populate(guide.campaign, guide, player)


def _add_starter() -> None:
    """With ready heroes in its first room, whose words have been read out. They follow the player’s."""
    pack = opening.shipped(STARTER)
    assert pack
    assert pack.manifest.start
    guide = _SampleGuide(*_new_campaign(pack.manifest.name, pack.manifest.system, pack.manifest.genre))
    heroes = [guide.add_ready_hero() for _ in range(USUAL_PARTY)]
    guide.hand_over(heroes[0])
    place = installing.install(guide.seat, pack).installed.key_of("place", pack.manifest.start.place)
    guide.do("open-place", place)
    guide.do("lead", place, hero=heroes[0])
    guide.do("tell-area", place, area=1)


@transaction.atomic
def populate() -> None:
    if not User.objects.filter(username=GUIDE).exists():
        add_samples()
        _add_starter()


def opening_place(campaigns: Sequence[Campaign]) -> Place | None:
    """Where the starter adventure begins, unless a visitor has done away with it."""
    places = Place.objects.filter(campaign__in=campaigns, campaign__packs__pack=STARTER, status="visited")
    return places.filter(campaign__deleted=None).order_by("id").first()
