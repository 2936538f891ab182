"""What a place's dock does for a player who has no Guide to ask."""

import pytest

from rules.ground.boards import Door
from rules.places.state import Treasure
from rules.talks.state import Goal
from rules.views import secrecy
from rules.views.exploits import exploits
from tests.campaigns.computer.stepping import hand_over
from tests.cast import Cast
from tests.places.dungeons import EAST, SECRET, WEST, Delve

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def alone(**fields):
    d = Delve(Cast(), **fields)
    hand_over(d.cast.campaign)
    return d


def buttons(d, label):
    secrecy.mask(known := d.scene)
    return [each for each in exploits(known, d.cast.bram) if each.label == label]


def press_on(d, most=8):
    said = []
    while len(said) < most and (found := buttons(d, "Press on")):
        said.append(found[0].detail)
        d.bram("walk", to=found[0].command.to)
    return said


def test_pressing_on_explores_all_but_what_is_secret():
    d = alone()
    said = press_on(d)
    assert (said[0], len(said) < 8) == ("Unexplored: right", True)
    assert [area.seen for area in d.place.areas] == [True, True, False]


def test_pressing_on_says_when_only_a_locked_door_is_left():
    d = alone(doors=(WEST, Door(EAST.line, state="locked"), SECRET))
    said = press_on(d)
    assert (said[0], said[-1]) == ("Unexplored: right", "To a locked door")


def test_pressing_on_stops_short_of_a_known_trap():
    d = alone(doors=(EAST, SECRET), traps=[(7, 2)])
    d.bram("walk", to=(4, 2))
    d.bram("search", 20)
    assert press_on(d, 2) == ["Unexplored: right", "Through a hazard"]


def test_players_read_the_goal_only_when_the_computer_guides():
    d = Delve(Cast(), goal=Goal(text="Find the bell.", area=3))
    assert "Find the bell." not in d.cast.owner.pushed("place", d.key)
    hand_over(d.cast.campaign)
    assert "Find the bell." in d.cast.owner.get("place", d.key).content.decode()


def test_a_salve_that_is_found_is_one_tap_from_use():
    d = Delve(Cast(), treasures=[Treasure(at=(2, 2), items="Healing Salve, A brass key")])
    d.guide("damage", target=d.cast.bram, amount=6)
    hand_over(d.cast.campaign)
    assert not buttons(d, "Healing Salve")
    d.bram("take-treasure", at=(2, 2))
    assert [item.name for item in d.scene.stash] == ["A brass key"]
    (button,) = buttons(d, "Healing Salve")
    before = d.scene.heroes[d.cast.bram].hp
    d.cast.owner.do(
        "act",
        d.key,
        **{name: getattr(button.command, name) for name in ("by", "ability", "target", "choice")},
    )
    assert d.scene.heroes[d.cast.bram].hp == before + 5
