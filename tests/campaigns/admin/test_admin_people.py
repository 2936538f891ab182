"""Users, campaigns, memberships and invites in the admin."""

from campaigns.models import Campaign, Invite, Membership, User
from tests.cast import Person
from tests.factories import CampaignFactory
from tests.tools.forms import rows


def line_of(shown, prefix, row):
    return next(
        k.removesuffix("-id")
        for k, v in shown.items()
        if k.startswith(prefix) and k.endswith("-id") and v == str(row.pk)
    )


def test_a_user_made_here_can_sign_in_and_be_renamed(admin, client):
    admin.save(User, {"username": "ada", "password1": "seven dry wells", "password2": "seven dry wells"})
    assert client.login(username="ada", password="seven dry wells")
    admin.save(User.objects.get(username="ada"), {"name": "Ada"})
    assert User.objects.get(username="ada").name == "Ada"


def test_a_campaign_made_here_with_its_guide_and_an_invite_can_be_played(cast, admin):
    user = cast.stranger.user
    shown = admin.with_new(admin.shown(Campaign), "memberships", user=user.pk, role="guide")
    assert admin.save(Campaign, {"name": "Ash"}, admin.with_new(shown, "invites")).status_code == 302
    campaign = Campaign.objects.get(name="Ash")
    guide = Person(campaign, user, campaign.memberships.get())
    assert guide.client.post(guide.url("ready-hero"), follow=True).status_code == 200
    assert guide.get("settings").status_code == 200
    link = campaign.invites.get().get_absolute_url()
    assert cast.owner.client.post(link, follow=True).context["campaign"].pk == campaign.pk


def test_an_option_that_the_game_lacks_is_refused(cast, admin):
    response = admin.save(cast.campaign, {"threshold": 13})
    assert list(response.context["adminform"].form.errors) == ["threshold"]
    assert Campaign.objects.get().options == cast.campaign.options


def test_a_stale_campaign_page_changes_only_what_was_edited(cast, admin):
    shown = admin.shown(cast.campaign)
    cast.guide.do("set-vehicle", name="Cart")
    cast.guide.post("settings", name="Ash", genre="fantasy", foe_hp="none", threshold="16")
    cast.guide.post("set-role", cast.owner.membership.pk, role="co-guide")
    assert admin.save(cast.campaign, {"name": "Salt", "foe_hp": "words"}, shown).status_code == 200
    assert admin.save(cast.campaign, {"genre": "modern"}, shown).status_code == 302
    scene = cast.scene()
    assert (cast.campaign.name, scene.genre, scene.foe_hp, scene.options.threshold) == (
        "Ash",
        "modern",
        "none",
        16,
    )
    assert len(scene.world.vehicles) == 1
    assert cast.owner.user.memberships.get().role == "co-guide"


def test_memberships_and_invites_are_added_changed_and_deleted(cast, admin):
    admin.save(Membership, {"campaign": cast.campaign.pk, "user": cast.stranger.user.pk})
    admin.save(Invite, {"campaign": cast.campaign.pk})
    member, invite = cast.stranger.user.memberships.get(), Invite.objects.get()
    assert invite.get_absolute_url() in admin.client.get(admin.url(invite, "change")).text
    admin.save(member, {"role": "co-guide"})
    admin.save(invite, {"revoked": "on"})
    assert cast.stranger.get("settings").status_code == 200
    assert cast.anonymous.client.get(invite.get_absolute_url()).status_code == 404
    admin.delete(member)
    admin.delete(invite)
    assert (cast.stranger.get("party").status_code, Invite.objects.count()) == (404, 0)


def test_seats_that_cannot_be_are_refused_by_every_way_in(cast, guest, admin):
    campaign, member, elsewhere = cast.campaign, cast.owner.membership, CampaignFactory()
    of_campaign, of_user, empty = admin.shown(campaign), admin.shown(member.user), admin.shown(Campaign)
    for person in (cast.owner, cast.other):
        empty = admin.with_new(empty, "memberships", user=person.user.pk, role="guide")
    line = line_of(of_campaign, "memberships", member)
    before = rows()
    for response, cause in [
        (admin.save(member, {"role": "guide"}), "has one Guide"),
        (admin.save(campaign, {f"{line}-role": "guide"}), "has one Guide"),
        (admin.save(member.user, {"memberships-0-role": "guide"}), "has one Guide"),
        (admin.save(Campaign, {"name": "Ash"}, empty), "has one Guide"),
        (admin.save(member, {"user": cast.other.user.pk}), "already exists"),
        (
            admin.save(member.user, {}, admin.with_new(of_user, "memberships", campaign=campaign.pk)),
            "duplicate",
        ),
        (admin.save(member.user, {"memberships-0-campaign": elsewhere.pk}), "cannot move"),
        (admin.save(guest.membership, {"role": "co-guide"}), "needs an account"),
    ]:
        assert response.status_code == 200, cause
        assert cause in response.text
    assert rows() == before


def test_the_guides_role_changes_hands_in_one_save_whatever_the_order_of_the_lines(cast, admin):
    for old, new in ((cast.guide, cast.other), (cast.other, cast.guide)):
        shown = admin.shown(cast.campaign)
        old_line, new_line = (line_of(shown, "memberships", each.membership) for each in (old, new))
        admin.save(cast.campaign, {f"{old_line}-role": "player", f"{new_line}-role": "guide"}, shown)
        assert cast.campaign.memberships.get(role="guide") == new.membership


def test_save_as_new_which_no_page_offers_is_answered_by_the_form(cast, admin):
    for row in (cast.campaign, cast.guide.user):
        assert admin.client.post(admin.url(row, "change"), {"_saveasnew": "1"}).status_code == 200
