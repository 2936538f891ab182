"""A fight at the rules' own table, with no database."""

import itertools
from dataclasses import dataclass, field

import msgspec
import pytest

from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.core.table import People, Table
from rules.replay.runner import opening

SCOUT = {"offense": ["Blasters", 3], "defense": ["Dodge", 2], "at": [0, 0]}
DROID = {"hostile": True, "max_hp": 30, "offense": ["Rifles", 2], "defense": ["Plating", 1], "at": [3, 0]}


@dataclass
class Loaded(People):
    """Rolls the faces that it was given, and with none left asks for a real die."""

    faces: list = field(default_factory=list)

    def roll(self, throw):
        return throw.land([self.faces.pop(0)]) if self.faces else None


class Game:
    def __init__(self, mode="damage", terms=None, walls=(), **cast):
        cast = {"kai": SCOUT, "lia": SCOUT, "bot": DROID} | cast
        members = [{"id": name, **member} for name, member in cast.items() if member]
        self.table = Table(
            opening({"system": "intrepid", "cast": members, "walls": list(walls)}), Loaded(None)
        )
        self.keys = itertools.count()
        if mode:
            self.do("declare-and-start", terms={"mode": mode} | (terms or {}))

    @property
    def scene(self):
        return self.table.scene()

    def __getitem__(self, name):
        return self.scene.figure(name)

    def do(self, name, /, *faces, sender=GUIDE, **fields):
        """Returns the events."""
        done, self.table.answerer.faces = len(self.table.steps), list(faces)
        command = msgspec.convert(fields, self.table.state.system.commands[name])
        self.table.submit(f"step{next(self.keys)}", command, sender)
        assert not self.table.answerer.faces
        self.table.state.system.validate(self.scene)
        return self.table.state.system.wording.lines(
            fact for step in self.table.steps[done:] for fact in step.facts
        )

    def refuses(self, reason, name, /, *faces, **fields):
        before = self.table.state.records
        with pytest.raises(Refusal, match=reason):
            self.do(name, *faces, **fields)
        assert self.table.state.records == before
