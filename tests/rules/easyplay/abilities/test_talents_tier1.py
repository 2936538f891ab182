"""The talents of Tier 1, one by one."""

import pytest

from tests.rules.easyplay.battles import AXE, BOW, Battle, foe, hero, pins


@pins("cleave", 32)
def test_cleave_is_no_weapon_hit_on_the_second_foe(either):
    b = either(ada=hero("cleave", gear=AXE), rat=foe(0, 1, "minion"))
    b.do("attack", "ada", "orc", 11, use="cleave", second="rat")
    assert (b.orc.hp, b.rat.hp, b.ada.force) == (5, 1, 5)


@pins(40)
def test_cleave_needs_a_foe_beside_the_hero_not_beside_the_target():
    b = Battle(ada=hero("cleave", gear=AXE), ogg=foe(2, 0))
    b.refuses("no way", "attack", "ada", "orc", 11, use="cleave", second="ogg")


@pins("drive-back", 40)
@pytest.mark.parametrize(
    ("behind", "at", "hp"),
    [({}, [2, 2], 5), ({"walls": [(2, 2)]}, [1, 1], 3), ({"ogg": foe(2, 2)}, [1, 1], 5)],
)
def test_drive_back(behind, at, hp):
    b = Battle(ada=hero("drive-back", gear=AXE), orc=foe(1, 1), **behind)
    b.do("attack", "ada", "orc", 11, use="drive-back")
    assert (b.orc.at, b.orc.hp, b.ada.force) == (at, hp, 5)


@pins("drive-back")
@pytest.mark.parametrize(("behind", "hp"), [("open", 5), ("wall", 3)])
def test_drive_back_with_no_map_asks_what_is_behind(mapless, behind, hp):
    b = mapless(ada=hero("drive-back", gear=AXE)).do("attack", "ada", "orc", 11, use="drive-back", say=behind)
    assert b.orc.hp == hp


@pins("concussive-blow", 14, 41)
def test_concussive_blow():
    def hit(*dice, **orc):
        b = Battle(ada=hero("concussive-blow"), orc=foe(**orc))
        return b.do("attack", "ada", "orc", *dice, use="concussive-blow")

    assert hit(11, 12).orc.conditions == []
    assert hit(11, hp=6).orc.status == "down"  # and makes no check
    b = hit(11, 11)
    assert (b.orc.conditions, b.ada.force) == (["dazed"], 5)
    assert b.next().orc.conditions == ["dazed"]
    assert b.next().orc.conditions == []


@pins("brutal-force", 38)
def test_brutal_force_rides_a_critical_hit_with_another_talent():
    b = Battle(ada=hero("brutal-force", "sunder-disarm", might=2, agility=3), orc=foe(tier="boss"))
    b.do("attack", "ada", "orc", 20, use=["brutal-force", "sunder-disarm"], choice="damage")
    assert (b.orc.hp, b.ada.force, b.ada.reflex) == (55 - (3 + 3 + 3 + 2 + 3), 3, 4)


@pins("forage", 47)
def test_forage_is_story_outside_a_fight():
    b = Battle(ada=hero("forage"), start=False).do("forage", "ada")
    assert b.ada.force == 5
    assert "food" in b.log
    b.do("start", as_listed=True).refuses("in a fight", "forage", "ada")


@pins("backstab", 39)
def test_backstab_is_paid_before_the_roll(either):
    b = either(ada=hero("backstab"), bo=hero(at=(2, 0))).do("attack", "ada", "orc", 2, 10, use="backstab")
    assert (b.state["last"]["total"], b.orc.hp, b.ada.reflex) == (13, 12, 3)
    b = either(ada=hero("backstab"), bo=hero(at=(2, 0), hp=0))
    b.refuses("another standing hero", "attack", "ada", "orc", 2, 11, use="backstab")


@pins("rig-chokepoint")
def test_a_tripwire_stops_the_first_foe_only():
    b = Battle(ada=hero("rig-chokepoint"), orc=foe(0, 3), ogg=foe(-1, 1))
    b.refuses("out of reach", "rig-chokepoint", "ada", to=(2, 0)).do("rig-chokepoint", "ada", to=(0, 1))
    b.next().do("move", "ogg", to=(2, 1))
    assert (b.ogg.at, b.ogg.speed, b.ada.reflex) == ([0, 1], 0, 3)
    assert b.next().ogg.speed == 3
    assert b.next().do("move", "ogg", to=(2, 1)).do("move", "orc", to=(0, 1)).orc.speed == 3


@pins("rig-chokepoint")
def test_a_tripwire_with_no_map(mapless):
    b = mapless(ada=hero("rig-chokepoint")).do("rig-chokepoint", "ada", picked=["orc"]).next()
    b.refuses("Speed is 0", "reposition", "orc", choice="open")
    assert b.next(2).orc.speed == 3


