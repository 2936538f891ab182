"""Intrepid on one screen."""

from rules.intrepid.state import GEAR_DR, HERO_HP, MOVE
from rules.text.primer import Point, Primer

PRIMER = Primer(
    "You tell the story in chat. The dice settle the fights.",
    (
        Point(
            "hero",
            "Your hero",
            f"Everyone has {HERO_HP} HP and two masteries, one to attack with and one to defend with.",
        ),
        Point(
            "flag",
            "The terms",
            "Before a fight the Guide says what a roll means: the damage itself, a try at a number, or "
            "theirs to judge.",
        ),
        Point(
            "map",
            "Your turn",
            f"Move up to {MOVE} squares and attack once. All heroes go together, and then the hostiles.",
        ),
        Point("blade", "Attack", "A d20 plus your offensive mastery. Paste the sum in chat, and emote it."),
        Point(
            "shield",
            "Defence",
            f"Your defensive mastery comes off each hit. One piece of gear can take off {GEAR_DR} more.",
        ),
        Point(
            "party",
            "Consent",
            "At 0 HP you are out of the scene. Lasting harm, or another player’s attack, needs your yes.",
        ),
    ),
)
