import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from rules.core.wording import Line
from tests.cast import Cast
from tests.tools.reading import ok, refusal, stored, text


def plainly(person, command, **fields):
    """As a browser without JavaScript sends it."""
    return person.client.post(person.url("command", command), fields)


@pytest.mark.parametrize(
    ("amount", "reason"),
    [("", "Enter a number"), ("four", "whole number"), (0, "can be is 1."), (1000, "can be is 999.")],
)
def test_a_bad_number_is_explained_by_its_field(cast, amount, reason):
    assert reason in refusal(cast.owner.send("damage", target=cast.bram, amount=amount), "amount")
    page = plainly(cast.owner, "damage", target=cast.bram, amount=amount)
    assert (page.status_code, list(page.context["form"].errors)) == (422, ["amount"])
    assert reason in text(page)
    assert cast.hero(cast.bram).hp == 23


def test_a_refusal_by_the_rules_keeps_what_was_typed(cast):
    page = plainly(cast.guide, "award-tags", kind="minor", amount=7, name="Salt Crown")
    assert page.context["form"].errors == {"name": ["Only Major Tags have names."]}
    assert b"Salt Crown" in page.content


def test_a_refusal_about_a_field_that_is_not_shown_is_still_read(cast, fight):
    page = plainly(cast.owner, "act", fight=fight, by=cast.bram, ability="attack", target="gone")
    assert "That foe is not in this fight." in text(page)


@pytest.mark.parametrize(
    ("given", "leads_to"),
    [
        ("/somewhere/?a=1", "/somewhere/?a=1"),
        *((odd, None) for odd in ("//example.com/", "word", "/" + "x" * 20_000)),
    ],
    ids=["a page", "another site", "no path", "too long"],
)
def test_without_htmx_a_command_leads_back_and_says_what_happened(cast, given, leads_to):
    response = plainly(cast.owner, "damage", target=cast.bram, amount=4, next=given)
    assert response["Location"] == (leads_to or cast.campaign.get_absolute_url())
    assert "Bram takes 4 damage" in ok(cast.owner.get("loot"))


def test_a_repeated_submission_applies_once_and_gets_the_same_reply(cast):
    replies = {ok(cast.owner.send("damage", target=cast.bram, amount=4, key="sentagain")) for _ in range(3)}
    assert (len(replies), cast.hero(cast.bram).hp) == (1, 19)


def test_a_repeat_of_a_waiting_command_asks_once(cast):
    cast.owner.post("preferences", own_dice="on")
    for _ in range(2):
        ok(cast.owner.send("roll-dice", dice="d20", by=cast.bram, key="sentagain"))
    assert cast.campaign.waiting.count() == 1


def test_a_refused_submission_can_be_put_right_under_the_same_key(cast):
    assert refusal(cast.owner.send("damage", target=cast.bram, amount=0, key="sentagain"))
    ok(cast.owner.send("damage", target=cast.bram, amount=4, key="sentagain"))
    assert cast.hero(cast.bram).hp == 19


def test_another_campaigns_heroes_and_fights_are_out_of_reach(cast):
    other = Cast()
    fight = other.start()
    before = stored(other)
    assert refusal(cast.guide.send("damage", target=other.bram, amount=4))
    assert cast.guide.send("pause", fight=fight).status_code == 404
    assert refusal(cast.guide.post("undo", other.campaign.entries.latest("id").key))
    assert stored(other) == before


def test_a_player_can_neither_open_nor_give_the_guides_commands(cast, fight):
    for name, kind in cast.campaign.rules.commands.items():
        if not (kind.title and kind.for_players):
            replies = [cast.owner.get("command", name, fight=fight), cast.owner.send(name, fight=fight)]
            assert {reply.status_code for reply in replies} == {403 if kind.title else 404}, name


def test_a_refusal_has_a_code_for_a_program(cast):
    fight = cast.start(map=True)
    attack = {"fight": fight, "by": cast.bram, "ability": "attack", "target": cast.foe(fight, "Minion 1")}
    cast.guide.do("correct", fight, target=cast.bram, number="force", value=0)
    for _ in range(20):
        cast.guide.do("award-tags", amount=99)
    replies = {
        "invalid": cast.owner.send("damage", target=cast.bram, amount="four"),
        "forbidden": cast.other.send("damage", target=cast.bram, amount=1),
        "missing": cast.owner.send("act", **attack | {"target": ""}),
        "not-found": cast.owner.send("act", **attack | {"target": "nobody"}),
        "stale": cast.owner.send("act", **attack, stamp="0-slow"),
        "out-of-reach": cast.owner.send("act", **attack),
        "cannot-afford": cast.owner.send("spend-point", hero=cast.bram, pool="force"),
        "limit": cast.guide.send("award-tags", kind="minor", amount=99),
        "not-allowed": cast.guide.send("resume", fight=fight),
    }
    assert [reply.json()["code"] for reply in replies.values()] == list(replies)


@pytest.mark.parametrize(
    ("lines", "shown"), [(4, "a b c d"), (5, "a b c d e"), (6, "a b c 2 more in the history, and then: f")]
)
def test_a_long_result_is_cut_only_where_that_saves_a_line(lines, shown):
    events = [Line(word, "note") for word in "abcdef"[:lines]]
    assert strip_tags(render_to_string("campaigns/_result.html", {"events": events})).split() == shown.split()
