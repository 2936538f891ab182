"""Intrepid Quick Event Combat behind the protocol that every system meets."""

from typing import Any

from rules import shared
from rules.core.commands import by_key
from rules.heroes import freeform
from rules.heroes.rosters import Rostering
from rules.intrepid import homebrew
from rules.intrepid.fight import attacks, battle, encounters, harm, movement, turns
from rules.intrepid.foes import hostiles, reserves, tactics
from rules.intrepid.forecast import IntrepidTactician
from rules.intrepid.heroes import editing, roster
from rules.intrepid.referee import IntrepidReferee
from rules.intrepid.sample import SAMPLE
from rules.intrepid.scenarios import IntrepidReplayer
from rules.intrepid.standin import IntrepidStandIn
from rules.intrepid.state import Fight, Foe, Hero, Options, World
from rules.intrepid.validation import choices, validate
from rules.intrepid.views import protocol
from rules.intrepid.views.primer import PRIMER
from rules.intrepid.wording import WORDING
from rules.system import QuickJoining, System

_MODULES: tuple[Any, ...] = (
    *(shared, freeform),
    *(attacks, battle, encounters, harm, editing, hostiles, movement, reserves, roster, tactics, turns),
)
COMMANDS = by_key(*(module.COMMANDS for module in _MODULES))


class Intrepid(System, QuickJoining, Rostering):
    key = "intrepid"
    name = "Intrepid Quick Event Combat"
    blurb = "For large groups beside another game’s chat: 25 HP, two masteries and one d20."
    has_death = False
    has_loot = False
    has_roster = True
    consents = frozenset({"pvp", "accepts"})
    primer = PRIMER
    version = 1
    options_type = Options
    world_type = World
    hero_type = Hero
    foe_type = Foe
    fight_type = Fight
    ground = movement.EventSquares()
    referee = IntrepidReferee()
    workshop = homebrew.WORKSHOP
    commands = COMMANDS
    wording = WORDING
    views = protocol
    replayer = IntrepidReplayer(COMMANDS)
    tactician = IntrepidTactician()
    stand_in = IntrepidStandIn()
    sample = SAMPLE
    arrival = editing.Arrive
    roster_example = roster.EXAMPLE
    choices = staticmethod(choices)
    validate = staticmethod(validate)
    due = staticmethod(turns.due)
    ready_hero = staticmethod(editing.ready_hero)
    namesake = staticmethod(editing.meant_by)
    read_roster = staticmethod(roster.read)
    enrol = staticmethod(roster.enrol)
