"""Markdown read within a budget. A page of marks alone would otherwise take seconds at every view."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rules.core.refusal import Refusal

MAX_STEPS = 30_000  # each is a mark that is tried, or a part of a block, such as a table's cell
_ADDRESS_STEP = 20  # characters; one long address can be used again and again by its label
_BARE_ADDRESS = re.compile(r"\w\.\w\w|@")
_BARE_STEPS = 8  # finding one is that much slower than trying a mark


class Tangled(Refusal):
    def __init__(self) -> None:
        super().__init__("That has more formatting than one page can take. Split it in two.", "text")


class _Budget(list[Token]):
    """It is also the list of blocks, since a table makes all its cells without asking any other rule."""

    left = MAX_STEPS

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise Tangled

    def append(self, token: Token) -> None:
        self.spend(token.nesting >= 0)
        super().append(token)


def _step(state: Any, *args: Any) -> bool:
    state.env["budget"].spend()
    return False


def _addresses(state: StateCore) -> None:
    texts = (each.content for block in state.tokens for each in block.children or () if each.type == "text")
    state.env["budget"].spend(_BARE_STEPS * sum(len(_BARE_ADDRESS.findall(text)) for text in texts))


class Markdown(MarkdownIt):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.inline.ruler.after("text", "budget", _step)
        self.core.ruler.before("linkify", "budget", _addresses)

    def read(self, text: str) -> list[Token]:
        budget = _Budget()
        state = StateCore(text, self, {"budget": budget})
        state.tokens = budget
        self.core.process(state)
        for block in budget:
            if block.nesting > 0 and block.level >= self.options.maxNesting - 1:
                raise Tangled  # the parser has left out what lies deeper
            for token in block.children or ():
                budget.spend(sum(len(str(each)) for each in token.attrs.values()) // _ADDRESS_STEP)
        return list(budget)
