"""What the admin's front page offers."""

from urllib.parse import urlsplit

from django.contrib.auth.models import Permission

from campaigns.chat import writing
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, User
from characters.models import Character
from combat.models import Encounter
from journal.models import JournalPage
from places.models import Place
from tests.journal.pens import write
from tests.library.archives.tools import dig
from tests.tools.forms import rows, shared_links, signed_in_as
from tests.tools.reading import ok


def test_a_guest_is_found_by_their_hero_and_gets_a_link_that_signs_the_lost_phone_out(
    cast, guest, admin, client
):
    Character.objects.filter(key=cast.bram).update(player=guest.membership)
    people = admin.url(User, "changelist")
    assert list(admin.client.get(people, {"q": "Bram"}).context["cl"].result_list) == [guest.user]
    [link] = shared_links(
        admin.client.post(people, {"action": "issue_links", "_selected_action": guest.user.pk})
    )
    client.post(urlsplit(link).path)
    assert (signed_in_as(client), guest.get("party").status_code) == (guest.user.pk, 302)


def test_whatever_was_deleted_is_restored_from_one_page_though_the_computer_guides(cast, admin):
    cast.prepare()
    dig(cast)
    write(cast.guide, "Mill")
    Campaign.objects.update(computer="guide")
    things = [Character.objects.get(key=cast.bram), Encounter.objects.first(), JournalPage.objects.get()]
    things += [Place.objects.filter(lasting=True).first(), cast.campaign]
    for row in things:
        admin.delete(row)
    assert [row for row, _ in admin.client.get("/admin/deleted/").context["found"]] == things[::-1]
    for row in things:
        assert admin.url(row, "restore") in admin.client.get(admin.url(row, "change")).text
        admin.client.post(admin.url(row, "restore"))
        row.refresh_from_db()
        assert row.deleted is None, row
    assert "no longer in" in ok(admin.client.post(admin.url(cast.campaign, "restore"), follow=True))
    assert things[0].player == cast.owner.membership
    assert cast.campaign.invites.filter(revoked=False).count() == 1


def test_a_campaign_gets_another_guide_and_the_old_one_stays_or_leaves(cast, guest, admin):
    url, seats = admin.url(cast.campaign, "guide"), cast.campaign.memberships
    spare_key = cast.campaign.invites.create(role="co-guide")
    assert admin.client.post(url, {"person": guest.user.pk}).context["form"].errors
    admin.client.post(url, {"person": cast.stranger.user.pk})
    assert [seats.get(user=each.user).role for each in (cast.guide, cast.stranger)] == ["co-guide", "guide"]
    admin.client.post(url, {"person": cast.owner.user.pk, "leaves": "on"})
    assert (seats.get(role="guide"), cast.stranger.get("party").status_code) == (cast.owner.membership, 404)
    assert cast.stranger.client.get(spare_key.get_absolute_url()).status_code == 404


def test_an_offensive_line_and_a_heros_name_go_from_all_that_players_read(cast, admin):
    writing.say(Seat(cast.owner.membership), "Something vile")
    cast.guide.do("award-tags", to=cast.bram)
    admin.delete(ChatLine.objects.get())
    assert ChatLine.objects.values_list("text", "deleted").get() == ("", True)
    admin.save(Character.objects.get(key=cast.bram), {"name": "Kit"})
    for route in ("history", "loot"):
        assert ("Kit" in (page := ok(cast.other.get(route))), "Bram" in page) == (True, False), route
    assert "from Bram to Kit" in ok(cast.guide.get("history"))


def test_backups_are_listed_and_staff_get_only_what_they_have_the_right_to(cast, admin, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    (file := tmp_path / "backups" / "daily-2026-12-24.zip").touch()
    assert f'guidepost restore "{file}" --replace' in ok(admin.client.get("/admin/backups/"))

    admin.delete(cast.campaign)
    User.objects.filter(pk=admin.user.pk).update(is_superuser=False)
    admin.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    line = cast.campaign.chat.create(text="Hello")
    before = rows()
    closed = ["/admin/backups/", admin.url(line, "delete")]
    closed += [admin.url(cast.campaign, action) for action in ("restore", "guide")]
    assert {admin.client.post(url, {"post": "yes"}).status_code for url in closed} == {403}
    assert (admin.client.get("/admin/deleted/").context["found"], rows()) == ([], before)
