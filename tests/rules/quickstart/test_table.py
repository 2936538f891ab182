"""Interruptions at a real table: who is asked, when, and what may change meanwhile."""

import pytest

from rules.core.commands import GUIDE, Sender
from rules.core.refusal import Forbidden, Refusal
from rules.core.table import People
from rules.ground.maps import PlaceToken
from rules.quickstart.fight.acts import Act, Order, TakeTurn
from rules.quickstart.fight.battle import Finish, Remove
from rules.quickstart.fight.turns import EndTurn
from rules.quickstart.heroes.correcting import Correct
from rules.quickstart.heroes.days import CallCheck
from rules.quickstart.heroes.tracking import Damage, SetEffect, SetPosition, SpendPoint
from tests.rules.easyplay.seats import Seats
from tests.rules.quickstart.battles import Battle, gunman, low, mutant, telekinetic, thug, warbot


class RealDice(People):
    def roll(self, throw):
        return None


def player(hero):
    return Sender(guide=False, heroes=frozenset({hero}))


def attack(by, target, **fields):
    return Act(by=by, ability="attack", target=target, **fields)


def asked(table):
    return [(each.question.moment, each.question.who) for each in table.waiting.values()]


def type_in(table, command, *faces, sender=GUIDE):
    table.answer(command, table.waiting[command].question.key, sender, faces=list(faces))


def test_a_miss_offers_the_second_roll_and_then_luck_to_its_own_player():
    table = Seats(Battle(gun=gunman(), tek=telekinetic(0, 5), foe=low()))
    shot = table.send(attack("gun", "foe"), 2)
    assert asked(table) == [("miss", "gun")]
    with pytest.raises(Forbidden):
        table.pick(shot, "plain", sender=player("tek"))
    table.pick(shot, "recover-round", 8, sender=player("gun"))
    assert (asked(table), table.waiting[shot].question.options[1].chance) == ([("luck", "gun")], 80)
    table.pick(shot, "luck", 3, 7, sender=player("gun"))
    assert (asked(table), table.hp("foe"), table.figure("gun").fortune) == ([], 53, 3)


def test_a_blow_offers_luck_before_the_damage_and_second_wind_after_it():
    table = Seats(Battle(foe=thug(), tek=telekinetic(hp=2, fortune=1)))
    blow = table.send(attack("foe", "tek"), 12)
    assert asked(table) == [("luck-defense", "tek")]
    table.pick(blow, "luck-defense", 1, 6)
    assert (asked(table), table.hp("tek")) == ([("second-wind", "tek")], 2)
    for command in (EndTurn(), Finish(), attack("foe", "tek"), SpendPoint(hero="tek", pool="fortune")):
        with pytest.raises(Refusal):
            table.send(command)
    table.pick(blow, "second-wind", 3, 3)
    assert (asked(table), table.hp("tek")) == ([], 2)


def test_nobody_is_asked_what_they_cannot_take():
    table = Seats(Battle(foe=thug(), tek=telekinetic(hp=2, fortune=0, endurance=0)))
    table.send(attack("foe", "tek"), 12, 6)
    assert (asked(table), table.figure("tek").status) == ([], "unconscious")


def test_a_sent_turn_waits_for_each_opportunity_and_then_goes_on():
    table = Seats(Battle(foe=thug(), mut=mutant(), bot=warbot(0, 1), gun=gunman(6, 0)))
    orders = (Order(ability="move", to=(5, 0)), Order(ability="attack", target="gun"))
    table.send(TakeTurn(by="foe", orders=orders, end=True))
    [move] = table.waiting
    assert (asked(table), table.figure("foe").at) == ([("opportunity", "mut")], (1, 0))
    table.pick(move, "opportunity/backswing", 11, 4, sender=player("mut"))
    assert asked(table) == [("opportunity", "bot")]
    table.pick(move, "plain", 1, sender=player("bot"))
    assert (table.hp("foe"), table.figure("foe").at, table.phase) == (56, (5, 0), "mut")


def test_a_foes_opportunity_is_the_guides_to_take():
    table = Seats(Battle(gun=gunman(), foe=thug()))
    move = table.send(Act(by="gun", ability="move", to=(-3, 0)))
    assert asked(table) == [("opportunity", None)]
    with pytest.raises(Forbidden):
        table.pick(move, "plain", sender=player("gun"))


