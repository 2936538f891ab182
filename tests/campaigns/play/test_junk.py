"""Whatever is sent, the answer is never a crash. The test client raises any that happens."""

import random

import pytest
from django.db import transaction

from campaigns.models import Campaign
from campaigns.play.checking import checked
from combat.models import Combatant
from rules.easyplay.views.plan import DRAFT_FIELDS
from rules.registry import SYSTEMS
from tests.guidepost.limits.games import Game
from tests.guidepost.limits.junk import HTMX, SEEDS, TEXT, WORDS, Faults, must_fit
from tests.tools.reading import questions, refusal, stored


def with_forms(game):
    return [(name, kind) for name, kind in game.campaign.rules.commands.items() if kind.title]


def status_of(faults, person, method, name, data, headers=HTMX):
    with faults.watching(method, name, data), transaction.atomic():
        response = getattr(person.client, method)(person.url("command", name), data, headers=headers)
        transaction.set_rollback(True)
        return response.status_code
    return None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.strict
@pytest.mark.thorough
def test_junk_in_any_field_of_any_command(db, seeded, system, seed):
    rng, game, faults, statuses = random.Random(seed), Game(system), Faults(), set()
    scenes = [game.load(fight).state.scene() for fight in (game.fight, game.fight, game.prepared, None)]
    for name, kind in with_forms(game):
        sound = game.sound(kind, rng, rng.choice(scenes))
        fields = [*kind.__struct_fields__, rng.choice(["fight", "key", "next", "redraw"])]
        # A form that is only shown checks nothing, so many of its fields can be spoilt at once.
        tries = [("get", [field for field in fields if field not in game.ids or rng.random() < 0.3])]
        for method, spoilt in tries + [
            ("post", [field]) for field in rng.sample(fields, min(4, len(fields)))
        ]:
            person = game.player if kind.for_players and rng.random() < 0.2 else game.guide
            junk = {field: rng.choice(rng.choice([TEXT, TEXT, list(game.ids.values())])) for field in spoilt}
            statuses.add(
                status_of(
                    faults, person, method, name, junk | sound | junk, HTMX if rng.random() < 0.9 else {}
                )
            )
    faults.must_be_none()
    assert {200, 422} <= statuses <= {200, 302, 400, 403, 404, 422}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.once
@pytest.mark.thorough
def test_an_id_from_another_campaign_is_refused_in_any_field(db, seeded, system, seed):
    """Though the same person guides both."""
    rng, game, faults = random.Random(seed), Game(system), Faults()
    other = Game(system, game.guide.user)
    scene = game.load(game.fight).state.scene()
    theirs = {mine: other.ids[field] for field, mine in game.ids.items() if mine}
    theirs |= dict.fromkeys(scene.foes, other.ids["foe"]) | dict.fromkeys(scene.heroes, other.hero)
    taken, tried = [], 0
    for name, kind in with_forms(game):
        sound = game.sound(kind, rng, scene)
        if status_of(faults, game.guide, "post", name, sound) != 200:
            continue
        for field, value in sound.items():
            first = value[0] if isinstance(value, list) and value else value
            if isinstance(first, str) and first in theirs and (field != "fight" or rng.random() < 0.2):
                tried += 1
                if status_of(faults, game.guide, "post", name, sound | {field: theirs[first]}) not in (
                    404,
                    422,
                ):
                    taken.append((name, field))
    faults.must_be_none()
    assert not taken
    assert tried > 15


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.strict
@pytest.mark.thorough
def test_the_largest_values_again_and_again_fit_their_columns(db, seeded, system, seed):
    """And leave a campaign that its own rules accept, or else its export could not be imported."""
    rng, game, faults, done = random.Random(seed), Game(system), Faults(), 0
    commands = [pair for pair in with_forms(game) if pair[0] not in ("finish", "delete-encounter", "pause")]
    for name, kind in rng.sample(commands, 25):
        data = game.sound(kind, rng, game.load(game.fight).state.scene(), extreme=True)
        with faults.watching(name, data), transaction.atomic():
            done += [game.guide.send(name, **data).status_code for _ in range(2)].count(200)
            game.campaign.waiting.all().delete()
            for row in [
                *game.campaign.characters.all(),
                *Combatant.objects.filter(encounter__key=game.fight),
            ]:
                must_fit(row)
            checked(Campaign.objects.get(pk=game.campaign.pk), game.fight)
    for page in (["fight", game.fight], ["party"], ["history"]):
        with faults.watching(page):
            assert game.guide.get(*page).status_code == 200
    faults.must_be_none()
    assert done > 5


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


@pytest.mark.parametrize("seed", SEEDS)
def test_junk_in_the_address_of_any_page(cast, seeded, seed):
    rng, fight, statuses = random.Random(seed), cast.start(map=True, heroes=[cast.bram]), set()
    foe = cast.foe(fight, "Minion 1")
    names = [*DRAFT_FIELDS, "by", "mode", "brush", "mark", "pick", "square", "page", "before", "roll"]
    names += ["spread", "archetype", "talent", "name", f"t_{foe}", f"m_{foe}"]
    pages = (
        [["fight", fight]] * 5 + [["hero", cast.wren], ["build"]] * 2 + [["loot"], ["history"], ["fights"]]
    )
    for base in ({"ability": "move"}, {"mode": "orders"}):
        for page in pages:
            person = rng.choice([cast.guide, cast.owner if page[0] == "fight" else cast.other])
            query = base | {name: rng.choice(TEXT) for name in rng.sample(names, 10)}
            statuses.add(person.client.get(person.url(*page), query, follow=True).status_code)
        cast.guide.do("next-phase", fight)
    assert statuses == {200}


def test_junk_in_an_answer_or_a_note(cast, dice):
    cast.owner.post("preferences", own_dice="on")
    cast.owner.do("roll-dice", dice="2d2", by=cast.bram)
    row, before = questions(cast)[cast.bram], stored(cast)
    for junk in WORDS:
        sent = {"question": row.value().question.key, "typed": "True", "faces": [junk, "3"]}
        assert refusal(cast.owner.post("answer", row.key, **sent, squares=junk, option=junk))
        assert cast.owner.post("notes", cast.bram, seen=junk, text=f"x{junk}").status_code in (200, 422)
    assert stored(cast) == before
