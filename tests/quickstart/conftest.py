import copy
from functools import partial

import pytest
from django.db import transaction

from tests.play.conftest import _no_static_index, seeded
from tests.quickstart.battles import Battle
from tests.quickstart.squad import Squad
from tests.site.conftest import add_picture, admin

__all__ = ["_no_static_index", "add_picture", "admin", "seeded"]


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
