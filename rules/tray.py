"""The dice tray: common notation, such as `d20+3`, `2d20kh1` or `3d6 - d4`."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta

from rules.commands import Command, Given, Hint, Hints, Sender
from rules.dice import Throw
from rules.modifiers import Number
from rules.play import Play
from rules.refusal import Refusal, require
from rules.scene import AnyScene

MAX_DICE = 50
MAX_SIDES = 1000
MAX_TERMS = 10
_TERM = re.compile(
    r"([+-]*)(?:(\d{0,6})d(\d{1,6}|%)(?:(k[hl]?|d[hl])(\d{0,6}))?|(\d{1,6}))(?=[+-]|$)", re.ASCII
)
_DASHES = str.maketrans("−–—‐", "----")


def _throw(label: str, dice: str, sides: str, rule: str | None, amount: str) -> Throw:
    count, faces = int(dice or 1), 100 if sides == "%" else int(sides)
    require(1 <= count <= MAX_DICE, f"Roll 1 to {MAX_DICE} dice at once, not {count}.", "dice")
    require(2 <= faces <= MAX_SIDES, f"A die has 2 to {MAX_SIDES} sides, not {faces}.", "dice")
    keep = 0
    if rule:
        kept = int(amount or 1) if rule[0] == "k" else count - int(amount or 1)
        require(1 <= kept <= count, f"“{label}” must keep 1 to {count} of its dice.", "dice")
        keep = -kept if rule in ("kl", "dh") else kept
    return Throw(label=label, count=count, sides=faces, keep=keep)


def parse(notation: str) -> tuple[list[tuple[int, Throw]], int]:
    """Each group of dice with its sign, and the sum of the plain numbers."""
    text = unicodedata.normalize("NFKC", notation).translate(_DASHES).lower()
    require(not re.search(r"\d\s+\d|d\d+\s+d", text), "Put + or − between the numbers.", "dice")
    text = "".join(text.split())
    groups, flat, position = [], 0, 0
    while position < len(text):
        if not (term := _TERM.match(text, position)):
            raise Refusal(
                f"“{text[position:][:20]}” is not dice notation. Try d20+3, 2d6 or 2d20kh1.", "dice"
            )
        sign = -1 if term[1].count("-") % 2 else 1
        if term[6]:
            flat += sign * int(term[6])
        else:
            groups.append((sign, _throw(term[0].lstrip("+-"), term[2], term[3], term[4], term[5])))
        position = term.end()
    require(groups, "Name at least one die, such as d20.", "dice")
    require(len(groups) <= MAX_TERMS, f"Roll at most {MAX_TERMS} groups of dice at once.", "dice")
    return groups, flat


class RollDice(Command[AnyScene], frozen=True, kw_only=True):
    title = "Dice tray"
    button = "Roll"
    for_players = True
    anywhere = True

    dice: Annotated[
        str, Meta(min_length=1, max_length=100, title="Dice", description="Such as d20+3, 3d6 or 2d20kh1.")
    ]
    secret: Annotated[bool, Meta(title="In secret", description="Only Guides see it.")] = False
    by: str = ""  # the hero whose player is rolling
    person: str = ""  # or a player who has none

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        own = None if sender.guide else min(sender.heroes, default=None)
        dice = Hint(
            initial="d20", suggestions=("d20", "2d20kh1", "2d20kl1", "d4", "d6", "d8", "d10", "d12", "d100")
        )
        return {
            "dice": dice,
            "secret": Hint(hidden=not sender.guide),
            "by": Hint(initial=own),
            "person": Hint(initial=None if sender.guide or own else sender.person),
        }

    def figures(self) -> tuple[str, ...]:
        return (self.by,)

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(*filter(None, (self.by, self.person)))
        if self.secret:
            sender.must_guide()

    def check(self, scene: AnyScene) -> None:
        parse(self.dice)
        if self.by:
            scene.hero(self.by)

    def run(self, play: Play[AnyScene]) -> None:
        groups, flat = parse(self.dice)
        hero, total, rolls = play.scene.heroes.get(self.by), Number(), []
        for sign, throw in groups:
            throw.roller = self.by or self.person or None
            rolls.append(play.roll(throw))
            total.add(throw.label, sign * rolls[-1].total)
        total.add("flat", flat)
        said = f"{hero.name} rolls" if hero else "Rolled"
        play.tell("tray", f"{said} {self.dice}: {total.total}.", hero, roll=rolls[0], secret=self.secret)
        for roll in rolls[1:]:
            play.tell("tray", roll.throw.label, hero, roll=roll, secret=self.secret)


COMMANDS = (RollDice,)
