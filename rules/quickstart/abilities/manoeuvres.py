"""What anyone can do."""

from rules.core.commands import Choice
from rules.core.refusal import Refusal, require
from rules.ground import grid
from rules.ground.grid import Square
from rules.ground.positions import barred, mapped
from rules.quickstart.abilities.effects import OFF_GUARD, SPRINTING, give
from rules.quickstart.abilities.kinds import action, consult
from rules.quickstart.abilities.situations import Charging, Rested, Use
from rules.quickstart.facts import Postured
from rules.quickstart.fight import attacks, limits, movement
from rules.quickstart.fight.harm import vigor_roll
from rules.quickstart.fight.position import adjacent, toe_to_toe
from rules.quickstart.heroes import stats
from rules.quickstart.state import FEET, POSTURES, Figure, Play, Posture

POSTURE_TEXTS: dict[Posture, str] = {
    "standing": "Full speed. Ranged attacks can exploit it.",
    "crouched": "Half speed. Ranged attacks on it take −2, and melee ones +2.",
    "prone": "Only steps. Ranged attacks on it take −4; melee ones take +4, and can exploit it.",
}


@action("attack", "Attack", "A d20 against a defence.", cost="standard", aim="opponent", armed=True)
def attack(play: Play, use: Use) -> None:
    assert use.shot
    attacks.attack(play, use.shot)


def _not_prone(use: Use) -> None:
    require(use.actor.posture != "prone", f"{use.actor.name} is prone, and can only take a 5 ft step.")


def _upright(use: Use) -> None:
    require(
        use.actor.posture == "standing", f"{use.actor.name} is {use.actor.posture}, and must stand first."
    )


def squares_left(mover: Figure) -> int:
    return mover.turn.unspent or stats.squares(mover) // (2 if mover.posture == "crouched" else 1)


@action(
    "move", "Move", "Up to your Speed.", cost="secondary", goes=squares_left, ready=_not_prone, provokes=True
)
def move(play: Play, use: Use) -> None:
    movement.go(play, use.actor, "move", use.path, squares_left(use.actor))


@action(
    "step",
    "5 ft step",
    "One square, which provokes no attack of opportunity.",
    cost="secondary",
    goes=lambda mover: min(1, stats.squares(mover)),
)
def step(play: Play, use: Use) -> None:
    movement.go(play, use.actor, "step", use.path, safely=True)


@action(
    "sprint",
    "Sprint",
    "Up to twice your Speed, with +2 Reflex until your next turn.",
    cost="standard",
    goes=lambda mover: 2 * stats.squares(mover),
    ready=_upright,
    provokes=True,
)
def sprint(play: Play, use: Use) -> None:
    give(play, use.actor, SPRINTING, until=use.actor, quietly=True)
    movement.go(play, use.actor, "sprint", use.path, 2 * stats.squares(use.actor))


def _run_up(use: Use) -> None:
    try:
        _find_run(use)
    except Refusal:
        if not use.under_way:  # else the Guide has moved someone since, and the attack stands
            raise


def _find_run(use: Use) -> None:
    """The shortest clear, straight run that ends beside the target."""
    scene, actor, target = use.scene, use.actor, use.target
    if not (mapped(scene, actor) and actor.at and target.at):
        require(not adjacent(scene, actor, target), f"{target.name} is too near for a charge.", "target")
        return
    start, goal = actor.at, target.at
    least, most = consult(Charging(scene=scene, actor=actor)).run_up, stats.squares(actor)
    run = grid.distance(start, goal) - 1
    require(run >= least, f"A charge needs a run of {least * FEET} ft, and this is {run * FEET}.", "target")
    require(run <= most, f"A charge runs {most * FEET} ft at most, and this is {run * FEET}.", "target")
    blocked, taken = movement.blocked(scene, actor), movement.taken(scene, actor)

    def is_clear(path: list[Square]) -> bool:
        steps = zip([start, *path], path, strict=False)
        return path[-1] not in taken and not any(b in blocked or barred(scene, a, b) for a, b in steps)

    ends = [
        end
        for end in grid.neighbours(goal)
        if grid.distance(start, end) == run and toe_to_toe(scene, end, goal)
    ]
    ends.sort(key=lambda end: (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2)
    for end in ends:
        if is_clear(path := grid.line(start, end)):
            use.path = tuple(path)
            return
    raise Refusal(f"There is no clear, straight run at {target.name}.", "target")


@action(
    "charge",
    "Charge",
    "Run at least 20 ft in a straight line, then attack in melee with +2. Reflex is −2 until your next turn.",
    cost="standard",
    aim="opponent",
    armed=True,
    rushes=True,
    provokes=True,
    ready=_upright,
    fits=_run_up,
    addition=True,
)
def charge(play: Play, use: Use) -> None:
    assert use.shot
    if consult(Charging(scene=play.scene, actor=use.actor)).off_guard:
        give(play, use.actor, OFF_GUARD, until=use.actor, quietly=True)
    if movement.go(play, use.actor, "charge", use.path):
        attacks.attack(play, use.shot)


def _postures(use: Use) -> list[Choice]:
    return [
        Choice(key, name, POSTURE_TEXTS[key], why_not=f"Already {key}." if key == use.actor.posture else "")
        for key, name in POSTURES.items()
    ]


@action("posture", "Change posture", "Stand, crouch or lie prone.", cost="secondary", choices=_postures)
def posture(play: Play, use: Use) -> None:
    use.actor.posture = next(key for key in POSTURES if key == use.choice)
    play.tell(Postured("took", use.actor.posture), use.actor)


def has_endurance(use: Use) -> None:
    limits.must_have_point(use.scene, use.hero, "endurance")


@action(
    "vigor",
    "Vigor roll",
    "Out of combat, spend 1 Endurance to regain your Vigor in HP.",
    owner="hero",
    brief="1 Endurance",
    when="calm",
    ready=has_endurance,
    heals=True,
    unconscious=True,
)
def vigor(play: Play, use: Use) -> None:
    limits.spend_point(play, use.hero, "endurance")
    vigor_roll(play, use.hero, use.hero)
    consult(Rested(scene=play.scene, actor=use.actor, play=play))
