"""The 41 talents."""

import pytest

from rules.easyplay.abilities import CATALOGUE, Offer
from tests.rules.battles import AXE, BOW, Battle, foe, hero, pins

PRICES = {
    (1, "1 Force"): "cleave drive-back concussive-blow brutal-force forage",
    (1, "1 Reflex"): "backstab",
    (1, "1 Reflex + Action"): "rig-chokepoint blinding-debris",
    (1, "1 Reflex + Move"): "drag-to-safety",
    (1, "1 RP + Action"): "structural-weakness prowlers-eye aggressive-rouse",
    (1, "1 RP + Move"): "elevated-advantage",
    (2, "2 Force"): "cripple-target hamstring",
    (2, "2 Force + Action"): "heave noxious-irritant potent-stimulant",
    (2, "2 Reflex"): "adrenaline-surge nerve-strike shadow-strike sunder-disarm",
    (2, "2 Reflex + Action"): "iron-stance rig-trap",
    (2, "2 Reflex + Move"): "linebreaker",
    (2, "2 RP"): "funneling-fire",
    (2, "2 RP + Action"): "steel-stance pinning-volley pressure-dressing",
    (2, "3 RP"): "field-surgery",
    (2, "3 RP + Action"): "relentless-assault absolute-camouflage piercing-strike master-of-ruin",
    (3, "4 Force"): "brawl-mastery",
    (3, "4 Force + Action"): "lethal-strike",
    (3, "4 RP"): "unstoppable-defiance",
    (3, "4 RP + Move"): "crash-the-gates",
    (3, "4 RP + Action"): "volatile-reaction extreme-triage",
    (3, "4 RP + Action + Move"): "perfect-aim",
}
WRONG_WEAPON = {
    "light-melee": "cleave drive-back funneling-fire pinning-volley piercing-strike perfect-aim",
    "heavy-melee": "backstab nerve-strike brawl-mastery lethal-strike",
    "thrown": "concussive-blow brutal-force cripple-target hamstring sunder-disarm",
}


def test_each_talent_has_the_tier_and_price_of_the_book():
    book = {key: facts for facts, keys in PRICES.items() for key in keys.split()}
    assert {key: (each.tier, each.cost.text) for key, each in CATALOGUE.items() if each.tier} == book


@pytest.mark.parametrize(
    ("weapon", "key"), [(w, key) for w, keys in WRONG_WEAPON.items() for key in keys.split()]
)
def test_a_talent_refuses_the_wrong_weapon(weapon, key):
    b = Battle(ada=hero(key, gear=[weapon]), bo=hero(at=(0, 1)), ogg=foe(1, 1))
    if isinstance(CATALOGUE[key], Offer):
        b.refuses("needs a", "attack", "ada", "orc", 15, use=key)
    else:
        b.refuses("needs a", key, "ada", "orc")


@pytest.mark.parametrize(
    ("key", "reach"), [("blinding-debris", 3), ("structural-weakness", 3), ("heave", 2), ("rig-trap", 3)]
)
def test_a_talent_reaches_so_far_and_needs_its_points(key, reach):
    cast = {"orc": foe(reach, 0), "far": foe(reach + 1, 1)}
    Battle(ada=hero(key, force=0, reflex=0, rp=0), **cast).refuses("costs", key, "ada", "orc", 15)
    Battle(**cast).refuses("does not have", key, "ada", "orc", 15)
    Battle(ada=hero(key), **cast).refuses("paces away", key, "ada", "far", 15).do(key, "ada", "orc", 15)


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
    assert {at: tile.kind for at, tile in b.scene.board.painted()} == {(1, 0): "wall", (1, 1): "wall"}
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


@pins("brawl-mastery")
def test_brawl_mastery_uses_a_foe_as_cover():
    b = Battle(ada=hero("brawl-mastery")).do("attack", "ada", "orc", 11, use="brawl-mastery", choice="cover")
    assert (b.next().do("attack", "orc", "ada", 2, 14).ada.hp, b.ada.force) == (23, 2)
    assert b.next().ada.effects == []


