"""Finds the dice and the checks in running text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.refusal import why_not
from rules.places.referee import Referee
from rules.tray.parser import parse

MAX_DC = 60
# With no count before it, D4 is a square of the map and d7 is no die.
_GROUP = (
    r"(?:[1-9][0-9]?[dD](?:[1-9][0-9]{0,3}|%)|d(?:100|10|12|20|[23468]|%))(?:(?:k[hl]?|d[hl])[0-9]{1,2})?"
)
_END = r"(?![\w@%]|[.:][^\W_])"
_DICE = re.compile(
    rf"(?<![\w/\\#@=&%$£€])(?<![^\W_][-.:]){_GROUP}"
    rf"(?: ?[-+−–] ?(?:{_GROUP}|[0-9]{{1,4}}){_END}| ?[x×*] ?[0-9]{{1,4}}(?!,[0-9]){_END}){{0,8}}{_END}"
)
_DC = r"DC ?([0-9]{1,3})\b"
_DC_BEFORE = re.compile(rf"\b{_DC} $")
_DC_AFTER = re.compile(rf" \({_DC}\)|(?:[,:]| at| against| vs\.?)? \(?{_DC}")
_ARTICLE = re.compile(r"\ban? $", re.IGNORECASE)
# “Might check the cellar” is a thought.
_OBJECT = re.compile(r" (?:the|an?|it|this|that|his|her|their|your|my|our|on|in|out|up|back|later|again)\b")


class Dice(NamedTuple):
    start: int
    end: int
    formula: str


class Check(NamedTuple):
    start: int
    end: int
    named_at: int  # where its attribute is
    kind: str
    dc: int | None


def dice_in(text: str) -> Iterator[Dice]:
    for match in _DICE.finditer(text):
        formula = match[0].replace("x", "*")
        if not why_not(parse, formula):
            yield Dice(match.start(), match.end(), formula)


def checks_in(text: str, referee: Referee) -> Iterator[Check]:
    """One for each attribute of “a Will or Might check”."""
    kinds = {label.casefold(): kind for kind, label in referee.checks.items()}
    if not kinds:
        return
    name = f"(?:{'|'.join(map(re.escape, kinds))})"
    phrases = rf"\b({name}(?:(?:, |,? or |/){name}){{0,3}})(?:[ \xa0](check|roll|test))?\b(?![-’'])"
    for phrase in re.finditer(phrases, text, re.IGNORECASE | re.ASCII):
        start, end = phrase.span()
        before = _DC_BEFORE.search(text, max(0, start - 8), start)
        after = None if before else _DC_AFTER.match(text, end)
        stated = before or after
        introduced = stated or _ARTICLE.search(text, max(0, start - 4), start)
        if not (phrase[2] or stated):
            continue
        if not introduced and (
            phrase[2].lower() != "check" or text[start].islower() or _OBJECT.match(text, end)
        ):
            continue
        dc = None
        if stated and referee.has_dcs:
            dc = int(stated[stated.lastindex or 1])
            start, end = min(start, stated.start()), max(end, stated.end())
            if not 1 <= dc <= MAX_DC:
                continue
        names = list(re.compile(name, re.IGNORECASE | re.ASCII).finditer(text, *phrase.span(1)))
        for each in names:
            first, last = (
                start if each is names[0] else each.start(),
                end if each is names[-1] else each.end(),
            )
            yield Check(first, last, each.start(), kinds[each[0].casefold()], dc)
