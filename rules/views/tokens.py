"""A combatant as a whole audience sees it."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from msgspec import Struct, structs

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Figure, Foe, Hero
from rules.ground.grid import Square
from rules.ground.positions import occupant
from rules.views import secrecy
from rules.views.faces import Face, foe_face, hero_face
from rules.views.things import Chip, PoolView


class Token(Struct, kw_only=True):
    """What the audience may not know is left empty."""

    id: str
    name: str
    status: str
    standing: bool  # still in play, if perhaps fallen
    is_hero: bool
    at: Square | None
    hidden: bool
    unseen: bool = False  # by the party so far, which is why it has a letter and no number
    companion: bool = False  # the computer plays it
    face: Face = Face()
    kind: str = ""
    aside: str = ""  # beside the name
    max_hp: Number | None = None
    health: int | None = None  # percent
    health_text: str = ""
    plight: Chip | None = None  # how one who has fallen stands
    chips: list[Chip] = []
    pools: list[PoolView] = []
    underfoot: bool = False  # fallen, with someone standing on the same square
    turn: str = ""
    turn_text: str = ""
    label: str = ""  # in place of initials that another token has too

    @property
    def anywhere(self) -> "Token":
        return structs.replace(self, at=None)

    @property
    def airborne(self) -> bool:
        return any(chip.key == "airborne" for chip in self.chips)

    @property
    def conditions(self) -> int:
        return len(self.chips) - self.airborne

    @property
    def initials(self) -> str:
        return self.label or next(_short_forms(self.name))


def _is_letters(word: str) -> bool:
    """As foes are lettered after Z."""
    return len(word) == 2 and word.isupper()


def _short_forms(name: str) -> Iterator[str]:
    """The plainest first, and without end."""
    words = name.removeprefix("The ").split() or ["?"]
    numbered = len(words) > 1 and (words[-1].isdigit() or len(words[-1]) == 1 or _is_letters(words[-1]))
    number = words.pop()[:2] if numbered else ""
    first, rest = words[0][0].upper(), "".join(words)[1:]
    yield first + (number or words[0][1:2])
    yield from (first + word[0].upper() + number for word in words[:0:-1])
    yield from (first + letter + number for letter in rest if letter.isalnum())
    yield from (f"{first}{each}" for each in count(1))


def told_apart(tokens: list[Token]) -> list[Token]:
    """Rancor and Raider Captain become Rn and RC, which they wear as badges if their faces are alike."""
    taken: set[str] = set()
    faces: Counter[tuple[str, str]] = Counter()
    # The hidden give way, so that the Guide and the players call the rest the same.
    for hidden in (False, True):
        group = [(token, token.initials) for token in tokens if token.hidden == hidden]
        shared = Counter([*taken, *(initials for _, initials in group)])
        taken.update(shared)
        for token, initials in group:
            if shared[initials] > 1:
                token.label = next(each for each in _short_forms(token.name) if each not in taken)
                taken.add(token.label)
        faces.update(token.face.likeness for token, _ in group)
        for token, initials in group:
            if faces[token.face.likeness] > 1:
                token.face = structs.replace(token.face, number=token.label or initials)
    return tokens


def token_of(scene: AnyScene, figure: Figure, max_hp: Number, *, guide: bool) -> Token:
    token = Token(
        id=figure.id,
        name=figure.name,
        status=figure.status,
        standing=figure.in_play,
        is_hero=figure.id in scene.heroes,
        at=figure.at,
        hidden=figure.secret,
        companion=scene.is_companion(figure.id),
    )
    hp = scene.shown_hp(figure)
    disguised = isinstance(figure, Foe) and figure.true_name  # its exact HP would give it away
    if token.is_hero or guide or (scene.foe_hp == "exact" and not disguised):
        token.max_hp, token.health = max_hp, secrecy.percent(hp, max_hp.total)
        token.health_text = f"{hp} / {max_hp.total}".replace("-", "−")
    elif scene.foe_hp != "none":
        token.health_text, token.health = secrecy.health_band(max(hp, figure.up), max_hp.total)
    if isinstance(figure, Hero):
        token.face = hero_face(scene, figure)
    if isinstance(figure, Foe):
        token.face = foe_face(figure, guide=guide)
        token.aside = figure.true_name if guide else ""
        token.unseen = guide and bool(figure.unnumbered) and not figure.true_name
    token.underfoot = bool(token.standing and not figure.up and figure.at and occupant(scene, figure.at))
    return token
