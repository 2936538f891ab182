"""What the table offers can be posted as it is, by a program that knows no game."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import transaction

from library.packs import opening
from library.views.starting import start_with_computer
from rules.places.state import Exit
from tests.api.bots import Bot, done, problem, texts
from tests.campaigns.computer.stepping import let_it_play
from tests.cast import Cast, Person
from tests.factories import UserFactory
from tests.places.dungeons import Delve, dungeon
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad

BOT = Path(__file__).parents[2] / "docs/examples/bot.py"
LIKED = ("answer", "attack", "approach", "end", "guide")
GAMES = [Cast, Squad, EventCast]


def offers(table):
    return [each for question in table["questions"] for each in question["answers"]] + table["actions"]


@pytest.mark.thorough
@pytest.mark.once
@pytest.mark.parametrize("kind", GAMES)
def test_bots_play_a_round_and_try_other_offers_on_the_way(db, seeded, kind):
    cast, rng = kind(), random.Random(0)
    fight = cast.prepare() if kind is EventCast else cast.prepare(map=True)
    bots, kinds = [Bot(each) for each in (cast.owner, cast.other, cast.guide)], set()
    done(bots[2].take(bots[2].reads("table", site=fight)["actions"][0]))
    for _ in range(100):
        for bot in bots:
            table = bot.reads("table")
            found = [each for each in offers(table) if each["kind"] not in ("undo", "redo")]
            if liked := [each for kind in LIKED for each in found if each["kind"] == kind]:
                break
        if table["site"] and table["site"]["round"] == 2:
            break
        for action in rng.sample(found, rng.randint(0, 1)):
            elsewhere = {"to": rng.choice(action["squares"])} if action["squares"] else {}
            with transaction.atomic():
                done(bot.post(action["url"], action["body"] | elsewhere))
                transaction.set_rollback(True)
        kinds |= {each["kind"] for each in found}
        done(bot.take(liked[0]))
    assert cast.scene(fight).fight.round == 2
    assert {"attack", "move", "end"} <= kinds
    for foe in (each for each in cast.scene(fight).foes.values() if each.up):
        done(bots[2].give("damage", fight, target=foe.id, amount=999))
    done(bots[2].take(next(each for each in bots[2].actions("guide") if each["body"]["do"] == "finish")))
    assert bots[0].reads("table", site=fight)["site"]["status"] == "ended"


def test_a_bot_explores_as_far_as_its_player_may_know(cast, player):
    below = dungeon(cast.campaign, "below", name="The Deep")
    delve = Delve(cast, exits=[Exit(at=(1, 2), kind="stairs", to=below)])
    delve.foes(at=(13, 2))
    site = player.reads("table")["site"]
    assert (site["kind"], site["heroes"][0]["at"], site["foes"]) == ("place", [2, 2], [])
    assert problem(player.get("table", site=below))[0] == 404
    done(player.take(next(each for each in player.actions("explore") if each["label"] == "Take the stairs")))
    assert player.reads("table")["site"]["name"] == "The Deep"


def test_a_bot_answers_a_talk_where_the_computer_guides(db, seeded):
    user = UserFactory()
    start_with_computer(user, opening.shipped("starter"), name="Ivo", archetype="prowler")
    bot = Bot(Person(campaign := user.memberships.get().campaign, user))
    let_it_play(campaign)
    assert bot.reads("table")["site"]["said"]
    assert texts(done(bot.take(bot.actions("talk")[0])))


def test_an_action_from_an_earlier_phase_is_stale(cast, player, fight):
    attack = player.actions("attack")[0]
    assert 0 < attack["chance"] < 100
    cast.guide.do("next-phase", fight)
    assert problem(player.take(attack)) == (422, "stale", None)


@pytest.mark.once
def test_the_manuals_bot_plays_a_turn(live_server, seeded):
    fight = (cast := Cast()).start()
    env = os.environ | {"GUIDEPOST_TOKEN": Bot(cast.owner).secret, "no_proxy": "*"}
    run = [sys.executable, BOT, live_server.url, str(cast.campaign.pk)]
    said = subprocess.run(run, env=env, capture_output=True, text=True, check=True).stdout
    heroes = cast.scene(fight).heroes
    assert re.search("Bram (hits|misses) Minion", said)
    assert (heroes[cast.bram].turn.ended, heroes[cast.wren].turn.ended) == (True, False)
    assert BOT.read_text(encoding="utf-8") in (BOT.parents[1] / "api.md").read_text(encoding="utf-8")
