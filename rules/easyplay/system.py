"""Easy Play D20 behind the protocol that every system meets."""

from typing import Any

from rules import shared
from rules.core.commands import AnyCommand, Given, by_key
from rules.core.dice import Die
from rules.easyplay.fight import battle, encounters, spent, turns
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.terrain import Terrain
from rules.easyplay.foes.escalation import Escalate
from rules.easyplay.foes.morale import Morale
from rules.easyplay.foes.roles import Disrupt
from rules.easyplay.foes.tactics import EnemyPhase
from rules.easyplay.forecast.tactician import EasyPlayTactician
from rules.easyplay.heroes import (
    adjudication,
    builder,
    corrections,
    inventory,
    levels,
    rests,
    spending,
    tracking,
    vehicles,
)
from rules.easyplay.homebrew.workshop import WORKSHOP
from rules.easyplay.sample import SAMPLE
from rules.easyplay.scenarios import EasyPlayReplayer
from rules.easyplay.state import Fight, Foe, Hero, Options, Scene, World
from rules.easyplay.validation import choices, validate
from rules.easyplay.views import protocol
from rules.easyplay.wording import WORDING
from rules.system import Json, System

_MODULES: tuple[Any, ...] = (
    *(shared, adjudication, battle, builder, corrections, encounters, inventory),
    *(levels, rests, spending, tracking, vehicles),
)
COMMANDS = by_key(
    *(module.COMMANDS for module in _MODULES),
    (Act, Disrupt, EnemyPhase, Escalate, Morale),
    (turns.EndTurn, turns.NextPhase, turns.PassPhase, spent.EndSpentTurns),
)


class EasyPlay(System):
    key = "easyplay"
    name = "Easy Play D20"
    blurb = "Heroes of eight levels, with talents and pools of points. Foes never roll."
    version = 1
    options_type = Options
    world_type = World
    hero_type = Hero
    foe_type = Foe
    fight_type = Fight
    ground = Terrain()
    pack = inventory.ActiveSlots()
    workshop = WORKSHOP
    commands = COMMANDS
    wording = WORDING
    views = protocol
    replayer = EasyPlayReplayer(COMMANDS)
    tactician = EasyPlayTactician()
    sample = SAMPLE
    previewed = frozenset({"rest", "level-up", "level-down", "prepare"})
    routine = frozenset({"evasion"})
    routine_text = "Roll plain Evasions for me"
    choices = staticmethod(choices)

    def validate(self, scene: Scene) -> None:
        validate(scene)

    def due(self, scene: Scene) -> AnyCommand | None:
        return spent.due(scene)

    def propose_hero(self, given: Given, changed: str, die: Die) -> Json:
        return builder.propose(given, changed, die)

    def ready_hero(self, scene: Scene, die: Die) -> AnyCommand:
        return builder.ready_hero(scene, die)
