"""To players, an encounter that has not started does not exist."""

import pytest
from django.urls import get_resolver

from tests.tools.forms import routes, rows

SECRETS = ("The Last Well", "Ashen Regent")


@pytest.fixture
def prepared(cast):
    fight = cast.prepare(name="The Last Well", map=True)
    cast.guide.do("add-foes", fight, tier="boss", name="The Ashen Regent")
    return fight


@pytest.fixture(params=["player", "guide viewing as a player"])
def player(request, cast):
    if request.param == "player":
        return cast.owner
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    return cast.guide


def test_its_own_routes_answer_as_for_a_fight_that_never_was(cast, prepared, add_picture, player):
    picture = add_picture(prepared)
    under = [
        (name, pattern)
        for name, pattern in routes(get_resolver().url_patterns)
        if "fights/<slug:key>" in pattern
    ]
    assert {"fight", "picture", "forecast"} <= {name for name, _ in under}
    for name, pattern in under:
        for send in (player.get, player.post):
            real, made_up = (
                send(name, key, *[picture] * (pattern.count("<slug:") - 1)).status_code
                for key in (prepared, "0123456789")
            )
            assert real == made_up in (403, 404, 405), name


@pytest.mark.thorough
def test_every_command_that_names_it_is_a_404(cast, prepared):
    before = rows()
    for name in cast.campaign.rules.commands:
        assert cast.owner.get("command", name, fight=prepared).status_code == 404, name
        # A form that is incomplete is refused before any encounter is looked for.
        real, made_up = (cast.owner.send(name, fight=key, hero=cast.bram) for key in (prepared, "0123456789"))
        assert real.status_code == made_up.status_code, name
        assert real.status_code == 404 or (real.status_code, real.json()) == (422, made_up.json()), name
    assert cast.owner.send("damage", fight=prepared, target=cast.bram, amount=1).status_code == 404
    assert rows() == before


def test_no_page_mentions_it(cast, prepared, player):
    assert all(secret in cast.seat("co-guide").get("history").text for secret in SECRETS)
    for page in [("party",), ("fights",), ("history",), ("loot",), ("members",), ("hero", cast.bram)]:
        response = player.get(*page)
        assert response.status_code == 200
        assert [secret for secret in (*SECRETS, prepared) if secret in response.text] == [], page


def test_a_player_cannot_undo_its_making_or_read_it_in_the_refusal(cast, prepared):
    response = cast.owner.post("undo", cast.campaign.entries.latest("id").key)
    assert response.status_code in (403, 404)
    assert "Regent" not in response.text


def test_it_exists_once_it_starts(cast, prepared):
    cast.guide.do("start", prepared, as_listed=True)
    assert "The Ashen Regent" in cast.owner.get("fight", prepared).text
