"""The six passives and the ten consumables."""

import pytest

from tests.rules.easyplay.battles import BOW, Battle, foe, hero, pins

TABLE = [
    *("healing-salve", "focus-elixir", "fire-oil", "flash-powder", "smoke-vial"),
    *("skeleton-key", "grapple-hook", "true-strike-dust", "shield-patch", "hunters-tag"),
]


@pins("vanguard-guard", 26)
def test_vanguard_guard_lasts_until_the_bearers_next_turn(either):
    warden = hero(passive="vanguard-guard", gear=["light-melee", "shield"])
    b = either(ada=warden, bo=hero(at=(0, 1)), cy=hero(at=(2, 0)), orc=foe(tier="boss"))
    b.do("next", say=[] if b.ada.at else "bo").do("attack", "orc", "bo", 2, 14).do("attack", "orc", "cy", 2)
    assert (b.bo.hp, b.cy.hp, b.ada.effects) == (23, 16, [])
    assert b.next().bo.effects == []


@pins(7)
@pytest.mark.parametrize("gear", [["light-melee"], ["heavy-melee", "shield"]])
def test_vanguard_guard_needs_a_shield_in_hand(gear):
    assert Battle(ada=hero(passive="vanguard-guard", gear=gear), bo=hero(at=(0, 1))).next().bo.effects == []


@pins("breacher", 53)
@pytest.mark.parametrize("kind", ["door", "rubble"])
def test_doors_and_rubble_cost_a_pace_but_not_for_a_breacher(kind):
    tiles = {f"-1,{y}": {"kind": kind} for y in range(-5, 6)}
    Battle(tiles=tiles).refuses("out of reach", "move", "ada", to=(-4, 0)).do("move", "ada", to=(-3, 0))
    assert Battle(ada=hero(passive="breacher"), tiles=tiles).do("move", "ada", to=(-4, 0)).ada.at == [-4, 0]


def test_water_costs_a_pace_even_for_a_breacher():
    battle = Battle(ada=hero(passive="breacher"), tiles={f"-1,{y}": {"kind": "water"} for y in range(-5, 6)})
    assert battle.refuses("out of reach", "move", "ada", to=(-4, 0)).do("move", "ada", to=(-3, 0)).ada.at == [
        -3,
        0,
    ]


@pins("twin-fangs", 8)
@pytest.mark.parametrize(
    ("gear", "damage"),
    [
        (["light-melee", "light-melee"], 7),
        (["light-melee"], 6),
        (["light-melee", "light-melee", "shield"], 6),
        (["thrown", "light-melee", "light-melee"], 5),
    ],
)
def test_twin_fangs(gear, damage):
    b = Battle(ada=hero(passive="twin-fangs", gear=gear, backpack=["light-melee"]))
    assert b.do("attack", "ada", "orc", 11).orc.hp == 12 - damage


@pins("aimed-shot", 18, 26)
def test_aimed_shot_takes_the_whole_move():
    b = Battle(ada=hero(passive="aimed-shot", gear=["thrown", "light-melee"]))
    b.refuses("needs a ranged", "attack", "ada", "orc", 2, 10, use="aimed-shot", weapon="light-melee")
    assert b.do("burst-step", "ada").do("attack", "ada", "orc", 2, 10, use="aimed-shot").orc.hp == 7
    b.refuses("no paces", "move", "ada", to=(0, 1)).next(2).do("move", "ada", to=(0, 1))
    b.refuses("whole Move", "attack", "ada", "orc", 2, 10, use="aimed-shot")


@pins("saboteur", 47)
def test_saboteur_is_story_outside_a_fight():
    b = Battle(ada=hero(passive="saboteur"), start=False)
    assert "lock or trap" in b.do("saboteur", "ada").log
    b.do("start", as_listed=True).refuses("in a fight", "saboteur", "ada")


@pins("combat-medic", 26)
def test_combat_medic_stabilises_with_the_move(either):
    b = either(ada=hero(passive="combat-medic"), bo=hero(at=(0, 1), hp=0))
    b.do("stabilize", "ada", "bo", 9, use="combat-medic")
    b.refuses("whole Move", "stabilize", "ada", "bo", 10, use="combat-medic")
    assert b.do("stabilize", "ada", "bo", 10).bo.hp == 1


