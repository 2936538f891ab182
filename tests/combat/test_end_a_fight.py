import pytest

from tests.tools.reading import answer, ok, questions, refusal


@pytest.fixture
def ending(cast, fight):
    """The end of the fight waits for the Guide to type an enhancer's die. Bram's player types dice too."""
    for person in (cast.guide, cast.owner):
        person.post("preferences", own_dice="on")
    ok(cast.guide.send("finish", fight=fight, minor=2, enhancers=1))
    return questions(cast)[None]


@pytest.mark.parametrize("guide_first", [True, False])
def test_the_end_and_a_typed_roll_both_stand(cast, fight, ending, guide_first):
    ok(cast.owner.send("roll-dice", fight=fight, dice="d20", by=cast.bram))
    answers = [(cast.guide, ending, "ends after"), (cast.owner, questions(cast)[cast.bram], "Bram rolls")]
    for person, row, told in answers if guide_first else reversed(answers):
        assert told in ok(answer(person, row, typed=True, faces=[7]))
    assert (cast.scene(fight).fight.status, cast.campaign.tags.count(), questions(cast)) == ("ended", 2, {})


def test_the_end_lets_an_attack_that_was_begun_meanwhile_finish(cast, fight, ending):
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1")))
    assert "1 question must be answered" in refusal(answer(cast.guide, ending, typed=True, faces=[7]))
    assert "Bram misses" in ok(answer(cast.owner, questions(cast)[cast.bram], typed=True, faces=[2]))
    assert "ends after" in ok(answer(cast.guide, ending, typed=True, faces=[7]))


def test_a_reward_with_no_room_for_all_its_tags_ends_the_fight_and_names_the_rest(cast, fight, monkeypatch):
    monkeypatch.setattr("rules.heroes.loot.MAX_TAGS", 2)
    cast.guide.do("award-tags")
    told = ok(cast.guide.send("finish", fight=fight, minor=3, major=2, names="Key, Map"))
    assert "no room for 3 Minor Tags and the Major Tag “Map”. Spend some" in told
    assert (cast.scene(fight).fight.status, sorted(map(str, cast.campaign.tags.all()))) == (
        "ended",
        ["Key", "Minor Tag"],
    )
    assert "Spend some first" in refusal(cast.guide.send("award-tags", kind="minor", amount=1))


def test_a_full_stash_does_not_hold_up_the_end(cast, fight, monkeypatch, seeded):
    for module in ("core.pack", "easyplay.fight.battle"):
        monkeypatch.setattr(f"rules.{module}.MAX_ITEMS", 1)
    assert "no room for 2 enhancers" in ok(cast.guide.send("finish", fight=fight, enhancers=3))
    assert (cast.scene(fight).fight.status, len(cast.scene().stash)) == ("ended", 1)
