import pytest

from rules.registry import SYSTEMS

# A form's field hides the form's own property of that name, from htmx and from our scripts.
TAKEN = {
    *("action", "attributes", "children", "closest", "contains", "dataset", "elements", "id", "length"),
    *("matches", "method", "remove", "reset", "style", "submit"),
}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_field_hides_a_property_of_its_form(system):
    assert {name for kind in system.commands.values() for name in kind.__struct_fields__} & TAKEN == set()
