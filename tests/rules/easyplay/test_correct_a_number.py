"""The Guide's corrections set off what play would, and no round trip of a maximum heals."""

import pytest

from rules.quickstart.heroes.adjusting import MAXIMUMS, PLAIN
from tests.rules.easyplay.battles import Battle, foe, hero
from tests.rules.intrepid.games import Game
from tests.rules.quickstart import battles as quick


def numbers(battle):
    ada = battle.scene.hero("ada")
    return ada.hp, ada.force, ada.reflex, ada.rp


def spent_veteran():
    """At level 2 by Might, with 1 HP and no Force."""
    battle = Battle(start=False).do("award-xp", heroes=["ada"], amount=10)
    battle.do("level-up", hero="ada", attribute="might", talent="cleave")
    return battle.do("correct", target="ada", value=1).do("correct", target="ada", number="force", value=0)


def test_a_level_taken_back_and_again_heals_nothing_and_names_what_it_cost():
    battle = spent_veteran()
    before = numbers(battle)
    for _ in range(2):
        assert "ada loses Cleave and 1 Might." in battle.do("level-down", hero="ada").log
        battle.do("level-up", hero="ada", attribute="might", talent="cleave")
        assert numbers(battle) == before


def test_a_rest_in_between_leaves_the_hero_rested():
    battle = spent_veteran().do("level-down", hero="ada").do("rest", choice="rough-sleep")
    assert battle.do("level-up", hero="ada", attribute="might", talent="cleave").ada.force == 8


@pytest.mark.parametrize(
    ("number", "low", "high"), [("max_hp", 5, 24), ("max_force", 0, 8), ("might", 1, 4), ("level", 1, 2)]
)
def test_a_correction_and_its_reverse_heal_no_hero(number, low, high):
    battle = spent_veteran()
    before = numbers(battle)
    for value in (low, high):
        battle.do("correct", target="ada", number=number, value=value)
    assert numbers(battle) == before


def test_a_role_or_a_maximum_changed_and_back_heals_no_foe():
    battle = Battle(orc=foe(hp=3))
    for role in ("swarmer", ""):
        battle.do("edit-foe", foe="orc", name="orc", role=role)
    for value in (2, 12):
        battle.do("correct", target="orc", number="max_hp", value=value)
    assert battle.orc.hp == 3


def test_a_quickstart_stat_block_edited_and_back_heals_nobody():
    battle = quick.Battle(gun=quick.gunman(hp=2), foe=quick.thug()).do(
        "correct", target="gun", number="fortune", value=0
    )
    block = {name: getattr(battle.scene.hero("gun"), name) for name in (*PLAIN, *MAXIMUMS)}
    for fields in (block | {"max_hp": 4, "max_fortune": 1}, block):
        battle.do("adjust-hero", hero="gun", **fields)
    assert (battle.gun.hp, battle.scene.hero("gun").fortune) == (2, 0)


def test_a_hostile_edited_and_back_is_as_hurt_as_it_was():
    game = Game()
    game.do("damage", target="bot", amount=25)
    for most in (3, 30):
        game.do("edit-foe", foe="bot", name="bot", max_hp=most, offense="Rifles", defense="Plating")
    assert game["bot"].hp == 5


@pytest.mark.parametrize("by", ["hp", "max_hp"])
def test_a_boss_corrected_to_half_is_offered_its_escalation_once(by):
    battle = Battle(orc=foe(tier="boss")).hurt("orc", 5)
    battle.do("correct", 3, target="orc", number=by, value=10)
    assert "orc escalates: reinforcements." in battle.log
    assert "escalates" not in battle.do("correct", target="orc", value=1).log


def test_a_foe_corrected_to_nothing_drops_and_shakes_the_others():
    battle = Battle(ogre=foe(2), options={"morale": True}).do("correct", 20, target="orc", value=0)
    assert "orc drops. The foes’ morale holds." in battle.log


def test_the_dying_come_round_at_the_hp_that_they_are_given():
    battle = Battle(bo=hero(at=(0, 1)), options={"healing_revives": True}).hurt("ada", 23).hurt("bo", 23)
    assert "ada comes round at 9 HP." in battle.do("correct", target="ada", value=9).log
    assert "bo comes round at 5 HP." in battle.do("heal", target="bo", amount=5).log


def test_the_other_games_tell_of_a_hero_who_is_corrected_back_to_their_feet():
    battle = quick.Battle(gun=quick.gunman(hp=-2), bot=quick.warbot(0, 1), foe=quick.thug())
    assert battle.do("correct", target="gun", value=9).log.endswith("to 9. gun comes round.")
    game = Game()
    game.do("damage", target="kai", amount=25)
    told = [event.text for event in game.do("correct", hero="kai", hp=9, max_hp=25)]
    assert told == ["The Guide corrects kai: 9 of 25 HP.", "kai is back in the scene."]
