"""The way from one place to the next."""

from campaigns.members.seats import Seat
from campaigns.pages import Page
from campaigns.play import table
from campaigns.play.stored import Outcome
from rules.core.refusal import require
from rules.ground.grid import Square
from rules.places.arriving import TakeExit


def take(seat: Seat, place: str, hero: str, square: Square, key: str) -> tuple[str, Outcome]:
    """Also gives the key of the place beyond."""
    page = Page(seat, place)
    # Where an exit leads is no part of a player's scene.
    command = TakeExit.of(page.loaded.state.scene(), page.sender, hero, square)
    beyond = command.exit.to
    require(
        seat.campaign.places.filter(key=beyond, deleted=None).exists(),
        f"That way leads nowhere.{'' if seat.campaign.computer_guides else ' Ask the Guide.'}",
    )
    return beyond, table.submit(seat, command, key=key, fight=beyond)
