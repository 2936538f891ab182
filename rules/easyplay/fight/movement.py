"""Walking, being pushed, and what lies on the way."""

from functools import partial
from typing import Literal

from rules.core.facts import Moved
from rules.core.modifiers import Number
from rules.easyplay.abilities.conditions import PINNED
from rules.easyplay.abilities.effects import consult, lift, use_up
from rules.easyplay.abilities.kinds import ZONES
from rules.easyplay.abilities.situations import Arrived, Going, Happening, HeldEffect, InZone, SetOff
from rules.easyplay.fight import costs, paths, space
from rules.easyplay.fight.harm import hazard, hurt
from rules.easyplay.fight.offers import ask_guide
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Foe, Hero, Play, Scene
from rules.fight.abilities import has
from rules.ground import positions
from rules.ground.boards import Tile
from rules.ground.grid import Route, Square


@PINNED.on(SetOff)
def pinned_on_set_off(setting_off: Happening, held: HeldEffect) -> None:
    assert held.effect
    lift(setting_off.play, held.bearer, PINNED)
    hurt(setting_off.play, held.bearer, Number.of("Moving while Pinned Down", held.effect.amount))


def paces_left(scene: Scene, figure: Figure, *, dashing: bool = False) -> int:
    turn = figure.turn
    moves = turn.dashes + dashing + (not turn.move_spent)
    speed = moves and stats.speed(scene, figure).total
    if not (speed and moves) or costs.reserved(scene, figure, "move"):
        return 0  # a Burst Step adds to a Move, so it goes with one that is given up
    return max(0, speed * moves + turn.bursts - turn.walked)


def whole_move(scene: Scene, figure: Figure) -> int:
    """The paces of an ability that is paid for with the Move."""
    return stats.speed(scene, figure).total + figure.turn.bursts


def routes(scene: Scene, figure: Figure, paces: int, *, through_foes: bool = False) -> dict[Square, Route]:
    """Where `figure` can stop. A route keeps off the hazards that it knows of, if the paces allow."""
    board, start = scene.board, figure.at
    if board is None or start is None:
        return {}
    going, layout = consult(Going(scene=scene), figure), paths.layout_of(board)
    left, top, right, bottom = start[0] - paces, start[1] - paces, start[0] + paces, start[1] + paces
    blocked: set[Square] = set()
    taken: set[Square] = set()
    for other in scene.combatants():
        # Those too far away to matter are left out, so that a route is found again as they move.
        at = other.at
        if at and left <= at[0] <= right and top <= at[1] <= bottom and positions.present(other):
            if not through_foes and type(other) is not type(figure):
                blocked.add(at)
            elif not (through_foes and isinstance(other, Foe)):
                taken.add(at)
    ways = partial(paths.routes, layout, start, paces, going.obstacle, going.free_climb)
    found = ways(frozenset(blocked)).copy()
    if hazards := layout.seen_hazards if isinstance(figure, Hero) else layout.hazards:
        found |= ways(hazards | blocked)
    for square in taken:
        found.pop(square, None)
    return found


def set_off(play: Play, figure: Figure) -> bool:
    """False if leaving dropped them."""
    play.paid[f"{figure.id}/move"] += 1  # nobody sets off again, or ends the turn, while this waits
    consult(SetOff(scene=play.scene, play=play, figure=figure), figure)
    return figure.up


def walk(play: Play, figure: Figure, route: Route, *, prepaid: bool = False) -> list[Square]:
    """Follow a route until something stops it. Returns the squares left behind, in order.

    A `prepaid` walk has been bought with the whole Move, so a Dash keeps its own paces.
    """
    scene, board = play.scene, play.scene.board
    assert board is not None
    assert figure.at is not None
    if not set_off(play, figure):
        return []
    figure.turn.walked += max(0, route.cost - stats.speed(scene, figure).total) if prepaid else route.cost
    layout = paths.layout_of(board)
    if max(map(layout.height, route.squares)) > layout.height(figure.at):
        use_up(play, consult(Going(scene=scene), figure).used)
    play.tell(Moved(to=route.squares[-1], steps=route.cost, via=route.squares[:-1]), figure)
    trail, suffered = [], set[str]()
    for square in route.squares:
        trail.append(figure.at)
        enter(play, figure, square, suffered)
        stuck = figure.effects and (has(figure, PINNED) or not stats.speed(scene, figure).total)
        if stuck or not figure.up:
            break
    if figure.at != route.squares[-1]:
        play.tell(Moved("stopped"), figure)
        if figure.up:
            positions.make_room(scene, figure)
    arrive(play, figure)
    return trail


def enter(play: Play, figure: Figure, square: Square, suffered: set[str] | None = None) -> None:
    """Step onto a square. Each kind of hazard hurts once in one move."""
    figure.at = square
    board = play.scene.board
    suffered = set() if suffered is None else suffered
    if board and (tile := board.tile(square)).hazard and tile.hazard not in suffered:
        suffered.add(tile.hazard)
        if not figure.secret:
            board.paint(square, Tile(tile.kind, tile.height, tile.hazard))
        hurt(play, figure, hazard(tile.hazard))
    touch_zones(play, figure, "entered")


def disengage(scene: Scene, *figures: Figure) -> None:
    """With no map, those who have moved are no longer toe to toe with anyone."""
    moved = {figure.id for figure in figures}
    for foe in scene.foes.values():
        if foe.id in moved or foe.engaged in moved:
            foe.engaged = None


def arrive(play: Play, figure: Figure) -> None:
    consult(Arrived(scene=play.scene, play=play, figure=figure), figure)
    touch_zones(play, figure, "stopped")


def touch_zones(play: Play, figure: Figure, how: Literal["entered", "turn_started", "stopped"]) -> None:
    zones = play.scene.the_fight().zones
    for zone in zones and list(zones):
        if figure.up and space.in_zone(zone, figure) and (react := getattr(ZONES[zone.key], how)):
            react(InZone(play=play, figure=figure, zone=zone))


def push(play: Play, foe: Foe, to: Square | None, slam: Number) -> None:
    """One pace. A wall stops it and deals `slam`; another combatant, or the map's edge, just stops it."""
    scene = play.scene
    if not foe.up:
        return
    if to is None or foe.at is None or scene.board is None:
        answers = {"open": "Open ground", "wall": "A wall"}
        slammed = ask_guide(play, "push", f"What is behind {foe.name}?", answers, foe) == "wall"
        if not slammed:
            foe.engaged, foe.cover = None, False
            play.tell(Moved("pushed"), whom=foe)
    else:
        slammed = scene.board.holds(to) and positions.barred(scene, foe.at, to)
        if not positions.barred(scene, foe.at, to) and not positions.occupant(scene, to):
            play.tell(Moved("pushed", to), whom=foe)
            enter(play, foe, to)
        elif not slammed:
            play.tell(Moved("not-pushed"), whom=foe)
    if slammed:
        hurt(play, foe, slam)
