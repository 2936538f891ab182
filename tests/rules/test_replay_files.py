import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from guidepost.commands.replay import MAX_BYTES, replay_files
from tests import ROOT

EXAMPLE = ROOT / "docs" / "examples" / "cleave.json"
TEXT = EXAMPLE.read_text(encoding="utf-8")

Run = Callable[..., tuple[int, list[Any], str]]


@pytest.fixture
def run(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> Run:
    """Replays paths or file contents. Gives the exit status, the lines printed, and stderr."""

    def replay(*files: Path | bytes) -> tuple[int, list[Any], str]:
        paths = []
        for number, file in enumerate(files):
            paths.append(file if isinstance(file, Path) else tmp_path / f"{number}.json")
            if isinstance(file, bytes):
                paths[-1].write_bytes(file)
        status = replay_files(paths)
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return replay


def edited(old: str, new: str) -> bytes:
    assert old in TEXT
    return TEXT.replace(old, new).encode()


def test_the_example_gives_the_documented_values(run: Run) -> None:
    status, (result,), err = run(EXAMPLE)
    assert (status, err) == (0, "")
    assert [(step["refused"], step["error"]) for step in result["steps"]] == [(None, None)] * 2
    state = result["steps"][-1]["state"]
    assert state["last"] == {"total": 14, "success": True}
    assert (state["cast"]["orc"]["hp"], state["cast"]["rat"]["hp"]) == (5, 1)
    assert (state["cast"]["Zoë"]["force"], state["cast"]["Zoë"]["rp"]) == (5, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(run: Run, encoding: str) -> None:
    assert run(TEXT.replace("\n", "\r\n").encode(encoding)) == run(EXAMPLE)


def test_whole_numbers_written_as_decimals(run: Run) -> None:
    assert run(edited("[3, 11]", "[3.0, 11.0]")) == run(EXAMPLE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b'{\n"system": easyplay}', "line 2, column 11"),
        (b'{"system": "easyplay",\n}', "remove the comma"),
        (b'{"steps": [{}, ]}', "remove the comma"),
        (b"// a note\n{}", "no comments"),
        (b"```json\n{}\n```", "remove the ``` lines"),
        ("{“system”: 1}".encode(), "straight double quotes"),
        (b'{"system": "a", "system": "b"}', "“system” appears twice"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (edited("orc", "\\ud83d"), "half of a character"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * (MAX_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_an_unreadable_file_names_itself_and_the_cause(run: Run, data: bytes, cause: str) -> None:
    status, (result,), err = run(data)
    assert status == 1
    assert "0.json: " in result["error"]
    assert cause in result["error"]
    assert err == result["error"] + "\n"


def test_every_file_gets_its_line_in_order(run: Run, tmp_path: Path) -> None:
    status, results, _ = run(tmp_path / "missing.json", EXAMPLE, tmp_path, EXAMPLE)
    assert status == 1
    assert [list(result) for result in results] == [["error"], ["steps"], ["error"], ["steps"]]
    assert "missing.json: No such file" in results[0]["error"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"might": 3', '"might": 5', "might"),
        ('"talents": ["cleave"]', '"talents": ["cleeve"]', "cleeve"),
        ('"heavy-melee"', '"halberd"', "halberd"),
        ('"tier": "minion"', '"tier": "minion", "hp": 4', "0 to 3"),
        ('"id": "rat"', '"id": "orc"', "same id"),
        ('"morale": false', '"threshold": 13', "threshold"),
        ('"easyplay"', '"chess"', "chess"),
        ('"format": 1', '"format": 2', "format 2"),
        (TEXT, "[]", "group of named values"),
    ],
    ids=lambda value: value[:20],
)
def test_an_illegal_scenario_is_refused_but_was_read(run: Run, old: str, new: str, cause: str) -> None:
    status, (result,), err = run(edited(old, new))
    assert (status, list(result), err) == (0, ["refused"], "")
    assert cause in result["refused"]


@pytest.mark.parametrize(("dice", "error"), [("[3]", "dice missing"), ("[3, 11, 4]", "dice left over")])
def test_wrong_dice_change_nothing(run: Run, dice: str, error: str) -> None:
    status, (result,), _ = run(edited("[3, 11]", dice))
    before, after = result["steps"]
    assert status == 0
    assert after["error"].startswith(error)
    assert after["state"] == before["state"]


def test_a_misspelt_key_refuses_its_step(run: Run) -> None:
    _, (result,), _ = run(TEXT.replace('"use"', '"uses"').encode())
    assert "No step has the key “uses”." in [step["refused"] for step in result["steps"]]
