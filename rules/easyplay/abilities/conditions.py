"""The five conditions, Concealment, and the marks that the Guide or a natural 1 puts on someone."""

from functools import partial

from rules.easyplay.abilities.effects import lift
from rules.easyplay.abilities.hooks import caps_at, favours, hinders, once, own_roll, spoils_attack
from rules.easyplay.abilities.kinds import Standing
from rules.easyplay.abilities.situations import (
    Arrived,
    Attack,
    Check,
    Evasion,
    FoeCheck,
    Happening,
    HeldEffect,
    Rolling,
    Speed,
)
from rules.easyplay.fight import space

_condition = partial(Standing, kind="condition")
_foe_mark = partial(Standing, kind="mark", source="foe")

PRONE = _condition(
    "prone",
    "Prone",
    "Half Speed. Disadvantage on attacks and on Might and Agility checks. Standing up takes the Move.",
)
DAZED = _condition(
    "dazed",
    "Dazed",
    "Half Speed, and disadvantage on every roll, until the end of the next turn.",
    until="turn-end",
)
GRAPPLED = _condition("grappled", "Grappled", "Speed 0. Breaking free takes an Action and a Might check.")
PINNED = _condition(
    "pinned-down",
    "Pinned Down",
    "Moving costs the pinner’s damage. Spend the Move, or pass a free Agility or Will check, to get clear.",
)
STUNNED = _condition(
    "stunned",
    "Stunned",
    "No Move and no Action until the end of the next turn. Evasion is still rolled.",
    until="turn-end",
    incapacitates=True,
)
CONCEALED = _condition(
    "concealed",
    "Concealed",
    "Safe from attacks beyond one pace; the next attack has advantage. "
    "Ends on attacking, or on stopping in the open.",
)
AILMENTS = (PRONE, DAZED, GRAPPLED, PINNED, STUNNED)

OFF_BALANCE = Standing("off-balance", "Off balance", "Disadvantage on the next Evasion.")
FAVOURED = Standing("favoured", "Guide’s advantage", "Advantage on the next roll.", kind="mark")
HINDERED = Standing("hindered", "Guide’s disadvantage", "Disadvantage on the next roll.", kind="mark")
UNAWARE = _foe_mark("unaware", "Unaware", "Has not noticed the heroes, until it is hurt or attacks.")
SURPRISED = _foe_mark(
    "surprised", "Surprised", "Caught off guard, until its turn starts.", until="turn-start"
)
BEAST = _foe_mark("beast", "Beast", "An animal or a monster, which can be wrestled down.")


def _halve(speed: Speed, held: HeldEffect) -> None:
    speed.halved = held.name


for condition in (PRONE, DAZED):
    condition.on(Speed)(_halve)
    condition.on(Attack)(own_roll(hinders))
PRONE.on(Evasion)(spoils_attack)
DAZED.on(Check, FoeCheck)(hinders)
GRAPPLED.on(Speed)(caps_at(0))
CONCEALED.on(Attack)(own_roll(once(favours)))


@PRONE.on(Check, FoeCheck)
def prone_on_check(check: Check | FoeCheck, held: HeldEffect) -> None:
    if check.attribute != "will":
        check.throw.edge.hinder(held.name)


@DAZED.on(Evasion)
def dazed_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    spoils_attack(evasion, held)
    if held.bearer is evasion.hero:
        evasion.throw.edge.hinder(held.name)


@CONCEALED.on(Evasion)
def concealed_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if held.bearer is evasion.foe:
        evasion.throw.edge.hinder(f"Attacker {held.name}")
        evasion.used.append(held)


@CONCEALED.on(Arrived)
def concealed_on_arrived(arrived: Happening, held: HeldEffect) -> None:
    if not space.in_cover(arrived.scene, held.bearer):
        lift(arrived.play, held.bearer, CONCEALED)


@OFF_BALANCE.on(Evasion)
def off_balance_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if held.bearer is evasion.hero:
        evasion.throw.edge.hinder("Natural 1")
        evasion.used.append(held)


@UNAWARE.on(Evasion)
def unaware_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.used.append(held)


def _granted(rolling: Rolling | FoeCheck, held: HeldEffect, *, helps: bool) -> None:
    own = isinstance(rolling, FoeCheck) or held.bearer is rolling.hero
    if own or isinstance(rolling, Evasion):
        edge = rolling.throw.edge
        (edge.favour if helps == own else edge.hinder)("The Guide")
        rolling.used.append(held)


FAVOURED.on(Attack, Check, Evasion, FoeCheck)(partial(_granted, helps=True))
HINDERED.on(Attack, Check, Evasion, FoeCheck)(partial(_granted, helps=False))
