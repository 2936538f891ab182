"""The proposed enemy phase."""

import pytest

from rules.core.refusal import Refusal
from rules.easyplay.foes.tactics import EnemyPhase, Order, propose
from tests.rules.easyplay.battles import Battle, foe, hero
from tests.rules.easyplay.seats import Seats


def orders(wishes=None, squares=None, **parts):
    return propose(Battle(**parts).next().scene, wishes, squares)


def test_a_foe_goes_for_the_weakest_standing_hero_in_reach():
    (order,) = orders(bo=hero(at=(5, 0), hp=9), cy=hero(at=(6, 0), hp=1), di=hero(at=(1, 1), hp=0))
    assert (order.targets, order.to[0]) == (("bo",), 4)


def test_foes_do_not_pile_on_a_hero_who_would_already_drop():
    assert [o.targets for o in orders(bo=hero(at=(0, 1), hp=4), ogg=foe(1, 1))] == [("bo",), ("ada",)]
    assert [o.targets for o in orders(bo=hero(at=(0, 1), hp=7), orc=foe(tier="boss"))] == [("bo", "ada")]


def test_a_foe_out_of_reach_dashes_and_a_sniper_stays_put():
    walker, sniper = orders(orc=foe(9, 0), aim=foe(8, 8, role="sniper"))
    assert (walker.first, walker.to[0], walker.targets) == (("dash",), 3, ())
    assert sniper == Order(foe="aim", targets=("ada",))


@pytest.mark.parametrize(("condition", "first"), [("prone", "stand"), ("pinned-down", "get-clear")])
def test_a_foe_that_need_not_move_shakes_off_a_condition(condition, first):
    assert orders(orc=foe(conditions=[condition])) == [Order(foe="orc", first=(first,), targets=("ada",))]


@pytest.mark.parametrize("facts", [{"hidden": True}, {"conditions": ["unaware"]}])
def test_hidden_and_unaware_foes_hold_still_unless_the_guide_says(facts):
    assert orders(orc=foe(**facts)) == [Order(foe="orc")]
    assert orders({"orc": "ada"}, orc=foe(**facts)) == [Order(foe="orc", targets=("ada",))]


def test_the_unaware_are_proposed_from_the_second_round_and_the_hidden_are_not():
    b = Battle(orc=foe(conditions=["unaware"]), ogg=foe(1, 1, hidden=True)).next(2)
    while b.scene.fight.phase != "enemy":
        b.next()
    assert b.scene.fight.round == 2
    assert propose(b.scene) == [Order(foe="orc", targets=("ada",)), Order(foe="ogg")]


def test_the_guide_changes_a_move_or_holds_a_foe():
    assert orders(squares={"orc": (0, 1)}) == [Order(foe="orc", to=(0, 1), targets=("ada",))]
    assert orders({"orc": "hold"}) == [Order(foe="orc")]


def test_with_no_map_foes_spread_out():
    assert [order.targets for order in orders(map=False, bo=hero(), ogg=foe())] == [("ada",), ("bo",)]


def test_all_move_before_anyone_evades_and_the_phase_then_ends():
    t = Seats(Battle(orc=None, **{f"m{y}": foe(3, y - 1, "minion") for y in range(3)}).next())
    phase = EnemyPhase(orders=tuple(propose(t.scene())))
    t.send(phase)
    assert [each.question.throw.edge.disadvantage for each in t.waiting.values()] == [["Swarmed"]] * 3
    with pytest.raises(Refusal, match="acted since"):
        t.send(phase)
    for evasion in list(t.waiting):
        t.pick(evasion, "plain", 19, 2)
    assert (t.hp("ada"), t.phase) == (17, "fast")


def test_an_order_that_cannot_be_carried_out_is_skipped():
    t = Seats(Battle(orc=foe(5)).next())
    t.send(EnemyPhase(orders=(Order(foe="orc", first=("move", "flight"), targets=("ada",)),)))
    assert (t.waiting, t.phase, t.figure("orc").turn.actions) == ({}, "enemy", 1)


def test_no_foe_is_sent_to_stand_on_a_dying_hero():
    corridor = [(x, y) for x in range(-1, 5) for y in (-1, 1)]
    (order,) = orders(bo=hero(at=(1, 0), hp=0), orc=foe(3, 0), walls=corridor)
    assert (order.to, order.targets) == ((2, 0), ())
