"""A fight, as one viewer sees it."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.core.commands import Given, Sender
from rules.core.play import S
from rules.core.questions import Marking
from rules.core.scene import AnyScene, Figure, Hero
from rules.ground.grid import Square, parse_square
from rules.views.board import BoardView
from rules.views.tokens import Token, told_apart

MAP_MODES = ("paint", "place", "picture")

Draft = dict[str, Any]
G = TypeVar("G", bound=Figure)


def read_tap(scene: AnyScene, given: Given) -> tuple[Draft, Any, Square | None]:
    """The draft before a tap, then the figure and the square that were tapped."""
    draft = dict(given)
    picked, square = draft.pop("pick", None), parse_square(draft.pop("square", None))
    there = [figure for figure in scene.combatants() if square and figure.at == square and figure.in_play]
    uppermost = min(there, key=lambda figure: not figure.up, default=None)
    return draft, next((figure for figure in scene.combatants() if figure.id == picked), uppermost), square


class FightPage(Generic[S, G]):
    def __init__(
        self, scene: S, sender: Sender, draft: Given, marking: Marking | None, left: list[G]
    ) -> None:
        """`left` are those who can act now."""
        self.scene, self.sender, self.draft, self.marking = scene, sender, draft, marking
        self.fight = fight = scene.the_fight()
        self.running = fight.status == "running"
        maps = sender.guide and scene.board and fight.status != "ended"
        self.mode = next((mode for mode in MAP_MODES if maps and mode == draft.get("mode")), "")
        self.brushes = brushes = scene.ground.brushes
        self.brush = next((brush for brush in brushes if brush == draft.get("brush")), next(iter(brushes)))
        self.left = left if fight.started else []
        self.won = fight.started and not any(foe.up for foe in scene.foes.values())
        self.lost = fight.started and not any(hero.up for hero in scene.fighters())

    def token(self, figure: G) -> Token:
        raise NotImplementedError

    def timing(self, hero: G) -> str:
        return str(self.fight.stamp)

    def next_foe(self) -> G | None:
        """The one that comes up for the Guide by itself."""
        return next((each for each in self.left if each.id in self.scene.foes and not each.secret), None)

    @cached_property
    def actor(self) -> G | None:
        """The one picked, or else the first of the viewer's who has something to do."""
        mine: list[G] = [figure for figure in self.scene.combatants() if self.sender.controls(figure.id)]
        if picked := next((figure for figure in mine if figure.id == self.draft.get("by")), None):
            return picked
        if self.sender.guide:
            return None if self.mode else self.next_foe()
        return min(mine, key=lambda figure: (figure not in self.left, figure.status == "dead"), default=None)

    def pick(self, figure: Figure) -> Draft:
        """The draft after a tap on someone who is no target. A second tap lets them go."""
        if not self.sender.controls(figure.id):
            return dict(self.draft)
        return {} if self.draft == {"by": figure.id} else {"by": figure.id}

    @property
    def bystanders(self) -> list[Hero]:
        """The viewer's heroes who could be in this fight, and are not."""
        scene = self.scene
        free = [hero for hero in scene.heroes.values() if hero.id not in (*scene.party, *scene.elsewhere)]
        return [hero for hero in free if hero.status != "dead" and self.sender.controls(hero.id)]

    @property
    def can_forecast(self) -> bool:
        return self.has_heroes and any(foe.up for foe in self.scene.foes.values())

    @property
    def has_heroes(self) -> bool:
        return any(hero.up for hero in self.scene.fighters())

    @property
    def acting(self) -> bool:
        return self.running and self.actor in self.left and not self.mode and not self.marking

    @property
    def marked(self) -> list[Square]:
        """The squares that the Guide has tapped in answer to a question."""
        if self.marking is None:
            return []
        given = self.draft.get("mark", [])
        tapped = [
            square
            for each in ([given] if isinstance(given, str) else given)
            if (square := parse_square(each))
        ]
        return tapped or self.marking.proposed

    @property
    def marked_text(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.marked)

    @cached_property
    def heroes(self) -> list[Token]:
        return told_apart([self.token(hero) for hero in self.scene.fighters()])

    @cached_property
    def foes(self) -> list[Token]:
        tokens = told_apart([self.token(foe) for foe in self.scene.foes.values()])
        return sorted(tokens, key=lambda token: not token.standing)

    @property
    def sides(self) -> list[tuple[str, list[Token]]]:
        return [("Foes", self.foes), ("Party", self.heroes)]

    @cached_property
    def own(self) -> Token | None:
        return self.token(self.actor) if self.actor else None

    @cached_property
    def board(self) -> BoardView | None:
        return BoardView(self) if self.scene.board and self.scene.board.size else None
