import pytest

from tests.tools.forms import rows


@pytest.fixture
def fight(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True)
    return fight


def test_the_guide_sees_what_a_player_sees_until_they_stop(cast, fight, invite):
    page = cast.guide.url("fight", fight)
    assert cast.guide.post("view-as", member=cast.owner.membership.pk, next=page)["Location"] == page
    text = cast.guide.get("fight", fight).text
    assert f"You see what {cast.owner.user} sees." in text
    assert "Lurker" not in text + cast.guide.get("history").text
    assert invite.token not in cast.guide.get("members").text
    cast.guide.post("view-as", member="")
    assert "Lurker" in cast.guide.get("fight", fight).text


def test_nothing_can_be_done_meanwhile_and_the_refusal_says_why(cast):
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    before = rows()
    for response in (cast.guide.send("damage", target=cast.bram, amount=1), cast.guide.get("settings")):
        assert response.status_code == 403
        assert "You are viewing as a player" in response.text
    assert rows() == before


def test_a_page_that_players_cannot_open_leads_back_to_the_guides_view(cast):
    secret = cast.prepare()
    cast.guide.post("view-as", member=0)
    for response in (cast.guide.get("fight", secret), cast.guide.get("homebrew")):
        assert f'name="next" value="{response.request["PATH_INFO"]}"' in response.text
    assert "Players cannot see this page" in cast.guide.get("fight", secret).text
    assert "Guide’s view" not in cast.owner.get("fight", secret).text


def test_someone_who_is_no_player_here_is_viewed_as_a_player_with_no_hero(cast, fight):
    for member in (0, cast.seat("co-guide").membership.pk, type(cast)().owner.membership.pk):
        cast.guide.post("view-as", member=member)
        text = cast.guide.get("fight", fight).text
        assert "You see what a player sees." in text
        assert "Lurker" not in text


def test_a_co_guide_made_a_player_meanwhile_is_simply_that_player(cast):
    deputy = cast.seat("co-guide")
    deputy.post("view-as", member=cast.owner.membership.pk)
    cast.guide.post("set-role", deputy.membership.pk, role="player")
    assert "You see what" not in deputy.get("party").text
    assert deputy.send("damage", target=cast.bram, amount=1).status_code == 403
    assert deputy.send("roll-dice", dice="d6").status_code == 200
