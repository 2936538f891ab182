"""The map, in the squares and words that its drawing and its text twin need."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.easyplay import movement, space
from rules.easyplay.abilities import ZONES
from rules.easyplay.state import Foe
from rules.grid import Square, Tile, distance, square_name
from rules.words import count

if TYPE_CHECKING:
    from rules.easyplay.pages.fight import FightPage, Token


@dataclass
class ZoneView:
    key: str
    name: str
    x: int
    y: int
    side: int


def describe(tile: Tile) -> list[str]:
    words = [space.TERRAIN.get(tile.kind, ""), f"Height {tile.height}" * bool(tile.height)]
    if tile.hazard:
        words.append(f"{'Hidden ' * tile.hidden}{tile.hazard} hazard".capitalize())
    return [word for word in words if word]


class BoardView:
    def __init__(self, page: "FightPage") -> None:
        board = page.scene.board
        assert board
        assert board.size
        self.page = page
        self.width, self.height = board.size
        self.tiles = [(x, y, tile, ", ".join(describe(tile))) for (x, y), tile in board.painted()]
        self.columns = [(x, square_name((x, 0))[:-1]) for x in range(self.width)]
        self.rows = range(self.height)
        self.zones = [
            ZoneView(
                zone.key, ZONES[zone.key].name, at[0] - zone.radius, at[1] - zone.radius, 2 * zone.radius + 1
            )
            for zone in page.fight.zones
            if (at := zone.centre)
        ]
        plan = page.plan
        aiming = plan if plan and plan.squares else page.walk
        self.ability = aiming.action.key if aiming else ""
        self.squares: list[Square] = aiming.squares if aiming else []
        if page.orders and isinstance(page.actor, Foe) and page.actor.id == page.draft.get("by"):
            self.squares = list(
                movement.routes(page.scene, page.actor, movement.paces_left(page.scene, page.actor))
            )
        self.area = [square for square in plan.area if board.holds(square)] if plan else []
        self.chosen = plan.act.to if plan and plan.deed else None
        self.trail = [plan.actor.at, *plan.route.squares] if plan and plan.route else []

    @property
    def tokens(self) -> list["Token"]:
        """The fallen first, so that they are drawn underneath."""
        tokens = [token for token in self.page.heroes + self.page.foes if token.at and token.status != "fled"]
        return sorted(tokens, key=lambda token: token.status == "up")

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
    def twin(self) -> list[str]:
        page, lines = self.page, []
        origin = page.actor.at if page.actor else None
        for token in page.heroes + page.foes:
            if token.at and token.standing:
                away = (
                    f", {count(distance(origin, token.at), 'pace')} away"
                    if origin and not token.selected
                    else ""
                )
                lines.append(f"{token.name} at {token.square}{away}.")
        squares = defaultdict(list)
        for x, y, tile, _ in sorted(self.tiles):
            for word in describe(tile):
                squares[word].append(square_name((x, y)))
        lines += [f"{word}: {', '.join(names)}." for word, names in squares.items()]
        return lines + [
            f"{z.name} around {square_name((z.x + z.side // 2, z.y + z.side // 2))}." for z in self.zones
        ]
