"""Tiers, roles, morale, escalation and hidden foes."""

import pytest

from rules.views import secrecy
from tests.rules.easyplay.battles import AXE, BOW, Battle, foe, hero, pins

MORALE = {"morale": True}


@pins(31)
@pytest.mark.parametrize(
    ("levels", "hp", "damage"),
    [
        ((2, 3), [3, 12, 25, 55], [2, 4, 6, 7]),
        ((3, 3), [3, 17, 30, 70], [3, 5, 7, 7]),
        ((5, 6), [3, 17, 30, 70], [3, 5, 7, 7]),
        ((4, 8), [3, 27, 40, 85], [4, 6, 8, 7]),
        ((8, 8), [3, 27, 40, 85], [4, 6, 8, 7]),
    ],
)
def test_the_bracket_follows_the_mean_level(levels, hp, damage):
    tiers = {tier: foe(x, 5, tier) for x, tier in enumerate(("minion", "standard", "elite", "boss"))}
    b = Battle(ada=hero(level=levels[0]), bo=hero(at=(0, 1), level=levels[1]), **tiers)
    foes = [getattr(b, tier) for tier in tiers]
    assert ([f.hp for f in foes], [f.damage for f in foes], [f.speed for f in foes]) == (
        hp,
        damage,
        [3, 3, 4, 4],
    )


@pins("tier-minion", "swarmer", 32)
@pytest.mark.parametrize("kind", [{"tier": "minion"}, {"tier": "elite", "role": "swarmer"}])
def test_any_weapon_hit_drops_the_fragile(kind):
    b = Battle(ada=hero(might=1, agility=1, level=8, gear=[]), orc=foe(**kind), ogg=foe(0, 1, **kind))
    b.hurt("ogg", 2).do("attack", "ada", "orc", *[13] * (1 + (kind["tier"] == "elite")))
    assert (b.orc.max_hp, b.orc.status, b.ogg.hp) == (3, "down", 1)


@pins("tier-minion", "swarmer", 33)
@pytest.mark.parametrize(("kind", "crowd"), [({"tier": "minion"}, 3), ({"role": "swarmer"}, 2)])
def test_a_crowd_hinders_evasion(either, kind, crowd):
    b = either(**{f"m{n}": foe(n - 1, 1, **kind) for n in range(crowd)}).next()
    for n in range(crowd - 1):  # with no map, a foe joins the crowd by attacking
        b.do("attack", f"m{n}", "ada", *[14] * (2 if b.ada.at else 1))
    assert not b.do("attack", f"m{crowd - 1}", "ada", 14, 13).passed
    assert b.do("attack", "orc", "ada", 14).passed
    assert b.hurt("m0", 3).next(2).do("attack", "m1", "ada", 14).passed


@pins("tier-elite", 34)
def test_hard_target_is_for_weapon_attacks():
    b = Battle(ada=hero("rig-trap"), orc=foe(tier="elite")).do("attack", "ada", "orc", 11, 10)
    assert b.next(2).do("rig-trap", "ada", "orc", 12).orc.hp == 19


@pins("tier-boss", 18)
def test_a_boss_has_two_actions():
    b = Battle(orc=foe(tier="boss")).next().do("attack", "orc", "ada", 2).do("attack", "orc", "ada", 2)
    assert b.refuses("no Action", "attack", "orc", "ada", 2).ada.hp == 9


@pins("brute", 31)
def test_a_brute_stacks_on_the_bracket():
    b = Battle(ada=hero(level=3), orc=foe(role="brute"))
    assert (b.orc.speed, b.next().do("attack", "orc", "ada", 2).ada.hp) == (2, 26 - 7)


@pins("sniper", 20, 34)
def test_a_sniper():
    snipers = {"a": foe(8, 0, role="sniper"), "b": foe(8, 1, role="sniper"), "c": foe(9, 0, role="sniper")}
    b = Battle(orc=foe(2), **snipers).next()
    b.refuses("reaches 1", "attack", "orc", "ada", 2).refuses("reaches 8", "attack", "c", "ada", 2)
    assert b.do("attack", "a", "ada", 2).ada.hp == 17
    assert b.do("set-cover", target="ada", on=True).do("attack", "b", "ada", 2).ada.hp == 13


