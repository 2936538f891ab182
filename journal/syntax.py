"""What a page's text holds beside Markdown: links to pages, and uploaded pictures.

A link is typed as `[[Title]]`, `[[Title#Heading]]` or `[[Title|other words]]`, and stored with the number of
its row in `Link`: `[[Title#3|other words]]`. Stored text may name secret pages, so no reader gets it as is.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.text import alphabet, hidden, links

LINK = links.LINK
PICTURE = re.compile(r"picture:([0-9a-f]{32})")
_NUMBERED = re.compile(r"(.*)#([0-9]{1,9})")
_HEADING = re.compile(r"(?<!\s)#(?![0-9]*$)")  # “Room #3” and “C#” are titles
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufdd0-\ufdef]")
# Noncharacters stand in for links while Markdown is read, so that a title's own marks are never markup.
STAND_IN = re.compile("\ufdd0([0-9]{1,9})\ufdd1")


class Mention(NamedTuple):
    name: str
    words: str = ""
    number: int | None = None

    @classmethod
    def typed(cls, match: re.Match[str]) -> "Mention":
        name = match[1].removesuffix("\\") if match[2] else match[1]  # in a table, people write \|
        return cls(one_line(name), one_line(match[2] or ""))

    @classmethod
    def stored(cls, match: re.Match[str]) -> "Mention":
        name, words, _ = mention = cls.typed(match)
        numbered = _NUMBERED.fullmatch(name)
        return cls(numbered[1], words, int(numbered[2])) if numbered else mention

    def __str__(self) -> str:
        number = "" if self.number is None else f"#{self.number}"
        return f"[[{self.name}{number}|{self.words}]]" if self.words else f"[[{self.name}{number}]]"

    @property
    def path(self) -> str:
        return _HEADING.split(self.name, 1)[0]

    @property
    def heading(self) -> str:
        """With its #, if it names one."""
        return self.name.removeprefix(self.path)

    @property
    def title(self) -> str:
        """The page that it means if none has its whole name. Obsidian may add a folder, and .md."""
        return self.path.rpartition("/")[2].removesuffix(".md")

    @property
    def public(self) -> str:
        """What every reader of the page may know of it."""
        return self.words or self.name


def mentions(stored: str) -> list[Mention]:
    return [Mention.stored(match) for match in LINK.finditer(stored)]


def rewrite(stored: str, replace: Callable[[int, Mention], object]) -> str:
    """`replace` gets each link with its place among them, counted from 1."""
    places = iter(range(1, len(stored)))
    return LINK.sub(lambda match: str(replace(next(places), Mention.stored(match))), stored)


def with_stand_ins(stored: str) -> str:
    return rewrite(tidy(stored), lambda place, _: f"\ufdd0{place}\ufdd1")


def public_text(stored: str) -> str:
    return PICTURE.sub("", rewrite(stored, lambda _, mention: mention.public))


def hides_part_of_a_link(typed: str) -> bool:
    """What was left of it would be shown as it is stored, or be read as another link."""
    links = set(LINK.findall(typed))
    return any("%%" in name + words for name, words in links) or not links.issuperset(
        LINK.findall(hidden.shown(typed))
    )


def tidy(text: str) -> str:
    return _UNPRINTABLE.sub("", re.sub(r"\r\n?", "\n", text)).rstrip().lstrip("\n")


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def opening(words: str, length: int) -> str:
    """The start of read-aloud words, in one pair of quotes even if they are speech."""
    words = re.sub('[“”"]', "", one_line(words))
    if len(words) > length:  # at a space, in a script that has them
        words = words[:length].rsplit(" ", 1)[0].rstrip(".,:;") + "…"
    return f"“{words}”"


def fold(text: str) -> str:
    """For comparing. SQLite could ignore case in ASCII alone."""
    return alphabet.fold(one_line(text))


def folded(title: str, stored: str) -> dict[str, str]:
    """A page's columns for searching. Hidden text keeps its links' brackets, by which backlinks find it."""
    shown, cuts = hidden.cut(stored)
    return {
        "folded_title": fold(title),
        "folded_text": fold(public_text(shown)),
        "folded_hidden": fold(PICTURE.sub("", " ".join(each.passage.text for each in cuts))),
    }


def anchor(heading: str) -> str:
    """The prefix keeps it apart from the ids of the page round the text."""
    return "h-" + re.sub(r"[\W_]+", "-", fold(heading)).strip("-")


def escape(text: str) -> str:
    """Markdown that reads as exactly these words."""
    text = re.sub(r"([\\`*_\[\]~|#]|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)=)", r"\\\1", one_line(text))
    text = text.replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)
