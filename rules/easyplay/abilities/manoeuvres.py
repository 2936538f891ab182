"""What anyone can do without a talent."""

from rules.core.commands import choices_of
from rules.core.facts import Narrated, Used
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.conditions import CONCEALED, GRAPPLED, PINNED, PRONE
from rules.easyplay.abilities.effects import consult, give, lift, use_up
from rules.easyplay.abilities.hooks import favours, helps_evasion, once
from rules.easyplay.abilities.kinds import ACTION, MOVE, Aim, Cost, Standing, action
from rules.easyplay.abilities.situations import Attack, Check, Evasion, Going, Use
from rules.easyplay.fight import movement
from rules.easyplay.fight.attacks import prepare_evasion, roll_attack, roll_evasion
from rules.easyplay.fight.harm import revive
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.checks import foe_passes, prepare_check, roll_check
from rules.easyplay.state import ATTRIBUTES, Attribute, Figure, Foe, Hero, Play, Scene
from rules.fight.abilities import has
from rules.ground.grid import Route, Square

STEALTH = "stealth"


@action("Attack", cost=ACTION, weapon=gear.ANY_WEAPON, aim=Aim("foe", None), rolls="attack")
def attack(play: Play, use: Use) -> None:
    """Roll with a weapon’s attribute. A hit deals its flat damage."""
    roll_attack(play, use.attacks[0])


def _evasion(use: Use) -> Evasion:
    return prepare_evasion(use.scene, use.attacker, use.friend)


@action("Attack", source="foe", cost=ACTION, aim=Aim("opponent", None, fallen=True), rolls=_evasion)
def strike(play: Play, use: Use) -> None:
    """The hero rolls Evasion, or takes the foe’s flat damage."""
    assert isinstance(use.rolls[0], Evasion)
    roll_evasion(play, use.rolls[0])


def can_move(use: Use) -> None:
    require(stats.speed(use.scene, use.actor).total, f"{use.actor.name} cannot move: Speed is 0.")


def _has_paces(use: Use) -> None:
    if not movement.paces_left(use.scene, use.actor):
        can_move(use)
        raise Refusal(f"{use.actor.name} has no paces left this turn.", code="cannot-afford")


def reachable(use: Use) -> dict[Square, Route]:
    return movement.routes(use.scene, use.actor, movement.paces_left(use.scene, use.actor), to_doors=True)


def still_open(route: Route | None) -> Route:
    """A route is found again when a waiting move goes on, by which time the way may have closed."""
    if route is None:
        raise Refusal("The way there is no longer open.", code="stale")
    return route


def route_of(use: Use) -> Route:
    return still_open(use.route or (reachable(use).get(use.to) if use.to else None))


@action("Move", source="anyone", map=True, ready=_has_paces, squares=reachable)
def move(play: Play, use: Use) -> None:
    """Walk up to your Speed, in as many legs as you like."""
    movement.walk(play, use.actor, route_of(use))


@action(
    "Move",
    source="anyone",
    map=False,
    ready=_has_paces,
    choices=lambda use: choices_of({"open": "Into the open", "cover": "Into cover"}),
)
def reposition(play: Play, use: Use) -> None:
    """Change position, as far as the Guide says your Speed takes you."""
    actor = use.actor
    actor.turn.walked += min(movement.paces_left(use.scene, actor), stats.speed(use.scene, actor).total)
    if movement.set_off(play, actor):
        actor.cover = use.choice == "cover"
        movement.disengage(use.scene, actor)
        use_up(play, consult(Going(scene=use.scene), actor).used)
        line = "{who} moves into cover." if actor.cover else "{who} moves into the open."
        play.tell(Narrated(line, "move"), actor)
        movement.arrive(play, actor)


def dash_routes(scene: Scene, figure: Figure) -> dict[Square, Route]:
    return movement.routes(scene, figure, movement.paces_left(scene, figure, dashing=True), to_doors=True)


def _can_dash_there(use: Use) -> None:
    if use.to and use.scene.board:
        use.route = dash_routes(use.scene, use.actor).get(use.to)
        require(use.route, "That square is out of reach, or not free.", "to", code="out-of-reach")


@action("Dash", source="anyone", cost=ACTION, ready=can_move, fits=_can_dash_there)
def dash(play: Play, use: Use) -> None:
    """Add your Speed to this turn’s Move."""
    use.actor.turn.dashes += 1
    play.tell(Narrated("{who} dashes.", "move"), use.actor)
    if use.to:
        movement.walk(play, use.actor, route_of(use))


def _has_a_move(use: Use) -> None:
    can_move(use)
    turn = use.actor.turn
    require(not turn.move_spent or turn.dashes, f"{use.actor.name} has given up this turn’s Move.")


@action("Burst Step", cost=Cost("reflex", 1), ready=_has_a_move)
def burst_step(play: Play, use: Use) -> None:
    """One more pace this turn."""
    use.actor.turn.bursts += 1
    play.tell(Narrated("{who} takes a Burst Step (1 Reflex).", "move"), use.actor)


@action("Stand up", source="anyone", when="any", cost=MOVE, during=PRONE.key)
def stand(play: Play, use: Use) -> None:
    """End Prone."""
    lift(play, use.actor, PRONE)


