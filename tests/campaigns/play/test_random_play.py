"""Random fights through the database. Each seed is one fight, so a failure can be played again."""

import random

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import storage, table, undo
from rules.core.refusal import Refusal
from rules.core.waiting import scene_with
from rules.easyplay.fight.battle import Finish
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.heroes.gear import WEAPONS
from rules.views.picking import MAP_MODES
from tests.rules.easyplay.random_play import SIDE, RandomPlayer, Send, beaten, keys
from tests.tools.reading import assert_ledger_balances, last, stored

MOVES = 28


def set_up(cast, rng, mapped):
    guide = cast.guide
    for hero in (cast.bram, cast.wren):
        talents = rng.sample(keys("talent"), 10)
        guide.do("correct-talents", hero=hero, passive=rng.choice(keys("passive")), talents=talents)
        for kind in (rng.choice(list(WEAPONS)[1:]), *rng.sample(keys("item"), 2)):
            guide.do("add-item", holder=hero, kind=kind)
    fight = cast.prepare("")
    if mapped:
        guide.do("set-map", fight, width=SIDE, height=SIDE)
    for tier in ("minion", "minion", rng.choice(["standard", "elite", "boss"])):
        guide.do("add-foes", fight, tier=tier, role=rng.choice(["", *ROLES]), hidden=rng.random() < 0.2)
    guide.do("start", fight)
    return fight


def carry_out(cast, fight, move):
    """The entries that it made."""
    person = (
        cast.guide if move.sender.guide else cast.owner if cast.bram in move.sender.heroes else cast.other
    )
    seat = Seat(person.membership)
    if not isinstance(move, Send):
        return table.answer(seat, move.command_id, move.key, move.option, move.squares).entries
    try:
        return table.submit(seat, move.command, fight=fight).entries
    except Refusal:
        if move.promised:
            raise
        return []


def look_at_pages(cast, fight, rng, scene):
    def figure():
        return rng.choice(scene.combatants()).id

    def square():
        return f"{rng.randint(-1, SIDE)},{rng.randint(-1, SIDE)}"

    abilities = [*cast.hero(cast.bram).talents, *keys("anyone"), *keys("hero"), *keys("foe"), *keys("item")]
    for person in (cast.guide, cast.owner):
        picks = {"by": figure(), "target": figure(), "ability": rng.choice(abilities), "to": square()}
        picks |= {
            "mode": rng.choice([*MAP_MODES, "orders"]),
            "picked": figure(),
            "use": rng.choice(abilities),
        }
        draft = {name: value for name, value in picks.items() if rng.random() < 0.4}
        tap = rng.choice([{"pick": figure()}, {"square": square()}])
        assert person.client.get(person.url("fight", fight), draft | tap, follow=True).status_code == 200
        assert person.get(*rng.choice([["party"], ["hero", cast.bram]]), **draft).status_code == 200


@pytest.mark.parametrize(("seed", "mapped"), [(0, True), (1, False)])
def test_any_step_can_be_undone_and_redone_and_any_page_drawn(cast, seeded, seed, mapped):
    rng, seat = random.Random(seed), Seat(cast.guide.membership)
    opening, first, player = stored(cast), last(cast), RandomPlayer(rng)
    fight, undone = set_up(cast, rng, mapped), 0
    for number in range(MOVES):
        loaded = storage.load(Campaign.objects.get(pk=cast.campaign.pk), fight)
        waiting = [row.value() for row in loaded.waiting]
        scene, before = scene_with(loaded.state, waiting), stored(cast)
        if scene.fight.status == "ended":
            break
        if number % 12 == 6:
            look_at_pages(cast, fight, rng, scene)
        over = (beaten(scene) or number == MOVES - 1) and not waiting
        move = Send(Finish(minor=2, enhancers=1, xp=1)) if over else player.next_move(scene, waiting)
        entries = carry_out(cast, fight, move)
        after = stored(cast)
        if not entries:
            assert after == before, move
            continue
        asked = dict(cast.campaign.waiting.values_list("key", "data"))
        undo.undo(seat, last(cast).key)
        assert stored(cast) == before, move
        undo.redo(seat, entries[0].key)
        assert stored(cast) == after, move
        assert dict(cast.campaign.waiting.values_list("key", "data")) == asked, move
        undone += 1
    assert undone > 10
    while (entry := last(cast)) != first:
        undo.undo(seat, entry.key)
    assert (stored(cast), cast.campaign.waiting.count()) == (opening, 0)
    assert_ledger_balances(cast)
