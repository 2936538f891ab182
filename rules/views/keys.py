"""The Guide's key to a place: its areas, what is going on, and what is on a square."""

from collections import Counter
from math import prod
from typing import Any, ClassVar, get_args

from rules.core.commands import Given
from rules.core.scene import AnyScene
from rules.ground.boards import Door, DoorKind, DoorState
from rules.ground.grid import Square, parse_square, square_name
from rules.ground.layout import layout_of
from rules.homebrew.designs import kind_of_foe
from rules.places import fog
from rules.places.arriving import spare_heroes
from rules.places.doors import doors_at
from rules.places.fighting import at_issue
from rules.places.state import Area, Exit, Treasure
from rules.sites.commands import is_stockable
from rules.system import system_of
from rules.talks import standing
from rules.talks.notes import TalkNote, notes_on
from rules.talks.state import Talk
from rules.text.links import unlinked
from rules.text.words import count, listed, times
from rules.views.things import Named, View
from rules.views.tokens import Token

MOST_AT_HAND = 3
OPENING = 60  # characters, which is more than a line of the list


class AreaView(View, frozen=True):
    number: int
    name: str
    read_aloud: str
    notes: str
    told: bool
    entered: bool
    foes: str
    treasure: list[str]
    rolled: bool = False  # it can be rolled again
    talks: list[TalkNote] = []
    traps: str = ""


class AreaNotes(View, frozen=True):
    number: int
    name: str
    notes: str


class Listed(View, frozen=True):
    number: int
    name: str
    opening: str  # of its words, to know one with no name by
    entered: bool


class DoorView(View, frozen=True):
    kinds: ClassVar = get_args(DoorKind)
    states: ClassVar = get_args(DoorState)

    id: str
    kind: str
    state: str
    secret: bool
    key: str
    simple: bool


class FoeView(View, frozen=True):
    token: Token
    unaware: bool
    notes: str
    briefing: list[str]


class Spot(View, frozen=True):
    """A square that the Guide has tapped."""

    at: Square
    name: str
    floor: bool
    doors: list[DoorView]
    treasure: str
    hazard: str
    traps: list[tuple[str, int]]  # those that can be laid here: each one's brush and damage
    is_numbered: bool
    exit: Exit | None


class Key(View, frozen=True):
    at_hand: list[AreaView]  # where the party is, or else the one picked
    at_issue: list[str]  # the ids of the foes that a fight would start with
    opposition: str
    has_party: bool
    has_spare_heroes: bool
    latecomers: list[Named]  # heroes who have a player, and are in no place
    is_blank: bool
    is_stockable: bool
    due_talk: Named | None
    at_the_goal: bool  # and its ending is yet to be told
    spot: Spot | None
    foe: FoeView | None
    focus: Square | None  # what is picked


class Contents(View, frozen=True):
    areas: list[Listed]
    wanderers: list[Named]


def foes_in_words(foes: list[Any]) -> str:
    kinds = Counter(
        kind_of_foe({"name": foe.name, "true_name": foe.true_name, "unnumbered": foe.unnumbered})
        + (" (unaware)" if foe.unaware else "")
        + (" (hidden)" if foe.hidden else "")
        for foe in foes
    )
    return listed(times(name, number) for name, number in kinds.items())


def treasure_in_words(treasure: Treasure) -> str:
    tags = (("Minor Tag", treasure.minor), ("Major Tag", treasure.major))
    parts = [count(number, kind) for kind, number in tags if number]
    parts += filter(None, (treasure.names, treasure.items))
    where = ", ".join(filter(None, (square_name(treasure.at), "hidden" if treasure.hidden else "")))
    return f"{treasure.name or 'Treasure'} ({where}): {', '.join(parts)}"


def hazard_in_words(scene: AnyScene, square: Square) -> str:
    tile = scene.the_place().tile(square)
    if tile.hazard not in scene.ground.hazards:
        return ""
    what = f"{'hidden ' if tile.hidden else ''}{'trap' if tile.trap else 'hazard'}".capitalize()
    return f"{what} ({square_name(square)}): {scene.ground.hazards[tile.hazard]} damage"


def area_view(scene: AnyScene, area: Area) -> AreaView:
    squares, foes = area.squares, (*scene.foes.values(), *scene.residents.values())
    traps = sorted(at for at, tile in scene.the_place().painted() if tile.trap and tile.hazard)
    return AreaView(
        *(area.number, area.name, area.read_aloud, area.notes, area.told, area.entered),
        foes_in_words([foe for foe in foes if foe.up and foe.at in squares]),
        [treasure_in_words(each) for each in scene.the_place().treasures if each.at in squares],
        area.rolled is not None,
        notes_on(scene, area.number),
        "; ".join(hazard_in_words(scene, at) for at in traps if at in squares),
    )


def _ahead(scene: AnyScene) -> list[Area]:
    """Those that the party has just come upon."""
    areas, sight = scene.the_place().areas, fog.in_sight(scene)
    current = {each.area for each in scene.the_place().story.said}  # whose words are still on the screens
    ahead = [a for a in areas if a.read_aloud and not (a.entered or sight.isdisjoint(a.squares))]
    return [a for a in ahead if not a.told] + [a for a in ahead if a.told and a.number in current]


