import io
import json

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from PIL import Image

from api.models import Receipt, Token
from campaigns.members.seats import Seat
from campaigns.models import (
    Attendance,
    Campaign,
    ChatLine,
    Invite,
    JoinRequest,
    Membership,
    Ping,
    Pulse,
    User,
    Wait,
)
from campaigns.models.outbox import Channel, Letter, Post
from campaigns.play import undo
from guidepost import demo
from journal.models import JournalPage, Showing
from library.archives import exporting
from library.archives.parts import PARTS, PEOPLE, SETTINGS
from tests.cast import Person
from tests.factories import UserFactory
from tests.library.archives.conftest import ZOE
from tests.library.archives.tools import content, exported, files_of, imported, namesake, zipped

SERVERS_APPS = ("admin", "auth", "axes", "contenttypes", "gate", "sessions")
# Accounts, live links, what belongs to a browser or a server, and what an import works out again.
MODELS_LEFT_OUT = (Invite, JoinRequest, User, Wait, Attendance, Pulse)
MODELS_LEFT_OUT += (Channel, Letter, Post)  # a webhook is a secret, and a copy must not post again
MODELS_LEFT_OUT += (Ping, Showing)  # what is on screens just now
MODELS_LEFT_OUT += (Receipt, Token)
FIELDS_LEFT_OUT = {
    Campaign: (
        "screen_token",
        "revision",
        "edits",
        "journal_revision",
        "showing_revision",
        "computer_due",
        "attended",
        "waits_stale",
        "chat_bytes",
        "in_demo",
        "deleted",
        "discord",
        "discord_topics",
    ),
    Membership: ("user", "absent", "claim_token", "chat_read"),
    ChatLine: ("folded", "size", "changed"),
    JournalPage: ("folded_title", "folded_text", "folded_hidden"),
}


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    parts = {part.model: part for part in (SETTINGS, PEOPLE, *PARTS)}
    models = {model for model in apps.get_models() if model._meta.app_label not in SERVERS_APPS}
    assert models == {*parts, *MODELS_LEFT_OUT}
    for model, part in parts.items():
        fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)} - {
            "id",
            "campaign",
        }
        assert sorted(fields) == sorted([*part.fields.split(), *FIELDS_LEFT_OUT.get(model, ())]), model


def test_the_two_archives_agree(lived_in):
    first = exported(lived_in.campaign)
    manifest = content(first)["guidepost.json"]
    assert all(manifest["rows"].values()), manifest["rows"]
    assert (manifest["pictures"], [each["seat"] is None for each in manifest["people"]]) == (2, [0, 0, 0, 1])
    guide = namesake(lived_in.guide)
    lived_in.campaign.delete()
    again = imported(first, guide)
    assert content(exported(again)) == content(first)
    assert again.characters.filter(name=ZOE).exists()


@pytest.mark.thorough
def test_each_sample_campaign_comes_back_and_its_pages_open(db):
    demo.add_samples()
    for system in ["easyplay", "quickstart", "intrepid"]:
        first = exported(Campaign.objects.get(system=system))
        campaign = imported(first, user := UserFactory(name="Demo Guide"))
        assert content(exported(campaign)) == content(first)
        guide = Person(campaign, user)
        for page in ("party", "loot", "history", "members", "journal", "data"):
            assert guide.get(page).status_code == 200
        for key in campaign.encounters.values_list("key", flat=True):
            assert guide.get("fight", key).status_code == 200


def test_a_copy_can_be_told_from_its_original(cast):
    Campaign.objects.update(name="n" * 80)
    data, guide = exported(cast.campaign), cast.guide.user
    names = [imported(data, who).name for who in (guide, guide, None, cast.stranger.user)]
    assert names == [
        "n" * 69 + " (imported)",
        "n" * 67 + " (imported 2)",
        "n" * 67 + " (imported 3)",
        "n" * 80,
    ]


