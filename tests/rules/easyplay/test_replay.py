"""The replay format itself."""

import pytest

from rules.replay.runner import replay
from tests.rules.easyplay.battles import Battle, foe, hero, scenario

START = {"do": "start", "as_listed": True}


@pytest.mark.parametrize(
    "parts",
    [
        {"ada": hero("flight")},
        {"ada": hero(hp=24)},
        {"ada": hero(gear=["lance"])},
        {"ada": hero(conditions=["sleepy"])},
        {"orc": foe(role="king")},
        {"options": {"threshold": 13}},
        {"tiles": {"0,1": {"hazard": "lava"}}},
        {"tiles": {"0,1": {"kind": "moat"}}},
    ],
    ids=str,
)
def test_an_illegal_scenario_is_refused_whole(parts):
    assert list(replay(scenario(**parts))) == ["refused"]


@pytest.mark.parametrize(
    "step",
    [
        {"do": "dance"},
        {"do": "escalate", "boss": "orc"},
        {"do": "attack", "by": "nobody", "target": "orc"},
        {"do": "attack", "by": "ada", "target": "orc", "dice": [21]},
        {"do": "attack", "by": "ada", "target": "orc", "use": ["luck"]},
        {"do": "check", "by": "ada", "attribute": ["might"]},
        {"do": "move", "by": "ada", "to": "orc"},
        {"do": "damage", "target": "ada", "amount": -1},
        {"by": "ada"},
    ],
    ids=str,
)
def test_a_bad_step_is_refused_and_changes_nothing(step):
    before, after = replay(scenario() | {"steps": [START, step]})["steps"]
    assert (bool(after["refused"]), after["error"], after["state"]) == (True, None, before["state"])


@pytest.mark.parametrize(("dice", "words"), [([], "dice missing"), ([11, 11], "dice left over")])
def test_a_step_uses_exactly_its_dice(dice, words):
    attack = {"do": "attack", "by": "ada", "target": "orc", "dice": dice}
    before, after = replay(scenario() | {"steps": [START, attack]})["steps"]
    assert words in after["error"]
    assert after["state"] == before["state"]


def test_undo_takes_back_a_whole_fall():
    b = Battle(ada=hero(hp=3)).hurt("ada", 6).do("look").do("undo")
    assert (b.ada.hp, b.ada.conditions, b.ada.bleed) == (3, [], 0)
    assert b.do("undo").refuses("nothing to undo", "undo").round == 0


def test_start_after_finish_begins_a_new_fight_with_the_same_cast():
    b = Battle(b=foe(2), c=foe(3), d=foe(4), options={"morale": True}, walls=[(0, 1)], start=False)
    b.do("start", 20, 1).hurt("ada", 3).hurt("orc", 12).hurt("b", 12, 14).next(2).do("finish")
    b.do("start", as_listed=True).refuses("already started", "start").refuses(
        "not free", "move", "ada", to=(0, 1)
    )
    assert (b.round, b.phase, b.foes, b.ada.hp) == (1, "fast", 2, 20)
    assert b.hurt("c", 12, 13).d.status == "fled"  # half of those who started this fight
    assert b.do("undo").do("undo").round == 0
