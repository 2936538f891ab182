"""One's own account: its name, its email address, a forgotten password, and deleting it."""

import re
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from campaigns.accounts import tokens
from campaigns.models import Campaign, Entry, User
from tests.factories import PASSWORD, UserFactory
from tests.tools.forms import assert_pages_open, error_by, form_values, rows, shared_links, signed_in_as

NEW = dict.fromkeys(("new_password1", "new_password2"), "seven dry wells")


@pytest.fixture
def smtp(settings, mailoutbox):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.example.org", "https://table.example.org"
    return mailoutbox


def link_in(letter):
    return re.search(r"https://table\.example\.org(/\S+)", letter.body)[1]


def test_a_name_can_be_changed_and_a_guest_must_keep_one(cast, guest):
    guest.client.post("/account/", {"name": "Samwise"})
    assert "Samwise" in cast.guide.get("members").text
    assert "Type a name" in error_by(guest.client.post("/account/", {"name": " "}), "name")


def test_an_address_counts_once_confirmed_and_then_resets_the_password_once(cast, client, smtp):
    user, phone = cast.owner.user, cast.owner.client
    wrong = phone.post("/account/email/", {"email": "ada@example.org", "password": "wrong"})
    assert (error_by(wrong, "password").strip(), smtp) == ("That is not your password. Type it again.", [])
    phone.post("/account/email/", {"email": "ada@example.org", "password": PASSWORD})
    assert client.get(link_in(smtp[0])).status_code == 200
    assert User.objects.get(pk=user.pk).email == ""
    client.post(link_in(smtp[0]))
    assert client.post(link_in(smtp[0])).status_code == 404

    answers = [
        client.post("/password/forgot/", {"who": who}, follow=True).context["messages"]
        for who in ("ADA@example.org", user.username, "nobody", cast.other.user.username)
    ]
    assert len({str(list(answer)[-1]) for answer in answers}) == 1
    assert [letter.to for letter in smtp] == [["ada@example.org"]] * 3
    assert client.post(link_in(smtp[1]), NEW)["Location"] == "/"
    assert (signed_in_as(client), signed_in_as(phone)) == (user.pk, None)
    assert [Client().post(link_in(letter), NEW).status_code for letter in smtp[1:]] == [404, 404]


def test_a_link_is_for_one_person_one_purpose_and_one_day(cast, client, monkeypatch):
    ada, other = cast.owner.user, cast.other.user
    reset, confirm = tokens.reset_path(ada), tokens.confirm_path(ada, "ada@example.org")
    theirs = tokens.confirm_path(other, "eve@example.org")
    for bad in (
        reset.replace(f"/{ada.pk}-", f"/{other.pk}-"),
        confirm.partition("_")[0].replace("confirm", "reset") + "/",
        f"{confirm.partition('_')[0]}_{theirs.partition('_')[2]}",
        "/reset/x/",
        f"/reset/{10**30}-a-b/",
        "/confirm/1-a-b_a/",
    ):
        assert client.get(bad).status_code == 404, bad
    assert client.get(reset).status_code == 200
    monkeypatch.setattr(tokens._Tokens, "_now", lambda self: datetime.now() + timedelta(hours=25))
    assert client.get(reset).status_code == 404


def test_a_mail_server_that_is_down_is_admitted_to(db, client, smtp, monkeypatch):
    def refuse(self):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailBackend, "open", refuse)
    assert "could not be sent" in client.post("/password/forgot/", {"who": "nobody"}).text


def test_with_no_mail_server_the_admin_issues_a_link_and_can_revoke_it(cast, client, admin):
    def act(action):
        return admin.client.post(
            admin.url(User, "changelist"), {"action": action, "_selected_action": cast.owner.user.pk}
        )

    def issue():
        return urlsplit(shared_links(act("issue_links"))[0]).path

    assert "Ask its admin" in client.get("/password/forgot/").text
    replaced, revoked = issue(), issue()
    assert [client.get(path).status_code for path in (replaced, revoked)] == [404, 200]
    act("revoke_links")
    assert client.get(revoked).status_code == 404
    client.post(issue(), NEW)
    assert signed_in_as(client) == cast.owner.user.pk


def test_players_and_guests_delete_their_accounts_and_the_heroes_stay(cast, guest):
    entries = Entry.objects.count()
    assert cast.owner.client.post("/account/delete/", {"password": "wrong"}).status_code == 200
    cast.owner.client.post("/account/delete/", {"password": PASSWORD})
    guest.client.post("/account/delete/")
    assert not User.objects.filter(pk__in=[cast.owner.user.pk, guest.user.pk]).exists()
    assert (Entry.objects.count(), cast.hero(cast.bram).name) == (entries, "Bram")
    assert_pages_open(cast, ["guide", "other"])


def test_a_guide_who_leaves_must_say_what_becomes_of_each_campaign(cast, guest):
    alone = Campaign.objects.create(name="Alone")
    alone.memberships.create(user=cast.guide.user, role="guide")
    shared, own, laptop = f"campaign-{cast.campaign.pk}", f"campaign-{alone.pk}", cast.guide.client
    shown, before = form_values(laptop.get("/account/delete/")) | {"password": PASSWORD}, rows()
    assert "Say what becomes" in error_by(laptop.post("/account/delete/", shown), own)
    assert error_by(
        laptop.post("/account/delete/", shown | {own: "delete", shared: guest.membership.pk}), shared
    )
    assert rows() == before
    laptop.post("/account/delete/", shown | {own: "delete", shared: cast.other.membership.pk})
    assert Campaign.objects.get().memberships.get(role="guide") == cast.other.membership
    assert signed_in_as(laptop) is None


def test_the_admin_cannot_leave_a_campaign_without_a_guide(cast, admin):
    helper, seat = cast.seat("co-guide"), cast.guide.membership
    before = rows()
    for response in (
        admin.delete(seat),
        admin.save(seat, {"role": "player"}),
        admin.save(seat.user, {"memberships-0-DELETE": "on"}),
    ):
        assert "needs its Guide" in response.text
    everyone = [member.user_id for member in cast.campaign.memberships.all()]
    chosen = {"action": "delete_selected", "_selected_action": everyone, "post": "yes"}
    assert "nobody else could guide" in admin.client.post(admin.url(User, "changelist"), chosen).text
    assert rows() == before
    assert f"{helper.user} becomes its Guide" in admin.client.get(admin.url(seat.user, "delete")).text
    admin.delete(seat.user)
    assert cast.campaign.memberships.get(role="guide") == helper.membership


def test_staff_who_may_edit_users_get_no_link_into_a_superusers_account(admin):
    boss = UserFactory(is_superuser=True)
    User.objects.filter(pk=admin.user.pk).update(is_superuser=False)
    admin.user.user_permissions.add(admin.user.user_permissions.model.objects.get(codename="change_user"))
    chosen = {"action": "issue_links", "_selected_action": boss.pk}
    assert "only a superuser" in admin.client.post(admin.url(User, "changelist"), chosen, follow=True).text
