import re

import pytest

from tests.rules.quickstart.squad import Squad
from tests.tools.reading import ok, questions


def press_the_cross(cast, fight):
    page = cast.guide.get("fight", fight).text
    [(url, inputs)] = re.findall(r'action="([^"]+)"(.*)<button[^>]*aria-label="Decline this offer"', page)
    return cast.guide.client.post(url, dict(re.findall(r'name="(\w+)" value="([^"]*)"', inputs)))


def drop_by_its_address(cast, fight):
    return cast.guide.post("drop", cast.campaign.waiting.get().key)


@pytest.mark.parametrize("close", [press_the_cross, drop_by_its_address])
def test_closing_a_second_wind_lets_the_hero_fall(db, close):
    cast = Squad()
    fight = cast.start()
    cast.guide.do("damage", fight, target=cast.bram, amount=cast.hero(cast.bram).hp + 1)
    assert questions(cast)[cast.bram].value().question.moment == "second-wind"
    close(cast, fight)
    bram = cast.hero(cast.bram)
    assert (bram.hp, bram.status, bram.endurance) == (-1, "unconscious", bram.max_endurance)


def test_closing_the_offer_of_a_talent_deals_the_damage(cast, fight, dice):
    foe = cast.foe(fight, "Standard 1")
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=foe))
    press_the_cross(cast, fight)
    assert (cast.scene(fight).foes[foe].hp, cast.hero(cast.bram).force, questions(cast)) == (5, 6, {})


def test_an_offer_that_lapses_says_whose_it_was_and_why(cast, fight, dice):
    foe = cast.foe(fight, "Standard 1")
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=foe))
    prompt = questions(cast)[cast.bram].value().question.prompt
    cast.guide.do("correct", fight, target=cast.bram, number="force", value=0)
    assert (cast.scene(fight).foes[foe].hp, questions(cast)) == (5, {})
    told = ok(cast.other.get("history"))
    assert re.search(
        f"No longer offered to Bram: “{re.escape(prompt)}” That costs . Force, and Bram has 0", told
    )


def test_an_offer_that_a_standing_answer_settles_has_not_lapsed(db):
    cast = Squad()
    fight = cast.start()
    cast.guide.do("damage", fight, target=cast.bram, amount=cast.hero(cast.bram).hp + 1)
    cast.owner.post("always", subject=questions(cast)[cast.bram].value().question.subject, way="plain")
    told = ok(cast.other.get("history"))
    assert "standing answer" in told
    assert "No longer offered" not in told


def test_an_offer_that_is_declined_has_not_lapsed(cast, fight, dice):
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1")))
    press_the_cross(cast, fight)
    assert "No longer offered" not in ok(cast.other.get("history"))
