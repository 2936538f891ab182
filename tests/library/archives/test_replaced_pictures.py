"""A picture's file goes once nothing shows it, and no undo or redo could bring it back."""

from datetime import timedelta

import pytest

from campaigns.models import Campaign
from campaigns.pictures import uploads
from campaigns.play import undo, undoable
from journal import writing
from journal.readers import Reader
from library import sweeping
from library.sweeping import purge
from tests.library.homebrew.tools import latest, make, png


@pytest.fixture(autouse=True)
def _no_time_and_little_history(monkeypatch):
    monkeypatch.setattr(sweeping, "GRACE", timedelta(seconds=-5))
    monkeypatch.setattr(sweeping, "_needed", {})
    monkeypatch.setattr(undo, "DEPTH", 2)
    monkeypatch.setattr(undoable, "DEPTH", 2)


def kept(cast):
    purge()
    return set(uploads.stored(cast.campaign.pk))


def portrait(cast):
    cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    return cast.hero(cast.bram).portrait


def stored(cast):
    return uploads.store_portrait(cast.campaign.pk, png(), 1)


def play_on(cast, steps):
    for _ in range(steps):
        cast.guide.do("award-tags")


def test_a_replaced_picture_stays_while_undo_can_reach_its_step(cast):
    old, new, step = portrait(cast), portrait(cast), latest(cast)
    play_on(cast, 2 * undoable.DEPTH)
    assert kept(cast) == {old, new}
    for _ in range(undoable.DEPTH):
        cast.guide.post("undo", latest(cast).key)
    assert cast.guide.post("undo", step.key).status_code == 200
    assert cast.guide.get("hero-portrait", old).status_code == 200


def test_then_it_goes(cast):
    _, new = portrait(cast), portrait(cast)
    play_on(cast, 2 * undoable.DEPTH + 1)
    assert kept(cast) == {new}


def test_an_undone_upload_stays_until_it_can_no_longer_be_redone(cast):
    name = portrait(cast)
    cast.guide.post("undo", latest(cast).key)
    assert kept(cast) == {name}
    play_on(cast, 1)
    assert kept(cast) == set()


def test_every_use_of_a_picture_keeps_it(cast):
    guide, fight, template = cast.guide, cast.prepare(map=True), cast.prepare(map=True)
    for each in (fight, template):
        guide.client.post(guide.url("upload-picture", each), {"picture": png()})
    guide.do("save-as-template", template, name="The ford")
    guide.do("remove-picture", template)
    make(cast, "foe", name="Bear", upload=png())
    wolf = make(cast, "foe", name="Wolf", upload=png())
    guide.do("add-from-bestiary", fight, entry=wolf)
    guide.do("delete-homebrew", kind="foe", entry=wolf)
    guide.do("discard-fight", fight)
    portrait(cast)
    page = writing.create(Reader.of(guide.membership), writing.Draft("Map", "Here"), "guides")
    page.pictures.create(campaign=cast.campaign, name=stored(cast), width=9, height=9)
    needed = set(uploads.stored(cast.campaign.pk))
    stored(cast)
    play_on(cast, 2 * undoable.DEPTH + 1)
    assert (kept(cast), len(needed)) == (needed, 6)


def test_a_new_upload_is_left_for_its_form_to_be_saved(cast, monkeypatch):
    monkeypatch.setattr(sweeping, "GRACE", timedelta(days=1))
    name = stored(cast)
    assert kept(cast) == {name}


def test_a_campaign_in_which_nothing_has_happened_is_not_read_again(cast, django_assert_num_queries):
    portrait(cast)
    sweeping.sweep(campaign := Campaign.objects.get())
    with django_assert_num_queries(0):
        sweeping.sweep(campaign)
