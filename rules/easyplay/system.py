"""Easy Play D20 behind the protocol that every system meets."""

from typing import Any

from rules import shared
from rules.core.commands import by_key
from rules.easyplay.adventures.generator import EasyPlayGenerator
from rules.easyplay.computer import onward, setbacks
from rules.easyplay.computer.standin import EasyPlayStandIn
from rules.easyplay.computer.standing import STANDING
from rules.easyplay.fight import battle, encounters, spent, turns
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.terrain import Terrain
from rules.easyplay.foes import triggers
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
from rules.easyplay.referee import EasyPlayReferee
from rules.easyplay.sample import SAMPLE
from rules.easyplay.scenarios import EasyPlayReplayer
from rules.easyplay.state import Fight, Foe, Hero, Options, World
from rules.easyplay.validation import choices, validate
from rules.easyplay.views import protocol
from rules.easyplay.views.coaching import COACH
from rules.easyplay.views.primer import PRIMER
from rules.easyplay.wording import WORDING
from rules.homebrew import powers
from rules.sites import commands as stocking
from rules.system import System

_MODULES: tuple[Any, ...] = (
    *(shared, adjudication, battle, builder, corrections, encounters, inventory),
    *(levels, rests, onward, powers, setbacks, spending, stocking, tracking, triggers, vehicles),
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
    has_notebook = True
    primer = PRIMER
    coach = COACH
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
    referee = EasyPlayReferee()
    views = protocol
    replayer = EasyPlayReplayer(COMMANDS)
    tactician = EasyPlayTactician()
    stand_in = EasyPlayStandIn()
    sample = SAMPLE
    generator = EasyPlayGenerator()
    previewed = frozenset({"rest", "level-up", "level-down", "prepare"})
    routine = frozenset({"evasion"})
    standing = STANDING
    choices = staticmethod(choices)
    validate = staticmethod(validate)
    due = staticmethod(spent.due)
    propose_hero = staticmethod(builder.propose)
    ready_field, ready_heroes = "archetype", builder.READY
    ready_hero = staticmethod(builder.ready_hero)
