"""The real ASGI application, driven in this process."""

import asyncio
import json
import re
import threading

import pytest
from asgiref.sync import sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.live import notices, rooms, visits
from campaigns.live.relay import Relay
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
        pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        scope = {"type": "websocket", "path": path, "query_string": b"", "headers": pairs}
        self.loop, self.line = loop, ApplicationCommunicator(application, scope)
        self.run(self.line.send_input({"type": "websocket.connect"}))
        self.accepted = self.frame()["type"] == "websocket.accept"

    def watch(self, address, html):
        """Says what static/js/live.js does of a page that it has loaded."""
        self.revision = int(re.search(r'data-revision="(\d+)"', html)[1])
        held = re.findall(r'data-fragment="(\w+)"', html)
        self.say({"serial": 1, "address": address, "revision": self.revision, "held": held})

    def say(self, message):
        self.run(self.line.send_input({"type": "websocket.receive", "text": json.dumps(message)}))
        self.run(self._read())

    async def _read(self):
        while not self.line.input_queue.empty():
            await asyncio.sleep(0)
        await sync_to_async(lambda: None)()  # behind what it may have asked of the database

    def html(self):
        return "".join(self.hear()["fragments"].values())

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
        return self.hear("ended").get("ended") and self.frame()["type"] == "websocket.close"

    def close(self):
        self.run(self.line.send_input({"type": "websocket.disconnect"}))
        self.run(self.line.wait(PATIENCE))


@pytest.fixture
def connect(cast):
    loop, sockets = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def connect(person, fight="", path=None, page=None, **headers):
        cookie = person.client.cookies.get(settings.SESSION_COOKIE_NAME)
        usual = {"host": "localhost:8000", "origin": "http://localhost:8000"}
        usual["cookie"] = cookie and f"{cookie.key}={cookie.value}"
        path = path or f"/live/campaigns/{cast.campaign.pk}/"
        sockets.append(Socket(loop, path, usual | headers))
        if sockets[-1].accepted:
            page = page or (person.url("fight", fight) if fight else person.url("party"))
            sockets[-1].watch(page, person.client.get(page).text)
        return sockets[-1]

    yield connect
    for socket in sockets:
        socket.close()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
    assert rooms.watchers(cast.campaign.pk) == []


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


def test_a_stored_write_is_pushed_to_each_viewer_and_a_refusal_is_not(cast, connect, fight):
    sockets = [connect(cast.guide, fight), connect(cast.other, fight)]
    assert refusal(cast.owner.send("regain-point", hero=cast.bram, pool="force"))
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    assert "Whisperbolt" in sockets[0].html()
    assert sockets[1].hear() | {"edits": 0} == {
        "serial": 1,
        "revision": sockets[1].revision + 1,
        "edits": 0,
        "fragments": {},
    }
    cast.guide.post("view-as", member=0)
    assert sockets[0].has_ended()
    posing = connect(cast.guide, fight)
    cast.guide.do("add-foes", fight, name="Gravemaw", hidden=True)
    assert posing.html() == ""


def test_a_roll_and_its_push_read_the_members_once(cast, connect, fight):
    cast.guide.post("undo", cast.guide.do("award-tags").entries[0].key)
    assert "/redo/" in cast.guide.pushed("fight", fight)
    socket = connect(cast.guide, fight)
    with CaptureQueriesContext(connection) as queries:
        cast.owner.do("roll-dice", fight, dice="d6", by=cast.bram)
    assert sum('FROM "campaigns_membership"' in each["sql"] for each in queries) == 1
    html = socket.html()
    assert "/undo/" in html
    assert "/redo/" not in html  # so they are in the campaign as the roll has left it


def test_a_page_can_watch_only_what_its_viewer_could_open(cast, connect, fight):
    prepared, elsewhere = cast.prepare(name="Nightgate"), Cast()
    said = {"serial": 2, "revision": 0, "held": []}
    peeking = connect(cast.other)
    peeking.say(said | {"address": cast.guide.url("fight", prepared)})
    assert "fragments" not in peeking.hear()
    peeking.say(said | {"address": cast.guide.url("homebrew")})
    assert set(peeking.hear()["fragments"]) == {"header", "dock"}
    for address in (elsewhere.guide.url("party"), "/admin/", "/screen/guess/", "//[", "party", 7):
        socket = connect(cast.other)
        socket.say(said | {"address": address})
        assert socket.has_ended(), address


