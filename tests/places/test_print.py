import pytest

from tests.places.dungeons import EAST, SECRET, WEST, Delve, dungeon
from tests.tools.reading import ok

SECRETS = ("The idol lies", "Dust &lt;b&gt;hangs", "Ghoul", "A false tomb", "Hidden major trap", SECRET.id)


@pytest.fixture
def crypt(cast):
    delve = Delve(cast, traps=[(4, 3)])
    delve.guide("edit-area", area=2, read_aloud="Dust <b>hangs", notes="The idol lies")
    delve.guide("set-treasure", at=(14, 1), minor=2, name="A false tomb", hidden=True)
    delve.foes((12, 2))
    return delve.key


def printed(person, key, **query):
    response = person.get("print-place", key, **query)
    assert response.status_code == 200
    return response.text


def test_the_key_has_every_secret_and_no_players_copy_has_any(cast, crypt):
    key = printed(cast.guide, crypt)
    assert [each for each in (*SECRETS, "Secret door (M4)", "Hidden trap (E4): 6") if each not in key] == []
    asked = [(cast.owner, "key"), (cast.owner, "whole"), (cast.guide, "known"), (cast.guide, "whole")]
    for person, copy in asked:
        page = printed(person, crypt, copy=copy)
        assert [each for each in SECRETS if each in page] == []
        assert WEST.id in page
        assert (EAST.id in page) == (person is cast.guide and copy == "whole")


def test_players_are_offered_only_the_places_that_they_have_been_to(cast, crypt):
    unseen = dungeon(cast.campaign, "tower", name="The Tower")
    assert "The Tower" in ok(cast.guide.get("print"))
    hub = ok(cast.owner.get("print"))
    assert ("The Crypt" in hub, "The Tower" in hub) == (True, False)
    assert cast.owner.get("print-place", unseen).status_code == 404