@action("Quick Stand", cost=Cost("reflex", 1), during=PRONE.key)
def quick_stand(play: Play, use: Use) -> None:
    """End Prone, and keep the Move."""
    play.tell(Used(("Quick Stand",), "1 Reflex"), use.actor)
    lift(play, use.actor, PRONE)


def _own_check(use: Use, attribute: Attribute) -> Check | None:
    return prepare_check(use.scene, use.actor, attribute) if isinstance(use.actor, Hero) else None


def _passes(play: Play, use: Use, attribute: Attribute) -> bool:
    if isinstance(use.actor, Foe):
        return foe_passes(play, use.actor, attribute, use.actor)
    return roll_check(play, use.check)


@action(
    "Break free",
    source="anyone",
    when="any",
    cost=ACTION,
    during=GRAPPLED.key,
    rolls=lambda use: _own_check(use, "might"),
)
def break_free(play: Play, use: Use) -> None:
    """Pass a Might check to end Grappled."""
    if _passes(play, use, "might"):
        lift(play, use.actor, GRAPPLED)


@action("Get clear", source="anyone", when="any", cost=MOVE, during=PINNED.key)
def get_clear(play: Play, use: Use) -> None:
    """End Pinned Down safely."""
    lift(play, use.actor, PINNED)


def attribute_of(use: Use) -> Attribute:
    return next((name for name in ATTRIBUTES if name == use.choice), "agility")


@action(
    "Slip away",
    source="anyone",
    cost=Cost(once_a_turn="try to slip away"),
    during=PINNED.key,
    choices=lambda use: choices_of({"agility": "Agility", "will": "Will"}),
    rolls=lambda use: _own_check(use, attribute_of(use)),
)
def slip_away(play: Play, use: Use) -> None:
    """Pass an Agility or Will check to end Pinned Down. Once a turn."""
    if _passes(play, use, attribute_of(use)):
        lift(play, use.actor, PINNED)


GUARDING = Standing(
    "guarding", "Active Guard", "Advantage on Evasion until the next turn starts.", until="turn-start"
)


GUARDING.on(Evasion)(helps_evasion)


@action(
    "Active Guard",
    cost=Cost(action=True, move=True),
    shown=lambda scene, hero: gear.bears_shield(hero),
    ready=lambda use: require(
        gear.shield_in_hand(use.hero), "That needs a shield beside a one-handed weapon."
    ),
)
def active_guard(play: Play, use: Use) -> None:
    """Raise your shield: advantage on every Evasion until your next turn."""
    give(play, use.actor, GUARDING)


ASSISTED = Standing("assisted", "Assisted", "Advantage on the next check or attack.")
ASSISTED.on(Attack, Check)(once(favours))


@action("Assist", when="any", cost=ACTION, aim=Aim("ally"), helps=lambda use: not has(use.target, ASSISTED))
def assist(play: Play, use: Use) -> None:
    """An adjacent ally has advantage on their next check or attack."""
    play.tell(Narrated("{who} assists {whom}.", "ability"), use.actor, use.target)
    give(play, use.target, ASSISTED, use.actor, quietly=True)


@action(
    "Hide",
    when="any",
    cost=ACTION,
    ready=lambda use: require(not has(use.actor, CONCEALED), f"{use.actor.name} is already Concealed."),
    rolls=lambda use: prepare_check(use.scene, use.hero, "agility", stealth=True),
)
def hide(play: Play, use: Use) -> None:
    """Pass an Agility check to be Concealed. Any armour gives disadvantage."""
    if roll_check(play, use.check):
        give(play, use.actor, CONCEALED)


def someone_is_dying(scene: Scene, actor: Figure) -> bool:
    return any(hero.status == "dying" for hero in scene.heroes.values())


def target_is_dying(use: Use) -> None:
    require(use.target.status == "dying", f"{use.target.name} is not dying.", "target")


@action(
    "Stabilise",
    when="any",
    cost=ACTION,
    aim=Aim("ally", fallen=True),
    shown=someone_is_dying,
    fits=target_is_dying,
    rolls="will",
)
def stabilize(play: Play, use: Use) -> None:
    """Pass a Will check to bring an adjacent dying ally round at 1 HP."""
    play.tell(Narrated("{who} tends to {whom}.", "ability"), use.actor, use.target)
    if roll_check(play, use.check) and use.target.status == "dying":
        revive(play, use.friend)


CHECKS = dict([*ATTRIBUTES.items(), (STEALTH, "Stealth")])


@action(
    "Check",
    when="any",
    out_of_turn=True,
    choices=lambda use: choices_of(CHECKS),
    rolls=lambda use: prepare_check(use.scene, use.hero, attribute_of(use), stealth=use.choice == STEALTH),
)
def check(play: Play, use: Use) -> None:
    """Roll an attribute when the Guide asks. Stealth is Agility, with disadvantage in armour."""
    roll_check(play, use.check)


@action("Interact", source="anyone", cost=ACTION)
def interact(play: Play, use: Use) -> None:
    """Pick a lock, pull a lever, or the like."""
    play.tell(Narrated("{who} spends an Action on the surroundings.", "ability"), use.actor)
