"""Campaigns in the middle of a fight, and the commands that keep each going. Needs Django set up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.test import Client

from campaigns.members.seats import Seat
from campaigns.models import Campaign, User, WaitingCommand
from campaigns.play import storage, table
from campaigns.play.dice import fair_die
from campaigns.play.stored import Outcome
from rules.core.commands import Sender

from .client import CSRF

MASTERIES = {"offense": "Blasters", "offense_bonus": 3, "defense": "Dodge", "defense_bonus": 2}
TOUGH = 999  # the target's HP, so that it outlasts the run


@dataclass
class Person:
    seat: Seat
    cookie: str
    hero: str = ""

    def do(self, name: str, fight: str | None = None, /, **fields: Any) -> Outcome:
        command = msgspec.convert(fields, self.seat.campaign.rules.commands[name])
        return table.submit(self.seat, command, fight=fight)


@dataclass
class Move:
    person: Person
    path: str
    form: dict[str, str]
    attack: bool = False


@dataclass
class Table:
    campaign: Campaign
    people: list[Person]  # the Guide, the players with heroes, then those who only watch
    fight: str = ""
    folder: str = "fights"  # of its page
    foes: list[str] = field(default_factory=list)
    round_length: int = 0
    script: Iterator[Move] = field(default_factory=lambda: iter(()))

    @property
    def guide(self) -> Person:
        return self.people[0]

    @property
    def players(self) -> list[Person]:
        return [each for each in self.people if each.hero]

    def path(self, rest: str = "") -> str:
        return f"/campaigns/{self.campaign.pk}/{rest}"

    @property
    def fight_page(self) -> str:
        return self.path(f"{self.folder}/{self.fight}/")

    def command(self, person: Person, name: str, /, **form: str) -> Move:
        return Move(person, self.path(f"do/{name}/"), form | {"fight": self.fight}, name in ("act", "attack"))

    def answer(self) -> Move | None:
        """The dice are fair, so an attack may stop to ask something. It gets the first answer."""
        row = WaitingCommand.objects.filter(campaign=self.campaign).first()
        if row and (question := row.value().question):
            form = {"question": question.key, "option": question.options[0].key}
            return Move(self.guide, self.path(f"questions/{row.key}/answer/"), form)
        return None

    def next_move(self) -> Move:
        return self.answer() or next(self.script)


def _easyplay(at: Table, foes: int) -> list[Move]:
    for number, person in enumerate(at.players, 1):
        given = {"name": f"Hero {number}", "archetype": "marksman"}
        values = at.campaign.rules.propose_hero(given, "archetype", fair_die)
        person.hero = person.do("create-hero", **values).created("hero")
    _prepare(at, number=foes)
    at.guide.do("correct", at.fight, target=at.foes[0], number="max_hp", value=TOUGH)
    at.guide.do("start", at.fight, as_listed=True)
    attacks = [
        at.command(each, "act", by=each.hero, ability="attack", target=at.foes[0]) for each in at.players
    ]
    return attacks + [at.command(at.guide, "next-phase")] * 2


def _quickstart(at: Table, foes: int) -> list[Move]:
    for number, person in enumerate(at.players, 1):
        person.hero = person.do("create-hero", name=f"Hero {number}", pregen="gunman").created("hero")
    _prepare(at, number=foes, kind="dust-raider")
    scene, edit = storage.load(at.campaign, at.fight).state.scene(), at.campaign.rules.commands["edit-foe"]
    block = {
        name: hint.initial for name, hint in edit.hints(scene, Sender(True), {"foe": at.foes[0]}).items()
    }
    at.guide.do("edit-foe", at.fight, **block | {"foe": at.foes[0], "status": "", "max_hp": TOUGH})
    if scene.foes[at.foes[0]].hp == storage.load(at.campaign, at.fight).state.scene().foes[at.foes[0]].hp:
        at.guide.do("correct", at.fight, target=at.foes[0], number="hp", value=TOUGH)
    at.guide.do("start", at.fight, as_listed=True)
    moves = []
    for each in at.players:
        moves.append(at.command(each, "act", by=each.hero, ability="attack", target=at.foes[0]))
        moves.append(at.command(each, "end-turn", by=each.hero))
    return moves + [at.command(at.guide, "end-turn")] * foes


def _intrepid(at: Table, foes: int) -> list[Move]:
    for number, person in enumerate(at.players, 1):
        person.hero = person.do("create-hero", name=f"Hero {number}", **MASTERIES).created("hero")
    _prepare(at, number=foes, max_hp=2 * TOUGH)
    at.guide.do("declare", at.fight, mode="damage")
    at.guide.do("start", at.fight)
    attacks = [at.command(each, "attack", by=each.hero, target=at.foes[0]) for each in at.players]
    return attacks + [at.command(at.guide, "next-phase")] * 2


GAMES = {"easyplay": _easyplay, "quickstart": _quickstart, "intrepid": _intrepid}
"""Each starts a fight, and returns the commands of one round."""


def _prepare(at: Table, **foes: Any) -> None:
    at.fight = at.guide.do("prepare", heroes=[each.hero for each in at.players], map=True).created("fight")
    at.guide.do("add-foes", at.fight, **foes)
    at.foes = list(storage.load(at.campaign, at.fight).state.scene().foes)


def _sign_in(campaign: Campaign, number: int) -> Person:
    user, client = User.objects.create_user(f"person-{campaign.pk}-{number}"), Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
    seat = Seat(campaign.memberships.create(user=user, role="player" if number else "guide"))
    return Person(seat, f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF}")


@transaction.atomic
def set_table(system: str, *, heroes: int = 6, foes: int = 20, watchers: int = 0) -> Table:
    campaign = Campaign.objects.create(name="Benchmark", system=system)
    at = Table(campaign, [_sign_in(campaign, number) for number in range(1 + heroes + watchers)])
    for person in at.people[1 : 1 + heroes]:
        person.hero = "to be built"
    moves = GAMES[system](at, foes)
    at.script, at.round_length = cycle(moves), len(moves)
    return at
