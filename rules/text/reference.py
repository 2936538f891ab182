"""The shape of a rules reference, and searching it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from rules.text import alphabet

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


_SPELLINGS = {r"(?<=\w{3})our": "or", "iz": "is", "oeuvr(e|(?=ing))": "euver", "defence": "defense"}


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFD", alphabet.fold(text))
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c) and c != "'"))


def _forms(word: str) -> set[str]:
    """The word, and one spelling for its British and American forms."""
    common = word
    for pattern, replacement in _SPELLINGS.items():
        common = re.sub(pattern, replacement, common)
    return {word, common}


def _holds(text: str, wanted: list[str]) -> bool:
    words = {form for word in set(_words(text)) for form in _forms(word)}

    def found(word: str) -> bool:
        if word.isdigit():
            return word in words
        starts = tuple(_forms(word.removesuffix("s") if len(word) > 4 else word))
        return any(each.startswith(starts) for each in words)

    return all(map(found, wanted))


def search(sections: list[Section], query: str) -> list[Section]:
    """The rules that hold every word of `query`, whole or begun. Those named by it come first."""
    wanted = list(dict.fromkeys(_words(query)))
    if not wanted:
        return sections

    def rank(rule: Rule) -> int:
        return 0 if _words(rule.name) == wanted else 1 if _holds(rule.name, wanted) else 2

    found = []
    for section in sections:
        rules = [
            rule
            for rule in section.rules
            if _holds(f"{section.title} {rule.name} {rule.facts} {rule.text} {rule.origin_name}", wanted)
        ]
        if rules:
            found.append(replace(section, rules=sorted(rules, key=rank)))
    return sorted(found, key=lambda section: rank(section.rules[0]))
