import io
import json
from itertools import product

import pytest

from library import generating
from library.packs import opening
from rules.easyplay.computer import companions
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.turns import EndTurn
from rules.easyplay.forecast import heroes
from rules.forecast.adventure.expedition import Expedition
from rules.forecast.adventure.figures import Figures
from rules.ground.regions import region_of
from rules.places.fighting import BeginFight
from rules.sites.generator import Order
from tests.rules.forecast.in_earnest import play_in_earnest
from tests.rules.forecast.ventures import RAT, dice, drawn, venture_of

TWO_ROOMS = """
###########
#S...#...R#
#....D....#
#K...#....#
###########
"""
LOCK = {"at": "D", "state": "locked", "key": "Brass Key", "simple": False}
KEY = {"at": "K", "items": "Brass Key"}
STUDY = {
    "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 17, "y": 7}, "pixels_per_grid": 10},
    "line_of_sight": [
        [{"x": x, "y": y} for x, y in wall]
        for wall in (
            [(1, 1), (16, 1), (16, 6), (1, 6), (1, 1)],
            *([(x, top), (x, top + 2)] for x in (6, 11) for top in (1, 4)),
        )
    ],
    "portals": [{"bounds": [{"x": x, "y": 3}, {"x": x, "y": 4}], "closed": True} for x in (6, 11)],
}


def told(venture, play=None):
    log = []
    run = play(venture, dice(), log) if play else venture.play(dice(), log)
    return run, " ".join(line.text for line in venture.state.system.wording.lines(log))


@pytest.mark.parametrize("play", [None, play_in_earnest])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"doors": [LOCK], "treasures": [KEY]}, "Brass Key"),
        ({"doors": [LOCK], "treasures": [KEY | {"hidden": True}]}, "finds treasure"),
        ({"doors": [LOCK | {"simple": True}]}, "picks the lock"),
        ({"doors": [{"at": "D", "secret": True}]}, "a secret door"),
    ],
)
def test_the_party_gets_past_a_door_in_memory_and_at_the_table(fields, words, play):
    run, log = told(drawn(TWO_ROOMS, **fields), play)
    assert (run.ending, words in log) == ("finished", True), log


def test_a_lock_is_left_alone_while_its_key_can_be_fetched():
    run, log = told(drawn(TWO_ROOMS, doors=[LOCK | {"simple": True}], treasures=[KEY]))
    assert (run.ending, "picks the lock" in log) == ("finished", False)


def test_a_lock_with_no_key_is_reported_as_stuck():
    venture = drawn(TWO_ROOMS, doors=[LOCK])
    figures = Figures(venture, venture.tally_of([venture.play(dice())]))
    assert (figures.stuck.times, figures.obstacles) == (1, [("No way leads to the goal.", 1)])


def test_the_party_takes_the_stairs_to_a_goal_in_another_place():
    venture = drawn("##### #S.X# #####", below="###### #S..R# ######", exits=[{"at": "X", "to": "below"}])
    assert venture.play(dice()).ending == "finished"


@pytest.mark.parametrize("play", [None, play_in_earnest])
@pytest.mark.parametrize("run", range(3))
def test_a_foe_behind_a_window_holds_nobody_up(run, play):
    plan = "######### #S..+..R# ##W###### ##G###### #########"
    ghoul = {"foe": {"name": "Ghoul", "tier": "standard"}, "at": "G"}
    venture = drawn(plan, doors=[{"at": "W", "kind": "window"}], foes=[ghoul])
    played = play(venture, dice(run)) if play else venture.play(dice(run))
    assert (played.ending, played.why) == ("finished", "")


def test_a_defeat_is_counted_in_the_area_of_its_foes_and_the_dying_as_dead():
    ogre = RAT | {"name": "Ogre", "tier": "boss", "max_hp": 500, "damage": 50}
    areas = [{"number": 1, "at": "S"}, {"number": 2, "at": "R", "name": "The den"}]
    plan = "########## #S..+..OR# ##########"
    venture = drawn(plan, areas=areas, foes=[{"foe": ogre, "at": "O"}])
    figures = Figures(venture, venture.tally_of(venture.play(dice(run)) for run in range(2)))
    assert (figures.finish.value, figures.defeat.value, figures.dies.value, figures.xp) == (0, 1, 1, 0)
    assert [[each.value for each in area.fates] for area in figures.areas] == [[0, 0, 0], [1, 1, 1]]
    assert figures.at_the_boss["HP"] == 1


def test_the_starter_is_played_to_its_ending():
    run, log = told(venture_of(opening.shipped("starter")))
    assert (run.ending, run.scene.place.story.ending != []) == ("finished", True)
    assert "Short Breather" in log
    assert min(hero.level for hero in run.scene.fighters()) > 1


@pytest.mark.parametrize(
    ("order", "map_file", "play"),
    [
        (Order(genre="sci-fi", level=8, heroes=2, length="short"), None, None),
        (Order(genre="fantasy", level=1, heroes=1, length="short"), None, play_in_earnest),
        (Order(genre="modern", level=4, heroes=3), STUDY, None),
    ],
)
def test_no_party_is_stuck_in_a_generated_adventure(order, map_file, play):
    file = map_file and (io.BytesIO(json.dumps(map_file).encode()), "study.uvtt")
    venture = venture_of(
        generating.adventure(generating.the_generator(), order, 1, file), heroes=order.heroes
    )
    run, _ = told(venture, play)
    assert run.ending != "stuck", run.why
    assert min(hero.level for hero in run.scene.fighters()) >= order.level


def round_the_corner(*fighting):
    """A Warden, who hits whatever it aims at, has a Lurker beside it and out of sight."""
    lurker = {"foe": RAT | {"name": "Lurker"}, "at": "L"}
    venture = drawn("######## #S###### #.L...R# ########", foes=[lurker])
    run = Expedition(venture.state, venture.aim, lambda sides: 20 if sides == 20 else 1)
    run._set_out(venture.start, 1, 1)
    run.give(BeginFight(foes=tuple(key for key, foe in run.scene.foes.items() if foe.name in fighting)))
    return run.scene


def test_a_foe_that_a_hero_would_bump_into_joins_the_fight():
    assert len(round_the_corner("Rat").foes) == 2


def test_a_companion_does_not_walk_for_ever_into_a_foe_that_it_cannot_see(monkeypatch):
    scene = round_the_corner("Rat", "Lurker")
    scene.place.fog, scene.place.known = True, region_of(product(range(8), range(4)))
    (hero,) = scene.fighters()
    for to, first in (((2, 2), EndTurn), ((1, 2), Act)):
        move = [Act(by=hero.id, ability="move", to=to)]
        monkeypatch.setattr(heroes, "next_steps", lambda *_, move=move: move)
        assert type(next(companions.beats(scene, hero))[0]) is first
