"""Whatever is sent, the answer is never a crash. The test client raises any that happens."""

import json
import random

import msgspec
import pytest
from django.db import transaction

from rules.easyplay.pages.plan import DRAFT_FIELDS
from tests.cast import Cast
from tests.play.reading import questions, refusal, stored

JUNK = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "-1",
        "0",
        "9" * 30,
        "9" * 5000,
        "1e999",
        "nan",
        "²",
        "٣",
        "x" * 3000,
        "🎲",
        "a\nb",
    ),
    *("1,", "-5,-5", f"{'9' * 30},1", "1,1 2,2", "[", "[{}]", "null", "<b>", "%s{0}", "nobody"),
    ["1", "2"],
    ["\0", "nobody"],
]
SUBJECTS = ("hero", "target", "foe", "item", "source", "tag", "vehicle")
HTMX = {"HX-Request": "true"}


@pytest.fixture
def sound(cast, seeded):
    """A value that makes sense for each field, so that the junk in one field gets past the others."""
    cast.guide.do("award-tags", amount=5)
    cast.guide.do("award-tags", kind="major")
    cast.guide.do("set-vehicle", name="Cart", occupants=[cast.bram], driver=cast.bram)
    fight = cast.start(map=True, heroes=[cast.bram])
    cast.guide.do("award-xp", amount=10, heroes=[cast.wren])
    scene, foe = cast.scene(fight), cast.foe(fight, "Minion 1")
    return {
        **dict.fromkeys(("hero", "heroes", "targets"), cast.wren),
        **dict.fromkeys(("target", "by"), cast.bram),
        "fight": fight,
        "foe": foe,
        "item": scene.heroes[cast.bram].items[0].id,
        "name": "Name",
        "tag": cast.campaign.tags.get(kind="major").key,
        "vehicle": scene.world.vehicles[0].id,
        "ability": "check",
        "choice": "might",
        "dice": "d20",
        "amount": 1,
        "value": 1,
        "pool": "rp",
        "spread": "3-1-1",
        "talent": "cleave",
        "archetype": "warden",
        "attribute": "will",
        "across": 9,
        "brush": "wall",
        "squares": "0,0",
        "effect": "prone",
        "on": "on",
        "buy": "bribe",
        "step": 1,
        "orders": json.dumps([{"foe": foe}]),
    }


def test_junk_in_any_field_of_any_command(cast, sound):
    rng, stranger = random.Random(0), Cast()
    ids = [stranger.bram, stranger.start(), cast.bram, sound["foe"], sound["fight"]]
    untouched, statuses = stored(stranger), set()
    for name, kind in cast.campaign.rules.commands.items():
        fields = [field.name for field in msgspec.structs.fields(kind)]
        usual = {field: sound[field] for field in [*fields, "fight"] if field in sound}
        usual |= {"source": cast.bram} if "item" in fields else {}
        usual |= {"to": "0,0"} if name == "place" else {}
        url = cast.guide.url("command", name)
        fields.append(rng.choice(["fight", "key", "next", "redraw"]))
        # A form that is only shown checks nothing, so all its fields can be spoilt at once.
        for method, spoilt in [("get", fields[:-1]), *(("post", [field]) for field in fields)] * bool(
            kind.title
        ):
            client = (cast.owner if kind.for_players and rng.random() < 0.2 else cast.guide).client
            data = usual | {field: rng.choice(rng.choice([JUNK, JUNK, ids])) for field in spoilt}
            if method == "get":  # but it is drawn only if it is about someone
                data |= {field: usual[field] for field in SUBJECTS if field in usual and rng.random() < 0.7}
            with transaction.atomic():
                headers = HTMX if rng.random() < 0.9 else {}
                statuses.add(getattr(client, method)(url, data, headers=headers).status_code)
                transaction.set_rollback(True)
    assert {200, 403, 422} <= statuses <= {200, 302, 403, 404, 422}
    assert stored(stranger) == untouched


@pytest.mark.parametrize(
    "orders",
    [
        "9" * 5000,
        "[" * 50_000,
        '[{"foe": "%s", "targets": ["\\ud800"]}]',
        '[{"foe": "%s", "first": ["\\u0000"]}]',
    ],
    ids=["huge number", "deep", "half a character", "NUL"],
)
def test_orders_that_cannot_be_read_or_stored_are_refused(cast, fight, orders):
    cast.guide.do("next-phase", fight)
    orders = orders.replace("%s", cast.foe(fight, "Minion 1"))
    assert refusal(cast.guide.send("enemy-phase", fight=fight, orders=orders), "orders")


def test_hidden_fields_store_no_nul_and_nothing_huge(cast, dice):
    check = {"by": cast.bram, "ability": "check", "choice": "might"}
    for field, junk in [("use", "\0"), ("picked", "\0"), ("weapon", "x" * 3000), ("to", f"{'9' * 30},1")]:
        assert refusal(cast.owner.send("act", **check, **{field: junk}), field)


def test_junk_in_the_address_of_any_page(cast, sound):
    rng, fight, statuses = random.Random(0), sound["fight"], set()
    names = [*DRAFT_FIELDS, "by", "mode", "brush", "mark", "pick", "square", "page", "before", "roll"]
    names += ["spread", "archetype", "talent", "name", f"t_{sound['foe']}", f"m_{sound['foe']}"]
    pages = (
        [["fight", fight]] * 5 + [["hero", cast.wren], ["build"]] * 2 + [["loot"], ["history"], ["fights"]]
    )
    for base in ({"ability": "move"}, {"mode": "orders"}):
        for page in pages:
            person = rng.choice([cast.guide, cast.owner if page[0] == "fight" else cast.other])
            query = base | {name: rng.choice(JUNK) for name in rng.sample(names, 10)}
            statuses.add(person.client.get(person.url(*page), query, follow=True).status_code)
        cast.guide.do("next-phase", fight)
    assert statuses == {200}


def test_junk_in_an_answer_or_a_note(cast, dice):
    cast.owner.post("preferences", own_dice="on")
    cast.owner.do("roll-dice", dice="2d2", by=cast.bram)
    row, before = questions(cast)[cast.bram], stored(cast)
    for junk in JUNK[:-2]:
        sent = {"question": row.value().question.key, "typed": "True", "faces": [junk, "3"]}
        assert refusal(cast.owner.post("answer", row.key, **sent, squares=junk, option=junk))
        assert cast.owner.post("notes", cast.bram, seen=junk, text=f"x{junk}").status_code in (200, 422)
    assert stored(cast) == before
