"""Saying, correcting and deleting. Each raises a `Refusal`, or returns the line as it then is."""

import math
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.chat import commands, pushing, reading, voices
from campaigns.chat.reading import Said
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, Membership, Topic
from campaigns.outbox import queue
from campaigns.pages import Page
from campaigns.play.dice import fair_die
from rules.core.dice import Die
from rules.core.play import Play, derived_id
from rules.core.refusal import Forbidden, Refusal, require
from rules.core.table import People
from rules.text.links import LINK, unlinked
from rules.tray.rolling import RollDice

RATE, WINDOW = 20, timedelta(seconds=30)  # lines that one member writes or changes


class TooFast(Refusal):
    code = "limit"

    def __init__(self, seconds: int) -> None:
        limit = f"at most {RATE} lines in {WINDOW.seconds} seconds"
        super().__init__(f"You can send {limit}. Send it again in {seconds} s.", "text")
        self.seconds = seconds


@contextmanager
def _in_turn(seat: Seat) -> Iterator[datetime]:
    """Gives a moment later than any before it. The lock makes commits come in that order, for cursors."""
    if seat.posing_as or not seat.membership.pk:
        raise Forbidden("You are viewing as a player. Stop that first.")
    with transaction.atomic():
        get_object_or_404(Campaign.objects.select_for_update(no_key=True).only("pk"), pk=seat.campaign.pk)
        last, now = seat.campaign.chat.aggregate(last=Max("changed"))["last"], timezone.now()
        yield max(now, last + timedelta(microseconds=1)) if last else now


def _must_not_hurry(seat: Seat) -> None:
    now = timezone.now()
    recent = seat.campaign.chat.filter(changed__range=(now - WINDOW, now)).order_by("-changed")
    mine = [when for who, when in recent.values_list("author", "changed") if who == seat.membership.user_id]
    if len(mine) >= RATE:
        raise TooFast(math.ceil((mine[RATE - 1] + WINDOW - now).total_seconds()))


def _store(seat: Seat, line: ChatLine, moment: datetime) -> Said:
    line.changed = moment
    line.fold()
    line.save()
    said = reading.view_of(seat.campaign, line)
    transaction.on_commit(lambda: pushing.written(seat.campaign.pk, said), robust=True)
    return said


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
        queue.post(campaign, topic, text, speaker=speaker, about=said.key)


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
    campaign, writer = seat.campaign, seat.membership
    key = derived_id(key or secrets.token_hex(16), writer.user_id)  # so nobody's key finds another's line
    sent = campaign.chat.filter(key=key)
    if earlier := sent.first():
        return reading.view_of(campaign, earlier)
    members = campaign.memberships.select_related("user").prefetch_related("characters")
    typed = commands.read(text, writer, members)
    listener = typed.to or (None if to is None else _listener(seat, to))
    line = ChatLine(campaign=campaign, key=key, author=writer.user, guided=seat.is_guide)
    line.kind, line.text, line.to = typed.kind, typed.text, listener and listener.user
    _speak_as(line, seat, speaker, name)
    if typed.kind == ChatLine.Kind.ROLLED:
        line.events = _rolled(campaign, typed.text, die)
    with _in_turn(seat) as moment:
        if earlier := sent.first():
            return reading.view_of(campaign, earlier)
        _must_not_hurry(seat)
        line.created = moment
        said = _store(seat, line, moment)
        _post(campaign, said)
        return said


def may_delete(seat: Seat, said: Said) -> bool:
    """While the computer guides, whoever manages the campaign keeps order."""
    return not (seat.posing_as or said.deleted) and (
        seat.manages or said.author_id == seat.membership.user_id
    )


def may_correct(seat: Seat, said: Said) -> bool:
    return may_delete(seat, said) and said.kind != ChatLine.Kind.ROLLED


def find(seat: Seat, key: str) -> ChatLine:
    if line := reading.readable(seat).filter(key=key).first():
        return line
    raise Refusal("There is no such line.", code="not-found")


def _unveiled(text: str, stored: str) -> str:
    """A link that was read as [[?1|words]] goes on leading where it led."""
    names = {f"?{place}": link[1] for place, link in enumerate(LINK.finditer(stored), 1)}

    def unveil(link: re.Match[str]) -> str:
        return f"[[{names[link[1]]}|{link[2]}]]" if link[1] in names and (link[2] or "").strip() else link[0]

    return LINK.sub(unveil, text)


def correct(seat: Seat, key: str, text: str) -> Said:
    """Only its words change, so `text` is never read as a command."""
    with _in_turn(seat) as moment:
        said = reading.view_of(seat.campaign, line := find(seat, key))
        require(not line.deleted, "That line has been deleted.", code="stale")
        require(line.kind != ChatLine.Kind.ROLLED, "A roll stands as it fell, and cannot be corrected.")
        if not may_correct(seat, said):
            raise Forbidden("Only its writer or a Guide can correct a line.")
        if (text := commands.checked(_unveiled(text, line.text))) == line.text:
            return said
        _must_not_hurry(seat)
        line.text, line.edited = text, True
        line.edited_by_guide |= line.author_id != seat.membership.user_id
        return _store(seat, line, moment)


def delete(seat: Seat, key: str) -> Said:
    with _in_turn(seat) as moment:
        said = reading.view_of(seat.campaign, line := find(seat, key))
        if line.deleted:
            return said
        if not may_delete(seat, said):
            raise Forbidden("Only its writer or a Guide can delete a line.")
        queue.withdraw(seat.campaign, key)
        line.deleted, line.events = True, []
        line.text = line.voice = line.emblem = line.colour = line.portrait = ""
        return _store(seat, line, moment)
