"""The order of turns."""

from rules.quickstart.state import Figure, Hero, Scene


def lineup(scene: Scene) -> list[Figure]:
    return sorted(
        scene.combatants(), key=lambda f: (-f.rolled, -f.agility, not isinstance(f, Hero), f.listed)
    )


def turns_until(scene: Scene, figure_id: str) -> int:
    """How many turns start up to and with that figure's next. For whoever is acting, it is a whole round."""
    order = [each.id for each in lineup(scene)]
    if figure_id not in order:
        return 0
    phase = scene.the_fight().phase
    now = order.index(phase) if phase in order else -1
    return (order.index(figure_id) - now - 1) % len(order) + 1
