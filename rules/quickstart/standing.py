"""All that Quickstart asks a player out of turn, and the ways to answer it once and for all."""

from rules.computer.standing import REAL_DICE, ROUTINE, Subject, Way, best_offer
from rules.core.questions import Option, Question
from rules.quickstart.forecast import LEAST_LUCK, likely_luck
from rules.quickstart.state import Scene


def _likely(scene: Scene, question: Question) -> Option | None:
    return next(iter(likely_luck(scene, question)), None)


LUCK = (
    Way("plain", "Never spend Fortune"),
    Way("likely", f"Spend Fortune at a chance of {LEAST_LUCK}% or better", _likely),
    Way("helps", "Spend Fortune whenever it could help", best_offer),
)
STANDING = (
    Subject("luck-defense", "When luck could stop a hit on me", ("luck-defense",), LUCK),
    Subject(
        "second-wind",
        "When I am about to fall",
        ("second-wind",),
        (Way("plain", "Fall"), Way("helps", "Take a Second Wind", best_offer)),
    ),
    Subject(
        "opportunity",
        "When a foe leaves my reach",
        ("opportunity",),
        (Way("plain", "Let them go"), Way("helps", "Attack, with my best chance", best_offer)),
    ),
    Subject(
        "luck",
        "When luck could better my own roll, out of turn",
        ("luck",),
        LUCK,
        "After a Second Wind or an attack of opportunity.",
        out_of_turn=True,
    ),
    Subject(
        "extras",
        "When I am offered anything else, out of turn",
        ("miss", "bounce", "vigor"),
        (Way("plain", "Decline it"), Way("helps", "Take it", best_offer)),
        "A second roll after a miss, a bounce, or a vigor roll when an ally heals me.",
        out_of_turn=True,
    ),
    Subject(ROUTINE, "When the Guide calls for a check", ("check",), (Way("plain", "Roll it"),)),
    REAL_DICE,
)
