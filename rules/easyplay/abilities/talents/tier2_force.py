"""Tier 2 talents paid in Force."""

from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.easyplay.abilities.conditions import PRONE, spoils_attack
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.kinds import ACTION, Aim, Area, Cost, Standing, ZoneKind, action
from rules.easyplay.abilities.situations import (
    Attack,
    Evasion,
    FightEnd,
    FoeCheck,
    Happening,
    HeldEffect,
    Hit,
    InZone,
    Rolling,
    Speed,
    Use,
)
from rules.easyplay.abilities.talents.shapes import (
    adds_to_next_hit,
    as_action,
    lay_zone,
    on_hit,
    talent,
    then,
)
from rules.easyplay.fight.harm import hurt, regain
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.checks import foe_passes
from rules.easyplay.state import Foe, Play


def flatten(play: Play, foe: Foe, damage: Number) -> None:
    hurt(play, foe, damage)
    if foe.up:
        give(play, foe, PRONE)


@talent(
    2,
    "heave",
    "Heave",
    "A foe within 2 paces passes an Agility check, or takes 4 damage and is Prone.",
    as_action("force", 2),
    aim=Aim("foe", 2),
)
def heave(play: Play, use: Use) -> None:
    if not foe_passes(play, use.foe, "agility", use.actor):
        flatten(play, use.foe, Number.of("Heave", 4))


CRIPPLED = Standing(
    "crippled", "Crippled", "Heroes attack it and evade it with advantage, until it spends an Action."
)


@CRIPPLED.on(Attack, Evasion)
def crippled_on_attack(rolling: Rolling, held: HeldEffect) -> None:
    rolling.throw.edge.favour("Foe Crippled")


@action("recover", "Recover", "End Crippled.", source="foe", cost=ACTION, during=CRIPPLED.key)
def recover(play: Play, use: Use) -> None:
    lift(play, use.actor, CRIPPLED)


@on_hit(
    2,
    "cripple-target",
    "Cripple Target",
    "heroes attack and evade that foe with advantage until it spends an Action.",
    Cost("force", 2),
    gear.MELEE,
)
def cripple_target(hit: Hit, _: Option) -> None:
    then(hit, lambda: give(hit.play, hit.foe, CRIPPLED, hit.hero))


HAMSTRUNG = Standing("hamstrung", "Hamstrung", "Speed 1 for the rest of the fight.")


@HAMSTRUNG.on(Speed)
def hamstrung_on_speed(speed: Speed, held: HeldEffect) -> None:
    speed.caps[held.name] = 1


@on_hit(
    2,
    "hamstring",
    "Hamstring",
    "the foe has Speed 1 for the rest of the fight.",
    Cost("force", 2),
    gear.MELEE,
)
def hamstring(hit: Hit, _: Option) -> None:
    then(hit, lambda: give(hit.play, hit.foe, HAMSTRUNG, hit.hero))


CHOKING = Standing("choking", "Choking", "Its attacks this turn are evaded with advantage.", until="turn-end")
CHOKING.on(Evasion)(spoils_attack)


@CHOKING.on(FoeCheck)
def choking_on_foe_check(check: FoeCheck, held: HeldEffect) -> None:
    check.throw.edge.hinder(held.name)


def _choke(inside: InZone) -> None:
    if isinstance(inside.figure, Foe):
        give(inside.play, inside.figure, CHOKING, this_turn=True)


CLOUD = ZoneKind(key="cloud", name="Noxious cloud", turn_started=_choke)


@talent(
    2,
    "noxious-irritant",
    "Noxious Irritant",
    "A 1-pace cloud within 3 paces, for the fight. Foes that start a turn in it are evaded with advantage.",
    as_action("force", 2),
    area=Area(1, 3, "foes"),
)
def noxious_irritant(play: Play, use: Use) -> None:
    lay_zone(use, CLOUD.key, 1)


STIMULATED = adds_to_next_hit(
    Standing("stimulated", "Stimulated", "The next hit deals 2 more damage.", stacks=True), 2
)
CRASH = Standing(
    "crash", "Crash to come", "2 damage when the fight ends, leaving at least 1 HP.", stacks=True
)


@CRASH.on(FightEnd)
def crash_on_fight_end(ending: Happening, held: HeldEffect) -> None:
    if held.bearer.up:
        hurt(
            ending.play,
            held.bearer,
            Number.of("Stimulant crash", 2).at_most("Leaves 1 HP", held.bearer.hp - 1),
        )


@talent(
    2,
    "potent-stimulant",
    "Potent Stimulant",
    "You or an adjacent ally gain 1 RP and 2 damage on the next hit, then take 2 damage when the fight ends.",
    as_action("force", 2),
    aim=Aim("friend"),
)
def potent_stimulant(play: Play, use: Use) -> None:
    regain(play, use.friend, "rp", 1)
    give(play, use.target, STIMULATED, use.actor)
    give(play, use.target, CRASH, use.actor, quietly=True)
