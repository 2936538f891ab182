"""Every POST, with a body that is valid, from each person's token. test_url_access.py pins the GETs."""

import random

import pytest
from django.db import transaction

from api import callers
from api.v1.addresses import ADDRESSES
from rules.places.state import Exit
from tests.api.bots import Bot, done
from tests.guidepost.limits.junk import SEEDS, VALUES, WORDS, Faults
from tests.places.dungeons import Delve, dungeon
from tests.tools.forms import rows

#          guide owner other stranger, and the Guide's read-only token
MEMBERS = (200, 200, 200, 404, 403)
OWNER = (200, 200, 403, 404, 403)
GUIDE = (200, 403, 403, 404, 403)
POSTS = [each for each in ADDRESSES if "POST" in each.operations]


@pytest.fixture
def posts(cast):
    """By route: its statuses, the parts of its path, and its body."""
    campaign, bram, owner = cast.campaign, cast.bram, Bot(cast.owner)
    hall = Delve(cast, exits=[Exit(at=(2, 2), to=dungeon(campaign, "cellar"))]).key
    shop = campaign.pages.create(kind="shop", title="Stall", text="- Rope: 1 Minor Tag", audience="all").key
    line = done(owner.post(owner.url("chat"), {"text": "Helo"}))["id"]
    cast.guide.do("award-tags", to=bram)
    cast.guide.do("call-check", heroes=[cast.wren])
    waiting = campaign.waiting.get().value()
    step = cast.owner.do("damage", target=bram, amount=2).entries[0].key
    cast.guide.post("undo", undone := cast.guide.do("award-tags").entries[0].key)
    answer = {"question": waiting.question.key, "option": waiting.question.options[0].key}
    return {
        "commands": (OWNER, [], {"do": "damage", "target": bram, "amount": 1}),
        "answer": ((200, 403, 200, 404, 403), [waiting.id], answer),
        "close": (GUIDE, [waiting.id], {}),
        "undo": (OWNER, [step], {}),
        "redo": (GUIDE, [undone], {}),
        "exit": (OWNER, [hall], {"hero": bram, "at": [2, 2]}),
        "buy": (OWNER, [shop], {"ware": "Rope", "hero": bram}),
        "chat": (MEMBERS, [], {"text": "Hello"}),
        "correct-line": (OWNER, [line], {"text": "Hello"}),
        "delete-line": (OWNER, [line], {}),
    }


def tried(bot, url, body, before):
    with transaction.atomic():
        status = bot.post(url, body).status_code
        assert status == 200 or rows() == before
        transaction.set_rollback(True)
    return status


def test_each_token_does_what_is_its_owners_and_a_refusal_changes_nothing(cast, posts):
    assert sorted(f"api-{name}" for name in posts) == sorted(each.name for each in POSTS)
    bots = [*map(Bot, (cast.guide, cast.owner, cast.other, cast.stranger)), Bot(cast.guide, read_only=True)]
    before = rows()
    found = {
        name: tuple(tried(bot, bot.url(name, *parts), body, before) for bot in bots)
        for name, (_, parts, body) in posts.items()
    }
    assert found == {name: statuses for name, (statuses, _, _) in posts.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_junk_in_any_field_of_a_body(guide, posts, seed, monkeypatch):
    monkeypatch.setattr(callers, "CALLS", 10**6)
    rng, faults, before, statuses = random.Random(seed), Faults(), rows(), set()
    for address in POSTS:
        name = address.name.removeprefix("api-")
        (_, parts, body), kind = posts[name], address.operations["POST"].types.get("body")
        for field in getattr(kind, "__struct_fields__", body):
            for junk in (rng.choice(WORDS), rng.choice(VALUES)):
                with faults.watching(name, field, junk):
                    statuses.add(tried(guide, guide.url(name, *parts), body | {field: junk}, before))
    faults.must_be_none()
    assert {422} <= statuses <= {200, 403, 404, 422}
