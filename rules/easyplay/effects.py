"""Standing effects: who has them, what they say, and when they end."""

from collections.abc import Iterator
from typing import TypeVar

from rules.dice import Roll, Throw
from rules.easyplay.abilities import CATALOGUE, Standing, standing_of
from rules.easyplay.names import NAMES, kind_name
from rules.easyplay.situations import Held, Situation
from rules.easyplay.state import Effect, Figure, Hero, Play, Scene, Until

S = TypeVar("S", bound=Situation)
_LINGERING = "-effect"


def has(figure: Figure, standing: Standing) -> bool:
    return any(effect.key == standing.key for effect in figure.effects)


def conditions_of(figure: Figure) -> list[str]:
    return sorted(effect.key for effect in figure.effects if standing_of(effect.key).kind == "condition")


def effect_name(scene: Scene, standing: Standing) -> str:
    """What a consumable leaves behind goes by the genre's name for that consumable."""
    kind = standing.key.removesuffix(_LINGERING)
    return kind_name(scene, kind) if kind in NAMES else standing.name


def _traits(figure: Figure) -> Iterator[Standing]:
    keys = (figure.passive,) if isinstance(figure, Hero) else (f"tier-{figure.tier}", figure.role)
    return (trait for key in keys if isinstance(trait := CATALOGUE.get(key), Standing))


def consult(situation: S, *parties: Figure) -> S:
    """Let the standing effects of `parties`, and any foe's aura, change `situation`."""
    scene, moment = situation.scene, type(situation)
    for figure in parties:
        for trait in _traits(figure):
            if not trait.aura and (hook := trait.hooks.get(moment)):
                hook(situation, Held(trait.name, figure))
        for effect in list(figure.effects):
            standing = standing_of(effect.key)
            if (hook := standing.hooks.get(moment)) and _claim(figure, effect) not in scene.reserved:
                hook(situation, Held(effect_name(scene, standing), figure, effect))
    for foe in list(scene.foes.values()):
        if foe.role and foe.up and not foe.hidden:
            role = standing_of(foe.role)
            if role.aura and (hook := role.hooks.get(moment)):
                hook(situation, Held(role.name, foe))
    return situation


def _claim(figure: Figure, effect: Effect) -> str:
    return f"{figure.id}/effect/{effect.key}"


def use_up(play: Play, used: list[Held]) -> None:
    """Ends one-use effects. While the command waits they are reserved, so no other roll gets them too."""
    for held in used:
        if held.effect in held.bearer.effects:
            held.bearer.effects.remove(held.effect)
            play.paid[_claim(held.bearer, held.effect)] += 1


def roll_using(play: Play, throw: Throw, used: list[Held], about: Figure | None = None) -> Roll:
    """Roll, and end the effects that the roll uses up. One gained since it was shown had no part in it."""
    if play.has_rolled(throw, about):
        used = [held for held in used if held.effect and _claim(held.bearer, held.effect) in play.held]
    use_up(play, used)
    return play.roll(throw, about)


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
        name = effect_name(play.scene, standing)
        text = (
            f"{figure.name} is {name}."
            if standing.kind == "condition"
            else f"{figure.name}: {name}. {standing.text}"
        )
        play.tell("effect", text, whom=figure)


def remove(figure: Figure, standing: Standing) -> None:
    figure.effects = [effect for effect in figure.effects if effect.key != standing.key]


def lift(play: Play, figure: Figure, standing: Standing) -> None:
    """Remove an effect, and say so."""
    if has(figure, standing):
        remove(figure, standing)
        name = effect_name(play.scene, standing)
        ended = f"is no longer {name}" if standing.kind == "condition" else f"loses {name}"
        play.tell("effect", f"{figure.name} {ended}.", whom=figure)


def expire(play: Play, turn_of: Figure, edge: Until) -> None:
    for figure in play.scene.combatants():
        for effect in list(figure.effects):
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
    held = (standing_of(effect.key) for effect in figure.effects)
    return next((standing.name for standing in held if standing.incapacitates), "")
