"""The sender, against a mock on loopback."""

import asyncio
import logging
import smtplib
import threading
from concurrent.futures import wait
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.core import mail
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign, Channel, Letter, Post, Topic, User
from campaigns.outbox import channels, letters, posts, queue, sending, webhook
from tests.campaigns.outbox.conftest import connect, let_time_pass, send_all, send_what_is_due, waiting
from tests.factories import CampaignFactory
from tests.guidepost.hosting.cluster import free_port
from tests.tools.discord import TOKEN, MockDiscord, Reply

SAM = "123456789012345678"


@pytest.fixture
def campaign(db, discord):
    connect(campaign := CampaignFactory(), address=discord.address() + "?thread_id=7")
    return campaign


@pytest.fixture
def reader(cast, settings):
    settings.EMAIL_HOST = "mail.invalid"  # Django's tests keep mail in memory
    User.objects.filter(pk=cast.owner.user.pk).update(email="bram@example.org")
    return cast.campaign.memberships.get(user=cast.owner.user)


def say(campaign, *texts):
    for text in texts:
        assert queue.post(campaign, Topic.ROLLS, text, about=text[:20])


def state(campaign):
    return Campaign.objects.get(pk=campaign.pk).discord


def held_after_a_round():
    """The least and the most seconds for which the first channel can have been held."""
    start = timezone.now()
    send_what_is_due()
    until = Channel.objects.earliest("pk").held_until
    return (until - timezone.now()).total_seconds(), (until - start).total_seconds()


def test_lines_are_joined_in_order_and_only_a_mention_pings(campaign, discord):
    lines = [f"Line {number}: {'x' * 90}" for number in range(30)]
    say(campaign, *lines)
    queue.mention(campaign, SAM, "Your turn.")
    say(campaign, f"<@{SAM}>")
    send_all()
    assert "\n".join(discord.texts).split("\n") == [*lines, f"<@{SAM}> Your turn.", f"\\<@{SAM}>"]
    nobody, sam = {"parse": []}, {"parse": [], "users": [SAM]}
    assert [each.message["allowed_mentions"] for each in discord.requests] == [nobody, nobody, sam, nobody]
    assert discord.requests[0].query == {"thread_id": "7", "wait": "true"}


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        (Reply(), posts.PAUSE),
        (Reply(headers={"X-RateLimit-Remaining": "1", "X-RateLimit-Reset-After": "90"}), posts.PAUSE),
        (Reply(headers={"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"}), 90.5),
        (Reply(429, {"retry_after": 640.57}), 640.57),
        (Reply(429, b"<html>", {"Retry-After": "650"}), 650),
        (Reply(429, {"retry_after": "nan"}, {"Retry-After": "1e99"}), webhook.LONGEST_WAIT),
        (Reply(503, [1], {"Retry-After": "120"}), 120),
    ],
)
def test_it_waits_as_long_as_it_is_asked(campaign, discord, reply, seconds):
    discord.replies.append(reply)
    say(campaign, "One")
    least, most = held_after_a_round()
    assert least <= seconds <= most
    send_all()
    assert (discord.texts, state(campaign)) == (["One"], "on")


def test_a_global_limit_holds_every_channel_and_retry_does_not_lift_it(campaign, discord):
    connect(other := CampaignFactory(), address=discord.address(2))
    discord.replies.append(Reply(429, {"retry_after": 600, "global": True}))
    say(campaign, "One")
    send_what_is_due()
    say(other, "Two")
    channels.retry(campaign)
    assert send_what_is_due() == 0


