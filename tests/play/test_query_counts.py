from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import storage
from combat.pushes import draw


def test_pages_and_pushes_take_no_more_queries_in_a_crowd(cast):
    fight = cast.start(map=True)
    pages = [["party"], ["hero", cast.bram], ["fight", fight], ["loot"], ["history"], ["fights"]]

    def count(call, *args):
        with CaptureQueriesContext(connection) as queries:
            call(*args)
        return len(queries)

    def counts():
        found = [count(person.get, *page) for person in (cast.guide, cast.owner) for page in pages]
        return [*found, count(lambda: draw(storage.load(cast.campaign, fight), {False}))]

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
