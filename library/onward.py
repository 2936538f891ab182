"""The next adventure of a campaign that the computer guides."""

import secrets
from typing import Any

from campaigns.forms.prefilled import held
from campaigns.members.seats import ComputerSeat, Seat
from campaigns.models import Campaign, Membership
from campaigns.pages import whereabouts
from campaigns.play import storage, table
from campaigns.play.dice import fair_die
from library import generating
from library.packs import installing
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.heroes.careers import SendAway
from rules.places.state import MOST_HEROES, Danger
from rules.sites.generator import Generator, Length, Order
from rules.sites.packing import unshelve


class _Errand(Seat):
    """The Guide’s work at a player’s wish, which is that player’s step in the history."""

    is_guide = True


def latest_place(campaign: Campaign) -> int:
    return campaign.places.filter(lasting=True).order_by("-pk").values_list("pk", flat=True).first() or 0


def party_of(scene: AnyScene, players: dict[str, int | None]) -> list[Any]:
    """The living, and the dead who will be replaced: companions, and those whose player has no other."""
    heroes = list(scene.heroes.values())
    living = [hero for hero in heroes if hero.in_play]
    playing = {players[hero.id] for hero in living} - {None}
    dead = (hero for hero in heroes if not hero.in_play and players[hero.id] not in playing)
    return living + list({players[hero.id] or hero.id: hero for hero in dead}.values())


def level_of(generator: Generator, party: list[Any]) -> int:
    """Newcomers catch up, so it is the best hero’s."""
    return max(map(generator.earned_level, party), default=1)


def must_be_free(loaded: storage.Loaded) -> None:
    require(loaded.campaign.computer_guides, "The Guide picks the next adventure.")
    require(not loaded.started, "A fight is under way. Finish it first.")
    require(not loaded.waiting, "A question is still open. It must be answered first.")
    require(any(hero.in_play for hero in loaded.state.scene().heroes.values()), "Build a hero first.")


def unfinished(loaded: storage.Loaded) -> str:
    """The name of the party’s place, if it has a goal and its ending has not been told."""
    key = whereabouts(loaded.state.scene().heroes.values())
    place = storage.read(loaded.campaign, key, ()).state.scene().place if key else None
    return place.name if place and place.goal and not place.story.ending else ""


def _replace_dead_companions(campaign: Campaign, scene: AnyScene) -> None:
    """The computer then brings each to the party, and up to its level."""
    computer = ComputerSeat(Membership(campaign=campaign))
    for hero in scene.heroes.values():
        if not hero.in_play and hero.id in scene.unplayed:
            table.submit(computer, SendAway(hero=hero.id, how="buried"))
            table.submit(computer, campaign.rules.ready_hero(storage.load(campaign).state.scene(), fair_die))


def set_out(
    seat: Seat, generator: Generator, after: int, length: Length, danger: Danger, *, give_up: bool = False
) -> None:
    """`after` is the latest place that the page knew of. If another has come since, nothing is done."""
    loaded, errand = storage.read(seat.campaign, None, ()), _Errand(seat.membership)
    if latest_place(seat.campaign) != after:
        return
    must_be_free(loaded)
    left = "" if give_up else unfinished(loaded)
    require(not left, f"{left} is not finished. Tick the box to give it up, for the whole party.")
    party = party_of(loaded.state.scene(), loaded.players)
    order = Order(
        genre=seat.campaign.genre,
        level=level_of(generator, party),
        heroes=min(MOST_HEROES, len(party)),
        length=length,
        danger=danger,
        used=generating.used_in(seat.campaign),
    )
    pack = unshelve(generating.adventure(generator, order, secrets.token_hex(16)))  # before the lock
    with held(campaign := seat.campaign):
        if latest_place(campaign) != after:
            return
        must_be_free(loaded := storage.load(campaign))
        installed = installing.install(errand, pack).installed
        assert pack.manifest.start
        table.submit(errand, generator.set_out(), fight=installed.key_of("place", pack.manifest.start.place))
        installed.delete()  # it will never be updated, so it need not count as a pack; its things stay
        _replace_dead_companions(campaign, loaded.state.scene())
