import pytest

from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, gunman, mutant, telekinetic, thug, warbot

CORRIDOR = [(x, y) for x in range(-2, 9) for y in (-1, 1)]


@pins("Initiative ties")
def test_ties_go_to_agility_and_then_to_heroes():
    cast = {"slow": thug(), "peer": thug(2, agility=1), "mut": mutant(), "quick": thug(3, agility=2)}
    battle = Battle(start=False, **cast).do("start", 10, 10, 8, 10)
    assert [battle.turn, *(battle.next().turn for _ in range(3))] == ["quick", "mut", "peer", "slow"]
    battle.do("add-foes", 1, kind="scrap-rat").next()
    assert (battle.round, battle.scene.figure(battle.turn).name) == (1, "Scrap Rat")


@pins("unaware", "goggles")
def test_perception_adds_awareness_mind_and_goggles_and_a_failure_costs_one_standard_action():
    battle = Battle(start=False, tek=telekinetic(), foe=thug(perception=3))
    battle.do("start", 2, 6, as_listed=True, perception_dc=10).attack("tek", "foe", 1).next()
    battle.refuses("no standard action", "attack", "foe", "tek").attack("foe", "tek", 1, use="secondary")
    battle.lap().attack("foe", "tek", 1)


@pins("Trading actions", "move")
def test_a_standard_action_can_be_a_second_secondary_one(either):
    battle = either(gun=gunman(), foe=thug(0, 9)).do("move", "gun", to=(6, 0)).do("move", "gun", to=(12, 0))
    battle.refuses("no secondary", "step", "gun", to=(13, 0)).refuses("no standard", "attack", "gun", "foe")
    assert battle.do("target-optics", "gun").gun.effects == ["optics"]


@pins("The fallen", "The edges of falling")
def test_the_fallen_are_skipped_but_their_effects_end():
    battle = Battle(bot=warbot(), mut=mutant(0, 1, mutations=["rock-skin"]), foe=thug())
    battle.attack("bot", "foe", 11, 1, weapon="focused-discharge").hurt("bot", 51).hurt("mut", 54)
    assert (battle.bot.status, battle.mut.status) == ("dead", "unconscious")
    assert (battle.mut.posture, battle.mut.armor) == ("standing", 1)
    battle.next(2)
    assert (battle.turn, battle.round, battle.foe.conditions) == ("foe", 2, [])
    assert battle.do("heal", target="mut", amount=9).mut.status == "unconscious"
    assert battle.do("heal", target="mut", amount=1).next().turn == "mut"


def test_removing_whoever_has_the_turn_starts_the_next_and_the_fight_goes_on_with_no_foes():
    battle = Battle(gun=gunman(), foe=thug()).next().do("remove", target="foe")
    assert (battle.turn, battle.round, battle.foes, list(battle.cast)) == ("gun", 2, 0, ["gun"])
    assert (battle.do("finish").round, battle.turn) == (0, None)


@pins("Passing", "posture")
def test_speed_by_posture_and_who_blocks():
    battle = Battle(gun=gunman(), ally=mutant(1, 0), body=thug(2, hp=-1), foe=thug(5), walls=CORRIDOR)
    for square in [(1, 0), (2, 0), (6, 0)]:
        battle.refuses("too far, or not free", "move", "gun", to=square)
    assert battle.do("move", "gun", to=(4, 0)).gun.at == [4, 0]
    battle = Battle(foe=thug(0, speed=25, posture="crouched"), gun=gunman(9, 9))
    battle.refuses("too far", "move", "foe", to=(3, 0)).refuses("must stand", "sprint", "foe", to=(1, 0))
    battle.do("move", "foe", to=(2, 2)).do("posture", "foe", choice="prone").lap()
    assert battle.refuses("5 ft step", "move", "foe", to=(3, 2)).do("step", "foe", to=(3, 2)).foe.at == [3, 2]


@pins("step", "sprint")
def test_a_step_is_safe_and_a_sprint_has_its_reflex_against_what_it_provokes(either):
    battle = either(gun=gunman(), foe=thug()).next().attack("foe", "gun", 1).next()
    battle.do("step", "gun", to=(-1, 0), use="opportunity").do("undo")
    battle.do("sprint", "gun", 17, to=(-12, 0), use="opportunity")
    assert (battle.total, battle.passed, battle.gun.reflex) == (15, False, 16)
    assert battle.lap().gun.reflex == 14


@pins("Attacks of opportunity")
def test_each_enemy_with_a_melee_weapon_gets_one_attack_in_a_move():
    foes = {"late": thug(4, 1), "early": thug(1, 1), "shooter": thug(2, -1, ranged=True), "end": thug(7)}
    walls = [each for each in CORRIDOR if each not in [foe["at"] for foe in foes.values()]]
    battle = Battle(gun=gunman(), **foes, walls=walls)
    battle.do("move", "gun", 16, 3, 16, 4, to=(6, 0), use="opportunity")
    assert (battle.gun.hp, battle.gun.at) == (33, [6, 0])
    assert battle.log.index("early") < battle.log.index("late")
    battle.do("undo").hurt("gun", 36).do("move", "gun", 16, 3, 16, 4, to=(6, 0), use="opportunity")
    assert (battle.gun.status, battle.gun.at) == ("unconscious", [4, 0])  # not round the alcove’s corner


