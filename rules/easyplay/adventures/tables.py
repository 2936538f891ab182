"""Reads the tables, of which each genre has a file in `genres/`.

An adventure is one of a genre's stories, set in one of its sites. So that any two fit, their texts speak
of each other through these: {site}, {folk}, {heart}, {patron}, {key} and {boss}.
"""

import tomllib
from functools import lru_cache
from importlib import resources
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.core.stored import Name
from rules.ground.boards import Style
from rules.sites.building import Build
from rules.sites.shapes import Feature, Shape, Size


class Room(Struct, frozen=True, array_like=True):
    name: Name
    form: str  # a shape, a size, and any features, with spaces between
    look: str  # two sentences to read aloud
    task: str  # a check and what it yields, which may be {loot}, or that {clue}

    @property
    def outline(self) -> tuple[Shape, Size]:
        return msgspec.convert(self.form.split()[:2], tuple[Shape, Size])

    @property
    def features(self) -> list[Feature]:
        return msgspec.convert(self.form.split()[2:], list[Feature])

    @property
    def is_wet(self) -> bool:
        return "pool" in self.features or "channel" in self.features


class Trap(Struct, frozen=True, array_like=True):
    tell: str  # read aloud
    works: str


class Twist(Struct, frozen=True, array_like=True):
    truth: str
    hint: str  # a clue, to follow “that”


class Site(Struct, frozen=True, forbid_unknown_fields=True):
    names: list[Name]
    site: str
    build: Build
    style: Style
    was: str
    folk: str  # who belong there
    heart: str  # the thing that it was built round, in the Boss's room
    patron: str
    meeting: str  # read aloud, before the patron speaks
    key: Name
    prize: Name
    lock: str
    secret: str
    trap: Trap
    entrance: Room
    lair: Room
    hoard: Room
    rooms: list[Room]


class Story(Struct, frozen=True, forbid_unknown_fields=True):
    titles: list[Name]
    leader: str  # the entry in the bestiary that the Boss is made from. Its faction holds the site.
    boss: Name
    looks: str
    plea: str  # the patron's words
    happened: str
    want: str
    job: str
    talk: str
    edge: str  # a clue to the Boss's weakness
    twists: Annotated[list[Twist], Meta(min_length=1)]
    signs: list[str]  # one sentence each, to read aloud anywhere
    doings: list[str]  # likewise, where there are foes


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    containers: list[Name]
    carriers: list[str]  # of a {clue}, in a room that has no way of its own to give one
    traps: list[Trap]
    rooms: list[Room]  # for any site
    sites: dict[str, Site]
    stories: dict[str, Story]


@lru_cache
def tables_of(genre: str) -> Tables:
    text = (resources.files(__package__) / "genres" / f"{genre}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Tables)
