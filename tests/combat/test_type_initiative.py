import pytest

from tests.rules.quickstart.squad import Squad
from tests.tools.reading import ok, refusal


def asked(person):
    return person.sees("party")["viewer"].questions


def type_in(person, asking, face):
    return person.post("answer", asking.key, question=asking.question.key, typed=True, faces=[face])


def start(cast, **fields):
    for person in (cast.owner, cast.other):
        person.post("preferences", own_dice="on")
    fight = cast.prepare()
    ok(cast.guide.send("start", fight=fight, **fields))
    return fight


def test_every_phone_is_asked_at_once_and_answers_in_any_order(cast, dice):
    dice.append(10)
    fight = start(cast)
    [brams], [wrens] = asked(cast.owner), asked(cast.other)
    assert "waiting for Bram and Wren" in ok(cast.guide.get("fight", fight))
    assert "someone else" in refusal(type_in(cast.owner, wrens, 1), status=403)
    ok(type_in(cast.other, wrens, 20))
    assert "already been answered" in refusal(type_in(cast.other, wrens, 1))
    assert "begins" in ok(type_in(cast.owner, brams, 1))
    assert [hero.phase for hero in cast.scene(fight).fighters()] == ["slow", "fast"]


def test_quickstart_asks_for_perception_along_with_it(db, seeded):
    cast = Squad()
    fight = start(cast, perception_dc=10)
    assert len({asking.anchor for asking in asked(cast.guide)}) == 4
    for person, face in ((cast.other, 20), (cast.owner, 1)):
        rolls = asked(person)
        assert [each.question.throw.label for each in rolls] == ["Initiative", "Perception"]
        for asking in reversed(rolls):
            ok(type_in(person, asking, face))
    scene = cast.scene(fight)
    assert scene.fight.status == "running"
    assert scene.heroes[cast.wren].rolled > scene.heroes[cast.bram].rolled


@pytest.mark.usefixtures("seeded")
def test_a_start_that_was_stored_with_only_its_first_question_goes_on(cast):
    fight = start(cast)
    row = cast.campaign.waiting.get()
    row.data = {name: value for name, value in row.data.items() if name != "beside"} | {"unveils": False}
    row.save()
    for person in (cast.owner, cast.other):
        ok(type_in(person, *asked(person), 10))
    assert cast.scene(fight).fight.status == "running"
