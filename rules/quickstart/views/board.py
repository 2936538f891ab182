"""The map, with what its viewer is aiming at."""

from typing import TYPE_CHECKING

from rules.ground import grid
from rules.ground.grid import Square
from rules.quickstart.fight import movement
from rules.quickstart.views.plan import Plan
from rules.views import board
from rules.views.picks import Candidate

if TYPE_CHECKING:
    from rules.quickstart.views.fight import FightPage


class BoardView(board.BoardView):
    page: "FightPage"

    @property
    def _aiming(self) -> Plan | None:
        plan = self.page.plan
        if plan and plan.shot and plan.shot.squares:  # two shadings at once would read as one area
            return None
        return plan if plan and plan.squares else self.page.walk

    @property
    def squares(self) -> list[Square]:
        return self._aiming.squares if self._aiming else []

    @property
    def area(self) -> list[Square]:
        """What an attack covers; or, for someone on the move, the squares that it is risky to leave."""
        plan, squares = self.page.plan, []
        if plan and plan.shot:
            squares = plan.shot.squares
        elif plan and plan.action.provokes:
            enemies = movement.threats(self.page.scene, plan.actor)
            squares = [square for enemy in enemies if enemy.at for square in grid.neighbours(enemy.at)]
        return [(x, y) for x, y in dict.fromkeys(squares) if 0 <= x < self.width and 0 <= y < self.height]

    @property
    def trail(self) -> list[Square]:
        plan = self.page.plan
        return [plan.actor.at, *plan.path] if plan and plan.path and plan.actor.at else []

    @property
    def ringed(self) -> list[Square]:
        return [*super().ringed, *self.trail[-1:]]

    @property
    def targets(self) -> list[Candidate]:
        plan = self.page.plan
        return (
            [each for each in plan.open_targets if each.figure.at] if plan and not self.page.proposal else []
        )

    @property
    def arrows(self) -> list[tuple[Square, Square, str]]:
        return self.page.proposal.arrows if self.page.proposal else []
