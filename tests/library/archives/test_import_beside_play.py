"""An import holds up no other table, and still is all or nothing."""

import errno
import itertools
import os
from argparse import Namespace
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import OperationalError, connection

from campaigns.models import Campaign, Entry, Membership
from campaigns.pictures import uploads
from guidepost.commands import export
from guidepost.hosting import database, migrating
from library.archives import checking, piecemeal
from library.sweeping import purge
from rules.core.refusal import Refusal
from tests.campaigns.pictures.test_upload_on_a_full_disk import files_cut_off_at, no_space
from tests.library.archives.tools import exported, imported
from tests.tools.forms import rows
from tests.tools.reading import text


def everything(settings):
    return rows(), set(settings.MEDIA_ROOT.rglob("*"))


def test_nothing_is_checked_in_a_transaction_and_each_is_short(lived_in, monkeypatch):
    data, depth = exported(lived_in.campaign), len(connection.atomic_blocks)
    depths, batches = set(), []
    for module, name in ((checking, "row"), (checking, "whole"), (uploads, "recoded")):

        def watched(*args, real=getattr(module, name)):  # noqa: B008
            depths.add(len(connection.atomic_blocks))
            return real(*args)

        monkeypatch.setattr(module, name, watched)
    monkeypatch.setattr(piecemeal, "ROWS", 3)
    store = Entry.objects.bulk_create
    monkeypatch.setattr(Entry.objects, "bulk_create", lambda rows: batches.append(len(store(rows))))
    assert imported(data).entries.count() == lived_in.campaign.entries.count() == sum(batches)
    assert (depths, max(batches)) == ({depth}, 3)


def test_nobody_sees_it_until_it_is_whole_and_the_bin_leaves_it_be(lived_in, monkeypatch):
    client = lived_in.stranger.client

    def meanwhile(campaign):
        purge()
        token = Membership.objects.filter(campaign=campaign).exclude(claim_token="")[0].claim_token
        statuses = [client.get(url).status_code for url in (campaign.get_absolute_url(), f"/seat/{token}/")]
        assert (statuses, campaign.name in text(client.get("/"))) == ([404, 404], False)

    monkeypatch.setattr(checking, "whole", meanwhile)
    campaign = imported(exported(lived_in.campaign), lived_in.stranger.user)
    assert client.get(campaign.get_absolute_url()).status_code == 200
    assert campaign.entries.count() == lived_in.campaign.entries.count()


def test_what_a_killed_import_left_is_cleared(lived_in, monkeypatch, settings):
    data, before = exported(lived_in.campaign), everything(settings)
    with monkeypatch.context() as killed:
        killed.setattr("library.archives.importing._reveal", no_space)
        killed.setattr(piecemeal, "remove", no_space)
        with pytest.raises(OSError, match="No space"):
            imported(data, lived_in.stranger.user)
    assert Campaign.objects.filter(deleted=None).count() == 1 < Campaign.objects.count()
    monkeypatch.setattr(piecemeal, "LONGEST_IMPORT", timedelta(0))
    purge()
    assert everything(settings) == before


def failing(real, turn):
    calls = itertools.count()
    return lambda *args, **kwargs: (no_space if next(calls) == turn else real)(*args, **kwargs)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_failure_at_each_picture_leaves_nothing(lived_in, monkeypatch, settings, call):
    data, before, real = exported(lived_in.campaign), everything(settings), getattr(os, call)
    for turn in range(2):
        monkeypatch.setattr(os, call, failing(real, turn))
        with pytest.raises(Refusal, match="disk is full"):
            imported(data)
        assert everything(settings) == before


@pytest.mark.thorough
@pytest.mark.thorough
def test_a_failure_at_each_insert_leaves_nothing(lived_in, settings):
    data, before = exported(lived_in.campaign), everything(settings)
    for turn in itertools.count():
        inserts = itertools.count()

        def full(execute, sql, *args, inserts=inserts, turn=turn):
            if sql.startswith("INSERT") and connection.savepoint_ids and next(inserts) == turn:
                raise OperationalError("database or disk is full")
            return execute(sql, *args)

        try:
            with connection.execute_wrapper(full):
                imported(data, lived_in.stranger.user)
            break
        except OperationalError:
            assert everything(settings) == before, turn
    assert turn > 20


def test_imports_count_against_the_quota_with_their_text(cast, settings):
    settings.QUOTA_MEGABYTES = 1
    cast.campaign.entries.update(command={"do": "x" * (600_000 // cast.campaign.entries.count())})
    data = exported(cast.campaign)
    imported(data, cast.stranger.user)
    before = everything(settings)
    with pytest.raises(Refusal, match="may take 1 MB on this server"):
        imported(data, cast.stranger.user)
    assert everything(settings) == before


def test_a_download_that_finds_no_room_says_so(cast, monkeypatch):
    monkeypatch.setattr("zipfile.ZipFile.writestr", no_space)
    assert "disk is full" in text(cast.guide.get("export-campaign"))


@pytest.mark.parametrize("call", ["fsync", "replace", "write"])
def test_a_failed_export_command_leaves_the_older_file(cast, monkeypatch, tmp_path, call):
    monkeypatch.setattr(database, "in_use", nullcontext)
    monkeypatch.setattr(migrating, "open_as_it_is", nullcontext)
    (file := tmp_path / "game.zip").write_bytes(b"older")
    if call != "write":
        monkeypatch.setattr(os, call, no_space)
    cause = os.strerror(errno.EFBIG if call == "write" else errno.ENOSPC)
    with pytest.raises(SystemExit, match=cause), files_cut_off_at(500) if call == "write" else nullcontext():
        export.run(Namespace(campaign=str(cast.campaign.pk), file=file, replace=True))
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"game.zip": b"older"}
