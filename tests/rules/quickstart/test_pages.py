"""What a plan proposes, and what a tap on the map means."""

import pytest

from rules.core.commands import GUIDE, Sender
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.views.picking import Picking
from rules.quickstart.views.ready import ready
from rules.quickstart.views.sheet import SheetBuilder
from rules.quickstart.views.table import AT_ZERO, table
from rules.quickstart.views.taps import tap
from tests.rules.quickstart.battles import Battle, gunman, low, mutant, telekinetic, thug, warbot


def page(battle, **draft):
    return Picking(battle.scene, GUIDE, draft)


@pytest.mark.parametrize(("square", "ability"), [("0,1", "step"), ("0,6", "move"), ("0,7", "sprint")])
def test_a_tap_on_a_square_is_the_least_that_gets_there(square, ability):
    scene = Battle(gun=gunman(), foe=thug(9)).scene
    assert tap(scene, GUIDE, {"square": square}, None)["ability"] == ability


def test_the_nearest_target_comes_first_with_a_weapon_that_reaches_it():
    battle = Battle(mut=mutant(mutations=["bone-fists"]), far=thug(9), near=thug())
    assert [each.figure.id for each in page(battle).plan.targets] == ["near", "far"]
    assert [page(battle, target=each).plan.act.weapon for each in ("near", "far")] == [
        "bone-fist",
        "light-pistol",
    ]


def test_a_move_towards_an_enemy_goes_round_a_wall():
    battle = Battle(mut=mutant(4, 0), foe=thug(6, 0), walls=[(5, y) for y in range(-20, 9)])
    assert page(battle).plan.why_no_target == "foe is out of sight."
    (towards,) = (each for each in ready(battle.scene, GUIDE, {}) if each.kind == "approach")
    assert towards.command.to[1] == 6


@pytest.mark.parametrize(
    ("hero", "draft", "used"),
    [
        (gunman(), {}, {"guided-shot"}),
        (gunman(), {"use": "double-tap"}, {"double-tap"}),
        (telekinetic(), {"use": "line"}, {"line", "deadly"}),
        (telekinetic(), {"weapon": "derringer"}, set()),
    ],
)
def test_an_attack_starts_with_the_offers_that_cost_nothing(hero, draft, used):
    plan = page(Battle(one=hero, foe=thug(4)), target="foe", **draft).plan
    assert (set(plan.act.use), plan.ready) == (used, True)


def test_the_guide_is_offered_the_computer_for_a_hero_that_nobody_has_claimed():
    scene = Battle(gun=gunman(), foe=thug()).scene
    assert not Picking(scene, GUIDE, {}).desk.unplayed
    scene.unplayed = frozenset({"gun"})
    assert Picking(scene, GUIDE, {}).desk.unplayed
    scene.world.companions = ["gun"]
    assert not Picking(scene, GUIDE, {}).desk.unplayed


def test_a_plan_warns_of_what_it_provokes_and_whom_else_it_catches():
    battle = Battle(tek=telekinetic(), gun=gunman(0, 2), foe=thug(), far=thug(0, 5))
    move = page(battle, ability="move", to="-1,0").plan
    assert (move.warnings, move.safe_step) == (["Provokes an attack of opportunity from foe."], True)
    line = page(battle, target="far", use="line").plan
    assert (line.warnings, line.riders) == (["Also attacks gun."], ["Exposes on 18"])
    assert [(row.name, len(row.toggles)) for row in line.rows] == [("shape", 3), ("effect", 4)]


def test_a_primary_system_is_not_offered_as_a_secondary_attack():
    battle = Battle(bot=warbot(), foe=thug())
    toggles = [page(battle, target="foe", weapon=each).plan.toggles for each in ("gunblade", "energy-blast")]
    assert [len(each) for each in toggles] == [1, 0]


def test_a_mutant_shows_the_number_that_it_must_roll():
    battle = Battle(dice=[20], mut=mutant(mutations=["bone-fists", "bone-spikes", "extra-arms"]))
    assert "Instability 5" in [chip.name for chip in page(battle).own.chips]


def test_a_hits_own_line_gives_the_damage_taken():
    battle = Battle(gun=gunman(), foe=thug(4, armor=3)).attack("gun", "foe", 9, 5, 1, 1, 1)
    assert battle.log.startswith("gun hits foe (XR-9 Hand Cannon) for 6.")


def test_an_attacks_terms_count_the_nano_tech_and_carry_their_meanings():
    scene = Battle(gun=gunman()).scene
    cannon = SheetBuilder(scene, scene.hero("gun")).weapons[0]
    assert cannon.facts == "Ranged, Exploit 3d8, Armour pen 1"
    assert all(meaning for _, meaning in cannon.terms)


