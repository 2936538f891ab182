"""Making, editing and deleting a design of any kind."""

from typing import Any, ClassVar, cast

import msgspec
from msgspec import structs

from rules.core.commands import AnyCommand, Command, Given, Hint, Hints, Sender
from rules.core.facts import HomebrewChanged
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.homebrew.designs import Design, HomebrewRule
from rules.homebrew.workshop import Workshop
from rules.text import namesakes
from rules.text.words import listed


class WorkshopCommand(Command[AnyScene], frozen=True, kw_only=True):
    workshop: ClassVar[Workshop]


def find(scene: AnyScene, kind: type[Design], entry: str, field: str | None = None) -> Any:
    found = kind.shelf_in(scene).get(entry)
    if not isinstance(found, kind):
        raise Refusal(f"That {kind.noun} has been deleted.", field, code="not-found")
    return found


def must_fit(scene: AnyScene, design: Design) -> None:
    """Refuse one that is too many, or that could not be told from another."""
    shelf = design.shelf_in(scene)
    require(
        design.id in shelf or len(shelf) < design.most,
        f"There is room for {design.most} of these, and no more. Delete one first.",
        code="limit",
    )
    others = (each for each in design.all_in(scene) if each.id != design.id)
    require(
        all(each.name.casefold() != design.name.casefold() for each in others),
        f"Another {design.noun} is called {design.name}.",
        "name",
    )


def copy_name(scene: AnyScene, design: Design) -> str:
    return namesakes.distinct(design.name, (each.name for each in design.all_in(scene)))


def keep(play: Play[AnyScene], design: Design) -> None:
    """Put it on its shelf, as a new one if it has no id."""
    scene, shelf = play.scene, design.shelf_in(play.scene)
    known = design.id in shelf
    design = structs.replace(design, id=design.id or getattr(design, "only_id", "") or play.new_id())
    shelf[design.id] = design
    play.tell(
        HomebrewChanged(
            "edited" if known else "added", design.noun, design.name, secret=design.is_secret(scene)
        )
    )


class SaveDesign(WorkshopCommand, frozen=True, kw_only=True):
    """Given by the editor's page. `editor_of` adds the fields of one kind of design."""

    anywhere = True
    makes: ClassVar[type[Design]]
    edited: ClassVar[tuple[str, ...]]

    entry: str = ""  # the one being edited
    like: str = ""  # the one being copied, which gives whatever the form does not hold
    start: str = ""  # or else the book's that it started from

    @classmethod
    def draft(cls, given: Given) -> Design:
        """As much of a design as can be read from a form that is being filled in."""
        values: dict[str, Any] = {}
        for spec in structs.fields(cls.makes):
            if spec.name in cls.edited and spec.name in given:
                value = True if spec.default is False and given[spec.name] == "on" else given[spec.name]
                try:
                    values[spec.name] = msgspec.convert(value, spec.type, strict=False)
                except msgspec.ValidationError:
                    continue
        return cls.makes(**{"name": f"Your {cls.makes.noun}"} | values)

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        draft = cls.draft(given)
        return draft.hints(scene) | {name: Hint(hidden=True) for name in draft.idle()}

    def design(self, scene: AnyScene) -> Design:
        values = {name: getattr(self, name) for name in self.edited}
        if self.entry:
            return cast(Design, structs.replace(find(scene, self.makes, self.entry), **values).tidied())
        source = self.makes.starts().get(self.start)
        if not self.makes.from_scratch or (self.like and self.makes.unedited):
            source = find(scene, self.makes, self.like)
        kept = {name: getattr(source, name) for name in self.makes.unedited} if source else {}
        return self.makes(**values | kept).tidied()

    def check(self, scene: AnyScene) -> None:
        design = self.design(scene)
        design.check()
        if not self.entry and (only := getattr(design, "only_id", "")):
            require(only not in scene.homebrew, f"This campaign has its own {design.noun}. Edit that one.")
        must_fit(scene, design)

    def run(self, play: Play[AnyScene]) -> None:
        keep(play, design := self.design(play.scene))
        if isinstance(design, HomebrewRule):
            self.workshop.rules_changed(play)


def editor_of(workshop: Workshop, kind: type[Design]) -> type[SaveDesign]:
    """The command `save-KIND`, with the fields of the design that hold text, numbers or choices."""
    kept_aside = ("id", "retired", *kind.unedited)
    specs = [spec for spec in structs.fields(kind) if spec.name not in kept_aside]
    order = [*dict.fromkeys(("name", *kind.first, *(s.name for s in specs if s.name not in kind.last)))]
    specs.sort(key=lambda spec: [*order, *kind.last].index(spec.name))
    made = msgspec.defstruct(
        f"Save{kind.key().title().replace('-', '')}",
        [(s.name, s.type) if s.required else (s.name, s.type, s.default) for s in specs],
        bases=(SaveDesign,),
        namespace={"workshop": workshop, "makes": kind, "edited": tuple(spec.name for spec in specs)},
        module=__name__,
        frozen=True,
        kw_only=True,
    )
    return cast(type[SaveDesign], made)


class DesignCommand(WorkshopCommand, frozen=True, kw_only=True):
    anywhere = True

    kind: str
    entry: str

    def design(self, scene: AnyScene) -> Any:
        require(self.kind in self.workshop.kinds, "There is no such kind of homebrew.", code="not-found")
        return find(scene, self.workshop.kinds[self.kind], self.entry)


class DeleteHomebrew(DesignCommand, frozen=True, kw_only=True):
    title = "Delete homebrew"

    def check(self, scene: AnyScene) -> None:
        design = self.design(scene)
        if isinstance(design, HomebrewRule) and design.retired:
            holders = design.holders(scene)
            require(not holders, f"{design.name} is retired already, and stays for {listed(holders)}.")

    def run(self, play: Play[AnyScene]) -> None:
        scene, design = play.scene, self.design(play.scene)
        secret, shelf = design.is_secret(scene), design.shelf_in(scene)
        holders = tuple(design.holders(scene)) if isinstance(design, HomebrewRule) else ()
        if isinstance(design, HomebrewRule) and holders:
            shelf[design.id] = structs.replace(design, retired=True)
        else:
            del shelf[design.id]
        play.tell(
            HomebrewChanged(
                "retired" if holders else "deleted", design.noun, design.name, holders, secret=secret
            )
        )


class RestoreHomebrew(DesignCommand, frozen=True, kw_only=True):
    title = "Offer retired homebrew again"

    def check(self, scene: AnyScene) -> None:
        require(getattr(self.design(scene), "retired", False), "It is not retired.")

    def run(self, play: Play[AnyScene]) -> None:
        design = play.scene.homebrew[self.entry] = structs.replace(self.design(play.scene), retired=False)
        play.tell(HomebrewChanged("restored", design.noun, design.name, secret=design.is_secret(play.scene)))


def bound(workshop: Workshop, command: type[WorkshopCommand]) -> type[AnyCommand]:
    """The same command, for one system."""
    made = msgspec.defstruct(
        command.__name__, [], bases=(command,), namespace={"workshop": workshop}, module=command.__module__
    )
    return cast(type[AnyCommand], made)
