"""Bringing foes into an encounter, in any system: their names and squares, and their coming into sight."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules.core.facts import CastChanged, Explored
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene, Foe
from rules.core.stored import NAME_LENGTH
from rules.core.telling import all_named
from rules.ground.grid import Square, square_name
from rules.ground.positions import make_room, place
from rules.places import fog

MAX_FOES = 100

Hidden = Annotated[
    bool, Meta(title="Hidden", description="Players see no trace of it until it attacks or is found.")
]
NewStatus = Annotated[Literal["", "up", "fled", "surrendered"], Meta(title="In the fight")]
NEW_STATUSES = {"": "As it is", "up": "Fights", "fled": "Has fled", "surrendered": "Has surrendered"}
HowMany = Annotated[int, Meta(ge=1, le=30, title="How many")]


def _all_foes(scene: AnyScene) -> list[Foe]:
    return [*scene.foes.values(), *scene.residents.values()]


def _is_unnamed(foe: Foe) -> bool:
    """To players, who have yet to see it."""
    return foe.hidden or bool(foe.unnumbered and not foe.true_name)


def numbered(scene: AnyScene, name: str, *, always: bool, hidden: bool = False) -> str:
    """A name that no foe has, with a number never given twice in one fight.

    The hidden get letters, and yield their names to those in sight, as a gap would give them away.
    """
    lasting = scene.place if scene.place and scene.place.lasting else None  # its foes outlast a fight
    numbering, series = (lasting or scene.the_site()).numbering, f"{name} (hidden)" if hidden else name
    taken = {foe.name for foe in _all_foes(scene) if hidden or not _is_unnamed(foe)}
    while True:
        number = numbering[series] = numbering.get(series, 0) + 1
        mark = square_name((number - 1, 0))[:-1] if hidden else number
        bare = number == 1 and not always and name not in taken
        if (given := name if bare else f"{name[: NAME_LENGTH - 5]} {mark}") not in taken:
            break
    _yield_name(scene, given)
    return given


def _yield_name(scene: AnyScene, name: str) -> None:
    for foe in _all_foes(scene):
        if _is_unnamed(foe) and foe.name == name:
            foe.unnumbered = foe.unnumbered or name
            foe.name = numbered(scene, name, always=True, hidden=True)


def tell_apart(scene: AnyScene, foe: Foe) -> None:
    """After the Guide has typed a name for it, which another foe may have."""
    twins = [other for other in scene.foes.values() if other.name == foe.name and other is not foe]
    if twins and (foe.hidden or not all(twin.hidden for twin in twins)):
        foe.unnumbered = foe.name if foe.hidden else ""
        foe.name = numbered(scene, foe.name, always=True, hidden=foe.hidden)
    elif twins:
        _yield_name(scene, foe.name)


def renumber(scene: AnyScene) -> None:
    """Before players first see the foes, close the gaps that hiding, disguising or removing one has left."""
    numbering = scene.the_site().numbering
    kinds = {foe.id: foe.name.rpartition(" ") for foe in scene.foes.values() if not foe.true_name}
    counted = {
        foe_id: kind for foe_id, (kind, _, number) in kinds.items() if kind in numbering and number.isdigit()
    }
    numbering.update(dict.fromkeys(counted.values(), 0))
    for foe_id in counted:
        scene.foes[foe_id].name = ""
    for foe_id, kind in counted.items():
        foe = scene.foes[foe_id]
        foe.name = numbered(scene, kind, always=True, hidden=foe.hidden)
        foe.unnumbered = kind if foe.hidden else ""


def must_hold(foes: int) -> None:
    require(
        foes <= MAX_FOES, f"An encounter holds at most {MAX_FOES} foes. Take some out first.", code="limit"
    )


def enlist(scene: AnyScene, foe: Foe, *, always_numbered: bool, around: Square | None = None) -> None:
    """Number a new foe under its name, and give it a square."""
    must_hold(len(scene.foes) + 1)
    foe.order = max((other.order for other in scene.foes.values()), default=0) + 1
    christen(scene, foe, always_numbered=always_numbered)
    if not scene.exploring:  # where a new foe wanders, until it is given a square
        place(scene, foe, around)
    scene.foes[foe.id] = foe


def christen(scene: AnyScene, foe: Foe, *, always_numbered: bool) -> None:
    unseen = foe.hidden or scene.exploring or bool(scene.place and scene.place.fog and scene.place.lasting)
    foe.unnumbered = foe.name if unseen else ""
    foe.name = numbered(scene, foe.name, always=always_numbered, hidden=unseen)


def give_number(scene: AnyScene, foe: Foe) -> None:
    """In place of its letter, as players first see it."""
    if (kind := foe.unnumbered) and not foe.true_name:
        lettered, foe.name, foe.unnumbered = foe.name != kind, "", ""
        foe.name = numbered(scene, kind, always=lettered)


def number_those_seen(scene: AnyScene) -> None:
    if (place := scene.place) and place.lasting:
        sight = fog.in_sight(scene)
        for foe in scene.foes.values():
            if not foe.hidden and foe.at and (foe.at in sight or not place.fog):
                give_number(scene, foe)


def announce(play: Play[Any], foes: Sequence[Foe]) -> None:
    number_those_seen(play.scene)
    if foes and play.scene.exploring:
        play.tell(Explored("peopled", group=all_named(foes), secret=True))
    elif foes:
        play.tell(CastChanged("joined", group=all_named(foes)), foes[0])


def reveal(play: Play[Any], foe: Foe) -> None:
    if foe.hidden:
        foe.hidden = False
        give_number(play.scene, foe)
        make_room(play.scene, foe)
        play.tell(CastChanged("appeared"), foe)


def set_hidden(play: Play[Any], foe: Foe, hidden: bool) -> None:
    """The end of any edit to a foe."""
    foe.hidden |= hidden
    tell_apart(play.scene, foe)
    if not hidden:
        reveal(play, foe)
