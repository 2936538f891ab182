"""What a page promises before an act, and whom it offers as a target."""

import pytest

from rules.core.commands import GUIDE
from rules.easyplay.fight.battle import Finish
from rules.easyplay.views.buttons import buttons
from rules.easyplay.views.picking import Picking
from rules.quickstart.views.picking import Picking as QuickPage
from tests.rules.easyplay.battles import BOW, Battle, foe, hero
from tests.rules.quickstart import battles as quick

FAR = {"at": (3, 0)}


def plan(battle, **draft):
    return Picking(battle.scene, GUIDE, {"by": "ada"} | draft).plan


def stakes(battle):
    proposal = Picking(battle.scene, GUIDE, {"mode": "orders"}).proposal
    return [(stake.name, stake.damage, stake.status) for stake in proposal.stakes]


def offered(battle, ability):
    found = plan(battle, ability=ability)
    return sorted(each.figure.id for each in (*found.open_targets, *found.targets_a_walk_away))


def test_a_snipers_risk_counts_a_hero_in_the_open():
    battle = Battle(orc=foe(5, role="sniper")).next()
    assert stakes(battle) == [("ada", 6, "up")]
    assert battle.do("attack", "orc", "ada", 1).ada.hp == 23 - 6


@pytest.mark.parametrize(("stance", "damage"), [("steel-stance", 4), ("iron-stance", 4)])
def test_a_stance_lowers_the_risk(stance, damage):
    battle = Battle(ada=hero(stance), ogre=foe(0, 1)).do(stance, "ada").next()
    assert stakes(battle) == [("ada", damage, "up")]


def test_a_foe_that_a_hazard_drops_on_its_way_is_no_risk():
    walls = [(x, y) for x in range(-1, 5) for y in (-1, 1)]
    battle = Battle(orc=foe(3, hp=1), tiles={"2,0": {"hazard": "minor"}}, walls=walls).next()
    assert stakes(battle) == [("ada", 0, "up")]


def test_a_second_blow_on_a_hero_whom_the_first_drops_is_a_risk_of_death():
    assert stakes(Battle(ada=hero(hp=2), ogre=foe(0, 1)).next()) == [("ada", 4, "dead")]


def test_moving_while_pinned_shows_its_cost_without_a_map_too():
    battle = Battle(map=False).mark("ada", "pinned-down")
    warnings = plan(battle, ability="reposition", choice="cover").warnings
    assert warnings == ["Moving while Pinned Down: ada takes 4 damage."]


def test_an_attack_names_the_protector_who_would_take_it():
    battle = Battle(ada=hero(gear=BOW), guard=foe(2, role="protector"))
    assert plan(battle, target="orc").warnings == ["guard would take the hit."]
    battle.do("disguise", foe="guard", name="Porter")
    assert plan(battle, target="orc").warnings == []


def test_stabilise_offers_the_dying_only_near_or_far():
    allies = {"near": hero(at=(0, 1)), "far": hero(at=(0, 3)), "dying": hero(**FAR), "too": hero(at=(1, 1))}
    battle = Battle(**allies).hurt("dying", 23).hurt("too", 23)
    assert offered(battle, "stabilize") == ["dying", "too"]


@pytest.mark.parametrize(
    ("ability", "helped"),
    [
        ("healing-salve", ["hurt", "prone"]),
        ("focus-elixir", ["tired"]),
        ("aggressive-rouse", ["prone"]),
    ],
)
def test_an_action_offers_only_those_whom_it_would_help(ability, helped):
    ada = hero("aggressive-rouse", gear=["healing-salve", "focus-elixir"])
    allies = {"hurt": hero(hp=5, at=(0, 1)), "prone": hero(**FAR), "tired": hero(at=(0, 3))}
    battle = Battle(ada=ada, well=hero(at=(1, 1)), **allies).mark("prone", "prone")
    battle.do("spend-point", hero="tired", pool="force")
    assert offered(battle, ability) == helped


def test_the_walk_to_a_concealed_foe_ends_beside_it():
    battle = Battle(ada=hero(gear=BOW), orc=foe(10)).mark("orc", "concealed")
    assert offered(battle, "attack") == []


@pytest.mark.parametrize(
    ("ability", "helped"), [("bio-electric-charge", ["down", "hurt"]), ("targeting-laser", ["hurt", "well"])]
)
def test_the_warbot_offers_only_those_whom_it_would_help(ability, helped):
    allies = {"hurt": quick.gunman(0, 1, hp=9), "well": quick.gunman(0, 2), "down": quick.gunman(0, 3, hp=-2)}
    battle = quick.Battle(bot=quick.warbot(), **allies, foe=quick.thug())
    targets = QuickPage(battle.scene, GUIDE, {"by": "bot", "ability": ability}).plan.open_targets
    assert sorted(each.figure.id for each in targets) == helped


def test_a_mauls_damage_counts_its_wounding():
    battle = quick.Battle(mutant=quick.mutant(), foe=quick.thug())
    draft = {"by": "mutant", "target": "foe", "weapon": "maul"}
    assert QuickPage(battle.scene, GUIDE, draft).plan.damage == "d8 + 1 wounding"


def test_a_fight_that_the_party_lost_proposes_no_reward():
    battle = Battle()
    assert Finish.hints(battle.scene, GUIDE, {})["xp"].initial == 1
    hints = Finish.hints(battle.hurt("ada", 23).scene, GUIDE, {})
    assert [hint.initial for hint in hints.values() if hint.initial] == []


def test_a_button_is_barred_only_when_no_target_would_do():
    def why_not(**foes):
        scene = Battle(orc=foe(20), **foes).scene
        return next(each.why_not for each in buttons(scene, scene.hero("ada")) if each.key == "attack")

    assert why_not().startswith("orc is 20 paces away")
    assert why_not(ogre=foe(21)) == "Nobody suitable is in reach."
    assert why_not(ogre=foe(3)) == why_not(ogre=foe(1)) == ""
