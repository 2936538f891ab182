"""Co-Guides, handing the Guide's role over, leaving and removing."""

import pytest

from tests.factories import InviteFactory
from tests.tools.forms import assert_pages_open, rows


def role(person):
    return person.user.memberships.values_list("role", flat=True).first()


def test_a_co_guide_has_the_guides_powers_until_made_a_player_again(cast):
    prepared, member = cast.prepare(), cast.owner.membership.pk
    cast.guide.post("set-role", member, role="co-guide")
    assert cast.owner.get("fight", prepared).status_code == 200
    assert cast.owner.send("award-tags", amount=1).status_code == 200
    cast.guide.post("set-role", member, role="player")
    assert cast.owner.get("fight", prepared).status_code == 404
    assert cast.owner.send("award-tags", amount=1).status_code == 403


def test_a_co_guide_changes_no_role_and_removes_no_guide(cast):
    deputy, second = cast.seat("co-guide"), cast.seat("co-guide")
    before = rows()
    assert deputy.post("set-role", deputy.membership.pk, role="guide").status_code == 403
    assert deputy.post("set-role", cast.owner.membership.pk, role="co-guide").status_code == 403
    assert deputy.post("remove-member", cast.guide.membership.pk).status_code == 403
    assert deputy.post("remove-member", second.membership.pk).status_code == 403
    assert rows() == before
    deputy.post("remove-member", cast.owner.membership.pk)
    assert role(cast.owner) is None


def test_the_guide_can_leave_only_after_handing_the_role_over(cast):
    own = cast.guide.membership.pk
    assert "Hand that role to someone else first" in cast.guide.post("remove-member", own).text
    assert cast.guide.post("set-role", own, role="player").status_code == 403
    cast.guide.post("set-role", cast.owner.membership.pk, role="guide")
    assert (role(cast.guide), role(cast.owner)) == ("co-guide", "guide")
    assert cast.guide.post("remove-member", own)["Location"] == "/"
    assert role(cast.guide) is None


@pytest.mark.parametrize(("wanted", "cause"), [("guide", "Sam needs an account"), ("king", "Pick a role")])
def test_a_role_that_cannot_be_given_is_refused_in_words(cast, guest, wanted, cause):
    cast.guide.post("set-role", guest.membership.pk, role=wanted)
    assert cause in cast.guide.get("members").text
    assert (role(cast.guide), role(guest)) == ("guide", "player")


@pytest.mark.parametrize("who", ["owner", "guide"])
def test_after_leaving_or_removal_the_hero_stays_and_the_campaign_is_closed(cast, who):
    cast.start()
    cast.guide.do("call-check", heroes=[cast.bram])
    person, member = getattr(cast, who), cast.owner.membership.pk
    assert "The heroes stay" in person.get("remove-member", member).text
    assert role(cast.owner) == "player"
    person.post("remove-member", member)
    assert cast.owner.get("party").status_code == 404
    assert cast.owner.send("damage", target=cast.bram, amount=1).status_code == 404
    assert cast.campaign.characters.get(key=cast.bram).player is None
    assert_pages_open(cast, ["guide", "other"])


@pytest.mark.parametrize("route", ["set-role", "remove-member"])
def test_a_co_guide_who_loses_the_role_cannot_take_it_back_by_the_old_link(cast, invite, route):
    link = InviteFactory(campaign=cast.campaign, role="co-guide").get_absolute_url()
    cast.stranger.client.post(link)
    cast.guide.post(route, cast.stranger.user.memberships.get().pk, role="player")
    assert cast.stranger.client.post(link).status_code == 404
    assert "co-Guide invites are revoked" in cast.guide.get("members").text
    assert list(cast.campaign.invites.filter(revoked=False)) == [invite]
