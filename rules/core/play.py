"""One run of one command: its dice, choices, facts and follow-ups."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import structs

from rules.core.dice import Roll, Throw
from rules.core.facts import AnsweredFor
from rules.core.questions import Answer, Answerer, Option, Question
from rules.core.scene import AnyScene, Figure
from rules.core.telling import Fact, named
from rules.ground.grid import Square

if TYPE_CHECKING:
    from rules.core.commands import AnyCommand

S = TypeVar("S", bound=AnyScene)
DICE = "dice"


def derived_id(seed: str, child: object) -> str:
    return hashlib.sha256(f"{seed}/{child}".encode()).hexdigest()[:32]


def _stem(what: str, who: str | None, about: Figure | None) -> str:
    return f"{what}:{who or ''}:{about.id if about else ''}"


class Stop(Exception):
    """The run cannot go on until these are answered, in any order."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions


class Play(Generic[S]):
    def __init__(
        self,
        scene: S,
        answerer: Answerer,
        seed: str,
        answers: dict[str, Answer] | None = None,
        held: Collection[str] = (),
    ) -> None:
        self.scene = scene
        self.answers = dict(answers or {})
        self.held = frozenset(held)  # what the run before this one had reserved
        self.facts: list[Fact] = []
        self.questions: list[Question] = []  # all the choices that it has come to
        self.follow_ups: list[AnyCommand] = []
        self.needs: dict[str, list[str]] = {}  # by record key; see Change.needs
        self.paid: defaultdict[str, int] = defaultdict(int)
        self._answerer = answerer
        self._seed = seed
        self._asked: defaultdict[str, int] = defaultdict(int)

    def _key(self, stem: str) -> str:
        times = self._asked[stem] = self._asked[stem] + 1
        return f"{stem}:{times}"

    def new_id(self) -> str:
        """An id that is the same each time this command runs again."""
        return derived_id(self._seed, self._key("id"))[:10]

    def has_rolled(self, throw: Throw, about: Figure | None = None) -> bool:
        """Did an earlier run already make the roll that `roll` would make next?"""
        stem = _stem(f"{DICE}:{throw.label}", throw.roller, about)
        return f"{stem}:{self._asked[stem] + 1}" in self.answers

    def roll(self, throw: Throw, about: Figure | None = None) -> Roll:
        """A roll once made keeps its dice, modifiers and outcome in every later run."""
        key = self._key(_stem(f"{DICE}:{throw.label}", throw.roller, about))
        answer = self.answers.get(key) or Answer(roll=self._answerer.roll(throw))
        if answer.roll is None:
            prompt = f"{throw.label}: {about.name}" if about else throw.label
            question = Question(moment=DICE, who=throw.roller, prompt=prompt, throw=throw, key=key)
            answer = self._answerer.choose(question) or answer
            if answer.roll is None:
                raise Stop(question)
        self._keep(key, answer, throw.roller)
        return answer.roll

    def _keep(self, key: str, answer: Answer, who: str | None) -> None:
        self.answers[key] = answer
        if answer.by:
            hero = self.scene.heroes.get(who or "")
            label = answer.option.label if answer.option else ""
            self.tell(AnsweredFor(answer.by, label, secret=hero is None), hero)

    def side_by_side(self, parts: Iterable[Callable[[], object]]) -> None:
        """Run parts that do not rest on each other, so that all who must answer are asked at once."""
        questions: list[Question] = []
        for part in parts:
            try:
                part()
            except Stop as stop:
                questions += stop.questions
        if questions:
            raise Stop(*questions)

    def _answer(self, question: Question, about: Figure | None) -> Answer:
        question.key = self._key(_stem(question.moment, question.who, about))
        self.questions.append(question)
        answer = self.answers.get(question.key) or self._answerer.choose(question)
        if answer is None:
            raise Stop(question)
        self._keep(question.key, answer, question.who)
        return answer

    def ask(self, question: Question, about: Figure | None = None) -> Option:
        """The option picked; the plain one if that pick is no longer open."""
        picked = self._answer(question, about).option
        if picked and picked is not question.options[0]:
            key = picked.key
            for option in question.options:
                if option.name == picked.name and option.key == key and not option.why_not:
                    return option
        return question.options[0]

    def mark(self, question: Question, about: Figure | None = None) -> list[Square]:
        return self._answer(question, about).squares

    def tell(self, fact: Fact, who: Figure | None = None, whom: Figure | None = None) -> None:
        """A fact about a hidden foe is secret."""
        if who:
            fact = structs.replace(fact, who=named(who), secret=fact.secret or who.secret)
        if whom:
            fact = structs.replace(fact, whom=named(whom), secret=fact.secret or whom.secret)
        self.facts.append(fact)

    def follow(self, command: "AnyCommand") -> None:
        """Run `command` after this one, as a command of its own."""
        self.follow_ups.append(command)
