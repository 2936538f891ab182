"""The journal's Markdown: what people bring from Obsidian is drawn, and nothing typed goes missing."""

import re
from collections.abc import Iterator

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from journal import syntax
from journal.markdown import effort
from rules.text.addresses import Addresses

SCHEMES = {"http", "https", "mailto"}
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]? *(.*)\n?")
_TITLES = {"read-aloud": "Read aloud", "guide-only": "Guides only"}
# Scripts with no spaces have emphasis in the middle of a run of letters, so they are left out.
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\uffff]"
_TIMES = re.compile(
    rf"(?<={_LETTER}|\))\*(?={_LETTER})|(?<=[0-9)])\*(?=\()|(?<=[\]%\ufdd1])\*(?=[0-9])|(?<=[0-9])\*\*(?=[0-9])"
)


def is_safe(url: str) -> bool:
    scheme = re.match(r"([^/?#]*):", url)
    return not scheme or scheme[1].lower() in SCHEMES or bool(syntax.PICTURE.fullmatch(url))


class _Markdown(effort.Markdown):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Only what leads somewhere: `[Oss](whispering)` is a line of dialogue."""
        return is_safe(url) and bool(re.match(r"\.{0,2}[/#?]|\w+:.", url))


def _times(state: StateInline, silent: bool) -> bool:
    """The star in 1d6*10 is no emphasis."""
    if not (match := _TIMES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, False)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        state.delimiters.append(
            Delimiter(ord("="), 0, len(state.tokens) - 1, -1, run.can_open, run.can_close)
        )
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    for delimiters in (state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta)):
        for opening in delimiters:
            if opening.marker == ord("=") and opening.end >= 0:
                for mark, kind, nesting in ((opening, "open", 1), (delimiters[opening.end], "close", -1)):
                    token = state.tokens[mark.token]
                    token.type, token.tag, token.content = f"mark_{kind}", "mark", ""
                    token.nesting = 1 if nesting > 0 else -1


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row keeps the cells that it has beyond the heading's."""
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    made, cells = state.tokens[first:], []
    del state.tokens[first:]
    for token in made:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            cells = cells[1:]
        elif token.type == "tr_close":
            for cell in filter(str.strip, cells):
                state.push("td_open", "td", 1)
                state.tokens.append(Token("inline", "", 0, content=cell.strip(), children=[]))
                state.push("td_close", "td", -1)
        state.tokens.extend([token])  # which has been paid for, unlike what is appended
    return True


def _paragraph(text: str, css: str = "") -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, attrs={"class": css} if css else {}, block=True),
        Token("inline", "", 0, content=text, children=[]),
        Token("paragraph_close", "p", -1, block=True),
    ]


def _callouts(state: StateCore) -> None:
    def tokens() -> Iterator[Token]:
        for index, token in enumerate(state.tokens):
            yield token
            opens = token.type == "blockquote_open" and state.tokens[index + 1].type == "paragraph_open"
            if opens and (match := _CALLOUT.match((first := state.tokens[index + 2]).content)):
                own = re.sub("^read-?aloud$", "read-aloud", match[1].lower())
                token.attrs["class"] = f"callout {own}" if own in _TITLES else "callout"
                first.content = first.content[match.end() :]
                state.tokens[index + 1].hidden = state.tokens[index + 3].hidden = not first.content
                kind = _TITLES.get(own) or syntax.escape(match[1].capitalize())
                yield from _paragraph(f"{kind}: {match[2]}" if match[2] else kind, "callout-title")

    state.tokens[:] = list(tokens())


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not rules_block.reference(state, start, end, silent):
        return False
    if not silent:
        state.tokens[-1].content = state.getLines(start, state.line, state.blkIndent, False)
    return True


def _unused_definitions(state: StateCore) -> None:
    """`[Map]: https://…` is a line like any other, unless a link takes its address from it."""
    used = {child.meta.get("label") for token in state.tokens for child in token.children or ()}

    def tokens(token: Token) -> list[Token]:
        if token.type != "definition":
            return [token]
        if token.meta["id"] in used:
            used.remove(token.meta["id"])
            return []
        line = _paragraph(token.content)
        line[1].children = [Token("text", "", 0, content=token.content)]
        return line

    state.tokens[:] = [each for token in state.tokens for each in tokens(token)]


def _marks_of_lists(state: StateCore) -> None:
    """Numbers stay as typed, but for the habit of typing 1 throughout. So does the plus in “+ 2 to hit”."""
    last: dict[int, int] = {}  # by depth
    for token in state.tokens:
        if token.type == "bullet_list_open" and token.markup == "+":
            token.attrJoin("class", "plus")
        elif token.type == "ordered_list_open":
            last.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            number, before = int(token.info), last.get(token.level)
            if before is not None and number != before + 1 and (before, number) != (1, 1):
                token.attrs["value"] = number
            last[token.level] = number


MARKDOWN = _Markdown(
    "js-default",
    {"breaks": True, "linkify": True, "maxNesting": 30, "inline_definitions": True, "store_labels": True},
)
MARKDOWN.linkify = Addresses()
MARKDOWN.use(tasklists_plugin).use(footnote_plugin, inline=False, move_to_end=False)
MARKDOWN.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
MARKDOWN.block.ruler.at("reference", _definition)
MARKDOWN.inline.ruler.before("emphasis", "times", _times)
MARKDOWN.inline.ruler.before("emphasis", "highlight", _highlight)
MARKDOWN.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
MARKDOWN.core.ruler.after("block", "callouts", _callouts)
MARKDOWN.core.ruler.before("linkify", "unused_definitions", _unused_definitions)
MARKDOWN.core.ruler.push("marks_of_lists", _marks_of_lists)
