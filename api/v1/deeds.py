"""The POSTs that are no plain command: answers, undo and redo, a way out, and a purchase."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from api.routing import Id
from api.v1.commands import Done
from api.v1.facts import steps_of
from campaigns.forms.fields import MAX_COORDINATE
from campaigns.members.seats import Seat
from campaigns.play import table, undo
from journal.models import Kind
from journal.readers import Reader
from places import exits
from rules.core.refusal import Forbidden, Refusal
from rules.ground.grid import MAX_SIDE
from rules.pages.commands import Buy
from rules.pages.wares import read_shop
from rules.text import hidden

Coordinate = Annotated[int, Meta(ge=0, le=MAX_COORDINATE)]
Square = tuple[Coordinate, Coordinate]


class Answer(Struct, forbid_unknown_fields=True):
    """`faces` are those of real dice, and `squares` the Guide's marks. The server can supply either."""

    question: str
    option: str = ""
    squares: Annotated[list[Square], Meta(max_length=MAX_SIDE**2)] = []
    faces: Annotated[list[int], Meta(max_length=250)] = []


class Leaving(Struct, forbid_unknown_fields=True):
    hero: Id
    at: Square


class Purchase(Struct, forbid_unknown_fields=True):
    """`ware` is a name. With `stash`, the stash helps to pay. With no `hero`, a Guide buys for it."""

    ware: str
    hero: Id = ""
    stash: bool = False


def answer(seat: Seat, question_id: str, body: Answer) -> Done:
    """Answer a question."""
    outcome = table.answer(seat, question_id, body.question, body.option, body.squares, body.faces)
    return Done(steps_of(seat, outcome.entries))


def close_question(seat: Seat, question_id: str) -> Done:
    """As a Guide, decline an offer, or drop any other question along with its command."""
    if not seat.is_guide:
        raise Forbidden("Only the Guide can do that.")
    return Done(steps_of(seat, table.drop(seat, question_id).entries))


def undo_step(seat: Seat, step_id: str) -> Done:
    """Undo a step. The reply has only the notice of any questions that this cancels."""
    if seat.rewinds and seat.campaign.waiting.filter(key=step_id).exists():
        return Done(steps_of(seat, table.take_back(seat, step_id).entries))
    return Done(steps_of(seat, undo.undo(seat, step_id)[1]))


def redo_step(seat: Seat, step_id: str) -> Done:
    """Redo the step that was undone last."""
    if not seat.rewinds:
        raise Forbidden("Only the Guide or the campaign’s owner can redo.")
    return Done(steps_of(seat, undo.redo(seat, step_id)[1]))


def take_exit(seat: Seat, key: str, place_id: str, body: Leaving) -> Done:
    """Lead a hero, and those who follow, through the way out on that square."""
    return Done(steps_of(seat, exits.take(seat, place_id, body.hero, body.at, key)[1].entries))


def buy(seat: Seat, key: str, page_id: str, body: Purchase) -> Done:
    """Buy from a shop in the journal, at the price on its page."""
    shop = get_object_or_404(Reader.at(seat).pages(), key=page_id, kind=Kind.SHOP)
    wares = (ware for shelf in read_shop(hidden.shown(shop.text)) for ware in shelf.wares)
    if (ware := next((each for each in wares if each.name == body.ware), None)) is None:
        raise Refusal("That shop has no ware of that name.", "ware", "not-found")
    command = Buy(shop=shop.key, ware=ware, hero=body.hero, stash=body.stash)
    return Done(steps_of(seat, table.submit(seat, command, key=key).entries))
