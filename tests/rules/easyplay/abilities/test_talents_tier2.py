"""The talents of Tier 2, one by one."""

import pytest

from tests.rules.easyplay.battles import BOW, Battle, foe, hero, pins


@pins("heave", 41)
def test_heave(either):
    b = either(ada=hero("heave"))
    assert b.do("heave", "ada", "orc", 12).orc.hp == 12
    b.next(2).do("heave", "ada", "orc", 11)
    assert (b.orc.hp, b.orc.conditions, b.ada.force) == (8, ["prone"], 2)


@pins("cripple-target", "recover", 43)
def test_cripple_target_lasts_until_the_foe_spends_an_action():
    b = Battle(ada=hero("cripple-target"), bo=hero(at=(0, 1)), orc=foe(tier="boss"))
    b.do("attack", "ada", "orc", 11, use="cripple-target").do("attack", "bo", "orc", 2, 11).next()
    assert (b.do("attack", "orc", "ada", 2, 14).ada.hp, b.orc.hp, b.ada.force) == (23, 43, 4)
    b.do("recover", "orc").refuses("no Action", "attack", "orc", "ada", 2)
    assert b.next().do("attack", "bo", "orc", 11).orc.effects == []


@pins("hamstring", 43)
def test_hamstring_lasts_for_the_fight():
    b = Battle(ada=hero("hamstring")).do("attack", "ada", "orc", 11, use="hamstring")
    assert (b.next(4).orc.speed, b.ada.force) == (1, 4)
    assert b.do("finish").orc.speed == 3


@pins("noxious-irritant", 15, 43)
def test_a_noxious_cloud_lasts_for_the_fight(either):
    b = either(ada=hero("noxious-irritant"), ogg=foe(-1, 0))
    b.do("noxious-irritant", "ada", to=(2, 0), picked=["orc"])
    for hp in (19, 15):
        assert b.next().do("attack", "orc", "ada", 2, 14).do("attack", "ogg", "ada", 2).next().ada.hp == hp
    assert (b.ada.force, b.orc.effects, b.do("finish").scene.fight.zones) == (4, [], [])


@pins("potent-stimulant", 44)
@pytest.mark.parametrize(("hp", "after"), [(10, 8), (2, 1), (1, 1)])
def test_potent_stimulant_crashes_when_the_fight_ends(either, hp, after):
    b = either(ada=hero("potent-stimulant"), bo=hero(at=(0, 1), rp=0, hp=hp))
    b.do("potent-stimulant", "ada", "bo").do("attack", "bo", "orc", 11)
    assert (b.bo.rp, b.bo.hp, b.orc.hp, b.ada.force) == (1, hp, 4, 4)
    assert (b.do("finish").bo.hp, b.bo.effects) == (after, [])


@pins("iron-stance", 42)
def test_iron_stance_stops_one_attack_before_the_next_turn():
    b = Battle(ada=hero("iron-stance"), orc=foe(tier="boss")).do("iron-stance", "ada").next()
    assert (b.do("attack", "orc", "ada").do("attack", "orc", "ada", 2).ada.hp, b.ada.reflex) == (16, 2)
    assert b.next().do("iron-stance", "ada").next(2).ada.effects == []


@pins("adrenaline-surge", 21, 26)
def test_adrenaline_surge_doubles_a_halved_speed_for_one_turn(either):
    b = either(ada=hero("adrenaline-surge", conditions=["prone"])).do("adrenaline-surge", "ada")
    assert (b.ada.speed, b.ada.reflex) == (4, 2)
    b.refuses("already doubled", "adrenaline-surge", "ada")
    assert b.do("stand", "ada").ada.speed == 8  # the Move was still unspent
    assert b.next().ada.speed == 4


@pins("nerve-strike", 41)
@pytest.mark.parametrize(("face", "speed"), [(11, 0), (12, 3)])
def test_nerve_strike(face, speed):
    b = Battle(ada=hero("nerve-strike", gear=[])).do("attack", "ada", "orc", 11, face, use="nerve-strike")
    assert (b.orc.hp, b.next(2).orc.speed, b.ada.reflex) == (8, speed, 2)


@pins("shadow-strike", 39)
def test_shadow_strike_needs_concealment():
    b = Battle(ada=hero("shadow-strike", conditions=["concealed"]))
    b.do("attack", "ada", "orc", 2, 11, use="shadow-strike")
    assert (b.orc.hp, b.ada.reflex, b.ada.conditions) == (4, 2, [])
    b.next(2).refuses("Concealment", "attack", "ada", "orc", 2, 11, use="shadow-strike")


