"""A retired hero, as the other features meet it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from journal.recaps.draft import draft
from rules.registry import SYSTEMS
from tests.guidepost.limits.games import Game
from tests.library.archives.tools import content, exported, imported, namesake
from tests.tools.reading import refusal, text


def retire(game):
    game.guide.do("remove", game.fight, target=game.hero)
    game.guide.do("send-away", hero=game.hero, how="retired")
    return game.campaign.characters.get(key=game.hero).name


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_is_off_the_partys_pages_and_survives_a_round_trip(db, system):
    game = Game(system)
    name = retire(game)
    pages = [["print"], ["print-party"], ["print-roster"], ["print-encounter", game.prepared]]
    for page in [*pages, ["forecast", game.prepared], ["sample-fight", game.prepared]]:
        response = game.guide.get(*page)
        assert (response.status_code, name in text(response)) == (200, False), page
    data = exported(game.campaign)
    copy = imported(data, namesake(game.guide.membership))
    assert copy.characters.get(name=name).away == "retired"
    assert content(exported(copy)) == content(data)


def test_it_cannot_come_back_beside_a_namesake_where_names_are_unique(db):
    game = Game("intrepid")
    game.guide.do("create-hero", name=retire(game).upper(), offense="Sabers", defense="Dodge")
    assert "Rename that one first" in refusal(game.guide.send("bring-back", hero=game.hero))


def test_the_recap_bids_it_farewell_and_leaves_the_deleted_out(cast):
    cast.guide.do("send-away", hero=cast.bram, how="retired")
    cast.guide.do("send-away", hero=cast.wren, how="deleted")
    now = timezone.now()
    assert draft(cast.campaign, now - timedelta(hours=1), now) == (
        "Bram joined the party.\n\n## Farewells\n\n- Bram retired."
    )


def test_it_drives_no_vehicle_and_is_not_hurt_in_its_crash(cast):
    cast.guide.do("set-vehicle", name="Cart", occupants=[cast.bram], driver=cast.bram)
    cast.guide.do("send-away", hero=cast.bram, how="retired")
    cart = cast.scene().world.vehicles[0].id
    assert "needs a driver" in refusal(cast.guide.send("start-chase", vehicle=cart))
    assert cast.guide.send("crash", vehicle=cart).status_code == 200
    assert (cast.scene().away[cast.bram].hp, cast.campaign.waiting.count()) == (23, 0)
