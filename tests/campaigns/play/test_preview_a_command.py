"""A form's preview shows all that sending it would change."""

from tests.tools.reading import ok


def test_a_sanctuary_rest_shows_what_it_takes_from_each_purse_and_from_the_stash(cast):
    cast.guide.do("award-tags", amount=3)
    cast.guide.do("award-tags", to=cast.bram)
    fields = {"kind": "sanctuary", "heroes": [cast.bram, cast.wren]}
    shown = ok(cast.guide.get("command", "rest", redraw=1, **fields))
    assert "The party’s stash Minor Tags 3 → 2 Bram Minor Tags 1 → 0" in shown
    ok(cast.guide.send("rest", **fields))
    assert [tag.holder for tag in cast.scene().tags.values()] == [None, None]


def test_taking_a_level_back_names_the_talent_however_many_there_are(cast):
    cast.guide.do("award-xp", heroes=[cast.bram], amount=20)
    cast.owner.do("level-up", hero=cast.bram, attribute="will", talent="structural-weakness")
    cast.owner.do("level-up", hero=cast.bram, talent="aggressive-rouse")
    assert "Bram loses Aggressive Rouse." in ok(cast.owner.get("command", "level-down", hero=cast.bram))
