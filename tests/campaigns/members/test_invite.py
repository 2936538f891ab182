import pytest
import segno

from tests.factories import InviteFactory
from tests.tools.forms import shared_links


def roles(cast, person):
    return list(cast.campaign.memberships.filter(user=person.user).values_list("role", flat=True))


@pytest.mark.parametrize("role", ["player", "co-guide"])
def test_a_link_seats_whoever_accepts_it_once(cast, role):
    cast.guide.post("invite", role=role)
    [link] = shared_links(cast.guide.get("members"))
    assert cast.campaign.name in cast.stranger.client.get(link).text
    assert roles(cast, cast.stranger) == []
    for _ in range(2):
        assert cast.stranger.client.post(link)["Location"] == cast.campaign.get_absolute_url()
    assert roles(cast, cast.stranger) == [role]


def test_the_guide_who_opens_their_own_link_stays_the_guide(cast, invite):
    cast.guide.client.post(invite.get_absolute_url())
    assert roles(cast, cast.guide) == ["guide"]


def test_no_link_makes_a_second_guide(cast):
    response = cast.guide.client.post(cast.guide.url("invite"), {"role": "guide"}, follow=True)
    assert "An invite is for players or for co-Guides." in response.text
    assert not cast.campaign.invites.exists()


def test_a_revoked_link_stops_working_and_those_who_joined_stay(cast, invite, guest):
    cast.guide.post("revoke", invite.pk)
    response = cast.stranger.client.post(invite.get_absolute_url())
    assert response.status_code == 404
    assert "revoked" in response.text
    assert cast.campaign.name not in response.text
    assert (roles(cast, cast.stranger), roles(cast, guest)) == ([], ["player"])
    assert shared_links(cast.guide.get("members")) == []


def test_players_do_not_see_the_links(cast, invite):
    assert invite.token not in cast.owner.get("members").text


def test_a_co_guide_deals_only_in_player_invites(cast, invite):
    deputy, for_deputies = cast.seat("co-guide"), InviteFactory(campaign=cast.campaign, role="co-guide")
    assert shared_links(deputy.get("members")) == [f"http://testserver/join/{invite.token}/"]
    assert deputy.post("invite", role="co-guide").status_code == 403
    assert deputy.post("revoke", for_deputies.pk).status_code == 404
    assert deputy.post("invite", role="player").status_code == 302
    assert deputy.post("revoke", invite.pk).status_code == 302


def test_a_co_guide_invite_takes_an_account(cast, guest):
    link = InviteFactory(campaign=type(cast)().campaign, role="co-guide").get_absolute_url()
    assert "takes an account" in cast.anonymous.client.post(link, {"name": "Kit"}).text
    assert guest.client.post(link)["Location"] == f"/sign-up/?next={link}"
    assert guest.user.memberships.count() == 1


@pytest.mark.parametrize(
    ("host", "lan", "origin", "warned"),
    [
        ("127.0.0.1:8000", "", "http://127.0.0.1:8000", True),
        ("localhost:8000", "http://192.0.2.7:8000", "http://192.0.2.7:8000", False),
        ("testserver", "http://192.0.2.7:8000", "http://testserver", False),
    ],
)
def test_the_link_and_its_qr_code_use_an_address_that_phones_reach(
    cast, invite, settings, host, lan, origin, warned
):
    settings.LAN_ORIGIN = lan
    response = cast.guide.client.get(cast.guide.url("members"), headers={"Host": host})
    link = f"{origin}/join/{invite.token}/"
    assert shared_links(response) == [link]
    modules = segno.make(link, error="m").svg_inline().rpartition(' d="')[2]
    assert modules in response.text
    assert ("works only on this computer" in response.text) == warned
