"""A Quickstart fight, as a whole audience sees it."""

from rules.core.modifiers import Number
from rules.quickstart.fight.initiative import lineup
from rules.quickstart.fight.turns import current
from rules.quickstart.state import Figure, Hero, Scene
from rules.quickstart.views.sheet import chips, plight, pools
from rules.views import table as base
from rules.views import tokens
from rules.views.board import board_of
from rules.views.faces import Face
from rules.views.table import FightView, Side, TableView, is_fogged, is_won, standing_first
from rules.views.things import Chip, View
from rules.views.tokens import Token, told_apart

AT_ZERO = Chip("at-zero", "Still up", "At exactly 0 HP one fights on. Any more damage fells them.", "effect")


class Place(View, frozen=True):
    """In the initiative order."""

    id: str
    name: str
    face: Face
    rolled: int
    acting: bool
    opens_round: bool


class Phase(base.Phase, frozen=True, kw_only=True):
    order: list[Place]

    @property
    def queue(self) -> list[Place]:
        """From whoever is acting, who is thus always in sight."""
        now = next((index for index, place in enumerate(self.order) if place.acting), 0)
        return self.order[now:] + self.order[:now]


def token_of(scene: Scene, figure: Figure, acting: Figure | None = None, *, guide: bool) -> Token:
    token = tokens.token_of(scene, figure, Number.of("Hit Points", figure.max_hp), guide=guide)
    matters = token.standing and (figure.up or isinstance(figure, Hero))  # a fallen hero may get up again
    token.chips, token.plight = chips(scene, figure) if matters else [], plight(figure)
    if token.max_hp and figure.up and not figure.hp:  # an empty bar on someone acting looks like a fault
        token.plight = AT_ZERO
    if figure is acting:
        token.turn, token.turn_text = "open", "Acting"
    if isinstance(figure, Hero):
        token.pools = pools(scene, figure)
    elif guide:
        token.kind = figure.kind
    return token


def table(scene: Scene, *, guide: bool) -> TableView:
    acting = current(scene)
    heroes = told_apart([token_of(scene, hero, acting, guide=guide) for hero in scene.fighters()])
    foes = told_apart([token_of(scene, foe, acting, guide=guide) for foe in scene.foes.values()])
    # The unconscious stay on the map, but go below those who still fight.
    foes = sorted(standing_first(foes), key=lambda token: token.status != "up")
    by_id = {token.id: token for token in heroes + foes}
    order = [
        Place(t.id, t.name, t.face, figure.rolled, figure is acting, index == 0)
        for index, figure in enumerate(each for each in lineup(scene) if each.up)
        if (t := by_id[figure.id])
    ]
    return TableView(
        FightView.of(scene.the_fight()),
        Phase(
            won=is_won(scene),
            fogged=is_fogged(scene, guide=guide),
            waiting_for=acting.name if acting else "the Guide",
            order=order,
        ),
        Side("Foes", foes),
        Side("Party", heroes),
        board_of(scene, heroes + foes),
    )
