"""Foes' powers, in play and in the proposed enemy phase."""

import msgspec
import pytest

from rules.core.refusal import Refusal
from rules.easyplay.fight.acts import Act
from rules.easyplay.foes.casting import Cast
from rules.easyplay.foes.recipes import FoePower
from rules.easyplay.foes.tactics import EnemyPhase, Order, propose
from rules.easyplay.views import orders
from rules.homebrew.designs import validate_powers
from tests.rules.easyplay.battles import Battle, foe, hero, pins
from tests.rules.easyplay.seats import Seats

BLAST = {"name": "Blast", "aim": "area", "reach": 4, "blow": "full"}
STOMP = {"name": "Stomp", "aim": "around", "blow": "half", "push": 2}
MEND = {"name": "Mend", "aim": "ally", "reach": 3, "healing": 6}
BROOD = {"name": "Brood", "aim": "self", "uses": "once", "summons": 2, "summoned": "Grub"}
HOOK = {"name": "Hook", "reach": 4, "push": 5, "pulls": True, "condition": "grappled", "resist": "might"}


def armed(*powers, at=(1, 0), facts=None, **parts):
    """It is the foes' phase, and the orc has those powers."""
    return Battle(orc=foe(*at, powers=list(powers), **facts or {}), **parts).next()


def test_each_hero_in_an_area_evades_for_themselves_and_foes_are_spared():
    b = armed(BLAST, at=(4, 0), bo=hero(at=(0, 1)), cy=hero(at=(0, 3)), ogg=foe(1, 1))
    b.do("power-1", "orc", 13, 14, to=(0, 0))
    assert (b.ada.hp, b.bo.hp, b.cy.hp, b.ogg.hp) == (19, 23, 23, 12)
    assert "orc uses Blast. Every hero in a 1-pace area within 4 paces evades, or takes 4 damage." in b.log
    b.refuses("no Action left", "power-1", "orc", to=(0, 0))
    assert "Every hero" not in b.next(2).do("power-1", "orc", 14, 14, to=(0, 0)).log


def test_with_no_map_the_guide_says_who_is_caught():
    b = armed(STOMP, map=False, bo=hero()).refuses("Pick who is caught", "power-1", "orc")
    assert (b.do("power-1", "orc", 2, picked=["bo"]).bo.hp, b.ada.hp) == (21, 23)


def test_walls_stop_the_aim_and_the_area():
    wall = [(1, y) for y in range(-4, 5)]
    b = armed(BLAST | {"radius": 2}, HOOK, at=(3, 0), walls=wall)
    b.refuses("out of sight", "power-1", "orc", to=(0, 0)).refuses("out of sight", "power-2", "orc", "ada")
    assert propose(b.scene, squares={"orc": (3, 0)})[0].cast is None
    assert b.do("power-1", "orc", to=(2, 0)).ada.hp == 23


def test_a_push_stops_at_a_wall_and_a_pull_beside_the_foe():
    b = armed(STOMP, bo=hero(at=(2, 0)), walls=[(-2, 0)]).do("power-1", "orc", 2, 2)
    assert (tuple(b.ada.at), b.ada.hp, tuple(b.bo.at)) == ((-1, 0), 21, (4, 0))
    b = armed(HOOK, at=(4, 0)).do("power-1", "orc", "ada", 2, 10)
    assert (tuple(b.ada.at), b.ada.conditions) == ((3, 0), ["grappled"])
    assert armed(HOOK).do("power-1", "orc", "ada", 2, 11).ada.conditions == []


def test_a_role_adds_nothing_to_a_powers_hit():
    bolt = {"name": "Bolt", "damage": 3, "advantage": True}
    assert armed(bolt, facts={"role": "sniper"}).do("power-1", "orc", "ada", 2).ada.hp == 20
    b = armed(bolt, facts={"role": "disruptor"}, ogg=foe(0, 1)).do("power-1", "orc", "ada", 2)
    assert (b.ada.conditions, b.do("attack", "ogg", "ada", 19, 2).ada.hp) == ([], 16)


def test_a_power_recharges_and_the_guide_can_ready_it_sooner():
    b = armed(STOMP | {"uses": "recharge", "recharge": 2, "push": 0}).do("power-1", "orc", 19).next(2)
    b.refuses("recharging until round 3", "power-1", "orc").next(2).do("power-1", "orc", 19).next(2)
    b.do("set-power", foe="orc", power="Stomp", ready=True).do("power-1", "orc", 19)


def test_the_summoned_wait_a_round_and_a_power_for_one_fight_is_then_spent():
    b = armed(BROOD).do("power-1", "orc")
    assert (b.names, [order.foe for order in propose(b.scene)]) == (["orc", "Grub 1", "Grub 2"], ["orc"])
    assert len(propose(b.next(2).refuses("spent", "power-1", "orc").scene)) == 3
    assert b.do("finish").scene.foe("orc").spent == {}


def test_a_bosss_reinforcements_are_called_what_it_summons():
    b = Battle(orc=foe(tier="boss", powers=[BROOD])).hurt("orc", 28, say="minions")
    assert b.names == ["orc", "Grub 1", "Grub 2"]


