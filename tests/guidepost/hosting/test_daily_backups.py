"""What a server does by itself."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from guidepost.hosting import housekeeping
from guidepost.hosting.backups import daily, reading, writing
from guidepost.hosting.backups.layout import BackupError
from tests.guidepost.hosting.hosts import Server
from tests.guidepost.hosting.processes import eventually
from tests.guidepost.hosting.tools import files
from tests.tools.reading import text

MONDAY = date(2030, 1, 7)


@pytest.fixture
def backups(db, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(housekeeping, "_backup_failure", "")
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    (tmp_path / "uploads" / "1").mkdir(parents=True)
    (tmp_path / "uploads" / "1" / "map.webp").write_text("a map")
    return tmp_path / "backups"


def days(backups):
    return [(date.fromisoformat(file.stem[6:]) - MONDAY).days for file in sorted(backups.glob("daily-*"))]


def on(day):
    daily.back_up(MONDAY + timedelta(day))


def unpacked(file, folder):
    folder.mkdir()
    with reading.opened(file) as backup:
        backup.unpack_uploads(folder)
    return files(folder)


@pytest.mark.once
def test_a_server_backs_up_soon_after_starting_and_that_restores_elsewhere(host, install):
    assert housekeeping.FIRST_SECONDS < 60
    host.seat()
    host.servers.append(Server(host, "tests.guidepost.hosting.stage", "serve_and_keep_house_at_once"))
    eventually(lambda: list(host.data.glob("backups/daily-*")))
    assert host.servers[0].kill() == ""
    other = install()
    assert "1 campaign, 4 users and 1 upload" in other.run("restore", max(host.data.glob("backups/daily-*")))
    assert files(other.data / "uploads") == files(host.data / "uploads")
    assert other.sql("SELECT key FROM campaigns_entry ORDER BY id") == host.sql(
        "SELECT key FROM campaigns_entry ORDER BY id"
    )


def test_there_is_one_a_day_and_none_while_nothing_changes(backups, cast, settings):
    on(0)
    on(1)
    assert days(backups) == [0]
    for amount in (1, 2):
        cast.owner.do("damage", target=cast.bram, amount=amount)
        on(1)
    assert days(backups) == [0, 1]
    on(2)
    (settings.MEDIA_ROOT / "1" / "next.webp.part").touch()
    on(3)
    (settings.MEDIA_ROOT / "1" / "next.webp").touch()
    on(4)
    assert days(backups) == [0, 1, 2, 4]


def test_seven_daily_and_four_weekly_ones_are_kept_with_one_copy_of_each_picture(
    backups, settings, monkeypatch, tmp_path
):
    loader = writing.MigrationLoader(connection)
    for module in (daily, writing):  # with no tables, sixty backups are quick
        monkeypatch.setattr(module, "MigrationLoader", lambda connection: loader)
        monkeypatch.setattr(module, "tables_at", lambda *args: {})
    for day in range(60):
        (picture := settings.MEDIA_ROOT / "1" / f"{day}.webp").write_text(str(day))
        on(day)
        picture.unlink()
        if day == 1:
            shutil.copy(max(backups.glob("daily-*")), backups / "keep this.zip")
    assert days(backups) == [28, 35, 42, 49, *range(53, 60)]
    pictures = [b"a map", *(b"%d" % day for day in (1, *days(backups)))]
    assert sorted(files(backups / "pictures").values()) == sorted(pictures)


def test_workers_that_try_at_once_make_one(backups, monkeypatch):
    written = []
    monkeypatch.setattr(daily, "_contents", lambda: "changed")
    monkeypatch.setattr(daily, "_write", lambda target, *args: written.append(target.touch()))
    with ThreadPoolExecutor() as pool:
        list(pool.map(on, [0] * 4))
    assert len(written) == 1


def test_a_picture_that_is_missing_or_damaged_is_named_and_the_next_backup_mends_it(
    backups, settings, tmp_path
):
    on(0)
    (backup,), (copy,) = backups.glob("daily-*"), (backups / "pictures").iterdir()
    copy.write_text("a mop")
    with pytest.raises(BackupError, match=r"the copy of 1/map\.webp, is damaged"):
        unpacked(backup, tmp_path / "a")
    copy.rename(copy.with_name("lost"))
    with pytest.raises(BackupError, match=r"1/map\.webp is not there.*--without-uploads"):
        unpacked(backup, tmp_path / "b")
    copy.write_text("a mop")
    (settings.MEDIA_ROOT / "1" / "next.webp").touch()
    on(1)
    assert unpacked(backup, tmp_path / "c") == {"1/map.webp": b"a map"}


@pytest.mark.once
def test_a_restore_can_leave_the_pictures_alone(install, first):
    host = install()
    host.seat()
    (host.data / "uploads" / "1" / "later.webp").touch()
    before = files(host.data / "uploads")
    assert "1 campaign and 4 users" in host.run("restore", first.backup, "--replace", "--without-uploads")
    assert files(host.data / "uploads") == before


def test_a_failure_is_shown_to_the_admin_alone_until_a_backup_succeeds(
    backups, cast, admin_client, monkeypatch
):
    def warned():
        pages = admin_client.get("/"), admin_client.get("/admin/"), cast.guide.client.get("/")
        return ["The daily backup failed: The disk is nearly full." in text(page) for page in pages]

    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1_000_000))
        housekeeping.do_the_round()
    assert (warned(), files(backups)) == ([True, True, False], {".lock": b""})
    housekeeping.do_the_round()
    assert (warned(), len(days(backups))) == ([False] * 3, 1)


def test_expired_sessions_and_requests_to_join_are_cleared_even_if_the_backup_fails(backups, cast):
    Session.objects.all().delete()
    invite = cast.campaign.invites.create()
    backups.write_text("A file is in the way.")
    for key, days_left in (("expired", -1), ("current", 1)):
        ends = timezone.now() + timedelta(days_left)
        Session.objects.create(session_key=key, expire_date=ends)
        cast.campaign.join_requests.create(invite=invite, name=key, expires=ends)
    housekeeping.do_the_round()
    assert [session.pk for session in Session.objects.all()] == ["current"]
    assert [request.name for request in cast.campaign.join_requests.all()] == ["current"]
