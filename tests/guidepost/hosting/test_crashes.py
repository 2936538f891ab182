"""A killed server, a full disk and a lost database. `--kills 50` is the whole trial."""

import http.client
import json
import random
import re
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import msgspec
import pytest
from django.urls import reverse

from campaigns.chat.writing import RATE
from rules.core.waiting import Waiting
from tests.guidepost.hosting.hosts import pushed
from tests.guidepost.hosting.processes import PATIENCE, eventually

pytestmark = pytest.mark.once


def stored(host):
    """The keys of the commands that are there. The rows must be just what those commands make them."""
    entries = {
        key: json.loads(command)
        for key, command in host.sql("SELECT key, CAST(command AS text) FROM campaigns_entry")
    }
    done = [command["do"] for command in entries.values()]
    lost = f"SELECT 999 - hp FROM combat_combatant WHERE key = '{host.scene.foe}'"
    tags = "SELECT count(*) FROM campaigns_loottag"
    ledger = "SELECT coalesce(sum(amount), 0) FROM campaigns_ledgerline"
    figures = host.sql(f"SELECT ({lost}), ({tags}), ({ledger})")
    assert figures == [(done.count("damage"), 2 * done.count("award-tags"), 2 * done.count("award-tags"))]
    return set(entries) | set(questions(host)) | said(host)


def said(host):
    """Each line is its own key. It is there with its receipt, its post and its weight, or not at all."""
    lines = host.sql("SELECT text, size FROM campaigns_chatline")
    others = "(SELECT count(*) FROM api_receipt), (SELECT count(*) FROM campaigns_post), chat_bytes"
    found = host.sql(f"SELECT {others} FROM campaigns_campaign")
    assert found == [(len(lines), len(lines), sum(size for _, size in lines))]
    return {text for text, _ in lines}


def let_a_bot_chat(server):
    """Into a channel that waits for its Guide, so that its posts stay."""
    made = server.as_("guide").post(reverse("api-tokens"), name="Bot")
    server.host.scene.token = re.search(r'value="(gp_[^"]+)"', made.text)[1]
    server.host.sql("UPDATE campaigns_campaign SET discord = 'on', discord_topics = 'chat'")
    columns = "campaign_id, address, held_until, attempts, failure, dropped, created"
    values = "id, '', created, 0, '', 0, created FROM campaigns_campaign"
    server.host.sql(f"INSERT INTO campaigns_channel ({columns}) SELECT {values}")


def send(server, name, key, fields):
    guide = server.as_("guide")
    if name != "chat":
        return guide.send(name, key=key, **fields)
    headers = {"Authorization": f"Bearer {guide.scene.token}", "Idempotency-Key": key}
    return guide.ask(
        "POST", reverse("api-chat", args=[guide.scene.campaign]), json.dumps({"text": key}), headers
    )


def questions(host):
    rows = host.sql("SELECT key, CAST(data AS text) FROM campaigns_waitingcommand")
    return {key: msgspec.json.decode(data, type=Waiting).question for key, data in rows}


def play_until_killed(server, rng):
    """Returns what was acknowledged, and what was sent but never answered."""
    scene, guide = server.host.scene, server.as_("guide")
    hurt, award = (
        ("damage", {"target": scene.foe, "amount": 1, "fight": scene.fight}),
        ("award-tags", {"amount": 2}),
    )
    acknowledged, unanswered, enough, wanted = set(), {}, threading.Event(), rng.randint(3, 10)

    def play(name, fields):
        for _ in range(RATE - 1) if name == "chat" else count():
            key = secrets.token_hex(16)
            try:
                reply = send(server, name, key, fields)
            except (OSError, http.client.HTTPException):
                unanswered[key] = name, fields
                return
            assert reply.status == 200, reply.text
            acknowledged.add(key)
            if len(acknowledged) >= wanted:
                enough.set()

    check = secrets.token_hex(16)
    assert guide.send("call-check", key=check, heroes=[scene.bram]).status == 200
    with ThreadPoolExecutor(5) as pool:
        players = [pool.submit(play, *each) for each in (hurt, award, hurt, award, ("chat", {}))]
        enough.wait(PATIENCE)
        time.sleep(rng.random() / 30)  # so that the blow falls at any point of a command
        assert server.kill() == ""
    for player in players:
        player.result()
    return acknowledged | {check}, unanswered


def test_a_killed_server_keeps_every_acknowledged_command_and_half_of_none(host, request):
    host.seat()
    rng, promised, kept_unanswered, server = random.Random(8), set(), 0, host.serve()
    let_a_bot_chat(server)
    for _ in range(kills := request.config.getoption("kills")):
        acknowledged, unanswered = play_until_killed(server, rng)
        server = host.serve()
        promised |= acknowledged
        there = stored(host)
        assert promised <= there
        kept_unanswered += len(there & unanswered.keys())
        for key, (name, fields) in unanswered.items():  # as the page does
            assert send(server, name, key, fields).status == 200
        assert stored(host) == there | unanswered.keys()

        host.sql("UPDATE campaigns_chatline SET changed = '2000-01-01'")  # out of the rate limit’s count
        assert questions(host)
        while open_now := questions(host):
            key, question = open_now.popitem()
            answer = {"question": question.key, "option": question.options[0].key}
            asked = server.as_("owner" if question.who else "guide")
            assert asked.post(f"questions/{key}/answer/", **answer).status == 200
    if not host.url:
        assert host.sql("PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {len(promised)} acknowledged, {kept_unanswered} stored but never acknowledged")


def test_with_no_room_to_write_sqlite_refuses_honestly_and_play_resumes(install):
    resource = pytest.importorskip("resource")
    host = install()
    host.seat()
    server = host.serve()
    guide, pid = server.as_("guide"), server.pid
    assert guide.send("award-tags", amount=2).status == 200
    before, limits = stored(host), resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    refused = guide.send("award-tags", amount=2, key="onceandonlyonce")
    assert (refused.status, "cannot write to its disk" in refused.text) == (503, True)
    assert stored(host) == before
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    assert guide.send("award-tags", amount=2, key="onceandonlyonce").status == 200
    assert stored(host) == before | {"onceandonlyonce"}


@pytest.mark.thorough
def test_a_full_or_lost_postgresql_is_named_and_play_resumes_on_the_same_sockets(install, cluster):
    host = install("postgresql")
    scene, server, other = host.seat(), host.serve(), host.serve()
    guide, before = server.as_("guide"), stored(host)
    hurt = {"target": scene.foe, "amount": 1, "fight": scene.fight, "key": "onceandonlyonce"}
    host.sql(
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON campaigns_entry EXECUTE FUNCTION no_room()"""
    )
    refused = guide.send("damage", **hurt)
    assert (refused.status, "disk is full" in refused.text, stored(host)) == (503, True, before)
    host.sql("DROP FUNCTION no_room CASCADE")

    with other.as_("guide").listen() as socket:
        cluster.stop()
        try:
            refused = guide.send("damage", **hurt)
        finally:
            cluster.start()
        assert (refused.status, "cannot reach its database" in refused.text) == (503, True)
        eventually(lambda: guide.send("damage", **hurt).status == 200)
        assert "998" in pushed(socket)
    assert stored(host) == before | {"onceandonlyonce"}
