"""Standing effects: who has them, what they say, and when they end."""

from functools import cache
from typing import TypeVar

from rules.core.dice import Roll, Throw
from rules.core.facts import Affected
from rules.easyplay.abilities.kinds import CATALOGUE, Standing, standing_of, standings
from rules.easyplay.abilities.situations import HeldEffect, Situation
from rules.easyplay.names import NAMES, kind_name
from rules.easyplay.state import Effect, Figure, Foe, Hero, Play, Scene, Until
from rules.fight import abilities
from rules.fight.abilities import Hook, has, remove

S = TypeVar("S", bound=Situation)
_LINGERING = "-effect"


def conditions_of(figure: Figure) -> list[str]:
    return sorted(effect.key for effect in figure.effects if standing_of(effect.key).kind == "condition")


def effect_name(scene: Scene, standing: Standing) -> str:
    """What a consumable leaves behind goes by the genre's name for that consumable."""
    kind = standing.key.removesuffix(_LINGERING)
    return kind_name(scene, kind) if kind in NAMES else standing.name


@cache
def _trait_hooks(moment: type, first: str, role: str, powered: bool = False) -> list[tuple[str, Hook]]:
    """What a hero's passive, or a foe's tier, role and powers, say at that moment."""
    keys = (first, f"tier-{first}", role, "powered" if powered else "")
    traits = [trait for key in keys if isinstance(trait := CATALOGUE.get(key), Standing)]
    return [(trait.name, trait.hooks[moment]) for trait in traits if not trait.aura and moment in trait.hooks]


def consult(situation: S, *parties: Figure) -> S:
    """Let the standing effects of `parties`, and any foe's aura, change `situation`."""
    scene = situation.scene
    moment: type = type(situation)
    for figure in parties:
        if isinstance(figure, Hero):
            traits = _trait_hooks(moment, figure.passive, "")
        else:
            traits = _trait_hooks(moment, figure.tier, figure.role, bool(figure.powers))
        for name, speak in traits:
            speak(situation, abilities.HeldEffect(name, figure))
        for effect in figure.effects and list(figure.effects):
            standing = standing_of(effect.key)
            if (hook := standing.hooks.get(moment)) and _claim(figure, effect) not in scene.reserved:
                hook(situation, abilities.HeldEffect(effect_name(scene, standing), figure, effect))
    if auras := _auras(moment):
        for foe in scene.foes.values():
            if foe.role in auras and foe.up and not foe.hidden:
                auras[foe.role].hooks[moment](situation, abilities.HeldEffect(auras[foe.role].name, foe))
    return situation


@cache
def _auras(moment: type) -> dict[str, Standing]:
    return {each.key: each for each in standings("trait") if each.aura and moment in each.hooks}


def _claim(figure: Figure, effect: Effect) -> str:
    return f"{figure.id}/effect/{effect.key}"


def use_up(play: Play, used: list[HeldEffect]) -> None:
    """Ends one-use effects. While the command waits they are reserved, so no other roll gets them too."""
    for held in used:
        if held.effect in held.bearer.effects:
            held.bearer.effects.remove(held.effect)
            play.paid[_claim(held.bearer, held.effect)] += 1


def roll_using(play: Play, throw: Throw, used: list[HeldEffect], about: Figure | None = None) -> Roll:
    """Roll, and end the effects that the roll uses up. One gained since it was shown had no part in it."""
    if play.has_rolled(throw, about):
        used = [held for held in used if held.effect and _claim(held.bearer, held.effect) in play.held]
    use_up(play, used)
    return play.roll(throw, about)


def is_veiled(figure: Figure, standing: Standing) -> bool:
    return standing.telling and isinstance(figure, Foe) and bool(figure.true_name)


def _tell_of(play: Play, figure: Figure, standing: Standing, *, ends: bool) -> None:
    name, condition = effect_name(play.scene, standing), standing.kind == "condition"
    rule = "" if condition or ends else standing.text
    play.tell(Affected(name, rule, condition, ends, secret=is_veiled(figure, standing)), whom=figure)


def give(
    play: Play,
    figure: Figure,
    standing: Standing,
    source: Figure | None = None,
    *,
    amount: int = 0,
    whose: Figure | None = None,
    this_turn: bool = False,
    quietly: bool = False,
) -> None:
    """Put an effect on `figure`. One that ends with a turn counts that of `whose`, else its bearer's."""
    if not standing.stacks:
        remove(figure, standing)
    effect = Effect(
        key=standing.key,
        source=source.id if source else None,
        amount=amount,
        until=standing.until,
        whose=None if standing.until == "fight-end" else (whose or figure).id,
        armed=this_turn,
        brought=not play.scene.in_fight(figure),
    )
    figure.effects.append(effect)
    if not quietly:
        _tell_of(play, figure, standing, ends=False)


def lift(play: Play, figure: Figure, standing: Standing) -> None:
    """Remove an effect, and say so."""
    if has(figure, standing):
        remove(figure, standing)
        _tell_of(play, figure, standing, ends=True)


def expire(play: Play, turn_of: Figure, edge: Until) -> None:
    for figure in play.scene.combatants():
        for effect in figure.effects and list(figure.effects):
            if effect.whose != turn_of.id:
                continue
            if effect.until == edge and (edge == "turn-start" or effect.armed):
                standing = standing_of(effect.key)
                if standing.kind == "condition":
                    lift(play, figure, standing)
                else:
                    figure.effects.remove(effect)
            elif edge == "turn-start":
                effect.armed = True


def incapacitated(figure: Figure) -> str:
    """The name of whatever takes this figure's turn away."""
    for effect in figure.effects:
        if (standing := standing_of(effect.key)).incapacitates:
            return standing.name
    return ""
