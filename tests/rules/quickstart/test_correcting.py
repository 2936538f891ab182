"""What the Guide, or a pencil, can set by hand."""

import pytest

from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.quickstart.heroes.arming import EditAttack
from tests.rules.easyplay.seats import Seats
from tests.rules.quickstart.battles import Battle, gunman, low, mutant, telekinetic, thug, warbot


def test_a_primary_use_is_spent_and_regained_by_hand():
    battle = Battle(bot=warbot(), gun=gunman(0, 1), foe=thug())
    battle.refuses("Primary is full", "regain-point", hero="bot", pool="primary")
    battle.refuses("no such pool", "spend-point", hero="gun", pool="primary")
    battle.do("correct", target="bot", number="primary", value=1).do(
        "spend-point", hero="bot", pool="primary"
    )
    battle.refuses("no Primary left", "spend-point", hero="bot", pool="primary")
    battle.refuses("used up", "attack", "bot", "foe", weapon="energy-blast")
    battle.do("regain-point", hero="bot", pool="primary").attack("bot", "foe", 1, weapon="energy-blast")


def test_the_guide_takes_back_mutation_stages_with_no_backlash():
    battle = Battle(dice=[20], mut=mutant(mutations=["bone-fists", "bone-spikes", "extra-arms"]))
    battle.refuses("from 0 to 3", "correct", target="mut", number="mutations", value=4)
    battle.do("correct", target="mut", number="mutations", value=1)
    assert (battle.mut.mutations, battle.mut.hp) == (["bone-fists"], 44)
    battle.do("mutate", "mut", choice="bone-spikes")


def test_an_added_special_counts_as_its_weapon_and_adds_the_attribute_picked():
    battle = Battle(tek=telekinetic(), foe=low())
    facts = {"name": "Snap Shot", "kind": "ranged", "damage": "d4", "attribute": "mind"}
    battle.refuses("cannot be a Special", "edit-attack", target="tek", mode_of="maul", **facts)
    battle.do("edit-attack", target="tek", mode_of="derringer", **facts)
    battle.attack("tek", "foe", 1, weapon=battle.scene.hero("tek").weapons[-1].key)
    assert battle.total == 1 + 3 - 2
    battle.refuses("Snap Shot has attacked", "attack", "tek", "foe", weapon="derringer", use="secondary")


def test_saving_an_attacks_form_as_it_opens_changes_nothing():
    battle = Battle(bot=warbot(), mut=mutant(0, 1), tek=telekinetic(0, 2), gun=gunman(0, 3), foe=thug())
    table = Seats(battle)
    for figure in battle.scene.combatants():
        for weapon in figure.weapons:
            given = {"target": figure.id, "attack": weapon.key}
            shown = {
                name: hint.initial for name, hint in EditAttack.hints(battle.scene, GUIDE, given).items()
            }
            table.send(EditAttack(**given, **shown | {"traits": tuple(weapon.traits)}))
        for before, after in zip(figure.weapons, table.figure(figure.id).weapons, strict=True):
            before.traits.sort()
            after.traits.sort()
            assert after == before


def test_a_weapon_is_no_special_of_itself():
    with pytest.raises(Refusal, match="cannot be a Special"):
        EditAttack(target="mut", attack="maul", name="Maul", mode_of="maul").check(Battle(mut=mutant()).scene)
