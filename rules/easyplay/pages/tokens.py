"""A combatant as a whole audience sees it."""

from dataclasses import dataclass, field

from rules import secrecy
from rules.easyplay import space, stats
from rules.easyplay.muster import kind_of
from rules.easyplay.pages.sheet import Chip, PoolView, chips, pools
from rules.easyplay.state import Figure, Foe, Hero, Scene
from rules.grid import Square
from rules.modifiers import Number


@dataclass(kw_only=True)
class Token:
    """What the audience may not know is left empty."""

    id: str
    name: str
    status: str
    is_hero: bool
    at: Square | None
    hidden: bool
    kind: str = ""
    aside: str = ""  # beside the name
    max_hp: Number | None = None
    health: int | None = None  # percent
    health_text: str = ""
    bleed: int = 0
    chips: list[Chip] = field(default_factory=list)
    pools: list[PoolView] = field(default_factory=list)
    underfoot: bool = False  # dying, with someone standing on the same square
    turn: str = ""
    turn_text: str = ""

    @property
    def initials(self) -> str:
        words = self.name.removeprefix("The ").split() or ["?"]
        numbered = len(words) > 1 and (words[-1].isdigit() or len(words[-1]) == 1)
        return words[0][0].upper() + (words[-1] if numbered else words[0][1:2])[:2]

    @property
    def standing(self) -> bool:
        return self.status in ("up", "dying")


def token_of(scene: Scene, figure: Figure, to_act: list[Figure], *, guide: bool) -> Token:
    is_hero, most = isinstance(figure, Hero), stats.max_hp(figure)
    token = Token(
        id=figure.id,
        name=figure.name,
        status=figure.status,
        is_hero=is_hero,
        at=figure.at,
        hidden=figure.secret,
    )
    token.chips = chips(scene, figure) if token.standing else []
    if is_hero or guide or (scene.foe_hp == "exact" and not _disguised(figure)):
        token.max_hp, token.health = most, secrecy.percent(figure.hp, most.total)
        token.health_text = f"{figure.hp} / {most.total}"
    elif scene.foe_hp != "none":
        token.health_text, token.health = secrecy.health_band(figure.hp, most.total)
    if any(figure is each for each in to_act):
        token.turn, token.turn_text = "open", "To act"
    elif figure.turn.ended:
        token.turn, token.turn_text = "ended", "Done"
    elif is_hero and scene.in_fight(figure):
        token.turn, token.turn_text = "later", figure.phase.title()
    if isinstance(figure, Hero):
        token.underfoot = bool(figure.status == "dying" and figure.at and space.occupant(scene, figure.at))
        token.pools, token.bleed = pools(figure), figure.bleed
    elif guide or not figure.true_name:
        token.kind = kind_of(figure.tier, figure.role)
        token.aside = figure.true_name or ("" if figure.name.startswith(token.kind) else token.kind)
    return token


def _disguised(figure: Figure) -> bool:
    """Its exact HP would give its tier away."""
    return isinstance(figure, Foe) and bool(figure.true_name)
