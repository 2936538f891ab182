"""What has just happened, short enough to take in at a glance."""

from collections.abc import Iterator, Sequence

from campaigns.snapshots import LogStep
from rules.core.dice import Roll
from rules.core.telling import Named
from rules.core.wording import Line
from rules.views.things import View

UNSAID = frozenset(("turn", "phase", "dice", "void", "answered-for"))
CHECKS = frozenset(("check", "initiative", "perception"))
MOST_LINES = 3


class Tally(View, frozen=True):
    """What several rolls came to for one figure."""

    figure: Named
    rolls: list[Roll]
    outcome: str
    bad: bool


class Latest(View, frozen=True):
    """Either `tallies`, or else a few `lines` and their roll."""

    key: str
    lines: list[Line] = []
    roll: Roll | None = None
    tallies: list[Tally] = []
    about: str = ""  # what those were rolled for, if nobody was asked


def _subject(line: Line) -> Named | None:
    """Who is attacked, or else who makes the check."""
    if line.cue and line.cue.by:
        return next((each for each in line.names if each.id in line.cue.on), None)
    return line.names[0] if line.kind in CHECKS and line.names else None


def _tally(figure: Named, rolled: list[Line], lines: Sequence[Line]) -> Tally:
    rolls = [line.roll for line in rolled if line.roll]
    if rolled[0].kind in CHECKS and rolls:
        last = rolls[-1]
        failed = last.throw.against is not None and not last.success
        return Tally(figure, rolls, f"{last.total}, fails" if failed else str(last.total), failed)
    cues = [line.cue for line in lines if line.cue and figure.id in line.cue.on]
    effects = {cue.effect for cue in cues}
    damage = sum(cue.amount or 0 for cue in cues if cue.effect != "heal")
    words = [f"takes {damage}"] if damage else []
    if "fall" in effects:
        words.append("down")
    elif not damage and effects & {"hit", "critical", "open"}:
        words.append("hit")
    return Tally(figure, rolls, ", ".join(words) or "unhurt", bool(words))


def tallies(lines: Sequence[Line]) -> list[Tally]:
    """None for a single attack or check, whose own sentence says more."""
    rolled: dict[Named, list[Line]] = {}
    for line in lines:
        if figure := _subject(line):
            rolled.setdefault(figure, []).append(line)
    if sum(map(len, rolled.values())) < 2:
        return []
    return [_tally(figure, own, lines) for figure, own in rolled.items()]


def _actions(log: Sequence[LogStep]) -> Iterator[tuple[str, list[Line]]]:
    """The newest first: each step that stands, with those that followed from it at once."""
    lines: list[Line] = []
    for step in log:
        if not step.undone:
            lines = step.events + lines
            if not step.automatic or step is log[-1]:
                yield step.key, lines
                lines = []


def _series(lines: list[Line]) -> str:
    """The foes' doings, and the answers to a called check, are each read as one."""
    foes = {each.id for line in lines for each in line.names if each.foe}
    for line in lines:
        if line.kind in CHECKS:
            return "checks"
        if line.cue and (line.cue.by or line.cue.effect == "walk"):
            actor = line.cue.by or line.cue.on[0]
            return "foes" if actor in foes else ""
    return ""


def latest(log: Sequence[LogStep], *, has_words: bool = False) -> Latest | None:
    """A page that `has_words` shows what is read aloud already, and in full."""
    unsaid = UNSAID | {"story"} if has_words else UNSAID
    key, series = "", ""
    told: list[Line] = []
    for step, lines in _actions(log):
        said = [line for line in lines if line.kind not in unsaid]
        if told and any(line.kind == "phase" for line in lines):
            if series == "foes" == _series(said) and lines[0].kind == "phase":
                told = said + told
            break
        if not said:
            continue
        if told and not (series and series == _series(said)):
            break
        key, series, told = key or step, _series(said), said + told
    if not told:
        return None
    if several := tallies(told):
        about = "Initiative" if any(line.kind == "initiative" for line in told) else ""
        return Latest(key, tallies=several, about=about)
    rolled = next((line for line in told if line.roll), None)
    if rolled is None:
        return Latest(key, told[-MOST_LINES:] if series else told[:MOST_LINES])
    return Latest(key, told[told.index(rolled) :][:MOST_LINES], rolled.roll)
