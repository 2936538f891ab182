import pytest

from rules.core.commands import Sender
from rules.core.refusal import Refusal
from rules.intrepid.fight.turns import yet_to_act
from rules.intrepid.foes import tactics
from tests.rules.intrepid.games import DROID, SCOUT, Game

KAI = Sender(False, frozenset({"kai"}))
SHOT = {"by": "kai", "target": "bot"}
LASTING = {"lasting": "Captured"}


@pytest.mark.parametrize(
    "name", ["heavy blasters", " HEAVY  Blasters ", "HeavyBlasters", "Heavy\xa0Blasters"]
)
def test_masteries_differ_whatever_the_case_or_spacing(name):
    for who, member in (("kai", SCOUT), ("bot", DROID)):
        with pytest.raises(Refusal, match="cannot be both"):
            Game(**{who: member | {"offense": ["Heavy Blasters", 1], "defense": [name, 2]}})


@pytest.mark.parametrize(
    ("mode", "terms", "face", "hp"),
    [
        ("damage", {}, 1, 27),
        ("damage", {"number": 20, "fixed_damage": 5}, 10, 18),
        ("target", {"number": 12}, 8, 30),
        ("target", {"number": 12}, 9, 19),
        ("target", {"number": 12, "fixed_damage": 6}, 20, 25),
        ("target", {"number": 12, "fixed_damage": 0}, 20, 30),
        ("target", {"number": 4}, 1, 27),
        ("target", {"number": 24}, 20, 30),
    ],
)
def test_the_modes(mode, terms, face, hp):
    game = Game(mode, terms)
    game.do("attack", face, **SHOT)
    assert game["bot"].hp == hp


@pytest.mark.parametrize(
    ("gear", "blaster", "damage"),
    [
        ([], True, 12),
        (["shield"], False, 10),
        (["heavy-armor"], False, 10),
        (["lightsaber"], False, 12),
        (["lightsaber"], True, 10),
        (["lightsaber", "shield", "heavy-armor"], True, 10),
    ],
)
def test_reduction_is_the_mastery_and_one_piece_of_gear(gear, blaster, damage):
    game = Game(bot=DROID | {"gear": gear})
    game.do("attack", 10, blaster=blaster, **SHOT)
    assert game["bot"].hp == 30 - damage


def test_damage_stops_at_nothing_and_a_minus_is_plain_text():
    game = Game(kai=SCOUT | {"offense": ["Luck", -3]}, bot=DROID | {"hp": 20})
    assert game.do("attack", 1, **SHOT)[0].chat == ["Target: bot", "1 - 3 = -2"]
    assert game["bot"].hp == 20


def test_in_manual_mode_the_guide_enters_damage_before_the_phase_can_end():
    game = Game("manual")
    game.refuses("Only the Guide", "attack", amount=30, sender=KAI, **SHOT)
    assert game.do("attack", 14, sender=KAI, **SHOT)[0].chat[-1] == "14 + 3 = 17"
    game.do("attack", 2, by="lia", target="bot")
    assert game["bot"].hp == 30
    for ending in ("next-phase", "finish"):
        game.refuses("damage of 2 attacks", ending)
    game.do("enter-damage", by="kai", amount=6)
    game.refuses("has been settled", "enter-damage", by="kai", amount=6)
    game.do("enter-totals", attackers=["kai", "lia"])
    assert game["bot"].hp == 30 - 5 - 4
    game.do("next-phase")


@pytest.mark.parametrize(
    ("fate", "why"),
    [(("remove", {}), "One of the two has left."), (("damage", {"amount": 30}), "bot is out of the scene.")],
)
def test_an_attack_on_someone_gone_says_why_and_holds_nothing_up(fate, why):
    game = Game("manual")
    game.do("attack", 14, **SHOT)
    game.do(fate[0], target="bot", **fate[1])
    if game["kai"].blow.pending:
        game.do("enter-damage", by="kai", amount=5)
    assert game["kai"].blow.result == f"No damage. {why}"
    game.do("next-phase")


