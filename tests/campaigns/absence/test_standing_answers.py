import re
from pathlib import Path

import pytest
from django.db.models import QuerySet

import rules
from rules.core.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sites.chance import seeded
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.library.archives.tools import edited, exported, imported
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import answer, ok, questions, refusal, strike

pytestmark = pytest.mark.django_db


def told(cast):
    entries = cast.campaign.entries.filter(undone=None).order_by("id")
    return " ".join(line.text for entry in entries for line in entry.seen(guide=False))


def answer_everything(cast, way):
    for person in (cast.owner, cast.other):
        ways = {subject.key: subject.ways[way].key for subject in cast.campaign.rules.standing}
        assert person.post("preferences", own_dice="on", **ways).status_code == 302


@pytest.mark.parametrize(
    ("way", "damage", "dodges"),
    [("plain", 19, False), ("danger", 18, False), ("danger", 19, True), ("helps", 1, True)],
)
def test_reflex_is_spent_as_the_player_has_said(cast, fight, dice, way, damage, dodges):
    """Bram has 23 HP, and the foe deals 4."""
    cast.owner.post("preferences", routine=way)
    cast.guide.do("damage", target=cast.bram, amount=damage)
    cast.guide.do("next-phase", fight)
    reflex = cast.hero(cast.bram).reflex
    dice.extend([20, 20])
    ok(strike(cast, fight, "Standard 1", cast.bram))
    assert (questions(cast), cast.hero(cast.bram).reflex) == ({}, reflex - dodges)
    assert f"Bram’s standing answer: {'Dodge' if dodges else 'Evade'}." in told(cast)


@pytest.mark.parametrize("route", ["always", "preferences"])
def test_giving_one_settles_the_open_questions_of_that_player_alone(cast, fight, route):
    cast.guide.do("next-phase", fight)
    for foe, hero in (("Standard 1", cast.bram), ("Standard 2", cast.bram), ("Minion 1", cast.wren)):
        ok(strike(cast, fight, foe, hero))
    assert "Evade, and never spend Reflex" in cast.owner.pushed("fight", fight)
    assert "never spend Reflex" not in cast.guide.pushed("fight", fight)
    cast.owner.post(route, subject="routine", way="plain", routine="plain")
    assert list(questions(cast)) == [cast.wren]
    assert told(cast).count("Bram’s standing answer") == 2


def test_one_that_the_game_lacks_is_refused(cast):
    assert "not one of" in refusal(cast.owner.post("always", subject="routine", way="likely"))


def test_the_server_rolls_real_dice_only_out_of_turn(cast, fight):
    cast.owner.post("preferences", own_dice="on", dice="plain")
    ok(cast.owner.send("roll-dice", dice="d20", by=cast.bram))
    ok(cast.guide.send("damage", target=cast.wren, amount=1))  # another's tap asks every question anew
    assert questions(cast)[cast.bram].value().question.subject == ""
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    cast.guide.do("next-phase", fight)
    ok(strike(cast, fight, "Standard 1", cast.bram))
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert questions(cast) == {}
    assert told(cast).count("Bram’s standing answer: the server rolls.") == 1


@pytest.mark.parametrize("way", [0, -1])
def test_a_whole_enemy_phase_passes_without_the_players(cast, fight, way):
    answer_everything(cast, way)
    cast.guide.do("next-phase", fight)
    hand_over(cast.campaign, "foes")
    assert let_it_play(cast.campaign, seeded(1)).count("standing answer") >= 6
    assert (questions(cast), cast.scene(fight).fight.round) == ({}, 2)


@pytest.mark.parametrize(("way", "said"), [(0, "Fall"), (-1, "Second Wind")])
def test_quickstart_foes_take_their_turns_without_the_players(way, said):
    cast = Squad()
    fight = cast.start()
    answer_everything(cast, way)
    for hero in cast.scene().heroes.values():
        cast.guide.do("damage", target=hero.id, amount=hero.hp)
    for _ in range(2):
        cast.guide.do("end-turn", fight)
    hand_over(cast.campaign, "foes")
    assert f"standing answer: {said}." in let_it_play(cast.campaign, lambda sides: 19 if sides == 20 else 1)
    assert questions(cast) == {}


# Those of the Guide, and those that come only in a player's own action.
NOT_OUT_OF_TURN = {
    "easyplay": {"place", "behind", "collapse", "fail-forward", "hit", "attack"},
    "quickstart": {"overrule"},
}


@pytest.mark.parametrize("game", SYSTEMS)
def test_each_moment_that_a_game_names_has_a_standing_answer(game):
    source = "".join(file.read_text() for file in Path(rules.__path__[0], game).rglob("*.py"))
    named = set(re.findall(r'(?:\bmoment=|make_offers\(play, )"([\w-]+)"', source))
    covered = {moment for subject in SYSTEMS[game].standing for moment in subject.moments}
    assert named - covered == NOT_OUT_OF_TURN.get(game, set())


def with_seats(cast, **fields):
    def change(manifest):
        for person in manifest["people"]:
            del person["seat"]["standing_answers"]
            person["seat"] |= fields

    return imported(edited(exported(cast.campaign), "guidepost.json", change))


@pytest.mark.parametrize(
    ("fields", "kept"),
    [
        ({"auto_roll": True}, {"routine": "plain"}),
        ({"auto_roll": False}, {}),
        ({"standing_answers": {"drop": "helps", "routine": "x", "y": "plain"}}, {"drop": "helps"}),
    ],
)
def test_an_import_keeps_them_and_the_switch_that_came_before(cast, fields, kept):
    assert [each.standing_answers for each in with_seats(cast, **fields).memberships.all()] == [kept] * 3


def test_an_import_names_answers_of_the_wrong_shape(cast):
    with pytest.raises(Refusal, match="standing_answers"):
        with_seats(cast, standing_answers=["plain"])


def test_saving_them_locks_the_campaign_before_the_member_as_a_command_does(cast, monkeypatch):
    locked, lock = [], QuerySet.select_for_update
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows: locked.append(rows.model) or lock(rows))
    cast.owner.post("preferences", own_dice="on")
    assert [model.__name__ for model in locked] == ["Campaign", "Membership"]
