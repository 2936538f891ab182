"""The map, in the squares and words that its drawing and its text twin need."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.easyplay import movement, space
from rules.easyplay.abilities import ZONES
from rules.easyplay.pages.plan import Candidate
from rules.easyplay.pages.tokens import Token
from rules.easyplay.state import Foe
from rules.grid import Board, Square, Tile, square_name, within

if TYPE_CHECKING:
    from rules.easyplay.pages.fight import FightPage


@dataclass
class ZoneView:
    key: str
    name: str
    x: int
    y: int
    side: int

    @property
    def middle(self) -> float:
        return self.side / 2


@dataclass
class TileView:
    x: int
    y: int
    tile: Tile

    @property
    def words(self) -> list[str]:
        tile = self.tile
        words = [space.TERRAIN.get(tile.kind, ""), f"Height {tile.height}" * bool(tile.height)]
        if tile.hazard:
            words.append(f"{'Hidden ' * tile.hidden}{tile.hazard} hazard".capitalize())
        return [word for word in words if word]

    @property
    def damage(self) -> int:
        return space.HAZARDS[self.tile.hazard]


class BoardView:
    def __init__(self, page: "FightPage") -> None:
        board = page.scene.board
        assert board
        assert board.size
        self.page = page
        self.width, self.height = board.size
        self.tiles = [
            TileView(x, y, tile) for (x, y), tile in sorted(board.painted(), key=lambda pair: pair[0])
        ]
        self.columns = [(x, square_name((x, 0))[:-1]) for x in range(self.width)]
        self.rows = range(self.height)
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
    def trail(self) -> list[Square]:
        plan = self.page.plan
        return [plan.actor.at, *plan.route.squares] if plan and plan.route and plan.actor.at else []

    @property
    def ringed(self) -> list[Square]:
        actor, plan = self.page.actor, self.page.plan
        return [
            square
            for square in (actor.at if actor else None, plan.act.to if plan and plan.deed else None)
            if square
        ]

    @property
    def targets(self) -> list[Candidate]:
        return [each for each in self.page.plan.open_targets if each.figure.at] if self.page.plan else []

    @property
    def ghosts(self) -> list[tuple[Square, str]]:
        """Where the proposed enemy phase leaves each foe that moves."""
        initials = {token.id: token.initials for token in self.page.foes}
        return [(view.order.to, initials[view.foe.id]) for view in self.page.orders if view.order.to]

    @property
    def tokens(self) -> list[Token]:
        """In the order drawn: the fallen underneath, and the dying on top, where friends can find them."""
        tokens = [token for token in self.page.heroes + self.page.foes if token.at and token.status != "fled"]
        return sorted(tokens, key=lambda token: (token.standing, token.status == "dying"))

    @property
    def arrows(self) -> list[tuple[Square, Square, str]]:
        """The proposed enemy phase: each move, then each attack."""
        scene, arrows = self.page.scene, []
        for view in self.page.orders:
            if (start := view.foe.at) is None:
                continue
            end = view.order.to or start
            arrows += [(start, end, "move")] * (end != start)
            arrows += [(end, at, "attack") for target in view.order.targets if (at := scene.hero(target).at)]
        return arrows

    @property
    def twin(self) -> str:
        tokens = self.page.heroes + self.page.foes
        lines = [
            f"{token.name} at {square_name(token.at)}." for token in tokens if token.at and token.standing
        ]
        squares = defaultdict(list)
        for each in self.tiles:
            for word in each.words:
                squares[word].append(square_name((each.x, each.y)))
        lines += [f"{word}: {', '.join(names)}." for word, names in squares.items()]
        lines += [
            f"{z.name} around {square_name((z.x + z.side // 2, z.y + z.side // 2))}." for z in self.zones
        ]
        return "\n".join(lines)
