"""An Easy Play combatant as a whole audience sees it."""

from rules.easyplay.fight.muster import kind_of
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Hero, Scene
from rules.easyplay.views.sheet import chips, plight, pools
from rules.views import tokens
from rules.views.tokens import Token


def _turn(scene: Scene, figure: Figure, to_act: list[Figure]) -> tuple[str, str]:
    if any(figure is each for each in to_act):
        return "open", "To act"
    if figure.turn.ended:
        return "ended", "Done"
    return (
        ("later", figure.phase.title()) if isinstance(figure, Hero) and scene.in_fight(figure) else ("", "")
    )


def token_of(scene: Scene, figure: Figure, to_act: list[Figure], *, guide: bool) -> Token:
    token = tokens.token_of(scene, figure, stats.max_hp(figure), guide=guide)
    token.chips = chips(scene, figure) if token.standing else []
    if guide or token.is_hero:  # else the foes in sight could all be "Done", which tells of the hidden
        token.turn, token.turn_text = _turn(scene, figure, to_act)
    if isinstance(figure, Hero):
        token.pools, token.plight = pools(figure), plight(figure)
    elif guide or not figure.true_name:
        token.kind, token.look = kind_of(figure.tier, figure.role), figure.tier
        token.aside = figure.true_name or ("" if figure.name.startswith(token.kind) else token.kind)
    return token
