"""The map, in the squares and words that its drawing and its text twin need."""

from typing import TYPE_CHECKING

from rules.easyplay.abilities.kinds import ZONES
from rules.easyplay.fight import movement
from rules.easyplay.state import Foe
from rules.easyplay.views.orders import OrderView
from rules.easyplay.views.plan import Plan
from rules.ground.grid import Board, Square, within
from rules.views import board
from rules.views.board import ZoneView
from rules.views.picks import Candidate

if TYPE_CHECKING:
    from rules.easyplay.views.fight import FightPage


class BoardView(board.BoardView):
    page: "FightPage"

    def __init__(self, page: "FightPage") -> None:
        super().__init__(page)
        self.zones = [
            ZoneView(
                zone.key, ZONES[zone.key].name, at[0] - zone.radius, at[1] - zone.radius, 2 * zone.radius + 1
            )
            for zone in page.fight.zones
            if (at := zone.centre)
        ]

    @property
    def squares(self) -> list[Square]:
        """Those that can be tapped."""
        page, actor = self.page, self.page.actor
        if page.mode == "orders" and isinstance(actor, Foe):
            return list(movement.routes(page.scene, actor, movement.paces_left(page.scene, actor)))
        aiming = page.plan if page.plan and page.plan.squares else page.walk
        return aiming.squares if aiming else []

    @property
    def area(self) -> list[Square]:
        page = self.page
        radius = page.marking.radius if page.marking else 0
        squares = (
            page.plan.area if page.plan else [each for mark in page.marked for each in within(mark, radius)]
        )
        return [square for square in squares if Board((self.width, self.height)).holds(square)]

    @property
    def _going(self) -> Plan | None:
        plan = self.page.plan
        return (plan.approach or plan) if plan else None

    @property
    def trail(self) -> list[Square]:
        plan = self._going
        return [plan.actor.at, *plan.route.squares] if plan and plan.route and plan.actor.at else []

    @property
    def ringed(self) -> list[Square]:
        actor, plan = self.page.actor, self._going
        return [
            square
            for square in (actor.at if actor else None, plan.act.to if plan and plan.deed else None)
            if square
        ]

    @property
    def targets(self) -> list[Candidate]:
        return [each for each in self.page.plan.open_targets if each.figure.at] if self.page.plan else []

    @property
    def _orders(self) -> list[OrderView]:
        return self.page.proposal.orders if self.page.proposal else []

    @property
    def ghosts(self) -> list[tuple[Square, str]]:
        """Where the proposed enemy phase leaves each foe that moves."""
        initials = {token.id: token.initials for token in self.page.foes}
        return [(view.order.to, initials[view.foe.id]) for view in self._orders if view.order.to]

    @property
    def arrows(self) -> list[tuple[Square, Square, str]]:
        """The proposed enemy phase: each move, then each attack."""
        scene, arrows = self.page.scene, []
        for view in self._orders:
            if (start := view.foe.at) is None:
                continue
            end = view.order.to or start
            arrows += [(start, end, "move")] * (end != start)
            arrows += [(end, at, "attack") for target in view.order.targets if (at := scene.hero(target).at)]
        return arrows
