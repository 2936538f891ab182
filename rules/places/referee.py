"""What a game's own rules say in a place. As it stands here, the Guide calls each check."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from rules.core.commands import Choice
from rules.core.play import Play
from rules.core.questions import Option, Question
from rules.core.scene import AnyScene
from rules.fight.managing import must_be_running
from rules.ground.grid import Square

Task = Literal["pick", "force", "search", "disarm", "hide"]
Price = Literal["open", "shut", "action"]  # of a door, or of a task

TRIES = {
    "pick": "tries to pick a lock",
    "force": "tries to force a door",
    "search": "searches",
    "disarm": "tries to disarm a trap",
    "hide": "tries to go unnoticed",
}


def _guide_passes(play: Play[Any], hero: Any, prompt: str) -> bool:
    passed, failed = Option(name="passed", label="It works"), Option(name="failed", label="It fails")
    return (
        play.ask(Question(moment="task", who=None, prompt=prompt, options=[passed, failed]), hero) is passed
    )


class Referee:
    checks: Mapping[str, str] = {}  # what a page's words can call for with `call-check`: each kind's name
    has_dcs = False
    runs_outcomes = False  # a talk can deal damage, heal and give XP
    conditions: Collection[str] = ()  # that a talk can give a foe

    def ways(self, scene: AnyScene, hero: Any, task: Task) -> list[Choice]:
        """How the hero can go about it. The plain way has no value, and comes first."""
        return [Choice("", "", "The Guide calls it")]

    def passes(self, play: Play[Any], hero: Any, task: Task, way: str = "") -> bool:
        return _guide_passes(play, hero, f"{hero.name} {TRIES[task]}. Call a check, or just rule.")

    def chance(self, scene: AnyScene, hero: Any, check: str, *, helped: bool) -> int | None:
        """In 100, of one of the `checks`."""
        return None

    def tries(self, play: Play[Any], hero: Any, check: str, what: str, *, helped: bool) -> bool:
        edge = ", with an edge" if helped else ""
        return _guide_passes(
            play, hero, f"{hero.name}: {what}. Call {self.checks[check]}{edge}, or just rule."
        )

    def harm(self, play: Play[Any], figure: Any, amount: int) -> None:
        pass

    def mend(self, play: Play[Any], hero: Any, amount: int) -> None:
        pass

    def afflict(self, play: Play[Any], foe: Any, condition: str) -> None:
        pass

    def advance(self, play: Play[Any], xp: int, level: int | None) -> None:
        """The party gains that XP, and then has at least that level's. None is each hero's next."""

    def complicate(self, play: Play[Any], hero: Any) -> None:
        """The price of failing forward, unless the Guide is to tell it."""

    def must_afford(self, scene: AnyScene, hero: Any, price: Price) -> None:
        """In a fight."""
        must_be_running(scene)

    def pay(self, play: Play[Any], hero: Any, price: Price) -> None:
        pass

    def step(self, play: Play[Any], hero: Any, square: Square, suffered: set[str]) -> None:
        """Onto a square, outside a fight. `suffered` lasts for one walk."""
        hero.at = square

    def spring(self, play: Play[Any], hero: Any, level: str) -> None:
        """A trap goes off in the hands of one who was disarming it."""

    def start(self, play: Play[Any]) -> None:
        """The fight is prepared. A game whose Guide has more to settle first leaves it so."""

    def reinforce(self, play: Play[Any], foe: Any) -> None:
        """A foe of the place has joined the fight."""

    def ambushers(self, play: Play[Any]) -> list[Any]:
        """New foes, for an ambush in a place that has no wandering ones."""
        return []
