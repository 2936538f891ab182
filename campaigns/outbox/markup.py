"""Plain text in Discord's Markdown, cut to the length of its messages."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.conf import settings

MESSAGE_LENGTH = 2000
_LINE_LENGTH = 1800  # which leaves room for a name before it

_MARKS = re.compile(r"[\\*_~|`<\[\]]|:(?=/)")  # a backslash in a bare link would show, so it is no link
_OPENERS = re.compile(r"^(\s*(?:\d+(?=\.\s))?)([-#>+]|(?<=\d)\.)")  # of a heading, a list or a quotation
_CROWDS = re.compile(r"@(?=everyone|here)")


class Markup(str):
    """Lines that are Discord's Markdown already, each short enough for a message."""


def size(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def escape(line: str) -> str:
    line = _MARKS.sub(r"\\\g<0>", " ".join(line.splitlines()))
    return _CROWDS.sub("@\N{ZERO WIDTH SPACE}", _OPENERS.sub(r"\1\\\2", line))


def escaped_lines(text: str) -> Iterator[str]:
    """A long one is cut before it is escaped, so that no mark is parted from its backslash."""
    for line in text.splitlines():
        if size(whole := escape(line)) <= _LINE_LENGTH:
            yield whole
        else:
            yield from map(escape, textwrap.wrap(line, _LINE_LENGTH // 2))


def bold(words: str) -> str:
    return f"**{escape(' '.join(words.split())[:400])}**"


def link(path: str) -> str:
    """To follow a line, if this server has an address that others can reach."""
    return f" <{settings.PUBLIC_URL}{path}>" if settings.PUBLIC_URL else ""


def as_read(text: str) -> str:
    """Roughly as Discord would show it."""
    text = re.sub(r"(?<!\\)<t:(-?[0-9]+):F> \(<t:-?[0-9]+:R>\)", _date, text)
    return re.sub(r"\\(.)|\*\*| ?<https?://\S+>", lambda match: match[1] or "", text)


def _date(match: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(match[1]), UTC):%Y-%m-%d %H:%M} UTC"


def marked_up(text: str, speaker: str = "") -> Markup:
    lines = text if isinstance(text, Markup) else "\n".join(escaped_lines(text.strip()))
    return Markup(f"**{escape(speaker.strip()[:80])}:** {lines}" if speaker.strip() and lines else lines)


def messages(lines: Iterable[str]) -> list[str]:
    """As few as will hold the lines, in order."""
    found = [""]
    for line in lines:
        if size(found[-1]) + size(line) > MESSAGE_LENGTH:
            found.append("")
        found[-1] += f"{line}\n"
    return [each.strip() for each in found if each.strip()]