def test_a_boss_cannot_use_one_power_twice_while_the_first_waits():
    t = Seats(armed(STOMP | {"uses": "once"}, facts={"tier": "boss"}, bo=hero(at=(2, 0))))
    t.send(Act(by="orc", ability="power-1"))
    with pytest.raises(Refusal, match="in use"):
        t.send(Act(by="orc", ability="power-1"))


def test_help_heals_cures_and_spurs_on():
    rally = {"name": "Rally", "aim": "allies", "healing": 3, "cures": True, "advantage": True}
    b = armed(rally, ogg=foe(1, 1, hp=5, conditions=["prone"]), far=foe(5, 5, hp=5)).do("power-1", "orc")
    assert (b.ogg.hp, b.ogg.conditions, b.far.hp) == (8, [], 5)
    assert b.do("attack", "ogg", "ada", 19, 2).ada.hp == 19


@pins("powered")
def test_a_power_follows_a_hit_and_not_a_miss():
    bite = {"name": "Bite", "moment": "hit", "uses": "once", "condition": "prone", "healing": 2}
    b = armed(bite, facts={"hp": 5}).do("attack", "orc", "ada", 14)
    assert (b.ada.conditions, b.orc.hp) == ([], 5)
    b.next(2).do("attack", "orc", "ada", 2)
    assert (b.ada.conditions, b.orc.hp) == (["prone"], 7)
    assert b.next(2).do("attack", "orc", "ada", 2).orc.hp == 7


def test_a_power_goes_off_once_at_half_hp_unless_the_guide_leaves_it():
    burst = STOMP | {"moment": "half", "push": 0}
    b = armed(burst).hurt("orc", 5).hurt("orc", 1, 2).hurt("orc", 1)
    assert b.ada.hp == 21
    assert armed(burst).hurt("orc", 6, say="none").hurt("orc", 1).ada.hp == 23
    assert armed(burst).hurt("orc", 12).ada.hp == 23
    assert armed(burst).do("correct", 2, target="orc", number="hp", value=3).ada.hp == 21


def test_a_disguised_foes_power_goes_unnamed():
    t = Seats(armed(BLAST).do("disguise", foe="orc", name="Beggar"))
    waiting = t.send(Act(by="orc", ability="power-1", to=(0, 0)))
    assert t.waiting[waiting].question.prompt == "Evade Beggar: A power, 4 damage"
    t.pick(waiting, "plain", 2)
    assert (t.hp("ada"), b"Blast" in msgspec.json.encode(t.steps[-1].facts)) == (19, False)


def test_an_area_is_kept_for_a_crowd_unless_the_guide_asks_for_it():
    alone, crowd = armed(BLAST).scene, armed(BLAST, bo=hero(at=(0, 2))).scene
    assert propose(alone) == [Order(foe="orc", targets=("ada",))]
    assert propose(alone, wanted={"orc": "power-1"})[0].cast
    assert propose(crowd, wanted={"orc": "none"})[0].cast is None
    proposal = orders.propose(crowd, {})
    assert (proposal.orders[0].cast, proposal.summary) == ("Blast on ada and bo", "1 power")
    assert [(stake.name, stake.damage) for stake in proposal.stakes] == [("ada", 4), ("bo", 4)]


def test_a_foe_walks_to_where_its_power_catches_most():
    (order,) = propose(armed(STOMP, at=(3, 1), bo=hero(at=(0, 2))).scene)
    assert (order.to, order.cast) == ((1, 1), Cast(ability="power-1"))


def test_healing_waits_for_a_wound():
    assert propose(armed(MEND, ogg=foe(3, 0, hp=11)).scene)[0].cast is None
    assert propose(armed(MEND, ogg=foe(3, 0, hp=4)).scene)[0].cast == Cast(ability="power-1", target="ogg")


@pytest.mark.parametrize(("at", "hp"), [((1, 0), 9), ((8, 0), 16)])
def test_a_boss_attacks_too_if_it_can_and_its_turn_then_ends(at, hp):
    t = Seats(armed(BLAST | {"reach": 6, "condition": "prone"}, at=at, facts={"tier": "boss"}))
    t.send(EnemyPhase(orders=tuple(propose(t.scene(), squares={"orc": at} if hp == 9 else {"orc": (6, 0)}))))
    for evasion in list(t.waiting):
        t.pick(evasion, "plain", 2)
    assert (t.hp("ada"), t.phase) == (hp, "fast")


@pytest.mark.parametrize(
    ("powers", "words"),
    [
        ([{"name": "Nothing"}], "does nothing yet"),
        ([HOOK | {"radius": 2}], "“radius” does nothing"),
        ([BROOD | {"uses": "at-will"}], "cannot be used at will"),
        ([BROOD | {"aim": "hero"}], "nothing to a hero"),
        ([BLAST | {"moment": "half"}], "aim it at the foe itself"),
        ([BLAST, STOMP | {"name": "blast"}], "two powers called"),
    ],
)
def test_an_unsound_power_is_refused(powers, words):
    with pytest.raises(Refusal, match=words):
        validate_powers(msgspec.convert(powers, list[FoePower]))
