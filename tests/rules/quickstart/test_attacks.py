import pytest

from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, gunman, low, mutant, telekinetic, thug, warbot

# Its owner, the defence, the bonus, then the sides of its damage and exploit dice and how many of those.
WEAPONS = {
    "gunblade": (warbot, "reflex", 2, 12, 6, 2),
    "gun-mode": (warbot, "reflex", 1, 12, 6, 2),
    "energy-blast": (warbot, "fort", 3, 12, 10, 2),
    "focused-discharge": (warbot, "will", 1, 6, 0, 0),
    "sonic-blaster": (warbot, "fort", 1, 6, 0, 0),
    "maul": (mutant, "reflex", 3, 8, 8, 2),
    "backswing": (mutant, "reflex", 3, 8, 0, 0),
    "light-pistol": (mutant, "reflex", 2, 6, 6, 2),
    "semi-auto": (mutant, "reflex", 1, 10, 6, 2),
    "kinetic-blast": (telekinetic, "reflex", 3, 8, 0, 0),
    "derringer": (telekinetic, "reflex", 1, 8, 8, 2),
    "xr-9": (gunman, "reflex", 3, 10, 8, 3),
    "hand-blaster": (gunman, "reflex", 3, 6, 6, 2),
    "stun": (gunman, "reflex", 3, 6, 0, 0),
}


@pins("attack", "What an attack adds", *(f"weapon {key}" for key in WEAPONS))
@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_weapon_has_the_books_numbers(either, weapon):
    owner, defense, bonus, sides, exploit, dice = WEAPONS[weapon]
    foe = thug(**dict.fromkeys(("fort", "reflex", "will"), 40) | {defense: 12})
    battle = either(ada=owner(), foe=foe).mark("foe", "exposed")
    assert not battle.attack("ada", "foe", 11 - bonus, weapon=weapon).passed
    battle.do("undo").refuses(f"A d{sides} shows", "attack", "ada", "foe", 15, 99, weapon=weapon)
    if exploit:
        battle.refuses(f"A d{exploit} shows", "attack", "ada", "foe", 15, 1, *[99] * dice, weapon=weapon)
    battle.attack("ada", "foe", 12 - bonus, sides, *[exploit] * dice, weapon=weapon)
    assert battle.foe.hp == 60 - sides - exploit * dice - (weapon == "maul")


@pytest.mark.parametrize(
    ("owner", "weapon", "face"),
    [
        (warbot, "sonic-blaster", 18),
        (mutant, "backswing", 16),
        (telekinetic, "kinetic-blast", 15),
        (gunman, "stun", 16),
    ],
)
def test_each_expose_number(owner, weapon, face):
    battle = Battle(ada=owner(), foe=thug())
    assert battle.attack("ada", "foe", face - 1, 1, weapon=weapon).foe.conditions == []
    assert battle.do("undo").attack("ada", "foe", face, 1, weapon=weapon).foe.conditions == ["exposed"]


@pins("Natural rolls", "trait unwieldy")
def test_a_1_misses_and_so_does_an_unwieldy_2_and_a_20_is_only_a_number():
    battle = Battle(mut=mutant(), foe=thug(reflex=0), wall=thug(0, 1, reflex=24))
    assert not battle.attack("mut", "foe", 2, use="luck").passed
    assert not battle.do("undo").attack("mut", "foe", 1, weapon="backswing").passed
    assert battle.do("undo").attack("mut", "foe", 2, 4, weapon="backswing").foe.hp == 56
    assert not battle.do("undo").attack("mut", "wall", 20).passed


@pins("Armour")
def test_armour_comes_off_the_total_after_pen_and_before_temporary_hp():
    battle = Battle(gun=gunman(), foe=thug(4, armor=6))
    assert battle.attack("gun", "foe", 9, 4, 1, 1, 1).foe.hp == 58
    assert battle.do("undo").attack("gun", "foe", 9, 1, 1, 1, 1).foe.hp == 60
    battle = Battle(bot=warbot(0, 5), foe=thug(), twin=warbot())
    battle.do("absorption-field", "bot", "twin").next().attack("foe", "twin", 15, 5)
    assert (battle.twin.hp, battle.twin.temp_hp) == (40, 2)


@pins("trait wounding", "Condition damage")
def test_a_wounding_weapon_adds_1_past_armour_once_a_round():
    battle = Battle(mut=mutant(), foe=thug(armor=9)).attack("mut", "foe", 9, 8)
    assert battle.foe.hp == 59
    assert battle.next().do("move", "foe", 15, 8, to=(5, 0), use="opportunity").foe.hp == 59
    battle.next().do("move", "mut", to=(4, 0))
    assert battle.attack("mut", "foe", 9, 8).foe.hp == 58


@pins("option secondary_penalty", "trait light")
@pytest.mark.parametrize(("penalty", "heavy", "light"), [(4, 4, 2), (6, 6, 4), (1, 1, 0)])
def test_the_secondary_penalty(penalty, heavy, light):
    battle = Battle(gun=gunman(), foe=thug(reflex=40), options={"secondary_penalty": penalty})
    assert battle.attack("gun", "foe", 10, use="secondary").total == 13 - heavy
    assert battle.attack("gun", "foe", 10, use="secondary", weapon="hand-blaster").total == 13 - light


