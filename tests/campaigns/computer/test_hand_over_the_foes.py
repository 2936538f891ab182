"""Quickstart’s foes and Intrepid’s hostiles, with a person as the Guide."""

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import table
from rules.quickstart import standin
from rules.sites.chance import seeded
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad

pytestmark = pytest.mark.django_db


def make_companions(cast):
    with table.locked(cast.campaign) as fresh:
        Campaign.objects.filter(pk=fresh.pk).update(
            world=fresh.world | {"companions": [*cast.scene().heroes]}
        )


def sides_standing(scene):
    return any(hero.up for hero in scene.fighters()) + any(foe.up for foe in scene.foes.values())


@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_quickstart_fight_is_played_to_its_end_and_left_for_the_guide(on_a_map):
    cast = Squad()
    fight = cast.prepare(map=on_a_map)
    cast.guide.do("add-foes", fight, kind="dust-raider", number=1, hidden=True)
    cast.guide.do("start", fight, as_listed=True)
    hand_over(cast.campaign, "foes")
    assert let_it_play(cast.campaign) == ""  # it is Bram’s turn
    make_companions(cast)
    let_it_play(cast.campaign, seeded(1))
    scene = cast.scene(fight)
    assert (sides_standing(scene), scene.fight.status) == (1, "running")
    assert not any(foe.hidden for foe in scene.foes.values())


def test_quickstart_foes_take_their_turns_and_give_the_next_to_a_player():
    cast = Squad()
    fight = cast.start()
    hand_over(cast.campaign, "foes")
    for _ in range(2):
        cast.guide.do("end-turn", fight)
    told = let_it_play(cast.campaign, die=lambda sides: 1)
    assert "Dust Raider 1 misses" in told
    assert "Dust Raider 2 misses" in told
    assert cast.scene(fight).fight.phase == cast.bram


def test_quickstart_foes_plan_alike_whatever_the_heroes_have_left():
    cast = Squad()
    fight = cast.start(map=True)
    for _ in range(2):
        cast.guide.do("end-turn", fight)
    scene, foes = cast.scene(fight), cast.campaign.rules.stand_in.foes
    planned = list(foes(scene))
    for hero in scene.heroes.values():
        hero.fortune = hero.endurance = 0
    assert planned[0][0].orders
    assert list(foes(scene)) == planned


def test_it_stops_playing_against_itself_in_a_stalemate(monkeypatch):
    monkeypatch.setattr(standin, "STALEMATE", 1)
    cast = Squad()
    fight = cast.start()
    make_companions(cast)
    hand_over(cast.campaign, "foes")
    let_it_play(cast.campaign, die=lambda sides: 1)
    assert cast.scene(fight).fight.round == 2


def test_hostiles_spread_their_attacks_and_give_the_phase_back():
    cast = EventCast()
    fight = cast.start()
    hand_over(cast.campaign, "foes")
    assert let_it_play(cast.campaign) == ""
    cast.guide.do("next-phase", fight)
    let_it_play(cast.campaign, die=lambda sides: 5)
    scene = cast.scene(fight)
    assert {foe.blow.target for foe in scene.foes.values()} == {cast.kai, cast.lia}
    assert scene.fight.stamp == "2-heroes"


def test_in_manual_mode_the_guide_still_enters_the_damage():
    cast = EventCast()
    fight = cast.start("manual")
    hand_over(cast.campaign, "foes")
    cast.guide.do("next-phase", fight)
    let_it_play(cast.campaign)
    assert cast.scene(fight).fight.stamp == "1-hostiles"
    cast.guide.do("enter-totals", fight, attackers=[*cast.scene(fight).foes])
    let_it_play(cast.campaign)
    assert cast.scene(fight).fight.stamp == "2-heroes"


def test_an_intrepid_fight_ends_with_the_guide_only_ending_the_heroes_phases():
    cast, die = EventCast(), seeded(1)
    fight = cast.start()
    make_companions(cast)
    hand_over(cast.campaign, "foes")
    for _ in range(10):
        let_it_play(cast.campaign, die)
        if sides_standing(cast.scene(fight)) == 1:
            return
        cast.guide.do("next-phase", fight)
    raise AssertionError("Nobody has won.")


def test_players_answer_their_own_questions_in_the_foes_turns_until_they_fall():
    cast, die, asked = Squad(), seeded(2), set()
    fight = cast.start(map=True)
    hand_over(cast.campaign, "foes")
    cast.campaign.characters.update(hp=3)
    for _ in range(60):
        let_it_play(cast.campaign, die)
        if row := cast.campaign.waiting.first():
            asked.add((question := row.value().question).who)
            table.answer(Seat(cast.guide.membership), row.key, question.key, question.options[0].key, die=die)
        elif sides_standing(cast.scene(fight)) == 1:
            break
        else:
            cast.guide.do("end-turn", fight)
    assert not any(hero.up for hero in cast.scene(fight).fighters())
    assert asked == {cast.bram, cast.wren}


@pytest.mark.parametrize(("kind", "steps"), [(Squad, ["end-turn"] * 2), (EventCast, ["next-phase"])])
def test_the_guides_panel_says_that_the_computer_has_the_foes_when_it_is_their_turn(kind, steps):
    cast = kind()
    fight = cast.start()
    cast.guide.post("hand-foes", on="1")
    assert "Take them back" not in cast.guide.pushed("fight", fight)
    for step in steps:
        cast.guide.do(step, fight)
    assert "Take them back" in cast.guide.pushed("fight", fight)