def test_a_mover_who_is_stopped_while_passing_someone_gets_a_square_of_its_own():
    hound = {"kind": "rift-hound", "at": (2, 1)}
    walls = [each for each in CORRIDOR if each != (2, 1)]
    battle = Battle(gun=gunman(), body=mutant(1, 0, hp=-1), hound=hound, walls=walls)
    battle.do("move", "gun", 19, 1, to=(5, 0), use="opportunity")
    assert battle.gun.posture == "prone"
    assert battle.gun.at in ([0, 0], [2, 0])


@pins("charge", "Charge")
def test_a_charge(either):
    battle = either(mut=mutant(), foe=thug(5)).do("charge", "mut", "foe", 7, 4)
    assert (battle.total, battle.foe.hp, battle.mut.reflex) == (12, 55, 9)
    assert battle.mut.at in (None, [4, 0])
    assert battle.lap().refuses("charge", "charge", "mut", "foe").mut.reflex == 11


@pytest.mark.parametrize(
    ("x", "walls", "why"),
    [(4, [], "run of 20 ft"), (8, [], "30 ft at most"), (5, [(2, -1), (2, 0), (2, 1)], "out of sight")],
)
def test_a_charge_needs_a_clear_run_of_20_ft_up_to_speed(x, walls, why):
    Battle(mut=mutant(), foe=thug(x), walls=walls).refuses(why, "charge", "mut", "foe")


@pins("Hidden foes")
def test_a_hidden_foe_blocks_threatens_and_flanks_nobody_until_it_attacks():
    battle = Battle(gun=gunman(), foe=thug(4), lurker=thug(2, hidden=True), walls=CORRIDOR)
    battle.do("move", "gun", to=(3, 0), use="opportunity").next()
    assert battle.attack("foe", "gun", 1).total == 3
    assert (battle.next().attack("lurker", "gun", 1).total, battle.lurker.hidden) == (5, False)


@pins("Second Wind", "winded")
def test_second_wind():
    battle = Battle(foe=thug(), tek=telekinetic(hp=2))
    assert battle.hurt("tek", 2, use="second-wind").tek.endurance == 3
    assert battle.hurt("tek", 11, use="second-wind").tek.status == "dead"
    battle.do("undo").hurt("tek", 10, 4, 5, use="second-wind")
    assert (battle.tek.hp, battle.tek.status, battle.tek.endurance) == (-1, "unconscious", 2)
    battle.do("undo").hurt("tek", 10, 4, 5, 1, use=["second-wind", "luck"]).next()
    battle.refuses("no standard", "attack", "tek", "foe").lap().attack("tek", "foe", 1)
    battle = Battle(tek=telekinetic(hp=0, endurance=0))
    battle.refuses("no Endurance", "damage", target="tek", amount=1, use="second-wind")


@pins("vigor")
def test_a_vigor_roll_is_for_out_of_combat_where_the_unconscious_may_make_one():
    battle = Battle(mut=mutant(hp=-10), gun=gunman(5, 5, hp=1), dead=warbot(7, 7, hp=-11))
    battle.refuses("until the fight is over", "vigor", "gun").do("finish").refuses("dead", "vigor", "dead")
    battle.do("vigor", "mut", 1, 2, 3, use="luck")
    assert (battle.mut.hp, battle.mut.status, battle.mut.endurance, battle.mut.fortune) == (12, "up", 4, 0)


@pins("A new day")
def test_a_new_day():
    worn = mutant(hp=-4, endurance=0, fortune=0, mutations=["rock-skin", "granite-skin"])
    battle = Battle(gun=gunman(5, 5), mut=worn, dead=warbot(7, 7, hp=-11)).refuses("in a fight", "new-day")
    mut = battle.do("finish").do("new-day").mut
    assert (mut.hp, mut.status, mut.endurance, mut.fortune, mut.mutations) == (44, "up", 5, 1, ["rock-skin"])
    assert battle.dead.status == "dead"


@pins("Checks")
@pytest.mark.parametrize(("kind", "bonus"), [("body", 0), ("agility", 1), ("mind", 3), ("perception", 8)])
def test_a_check_meets_its_dc(kind, bonus):
    battle = Battle(start=False, tek=telekinetic())
    assert battle.do("call-check", 15 - bonus, kind=kind, dc=15, heroes=["tek"]).passed
    assert not battle.do("call-check", 14 - bonus, kind=kind, dc=15, heroes=["tek"]).passed


@pins("Foes")
def test_the_guide_edits_any_stat_block():
    battle = Battle(foe=thug(), gun=gunman(hp=30))
    battle.do(
        "edit-attack", target="foe", attack="weapon", name="Axe", damage="2D6 + 1", bonus=9, inflicts="prone"
    )
    assert (battle.attack("foe", "gun", 5, 2, 3).gun.hp, battle.gun.posture) == (24, "prone")
    for damage in ("3", "d6+d8", "2d20kh1", "99d6"):
        battle.refuses("d", "edit-attack", target="foe", name="Axe", damage=damage)
    numbers = {"body": 1, "agility": 5, "mind": 0, "awareness": 1, "wits": 3, "precision": 2, "speed": 40}
    numbers |= {"max_hp": 50, "max_endurance": 1, "max_fortune": 4, "luck": 10, "vigor": "d4", "armor": 3}
    gun = battle.do("adjust-hero", hero="gun", **numbers).gun
    assert (gun.hp, gun.reflex, gun.armor, gun.endurance, gun.speed) == (34, 16, 3, 1, 40)
    battle.do("remove-attack", target="foe", attack="weapon").lap().refuses(
        "no weapon", "attack", "foe", "gun"
    )
