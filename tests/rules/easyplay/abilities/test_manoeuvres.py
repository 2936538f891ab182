"""What anyone can do, the rolls themselves, and the map."""

import pytest

from tests.rules.easyplay.battles import AXE, BOW, Battle, foe, hero, pins


@pins("attack")
@pytest.mark.parametrize(
    ("weapon", "reach", "bonus", "base"),
    [
        ("unarmed", 1, 3, 1),
        ("improvised", 1, 2, 2),
        ("thrown", 3, 3, 1),
        ("ranged", 8, 1, 2),
        ("light-melee", 1, 3, 3),
        ("heavy-melee", 1, 2, 4),
    ],
)
def test_each_weapon(either, weapon, reach, bonus, base):
    b = either(ada=hero(gear=[weapon], might=2, agility=3, will=1), orc=foe(reach), far=foe(reach + 1))
    if b.ada.at:
        b.refuses("paces away", "attack", "ada", "far", 15)
    assert b.do("attack", "ada", "orc", 13 - bonus).orc.hp == 12
    assert b.next(2).do("attack", "ada", "orc", 14 - bonus).orc.hp == 12 - base - bonus


@pins("strike", 6)
@pytest.mark.parametrize(
    ("gear", "evade", "speed"),
    [
        ([], 0, 4),
        (["shield"], 0, 3),
        (["light-armor"], 1, 3),
        (["medium-armor"], 2, 2),
        (["heavy-armor"], 3, 1),
        (["heavy-armor", "shield"], 3, 1),
    ],
)
def test_armour_sets_evade_and_speed(either, gear, evade, speed):
    b = either(ada=hero(gear=gear), orc=foe(tier="boss")).next()
    assert [b.do("attack", "orc", "ada", face - evade).ada.hp for face in (14, 13)] == [23, 16]
    assert b.ada.speed == speed


@pins(7)
def test_one_item_too_many_hinders_evasion():
    assert Battle(ada=hero(gear=["tool"] * 7)).next().do("attack", "orc", "ada", 14).passed
    assert not Battle(ada=hero(gear=["tool"] * 8)).next().do("attack", "orc", "ada", 14, 13).passed


@pins(9)
@pytest.mark.parametrize("threshold", [12, 16])
def test_the_threshold_is_for_the_heroes_alone(threshold):
    b = Battle(ada=hero("heave"), options={"threshold": threshold})
    assert b.do("check", "ada", threshold - 3, attribute="might").passed
    assert not b.do("check", "ada", threshold - 4, attribute="might").passed
    assert b.do("heave", "ada", "orc", 12).next(2).do("heave", "ada", "orc", 11).orc.hp == 8
    assert b.next().do("stand", "orc").do("attack", "orc", "ada", threshold).passed
    for face, status in ((13, "fled"), (14, "up")):
        b = Battle(ogg=foe(2), options={"threshold": threshold, "morale": True})
        assert b.hurt("orc", 12, face).ogg.status == status


@pins(10, 16)
def test_advantage_and_disadvantage_cancel_and_still_use_up_a_next_roll_effect():
    b = Battle(ada=hero(conditions=["concealed"]), bo=hero(at=(0, 1)), orc=foe(tier="elite"))
    b.do("assist", "bo", "ada").do("attack", "ada", "orc", 11, use="focus")
    assert (b.orc.hp, b.ada.effects, b.ada.conditions) == (19, [], [])
    assert b.next(2).do("assist", "bo", "ada").next(2).ada.effects == ["assisted"]
    assert b.do("finish").ada.effects == []


@pins("overpower", "dodge", "focus", "check", 11)
@pytest.mark.parametrize(
    ("attribute", "option", "pools"),
    [("might", "overpower", (5, 4, 8)), ("agility", "dodge", (6, 3, 8)), ("will", "focus", (6, 4, 7))],
)
def test_each_check_buys_advantage_from_its_own_pool(attribute, option, pools):
    b = Battle().do("check", "ada", 1, 12, attribute=attribute, use=["overpower", "dodge", "focus"])
    assert (b.passed, (b.ada.force, b.ada.reflex, b.ada.rp)) == (True, pools)
    Battle(ada=hero(force=0, reflex=0, rp=0)).refuses(
        "costs 1", "check", "ada", attribute=attribute, use=option
    )


