import copy

import pytest
from django.db import transaction

from tests.rules.intrepid.cast import EventCast


@pytest.fixture(scope="module")
def standing_cast(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield EventCast()
        transaction.set_rollback(True)


@pytest.fixture
def cast(standing_cast, db):
    return copy.deepcopy(standing_cast)
