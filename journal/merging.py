"""A three-way merge that always succeeds: where two people changed the same words, both texts are kept."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from typing import NamedTuple

from journal import syntax
from rules.text import hidden

_PASSAGE = re.compile("\ufdd2([0-9]+)\ufdd3")  # stands in for hidden text, half of which would be open
_WORDS = re.compile(rf"{syntax.LINK.pattern}|{_PASSAGE.pattern}|\w+|.", re.DOTALL)  # a link is one word
MAX_WORDS = 2000  # comparing takes quadratic time
MAX_COMPARISONS = 1_000_000  # in one merge; past them, both texts are kept whole


class Merged(NamedTuple):
    text: str
    clashed: bool


class _Matcher(SequenceMatcher[str]):
    a: list[str]
    b2j: dict[str, list[int]]
    left = MAX_COMPARISONS

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self.left > 0:
            self.left -= sum(1 + len(self.b2j.get(piece, ())) for piece in self.a[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self.left > 0 else Match(alo, blo, 0)

    def kept(self, base: list[str], other: list[str]) -> dict[int, int]:
        """Where each piece of `base` that survives is in `other`."""
        self.set_seqs(base, other)
        blocks = self.get_matching_blocks()
        return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def _stretches(
    matcher: _Matcher, base: list[str], theirs: list[str], mine: list[str]
) -> Iterator[tuple[str, str, str]]:
    """The three texts, cut at each piece that nobody changed."""
    in_theirs, in_mine = matcher.kept(base, theirs), matcher.kept(base, mine)
    b = t = m = 0
    for at in sorted(in_theirs.keys() & in_mine.keys()):
        yield "".join(base[b:at]), "".join(theirs[t : in_theirs[at]]), "".join(mine[m : in_mine[at]])
        yield base[at], base[at], base[at]
        b, t, m = at + 1, in_theirs[at] + 1, in_mine[at] + 1
    yield "".join(base[b:]), "".join(theirs[t:]), "".join(mine[m:])


def settled(base: str, theirs: str, mine: str) -> str | None:
    """The one change made, or None if each made their own."""
    return theirs if mine in (base, theirs) else mine if theirs == base else None


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n") if text]


def _words(text: str) -> list[str]:
    return [match[0] for match in _WORDS.finditer(text)]


def _word_by_word(matcher: _Matcher, *texts: str) -> str | None:
    words = [_words(text) for text in texts]
    if max(map(len, words)) > MAX_WORDS:
        return None
    parts = [settled(*stretch) for stretch in _stretches(matcher, *words)]
    return None if None in parts else "".join(filter(None, parts))


def _both(first: str, second: str) -> str:
    """Whole lines, of which one text may hold all the other's."""
    if f"\n{second}" in f"\n{first}":
        return first
    return second if f"\n{first}" in f"\n{second}" else first + second


def merge(base: str, theirs: str, mine: str) -> Merged:
    if (whole := settled(base, theirs, mine)) is not None:
        return Merged(whole, False)
    numbers: dict[hidden.Passage, int] = {}

    def word(piece: hidden.Piece) -> str:
        return piece if isinstance(piece, str) else f"\ufdd2{numbers.setdefault(piece, len(numbers))}\ufdd3"

    lines = [_lines("".join(map(word, hidden.split(syntax.tidy(text))))) for text in (base, theirs, mine)]
    parts, clashed, matcher = [], False, _Matcher()
    for old, first, second in _stretches(matcher, *lines):
        part = settled(old, first, second)
        if part is None and old:
            part = _word_by_word(matcher, old, first, second)
            clashed |= part is None
        if part is None:
            part = _both(first, second)
        parts.append(part)
    passages, pieces = list(numbers), _PASSAGE.split("".join(parts))
    text = hidden.join(passages[int(each)] if index % 2 else each for index, each in enumerate(pieces))
    return Merged(syntax.tidy(text), clashed)


def _survivors(old: str, new: str) -> Iterator[tuple[int, int, int]]:
    """Each unchanged stretch: where it ends in `old`, where it ends in `new`, and its length."""
    matcher, was, now = _Matcher(), 0, 0
    # A blank line is like every other, so it goes with the line above.
    lines = [re.findall(r".*\n+", f"{text}\n") for text in (old, new)]
    for before, _, after in _stretches(matcher, lines[0], *lines):
        words = [_words(before), _words(after)] if before != after else []
        finer = words and max(map(len, words)) <= MAX_WORDS
        for first, _, second in _stretches(matcher, words[0], *words) if finer else [(before, "", after)]:
            was, now = was + len(first), now + len(second)
            if first and first == second:
                yield was, now, len(first)


def carried(cuts: list[hidden.Cut], old: str, new: str) -> list[hidden.Cut]:
    """What was cut from `old`, each at its place in `new`: after the same words, or else before the same."""
    kept = [(0, 0, 0), *_survivors(old, new)]

    def place(at: int) -> int:
        index = bisect_left(kept, at, key=lambda each: each[0])
        if index == len(kept):
            return len(new)
        was, now, length = kept[index]
        return now - min(was - at, length)

    return [each._replace(at=place(each.at)) for each in cuts]
