import copy
from functools import partial

import pytest
from django.db import transaction

from tests.rules.quickstart.battles import Battle
from tests.rules.quickstart.squad import Squad


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def either(request):
    """Makes battles on a map, and then again without one."""
    return partial(Battle, map=request.param)


@pytest.fixture
def mapless():
    return partial(Battle, map=False)


@pytest.fixture(scope="module")
def standing_cast(django_db_setup, django_db_blocker):
    """Seated once for a file, in a transaction that each test's own sits inside."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Squad()
        transaction.set_rollback(True)


@pytest.fixture
def cast(standing_cast, db):
    return copy.deepcopy(standing_cast)
