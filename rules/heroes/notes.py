"""A hero's notes and the Guide's, which two people may be editing at once."""

import hashlib
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Command, HeroCommand
from rules.core.facts import FightChanged, HeroChanged
from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.stored import NOTES_LENGTH


class NotesChanged(Refusal):
    """Someone else saved the notes since this writer loaded them."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


Text = Annotated[str, Meta(max_length=NOTES_LENGTH, title="Notes", extra={"lines": 6})]


def _must_be_fresh(saved: str, seen: str, text: str) -> None:
    """`seen` is the fingerprint of the text that the writer started from."""
    if seen != fingerprint(saved) and text != saved:
        raise NotesChanged(
            "These notes were changed elsewhere while you typed. Nothing is lost.", code="stale"
        )


class WriteNotes(HeroCommand[AnyScene], frozen=True, kw_only=True):
    seen: str
    text: Text = ""

    def check(self, scene: AnyScene) -> None:
        _must_be_fresh(scene.hero(self.hero).notes, self.seen, self.text)

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.hero(self.hero)
        if hero.notes != self.text:
            hero.notes = self.text
            play.tell(HeroChanged("notes"), hero)


class WriteGuideNotes(Command[AnyScene], frozen=True, kw_only=True):
    seen: str
    text: Text = ""

    def check(self, scene: AnyScene) -> None:
        _must_be_fresh(scene.the_site().notes, self.seen, self.text)

    def run(self, play: Play[AnyScene]) -> None:
        fight = play.scene.the_site()
        if fight.notes != self.text:
            fight.notes = self.text
            play.tell(FightChanged("notes", fight.name, secret=True))


COMMANDS = (WriteNotes, WriteGuideNotes)
