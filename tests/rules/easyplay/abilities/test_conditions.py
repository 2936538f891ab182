"""Conditions, the Guide's marks, and dying."""

import pytest

from tests.rules.easyplay.battles import BOW, Battle, foe, hero, pins


@pins("prone", 21, 22)
def test_prone():
    b = Battle(ada=hero(conditions=["prone"])).do("attack", "ada", "orc", 11, 10)
    for attribute in ("might", "agility"):
        assert not b.do("check", "ada", 19, 2, attribute=attribute).passed
    assert b.do("check", "ada", 10, attribute="will").next().do("attack", "orc", "ada", 14).passed
    assert (b.orc.hp, b.ada.speed, b.mark("ada", "dazed").ada.speed) == (12, 2, 2)
    assert Battle(ada=hero(gear=["heavy-armor"], conditions=["prone"])).ada.speed == 1


@pins("stand", "quick-stand", 22)
def test_standing_up():
    b = (
        Battle(ada=hero(conditions=["prone"]))
        .do("stand", "ada")
        .refuses("no paces", "move", "ada", to=(0, 1))
    )
    assert b.refuses("not Prone", "quick-stand", "ada").ada.conditions == []
    b = Battle(ada=hero(conditions=["prone"])).do("quick-stand", "ada").do("move", "ada", to=(0, 4))
    assert (b.ada.conditions, b.ada.reflex) == ([], 3)


@pins("dazed", 23)
def test_dazed_in_ones_own_turn_lasts_through_the_next():
    b = (
        Battle()
        .mark("ada", "dazed")
        .do("attack", "ada", "orc", 19, 2)
        .do("check", "ada", 19, 2, attribute="will")
    )
    assert (b.orc.hp, b.passed, b.ada.speed) == (12, False, 2)
    assert b.next().do("attack", "orc", "ada", 19, 2).ada.hp == 19
    assert [b.next().ada.conditions for _ in range(2)] == [["dazed"], []]


@pins(14, 15)
@pytest.mark.parametrize("condition", ["dazed", "prone"])
def test_a_foes_disadvantage(condition):
    b = Battle(ada=hero("heave"), orc=foe(conditions=[condition])).do("heave", "ada", "orc", 19, 11)
    assert (b.orc.hp, b.next().do("attack", "orc", "ada", 2, 14).ada.hp) == (8, 23)


@pins(14)
@pytest.mark.parametrize(("tier", "mod"), [("minion", 1), ("standard", 2), ("elite", 3), ("boss", 4)])
def test_a_foe_checks_with_its_tier_mod(tier, mod):
    b = Battle(ada=hero(gear=["flash-powder"] * 2), orc=foe(tier=tier))
    assert b.do("flash-powder", "ada", "orc", 14 - mod).orc.conditions == []
    assert b.next(2).do("flash-powder", "ada", "orc", 13 - mod).orc.conditions == ["dazed"]


@pins("grappled", "break-free", 21)
def test_grappled():
    b = Battle(ada=hero("adrenaline-surge", conditions=["grappled"]), orc=foe(conditions=["grappled"]))
    for key in ("move", "dash", "burst-step", "adrenaline-surge"):
        b.refuses("Speed is 0", key, "ada", to=(0, 1))
    b.do("break-free", "ada", 10).refuses("no Action", "break-free", "ada", 11)
    assert (b.next().do("break-free", "orc", 12).orc.speed, b.ada.speed) == (3, 0)
    assert b.next().do("break-free", "ada", 11).ada.speed == 4


@pins("pinned-down", "get-clear", "slip-away", 24)
def test_pinned_down():
    def pinned():
        return Battle().mark("ada", "pinned-down", amount=5)

    b = pinned().do("move", "ada", to=(0, 1))
    assert (b.ada.hp, b.ada.conditions) == (18, [])
    b = pinned().do("get-clear", "ada").refuses("no paces", "move", "ada", to=(0, 1))
    assert (b.ada.hp, b.ada.conditions) == (23, [])
    b = (
        pinned()
        .do("slip-away", "ada", 11, choice="agility")
        .refuses("one free", "slip-away", "ada", choice="will")
    )
    b.next(2).do("slip-away", "ada", 10, choice="will").do("dash", "ada").do("move", "ada", to=(0, 8))
    assert b.ada.hp == 23


@pins("stunned", 23)
def test_stunned_loses_one_turn_and_still_evades():
    b = Battle().next().mark("ada", "stunned").do("attack", "orc", "ada", 14).next()
    b.refuses("Stunned", "attack", "ada", "orc", 11).refuses("Stunned", "move", "ada", to=(0, 1))
    assert (b.next().ada.conditions, b.ada.hp) == ([], 23)


