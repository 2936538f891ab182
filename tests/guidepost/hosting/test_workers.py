"""Pushes between processes. Two servers on one database are two workers whose sockets a test can choose."""

import os
import signal

import psycopg
import pytest

from campaigns.live.notices import CHANNEL
from tests.guidepost.hosting.hosts import Visitor, hear, pushed
from tests.guidepost.hosting.processes import eventually
from tests.tools.discord import MockDiscord

pytestmark = pytest.mark.once
BY_NOTICE = 5  # seconds: less than the rounds that would make up for a lost notice


def test_changes_presence_ended_sessions_and_throttles_cross_between_workers(install):
    host = install("postgresql", GUIDEPOST_CROWD="10")
    scene, one = host.seat(), host.serve()
    guide, owner = scene.members["guide"], scene.members["owner"]
    with one.as_("owner").listen() as player, psycopg.connect(host.url, autocommit=True) as tap:
        two = host.serve()
        tap.execute(f"LISTEN {CHANNEL}")
        with two.as_("guide").listen() as laptop:
            with two.as_("other").listen():
                pass
            while hear(laptop, "connected", BY_NOTICE)["connected"] != [guide, owner]:
                pass
            for worker, left in ((one, "19 / 23"), (two, "15 / 23"), (one, "11 / 23")):
                assert worker.as_("owner").send("damage", target=scene.bram, amount=4).status == 200
                assert [left in pushed(each, BY_NOTICE) for each in (player, laptop)] == [True, True]
            two.as_("owner").post("/sign-out/")
            assert hear(player, "ended", BY_NOTICE)
            assert hear(laptop, "connected", BY_NOTICE)["connected"] == [guide]
        told = " ".join(notice.payload for notice in tap.notifies(timeout=0.1))
    assert ("SessionEnded" in told, "Bram" in told, scene.sessions["owner"] in told) == (True, False, False)

    guesses = [Visitor((one, two)[number % 2]).get(f"/join/guess{number}/").status for number in range(12)]
    assert guesses == [404] * 10 + [429] * 2
    assert one.kill() + two.kill() == ""


def events_until_a_ping(socket):
    events = []
    while not any(each["kind"] == "ping" for each in events):
        events += hear(socket, "events")["events"]
    return str(events)


def test_lines_and_pings_cross_between_workers_and_one_of_them_does_what_is_due(install):
    with MockDiscord() as discord:
        host = install("postgresql", GUIDEPOST_WEBHOOK_HOSTS=discord.origin)
        scene, one, two = host.seat(), host.serve(), host.serve()
        guide, owner = one.as_("guide"), one.as_("owner")
        assert guide.post("discord/", address=discord.address(), topics="chat").status == 302
        with two.as_("other").listen() as friend, two.as_("guide").listen() as laptop:
            assert owner.post("chat/", text="Psst", to=scene.members["other"], key="a" * 16).status == 200
            assert owner.post("chat/", text="Hello", to="all", key="b" * 16).status == 200
            assert owner.post(f"point/{scene.fight}/", at="1,1").status == 200
            heard = [events_until_a_ping(socket) for socket in (friend, laptop)]
        assert [("Psst" in each, "Hello" in each) for each in heard] == [(True, True), (False, True)]

        assert owner.post("alerts/", discord_id="1" * 18, delay=5).status == 302
        host.sql("UPDATE campaigns_attendance SET seen = seen - interval '1 hour'")
        host.sql("UPDATE campaigns_wait SET since = since - interval '1 hour'")
        discord.wait_for("Your turn")
        host.sql("UPDATE campaigns_campaign SET patience = 60, plays_for_absent = true")
        host.sql(f"UPDATE campaigns_wait SET deadline = now() WHERE hero = '{scene.bram}'")
        stood_in = "SELECT count(*) FROM campaigns_entry WHERE command->>'do' = 'play-for-absent'"
        eventually(lambda: host.sql(stood_in) != [(0,)])
        assert two.as_("guide").post("chat/", text="Goodbye", to="all", key="c" * 16).status == 200
        discord.wait_for("Goodbye")
        sent = " ".join(discord.texts)
        assert [sent.count(each) for each in ("Psst", "Hello", "Your turn")] == [0, 1, 1]
        assert (host.sql(stood_in), one.kill() + two.kill()) == ([(1,)], "")


def test_serve_runs_several_workers_and_stops_them(install):
    host = install("postgresql")
    scene, server = host.seat(), host.serve("--workers", "2")
    with server.as_("other").listen() as socket:
        for _ in range(6):
            assert server.as_("owner").send("damage", target=scene.bram, amount=1).status == 200
        while "17 / 23" not in pushed(socket):
            pass
    listeners = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name > ''"
    )
    eventually(lambda: host.sql(listeners) == [(2,)])
    os.kill(server.pid, signal.SIGTERM)
    assert (server.wait().stderr, server.returncode) == ("", 0)
    eventually(lambda: host.sql(listeners) == [(0,)])


def test_what_the_command_line_changes_reaches_open_pages(host):
    host.seat()
    server = host.serve()
    with server.as_("owner").listen() as changed, server.as_("other").listen() as watching:
        script = (
            "user = Character.objects.get(name='Bram').player.user; user.set_unusable_password(); user.save()"
        )
        host.run("shell", "-c", script)
        assert hear(watching, "revision")["revision"] == watching.revision + 1
        assert hear(changed, "ended")


def test_a_change_made_while_the_listener_was_cut_off_is_caught_up_with(install):
    host = install("postgresql")
    scene, server = host.seat(), host.serve()
    with server.as_("owner").listen() as gone, server.as_("other").listen() as watching:
        host.sql(
            f"""UPDATE characters_character SET hp = 7; UPDATE campaigns_campaign SET revision = revision + 1;
            DELETE FROM django_session WHERE session_key = '{scene.sessions["owner"]}';
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid()"""
        )
        assert "7 / 23" in pushed(watching)
        assert hear(gone, "ended")
    assert "The database is back." in server.kill()


def test_several_workers_on_sqlite_are_refused_with_the_reason(install):
    assert "Several workers need PostgreSQL" in install().refusal("serve", "--port", "0", "--workers", "2")
