"""What an Easy Play map is made of."""

from rules.easyplay.fight import space
from rules.easyplay.heroes import stats
from rules.easyplay.state import Foe, Scene
from rules.ground.boards import Board, Tile
from rules.ground.grid import Square
from rules.ground.positions import Ground, Scale


class Terrain(Ground):
    terrain = space.TERRAIN
    hazards = space.HAZARDS
    heights = True
    scale = Scale(1, "pace", "paces")
    advice = "Doors, rubble, water and each pace of height cost one extra pace."

    def new_board(self, size: Square) -> Board:
        """Open ground, with a little cover on each side and rubble between."""
        board, (width, height) = Board(size), size
        if min(size) >= 8:
            for square in ((2, height - 4), (width - 3, height - 4), (2, 3), (width - 3, 3)):
                board.paint(square, Tile(space.COVER))
            for square in ((1, height // 2 - 1), (width - 2, height // 2)):
                board.paint(square, Tile(space.RUBBLE))
        return board

    def hangs_back(self, foe: Foe) -> bool:
        return stats.foe_reach(foe) > 1 or foe.tier == "boss"

    def losing_map(self, scene: Scene) -> None:
        for zone in scene.the_fight().zones:
            zone.caught = [figure.id for figure in scene.combatants() if space.in_zone(scene, zone, figure)]
            zone.centre = None
        for figure in scene.combatants():
            figure.cover = space.in_cover(scene, figure)

    def erased(self, scene: Scene, squares: set[Square]) -> None:
        if fight := scene.fight:
            fight.zones = [zone for zone in fight.zones if zone.centre not in squares]
