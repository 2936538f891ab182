"""Walking, being pushed, and what lies on the way."""

from typing import Literal

from rules.core.facts import Moved, Sprung
from rules.core.modifiers import Number
from rules.easyplay.abilities.conditions import PINNED
from rules.easyplay.abilities.effects import consult, lift, use_up
from rules.easyplay.abilities.kinds import ZONES
from rules.easyplay.abilities.situations import Arrived, Going, Happening, HeldEffect, InZone, SetOff
from rules.easyplay.fight import costs, space
from rules.easyplay.fight.footing import Footing, surface_of
from rules.easyplay.fight.harm import hazard, hurt
from rules.easyplay.fight.offers import ask_guide
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Foe, Hero, Play, Scene
from rules.fight import going, sightlines
from rules.fight.abilities import has
from rules.ground import positions
from rules.ground.boards import Board, Tile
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


def _footing(scene: Scene, figure: Figure, board: Board) -> Footing:
    assert figure.at
    gait, surface = consult(Going(scene=scene), figure), surface_of(board)
    return Footing(surface, gait.obstacle, gait.free_climb and surface.height(figure.at) + gait.free_climb)


def routes(
    scene: Scene, figure: Figure, paces: int, *, through_foes: bool = False, to_doors: bool = False
) -> dict[Square, Route]:
    """Where `figure` can stop. A route keeps off the hazards that it knows of, if the paces allow.

    `to_doors` adds the square of each opponent right behind a shut door: that walk ends by opening it.
    """
    if scene.board is None or (start := figure.at) is None:
        return {}
    left, top, right, bottom = start[0] - paces, start[1] - paces, start[0] + paces, start[1] + paces
    blocked: set[Square] = set()
    taken: set[Square] = set()
    for other in going.heeded(scene, figure):
        # Those too far away to matter are left out, so that a route is found again as they move.
        at = other.at
        if at and left <= at[0] <= right and top <= at[1] <= bottom and positions.present(other):
            if through_foes and other.id in scene.foes:
                continue
            (taken if type(other) is type(figure) else blocked).add(at)
    known = going.as_known_to(scene, figure)
    floor, footing = going.floor_for(scene, figure, known), _footing(scene, figure, known)
    found = floor.routes(start, paces, frozenset(blocked), footing).copy()
    if hazards := footing.surface.seen_hazards if isinstance(figure, Hero) else footing.surface.hazards:
        found |= floor.routes(start, paces, hazards | blocked, footing)
    for square in blocked & found.keys():
        if not to_doors or taken.intersection(found[square].squares[-2:]):
            del found[square]
    for square in taken:
        found.pop(square, None)
    return found


def set_off(play: Play, figure: Figure) -> bool:
    """False if leaving dropped them."""
    play.paid[f"{figure.id}/move"] += 1  # nobody sets off again, or ends the turn, while this waits
    consult(SetOff(scene=play.scene, play=play, figure=figure), figure)
    return figure.up


def walk(
    play: Play, figure: Figure, route: Route, *, prepaid: bool = False, through_foes: bool = False
) -> list[Square]:
    """Follow a route until something stops it. Returns the squares left behind, in order.

    A `prepaid` walk has been bought with the whole Move, so a Dash keeps its own paces.
    """
    scene = play.scene
    ahead = going.foresee(
        scene, figure, route.squares, () if through_foes else going.held_against(scene, figure)
    )
    if ahead.squares and not set_off(play, figure):
        return []
    cost = route.cost
    if ahead.cut or ahead.doors:
        footing = _footing(scene, figure, scene.the_place())
        cost = min(cost, ahead.cost(footing, footing.obstacle))
    figure.turn.walked += max(0, cost - stats.speed(scene, figure).total) if prepaid else cost
    if ahead.squares:
        height = surface_of(scene.the_place()).height
        if max(map(height, ahead.squares)) > height(ahead.start):
            use_up(play, consult(Going(scene=scene), figure).used)
        play.tell(Moved(to=ahead.end, steps=cost, via=tuple(ahead.squares[:-1])), figure)
    trail, suffered = [], set[str]()
    for square in ahead.steps(play, figure):
        assert figure.at
        trail.append(figure.at)
        enter(play, figure, square, suffered)
        stuck = figure.effects and (has(figure, PINNED) or not stats.speed(scene, figure).total)
        if stuck or not figure.up:
            break
    if figure.at != route.squares[-1]:
        if not (figure.at == ahead.end and ahead.ends_at_a_door):
            play.tell(Moved("stopped"), figure)
        if figure.up:
            positions.make_room(scene, figure)
    arrive(play, figure)
    return trail


def enter(play: Play, figure: Figure, square: Square, suffered: set[str] | None = None) -> None:
    """Step onto a square, in a fight or out of one. Each kind of hazard hurts once in one move."""
    figure.at = square
    board = play.scene.board
    suffered = set() if suffered is None else suffered
    if board and (tile := board.tile(square)).hazard and (tile.trap or tile.hazard not in suffered):
        suffered.add(tile.hazard)
        if tile.trap:
            board.paint(square, Tile(tile.kind, tile.height))
            play.tell(Sprung(), figure)
        elif tile.hidden and not (figure.secret or sightlines.unseen(play.scene, figure)):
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
    zones = play.scene.fight.zones if play.scene.fight else []
    for zone in zones and list(zones):
        if figure.up and space.in_zone(play.scene, zone, figure) and (react := getattr(ZONES[zone.key], how)):
            react(InZone(play=play, figure=figure, zone=zone))


def is_free_step(scene: Scene, start: Square, to: Square) -> bool:
    bystander = any(each.at == to and positions.present(each) for each in scene.residents.values())
    return not (positions.barred(scene, start, to) or bystander or positions.occupant(scene, to))


def push(play: Play, foe: Foe, to: Square | None, slam: Number) -> None:
    """One pace. A wall or shut door stops it and deals `slam`; a figure, or the map's edge, just stops it."""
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
        slammed = positions.barred(scene, foe.at, to) and scene.board.holds(to)
        if is_free_step(scene, foe.at, to):
            play.tell(Moved("pushed", to), whom=foe)
            enter(play, foe, to)
        elif not slammed:
            play.tell(Moved("not-pushed"), whom=foe)
    if slammed:
        hurt(play, foe, slam)
