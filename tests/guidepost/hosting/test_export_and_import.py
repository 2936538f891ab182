"""A campaign goes from one server to an empty one and out again, by the command line."""

import pytest

from tests.library.archives.tools import content

pytestmark = pytest.mark.once


@pytest.mark.thorough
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
