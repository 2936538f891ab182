"""While the computer guides, the owner knows what a player knows, and keeps the housekeeping."""

import io
import re
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaigns.models import Campaign, User
from journal import writing
from journal.readers import Reader
from library.packs import opening
from library.views.starting import start_with_computer
from tests.campaigns.computer.stepping import hand_over
from tests.cast import Person
from tests.guidepost.access import MEMBERS, WRONG_METHOD
from tests.guidepost.test_url_access import ACCESS, scene  # noqa: F401
from tests.library.archives.tools import exported, imported
from tests.tools.forms import form_values
from tests.tools.people import words
from tests.tools.reading import ok, refusal, text

pytestmark = [pytest.mark.django_db, pytest.mark.once]

HOUSEKEEPING = {
    *("settings", "guide-seat", "delete-campaign", "share-screen", "hand-over", "undo", "redo"),
    *("invite", "revoke", "open-invite", "answer-request", "set-role", "remove-member", "guest-link"),
    *("invite-friend", "chat-line", "discord", "discord-act"),
    *("chat-link", "chat-portrait"),  # of a whisper to them
}
# What the owner has and a newcomer lacks: their menu, Undo, a request to join, an unread page, a whisper.
OWNERS_WORDS = """Campaign settings Take the Guide s seat Undo Redo this Undone Nothing to
undo redo Kit asks join Their screen shows Let in Turn down Diary Invite friend whispers See Nowhere"""


def vocabulary(response):
    if response.streaming:
        data = b"".join(response.streaming_content)
        if data.startswith(b"PK"):
            data = b" ".join(
                ZipFile(io.BytesIO(data)).read(name) for name in ZipFile(io.BytesIO(data)).namelist()
            )
        return set(re.findall(r"[A-Za-z]+", data.decode(errors="ignore")))
    return set(re.findall(r"[A-Za-z]+", words(response))) if "html" in response["Content-Type"] else set()


def write(person, title, body, audience="all"):
    member = person.campaign.memberships.get(pk=person.membership.pk)
    return writing.create(Reader.of(member), writing.Draft(title, body, "note"), audience)


@pytest.mark.thorough
def test_every_route_gives_the_owner_what_it_gives_a_player(cast, scene):  # noqa: F811
    player, secret = cast.seat("player"), write(cast.guide, "Plot", "The butler.", "guides")
    half = write(cast.guide, "Mill", "It grinds. %%Bones.%% [[Plot|The wheel]]")
    cast.guide.do("add-foes", scene.fight, name="Lurker", hidden=True)
    hand_over(cast.campaign)
    routes = {
        reverse(name, args=[getattr(scene, part) for part in parts.split()]): (name, get, post)
        for name, (parts, get, post, _) in ACCESS.items()
        if parts.startswith("campaign") and name not in HOUSEKEEPING
    }
    for name in ("journal-page", "edit-page", "page-versions"):
        routes |= {cast.guide.url(name, page.key): (name, MEMBERS, MEMBERS) for page in (secret, half)}
    routes[cast.guide.url("journal") + "?q=bones"] = ("search", MEMBERS, MEMBERS)
    for word in ("bones", "butler", "lurker"):
        routes[cast.guide.url("search") + f"?q={word}"] = ("search", MEMBERS, MEMBERS)
    allowed, extra = set(re.findall(r"\w+", f"{OWNERS_WORDS} {cast.guide.user}")), {}
    for url, (name, get, post) in routes.items():
        if post[1:3] == (403, 403):
            assert cast.guide.client.post(url).status_code == 403, name
        if get == WRONG_METHOD:
            continue
        theirs, players = (each.client.get(url) for each in (cast.guide, player))
        assert theirs.status_code == players.status_code, name
        if theirs.status_code == 200 and name in ("members", "data", "hero"):  # these have housekeeping
            assert not vocabulary(theirs) & {"Lurker", "butler", "Bones"}
        elif theirs.status_code == 200:
            extra[url] = vocabulary(theirs) - vocabulary(players) - allowed
    assert len(extra) > 30
    assert {url: found for url, found in extra.items() if found} == {}


def test_an_adventures_hidden_text_is_not_its_owners(cast):
    start_with_computer(cast.stranger.user, opening.shipped("starter"))
    campaign = cast.stranger.user.memberships.get().campaign
    assert not campaign.pages.exclude(author=None).exists()
    assert not Reader.of(campaign.memberships.get()).pages().filter(title="Start here").exists()


def test_the_owner_reads_what_they_hid_as_a_player_and_can_be_chosen(cast):
    hand_over(cast.campaign)
    page = write(cast.guide, "Diary", "Rain. %%I fear Bram.%%")
    assert "I fear Bram." in text(cast.guide.get("journal-page", page.key))
    assert "I fear Bram." not in text(cast.owner.get("journal-page", page.key))
    assert str(cast.guide.user) in text(cast.owner.get("new-page"))


