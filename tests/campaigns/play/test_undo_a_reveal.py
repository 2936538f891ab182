import pytest

from tests.tools.reading import last, ok, questions, redo, strike, unbolded, undo


def read(cast, fight):
    return "".join(
        unbolded(page.text) for page in (cast.owner.get("history"), cast.owner.get("fight", fight))
    )


def show_a_foe(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Wraith", hidden=True)
    cast.guide.do("edit-foe", fight, foe=cast.foe(fight, "Wraith"), name="Wraith")
    return fight


def unmask_a_foe(cast):
    fight = cast.prepare()
    cast.guide.do("add-foes", fight, name="Wraith")
    cast.guide.do("disguise", fight, foe=(foe := cast.foe(fight, "Wraith")), name="Beggar")
    cast.guide.do("start", fight, as_listed=True)
    cast.guide.do("disguise", fight, foe=foe)
    return fight


def start_a_fight(cast):
    fight = cast.prepare(name="Wraith hunt")
    cast.guide.do("add-foes", fight, name="Wraith")
    cast.guide.do("start", fight, as_listed=True)
    return fight


@pytest.mark.parametrize("reveal", [show_a_foe, unmask_a_foe, start_a_fight])
def test_it_is_secret_again_with_all_that_was_undone_after_it_until_it_is_redone(cast, reveal):
    fight = reveal(cast)
    cast.guide.do("damage", fight, target=cast.foe(fight, "Wraith"), amount=1)
    ok(undo(cast))
    assert "Wraith takes 1 damage" in read(cast, fight)
    ok(undo(cast))
    assert "Wraith" not in read(cast, fight)
    assert "Wraith takes 1 damage" in ok(cast.guide.get("history"))
    ok(redo(cast))
    assert "Wraith takes 1 damage" in read(cast, fight)


def test_a_redo_brings_back_no_later_reveal(cast):
    fight = show_a_foe(cast)
    cast.guide.do("add-foes", fight, name="Ghoul", hidden=True)
    cast.guide.do("edit-foe", fight, foe=cast.foe(fight, "Ghoul"), name="Ghoul")
    for _ in range(3):
        ok(undo(cast))
    ok(redo(cast))
    assert ("Wraith" in read(cast, fight), "Ghoul" in read(cast, fight)) == (True, False)


def test_an_undo_that_hides_nothing_leaves_its_step_to_be_read(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Ghoul", hidden=True)
    cast.guide.do("remove", fight, target=cast.foe(fight, "Ghoul"))
    cast.guide.do("damage", fight, target=cast.wren, amount=6)
    ok(undo(cast))
    ok(undo(cast))
    assert "Wren takes 6 damage" in read(cast, fight)


def test_the_notice_of_a_cancelled_question_does_not_name_the_foe(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Wraith", hidden=True)
    cast.guide.do("next-phase", fight)
    ok(strike(cast, fight, "Wraith", cast.bram))
    assert "Wraith" in questions(cast)[cast.bram].value().question.prompt
    ok(undo(cast, last(cast)))
    assert "Bram need not answer" in read(cast, fight)
    assert "Wraith" not in read(cast, fight)
