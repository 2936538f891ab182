"""An Easy Play combatant as a whole audience sees it."""

from rules.easyplay import stats
from rules.easyplay.muster import kind_of
from rules.easyplay.pages.sheet import chips, plight, pools
from rules.easyplay.state import Figure, Hero, Scene
from rules.pages import tokens
from rules.pages.tokens import Token


def token_of(scene: Scene, figure: Figure, to_act: list[Figure], *, guide: bool) -> Token:
    token = tokens.token_of(scene, figure, stats.max_hp(figure), guide=guide)
    token.chips = chips(scene, figure) if token.standing else []
    if not (guide or token.is_hero):
        pass  # were every foe in sight "Done" and the phase still open, the hidden ones would be known
    elif any(figure is each for each in to_act):
        token.turn, token.turn_text = "open", "To act"
    elif figure.turn.ended:
        token.turn, token.turn_text = "ended", "Done"
    elif token.is_hero and scene.in_fight(figure):
        token.turn, token.turn_text = "later", figure.phase.title()
    if isinstance(figure, Hero):
        token.pools, token.plight = pools(figure), plight(figure)
    elif guide or not figure.true_name:
        token.kind, token.look = kind_of(figure.tier, figure.role), figure.tier
        token.aside = figure.true_name or ("" if figure.name.startswith(token.kind) else token.kind)
    return token