def test_a_blast_bounces_back_and_forth_at_a_growing_penalty():
    table = Seats(Battle(tek=telekinetic(fortune=0), foe=thug(4), two=thug(9)))
    blast = table.send(attack("tek", "foe", use=("bounce",)), 9, 1)
    for target, chance, dice in [("two", 40, (13, 2)), ("foe", 20, (17, 3)), ("two", 0, (20,))]:
        assert [(o.second, o.chance) for o in table.waiting[blast].question.options[1:]] == [(target, chance)]
        table.pick(blast, f"bounce/{target}", *dice, sender=player("tek"))
    assert (asked(table), table.hp("foe"), table.hp("two")) == ([], 56, 58)


@pytest.mark.parametrize(("word", "dice", "hp"), [("allow", (8, 5), 55), ("refuse", (8,), 60)])
def test_a_players_overruling_waits_for_the_guide(word, dice, hp):
    table = Seats(Battle(bot=warbot(fortune=0), foe=thug()))
    with pytest.raises(Forbidden):
        table.submit("sly", attack("bot", "foe", flip=("flanking",)), player("bot"))
    table.submit("fair", attack("bot", "foe", flip=("flanking",), asks=True), player("bot"))
    assert asked(table) == [("overrule", None)]
    table.pick("fair", word, *dice)
    assert table.hp("foe") == hp


def test_an_overruling_that_changes_nothing_asks_nobody():
    table = Seats(Battle(bot=warbot(), foe=thug()))
    table.send(attack("bot", "foe", flip=("melee",), asks=True), 1)
    assert asked(table) == []


def test_every_die_can_be_typed_by_whoever_rolls_it():
    table = Seats(Battle(foe=thug(), mut=mutant(hp=1, mutations=["acid-glands", "snake-form"])))
    table.answerer = RealDice(None)
    blow = table.send(attack("foe", "mut"))
    with pytest.raises(Refusal, match="1 to 20"):
        type_in(table, blow, 21)
    for who, answer in [
        (None, [10]),
        ("mut", "luck-defense"),
        ("mut", [1]),
        (None, [5]),
        ("mut", "second-wind"),
    ]:
        assert asked(table)[0][1] == who
        table.pick(blow, answer) if isinstance(answer, str) else type_in(table, blow, *answer)
    type_in(table, blow, 4, 4, sender=player("mut"))
    table.send(EndTurn())
    assert (table.hp("mut"), table.phase, asked(table)) == (4, "mut", [("dice", "mut")])
    with pytest.raises(Refusal, match="waiting for an answer"):
        table.send(Act(by="mut", ability="step", to=(-1, 0)))


@pytest.mark.parametrize(
    "meddling",
    [
        SetPosition(target="foe", posture="prone"),
        SetPosition(target="two", posture="prone"),
        SetEffect(target="gun", effect="distorted", on=True),
        PlaceToken(target="two", to=(9, 9)),
        Correct(target="gun", number="fortune", value=0),
    ],
    ids=["first prone", "second prone", "distorted", "moved apart", "no fortune"],
)
def test_a_shown_roll_keeps_its_outcome_while_the_guide_meddles(meddling):
    table = Seats(Battle(gun=gunman(), foe=low(), two=low(5)))
    table.answerer = RealDice(None)
    shot = table.send(attack("gun", "foe", use=("twin-bullet",), second="two"))
    type_in(table, shot, 9)
    table.pick(shot, "plain")
    table.pick(shot, "luck")
    type_in(table, shot, 2)
    table.send(meddling)
    type_in(table, shot, 7)
    assert (asked(table), table.hp("foe"), table.hp("two")) == ([], 53, 53)


@pytest.mark.parametrize(
    ("hero", "act"),
    [
        (warbot(), Act(by="ada", ability="charge", target="foe")),
        (telekinetic(), attack("ada", "foe", use=("line",))),
    ],
    ids=["charge", "line"],
)
def test_a_shown_roll_stands_when_its_target_is_moved_out_of_reach(hero, act):
    table = Seats(Battle(ada=hero, foe=thug(5)))
    command = table.send(act, 7)
    table.send(PlaceToken(target="foe", to=(30, 0)))
    table.pick(command, "luck", 2, 4)
    assert table.hp("foe") == 56


def test_an_attack_whose_target_has_died_is_dropped_at_no_cost():
    table = Seats(Battle(bot=warbot(), foe=thug()))
    table.send(attack("bot", "foe"), 8)
    table.send(Damage(target="foe", amount=99))
    assert (asked(table), table.figure("bot").turn.standard) == ([], 1)


