"""The two masteries, and the damage reduction that the defensive one gives with gear."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Hint, Hints
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.core.stored import NAME_LENGTH
from rules.intrepid.state import GEAR, GEAR_DR, Bonus, Figure, Foe, Gear, Scene

_Mastery = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Offense = Annotated[_Mastery, Meta(title="Offensive mastery")]
OffenseBonus = Annotated[Bonus, Meta(title="Attack bonus")]
Defense = Annotated[_Mastery, Meta(title="Defensive mastery")]
DefenseBonus = Annotated[Bonus, Meta(title="Defence bonus")]
Kit = Annotated[tuple[Gear, ...], Meta(title="Gear", description="Only one piece counts at a time.")]

FIELDS = ("offense", "offense_bonus", "defense", "defense_bonus", "gear")
GEAR_CHOICES = [
    Choice(key, name, cost=f"+{GEAR_DR} DR" + (" against blasters" if key == "lightsaber" else ""))
    for key, name in GEAR.items()
]


def folded(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def must_differ(offense: str, defense: str) -> None:
    require(folded(offense), "Name the offensive mastery.", "offense")
    require(folded(defense), "Name the defensive mastery.", "defense")
    both = f"“{defense}” cannot be both the offensive and the defensive mastery."
    require(folded(offense) != folded(defense), both, "defense")


def kit(gear: Iterable[Gear]) -> list[Gear]:
    """Each piece once, in a fixed order."""
    given = set(gear)
    return [key for key in GEAR if key in given]


def hints(figure: Figure | None = None) -> Hints:
    found = {name: Hint(initial=getattr(figure, name, None)) for name in FIELDS}
    return found | {"gear": Hint(GEAR_CHOICES, initial=figure.gear if figure else None)}


def offense(figure: Figure) -> Number:
    disguised = isinstance(figure, Foe) and figure.true_name  # the mastery's name could give it away
    return Number.of("Mastery" if disguised else figure.offense, figure.offense_bonus)


def reduction(figure: Figure, *, blaster: bool = False) -> Number:
    number = Number.of(figure.defense, figure.defense_bonus)
    piece = next((key for key in kit(figure.gear) if blaster or key != "lightsaber"), None)
    return number.add(GEAR[piece], GEAR_DR) if piece else number


def veiled(scene: Scene, figure: Figure) -> bool:
    """Must players not learn this one's reduction? The damage that gets through would tell them."""
    return isinstance(figure, Foe) and bool(figure.true_name or scene.foe_hp == "none")


def fires_blaster(figure: Figure) -> bool:
    """What the attack form proposes."""
    return figure.blaster if isinstance(figure, Foe) else "blaster" in folded(figure.offense)
