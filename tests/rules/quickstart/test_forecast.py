import itertools

import pytest

from rules.forecast.matchup import Matchup
from rules.quickstart.foes.bestiary import BESTIARY, LINEUPS
from rules.replay.runner import opening
from tests.rules.forecast.twin import played_at_both, seeded
from tests.rules.quickstart.battles import gunman, mutant, scenario, telekinetic, thug, warbot

PARTY = {"bot": warbot(0, 7), "mut": mutant(1, 7), "tek": telekinetic(2, 7), "gun": gunman(3, 7)}


def against(kinds, **setup):
    foes = {f"foe-{x}": {"kind": kind, "at": (x, 0), "hidden": x == 1} for x, kind in enumerate(kinds)}
    return opening(scenario(**PARTY, **foes, **setup))


def test_the_line_ups_use_the_whole_bestiary():
    assert {kind for _, foes in LINEUPS.values() for kind in foes} == set(BESTIARY)


@pytest.mark.parametrize(("lineup", "mapped"), list(zip(LINEUPS, itertools.cycle([True, False]))))
def test_the_table_plays_the_same_fight_from_the_same_dice(lineup, mapped):
    assert played_at_both(against(LINEUPS[lineup][1], map=mapped), 1).ending in ("won", "lost")


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("lineup", LINEUPS)
def test_no_command_is_refused_with_any_adjustment(lineup, mapped):
    state = against(LINEUPS[lineup][1], map=mapped, walls=[(x, 4) for x in range(-1, 4)])
    tactician = state.system.tactician
    for seed, harder in enumerate((True, False)):
        change = tactician.adjustments(state.scene(), harder)[seed].command
        playthrough = Matchup(state, rested=True, change=change).play(seeded(seed))
        assert playthrough.refused == []
        assert playthrough.ending in ("won", "lost")


def test_a_duel_is_won_by_exactly_the_faces_that_hit():
    """Any hit fells either, and the foe is given a 20. The best blast is +3 on Will 10: 14 faces hit."""
    cast = {
        "tek": telekinetic(hp=0, fortune=0, endurance=0),
        "foe": thug(hp=0, posture="crouched", reflex=40, will=10),
    }
    state, endings = opening(scenario(**cast)), []
    for face in range(1, 21):
        faces = itertools.chain([20, 1, face, 1], itertools.repeat(20))
        endings.append(Matchup(state).play(lambda sides, faces=faces: min(sides, next(faces))).ending)
    assert endings == ["lost"] * 6 + ["won"] * 14
