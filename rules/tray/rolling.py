"""The dice tray: rolls what someone has typed, such as `d20+3`, `4d6d1` or `/r 3d6! # fire`."""

import math
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Command, Given, Hint, Hints, Sender
from rules.core.dice import Roll, Throw
from rules.core.facts import TrayRolled
from rules.core.modifiers import Number, Part
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.tray.formulas import Formula, Group, value
from rules.tray.parser import parse

MAX_EXTRA = 200  # dice that one group's rerolls and explosions add
USUAL = ("d20", "2d20kh1", "2d20kl1", "d4", "d6", "d8", "d10", "d12", "d100")
Typed = Annotated[str, Meta(min_length=1, max_length=100)]


def _roll(play: Play[AnyScene], group: Group, roller: str | None, bonus: Number) -> Roll:
    """All of a group's dice as one roll. Each round of further dice is asked for by itself."""
    label = f"{group.label} (1 for −, 2 for blank, 3 for +)" if group.fate else group.label
    throw = Throw(label=label, roller=roller, count=group.count, sides=group.sides)
    thrown = [play.roll(throw if group.fate else structs.replace(throw, bonus=bonus))]
    faces: list[int] = []
    dropped: list[int] = []
    final = [False] * group.count  # of the latest round: which dice may not be rerolled
    while final:
        further: list[bool] = []
        for face, stands in zip(thrown[-1].faces, final, strict=True):
            room = len(faces) + len(final) + len(further) < group.count + MAX_EXTRA
            if room and face in group.rerolls and not stands:
                dropped.append(len(faces))
                further.append(group.once)
            elif room and face in group.explodes:
                further.append(False)
            faces.append(face)
        if final := further:
            thrown.append(play.roll(structs.replace(throw, label=f"{label}, again", count=len(final))))
    for index, face in enumerate(list(faces)):
        if index not in dropped and (held := min(max(face, group.least), group.most or group.sides)) != face:
            dropped.append(index)
            faces.append(held)
    keep = group.keep
    if group.drop:
        keep = (len(faces) - len(dropped) - abs(group.drop)) * (1 if group.drop > 0 else -1)
    whole = structs.replace(throw, label=group.label, count=len(faces), keep=keep, bonus=bonus)
    return Roll(whole, [face - 2 * group.fate for face in faces], any(each.typed for each in thrown), dropped)


def _span(faces: range) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]} to {faces[-1]}"


def _readings(rolls: dict[Group, Roll]) -> Iterator[str]:
    """What other tools read in different ways is spelled out."""
    for group, roll in rolls.items():
        if group.rerolls:
            yield f"rerolling {_span(group.rerolls)} {'once' if group.once else 'every time'}"
        if group.explodes:
            yield f"exploding on {_span(group.explodes)}"
        if len(roll.faces) >= group.count + MAX_EXTRA:
            yield f"stopped after {MAX_EXTRA} more dice"


def _sum(formula: Formula, dice: list[Part], total: int) -> Number:
    """The first group's dice, and how the total comes from them."""
    if formula.flat is not None:
        return Number(dice).add("modifier", formula.flat)
    return Number(dice[:1]).add("rest of the formula", total - dice[0].value)


def who_rolls(scene: AnyScene, sender: Sender) -> Hints:
    own = None if sender.guide else min(sender.heroes & scene.heroes.keys(), default=None)
    return {"by": Hint(initial=own), "person": Hint(initial=None if sender.guide or own else sender.person)}


class RollDice(Command[AnyScene], frozen=True, kw_only=True):
    title = "Dice tray"
    button = "Roll"
    for_players = True
    anywhere = True
    concerns = ("by",)

    dice: Annotated[Typed, Meta(title="Dice", description="Such as d20+3 stealth, d20 adv, 4d6d1 or 3d6!.")]
    secret: Annotated[bool, Meta(title="In secret", description="Only Guides see it.")] = False
    by: str = ""  # the hero whose player is rolling
    person: str = ""  # or a player who has none

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        dice = Hint(initial="d20", suggestions=USUAL)
        return {"dice": dice, "secret": Hint(hidden=not sender.guide)} | who_rolls(scene, sender)

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(*filter(None, (self.by, self.person)))
        if self.secret:
            sender.must_guide()
        require(
            sender.guide or not parse(self.dice).secret,
            "Only a Guide rolls in secret, so nothing was rolled. Type the dice alone to roll in the open.",
            "dice",
        )

    def check(self, scene: AnyScene) -> None:
        parse(self.dice)
        if self.by:
            scene.hero(self.by)

    def run(self, play: Play[AnyScene]) -> None:
        formula, hero = parse(self.dice), play.scene.heroes.get(self.by)
        signs, roller = formula.signs, self.by or self.person or None
        alone = len(formula.groups) == 1 and signs.get(formula.groups[0]) == 1
        bonus = Number().add("modifier", formula.flat or 0) if alone else Number()
        rolls = {group: _roll(play, group, roller, bonus) for group in formula.groups}
        exact = value(formula.term, {group: roll.natural for group, roll in rolls.items()})
        total, secret = math.floor(exact), self.secret or formula.secret

        readings = list(dict.fromkeys(_readings(rolls)))
        if total != exact:
            readings.append("rounded down")
        dice = [Part(group.label, signs.get(group, 1) * roll.natural) for group, roll in rolls.items()]
        for index, (group, roll) in enumerate(rolls.items()):
            if index == 0:
                number = _sum(formula, dice, total)
                told = TrayRolled(formula.text, tuple(readings), roll=roll, number=number, secret=secret)
            else:
                number, minus = Number([dice[index]]), signs.get(group) == -1
                told = TrayRolled(subtracted=minus, roll=roll, number=number, secret=secret)
            play.tell(told, hero)


COMMANDS = (RollDice,)
