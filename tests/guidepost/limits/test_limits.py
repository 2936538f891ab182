"""The stated limits are the code's, and past each one the refusal is clear."""

import re
from typing import get_args

import pytest
from django.conf import settings
from django.urls import reverse

from api import callers, receipts
from api.models import MOST_TOKENS
from campaigns.chat import commands as chat_commands
from campaigns.chat import writing as chat
from campaigns.forms import fields
from campaigns.live import pings
from campaigns.models import Campaign, Invite, JoinRequest, Membership
from campaigns.models.chat import LINE_LENGTH
from campaigns.outbox import letters, posts, queue, webhook
from campaigns.outbox.markup import MESSAGE_LENGTH
from campaigns.pictures import pixels, uploads
from campaigns.play import undoable
from campaigns.turns import missed
from characters.models import Character
from combat.forecast import progress
from combat.models import Encounter
from guidepost.commands.replay import MAX_BYTES as SCENARIO_BYTES
from guidepost.gate import sizes
from guidepost.hosting import server
from journal import links, markup, merging, writing
from journal.markdown import effort
from journal.models import TEXT_LENGTH, TITLE_LENGTH, JournalPage, Night
from library import quotas, sweeping
from library.archives import heroes, unpacking
from library.models import InstalledPack
from places.models import Place
from rules.core import pack, scene, stored, table
from rules.easyplay.heroes import levels, vehicles
from rules.fight import muster
from rules.ground import boards, grid
from rules.heroes import careers, loot
from rules.homebrew.designs import Beast, HomebrewRule, SavedEncounter
from rules.intrepid import state as intrepid
from rules.mapfiles import reading, uvtt
from rules.quickstart.heroes import notation
from rules.quickstart.state import MAX_WEAPONS
from rules.replay import runner, scenarios
from rules.text import documents, jsontext, spreadsheets
from rules.tray import parser
from tests import ROOT
from tests.library.archives.conftest import KIT, _own_uploads  # noqa: F401
from tests.library.homebrew.tools import png
from tests.tools.forms import rows
from tests.tools.reading import refusal, text

