from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group

from campaigns.models import Membership, User
from tests.cast import Person
from tests.factories import PASSWORD, MembershipFactory, UserFactory
from tests.journal.pens import write
from tests.library.archives.tools import exported, files_of, imported, zipped
from tests.tools.forms import error_by, form_values
from tests.tools.people import guest_of, words


def names(campaign):
    return [str(each) for each in campaign.memberships.order_by("id")]


def test_an_email_address_as_a_username_reaches_no_page_and_no_export(cast):
    seat = MembershipFactory(campaign=cast.campaign, user__username="mara@example.org")
    mara = Person(cast.campaign, seat.user, seat)
    mara.build("Kit", "warden")
    mara.send("roll-dice", dice="1d6")
    write(mara, "Diary")
    assert str(seat) == "mara"
    for page in ("members", "party", "history", "export-rolls"):
        assert b"example.org" not in cast.guide.get(page).getvalue(), page
    assert not [name for name, data in files_of(exported(cast.campaign)).items() if b"example.org" in data]


def test_an_export_that_names_someone_by_their_address_does_not_pass_it_on(cast):
    files = files_of(exported(cast.campaign))
    files["guidepost.json"] = files["guidepost.json"].replace(
        f'"{cast.owner.user}"'.encode(), b'"mara@example.org"'
    )
    assert "mara" in names(imported(zipped(files), cast.stranger.user))


def test_namesakes_are_told_apart_wherever_they_are_named(cast, invite, guest):
    second, _ = guest_of(invite, "sam"), guest_of(invite, "Sam")
    assert names(cast.campaign)[-3:] == ["Sam", "sam (2)", "Sam (3)"]
    assert "so you are sam (2)" in words(second.get("party"))
    second.build("Kit", "warden")
    assert "sam (2)" in words(cast.guide.get("history"))
    cast.owner.client.post("/account/", {"name": "Sam"})
    second.client.post("/account/", {"name": "Samwise"})
    assert [names(cast.campaign)[index] for index in (1, 3, 4, 5)] == ["Sam (4)", "Sam", "Samwise", "Sam (3)"]


def test_the_upgrade_numbers_namesakes_and_takes_addresses_out_of_guests_names(cast):
    given = ("Sam", "SAM", "mara@example.org", "DJ@Home")
    guests = [UserFactory(name=name, is_guest=True) for name in given]
    Membership.objects.bulk_create(Membership(campaign=cast.campaign, user=each) for each in guests)
    elsewhere = MembershipFactory(user__name="Sam")
    import_module("campaigns.migrations.0008_names_at_the_table").rename(apps, None)
    assert names(cast.campaign)[3:] == ["Sam", "SAM (2)", "mara", "DJ@Home"]
    assert names(elsewhere.campaign) == ["Sam"]


@pytest.mark.parametrize(("page", "field"), [("/account/", "name"), ("/account/email/", "email")])
def test_a_stale_account_form_puts_nothing_back(cast, page, field):
    user, client = cast.owner.user, cast.owner.client
    stale = form_values(client.get(page)) | {"password": PASSWORD}
    client.post(page, stale | {field: "new@example.org"})
    assert client.post(page, stale).status_code == 302
    assert "new@example.org" in error_by(client.post(page, stale | {field: "other@example.org"}), field)
    user.refresh_from_db()
    assert getattr(user, field) == "new@example.org"


def test_a_stale_admin_page_of_a_user_puts_nothing_back(cast, admin):
    user, (gained, given) = cast.owner.user, (Group.objects.create(name=name) for name in "ab")
    stale = admin.shown(user)
    assert user.password not in stale.values()
    User.objects.filter(pk=user.pk).update(name="Mara", is_active=False)
    user.groups.add(gained)
    assert admin.save(user, {"email": "mara@example.org", "groups": given.pk}, stale).status_code == 302
    user.refresh_from_db()
    assert (user.name, user.is_active, user.email) == ("Mara", False, "mara@example.org")
    assert set(user.groups.all()) == {gained, given}
    assert user.check_password(PASSWORD)