def test_a_page_that_was_away_is_sent_the_latest_state_alone(cast, connect):
    url = cast.other.url("party")
    page, socket = cast.other.client.get(url), connect(cast.other, page=cast.other.url("reference"))
    seen = socket.revision
    assert cast.other.client.get(url, headers={"X-Revision": str(seen)}).status_code == 204
    for _ in range(2):
        cast.guide.do("damage", target=cast.wren, amount=4)
        socket.hear()
    socket.watch(url, page.text)
    html = socket.html()
    assert ("13 / 21" in html, "17 / 21" in html) == (True, False)
    assert "13 / 21" in ok(cast.other.client.get(url, headers={"X-Revision": str(seen)}))


def test_only_a_write_that_is_no_command_counts_as_an_edit(cast, connect):
    socket = connect(cast.other)
    entry = cast.guide.do("damage", target=cast.wren, amount=4).entries[0]
    edits = socket.hear()["edits"]
    ok(cast.guide.post("undo", entry.key))
    assert socket.hear()["edits"] == edits
    ok(cast.guide.post("hand-over", cast.bram))
    assert socket.hear()["edits"] > edits


def test_the_guide_sees_who_comes_and_goes(cast, connect):
    guide, player = connect(cast.guide), connect(cast.owner)
    assert guide.hear("connected") == {"connected": [cast.guide.membership.pk]}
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
    assert "fragments" in staying.hear()
    assert rooms.connected(cast.campaign.pk) == {cast.other.membership.pk}


def test_handing_the_seat_to_the_computer_ends_the_guides_sockets(cast, connect, fight):
    guides, staying = (
        [connect(each, fight) for each in (cast.guide, cast.seat("co-guide"))],
        connect(cast.other),
    )
    cast.guide.post("guide-seat", to="computer")
    assert all(each.has_ended() for each in guides)
    assert "fragments" in staying.hear()
    as_player = connect(cast.guide, fight)
    cast.guide.post("guide-seat", to="owner")
    assert as_player.has_ended()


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
    screen = connect(cast.anonymous, path=path, page=path.removeprefix("/live"))
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    assert screen.html() == ""
    cast.guide.do("add-foes", fight, name="Gravemaw")
    assert "Gravemaw" in screen.html()
    nosy = connect(cast.anonymous, path=path, page=path.removeprefix("/live"))
    nosy.say({"serial": 2, "address": cast.guide.url("history"), "revision": 0, "held": []})
    assert nosy.has_ended()
    cast.guide.post("share-screen")
    assert screen.has_ended()
    assert not connect(cast.anonymous, fight, path).accepted


def test_a_push_holds_the_fragments_that_changed_private_ones_too(cast, connect, fight):
    own, other = connect(cast.owner, fight), connect(cast.other, fight)
    cast.guide.do("spend-point", hero=cast.bram, pool="force")
    shared = {"latest", f"figure-{cast.bram}", "log"}
    assert (set(own.hear()["fragments"]), set(other.hear()["fragments"])) == (shared | {"actor"}, shared)
    cast.guide.do("call-check", fight, heroes=[cast.wren])
    assert ["Make a Might check" in each.html() for each in (own, other)] == [False, True]


def test_the_members_of_a_worker_that_has_gone_silent_stop_being_shown(cast, connect):
    guide, own, theirs = connect(cast.guide), cast.guide.membership.pk, cast.owner.membership.pk
    assert guide.hear("connected") == {"connected": [own]}
    rooms.present_elsewhere(cast.campaign.pk, "another worker", {theirs}, seconds=-1)
    assert guide.hear("connected") == {"connected": [own, theirs]}
    rooms.forget_absent()
    assert guide.hear("connected") == {"connected": [own]}


def test_a_page_whose_push_cannot_be_drawn_is_told_to_fetch_itself(cast, connect, fight, monkeypatch):
    socket = connect(cast.other, fight)
    monkeypatch.setattr(visits.Visit, "page", lambda *args: 1 / 0)
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    assert set(socket.hear()) == {"serial", "revision", "edits"}


def test_a_ping_is_sent_to_those_who_may_see_its_map_by_whichever_worker_has_them(cast, connect):
    ambush, fight = cast.prepare(map=True), cast.start(map=True)
    guide, player = connect(cast.guide), connect(cast.owner)
    secret = cast.guide.post("point", ambush, at="0,0").json()
    assert secret["secret"]
    assert guide.hear("events")["events"] == [{"kind": "ping", **secret}]
    for ping in (secret["id"], 0):  # as another worker's notices would say
        Relay()._act_on(notices.Pinged(campaign=cast.campaign.pk, ping=ping))
    assert guide.hear("events")["events"] == [{"kind": "ping", **secret}]
    shared = cast.guide.post("point", fight, at="1,1").json()
    assert player.hear("events")["events"] == [{"kind": "ping", **shared}]
