import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad


def count(call, *args):
    with CaptureQueriesContext(connection) as queries:
        call(*args)
    return len(queries)


def test_pages_and_pushes_take_no_more_queries_in_a_crowd(cast):
    fight = cast.start(map=True)
    pages = [["party"], ["hero", cast.bram], ["fight", fight], ["loot"], ["history"], ["fights"]]

    def counts():
        found = [count(person.get, *page) for person in (cast.guide, cast.owner) for page in pages]
        return [*found, count(cast.owner.pushed, "fight", fight)]

    cast.guide.do("award-tags")
    few = counts()
    for number in range(4):
        player = cast.seat("player")
        hero = player.build(f"Hero {number}", "warden")
        cast.guide.do("join", fight, hero=hero)
        cast.guide.do("award-tags", to=hero)
        cast.guide.do("call-check", fight, heroes=[hero])
        cast.prepare()
    cast.guide.do("add-foes", fight, number=12)
    assert counts() == few


@pytest.mark.parametrize("game", [Cast, Squad, EventCast])
def test_the_sheet_party_and_table_pages_take_few_queries(db, game):
    cast = game()
    fight = cast.start()
    hero = next(iter(cast.scene().heroes))
    cast.guide.do("award-tags")
    cast.guide.post("undo", cast.guide.do("damage", target=hero, amount=1).entries[0].key)  # Redo takes one
    assert cast.guide.sees("party")["undo"].again
    pages = [["hero", hero], ["party"], ["fight", fight]]

    def visit(person, page):
        assert person.get(*page).status_code == 200

    found = [[count(visit, person, page) for page in pages] for person in (cast.owner, cast.guide)]
    its_map = bool(cast.scene(fight).place)  # a sheet's address names no fight, so this is read afterwards
    assert found == [[15 + its_map, 20, 14], [17 + its_map, 24, 18]]
