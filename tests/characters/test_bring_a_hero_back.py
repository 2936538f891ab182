import pytest

from tests.tools.reading import assert_ledger_balances, last, ok, redo, undo


@pytest.fixture
def purse(cast):
    """Bram has 3 Minor Tags, the Key, the Map and a Major Tag with no name."""
    cast.guide.do("award-tags", amount=3, to=cast.bram)
    for name in ("Key", "Map", ""):
        cast.guide.do("award-tags", kind="major", name=name, to=cast.bram)
    return held(cast, cast.bram)


def held(cast, hero):
    return sorted(map(str, cast.campaign.tags.filter(holder__key=hero)))


def tag(cast, name):
    return cast.campaign.tags.get(kind="major", name=name).key


def bring_back(cast):
    told = ok(cast.owner.send("bring-back", hero=cast.bram))
    assert_ledger_balances(cast)
    return told


@pytest.mark.parametrize("ways", [["retired"], ["deleted"], ["buried"], ["retired", "deleted"]], ids=" ".join)
def test_its_tags_come_back_with_it(cast, purse, ways):
    cast.guide.do("award-tags", amount=2)
    cast.campaign.characters.filter(key=cast.bram).update(status="dead", hp=0)
    for how in ways:
        cast.owner.do("send-away", hero=cast.bram, how=how)
    assert "Bram takes back 3 Minor Tags" in bring_back(cast)
    assert (held(cast, cast.bram), held(cast, None)) == (purse, ["Minor Tag"] * 2)


def test_what_has_been_claimed_or_spent_is_named(cast, purse):
    cast.owner.do("send-away", hero=cast.bram, how="retired")
    cast.other.do("give-minor-tags", to=cast.wren, amount=2)
    cast.other.do("give-major-tag", to=cast.wren, tag=tag(cast, "Key"))
    cast.campaign.tags.filter(name="Map").delete()
    cast.guide.do("name-tag", tag=tag(cast, ""), name="Crown")
    cast.guide.do("award-tags", amount=5)
    ok(cast.owner.send("bring-back", hero=cast.bram))
    assert [event.text for event in last(cast).told[1:]] == [
        "Bram takes back 1 Minor Tag and the Major Tag “Crown” from the party’s stash.",
        "Wren keeps the Major Tag “Key”.",
        "Of Bram’s tags, the stash no longer has 2 Minor Tags and the Major Tag “Map”.",
    ]
    assert held(cast, cast.bram) == ["Crown", "Minor Tag"]


def test_the_party_uses_its_own_minor_tags_first_and_undone_steps_do_not_count(cast, purse):
    cast.owner.do("send-away", hero=cast.bram, how="retired")
    ok(undo(cast))
    ok(redo(cast))
    cast.other.do("give-minor-tags", to=cast.wren, amount=3)
    ok(undo(cast))
    cast.guide.do("award-tags", amount=2)
    cast.other.do("give-minor-tags", to=cast.wren, amount=2)
    bring_back(cast)
    assert held(cast, cast.bram) == purse


def test_only_the_latest_leaving_counts(cast, purse):
    cast.owner.do("send-away", hero=cast.bram, how="retired")
    bring_back(cast)
    cast.owner.do("give-minor-tags", source=cast.bram, amount=3)
    cast.owner.do("send-away", hero=cast.bram, how="retired")
    bring_back(cast)
    assert held(cast, None) == ["Minor Tag"] * 3
