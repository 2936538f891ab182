"""What the map says of an attack: flanking, firing into melee, posture and concealment."""

from typing import Any

from msgspec import Struct

from rules.fight import sightlines
from rules.fight.abilities import find
from rules.ground import grid
from rules.ground.boards import WALL
from rules.ground.grid import Square
from rules.ground.positions import Ground, Scale, mapped, present
from rules.quickstart.abilities.effects import EXPOSED, MIST, SMOKE, concealment, shielded
from rules.quickstart.abilities.situations import Shot
from rules.quickstart.state import FEET, POSTURES, Figure, Hero, Scene

FLIPS = ("flanking", "melee", "posture", "concealment", "blind", "exposed", "favour", "hinder")


class Terrain(Ground):
    terrain = {WALL: "Wall", MIST: "Mist", SMOKE: "Smoke"}
    size = (13, 12)
    scale = Scale(FEET, "ft", "ft")
    advice = "A square is 5 ft. Whoever stands in mist is partly concealed, and in smoke completely."

    def hangs_back(self, foe: Any) -> bool:
        return bool(foe.weapons) and foe.weapons[0].kind != "melee"


def opposed(a: Figure, b: Figure) -> bool:
    return type(a) is not type(b)


def roller(figure: Figure) -> str | None:
    """Whom a roll or a question goes to: a hero's player, or else the Guide."""
    return figure.id if isinstance(figure, Hero) else None


def gap(scene: Scene, a: Figure, b: Figure) -> int | None:
    """Squares between two figures, or None where no map says."""
    if a.at is None or b.at is None or not (mapped(scene, a) and mapped(scene, b)):
        return None
    return grid.distance(a.at, b.at)


def toe_to_toe(scene: Scene, a: Square, b: Square) -> bool:
    """Could those on two squares trade blows?"""
    return grid.distance(a, b) <= 1 and sightlines.is_clear(scene.place, a, b, melee=True)


def adjacent(scene: Scene, a: Figure, b: Figure) -> bool:
    """With no map, those who have traded blows since either last moved."""
    if a.at is None or b.at is None:
        return a.id in b.engaged or b.id in a.engaged
    return grid.distance(a.at, b.at) <= 1 and sightlines.is_clear(scene.place, a.at, b.at, melee=True)


def _in_melee_with(scene: Scene, attacker: Figure, target: Figure) -> list[Figure]:
    if not opposed(attacker, target):
        return []
    side = scene.fighters() if attacker.id in scene.heroes else scene.foes.values()
    return [ally for ally in side if ally is not attacker and adjacent(scene, ally, target) and present(ally)]


def flanks(one: Square, other: Square, target: Square) -> bool:
    """Do two squares make a right angle or wider about a third?"""
    x, y = target
    return (one[0] - x) * (other[0] - x) + (one[1] - y) * (other[1] - y) <= 0


class Circumstance(Struct):
    key: str
    name: str
    value: int
    on: bool


def circumstances(shot: Shot, target: Figure) -> list[Circumstance]:
    """Each that could bear on this attack, as the map has it or as it was overruled."""
    scene, kind, found = shot.scene, shot.weapon.kind, []
    flips = shot.flips if target is shot.target else ()

    def weigh(key: str, name: str, value: int, holds: bool) -> bool:
        found.append(Circumstance(key, name, value, holds != (key in flips)))
        return found[-1].on

    if kind != "special":
        allies = _in_melee_with(scene, shot.actor, target)
        here, there = shot.actor.at, target.at
        wide = any(flanks(here, ally.at, there) for ally in allies if here and there and ally.at)
        flanking = weigh("flanking", "Flanking", 2, wide)
        if kind == "ranged":
            weigh("melee", "Firing into melee", -2, bool(allies) and not flanking)
    posture = "standing" if "posture" in flips and kind != "special" else target.posture
    if kind != "special" and target.posture != "standing":
        step = 2 if target.posture == "crouched" else 4
        weigh(
            "posture", f"Target {POSTURES[target.posture].lower()}", step if kind == "melee" else -step, True
        )
    depth = concealment(scene, target)
    name, penalty = ("Completely concealed", -4) if depth == "full" else ("Partly concealed", -2)
    concealed = weigh("concealment", name, 0 if depth and kind == "melee" else penalty, bool(depth))
    if depth and kind == "melee":
        weigh("blind", "Concealed even in melee", penalty, False)
    open_to = "ranged" if posture == "standing" and scene.options.standing_exposed else ""
    by_posture = kind == ("melee" if posture == "prone" else open_to)
    exposed = by_posture or bool(find(target, EXPOSED))
    weigh("exposed", "Exposed", 0, exposed and not shielded(scene, target, concealed=concealed))
    weigh("favour", "In the attacker’s favour", 2, False)
    weigh("hinder", "Against the attacker", -2, False)
    return found
