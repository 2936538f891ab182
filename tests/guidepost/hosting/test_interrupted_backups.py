"""A full disk or a kill, at any point of a backup or a restore."""

import signal

import pytest

from guidepost.hosting import files as whole
from guidepost.hosting.backups import swapping
from tests.guidepost.hosting import faults
from tests.guidepost.hosting.processes import Process
from tests.guidepost.hosting.tools import RELEASED, files

pytestmark = pytest.mark.once
either_fault = pytest.mark.parametrize("how", ["fail", "kill"])


def at_every_step(host, job, how, *args):
    found = host.stage(job, how, *args, module=faults.__name__)
    *stopped, last = found["tries"]
    ends = {each["end"] for each in stopped}
    assert (
        ends == {-signal.SIGKILL}
        if how == "kill"
        else {faults.REFUSED} <= ends <= {faults.REFUSED, faults.DONE}
    )
    return found["before"], stopped, last["state"]


def with_other_data(host):
    """It differs from `first` in its rows, its pictures and its key."""
    host.seat()
    host.sql("UPDATE campaigns_campaign SET name = 'Old'")
    (host.data / "secret-key").write_text("old" * 20)
    (host.data / "uploads" / "2").mkdir()
    for name in ("1/old.webp", "2/old.webp"):
        (host.data / "uploads" / name).write_text(name)
    return host


def seen(host):
    return (
        host.sql("SELECT name FROM campaigns_campaign"),
        files(host.data / "uploads"),
        (host.data / "secret-key").read_text(),
    )


@either_fault
def test_a_restore_that_is_stopped_at_any_step_ends_as_before_or_as_after(install, first, how):
    host = with_other_data(install())
    before, stopped, after = at_every_step(host, "restore", how, first.backup)
    assert seen(host) == seen(first)
    kept = {
        name.removeprefix("backups/before-restore-TIME/"): after[name] for name in after if "TIME" in name
    }
    assert kept == {name: before[name] for name in before if name not in ("format", "database")}
    for each in stopped:
        assert each["state"] in (
            [after] if each["planned"] or each["end"] == faults.DONE else [before, after]
        )
        if each["end"] == faults.REFUSED and not each["planned"]:
            assert each["at_once"] == before
    assert before in [each["state"] for each in stopped]
    assert any(each["planned"] for each in stopped)


@pytest.mark.parametrize("room", [100_000, 600_000])
def test_a_restore_with_no_room_for_the_database_is_refused_with_nothing_changed(install, room):
    host = with_other_data(install())
    before = files(host.data)
    done = Process(
        faults.__name__, "limited", room, "restore", RELEASED / "1.zip", "--replace", env=host.env
    ).wait()
    assert (done.returncode, done.stderr.endswith("Nothing was changed.\n")) == (1, True), done.stderr
    assert files(host.data) == before


def test_the_next_command_finishes_a_killed_restore_and_uses_its_key_even_in_a_moved_folder(install, first):
    host = with_other_data(install())
    host.killed_at("guidepost.hosting.backups.swapping.finish", "restore", first.backup, "--replace")
    host.data = host.data.rename(host.data.with_name("moved"))
    said = host.run("diffsettings")
    assert "Finished a restore" in said
    assert (first.data / "secret-key").read_text() in said
    assert seen(host) == seen(first)


@pytest.mark.parametrize("committed", [False, True])
def test_on_postgresql_the_commit_decides_how_a_killed_restore_ends(install, first, committed):
    host = with_other_data(install("postgresql"))
    before = seen(host)
    commit = "django.db.backends.postgresql.base.DatabaseWrapper.commit"
    host.killed_at(
        "guidepost.hosting.backups.swapping.finish" if committed else commit,
        "restore",
        first.backup,
        "--replace",
    )
    assert "Set DATABASE_URL to that database" in host.refusal("check", DATABASE_URL="")
    assert ("Finished a restore" if committed else "has changed nothing") in host.run("check")
    assert seen(host) == (seen(first) if committed else before)
    assert list(host.data.rglob(".restore-*")) == []


def test_a_restore_is_not_finished_while_the_uploads_disk_is_missing(tmp_path):
    (data := tmp_path / "data").mkdir()
    drafts = swapping.Drafts(data, uploads := tmp_path / "disk")
    drafts.begin()
    (drafts.uploads / "picture").write_text("new")
    drafts.write_plan([], None)
    swapping.recover(tmp_path / "another machine", uploads, {})
    uploads.rename(tmp_path / "unmounted")
    with pytest.raises(SystemExit, match="A restore is not finished"):
        swapping.recover(data, uploads, {})
    (tmp_path / "unmounted").rename(uploads)
    swapping.recover(data, uploads, {})
    assert files(uploads) == {"picture": b"new"}


def test_litter_from_an_earlier_releases_kill_bars_no_restore(install, first):
    host = install()
    for name in (
        "uploads/.restore-ab12/1/a.webp",
        ".restore-cd34/guidepost.sqlite3",
        "backups/.guidepost-ef56.part",
    ):
        (host.data / name).parent.mkdir(parents=True)
        (host.data / name).write_text("litter")
    assert "What was there before" not in host.run("restore", first.backup)
    assert list(host.data.rglob(".*")) == []


@either_fault
def test_a_backup_that_is_stopped_at_any_step_is_whole_or_leaves_nothing(install, how):
    host = install()
    host.seat()
    before, stopped, after = at_every_step(host, "back_up", how)
    assert after.keys() - before.keys() == {"backups/mine.zip"}
    assert all(
        each["state"] in ([after] if each["end"] == faults.DONE else [before, after]) for each in stopped
    )


@either_fault
def test_a_daily_backup_that_is_stopped_at_any_step_is_made_by_the_next_try(install, how):
    host = install()
    host.seat()
    before, stopped, after = at_every_step(host, "back_up_daily", how)
    assert len(after.keys() - before.keys()) == 2  # the zip and the picture
    assert all(each["state"] == after for each in stopped)


def test_writing_a_file_clears_the_drafts_of_dead_writers_only(tmp_path):
    (tmp_path / ".guidepost-dead.part").write_text("litter")
    with whole.written_whole(tmp_path / "slow") as slow:
        whole.write_text(tmp_path / "quick", "quick")
        slow.write(b"slow")
    assert files(tmp_path) == {"quick": b"quick", "slow": b"slow"}