@pins("Two attacks", "trait swift", "A weapon’s Special")
def test_one_weapon_attacks_twice_only_if_swift():
    for owner, first, second in [
        (warbot, "gunblade", "gun-mode"),
        (gunman, "stun", "hand-blaster"),
        (mutant, "light-pistol", "semi-auto"),
        (telekinetic, "kinetic-blast", "kinetic-blast"),
    ]:
        battle = Battle(ada=owner(), foe=thug()).attack("ada", "foe", 1, weapon=first)
        battle.refuses("Only a swift weapon", "attack", "ada", "foe", weapon=second, use="secondary")
    battle = Battle(mut=mutant(), foe=thug()).attack("mut", "foe", 3)
    assert battle.attack("mut", "foe", 11, 4, weapon="backswing", use="secondary").foe.hp == 56


@pins("limit other-round", "Every other round")
@pytest.mark.parametrize(
    ("owner", "weapon"), [(mutant, "backswing"), (gunman, "stun"), (telekinetic, "derringer")]
)
def test_every_other_round(owner, weapon):
    battle = Battle(ada=owner(), foe=thug()).attack("ada", "foe", 1, weapon=weapon).lap()
    battle.refuses("rests in this one", "attack", "ada", "foe", weapon=weapon)
    battle.lap().attack("ada", "foe", 1, weapon=weapon)


@pins("limit encounter")
def test_once_an_encounter():
    battle = Battle(mut=mutant(), foe=thug()).attack("mut", "foe", 1, weapon="semi-auto").lap().lap()
    battle.refuses("in this encounter", "attack", "mut", "foe", weapon="semi-auto")
    battle.do("finish").do("start", as_listed=True).attack("mut", "foe", 1, weapon="semi-auto")


@pins("option expose_on")
def test_the_expose_number_can_be_read_from_the_die():
    battle = Battle(tek=telekinetic(), foe=thug(), options={"expose_on": "natural"})
    assert battle.attack("tek", "foe", 17, 1).foe.conditions == []
    assert battle.do("undo").attack("tek", "foe", 18, 1).foe.conditions == ["exposed"]


@pins("Exposing", "exposed")
def test_only_a_hit_exposes_and_only_later_hits_exploit():
    assert Battle(tek=telekinetic(), foe=thug(reflex=25)).attack("tek", "foe", 20).foe.conditions == []
    claw = {"key": "claw", "name": "Claw", "damage": "d4", "expose": 1, "exploit": 6, "traits": ["swift"]}
    battle = Battle(foe=thug(weapons=[claw]), tek=telekinetic()).attack("foe", "tek", 19, 2)
    assert (battle.tek.hp, battle.tek.conditions) == (34, ["exposed"])
    assert battle.attack("foe", "tek", 19, 2, 5, use="secondary").tek.hp == 27


@pins("Twice the same")
def test_a_second_exposure_does_not_cut_the_first_short():
    battle = Battle(mut=mutant(), bot=warbot(0, 9), foe=thug()).next()
    battle.attack("bot", "foe", 11, 1, weapon="focused-discharge").next()
    battle.do("move", "foe", 20, 1, to=(5, 0), use="opportunity", choice="backswing")
    assert battle.next().foe.conditions == ["exposed"]
    assert battle.next().foe.conditions == []
    battle.attack("bot", "foe", 11, 1, weapon="focused-discharge")
    assert battle.do("remove", target="bot").foe.conditions == []


@pins("option standing_exposed")
def test_standing_need_not_expose():
    battle = Battle(gun=gunman(), foe=thug(4), options={"standing_exposed": False})
    assert battle.attack("gun", "foe", 9, 4).foe.hp == 56


@pins("option end_spent")
@pytest.mark.parametrize(("options", "turn"), [({"end_spent": True}, "foe"), ({}, "bot")])
def test_a_spent_turn_ends_by_itself(options, turn):
    battle = Battle(bot=warbot(), foe=thug(4), options=options)
    battle.do("posture", by="bot", choice="crouched")
    assert battle.scene.fight.phase == "bot"
    assert battle.do("posture", by="bot", choice="standing").scene.fight.phase == turn


@pins("option will_defense")
@pytest.mark.parametrize(("attribute", "will"), [("mind", 10), ("agility", 13)])
def test_will(attribute, will):
    assert Battle(gun=gunman(), options={"will_defense": attribute}).gun.will == will


@pytest.mark.parametrize(
    ("posture", "melee", "ranged"), [("standing", 0, 0), ("crouched", 2, -2), ("prone", 4, -4)]
)
def test_posture_bears_on_melee_and_ranged_attacks_but_not_special_ones(posture, melee, ranged):
    for weapon, total in {"gunblade": 3 + melee, "gun-mode": 2 + ranged, "energy-blast": 4}.items():
        battle = Battle(bot=warbot(), foe=thug(posture=posture))
        assert battle.attack("bot", "foe", 1, weapon=weapon).total == total
    assert battle.do("undo").attack("bot", "foe", 15, 5, weapon="energy-blast").foe.hp == 55