@pytest.mark.parametrize(
    ("hero", "names"),
    [
        (warbot(), ["Bio-Electric Charge", "Absorption Field", "Targeting Laser"]),
        (gunman(), ["Target Optics"]),
        (mutant(mutations=["bone-fists"]), ["Charge", "Mutate"]),
    ],
)
def test_a_heros_own_abilities_are_outside_the_fold_and_ending_mutations_is_not(hero, names):
    battle = Battle(one=hero, tek=telekinetic(0, 1), foe=thug(5))
    assert sorted(each.name for each in page(battle).groups["special"]) == sorted(names)


@pytest.mark.parametrize(
    ("posture", "choice"), [("standing", "crouched"), ("crouched", "standing"), ("prone", "standing")]
)
def test_one_tap_crouches_or_stands_up_while_an_action_is_left(posture, choice):
    battle = Battle(gun=gunman(posture=posture), foe=thug(5))
    assert page(battle).stance.act.choice == choice
    battle.do("step", "gun", to=(0, 1)).do("step", "gun", to=(0, 2))
    assert page(battle).stance is None


def test_the_queue_starts_with_whoever_acts_and_the_waiting_are_told_their_place():
    battle = Battle(gun=gunman(), foe=thug(5), tek=telekinetic(0, 1)).next()
    assert [(each.name, each.opens_round) for each in table(battle.scene, guide=True).phase.queue] == [
        ("foe", False),
        ("tek", False),
        ("gun", True),
    ]
    reasons = [
        Picking(battle.scene, Sender(False, frozenset([each])), {}).idle_reason for each in ("tek", "gun")
    ]
    assert reasons == ["tek is next.", "gun acts after tek."]


def test_a_proposal_draws_an_attack_from_where_its_charge_ends():
    arrows = page(Battle(foe=thug(0), gun=gunman(5))).proposal.arrows
    assert arrows == [((0, 0), (4, 0), "move"), ((4, 0), (5, 0), "attack")]


def test_a_heal_lists_friends_and_takes_an_enemy_only_when_it_is_picked():
    battle = Battle(bot=warbot(hp=9), gun=gunman(0, 1, hp=9), foe=thug())
    plans = [page(battle, ability="bio-electric-charge", target=each).plan for each in ("", "foe")]
    assert [[each.figure.id for each in plan.open_targets] for plan in plans] == [
        ["bot", "gun"],
        ["bot", "gun", "foe"],
    ]


def test_the_sheet_has_each_family_of_mutations_in_order_with_the_active_ones_marked():
    scene = Battle(start=False, mut=mutant(mutations=["acid-glands"])).scene
    families = dict(SheetBuilder(scene, scene.hero("mut")).families)
    assert [len(stages) for stages in families.values()] == [4, 4, 2]
    assert [(stage.rank, on) for stage, on in families["Snake"]] == [("Minor", True), ("Unstable (4)", False)]


def test_no_two_kinds_of_foe_share_their_tokens_initial():
    assert len({each.block.name[0] for each in BESTIARY.values()}) == len(BESTIARY)


def test_in_a_heros_turn_the_guide_attacks_on_the_map_and_looks_in_the_list():
    scene = Battle(gun=gunman(), foe=thug(3)).scene
    assert tap(scene, GUIDE, {"square": "3,0"}, None)["target"] == "foe"
    assert tap(scene, GUIDE, {"pick": "foe"}, None) == {"by": "foe"}
    assert tap(scene, Sender(False, frozenset(["gun"])), {"pick": "foe"}, None)["target"] == "foe"


def test_concealment_can_be_ruled_to_count_in_melee():
    battle = Battle(mut=mutant(), foe=thug(concealment="full"))
    assert [page(battle, target="foe", flip=each).plan.chance for each in ("", "blind")] == [60, 40]


def test_an_area_is_the_only_shading_while_it_is_aimed():
    scene = Battle(tek=telekinetic(), foe=thug(3)).scene
    scene.board.size = (8, 8)
    boards = [Picking(scene, GUIDE, {"target": "foe", "use": each}).overlay for each in ("focused", "line")]
    assert [(bool(each.squares), bool(each.area)) for each in boards] == [(True, False), (False, True)]


def test_an_unconscious_foe_goes_to_the_foot_of_the_list():
    battle = Battle(gun=gunman(), first=low(3), second=low(4)).do("damage", target="first", amount=61)
    tokens = table(battle.scene, guide=True).foes.tokens
    assert [(each.id, each.standing, len(each.chips)) for each in tokens] == [
        ("second", True, 1),
        ("first", True, 0),
    ]


@pytest.mark.parametrize(("damage", "told"), [(59, None), (60, "Still up"), (61, "Unconscious")])
def test_whoever_can_read_0_hp_is_told_that_it_is_still_up(damage, told):
    battle = Battle(gun=gunman(), foe=thug()).do("damage", target="foe", amount=damage)
    [token] = table(battle.scene, guide=True).foes.tokens
    assert (token.plight and token.plight.name) == told
    scene = battle.scene
    scene.foe_hp = "words"
    assert table(scene, guide=False).foes.tokens[0].plight != AT_ZERO
