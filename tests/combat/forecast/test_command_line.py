import json
import os
import subprocess
import sys

import pytest

from guidepost.cli import main
from tests.rules.easyplay.battles import foe, hero, scenario


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(scenario(ada=hero("forage", hp=8)) | {"steps": ["ignored"]}))
    return path


def printed(capsys, *args):
    assert main(["forecast", *map(str, args)]) == 0
    return capsys.readouterr().out


def test_the_same_seed_gives_the_same_answer_on_any_number_of_processes_with_no_database(file, capsys):
    data = file.parent / "data"
    options = ["forecast", str(file), "--fights", "60", "--seed", "7", "--json", "--processes"]
    run = "import sys; from guidepost.cli import main; sys.exit(main())"
    apart = subprocess.run(
        [sys.executable, "-c", run, *options, "2"],
        env=os.environ | {"GUIDEPOST_DATA": str(data)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert apart.stdout == printed(capsys, *options[1:], 1)
    assert apart.stdout != printed(capsys, *options[1:], 1, "--seed", 8)
    assert not data.exists()
    found = json.loads(apart.stdout)
    assert found["fights"] == sum(found["by_rounds"].values()) == 60
    assert 0 < found["someone_dies"] == found["someone_drops"] == pytest.approx(1 - found["win"])


def test_the_summary_reads_as_text(file, capsys):
    text = printed(capsys, file, "--fights", 5, "--rested", "--log")
    for words in ("The fight begins.", "over 5 fights", "Victory", "of 23 HP", "Left unused: Forage"):
        assert words in text


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (None, "error", "No such file"),
        ('{"system": "easyplay",}', "error", "remove the comma"),
        ("[]", "refused", "group of named values"),
        (json.dumps(scenario(orc=None)), "refused", "There is no foe"),
        (json.dumps(scenario(orc=foe(tier="titan"))), "refused", "titan"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, capsys, content, kind, cause):
    path = tmp_path / "bad.json"
    if content:
        path.write_text(content)
    assert main(["forecast", str(path), "--json"]) == 1
    said = capsys.readouterr()
    assert cause in json.loads(said.out)[kind]
    assert said.err.startswith(f"{path}: ")


@pytest.mark.parametrize("fights", ["0", "-5", "1e3", "9" * 5000])
def test_a_bad_number_of_fights_is_refused(file, capsys, fights):
    with pytest.raises(SystemExit):
        main(["forecast", str(file), "--fights", fights])
    assert "give a whole number from 1" in capsys.readouterr().err
