"""Tier 1 talents."""

from rules.core.commands import Choice
from rules.core.facts import Narrated
from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import DAZED, GRAPPLED, PRONE
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.hooks import caps_at, once, spoils_attack
from rules.easyplay.abilities.kinds import Aim, Cost, Standing, ZoneKind, standing_of
from rules.easyplay.abilities.manoeuvres import can_move, still_open
from rules.easyplay.abilities.situations import Attack, Evasion, HeldEffect, Hit, InZone, Speed, Use
from rules.easyplay.abilities.talents.shapes import (
    as_action,
    as_move,
    lay_zone,
    on_hit,
    talent,
    talent_offer,
    then,
    unless_it_passes,
)
from rules.easyplay.facts import Searched
from rules.easyplay.fight import movement, space
from rules.easyplay.fight.harm import hurt
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.checks import roll_check
from rules.easyplay.state import Foe, Play
from rules.fight.abilities import has
from rules.fight.muster import reveal
from rules.ground import grid, positions
from rules.ground.grid import Route, Square
from rules.places.searching import uncover


def _others_in_reach(hit: Hit) -> list[Option]:
    near = [foe for foe in space.standing_foes(hit.scene) if space.in_reach(hit.scene, hit.hero, foe, 1)]
    return [Option(name="", label=foe.name, second=foe.id) for foe in near if foe is not hit.foe]


@on_hit(1, "Cleave", Cost("force", 1), gear.HEAVY, ways=_others_in_reach, futile=None)
def cleave(hit: Hit, way: Option) -> None:
    """2 damage to another foe beside you."""
    hit.afterwards.append(lambda: hurt(hit.play, hit.scene.foe(way.second), Number.of("Cleave", 2)))


@on_hit(1, "Drive Back", Cost("force", 1), gear.HEAVY)
def drive_back(hit: Hit, _: Option) -> None:
    """Push the foe a pace; 2 more damage if a wall stops it."""
    to = grid.behind(hit.hero.at, hit.foe.at) if hit.hero.at and hit.foe.at else None
    then(hit, lambda: movement.push(hit.play, hit.foe, to, Number.of("Driven into a wall", 2)))


@on_hit(1, "Concussive Blow", Cost("force", 1), gear.MELEE)
def concussive_blow(hit: Hit, _: Option) -> None:
    """The foe passes a Might check or is Dazed."""
    then(hit, lambda: unless_it_passes(hit.play, hit.foe, "might", hit.hero, DAZED))


@on_hit(1, "Brutal Force", Cost("force", 1), gear.MELEE)
def brutal_force(hit: Hit, _: Option) -> None:
    """Add your Might to the damage again."""
    hit.damage.add("Brutal Force", hit.hero.might)


@talent(1, "Forage", Cost("force", 1), when="calm")
def forage(play: Play, use: Use) -> None:
    """Outside a fight, find a day’s food for the party."""
    play.tell(Narrated("{who} finds a day’s food for the party."), use.actor)


def _foe_is_engaged(attack: Attack) -> None:
    engaged = any(ally is not attack.hero for ally in space.heroes_beside(attack.scene, attack.foe))
    require(engaged, f"Backstab needs another standing hero beside {attack.foe.name}.", "use")


@talent_offer(1, "Backstab", Cost("reflex", 1), moments=("attack",), weapon=gear.LIGHT, fits=_foe_is_engaged)
def backstab(attack: Attack, _: Option) -> None:
    """Advantage on a Light Melee attack against a foe that another hero stands beside."""
    attack.throw.edge.favour("Backstab")


TRIPPED = Standing("tripped", "Tripped", "Speed 0 until its turn ends.", until="turn-end")
TRIPPED.on(Speed)(caps_at(0))


def _trip(inside: InZone) -> None:
    if isinstance(inside.figure, Foe):
        inside.play.scene.the_fight().zones.remove(inside.zone)
        reveal(inside.play, inside.figure)
        give(inside.play, inside.figure, TRIPPED, this_turn=inside.figure.turn.open)


# With no map nobody enters a square, so the wire catches a picked foe as its turn starts.
TRIPWIRE = ZoneKind(key="tripwire", name="Tripwire", entered=_trip, turn_started=_trip)


def _beside(use: Use) -> list[Square]:
    assert use.actor.at
    scene, at = use.scene, use.actor.at
    squares = space.vantages(scene, use.actor, grid.neighbours(at), at, 1)
    return [s for s in squares if not positions.walled(scene, s) and not positions.occupant(scene, s)]


