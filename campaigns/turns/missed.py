"""What someone has missed, in a few lines: their own heroes' fate first, then the party's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.play import digest
from campaigns.snapshots import entries_for
from rules.core.facts import AnsweredFor
from rules.core.telling import FALL_KINDS
from rules.core.wording import Line
from rules.text.words import count, listed

MOST_READ = 200  # steps
MOST_LINES = 5
FATES = FALL_KINDS | {"revive"}
GAINS = frozenset(("loot", "advanced", "item-given"))
FINDS = frozenset(("story", "discovery"))
UNSAID = digest.UNSAID | {"map", "move"}


class Missed(NamedTuple):
    lines: list[str]
    steps: int
    is_whole: bool  # else there were more than are read


def _steps(seat: Seat, left: datetime, back: datetime) -> tuple[list[Entry], bool]:
    """The oldest first. `left` is only known to the minute, but they saw their own latest step."""
    entries = entries_for(seat.campaign, guide=seat.is_guide).filter(undone=None)[:MOST_READ]
    since = list(takewhile(lambda entry: entry.created > left, entries))
    before = (entry for entry in since if entry.created < back)
    unseen = takewhile(lambda entry: entry.automatic or entry.author_id != seat.membership.user_id, before)
    steps = [entry for entry in unseen if entry.seen(guide=seat.is_guide)]
    return steps[::-1], len(since) < MOST_READ


def _rank(line: Line, own: Mapping[str, str]) -> int | None:
    """The lowest matters most. None is left to the history."""
    is_mine = any(each.id in own for each in line.names)
    if line.kind in FATES:
        fallen = line.cue.on if line.cue else (line.whom or line.who,)
        foes = {each.id for each in line.names if each.foe}
        return 0 if not own.keys().isdisjoint(fallen) else 6 if foes.issuperset(fallen) else 3
    if line.kind in ("start", "finish"):
        return 2
    if line.kind in GAINS:
        return 4
    return 5 if line.kind in FINDS or (is_mine and line.kind == "effect") else None


def _health(lines: list[Line], own: Mapping[str, str], *, is_whole: bool) -> Iterator[str]:
    lost: Counter[str] = Counter()
    regained: Counter[str] = Counter()
    for cue in (line.cue for line in lines if line.cue):
        for figure in cue.on:
            (regained if cue.effect == "heal" else lost)[figure] += cue.amount or 0
    bound = "" if is_whole else "at least "
    for key, name in own.items():
        changes = [f"took {bound}{lost[key]} damage"] if lost[key] else []
        changes += [f"regained {bound}{regained[key]} HP"] if regained[key] else []
        if changes:
            yield f"{name} {listed(changes)}."


def _stood_in(steps: list[Entry], own: Mapping[str, str]) -> Iterator[str]:
    facts = (
        fact for step in steps for fact in step.facts if isinstance(fact, AnsweredFor) and not fact.secret
    )
    done = Counter((fact.who.id, fact.turn) for fact in facts if fact.by == "computer")
    for key, name in own.items():
        turns, answers = done[key, True], done[key, False]
        deeds = [f"played {count(turns, 'turn')}"] if turns else []
        deeds += [f"gave {count(answers, 'answer')}"] if answers else []
        if deeds:
            yield f"The computer {listed(deeds)} for {name}."


def missed(seat: Seat, left: datetime, back: datetime) -> Missed:
    steps, is_whole = _steps(seat, left, back)
    lines = [line for step in steps for line in step.seen(guide=seat.is_guide) if line.kind not in UNSAID]
    own = {hero.key: hero.name for hero in seat.membership.heroes}
    ranks = ((_rank(line, own), number, line.text) for number, line in enumerate(lines))
    latest = {text: (rank, number, text) for rank, number, text in ranks if rank is not None}
    ranked = list(latest.values())
    ranked += [(1, 0, text) for text in (*_health(lines, own, is_whole=is_whole), *_stood_in(steps, own))]
    if not ranked:  # nothing stands out, so the latest will do
        ranked += [(7, number, line.text) for number, line in enumerate(lines)][-2:]
    # Where not all of one rank fit, the latest do. They are then told in the order that they happened.
    kept = sorted(sorted(ranked, key=lambda each: (each[0], -each[1]))[:MOST_LINES])
    return Missed(list(dict.fromkeys(text for _, _, text in kept)), len(steps), is_whole)
