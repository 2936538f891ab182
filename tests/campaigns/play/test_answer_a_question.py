import pytest

from tests.tools.reading import answer, last, ok, questions, refusal, stored, strike

PROMPT = "Evade Standard 1: 4 damage"


@pytest.fixture
def asked(cast, fight):
    """Standard 1 attacks Bram, and Standard 2 Wren."""
    cast.guide.do("next-phase", fight)
    ok(strike(cast, fight, "Standard 1", cast.bram))
    ok(strike(cast, fight, "Standard 2", cast.wren))
    return questions(cast)


def test_the_question_is_on_every_page_of_whoever_owes_it(cast, fight, asked):
    pages = [["party"], ["loot"], ["history"], ["fights"], ["members"], ["hero", cast.wren], ["fight", fight]]
    for page in pages:
        assert PROMPT in ok(cast.owner.get(*page)), page
        assert PROMPT not in ok(cast.other.get(*page)), page
    assert [each.name for each in cast.guide.sees("party")["viewer"].questions] == ["Bram", "Wren"]
    assert cast.guide.sees("fight", fight)["holding_up"] == "Bram and Wren"


def test_questions_are_answered_in_any_order_and_once(cast, asked, dice):
    dice.extend([2, 20])
    assert "Wren is hit by Standard 2" in ok(answer(cast.other, asked[cast.wren]))
    assert "already been answered" in refusal(answer(cast.other, asked[cast.wren]))
    assert "Bram evades Standard 1" in ok(answer(cast.owner, asked[cast.bram]))
    assert (cast.hero(cast.bram).hp, cast.hero(cast.wren).hp) == (23, 17)


def test_the_guide_answers_for_anyone_and_a_player_for_nobody_else(cast, asked, dice):
    assert "someone else" in refusal(answer(cast.other, asked[cast.bram]), status=403)
    assert "not one of the answers" in refusal(answer(cast.owner, asked[cast.bram], "fly"))
    dice.append(2)
    ok(answer(cast.guide, asked[cast.bram]))
    assert cast.hero(cast.bram).hp == 19


def test_the_guide_drops_a_question_at_no_cost(cast, fight, asked):
    before = stored(cast)
    assert cast.owner.post("drop", asked[cast.bram].key).status_code == 403
    told = ok(cast.guide.post("drop", asked[cast.bram].key))
    assert ("Dropped, at no cost" in told, "damage”. The Guide dropped it." in told) == (True, True)
    assert (stored(cast), list(questions(cast))) == (before, [cast.wren])
    ok(strike(cast, fight, "Standard 1", cast.bram))


def test_a_waiting_attack_holds_its_action_the_phase_and_the_fight(cast, fight, asked):
    assert "Action" in refusal(strike(cast, fight, "Standard 1", cast.wren))
    for command in ("next-phase", "finish"):
        assert "2 questions must be answered" in refusal(cast.guide.send(command, fight=fight))


def test_a_question_whose_attacker_has_gone_is_dropped(cast, fight, asked):
    assert "Dropped" in ok(cast.guide.send("remove", fight=fight, target=cast.foe(fight, "Standard 1")))
    assert list(questions(cast)) == [cast.wren]


def test_a_question_from_older_rules_is_cancelled_with_a_notice(cast, asked, monkeypatch):
    monkeypatch.setattr(cast.campaign.rules, "version", 99)
    assert "rules were updated" in ok(answer(cast.owner, asked[cast.bram]))
    assert (questions(cast), cast.hero(cast.bram).hp) == ({}, 23)


def test_plain_evasions_roll_themselves_for_whoever_asks(cast, fight, dice):
    cast.owner.post("preferences", routine="plain")
    cast.guide.do("next-phase", fight)
    dice.append(2)
    strike(cast, fight, "Standard 1", cast.bram)
    strike(cast, fight, "Standard 2", cast.wren)
    assert (cast.hero(cast.bram).hp, list(questions(cast))) == (19, [cast.wren])


def test_a_called_check_asks_each_hero_and_a_failure_asks_the_guide(cast, dice):
    ok(cast.guide.send("call-check", kind="will", heroes=[cast.bram, cast.wren], about="keep calm"))
    assert "Make a Will check: keep calm" in ok(cast.other.get("loot"))
    dice.extend([2, 15])
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert set(questions(cast)) == {cast.wren, None}
    ok(answer(cast.guide, questions(cast)[None], "roll"))
    ok(answer(cast.guide, questions(cast)[None], "major"))
    assert cast.hero(cast.bram).hp == 17


def test_a_follow_up_is_signed_by_whoever_settled_it(cast, dice):
    cast.guide.do("call-check", heroes=[cast.bram])
    dice.append(20)
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert last(cast).author == cast.owner.user


def test_a_dropped_command_leaves_none_of_its_damage_in_the_log(cast):
    cast.guide.do("damage", target=cast.wren, amount=21)
    cast.guide.do("hazard", level="major", targets=[cast.bram, cast.wren])
    ok(cast.guide.post("drop", questions(cast)[None].key))
    assert cast.hero(cast.bram).hp == 23
    assert "Bram takes 6" not in ok(cast.guide.get("history"))


def test_a_dropped_commands_roll_stays_on_record_as_void(cast, fight, dice):
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1")))
    ok(cast.guide.post("undo", questions(cast)[cast.bram].key))
    told = last(cast).seen(guide=False)
    assert [(event.kind, event.roll and event.roll.faces) for event in told] == [
        ("void", [15]),
        ("dropped", None),
    ]


def test_damage_that_waits_for_a_later_answer_shows_on_every_bar_until_it_is_dropped(cast, fight, dice):
    """The first roll of a Relentless Assault has landed, and the second asks about Focus."""
    cast.guide.do("correct-talents", hero=cast.bram, talents=["relentless-assault"])
    cast.guide.do("correct", target=cast.bram, number="max_rp", value=6)
    first, second = (cast.foe(fight, f"Standard {n}") for n in (1, 2))
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="relentless-assault", target=first, second=second))
    assert cast.scene(fight).foes[first].hp == 12
    assert "Standard 1 takes 7 damage." in ok(cast.owner.get("fight", fight))
    assert "Standard 1 5 / 12" in ok(cast.guide.get("fight", fight))
    assert "Standard 1 Bloodied" in ok(cast.other.get("fight", fight))
    ok(cast.guide.post("undo", cast.campaign.waiting.get().key))
    assert "Standard 1 12 / 12" in ok(cast.guide.get("fight", fight))


def test_a_fight_calls_its_players_from_other_pages(cast, fight):
    assert "Light Skirmish is under way. To the fight" in ok(cast.owner.get("loot"))
    assert "To the fight" not in ok(cast.seat("player").get("loot"))


def test_one_tap_rolls_all_of_ones_own_evasions_and_stops_at_a_fall(cast, fight, dice):
    cast.guide.do("damage", target=cast.bram, amount=19)
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 2", cast.wren)
    for name in ("Minion 1", "Standard 1", "Minion 2"):
        strike(cast, fight, name, cast.bram)
    assert "Roll all 3" in ok(cast.owner.get("fight", fight))
    assert "Roll all 4 for them" in ok(cast.guide.get("fight", fight))
    wrens, first, *rest = cast.campaign.waiting.order_by("id")
    dice.extend([20, 1])
    told = ok(answer(cast.owner, first, also=[row.key for row in (wrens, *rest)]))
    assert "Bram evades Minion 1" in told
    assert cast.hero(cast.bram).status == "dying"
    assert {who: row.value().question.moment for who, row in questions(cast).items()} == {
        cast.wren: "evasion",
        None: "killing-blow",
    }
