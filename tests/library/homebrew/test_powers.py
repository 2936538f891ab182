"""Each effect at each moment, in tiny battles. `battles` has the stock hero's numbers."""

import json

import pytest

from rules.easyplay.abilities.kinds import CATALOGUE, find, homebrew_of
from rules.replay.runner import Replay, opening, replay
from tests import ROOT
from tests.rules.easyplay.battles import Battle, foe, hero, scenario


class Brewed(Battle):
    def __init__(self, *homebrew, start=True, **parts):
        self.game, self.steps = Replay(opening(scenario(**parts) | {"homebrew": list(homebrew)})), 0
        self.do("start", as_listed=True) if start else self.do("look")


def talent(**facts):
    return {"id": "own", "kind": "talent", "name": "Own"} | facts


def with_talent(facts, **parts):
    return Brewed(talent(**facts), **{"ada": hero("own")} | parts)


@pytest.mark.parametrize("mapped", [True, False])
def test_an_action_costs_its_points_and_the_action_and_has_every_effect(mapped):
    facts = {"pool": "rp", "points": 2, "damage": 5, "healing": 3, "condition": "prone", "advantage": True}
    battle = with_talent(facts, ada=hero("own", hp=10), map=mapped).do("own", "ada", "orc")
    assert (battle.orc.hp, battle.orc.conditions, battle.orc.effects) == (7, ["prone"], ["left-open"])
    assert (battle.ada.hp, battle.ada.rp) == (13, 6)
    battle.refuses("no Action left", "own", "ada", "orc")


def test_a_foe_left_open_is_attacked_with_advantage_once():
    battle = with_talent({"advantage": True, "takes": "move"}).do("own", "ada", "orc")
    assert battle.do("attack", "ada", "orc", 2, 11).passed
    assert battle.orc.effects == []


def test_an_action_keeps_to_its_reach():
    with_talent({"damage": 1, "reach": 3}, orc=foe(4)).refuses("reaches 3", "own", "ada", "orc")
    assert with_talent({"damage": 1, "reach": 3}, orc=foe(3)).do("own", "ada", "orc").orc.hp == 11


@pytest.mark.parametrize(("face", "hp"), [(9, 12), (10, 8)])
def test_it_can_need_a_check(face, hp):
    assert with_talent({"damage": 4, "test": "will"}).do("own", "ada", "orc", face).orc.hp == hp


@pytest.mark.parametrize(("face", "conditions"), [(11, ["stunned"]), (12, [])])
def test_a_foe_can_resist_its_condition(face, conditions):
    battle = with_talent({"condition": "stunned", "resist": "will"})
    assert battle.do("own", "ada", "orc", face).orc.conditions == conditions


def test_a_push_goes_straight_back_until_a_wall():
    assert with_talent({"push": 3}).do("own", "ada", "orc").orc.at == [4, 0]
    assert with_talent({"push": 3}, walls=[(3, 0)]).do("own", "ada", "orc").orc.at == [2, 0]


def test_an_area_hurts_only_the_foes_in_it_and_throws_them_outwards():
    facts = {"aim": "area", "reach": 4, "damage": 2, "push": 1}
    battle = with_talent(facts, orc=foe(2), imp=foe(4), far=foe(6), bo=hero(at=(3, 1)))
    battle.do("own", "ada", to=(3, 0))
    assert [(each.hp, each.at[0]) for each in (battle.orc, battle.imp, battle.far)] == [
        (10, 1),
        (10, 5),
        (12, 6),
    ]
    assert battle.bo.hp == 23


def test_it_helps_an_ally_in_or_out_of_a_fight():
    facts = {"aim": "friend", "healing": 6, "cures": True, "conceals": True, "advantage": True}
    for start in (True, False):
        battle = with_talent(facts, bo=hero(at=(0, 1), hp=5, conditions=["dazed", "prone"]), start=start)
        battle.do("own", "ada", "bo")
        assert (battle.bo.hp, battle.bo.conditions, battle.bo.effects) == (11, ["concealed"], ["emboldened"])


def test_its_healing_revives_the_dying_only_where_the_books_does():
    facts, dying = {"aim": "friend", "healing": 6}, hero(at=(0, 1), hp=0)
    with_talent(facts, bo=dying).refuses("stabilised first", "own", "ada", "bo")
    battle = with_talent(facts, bo=dying, options={"healing_revives": True}).do("own", "ada", "bo")
    assert (battle.bo.status, battle.bo.hp) == ("up", 6)


def test_on_a_hit_it_is_offered_and_paid_for_only_if_taken():
    facts = {"moment": "hit", "pool": "force", "damage": 3, "condition": "dazed", "weapon": "melee"}
    battle = with_talent(facts).do("attack", "ada", "orc", 11, say="own")
    assert (battle.orc.hp, battle.orc.conditions, battle.ada.force) == (3, ["dazed"], 5)
    battle = with_talent(facts).do("attack", "ada", "orc", 11)
    assert (battle.orc.hp, battle.ada.force) == (6, 6)
    with_talent(facts).refuses("“say”", "attack", "ada", "orc", 11, use="own")


