"""Easy Play D20 behind the protocol that every system meets."""

from collections.abc import Mapping
from typing import Any

from rules import fights, loot
from rules.commands import AnyCommand, Given, Sender
from rules.dice import Die
from rules.easyplay import (
    adjudication,
    battle,
    builder,
    corrections,
    encounters,
    inventory,
    levels,
    maps,
    rests,
    spending,
    tracking,
    turns,
    vehicles,
)
from rules.easyplay.acts import Act
from rules.easyplay.morale import Escalate, Morale
from rules.easyplay.pages.fight import FightPage
from rules.easyplay.pages.reference import reference
from rules.easyplay.pages.sheet import Party, Sheet, vitals
from rules.easyplay.pages.taps import tap
from rules.easyplay.roles import Disrupt
from rules.easyplay.scenarios import EasyPlayReplayer
from rules.easyplay.state import Fight, Foe, Hero, Options, Scene, World
from rules.easyplay.tactics import EnemyPhase
from rules.easyplay.validation import validate
from rules.notes import WriteGuideNotes, WriteNotes
from rules.questions import Marking
from rules.reference import Section
from rules.system import Json, System
from rules.tray import RollDice

_MODULES: tuple[Any, ...] = (
    *(adjudication, battle, builder, corrections, encounters, fights, inventory),
    *(levels, loot, maps, rests, spending, tracking, vehicles),
)
_SINGLE = (
    Act,
    Disrupt,
    EnemyPhase,
    Escalate,
    Morale,
    RollDice,
    WriteGuideNotes,
    WriteNotes,
    turns.EndTurn,
    turns.NextPhase,
)
COMMANDS: Mapping[str, type[AnyCommand]] = {
    command.key(): command
    for command in (*_SINGLE, *(each for module in _MODULES for each in module.COMMANDS))
}


class EasyPlay(System):
    key = "easyplay"
    name = "Easy Play D20"
    version = 1
    options_type = Options
    world_type = World
    hero_type = Hero
    foe_type = Foe
    fight_type = Fight
    commands = COMMANDS
    replayer = EasyPlayReplayer(COMMANDS)
    previewed = frozenset({"rest", "level-up", "level-down", "prepare"})
    routine = frozenset({"evasion"})

    def validate(self, scene: Scene) -> None:
        validate(scene)

    def due(self, scene: Scene) -> AnyCommand | None:
        return turns.due(scene)

    def propose_hero(self, given: Given, changed: str, die: Die) -> Json:
        return builder.propose(given, changed, die)

    def ready_hero(self, scene: Scene, die: Die) -> AnyCommand:
        return builder.ready_hero(scene, die)

    def vitals(self, scene: Scene, hero: Hero) -> dict[str, str]:
        return vitals(scene, hero)

    def sheet(self, scene: Scene, hero: Hero, draft: Given) -> Sheet:
        return Sheet(scene, hero, draft)

    def fight(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None = None) -> FightPage:
        return FightPage(scene, sender, draft, marking)

    def tap(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None) -> Json:
        return tap(scene, sender, draft, marking)

    def party(self, scene: Scene) -> Party:
        return Party(scene)

    def reference(self, scene: Scene) -> list[Section]:
        return reference(scene)
