"""Limits and one-use links in a race. On SQLite a transaction is alone; PostgreSQL needs the locks."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections, transaction
from django.test import Client
from django.utils import timezone

from campaigns.accounts import tokens
from campaigns.models import Campaign, Invite, Membership, User
from characters.models import Character
from combat.models import Encounter
from guidepost.gate.models import Invitation
from guidepost.hosting import links
from journal.models import JournalPage, Night
from library import quotas
from rules.core.refusal import Refusal
from tests.cast import Person
from tests.factories import PASSWORD, CampaignFactory, InviteFactory, MembershipFactory, UserFactory
from tests.tools.people import words

pytestmark = pytest.mark.django_db(transaction=True)
RACERS = 6


def race(act):
    together = Barrier(RACERS, timeout=60)

    def run(number):
        try:
            connections["default"].ensure_connection()
            together.wait()
            return act(number)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(RACERS) as pool:
        return list(pool.map(run, range(RACERS)))


def posts(request, browsers=None):
    """`request` gives each racer's address and fields. Returns the replies, the successes first."""
    browsers = browsers or [Client() for _ in range(RACERS)]
    for browser in browsers:
        browser.raise_request_exception = False  # else one would hear of another's
    return sorted(
        race(lambda number: browsers[number].post(*request(number))), key=lambda r: r.status_code != 302
    )


def statuses(replies):
    return [reply.status_code for reply in replies]


def account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_invites_stop_at_fifty_and_the_refusal_says_what_to_do():
    seat = MembershipFactory(role="guide")
    Invite.objects.bulk_create(Invite(campaign=seat.campaign) for _ in range(49))
    tabs = [Person(seat.campaign, seat.user) for _ in range(RACERS)]
    replies = posts(lambda n: (tabs[n].url("invite"), {"role": "player"}), [tab.client for tab in tabs])
    assert (statuses(replies), Invite.objects.count()) == ([302] + [422] * (RACERS - 1), 50)
    assert "Revoke one first" in words(replies[-1])


def test_guests_stop_at_the_limit_of_members_and_those_refused_leave_nothing(monkeypatch):
    monkeypatch.setattr(quotas.QUOTAS[Membership], "most", 3)
    link = InviteFactory().get_absolute_url()
    posts(lambda number: (link, {"name": "Sam"}))
    assert sorted(map(str, User.objects.all())) == ["Sam", "Sam (2)", "Sam (3)"]


@pytest.mark.parametrize("model", [Character, Encounter, JournalPage, Night])
def test_each_other_quota_holds(monkeypatch, model):
    monkeypatch.setattr(quotas.QUOTAS[model], "most", 1)
    campaign = CampaignFactory()
    needed = {Character: {"hp": 1}, JournalPage: {"title": "Salt"}, Night: {"planned": timezone.now()}}.get(
        model, {}
    )

    def add(number):
        try:
            with transaction.atomic():
                model.objects.create(campaign=campaign, **needed)
        except Refusal as refusal:
            return refusal.reason

    refusals = list(filter(None, race(add)))
    assert (model.objects.count(), len(refusals)) == (1, RACERS - 1)
    assert refusals[0].partition(". ")[2]


def test_one_account_stops_at_its_limit_of_campaigns(monkeypatch):
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 1)
    user, fields = UserFactory(), {"name": "Salt", "system": "easyplay", "foe_hp": "words"}
    posts(lambda number: ("/campaigns/new/", fields), [Person(None, user).client for _ in range(RACERS)])
    assert Campaign.objects.count() == 1


def one_use(kind):
    if kind == "personal":
        return f"/guest/{User.new_guest('Sam').new_link()}/"
    if kind == "reset":
        return tokens.reset_path(UserFactory())
    if kind == "email":
        return tokens.confirm_path(UserFactory(), "ada@example.org")
    if kind == "seat":
        MembershipFactory(user=User.new_guest("Sam"), claim_token="waiting")
        return "/seat/waiting/"
    if kind == "admin":
        return links.admin_path()
    invitation = Invitation(note="Ada")
    token = invitation.new_token()
    invitation.save()
    return f"/invited/{token}/"


@pytest.mark.parametrize("kind", ["personal", "reset", "email", "seat", "admin", "invitation"])
def test_a_one_use_link_works_once(kind):
    link, new = one_use(kind), {"new_password1": PASSWORD, "new_password2": PASSWORD}
    replies = posts(lambda number: (link, account(f"racer{number}") | new))
    assert (statuses(replies), User.objects.count()) == ([302] + [404] * (RACERS - 1), 1)


def test_of_twins_who_sign_up_at_once_one_gets_the_name():
    replies = posts(lambda number: ("/sign-up/", account(("mara", "Mara", "MARA")[number % 3])))
    assert (statuses(replies), User.objects.count()) == ([302] + [200] * (RACERS - 1), 1)


def test_no_other_way_leads_past_a_limit(monkeypatch):
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 1)
    monkeypatch.setattr(quotas.QUOTAS[Invite], "most", 1)
    binned = MembershipFactory(role="guide", campaign__deleted=timezone.now())
    own, heir = MembershipFactory(role="guide", user=binned.user), MembershipFactory(user=binned.user)
    restored = Person(binned.campaign, binned.user).post("restore-campaign")
    assert "Delete one, or hand it over" in words(restored)
    guide = MembershipFactory(role="guide", campaign=heir.campaign)
    handed_over = Person(guide.campaign, guide.user).post("set-role", heir.pk, role="guide")
    assert "guides at most 1" in words(handed_over)
    assert guide.campaign.memberships.get(role="guide") == guide
    revoked = InviteFactory(campaign=own.campaign, revoked=True)
    InviteFactory(campaign=own.campaign)
    revoked.revoked = False
    with pytest.raises(Refusal, match="Revoke one first"):
        revoked.save()
