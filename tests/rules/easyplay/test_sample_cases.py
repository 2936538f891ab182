"""The worked examples in easyplay.toml, each played through replay."""

import tomllib
from pathlib import Path

import pytest

from rules.replay.runner import replay

BOOK = tomllib.loads(Path(__file__).with_name("easyplay.toml").read_text(encoding="utf-8"))


def steps_of(case):
    return [BOOK["start"]] * case.get("start", True) + case.get("steps", [])


def scenario(case):
    """The case with its presets filled in, and without its expected values."""
    cast = [
        {"id": name, **BOOK["presets"].get(member.get("is"), {}), **without(member, "is")}
        for name, member in case["cast"].items()
    ]
    return {key: case[key] for key in ("walls", "stash") if key in case} | {
        "system": BOOK["system"],
        "options": BOOK["options"] | case.get("options", {}),
        "cast": cast,
        "steps": [without(step, "want", "refused") for step in steps_of(case)],
    }


def without(values, *keys):
    return {key: value for key, value in values.items() if key not in keys}


def shaped_like(want, got):
    return {key: shaped_like(want[key], got[key]) for key in want} if isinstance(want, dict) else got


@pytest.mark.parametrize("case", BOOK["case"], ids=lambda case: case["name"])
def test_case(case):
    result = replay(scenario(case))
    assert bool(result.get("refused")) == case.get("refused", False), result
    before = None
    for step, outcome in zip(steps_of(case), result.get("steps", []), strict=True):
        state, want = outcome["state"], step.get("want", {})
        assert outcome["error"] is None, step
        assert bool(outcome["refused"]) == step.get("refused", False), (step, outcome["refused"])
        assert shaped_like(want, state | state["cast"]) == want, step
        if outcome["refused"] and before:
            assert state == before, step
        before = state
