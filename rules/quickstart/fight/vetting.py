"""The one function that says whether an action may be taken now, and why not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.core.refusal import Missing, Refusal, require
from rules.fight import sightlines
from rules.ground.positions import mapped
from rules.quickstart.abilities.kinds import CATALOGUE, Action, Cost, Offer, owns
from rules.quickstart.abilities.situations import Use
from rules.quickstart.fight import attacks, limits, movement
from rules.quickstart.fight.position import FLIPS, gap, opposed
from rules.quickstart.fight.turns import must_be_idle, must_have_turn
from rules.quickstart.heroes import stats
from rules.quickstart.state import FEET, Figure, Scene, Weapon

if TYPE_CHECKING:
    from rules.quickstart.fight.acts import Act

SECONDARY = "secondary"


@dataclass
class VettedAct:
    """An Act with its ids looked up and its attack prepared."""

    action: Action
    use: Use
    offers: list[Offer]
    cost: Cost | None  # None where time is free


def action_of(key: str) -> Action:
    action = CATALOGUE.get(key)
    if not isinstance(action, Action):
        raise Refusal(f"There is no action called “{key}”.", "ability", code="not-found")
    return action


def applies(scene: Scene, actor: Figure, action: Action) -> bool:
    """Is this action worth a button at all, whether or not it can be afforded?"""
    fighting = scene.in_fight(actor) or actor.id in scene.elsewhere
    timely = action.when in ("any", "fight" if fighting else "calm")
    return owns(actor, action) and timely and (not action.shown or action.shown(scene, actor))


def vet(scene: Scene, act: Act, *, under_way: bool = False) -> VettedAct:
    """Refuses an illegal Act, with `Missing` if it only lacks a pick. This draws the buttons too.

    An Act that is `under_way` was legal when it began, so it is only looked up again.
    """
    actor, action = scene.figure(act.by, "by"), action_of(act.ability)
    use = Use(scene=scene, actor=actor, target=actor, to=act.to, choice=act.choice, under_way=under_way)
    weapon = _weapon(scene, actor, action, act) if action.armed else None
    secondary = weapon is not None and not action.rushes and SECONDARY in (*act.use, *weapon.traits)
    cost: Cost = "secondary" if secondary else action.cost
    if action.key == "move" and actor.turn.unspent:
        cost = "free"
    in_turn = scene.in_fight(actor) and scene.the_fight().phase == actor.id
    offers = _declared(actor, weapon, act) if weapon else []
    if not under_way:
        _must_be_able(use, action)
        if in_turn:
            limits.must_afford(actor, cost)
        for each in limited(action, offers, weapon):
            limits.must_be_unspent(scene, actor, each.key, each.name, each.limit)
        if weapon:
            _must_be_fresh(scene, actor, weapon)
            standard = limits.LIMITS[weapon.limit].standard and SECONDARY not in weapon.traits
            require(not (secondary and standard), f"{weapon.name} takes the standard action.", "use")
    if action.aim:
        use.target = _target(use, action, act.target, "target")
    if not under_way:
        _must_reach(use, action, weapon, use.target)
    if action.goes and mapped(scene, actor):
        _find_path(use, action.goes(actor), wary=act.wary)
    if action.choices and not under_way:
        _must_choose(use, action)
    if action.fits:
        action.fits(use)
    if weapon:
        _load(use, action, act, weapon, offers, secondary)
    return VettedAct(action, use, offers, cost if in_turn else None)


def _must_be_able(use: Use, action: Action) -> None:
    scene, actor = use.scene, use.actor
    require(owns(actor, action), f"{actor.name} does not have {action.name}.")
    require(actor.up or (action.unconscious and actor.in_play), f"{actor.name} is {actor.status}.")
    require(actor.id not in scene.elsewhere, f"{actor.name} is in another fight.")
    if not scene.in_fight(actor):
        require(action.when != "fight", f"{action.name} is for a fight that has started.")
    else:
        require(action.when != "calm", f"{action.name} has to wait until the fight is over.")
        if not action.out_of_turn:
            must_have_turn(scene, actor)
    must_be_idle(scene, actor)
    if action.ready:
        action.ready(use)


def _weapon(scene: Scene, actor: Figure, action: Action, act: Act) -> Weapon:
    weapons = stats.weapons(scene, actor)
    suited = [each for each in weapons.values() if each.kind == "melee" or not action.rushes]
    require(suited, f"{actor.name} has no {'melee weapon' if action.rushes else 'weapon'}.", "weapon")
    weapon = weapons.get(act.weapon) if act.weapon else suited[0]
    if weapon is None:
        raise Refusal(f"{actor.name} has no attack “{act.weapon}” just now.", "weapon")
    require(weapon in suited, f"{action.name} needs a melee weapon.", "weapon")
    return weapon


def _must_be_fresh(scene: Scene, actor: Figure, weapon: Weapon) -> None:
    weapons = stats.weapons(scene, actor) if actor.turn.weapons else {}
    for earlier in filter(None, map(weapons.get, actor.turn.weapons)):
        twice = earlier.family == weapon.family and "swift" not in (*earlier.traits, *weapon.traits)
        require(not twice, f"{earlier.name} has attacked this turn. Only a swift weapon makes both attacks.")


def _declared(actor: Figure, weapon: Weapon, act: Act) -> list[Offer]:
    offers: dict[str, Offer] = {}
    for key in dict.fromkeys(key for key in act.use if key != SECONDARY):
        offer = CATALOGUE.get(key)
        if not (isinstance(offer, Offer) and offer.take and owns(actor, offer)):
            raise Refusal(f"{actor.name} does not have {offer.name if offer else key}.", "use")
        require(offer.suits(weapon), f"{offer.name} does not work with {weapon.name}.", "use")
        require(offer.group not in offers, f"An attack has one {offer.group} at most.", "use")
        offers[offer.group] = offer
    return list(offers.values())


def is_aimed_at(actor: Figure, action: Action, figure: Figure) -> bool:
    if action.aim == "opponent":
        return opposed(actor, figure)
    is_ally = figure is not actor and not opposed(actor, figure)
    return action.aim == "friend" or (action.aim == "ally" and is_ally)


def _target(use: Use, action: Action, target_id: str | None, field: str) -> Figure:
    scene, actor = use.scene, use.actor
    if not target_id and action.aim != "friend":
        raise Missing("Pick a second target." if field == "second" else "Pick a target.", field)
    target = scene.figure(target_id or actor.id, field)
    if not use.under_way:
        require(not target.secret, "That foe is not in this fight.", field, code="not-found")
        aimed = is_aimed_at(actor, action, target) or (field == "picked" and target is not actor)
        require(aimed, f"{action.name} cannot be used on {target.name}.", field)
        apart = scene.in_fight(actor) != scene.in_fight(target) or target.id in scene.elsewhere
        require(not apart, f"{target.name} is not there.", field)
        require(target.in_play, f"{target.name} is {target.status}.", field)
    return target


def reach_of(weapon: Weapon) -> int:
    """In squares; 0 is no limit."""
    return weapon.range // FEET or int(weapon.kind == "melee")


def _must_reach(use: Use, action: Action, weapon: Weapon | None, target: Figure) -> None:
    reach = 0 if action.rushes else reach_of(weapon) if weapon else action.reach
    if not reach and sightlines.is_plain(use.scene.place):
        return
    if not (squares := gap(use.scene, use.actor, target)):
        return
    too_far = 0 < reach < squares
    melee = not (too_far or action.rushes) and (weapon.kind == "melee" if weapon else reach == 1)
    if obstacle := sightlines.between(use.scene, use.actor, target, melee=melee):
        raise Refusal(f"{target.name} {obstacle}", "target", code="out-of-reach")
    if too_far:
        name = weapon.name if weapon else action.name
        text = f"{target.name} is {squares * FEET} ft away, and {name} reaches {reach * FEET} ft."
        raise Refusal(text, "target", code="out-of-reach")


def _find_path(use: Use, squares: int, *, wary: bool) -> None:
    if use.to is None:
        require(any(movement.stops(use.scene, use.actor, squares)), "There is no square to go to.")
        raise Missing("Pick a square.", "to")
    paths = movement.paths(use.scene, use.actor, squares, wary=wary, to_doors=True)
    require(use.to in paths, "That square is too far, or not free.", "to", code="out-of-reach")
    use.path = paths[use.to]


def _must_choose(use: Use, action: Action) -> None:
    assert action.choices
    choices = {choice.value: choice for choice in action.choices(use)}
    if not use.choice:
        reasons = [choice.why_not for choice in choices.values()]
        require(not all(reasons), reasons[0] if reasons else "There is nothing to pick.")
        raise Missing("Pick one.", "choice")
    require(use.choice in choices, f"“{use.choice}” is not one of the choices.", "choice")
    require(not choices[use.choice].why_not, choices[use.choice].why_not, "choice")


def _load(use: Use, action: Action, act: Act, weapon: Weapon, offers: list[Offer], secondary: bool) -> None:
    scene, actor = use.scene, use.actor
    require(set(act.flip) <= set(FLIPS), "There is no such circumstance.", "flip", code="not-found")
    wants = {offer.wants for offer in offers}
    if "second" in wants:
        use.second = _target(use, action, act.second, "second")
        require(use.second is not use.target, "Pick two different targets.", "second")
        if not use.under_way:
            _must_reach(use, action, weapon, use.second)
    if "picked" in wants and not mapped(scene, actor):
        others = [each for each in dict.fromkeys(act.picked) if each != act.target]
        use.picked = [_target(use, action, each, "picked") for each in others]
    use.shot = attacks.prepare(scene, actor, weapon, use.target, secondary=secondary, charging=action.rushes)
    use.shot.flips = act.flip
    for offer in offers:
        assert offer.take
        offer.take(use.shot, use)


def limited(action: Action, offers: list[Offer], weapon: Weapon | None) -> list[Action | Offer | Weapon]:
    return [action, *offers, weapon] if weapon else [action]


def is_ready(scene: Scene, act: Act) -> bool:
    try:
        vet(scene, act)
    except Refusal:
        return False
    return True
