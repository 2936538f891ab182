"""Commands, answers and undo by POST."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlencode

import msgspec
import pytest
from django.db import connection
from django.http import QueryDict
from django.utils import timezone

from api import receipts
from api.models import Receipt
from api.v1 import commands
from campaigns.members.seats import Seat
from campaigns.play.commandforms import CommandForm
from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.registry import SYSTEMS
from tests.api.bots import Bot, done, problem, texts
from tests.cast import Cast
from tests.guidepost.limits.games import Game
from tests.tools.forms import rows
from tests.tools.reading import configure


def harm(cast, amount=2):
    return {"do": "damage", "target": cast.bram, "amount": amount}


def test_a_retry_applies_once_and_gets_the_same_reply_even_after_an_undo(cast, player):
    url = player.url("commands")
    first = player.post(url, harm(cast), "one")
    assert texts(done(first)) == ["Bram takes 2 damage."]
    assert (player.post(url, harm(cast), "one").content, cast.hero(cast.bram).hp) == (first.content, 21)
    undo = player.actions("undo")[0]["url"]
    assert done(player.post(undo, key="two")) == done(player.post(undo, key="two"))
    assert (player.post(url, harm(cast), "one").content, cast.hero(cast.bram).hp) == (first.content, 23)


def test_a_key_is_needed_and_is_its_senders_for_one_request(cast, player, guide):
    url = player.url("commands")
    assert problem(player.post(url, harm(cast), "")) == (400, "invalid", None)
    assert problem(player.post(url, harm(cast, 0), "1")) == (422, "invalid", "amount")
    done(player.post(url, harm(cast), "1"))
    assert problem(player.post(url, harm(cast, 3), "1")) == (409, "key-reused", None)
    done(guide.post(url, harm(cast), "1"))
    assert cast.hero(cast.bram).hp == 19


def test_receipts_are_bounded_and_a_command_outlasts_its_own(cast, player, monkeypatch):
    monkeypatch.setattr(receipts, "MOST_KEPT", 2)
    for key in "abca":
        done(player.post(player.url("commands"), harm(cast), key))
    assert (Receipt.objects.count(), cast.hero(cast.bram).hp) == (2, 17)
    Receipt.objects.update(created=timezone.now() - timedelta(days=2))
    done(player.post(player.url("commands"), harm(cast), "d"))
    assert Receipt.objects.count() == 1


def test_retries_at_once_apply_once(transactional_db):
    cast = Cast()
    bots = [Bot(cast.owner) for _ in range(3)]
    undo = bots[0].url("undo", done(bots[0].give("damage", target=cast.bram, amount=2))["steps"][0]["id"])

    def send(bot):
        try:
            return bot.post(undo, key="same").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(send, bots)) == [200] * 3


def test_what_a_page_would_refuse_is_refused_with_its_code(cast, player, guide):
    prepared, before = cast.prepare(), rows()
    untitled = [name for name, kind in cast.campaign.rules.commands.items() if not kind.title]
    assert {problem(guide.give(name)) for name in (*untitled, "nothing", None, [])} == {
        (422, "invalid", "do")
    }
    assert not {*untitled} & {each["do"] for each in guide.reads("commands")["commands"]}
    assert [
        problem(each)
        for each in (
            player.give("award-tags"),
            player.give("damage", target=cast.wren, amount=1),
            player.give("roll-dice", prepared, dice="d6"),
            player.give("damage", target=cast.bram),
            player.give("damage", target=cast.bram, amount="1"),
            player.give("damage", target=cast.bram, amount=1, amuont=1),
            player.give("damage", target="x" * 201, amount=1),
            player.give("roll-dice", dice="d6\0"),
            player.give("add-item", holder=cast.bram, kind="not on offer"),
            guide.give("place", prepared, target=cast.bram, to=[10**9, 0]),
            guide.give("damage", target="nobody", amount=1),
            player.get("command", "award-tags"),
            player.post(player.url("redo", "any")),
            player.post(player.url("close", "any")),
        )
    ] == [
        *[(403, "forbidden", None)] * 2,
        (404, "not-found", None),
        (422, "missing", "amount"),
        *[(422, "invalid", field) for field in ("amount", "amuont", "target", "dice", "kind", "to")],
        (422, "not-found", None),
        *[(403, "forbidden", None)] * 3,
    ]
    assert rows() == before


def test_an_edit_keeps_what_it_leaves_out(cast, guide, fight):
    foe = cast.foe(fight, "Minion 1")
    done(guide.give("edit-foe", fight, foe=foe, emblem="crown", hidden=True))
    was = cast.scene(fight).foes[foe]
    done(guide.give("edit-foe", fight, foe=foe, name="Grub"))
    was.name = "Grub"
    assert (was.emblem, was.hidden, cast.scene(fight).foes[foe]) == ("crown", True, was)
    fields = {each["name"]: each for each in guide.reads("command", "edit-foe", foe=foe)["fields"]}
    assert fields["name"]["value"] == "Grub"


def test_lists_of_squares_and_of_orders_arrive_whole(cast, guide, dice):
    fight = cast.start(map=True)
    done(guide.give("paint", fight, brush="wall", squares=[[0, 0], [1, 0]]))
    assert {(0, 0), (1, 0)} <= {*cast.scene(fight).place.solid}
    done(guide.take(guide.actions("guide")[0]))
    foe = cast.foe(fight, "Minion 1")
    x, y = cast.scene(fight).foes[foe].at
    done(guide.give("enemy-phase", fight, orders=[{"foe": foe, "to": [x, y + 1]}]))
    assert cast.scene(fight).foes[foe].at == (x, y + 1)


@pytest.mark.thorough
@pytest.mark.once
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_command_is_read_as_its_page_reads_it(db, system):
    game, rng, read = Game(system), random.Random(0), 0
    loaded, seat = game.load(game.fight), Seat(game.guide.membership)
    scene = loaded.state.scene()
    for kind in (each for each in SYSTEMS[system].commands.values() if each.title):
        with suppress(Refusal):
            data = game.sound(kind, rng, scene)
            if (page := CommandForm(kind, kind.hints(scene, GUIDE, data), _as_posted(data))).is_valid():
                values = msgspec.json.decode(msgspec.json.encode(page.command))
                sent = {name: value for name, value in values.items() if name in data}
                form = commands._form(seat, kind, game.fight, sent | _unticked(values))
                assert (form.errors, form.command) == ({}, page.command), kind.key()
                read += 1
    assert read > 60


def _as_posted(data):
    return QueryDict(urlencode(data, doseq=True))


def _unticked(values):
    return {name: value for name, value in values.items() if value is False or value == []}


def test_a_shop_sells_what_it_shows_at_its_own_price(cast, player):
    text = "- Rope: 2 Minor Tags\n\n%%\n- Poison: 1 Minor Tag\n%%"
    shop = cast.campaign.pages.create(kind="shop", title="Stall", text=text, audience="all")
    cast.guide.do("award-tags", to=cast.bram, amount=3)
    url, rope = player.url("buy", shop.key), {"ware": "Rope", "hero": cast.bram}
    assert problem(player.post(url, rope | {"ware": "Poison"})) == (422, "not-found", "ware")
    assert {problem(player.post(url, rope | {"hero": each}))[0] for each in (cast.wren, "")} == {403}
    assert texts(done(player.post(url, rope))) == ["Bram buys Rope for 2 Minor Tags."]
    cast.campaign.pages.update(audience="guides")
    assert problem(player.post(url, rope))[0] == 404


@pytest.fixture
def asked(cast, player):
    cast.guide.do("call-check", heroes=[cast.bram])
    return player.reads("table")["questions"][0]


def test_a_question_is_answered_once_by_whoever_owes_it(cast, player, guide, asked, seeded):
    other, plain = Bot(cast.other), asked["answers"][0]
    waits = [
        (each["member"]["id"], each["mine"])
        for bot in (player, other)
        for each in bot.reads("table")["waiting_for"]
    ]
    assert waits == [(cast.owner.membership.pk, True), (cast.owner.membership.pk, False)]
    assert other.reads("table")["questions"] == []
    assert problem(other.take(plain)) == (403, "forbidden", None)
    first = done(player.post(plain["url"], plain["body"], "once"))
    assert done(player.post(plain["url"], plain["body"], "once")) == first
    assert problem(guide.take(plain))[0] == 422


def test_real_dice_are_sent_as_faces(cast, player, asked):
    configure(cast, typed_dice=True)
    cast.campaign.memberships.update(own_dice=True)
    done(player.take(asked["answers"][0]))
    question = player.reads("table")["questions"][0]
    url, body = question["answers"][0]["url"], question["answers"][0]["body"]
    assert question["dice"] == "1d20"
    assert problem(player.post(url, body | {"faces": [21]})) == (422, "not-allowed", "faces")
    roll = done(player.post(url, body | {"faces": [20]}))["steps"][0]["facts"][0]["roll"]
    assert (roll["faces"], roll["typed"]) == ([20], True)


def test_a_guide_closes_a_question(cast, guide, asked):
    assert "The Guide dropped it." in texts(done(guide.post(guide.url("close", asked["id"]))))[0]
    assert not cast.campaign.waiting.exists()
