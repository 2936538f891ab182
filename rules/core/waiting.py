"""A command that waits for an answer, and what it holds in a scene meanwhile.

It has changed nothing. Only it and its answers are kept, with what it has reserved, and each new answer runs
it again from the top.
"""

from collections import Counter
from collections.abc import Iterable

import msgspec

from rules.core.questions import Answer, Question
from rules.core.records import Record, State
from rules.core.scene import AnyScene


class Waiting(msgspec.Struct, kw_only=True):
    id: str
    command: Record
    version: int
    fight: str | None = None  # or the place that is being explored
    parent: str | None = None  # the step that this one follows from
    answers: dict[str, Answer] = {}
    question: Question | None = None
    beside: list[Question] = []  # asked at the same time, as when everyone rolls initiative
    reserved: dict[str, int] = {}
    facts: list[Record] = msgspec.field(default_factory=list, name="events")  # so far
    hp: dict[str, int] = {}  # so far, of each figure that it has hurt or healed

    @property
    def questions(self) -> list[Question]:
        return [self.question, *self.beside] if self.question else []


def scene_with(state: State, waiting: Iterable[Waiting]) -> AnyScene:
    return note_waiting(state.scene(), [each for each in waiting if each.version == state.system.version])


def note_waiting(scene: AnyScene, waiting: list[Waiting]) -> AnyScene:
    reserved: Counter[str] = Counter()
    scene.reserved, scene.hp_so_far = reserved, {}
    for each in waiting:
        for resource, amount in each.reserved.items():
            if amount:
                reserved[resource] += amount
        for figure_id, hp in each.hp.items():
            scene.hp_so_far[figure_id] = min(hp, scene.hp_so_far.get(figure_id, hp))
    scene.open_questions = open_in(scene, waiting)
    return scene


def open_in(scene: AnyScene, waiting: list[Waiting]) -> int:
    return [each.fight for each in waiting].count(scene.site_id) if scene.site_id else 0
