"""A hero's notes, which two people may be editing at once."""

import hashlib
from typing import Annotated

from msgspec import Meta

from rules.commands import HeroCommand
from rules.play import Play
from rules.refusal import Refusal
from rules.scene import NOTES_LENGTH, AnyScene


class NotesChanged(Refusal):
    """Someone else saved the notes since this writer loaded them."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class WriteNotes(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Notes"
    button = "Save notes"

    seen: str  # the fingerprint of the text that the writer started from
    text: Annotated[str, Meta(max_length=NOTES_LENGTH, title="Notes", extra={"lines": 6})] = ""

    def check(self, scene: AnyScene) -> None:
        saved = scene.hero(self.hero).notes
        if self.seen != fingerprint(saved) and self.text != saved:
            raise NotesChanged("These notes were changed elsewhere while you typed. Both texts are here.")

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.hero(self.hero)
        if hero.notes != self.text:
            hero.notes = self.text
            play.tell("notes", f"{hero.name}’s notes were edited.", hero)
