"""The worked examples in quickstart.toml, each played through replay."""

import tomllib
from pathlib import Path

import pytest

from rules.replay.runner import replay
from tests.rules.easyplay.test_sample_cases import shaped_like, without

BOOK = tomllib.loads(Path(__file__).with_name("quickstart.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", BOOK["case"], ids=lambda case: case["name"])
def test_case(case):
    steps = [BOOK["start"]] * case.get("start", True) + case["steps"]
    cast = [{"id": name, **BOOK["presets"][m["is"]], **without(m, "is")} for name, m in case["cast"].items()]
    played = [without(step, "want", "refused") for step in steps]
    outcomes, before = replay({"system": BOOK["system"], "cast": cast, "steps": played})["steps"], None
    for step, outcome in zip(steps, outcomes, strict=True):
        state, want = outcome["state"], step.get("want", {})
        assert outcome["error"] is None, step
        assert bool(outcome["refused"]) == step.get("refused", False), (step, outcome["refused"])
        assert shaped_like(want, state | state["cast"]) == want, step
        assert not outcome["refused"] or state == before, step
        before = state