def test_play_goes_on_where_it_stopped(lived_in):
    campaign = imported(exported(lived_in.campaign), user := UserFactory())
    guide = Person(campaign, user, user.memberships.get())
    undo.redo(Seat(guide.membership), lived_in.undone.key)
    assert str(campaign.characters.get(name="Kit").player) == str(lived_in.other.user)
    guide.do("resume", lived_in.fight)
    waiting = campaign.waiting.get().value()
    assert guide.post("answer", waiting.id, question=waiting.question.key, option="plain").status_code == 200
    renaming = campaign.entries.get(command__do="edit-hero")
    assert guide.post("undo", renaming.key).status_code == 200
    assert campaign.characters.get(key=lived_in.bram).name == "Bram"
    assert lived_in.hero(lived_in.bram).name == ZOE


def test_it_holds_no_password_token_username_or_address(lived_in):
    User.objects.update(email="someone@example.org")
    User.objects.filter(name="").update(name="Nameless")
    guest = User.new_guest("Sam")
    guest.new_link()
    lived_in.campaign.memberships.create(user=guest, claim_token="a-seat-token")
    whole = b"".join(files_of(exported(lived_in.campaign)).values())
    secrets = ["television-secret", "a-seat-token", "example.org", lived_in.campaign.invites.get().token]
    secrets += [
        each for user in User.objects.all() for each in (user.password, user.username, user.link_digest)
    ]
    assert b"Sam" in whole
    assert [each for each in secrets if each and each.encode() in whole] == []


def test_a_long_part_is_split_into_files_and_keeps_its_order(lived_in, monkeypatch):
    monkeypatch.setattr(exporting, "FILE_BYTES", 1)
    monkeypatch.setattr(exporting, "BATCH", 2)
    data = exported(lived_in.campaign)
    keys = list(lived_in.campaign.entries.order_by("id").values_list("key", flat=True))
    assert sum(name.startswith("history/") for name in files_of(data)) == len(keys)
    assert list(imported(data).entries.order_by("id").values_list("key", flat=True)) == keys


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(each) for each in value] if isinstance(value, list) else value


def resaved(text):
    document = json.loads(text)
    yield (
        json.dumps(backwards(document), indent=2, ensure_ascii=False)
        .replace("\n", "\r\n")
        .encode("utf-8-sig")
    )
    yield json.dumps(document, ensure_ascii=False).encode("utf-16")


@pytest.mark.parametrize("form", [0, 1], ids=["notepad", "utf-16"])
def test_files_saved_by_an_editor_and_zipped_by_a_desktop_read_the_same(lived_in, form):
    first = exported(lived_in.campaign)
    files = {
        f"My game\\{name}" if form else f"My game/{name}": list(resaved(data))[form]
        if "json" in name
        else data
        for name, data in reversed(files_of(first).items())
    }
    litter = {"__MACOSX/My game/._guidepost.json": b"\0", "My game/.DS_Store": b"\0", "My game/history/": b""}
    again = imported(zipped(files | litter), namesake(lived_in.guide))
    assert content(exported(again)) == content(first)


def test_a_picture_keeps_nothing_but_its_pixels(lived_in):
    files = files_of(exported(lived_in.campaign))
    name, file = next(name for name in files if name.startswith("pictures/")), io.BytesIO()
    Image.new("RGB", (8, 8), "blue").save(file, "PNG")
    campaign = imported(zipped(files | {name: file.getvalue() + b"<script>stowaway"}))
    stored = default_storage.open(f"{campaign.pk}/{name.removeprefix('pictures/')}").read()
    picture = Image.open(io.BytesIO(stored))
    assert (picture.format, picture.size, b"stowaway" in stored) == ("WEBP", (8, 8), False)


def test_from_the_pages(lived_in):
    Campaign.objects.update(name='../Zoë\'s "game"')
    download = lived_in.guide.get("export-campaign")
    assert "filename*=utf-8''Zo%C3%AB%27s%20game%20" in download["Content-Disposition"]
    client, file = lived_in.stranger.client, io.BytesIO(b"".join(download.streaming_content))
    page = client.post("/campaigns/import/", {"file": file}, follow=True)
    assert "Seats to be claimed" in page.text
    assert lived_in.stranger.user.memberships.get().role == "guide"