@pins(11)
def test_attacks_are_focused_and_evasions_dodged():
    b = Battle().do("attack", "ada", "orc", 2, 3, use=["focus", "overpower", "dodge"]).next()
    b.do("attack", "orc", "ada", 2, 14, use=["focus", "overpower", "dodge"])
    assert (b.ada.hp, b.ada.force, b.ada.reflex, b.ada.rp) == (23, 6, 3, 7)


@pins(12)
def test_naturals_are_read_from_the_kept_die_of_an_attack():
    b = Battle(orc=foe(tier="elite")).do("attack", "ada", "orc", 20, 11)
    assert b.orc.hp == 19
    assert b.next(2).do("attack", "ada", "orc", 20, 1).ada.effects == ["off-balance"]
    b = Battle().do("attack", "ada", "orc", 1, 20, use="focus").do("check", "ada", 1, attribute="will")
    assert (b.orc.hp, b.next().do("attack", "orc", "ada", 1).ada.effects, b.ada.hp) == (3, [], 19)


@pins(13, 17)
def test_initiative_uses_the_highest_tier_once_and_never_two_dice():
    b = Battle(ada=hero(conditions=["dazed"]), bo=hero(at=(0, 1)), cap=foe(2, 0, "elite"), start=False)
    b.do("start", 10, 11, 10).refuses("Slow Phase", "dash", "bo").refuses("Enemy Phase", "dash", "orc")
    seen = [(b.round, b.phase)] + [(b.next().round, b.phase) for _ in range(3)]
    assert seen == [(1, "fast"), (1, "enemy"), (1, "slow"), (2, "fast")]


@pins(17)
def test_empty_phases_are_skipped_and_only_the_guide_ends_the_fight():
    b = Battle(start=False).do("start", 20, 1)
    assert (b.round, b.phase) == (1, "enemy")
    b.hurt("orc", 12).next(2)
    assert (b.round, b.phase, b.foes) == (2, "slow", 0)
    assert b.do("finish").round == 0


def test_removing_the_last_one_to_act_starts_the_next_phase():
    b = Battle(ogg=foe(2)).next()
    assert b.do("remove", target="orc").phase == "enemy"
    assert (b.do("remove", target="ogg").round, b.phase) == (2, "fast")


@pins("move", "dash", "burst-step", 18, 21)
def test_a_move_is_walked_in_legs_around_the_action():
    b = Battle().do("move", "ada", to=(0, 1)).do("attack", "ada", "orc", 2).do("move", "ada", to=(-3, 4))
    b.refuses("no paces", "move", "ada", to=(-3, 5)).refuses("no Action", "dash", "ada")
    b.do("check", "ada", 5, attribute="will").do("burst-step", "ada").do("burst-step", "ada")
    assert b.refuses("out of reach", "move", "ada", to=(-3, 7)).do("move", "ada", to=(-3, 6)).ada.reflex == 2
    b.next(2).do("dash", "ada").refuses("out of reach", "move", "ada", to=(-3, 15)).do(
        "move", "ada", to=(-3, 14)
    )


@pins("reposition", 19)
def test_with_no_map_a_move_is_into_cover_or_the_open(mapless):
    b = mapless(ada=hero(conditions=["concealed"])).refuses("with a map", "move", "ada", to=(1, 1))
    b.do("reposition", "ada", choice="cover").refuses("no paces", "reposition", "ada", choice="open")
    assert (b.ada.cover, b.ada.conditions) == (True, ["concealed"])
    assert (b.do("dash", "ada").do("reposition", "ada", choice="open").ada.cover, b.ada.conditions) == (
        False,
        [],
    )


@pins(19)
def test_who_and_what_is_in_the_way():
    corridor = [(x, y) for x in range(-6, 7) for y in (-1, 1)]
    b = Battle(
        ada=hero(gear=BOW), bo=hero(at=(-1, 0)), cy=hero(at=(-2, 0), hp=0), walls=corridor, ogg=foe(0, 2)
    )
    for square in ((1, 0), (2, 0), (-1, 0), (0, 1)):
        b.refuses("not free", "move", "ada", to=square)
    b.refuses("ogg is out of sight", "attack", "ada", "ogg", 10).do("move", "ada", to=(-2, 0))
    diagonal = [(x, 1 - x) for x in range(-6, 7)]
    Battle(orc=None, walls=diagonal).refuses("out of reach", "move", "ada", to=(1, 1))


