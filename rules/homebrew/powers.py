"""Editing the powers of a bestiary entry, or of one foe in an encounter or a place."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from rules.core.commands import Command
from rules.core.facts import HomebrewChange, HomebrewChanged
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.fight.managing import must_be_open
from rules.homebrew.designs import Beast, Design, validate_powers
from rules.homebrew.editing import edited_fields, find
from rules.system import system_of
from rules.text.problems import converted


def holder_of(scene: AnyScene, entry: str, foe: str) -> Any:
    return scene.foe(foe) if foe else find(scene, system_of(scene).workshop.beast, entry)


class PowersCommand(Command[AnyScene], frozen=True, kw_only=True):
    entry: str = ""
    foe: str = ""  # in place of an entry
    power: str = ""  # the name of the one that changes

    def figures(self) -> Sequence[str | None]:
        return (self.foe or None,)

    def others(self, scene: AnyScene) -> tuple[list[Design], int]:
        """Its holder's other powers, and this one's place among them."""
        if self.foe:
            must_be_open(scene)
        powers = list(holder_of(scene, self.entry, self.foe).powers)
        place = next((place for place, each in enumerate(powers) if each.name == self.power), len(powers))
        require(place < len(powers) or not self.power, "That power has been removed.", code="not-found")
        return powers[:place] + powers[place + 1 :], place

    def keep(self, play: Play[AnyScene], powers: list[Design], how: HomebrewChange, name: str) -> None:
        holder = holder_of(play.scene, self.entry, self.foe)
        if isinstance(holder, Beast):
            holder.shelf_in(play.scene)[holder.id] = structs.replace(holder, powers=tuple(powers))
        else:
            holder.powers = tuple(powers)
            holder.power_renamed(self.power, "" if how == "deleted" else name)
        play.tell(HomebrewChanged(how, "power", name, secret=True))


class SavePower(PowersCommand, frozen=True, kw_only=True):
    """Given by the editor's page."""

    values: dict[str, Any]

    def design(self, scene: AnyScene) -> Design:
        if (kind := system_of(scene).workshop.power) is None:
            raise Refusal("Foes have no powers in this game.", code="not-found")
        values = {name: self.values[name] for name in edited_fields(kind) if name in self.values}
        return converted(values, kind, code="invalid").tidied()

    def check(self, scene: AnyScene) -> None:
        validate_powers([self.design(scene), *self.others(scene)[0]])

    def run(self, play: Play[AnyScene]) -> None:
        powers, place = self.others(play.scene)
        powers.insert(place, design := self.design(play.scene))
        self.keep(play, powers, "edited" if self.power else "added", design.name)


class RemovePower(PowersCommand, frozen=True, kw_only=True):
    title = "Remove the power"

    def check(self, scene: AnyScene) -> None:
        require(self.power, "Name the power to remove.")
        self.others(scene)

    def run(self, play: Play[AnyScene]) -> None:
        self.keep(play, self.others(play.scene)[0], "deleted", self.power)


COMMANDS = (SavePower, RemovePower)
