"""Validation alone: nothing here opens a connection."""

import pytest

from campaigns.outbox import addresses
from guidepost.environment import Environment
from rules.core.refusal import Refusal
from tests.tools.discord import TOKEN

HOOK = f"webhooks/123456789012345678/{TOKEN}"
KEPT = f"https://discord.com/api/v10/{HOOK}"


@pytest.mark.parametrize(
    ("pasted", "query"),
    [
        (f"  https://discord.com/api/{HOOK}\r\n", ""),
        (f"<https://discordapp.com/api/{HOOK}/>", ""),
        (f'"HTTPS://PTB.Discord.com:443/api/v9/{HOOK}/slack"', ""),
        (f"\u200bcanary.discordapp.com/api/v10/ {HOOK}?wait=false#top", ""),
        (f"https://discord.com/api/{HOOK}?wait=true&thread_id=42", "?thread_id=42"),
    ],
)
def test_an_address_is_taken_as_people_paste_it(pasted, query):
    assert addresses.cleaned(pasted) == KEPT + query
    assert addresses.is_allowed(KEPT + query)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        (f"http://discord.com/api/{HOOK}", "https://"),
        (f"https://discord.com.example.invalid/api/{HOOK}", "not at discord.com"),
        (f"https://notdiscord.com/api/{HOOK}", "not at discord.com"),
        (f"https://discord.com@example.invalid/api/{HOOK}", "not at discord.com"),
        (f"https://example.invalid\\@discord.com/api/{HOOK}", "not at discord.com"),
        (f"https://discord.com:8443/api/{HOOK}", "not at discord.com"),
        (f"http://127.0.0.1/api/{HOOK}", "not at discord.com"),
        (f"https://[discord.com/api/{HOOK}", "no web address"),
        ("https://discord.com/channels/1/2", "not the whole"),
        ("https://discord.com/api/webhooks/123456789012345678/", "not the whole"),
        (f"https://discord.com/api/{HOOK}/../../users", "not the whole"),
        (f"https://discord.com/api/{HOOK}?thread_id=general", "thread’s number"),
        (f"https://discord.com/api/{HOOK * 9}", "too long"),
    ],
)
def test_any_other_is_refused_with_its_cause(pasted, reason):
    with pytest.raises(Refusal) as refused:
        addresses.cleaned(pasted)
    assert reason in refused.value.reason
    assert TOKEN not in refused.value.reason
    assert not addresses.is_allowed(pasted)


def test_the_admin_can_allow_other_hosts(monkeypatch, settings):
    monkeypatch.setenv("GUIDEPOST_WEBHOOK_HOSTS", "Chat.invalid, http://hooks.invalid:9000 x.invalid/path")
    given = Environment()
    settings.WEBHOOK_HOSTS = given.webhook_hosts()
    assert ["x.invalid/path" in message for message, _ in given.mistakes] == [True]
    origins = [
        "https://chat.invalid",
        "http://hooks.invalid:9000",
        "http://chat.invalid",
        "http://hooks.invalid",
    ]
    assert [addresses.is_allowed(f"{each}/api/{HOOK}") for each in origins] == [True, True, False, False]
    assert not addresses.is_allowed("https://chat.invalid/api/../admin")
