"""What Intrepid shows: this module meets `rules.views.protocol.Views`."""

from rules.intrepid.views.board import board_of
from rules.intrepid.views.picking import controls
from rules.intrepid.views.ready import ready
from rules.intrepid.views.reference import reference
from rules.intrepid.views.sheet import glance, reminders, shared, sheet, vitals
from rules.intrepid.views.table import table, token_of
from rules.intrepid.views.taps import tap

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