@pins("concealed", 20)
def test_concealment():
    def hidden():
        tiles = {"0,1": {"kind": "cover"}}
        return Battle(ada=hero(gear=BOW, conditions=["concealed"]), far=foe(2, role="sniper"), tiles=tiles)

    assert (
        hidden().next().refuses("Concealed", "attack", "far", "ada", 2).do("attack", "orc", "ada", 2).ada.hp
        == 19
    )
    b = hidden().do("attack", "ada", "far", 2, 10)
    assert (b.far.hp, b.ada.conditions) == (6, [])
    b = hidden().do("move", "ada", to=(0, 1))
    assert (b.ada.conditions, b.do("move", "ada", to=(0, 2)).ada.conditions) == (["concealed"], [])


@pins("favoured", "hindered")
@pytest.mark.parametrize(("mark", "helps"), [("favoured", True), ("hindered", False)])
def test_the_guides_mark_is_for_one_roll(mark, helps):
    b = Battle().mark("ada", mark).mark("orc", mark)
    assert b.do("attack", "ada", "orc", 2, 19).passed == helps
    assert b.next().do("attack", "orc", "ada", 2, 19).passed != helps
    assert b.ada.effects == b.orc.effects == []


@pins("unaware")
def test_a_foe_is_unaware_until_it_is_hurt_or_attacks():
    unaware = {"conditions": ["unaware"]}
    b = Battle(
        bo=hero(at=(0, 1), hp=0), orc=foe(**unaware), ogg=foe(1, 1, **unaware), ugg=foe(0, 2, **unaware)
    )
    b.refuses("Only a foe", "set-effect", target="ada", effect="unaware", on=True)
    b.hurt("orc", 1).next().do("attack", "ogg", "ada", 14).do("attack", "ugg", "bo", say="spare")
    assert b.orc.effects == b.ogg.effects == b.ugg.effects == []


@pins(43)
def test_a_fights_end_clears_what_it_caused_but_the_dying_stay_prone():
    b = Battle(bo=hero(at=(0, 1)), cy=hero(at=(0, 2), conditions=["grappled"]))
    b.mark("ada", "prone").mark("ada", "dazed").mark("bo", "grappled").hurt("bo", 23).do("finish")
    assert [b.ada.conditions, b.bo.conditions, b.cy.conditions] == [[], ["prone"], ["grappled"]]


@pins(27)
def test_a_blow_at_0_hp_kills_if_the_guide_agrees():
    b = Battle(ada=hero(hp=1), orc=foe(tier="boss")).hurt("ada", 9).next()
    assert (b.ada.hp, b.ada.status, b.ada.conditions, b.ada.bleed) == (0, "dying", ["prone"], 5)
    assert b.do("attack", "orc", "ada", say="spare").ada.status == "dying"
    assert b.do("attack", "orc", "ada").ada.status == "dead"


@pins(28)
def test_the_counter_drops_after_each_phase_that_began_with_the_hero_dying():
    b = Battle(ada=hero(will=1)).hurt("ada", 23)
    assert [b.next().ada.bleed for _ in range(5)] == [2, 2, 1, 1, 0]
    assert b.ada.status == "dead"


@pins("stabilize", 28, 29)
def test_a_hero_stabilised_in_their_own_phase_still_acts(either):
    b = (
        either(ada=hero(hp=0), bo=hero(at=(0, 1)))
        .refuses("dying", "dash", "ada")
        .do("stabilize", "bo", "ada", 10)
    )
    assert (b.ada.hp, b.ada.conditions, b.ada.bleed) == (1, ["prone"], 0)
    assert b.do("stand", "ada").do("attack", "ada", "orc", 11).next().ada.status == "up"


@pins(28)
def test_outside_a_fight_friends_may_try_again_and_again():
    b = (
        Battle(ada=hero(hp=0), bo=hero(at=(5, 5)))
        .refuses("paces away", "stabilize", "bo", "ada", 10)
        .do("finish")
    )
    assert b.do("stabilize", "bo", "ada", 9).do("stabilize", "bo", "ada", 9).ada.bleed == 5
    assert b.do("stabilize", "bo", "ada", 10).ada.status == "up"


@pins(29)
def test_healing_revives_only_as_an_option():
    cast = {"ada": hero(gear=["healing-salve"]), "bo": hero(at=(0, 1), hp=0)}
    b = Battle(**cast).refuses("stabilised", "healing-salve", "ada", "bo", choice="heal")
    b.refuses("stabilised", "heal", target="bo", amount=3)
    b = Battle(**cast, options={"healing_revives": True}).do("healing-salve", "ada", "bo", choice="heal")
    assert (b.bo.hp, b.bo.status, b.bo.bleed) == (5, "up", 0)


def test_a_hero_who_comes_round_under_someone_moves_aside():
    b = Battle(bo=hero(at=(0, 1), hp=0)).do("move", "ada", to=(0, 1)).do("stabilize", "ada", "bo", 10)
    assert b.bo.at != b.ada.at == [0, 1]


def test_a_hero_who_falls_is_no_longer_concealed():
    assert Battle().mark("ada", "concealed").hurt("ada", 23).ada.conditions == ["prone"]
