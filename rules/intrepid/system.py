"""Intrepid Quick Event Combat behind the protocol that every system meets."""

from typing import Any

from rules import careers, fights, freeform, items, loot, maps, notes, tray
from rules.arrivals import QuickJoining
from rules.commands import AnyCommand, Given, Sender, by_key
from rules.dice import Die
from rules.intrepid import (
    attacks,
    battle,
    encounters,
    harm,
    heroes,
    homebrew,
    hostiles,
    movement,
    roster,
    tactics,
    turns,
)
from rules.intrepid.forecast import IntrepidTactician
from rules.intrepid.pages.fight import FightPage
from rules.intrepid.pages.reference import reference
from rules.intrepid.pages.sheet import Sheet, vitals
from rules.intrepid.pages.taps import tap
from rules.intrepid.sample import SAMPLE
from rules.intrepid.scenarios import IntrepidReplayer
from rules.intrepid.state import Fight, Foe, Hero, Options, Scene, World
from rules.intrepid.validation import validate
from rules.pack import Pack
from rules.pages.party import Party
from rules.questions import Marking
from rules.reference import Section
from rules.rosters import Roster, Rostering
from rules.system import Json, System

_MODULES: tuple[Any, ...] = (
    homebrew,
    *(careers, fights, freeform, items, loot, maps, notes, tray),  # first, so that ours can replace them
    *(attacks, battle, encounters, harm, heroes, hostiles, movement, roster, tactics, turns),
)
COMMANDS = by_key(*(module.COMMANDS for module in _MODULES))


class Intrepid(System, QuickJoining, Rostering):
    key = "intrepid"
    name = "Intrepid Quick Event Combat"
    blurb = "For large groups beside another game’s chat: 25 HP, two masteries and one d20."
    has_death = False
    consents = frozenset({"pvp", "accepts"})
    version = 1
    options_type = Options
    world_type = World
    hero_type = Hero
    foe_type = Foe
    fight_type = Fight
    ground = movement.EventSquares()
    pack = Pack()
    workshop = homebrew.WORKSHOP
    commands = COMMANDS
    replayer = IntrepidReplayer(COMMANDS)
    tactician = IntrepidTactician()
    sample = SAMPLE
    previewed = frozenset[str]()
    routine = frozenset[str]()
    routine_text = ""
    arrival = heroes.Arrive
    roster_example = roster.EXAMPLE

    def validate(self, scene: Scene) -> None:
        self.workshop.validate(scene)
        validate(scene)

    def due(self, scene: Scene) -> AnyCommand | None:
        return turns.due(scene)

    def propose_hero(self, given: Given, changed: str, die: Die) -> Json:
        return dict(given)

    def ready_hero(self, scene: Scene, die: Die) -> AnyCommand:
        return heroes.ready_hero(scene, die)

    def vitals(self, scene: Scene, hero: Hero) -> dict[str, str]:
        return vitals(hero)

    def reminders(self, scene: Scene, hero: Hero) -> list[str]:
        return []

    def sheet(self, scene: Scene, hero: Hero, draft: Given) -> Sheet:
        return Sheet(scene, hero)

    def fight(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None = None) -> FightPage:
        return FightPage(scene, sender, draft)

    def tap(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None) -> Json:
        return tap(scene, sender, draft)

    def party(self, scene: Scene) -> Party:
        return Party(scene)

    def reference(self, scene: Scene) -> list[Section]:
        return [*self.workshop.reference(scene), *reference()]

    def namesake(self, scene: Scene, name: str) -> Hero | None:
        return heroes.meant_by(scene, name)

    def read_roster(self, text: str, scene: Scene | None = None) -> Roster:
        return roster.read(text, scene)

    def enrol(self, found: Roster, /) -> AnyCommand:
        return roster.enrol(found)
