"""A round that has opened counts only once someone has acted in it."""

import pytest

from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import ok


def easy_play():
    cast = Cast()
    fight = cast.start()
    for _ in range(2):
        cast.guide.do("next-phase", fight)
    return cast, fight, lambda: cast.owner.do("end-turn", fight, by=cast.bram)


def quickstart():
    cast = Squad()
    fight = cast.start()

    def end_turn():
        cast.guide.do("end-turn", fight, by=cast.scene(fight).fight.phase)

    for _ in cast.scene(fight).combatants():
        end_turn()
    return cast, fight, end_turn


def intrepid():
    cast = EventCast()
    fight = cast.start()
    cast.guide.do("next-phase", fight)
    orders = [{"foe": foe} for foe in cast.scene(fight).foes]
    cast.guide.do("hostile-phase", fight, orders=orders)
    return cast, fight, lambda: cast.owner.do("pass", fight, by=cast.kai)


@pytest.mark.parametrize("game", [easy_play, quickstart, intrepid])
@pytest.mark.parametrize(("acted", "rounds"), [(False, "after 1 round."), (True, "after 2 rounds.")])
def test_the_last_round(db, game, acted, rounds):
    cast, fight, act = game()
    assert cast.scene(fight).fight.round == 2
    if acted:
        act()
    cast.guide.do("finish", fight)
    assert f"ends {rounds}" in ok(cast.owner.get("history"))
    if game is intrepid:
        assert f"The event, {rounds}" in ok(cast.owner.get("fight", fight))