@pins("Concealment", "shielded")
@pytest.mark.parametrize(("depth", "penalty"), [("partial", 2), ("full", 4)])
def test_concealment_shields_and_hinders_all_but_melee(depth, penalty):
    battle = Battle(bot=warbot(), foe=thug(posture="prone", concealment=depth))
    assert (battle.attack("bot", "foe", 10, 5).total, battle.foe.hp) == (16, 55)
    battle.do("undo").attack("bot", "foe", 19, 5, weapon="focused-discharge")
    assert battle.total == 20 - penalty
    assert battle.do("set-position", target="foe").foe.conditions == []


@pins("Mist and smoke")
@pytest.mark.parametrize(("kind", "total"), [("mist", 16), ("smoke", 14)])
def test_painted_concealment(kind, total):
    battle = Battle(gun=gunman(), foe=thug(4), tiles={"4,0": {"kind": kind}}).attack("gun", "foe", 15, 5)
    assert (battle.total, battle.foe.hp) == (total, 55)


@pins("Flanking")
@pytest.mark.parametrize(
    ("ally", "melee", "ranged"),
    [
        (mutant(2, 0), 2, 2),
        (mutant(1, 1), 2, 2),
        (mutant(0, 1), 0, -2),
        (mutant(3, 0), 0, 0),
        (mutant(2, 0, hp=-1), 0, 0),
    ],
    ids=["opposite", "right angle", "acute", "not adjacent", "unconscious"],
)
def test_flanking_and_firing_into_melee(ally, melee, ranged):
    for weapon, total in {"gunblade": 3 + melee, "gun-mode": 2 + ranged, "energy-blast": 4}.items():
        assert (
            Battle(bot=warbot(), ally=ally, foe=thug()).attack("bot", "foe", 1, weapon=weapon).total == total
        )


def test_one_flanking_ally_lifts_the_penalty_and_foes_flank_too():
    battle = Battle(gun=gunman(), near=mutant(3, 0), far=warbot(5, 0), foe=thug(4))
    assert battle.attack("gun", "foe", 1).total == 6
    assert Battle(foe=thug(), other=thug(-1), gun=gunman()).attack("foe", "gun", 1).total == 5


@pins("With no map")
def test_with_no_map_a_melee_lasts_from_a_blow_until_a_move(mapless):
    battle = mapless(mut=mutant(), gun=gunman(), foe=thug()).attack("mut", "foe", 1).next()
    assert battle.attack("gun", "foe", 1).total == 2
    assert battle.next().do("move", "foe", 13, 4, use="opportunity").foe.hp == 55
    assert battle.next(2).attack("gun", "foe", 1).total == 4


@pins("Overruling")
@pytest.mark.parametrize(
    ("flip", "total"),
    [("flanking", 4), ("melee", 0), ("posture", 4), ("concealment", 0), ("favour", 4), ("hinder", 0)],
)
def test_any_circumstance_can_be_switched(flip, total):
    assert Battle(gun=gunman(), foe=low()).attack("gun", "foe", 1, flip=[flip]).total == total


@pins("Squares")
def test_reach():
    battle = Battle(bot=warbot(), foe=thug(1, 1), far=thug(90))
    battle.refuses("reaches 5 ft", "attack", "bot", "far").attack("bot", "foe", 1)
    assert battle.attack("bot", "far", 11, 3, weapon="sonic-blaster").far.hp == 57
    battle = Battle(foe={"kind": "dust-raider", "at": (7, 0)}, gun=gunman())
    battle.refuses("reaches 30 ft", "attack", "foe", "gun", weapon="sawn-off")


@pins("Luck")
def test_luck_is_offered_only_where_it_could_turn_the_roll():
    battle = Battle(bot=warbot(), foe=thug())
    assert battle.attack("bot", "foe", 3, use="luck").bot.fortune == 1
    assert battle.do("undo").attack("bot", "foe", 10, 5, use="luck").bot.fortune == 1
    battle.do("undo").attack("bot", "foe", 4, 5, use="luck")
    assert (battle.total, battle.passed, battle.bot.fortune) == (11, False, 0)
    battle.lap().refuses("no Fortune", "attack", "bot", "foe", 4, 5, use="luck")
    battle = Battle(foe=thug(), bot=warbot())
    assert battle.attack("foe", "bot", 16, 5, use="luck-defense").bot.fortune == 1
    assert battle.do("undo").attack("foe", "bot", 15, 5, 5, use="luck-defense").bot.hp == 37
    battle.do("undo").attack("foe", "bot", 15, 6, use="luck-defense")
    assert (battle.passed, battle.bot.hp, battle.bot.fortune, battle.bot.reflex) == (False, 40, 0, 12)
