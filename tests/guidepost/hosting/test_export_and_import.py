"""A campaign goes from one server to an empty one and out again, by the command line."""

import pytest

from tests.guidepost.hosting.processes import Process
from tests.library.archives.tools import content, edited

pytestmark = pytest.mark.once


def test_from_sqlite_to_an_empty_postgresql_and_out_again(install, tmp_path):
    old, new = install(), install("postgresql")
    old.seat()
    ((campaign, name),) = old.sql("SELECT id, name FROM campaigns_campaign")
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    assert f"{campaign} “{name}”" in old.refusal("export", "Nothing", first)
    old.run("export", name, first)
    assert "exists already" in old.refusal("export", campaign, first)

    assert "No account has the username “ada”" in new.refusal("import", first, "--guide", "ada")
    said = new.run("import", first)
    assert "Guide " in said
    assert said.count("/seat/") == len(old.sql("SELECT id FROM campaigns_membership"))
    new.run("export", 1, second)
    assert content(second.read_bytes()) == content(first.read_bytes())


def test_others_play_on_while_a_long_history_goes_into_sqlite(install, tmp_path):
    host, file, steps = install(), tmp_path / "long.zip", 4000
    scene = host.seat()
    host.run("export", scene.campaign, file)
    rows = [{"command": {"do": "notice"}} for _ in range(steps)]
    data = edited(file.read_bytes(), "history/0001.json", lambda part: part["rows"].extend(rows))

    def count_them(manifest):
        manifest["rows"]["history"] += steps

    file.write_bytes(edited(data, "guidepost.json", count_them))
    guide, stored_so_far = host.serve().as_("guide"), set()
    importing = Process("manage", "import", file, env=host.env)
    while importing.returncode is None:
        assert guide.send("roll-dice", dice="d6").status == 200
        stored_so_far.update(
            *host.sql(f"SELECT count(*) FROM campaigns_entry WHERE campaign_id <> {scene.campaign}")
        )
    assert importing.returncode == 0, importing.stderr
    assert len([count for count in stored_so_far if 0 < count < steps]) >= 3
