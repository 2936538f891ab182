"""The Guide's tools for drawing a map, and which of them is in hand."""

from rules.core.commands import Given
from rules.core.scene import AnyScene
from rules.ground.boards import WALL
from rules.places.state import Picture
from rules.views.things import View


class Pen(View, frozen=True):
    key: str  # in the page's address
    name: str
    shape: str  # of its stroke, for static/js/drawing.js
    help: str
    brush: str = ""  # of the `paint` command, if it gives that


class Palette(View, frozen=True):
    pen: Pen
    building: list[Pen]
    terrain: list[Pen]
    fog: list[Pen]
    paints_a_hazard: bool
    traps: bool  # a new hazard is a hidden trap
    picture: Picture | None


BUILDING = [
    Pen("room", "Room", "box", "Drag from corner to corner. Start inside a room to make it larger."),
    Pen("corridor", "Corridor", "bend", "Drag from one room to another. It turns one corner."),
    Pen(
        "door",
        "Door",
        "line",
        "Tap a wall or a corridor. Tap again for locked, secret, window or portcullis.",
    ),
    Pen("wall", "Wall", "line", "Drag from corner to corner, at any angle."),
    Pen("cave", "Cave", "trail", "Drag to dig freehand, down to bare floor.", "erase"),
    Pen("rock", "Rock", "box", "Drag to fill with rock."),
    Pen("area", "Area", "box", "Tap inside walls to number all that they hold, or drag over the floor."),
    Pen(
        "erase",
        "Erase",
        "box",
        "Tap a wall or a door, or drag. What is drawn goes first, then rock, then areas.",
    ),
]
FOG = [
    Pen("reveal", "Reveal", "region", "Drag over what the party is to know."),
    Pen("hide", "Hide", "region", "Drag over what the party is to forget."),
]


def palette_of(scene: AnyScene, draft: Given) -> Palette:
    ground, place = scene.ground, scene.the_place()
    advice = dict.fromkeys(ground.hazards, "It harms whoever steps there, and a trap does so once.")
    advice["conceal"] = "It hides a hazard from the players, or shows it again."
    replaced = (WALL, "door", "erase")
    terrain = [
        Pen(key, name, "trail", f"Tap or drag across squares. {advice.get(key, ground.advice)}", key)
        for key, name in ground.brushes.items()
        if key not in replaced
    ]
    fog = FOG if place.fog else []
    pens = {each.key: each for each in fog + terrain + BUILDING}
    # A picture has its rooms, and a stray one would take its walls away.
    pen = pens.get(str(draft.get("brush")), pens["wall" if place.picture else "room"])
    return Palette(
        pen, BUILDING, terrain, fog, pen.key in ground.hazards, bool(draft.get("traps")), place.picture
    )