MOST = {model: quota.most for model, quota in quotas.QUOTAS.items()}
STATED = {
    "A name": [stored.NAME_LENGTH],
    "A campaign's name": [Campaign._meta.get_field("name").max_length],
    "A short text, such as an item's note": [stored.NOTE_LENGTH],
    "A foe's notes": [stored.FOE_NOTES_LENGTH],
    "A hero's or encounter's notes": [stored.NOTES_LENGTH],
    "A line of Intrepid's terms or chat": [intrepid.LINE_LENGTH],
    "A journal page's title": [TITLE_LENGTH],
    "A journal page": [TEXT_LENGTH, links.MAX_LINKS, writing.MAX_PICTURES, effort.MAX_STEPS],
    "Campaigns that one account guides": [quotas.MAX_CAMPAIGNS],
    "Members": [MOST[Membership]],
    "Invite links that work": [MOST[Invite]],
    "People waiting to be let in": [MOST[JoinRequest]],
    "Heroes": [scene.MAX_HEROES, careers.MAX_AWAY, MOST[Character]],
    "Items in one hero's keeping, or the stash": [pack.MAX_ITEMS],
    "Loot Tags": [loot.MAX_TAGS],
    "XP": [levels.MAX_XP],
    "Vehicles": [vehicles.MAX_VEHICLES],
    "Encounters": [MOST[Encounter]],
    "Places": [MOST[Place]],
    "Foes in an encounter": [muster.MAX_FOES],
    "Attacks of a Quickstart hero or foe": [MAX_WEAPONS],
    "A map": [grid.MAX_SIDE] * 2,
    "Homebrew": [HomebrewRule.most, Beast.most, SavedEncounter.most],
    "Journal pages": [MOST[JournalPage]],
    "Installed packs": [MOST[InstalledPack]],
    "Game nights": [MOST[Night]],
    "Pictures in a campaign": [uploads.MAX_PICTURES],
    "Open questions": [table.MAX_WAITING, table.MAX_OWED],
    "Rounds in a fight, and other counts": [get_args(stored.Count)[1].le],
    "Undoing an earlier step": [undoable.DEPTH],
    "The dice tray": [parser.MAX_TERMS, parser.MAX_DICE, parser.MAX_SIDES],
    "A Quickstart attack's dice": [notation.MAX_DICE, notation.MAX_SIDES, notation.MAX_FLAT],
    "A forecast on its page": [progress.MAX_FIGHTS, progress.MAX_SECONDS],
    "A picture": [uploads.MAX_MEGABYTES, pixels.PICTURE.megapixels, uploads.KEPT_SIDE],
    "A map file": [reading.MAX_MEGABYTES, boards.MAX_WALLS, boards.MAX_DOORS, uvtt.MAX_UNCROPPED],
    "A map's picture": [pixels.MAP.megapixels, uploads.MAP_SIDE],
    "A roster": [spreadsheets.MAX_BYTES / 1e6],
    "A hero's file": [heroes.MAX_BYTES / 1e6, heroes.MAX_SHEET_BYTES / 1e3],
    "A campaign's zip": [sizes.MAX_ARCHIVE_MEGABYTES, unpacking.MAX_MEGABYTES, unpacking.MAX_FILES],
    "What that zip holds": [unpacking.MAX_ROWS, unpacking.MAX_PEOPLE],
    "One JSON file in it": [unpacking.MAX_JSON_MEGABYTES, documents.MAX_DEPTH],
    "One row in that file": [jsontext.MAX_ENTRY_VALUES],
    "A replay scenario": [SCENARIO_BYTES / 1e6, scenarios.MAX_CAST, runner.MAX_STEPS],
    "A line in the chat": [LINE_LENGTH, chat_commands.DICE_LENGTH],
    "Lines that a member sends or corrects in the chat": [chat.RATE, chat.WINDOW.seconds],
    "Lines that a campaign's chat keeps": [sweeping.KEPT_LINES],
    "Pings": [pings.MOST, pings.SECONDS],
    "Since you left": [missed.MOST_LINES, missed.MOST_READ],
    "The time until the computer stands in for the absent": [min(filter(None, Campaign.Patience.values))],
    "Posts that wait for one channel": [queue.MOST_POSTS, posts.KEPT_SENT.days],
    "Messages to one channel": [posts.PAUSE, MESSAGE_LENGTH],
    "A try at a webhook": [webhook.SECONDS, webhook.REPLY_BYTES, posts.LONGEST_BACKOFF.seconds / 60],
    "Emails that wait for one member": [queue.MOST_LETTERS, letters.KEPT.days],
    "API calls": [callers.CALLS],
    "API tokens": [MOST_TOKENS],
    "Replies kept for the API's retries": [receipts.MOST_KEPT],
    "An address": [sizes.MAX_ADDRESS],
    "A form": [sizes.MAX_FORM_MEGABYTES, settings.DATA_UPLOAD_MAX_NUMBER_FIELDS],
    "A form with a file": [sizes.MAX_UPLOAD_MEGABYTES],
    "A field with no limit of its own": [fields.KEY_LENGTH, fields.MAX_NUMBER],
    "A socket message from a browser": [server.MAX_SOCKET_MESSAGE],
}


def test_the_manual_states_the_limits_that_the_code_has():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = {
        what: [float(number.replace(",", "")) for number in re.findall(r"\d+(?:[,.]\d+)*", most)]
        for what, most in re.findall(r"^\| (.+) \| (.*\d.*) \|$", manual, re.MULTILINE)
    }
    assert stated == STATED


@pytest.mark.parametrize(
    ("who", "route", "kind", "megabytes", "words"),
    [
        ("guide", "home", "application/x-www-form-urlencoded", 3, "3.0 MB; the limit is 2.5 MB"),
        ("anonymous", "sign-in", "multipart/form-data", 3, "Sign in first"),
        ("guide", "home", "multipart/form-data", 51, "the limit is 50 MB"),
        ("guide", "import-campaign", "multipart/form-data", 191, "the limit is 190 MB"),
    ],
)
def test_a_body_that_is_too_large_is_refused_unread(cast, who, route, kind, megabytes, words):
    """The test client fails any attempt to read more than it has."""
    client = getattr(cast, who).client
    client.handler.enforce_csrf_checks = True
    client.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32
    told = {"CONTENT_LENGTH": str(megabytes * 10**6), "CONTENT_TYPE": f"{kind}; boundary=x"}
    response = client.generic("POST", reverse(route), b"x", **told)
    assert (response.status_code, words in text(response)) == (413, True)


def test_an_address_that_is_too_long_is_refused_and_a_nul_in_it_is_a_space(cast):
    statuses = [cast.guide.get("journal", q=q).status_code for q in ("x" * 31_000, "x" * 32_000, "a\0")]
    assert statuses == [200, 414, 200]


@pytest.mark.parametrize("header", ["User-Agent", "Accept"])
def test_a_nul_in_a_header_that_a_failed_sign_in_would_store_is_refused(cast, header):
    wrong = {"username": "nobody", "password": "wrong"}
    response = cast.anonymous.client.post(reverse("sign-in"), wrong, headers={header: "a\0"})
    assert (response.status_code, "holds a NUL" in text(response)) == (400, True)


