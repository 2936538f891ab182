"""Walls, doors and fog in Quickstart and Intrepid. The partition runs between columns 2 and 3."""

import pytest

from rules.core import records
from rules.core.commands import GUIDE, Sender
from rules.core.refusal import why_not
from rules.core.table import Table
from rules.intrepid.foes import tactics as hostiles
from rules.quickstart.fight import movement
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.vetting import vet
from rules.quickstart.foes import tactics
from tests.random_fights import people
from tests.rules.fight.rooms import furnish, partition
from tests.rules.fight.test_fight_among_walls import CORNER, EVERYWHERE
from tests.rules.intrepid.games import DROID, SCOUT, Game
from tests.rules.quickstart.battles import Battle, gunman, mutant, telekinetic, thug

FOGGED = {"fog": True, "known": EVERYWHERE}


def battle(place, **cast):
    b = Battle(**cast)
    furnish(b.game.state, **place)
    return b.do("look")


def game(place, kai, bot):
    g = Game(kai=SCOUT | {"at": kai}, lia=None, bot=DROID | {"at": bot})
    furnish(g.table.state, **place)
    return g


def test_a_window_stops_blows_and_attacks_of_opportunity_but_no_shot():
    b = battle(partition(kind="window"), gun=gunman(2, 0), foe=thug(3, 0), far=thug(5, 3))
    b.refuses("far is out of sight", "attack", "gun", "far").attack("gun", "foe", 1)
    assert not movement.provoked(b.scene, b.scene.hero("gun"), [(1, 0)])
    b.next().refuses("only a shot", "attack", "foe", "gun")


@pytest.mark.parametrize(
    ("mover", "to", "prompt"),
    [
        ("foe", (0, 2), "Packer 1 is leaving mut’s reach."),
        ("mut", (6, 0), "mut is leaving Packer 1’s reach."),
    ],
)
def test_a_foe_first_met_in_passing_is_asked_about_by_its_number(mover, to, prompt):
    cast = {"foe": thug(4, 1), "mut": mutant(1, 1)}
    state = battle(partition(state="open"), **{mover: cast[mover]} | cast).game.state
    scene = state.scene()
    scene.foes["foe"].name, scene.foes["foe"].unnumbered = "Packer C", "Packer"
    state.records = records.records_of(scene)
    table = Table(state, people(0))
    table.submit("past", Act(by=mover, ability="move", to=to), GUIDE)
    assert table.waiting["past"].question.prompt == f"{prompt} Attack of opportunity?"


def test_a_charge_opens_no_door():
    battle(partition(kind="portcullis"), mut=mutant(), foe=thug(5)).refuses(
        "no clear", "charge", "mut", "foe"
    )


def test_a_blast_and_a_line_stop_at_a_wall():
    for hero, shape in ((gunman, "explosive-round"), (telekinetic, "line")):
        b = battle(partition(), ada=hero(0, 2), foe=thug(2, 2), beyond=thug(3, 2))
        shot = vet(b.scene, Act(by="ada", ability="attack", target="foe", use=(shape,))).use.shot
        assert (shot.others, max(shot.squares)[0]) == ([], 2)


def test_a_shut_door_takes_5_ft_more():
    b = battle(partition(), gun=gunman(2, 0), foe=thug(9, 4)).refuses("too far", "step", "gun", to=(3, 0))
    b.refuses("too far", "move", "gun", to=(8, 0)).do("move", "gun", to=(7, 0))
    assert "opens a door" in b.log


def test_a_move_that_is_cut_short_keeps_its_distance_and_takes_no_second_action():
    b = battle(partition() | FOGGED, gun=gunman(1, 0), foe=thug(9, 0)).do("move", "gun", to=(5, 0))
    assert b.gun.at == [2, 0]
    b.refuses("too far", "move", "gun", to=(7, 0)).do("move", "gun", to=(6, 0))
    turn = b.scene.hero("gun").turn
    assert (turn.standard, turn.secondary, turn.unspent) == (1, 0, 0)


def test_players_are_not_told_where_a_foe_goes_out_of_sight():
    b = battle(partition(state="open") | FOGGED, foe=thug(3, 0), gun=gunman(0, 0))
    table = Table(b.game.state, people(0))
    table.submit("away", Act(by="foe", ability="move", to=(6, 4)), GUIDE)
    told = [fact for step in table.steps for fact in step.facts if not fact.secret]
    assert told
    assert not any(getattr(fact, "to", None) for fact in told)


def test_a_proposed_turn_opens_the_door_on_a_hero():
    scene = battle(partition() | {"size": (10, 1)}, foe=thug(5, 0), gun=gunman(2, 0)).scene
    move, attack = tactics.propose(scene, "foe")
    assert (move.at, "opens a door" in move.words, attack.order.target) == ((3, 0), True, "gun")
    assert scene.place.doors[0].state == "shut"


@pytest.mark.parametrize(("sender", "why"), [(GUIDE, "out of sight"), (None, "not in this fight")])
def test_an_unseen_foe_is_nobody_to_a_player(sender, why):
    player = sender or Sender(guide=False, heroes=frozenset({"kai"}))
    game(partition() | FOGGED, (0, 2), (5, 2)).refuses(why, "attack", by="kai", target="bot", sender=player)
    scene = battle(partition() | FOGGED, kai=gunman(0, 2), bot=thug(5, 2)).scene
    act = Act(by="kai", ability="attack", target="bot")
    assert why in (why_not(act.authorize, scene, player) or why_not(act.check, scene))


def test_a_door_takes_one_of_a_moves_two_squares():
    g = game(partition(), (2, 0), (9, 4))
    g.refuses("Every way", "move", by="kai", to=(4, 0))
    assert [line.text for line in g.do("move", by="kai", to=(3, 0))][-1] == "kai opens a door."


def test_a_hero_who_opens_a_door_on_a_hostile_has_a_square_left():
    g = game(partition() | FOGGED, (2, 0), (9, 0))
    g.do("move", by="kai", to=(3, 0))
    assert g["kai"].at == (2, 0)
    g.refuses("Only 1", "move", by="kai", to=(4, 0))
    g.do("move", by="kai", to=(3, 0))
    g.refuses("has moved", "move", by="kai", to=(2, 0))


def test_a_hostile_moves_to_get_a_shot_and_takes_it():
    g = game(CORNER, (0, 0), (4, 2))
    g.do("next-phase")
    g.do("hostile-phase", 10, orders=hostiles.propose(g.scene))
    assert g["kai"].hp == g["kai"].max_hp - 10