def test_the_terms_are_announced_and_then_fixed():
    game = Game(None)
    game.refuses("Declare how", "start")
    game.do("declare", mode="target", number=12, fixed_damage=5, scale="10 m", objective="Hold!", **LASTING)
    assert game.do("start")[0].chat[2:] == [
        "Rolls: d20 + offensive mastery must reach 12, and a hit deals 5 damage. "
        "The target's damage reduction comes off it.",
        "Map scale: 10 m.",
        "Objective: Hold!",
        "At 0 HP: You are out of the scene.",
        "Lasting consequence at 0 HP, only if you consent: Captured.",
    ]
    game.refuses("fixed", "declare", mode="damage")
    assert game.do("set-objective", objective="Run", scale="10 m")[0].chat == ["Objective: Run."]


def test_who_has_yet_to_act():
    game = Game(max=SCOUT)
    game.do("move", by="max", to=(1, 1))
    game.do("attack", 5, **SHOT)
    game.do("pass", by="lia")
    assert [each.id for each in yet_to_act(game.scene)] == ["max"]
    game.do("attack", 5, by="lia", target="bot")
    game.refuses("has attacked", "attack", **SHOT)
    game.do("act-again", target="kai")
    game.do("attack", 1, **SHOT)
    game.do("next-phase")
    assert [each.id for each in yet_to_act(game.scene)] == ["bot"]
    game.do("next-phase")
    game.refuses("moved on", "attack", stamp="1-heroes", **SHOT)
    assert len(yet_to_act(game.scene)) == 3


@pytest.mark.parametrize("gap", [None, {"hp": 0}, {"airborne": True}, {"hidden": True}])
def test_only_active_ground_opponents_block(gap):
    line = {f"d{y}": DROID | {"at": [1, y]} for y in (-1, 0, 1)}
    game = Game(**line | {"d1": line["d1"] | (gap or {})})
    if gap:
        game.do("move", by="kai", to=(2, 0))
    else:
        game.refuses("passes through", "move", by="kai", to=(2, 0))
    assert game["kai"].at == ((2, 0) if gap else (0, 0))


def test_heroes_block_hostiles_but_not_each_other_and_walls_block_all():
    game = Game(lia=SCOUT | {"at": [1, 1]}, bot=DROID | {"at": [0, 0]}, walls=[[0, -1]])
    game.refuses("wall", "move", by="kai", to=(0, -1))
    game.do("move", by="kai", to=(2, 2))
    game.do("next-phase")
    game.refuses("passes through", "move", by="bot", to=(2, 2))
    game.do("set-airborne", target="lia", on=True)
    game.do("move", by="bot", to=(2, 2))
    assert game["bot"].at == game["kai"].at


@pytest.mark.parametrize(("mode", "faces"), [("damage", []), ("manual", [15])])
def test_withdrawing_consent_stops_an_attack_that_is_under_way(mode, faces):
    game = Game(mode, lia=SCOUT | {"pvp": True})
    game.do("attack", *faces, by="kai", target="lia")
    game.refuses("attack", "attack", **SHOT)
    game.do("allow-attacks", hero="lia", on=False)
    game.do("next-phase")
    assert game["lia"].hp == 25


def test_a_lasting_consequence_needs_declaring_and_consent():
    Game().refuses("No lasting consequence", "accept-consequence", hero="kai", on=True)
    game = Game(terms=LASTING, max=SCOUT, spy=DROID | {"hidden": True})
    for hero in ("kai", "max"):
        game.do("accept-consequence", hero=hero, on=True)
    game.do("damage-many", amount=99, who="heroes")
    game.refuses("Only the Guide can bring", "heal", target="kai", amount=1, sender=KAI)
    game.do("heal", target="max", amount=3)
    game.do("finish", outcome="retreat", summary="The relay fell", recover=True)
    assert [hero.consequences for hero in game.scene.heroes.values()] == ["Captured (The fight)", "", ""]
    assert {hero.hp for hero in game.scene.heroes.values()} == {25}
    assert game.scene.fight.report == [
        "Retreat: The fight, after 1 round.",
        "Result: The relay fell.",
        "Hostiles defeated: 0 of 1.",
        "Still standing: max.",
        "Out of the scene: kai and lia.",
        "Lasting consequence: Captured. For kai.",
    ]