@pins("blinding-debris", 15, 41)
def test_blinding_debris_spoils_one_attack(either):
    b = either(ada=hero("blinding-debris"), orc=foe(tier="boss"))
    assert b.do("blinding-debris", "ada", "orc", 11).orc.effects == []
    b.next(2).do("blinding-debris", "ada", "orc", 12).next()
    assert b.do("attack", "orc", "ada", 2, 14).do("attack", "orc", "ada", 2).ada.hp == 16
    assert b.ada.reflex == 2


@pins("drag-to-safety")
def test_drag_to_safety():
    b = Battle(ada=hero("drag-to-safety"), bo=hero(at=(0, 1), hp=0), cy=hero(at=(1, 1)))
    b.refuses("neither Prone", "drag-to-safety", "ada", "cy", to=(-1, 0))
    b.refuses("out of reach", "drag-to-safety", "ada", "bo", to=(-5, 0))
    b.do("drag-to-safety", "ada", "bo", to=(-4, 0)).refuses("no paces", "move", "ada", to=(-5, 0))
    assert (b.ada.at, b.bo.at, b.ada.reflex) == ([-4, 0], [-3, 0], 3)
    assert b.do("dash", "ada").do("move", "ada", to=(-8, 0)).ada.at == [-8, 0]


def test_a_burst_step_lengthens_a_drag_once():
    b = Battle(ada=hero("drag-to-safety"), bo=hero(at=(0, 1), hp=0)).do("burst-step", "ada")
    b.do("drag-to-safety", "ada", "bo", to=(-5, 0)).do("dash", "ada")
    b.refuses("out of reach", "move", "ada", to=(-10, 0)).do("move", "ada", to=(-9, 0))


@pins("drag-to-safety")
def test_drag_to_safety_with_no_map_ends_in_cover(mapless):
    b = mapless(ada=hero("drag-to-safety"), bo=hero(hp=0)).do("drag-to-safety", "ada", "bo")
    assert (b.ada.cover, b.bo.cover) == (True, True)


@pins("structural-weakness", 41)
def test_structural_weakness_waits_for_another_heros_hit(either):
    b = either(ada=hero("structural-weakness"), bo=hero(at=(0, 1)), orc=foe(tier="boss"))
    assert b.do("structural-weakness", "ada", "orc", 9).orc.effects == []
    b.next(2).do("structural-weakness", "ada", "orc", 10).do("attack", "bo", "orc", 10).next(2)
    assert b.do("attack", "ada", "orc", 11).orc.hp == 49
    assert b.do("attack", "bo", "orc", 11).orc.hp == 41
    assert (b.orc.effects, b.ada.rp) == ([], 6)


@pins("prowlers-eye", 41)
def test_prowlers_eye_finds_what_is_within_three_paces():
    trap = {"hazard": "minor", "hidden": True}
    b = Battle(
        ada=hero("prowlers-eye"),
        orc=foe(3, 3, hidden=True),
        far=foe(4, 0, hidden=True),
        tiles={"0,3": trap, "0,4": trap},
    )
    assert b.do("prowlers-eye", "ada", 9, 9).orc.hidden
    b.next(2).do("prowlers-eye", "ada", 2, 10)
    assert (b.orc.hidden, b.far.hidden, b.ada.rp) == (False, True, 6)
    assert [b.scene.board.tile((0, y)).hidden for y in (3, 4)] == [False, True]


@pins("prowlers-eye")
def test_prowlers_eye_with_no_map_is_answered_by_the_guide(mapless):
    assert "The Guide tells" in mapless(ada=hero("prowlers-eye")).do("prowlers-eye", "ada", 2, 10).log


@pins("aggressive-rouse")
def test_aggressive_rouse_ends_one_of_three_conditions(either):
    b = either(ada=hero("aggressive-rouse"), bo=hero(at=(0, 1), conditions=["dazed", "prone", "stunned"]))
    b.refuses("not one of", "aggressive-rouse", "ada", "bo", choice="stunned")
    b.refuses("cannot be used on", "aggressive-rouse", "ada", "ada", choice="prone")
    b.do("aggressive-rouse", "ada", "bo", choice="prone")
    assert (b.bo.conditions, b.ada.rp) == (["dazed", "stunned"], 7)


@pins("elevated-advantage", 26)
def test_elevated_advantage_only_ignores_cover_once(either):
    b = either(ada=hero("elevated-advantage", gear=BOW), orc=foe(cover=True)).do("elevated-advantage", "ada")
    b.refuses("whole Move", "elevated-advantage", "ada").do("attack", "ada", "orc", 10)
    assert (b.next(2).do("attack", "ada", "orc", 10, 9).orc.hp, b.ada.rp) == (6, 7)
