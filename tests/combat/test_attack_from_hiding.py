"""A hidden foe is in everyone's sight by the time that its attack asks anything."""

from tests.library.homebrew.tools import make, png
from tests.rules.intrepid.cast import DROID, EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import answer, ok, questions, redo, strike, undo


def on_the_map(person, fight):
    return [token.name for token in person.table(fight).foes.tokens]


def test_it_is_there_with_the_evasion_and_so_is_its_picture(cast, seeded):
    entry, fight = make(cast, "foe", name="Gloomwing", upload=png()), cast.start(map=True)
    cast.guide.do("add-from-bestiary", fight, entry=entry, hidden=True)
    x, y = cast.scene(fight).heroes[cast.bram].at
    cast.guide.do("place", fight, target=cast.foe(fight, "Gloomwing"), to=(x, y - 1))
    cast.guide.do("next-phase", fight)
    picture = cast.campaign.beasts.get().picture
    assert cast.other.get("portrait", fight, picture).status_code == 404
    ok(strike(cast, fight, "Gloomwing", cast.bram))
    assert "Gloomwing" in on_the_map(cast.other, fight)
    assert cast.other.get("portrait", fight, picture).status_code == 200
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert ok(cast.other.get("history")).count("Gloomwing appears") == 1


def test_two_that_attack_together_are_told_apart(cast, fight):
    cast.guide.do("add-foes", fight, name="Lurker", number=2, hidden=True)
    cast.guide.do("next-phase", fight)
    orders = [{"foe": cast.foe(fight, f"Lurker {letter}"), "targets": [cast.bram]} for letter in "AB"]
    cast.guide.do("enemy-phase", fight, orders=orders)
    prompts = [str(row).partition(":")[0] for row in cast.campaign.waiting.order_by("id")]
    assert prompts == ["Evade Lurker 1", "Evade Lurker 2"]
    assert on_the_map(cast.owner, fight)[-2:] == ["Lurker 1", "Lurker 2"]


def test_one_undo_hides_it_again_and_takes_its_question_along(cast, fight):
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True)
    cast.guide.do("next-phase", fight)
    attack = {"by": cast.foe(fight, "Lurker"), "ability": "strike", "target": cast.bram, "key": "a" * 32}
    for _ in range(2):  # a retry
        ok(cast.guide.send("act", fight=fight, **attack))
    assert "cancels 1 open question" in ok(undo(cast))
    assert "Lurker" not in on_the_map(cast.owner, fight)
    ok(redo(cast))
    assert (on_the_map(cast.owner, fight)[-1], list(questions(cast))) == ("Lurker", [cast.bram])


def test_in_quickstart(db, seeded):
    cast = Squad()
    fight = cast.prepare()
    cast.guide.do("add-foes", fight, kind="dust-raider", name="Lurker", hidden=True)
    cast.guide.do("start", fight, as_listed=True)
    for _ in range(4):
        cast.guide.do("end-turn", fight)
    cast.guide.post("preferences", own_dice="on")
    cast.guide.do("act", fight, by=cast.foe(fight, "Lurker"), ability="attack", target=cast.bram)
    assert (on_the_map(cast.owner, fight)[-1], list(questions(cast))) == ("Lurker", [None])


def test_in_intrepid(db):
    cast = EventCast()
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True, **DROID)
    cast.guide.do("next-phase", fight)
    cast.guide.post("preferences", own_dice="on")
    cast.guide.do("attack", fight, by=cast.foe(fight, "Lurker"), target=cast.kai)
    assert (on_the_map(cast.owner, fight)[-1], list(questions(cast))) == ("Lurker", [None])
