"""What is taken out of a scene before a player's page is drawn from it."""

from msgspec import structs

from rules.core.scene import AnyScene
from rules.homebrew.library import Library

UNKNOWN = "?"
HEALTH_WORDS = ((100, "Unhurt"), (51, "Hurt"), (26, "Bloodied"), (1, "Near defeat"), (0, "Down"))


def mask(scene: AnyScene) -> None:
    scene.foes = {foe.id: foe for foe in scene.foes.values() if not foe.hidden}
    for foe in scene.foes.values():
        foe.true_name = UNKNOWN if foe.true_name else ""
        foe.notes = ""
        if foe.true_name:
            foe.picture = foe.emblem = ""
    scene.library, scene.residents = Library(), {}
    for key in [key for key, rule in scene.homebrew.items() if rule.is_secret(scene)]:
        del scene.homebrew[key]
    if scene.fight:
        scene.fight.notes = ""
    if board := scene.board:
        for square, tile in list(board.painted()):
            if tile.hidden:
                board.paint(square, structs.replace(tile, hazard="", hidden=False))


def percent(hp: int, most: int) -> int:
    """Never 0 for the living, nor 100 for the hurt."""
    return 0 if hp <= 0 else 100 if hp >= most else min(99, max(1, round(100 * hp / most)))


def health_band(hp: int, most: int) -> tuple[str, int]:
    """A word for someone's health, and a percentage that gives away no more than the word does."""
    index = next(i for i, (floor, _) in enumerate(HEALTH_WORDS) if percent(hp, most) >= floor)
    return HEALTH_WORDS[index][1], 100 - 25 * index
