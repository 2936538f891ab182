"""Starting on no data, or on an earlier release's."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from guidepost.hosting.backups import upgrades
from tests.guidepost.hosting.tools import RELEASED, as_released, files

pytestmark = pytest.mark.once
RECORDING = "django.db.migrations.recorder.MigrationRecorder.record_applied"
OURS = ("campaigns", "characters", "combat", "journal")


@pytest.mark.parametrize("name", [file.name for file in RELEASED.glob("directory-*")])
def test_a_data_directory_that_a_release_wrote_opens_whole_and_becomes_private(install, name):
    """Add to `released/`, and never edit it."""
    host = as_released(install(), name)
    host.data.chmod(0o755)
    host.sql("UPDATE django_session SET expire_date = '9000-01-01'")
    host.sql("UPDATE campaigns_membership SET auto_roll = (role = 'guide')")
    tables = [table for (table,) in host.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    ids = {table: set(host.sql(f"SELECT id FROM {table}")) for table in tables if table.startswith(OURS)}
    uploads, scene = files(host.data / "uploads"), host.scene

    guide = host.serve().as_("guide")  # by a session from then, which rests on the key
    assert guide.get(f"fights/{scene.fight}/picture/{scene.picture}.webp").status == 200
    assert guide.send("damage", target=scene.bram, amount=1).status == 200
    assert [table for table in ids if not ids[table] <= set(host.sql(f"SELECT id FROM {table}"))] == []
    assert files(host.data / "uploads") == uploads != {}
    answers = host.sql("SELECT role = 'guide', standing_answers FROM campaigns_membership")
    assert set(answers) == {(1, '{"routine": "plain"}'), (0, "{}")}
    assert set(map(tuple, host.stage("look_around").values())) == {(200,)}
    assert [path for path in host.data.rglob("*") if path.stat().st_mode & 0o077] == []


def test_two_servers_that_start_at_once_in_an_open_folder_take_turns_and_keep_it_private(host):
    host.data.mkdir(0o755)
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: host.serve(), range(2)))
    assert [path for path in host.data.rglob("*") if path.stat().st_mode & 0o077] == []
    assert [server.kill() for server in servers] == ["", ""]


def test_a_first_migration_that_is_killed_is_begun_again(host):
    host.killed_at(RECORDING, "serve", "--port", 0, calls=3)
    assert "Create the admin account" in host.run("admin-link")


def test_empty_tables_that_an_earlier_release_left_half_made_are_made_again(host):
    host.data.mkdir()
    host.sql("CREATE TABLE campaigns_campaign (id integer)")
    assert host.serve().kill() == ""


def test_an_upgrade_that_is_killed_changes_nothing_and_the_next_start_does_it(host, later):
    host.seat()
    host.killed_at(RECORDING, "migrate", calls=1, **later)
    assert host.sql("SELECT name FROM campaigns_campaign") == [('Zoë’s "Ø" Road',)]
    host.run("migrate", **later)
    assert host.sql("SELECT title FROM campaigns_campaign") == [('Zoë’s "Ø" Road II',)]


def test_an_upgrade_is_backed_up_first_so_that_it_can_be_taken_back(host, install, later):
    host.seat()
    uploads = files(host.data / "uploads")
    assert "Backed the database up" in host.run("migrate", **later)
    assert "Backed the database up" not in host.run("migrate", **later)
    for command in (("serve", "--port", "0"), ("migrate",)):
        assert "a later release has changed it" in host.refusal(*command)
    (kept,) = (host.data / "backups").iterdir()
    host.url = host.url and install("postgresql").url
    host.run("restore", kept, "--replace")
    assert host.sql("SELECT name FROM campaigns_campaign") == [('Zoë’s "Ø" Road',)]
    assert files(host.data / "uploads") == uploads


def test_no_other_command_upgrades_the_data(install, later, tmp_path):
    host = install(**later)
    host.seat()
    host.run("backup", backup := tmp_path / "backup.zip")
    before = files(host.data)
    for command in (
        ("export", 1, tmp_path / "x.zip"),
        ("import", backup),
        ("admin-link",),
        ("changepassword", "ada"),
    ):
        assert "Stop the server, start it again with this release" in host.refusal(*command)
    assert files(host.data) == before


def test_the_first_backup_from_each_release_outlasts_any_number_of_restarts(first, tmp_path):
    with ZipFile(first.backup) as archive:
        manifest = archive.read("manifest.json")
    for number in range(10, 22):  # the releases differ in a migration, and not in their version
        with ZipFile(tmp_path / f"before-migration-{number}.zip", "w") as archive:
            archive.writestr("manifest.json", manifest.replace(b"0001_initial", b"0001_%d" % (number > 12)))
    shutil.copy(first.backup, tmp_path / "mine.zip")
    upgrades._thin_out(tmp_path)
    assert sorted(file.stem[-2:] for file in tmp_path.glob("before-*")) == [
        "10",
        "12",
        "13",
        "17",
        "18",
        "19",
        "20",
        "21",
    ]
    assert (tmp_path / "mine.zip").exists()


def test_staff_keep_their_permissions_for_homebrew_rules(install):
    host = as_released(install())
    before = host.sql("SELECT id FROM auth_permission WHERE codename LIKE '%_brew' ORDER BY id")
    host.run("migrate")
    after = host.sql("SELECT id FROM auth_permission WHERE codename LIKE '%_homebrewrule' ORDER BY id")
    assert (len(before), after) == (4, before)


def test_the_maps_in_a_releases_backup_become_places_with_their_history(host):
    host.run("restore", RELEASED / "maps-1" / "backup.zip")
    assert host.stage(module="tests.library.archives.maps") == ["The ford"]