def test_an_outage_loses_nothing_and_the_guide_is_told_until_it_ends(campaign, discord):
    discord.usual, states = Reply(502, b"Bad gateway"), []
    for text in "abc":
        say(campaign, text)
        let_time_pass()
        start = timezone.now()
        send_what_is_due()
        states.append(state(campaign))
    assert states == ["on", "on", "failing"]
    assert Channel.objects.get().due >= start + timedelta(seconds=8)
    discord.usual = Reply()
    send_all()
    assert (discord.texts, state(campaign), Channel.objects.get().failure) == (["a\nb\nc"], "on", "")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Reply(404, {"code": 10015}), "gone"), (Reply(401), "gone"), (Reply(400, {"code": 220001}), "forum")],
)
def test_a_webhook_that_is_gone_keeps_its_queue_for_a_new_address(campaign, discord, reply, cause):
    discord.replies.append(reply)
    say(campaign, "One")
    send_all()
    say(campaign, "Two")
    send_all()
    assert (len(discord.requests), state(campaign)) == (1, "failing")
    assert cause in Channel.objects.get().failure
    channels.connect(campaign, discord.address(2))
    send_all()
    assert (discord.texts, discord.requests[-1].webhook, state(campaign)) == (["One\nTwo"], 2, "on")


def test_a_refused_message_does_not_block_the_next_and_can_be_retried(campaign, discord):
    discord.replies.append(Reply(400, {"code": 200000}))
    for text in ("Rude", "Polite"):
        say(campaign, text)
        send_all()
    assert (discord.texts, state(campaign)) == (["Polite"], "failing")
    assert "moderation" in Channel.objects.get().failure
    channels.retry(campaign)
    send_all()
    assert (discord.texts, state(campaign)) == (["Polite", "Rude"], "on")


def test_a_redirect_is_not_followed_even_to_an_allowed_host(campaign, discord):
    discord.replies.append(Reply(307, headers={"Location": discord.address(2)}))
    say(campaign, "One")
    send_all()
    assert ([each.webhook for each in discord.requests], waiting(campaign)) == ([1], ["One"])


def test_the_host_is_checked_again_when_sending(campaign, discord, settings):
    settings.WEBHOOK_HOSTS = []
    say(campaign, "One")
    send_all()
    assert (discord.requests, waiting(campaign), state(campaign)) == ([], ["One"], "failing")


def test_an_answer_is_bounded_in_size_and_in_time(discord, monkeypatch):
    discord.replies += [Reply(endless=b"x" * 50_000), Reply(endless=b" ")]
    assert webhook.send(discord.address(), "One").verdict is webhook.Verdict.SENT
    monkeypatch.setattr(webhook, "SECONDS", 0.1)
    assert "did not answer" in webhook.send(discord.address(), "Two").failure


def test_no_log_or_failure_quotes_the_address(campaign, discord, caplog, monkeypatch):
    def break_down(address, message):
        raise RuntimeError(address)

    caplog.set_level(logging.DEBUG)
    discord.usual = Reply(400, {"message": discord.address(), "code": discord.address()})
    results = [webhook.send(discord.address(), "One")]
    monkeypatch.setattr(webhook, "_exchange", break_down)
    results.append(webhook.send(discord.address(), "One"))
    assert all(each.failure for each in results)
    assert TOKEN not in f"{results}{caplog.text}"


def test_of_two_workers_one_sends_and_a_killed_ones_message_is_sent_again(campaign, discord):
    say(campaign, "One")
    first, second = posts.pending().get(), posts.pending().get()
    assert posts.take(first)  # and is killed
    assert posts.take(second) is None
    send_all()
    assert discord.texts == ["One"]


def test_what_is_said_of_an_old_address_does_not_stop_the_new(campaign, discord):
    discord.replies.append(Reply(404))
    say(campaign, "One")
    message = posts.take(posts.pending().get())
    channels.connect(campaign, discord.address(2))
    message.settle(message.send())
    send_all()
    assert (discord.texts, state(campaign)) == (["One"], "on")


