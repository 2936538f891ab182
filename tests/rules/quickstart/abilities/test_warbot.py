from tests.rules.easyplay.battles import pins
from tests.rules.quickstart.battles import Battle, gunman, mutant, telekinetic, thug, warbot


@pins("combat-armor")
def test_its_armour_stops_2_and_slows_it():
    battle = Battle(foe=thug(), bot=warbot()).attack("foe", "bot", 10, 5).next()
    assert battle.refuses("too far", "move", "bot", to=(-5, 0)).do("move", "bot", to=(-4, 0)).bot.hp == 37


@pins("limit primary", "Warbot")
def test_primary_systems_share_four_standard_actions_a_day():
    battle = Battle(bot=warbot(endurance=0), foe=thug())
    battle.refuses(
        "takes the standard action", "attack", "bot", "foe", weapon="energy-blast", use="secondary"
    )
    for weapon in ("energy-blast", "energy-blast", "focused-discharge"):
        battle.attack("bot", "foe", 1, weapon=weapon).lap()
    battle.do("finish").do("bio-electric-charge", "bot", 1, 1).refuses(
        "used up", "bio-electric-charge", "bot"
    )
    battle.do("start", as_listed=True).refuses("used up", "attack", "bot", "foe", weapon="energy-blast")
    assert battle.do("finish").do("new-day").do("bio-electric-charge", "bot", 1, 1).bot.endurance == 4


@pins("bio-electric-charge")
def test_bio_electric_charge_rolls_its_vigor_and_the_patient_may_add_their_own(either):
    battle = either(bot=warbot(), tek=telekinetic(6, 0, hp=-5)).do("bio-electric-charge", "bot", "tek", 8, 1)
    assert (battle.tek.hp, battle.tek.status, battle.bot.endurance) == (16, "up", 4)
    battle.do("undo").do("bio-electric-charge", "bot", "tek", 8, 1, 2, 3, use="vigor")
    assert (battle.tek.hp, battle.tek.endurance) == (29, 2)


def test_bio_electric_charge_reaches_30_ft_and_not_the_dead():
    battle = Battle(bot=warbot(), tek=telekinetic(7, 0), gun=gunman(1, 0, hp=-11))
    battle.refuses("30 ft", "bio-electric-charge", "bot", "tek").refuses(
        "dead", "bio-electric-charge", "bot", "gun"
    )


@pins("limit auxiliary", "trait secondary")
def test_one_auxiliary_system_a_turn_at_no_penalty_and_not_the_same_one_twice_running():
    battle = Battle(bot=warbot(), gun=gunman(0, 5), foe=thug())
    assert battle.attack("bot", "foe", 5, weapon="sonic-blaster", use="secondary").total == 6
    battle.refuses("Only one auxiliary", "targeting-laser", "bot", "gun").attack("bot", "foe", 1).lap()
    battle.refuses("rests", "attack", "bot", "foe", weapon="sonic-blaster").do(
        "targeting-laser", "bot", "gun"
    )


@pins("absorption-field", "Absorption Field")
def test_the_field_shields_an_ally_for_two_rounds_and_damage_by_hand_passes_it(either):
    battle = either(bot=warbot(), tek=telekinetic(0, 1)).refuses(
        "cannot be used", "absorption-field", "bot", "bot"
    )
    tek = battle.do("absorption-field", "bot", "tek").hurt("tek", 3).lap().next().tek
    assert (tek.hp, tek.temp_hp, tek.conditions) == (33, 5, ["shielded"])
    assert (battle.next().tek.temp_hp, battle.tek.conditions) == (0, [])


@pins("targeting-laser")
def test_the_laser_helps_ranged_attacks_for_a_round(either):
    battle = either(bot=warbot(0, 5), mut=mutant(), foe=thug()).do("targeting-laser", "bot", "mut").next()
    assert battle.attack("mut", "foe", 1).total == 4
    assert battle.attack("mut", "foe", 1, weapon="light-pistol", use="secondary").total == 3
    assert battle.lap().attack("mut", "foe", 1, weapon="light-pistol").total == 3


@pins("weapon distortion-projector", "distorted")
def test_the_projector_deals_nothing_and_spoils_attacks_for_a_round():
    battle = Battle(bot=warbot(), foe=thug(fort=40, reflex=40))
    assert battle.attack("bot", "foe", 10, weapon="distortion-projector").foe.effects == []
    assert battle.do("undo").attack("bot", "foe", 17, weapon="distortion-projector").foe.conditions == []
    battle.do("undo").attack("bot", "foe", 18, weapon="distortion-projector")
    assert (battle.foe.hp, battle.foe.conditions) == (60, ["exposed"])
    assert battle.next().attack("foe", "bot", 5).total == 5
    assert battle.lap().attack("foe", "bot", 5).total == 7
