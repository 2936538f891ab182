"""The chat. A whisper reaches only its two ends."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from api.routing import Id
from api.v1.facts import Fact, fact_of
from campaigns.chat import reading, writing
from campaigns.chat.reading import LAST_CURSOR, Said
from campaigns.members.seats import Seat
from campaigns.models.chat import LINE_LENGTH
from campaigns.transactions import one_moment

Words = Annotated[str, Meta(min_length=1, description=f"At most {LINE_LENGTH} characters.")]


class ChatLine(Struct):
    """`kind` is said, acted or rolled. `speaker` is whom the `author` spoke as, and `to` marks a whisper.

    `text` is as it was typed, so never show it as HTML.
    """

    id: str
    created: datetime
    kind: str
    author: str
    speaker: str
    to: str | None
    text: str
    rolls: list[Fact]
    mine: bool
    edited: bool
    deleted: bool


class Chat(Struct):
    """Send `cursor` as `after` to go on. A line comes again when it is corrected or deleted."""

    lines: list[ChatLine]
    cursor: int
    more: bool


class Since(Struct):
    after: Annotated[int, Meta(ge=0, le=LAST_CURSOR)] | None = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


class Saying(Struct, forbid_unknown_fields=True):
    """`text` may begin with /roll, /me or /w. `speaker` is a figure's id, `name` any name for a Guide to
    speak under, and `to` the id of a member to whisper to.
    """

    text: Words
    speaker: Id = ""
    name: str = ""
    to: Annotated[int, Meta(ge=1, le=LAST_CURSOR)] | None = None


class Correction(Struct, forbid_unknown_fields=True):
    text: Words


class Written(Struct):
    """The line's id. Its words are only in the chat, so that they go when it is deleted."""

    id: str


def _line(seat: Seat, said: Said) -> ChatLine:
    return ChatLine(
        *(said.key, said.created, said.kind, said.author, said.speaker, said.to or None, said.text),
        *([fact_of(each) for each in said.rolls], said.author_id == seat.membership.user_id),
        *(said.edited, said.deleted),
    )


def chat(seat: Seat, query: Since) -> Chat:
    """The lines after a cursor, the oldest first: from 0 all, and without one the latest."""
    if query.after is None:
        with one_moment():
            found = reading.latest(seat, most=query.limit)[::-1]
            return Chat([_line(seat, each) for each in found], reading.newest_change(seat), False)
    found = reading.after(seat, query.after, query.limit + 1)
    sent = found[: query.limit]
    return Chat([_line(seat, each) for each in sent], sent[-1].cursor if sent else query.after, found != sent)


def say(seat: Seat, key: str, body: Saying) -> Written:
    """Say something."""
    return Written(
        writing.say(seat, body.text, key=key, speaker=body.speaker, name=body.name, to=body.to).key
    )


def correct_line(seat: Seat, line_id: str, body: Correction) -> Written:
    """Correct a line of mine, or as a Guide any that I can read."""
    return Written(writing.correct(seat, line_id, body.text).key)


def delete_line(seat: Seat, line_id: str) -> Written:
    """Delete a line of mine, or as a Guide any that I can read."""
    return Written(writing.delete(seat, line_id).key)