def test_the_owner_keeps_the_housekeeping_and_builds_a_hero_of_their_own(cast, invite):
    hand_over(cast.campaign)
    assert invite.token in cast.guide.get("members").text
    assert invite.token not in cast.owner.get("members").text
    settings = form_values(cast.guide.get("settings")) | {"pace": Campaign.Pace.SLOW}
    assert cast.guide.post("settings", **settings).status_code == 302
    assert cast.guide.post("share-screen", on="1").status_code == 302
    campaign = Campaign.objects.get()
    assert (campaign.pace, campaign.computer, bool(campaign.screen_token)) == (2000, "guide", True)
    assert cast.guide.get("delete-campaign").status_code == 200
    assert "take the Guide’s seat" in text(cast.guide.get("data"))
    hero = cast.guide.build("Kit", "warden")
    assert campaign.characters.get(key=hero).player == cast.guide.membership


def test_taking_the_seat_and_handing_it_back_are_told_and_never_undone(cast):
    fight, name = cast.start(), cast.guide.user
    for to, line in (
        ("computer", "hands the Guide’s seat to the computer"),
        ("owner", "takes the Guide’s seat"),
    ):
        for _ in range(2):
            assert cast.guide.post("guide-seat", to=to).url == cast.guide.url("fight", fight)
        assert words(cast.owner.get("history")).count(f"{name} {line}") == 1
        assert line in cast.owner.pushed("fight", fight)
        assert f"Guided by {'the computer' if to == 'computer' else name}" in text(cast.owner.get("party"))
        told = cast.campaign.entries.latest("id")
        assert "already been undone" in refusal(cast.guide.post("undo", told.key))
    assert cast.guide.get("export-campaign").status_code == 200


def test_only_an_owner_with_an_account_takes_the_seat_and_only_in_a_game_that_can_be_guided(cast):
    guest = User.new_guest("Sam")
    start_with_computer(guest, opening.shipped("starter"))
    campaign = guest.memberships.get().campaign
    assert Person(campaign, guest).post("guide-seat", to="owner").url.startswith("/sign-up/")
    assert "nobody else can let you back in" in Person(campaign, guest).client.get(reverse("sign-out")).text
    campaign.memberships.create(user=cast.other.user, role="co-guide")
    deputy = Person(campaign, cast.other.user)
    assert deputy.post("guide-seat", to="owner").status_code == 403
    assert deputy.post("guest-link", guest.memberships.get().pk).status_code == 403
    assert Campaign.objects.get(pk=campaign.pk).computer_guides
    Campaign.objects.filter(pk=cast.campaign.pk).update(system="quickstart")
    assert "cannot guide" in refusal(cast.guide.post("guide-seat", to="computer"))


def test_a_guide_hands_over_the_foes_and_takes_them_back(cast):
    fight = cast.start()
    cast.guide.do("next-phase", fight)
    assert "hands the foes to the computer" in ok(cast.guide.post("hand-foes", on="1"))
    panel = cast.guide.pushed("fight", fight)
    assert ("Take them back" in panel, "Propose the enemy phase" in panel) == (True, False)
    assert cast.campaign.computer_due
    ok(cast.guide.post("hand-foes"))
    assert "Propose the enemy phase" in cast.guide.pushed("fight", fight)
    assert not cast.campaign.computer_due


def test_the_new_campaign_form_offers_the_computer(cast):
    url, client = reverse("new-campaign"), cast.stranger.client
    assert client.get(url).text.count('-guide" value="computer"') == 1
    data = {"name": "Ours", "system": "easyplay", "foe_hp": "words", "easyplay-guide": "computer"}
    assert "needs an adventure" in text(client.post(url, data))
    assert "/places/" in client.post(url, data | {"easyplay-start": "starter"}).url
    campaign = Campaign.objects.get(name="Ours")
    assert (campaign.computer, campaign.characters.count()) == ("guide", 4)


def test_an_imported_campaign_plays_on_and_keeps_its_secrets(cast):
    write(cast.guide, "Mill", "It grinds. %%Bones.%%")
    hand_over(cast.campaign)
    copy = imported(exported(cast.campaign), cast.stranger.user)
    assert copy.computer_due
    page = Person(copy, cast.stranger.user).get("journal-page", copy.pages.get().key)
    assert ("It grinds." in page.text, "Bones" in page.text) == (True, False)


def test_the_admin_can_give_the_computer_a_part(cast, admin):
    url = reverse("admin:campaigns_campaign_change", args=[cast.campaign.pk])
    values = form_values(admin.client.get(url), "campaign_form") | {"computer": "guide"}
    assert admin.client.post(url, values).status_code == 302
    cast.campaign.refresh_from_db()
    assert cast.campaign.computer_due
    assert cast.campaign.computer_since