@pins(20)
def test_a_cover_square_hinders_shots_at_a_foe_and_not_evasion():
    tiles = {"1,0": {"kind": "cover"}, "0,0": {"kind": "cover"}}
    b = Battle(ada=hero(gear=BOW), tiles=tiles).do("attack", "ada", "orc", 10, 9)
    assert (b.orc.hp, b.next().do("attack", "orc", "ada", 13).ada.hp) == (12, 19)


def test_a_route_avoids_known_hazards_and_finds_hidden_ones():
    b = Battle(tiles={"0,1": {"hazard": "lethal"}, "0,3": {"hazard": "major", "hidden": True}})
    assert b.do("move", "ada", to=(0, 2)).ada.hp == 23
    assert b.do("move", "ada", to=(0, 4)).ada.hp == 17
    assert not b.scene.board.tile((0, 3)).hidden


def test_a_hazard_that_drops_a_hero_ends_the_move():
    b = Battle(ada=hero(hp=3), tiles={"0,1": {"hazard": "minor", "hidden": True}}).do(
        "move", "ada", to=(0, 3)
    )
    assert (b.ada.at, b.ada.status) == ([0, 1], "dying")


@pins("active-guard", 7, 25)
def test_active_guard():
    Battle(ada=hero(gear=[*AXE, "shield"])).refuses("one-handed", "active-guard", "ada")
    b = Battle(ada=hero(gear=["light-melee", "shield"]), orc=foe(tier="boss"))
    b.do("move", "ada", to=(0, 1)).refuses("whole Move", "active-guard", "ada").next(2)
    b.do("active-guard", "ada").refuses("no paces", "move", "ada", to=(0, 0)).refuses(
        "no Action", "dash", "ada"
    )
    assert b.next().do("attack", "orc", "ada", 2, 14).do("attack", "orc", "ada", 14, 2).ada.hp == 23
    assert b.next().ada.effects == []


@pins("assist")
def test_an_assist_helps_a_check_but_no_evasion(either):
    b = either(bo=hero(at=(0, 1))).refuses("cannot be used", "assist", "ada", "ada").do("assist", "bo", "ada")
    b.next().do("attack", "orc", "ada", 14)
    assert b.do("check", "ada", 2, 11, attribute="might").passed
    assert b.ada.effects == []


@pins("hide", 25)
def test_hiding_is_harder_in_armour():
    assert Battle().do("hide", "ada", 12).ada.conditions == ["concealed"]
    assert Battle(ada=hero(gear=["light-armor"])).do("hide", "ada", 12, 11).ada.conditions == []


@pins("interact")
def test_interacting_takes_the_action():
    Battle().do("interact", "ada").refuses("no Action", "attack", "ada", "orc", 11)


@pins("swap")
def test_one_free_swap_a_turn():
    b = Battle(ada=hero(gear=["light-melee", *BOW, *AXE])).do("swap", "ada", choice="ranged")
    b.refuses("one free", "swap", "ada", choice="heavy-melee")
    b.refuses("one free", "attack", "ada", "orc", 11, weapon="heavy-melee")
    assert b.next(2).do("attack", "ada", "orc", 11, weapon="heavy-melee").orc.hp == 5


@pins("fetch", "stow", 3)
def test_the_backpack_takes_an_action_each_way():
    b = Battle(ada=hero(might=2, backpack=["heavy-armor", "shield"]))
    b.refuses("needs Might 3", "fetch", "ada", choice="heavy-armor").do("fetch", "ada", choice="shield")
    b.refuses("no Action", "stow", "ada", choice="light-melee").next(2).do(
        "stow", "ada", choice="light-melee"
    )
    assert (b.ada.gear, b.ada.backpack) == (["shield"], ["light-melee", "heavy-armor"])


@pins("hand-over")
def test_handing_over(either):
    b = either(bo=hero(at=(0, 1), gear=[])).do("hand-over", "ada", "bo", choice="light-melee")
    assert (b.ada.gear, b.bo.gear) == ([], ["light-melee"])
    b.refuses("no Action", "dash", "ada")


def test_each_level_of_hazard_hurts_once_in_a_move():
    tiles = {"0,1": {"hazard": "minor"}, "0,2": {"hazard": "minor"}, "0,3": {"hazard": "major"}}
    b = Battle(tiles=tiles, walls=[(x, y) for x in (-1, 1) for y in range(4)], orc=foe(0, 4))
    assert b.do("move", "ada", to=(0, 3)).ada.hp == 23 - 3 - 6
