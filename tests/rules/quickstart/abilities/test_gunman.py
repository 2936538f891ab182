from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, gunman, low, mutant, thug


@pins("guided-shot", "evasive-fire", "duster")
def test_guided_shot_and_evasive_fire_one_at_a_time():
    battle = Battle(gun=gunman(), foe=low())
    battle.refuses("one technique", "attack", "gun", "foe", use=["guided-shot", "double-tap"])
    assert (battle.attack("gun", "foe", 1, use="guided-shot").total, battle.gun.reflex) == (4, 14)
    battle.attack("gun", "foe", 1, weapon="stun", use=["secondary", "evasive-fire"])
    assert (battle.next().gun.reflex, battle.next().gun.reflex) == (16, 14)


@pins("double-tap", "target-optics", "Gunman")
def test_double_tap_doubles_neither_the_optics_die_nor_exploit_dice():
    battle = Battle(gun=gunman(), foe=thug(4)).do("target-optics", "gun")
    battle.attack("gun", "foe", 11, 10, 10, 10, 1, 1, 1, use="double-tap")
    assert (battle.total, battle.foe.hp) == (12, 27)
    battle.do("finish").do("start", as_listed=True).refuses("used up", "target-optics", "gun")
    assert battle.attack("gun", "foe", 1).total == 4


@pins("twin-bullet")
def test_twin_bullet_shares_attack_and_damage_but_not_exploit_dice(either):
    battle = either(gun=gunman(), foe=thug(4), two=thug(6, armor=2))
    battle.refuses("second target", "attack", "gun", "foe", use="twin-bullet")
    battle.attack("gun", "foe", 9, 5, 1, 1, 1, 2, 2, 2, use="twin-bullet", second="two")
    assert (battle.foe.hp, battle.two.hp) == (52, 50)
    battle.lap().refuses("in this encounter", "attack", "gun", "foe", use="twin-bullet", second="two")


def test_twin_bullets_targets_are_near_each_other_and_each_has_its_own_defence():
    battle = Battle(gun=gunman(), foe=low(reflex=20), two=low(5), far=low(7))
    battle.refuses("15 ft apart", "attack", "gun", "foe", use="twin-bullet", second="far")
    battle.attack("gun", "foe", 11, 5, use="twin-bullet", second="two")
    assert (battle.foe.hp, battle.two.hp) == (60, 55)
    battle.lap().do("edit-attack", target="gun", attack="xr-9", name="XR-9", kind="ranged", range=20)
    battle.do("recharge", target="gun").refuses(
        "reaches 20", "attack", "gun", "foe", use="twin-bullet", second="two"
    )


@pins("explosive-round", "Explosive Round")
def test_an_explosive_round_catches_friends_too_once_a_day(either):
    battle = either(gun=gunman(), foe=low(), two=thug(5, 1), mut=mutant(3, 0), far=thug(6))
    battle.attack("gun", "foe", 18, 5, 1, 1, 1, 2, 2, 2, use="explosive-round", picked=["two", "mut"])
    assert (battle.foe.hp, battle.two.hp, battle.mut.hp, battle.far.hp) == (55, 52, 33, 60)
    battle.do("finish").do("start", as_listed=True).refuses(
        "used up", "attack", "gun", "foe", use="explosive-round"
    )


@pins("recover-round")
def test_recover_round_comes_before_luck_and_takes_the_swift_action():
    battle = Battle(gun=gunman(), foe=low()).attack("gun", "foe", 11, 5, use="recover-round").lap()
    battle.attack("gun", "foe", 1, 7, 2, 6, use=["guided-shot", "recover-round", "luck"])
    assert (battle.total, battle.foe.hp, battle.gun.fortune) == (12, 49, 3)
    battle.refuses("no swift", "target-optics", "gun")
    Battle(mut=mutant(), foe=thug()).refuses("not on offer", "attack", "mut", "foe", 3, use="recover-round")


@pins("nano-tech", "enhance", "Nano-Tech")
def test_the_nano_tech_moves_between_fights():
    battle = Battle(start=False, gun=gunman(), foe=thug(4)).do("enhance", "gun", choice="hand-blaster")
    battle.do("start", as_listed=True).refuses("fight is over", "enhance", "gun", choice="xr-9")
    assert battle.attack("gun", "foe", 9, 1, 1, 1).foe.hp == 57
    assert battle.attack("gun", "foe", 11, 1, 1, 1, 1, weapon="hand-blaster", use="secondary").foe.hp == 53
