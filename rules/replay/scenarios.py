"""The parts of the replay format that every system reads alike. See docs/replay.md."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.core.commands import AnyCommand
from rules.core.refusal import Refusal, require
from rules.core.scene import MAX_HEROES, AnyScene, Tag
from rules.core.stored import Name
from rules.fight.muster import MAX_FOES
from rules.ground.boards import WALL, Board, Tile, TileKey
from rules.ground.grid import Square
from rules.heroes import loot
from rules.homebrew.designs import HomebrewRule
from rules.homebrew.workshop import Workshop
from rules.system import Json
from rules.text.problems import converted
from rules.text.words import listed

MAX_CAST = MAX_HEROES + MAX_FOES
Tags = Annotated[int, Meta(ge=0, le=loot.MAX_TAGS)]


class Member(Struct, kw_only=True, forbid_unknown_fields=True):
    id: Name
    at: Square | None = None
    hp: int | None = None


M = TypeVar("M", bound=Member)


class Setup(Struct, kw_only=True, forbid_unknown_fields=True):
    system: str
    format: int = 1
    name: str = ""
    map: bool = True
    walls: list[Square] = []
    tiles: dict[TileKey, Tile] = {}
    stash: Tags = 0
    cast: list[Json] = []
    steps: list[Json] = []

    def members(self, kind_of: Callable[[Json], type[M]]) -> list[M]:
        require(len(self.cast) <= MAX_CAST, f"A cast has at most {MAX_CAST} members, not {len(self.cast):,}.")
        members = [converted(m, kind_of(m), f"{m.get('id', 'One of the cast')}: ") for m in self.cast]
        require(len({member.id for member in members}) == len(members), "Two of the cast have the same id.")
        require(all("/" not in member.id for member in members), "An id cannot hold a slash.")
        return members

    def board(self, members: Sequence[Member]) -> Board | None:
        if not (self.map and any(member.at for member in members)):
            return None
        board = Board(tiles=self.tiles)
        for square in self.walls:
            require(max(map(abs, square)) < 10**9, f"The wall at {list(square)} is too far away.")
            board.paint(square, Tile(WALL))
        return board

    def tags(self, purses: Mapping[str, int] | None = None) -> dict[str, Tag]:
        held: list[tuple[str | None, int]] = [(None, self.stash), *(purses or {}).items()]
        total = sum(amount for _, amount in held)
        require(total <= loot.MAX_TAGS, f"There are at most {loot.MAX_TAGS:,} tags in all.")
        tags = (Tag(id=f"{who}-{n}", kind="minor", holder=who) for who, amount in held for n in range(amount))
        return {tag.id: tag for tag in tags}


def own_rules(homebrew: list[Json], workshop: Workshop) -> dict[str, HomebrewRule]:
    require(len(homebrew) <= HomebrewRule.most, f"There are at most {HomebrewRule.most} pieces of homebrew.")
    kinds, found = {kind.key(): kind for kind in workshop.own_rules}, {}
    for given in homebrew:
        kind, called = kinds.get(str(given.get("kind"))), given.get("id", "Homebrew")
        if kind is None:
            raise Refusal(f"{called}: the kind of homebrew is {listed(kinds, 'or')}.")
        try:
            rule = converted({"name": called, "id": kind.only_id} | given, kind)
            rule.validate()
        except Refusal as error:
            raise Refusal(f"{called}: {error}") from error
        key = kind.only_id or rule.id
        require(re.fullmatch(r"[\w-]{1,32}", key), f"{called}: an id has up to 32 letters, digits or dashes.")
        require(key not in found, f"Two pieces of homebrew have the id “{key}”.")
        found[key] = msgspec.structs.replace(rule, id=key)
    return found


def fields_of(step: Json) -> Json:
    return {key: value for key, value in step.items() if key != "do" and value is not None}


def page_command(commands: Mapping[str, type[AnyCommand]], step: Json) -> AnyCommand:
    """Any command that has a form, with that form's fields."""
    do = step["do"]
    require(do in commands and commands[do].title, f"There is no command “{do}”.")
    return msgspec.convert(step, commands[do])


def fight_state(scene: AnyScene, more: Callable[[Any], Json]) -> Json:
    """`more` gives what a system adds to each of the cast."""
    fight = scene.fight if scene.fight and scene.fight.started else None
    return {
        "round": fight.round if fight else 0,
        "phase": fight.phase if fight else None,
        "foes": sum(foe.up for foe in scene.foes.values()),
        "stash": len(loot.held(scene, None, "minor")),
        "cast": {
            each.id: {"hp": each.hp, "status": each.status, "at": list(each.at) if each.at else None}
            | more(each)
            for each in scene.combatants()
        },
    }
