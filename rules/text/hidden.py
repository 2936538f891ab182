"""Hidden text: `%%comments%%`, `[!guide-only]` blocks and front matter, for the Guides and its writer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

# It opens with a property, so that prose between two rules is not taken for it.
_FRONT = re.compile(
    r"\ufeff?\s*+(---[ \t]*\n(?=(?:[ \t]*+(?:#.*)?\n)*+[^\n:]{1,80}:|\s*+\{)"
    r"((?s:.*?))\n(?:---+|\.\.\.))[ \t]*$",
    re.MULTILINE,
)
_BLOCK = r"\[!(?i:guides?[- ]only)\]"
_MARKS = re.compile(
    r"\\[\\%`]"
    r"|^[ \t]*+(`{3,}+(?=[^`\n]*$)|~{3,}+).*+\n(?s:.*?)^[ \t]*+\1"
    rf"|(?P<block>^(?:[ \t>]|[-*+] |[0-9]+[.)] |\[\^\w+\]:)*+{_BLOCK}(?:%%(?s:.*?)%%|.|\n(?![ \t]*$))*+)"
    r"|(`{1,3}+)(?!`).+?(?<!`)\3(?!`)|`++"
    r"|(?P<comment>%%(?P<body>(?s:.*?))(?:(?P<closed>%%)|\Z))",
    re.MULTILINE,
)


class Passage(NamedTuple):
    text: str
    body: str  # between its marks. It is known by this, since a mark may be added to keep it hidden.
    front: bool = False
    closed: bool = True
    block: bool = False  # it runs to a blank line, and is drawn in place

    @property
    def as_callout(self) -> str:
        """A block as a quote of its own, whatever it stood in or its lines began with."""
        first, *rest = self.text.split("\n")
        margin, _, title = first.partition("[!")
        depth = rf"^(?:[ \t]*> ?){{0,{max(1, margin.count('>'))}}}"
        lines = [f"[!guide-only]{title.partition(']')[2]}", *(re.sub(depth, "", line) for line in rest)]
        return "".join(f"> {line}\n" for line in lines)

    @property
    def as_comment(self) -> str:
        if self.front:
            return f"%%\n{self.body.replace('%%', '% %')}\n%%"
        return self.text if self.closed else f"{self.text} %%"


Piece = str | Passage


def split(text: str) -> list[Piece]:
    """Open text and passages by turns, with open text at both ends. In code, %% is only text."""
    pieces: list[Piece] = []
    at = 0
    if front := _FRONT.match(text):
        pieces, at = ["", Passage(front[1], front[2].strip(), front=True)], front.end()
    for match in _MARKS.finditer(text, at) if "%%" in text or "[!" in text else ():
        if match["comment"] or match["block"]:
            body, closed = (match["block"] or match["body"]).strip(), match["block"] or match["closed"]
            passage = Passage(match[0], body, closed=bool(closed), block=bool(match["block"]))
            pieces += [text[at : match.start()], passage]
            at = match.end()
    return [*pieces, text[at:]]


def passages(text: str) -> list[Passage]:
    return [each for each in split(text) if isinstance(each, Passage)]


def bodies(text: str) -> Counter[str]:
    return Counter(each.body for each in passages(text))


def join(pieces: Iterable[Piece]) -> str:
    """The text in which every passage stays hidden, whatever has been typed round it."""
    pieces = [each for each in pieces if each]
    wanted = [each for each in pieces if isinstance(each, Passage)]
    head = ""
    if front := next((each for each in wanted if each.front), None):
        pieces.remove(front)
        head = f"{front.text}\n"
        if pieces and isinstance(pieces[0], str):
            pieces[0] = pieces[0].removeprefix("\n")
    last = next((each for each in reversed(pieces) if isinstance(each, Passage) or each.strip()), None)

    def written(piece: Piece) -> str:
        if isinstance(piece, str):
            return piece
        return piece.text if piece is last and not piece.front else piece.as_comment

    text = head + "".join(map(written, pieces))
    if bodies(text) == Counter(each.body for each in wanted):
        return text
    # A stray mark before a comment would turn it inside out, and at the top nothing is before it.
    top = "".join(each.as_comment + ("\n\n" if each.block else "\n") for each in wanted if each is not front)
    return head + top + "".join(each for each in pieces if isinstance(each, str))


def closed(text: str) -> str:
    """With an end to a comment that has none, which would turn the next one inside out."""
    last = passages(text)[-1:]
    return f"{text} %%" if last and not last[0].closed else text


class Cut(NamedTuple):
    """A passage that was taken out, with the gap that went with it."""

    at: int
    passage: Passage
    before: str = ""
    after: str = ""

    @property
    def on_its_own(self) -> bool:
        return "\n" in self.after


def cut(text: str, keeps: Callable[[Passage], bool] = lambda passage: False) -> tuple[str, list[Cut]]:
    """The text with no trace of the passages that it does not keep, and where each of those was."""
    pieces, cuts = split(text), []
    left = str(pieces[0])
    for index in range(1, len(pieces), 2):
        passage, rest = pieces[index], str(pieces[index + 1])
        assert isinstance(passage, Passage)
        if keeps(passage):
            left += passage.text + rest
            continue
        before = after = ""
        margin, line_end = left[left.rfind("\n") + 1 :], re.match(r"[ \t]*(\n+|\Z)", rest)
        if not margin.strip() and line_end and (line_end[1] or index + 2 == len(pieces)):
            left, before = left.removesuffix(margin), margin
            apart = (not left or left.endswith("\n\n")) and line_end[1] != "\n"
            after, rest = (
                "\n\n" if apart else "\n",
                rest[line_end.end() if apart else line_end.start(1) + 1 :],
            )
        elif left.endswith(" ") and (line_end or not rest[0].isalnum()):
            left, before = left[:-1], " "
        elif not margin and rest.startswith(" "):
            after, rest = " ", rest[1:]
        cuts.append(Cut(len(left), passage, before, after))
        left += rest
    return (left.rstrip() if cuts else left), cuts


def shown(text: str) -> str:
    """What every reader of the page may read."""
    return cut(text)[0]


def put_back(text: str, cuts: list[Cut]) -> str:
    """`cuts` are in order, and their places are in `text`. One that had a line of its own gets one again."""
    added: list[tuple[int, list[Piece]]] = []
    for each in cuts:
        at, gap = min(each.at, len(text)), each.after
        if each.passage.front:
            added.append((0, [each.passage, gap]))
        elif not each.on_its_own or (at < len(text) and (at == 0 or text.endswith(gap, 0, at))):
            added.append((at, [each.before, each.passage, gap]))
        else:
            end = text.find(gap, max(0, at - 1))
            added.append((len(text) if end < 0 else end, [gap, each.before, each.passage]))
    added.sort(key=lambda pair: pair[0])

    pieces: list[Piece] = []
    start = 0
    for piece in split(text):
        words = piece if isinstance(piece, str) else piece.text
        done = 0
        while isinstance(piece, str) and added and added[0][0] <= start + len(words):
            at, more = added.pop(0)
            pieces += [words[done : max(done, at - start)], *more]
            done = max(done, at - start)
        pieces.append(words[done:] if isinstance(piece, str) else piece)
        start += len(words)
    return join(pieces + [piece for _, more in added for piece in more])
