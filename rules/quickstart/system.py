"""Quickstart behind the protocol that every system meets."""

from typing import Any

from rules import shared
from rules.core.commands import by_key
from rules.heroes import freeform
from rules.quickstart import homebrew
from rules.quickstart.fight import acts, battle, turns
from rules.quickstart.fight.position import Terrain
from rules.quickstart.foes import editing
from rules.quickstart.forecast import QuickstartTactician
from rules.quickstart.heroes import adjusting, arming, builder, correcting, days, tracking
from rules.quickstart.referee import QuickstartReferee
from rules.quickstart.sample import SAMPLE
from rules.quickstart.scenarios import QuickstartReplayer
from rules.quickstart.standin import QuickstartStandIn
from rules.quickstart.standing import STANDING
from rules.quickstart.state import Fight, Foe, Hero, Options, World
from rules.quickstart.validation import choices, validate
from rules.quickstart.views import protocol
from rules.quickstart.views.primer import PRIMER
from rules.quickstart.wording import WORDING
from rules.system import System

_MODULES: tuple[Any, ...] = (
    *(shared, freeform, homebrew),
    *(acts, adjusting, arming, battle, builder, correcting, days, editing, tracking, turns),
)
COMMANDS = by_key(*(module.COMMANDS for module in _MODULES))


class Quickstart(System):
    key = "quickstart"
    name = "Quickstart"
    blurb = "Four ready heroes, and tactical fights in initiative order."
    primer = PRIMER
    has_loot = False
    version = 1
    options_type = Options
    world_type = World
    hero_type = Hero
    foe_type = Foe
    fight_type = Fight
    ground = Terrain()
    workshop = homebrew.WORKSHOP
    commands = COMMANDS
    wording = WORDING
    referee = QuickstartReferee()
    views = protocol
    replayer = QuickstartReplayer(COMMANDS)
    tactician = QuickstartTactician()
    stand_in = QuickstartStandIn()
    sample = SAMPLE
    previewed = frozenset({"new-day"})
    routine = frozenset({"check"})
    standing = STANDING
    choices = staticmethod(choices)
    validate = staticmethod(validate)
    due = staticmethod(acts.due)
    ready_hero = staticmethod(builder.ready_hero)
