"""The real ASGI application, driven in this process."""

import asyncio
import json
import re
import threading
from unittest import mock

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.live import pushes, rooms
from guidepost.asgi import application
from tests.cast import Cast
from tests.factories import PASSWORD
from tests.tools.reading import ok, refusal

PATIENCE = 20  # seconds; only a failing test waits it out


@pytest.fixture
def cast(transactional_db):
    """Committed, so that other threads see it."""
    return Cast()


class Socket:
    def __init__(self, loop, path, headers):
        path, _, query = path.partition("?")
        pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        scope = {"type": "websocket", "path": path, "query_string": query.encode(), "headers": pairs}
        self.loop, self.line = loop, ApplicationCommunicator(application, scope)
        self.run(self.line.send_input({"type": "websocket.connect"}))
        self.accepted = self.frame()["type"] == "websocket.accept"
        self.greeting = self.accepted and self.hear()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def frame(self):
        return self.run(self.line.receive_output(PATIENCE))

    def hear(self, wanted="revision"):
        """The next message that has this key, or that ends the line."""
        while not {wanted, "ended"} & set(message := json.loads(self.frame()["text"])):
            pass
        return message

    def has_ended(self):
        return self.hear() == {"ended": True} and self.frame()["type"] == "websocket.close"

    def close(self):
        self.run(self.line.send_input({"type": "websocket.disconnect"}))
        self.run(self.line.wait(PATIENCE))


@pytest.fixture
def connect(cast):
    loop, sockets = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def connect(person, fight="", path=None, **headers):
        cookie = person.client.cookies.get(settings.SESSION_COOKIE_NAME)
        usual = {"host": "localhost:8000", "origin": "http://localhost:8000"}
        usual["cookie"] = cookie and f"{cookie.key}={cookie.value}"
        path = path or f"/live/campaigns/{cast.campaign.pk}/"
        sockets.append(Socket(loop, f"{path}?fight={fight}", usual | headers))
        return sockets[-1]

    yield connect
    for socket in sockets:
        socket.close()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
    assert rooms.viewers(cast.campaign.pk) == []


def test_a_socket_is_for_members_on_our_own_pages(cast, connect):
    people = (cast.guide, cast.owner, cast.stranger, cast.anonymous)
    assert [connect(person).accepted for person in people] == [True, True, False, False]
    for odd in [
        {"origin": "http://example.com"},
        {"origin": "http://localhost:8001"},
        {"origin": None},
        {"host": "example.com", "origin": "http://example.com"},
        {"path": "/live/campaigns/999999/"},
        {"path": "/live/screen/guess/"},
        {"path": "/live/screen//"},
    ]:
        assert not connect(cast.owner, **odd).accepted, odd


def test_a_stored_write_is_pushed_to_each_audience_and_a_refusal_is_not(cast, connect, fight):
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    prepared = cast.prepare(name="Nightgate")
    sockets = [connect(cast.guide, fight), connect(cast.other, fight), connect(cast.other, prepared)]
    assert refusal(cast.owner.send("regain-point", hero=cast.bram, pool="force"))
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    guides, players, peeking = (socket.hear() for socket in sockets)
    assert peeking == {"revision": sockets[0].greeting["revision"] + 1}
    assert [("19 / 23" in each["html"], "Whisperbolt" in each["html"]) for each in (guides, players)] == [
        (True, True),
        (True, False),
    ]
    cast.guide.post("view-as", member=0)
    assert sockets[0].has_ended()
    posing = connect(cast.guide, fight)
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    assert "Whisperbolt" not in posing.hear()["html"]


def test_a_private_part_is_drawn_from_what_was_pushed_only_while_that_is_current(cast, connect, fight):
    def fetch(person, key=fight, **headers):
        with CaptureQueriesContext(connection) as queries:
            reply = person.client.get(person.url("fight", key), headers=headers)
        return reply.status_code, re.sub(r'value="\w{32,}"', "", reply.text), len(queries)

    prepared = cast.prepare()
    connect(cast.guide, fight), connect(cast.guide, prepared)
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    cast.guide.do("damage", fight, target=cast.bram, amount=4)
    for person in (cast.owner, cast.guide):
        status, text, queries = fetch(person)
        assert fetch(person, x_held="0") == (status, text, queries - 1)
    assert fetch(cast.owner, prepared, x_held="0")[0] == 404

    with mock.patch.object(pushes, "push"):  # as when another worker took the command
        cast.guide.do("damage", fight, target=cast.bram, amount=4)
    assert "15 / 23" in fetch(cast.owner, x_held="0")[1]