@pins("disruptor", 34)
@pytest.mark.parametrize(
    ("hp", "dice", "conditions"),
    [(23, [14], []), (23, [2, 11], []), (23, [2, 10], ["dazed"]), (4, [2], ["prone"])],
)
def test_a_disruptor(hp, dice, conditions):
    b = Battle(ada=hero(hp=hp), orc=foe(role="disruptor")).next()
    assert b.do("attack", "orc", "ada", *dice).ada.conditions == conditions


@pins("protector", 35)
def test_a_protector_takes_the_damage_and_nothing_else(either):
    b = either(ada=hero("hamstring", "rig-trap"), pal=foe(2, role="protector"))
    b.do("attack", "ada", "orc", 11, use="hamstring")
    assert (b.orc.hp, b.orc.speed, b.pal.hp, b.pal.speed) == (12, 1, 6, 3)
    assert (b.next(2).do("rig-trap", "ada", "orc", 12).orc.hp, b.pal.hp) == (6, 6)


@pins("off-duty", 35)
@pytest.mark.parametrize(
    "cast",
    [
        {"pal": foe(3, role="protector")},
        {"pal": foe(2, role="protector", hp=0)},
        {"pal": foe(2, role="protector", conditions=["off-duty"])},
        {"pal": foe(2, role="protector"), "orc": foe(role="protector")},
    ],
    ids=["far", "down", "switched off", "for another protector"],
)
def test_when_a_protector_does_not_step_in(cast):
    assert Battle(**cast).do("attack", "ada", "orc", 11).orc.hp == 6


def test_with_no_map_the_guide_says_whether_a_protector_is_near(mapless):
    assert mapless(pal=foe(role="protector")).do("attack", "ada", "orc", 11, say="no").orc.hp == 6


@pins("commander")
@pytest.mark.parametrize("start", [True, False])
def test_a_commanders_aura_reaches_three_paces_and_does_not_stack(start):
    b = Battle(cap=foe(4, role="commander"), two=foe(1, 3, role="commander"), far=foe(8), start=start)
    assert (b.orc.speed, b.far.speed) == (4, 3)
    assert b.hurt("two", 12).cap.speed == 3
    assert b.hurt("cap", 12).orc.speed == 3


def squad(**more):
    return Battle(b=foe(2), c=foe(3), options=MORALE, **more)


@pins(36)
def test_morale_is_checked_once_at_half_strength():
    b = squad(d=foe(4)).hurt("orc", 12).hurt("b", 12, 14).hurt("c", 12)
    assert b.d.status == "up"
    b = squad(d=foe(4, tier="boss")).hurt("orc", 12).hurt("b", 12, 13)
    assert (b.c.status, b.d.status) == ("fled", "up")


@pins(36)
def test_no_morale_check_when_only_a_boss_or_nobody_is_left():
    assert Battle(big=foe(2, tier="boss"), options=MORALE).hurt("orc", 12).foes == 1
    assert Battle(options=MORALE).hurt("orc", 12).foes == 0


@pins("commander", 36)
def test_a_commander_passes_the_first_check_and_its_fall_brings_another():
    b = squad(cap=foe(4, role="commander")).hurt("orc", 12).hurt("b", 12)
    assert b.c.status == "up"
    assert b.hurt("cap", 12, 13).c.status == "fled"


@pins("commander", 36)
def test_a_commander_who_still_stands_passes_only_the_first_check():
    b = squad(cap=foe(4, role="commander")).do("morale")
    assert b.do("morale", 13).cap.status == "fled"


@pins(36)
def test_both_causes_at_once_are_one_roll():
    b = squad(cap=foe(4, role="commander")).do("hazard", level="lethal", targets=["orc", "b", "cap"])
    assert b.do("hazard", 14, level="minor", targets=["cap", "orc", "b"]).c.status == "up"


