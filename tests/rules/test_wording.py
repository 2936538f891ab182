"""Every fact can be stored, read back and put into words."""

import importlib
import itertools
from typing import Literal, get_args, get_origin

import pytest
from msgspec import structs

from rules.core import records
from rules.core.dice import Throw
from rules.core.facts import Narrated
from rules.core.modifiers import Part
from rules.core.telling import Fact, Named
from rules.intrepid.state import Terms
from rules.quickstart.heroes.builder import new_hero
from rules.registry import SYSTEMS

ADA, ORC = Named("ada", "Ada"), Named("orc", "Orc", foe=True)
VALUES = {str: "word", int: 2, bool: True, Part: Part("Dodge", 2), Terms: Terms(mode="damage"), Named: ADA}


def values_for(field):
    if get_origin(field.type) is Literal:
        return get_args(field.type)
    if field.type is bool:
        return (False, True)
    if field.name == "what" and field.type is str:
        return ("word",)
    if field.name == "weapon" and field.required:
        return new_hero("gunman", "gun").weapons[:1]
    return [VALUES.get(field.type, None if field.name == "source" else ())] if field.required else []


def examples(kind):
    """One for each way of setting its switches."""
    ways = {field.name: values for field in structs.fields(kind) if (values := values_for(field))}
    common = {"who": ADA, "whom": ORC, "group": (ADA,), "roll": Throw(label="Luck").land([7])}
    return [kind(**dict(zip(ways, each, strict=True)) | common) for each in itertools.product(*ways.values())]


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_fact_of_a_game_is_read_back_and_worded(game):
    wording = SYSTEMS[game].wording
    modules = (importlib.import_module(f"rules.{folder}.facts") for folder in ("core", game))
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    kinds = {kind for kind in kinds if issubclass(kind, Fact)} - {Fact}
    assert kinds == set(get_args(wording.union))
    for kind in kinds:
        told = examples(kind)
        assert wording.read(records.plain(told)) == told
        for line in wording.lines(told):
            assert line.text, kind
            assert not any(slip in line.text for slip in ("{", "None", "Named(")), line.text


def test_braces_in_a_name_or_an_imported_line_stay_text():
    fact = Narrated("{who} tends to {whom} {who.id} {0}.", who=Named("ada", "{whom}"), whom=ORC)
    assert SYSTEMS["easyplay"].wording.sentence(fact) == "{whom} tends to Orc {who.id} {0}."
