"""An Easy Play fight, as a whole audience sees it."""

from collections.abc import Sequence

from rules.easyplay.abilities.kinds import ZONES
from rules.easyplay.fight.muster import kind_of
from rules.easyplay.fight.turns import yet_to_act
from rules.easyplay.heroes import stats
from rules.easyplay.state import PHASES, Figure, Hero, Scene
from rules.easyplay.views.sheet import chips, plight, pools
from rules.text.words import listed
from rules.views import table as base
from rules.views import tokens
from rules.views.board import board_of
from rules.views.ground.floor import ZoneView
from rules.views.table import FightView, Side, TableView, is_fogged, is_won, standing_first
from rules.views.tokens import Token, told_apart


class Phase(base.Phase, frozen=True, kw_only=True):
    foes_move: bool
    foes_to_act: int


def _turn(scene: Scene, figure: Figure, to_act: Sequence[Figure]) -> tuple[str, str]:
    if any(figure is each for each in to_act):
        return "open", "To act"
    if figure.turn.ended:
        return "ended", "Done"
    waits = isinstance(figure, Hero) and scene.in_fight(figure)
    return ("later", figure.phase.title()) if waits else ("", "")


def token_of(scene: Scene, figure: Figure, to_act: Sequence[Figure] = (), *, guide: bool) -> Token:
    token = tokens.token_of(scene, figure, stats.max_hp(figure), guide=guide)
    token.chips = chips(scene, figure, guide=guide) if token.standing else []
    if guide or token.is_hero:  # else the foes in sight could all be "Done", which tells of the hidden
        token.turn, token.turn_text = _turn(scene, figure, to_act)
    if isinstance(figure, Hero):
        token.pools, token.plight = pools(figure), plight(figure)
    elif guide or not figure.true_name:
        token.kind = kind_of(figure.tier, figure.role)
        token.aside = figure.true_name or ("" if figure.name.startswith(token.kind) else token.kind)
    return token


def _phase(scene: Scene, left: list[Figure], *, guide: bool) -> Phase:
    now, won = scene.the_fight().phase, is_won(scene)
    if won and now == "enemy":  # with no foe in sight, it would tell the players of the hidden ones
        now = ""
    return Phase(
        steps=[(name.removesuffix(" Phase"), key == now) for key, name in PHASES.items()],
        won=won,
        fogged=is_fogged(scene, guide=guide),
        waiting_for=listed(figure.name for figure in left if isinstance(figure, Hero)) or "the Guide",
        foes_move=now == "enemy",
        foes_to_act=len(left) if guide else 0,
    )


def table(scene: Scene, *, guide: bool) -> TableView:
    fight = scene.the_fight()
    left = yet_to_act(scene) if fight.started else []
    heroes = told_apart([token_of(scene, hero, left, guide=guide) for hero in scene.fighters()])
    foes = standing_first(told_apart([token_of(scene, f, left, guide=guide) for f in scene.foes.values()]))
    names = {token.id: token.name for token in heroes + foes}
    unmapped = [
        f"{ZONES[zone.key].name}: {listed(names[each] for each in zone.caught if each in names)}"
        for zone in fight.zones
        if zone.centre is None
    ]
    zones = [
        ZoneView(ZONES[zone.key].name, at[0] - zone.radius, at[1] - zone.radius, 2 * zone.radius + 1)
        for zone in fight.zones
        if (at := zone.centre)
    ]
    return TableView(
        FightView.of(fight),
        _phase(scene, left, guide=guide),
        Side("Foes", foes, notes=unmapped),
        Side("Party", heroes),
        board_of(scene, heroes + foes, zones),
    )