def test_channels_that_hang_hold_up_no_other_and_no_email(reader, discord, settings, monkeypatch):
    monkeypatch.setattr(sending, "LANES", {"sound": 1, "failing": 1, "email": 1})
    sender = sending.Sender()
    with MockDiscord() as dead:
        dead.usual = Reply(gate=threading.Event())
        settings.WEBHOOK_HOSTS = [dead.origin, discord.origin]
        for address in (dead.address(1), dead.address(2), discord.address()):
            connect(campaign := CampaignFactory(), address=address)
            say(campaign, "One")
        Channel.objects.exclude(campaign=campaign).update(attempts=1)
        queue.email(reader, "Your turn", "Come back.")
        sender.begin()
        wait([future for future, (lane, _) in sender.under_way.items() if lane != "failing"])
        sender.settle()
        assert (discord.texts, len(mail.outbox), len(sender.under_way)) == (["One"], 1, 1)
    sender.threads.shutdown()


def test_the_thread_sends_what_is_committed_and_records_it_before_it_stops(
    transactional_db, discord, monkeypatch
):
    def serve():
        sending.keep_sending(stop)
        connection.close()

    monkeypatch.setattr(sending, "LAST_SECONDS", None)
    connect(campaign := CampaignFactory(), address=discord.address())
    discord.usual, stop = Reply(gate=threading.Event()), threading.Event()
    (thread := threading.Thread(target=serve, daemon=True)).start()
    say(campaign, "One")
    discord.wait_for("One")
    stop.set()
    discord.usual.gate.set()
    thread.join()
    assert Post.objects.get().state == "sent"


def test_a_campaign_in_the_bin_sends_nothing(campaign, discord):
    say(campaign, "One")
    Campaign.objects.update(deleted=timezone.now())
    assert send_what_is_due() == 0


def test_old_sent_posts_are_swept_but_a_recap_is_remembered(campaign):
    old = timezone.now() - posts.KEPT_SENT
    for topic, how in (("rolls", "sent"), ("recaps", "sent"), ("turns", "waiting")):
        campaign.posts.create(topic=topic, text="Old", state=how, created=old)
    campaign.posts.create(topic="nights", text="New", state="sent")
    posts.sweep()
    assert dict(Post.objects.values_list("topic", "text")) == {"recaps": "", "turns": "Old", "nights": "New"}


def test_after_a_restore_what_waited_is_the_guides_to_send(reader, campaign, discord):
    say(campaign, "One")
    queue.email(reader, "Your turn", "Come back.")
    channels.hold_after_restore()
    send_all()
    assert (discord.texts, mail.outbox, state(campaign)) == ([], [], "failing")
    channels.discard(campaign)
    say(campaign, "Two")
    send_all()
    assert discord.texts == ["Two"]


def test_an_email_outlasts_an_outage_and_is_sent_once(reader, monkeypatch):
    def refuse(email):
        tried.append(email.message()["Message-ID"])
        raise smtplib.SMTPServerDisconnected

    tried = []
    queue.email(reader, "Your turn", "Come back.")
    with monkeypatch.context() as broken:
        broken.setattr(mail.EmailMessage, "send", refuse)
        send_what_is_due()
    assert Letter.objects.get().attempts == 1
    first, second = letters.pending().get(), letters.pending().get()
    assert (bool(letters.take(first)), letters.take(second)) == (True, None)
    send_all()
    assert [(each.to, each.subject) for each in mail.outbox] == [(["bram@example.org"], "Your turn")]
    assert tried == [mail.outbox[0].message()["Message-ID"]]


def test_a_mail_server_that_is_slow_to_say_yes_is_sent_it_once(reader, settings):
    class Slow:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            taken.append(envelope.rcpt_tos)
            await asyncio.sleep(0.2 if len(taken) == 1 else 0)
            return "250 OK"

    taken, server = [], Controller(Slow(), "127.0.0.1", free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.DEFAULT_FROM_EMAIL = "guidepost@example.org"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = server.hostname, server.port, 0.1
    queue.email(reader, "Your turn", "Come back.")
    server.start()
    try:
        send_all()
    finally:
        server.stop()
    assert taken == [["bram@example.org"]]


def test_no_email_goes_to_an_address_that_was_removed(reader):
    queue.email(reader, "Your turn", "Come back.")
    User.objects.update(email="")
    send_all()
    assert (mail.outbox, Letter.objects.count()) == ([], 0)
