"""Facts in words: the sentences for those that all games share, and the way to each game's own."""

from collections.abc import Callable, Iterable
from typing import Any, assert_never

import msgspec

from rules.core import facts
from rules.core.dice import Roll
from rules.core.facts import HP_KINDS, Fact, SharedFact
from rules.core.modifiers import Number


class Line(msgspec.Struct, frozen=True):
    """A fact, worded for a page."""

    text: str
    kind: str
    who: str | None = None
    whom: str | None = None
    roll: Roll | None = None
    number: Number | None = None
    secret: bool = False
    chat: list[str] = []  # to paste into another game's chat

    @property
    def changes_hp(self) -> bool:
        return self.kind in HP_KINDS


def shared_chat(fact: Fact) -> Iterable[str]:
    return fact.chat if isinstance(fact, facts.Said) else ()


class Wording:
    """Reads one game's facts. `union` lists their types, and `sentence` words any of them."""

    def __init__(
        self, union: Any, sentence: Callable[[Any], str], chat: Callable[[Fact], Iterable[str]] = shared_chat
    ) -> None:
        self.union, self.sentence, self._chat = union, sentence, chat
        self._decoder = msgspec.json.Decoder(list[union])  # `convert` would study the union at each call

    def read(self, stored: object) -> list[Fact]:
        stored = [each if "fact" in each else _bridge(each) for each in stored]  # type: ignore
        return self._decoder.decode(msgspec.json.encode(stored))

    def lines(self, told: Iterable[Fact]) -> list[Line]:
        return [
            Line(
                *(self.sentence(fact), "void" if fact.void else fact.kind),
                *(fact.who.id or None, fact.whom.id or None, fact.roll, fact.number, fact.secret),
                list(self._chat(fact)),
            )
            for fact in told
        ]


def _bridge(event: dict[str, Any]) -> dict[str, Any]:
    figures = {role: {"id": event[role], "name": ""} for role in ("who", "whom") if event.get(role)}
    return event | {"fact": "said"} | figures


def _correction(fact: facts.Corrected) -> str:
    edits = "; ".join(
        f"{edit.field} from {edit.before or 'nothing'} to {edit.after or 'nothing'}" for edit in fact.edits
    )
    if fact.admin:
        return f"{fact.admin} {fact.how} the {fact.what} in the admin{': ' if edits else ''}{edits}."
    why = f" ({fact.reason})" if fact.reason else ""
    return f"The Guide corrects {fact.whom}’s {edits}{why}." if edits else f"{fact.whom} is edited."


def shared_sentence(fact: SharedFact) -> str:
    match fact:
        case facts.Said():
            return fact.text
        case facts.Dropped():
            asked = f": “{fact.prompt}”" if fact.prompt else "."
            return f"Dropped, at no cost{asked} {fact.reason}"
        case facts.Corrected():
            return _correction(fact)
    assert_never(fact)


SHARED = Wording(SharedFact, shared_sentence)
