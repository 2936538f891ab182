"""The effects that anyone can come under, and when they end."""

from rules.core.facts import Affected
from rules.fight.abilities import find, remove
from rules.quickstart.abilities.kinds import STANDINGS, Standing
from rules.quickstart.fight.initiative import turns_until
from rules.quickstart.state import Concealment, Effect, Figure, Play, Scene

MIST, SMOKE = "mist", "smoke"

EXPOSED = Standing("exposed", "Exposed", "A hit with an Exploit weapon adds its dice.", kind="condition")
SHIELDED = Standing("shielded", "Shielded", "Cannot be exposed or exploited.", kind="condition", shields=True)
UNAWARE = Standing("unaware", "Unaware", "Loses the standard action of the next turn.", kind="condition")
WINDED = Standing("winded", "Winded", "Loses the standard action of the next turn.", kind="condition")
SPRINTING = Standing("sprinting", "Sprinting", "Reflex +2 until the next turn.", adds={"reflex": 2})
OFF_GUARD = Standing("off-guard", "Charged in", "Reflex −2 until the next turn.", adds={"reflex": -2})
Standing("distorted", "Distorted", "−2 on attack rolls.", kind="condition", adds={"attack": -2})
WOUNDED = Standing(
    "wounded",
    "Wounded",
    "Takes condition damage as each turn starts, until a resist roll at a turn’s end reaches 10.",
    kind="condition",
)


def _life(scene: Scene, effect: Effect) -> tuple[bool, int, int]:
    return (True, 0, 0) if effect.whose is None else (False, effect.turns, turns_until(scene, effect.whose))


def give(
    play: Play,
    figure: Figure,
    kind: Standing,
    *,
    until: Figure | None = None,
    turns: int = 1,
    amount: int = 0,
    quietly: bool = False,
) -> None:
    """It ends as the next turn of `until` starts, or the last of that many `turns`.

    Nothing stacks, and nothing is cut short by being given again.
    """
    new = Effect(key=kind.key, amount=amount, whose=until.id if until else None, turns=turns)
    if (old := find(figure, kind)) and _life(play.scene, old) > _life(play.scene, new):
        new.whose, new.turns = old.whose, old.turns
    remove(figure, kind)
    figure.effects.append(new)
    if not quietly:
        condition = kind.kind == "condition"
        play.tell(Affected(kind.name, "" if condition else kind.text, condition), whom=figure)


def lift(play: Play, figure: Figure, kind: Standing) -> None:
    if find(figure, kind):
        remove(figure, kind)
        play.tell(Affected(kind.name, condition=kind.kind == "condition", ends=True), whom=figure)


def expire(scene: Scene, turn_of: Figure, *, for_good: bool = False) -> None:
    for figure in scene.combatants():
        for effect in [effect for effect in figure.effects if effect.whose == turn_of.id]:
            effect.turns -= 1
            if for_good or effect.turns <= 0:
                figure.effects.remove(effect)


def concealment(scene: Scene, figure: Figure) -> Concealment:
    """The deeper of what the Guide has set and what lies on its square."""
    kind = scene.board.tile(figure.at).kind if scene.board and figure.at else ""
    if figure.concealment == "full" or kind == SMOKE:
        return "full"
    return "partial" if figure.concealment or kind == MIST else ""


def shielded(scene: Scene, figure: Figure, *, concealed: bool | None = None) -> bool:
    concealed = bool(concealment(scene, figure)) if concealed is None else concealed
    return concealed or any(STANDINGS[effect.key].shields for effect in figure.effects)
