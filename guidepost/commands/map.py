"""Check a map file as the import would, and say what it holds. It stores nothing."""

import argparse
import io
import json
from collections.abc import Iterator
from typing import Any

import msgspec

from campaigns.pictures import pixels
from guidepost.commands.failing import cause, fail
from rules.core.refusal import Refusal, require
from rules.ground.boards import Door, DoorState
from rules.ground.grid import Square, flood, square_text
from rules.ground.layout import layout_of
from rules.mapfiles import reading
from rules.mapfiles.contents import FORMATS, MapFile, about_its_picture, counts, printable
from rules.places.state import Place

GLANCE = 64  # pixels; the picture is decoded only to see that it is sound
LEGEND = "@ here   * in reach and in sight   . in reach   o in sight   # rock"


def _set(door: Door, state: DoorState) -> Door:
    """A window is a door too, as a file cannot say which it is."""
    return Door(door.line, "door" if door.kind == "window" else door.kind, state)


def _survey(place: Place, start: Square) -> dict[str, list[Square]]:
    assert place.size
    layout, last = layout_of(place), square_text((place.size[0] - 1, place.size[1] - 1))
    require(place.holds(start), f"Square {square_text(start)} is off the map, which runs from 0,0 to {last}.")
    require(
        layout.stands(start), f"Nobody can stand on {square_text(start)}: it is rock, or a wall crosses it."
    )
    return {"reach": sorted(flood(start, layout.steps)), "sees": sorted(layout.sight(start))}


def _as_json(file: MapFile) -> dict[str, Any]:
    place = file.place
    return {
        "format": file.format,
        "name": place.name,
        "size": place.size,
        "origin": [int(each) if each == int(each) else each for each in file.origin],
        "picture": bool(file.picture),
        "walls": len(place.walls),
        "doors": [
            {"line": d.line, "kind": d.kind, "state": d.state, "secret": d.secret} for d in place.doors
        ],
        "notes": msgspec.to_builtins(file.notes),
        "remarks": file.remarks,
    }


def _plan(place: Place, start: Square, survey: dict[str, list[Square]]) -> Iterator[str]:
    assert place.size
    marks = dict.fromkeys(place.solid, "#") | dict.fromkeys(survey["sees"], "o")
    marks |= {at: "*" if marks.get(at) == "o" else "." for at in survey["reach"]} | {start: "@"}
    for y in range(place.size[1]):
        yield f"{y:3} {''.join(marks.get((x, y), ' ') for x in range(place.size[0]))}".rstrip()


def _as_text(file: MapFile, start: Square | None, survey: dict[str, list[Square]]) -> Iterator[str]:
    yield f"{file.place.name} ({FORMATS[file.format]})"
    yield f"{', '.join(counts(file.place))}{', and a picture' if file.picture else ''}."
    yield f"Square 0,0 is the file’s {file.origin[0]:g},{file.origin[1]:g}."
    yield from file.remarks
    for note in sorted(file.notes, key=lambda note: note.area or 0):
        yield f"{note.area or '-':>3}  {printable(note.text)}"
    if start:
        reach, sees = len(survey["reach"]), len(survey["sees"])
        yield f"\nSquares from {square_text(start)}: {reach:,} in reach, and {sees:,} in sight.\n{LEGEND}"
        yield from _plan(file.place, start, survey)


def run(args: argparse.Namespace) -> int:
    try:
        with args.file.open("rb") as stream:
            file = reading.read(stream, args.file.name)
        if file.picture:
            with about_its_picture():
                pixels.decode(io.BytesIO(file.picture), GLANCE, pixels.MAP)
        if args.doors:
            file.place.doors = tuple(_set(door, args.doors) for door in file.place.doors)
        survey = _survey(file.place, args.start) if args.start else {}
    except (OSError, Refusal) as error:
        return fail(f"{args.file}: {cause(error)}", as_json=args.json)
    print(json.dumps(_as_json(file) | survey) if args.json else "\n".join(_as_text(file, args.start, survey)))
    return 0
