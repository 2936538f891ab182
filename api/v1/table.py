"""The table: a fight or a place, who it waits for, and what I may do."""

from datetime import datetime
from typing import Annotated, Literal

from django.http import Http404
from msgspec import Meta, Struct

from api.routing import Id
from api.v1 import actions
from api.v1.actions import Action
from api.v1.campaigns import Member, member_of
from api.v1.commands import At
from api.v1.facts import Fact, fact_of
from api.v1.party import Figure, figure_of
from campaigns.members.seats import Seat
from campaigns.pages import Page
from campaigns.turns import showing
from rules.talks.views import talk_view
from rules.views.audience import Asking
from rules.views.exploring import PlaceTable
from rules.views.table import TableView
from rules.views.tokens import Token


class Map(Struct):
    """`text` tells in words what I know to be on it."""

    width: int
    height: int
    text: str


class Site(Struct):
    """A fight, or a place that is being explored. `said` is what is being told there."""

    id: str
    kind: Literal["fight", "place"]
    name: str
    status: str
    round: int | None
    phase: str | None
    heroes: list[Figure]
    foes: list[Figure]
    map: Map | None
    said: list[str]


class Question(Struct):
    """The first answer is the plain one. A Guide can also answer those that are not `mine`.

    `dice`, such as 2d20, are those whose `faces` can be sent.
    """

    id: str
    prompt: str
    hero: str | None
    mine: bool
    dice: str | None
    so_far: list[Fact]
    answers: list[Action]


class Wait(Struct):
    """With no `member`, the table waits for the Guide. At the `deadline`, the computer steps in."""

    what: Literal["answer", "turn"]
    member: Member | None
    hero: str | None
    mine: bool
    since: datetime
    deadline: datetime | None


class Table(Struct):
    """`actions` are those of the figure `actor`. A player who owes an answer has none until it is given."""

    site: Site | None
    waiting_for: list[Wait]
    questions: list[Question]
    actor: str | None
    actions: list[Action]


class Picks(At):
    by: Annotated[Id, Meta(description="The figure to act with. Without it, the next of mine.")] = ""


def _page(seat: Seat, site: str) -> Page:
    page = Page(seat, site)
    if not site and (now := page.current_fight.key if page.current_fight else page.current_place):
        page = Page(seat, now, snapshot=page.snapshot)
    if page.scene.exploring and not (page.is_guide or page.scene.the_place().lasting):
        raise Http404  # an encounter's own map
    return page


def _site(page: Page) -> Site:
    fight = page.scene.fight
    view: TableView | PlaceTable = page.audience.table if fight else page.audience.place_table
    board, site, talk = view.board, page.scene.the_site(), talk_view(page.scene)
    squares = {each.id: each.at for each in (board.tokens if board else ()) if isinstance(each, Token)}
    return Site(
        id=site.id,
        kind="fight" if fight else "place",
        name=site.name,
        status=site.status,
        round=fight.round if fight else None,
        phase=fight.phase if fight else None,
        heroes=[figure_of(page, each, squares.get(each.id)) for each in view.heroes.tokens],
        foes=[figure_of(page, each, squares.get(each.id)) for each in view.foes.tokens],
        map=Map(board.floor.width, board.floor.height, board.twin) if board else None,
        said=[each.words for each in talk.said if each.words] if talk else [],
    )


def _question(page: Page, asking: Asking) -> Question:
    question = asking.question
    throw = None if question.options or question.marking else question.throw
    return Question(
        id=asking.key,
        prompt=question.prompt,
        hero=question.who if question.who in page.scene.heroes else None,
        mine=asking.mine,
        dice=f"{throw.dice}d{throw.sides}" if throw else None,
        so_far=[fact_of(each) for each in asking.events if each.roll or each.changes_hp],
        answers=actions.answers(page, asking),
    )


def _waits(page: Page) -> list[Wait]:
    me = page.seat.posing_as or page.seat.membership
    return [
        Wait(
            what="turn" if row.what == "turn" else "answer",
            member=member_of(page.snapshot.members.get(row.member_id or 0)),
            hero=row.hero or None,
            mine=showing.is_mine(row, me),
            since=row.since,
            deadline=showing.deadline([row], row.site, guide=page.is_guide),
        )
        for row in showing.known_to(me, page.snapshot.waits)
    ]


def table(seat: Seat, query: Picks) -> Table:
    """The table, and what I may do there. Without `site`, wherever play is now."""
    page, actor, offered = _page(seat, query.site), None, list[Action]()
    questions = [_question(page, each) for each in page.questions]
    if page.scene.site_id:
        offer = actions.in_a_fight if page.scene.fight else actions.in_a_place
        actor, offered = offer(page, {"by": query.by} if query.by else {})
    offered = [] if questions and not page.is_guide else offered
    site = _site(page) if page.scene.site_id else None
    return Table(site, _waits(page), questions, actor, [*offered, *actions.rewinding(page)])
