"""Walls, doors, the dark and fog in an Easy Play fight. The partition runs between columns 2 and 3."""

import pytest

from rules.core.commands import GUIDE, Sender
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.easyplay.fight import movement
from rules.easyplay.fight.acts import Act
from rules.easyplay.foes import tactics
from rules.easyplay.views import orders
from rules.easyplay.views.plan import Plan
from rules.ground.boards import Door
from rules.ground.regions import region_of, squares_of
from rules.places.state import Area
from tests.random_fights import people
from tests.rules.easyplay.battles import AXE, BOW, Battle, foe, hero
from tests.rules.fight.rooms import furnish, partition

EVERYWHERE = [(x, y) for x in range(10) for y in range(5)]
CORNER = {"walls": ((3, 1, 3, 5),)}  # with a gap in the top row


def battle(place, **parts):
    b = Battle(**parts)
    furnish(b.game.state, **place)
    return b.do("look")


def door(b):
    return b.scene.place.doors[0]


def paces(b):
    return movement.paces_left(b.scene, b.scene.hero("ada"))


def enemy_phase(b, *dice):
    while b.phase != "enemy":
        b.next()
    return b.do("enemy-phase", *dice, orders=tactics.propose(b.scene))


@pytest.mark.parametrize(
    ("kind", "state", "shot", "blow"),
    [
        ("door", "shut", "out of sight", "out of sight"),
        ("door", "open", "", ""),
        ("window", "shut", "", "only a shot"),
        ("portcullis", "shut", "", "only a shot"),
    ],
)
def test_what_stops_shots_and_blows(kind, state, shot, blow):
    for gear, why in ((BOW, shot), (AXE, blow)):
        b = battle(partition(kind=kind, state=state), ada=hero(at=(2, 0), gear=gear), orc=foe(3))
        weapon = b.scene.hero("ada").items[0].id
        problem = Plan(b.scene, Act(by="ada", ability="attack", target="orc", weapon=weapon)).why_not
        assert (why in problem, bool(problem)) == (True, bool(why))


def test_nobody_helps_swarms_or_guards_through_a_wall():
    cast = {"ada": hero(at=(2, 2)), "bo": hero(at=(3, 1)), "orc": foe(1, 2, role="swarmer")}
    b = battle(
        partition(), **cast, ogg=foe(3, 2, role="swarmer"), elf=foe(2, 3), mo=foe(3, 3, role="protector")
    )
    b.refuses("bo is out of sight", "assist", "ada", "bo").do("attack", "ada", "elf", 15)
    assert b.elf.hp == 6
    b.next().do("strike", "orc", "ada", 20)  # one die: not swarmed


def test_an_area_needs_its_centre_in_sight_and_reaches_what_that_sees():
    b = battle(partition(), ada=hero("volatile-reaction", at=(0, 4)), orc=foe(2, 0), ogg=foe(3, 1))
    b.refuses("That square is out of sight", "volatile-reaction", "ada", to=(3, 2))
    plan = Plan(b.scene, Act(by="ada", ability="volatile-reaction", to=(2, 1)))
    assert ([each.id for each in plan.caught], max(plan.area)[0], max(plan.squares)[0]) == (["orc"], 2, 2)


@pytest.mark.parametrize(("state", "hp", "at"), [("shut", 3, [2, 0]), ("open", 5, [3, 0])])
def test_a_shut_door_stops_a_push(state, hp, at):
    b = battle(partition(state=state), ada=hero("drive-back", at=(1, 0), gear=AXE), orc=foe(2))
    b.do("attack", "ada", "orc", 15, use="drive-back")
    assert (b.orc.hp, b.orc.at) == (hp, at)


def test_in_the_dark_a_hero_sees_four_paces_and_is_attacked_only_by_those_it_could_see():
    lit = [Area(number=1, region=region_of([(0, 0), (7, 0)]), light="lit")]
    cast = {
        "ada": hero(gear=BOW),
        "orc": foe(5, role="sniper"),
        "ogg": foe(4, 1),
        "elf": foe(7, role="sniper"),
    }
    b = battle({"dark": True, "areas": lit}, **cast).refuses("in the dark", "attack", "ada", "orc")
    assert not any(
        Plan(b.scene, Act(by="ada", ability="attack", target=each)).why_not for each in ("ogg", "elf")
    )
    b.next().refuses("cannot see the attacker", "strike", "orc", "ada").do("strike", "elf", "ada", 20)
    assert tactics.propose(b.scene)[0].to[0] == 4


@pytest.mark.parametrize(("passive", "left"), [({}, 0), ({"passive": "breacher"}, 1)])
def test_a_shut_door_costs_a_pace_and_opens(passive, left):
    b = battle(partition(), ada=hero(**passive), orc=foe(9)).do("move", "ada", to=(3, 0))
    assert (b.ada.at, paces(b), door(b).state, "ada opens a door" in b.log) == ([3, 0], left, "open", True)


def test_a_hero_learns_of_a_lock_by_trying_it():
    b = battle(partition(state="locked"), orc=foe(9)).do("move", "ada", to=(3, 0))
    assert (b.ada.at, paces(b), door(b).state, door(b).tried) == ([2, 0], 2, "locked", True)
    assert "It is locked" in b.log
    b.refuses("out of reach", "move", "ada", to=(3, 0))