@talent(1, "Rig Chokepoint", as_action("reflex", 1), squares=_beside, picks_foes=True)
def rig_chokepoint(play: Play, use: Use) -> None:
    """Set a tripwire beside you. The first foe to enter has Speed 0 for that turn."""
    lay_zone(use, TRIPWIRE.key, 0)


BLINDED = Standing("blinded", "Blinded", "Its next attack is evaded with advantage.")
BLINDED.on(Evasion)(once(spoils_attack))


@talent(1, "Blinding Debris", as_action("reflex", 1), aim=Aim("foe", 3), rolls="agility")
def blinding_debris(play: Play, use: Use) -> None:
    """Pass an Agility check, and the next attack of a foe within 3 paces is evaded with advantage."""
    if roll_check(play, use.check):
        give(play, use.foe, BLINDED, use.actor)


def _drag_routes(use: Use) -> dict[Square, Route]:
    found = movement.routes(use.scene, use.actor, movement.whole_move(use.scene, use.actor))
    return {square: route for square, route in found.items() if square != use.target.at}


@talent(
    1,
    "Drag to Safety",
    as_move("reflex", 1),
    aim=Aim("ally", fallen=True),
    ready=can_move,
    squares=_drag_routes,
    fits=lambda use: require(
        has(use.target, PRONE), f"{use.target.name} is neither Prone nor dying.", "target"
    ),
)
def drag_to_safety(play: Play, use: Use) -> None:
    """Move your full Speed, dragging an adjacent ally who is Prone or dying."""
    hero, ally = use.hero, use.friend
    play.tell(Narrated("{who} drags {whom} to safety.", "move"), hero, ally)
    if use.to is None:
        if movement.set_off(play, hero):
            hero.cover = ally.cover = True
            movement.disengage(use.scene, hero, ally)
        return
    if trail := movement.walk(play, hero, still_open(_drag_routes(use).get(use.to)), prepaid=True):
        ally.at = trail[-1]
        positions.make_room(use.scene, ally)


WEAKENED = Standing("weakened", "Weak spot", "The next hit by another hero deals 2 more damage.", stacks=True)


@WEAKENED.on(Attack)
def weakened_on_attack(attack: Attack, held: HeldEffect) -> None:
    if held.effect and held.effect.source != attack.hero.id:
        attack.damage.add("Structural Weakness", 2)
        attack.used_on_hit.append(held)


@talent(1, "Structural Weakness", as_action("rp", 1), aim=Aim("foe", 3), rolls="will")
def structural_weakness(play: Play, use: Use) -> None:
    """Pass a Will check, and an ally’s next hit on a foe within 3 paces deals 2 more damage."""
    if roll_check(play, use.check):
        give(play, use.foe, WEAKENED, use.actor)


@talent(
    1,
    "Prowler’s Eye",
    as_action("rp", 1),
    when="any",
    rolls="will",
    tweak=lambda check: check.throw.edge.favour("Prowler’s Eye"),
    searches=True,
)
def prowlers_eye(play: Play, use: Use) -> None:
    """Pass a Will check, with advantage, to find what is hidden within 3 paces."""
    scene, hero = use.scene, use.hero
    if not roll_check(play, use.check):
        return
    if hero.at and (scene.exploring or positions.mapped(scene, hero)):
        play.tell(Searched(uncover(play, hero)), hero)
    else:
        play.tell(Narrated("The Guide tells {who} of any trap or hazard within 3 paces."), hero)


def _rousable(use: Use) -> list[Choice]:
    held = [Choice(each.key, each.name) for each in (DAZED, PRONE, GRAPPLED) if has(use.target, each)]
    require(held, f"{use.target.name} is not Dazed, Prone or Grappled.", "target")
    return held


@talent(1, "Aggressive Rouse", as_action("rp", 1), when="any", aim=Aim("ally"), choices=_rousable)
def aggressive_rouse(play: Play, use: Use) -> None:
    """End Dazed, Prone or Grappled on an adjacent ally."""
    lift(play, use.target, standing_of(use.choice))


ELEVATED = Standing("elevated", "High ground", "The next ranged attack ignores cover.")


@ELEVATED.on(Attack)
def elevated_on_attack(attack: Attack, held: HeldEffect) -> None:
    if attack.weapon.ranged:
        attack.ignores_cover = True
        attack.used.append(held)


@talent(1, "Elevated Advantage", as_move("rp", 1))
def elevated_advantage(play: Play, use: Use) -> None:
    """Climb up: your next shot ignores cover."""
    give(play, use.actor, ELEVATED)
