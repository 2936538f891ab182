"""Saving an encounter as a template, and laying a new one out from a template or as a clone."""

import copy
from typing import Annotated, Any

from msgspec import Meta, structs

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender
from rules.core.facts import FightChanged
from rules.core.play import Play
from rules.core.records import plain
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH, OptionalName
from rules.fight.encounters import Heroes, must_be_new, roll_call
from rules.fight.managing import FightName
from rules.fight.muster import give_number, must_hold, renumber
from rules.fight.scaling import likely_party, suits
from rules.ground import positions
from rules.ground.grid import Square
from rules.homebrew.designs import SavedEncounter
from rules.homebrew.editing import find, keep, must_fit
from rules.places.fog import is_lit
from rules.system import system_of
from rules.text.problems import converted

KEPT_OF_FOE = ("name", "at", "order", "hidden", "true_name", "unnumbered", "notes", "picture", "emblem")


def _some(value: object, names: tuple[str, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = plain({name: getattr(value, name) for name in names})
    return fields


def _is_dark(scene: AnyScene) -> bool:
    """A copy has no areas, so all of it has the light that the foes stand in."""
    if (place := scene.place) is None:
        return False
    squares = [foe.at for foe in scene.foes.values() if foe.at]
    return not any(is_lit(place, each) for each in squares) if squares else place.dark


def snapshot(scene: AnyScene) -> SavedEncounter:
    """The scene's encounter with everyone where they stand now, but as yet unhurt."""
    fight, workshop = scene.the_fight(), system_of(scene).workshop
    return SavedEncounter(
        name=fight.name,
        notes=fight.notes,
        board=scene.place.as_board() if scene.place else None,
        picture=scene.place.picture if scene.place else None,
        fog=bool(scene.place and scene.place.fog),
        dark=_is_dark(scene),
        fight=_some(fight, ("numbering", *workshop.kept_of_fight)),
        foes=[_some(foe, KEPT_OF_FOE + workshop.kept_of_foe) for foe in scene.foes.values()],
        squares={hero.id: hero.at for hero in scene.fighters() if hero.at},
    )


def lay_out(scene: AnyScene, saved: SavedEncounter, heroes: tuple[str, ...], ids: list[str]) -> None:
    """`ids` are for the fight and then each foe."""
    size = len(set(heroes)) or likely_party(scene)
    wanted, others = saved.foes_for(size), [foe for foe in saved.foes if not suits(foe, size)]
    must_hold(len(wanted))
    system, unreadable = system_of(scene), f"{saved.name} cannot be read. "
    shared = _some(saved, ("name", "notes"))
    scene.fight = converted(saved.fight | shared | {"id": ids[0]}, system.fight_type, unreadable)
    if saved.board:
        place = scene.give_map(copy.deepcopy(saved.board))
        place.picture, place.fog, place.dark = saved.picture, saved.fog, saved.dark
    foes = [
        converted(foe | {"id": foe_id, "hp": 0}, system.foe_type, unreadable)
        for foe, foe_id in zip([*wanted, *others], ids[1:], strict=False)
    ]
    foes, reserves = foes[: len(wanted)], foes[len(wanted) :]
    scene.party, scene.foes = list(dict.fromkeys(heroes)), {}
    for hero in scene.fighters():
        hero.at = None
    for foe in foes:
        system.workshop.refresh(scene, foe)
        scene.foes[foe.id] = foe
        if not foe.hidden:
            positions.make_room(scene, foe)  # the fallen may have lain under one another
    for foe in foes:
        if not foe.hidden:
            give_number(scene, foe)  # in a place, one that was yet to be seen had a letter
    if any(foe.get("least") or foe.get("most") for foe in saved.foes):
        renumber(scene)
    # Whoever was not there takes the square of someone who was, and is missing now.
    spare = [square for hero_id, square in saved.squares.items() if hero_id not in scene.party]
    nearby = next(iter(saved.squares.values()), None)
    squares: dict[str, Square | None] = {key: at for key, at in saved.squares.items() if key in scene.party}
    squares |= {key: spare.pop(0) if spare else nearby for key in scene.party if key not in squares}
    system.workshop.line_up(scene, squares)
    system.workshop.hold_back(scene, reserves)


class SaveAsTemplate(Command[AnyScene], frozen=True, kw_only=True):
    title = "Save as a template"
    button = "Save it"

    name: FightName
    replace: Annotated[
        bool, Meta(title="Replace the saved encounter of that name", description="If there is one.")
    ] = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        kept = "It keeps the foes, their squares, the map, the background and your notes."
        return {"name": Hint(initial=scene.the_fight().name, help=kept)}

    def saved(self, scene: AnyScene) -> SavedEncounter:
        namesakes = (e.id for e in SavedEncounter.all_in(scene) if e.name.casefold() == self.name.casefold())
        entry = next(namesakes, "") if self.replace else ""
        return structs.replace(snapshot(scene), id=entry, name=self.name)

    def check(self, scene: AnyScene) -> None:
        must_fit(scene, self.saved(scene))

    def run(self, play: Play[AnyScene]) -> None:
        keep(play, self.saved(play.scene))


def _prepare(play: Play[AnyScene], saved: SavedEncounter, heroes: tuple[str, ...]) -> None:
    must_be_new(play.scene, heroes)
    lay_out(play.scene, saved, heroes, [play.new_id() for _ in range(len(saved.foes) + 1)])
    play.tell(FightChanged("prepared", saved.name))


class PrepareSaved(Command[AnyScene], frozen=True, kw_only=True):
    title = "New encounter from a saved one"
    button = "Prepare it"

    entry: Annotated[str, Meta(title="Saved encounter", extra={"compact": True})]
    name: Annotated[OptionalName, Meta(title="Name", description="Else the saved one’s. Players see it.")] = (
        ""
    )
    heroes: Heroes = ()

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        choices = [Choice(each.id, each.name, each.facts(scene)) for each in SavedEncounter.all_in(scene)]
        require(choices, "No encounter has been saved yet. Open one, and save it as a template.")
        return {"entry": Hint(choices), "heroes": roll_call(scene)}

    def run(self, play: Play[AnyScene]) -> None:
        saved = find(play.scene, SavedEncounter, self.entry, "entry")
        _prepare(play, structs.replace(saved, name=self.name or saved.name), self.heroes)


class Clone(Command[AnyScene], frozen=True, kw_only=True):
    """Given by a page that has read the original, since a command sees one encounter at a time."""

    original: SavedEncounter
    heroes: tuple[str, ...] = ()

    @classmethod
    def of(cls, scene: AnyScene) -> "Clone":
        saved, mark = snapshot(scene), " (copy)"
        name = saved.name.removesuffix(mark)[: NAME_LENGTH - len(mark)] + mark
        living = tuple(hero.id for hero in scene.fighters() if hero.status != "dead")
        return cls(original=structs.replace(saved, name=name), heroes=living)

    def run(self, play: Play[AnyScene]) -> None:
        _prepare(play, self.original, self.heroes)
