"""A page that takes in each push must end up as if it had been loaded afresh."""

import re

import pytest
from django.test.html import Element, parse_html

from campaigns.live import fragments
from campaigns.live.rooms import Drawing, Watch
from campaigns.live.sockets import message_of
from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.play import storage
from campaigns.snapshots import Snapshot
from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad


def tree(html):
    return parse_html(re.sub(r'((?:token|key)" value|data-(?:revision|edits|csrf))="[\w-]+"', r'\1=""', html))


def by_id(element):
    for child in element.children:
        if isinstance(child, Element):
            yield dict(child.attributes).get("id"), child
            yield from by_id(child)


def swap(element, new):
    for place, child in enumerate(element.children):
        if isinstance(child, Element):
            if (key := dict(child.attributes).get("id")) in new:
                element.children[place] = new.pop(key)
            else:
                swap(child, new)


def made_whole(html, page):
    fragment, held = tree(re.sub("<!--held (.+?)-->", r'<i id="\1"></i>', html)), dict(by_id(page))
    swap(fragment, {key: held[key] for key in re.findall("<!--held (.+?)-->", html)})
    return fragment


class Browser:
    """Does with a push what static/js/live.js does."""

    def __init__(self, person, *page):
        self.person, self.address = person, person.url(*page)
        html = person.client.get(self.address).text
        self.page = tree(html)
        self.watch = Watch(1, self.address, 0, tuple(re.findall(r'data-fragment="(\w+)"', html)))

    def hear(self):
        seat = Seat(self.person.campaign.memberships.model.objects.get(pk=self.person.membership.pk))
        shown = Visit(seat, Snapshot(seat.campaign), self.address).shown
        pushed = message_of(Drawing(self.watch, 0, 0, list(shown.fragments.values())))["fragments"]
        pushed = {key: made_whole(html, self.page) for key, html in pushed.items()}
        swap(self.page, pushed)
        assert pushed == {}, "a fragment had no place in the page"


def body(page):
    return str(page).partition("<body")[2]


@pytest.mark.parametrize("game", [Cast, Squad, EventCast])
def test_pushes_bring_every_live_page_to_what_a_reload_shows(db, game):
    cast = game()
    fight = cast.start() if game is EventCast else cast.start(map=True)
    hero, foe = next(iter(cast.scene().heroes)), next(iter(cast.scene(fight).foes))
    pages = [["fight", fight], ["party"], ["hero", hero], ["loot"], ["history"], ["fights"], ["members"]]
    browsers = [Browser(person, *page) for person in (cast.guide, cast.owner) for page in pages]
    steps = [
        ("damage", {"target": hero, "amount": 2}),
        ("damage", {"target": foe, "amount": 999}),
        ("award-tags", {}),
        ("set-map", {"width": 21, "height": 17}),
        ("finish", {"outcome": "victory"} if game is EventCast else {}),
    ]
    for command, fields in steps:
        cast.guide.do(command, fight, **fields)
        for each in browsers:
            each.hear()
    fragments.draw.cache_clear()
    for each in browsers:
        assert body(each.page) == body(tree(each.person.client.get(each.address).text)), each.address


def test_a_fragment_takes_nothing_but_values(cast):
    for value in (cast.campaign, storage.load(cast.campaign).state.scene()):
        with pytest.raises(TypeError):
            fragments.draw("places/map/_twin.html", {"twin": value})


def test_a_loaded_page_has_a_token_and_a_key_of_its_own_in_each_form(cast, fight):
    first, second = (cast.owner.get("hero", cast.bram).text for _ in range(2))
    keys = re.findall(r'name="key" value="(\w{32})"', first + second)
    assert len(set(keys)) == len(keys) == (first + second).count('name="key"') > 2
    assert 'value="-"' not in first


def test_a_page_is_of_one_moment_though_a_write_comes_between_its_queries(cast, monkeypatch):
    load_fights, done = storage._load_fights, []

    def interrupted(loaded, about):
        if not done:
            done.append(True)
            late = cast.seat("player").build("Late", "warden")
            cast.start(heroes=[cast.bram, late])
        load_fights(loaded, about)

    cast.campaign.refresh_from_db()
    monkeypatch.setattr(storage, "_load_fights", interrupted)
    scene = storage.read(
        type(cast.campaign).objects.get(pk=cast.campaign.pk), about=[cast.bram]
    ).state.scene()
    assert [hero.name for hero in scene.fighters()] == ["Bram", "Late"]


def test_the_cache_has_room_for_200_fights_and_a_few_steps_of_each(cast):
    """Tables take turns, so one that is a little too small would miss nearly every time."""
    players = [cast.owner, cast.other, cast.seat("player"), cast.seat("player")]
    heroes = [cast.bram, cast.wren, players[2].build("Kit", "warden"), players[3].build("Fen", "prowler")]
    fight = cast.start("tactical-clash", map=True, heroes=heroes)
    fragments.draw.cache_clear()
    for hero in heroes[:3]:
        cast.guide.do("damage", fight, target=hero, amount=1)
        for person in (cast.guide, *players):
            person.pushed("fight", fight)
    assert fragments.KEPT / 1000 < fragments.draw.cache.currsize < fragments.KEPT / 200
