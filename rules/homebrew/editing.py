"""Making, editing and deleting a design of any kind."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import structs

from rules.core.commands import Command, Given
from rules.core.facts import HomebrewChange, HomebrewChanged
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.homebrew.designs import Design, HomebrewRule
from rules.system import system_of
from rules.text import namesakes
from rules.text.problems import converted
from rules.text.words import listed


def kind_of(scene: AnyScene, key: str) -> type[Design]:
    kinds = system_of(scene).workshop.kinds
    require(key in kinds, "There is no such kind of homebrew.", code="not-found")
    return kinds[key]


def find(scene: AnyScene, kind: type[Design], entry: str, field: str | None = None) -> Any:
    found = kind.shelf_in(scene).get(entry)
    if not isinstance(found, kind):
        raise Refusal(f"That {kind.noun} has been deleted.", field, code="not-found")
    return found


def must_fit(scene: AnyScene, design: Design) -> None:
    """Refuse one that is too many, or that could not be told from another."""
    shelf = design.shelf_in(scene)
    full = f"There is room for {design.most} of these, and no more. Delete one first."
    require(design.id in shelf or len(shelf) < design.most, full, code="limit")
    taken = {each.name.casefold() for each in design.all_in(scene) if each.id != design.id}
    require(design.name.casefold() not in taken, f"Another {design.noun} is called {design.name}.", "name")


def copy_name(scene: AnyScene, design: Design) -> str:
    return namesakes.distinct(design.name, (each.name for each in design.all_in(scene)))


def _tell(play: Play[AnyScene], how: HomebrewChange, design: Design, holders: tuple[str, ...] = ()) -> None:
    play.tell(HomebrewChanged(how, design.noun, design.name, holders, secret=design.is_secret(play.scene)))


def keep(play: Play[AnyScene], design: Design) -> None:
    """Put it on its shelf, as a new one if it has no id."""
    shelf = design.shelf_in(play.scene)
    known = design.id in shelf
    design = structs.replace(design, id=design.id or getattr(design, "only_id", "") or play.new_id())
    shelf[design.id] = design
    _tell(play, "edited" if known else "added", design)


def edited_fields(kind: type[Design]) -> list[str]:
    """Those that its form holds, in the form's order."""
    unedited = ("id", "retired", "former_names", *kind.unedited)
    names = [name for name in kind.__struct_fields__ if name not in unedited]
    order = ["name", *kind.first, *(name for name in names if name not in kind.last), *kind.last]
    return sorted(names, key=order.index)


def draft_of(kind: type[Design], given: Given) -> Design:
    """As much of a design as can be read from a form that is being filled in."""
    values: dict[str, Any] = {}
    edited = edited_fields(kind)
    for spec in structs.fields(kind):
        if spec.name in edited and spec.name in given:
            value = True if spec.default is False and given[spec.name] == "on" else given[spec.name]
            with suppress(msgspec.ValidationError):
                values[spec.name] = msgspec.convert(value, spec.type, strict=False)
    return kind(**{"name": f"Your {kind.noun}"} | values)


class SaveDesign(Command[AnyScene], frozen=True, kw_only=True):
    """Given by the editor's page."""

    anywhere = True

    kind: str
    values: dict[str, Any]  # of its `edited_fields`; one that is left out takes its default
    entry: str = ""  # the one being edited
    like: str = ""  # the one being copied, which gives whatever the form does not hold
    start: str = ""  # or else the book's that it started from

    def design(self, scene: AnyScene) -> Design:
        kind = kind_of(scene, self.kind)
        edited = edited_fields(kind)
        values = {name: self.values[name] for name in edited if name in self.values}
        typed = converted(values, kind, code="invalid")
        if self.entry:
            old: Design = find(scene, kind, self.entry)
            new = structs.replace(old, **{name: getattr(typed, name) for name in edited})
            return new.tidied().in_place_of(old)
        source = kind.starts().get(self.start)
        if not kind.from_scratch or (self.like and kind.unedited):
            source = find(scene, kind, self.like)
        kept = {name: getattr(source, name) for name in kind.unedited} if source else {}
        return structs.replace(typed, **kept).tidied()

    def check(self, scene: AnyScene) -> None:
        design = self.design(scene)
        design.check()
        if not self.entry and (only := getattr(design, "only_id", "")):
            require(only not in scene.homebrew, f"This campaign has its own {design.noun}. Edit that one.")
        must_fit(scene, design)

    def run(self, play: Play[AnyScene]) -> None:
        keep(play, design := self.design(play.scene))
        if isinstance(design, HomebrewRule):
            system_of(play.scene).workshop.rules_changed(play)


class DesignCommand(Command[AnyScene], frozen=True, kw_only=True):
    anywhere = True

    kind: str
    entry: str

    def design(self, scene: AnyScene) -> Any:
        return find(scene, kind_of(scene, self.kind), self.entry)


class DeleteHomebrew(DesignCommand, frozen=True, kw_only=True):
    title = "Delete homebrew"

    def check(self, scene: AnyScene) -> None:
        design = self.design(scene)
        if isinstance(design, HomebrewRule) and design.retired:
            holders = design.holders(scene)
            require(not holders, f"{design.name} is retired already, and stays for {listed(holders)}.")

    def run(self, play: Play[AnyScene]) -> None:
        design = self.design(play.scene)
        shelf = design.shelf_in(play.scene)
        if isinstance(design, HomebrewRule) and (holders := design.holders(play.scene)):
            _tell(play, "retired", design, tuple(holders))
            shelf[design.id] = structs.replace(design, retired=True)
        else:
            _tell(play, "deleted", design)
            del shelf[design.id]


class RestoreHomebrew(DesignCommand, frozen=True, kw_only=True):
    title = "Offer retired homebrew again"

    def check(self, scene: AnyScene) -> None:
        require(getattr(self.design(scene), "retired", False), "It is not retired.")

    def run(self, play: Play[AnyScene]) -> None:
        design = play.scene.homebrew[self.entry] = structs.replace(self.design(play.scene), retired=False)
        _tell(play, "restored", design)
