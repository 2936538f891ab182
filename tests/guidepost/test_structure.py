"""The shape of the source, beyond the layers that import-linter holds."""

import re
from collections import Counter
from pathlib import Path

import grimp
import pytest

from tests.conftest import BOTH_DATABASES, ONE_DATABASE

ROOT = Path(__file__).parents[2]
PACKAGES = sorted(each.parent.name for each in ROOT.glob("*/__init__.py") if each.parent.name != "tests")
MODULES = [
    each for name in PACKAGES for each in (ROOT / name).rglob("*.py") if "migrations" not in each.parts
]


@pytest.fixture(scope="module")
def graph():
    """With the imports inside functions, and those for the type checker."""
    return grimp.build_graph(*PACKAGES, cache_dir=None)


def test_no_import_circle_has_more_than_three_modules(graph):
    circles = {
        frozenset({module} | graph.find_upstream_modules(module) & graph.find_downstream_modules(module))
        for module in graph.modules
    }
    assert [sorted(circle) for circle in circles if len(circle) > 3] == []


def test_a_folder_has_at_most_twenty_modules():
    folders = Counter(each.parent for each in MODULES if each.name != "__init__.py")
    assert {folder: size for folder, size in folders.items() if size > 20} == {}


def test_only_views_and_systems_import_views(graph):
    views = {module for module in graph.modules if re.match(r"rules\.(\w+\.)?views\b", module)}
    importers = {each for module in views for each in graph.find_modules_that_directly_import(module)}
    assert [each for each in importers - views if re.match(r"rules\.(?!(\w+\.)?system$)", each)] == []


def test_the_tests_that_are_listed_by_database_exist():
    assert [
        each for each in (ONE_DATABASE + BOTH_DATABASES).split() if not (ROOT / "tests" / each).exists()
    ] == []


def test_no_class_is_made_at_run_time():
    making = re.compile(r"\b(defstruct|make_dataclass|new_class)\(|\btype\([^()]+, \(")
    assert [each for each in MODULES if making.search(each.read_text(encoding="utf-8"))] == []