@pins("linebreaker", 40)
def test_linebreaker_pushes_a_foe_ahead_or_slams_it():
    b = Battle(ada=hero("linebreaker")).do("linebreaker", "ada", to=(1, 0))
    assert (b.ada.at, b.orc.at, b.orc.hp, b.ada.reflex) == ([1, 0], [2, 0], 12, 2)
    b = Battle(ada=hero("linebreaker"), walls=[(2, 0)])
    b.refuses("out of reach", "linebreaker", "ada", to=(1, 0))  # nowhere for either to end up
    b = Battle(ada=hero("linebreaker"), orc=foe(1, 1), walls=[(2, 2), (1, 0), (2, 0), (3, 0), (-1, 1)])
    b.do("linebreaker", "ada", to=(2, 1))
    assert (b.ada.at, b.orc.at, b.orc.hp) == ([2, 1], [1, 1], 10)


@pins("linebreaker")
def test_linebreaker_with_no_map(mapless):
    b = mapless(ada=hero("linebreaker", cover=True, conditions=["concealed"]), ogg=foe())
    b.do("linebreaker", "ada", picked=["orc", "ogg"], say=["wall", "open"])
    assert (sorted([b.orc.hp, b.ogg.hp]), b.ada.conditions) == ([10, 12], [])
    b = mapless(ada=hero("linebreaker", hp=1, conditions=["pinned-down"])).do(
        "linebreaker", "ada", picked=["orc"]
    )
    assert b.ada.status == "dying"
    assert "pushed" not in b.log


@pins("rig-trap", 41)
def test_rig_trap(either):
    b = either(ada=hero("rig-trap"))
    assert b.do("rig-trap", "ada", "orc", 11).orc.hp == 12
    b.next(2).do("rig-trap", "ada", "orc", 12)
    assert (b.orc.hp, b.orc.conditions, b.ada.reflex) == (6, ["prone"], 0)


@pins("sunder-disarm", "rearm", 43)
def test_a_disarmed_foe_deals_1_until_it_spends_a_move():
    b = Battle(ada=hero("sunder-disarm"), orc=foe(role="sniper"))
    b.do("attack", "ada", "orc", 11, use="sunder-disarm", choice="disarm").next().do(
        "attack", "orc", "ada", 2
    )
    assert (b.orc.hp, b.ada.hp, b.ada.reflex) == (6, 22, 2)
    assert b.do("rearm", "orc").refuses("no paces", "move", "orc", to=(2, 0)).orc.damage == 4


@pins("steel-stance", 42)
def test_steel_stance_caps_each_hit_until_the_next_turn():
    b = Battle(ada=hero("steel-stance"), orc=foe(tier="boss")).do("steel-stance", "ada").next()
    assert (b.do("attack", "orc", "ada", 2).do("attack", "orc", "ada", 2).ada.hp, b.ada.rp) == (19, 6)
    assert b.next(2).do("attack", "orc", "ada", 2).ada.hp == 12


@pins("pinning-volley")
def test_pinning_volley_pins_the_first_foe_only(either):
    b = either(ada=hero("pinning-volley", gear=BOW), orc=foe(8, 0), ogg=foe(9, 0))
    b.do("pinning-volley", "ada", to=(8, 0), picked=["orc", "ogg"])
    assert (b.orc.conditions, b.ogg.conditions, b.ada.rp) == (["pinned-down"], [], 6)
    b.next().do("move" if b.orc.at else "reposition", "orc", to=(7, 0), choice="open")
    assert (b.orc.hp, b.orc.conditions) == (6, [])


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foe_that_walks_into_pinning_fire_stops_there(hidden):
    b = Battle(ada=hero("pinning-volley", gear=["thrown"]), orc=foe(6, 0, hidden=hidden))
    b.refuses("out of reach", "pinning-volley", "ada", to=(4, 0)).do("pinning-volley", "ada", to=(3, 0))
    b.next().do("move", "orc", to=(3, 0))
    assert (b.orc.at, b.orc.conditions, b.orc.hidden) == ([5, 0], ["pinned-down"], False)


@pins("pressure-dressing")
def test_pressure_dressing(either):
    b = either(ada=hero("pressure-dressing"), bo=hero(at=(0, 1), hp=10), orc=foe(tier="boss"))
    assert b.do("pressure-dressing", "ada", "bo", choice="heal").bo.hp == 13
    b.next(2).do("pressure-dressing", "ada", choice="evasion").next()
    assert (b.do("attack", "orc", "ada", 2, 14).do("attack", "orc", "ada", 2).ada.hp, b.ada.rp) == (16, 4)


@pins("funneling-fire")
def test_funneling_fire_moves_a_foe_one_pace_even_onto_a_hazard():
    b = Battle(ada=hero("funneling-fire", gear=BOW), walls=[(2, 0)], tiles={"1,1": {"hazard": "minor"}})
    for square in ((2, 0), (0, 0), (1, 2)):
        b.refuses("that way", "attack", "ada", "orc", 10, use="funneling-fire", to=square)
    b.do("attack", "ada", "orc", 10, use="funneling-fire", to=(1, 1))
    assert (b.orc.at, b.orc.hp, b.ada.rp) == ([1, 1], 3, 6)


