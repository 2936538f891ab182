import pytest

from rules.replay import opening
from tests.forecast.twin import played_at_both

HERO = {"might": 3, "agility": 1, "will": 1, "gear": ["heavy-melee"]}
CAST = [
    {"id": "ada", **HERO, "at": [0, 0]},
    {"id": "bo", **HERO, "at": [0, 1]},
    {"id": "boss", "tier": "boss", "hp": 30, "at": [3, 0]},
    {"id": "imp", "tier": "minion", "role": "disruptor", "at": [3, 1]},
]


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_the_table_plays_the_same_fight_from_the_same_dice(mapped, seed):
    bout = played_at_both(opening({"system": "easyplay", "map": mapped, "cast": CAST}), seed)
    assert bout.ending in ("won", "lost")
