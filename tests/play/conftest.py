import copy
import random

import pytest
from django.db import transaction

from tests.cast import Cast


@pytest.fixture(scope="module")
def standing_cast(django_db_setup, django_db_blocker):
    """Seated once for a file, in a transaction that each test's own sits inside."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Cast()
        transaction.set_rollback(True)


@pytest.fixture
def cast(standing_cast, db):
    return copy.deepcopy(standing_cast)


@pytest.fixture(autouse=True)
def _no_static_index(settings):
    """Else WhiteNoise lists every static file for each test client."""
    settings.WHITENOISE_AUTOREFRESH = True


@pytest.fixture
def seeded(monkeypatch):
    """The server's dice, the same in every run."""
    monkeypatch.setattr("campaigns.dice.randbelow", random.Random(0).randrange)


@pytest.fixture
def fight(cast):
    """A Light Skirmish with no map: Minions 1 to 4, and Standards 1 and 2. It is the heroes' phase."""
    key = cast.prepare()
    cast.guide.do("add-foes", key, tier="standard", number=2)
    cast.guide.do("start", key, as_listed=True)
    return key
