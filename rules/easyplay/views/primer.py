"""Easy Play on one screen."""

from rules.easyplay.heroes import stats
from rules.easyplay.state import BASE_THRESHOLD, MAX_LEVEL
from rules.text.primer import Point, Primer

PRIMER = Primer(
    "Say what your hero does. If it could go wrong, roll.",
    (
        Point(
            "dice",
            "One roll",
            f"A d20 plus Might, Agility or Will. You need {BASE_THRESHOLD}, unless your campaign says "
            "otherwise. With advantage you keep the better of two dice.",
        ),
        Point(
            "map",
            "Your turn",
            f"Move {stats.BASE_SPEED} squares, or fewer with heavy gear, and take one Action. Quick heroes "
            "go before the foes, and the rest after.",
        ),
        Point(
            "blade",
            "Attack",
            "Make the roll. A hit deals your weapon’s fixed damage, and a natural 20 adds to it.",
        ),
        Point("shield", "Evasion", "A foe’s attack is your roll too. Succeed, and it misses you."),
        Point(
            "spark",
            "Pools",
            "Force, Reflex and RP are points to spend. They buy advantage, and pay for your talents.",
        ),
        Point(
            "flask",
            "Falling",
            "At 0 HP you are dying. A friend has a few turns to reach you and stabilise you.",
        ),
        Point(
            "rest",
            "Between fights",
            f"Rest to get HP and points back. XP brings new talents, up to level {MAX_LEVEL}.",
        ),
    ),
)