def test_a_page_that_was_away_is_told_that_it_is_behind(cast, connect):
    seen, url = cast.other.get("party").context["campaign"].revision, cast.other.url("party")
    assert cast.other.client.get(url, headers={"X-Revision": str(seen)}).status_code == 204
    for _ in range(2):
        cast.guide.do("damage", target=cast.wren, amount=4)
    assert connect(cast.other).greeting == {"revision": seen + 2}
    assert "13 / 21" in ok(cast.other.client.get(url, headers={"X-Revision": str(seen)}))


def test_the_guide_sees_who_comes_and_goes(cast, connect):
    guide, player = connect(cast.guide), connect(cast.owner)
    assert guide.hear("connected") == {"connected": [cast.guide.membership.pk, cast.owner.membership.pk]}
    player.close()
    assert guide.hear("connected") == {"connected": [cast.guide.membership.pk]}


def test_removal_and_demotion_end_those_sockets_alone(cast, connect, fight):
    helper = cast.seat("co-guide")
    demoted, staying = connect(helper, fight), connect(cast.other, fight)
    cast.guide.post("set-role", helper.membership.pk, role="player")
    assert demoted.has_ended()
    removed = connect(cast.owner, fight)
    cast.guide.post("remove-member", cast.owner.membership.pk)
    assert removed.has_ended()
    assert "html" in staying.hear()
    assert rooms.connected(cast.campaign.pk) == {cast.other.membership.pk}


def test_signing_out_and_a_new_password_end_the_sockets(cast, connect):
    leaving, changing = connect(cast.owner), connect(cast.other)
    cast.owner.client.post(reverse("sign-out"))
    assert leaving.has_ended()
    assert rooms.connected(cast.campaign.pk) == {cast.other.membership.pk}
    new = dict.fromkeys(("new_password1", "new_password2"), "another road altogether")
    cast.other.client.post(reverse("change-password"), new | {"old_password": PASSWORD})
    assert changing.has_ended()


def test_a_screen_gets_the_players_view_until_its_link_is_revoked(cast, connect, fight):
    cast.guide.post("share-screen", on="1")
    cast.campaign.refresh_from_db()
    path = f"/live/screen/{cast.campaign.screen_token}/"
    screen = connect(cast.anonymous, fight, path)
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    html = screen.hear()["html"]
    assert ("Minion 1" in html, "Whisperbolt" in html) == (True, False)
    cast.guide.post("share-screen")
    assert screen.has_ended()
    assert not connect(cast.anonymous, fight, path).accepted


def test_a_push_leaves_out_the_pieces_that_the_last_one_held(cast, connect, fight):
    socket = connect(cast.other, fight)
    for _ in range(2):
        ok(cast.owner.send("damage", target=cast.bram, amount=4))
    first, second = (socket.hear()["html"] for _ in range(2))
    assert ("21 / 21" in first, "21 / 21" in second, "15 / 23" in second) == (True, False, True)
    assert set(re.findall(r'data-stub="(\w+)"', second)) < set(re.findall(r'data-piece="(\w+)"', first))


def test_a_players_cue_changes_only_when_their_choices_may_have(cast, connect, fight):
    socket, minion = connect(cast.other, fight), cast.foe(fight, "Minion 1")

    def cue_after(command, **fields):
        ok(cast.guide.send(command, fight=fight, **fields))
        return socket.hear()["cues"][cast.wren]

    first = cue_after("damage", target=minion, amount=1)
    assert cue_after("damage", target=minion, amount=1) == first
    assert cue_after("spend-point", hero=cast.bram, pool="force") == first
    covered = cue_after("set-cover", target=minion, on=True)
    dropped = cue_after("damage", target=minion, amount=1)
    assert len({first, covered, dropped, cue_after("spend-point", hero=cast.wren, pool="rp")}) == 4


def test_the_members_of_a_worker_that_has_gone_silent_stop_being_shown(cast, connect):
    guide, own, theirs = connect(cast.guide), cast.guide.membership.pk, cast.owner.membership.pk
    rooms.present_elsewhere(cast.campaign.pk, "another worker", {theirs}, seconds=-1)
    assert guide.hear("connected") == {"connected": [own, theirs]}
    rooms.forget_absent()
    assert guide.hear("connected") == {"connected": [own]}


def test_a_page_whose_push_cannot_be_drawn_is_told_to_fetch_itself(cast, connect, fight, monkeypatch):
    socket = connect(cast.other, fight)
    monkeypatch.setattr(pushes, "_drawers", [lambda *args: 1 / 0])
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    assert socket.hear() == {"revision": socket.greeting["revision"] + 1}
