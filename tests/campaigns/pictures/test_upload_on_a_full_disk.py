"""An upload that finds no room says so, and leaves nothing."""

import errno
import resource
import signal
from contextlib import contextmanager

import pytest
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.pictures import uploads as pictures
from journal.models import JournalPage
from tests.factories import MembershipFactory
from tests.library.homebrew.tools import png
from tests.tools.reading import text

WRITES = ["os.mkdir", "os.open", "os.fsync", "os.replace"]


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


def no_space(*args, **kwargs):
    raise OSError(errno.ENOSPC, "No space left on device")


@contextmanager
def files_cut_off_at(size):
    handler, limits = signal.signal(signal.SIGXFSZ, signal.SIG_IGN), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def files(folder):
    return [each for each in folder.rglob("*") if each.is_file()]


def uploads(cast):
    """By each form that takes a picture."""
    guide, page = cast.guide, {"title": "Map", "text": "Typed words", "kind": "note", "audience": "guides"}
    yield cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    yield guide.client.post(guide.url("upload-picture", cast.prepare(map=True)), {"picture": png()})
    yield guide.client.post(guide.url("new-homebrew", "foe"), {"name": "Wolf", "upload": png()})
    yield guide.client.post(guide.url("new-page"), page | {"picture": png()})


@pytest.mark.parametrize("call", WRITES)
def test_a_failure_at_any_step_is_told_and_leaves_nothing(cast, tmp_path, monkeypatch, call):
    monkeypatch.setattr(call, no_space)
    for response in uploads(cast):
        assert (response.status_code, "disk is full" in text(response)) == (422, True)
    assert "Typed words" in text(response)
    assert (files(tmp_path), cast.hero(cast.bram).portrait, JournalPage.objects.count()) == ([], "", 0)


def test_a_write_that_stops_part_way_leaves_nothing(tmp_path):
    with pytest.raises(pictures.Refusal, match="disk is full"), files_cut_off_at(100):
        pictures.write(1, "a" * 32, bytes(200))
    assert files(tmp_path) == []


def test_a_picture_is_private_to_the_server(cast, tmp_path):
    pictures.store_portrait(cast.campaign.pk, png(), 1)
    assert [each.stat().st_mode & 0o077 for each in tmp_path.rglob("*")] == [0, 0, 0]


def test_every_upload_counts_against_the_guides_quota(cast, settings, tmp_path):
    settings.QUOTA_MEGABYTES = 1
    other = MembershipFactory(user=cast.guide.user, role="guide").campaign
    Campaign.objects.filter(pk=other.pk).update(deleted=timezone.now())
    pictures.write(other.pk, "a" * 32, bytes(1_000_000))
    for response in uploads(cast):
        assert (response.status_code, "may take 1 MB on this server" in text(response)) == (422, True)
    assert len(files(tmp_path)) == 1
    settings.QUOTA_MEGABYTES = 0
    assert pictures.store_portrait(cast.campaign.pk, png(), 1)


def test_a_campaign_in_which_the_guide_only_plays_does_not_count(cast, settings):
    settings.QUOTA_MEGABYTES = 1
    other = MembershipFactory(role="guide").campaign
    MembershipFactory(user=cast.guide.user, campaign=other, role="player")
    pictures.write(other.pk, "a" * 32, bytes(1_000_000))
    assert pictures.store_portrait(cast.campaign.pk, png(), 1)
