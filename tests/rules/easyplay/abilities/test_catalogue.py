"""Every ability and every ruling has a test that names it with `pins`."""

import inspect
from collections import Counter
from importlib import import_module
from pathlib import Path

from rules.easyplay.abilities.kinds import CATALOGUE, Action, Standing, from_source
from tests import ROOT

# The decisions on the Rules page, under the numbers that `pins` knows them by.
RULINGS = {
    1: "drives and backgrounds",
    2: "archetypes",
    3: "armour requirements",
    4: "talents by level",
    5: "rising maximums",
    6: "Evade and Speed",
    7: "Active Slots and shields",
    8: "Twin Fangs",
    9: "the threshold",
    10: "cancelling advantage",
    11: "buying advantage",
    12: "natural 20 and 1",
    13: "initiative",
    14: "foes' checks",
    15: "foes' disadvantage",
    16: "next-roll effects",
    17: "phases",
    18: "Move and Action",
    19: "the map",
    20: "cover and Concealment",
    21: "halved and doubled Speed",
    22: "Prone",
    23: "when Dazed and Stunned end",
    24: "Pinned Down",
    25: "Hide and Active Guard",
    26: "what spends the Move",
    27: "damage at 0 HP",
    28: "the bleed counter",
    29: "stabilising and healing",
    30: "the one reaction",
    31: "brackets and party scaling",
    32: "what drops a Minion",
    33: "swarms",
    34: "Hard Target, reach and Disruptors",
    35: "Protectors",
    36: "morale",
    37: "escalation",
    38: "on-hit talents",
    39: "talents declared before the roll",
    40: "Cleave and pushes",
    41: "who rolls for a talent",
    42: "stances",
    43: "how long effects last",
    44: "reach to an ally",
    45: "two-target attacks and Perfect Aim",
    46: "areas",
    47: "surgery, scars and story talents",
    48: "rests",
    49: "paying for a sanctuary",
    50: "Enhancers and rewards",
    51: "XP",
    52: "genres",
    53: "terrain, chases and crashes",
}
# Offers and traits that depend on where figures stand; an action says so itself.
POSITIONAL = {
    "drive-back",
    "funneling-fire",
    "cleave",
    "vanguard-guard",
    "protector",
    "tier-minion",
    "swarmer",
}


def pinned(*fixtures):
    """What the tests pin; with `fixtures`, only the tests that take one of them."""
    paths = Path(__file__).parents[1].rglob("test_*.py")
    modules = [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]
    tests = [each for module in modules for each in vars(module).values() if inspect.isfunction(each)]
    return {
        subject
        for test in tests
        if not fixtures or set(fixtures) & set(inspect.signature(test).parameters)
        for subject in getattr(test, "pins", ())
    }


def test_the_book_has_6_passives_41_talents_and_10_consumables():
    assert [len(from_source(source)) for source in ("passive", "talent", "item")] == [6, 41, 10], (
        "Count one of our own here, and mark it as ours on the Rules page."
    )
    assert Counter(talent.tier for talent in from_source("talent")) == {1: 13, 2: 21, 3: 7}


def test_every_ability_has_a_test_of_its_own():
    # What an ability leaves behind is tested with that ability.
    wanted = {
        key for key, each in CATALOGUE.items() if not (isinstance(each, Standing) and each.kind == "effect")
    }
    assert {subject for subject in pinned() if isinstance(subject, str)} == wanted, (
        'Mark a test with @pins("its-key").'
    )


def test_whatever_aims_moves_or_covers_an_area_is_tested_with_no_map():
    actions = [each for each in CATALOGUE.values() if isinstance(each, Action) and not each.map]
    spatial = {each.key for each in actions if each.aim or each.area or each.squares or each.picks_foes}
    assert (spatial | POSITIONAL) - pinned("either", "mapless") == set(), (
        "Let its test take the fixture `either`."
    )


def test_every_ruling_is_pinned():
    assert {subject for subject in pinned() if isinstance(subject, int)} == set(RULINGS)
