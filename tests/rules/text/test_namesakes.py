import pytest

from rules.text.namesakes import distinct


@pytest.mark.parametrize("name", ["ZOË B", "Zoe\u0308 B", "Zoë\u00a0B"])
def test_a_name_that_only_looks_the_same_is_marked_too(name):
    assert distinct(name, ["Zoë B"]) == f"{name} (copy)"
    assert distinct(name, ["Zoë B", "zoë b (copy)"]) == f"{name} (copy 2)"
    assert distinct(name, ["Zoe B"]) == name
