"""Tier 2 talents paid in Reflex."""

from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.conditions import CONCEALED, GRAPPLED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.kinds import MOVE, Aim, Cost, Standing, action
from rules.easyplay.abilities.manoeuvres import can_move
from rules.easyplay.abilities.situations import Attack, Evasion, FoeDamage, HeldEffect, Hit, Speed, Use
from rules.easyplay.abilities.talents.shapes import (
    as_action,
    as_move,
    on_hit,
    talent,
    talent_offer,
    then,
    unless_it_passes,
)
from rules.easyplay.abilities.talents.tier2_force import flatten
from rules.easyplay.fight import movement, space
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.checks import roll_check
from rules.easyplay.state import Foe, Play
from rules.fight.abilities import has
from rules.ground import grid, positions
from rules.ground.grid import Route, Square
from rules.text.words import listed

IRON = Standing(
    "iron", "Iron Stance", "The next Evasion succeeds, if it comes before the next turn.", until="turn-start"
)


@IRON.on(Evasion)
def iron_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.certain = held


@talent(
    2,
    "iron-stance",
    "Iron Stance",
    "Your next Evasion before your next turn succeeds.",
    as_action("reflex", 2),
)
def iron_stance(play: Play, use: Use) -> None:
    give(play, use.actor, IRON)


SURGING = Standing("surging", "Adrenaline Surge", "Double Speed this turn.", until="turn-end")


@SURGING.on(Speed)
def surging_on_speed(speed: Speed, held: HeldEffect) -> None:
    speed.doubled = held.name


def _can_surge(use: Use) -> None:
    can_move(use)
    require(not has(use.actor, SURGING), "Speed is already doubled this turn.")


@talent(
    2,
    "adrenaline-surge",
    "Adrenaline Surge",
    "Double your Speed this turn.",
    Cost("reflex", 2),
    ready=_can_surge,
)
def adrenaline_surge(play: Play, use: Use) -> None:
    give(play, use.actor, SURGING, this_turn=True)


@on_hit(
    2,
    "nerve-strike",
    "Nerve Strike",
    "the foe passes a Might check or is Grappled.",
    Cost("reflex", 2),
    gear.LIGHT_OR_UNARMED,
)
def nerve_strike(hit: Hit, _: Option) -> None:
    then(hit, lambda: unless_it_passes(hit.play, hit.foe, "might", hit.hero, GRAPPLED))


@talent_offer(
    2,
    "shadow-strike",
    "Shadow Strike",
    "An attack from Concealment has advantage and deals 2 more damage.",
    Cost("reflex", 2),
    moments=("attack",),
    fits=lambda attack: require(has(attack.hero, CONCEALED), "Shadow Strike needs Concealment.", "use"),
)
def shadow_strike(attack: Attack, _: Option) -> None:
    attack.throw.edge.favour("Shadow Strike")
    attack.damage.add("Shadow Strike", 2)


def _charges(use: Use) -> dict[Square, Route]:
    """Routes that may cross foes. One that ends on a foe needs room to push it."""
    scene, hero = use.scene, use.hero

    def can_end(route: Route) -> bool:
        end, before = route.squares[-1], (hero.at, *route.squares)[-2]
        assert before
        beyond = grid.behind(before, end)
        stuck = positions.barred(scene, end, beyond) or positions.occupant(scene, beyond)
        return not (positions.occupant(scene, end) and stuck)

    found = movement.routes(scene, hero, movement.whole_move(scene, hero), through_foes=True)
    return {square: route for square, route in found.items() if can_end(route)}


def _run_through(use: Use) -> str:
    route = _charges(use).get(use.to) if use.to else None
    names = [foe.name for foe in space.standing_foes(use.scene) if route and foe.at in route.squares]
    return f"Runs through {listed(names) or 'nobody'}." if route else ""


@talent(
    2,
    "linebreaker",
    "Linebreaker",
    "Move through foes, pushing each a pace; 2 damage to any that a wall stops.",
    as_move("reflex", 2),
    ready=can_move,
    squares=_charges,
    picks_foes=True,
    outlook=_run_through,
)
def linebreaker(play: Play, use: Use) -> None:
    hero, scene = use.hero, use.scene
    pushes: list[tuple[Foe, Square | None]] = [(foe, None) for foe in use.picked if isinstance(foe, Foe)]
    if use.to is None:
        if not movement.set_off(play, hero):
            return
        hero.cover = False
        movement.arrive(play, hero)
    elif route := _charges(use).get(use.to):
        in_the_way = {foe.at: foe for foe in space.standing_foes(scene)}
        trail = movement.walk(play, hero, route, prepaid=True)
        steps = zip(trail, route.squares, strict=False)
        pushes = [(in_the_way[end], grid.behind(start, end)) for start, end in steps if end in in_the_way]
    else:
        raise Refusal("The way there is no longer open.", code="stale")
    for foe, to in reversed(pushes):  # the farthest first, to make room for the one before it
        movement.push(play, foe, to, Number.of("Slammed into a wall", 2))
    positions.make_room(scene, hero)


@talent(
    2,
    "rig-trap",
    "Rig Trap",
    "Pass an Agility check, and a foe within 3 paces takes 6 damage and is Prone.",
    as_action("reflex", 2),
    aim=Aim("foe", 3),
    rolls="agility",
)
def rig_trap(play: Play, use: Use) -> None:
    if roll_check(play, use.check):
        flatten(play, use.foe, Number.of("Rig Trap", 6))


DISARMED = Standing("disarmed", "Disarmed", "Deals 1 damage until it spends a Move on its weapon.")


@DISARMED.on(FoeDamage)
def disarmed_on_foe_damage(threat: FoeDamage, held: HeldEffect) -> None:
    threat.damage.at_most(held.name, 1)


@DISARMED.on(Evasion)
def disarmed_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.caps[held.name] = 1


@action("rearm", "Pick up weapon", "End Disarmed.", source="foe", cost=MOVE, during=DISARMED.key)
def rearm(play: Play, use: Use) -> None:
    lift(play, use.actor, DISARMED)


@on_hit(
    2,
    "sunder-disarm",
    "Sunder / Disarm",
    "3 more damage, or the foe deals 1 damage until it spends a Move on its weapon.",
    Cost("reflex", 2),
    gear.MELEE,
    ways=lambda hit: [
        Option(name="", label="+3 damage", choice="damage"),
        Option(name="", label="disarm", choice="disarm"),
    ],
)
def sunder_disarm(hit: Hit, way: Option) -> None:
    if way.choice == "damage":
        hit.damage.add("Sunder", 3)
    else:
        then(hit, lambda: give(hit.play, hit.foe, DISARMED, hit.hero))
