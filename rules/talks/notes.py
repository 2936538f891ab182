"""A place's talks in words, for the Guide's key."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.core.scene import AnyScene
from rules.places.exploring import referee_of
from rules.talks import standing
from rules.talks.needs import are_met
from rules.talks.offers import cost_in_words
from rules.talks.outcomes import gains
from rules.talks.state import Fate, Needs, Outcome, Reply, Talk
from rules.text.words import count

OCCASIONS = {"arrival": "On arrival", "parley": "Before a fight", "fight": "In the fight", "ending": "Ending"}


class TalkNote(Struct, frozen=True):
    key: str
    title: str
    when: str
    words: str
    choices: list[tuple[str, str]]  # each label, and what comes of it
    is_open: bool
    is_over: bool
    can_open: bool


def _joined(parts: Iterable[object]) -> str:
    return " ".join(part for part in parts if part and isinstance(part, str))


def _if(lead: str, needs: Needs) -> str:
    return f"{lead}: {'; '.join(needs)}." if needs else ""


def _fate(fate: Fate) -> str:
    damage = fate.damage and f"{fate.damage} damage{' for each hero' * fate.per_hero}"
    what = ", ".join(each for each in (damage, fate.condition, "gone" * fate.leave) if each)
    where = "" if fate.area is None else f" in {fate.area}"
    return f"{fate.name or 'The foes'}{f' (at most {fate.most})' if fate.most else ''}{where}: {what}."


def _outcome(scene: AnyScene, outcome: Outcome) -> str:
    onward, given = standing.talk_of(scene.the_place(), outcome.then), ", ".join(gains(scene, outcome))
    parts = (
        outcome.words,
        given and f"{given}.",
        outcome.treasure and "They take the treasure here.",
        outcome.reveal is not None and f"The secrets of {outcome.reveal} are shown.",
        *map(_fate, outcome.foes),
        outcome.fight and "A fight.",
        _if("Remembered", outcome.remember),
        onward and f"On to {onward.title or onward.key}.",
    )
    return _joined(parts)


def _choice(scene: AnyScene, reply: Reply) -> Iterator[object]:
    yield _if("Needs", reply.needs)
    yield (cost := cost_in_words(reply.cost)) and f"Cost: {cost}."
    yield reply.within and f"Within {count(reply.within, 'pace')}."
    if reply.check:
        yield f"{referee_of(scene).checks[reply.check]} check."
        yield from (_if("Advantage", reply.advantage), _if("No roll", reply.sure), "Pass:")
    yield _outcome(scene, reply.outcome)
    yield reply.failure and f"Fail: {_outcome(scene, reply.failure) or 'nothing.'}"


def _note(scene: AnyScene, talk: Talk) -> TalkNote:
    story = scene.the_place().story
    is_over = talk.key in story.settled or (talk.key in story.opened and not standing.choices(scene, talk))
    is_timely = talk.when not in ("", "ending", "fight") and bool(scene.party) and are_met(scene, talk.needs)
    has_foes = talk.when != "parley" or bool(standing.foes_in(scene, talk.area))
    return TalkNote(
        talk.key,
        talk.title or talk.key.replace("-", " ").capitalize(),
        OCCASIONS.get(talk.when, ""),
        _joined((_if("Needs", talk.needs), talk.words, _outcome(scene, talk.outcome))),
        [(reply.label, _joined(_choice(scene, reply))) for reply in talk.choices],
        talk.key in story.open,
        is_over,
        is_timely and has_foes and not (is_over or talk.key in story.open),
    )


def notes_on(scene: AnyScene, area: int) -> list[TalkNote]:
    """Talks with no area are listed with the first."""
    place = scene.the_place()
    first = min((each.number for each in place.areas), default=0)
    return [_note(scene, talk) for talk in place.talks if (first if talk.area is None else talk.area) == area]
