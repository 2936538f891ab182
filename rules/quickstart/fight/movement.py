"""Getting about, and the attacks of opportunity that it provokes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.core.facts import Moved, Narrated
from rules.core.questions import Option, Question
from rules.core.refusal import why_not
from rules.fight import going
from rules.fight.muster import give_number
from rules.ground import grid
from rules.ground.grid import Square
from rules.ground.positions import free_squares, present
from rules.ground.routes import Floor
from rules.quickstart.facts import Gait, Went
from rules.quickstart.fight import attacks, limits
from rules.quickstart.fight.position import adjacent, opposed, roller, toe_to_toe
from rules.quickstart.heroes import stats
from rules.quickstart.state import FEET, Figure, Foe, Hero, Play, Scene, Weapon

Paths = dict[Square, tuple[Square, ...]]

_STEP = 100  # the price of a square, against 1 for leaving a threatened one


def melee_weapons(scene: Scene, figure: Figure) -> list[Weapon]:
    """Those that it could strike with now."""
    return [
        weapon
        for weapon in stats.weapons(scene, figure).values()
        if weapon.kind == "melee"
        and not why_not(limits.must_be_unspent, scene, figure, weapon.key, weapon.name, weapon.limit)
    ]


def threats(scene: Scene, mover: Figure) -> list[Figure]:
    if mover.secret:
        return []
    enemies = [each for each in scene.combatants() if opposed(each, mover) and present(each)]
    return [enemy for enemy in enemies if melee_weapons(scene, enemy)]


def threatened(scene: Scene, enemies: list[Figure]) -> list[Square]:
    places = (enemy.at for enemy in enemies if enemy.at)
    return [square for at in places for square in grid.neighbours(at) if toe_to_toe(scene, at, square)]


def blocked(scene: Scene, mover: Figure) -> frozenset[Square]:
    """The squares that it cannot pass."""
    enemies = (each for each in going.heeded(scene, mover) if opposed(each, mover))
    return frozenset(each.at for each in enemies if each.at and present(each))


def taken(scene: Scene, mover: Figure) -> frozenset[Square]:
    """The squares that it cannot stop on."""
    others = (each for each in going.heeded(scene, mover) if each is not mover)
    return frozenset(each.at for each in others if each.at and each.in_play and not each.secret)


def stops(scene: Scene, mover: Figure, squares: int) -> Iterator[Square]:
    """Nearest first, and only as asked for. A page wants these often, and paths seldom."""
    assert mover.at
    closed = taken(scene, mover) | {mover.at}
    reached = going.floor_for(scene, mover).spread([mover.at], squares, blocked(scene, mover))
    return (square for square, _ in reached if square not in closed)


class Caution(Struct, frozen=True):
    """A `routes.Price`. A shut door takes one more square."""

    watched: frozenset[Square] = frozenset()
    strict: bool = False  # it leaves no watched square

    def __call__(self, here: Square, there: Square, doors: int) -> int | None:
        watched = here in self.watched
        return None if watched and self.strict else _STEP * (1 + doors) + watched


@lru_cache(maxsize=8)
def _paths(floor: Floor, start: Square, squares: int, closed: frozenset[Square], caution: Caution) -> Paths:
    budget = (squares + 1) * _STEP - 1
    found = floor.find(start, budget, closed, Caution(caution.watched))
    if caution.strict and any(route.cost % _STEP for route in found.values()):
        found |= floor.find(start, budget, closed, caution)
    return {square: route.squares for square, route in found.items()}


def paths(scene: Scene, mover: Figure, squares: int, *, wary: bool = False, to_doors: bool = False) -> Paths:
    """A shortest path to each square that it can stop on. A `wary` mover goes round threats where it can.

    `to_doors` adds the square of each enemy right behind a shut door: that move ends by opening it.
    """
    if scene.board is None or (start := mover.at) is None:
        return {}
    closed, full = blocked(scene, mover), taken(scene, mover)
    # Those beside the start get their chance whatever the path.
    near = {at for at in closed if grid.distance(at, start) <= squares}
    ahead = [each for each in threats(scene, mover) if each.at in near and not adjacent(scene, each, mover)]
    caution = Caution(frozenset(threatened(scene, ahead)), wary)
    found = _paths(going.floor_for(scene, mover), start, squares, closed, caution).copy()
    for square in full & found.keys():
        if not (to_doors and square in closed and full.isdisjoint(found[square][-2:-1])):
            del found[square]
    return found


def provoked(scene: Scene, mover: Figure, path: Sequence[Square]) -> list[Figure]:
    """Those who would be offered an attack, in the order met."""
    enemies = threats(scene, mover)
    if mover.at is None:
        return [enemy for enemy in enemies if adjacent(scene, enemy, mover)]
    left = [mover.at, *path][:-1]
    met = (enemy for square in left for enemy in enemies if enemy.at and toe_to_toe(scene, enemy.at, square))
    return list({enemy.id: enemy for enemy in met}.values())


def _opportunity(play: Play, enemy: Figure, mover: Figure) -> None:
    scene = play.scene
    for figure in (enemy, mover):
        if isinstance(figure, Foe):  # first seen on this move, its letter would tell players of the others
            give_number(scene, figure)
    shots = {
        w.key: attacks.prepare(scene, enemy, w, mover, secondary=True) for w in melee_weapons(scene, enemy)
    }
    options = [Option(name="plain", label="Let them go")]
    for key, shot in shots.items():
        chance = attacks.aim(shot, mover).throw.chance
        cost = " · ".join(filter(None, [str(shot.dice), limits.LIMITS[shot.weapon.limit].text]))
        options.append(
            Option(name="opportunity", label=shot.weapon.name, choice=key, chance=chance, cost=cost)
        )
    prompt = f"{mover.name} is leaving {enemy.name}’s reach. Attack of opportunity?"
    question = Question(
        moment="opportunity", who=roller(enemy), prompt=prompt, options=options, optional=True
    )
    if picked := shots.get(play.ask(question, enemy).choice or ""):
        play.tell(Narrated("{who} makes an attack of opportunity.", "ability"), enemy, mover)
        limits.note_use(scene, enemy, picked.weapon.key, picked.weapon.limit)
        attacks.attack(play, picked)


def go(
    play: Play, mover: Figure, gait: Gait, path: Sequence[Square], squares: int = 0, *, safely: bool = False
) -> bool:
    """Follows a path, or with no map just gets clear. False if it was stopped short.

    A hero who stops at a door or at a new sight keeps what is left of `squares`.
    """
    scene, posture, walk = play.scene, mover.posture, None
    if path:
        held = going.held_against(scene, mover)
        walk = going.foresee(scene, mover, path, held, stops_to_look=gait != "charge")
        path = walk.squares
    if path and scene.the_place().fog and not isinstance(mover, Hero):  # the fog trims this to what was seen
        play.tell(Moved(to=path[-1], steps=len(path), via=tuple(path[:-1])), mover)
    elif path or not walk:
        play.tell(Went(gait, len(path) * FEET, path[-1] if path else None, tuple(path[:-1])), mover)
    mover.turn.unspent, waiting = 0, [] if safely else threats(scene, mover)
    onward: Iterable[Square | None] = walk.steps(play, mover) if walk else [mover.at]
    for square in onward:
        for enemy in [each for each in waiting if adjacent(scene, each, mover)]:
            waiting.remove(enemy)
            _opportunity(play, enemy, mover)
            if not mover.up or mover.posture != posture:
                play.tell(Moved("stopped"), mover)
                _stand_aside(scene, mover)
                return False
        mover.at = square
    mover.engaged = []
    for other in scene.combatants():
        other.engaged = [each for each in other.engaged if each != mover.id]
    if walk and isinstance(mover, Hero) and (walk.cut or going.is_at_a_door(scene, mover)):
        mover.turn.unspent = max(0, squares - walk.cost(Caution(), _STEP) // _STEP)
    if not (walk and walk.cut):
        return True
    if not walk.ends_at_a_door:
        play.tell(Moved("stopped"), mover)
    _stand_aside(scene, mover)
    return False


def _stand_aside(scene: Scene, mover: Figure) -> None:
    """For one who was stopped in passing another."""
    if mover.at and mover.in_play and mover.at in taken(scene, mover):
        mover.at = next(free_squares(scene, mover.at), mover.at)
