"""Saying, correcting and deleting. Each raises a `Refusal`, or returns the line as it then is."""

import math
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.chat import commands, pushing, reading, voices
from campaigns.chat.reading import Said
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, Membership, Topic
from campaigns.outbox import markup, queue
from campaigns.pages import Page
from campaigns.pictures import disk
from campaigns.play.dice import fair_die
from rules.core.dice import Die
from rules.core.play import Play, derived_id
from rules.core.refusal import Forbidden, Refusal, require
from rules.core.table import People
from rules.text.links import LINK, unlinked
from rules.tray.rolling import RollDice

RATE, WINDOW = 20, timedelta(seconds=30)  # lines that one member writes or changes
WEIGHED_EVERY = 100_000  # bytes of a campaign’s chat, since weighing lists all of its Guide’s pictures


class TooFast(Refusal):
    code = "limit"

    def __init__(self, seconds: int) -> None:
        limit = f"at most {RATE} lines in {WINDOW.seconds} seconds"
        super().__init__(f"You can send {limit}. Send it again in {seconds} s.", "text")
        self.seconds = seconds


@dataclass
class _Turn:
    """One member's turn to write to the chat."""

    seat: Seat
    revision: int  # the campaign's
    chat_bytes: int
    now: datetime
    recent: list[tuple[int | None, datetime]]  # by whom and when, the latest first

    @property
    def moment(self) -> datetime:
        """Later than any before it, though the clock be set back."""
        return max([self.now, *(when + timedelta(microseconds=1) for _, when in self.recent[:1])])

    def must_not_hurry(self) -> None:
        mine = [when for who, when in self.recent if who == self.seat.membership.user_id and when <= self.now]
        if len(mine) >= RATE:
            raise TooFast(math.ceil((mine[RATE - 1] + WINDOW - self.now).total_seconds()))

    def _take_room(self, size: int) -> None:
        pk = self.seat.campaign.pk
        if (self.chat_bytes + size) // WEIGHED_EVERY > self.chat_bytes // WEIGHED_EVERY:
            disk.must_be_within_quota(disk.used(pk) + size, "text")
        Campaign.objects.filter(pk=pk).update(chat_bytes=F("chat_bytes") + size)

    def store(self, line: ChatLine) -> Said:
        line.changed, before = self.moment, line.size
        line.fold()
        self._take_room(line.size - before)
        line.save()
        said = reading.view_of(self.seat.campaign, line)
        transaction.on_commit(lambda: pushing.written(line.campaign_id, self.revision, said), robust=True)
        return said


@contextmanager
def _in_turn(seat: Seat) -> Iterator[_Turn]:
    """The lock makes commits come in the order of their moments, which cursors rest on."""
    if seat.posing_as or not seat.membership.user_id:
        raise Forbidden("You are viewing as a player. Stop that first.")
    pk = seat.campaign.pk
    with transaction.atomic():
        locked = Campaign.objects.select_for_update(no_key=True).only("revision", "chat_bytes")
        campaign, now = get_object_or_404(locked, pk=pk), timezone.now()
        recent = ChatLine.objects.filter(campaign=pk, changed__gt=now - WINDOW).order_by("-changed")
        yield _Turn(
            seat, campaign.revision, campaign.chat_bytes, now, list(recent.values_list("author", "changed"))
        )


def _speak_as(line: ChatLine, seat: Seat, speaker: str, name: str) -> None:
    if name := " ".join(commands.tidy(name).split()):
        voice = voices.named(name, guide=seat.is_guide)
    elif speaker:
        voice = voices.figure(Page(seat), speaker)
    else:
        return
    face = voice.face
    line.voice, line.emblem, line.colour, line.portrait = voice.name, face.emblem, face.colour, face.portrait


def _listener(seat: Seat, to: int) -> Membership:
    if found := seat.campaign.memberships.select_related("user").filter(pk=to).first():
        return found
    raise Refusal("That person is not in this campaign, so nothing was sent.", "to", "not-found")


def _rolled(campaign: Campaign, dice: str, die: Die) -> list[object]:
    play = Play(campaign.bare_scene, People(die), "chat")
    RollDice(dice=dice).run(play)
    facts = [msgspec.structs.replace(fact, secret=False) for fact in play.facts]
    return list(msgspec.to_builtins(facts))