def _led_into(scene: AnyScene) -> list[Area]:
    party = {hero.id: hero for hero in standing.leaders(scene)}
    squares = {hero.at for hero in party.values() if hero.follows not in party}
    return [area for area in scene.the_place().areas if not squares.isdisjoint(area.squares)]


def _at_hand(scene: AnyScene) -> list[Area]:
    """Those ahead, then those that the party is in, with its leaders' first."""
    squares, first = {hero.at for hero in scene.fighters()}, _led_into(scene)
    within = (area for area in scene.the_place().areas if not squares.isdisjoint(area.squares))
    return [*_ahead(scene), *sorted(within, key=lambda area: area not in first)][:MOST_AT_HAND]


def _due_talk(scene: AnyScene) -> Talk | None:
    """Never that of a room which the party is leaving. Its own card still offers it."""
    return standing.due(scene, {area.number for area in _ahead(scene) or _led_into(scene)})


def fought_in(scene: AnyScene) -> list[AreaNotes]:
    """The areas that a fight has reached, whose notes may say how it can go."""
    squares, areas = {each.at for each in scene.combatants()}, scene.place.areas if scene.place else ()
    return [
        AreaNotes(a.number, a.name, a.notes) for a in areas if a.notes and not squares.isdisjoint(a.squares)
    ]


def _spot(scene: AnyScene, square: Square, edge: object) -> Spot:
    place = scene.the_place()
    tapped: Door | None = place.door(str(edge))
    doors = [tapped] if tapped else doors_at(place, square, secret=True)
    return Spot(
        square,
        square_name(square),
        layout_of(place).stands(square) and not tapped,
        [DoorView.of(door) for door in doors],
        next((treasure_in_words(each) for each in place.treasures if each.at == square), ""),
        hazard_in_words(scene, square),
        list(scene.ground.hazards.items()),
        place.area_at(square) is not None,
        next((each for each in place.exits if each.at == square), None),
    )


def _latecomers(scene: AnyScene) -> list[Named]:
    free = (hero for hero in scene.heroes.values() if hero.in_play and not hero.place)
    return [Named(h.id, h.name) for h in free if h.id not in scene.unplayed and h.id not in scene.elsewhere]


def key_to(scene: AnyScene, draft: Given) -> Key:
    place, foe = scene.the_place(), scene.foes.get(str(draft.get("by")))
    square = parse_square(draft.get("at"))
    spot = _spot(scene, square, draft.get("door")) if square and place.holds(square) else None
    areas = [area for area in place.areas if str(area.number) == draft.get("area")]
    middle = next((sorted(area.squares)[len(area.squares) // 2] for area in areas if area.region), None)
    if spot and spot.floor:
        areas = [area for area in [place.area_at(square)] if area]
    elif not (areas or spot or foe):
        areas = _at_hand(scene)
    foes, talk = at_issue(scene), None if place.fight else _due_talk(scene)
    return Key(
        at_hand=[area_view(scene, area) for area in areas],
        at_issue=[foe.id for foe in foes],
        opposition=foes_in_words(foes),
        has_party=bool(scene.party),
        has_spare_heroes=bool(spare_heroes(scene)),
        latecomers=_latecomers(scene),
        is_blank=len(place.solid) == prod(place.size or ()),
        is_stockable=is_stockable(scene),
        due_talk=Named(talk.key, talk.title or place.name) if talk else None,
        at_the_goal=standing.goal_is_reached(scene) and not standing.has_ended(scene),
        spot=spot,
        focus=foe.at if foe else square if spot else middle,
        foe=foe
        and FoeView(
            system_of(scene).views.token_of(scene, foe, guide=True), foe.unaware, foe.notes, foe.briefing
        ),
    )


def _listed(area: Area) -> Listed:
    opening = "" if area.name else unlinked(area.notes or area.read_aloud)[:OPENING]
    return Listed(area.number, area.name, opening, area.entered)


def shaded(scene: AnyScene, draft: Given) -> list[Square]:
    """How far the picked area reaches, or under the Area tool all of them: a picture does not show it."""
    place, square = scene.the_place(), parse_square(draft.get("at"))
    every = draft.get("mode") == "paint" and draft.get("brush") == "area"
    picked = (a for a in place.areas if every or square in a.squares or str(a.number) == draft.get("area"))
    return sorted(at for area in picked for at in area.squares)


def contents(scene: AnyScene) -> Contents:
    areas = sorted(scene.the_place().areas, key=lambda area: area.number)
    wanderers = [Named(foe.id, foe.name) for foe in scene.foes.values() if foe.at is None]
    return Contents([_listed(area) for area in areas], wanderers)


def tap(scene: AnyScene, given: Given) -> dict[str, str]:
    """The draft after the Guide taps a figure or a square."""
    square = parse_square(given.get("square"))
    there = [
        each for each in scene.combatants() if (square and each.at == square) or each.id == given.get("pick")
    ]
    mode = {"mode": "place"} if given.get("mode") == "place" else {}
    if there and not given.get("doorway"):
        figure = min(there, key=lambda each: not each.up)
        return mode if figure.id == given.get("by") else mode | {"by": figure.id}
    if square is None or mode:
        return mode
    return {"at": str(given["square"])} | ({"door": str(given["doorway"])} if given.get("doorway") else {})
