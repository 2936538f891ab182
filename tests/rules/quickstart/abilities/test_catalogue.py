"""Every ability, weapon, trait, limit, option and ruling has a test that names it with `pins`."""

import inspect
from importlib import import_module
from pathlib import Path

from rules.quickstart.abilities import mutant
from rules.quickstart.abilities.kinds import CATALOGUE, Action, Offer, Standing
from rules.quickstart.fight.limits import LIMITS
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.heroes.weapons import TRAITS
from rules.quickstart.state import Options
from rules.quickstart.views.reference_text import ADDITIONS, RULINGS
from tests import ROOT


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


def test_everything_has_a_test_and_no_test_names_what_is_gone():
    grown = [mutant.FIST, mutant.BLADE, mutant.HEAD, mutant.SPIT]
    weapons = [*grown, *(weapon for each in PREGENS.values() for weapon in each.block.weapons)]
    # What an ability leaves behind is tested with that ability.
    abilities = [
        k for k, each in CATALOGUE.items() if not (isinstance(each, Standing) and each.kind == "effect")
    ]
    assert pinned() == {
        *abilities,
        *(f"weapon {weapon.key}" for weapon in weapons),
        *(f"trait {trait}" for trait in TRAITS),
        *(f"limit {key}" for key in LIMITS if key),
        *(f"option {name}" for name in Options.__struct_fields__),
        *(name for rulings in RULINGS.values() for name in rulings),
        *ADDITIONS,
    }


def test_whatever_aims_moves_or_covers_an_area_is_tested_with_no_map():
    spatial = {
        key
        for key, each in CATALOGUE.items()
        if (isinstance(each, Action) and (each.aim or each.goes)) or (isinstance(each, Offer) and each.wants)
    }
    assert spatial - pinned("either", "mapless") == set()
