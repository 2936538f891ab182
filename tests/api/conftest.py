import pytest

from tests.api.bots import Bot


@pytest.fixture
def player(cast):
    return Bot(cast.owner)


@pytest.fixture
def guide(cast):
    return Bot(cast.guide)