@pins("brawl-mastery", "beast")
def test_brawl_mastery_pins_only_a_beast():
    b = Battle(ada=hero("brawl-mastery"), orc=foe(tier="boss"))
    b.refuses("that way", "attack", "ada", "orc", 11, use="brawl-mastery", choice="pin").mark("orc", "beast")
    b.do("attack", "ada", "orc", 11, use="brawl-mastery", choice="pin").next()
    b.refuses("no Action", "attack", "orc", "ada", 2)
    assert b.next(2).do("attack", "orc", "ada", 2).ada.hp == 16


@pins("lethal-strike", 39)
def test_lethal_strike(either):
    b = either(
        ada=hero("lethal-strike"), orc=foe(tier="elite"), big=foe(0, 1, "boss", conditions=["unaware"])
    )
    b.refuses("sees it coming", "lethal-strike", "ada", "orc").refuses("Boss", "lethal-strike", "ada", "big")
    b.mark("ada", "concealed").do("lethal-strike", "ada", "orc")
    assert (b.orc.status, b.ada.force, b.ada.conditions) == ("down", 2, [])
    b = either(ada=hero("lethal-strike"), orc=foe(conditions=["unaware"]))
    assert b.do("lethal-strike", "ada", "orc").orc.hp == 0


@pins("unstoppable-defiance", 30)
def test_unstoppable_defiance_is_offered_only_at_0_hp():
    b = Battle(ada=hero("unstoppable-defiance", hp=5, rp=7)).hurt("ada", 2, use="unstoppable-defiance")
    assert b.ada.rp == 7
    b.hurt("ada", 3, use="unstoppable-defiance")
    assert (b.ada.hp, b.ada.rp, b.ada.conditions) == (1, 3, [])
    b.refuses("costs 4 RP", "damage", target="ada", amount=3, use="unstoppable-defiance")


@pins("crash-the-gates", "surprised")
def test_crash_the_gates(either):
    b = either(ada=hero("crash-the-gates"), orc=foe(conditions=["surprised"]), ogg=foe(1, 1), walls=[(0, 1)])
    b.do("crash-the-gates", "ada", to=(0, 1)).do("attack", "ada", "orc", 2, 11).do("attack", "ada", "ogg", 11)
    assert (b.orc.hp, b.ogg.hp, b.ada.rp) == (6, 6, 4)
    assert not (b.scene.board and b.scene.board.tiles)
    assert (b.next().orc.effects, b.ada.effects) == ([], [])


def test_crash_the_gates_needs_a_barrier():
    Battle(ada=hero("crash-the-gates")).refuses("no wall", "crash-the-gates", "ada", to=(0, 1))


@pins("perfect-aim", 26, 45)
def test_perfect_aim(either):
    b = either(ada=hero("perfect-aim", gear=BOW), orc=foe(8, 0, cover=True)).do(
        "perfect-aim", "ada", "orc", 2, 10
    )
    assert (b.orc.hp, b.ada.rp) == (2, 4)
    b.next(2).do("move" if b.ada.at else "reposition", "ada", to=(1, 0), choice="open")
    b.refuses("whole Move", "perfect-aim", "ada", "orc", 2, 10)


@pins("volatile-reaction", 46)
def test_volatile_reaction(either):
    b = either(ada=hero("volatile-reaction"), bo=hero(at=(1, 2)), orc=foe(5, 0), far=foe(6, 0))
    b.do("volatile-reaction", "ada", to=(3, 0), picked=["bo", "orc"])
    assert (b.ada.hp, b.bo.hp, b.orc.hp, b.far.hp, b.ada.rp) == (23, 15, 4, 12, 4)
    assert b.bo.conditions == b.orc.conditions == ["dazed"]


@pins(46)
def test_volatile_reaction_is_centred_within_three_paces():
    Battle(ada=hero("volatile-reaction")).refuses("out of reach", "volatile-reaction", "ada", to=(4, 0))


@pins("extreme-triage", 47)
def test_extreme_triage_leaves_a_lasting_scar(either):
    b = either(ada=hero("extreme-triage"), bo=hero(at=(0, 1), hp=0), cy=hero(at=(1, 1)), stash=3)
    b.refuses("not dying", "extreme-triage", "ada", "cy").do("extreme-triage", "ada", "bo")
    assert (b.bo.hp, b.bo.status, b.ada.rp) == (1, "up", 4)
    assert len(b.do("finish").do("rest", choice="sanctuary").bo.scars) == 1
