"""`released/paused-*` holds a paused fight of each game, with an open question and a step to redo.

A release wrote them, and `played-on.json` is what `paused.py` printed under that release. Never edit them.
"""

import json
import shutil

import pytest

from campaigns.upgrades import COLUMNS, SCHEMA
from tests.guidepost.hosting.tools import RELEASED
from tests.tools.situations import GAMES

pytestmark = [
    pytest.mark.once,
    pytest.mark.parametrize("folder", sorted(RELEASED.glob("paused-*")), ids=lambda folder: folder.name),
]


def must_play_on_as_it_did(host, folder):
    for table in COLUMNS:
        assert host.sql(f'SELECT id FROM {table} WHERE "schema" <> {SCHEMA}') == []
    expected = json.loads((folder / "played-on.json").read_bytes())
    assert host.stage(module="tests.guidepost.hosting.paused") == expected


def test_a_data_directory(install, folder, tmp_path):
    shutil.unpack_archive(folder / "directory.tar.gz", tmp_path)
    (tmp_path / "data").rename((host := install()).data)
    host.run("migrate")
    must_play_on_as_it_did(host, folder)


def test_a_backup(host, folder):
    host.run("restore", folder / "backup.zip")
    must_play_on_as_it_did(host, folder)


def test_exports(host, folder):
    host.start_from("migrate")
    for game in GAMES:
        host.run("import", folder / f"{game}.zip")
    must_play_on_as_it_did(host, folder)
