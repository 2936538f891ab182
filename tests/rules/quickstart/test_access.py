"""Every command, with a payload that is valid, from each of the five people; and then with junk."""

import random
from types import SimpleNamespace

import msgspec
import pytest
from django.db import transaction

from rules.quickstart import homebrew
from rules.quickstart.views.plan import DRAFT_FIELDS
from rules.registry import SYSTEMS
from tests.campaigns.play import test_command_access as shared
from tests.campaigns.play.test_command_access import ANYONE, GUIDE, NO_ROUTE, OWNER, PLANNING, assert_access
from tests.guidepost.limits.junk import TEXT
from tests.tools.forms import HTMX, rows

COMMANDS = SYSTEMS["quickstart"].commands
EASY_PLAY = SYSTEMS["easyplay"].commands
# Easy Play has these too, or extends them, and they are pinned there.
SHARED = {name for name, kind in COMMANDS.items() if issubclass(EASY_PLAY.get(name, object), kind)}
HOMEBREW = {kind.key() for kind in homebrew.COMMANDS}  # pinned in tests/library/homebrew/test_every_system.py


def each_at(value, names):
    return dict.fromkeys(names.split(), value)


HERO = each_at("2", "body agility mind max_hp max_endurance max_fortune awareness wits precision speed luck")
FOE = each_at("5", "max_hp fort reflex will armor speed initiative perception agility precision")
CALM = {
    "create-hero": (ANYONE, {"pregen": "warbot"}),
    "edit-hero": (OWNER, {"hero": "{bram}", "name": "Brom"}),
    "damage": (OWNER, {"target": "{bram}", "amount": "1"}),
    "heal": (OWNER, {"target": "{bram}", "amount": "1"}),
    "spend-point": (OWNER, {"hero": "{bram}", "pool": "fortune"}),
    "regain-point": (OWNER, {"hero": "{bram}", "pool": "fortune"}),
    "roll-check": (OWNER, {"hero": "{bram}", "kind": "body"}),
    "set-effect": (GUIDE, {"target": "{bram}", "effect": "exposed", "on": "on"}),
    "correct": (GUIDE, {"target": "{bram}", "number": "hp", "value": "7"}),
    "recharge": (GUIDE, {"target": "{bram}"}),
    "adjust-hero": (GUIDE, {"hero": "{bram}", "vigor": "d6"} | HERO),
    "edit-attack": (GUIDE, {"target": "{bram}", "attack": "stun", "name": "Zap", "damage": "d4"}),
    "remove-attack": (GUIDE, {"target": "{bram}", "attack": "stun"}),
    "call-check": (GUIDE, {"kind": "body", "dc": "10", "heroes": "{bram}"}),
    "new-day": (GUIDE, {"heroes": "{bram}"}),
    "prepare": (GUIDE, {"lineup": "siege", "heroes": "{bram}"}),
    "start": (PLANNING, {"fight": "{prepared}"}),
    "spend-minor": (OWNER, {"source": "{bram}", "amount": "1", "name": "A bribe"}),
    "spend-major": (OWNER, {"tag": "{tag}", "name": "A favour"}),
    "add-item": (OWNER, {"holder": "{bram}", "name": "Rope"}),
    "open-campaign": (NO_ROUTE, {}),
}
FIGHTING = {
    "act": (OWNER, {"by": "{bram}", "ability": "posture", "choice": "prone"}),
    "end-turn": (OWNER, {"by": "{bram}"}),
    "take-turn": (GUIDE, {"by": "{bram}", "end": "on"}),
    "set-position": (GUIDE, {"target": "{bram}", "posture": "prone"}),
    "add-foes": (GUIDE, {"kind": "scrap-rat", "number": "1"}),
    "edit-foe": (GUIDE, {"foe": "{foe}", "name": "Rat"} | FOE),
    "reveal": (GUIDE, {"foe": "{lurker}"}),
    "join": (GUIDE, {"hero": "{kit}"}),
    "remove": (GUIDE, {"target": "{bram}"}),
    "finish": (GUIDE, {"minor": "1"}),
    "upkeep": (NO_ROUTE, {"by": "{bram}"}),
}


