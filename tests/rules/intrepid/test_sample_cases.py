"""The worked examples in intrepid.toml, each played through replay."""

import tomllib
from pathlib import Path

import pytest

from rules.replay.runner import replay
from tests.rules.easyplay.test_sample_cases import shaped_like, without
from tests.rules.intrepid.games import DROID, SCOUT

BOOK = tomllib.loads(Path(__file__).with_name("intrepid.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", BOOK["case"], ids=lambda case: case["name"])
def test_case(case):
    cast = [
        {"id": key, **BOOK["presets"][each["is"]], **without(each, "is")}
        for key, each in case["cast"].items()
    ]
    steps = [BOOK["start"]] * case.get("start", True) + case.get("steps", [])
    result = replay(
        {"system": "intrepid", "cast": cast, "steps": [without(s, "want", "refused") for s in steps]}
    )
    assert bool(result.get("refused")) == case.get("refused", False), result
    for step, outcome in zip(steps, result.get("steps", []), strict=True):
        state, want = outcome["state"], step.get("want", {})
        assert (outcome["error"], bool(outcome["refused"])) == (None, step.get("refused", False)), outcome
        assert shaped_like(want, state | state["cast"]) == want, step


def test_manual_mode_undo_and_a_rematch():
    attack = {"do": "attack", "by": "kai", "target": "bot", "dice": [14]}
    steps = [{"do": "start", "mode": "manual"}, attack, attack | {"amount": 6}, {"do": "undo"}]
    steps += [attack | {"amount": None}, {"do": "enter-damage", "by": "kai", "amount": 4}, {"do": "finish"}]
    steps += [{"do": "start", "mode": "damage"}, attack]
    cast = [{"id": "kai", **SCOUT}, {"id": "bot", **DROID}]
    outcomes = replay({"system": "intrepid", "cast": cast, "steps": steps})["steps"]
    assert [bool(each["refused"]) for each in outcomes] == [False, True] + [False] * 7
    assert [each["state"]["cast"]["bot"]["hp"] for each in outcomes] == [30, 30, 25, 30, 30, 27, 27, 27, 11]
    assert outcomes[-1]["state"]["last"] == {"total": 17, "success": True, "chat": "14 + 3 = 17"}
