"""What all 41 talents have: a tier, a price, a reach, and a weapon that they need."""

import pytest

from rules.easyplay.abilities.kinds import CATALOGUE, Offer
from tests.rules.easyplay.battles import Battle, foe, hero

# A new talent goes in here too.
PRICES = {
    (1, "1 Force"): "cleave drive-back concussive-blow brutal-force forage",
    (1, "1 Reflex"): "backstab",
    (1, "1 Reflex + Action"): "rig-chokepoint blinding-debris",
    (1, "1 Reflex + Move"): "drag-to-safety",
    (1, "1 RP + Action"): "structural-weakness prowlers-eye aggressive-rouse",
    (1, "1 RP + Move"): "elevated-advantage",
    (2, "2 Force"): "cripple-target hamstring",
    (2, "2 Force + Action"): "heave noxious-irritant potent-stimulant",
    (2, "2 Reflex"): "adrenaline-surge nerve-strike shadow-strike sunder-disarm",
    (2, "2 Reflex + Action"): "iron-stance rig-trap",
    (2, "2 Reflex + Move"): "linebreaker",
    (2, "2 RP"): "funneling-fire",
    (2, "2 RP + Action"): "steel-stance pinning-volley pressure-dressing",
    (2, "3 RP"): "field-surgery",
    (2, "3 RP + Action"): "relentless-assault absolute-camouflage piercing-strike master-of-ruin",
    (3, "4 Force"): "brawl-mastery",
    (3, "4 Force + Action"): "lethal-strike",
    (3, "4 RP"): "unstoppable-defiance",
    (3, "4 RP + Move"): "crash-the-gates",
    (3, "4 RP + Action"): "volatile-reaction extreme-triage",
    (3, "4 RP + Action + Move"): "perfect-aim",
}
WRONG_WEAPON = {
    "light-melee": "cleave drive-back funneling-fire pinning-volley piercing-strike perfect-aim",
    "heavy-melee": "backstab nerve-strike brawl-mastery lethal-strike",
    "thrown": "concussive-blow brutal-force cripple-target hamstring sunder-disarm",
}


def test_each_talent_has_the_tier_and_price_of_the_book():
    book = {key: facts for facts, keys in PRICES.items() for key in keys.split()}
    assert {key: (each.tier, each.cost.text) for key, each in CATALOGUE.items() if each.tier} == book


@pytest.mark.parametrize(
    ("weapon", "key"), [(w, key) for w, keys in WRONG_WEAPON.items() for key in keys.split()]
)
def test_a_talent_refuses_the_wrong_weapon(weapon, key):
    b = Battle(ada=hero(key, gear=[weapon]), bo=hero(at=(0, 1)), ogg=foe(1, 1))
    if isinstance(CATALOGUE[key], Offer):
        b.refuses("needs a", "attack", "ada", "orc", 15, use=key)
    else:
        b.refuses("needs a", key, "ada", "orc")


@pytest.mark.parametrize(
    ("key", "reach"), [("blinding-debris", 3), ("structural-weakness", 3), ("heave", 2), ("rig-trap", 3)]
)
def test_a_talent_reaches_so_far_and_needs_its_points(key, reach):
    cast = {"orc": foe(reach, 0), "far": foe(reach + 1, 1)}
    Battle(ada=hero(key, force=0, reflex=0, rp=0), **cast).refuses("costs", key, "ada", "orc", 15)
    Battle(**cast).refuses("does not have", key, "ada", "orc", 15)
    Battle(ada=hero(key), **cast).refuses("paces away", key, "ada", "far", 15).do(key, "ada", "orc", 15)
