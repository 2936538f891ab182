"""The shape of a rules reference, and searching it."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

Origin = Literal["book", "ruling", "addition", "option"]
ORIGINS: dict[Origin, str] = {
    "book": "From the book",
    "ruling": "Our ruling",
    "addition": "Our addition",
    "option": "This campaign",
}


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    facts: str = ""
    origin: Origin = "book"

    @property
    def origin_name(self) -> str:
        return ORIGINS[self.origin]


@dataclass(frozen=True)
class Section:
    title: str
    rules: list[Rule]


def _folded(text: str) -> str:
    """Without case, accents or apostrophes, and with British and American spellings alike."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return (
        plain.replace("our", "or")
        .replace("iz", "is")
        .replace("oeuvre", "euver")
        .replace("defence", "defense")
    )


def search(sections: list[Section], query: str) -> list[Section]:
    """The rules that hold every word of `query`."""
    words = _folded(query).split()

    def matches(section: Section, rule: Rule) -> bool:
        text = _folded(f"{section.title} {rule.name} {rule.facts} {rule.text} {rule.origin_name}")
        return all(word in text for word in words)

    found = [
        replace(section, rules=[rule for rule in section.rules if matches(section, rule)])
        for section in sections
    ]
    return [section for section in found if section.rules]
