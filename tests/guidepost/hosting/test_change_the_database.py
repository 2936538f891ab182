"""A data directory belongs with one database, which a restore can change."""

import os

import psycopg
import pytest

from tests.guidepost.hosting.hosts import Host
from tests.guidepost.hosting.tools import as_released, files

pytestmark = pytest.mark.once
LOOK = "admin-link"  # any command that uses the rows


def test_after_a_move_to_postgresql_and_after_the_way_back_the_stale_database_is_refused(install, tmp_path):
    host, url, other = install(), install("postgresql").url, install("postgresql").url
    host.seat()
    assert "belongs with the SQLite database" in host.refusal(LOOK, DATABASE_URL=url)
    host.run("backup", there := tmp_path / "there.zip")
    host.run("restore", there, "--replace", DATABASE_URL=url)
    before = files(host.data)
    for command in (
        ("serve", "--port", 0),
        ("backup", tmp_path / "no.zip"),
        ("migrate",),
        ("clearsessions",),
    ):
        assert "DATABASE_URL is not set" in host.refusal(*command)
    assert "names another database" in host.refusal(LOOK, DATABASE_URL=other)
    assert files(host.data) == before

    host.run("backup", back := tmp_path / "back.zip", DATABASE_URL=url)
    host.run("restore", back, "--replace")
    host.run(LOOK)
    assert "belongs with the SQLite database" in host.refusal(LOOK, DATABASE_URL=url)


def test_a_new_name_user_password_and_folder_are_no_mismatch_nor_is_another_machine(install, cluster, first):
    host = install("postgresql")
    host.seat()
    name = host.url.rpartition("/")[2]
    with psycopg.connect(cluster.url, autocommit=True) as line:
        line.execute(f"ALTER DATABASE {name} RENAME TO {name}_2")
        line.execute(f"CREATE ROLE {name} SUPERUSER LOGIN PASSWORD 'new'")
    host.url = f"postgresql://{name}:new@127.0.0.1:{cluster.port}/{name}_2"
    host.data = host.data.rename(host.data.with_name("moved"))
    second = Host(host.data.with_name("second"), DATABASE_URL=host.url)
    second.run("migrate")
    host.run(LOOK)
    host.run("restore", first.backup, "--replace")
    second.run(LOOK)


def test_a_server_that_was_only_started_can_change_to_postgresql(install):
    host = install()
    host.start_from("migrate")
    host.run("migrate", DATABASE_URL=install("postgresql").url)
    assert "DATABASE_URL is not set" in host.refusal(LOOK)


def test_a_directory_with_no_record_takes_the_database_that_was_played_on_last(install, tmp_path):
    host, moved = install(), install("postgresql")
    host.seat()
    (host.data / "database").unlink()
    assert "belongs with the SQLite database" in host.refusal(LOOK, DATABASE_URL=moved.url)
    host.run("backup", tmp_path / "move.zip")
    moved.run("restore", tmp_path / "move.zip")
    host.run(LOOK, DATABASE_URL=moved.url)
    host.sql("UPDATE campaigns_entry SET created = '9000-01-01'")
    assert "belongs with the SQLite database" in host.refusal(LOOK, DATABASE_URL=moved.url)


def set_aside_by_a_move(data):
    (data / "backups" / "before-restore-90000101-000000-000000" / "uploads").mkdir(parents=True)


def given_a_later_picture(data):
    (picture := data / "uploads" / "4" / f"{'a' * 32}.webp").touch()
    os.utime(picture, (later := (data / "guidepost.sqlite3").stat().st_mtime + 3600, later))


def never_on_sqlite(data):
    (data / "guidepost.sqlite3").unlink()


@pytest.mark.parametrize("history", [set_aside_by_a_move, given_a_later_picture, never_on_sqlite])
def test_a_released_directory_that_was_used_with_postgresql_is_refused_without_it(install, history):
    host = as_released(install())
    history(host.data)
    assert "DATABASE_URL is not set" in host.refusal("serve", "--port", 0)


def test_a_copy_of_a_released_directory_is_no_mismatch_though_its_pictures_are_newer(install, tmp_path):
    host = as_released(install())
    os.utime(host.data / "guidepost.sqlite3", (1, 1))
    host.run("backup", tmp_path / "backup.zip")


def test_a_directory_that_has_lost_its_database_starts_afresh_only_when_told_to(install):
    host = install()
    host.seat()
    (host.data / "guidepost.sqlite3").unlink()
    assert "has pictures, but" in host.refusal("serve", "--port", 0)
    host.run("use-database")
    host.run(LOOK)


def test_a_restore_into_postgresql_touches_only_our_tables(install, first):
    host = install("postgresql")
    host.sql("CREATE TABLE campaigns_of_napoleon AS SELECT 1805 AS year")
    host.run("restore", first.backup)
    host.run("restore", first.backup, "--replace")
    host.sql("UPDATE campaigns_campaign SET name = 'Old'")
    host.sql("CREATE VIEW theirs AS SELECT name FROM campaigns_campaign")
    said = host.refusal("restore", first.backup, "--replace")
    assert ("view theirs depends" in said, "Nothing was changed" in said) == (True, True)
    assert host.sql("SELECT * FROM campaigns_of_napoleon, theirs") == [(1805, "Old")]

    for table in (
        "django_session AS SELECT 1 AS theirs",
        "django_migrations AS SELECT 1 AS id, 'shop' AS app, '0001' AS name, now() AS applied",
    ):
        (shared := install("postgresql")).sql(f"CREATE TABLE {table}")
        assert "Another program has tables with our names" in shared.refusal(
            "restore", first.backup, "--replace"
        )
