"""A guest who has lost their sign-in, and those who hold the same invite as a removed player."""

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.models import JoinRequest, Membership, User
from library.quotas import QUOTAS
from tests.cast import Cast
from tests.factories import InviteFactory, MembershipFactory
from tests.journal.pens import write
from tests.rules.intrepid.cast import EventCast
from tests.tools.forms import HTMX, signed_in_as
from tests.tools.people import guest_of, words


def ask_for(client, invite, seat):
    """Returns the address of the page that waits."""
    return client.post(f"{invite.get_absolute_url()}again/", {"seat": seat.pk})["Location"]


def answer(guide, word="yes"):
    return guide.post("answer-request", JoinRequest.objects.latest("id").pk, answer=word)


def remove(cast, person):
    cast.guide.post("remove-member", person.membership.pk)


def test_a_returning_guest_asks_for_their_hero_and_one_tap_lets_them_in(cast, invite, guest, client):
    guest.build("Kit", "warden")
    assert "Ask for your hero" in words(client.get(invite.get_absolute_url()))
    assert "Sam plays Kit" in words(client.get(f"{invite.get_absolute_url()}again/"))
    waiting = ask_for(client, invite, guest.membership)
    code = JoinRequest.objects.get().code
    assert code in words(client.get(waiting))
    assert (client.get(waiting, headers=HTMX).status_code, signed_in_as(client)) == (204, None)

    for page in (["party"], ["journal"], ["fight", cast.start()]):
        assert f"asks to carry on as Sam . Their screen shows {code}" in words(cast.guide.get(*page))
        assert "asks to carry on" not in words(cast.owner.get(*page))
    answer(cast.guide)
    assert Client().get(waiting).status_code == 404
    assert client.get(waiting, headers=HTMX)["HX-Refresh"] == "true"
    assert client.get(waiting)["Location"] == cast.campaign.get_absolute_url()
    assert signed_in_as(client) == signed_in_as(guest.client) == guest.user.pk
    assert not JoinRequest.objects.exists()


def test_a_no_is_final_for_that_request_and_the_asker_is_told(cast, invite, guest, client):
    waiting = ask_for(client, invite, guest.membership)
    answer(cast.guide, "no")
    assert "answered or withdrawn already" in answer(cast.guide).text
    assert "The Guide said no" in words(client.get(waiting))
    assert client.post(waiting)["Location"] == invite.get_absolute_url()
    assert signed_in_as(client) is None


def test_only_a_guests_seat_of_this_campaign_can_be_asked_for(cast, invite, guest, client):
    elsewhere = guest_of(InviteFactory(), "Kit")
    for seat in (cast.guide.membership, cast.owner.membership, elsewhere.membership):
        response = client.post(f"{invite.get_absolute_url()}again/", {"seat": seat.pk})
        assert "not at this table" in words(response)
    assert not JoinRequest.objects.exists()


def test_a_yes_opens_no_table_of_another_guide(cast, invite, guest, client):
    theirs = MembershipFactory(campaign=Cast().campaign, user=guest.user)
    hero = guest.build("Kit", "warden")
    write(guest, "Diary", audience="guides")
    step = theirs.campaign.entries.first()
    theirs.campaign.entries.update(author=guest.user)
    waiting = ask_for(client, invite, guest.membership)
    answer(cast.guide)
    client.get(waiting)
    back = User.objects.get(pk=signed_in_as(client))
    assert (str(back), [each.campaign for each in back.memberships.all()]) == ("Sam", [cast.campaign])
    assert cast.campaign.characters.get(key=hero).player.user == back
    assert "Diary" in words(client.get(guest.url("journal")))
    step.refresh_from_db()
    assert step.author == guest.user
    assert guest.client.get(theirs.campaign.get_absolute_url()).status_code == 200


def test_someone_who_joined_afresh_by_mistake_ends_with_one_seat(cast, invite, guest):
    guest.build("Kit", "warden")
    again = guest_of(invite, "Sam")
    assert "Played here before?" in words(again.get("party"))
    again.build("Moss", "warden")
    waiting = ask_for(again.client, invite, guest.membership)
    answer(cast.guide)
    again.client.get(waiting)
    assert signed_in_as(again.client) == signed_in_as(guest.client) == guest.user.pk
    assert sorted(hero.name for hero in guest.membership.heroes) == ["Kit", "Moss"]
    assert cast.campaign.memberships.filter(user__is_guest=True).count() == 1


def test_an_account_takes_the_guests_seat_and_stays_itself(cast, invite, guest):
    waiting = ask_for(cast.stranger.client, invite, guest.membership)
    answer(cast.guide)
    cast.stranger.client.get(waiting)
    guest.membership.refresh_from_db()
    assert guest.membership.user_id == signed_in_as(cast.stranger.client) == cast.stranger.user.pk


