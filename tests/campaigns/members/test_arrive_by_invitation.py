"""Where accounts are by invitation, every page says what to do, and no link leads only to a refusal."""

import pytest
from django.contrib.sessions.models import Session

from guidepost.hosting import links
from tests.factories import PASSWORD, InviteFactory
from tests.library.archives.tools import exported, imported
from tests.tools.forms import rows
from tests.tools.people import words

ACCOUNT = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def _by_invitation(db, settings):
    settings.SIGN_UP = "invitation"


def test_the_first_guide_is_led_to_an_account_and_to_inviting_the_next(client):
    pages = ("/", "/sign-in/", "/sign-up/")
    assert all("guidepost admin-link" in words(client.get(page)) for page in pages)
    home = words(client.post(links.admin_path(), ACCOUNT, follow=True))
    assert "Start a campaign" in home
    assert "Invite another Guide" in home
    client.logout()
    assert all("ask its admin for an invitation" in words(client.get(page)) for page in pages)


def test_signing_up_is_offered_only_where_it_works(cast, invite, guest, client, settings):
    deputy = InviteFactory(campaign=cast.campaign, role="co-guide").get_absolute_url()

    def offered():
        pages = [client.get("/sign-in/"), client.get(f"/sign-in/?next={invite.get_absolute_url()}")]
        pages += [client.get(deputy), guest.client.get("/account/")]
        return ['href="/sign-up/' in page.text for page in pages]

    assert offered() == [False, True, True, True]
    settings.SIGN_UP = "closed"
    assert offered() == [False] * 4


def test_the_guide_of_an_imported_campaign_can_make_the_account_that_their_seat_takes(cast, client):
    seat = imported(exported(cast.campaign), None).memberships.get(role="guide")
    link = f"/seat/{seat.claim_token}/"
    assert client.post(f"/sign-up/?next={link}", ACCOUNT)["Location"] == link


def test_a_removed_players_link_makes_no_account(cast, invite, guest, client):
    cast.guide.post("remove-member", guest.membership.pk)
    for browser in (client, guest.client):
        assert browser.post(f"/sign-up/?next={invite.get_absolute_url()}", ACCOUNT).status_code == 403


def test_a_stranger_with_no_link_stores_nothing(cast, client):
    before = rows(), Session.objects.count()
    pages = ["/sign-up/", "/sign-up/?next=/join/guess/", "/sign-up/?next=/seat/guess/", "/join/guess/again/"]
    for page in [*pages, "/campaigns/new/", "/campaigns/import/", f"/waiting/{cast.campaign.pk}/"]:
        client.post(page, ACCOUNT | {"name": "Eve", "seat": 1})
    assert (rows(), Session.objects.count()) == before
