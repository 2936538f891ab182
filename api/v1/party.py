"""The heroes, and what they own."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404
from msgspec import Struct, structs

from api.v1.campaigns import Member, member_of
from campaigns.members.seats import Seat
from campaigns.pages import Page
from rules.core import scene
from rules.ground.grid import Square
from rules.heroes.loot import held
from rules.views.things import item_views
from rules.views.tokens import Token


class Pool(Struct):
    name: str
    points: int
    most: int


class Figure(Struct):
    """A hero or a foe. `at` counts columns and rows from 0, and `health` is in percent.

    What I may not know is null.
    """

    id: str
    name: str
    status: str
    at: Square | None
    hp: int | None
    max_hp: int | None
    health: int | None
    health_text: str
    conditions: list[str]
    pools: list[Pool]
    to_act: bool
    hidden: bool


class Hero(Figure):
    level: int
    player: Member | None
    mine: bool
    computer_plays: bool


class Party(Struct):
    heroes: list[Hero]


class Item(Struct):
    id: str
    name: str
    rules: str
    note: str
    ready: bool


class Sheet(Hero):
    """`numbers` differ from game to game, and are worded as the sheet has them."""

    xp: int
    numbers: dict[str, str]
    items: list[Item]
    notes: str


class MajorTag(Struct):
    id: str
    name: str


class Purse(Struct):
    """The party's stash has no `hero`."""

    hero: str | None
    minor_tags: int
    major_tags: list[MajorTag]
    items: list[Item]


class Loot(Struct):
    stash: Purse
    purses: list[Purse]


def figure_of(page: Page, token: Token, at: Square | None = None) -> Figure:
    exact = token.max_hp
    return Figure(
        id=token.id,
        name=token.name,
        status=token.status,
        at=at,
        hp=page.scene.shown_hp(page.scene.figure(token.id)) if exact else None,
        max_hp=exact.total if exact else None,
        health=token.health,
        health_text=token.health_text,
        conditions=[chip.name for chip in (token.plight, *token.chips) if chip],
        pools=[Pool(pool.name, pool.points, pool.most.total) for pool in token.pools],
        to_act=token.turn == "open",
        hidden=token.hidden,
    )


def _hero(page: Page, hero: Any) -> Hero:
    token = page.system.views.token_of(page.scene, hero, guide=page.is_guide)
    player, mine = member_of(page.player_of(hero.id)), hero.id in page.sender.heroes
    figure = structs.asdict(figure_of(page, token))
    return Hero(**figure, level=hero.level, player=player, mine=mine, computer_plays=token.companion)


def _items(page: Page, items: Iterable[scene.Item]) -> list[Item]:
    views = item_views(page.scene, list(items))
    return [Item(each.item.id, each.name, each.rules, each.item.note, each.item.ready) for each in views]


def party(seat: Seat) -> Party:
    """The party. Where its heroes stand, and who is to act, is at the table."""
    page = Page(seat)
    return Party([_hero(page, each) for each in page.scene.heroes.values()])


def hero(seat: Seat, hero_id: str) -> Sheet:
    """One hero's sheet."""
    page = Page(seat, about=[hero_id])
    if (found := page.scene.heroes.get(hero_id)) is None:
        raise Http404
    numbers, items = page.system.views.vitals(page.scene, found), _items(page, found.items)
    return Sheet(
        **structs.asdict(_hero(page, found)), xp=found.xp, numbers=numbers, items=items, notes=found.notes
    )


def loot(seat: Seat) -> Loot:
    """The Loot Tags and items of the stash, and of each hero."""
    page = Page(seat)

    def purse(holder: str, items: Iterable[scene.Item]) -> Purse:
        majors = [MajorTag(tag.id, tag.name) for tag in held(page.scene, holder, "major")]
        return Purse(holder or None, len(held(page.scene, holder, "minor")), majors, _items(page, items))

    return Loot(purse("", page.scene.stash), [purse(h.id, h.items) for h in page.scene.heroes.values()])