@pytest.mark.parametrize("then", ["account", "new link", "removal", "a month"])
def test_a_yes_that_was_not_taken_up_lapses(cast, invite, guest, client, then):
    waiting = ask_for(client, invite, guest.membership)
    answer(cast.guide)
    if then == "account":
        User.objects.filter(pk=guest.user.pk).update(is_guest=False)
    elif then == "a month":
        JoinRequest.objects.update(expires=timezone.now())
    else:
        cast.guide.post("guest-link" if then == "new link" else "remove-member", guest.membership.pk)
    client.get(waiting)
    assert signed_in_as(client) is None


def test_a_yes_does_not_sign_another_guest_out_unasked(cast, invite, guest, client):
    waiting = ask_for(client, invite, guest.membership)
    client.post(InviteFactory().get_absolute_url(), {"name": "Kit"})
    answer(cast.guide)
    assert "Going on signs Kit out here" in words(client.get(waiting))
    client.post(waiting)
    assert signed_in_as(client) == guest.user.pk


def test_a_removed_player_needs_a_yes_or_a_new_invite_in_any_browser(cast, invite, guest, client):
    remove(cast, guest)
    remove(cast, cast.owner)
    for browser in (guest.client, cast.owner.client, client):
        assert "Waiting for the Guide" in words(
            browser.post(invite.get_absolute_url(), {"name": "Max"}, follow=True)
        )
    assert cast.campaign.memberships.count() == 2
    assert words(cast.guide.get("members")).count("asks to join") == 3
    assert "2 more" in words(cast.guide.get("party"))
    guest.client.post(InviteFactory(campaign=cast.campaign).get_absolute_url())
    assert guest.get("party").status_code == 200
    assert JoinRequest.objects.count() == 2


def test_a_friend_with_the_same_link_is_let_in_even_days_later(cast, invite, client):
    remove(cast, cast.owner)
    client.post(invite.get_absolute_url(), {"name": "Kit"})
    assert "Kit is let in" in answer(cast.guide).text
    cast.guide.post("revoke", invite.pk)
    page = client.get(InviteFactory(campaign=cast.campaign).get_absolute_url(), follow=True)
    assert page.context["seat"].membership.user.name == "Kit"


def test_a_removal_guards_a_game_that_is_joined_with_one_form(db, client):
    cast = EventCast()
    invite, troll = InviteFactory(campaign=cast.campaign), cast.seat("player")
    remove(cast, troll)
    members = cast.campaign.memberships.count()
    assert "Waiting for the Guide" in words(
        client.post(invite.get_absolute_url(), {"name": "Max"}, follow=True)
    )
    assert cast.campaign.memberships.count() == members


def test_leaving_guards_nothing_and_the_guide_can_open_a_guarded_link(cast, invite):
    cast.other.post("remove-member", cast.other.membership.pk)
    assert guest_of(invite, "Kit").get("party").status_code == 200
    remove(cast, cast.owner)
    cast.guide.post("open-invite", invite.pk)
    assert guest_of(invite, "Max").get("party").status_code == 200


@pytest.mark.parametrize("way", ["seat", "line", "account"])
def test_a_removal_in_the_admin_guards_the_invites_too(cast, invite, admin, way):
    if way == "line":
        admin.save(cast.owner.user, {"memberships-0-DELETE": "on"})
    else:
        admin.delete(cast.owner.membership if way == "seat" else cast.owner.user)
    assert not Membership.objects.filter(pk=cast.owner.membership.pk).exists()
    invite.refresh_from_db()
    assert invite.asks_first


def test_only_the_guide_lets_a_co_guide_in(cast):
    deputy, link = cast.seat("co-guide"), InviteFactory(campaign=cast.campaign, role="co-guide")
    remove(cast, cast.owner)
    cast.stranger.client.post(link.get_absolute_url())
    assert answer(deputy).status_code == 422
    answer(cast.guide)
    assert cast.stranger.user.memberships.get().role == "co-guide"


def test_requests_are_limited_and_go_with_their_invite(cast, invite, guest, monkeypatch):
    monkeypatch.setattr(QUOTAS[JoinRequest], "most", 2)
    first, second = Client(), Client()
    [waiting] = {ask_for(each, invite, guest.membership) for each in (first, first, second)}
    refused = Client().post(f"{invite.get_absolute_url()}again/", {"seat": guest.membership.pk})
    assert "Ask its Guide to answer them" in words(refused)
    cast.guide.post("revoke", invite.pk)
    assert "asks to" not in words(cast.guide.get("party"))
    assert "its invite was revoked" in words(first.get(waiting))
    assert ask_for(Client(), InviteFactory(campaign=cast.campaign), guest.membership) == waiting
