from math import inf

from combat.forecast import workers
from rules.forecast.figures import Figures
from rules.forecast.matchup import Matchup
from rules.replay.runner import opening
from tests.rules.easyplay.battles import scenario

SPENT = {"force": 0, "reflex": 0, "rp": 0}


def matchup(rested=False, **parts):
    """As `Battle` takes it: Ada and an orc are there unless set to None."""
    return Matchup(opening(scenario(**parts)), rested)


def figures(fights=20, **parts):
    return Figures(workers.play(matchup(**parts), 0, range(fights), inf, inf))


def story(faces, **parts):
    """One fight's log. The dice fall as listed, and then as the last of them."""
    faces, log = list(faces), []
    fight = matchup(**parts)
    playthrough = fight.play(lambda sides: faces.pop(0) if len(faces) > 1 else faces[0], log)
    assert not playthrough.refused
    return playthrough, [line.text for line in fight.state.system.wording.lines(log)]
