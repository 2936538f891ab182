"""What a combatant would do next. It proposes a foe's turn at the table, and plays everyone in a forecast."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from rules.core.refusal import Refusal
from rules.fight import going
from rules.fight.sightlines import is_clear
from rules.ground import grid
from rules.ground.grid import Square
from rules.ground.positions import is_open, present
from rules.quickstart.abilities.kinds import CATALOGUE, Action, offers_of, owns
from rules.quickstart.abilities.situations import Shot
from rules.quickstart.fight import attacks, limits, movement
from rules.quickstart.fight.acts import MOST_ORDERS, Order, act_of
from rules.quickstart.fight.position import adjacent, flanks, opposed
from rules.quickstart.fight.vetting import SECONDARY, is_ready, reach_of, vet
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.state import POSTURES, Figure, Hero, Scene

POSTURE_VERBS = {"standing": "Stand up", "crouched": "Crouch", "prone": "Drop prone"}
EFFECT_WORTH = 2  # in damage
STATED = (
    "They go for the enemy with the fewest HP that they can reach, with the attack that should deal the "
    "most.",
    "Those whose best weapon is for melee close in: by a charge if they can, else by a move that flanks and "
    "goes round threatened squares, else by a sprint.",
    "One with no enemy in sight stands up and goes to find one.",
    "A secondary action left over makes a second attack, or else crouches if enemies can shoot and none is "
    "near. The prone stand up.",
)


def worth(shot: Shot) -> float:
    """The damage to expect, less any to friends."""
    total, weapon = 0.0, shot.weapon
    for target in (shot.target, *shot.others):
        aimed = attacks.aim(shot, target)
        exploit = shot.exploit_dice * (weapon.exploit + 1) / 2 if aimed.exploits else 0
        damage = max(0, shot.dice.mean + exploit - attacks.armor_against(shot, target)) + shot.drain.total
        damage += EFFECT_WORTH * (bool(weapon.inflicts) + (shot.expose == 1))
        side = target.up if opposed(shot.actor, target) else -2
        total += side * damage * (aimed.throw.chance or 0) / 100
    return total


def _weigh(scene: Scene, figure: Figure, order: Order) -> float | None:
    try:
        vetted = vet(scene, act_of(figure.id, order))
    except Refusal:
        return None
    assert vetted.use.shot
    return worth(vetted.use.shot) + sum(each.worth(vetted.use.shot) for each in vetted.offers if each.worth)


def _best(scene: Scene, figure: Figure, orders: list[Order]) -> tuple[float, Order] | None:
    weighed = [(value, order) for order in orders if (value := _weigh(scene, figure, order)) is not None]
    return max(weighed, key=lambda pair: pair[0], default=None)


def _sharpened(
    scene: Scene, figure: Figure, best: tuple[float, Order], enemies: list[Figure]
) -> tuple[float, Order]:
    """With the best offer of each group, where one helps."""
    weapon = stats.weapons(scene, figure)[best[1].weapon]
    offers = [each for each in offers_of(figure) if each.take and each.suits(weapon)]
    # The last group first: an effect picks the defence, and only then is a shape worth weighing.
    for group in dict.fromkeys(each.group for each in reversed(offers)):
        base = best[1]
        others: list[str | None] = [enemy.id for enemy in enemies if enemy.id != base.target]
        orders = [
            structs.replace(base, use=(*base.use, each.key), second=second)
            for each in offers
            if each.group == group
            for second in (others if each.wants == "second" else [base.second])
        ]
        best = max(best, _best(scene, figure, orders) or best, key=lambda pair: pair[0])
    return best


def _attack(scene: Scene, figure: Figure, enemies: list[Figure], ability: str = "attack") -> Order | None:
    """On the first of `enemies` that it can attack. A standard action goes on no secondary weapon."""
    secondary = not figure.turn.standard
    weapons = [w for w in stats.weapons(scene, figure).values() if secondary or SECONDARY not in w.traits]
    for enemy in enemies:
        use = (SECONDARY,) if secondary else ()
        orders = [Order(ability=ability, target=enemy.id, weapon=w.key, use=use) for w in weapons]
        found = [best for order in orders if (best := _best(scene, figure, [order]))]
        if sharpened := [_sharpened(scene, figure, each, enemies) for each in found]:
            return max(sharpened, key=lambda pair: pair[0])[1]
    return None


def prefers_melee(scene: Scene, figure: Figure) -> bool:
    weapons = [w for w in stats.weapons(scene, figure).values() if not w.limit and SECONDARY not in w.traits]
    melee, other = (
        max((dice_of(w.damage).mean for w in weapons if (w.kind == "melee") == wanted), default=0)
        for wanted in (True, False)
    )
    return melee > 1.25 * other


def _vantages(
    scene: Scene, figure: Figure, stops: Iterable[Square], goal: Square, reach: int
) -> list[Square]:
    """Those of `stops` from which it could attack that square."""
    foe, near = not isinstance(figure, Hero), (stop for stop in stops if grid.distance(stop, goal) <= reach)
    return [stop for stop in near if is_clear(scene.place, stop, goal, melee=reach == 1, foe=foe)]


def _reach(figure: Figure) -> int:
    return max((reach_of(weapon) or grid.MAX_SIDE for weapon in figure.weapons), default=1)


def _close_in(scene: Scene, figure: Figure, enemies: list[Figure], reach: int) -> Order | None:
    if figure.posture != "standing" or figure.at is None or not figure.turn.secondary:
        return None
    paths = movement.paths(scene, figure, stats.squares(figure), wary=True)
    allies = [f for f in scene.combatants() if f is not figure and present(f) and not opposed(f, figure)]
    for enemy in enemies:
        at = enemy.at
        beside = [ally.at for ally in allies if ally.at and adjacent(scene, ally, enemy)]
        if at and (stops := _vantages(scene, figure, paths, at, reach)):
            best = min(
                stops, key=lambda stop: (not any(flanks(stop, a, at) for a in beside), len(paths[stop]))
            )
            return Order(ability="move", to=best)
    if not scene.the_place().doors:
        return None
    # One who stands right behind a shut door is reached by opening it.
    paths = movement.paths(scene, figure, stats.squares(figure), wary=True, to_doors=True)
    return next((Order(ability="move", to=enemy.at) for enemy in enemies if enemy.at in paths), None)


def _approach(scene: Scene, figure: Figure, enemies: list[Figure]) -> Order | None:
    """As near as it can get, round the walls."""
    start = figure.at
    if start is None or scene.board is None or not (goals := [enemy.at for enemy in enemies if enemy.at]):
        return None
    if is_open(scene.board):
        goals = [min(goals, key=lambda at: grid.distance(start, at))]
    sprints = bool(figure.turn.standard)
    paths = movement.paths(scene, figure, stats.squares(figure) * (2 if sprints else 1), wary=True)

    def vantages(goal: Square) -> list[Square]:
        return _vantages(scene, figure, going.overlooking(scene, goal), goal, _reach(figure))

    best = going.closest(scene, figure, paths, goals, vantages)
    return None if best == start else Order(ability="sprint" if sprints else "move", to=best)


def _forecast_orders(scene: Scene, figure: Figure, *costs: str) -> Iterator[Order]:
    if isinstance(figure, Hero):
        for each in CATALOGUE.values():
            forecast_picks = each.forecast_picks if isinstance(each, Action) and each.cost in costs else None
            if forecast_picks and owns(figure, each) and (picks := forecast_picks(scene, figure)) is not None:
                yield Order(ability=each.key, **picks)


def _ideas(scene: Scene, figure: Figure, enemies: list[Figure]) -> Iterator[Order | None]:
    turn, brawler = figure.turn, prefers_melee(scene, figure)
    engaged = any(adjacent(scene, figure, enemy) for enemy in enemies)
    if turn.swift:
        yield from _forecast_orders(scene, figure, "swift")
    if figure.posture == "prone" or (figure.posture == "crouched" and brawler):
        yield Order(ability="posture", choice="standing")
    if turn.standard:
        yield from _forecast_orders(scene, figure, "standard")
        if brawler and not engaged:
            yield _attack(scene, figure, enemies, "charge")
            yield _close_in(scene, figure, enemies, 1)
        near = (
            [enemy for enemy in enemies if adjacent(scene, figure, enemy)] if brawler and engaged else enemies
        )
        yield _attack(scene, figure, near)
        if figure.posture == "crouched":  # with nobody to shoot at
            yield Order(ability="posture", choice="standing")
        yield _close_in(scene, figure, enemies, _reach(figure))
        yield _approach(scene, figure, enemies)
    elif turn.secondary:
        if brawler and not engaged:
            yield _approach(scene, figure, enemies)
        yield from _forecast_orders(scene, figure, "secondary")
        yield _attack(scene, figure, enemies)
        if not (engaged or brawler) and any(w.kind == "ranged" for enemy in enemies for w in enemy.weapons):
            yield Order(ability="posture", choice="crouched")


def next_order(scene: Scene, figure: Figure, wish: str = "") -> Order | None:
    """None when its turn is best ended. `wish` is the enemy that the Guide wants it to go for."""
    enemies = sorted((f for f in scene.combatants() if opposed(f, figure) and present(f)), key=lambda f: f.hp)
    enemies = [each for each in scene.combatants() if each.id == wish and opposed(each, figure)] or enemies
    ideas = filter(None, _ideas(scene, figure, enemies)) if enemies and figure.up else ()
    return next((order for order in ideas if is_ready(scene, act_of(figure.id, order))), None)


class Step(NamedTuple):
    order: Order
    words: str
    chance: int | None
    at: Square | None  # where it leaves the figure


def propose(scene: Scene, figure_id: str, wish: str = "") -> list[Step]:
    """A whole turn, as if every attack missed."""
    figure = copy.deepcopy(scene.figure(figure_id))  # nobody else changes
    if isinstance(figure, Hero):
        scene = replace(scene, heroes=scene.heroes | {figure_id: figure})
    else:
        scene = replace(scene, foes=scene.foes | {figure_id: figure})
    scene.place = scene.place and structs.replace(scene.place)  # whose doors it may open
    steps: list[Step] = []
    while len(steps) < MOST_ORDERS and (order := next_order(scene, figure, wish)):
        vetted = vet(scene, act_of(figure.id, order))
        use, shot = vetted.use, vetted.use.shot
        posture = next((key for key in POSTURES if key == use.choice), None)
        words = [POSTURE_VERBS[posture] if posture else vetted.action.name]
        words += [f"{use.target.name} with {shot.weapon.name}"] if shot else []
        words += [f"to {grid.square_name(use.path[-1])}"] if use.path and not shot else []
        if vetted.action.provokes and (met := movement.provoked(scene, figure, use.path)):
            words.append(f"(provokes {', '.join(each.name for each in met)})")
        if use.path:
            walk = going.foresee(
                scene, figure, use.path, going.held_against(scene, figure), stops_to_look=False
            )
            walk.open_doors(scene.the_place())
            figure.at = walk.end
            words += ["(opens a door)"] if walk.doors else []
        chance = attacks.aim(shot, use.target).throw.chance if shot else None
        steps.append(Step(order, " ".join(words), chance, figure.at))
        figure.posture = posture or figure.posture
        limits.pay(figure, vetted.cost or "free")
        if shot:
            figure.turn.weapons.append(shot.weapon.key)
            limits.note_use(scene, figure, shot.weapon.key, shot.weapon.limit)
    return steps
