"""A campaign's things as the parts of a pack."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import structs

from rules.core.records import State, plain
from rules.core.refusal import why_not
from rules.core.scene import AnyScene
from rules.ground.boards import Board
from rules.ground.grid import Square, square_name
from rules.ground.layout import layout_of
from rules.homebrew.designs import Beast, Design, SavedEncounter, kind_of_foe
from rules.packs.building import recruited
from rules.packs.contents import (
    Background,
    Entry,
    PackArea,
    PackEncounter,
    PackExit,
    PackFoe,
    PackPlace,
    PackTreasure,
    Spot,
)
from rules.places.state import Picture, Place
from rules.system import system_of
from rules.talks.state import Outcome, Talk
from rules.talks.validation import must_be_found
from rules.text.problems import converted


def _spot(square: Square) -> Spot:
    return square_name(square) if min(square) >= 0 and max(square) < 600 else square


def _standing(board: Board | None, square: Square | None) -> Spot | None:
    return _spot(square) if board and square and layout_of(board).stands(square) else None


def _within(talk: Talk, areas: set[int], foes: set[str]) -> Talk:
    """Less what it says of areas and foes that the Guide has taken away."""

    def trimmed(outcome: Outcome) -> Outcome:
        fates = tuple(
            each for each in outcome.foes if each.area in (None, *areas) and each.name in ("", *foes)
        )
        return structs.replace(
            outcome, foes=fates, reveal=outcome.reveal if outcome.reveal in areas else None
        )

    if talk.area not in (None, *areas) or talk.foe not in ("", *foes):
        talk = structs.replace(talk, when="", area=None, foe="")
    choices = tuple(
        structs.replace(each, outcome=trimmed(each.outcome), failure=each.failure and trimmed(each.failure))
        for each in talk.choices
    )
    return structs.replace(talk, outcome=trimmed(talk.outcome), choices=choices)


@dataclass
class Maker:
    scene: AnyScene
    picture: Callable[[str], str]  # a stored picture's file in the pack; "" if it is lost
    needs_foe: Callable[[str], object]  # told the id of each bestiary entry that a foe refers to

    def entry(self, design: Design) -> Entry:
        """Only the fields that say something."""
        usual = {
            field.name: plain(field.default) for field in structs.fields(design) if _is_given(field.default)
        }
        fields = {n: v for n, v in plain(design).items() if n not in usual or v != usual[n]}
        if fields.get("picture"):
            fields["picture"] = self.picture(fields["picture"])
        return {name: value for name, value in fields.items() if name not in ("id", "retired")}

    def _beast_of(self, foe: Any) -> Beast:
        beast = system_of(self.scene).workshop.beast_of(self.scene, foe)
        name = kind_of_foe(structs.asdict(foe))
        return structs.replace(beast, name=name, notes="", picture=foe.picture, emblem=foe.emblem)

    def _source_of(self, beast: Beast) -> Beast | None:
        """The bestiary's entry that makes such a foe. It may say more than a foe keeps."""
        spare = State(system_of(self.scene), self.scene.genre).scene()
        spare.place = Place(id="spare", name="Spare")
        namesakes = (each for each in type(beast).shelf_in(self.scene).values() if each.name == beast.name)
        return next((each for each in namesakes if self._beast_of(recruited(spare, each)) == beast), None)

    def _foe(self, foe: Any, board: Board | None) -> PackFoe:
        if source := self._source_of(beast := self._beast_of(foe)):
            self.needs_foe(source.id)
        return PackFoe(
            foe=source.id if source else self.entry(beast),
            at=_standing(board, foe.at),
            notes="" if source and source.notes == foe.notes else foe.notes,
            disguise=foe.name if foe.true_name else "",
            **{name: getattr(foe, name) for name in ("hidden", "unaware", "least", "most")},
        )

    def _background(self, picture: Picture | None) -> Background | None:
        if picture is None or not (name := self.picture(picture.name)):
            return None
        return Background(name=name, across=picture.across, x=picture.x, y=picture.y)

    def place(self, place: Place, foes: list[Any]) -> PackPlace:
        """An exit's `to` is still the campaign's key."""

        def placed(thing: Any, kind: type[Any]) -> Any:
            return kind(**structs.asdict(thing) | {"at": _spot(thing.at)})

        words = ("number", "name", "region", "read_aloud", "notes", "light", "safe", "rolled")
        areas = {area.number for area in place.areas if area.region}
        names = {kind_of_foe(structs.asdict(foe)) for foe in foes}
        return PackPlace(
            talks=tuple(_within(talk, areas, names) for talk in place.talks),
            goal=None if place.goal and why_not(must_be_found, place.goal, areas, names) else place.goal,
            **{name: getattr(place, name) for name in ("name", "notes", "fog", "dark")},
            board=place.as_board(),
            picture=self._background(place.picture),
            start=_standing(place, place.start),
            foes=[self._foe(foe, place) for foe in sorted(foes, key=lambda foe: foe.order)],
            areas=[PackArea(**{n: getattr(area, n) for n in words}) for area in place.areas if area.region],
            treasures=[
                placed(each, PackTreasure) for each in sorted(place.treasures, key=lambda each: each.at)
            ],
            exits=[placed(each, PackExit) for each in place.exits],
        )

    def encounter(self, saved: SavedEncounter) -> PackEncounter:
        system, unreadable = system_of(self.scene), f"{saved.name} cannot be read. "
        foes = [converted(foe | {"id": "", "hp": 0}, system.foe_type, unreadable) for foe in saved.foes]
        return PackEncounter(
            name=saved.name,
            notes=saved.notes,
            board=saved.board,
            fog=saved.fog,
            dark=saved.dark,
            picture=self._background(saved.picture),
            start=_standing(saved.board, min(saved.squares.values(), default=None)),
            foes=[self._foe(foe, saved.board) for foe in foes],
            fight={n: v for n, v in saved.fight.items() if n in system.workshop.kept_of_fight},
        )


def _is_given(default: object) -> bool:
    return default is not msgspec.NODEFAULT