def test_a_preview_opens_no_door():
    scene = battle(partition(), orc=foe(9)).scene
    assert not Plan(scene, Act(by="ada", ability="move", to=(3, 0))).warnings
    scene.fight.phase, scene.foe("orc").at, scene.foe("orc").turn = "enemy", (3, 0), scene.hero("ada").turn
    assert (tactics.propose(scene)[0].to, scene.place.doors[0].state) == ((1, 0), "shut")


@pytest.mark.parametrize(("simple", "state"), [(True, "open"), (False, "locked")])
def test_crash_the_gates_breaks_a_simple_lock(simple, state):
    b = battle(partition(state="locked", simple=simple), ada=hero("crash-the-gates", at=(2, 0)), orc=foe(9))
    assert door(b.do("crash-the-gates", "ada", to=(3, 0))).state == state


def test_the_walk_before_an_attack_ends_where_there_is_a_shot():
    b = battle(CORNER, ada=hero(at=(0, 3), gear=BOW), orc=foe(6, 0))
    plan = Plan(b.scene, Act(by="ada", ability="attack", target="orc"))
    assert (plan.why_not, plan.reaches_by_walking) == ("orc is out of sight.", True)
    assert b.do("move", "ada", to=plan.approach.act.to).do("attack", "ada", "orc", 15).orc.hp == 6


def test_a_foe_opens_the_door_that_a_hero_stands_behind():
    b = battle(partition() | {"size": (10, 1)}, ada=hero(at=(2, 0)), orc=foe(4), ogg=foe(7, role="sniper"))
    assert orders.propose(b.next().scene, {}).orders[0].steps == "opens the door to C1"
    enemy_phase(b, 1, 1)
    assert (b.orc.at, door(b).state, b.log.count("takes")) == ([3, 0], "open", 2)


@pytest.mark.parametrize("barred", [{"state": "locked"}, {"secret": True}])
def test_a_foe_goes_round_a_locked_or_secret_door(barred):
    b = battle(partition(**barred) | {"walls": ((3, 1, 3, 4),)}, ada=hero(at=(2, 0)), orc=foe(3))
    assert (enemy_phase(b).orc.at[0] <= 2, door(b).state != "open", door(b).tried) == (True, True, False)


def test_a_sniper_who_cannot_get_in_makes_for_the_window():
    place = {
        "size": (10, 12),
        "walls": ((3, 0, 3, 7), (3, 8, 3, 12)),
        "doors": (Door((3, 7, 3, 8), "window"),),
    }
    b = battle(place, ada=hero(at=(0, 4)), orc=foe(3, 2, role="sniper"))
    enemy_phase(b)
    enemy_phase(b, 1)
    assert b.ada.hp < 23


def test_a_trap_springs_once_and_ends_the_walk():
    trap = {"2,0": {"hazard": "minor", "hidden": True, "trap": True}}
    b = battle({"size": (10, 1)}, orc=foe(5), tiles=trap)
    assert min(movement.routes(b.scene, b.scene.foe("orc"), 9)) == (3, 0)
    b.do("move", "ada", to=(4, 0))
    assert (b.ada.at, b.ada.hp, paces(b), "springs a trap" in b.log) == ([2, 0], 20, 2, True)
    assert b.do("move", "ada", to=(1, 0)).do("move", "ada", to=(2, 0)).ada.hp == 20


def test_under_fog_a_route_keeps_to_known_squares():
    b = battle(partition() | {"fog": True}, orc=foe(9)).refuses("out of reach", "move", "ada", to=(3, 0))
    assert max(movement.routes(b.scene, b.scene.hero("ada"), 9))[0] == 2


def test_a_walk_stops_where_a_foe_comes_into_sight_and_keeps_its_paces():
    b = battle(partition() | {"fog": True, "known": EVERYWHERE}, ada=hero(at=(1, 0)), orc=foe(3))
    b.do("move", "ada", to=(4, 0))  # straight through the unseen orc
    assert (b.ada.at, paces(b), door(b).state) == ([2, 0], 2, "open")


@pytest.mark.parametrize(("words", "end"), [("Bones.", [2, 0]), ("", [4, 0])])
def test_a_walk_stops_where_an_area_with_text_comes_into_sight(words, end):
    areas = [Area(number=1, region=region_of([(6, 0)]), read_aloud=words)]
    b = battle({"fog": True, "dark": True, "areas": areas, "size": (20, 1)}, orc=foe(19))
    assert b.do("move", "ada", to=(4, 0)).ada.at == end


def test_the_party_learns_what_it_sees_in_passing():
    slit = {"walls": ((0, 1, 2, 1), (3, 1, 10, 1)), "fog": True}
    b = battle(slit, orc=foe(9, 0)).do("move", "ada", to=(4, 0))
    assert (2, 4) in squares_of(b.scene.place.known)


def test_a_player_is_refused_alike_for_an_unseen_foe_and_for_none():
    b = battle(partition() | {"fog": True}, orc=foe(5, 3), ogg=foe(1, hidden=True))

    def refusal(target, sender):
        with pytest.raises(Refusal) as caught:
            Table(b.game.state, people(0)).submit("a", Act(by="ada", ability="attack", target=target), sender)
        return caught.value.reason, caught.value.field, caught.value.code

    player = Sender(guide=False, heroes=frozenset({"ada"}))
    assert refusal("orc", player) == refusal("ogg", player) == refusal("nobody", player)
    assert refusal("orc", GUIDE)[0] == "orc is out of sight."
