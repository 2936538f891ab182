"""An Intrepid fight, as a whole audience sees it."""

from collections.abc import Container, Iterable

from rules.intrepid import chat
from rules.intrepid.fight import turns
from rules.intrepid.state import PHASES, Figure, Hero, Scene, Terms
from rules.intrepid.views.board import board_of
from rules.intrepid.views.sheet import max_hp
from rules.text import alphabet
from rules.views import table as base
from rules.views import tokens
from rules.views.table import FightView, Side, TableView, is_fogged, is_won, standing_first
from rules.views.things import Chip
from rules.views.tokens import Token, told_apart

NAMED = 3  # more than this are counted, not named
AIRBORNE = Chip("airborne", "Airborne", "Blocks nobody’s way.", "effect")
PVP = Chip("pvp", "PvP", "Consents to attacks by other players.", "effect")
ACCEPTS = Chip("accepts", "Risks it", "Consents to the lasting consequence.", "effect")


class Phase(base.Phase, frozen=True, kw_only=True):
    terms: Terms | None
    announcement: list[str]
    roll_call: str


def token_of(scene: Scene, figure: Figure, to_act: Container[str] = (), *, guide: bool) -> Token:
    token = tokens.token_of(scene, figure, max_hp(figure), guide=guide)
    marks = [(AIRBORNE, figure.airborne)]
    if isinstance(figure, Hero):
        marks += [(PVP, figure.pvp), (ACCEPTS, figure.accepts)]
    token.chips = [chip for chip, on in marks if on]
    if figure.id in to_act:
        token.turn, token.turn_text = "open", "To act"
    return token


def _phase(scene: Scene, left: list[Figure], *, guide: bool) -> Phase:
    fight = scene.the_fight()
    heroes = sorted((each for each in left if isinstance(each, Hero)), key=lambda h: alphabet.order(h.name))
    crowd = f"{len(heroes)} of {sum(hero.up for hero in scene.fighters())} heroes"
    return Phase(
        steps=[(name, key == fight.phase) for key, name in PHASES.items()],
        won=is_won(scene) and bool(scene.foes),
        fogged=is_fogged(scene, guide=guide),
        waiting_for=crowd if len(heroes) > NAMED else chat.names(heroes) or "the Guide",
        terms=fight.terms,
        announcement=chat.announcement(fight.name, fight.terms) if fight.terms else [],
        roll_call=f"Yet to act in round {fight.round}: {chat.names(heroes)}." if heroes else "",
    )


def table(scene: Scene, *, guide: bool) -> TableView:
    fight = scene.the_fight()
    left = turns.yet_to_act(scene) if fight.started else []
    to_act = {figure.id for figure in left}

    def by_name(figures: Iterable[Figure]) -> list[Token]:
        side = told_apart([token_of(scene, each, to_act, guide=guide) for each in figures])
        return sorted(side, key=lambda token: alphabet.order(token.name))

    heroes, foes = by_name(scene.fighters()), standing_first(by_name(scene.foes.values()))
    return TableView(
        FightView.of(fight),
        _phase(scene, left, guide=guide),
        Side("Hostiles", foes, len(left) if fight.phase == "hostiles" else 0),
        Side("Heroes", heroes, len(left) if fight.phase == "heroes" else 0),
        board_of(scene, foes + heroes),
    )
