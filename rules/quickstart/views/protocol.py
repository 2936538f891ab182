"""What Quickstart shows: this module meets `rules.views.protocol.Views`."""

from rules.quickstart.views.picking import controls
from rules.quickstart.views.ready import ready
from rules.quickstart.views.reference import reference
from rules.quickstart.views.sheet import glance, reminders, shared, sheet, vitals
from rules.quickstart.views.table import table, token_of
from rules.quickstart.views.taps import tap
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