@pytest.mark.parametrize(
    ("dice", "say", "status"),
    [
        ([], ["hold"], "up"),
        ([], ["surrendered"], "surrendered"),
        ([1], ["roll", "surrendered"], "surrendered"),
        ([1], ["roll", "hold"], "up"),
    ],
)
def test_the_guide_overrules_morale(dice, say, status):
    assert Battle(b=foe(2), options=MORALE).hurt("orc", 12, *dice, say=say).b.status == status


@pins(37)
def test_a_boss_calls_two_minions_side_by_side_once():
    b = Battle(orc=foe(tier="boss")).hurt("orc", 27).hurt("orc", 1, 10, to=(6, 6)).hurt("orc", 1)
    _, first, second = b.scene.foes.values()
    assert (first.tier, second.tier, first.at) == ("minion", "minion", (6, 6))
    assert max(abs(second.at[0] - 6), abs(second.at[1] - 6)) == 1
    assert Battle(orc=foe(tier="boss")).hurt("orc", 55).foes == 0


@pins(37)
def test_a_lair_hazard_hurts_everyone_within_two_paces(either):
    b = either(orc=foe(4, 0, "boss"), bo=hero(at=(-1, 0)))
    b.hurt("orc", 28, 11, to=(2, 0), say=[] if b.ada.at else ["ada", "orc"])
    assert (b.ada.hp, b.bo.hp, b.orc.hp) == (17, 23, 21)


@pytest.mark.parametrize(("say", "foes", "hp"), [("none", 1, 23), ("minions", 3, 23), ("lair", 1, 17)])
def test_the_guide_overrules_escalation(say, foes, hp):
    b = Battle(orc=foe(tier="boss")).hurt("orc", 28, say=say)
    assert (b.foes, b.ada.hp) == (foes, hp)


def test_a_hits_dice_go_attack_check_escalation_morale():
    cast = {"orc": foe(tier="boss", hp=30), "rat": foe(0, 1, "minion", role="commander", hp=2), "c": foe(5)}
    b = Battle(ada=hero("cleave", "concussive-blow", gear=AXE), options=MORALE, **cast)
    b.do("attack", "ada", "orc", 11, 9, 11, 13, use=["cleave", "concussive-blow"], second="rat", to=(9, 9))
    assert (b.orc.conditions, b.c.status, b.foes) == (["dazed"], "fled", 1)


def test_a_hidden_foe_is_no_target_and_no_obstacle_until_it_attacks():
    b = Battle(ada=hero(gear=BOW), orc=foe(hidden=True))
    b.refuses("not in this fight", "attack", "ada", "orc", 10).do("move", "ada", to=(1, 0))
    b.next().do("attack", "orc", "ada", 14)
    assert not b.orc.hidden
    assert b.orc.at != b.ada.at


def test_players_are_shown_no_hidden_foe_or_hazard():
    scene = Battle(orc=foe(hidden=True), tiles={"0,1": {"hazard": "major", "hidden": True}}).scene
    secrecy.mask(scene)
    assert (scene.foes, scene.board.tiles) == ({}, {})


def test_numbers_are_never_reused():
    b = Battle(orc=None).do("add-foes", tier="minion", number=5)
    b.do("remove", target=list(b.scene.foes)[4]).hurt(list(b.scene.foes)[1], 3)
    assert b.do("add-foes", tier="minion", number=2).names == [f"Minion {n}" for n in (1, 2, 3, 4, 6, 7)]


def test_hidden_foes_leave_no_gap_in_the_numbers():
    b = Battle(orc=None).do("add-foes", tier="minion").do("add-foes", tier="minion", number=2, hidden=True)
    b.do("add-foes", tier="minion").do("add-foes", name="Lurker", hidden=True)
    assert b.names == ["Minion 1", "Minion A", "Minion B", "Minion 2", "Lurker"]
    ids = list(b.scene.foes)
    b.hurt(ids[4], 1).do("edit-foe", foe=ids[1], name="Snitch").hurt(ids[2], 1)
    assert b.names == ["Minion 1", "Snitch", "Minion 3", "Minion 2", "Lurker"]
    assert "Minion B" not in b.log
