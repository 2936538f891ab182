"""What a place's talks may say, in a pack or in an import."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rules.core.refusal import require
from rules.fight import rewards
from rules.places.referee import Referee
from rules.talks.needs import terms
from rules.talks.state import Goal, Needs, Outcome, Reply, Talk, Talks
from rules.text.documents import about
from rules.text.words import listed

MOST_LINKS = 20  # talks that open one another with no choice between


def _one_of(field: str, value: str, known: Collection[str]) -> None:
    allowed = f"must be {listed(known, 'or')}" if known else "is not for this game"
    require(not value or value in known, f"its “{field}” {allowed}")


@contextmanager
def _in(talk: Talk) -> Iterator[None]:
    with about(f"the talk “{talk.key}”"):
        yield


class _Judge:
    def __init__(self, talks: Talks, referee: Referee) -> None:
        self.referee, self.talks = referee, {talk.key: talk for talk in talks}
        self.memories = {key for talk in talks for each in talk.outcomes() for key in each.remember}

    def needs(self, field: str, needs: Needs) -> None:
        for term in (term for need in needs for term in terms(need)):
            known = term.is_item or term.name in self.memories
            require(known, f"its “{field}” has “{term.name:.60}”, which no outcome is to “remember”")

    def outcome(self, field: str, outcome: Outcome) -> None:
        with about(f"“{field}”"):
            onward = self.talks.get(outcome.then)
            require(onward or not outcome.then, f"its “then”, “{outcome.then}”, is no talk of this place")
            require(not (onward and onward.when == "ending"), "its “then” cannot be an ending")
            rewards.must_be_named_well(outcome.major, outcome.names, outcome.items)
            for name in ("xp", "level", "damage", "heal") if not self.referee.runs_outcomes else ():
                require(not getattr(outcome, name), f"its “{name}” is not for this game")
            for fate in outcome.foes:
                require(fate.leave or fate.damage or fate.condition, "nothing befalls one of its “foes”")
                require(self.referee.runs_outcomes or not fate.damage, "its “damage” is not for this game")
                _one_of("condition", fate.condition, self.referee.conditions)

    def reply(self, reply: Reply) -> None:
        _one_of("check", reply.check, self.referee.checks)
        for field in ("advantage", "sure", "failure"):
            require(reply.check or not getattr(reply, field), f"its “{field}” needs a “check”")
        require(reply.failure or not reply.check, "its “check” needs a “failure”")
        for field in ("needs", "advantage", "sure"):
            self.needs(field, getattr(reply, field))
        self.outcome("outcome", reply.outcome)
        self.outcome("failure", reply.failure or Outcome())

    def talk(self, talk: Talk) -> None:
        require(talk.area is not None or talk.when not in ("area", "parley"), "it needs an “area”")
        require(talk.foe or talk.when != "fight", "it needs a “foe”")
        if talk.when == "ending":
            onward = talk.choices or talk.outcome.then or talk.outcome.fight
            require(not onward, "an ending has no “choices”, “then” or “fight”")
        self.needs("needs", talk.needs)
        self.outcome("outcome", talk.outcome)
        link: Talk | None = talk
        for _ in range(MOST_LINKS):
            link = link and self.talks.get(link.outcome.then)
        require(link is None, f"its “then” leads round in a circle, or through over {MOST_LINKS} talks")
        for index, reply in enumerate(talk.choices):
            with about(f"the choice “{reply.label}”"):
                require(
                    all(each.label != reply.label for each in talk.choices[:index]), "its “label” is taken"
                )
                self.reply(reply)


def validate(talks: Talks, referee: Referee) -> None:
    """Not the areas and foes that they name, as a Guide may take those away."""
    judge = _Judge(talks, referee)
    for talk in talks:
        with _in(talk):
            require(judge.talks[talk.key] is talk, "another has its “key”")
            judge.talk(talk)


def must_be_found(thing: Talk | Goal, areas: Collection[int], foes: Collection[str]) -> None:
    """A pack names only areas and foes that it has."""
    named = [("area", thing.area), ("foe", thing.foe)]
    for outcome in thing.outcomes() if isinstance(thing, Talk) else ():
        named.append(("reveal", outcome.reveal))
        named += [pair for fate in outcome.foes for pair in (("area", fate.area), ("name", fate.name))]
    for field, value in named:
        found = value in (None, "") or value in areas or value in foes
        require(found, f"its “{field}”, “{value}”, is not in that place")
