"""Play, as a channel hears of it: rolls, a game's lines for chat, turns and undos.

It reads only what a player with no hero would, and asks the database nothing unless there is a channel.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from campaigns.models import Campaign, Entry, Post, Topic, Wait
from campaigns.outbox import markup, queue
from campaigns.turns import keeping
from rules.core.dice import Roll
from rules.core.wording import Line
from rules.text import alphabet
from rules.text.words import few, listed, signed

MOST_NAMED = 7  # of those whom the table waits for


def _dice(roll: Roll) -> str:
    """Such as: (d20: 14 +2 Might = 16 against 12; 3 dropped)."""
    throw = roll.throw
    faces = ", ".join(str(face) for face, kept in roll.shown if kept)
    dropped = listed(str(face) for face, kept in roll.shown if not kept)
    notes = (f"; {dropped} dropped" if dropped else "") + ("; typed" if roll.typed else "")
    sums = "".join(f" {signed(part.value)} {part.label}" for part in throw.bonus.parts)
    total = f" = {roll.total}" if faces != str(roll.total) else ""
    against = f" against {throw.against}" if throw.against is not None else ""
    dice = f"{throw.count if throw.count > 1 else ''}d{throw.sides}"
    return f"({dice}: {faces}{sums}{total}{against}{notes})"


def _worded(campaign: Campaign, line: Line) -> tuple[Topic, str] | None:
    """With what parts it from the text before. An attack and what came of it share one line."""
    if line.chat and queue.wants(campaign, Topic.LINES):
        return Topic.LINES, f"\n{line.text} {line.chat[-1]}." if line.roll else "\n".join(["", *line.chat])
    if line.kind in campaign.rules.wording.sequels and queue.wants(campaign, Topic.LINES):
        return Topic.LINES, f" {line.text}"
    if (line.roll or line.kind == "tray") and queue.wants(campaign, Topic.ROLLS):
        return Topic.ROLLS, f"\n{line.text} {_dice(line.roll)}" if line.roll else f"\n{line.text}"
    return None


def _about(entry: Entry) -> str:
    return f"step:{entry.key}"


def tell(campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Of steps that have just been taken, or redone."""
    if not (queue.wants(campaign, Topic.ROLLS) or queue.wants(campaign, Topic.LINES)):
        return
    for entry in entries:
        worded = filter(None, (_worded(campaign, line) for line in entry.seen(guide=False)))
        for topic, run in groupby(worded, key=itemgetter(0)):
            queue.post(campaign, topic, "".join(text for _, text in run), about=_about(entry))


def take_back(campaign: Campaign, entries: Sequence[Entry]) -> None:
    """Of steps that have just been undone. What has not left is withdrawn, and the rest is corrected."""
    if not queue.has_channel(campaign):
        return
    abouts = list(map(_about, entries))
    if not queue.withdraw(campaign, *abouts):
        return
    sent = campaign.posts.filter(about__in=abouts).order_by("id")
    lines = [line for text in sent.values_list("text", flat=True) for line in text.split("\n")]
    text = f"**Undone:** {lines[0]}" if lines else "**Undone:** the latest step."
    queue.store(campaign, markup.Markup(text + (f" And {len(lines) - 1} more." if lines[1:] else "")))
    sent.update(about="")  # a redo posts them anew


def _names(campaign: Campaign, waits: list[Wait]) -> Iterator[str]:
    heroes = dict(campaign.characters.filter(key__in=[w.hero for w in waits]).values_list("key", "name"))
    for wait in waits:
        yield heroes.get(wait.hero) or str(wait.member or "the Guide")


def _round(campaign: Campaign, waits: list[Wait]) -> str:
    """Nothing else tells a channel how far a fight has come."""
    sites = {wait.site for wait in waits if wait.what == Wait.What.TURN}
    rounds = campaign.encounters.filter(key__in=sites, round__gt=0).values_list("round", flat=True)
    return f"**Round {rounds[0]}.** " if len(rounds) == 1 else ""


@receiver(keeping.begun)
def tell_turns(campaign: Campaign, waits: list[Wait], **kwargs: Any) -> None:
    """One line says whom the table waits for, in place of any such line that has not left yet."""
    if not queue.wants(campaign, Topic.TURNS) or all(wait.secret for wait in waits):
        return
    known = list(campaign.waits.filter(secret=False).select_related("member__user").order_by("id"))
    names = sorted(set(_names(campaign, known)), key=alphabet.order)
    stamps = sorted({wait.step for wait in known if wait.what == Wait.What.TURN})
    about = f"turns:{zlib.crc32(f'{listed(names)} {stamps}'.encode()):x}"
    earlier = campaign.posts.filter(topic=Topic.TURNS)
    earlier.filter(state=Post.State.WAITING).delete()
    if earlier.order_by("-id").values_list("about", flat=True).first() != about:
        words = markup.marked_up(f"Waiting for {few(names, MOST_NAMED)}.")
        text = _round(campaign, known) + words + markup.link(reverse("table", args=[campaign.pk]))
        queue.post(campaign, Topic.TURNS, markup.Markup(text), about=about)
