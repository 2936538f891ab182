"""Reads what was typed: plain words, or a command such as /roll."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.models import ChatLine, Membership, Role
from campaigns.models.accounts import caseless
from campaigns.models.chat import LINE_LENGTH
from rules.core.refusal import Refusal, require
from rules.tray.parser import parse

DICE_LENGTH = 100
# Controls, those that turn the writing's direction round, lone surrogates and noncharacters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef]")
_COMMAND = re.compile(r"/([^\W\d_]+)\s*(.*)", re.DOTALL)
_ROLLS = re.compile(r"(?:gm|blind|self|secret|private|public|[gbsp])?r(?:oll)?d?")


@dataclass(frozen=True)
class Typed:
    kind: str
    text: str
    to: Membership | None = None


def tidy(text: str) -> str:
    text = _UNPRINTABLE.sub("", re.sub(r"\r\n?", "\n", text))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(row.rstrip() for row in text.split("\n"))).strip()


def checked(text: str) -> str:
    text = tidy(text)
    require(text, "Type something to say.", "text", "missing")
    reason = f"A line has at most {LINE_LENGTH:,} characters, and this has {len(text):,}. Send it in parts."
    require(len(text) <= LINE_LENGTH, reason, "text", "limit")
    return text


def _members(writer: Membership) -> list[Membership]:
    return list(writer.campaign.memberships.select_related("user").prefetch_related("characters"))


def _the_guide(members: Iterable[Membership]) -> Membership:
    guide = next((each for each in members if each.role == Role.GUIDE and each.guides), None)
    if guide is None:
        raise Refusal("The computer guides, and reads no chat. Whisper to a person.", "text", "not-found")
    return guide


def _listener(rest: str, members: list[Membership]) -> tuple[Membership, str]:
    """The member whose name, or whose hero's, the words begin with; and the words after it."""
    words = list(re.finditer(r"\S+", rest))[:12]
    full = [(caseless(name), each) for each in members for name in (str(each), *map(str, each.heroes))]
    first = [(name.partition(" ")[0], each) for name, each in full]
    for word in reversed(words):
        typed = rest[: word.end()].strip('@"“”:,')
        name = caseless(" ".join(typed.split()))
        if found := {each for known, each in (*full, *first) if known == name}:
            exact = {each for known, each in full if known == name}
            reason = f"More than one here is called “{typed}”. Pick whom you mean beside “To”."
            require(len(exact or found) == 1, reason, "text", "invalid")
            return (exact or found).pop(), rest[word.end() :].strip()
        if name in ("gm", "guide"):
            return _the_guide(members), rest[word.end() :].strip()
    require(words, "Name someone to whisper to, as in /w Sam psst.", "text", "missing")
    raise Refusal(f"Nobody here is called “{words[0][0][:60]}”, so nothing was sent.", "text", "not-found")


def _roll(text: str, writer: Membership) -> Typed:
    require(len(text) <= DICE_LENGTH, f"A roll has at most {DICE_LENGTH} characters.", "text", "limit")
    try:
        formula = parse(text)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text", "invalid") from refusal
    to = (writer if writer.guides else _the_guide(_members(writer))) if formula.secret else None
    return Typed(ChatLine.Kind.ROLLED, formula.text, to)


def read(text: str, writer: Membership) -> Typed:
    text = checked(text)
    if text.startswith("//"):
        return Typed(ChatLine.Kind.SAID, text[1:])
    if not (command := _COMMAND.fullmatch(text)):
        return Typed(ChatLine.Kind.SAID, text)
    name, rest = command[1].lower(), command[2]
    if name == "me":
        return Typed(ChatLine.Kind.ACTED, checked(rest))
    if _ROLLS.fullmatch(name):
        require(rest, "Name the dice, as in /roll d20+3.", "text", "missing")
        return _roll(text, writer)
    if name in ("w", "whisper"):
        listener, rest = _listener(rest, _members(writer))
        require(not re.match(r"(?i)/w(hisper)?\b", rest), "A whisper is to one person.", "text", "invalid")
        return replace(read(rest, writer), to=listener)
    advice = "Try /roll d20+3, /w Sam psst or /me ducks. To begin a line with /, type //."
    raise Refusal(f"There is no command /{command[1][:20]}. {advice}", "text", "invalid")
