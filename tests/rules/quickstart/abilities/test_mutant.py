import pytest

from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, mutant, thug

FISTS = ["bone-fists", "bone-spikes", "bone-blades", "extra-arms"]
STONE = ["rock-skin", "granite-skin", "stone-head", "battering-ram"]
SNAKE = ["acid-glands", "snake-form"]


def grown(stages, foe=None, **facts):
    """In its first turn, having kept its form."""
    return Battle(dice=[20] * (len(stages) > 1), mut=mutant(mutations=stages, **facts), foe=foe or thug())


@pins("mutate")
@pytest.mark.parametrize(
    ("family", "stages"), [("armageddon-fist", FISTS), ("stone-skin", STONE), ("snake", SNAKE)]
)
def test_a_family_grows_in_the_books_order(family, stages):
    battle = Battle(start=False, mut=mutant())
    for _ in stages:
        battle.do("mutate", "mut", choice=family)
    assert battle.refuses("no stage", "mutate", "mut", choice=family).mut.mutations == stages


def test_one_stage_a_turn_and_either_expanded_stage_first():
    battle = grown(FISTS[:2]).refuses("not one of the choices", "mutate", "mut", choice="rock-skin")
    battle.do("mutate", "mut", choice="extra-arms").refuses("no swift", "mutate", "mut", choice="bone-blades")


@pins("instability")
@pytest.mark.parametrize(
    ("stages", "rating"), [(FISTS[:2], 3), (FISTS[:3], 5), (FISTS, 7), (STONE[:2], 2), (STONE, 6), (SNAKE, 4)]
)
def test_the_stability_roll_meets_the_sum_of_the_ratings(stages, rating):
    battle = grown(stages).lap(rating)
    assert battle.mut.mutations == stages
    assert (battle.lap(rating - 1).mut.mutations, battle.mut.hp) == ([], 42)
    battle.attack("mut", "foe", 1).refuses("no secondary", "step", "mut", to=(-1, 0))


@pins("rest")
@pytest.mark.parametrize("rest", [("rest", "mut"), ("vigor", "mut", 1, 1), ("new-day",)], ids=lambda r: r[0])
def test_a_burnt_out_mutant_needs_a_rest_outside_combat(rest):
    battle = grown(SNAKE).lap(1).do("stimulant-belt", "mut", 1, 1).do("finish")
    battle.refuses("burnt out", "mutate", "mut", choice="snake").do(*rest).do("mutate", "mut", choice="snake")


def test_the_backlash_can_fell_it_and_then_the_turn_passes():
    battle = grown(SNAKE, hp=1).lap(1)
    assert (battle.mut.status, battle.turn) == ("unconscious", "foe")
    battle.do("undo").do("next", 1, 2, 3, use="second-wind")
    assert (battle.mut.hp, battle.turn) == (4, "mut")


@pins("revert")
def test_ending_mutations_hurts_only_past_minor():
    assert grown(STONE[:1]).do("revert", "mut").do("mutate", "mut", choice="snake").mut.hp == 44
    assert grown(STONE).do("revert", "mut").refuses("burnt out", "mutate", "mut", choice="snake").mut.hp == 42


@pins("bone-fists", "bone-spikes", "weapon bone-fist")
@pytest.mark.parametrize(("stages", "bonus", "sides"), [(1, 5, 6), (2, 6, 10)])
def test_two_light_fists(stages, bonus, sides):
    battle = grown(FISTS[:stages]).mark("foe", "exposed")
    battle.refuses(f"A d{sides} shows", "attack", "mut", "foe", 9, 99, weapon="bone-fist")
    assert battle.attack("mut", "foe", 12 - bonus, sides, 6, 6, weapon="bone-fist").foe.hp == 48 - sides
    assert battle.attack("mut", "foe", 1, weapon="bone-fist", use="secondary").total == bonus - 1
    grown([]).refuses("no attack", "attack", "mut", "foe", weapon="bone-fist")


@pins("bone-blades", "extra-arms", "weapon bone-blade", "Mutant")
@pytest.mark.parametrize(("stages", "fist", "blade"), [(3, 10, 6), (4, 12, 8)])
def test_a_fists_hit_brings_a_free_blade(stages, fist, blade):
    battle = grown(FISTS[:stages]).attack("mut", "foe", 5, weapon="bone-fist")
    battle.refuses(
        f"A d{blade} shows", "attack", "mut", "foe", 8, 1, 9, 99, weapon="bone-fist", use="secondary"
    )
    assert battle.attack("mut", "foe", 8, fist, 9, blade, weapon="bone-fist", use="secondary").total == 12
    assert battle.foe.hp == 60 - fist - blade
    assert battle.lap(20).attack("mut", "foe", 8, 1, 1, weapon="bone-fist", flip=["flanking"]).total == 6
    assert grown(FISTS[:stages], thug(hp=0)).attack("mut", "foe", 8, 1, weapon="bone-fist").foes == 0


@pins("rock-skin", "granite-skin")
def test_stone_skin_is_armour():
    assert [grown(STONE[:stages]).mut.armor for stages in range(5)] == [0, 1, 2, 2, 2]


@pins("stone-head", "weapon head-bash")
def test_head_bash_is_a_secondary_attack_at_no_penalty():
    battle = grown(STONE[:3]).mark("foe", "exposed").attack("mut", "foe", 1)
    assert battle.attack("mut", "foe", 9, 8, 10, 10, weapon="head-bash").foe.hp == 32


@pins("battering-ram")
def test_the_ram_charges_from_10_ft_fells_and_bashes():
    battle = grown(STONE, thug(2)).do("charge", "mut", "foe", 5, 4, 5, 3, 1, 1)
    assert (battle.foe.hp, battle.foe.posture, battle.mut.reflex, battle.mut.at) == (50, "prone", 11, [1, 0])


@pins("acid-glands", "snake-form", "weapon acid-spit", "Snake’s Unstable form")
@pytest.mark.parametrize(("stages", "sides"), [(1, 6), (2, 8)])
def test_acid_spit(stages, sides):
    battle = grown(SNAKE[:stages], thug(9))
    battle.refuses(f"A d{sides} shows", "attack", "mut", "foe", 18, 99, weapon="acid-spit")
    assert battle.attack("mut", "foe", 18, sides, weapon="acid-spit").foe.conditions == []
    assert battle.do("undo").attack("mut", "foe", 19, sides, weapon="acid-spit").foe.conditions == ["exposed"]


@pins("stimulant-belt", "limit daily")
def test_the_belt_heals_once_a_day_at_any_time_in_a_fight():
    battle = grown([], hp=4).next().do("stimulant-belt", "mut", 1, 2)
    assert (battle.mut.hp, battle.mut.endurance) == (23, 4)
    battle.do("finish").do("start", as_listed=True).refuses("used up", "stimulant-belt", "mut")
    battle.do("finish").do("new-day").do("start", as_listed=True).do("stimulant-belt", "mut", 1, 2)
    battle.refuses("no swift", "mutate", "mut", choice="snake")
    grown([], endurance=0).refuses("no Endurance", "stimulant-belt", "mut")


@pins("belt", "Resist rolls")
def test_the_belt_adds_1_to_a_resist_roll_which_comes_before_the_next_stability_roll():
    battle = Battle(dice=[20], mut=mutant(mutations=SNAKE)).mark("mut", "wounded")
    assert (battle.do("next", 8, 20).mut.hp, battle.mut.effects) == (42, ["wounded"])
    assert (battle.do("next", 9, 4).mut.hp, battle.mut.effects) == (42, [])
