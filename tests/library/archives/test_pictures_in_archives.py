"""An archive holds the whole pictures that its rows name, and no others."""

import io
import json
import os

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.pictures import uploads
from library.archives import heroes
from library.sweeping import purge
from rules.core.refusal import Refusal
from tests.library.archives.test_released_files import RELEASED
from tests.library.archives.tools import edited, exported, files_of, imported, zipped
from tests.library.homebrew.tools import png
from tests.tools.reading import text

STRAY = "5" * 32


def portrait(cast):
    cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    return cast.hero(cast.bram).portrait


def held(data):
    return {name[9:-5] for name in files_of(data) if name.startswith("pictures/")}


def with_picture(data, content):
    data = edited(data, "guidepost.json", lambda manifest: manifest.update(pictures=manifest["pictures"] + 1))
    return zipped(files_of(data) | {f"pictures/{STRAY}.webp": content})


def test_an_export_holds_what_its_rows_and_history_name(cast):
    old, new = portrait(cast), portrait(cast)
    uploads.store_portrait(cast.campaign.pk, png(), 1)
    assert held(exported(cast.campaign)) == {old, new}


def test_a_cut_off_file_spoils_no_export_and_is_not_served(cast):
    file = uploads.file_of(cast.campaign.pk, name := portrait(cast))
    file.write_bytes(file.read_bytes()[:-9])
    assert held(data := exported(cast.campaign)) == set()
    assert imported(data).characters.count() == 2
    assert json.loads(heroes.export(cast.campaign, cast.bram))["portrait"] == ""
    assert cast.guide.get("hero-portrait", name).status_code == 404


@pytest.mark.parametrize("length", [0, 3, 30, -1])
def test_a_released_export_with_a_cut_off_picture_opens_and_names_it(cast, length):
    whole = (RELEASED / "1" / "easyplay.zip").read_bytes()
    data = with_picture(whole, files_of(whole)[f"pictures/{min(held(whole))}.webp"][:length])
    page = cast.stranger.client.post("/campaigns/import/", {"file": io.BytesIO(data)}, follow=True)
    assert f"cut off by a full disk or a failed copy: pictures/{STRAY}.webp" in text(page)
    assert set(uploads.stored(cast.stranger.user.memberships.get().campaign_id)) == held(whole)


def test_an_import_keeps_no_picture_that_no_row_names(cast):
    name = portrait(cast)
    assert uploads.stored(imported(with_picture(exported(cast.campaign), png().read())).pk) == [name]


def test_a_campaign_that_gets_an_old_id_gets_none_of_the_old_pictures(cast):
    uploads.write(999, STRAY, uploads.read(cast.campaign.pk, portrait(cast)))
    Campaign.objects.create(pk=999, name="After a restore")
    assert uploads.stored(999) == []


def test_a_draft_that_a_kill_left_is_cleared(cast):
    draft = uploads.file_of(cast.campaign.pk, portrait(cast)).with_suffix(uploads.DRAFT)
    draft.touch()
    purge()
    assert draft.exists()
    os.utime(draft, (0, 0))
    purge()
    assert not draft.exists()


def test_a_refused_hero_leaves_no_portrait(cast):
    name = portrait(cast)
    file = heroes.read(heroes.export(cast.campaign, cast.bram))
    file.hero["hp"] = "many"
    with pytest.raises(Refusal, match="“hp” must be a whole number, not text"):
        heroes.adopt(Seat(cast.guide.membership), file)
    assert uploads.stored(cast.campaign.pk) == [name]
