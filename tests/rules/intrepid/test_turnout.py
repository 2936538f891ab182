"""The shipped event, with a roster of thirty of whom only some come."""

import itertools
from dataclasses import replace

import pytest

from rules.core.commands import GUIDE
from rules.core.table import Table
from rules.forecast.matchup import Matchup
from rules.homebrew.designs import SavedEncounter
from rules.views.secrecy import mask
from tests.library.packs.rehearsals import built
from tests.rules.intrepid.cast import SCOUT
from tests.rules.intrepid.games import Game, Loaded


class Event(Game):
    def __init__(self, here):
        """Prepared as its form proposes."""
        self.table, self.keys = Table(replace(built("salvage-rights")), Loaded(None)), itertools.count()
        self.do("enrol", recruits=[{"name": f"Trooper {n}", **SCOUT} for n in range(30)])
        self.roster = list(self.scene.heroes)
        self.turn_out(here)
        (saved,) = SavedEncounter.all_in(self.scene)
        self.do("prepare-saved", entry=saved.id, heroes=self.ticked("prepare-saved"))

    def turn_out(self, number):
        self.table.state.unplayed = frozenset(self.roster[number:])

    def ticked(self, form):
        return self.table.state.system.commands[form].hints(self.scene, GUIDE, {})["heroes"].initial

    def named(self, name):
        return next(foe for foe in self.scene.foes.values() if foe.name == name)

    @property
    def hostiles(self):
        return sorted((foe.name, foe.at, foe.hp) for foe in self.scene.foes.values())


@pytest.mark.parametrize(("early", "late", "hostiles"), [(2, 12, 12), (0, 5, 5)])
def test_it_starts_as_if_prepared_for_those_who_have_come(early, late, hostiles):
    event = Event(early)
    assert event.scene.party == event.ticked("prepare") == event.roster[:early]
    event.turn_out(late)
    assert len(Matchup(event.table.state).scene().foes) == hostiles
    event.do("start")
    assert (event.scene.party, len(event.hostiles)) == (event.roster[:late], hostiles)
    assert event.hostiles == Event(late).hostiles
    mask(scene := event.scene)
    assert "Hauler" not in str(scene.fight)


def test_the_guides_changes_outlast_a_fitting():
    event = Event(2)
    event.do("remove", target=event.named("The Assessor").id)
    event.do("add-foes", name="Gull", max_hp=5)
    event.do("scale-foes", percent=200)
    event.do("paint", brush="wall", squares=[(7, 3)])  # where the second Cutter would stand
    event.turn_out(3)
    assert [line.text for line in event.do("fit-foes")] == [
        "The hostiles are fitted to a turnout of 3: 1 in."
    ]
    event.refuses("fit the heroes already", "fit-foes")
    assert [(name, hp) for name, _, hp in event.hostiles] == [
        ("Cutter 1", 64),
        ("Cutter 2", 64),
        ("Gull", 10),
    ]
    event.turn_out(12)
    event.do("start", as_laid_out=True)
    assert len(event.hostiles) == 3
    event.refuses("fit the heroes already", "fit-foes")


def test_latecomers_bring_more_hostiles_only_when_the_guide_says():
    event = Event(3)
    event.do("start")
    event.turn_out(5)
    for name in ("Trooper 3", "Trooper 4"):
        event.do("arrive", name=name)
    assert (len(event.scene.party), len(before := event.hostiles)) == (5, 3)
    event.do("fit-foes")
    assert set(event.hostiles) - set(before) == {("Cutter 3", (5, 1), 32), ("Tagger 1", (6, 4), 18)}
