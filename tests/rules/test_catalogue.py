"""Every ability and every ruling has a test that names it with `pins`."""

import inspect
from collections import Counter
from importlib import import_module
from pathlib import Path

from rules.easyplay.abilities import CATALOGUE, Action, Standing, from_source

RULINGS = range(1, 54)
PUSHES = {"drive-back", "funneling-fire", "cleave", "vanguard-guard", "protector", "tier-minion", "swarmer"}


def pinned(*fixtures):
    """What the tests pin; with `fixtures`, only the tests that take one of them."""
    modules = [
        import_module(f"{__package__}.{path.stem}") for path in Path(__file__).parent.glob("test_*.py")
    ]
    tests = [each for module in modules for each in vars(module).values() if inspect.isfunction(each)]
    return {
        subject
        for test in tests
        if not fixtures or set(fixtures) & set(inspect.signature(test).parameters)
        for subject in getattr(test, "pins", ())
    }


def test_the_book_has_6_passives_41_talents_and_10_consumables():
    assert [len(from_source(source)) for source in ("passive", "talent", "item")] == [6, 41, 10]
    assert Counter(talent.tier for talent in from_source("talent")) == {1: 13, 2: 21, 3: 7}


def test_every_ability_has_a_test_of_its_own():
    # What an ability leaves behind is tested with that ability.
    wanted = {
        key for key, each in CATALOGUE.items() if not (isinstance(each, Standing) and each.kind == "effect")
    }
    assert {subject for subject in pinned() if isinstance(subject, str)} == wanted


def test_whatever_aims_moves_or_covers_an_area_is_tested_with_no_map():
    actions = [each for each in CATALOGUE.values() if isinstance(each, Action) and not each.map]
    spatial = {each.key for each in actions if each.aim or each.area or each.squares or each.picks_foes}
    assert (spatial | PUSHES) - pinned("either", "mapless") == set()


def test_every_ruling_is_pinned():
    assert {subject for subject in pinned() if isinstance(subject, int)} == set(RULINGS)