def _post(campaign: Campaign, said: Said) -> None:
    """To Discord, if the Guide has asked for that."""
    if not said.to_id:
        topic, text = (Topic.ROLLS, said.rolls[0].text) if said.rolls else (Topic.CHAT, unlinked(said.text))
        speaker = f"{said.voice} ({said.author})" if said.voice and not said.guided else said.speaker
        if said.kind == ChatLine.Kind.ACTED:  # with a colon, it would read as speech
            text, speaker = markup.Markup(f"{markup.bold(speaker[:80])} {markup.marked_up(text)}"), ""
        queue.post(campaign, topic, text, speaker=speaker, about=said.key)


def _line(seat: Seat, text: str, speaker: str, name: str, to: int | None, die: Die) -> ChatLine:
    campaign, writer = seat.campaign, seat.membership
    typed = commands.read(text, writer)
    listener = typed.to or (None if to is None else _listener(seat, to))
    line = ChatLine(campaign=campaign, author=writer.user, guided=seat.is_guide, kind=typed.kind)
    line.text, line.to = typed.text, listener.user if listener else None
    _speak_as(line, seat, speaker, name)
    if typed.kind == ChatLine.Kind.ROLLED:
        line.events = _rolled(campaign, typed.text, die)
    return line


def say(
    seat: Seat,
    text: str,
    *,
    key: str = "",
    speaker: str = "",
    name: str = "",
    to: int | None = None,
    die: Die = fair_die,
) -> Said:
    """`text` may be a command. `speaker` is a hero's or a foe's id, `name` a Guide's own invention, and `to`
    a membership's id. Sent again with the same `key`, it returns the first line and does nothing more."""
    key = derived_id(key or secrets.token_hex(16), seat.membership.user_id)  # so it finds nobody else's line
    try:
        line = _line(seat, text, speaker, name, to, die)
        with _in_turn(seat) as turn:
            turn.must_not_hurry()
            line.key, line.created = key, turn.moment
            said = turn.store(line)
            _post(seat.campaign, said)
            return said
    except (Refusal, IntegrityError):
        if earlier := reading.readable(seat).filter(key=key).first():
            return reading.view_of(seat.campaign, earlier)
        raise


def may_delete(seat: Seat, said: Said) -> bool:
    """While the computer guides, whoever manages the campaign keeps order."""
    return not (seat.posing_as or said.deleted) and (
        seat.manages or said.author_id == seat.membership.user_id
    )


def may_correct(seat: Seat, said: Said) -> bool:
    return may_delete(seat, said) and said.kind != ChatLine.Kind.ROLLED


def find(seat: Seat, key: str) -> ChatLine:
    line: ChatLine | None = reading.readable(seat).filter(key=key).first()
    if line is None:
        raise Refusal("There is no such line.", code="not-found")
    return line


def _unveiled(text: str, stored: str) -> str:
    """A link that was read as [[?1|words]] goes on leading where it led."""
    names = {f"?{place}": link[1] for place, link in enumerate(LINK.finditer(stored), 1)}

    def unveil(link: re.Match[str]) -> str:
        return f"[[{names[link[1]]}|{link[2]}]]" if link[1] in names and (link[2] or "").strip() else link[0]

    return LINK.sub(unveil, text)


def correct(seat: Seat, key: str, text: str) -> Said:
    """Only its words change, so `text` is never read as a command."""
    with _in_turn(seat) as turn:
        said = reading.view_of(seat.campaign, line := find(seat, key))
        require(not line.deleted, "That line has been deleted.", code="stale")
        require(line.kind != ChatLine.Kind.ROLLED, "A roll stands as it fell, and cannot be corrected.")
        if not may_correct(seat, said):
            raise Forbidden("Only its writer or a Guide can correct a line.")
        if (text := commands.checked(_unveiled(commands.tidy(text), line.text))) == line.text:
            return said
        turn.must_not_hurry()
        line.text, line.edited = text, True
        line.edited_by_guide |= line.author_id != seat.membership.user_id
        said = turn.store(line)
        if queue.still_waits(seat.campaign, key) and not queue.withdraw(seat.campaign, key):
            _post(seat.campaign, said)
        return said


def delete(seat: Seat, key: str) -> Said:
    with _in_turn(seat) as turn:
        said = reading.view_of(seat.campaign, line := find(seat, key))
        if line.deleted:
            return said
        if not may_delete(seat, said):
            raise Forbidden("Only its writer or a Guide can delete a line.")
        queue.withdraw(seat.campaign, key)
        line.deleted, line.events = True, []
        line.text = line.voice = line.emblem = line.colour = line.portrait = ""
        return turn.store(line)