@pytest.fixture
def calm(cast, seeded):
    cast.guide.do("damage", target=cast.bram, amount=3)
    cast.guide.do("spend-point", hero=cast.bram, pool="fortune")
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    for hero in (cast.bram, cast.wren):
        cast.guide.do("award-tags", kind="major", to=hero)
    tag = cast.campaign.tags.get(kind="major", holder__key=cast.bram).key
    return SimpleNamespace(bram=cast.bram, tag=tag, prepared=cast.prepare())


@pytest.fixture
def fighting(cast, calm):
    kit, fight = cast.guide.do("create-hero", pregen="warbot").created("hero"), cast.start(map=True)
    cast.guide.do("add-foes", fight, kind="long-eye", hidden=True)
    foes = {"foe": cast.foe(fight, "Dust Raider 1"), "lurker": cast.foe(fight, "Long Eye")}
    return SimpleNamespace(**vars(calm), **foes, kit=kit, fight=fight)


def test_every_command_is_covered():
    assert set(shared.ALL) >= SHARED
    assert {*CALM, *FIGHTING} == set(COMMANDS) - SHARED - HOMEBREW - {"adopt"}


def test_commands_between_fights(cast, calm):
    assert_access(cast, CALM, calm)


def test_commands_in_a_fight(cast, fighting):
    assert_access(cast, FIGHTING, fighting, fight=fighting.fight)


def test_a_players_command_is_refused_with_what_only_the_guide_may_name(cast, fighting):
    before, foe, bram = rows(), fighting.foe, cast.bram
    for name, payload in [
        ("damage", {"target": foe, "amount": 1}),
        ("heal", {"target": foe, "amount": 1}),
        ("end-turn", {}),
        ("act", {"by": foe, "ability": "attack", "target": bram}),
        ("act", {"by": bram, "ability": "attack", "target": foe, "flip": "favour"}),
        ("roll-check", {"hero": bram, "kind": "body", "dc": 1}),
    ]:
        assert cast.owner.send(name, fight=fighting.fight, **payload).status_code == 403, (name, payload)
    assert rows() == before


@pytest.mark.thorough
def test_junk_in_any_field_of_any_command(cast, fighting):
    rng, statuses, ids = random.Random(0), set(), list(vars(fighting).values())
    subjects = {"hero", "target", "foe", "item", "source", "tag", "vehicle"}
    attack = {"act": (None, {"by": "{bram}", "ability": "attack", "target": "{foe}"})}
    for name, (_, payload) in (CALM | FIGHTING | attack).items():
        usual = {"fight": fighting.fight} | {k: v.format(**vars(fighting)) for k, v in payload.items()}
        fields = [field.name for field in msgspec.structs.fields(COMMANDS[name])]
        for method, spoilt in [
            ("get", set(fields) - subjects),
            *(("post", [field]) for field in fields),
        ]:
            data = usual | {field: rng.choice(rng.choice([TEXT, TEXT, ids])) for field in sorted(spoilt)}
            with transaction.atomic():
                send = getattr(cast.guide.client, method)
                statuses.add(send(cast.guide.url("command", name), data, headers=HTMX).status_code)
                transaction.set_rollback(True)
    assert {200, 422} <= statuses <= {200, 404, 422}


def test_junk_in_the_address_of_a_fight_or_a_sheet(cast, fighting):
    rng, statuses = random.Random(0), set()
    for turn in range(3):
        for field in (*DRAFT_FIELDS, "by", "wish", "pick", "square"):
            base = rng.choice([{"target": fighting.foe, "use": "twin-bullet"}, {"ability": "move"}, {}])
            person = rng.choice([cast.guide, cast.other if turn else cast.owner])
            page = ("hero", fighting.kit) if rng.random() < 0.2 else ("fight", fighting.fight)
            query = base | {field: rng.choice(TEXT)}
            statuses.add(person.client.get(person.url(*page), query, follow=True).status_code)
        cast.guide.do("end-turn", fighting.fight)
    assert statuses == {200}
