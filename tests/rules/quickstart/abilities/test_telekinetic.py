import pytest

from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, gunman, telekinetic, thug


def focused_to(tokens):
    battle = Battle(tek=telekinetic(), foe=thug(4))
    for _ in range(tokens):
        battle.attack("tek", "foe", 1).lap()
    return battle


@pins("mental-focus", "Telekinetic")
@pytest.mark.parametrize(
    ("turns", "bonus", "expose", "dice"),
    [(0, 3, 18, 1), (1, 4, 18, 1), (2, 4, 17, 1), (3, 5, 17, 1), (4, 5, 16, 1), (5, 5, 16, 2), (6, 5, 16, 2)],
)
def test_each_token(turns, bonus, expose, dice):
    battle = focused_to(turns).attack("tek", "foe", expose - bonus - 1, *[8] * dice)
    assert (battle.tek.focus, battle.total, battle.foe.conditions) == (min(turns, 5), expose - 1, [])
    assert battle.do("undo").attack("tek", "foe", expose - bonus, *[8] * dice).foe.conditions == ["exposed"]


def test_the_derringer_earns_no_token_gains_nothing_from_one_and_takes_no_shape():
    battle = focused_to(1).refuses("does not work", "attack", "tek", "foe", weapon="derringer", use="focused")
    assert (battle.attack("tek", "foe", 1, weapon="derringer").total, battle.lap().tek.focus) == (2, 1)


@pins("focused")
def test_one_shape_and_one_effect():
    battle = focused_to(0).refuses("one shape", "attack", "tek", "foe", use=["focused", "line"])
    battle.refuses("one effect", "attack", "tek", "foe", use=["deadly", "crushing"])
    assert battle.attack("tek", "foe", 1, use=["focused", "deadly"]).total == 6
    Battle(gun=gunman(), foe=thug()).refuses("does not have", "attack", "gun", "foe", use="focused")


@pins("line")
def test_a_line_rolls_for_everyone_in_60_ft_nearest_first():
    foes = {"end": thug(12), "past": thug(13), "aside": thug(3, 2), "foe": thug(6)}
    battle = Battle(tek=telekinetic(), **foes, gun=gunman(2, 0)).refuses(
        "60 ft", "attack", "tek", "past", use="line"
    )
    battle.attack("tek", "foe", 11, 1, 2, 9, 3, use="line")
    assert [each["hp"] for each in battle.cast.values()] == [36, 39, 57, 60, 60, 60]
    assert (
        Battle(tek=telekinetic(), **foes, walls=[(8, 0)]).attack("tek", "foe", 9, 3, use="line").end.hp == 60
    )


@pins("line")
def test_with_no_map_a_line_catches_those_picked(mapless):
    battle = mapless(tek=telekinetic(), foe=thug(), two=thug()).attack(
        "tek", "foe", 2, 9, 3, use="line", picked=["two"]
    )
    assert (battle.foe.hp, battle.two.hp) == (60, 57)


@pins("bounce")
def test_a_bounce_follows_only_a_hit_at_4_less(either):
    battle = either(tek=telekinetic(), foe=thug(4), other=thug(5), two=thug(9))
    battle.refuses("someone else", "attack", "tek", "foe", 9, 3, use="bounce", second="foe")
    battle.attack("tek", "foe", 8, use="bounce", second="two").do("undo")
    battle.attack("tek", "foe", 9, 3, 13, 10, use=["bounce", "deadly"], second="two")
    assert (battle.total, battle.foe.hp, battle.other.hp, battle.two.hp) == (12, 57, 60, 50)


@pins("draining", "crushing", "deadly")
def test_effects_pick_their_defence():
    battle = Battle(tek=telekinetic(), foe=thug(4, fort=14, will=16, armor=5))
    for effect, face, hp, posture in [("draining", 13, 59, "standing"), ("crushing", 11, 60, "prone")]:
        assert not battle.attack("tek", "foe", face - 1, use=effect).passed
        foe = battle.do("undo").attack("tek", "foe", face, 2, use=effect).foe
        assert (foe.hp, foe.posture) == (hp, posture)
        battle.do("undo")
    assert battle.attack("tek", "foe", 9, 10, use="deadly").foe.hp == 55


@pins("wounding", "wounded")
@pytest.mark.parametrize(("tokens", "dice"), [(0, 1), (5, 2)])
def test_wounding_deals_2_a_die_until_resisted_and_does_not_stack(tokens, dice):
    battle = focused_to(tokens).attack("tek", "foe", 9, *[1] * dice, use="wounding").next()
    assert battle.foe.hp == 60 - 3 * dice
    assert (
        battle.do("next", 9).attack("tek", "foe", 9, *[1] * dice, use="wounding").next().foe.hp
        == 60 - 6 * dice
    )
    assert battle.do("next", 10).next().foe.hp == 60 - 6 * dice