@pins("funneling-fire")
def test_funneling_fire_with_no_map_drives_a_foe_from_cover(mapless):
    b = mapless(ada=hero("funneling-fire", gear=BOW), orc=foe(cover=True))
    assert not b.do("attack", "ada", "orc", 10, 10, use="funneling-fire").orc.cover


@pins("relentless-assault", 45)
def test_relentless_assault_focuses_and_carries_talents_on_each_roll(either):
    b = either(ada=hero("relentless-assault", "brutal-force"), ogg=foe(0, 1))
    b.refuses("two different", "relentless-assault", "ada", "orc", second="orc")
    b.do("relentless-assault", "ada", "orc", 2, 11, 2, 11, second="ogg", use=["focus", "brutal-force"])
    assert (b.orc.hp, b.ogg.hp, b.ada.rp, b.ada.force) == (3, 3, 3, 4)


def test_the_guides_advantage_covers_both_rolls_of_an_action_and_an_assist_only_one():
    cast = {"ada": hero("relentless-assault"), "bo": hero(at=(-1, 0)), "ogg": foe(0, 1)}
    assert (
        Battle(**cast)
        .do("relentless-assault", "ada", "orc", 2, 11, 2, 11, second="ogg", edge="advantage")
        .ogg.hp
        == 6
    )
    b = (
        Battle(**cast)
        .do("assist", "bo", "ada")
        .do("relentless-assault", "ada", "orc", 2, 11, 2, second="ogg")
    )
    assert (b.orc.hp, b.ogg.hp) == (6, 12)


@pins("absolute-camouflage", 15, 20, 42)
def test_absolute_camouflage(either):
    b = either(ada=hero("absolute-camouflage")).refuses("not in cover", "absolute-camouflage", "ada")
    b.do("set-cover", target="ada", on=True).do("absolute-camouflage", "ada").next()
    assert (b.do("attack", "orc", "ada", 2, 14).ada.hp, b.ada.rp) == (23, 5)
    assert b.next(2).do("attack", "orc", "ada", 2).ada.hp == 19


@pins("piercing-strike", 45)
def test_piercing_strike(either):
    b = either(ada=hero("piercing-strike", gear=BOW), orc=foe(2, 2), ogg=foe(3, 3), off=foe(3, 2))
    b.do("piercing-strike", "ada", "orc", 9).next(2)
    b.do("piercing-strike", "ada", "orc", 20, say=[] if b.orc.at else "ogg")
    assert (b.orc.hp, b.ogg.hp, b.off.hp, b.ada.rp) == (2, 2, 12, 2)


@pins("master-of-ruin", 46)
def test_master_of_ruin_walls_the_marked_squares():
    b = Battle(ada=hero("master-of-ruin"), ogg=foe(2, 0)).refuses("Mark", "master-of-ruin", "ada")
    b.do("master-of-ruin", "ada", mark=[(1, 0), (1, 1)])
    assert (b.orc.hp, b.ogg.hp, b.ada.rp) == (6, 12, 5)
    assert b.scene.board.solid == {(1, 0), (1, 1)}
    assert b.orc.at not in ([1, 0], [1, 1], b.ada.at, b.ogg.at)


@pins("master-of-ruin")
def test_master_of_ruin_with_no_map(mapless):
    b = mapless(ada=hero("master-of-ruin"), ogg=foe()).do("master-of-ruin", "ada", picked=["ogg"])
    assert (b.orc.hp, b.ogg.hp) == (12, 6)


@pins("field-surgery", 47)
def test_field_surgery_follows_the_gains_of_a_breather_once_per_patient():
    party = {"ada": hero("field-surgery", rp=0, hp=1), "bo": hero(hp=1), "cy": hero(hp=1), "start": False}
    b = Battle(**party).do("rest", choice="breather", use="field-surgery", target="cy")
    assert (b.ada.hp, b.bo.hp, b.cy.hp, b.ada.rp) == (7, 7, 15, 1)
    b = Battle(**party | {"ada": hero("field-surgery"), "cy": None})
    assert b.do("rest", choice="breather", say="field-surgery/bo").bo.hp == 15
    b = Battle(**party | {"ada": hero("field-surgery")})
    twice = {"do": "rest", "choice": "breather", "say": ["field-surgery/bo"] * 2}
    assert "left over" in b.game.play(9, twice)["error"]
    assert b.do("rest", choice="breather", say=["field-surgery/bo", "field-surgery/cy"]).ada.rp == 2
