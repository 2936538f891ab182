from functools import partial

import pytest

from tests.rules.easyplay.battles import Battle


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def either(request):
    """Makes battles on a map, and then again without one."""
    return partial(Battle, map=request.param)


@pytest.fixture
def mapless():
    return partial(Battle, map=False)