def test_past_a_quota_nothing_is_added_and_the_reason_is_given(cast, monkeypatch):
    guide, link = cast.guide, cast.campaign.invites.create().get_absolute_url()
    for model, quota in quotas.QUOTAS.items():
        monkeypatch.setattr(quota, "most", model.objects.count())
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 1)
    monkeypatch.setattr(uploads, "MAX_PICTURES", 1)
    guide.client.post(guide.url("upload-portrait", cast.bram), {"picture": png()})
    before, new = rows(), {"name": "Ash", "system": "easyplay", "genre": "fantasy", "foe_hp": "none"}
    assert "at most 0 encounters" in refusal(guide.send("prepare", template="light-skirmish"))
    assert "at most 2 heroes" in refusal(guide.send("create-hero", **KIT))
    for words, response in {
        "at most 3 members": cast.anonymous.client.post(link, {"name": "Sam"}),
        "at most 1 invite links": guide.post("invite", role="player"),
        "at most 0 journal pages": guide.post("new-page", title="A", kind="note", audience="all"),
        "at most 0 game nights": guide.post("start-night"),
        "at most 1 pictures": guide.post("upload-portrait", cast.bram, picture=png()),
        "guides at most 1 campaigns": guide.client.post(reverse("new-campaign"), new),
    }.items():
        assert (response.status_code, words in text(response)) == (422, True), words
    assert rows() == before


def test_open_questions_cannot_pile_up(cast, monkeypatch):
    monkeypatch.setattr(table, "MAX_OWED", 2)
    monkeypatch.setattr(table, "MAX_WAITING", 3)
    cast.owner.post("preferences", own_dice="on")
    for _ in range(2):
        cast.owner.do("roll-dice", dice="d6", by=cast.bram)
    assert "wait for one person" in refusal(cast.owner.send("roll-dice", dice="d6", by=cast.bram))
    assert "can be open" in refusal(
        cast.guide.send("call-check", heroes=[cast.bram, cast.wren], kind="might")
    )
    assert cast.guide.send("damage", target=cast.bram, amount=1).status_code == 200
    assert cast.campaign.waiting.count() == 2


def test_a_round_past_the_last_is_refused(cast):
    fight = cast.start()
    cast.campaign.encounters.update(round=9999)
    answers = [cast.guide.send("next-phase", fight=fight) for _ in range(3)]
    assert "would pass a limit" in refusal(answers[-1])
    assert cast.guide.get("fight", fight).status_code == 200


def test_a_foreign_id_is_refused_where_the_action_has_no_use_for_it(cast):
    check = {"by": cast.bram, "ability": "check", "choice": "might"}
    for field in ("target", "second", "picked"):
        assert "not in this" in refusal(cast.owner.send("act", **check, **{field: "0123456789"}))


def test_a_scenario_past_its_limits_is_refused():
    cast = [{"id": str(number), "tier": "minion"} for number in range(221)]
    assert "at most 220 members" in runner.replay({"system": "easyplay", "cast": cast})["refused"]
    assert "at most 10,000 steps" in runner.replay({"system": "easyplay", "steps": [{}] * 10_001})["refused"]


TANGLES = {
    "brackets": "![" * 25_000,
    "headings": "#\n" * 25_000,
    "empty cells": ("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 320 + "\n") * 8,
    "one long address": "[a]: /" + "x" * 20_000 + "\n\n" + "[a] " * 1000,
}


@pytest.mark.parametrize("tangle", TANGLES)
def test_a_tangle_of_marks_is_refused_and_if_stored_is_shown_as_it_is(cast, tangle):
    response = cast.owner.post("new-page", title="A", kind="note", audience="all", text=TANGLES[tangle])
    assert (response.status_code, "more formatting than one page" in response.text) == (422, True)
    assert markup.glimpse(JournalPage(text=TANGLES[tangle])) == f"<pre>{TANGLES[tangle].rstrip()}</pre>"


@pytest.mark.parametrize(
    "line",
    ["- The *old* mill, by [the ford](https://example.org), is **theirs**.\n", "| Rope | 12 | Bram |\n"],
)
def test_a_full_page_of_real_formatting_is_no_tangle(line):
    page = ("| A | B | C |\n|-|-|-|\n" + line * 5000)[:TEXT_LENGTH]
    assert "<table>" in markup.glimpse(JournalPage(text=page))


def test_a_merge_that_would_take_minutes_keeps_both_texts():
    lines = [str(number % 101) for number in range(12_000)]
    theirs, mine = "\n".join(lines[::2]), "\n".join(lines[::-1])
    assert merging.merge("\n".join(lines), theirs, mine) == (f"{theirs}\n{mine}", True)