def test_removing_someone_whose_resist_roll_waits_ends_only_their_turn():
    table = Seats(Battle(foe=thug(), gun=gunman(), tek=telekinetic(0, 1)).mark("foe", "wounded"))
    table.answerer = RealDice(None)
    table.send(EndTurn())
    table.send(Remove(target="foe"))
    assert (asked(table), table.phase) == ([], "gun")


def test_nobody_is_asked_to_pay_for_a_hit_on_a_friend():
    table = Seats(Battle(gun=gunman(), foe=thug(4, reflex=5, posture="crouched"), tek=telekinetic(5, 0)))
    table.send(attack("gun", "foe", use=("explosive-round",)), 6, 3)
    assert (asked(table), table.hp("foe"), table.hp("tek")) == ([], 57, 36)


def test_a_second_wind_that_falls_short_says_so_and_gives_lucks_chance():
    table = Seats(Battle(tek=telekinetic(hp=0)))
    blow = table.send(Damage(target="tek", amount=5))
    table.pick(blow, "second-wind", 1, 1)
    question = table.waiting[blow].question
    assert (question.prompt, question.options[1].chance) == ("That leaves tek unconscious, at −3 HP.", 75)


@pytest.mark.parametrize(("hp", "dice", "left"), [(1, (19, 5), -4), (-1, (19, 5, 19, 2), -8)])
def test_a_turn_sent_at_once_spares_whom_it_fells_but_not_whom_it_was_sent_to_finish(hp, dice, left):
    claws = [{"key": "claws", "name": "Claws", "damage": "d8", "traits": ["swift"]}]
    foe = {"max_hp": 9, "at": (1, 0), "weapons": claws}
    table = Seats(Battle(foe=foe, tek=telekinetic(hp=hp, endurance=0, fortune=0), gun=gunman(0, 5)))
    orders = tuple(Order(ability="attack", target="tek", use=use) for use in ((), ("secondary",)))
    table.send(TakeTurn(by="foe", orders=orders, end=True), *dice)
    assert table.hp("tek") == left


@pytest.mark.parametrize(("endurance", "told"), [(1, "Vigor roll"), (0, "a friend’s healing or a new day")])
def test_a_hero_left_unconscious_is_told_the_way_back(cast, endurance, told):
    fight = cast.start()
    cast.guide.do("correct", fight, target=cast.bram, number="endurance", value=endurance)
    cast.guide.do("correct", fight, target=cast.bram, number="hp", value=-3)
    cast.guide.do("finish", fight)
    assert told in cast.owner.get("fight", fight).text
    if endurance:
        cast.guide.do("correct", target=cast.bram, number="fortune", value=0)  # so that no luck is offered
        cast.owner.do("act", fight, by=cast.bram, ability="vigor")
        assert cast.scene(fight).heroes[cast.bram].hp > 0


def test_a_check_called_in_a_fight_lists_only_the_heroes_who_are_there(cast):
    scene = cast.scene(cast.start(heroes=[cast.bram]))
    assert [each.label for each in CallCheck.hints(scene, GUIDE, {})["heroes"].choices] == ["Bram"]


def test_a_player_hears_of_loot_tags_only_once_the_guide_awards_some(cast):
    def pages():
        return [" Tag" in cast.owner.get(*each).text for each in (("loot",), ("hero", cast.bram))]

    assert pages() == [False, False]
    cast.guide.do("award-tags", kind="minor", amount=1, to=cast.bram)
    assert pages() == [True, True]


def test_the_guide_can_start_with_no_roll_and_the_heroes_go_first(cast):
    fight = cast.prepare(heroes=[cast.bram])
    cast.guide.do("join", fight, hero=cast.wren)
    assert "Start with no roll" in cast.guide.get("fight", fight).text
    assert cast.guide.send("start", fight=fight, as_listed="True").status_code == 200
    queue = cast.guide.table(fight).phase.queue
    assert [token.name for token in queue] == ["Bram", "Wren", "Dust Raider 1", "Dust Raider 2"]


def test_a_players_second_hero_has_a_way_from_its_sheet_to_its_fight(cast):
    second = cast.owner.do("create-hero", name="Tank", pregen="warbot").created("hero")
    fight = cast.start(heroes=[second])
    assert f'{cast.owner.url("fight", fight)}?by={second}"' in cast.owner.get("hero", second).text
