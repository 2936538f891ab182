"""Getting about, and the attacks of opportunity that it provokes."""

from collections.abc import Sequence

from rules.core.facts import Moved, Narrated
from rules.core.questions import Option, Question
from rules.core.refusal import why_not
from rules.ground import grid
from rules.ground.grid import Square
from rules.ground.positions import free_squares, present
from rules.quickstart.facts import Gait, Went
from rules.quickstart.fight import attacks, limits
from rules.quickstart.fight.position import adjacent, opposed, roller
from rules.quickstart.fight.reach import Paths, Reach, paths_within
from rules.quickstart.heroes import stats
from rules.quickstart.state import FEET, Figure, Play, Scene, Weapon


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


def blocked(scene: Scene, mover: Figure) -> frozenset[Square | None]:
    return frozenset(each.at for each in scene.combatants() if opposed(each, mover) and present(each))


def taken(scene: Scene, mover: Figure) -> frozenset[Square | None]:
    others = (each for each in scene.combatants() if each is not mover)
    return frozenset(each.at for each in others if each.in_play and not each.secret)


def reach(scene: Scene, mover: Figure, squares: int) -> Reach:
    assert scene.board
    assert mover.at
    walls = scene.board.solid
    return Reach(mover.at, squares, scene.board.size, walls, blocked(scene, mover), taken(scene, mover))


def paths(scene: Scene, mover: Figure, squares: int, *, wary: bool = False) -> Paths:
    """A shortest path to each square that it can stop on. A `wary` mover goes round threats where it can."""
    if scene.board is None or mover.at is None:
        return {}
    # Those beside the start get their chance whatever the path.
    ahead = [each.at for each in threats(scene, mover) if each.at and grid.distance(each.at, mover.at) > 1]
    watched = frozenset(square for at in ahead for square in grid.neighbours(at))
    return paths_within(reach(scene, mover, squares), watched, wary)


def provoked(scene: Scene, mover: Figure, path: Sequence[Square]) -> list[Figure]:
    """Those who would be offered an attack, in the order met."""
    enemies = threats(scene, mover)
    if mover.at is None:
        return [enemy for enemy in enemies if adjacent(enemy, mover)]
    left = [mover.at, *path][:-1]
    met = (enemy for square in left for enemy in enemies if enemy.at and grid.distance(enemy.at, square) <= 1)
    return list({enemy.id: enemy for enemy in met}.values())


def _opportunity(play: Play, enemy: Figure, mover: Figure) -> None:
    scene = play.scene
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


def go(play: Play, mover: Figure, gait: Gait, path: Sequence[Square], *, safely: bool = False) -> bool:
    """Follows a path, or with no map just gets clear. False if an attack stopped it short."""
    scene, posture = play.scene, mover.posture
    play.tell(Went(gait, len(path) * FEET, path[-1] if path else None, tuple(path[:-1])), mover)
    waiting = [] if safely else provoked(scene, mover, path)
    onward: Sequence[Square | None] = path or [mover.at]
    for square in onward:
        for enemy in [each for each in waiting if adjacent(each, mover)]:
            waiting.remove(enemy)
            _opportunity(play, enemy, mover)
            if not mover.up or mover.posture != posture:
                play.tell(Moved("stopped"), mover)
                if mover.at and mover.in_play and mover.at in taken(scene, mover):  # it was passing
                    mover.at = next(free_squares(scene, mover.at), mover.at)
                return False
        mover.at = square
    mover.engaged = []
    for other in scene.combatants():
        other.engaged = [each for each in other.engaged if each != mover.id]
    return True
