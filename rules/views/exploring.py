"""A place between fights: as a whole audience sees it, and what one viewer can do there."""

from typing import Any

from rules.core.commands import Given, Sender
from rules.core.refusal import why_not
from rules.core.scene import AnyScene
from rules.ground.grid import Square, distance
from rules.places import fog
from rules.places.searching import at_hand
from rules.places.state import Exit
from rules.places.walking import followers_of
from rules.system import system_of
from rules.text.words import listed
from rules.views.board import BoardView, Overlay
from rules.views.exploits import ExploitButton, exploits
from rules.views.table import Side, standing_first
from rules.views.things import Named, View
from rules.views.tokens import Token, told_apart


class PlaceView(View, frozen=True):
    id: str
    name: str
    status: str
    frozen: bool
    fog: bool
    fight: str


class PlaceTable(View, frozen=True):
    place: PlaceView
    heroes: Side
    foes: Side  # those in sight
    board: BoardView | None


def place_table(scene: AnyScene, *, guide: bool) -> PlaceTable:
    views, sight = system_of(scene).views, fog.in_sight(scene)
    heroes = told_apart([views.token_of(scene, hero, guide=guide) for hero in scene.fighters()])
    foes = told_apart([views.token_of(scene, foe, guide=guide) for foe in scene.foes.values() if foe.at])
    seen = standing_first([token.anywhere for token in foes if token.at in sight])
    board = views.board_of(scene, heroes + foes)
    party = [token.anywhere for token in heroes]  # or each step would draw the lists again
    return PlaceTable(PlaceView.of(scene.the_place()), Side("Party", party), Side("Foes", seen), board)


class WayOut(View, frozen=True):
    at: Square
    label: str


class Explorer(View, frozen=True):
    """The hero that a viewer plays."""

    token: Token
    can_act: bool
    level_is_due: bool
    buttons: list[ExploitButton]
    ways_out: list[WayOut]
    leader: Named | None
    followers: str
    companions: list[Named]  # whom it could follow
    others: list[Named]  # the viewer's other heroes there
    words: list[tuple[str, str]]  # of the area that it is in, once the Guide has shown them
    goal: str  # until it is reached, if no Guide is there to recall it


def _way_out(way: Exit) -> WayOut:
    return WayOut(way.at, way.name or ("Take the stairs" if way.kind == "stairs" else "Go this way"))


def _picked(scene: AnyScene, sender: Sender, draft: Given) -> tuple[Any, list[Any]]:
    mine = sorted(
        (hero for hero in scene.fighters() if sender.controls(hero.id)), key=lambda hero: not hero.up
    )
    picked = next((hero for hero in mine if hero.id == draft.get("by")), None)
    if sender.guide:
        return picked, []
    picked = picked or next(iter(mine), None)
    return picked, [hero for hero in mine if hero is not picked]


def _can_gain_a_level(scene: AnyScene, sender: Sender, hero: Any) -> bool:
    level_up = system_of(scene).commands.get("level-up")
    return level_up is not None and not why_not(level_up.must_be_possible, scene, sender, {"hero": hero.id})


def explorer(scene: AnyScene, sender: Sender, draft: Given) -> Explorer | None:
    hero, others = _picked(scene, sender, draft)
    if hero is None:
        return None
    place = scene.the_place()
    can_act = hero.up and not place.fight and (sender.guide or not place.frozen)
    near, area = at_hand(place, hero.at) if can_act else (), place.area_at(hero.at)
    leaders = (each for each in scene.fighters() if each.up and each.follows not in scene.party)
    exits = (each for each in place.exits if each.to or scene.computer != "guide")  # a person can improvise
    return Explorer(
        token=system_of(scene).views.token_of(scene, hero, guide=sender.guide).anywhere,
        can_act=can_act,
        level_is_due=_can_gain_a_level(scene, sender, hero),
        buttons=exploits(scene, hero.id) if can_act else [],
        ways_out=[_way_out(each) for each in exits if each.at in near],
        leader=Named(hero.follows, scene.heroes[hero.follows].name) if hero.follows in scene.party else None,
        followers=listed(each.name for each in followers_of(scene, hero)),
        companions=[Named(each.id, each.name) for each in leaders if each.id not in (hero.id, hero.follows)],
        others=[Named(each.id, each.name) for each in others],
        words=[(area.name, area.read_aloud)] if area and area.told and not sender.guide else [],
        goal=place.goal.text if place.goal and scene.computer == "guide" and not place.story.ending else "",
    )


def overlay_for(scene: AnyScene, picked: Square | None) -> Overlay:
    """The window shows what has stopped the party, or what is picked, or else the party."""
    party, sight = [hero.at for hero in scene.fighters() if hero.in_play], fog.in_sight(scene)
    stopped = scene.the_place().frozen or scene.the_place().story.open
    foes = [foe.at for foe in scene.foes.values() if foe.up and foe.at in sight and stopped]
    nearest = sorted(foes, key=lambda at: distance(at, party[0]))[:1] if party else []
    return Overlay(ringed=[picked] if picked else [], watched=nearest + ([] if picked else party))