@pins(50)
@pytest.mark.parametrize("face", range(1, 21))
def test_the_consumable_table(face):
    b = Battle().do("finish", face, enhancers=1)
    assert [item.kind for item in b.scene.stash] == [TABLE[(face + 1) // 2 - 1]]


@pytest.mark.parametrize("kind", TABLE)
def test_a_consumable_takes_an_action_and_is_used_up(kind):
    target = ["orc"] * (kind in ("flash-powder", "hunters-tag")) + [15] * (kind == "flash-powder")
    choice = {"healing-salve": "heal", "focus-elixir": "rp"}.get(kind, "")
    Battle().refuses("does not have", kind, "ada", *target, choice=choice)
    Battle(ada=hero(backpack=[kind])).refuses("backpack", kind, "ada", *target, choice=choice)
    b = Battle(ada=hero(gear=[kind, kind])).do(kind, "ada", *target, choice=choice)
    assert b.refuses("no Action", kind, "ada", *target, choice=choice).ada.gear == [kind]


@pins("healing-salve")
def test_healing_salve(either):
    b = either(
        ada=hero(gear=["healing-salve"] * 3, hp=20), bo=hero(at=(0, 1), hp=10, conditions=["grappled"])
    )
    assert b.do("healing-salve", "ada", "bo", choice="heal").bo.hp == 15
    assert b.next(2).do("healing-salve", "ada", "bo", choice="grappled").bo.conditions == []
    assert b.next(2).do("healing-salve", "ada", choice="heal").ada.hp == 23


@pins(44)
def test_what_is_used_on_an_ally_reaches_one_pace():
    b = Battle(ada=hero("pressure-dressing", "potent-stimulant", gear=TABLE[:3]), bo=hero(at=(0, 2), hp=1))
    for key in ("pressure-dressing", "potent-stimulant", "assist", *TABLE[:3]):
        b.refuses("2 paces away", key, "ada", "bo", choice="heal")


@pins("focus-elixir")
def test_focus_elixir(either):
    b = either(ada=hero(gear=["focus-elixir"] * 2, force=0)).do("focus-elixir", "ada", choice="force")
    assert (b.next(2).do("focus-elixir", "ada", choice="rp").ada.rp, b.ada.force) == (8, 1)


@pins("fire-oil")
def test_fire_oil_waits_for_one_hit(either):
    b = either(ada=hero(gear=["light-melee", "fire-oil"]), orc=foe(tier="boss")).do("fire-oil", "ada")
    assert [b.next(2).do("attack", "ada", "orc", face).orc.hp for face in (10, 11, 11)] == [55, 47, 41]


@pins("flash-powder", 41)
@pytest.mark.parametrize(("face", "conditions"), [(11, ["dazed"]), (12, [])])
def test_flash_powder(either, face, conditions):
    b = either(ada=hero(gear=["flash-powder"]), orc=foe(3, 0))
    assert b.do("flash-powder", "ada", "orc", face).orc.conditions == conditions


@pins("smoke-vial")
def test_smoke_conceals_those_in_it(either):
    b = either(ada=hero(gear=["smoke-vial"]), bo=hero(at=(0, 1)), cy=hero(at=(0, 2)))
    b.do("smoke-vial", "ada", picked=["ada", "bo"])
    assert [b.ada.conditions, b.bo.conditions, b.cy.conditions] == [["concealed"], ["concealed"], []]


@pins(43)
def test_smoke_lasts_for_the_fight():
    b = Battle(ada=hero(gear=["smoke-vial"])).do("smoke-vial", "ada").next(4)
    assert b.do("move", "ada", to=(0, 2)).ada.conditions == []
    assert b.do("move", "ada", to=(0, 1)).ada.conditions == ["concealed"]


@pins("skeleton-key")
def test_skeleton_key_helps_one_check(either):
    b = either(ada=hero(gear=["skeleton-key"])).do("skeleton-key", "ada")
    assert b.do("check", "ada", 2, 12, attribute="agility").passed
    assert not b.do("check", "ada", 2, attribute="agility").passed


@pins("grapple-hook", 53)
def test_each_pace_climbed_costs_one_unless_a_hook_pays_for_four():
    tiles = {"0,1": {"height": 3}, "0,-1": {"height": 4}, "-1,0": {"height": 8}}
    Battle(tiles=tiles).refuses("out of reach", "move", "ada", to=(0, -1)).do("move", "ada", to=(0, 1))
    b = Battle(ada=hero(gear=["grapple-hook"]), tiles=tiles).do("grapple-hook", "ada")
    b.refuses("out of reach", "move", "ada", to=(-1, 0)).do("move", "ada", to=(0, -1))
    assert b.do("move", "ada", to=(0, -4)).ada.effects == []


@pins("grapple-hook")
def test_a_hook_with_no_map_goes_with_the_next_move(mapless):
    b = mapless(ada=hero(gear=["grapple-hook"])).do("grapple-hook", "ada")
    assert b.ada.effects == ["grapple-hook-effect"]
    assert b.do("reposition", "ada", choice="open").ada.effects == []


@pins("true-strike-dust")
def test_true_strike_dust_ignores_cover_once(either):
    b = either(ada=hero(gear=[*BOW, "true-strike-dust"]), orc=foe(cover=True)).do("true-strike-dust", "ada")
    assert b.next(2).do("attack", "ada", "orc", 10).next(2).do("attack", "ada", "orc", 10, 9).orc.hp == 6


@pins("shield-patch")
def test_shield_patch_helps_one_evasion(either):
    b = either(ada=hero(gear=["shield-patch"]), orc=foe(tier="boss")).do("shield-patch", "ada").next()
    assert [b.do("attack", "orc", "ada", 12).ada.hp for _ in range(2)] == [23, 16]


@pins("hunters-tag", 43)
def test_hunters_tag_helps_everyone_for_the_fight(either):
    b = either(ada=hero(gear=["hunters-tag"]), bo=hero(at=(7, 0)), orc=foe(8, 0, "boss"))
    b.do("hunters-tag", "ada", "orc").do("attack", "bo", "orc", 2, 11).next(2).do(
        "attack", "bo", "orc", 2, 11
    )
    assert (b.orc.hp, b.do("finish").orc.effects) == (43, [])


@pytest.mark.parametrize(("kind", "reach"), [("flash-powder", 3), ("hunters-tag", 8)])
def test_thrown_consumables_have_a_range(kind, reach):
    Battle(ada=hero(gear=[kind]), orc=foe(reach + 1, 0)).refuses(f"reaches {reach}", kind, "ada", "orc")
