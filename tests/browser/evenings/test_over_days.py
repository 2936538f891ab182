"""Two browsers that are never open together finish a fight: one called back by email, and one on Discord."""

import email
import email.policy
import re
import socket
import threading
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.browser.hands import choose, confirm, idle, join_as_guest, press, start_campaign, tab, until
from tests.guidepost.hosting.processes import eventually
from tests.tools.discord import MockDiscord, Reply

DISCORD_ID = "80351110224678912"
# In an order in which the server, looking between two of them, finds nobody due too soon.
TIMES = {
    "campaigns_entry": ("created",),
    "campaigns_wait": ("since",),
    "campaigns_attendance": ("seen", "called", '"left"', "back"),
    "campaigns_channel": ("held_until",),
}
HAS_SAID_HERE = "Object.keys(sessionStorage).some(key => key.endsWith('/here/'))"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default).get_content())
        return "250 OK"


@pytest.fixture
def inbox():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    controller = Controller(inbox := Inbox(), "127.0.0.1", port, server_hostname="mail", ready_timeout=30)
    controller.start()
    inbox.address = f"smtp://127.0.0.1:{port}"
    yield inbox
    controller.stop()


@pytest.fixture
def discord():
    with MockDiscord() as mock:
        yield mock


def an_hour_passes(server):
    for table, columns in TIMES.items():
        earlier = (f"{at} = datetime(substr({at}, 1, 19), '-1 hour') || substr({at}, 20)" for at in columns)
        server.host.sql(f"UPDATE {table} SET {', '.join(earlier)}")


def play_on(page):
    """All that this person can do. True if the fight is over."""
    while True:
        idle(page)
        if page.locator(".question.first").count():
            page.locator(".question.first .button.primary").click()
        elif page.locator("#dock").get_by_role("link", name="End the fight").count():
            press(page, "End the fight", "#dock")
            confirm(page)
            return True
        elif page.get_by_text("Propose the enemy phase").count():
            press(page, "Propose the enemy phase")
            press(page, "Send", "#dock")
        elif page.locator("#toolbar").count():  # the Guide leaves the hero's turn to its player
            return False
        elif page.locator("#targets a").count():
            press(page, "Attack")
            press(page, "Roll", "#plan")
        elif page.get_by_role("button", name="End turn").count():
            press(page, "End turn")
        else:
            return False


def test_a_fight_over_days(server, visit, inbox, discord):
    server.kill()
    server.host.settings |= {
        "GUIDEPOST_LAN_ORIGIN": server.url,
        "GUIDEPOST_WEBHOOK_HOSTS": discord.origin,
        "GUIDEPOST_SMTP": inbox.address,
        "GUIDEPOST_EMAIL_FROM": "table@example.org",
    }
    server.start()
    browsers, home = {}, f"{server.url}/campaigns/1/"

    @contextmanager
    def back(who, link):
        page = visit(link, phone=who == "player", storage_state=browsers.get(who))
        yield page
        browsers[who] = page.context.storage_state()
        page.context.close()
        an_hour_passes(server)

    with back("guide", server.url) as guide:
        invite = start_campaign(guide, "The Long Ford")
        server.host.sql("UPDATE campaigns_user SET email = 'guide@example.org'")
        guide.goto(f"{home}discord/")
        guide.get_by_label("Webhook").fill(discord.address())
        for topic in guide.get_by_role("checkbox").all():
            topic.uncheck()
        press(guide, "Save")
        guide.goto(f"{home}alerts/")
        guide.get_by_label("Email me").check()
        press(guide, "Save")
    with back("player", invite) as player:
        press(join_as_guest(player, "Sam"), "Give me a ready hero")
        player.goto(f"{home}alerts/")
        player.get_by_label("Mention me on Discord").fill(DISCORD_ID)
        press(player, "Save")
    discord.replies.append(Reply(500, gate=threading.Event()))
    with back("guide", f"{home}fights/") as guide:
        press(guide, "New encounter")
        guide.get_by_label("Play on a map").uncheck()
        choose(guide, "Light Skirmish")
        confirm(guide)
        press(guide, "Start with no roll")

    # The server dies while Discord holds the first message, which is sent again.
    discord.wait_until(lambda: discord.requests)
    server.kill()
    an_hour_passes(server)
    server.start()

    def unread():
        sent = {"guide": inbox, "player": discord.texts}
        return [(who, message) for who in sent for message in sent[who][read[who] :]]

    read, is_over = {"guide": 0, "player": 0}, False
    while not is_over:
        eventually(unread)
        who, message = unread()[0]
        read[who] += 1
        with back(who, re.search(r"http://\S+/table/", message)[0]) as page:
            until(page, HAS_SAID_HERE)
            if read[who] == 1:
                news = {"guide": "Minion", "player": "Light Skirmish begins"}[who]
                expect(page.get_by_role("region", name="Since you left")).to_contain_text(news)
            is_over = play_on(page)
        assert sum(read.values()) < 40

    assert read == {"guide": len(inbox), "player": len(discord.texts)}
    assert min(read.values()) > 1
    assert {tuple(each.message["allowed_mentions"]["users"]) for each in discord.requests} == {(DISCORD_ID,)}
    with back("player", home) as player:
        tab(player, "Loot")
        expect(player.locator("#ledger")).to_contain_text("1 Minor Tag")
