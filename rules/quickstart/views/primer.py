"""Quickstart on one screen."""

from rules.quickstart.state import FEET, LAST_BREATH
from rules.text.primer import Point, Primer

PRIMER = Primer(
    "Claim a ready hero. Where you stand wins fights.",
    (
        Point("dice", "One roll", "A d20 plus your bonuses. Reach the DC, or the target’s defence."),
        Point(
            "map",
            "Your turn",
            "In initiative order, take a standard action and a secondary one, such as an attack and a move. "
            f"A square is {FEET} ft.",
        ),
        Point("blade", "Attack", "Most are against Reflex. On a hit, roll damage and take off their armour."),
        Point(
            "aim",
            "Expose, then exploit",
            "A high roll leaves its target exposed until your next turn. Hits on it then add exploit dice.",
        ),
        Point(
            "party",
            "Position",
            "Flank with an ally to hit more often. Walking away from an armed foe gives it an attack.",
        ),
        Point(
            "spark",
            "Luck",
            "Once an attack is rolled, spend Fortune to add your Luck die to it, or to your defence.",
        ),
        Point(
            "flask",
            "Falling",
            f"Below 0 HP you are out, and below −{-LAST_BREATH} dead. A Second Wind, for Endurance, may keep "
            "you up.",
        ),
    ),
)
