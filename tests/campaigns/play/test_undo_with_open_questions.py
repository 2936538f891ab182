import pytest

from tests.tools.reading import answer, last, ok, questions, redo, refusal, strike, undo


@pytest.fixture
def hit(cast, fight, dice):
    """Gives Bram's attack, which rolls a 15 and then asks him about a talent."""

    def attack():
        dice.append(15)
        ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1")))
        return questions(cast)[cast.bram].data

    return attack


def test_undoing_and_redoing_a_pause_or_a_resume_leaves_questions_and_their_dice(cast, fight, hit):
    asked = hit()
    for command in ("pause", "resume"):
        ok(cast.guide.send(command, fight=fight))
        for step in (undo, redo):
            assert "cancels" not in ok(step(cast))
            assert questions(cast)[cast.bram].data == asked
    assert "Bram hits Standard 1" in ok(answer(cast.owner, questions(cast)[cast.bram]))


def test_a_question_outlasts_the_undo_of_a_resume_that_came_before_it(cast, fight, hit):
    cast.guide.do("pause", fight)
    [resuming] = cast.guide.do("resume", fight).entries
    asked = hit()
    ok(undo(cast, resuming))
    assert questions(cast)[cast.bram].data == asked


def test_a_question_outlasts_the_undo_of_any_step_that_came_after_it(cast, fight):
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    cast.guide.do("damage", fight, target=cast.foe(fight, "Standard 1"), amount=1)
    for step in (undo, redo):
        ok(step(cast))
        assert list(questions(cast)) == [cast.bram]


def test_an_undo_that_cancels_a_question_says_so_and_a_redo_brings_it_back(cast, fight, hit):
    starting, asked = last(cast), hit()
    told = ok(undo(cast, starting))
    assert "That cancels 1 open question." in told
    assert "Bram need not answer" in told
    void, _ = cast.campaign.entries.latest("id").told
    assert (void.kind, void.roll.faces) == ("void", [15])
    ok(redo(cast))
    assert questions(cast)[cast.bram].data == asked
    assert "Dropped" not in ok(cast.guide.get("history"))


def test_whoever_was_asked_can_read_why_and_the_notice_is_no_step_to_undo(cast, fight):
    starting = last(cast)
    cast.guide.do("damage", fight, target=cast.wren, amount=1)
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    ok(undo(cast))
    assert "Dropped, at no cost to Bram: “Evade Standard 1" in ok(cast.owner.get("fight", fight))
    assert ok(undo(cast)) == "Undone: Wren takes 1 damage."
    assert (last(cast), cast.campaign.entries.latest("id").undone) == (starting, None)


def test_a_question_that_loses_its_point_by_an_undo_comes_back_with_the_redo(cast, fight):
    cast.guide.do("damage", target=cast.wren, amount=21)
    [healing] = cast.guide.do("correct", target=cast.wren, number="hp", value=5).entries
    cast.guide.do("call-check", heroes=[cast.wren])
    assert "Wren is dying" in ok(undo(cast, healing))
    assert questions(cast) == {}
    ok(redo(cast))
    assert list(questions(cast)) == [cast.wren]


def test_a_player_cannot_be_rid_of_a_roll_by_undoing_the_move_before_it(cast, dice):
    fight = cast.start(map=True)
    cast.guide.do("correct-talents", hero=cast.bram, talents=["brutal-force"])
    cast.guide.do("add-foes", fight, name="Ogre")
    foe = cast.foe(fight, "Ogre")
    x, y = cast.scene(fight).heroes[cast.bram].at
    cast.guide.do("place", fight, target=foe, to=(x, y - 2))
    [moving] = cast.owner.do("act", by=cast.bram, ability="move", to=(x, y - 1)).entries
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=foe))
    assert "Dice were rolled" in refusal(undo(cast, moving, cast.owner), status=403)
    assert list(questions(cast)) == [cast.bram]
