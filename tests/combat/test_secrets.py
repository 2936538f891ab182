"""Secret words are planted, and all that a player or the shared screen can receive is searched."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from rules.heroes.notes import fingerprint
from tests.tools.reading import answer, configure, last, ok, questions, refusal, strike, text, undo

# Patterns. The die's name is also hexadecimal, so it must not match inside a random key.
SECRETS = ("Nightgate", "Gravemaw", "Whisperbolt", "Ashen Regent", "trapdoor", r"\b1?d997\b")


@pytest.fixture
def planted(cast, seeded):
    """The keys of a running fight and of a prepared one."""
    guide = cast.guide
    configure(cast, screen_token="television")
    prepared = cast.prepare(name="Nightgate")
    guide.do("add-foes", prepared, tier="elite", name="Gravemaw")
    fight = cast.prepare(map=True)
    guide.do("add-foes", fight, tier="boss", name="The Ashen Regent")
    guide.do("disguise", fight, foe=cast.foe(fight, "The Ashen Regent"), name="Old Pilgrim")
    guide.do("start", fight, as_listed=True)
    guide.do("add-foes", fight, role="sniper", name="Whisperbolt", hidden=True)
    sniper, boss = cast.foe(fight, "Whisperbolt"), cast.foe(fight, "Old Pilgrim")
    guide.do("place", fight, target=sniper, to=(0, 0))
    guide.do("set-effect", fight, target=sniper, effect="prone", on=True)
    guide.do("set-cover", fight, target=sniper, on=True)
    guide.do("next-phase", fight)
    guide.do("act", fight, by=sniper, ability="move", to=(1, 0))
    guide.do("end-turn", fight, by=sniper)
    guide.do("next-phase", fight)
    guide.do("damage", fight, target=boss, amount=3)
    guide.do("write-guide-notes", fight, seen=fingerprint(""), text="Under the trapdoor")
    guide.do("roll-dice", fight, dice="d997", secret=True)
    guide.do("rename-fight", prepared, name="Nightgate II")
    undo(cast)
    return fight, prepared


def on_pages(cast, person, fight):
    routes = [["party"], ["loot"], ["history"], ["fights"], ["members"], ["build"], ["hero", cast.bram]]
    return [person.get(*route).content.decode() for route in [*routes, ["fight", fight]]]


def on_the_screen(cast):
    return cast.anonymous.client.get(reverse("screen", args=["television"])).content.decode()


def found(words, received):
    return {word for word in words if any(re.search(word, each) for each in received)}


def test_only_the_guides_pages_and_pushes_hold_the_secrets(cast, planted):
    fight, prepared = planted
    words = {*SECRETS, prepared, cast.foe(fight, "Whisperbolt")}
    assert found(words, on_pages(cast, cast.guide, fight)) == words
    assert "Whisperbolt" in cast.guide.pushed("fight", fight)
    received = [*on_pages(cast, cast.owner, fight), on_the_screen(cast), cast.owner.pushed("fight", fight)]
    assert all("Old Pilgrim" in each for each in received[-3:])
    assert found(words, received) == set()
    assert cast.owner.get("fight", prepared).status_code == 404


def test_a_guide_who_views_as_a_player_sees_none(cast, planted):
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    assert found(SECRETS, on_pages(cast, cast.guide, planted[0])) == set()


def test_no_form_refusal_or_draft_gives_one_away(cast, planted):
    fight, prepared = planted
    replies, commands = [], cast.campaign.rules.commands
    for key, name in ((fight, "Whisperbolt"), (fight, "Old Pilgrim"), (prepared, "Gravemaw")):
        foe = cast.foe(key, name)
        fields = dict.fromkeys(("target", "foe", "hero", "picked", "second", "heroes", "source"), foe)
        fields |= {"by": cast.bram, "ability": "attack", "amount": 1, "effect": "prone", "fight": fight}
        for command in (command for command, kind in commands.items() if kind.for_players):
            url = cast.owner.url("command", command)
            replies.append(cast.owner.client.get(url, fields, headers={"HX-Request": "true"}))
            replies.append(cast.owner.send(command, **fields))
        for draft in (fields, {"pick": foe}, {"square": "1,0"}):
            replies.append(cast.owner.client.get(cast.owner.url("fight", fight), draft, follow=True))
    assert found(SECRETS, [reply.content.decode() for reply in replies]) == set()


def test_a_hidden_foe_is_refused_just_as_one_that_does_not_exist(cast, planted):
    fight, _ = planted
    attack = {"fight": fight, "by": cast.wren, "ability": "attack"}
    hidden = cast.other.send("act", **attack, target=cast.foe(fight, "Whisperbolt"))
    assert refusal(hidden) == refusal(cast.other.send("act", **attack, target="nobody"))


def test_an_undo_refusal_does_not_name_a_secret_step(cast):
    making = last(cast)
    cast.prepare(name="Nightgate")
    assert "A change by the Guide" in refusal(undo(cast, making, cast.other))
    assert "Nightgate" in refusal(undo(cast, making))
    assert "Nightgate" not in refusal(undo(cast, by=cast.other), status=403)


def as_a_player_sees_it(cast, fight):
    """All but the values that differ in any two requests."""
    pages = [
        cast.owner.get("fight", fight).content.decode(),
        cast.owner.get("fight", fight, ability="move").content.decode(),
        cast.owner.get("history").content.decode(),
        on_the_screen(cast),
        cast.owner.pushed("fight", fight),
    ]
    return [re.sub(r'value="\w{32,64}"|data-(revision|csrf)="[^"]*"', "", page) for page in pages]


def test_a_hidden_foe_and_a_hidden_hazard_leave_the_players_pages_unchanged(cast):
    configure(cast, screen_token="television")
    fight = cast.start(map=True)
    before, (x, y) = as_a_player_sees_it(cast, fight), cast.scene(fight).heroes[cast.bram].at
    cast.guide.do("add-foes", fight, tier="minion", hidden=True)
    cast.guide.do("place", fight, target=list(cast.scene(fight).foes)[-1], to=(x, y - 1))
    cast.guide.do("paint", fight, brush="lethal", squares=[(x, y + 1)], hidden=True)
    assert as_a_player_sees_it(cast, fight) == before


def test_a_hidden_foe_takes_its_number_only_when_it_appears(cast, fight):
    cast.guide.do("add-foes", fight, tier="minion", hidden=True)
    assert "Minion 5 joins" in ok(cast.guide.send("add-foes", fight=fight, tier="minion", number=1))
    ok(cast.guide.send("damage", fight=fight, target=cast.foe(fight, "Minion A"), amount=1))
    assert "Minion 6 appears" in ok(cast.owner.get("fight", fight))


def test_a_hidden_foe_shows_itself_by_attacking(cast, fight, seeded):
    cast.guide.do("add-foes", fight, name="Whisperbolt", hidden=True)
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Whisperbolt", cast.bram)
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert "Whisperbolt appears" in ok(cast.other.get("fight", fight))


@pytest.mark.parametrize(("setting", "shown"), [("exact", "613 / 977"), ("words", "Hurt"), ("none", None)])
def test_a_foes_hp_shows_only_as_the_guide_chose(cast, setting, shown):
    configure(cast, screen_token="television", foe_hp=setting)
    fight = cast.start(map=True)
    foe = cast.foe(fight, "Minion 1")
    cast.guide.do("correct", fight, target=foe, number="max_hp", value=977)

    def seen_at(hp):
        with transaction.atomic():
            cast.guide.do("correct", fight, target=foe, number="hp", value=hp)
            seen = as_a_player_sees_it(cast, fight), text(cast.owner.get("fight", fight, target=foe))
            transaction.set_rollback(True)
        return seen

    pages, words = seen_at(613)
    assert {each for each in ("613 / 977", "Hurt") if each in words} == {shown} - {None}
    assert (seen_at(900)[0] == pages) == (setting != "exact")


def test_a_disguised_foes_hp_is_never_exact(cast, planted):
    configure(cast, foe_hp="exact")
    assert "52 / 55" in ok(cast.guide.get("fight", planted[0]))
    assert "/ 55" not in ok(cast.owner.get("fight", planted[0]))