def test_before_an_attack_it_needs_its_weapon():
    facts = {"moment": "roll", "pool": "reflex", "advantage": True, "damage": 2}
    battle = with_talent(facts).do("attack", "ada", "orc", 1, 11, use="own")
    assert (battle.orc.hp, battle.ada.reflex) == (4, 3)
    with_talent(facts | {"weapon": "ranged"}).refuses("needs a ranged", "attack", "ada", "orc", use="own")


def test_before_an_evasion_it_is_put_to_the_defender():
    battle = with_talent({"moment": "roll", "before": "evasion", "advantage": True}).next()
    assert battle.do("attack", "orc", "ada", 1, 14, say="own").ada.hp == 23


def test_a_weapon_has_its_own_numbers_and_works_with_its_styles_talents():
    pike = {
        "id": "pike",
        "kind": "weapon",
        "counts_as": "heavy-melee",
        "damage": 5,
        "reach": 2,
        "uses": "will",
    }
    battle = Brewed(pike, ada=hero("drive-back", gear=["pike"]), orc=foe(2, cover=True))
    battle.do("attack", "ada", "orc", 10, use="drive-back")
    assert (battle.orc.hp, battle.orc.at) == (3, [3, 0])


def test_armour_trades_speed_for_evade():
    battle = Brewed({"id": "scale", "kind": "armor", "evade": 4, "slows": 1}, ada=hero(gear=["scale"]))
    assert (battle.ada.evade, battle.ada.speed) == (4, 2)


def test_a_consumable_is_used_up():
    bomb = {"id": "bomb", "kind": "consumable", "damage": 7}
    battle = Brewed(bomb, ada=hero(gear=["bomb", "bomb"])).do("bomb", "ada", "orc")
    assert (battle.orc.hp, battle.ada.gear) == (5, ["bomb"])


RING = {"id": "ring", "kind": "legendary", "evade": 2, "speed": 1, "to_hit": 1, "more_damage": 2}
RING |= {"powered": True, "damage": 4, "takes": "move"}


def test_legendary_gear_works_only_from_an_active_slot_and_is_not_used_up():
    battle = Brewed(RING, ada=hero(gear=["light-melee", "ring", "ring"]), orc=foe(tier="boss"))
    battle.do("ring", "ada", "orc").do("attack", "ada", "orc", 10)
    assert (battle.orc.hp, battle.ada.evade, battle.ada.speed, len(battle.ada.gear)) == (55 - 4 - 8, 2, 5, 3)
    packed = Brewed(RING, ada=hero(backpack=["ring"])).refuses("does not have", "ring", "ada", "orc")
    assert (packed.ada.evade, packed.ada.speed) == (0, 4)


def test_a_legendary_weapon_helps_only_its_own_attacks():
    axe = {"id": "axe", "kind": "legendary", "form": "heavy-melee", "more_damage": 2}
    axe |= {"powered": True, "moment": "roll", "advantage": True}
    armed = hero(gear=["axe", "light-melee"])
    assert Brewed(axe, ada=armed).do("attack", "ada", "orc", 1, 11, use="axe").orc.hp == 3
    assert Brewed(axe, ada=armed).do("attack", "ada", "orc", 11, weapon="light-melee").orc.hp == 6
    Brewed(axe, ada=armed).refuses("attack with axe", "attack", "ada", "orc", weapon="light-melee", use="axe")


def test_a_foe_can_have_its_own_numbers():
    battle = Brewed(orc=foe(3, own={"max_hp": 30, "damage": 9, "speed": 0, "reach": 3})).next()
    assert (battle.orc.hp, battle.orc.speed) == (30, 0)
    assert battle.do("attack", "orc", "ada", 2).ada.hp == 14


def test_an_ability_says_what_it_does_and_enters_no_catalogue():
    book = dict(CATALOGUE)
    one, other = with_talent({"damage": 2}).scene, with_talent({"aim": "self", "healing": 4}).scene
    assert ["2 damage" in each.text for each in homebrew_of(one.heroes["ada"])] == [True]
    assert find(other, "own").text == "You regain 4 HP."
    assert find(Battle().scene, "own") is None
    assert book == CATALOGUE


@pytest.mark.parametrize(
    ("homebrew", "words"),
    [
        ([talent()], "does nothing yet"),
        ([talent(damage=-1)], "“damage” must be at least"),
        ([talent(damage=1, moment="hit", reach=3)], "“reach” does nothing"),
        ([talent(damage=1, dmg=1)], "unknown field, “dmg”"),
        ([talent(damage=1, id="cleave")], "the book’s id"),
        ([talent(damage=1, id="a/b")], "an id has"),
        ([talent(damage=1), talent(damage=2)], "Two pieces"),
        ([{"id": "x", "kind": "spell"}], "talent, weapon"),
    ],
)
def test_a_scenario_with_nonsense_is_refused(homebrew, words):
    assert words in replay(scenario() | {"homebrew": homebrew})["refused"]


def test_the_manuals_example_plays_as_it_says():
    example = ROOT / "docs/examples/homebrew.json"
    troll = replay(json.loads(example.read_text()))["steps"][-1]["state"]["cast"]["Troll"]
    assert (troll["hp"], troll["at"]) == (8, [3, 0])