def test_damage_to_many_takes_each_ones_reduction():
    game = Game(lia=SCOUT | {"gear": ["lightsaber"]})
    game.do("damage-many", amount=10, who="all", reduced=True, blaster=True)
    game.do("damage-many", amount=2, targets=["kai", "kai", "bot"])
    assert [each.hp for each in game.scene.combatants()] == [15, 19, 19]


def test_masteries_are_the_guides_to_change_after_a_first_attack():
    game, edit = Game(), {"hero": "kai", "name": "Kai", "offense": "Sabers", "defense": "Parry"}
    game.refuses("called lia already", "edit-hero", **edit | {"name": "LIA"})
    game.do("edit-hero", sender=KAI, **edit)
    game.do("attack", 5, **SHOT)
    game.refuses("only the Guide", "edit-hero", sender=KAI, offense_bonus=9, **edit)
    game.do("edit-hero", offense_bonus=9, **edit)
    game.do("correct", hero="kai", hp=40, max_hp=40)
    assert (game["kai"].offense_bonus, game["kai"].hp) == (9, 40)


def test_editing_or_scaling_a_hostile_keeps_its_wounds():
    game = Game(bot=DROID | {"hp": 20})
    game.do("edit-foe", foe="bot", name="bot", max_hp=50, offense="A", defense="B")
    game.do("scale-foes", percent=150)
    assert (game["bot"].hp, game["bot"].max_hp) == (60, 75)


def test_the_proposal_spreads_attacks_bends_to_the_guide_and_ends_the_round():
    game = Game(lia=SCOUT | {"hp": 20}, gun=DROID | {"blaster": True}, spy=DROID | {"hidden": True})
    game.do("next-phase")
    orders = tactics.propose(game.scene)
    assert [(each.to, each.target) for each in orders] == [((1, 0), "lia"), (None, "kai"), (None, None)]
    wished = tactics.propose(game.scene, {"gun": "lia", "spy": "kai", "bot": "hold"}, {"gun": (4, 1)})
    assert [(each.to, each.target) for each in wished] == [(None, None), ((4, 1), "lia"), ((1, 0), "kai")]
    game.do("hostile-phase", 10, 5, orders=orders)
    assert (game["lia"].hp, game["kai"].hp, game.scene.fight.stamp) == (10, 20, "2-heroes")
    assert game["spy"].hidden


@pytest.mark.parametrize("columns", [1, 6])
def test_every_hero_is_attacked_before_any_is_attacked_again(columns):
    heroes = {f"h{n}": SCOUT | {"at": [n % columns, 4]} for n in range(6)}
    game, targets = Game(kai=None, lia=None, gun=DROID, **heroes), []
    for _ in range(3):
        game.do("next-phase")
        game.do("hostile-phase", 10, 10, orders=(orders := tactics.propose(game.scene)))
        targets += [each.target for each in orders]
    assert sorted(targets) == list(heroes)


def test_a_tie_goes_by_lot_whoever_joined_first():
    game = Game()
    game.do("next-phase")
    scene, targets = game.scene, []
    for scene.fight.id in map(str, range(100)):
        orders = tactics.propose(scene)
        scene.party.reverse()
        assert tactics.propose(scene) == orders
        targets.append(orders[0].target)
    assert 40 <= targets.count("kai") <= 60


def test_of_equal_targets_a_hostile_takes_the_one_straight_ahead():
    game = Game(lia=SCOUT | {"at": [0, 2]}, bot=DROID | {"at": [3, 2]})
    game.do("next-phase")
    assert [each.target for each in tactics.propose(game.scene)] == ["lia"]


@pytest.mark.parametrize(("blaster", "hp"), [(True, 17), (False, 15)])
def test_a_lightsaber_counts_against_a_blaster_in_a_phase_sent_whole(blaster, hp):
    game = Game(kai=SCOUT | {"gear": ["lightsaber"]}, lia=None, bot=DROID | {"blaster": blaster})
    game.do("next-phase")
    game.do("hostile-phase", 10, orders=tactics.propose(game.scene))
    assert game["kai"].hp == hp
