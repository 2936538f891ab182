"""What Easy Play shows: this module meets `rules.views.protocol.Views`."""

from rules.easyplay.views.party import shared
from rules.easyplay.views.picking import controls
from rules.easyplay.views.ready import ready
from rules.easyplay.views.reference import reference
from rules.easyplay.views.sheet import glance, reminders, sheet, vitals
from rules.easyplay.views.table import table, token_of
from rules.easyplay.views.taps import tap
from rules.views.board import board_of

__all__ = [
    "board_of",
    "controls",
    "glance",
    "ready",
    "reference",
    "reminders",
    "shared",
    "sheet",
    "table",
    "tap",
    "token_of",
    "vitals",
]
