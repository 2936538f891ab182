import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest

from guidepost.hosting.backups import reading
from guidepost.hosting.backups.layout import BackupError
from tests.guidepost.hosting.test_crashes import stored
from tests.guidepost.hosting.tools import RELEASED, files

pytestmark = pytest.mark.once


def rewritten(source, target, change):
    """`change` edits the manifest and the other members, in place."""
    with ZipFile(source) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with ZipFile(target, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return target


def test_a_server_moves_to_postgresql_and_back_with_every_row_picture_and_session(first, install, tmp_path):
    second, third, before = install("postgresql"), install(), first.stage("dump")
    second.run("restore", first.backup)
    second.run("backup", tmp_path / "second.zip")
    third.run("restore", tmp_path / "second.zip")
    assert second.stage("dump") == third.stage("dump") == before
    assert files(third.data / "uploads") == files(first.data / "uploads") != {}
    assert first.backup.stat().st_mode & 0o077 == 0

    second.scene = scene = first.scene
    guide = second.serve().as_("guide")
    assert guide.get(f"fights/{scene.fight}/picture/{scene.picture}.webp").status == 200
    assert guide.send("damage", target=scene.bram, amount=1).status == 200  # new ids follow on from the old


def test_a_backup_made_during_play_is_of_one_moment_and_restoring_it_needs_leave(host, tmp_path):
    scene, server, enough = host.seat(), host.serve(), threading.Event()
    guide = server.as_("guide")

    def play():
        while not enough.wait(0.01):
            assert guide.send("damage", target=scene.foe, amount=1, fight=scene.fight).status == 200
            assert guide.send("award-tags", amount=2).status == 200

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            host.stage("back_up", backup := tmp_path / "backup.zip")
        finally:
            enough.set()
        playing.result()
    assert guide.send("award-tags", amount=2).status == 200
    assert "Stop it first" in host.refusal("restore", backup, "--replace")
    server.kill()
    latest, uploads = stored(host), files(host.data / "uploads")
    assert "Add --replace" in host.refusal("restore", backup)

    def cut(manifest, members):
        members["tables/combat_combatant.jsonl"] = b""

    assert "has 0 of its" in host.refusal(
        "restore", rewritten(backup, tmp_path / "cut.zip", cut), "--replace"
    )
    assert (stored(host), files(host.data / "uploads")) == (latest, uploads)
    assert list(host.data.glob("*/*restore*")) == []

    said = host.run("restore", backup, "--replace")
    assert stored(host) < latest
    aside = Path(said.partition("before is in ")[2].strip().removesuffix("."))
    assert files(aside / "uploads") == files(host.data / "uploads") == uploads
    assert (aside / ("database.zip" if host.url else "guidepost.sqlite3")).exists()


def test_todays_backup_restores_into_a_later_release(first, host, later):
    host.run("restore", first.backup, **later)
    assert host.sql("SELECT title FROM campaigns_campaign") == [('Zoë’s "Ø" Road II',)]


@pytest.mark.parametrize("backup", sorted(RELEASED.glob("*.zip")), ids=lambda file: file.name)
def test_a_backup_that_a_release_wrote_restores_whole(host, backup):
    """Add to `released/`, and never edit it."""
    host.run("restore", backup)
    with ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
    ours = [name for name in tables if name.startswith(("campaigns", "characters", "combat", "journal"))]
    assert [
        name for name in ours if host.sql(f"SELECT count(*) FROM {name}")[0][0] < tables[name]["rows"]
    ] == []
    assert host.stage("look_around") == {
        f"{system} {role}": [200]
        for system in ("easyplay", "quickstart", "intrepid")
        for role in ("guide", "player")
    }


def test_a_damaged_database_can_be_replaced(first, install):
    host = install()
    host.data.mkdir()
    (host.data / "guidepost.sqlite3").write_text("This is no database. " * 20)
    assert "Add --replace" in host.refusal("restore", first.backup)
    host.run("restore", first.backup, "--replace")
    assert host.sql("SELECT count(*) FROM characters_character") == [(2,)]


def test_a_backup_overwrites_nothing_and_names_what_stops_it(first, tmp_path):
    before = first.backup.read_bytes()
    assert "exists already" in first.refusal("backup", first.backup)
    assert "No such file or directory" in first.refusal("backup", tmp_path / "nowhere" / "backup.zip")
    assert first.backup.read_bytes() == before


def read_whole(path, folder):
    with reading.opened(path) as backup:
        backup.unpack_uploads(folder)
        return {table: list(backup.rows(table)) for table in backup.tables}


def upload(name):
    def change(manifest, members):
        manifest["uploads"], members[f"uploads/{name}"] = [name], b"x"

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest, _: manifest.update(format=2), "has format 2"),
        (lambda manifest, _: manifest.update(kind="campaign"), "no backup of a Guidepost server"),
        (lambda manifest, _: manifest["migrations"].append(["campaigns", "9999_later"]), "a later release"),
        (lambda manifest, _: manifest["tables"].pop("campaigns_entry"), "its tables are not"),
        (lambda manifest, _: manifest.pop("created"), "damaged.*created"),
        (lambda manifest, _: manifest["uploads"].append("1/gone.webp"), "gone.webp is missing"),
        (
            lambda _, members: members.update({"tables/campaigns_user.jsonl": b"[1]\n"}),
            "row 1 of campaigns_user",
        ),
        (
            lambda _, members: members.update({"tables/campaigns_user.jsonl": b"[1,"}),
            "row 1 of.*cannot be read",
        ),
        (lambda manifest, _: manifest["migrations"].remove(["campaigns", "0001_initial"]), "has gaps"),
        (lambda manifest, _: manifest.update(format="1"), "damaged.*format"),
        *((upload(name), "would leave its folder") for name in ("../x", "1/../../x", "..\\x", "C:x", "1//x")),
    ],
)
def test_a_bad_archive_is_refused_with_the_cause(first, tmp_path, change, cause):
    (folder := tmp_path / "uploads").mkdir()
    with pytest.raises(BackupError, match=cause):
        read_whole(rewritten(first.backup, tmp_path / "bad.zip", change), folder)
    assert {path.name for path in tmp_path.iterdir()} == {"uploads", "bad.zip"}


def test_a_file_cut_short_or_with_a_changed_byte_is_refused(first, tmp_path):
    whole = first.backup.read_bytes()
    for number, (data, cause) in enumerate(
        [(whole[:-500], "cut short"), (whole.replace(b"WEBP", b"WEBQ"), "CRC")]
    ):
        (folder := tmp_path / str(number)).mkdir()
        (tmp_path / "bad.zip").write_bytes(data)
        with pytest.raises(BackupError, match=cause):
            read_whole(tmp_path / "bad.zip", folder)


def test_a_backup_that_was_unpacked_and_zipped_again_reads_the_same(first, tmp_path):
    shutil.unpack_archive(first.backup, tmp_path / "outer" / "My backup")
    again = Path(shutil.make_archive(tmp_path / "again", "zip", tmp_path / "outer"))
    for name in "ab":
        (tmp_path / name).mkdir()
    assert read_whole(again, tmp_path / "a") == read_whole(first.backup, tmp_path / "b")
    assert files(tmp_path / "a") == files(first.data / "uploads")
