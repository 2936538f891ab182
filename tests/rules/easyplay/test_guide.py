"""The Guide's tools: called checks, hazards, vehicles, corrections, encounters and the map."""

import pytest

from rules.core.commands import GUIDE
from rules.easyplay.fight.battle import Finish
from tests.rules.easyplay.battles import Battle, foe, hero, pins


def call(b, *dice, **fields):
    return b.do("call-check", *dice, **{"kind": "might", "heroes": ["ada"]} | fields)


@pins(18)
def test_a_called_check_costs_nothing_and_each_hero_rolls():
    b = call(Battle(bo=hero(at=(0, 1)), cy=hero(at=(0, 2), hp=0)), 11, 12, heroes=["ada", "bo", "cy"])
    assert b.state["last"] == {"total": 15, "success": True}
    assert b.do("attack", "ada", "orc", 11).orc.hp == 6


def test_a_called_check_takes_the_guides_edge_and_armours():
    b = Battle(ada=hero(gear=["light-armor"]))
    assert call(b, 2, 11, edge="advantage").passed
    assert not call(b, 19, 2, kind="stealth", say="none").passed


@pytest.mark.parametrize(
    ("severity", "say", "hp", "conditions", "gear"),
    [
        (10, "alarm", 23, [], 1),
        (10, "minor", 20, [], 1),
        (11, "major", 17, ["prone"], 1),
        (11, "break/ada-0", 23, [], 0),
    ],
)
def test_a_failed_check_fails_forward(severity, say, hp, conditions, gear):
    ada = call(Battle(), 10, severity, say=say).ada
    assert (ada.hp, ada.conditions, len(ada.gear)) == (hp, conditions, gear)


@pytest.mark.parametrize(("level", "damage"), [("minor", 3), ("major", 6), ("lethal", 10)])
def test_hazards(level, damage):
    b = Battle().do("hazard", level=level, targets=["ada", "orc", "ada"])
    assert (b.ada.hp, b.orc.hp) == (23 - damage, 12 - damage)


def aboard(**parts):
    b = Battle(bo=hero(at=(0, 1)), **parts).do(
        "set-vehicle", name="Cart", occupants=["ada", "bo"], driver="ada"
    )
    return b, b.scene.world.vehicles[0].id


def test_a_vehicle_is_cover():
    b, cart = aboard(orc=foe(role="sniper"))
    assert b.next().do("attack", "orc", "ada", 2).ada.hp == 19
    assert b.do("remove-vehicle", vehicle=cart).next(2).do("attack", "orc", "ada", 2).ada.hp == 13


@pins("drive", 53)
@pytest.mark.parametrize(
    ("faces", "steps", "end"),
    [((11, 10, 11, 11), [4, 3, 4, None], "got away"), ((10, 10), [2, None], "caught")],
)
def test_a_chase_starts_on_the_third_of_five_steps(faces, steps, end):
    b, cart = aboard(start=False)
    b.refuses("not driving", "drive", "ada", 11, choice="might").do("start-chase", vehicle=cart, fleeing=True)
    b.refuses("not driving", "drive", "bo", 11, choice="might")
    assert [
        b.do("drive", "ada", face, choice="might").scene.world.vehicles[0].chase for face in faces
    ] == steps
    assert end in b.log


def test_driving_in_a_fight_takes_the_action_and_the_guide_can_move_the_track():
    b, cart = aboard()
    b.do("start-chase", vehicle=cart).do("drive", "ada", 12, choice="agility").refuses(
        "no Action", "dash", "ada"
    )
    assert b.do("set-chase", vehicle=cart, step=2).scene.world.vehicles[0].chase == 2


@pins(53)
def test_a_crash_is_a_major_hazard_and_a_major_tag_repairs_it():
    b, cart = aboard(start=False)
    b.do("crash", 12, 11, vehicle=cart).refuses("wrecked", "start-chase", vehicle=cart)
    assert (b.ada.hp, b.ada.conditions, b.bo.hp, b.bo.conditions) == (23, [], 17, ["prone"])
    b.do("award-tags", kind="major").do("spend-major", tag=next(iter(b.scene.tags)), buy=f"repair/{cart}")
    assert (b.scene.world.vehicles[0].wrecked, b.scene.tags) == (False, {})


@pytest.mark.parametrize(("say", "status"), [("kill", "dead"), ("spare", "dying")])
def test_the_dying_cannot_jump_clear(say, status):
    b, cart = aboard(ada=hero(hp=0))
    assert b.do("crash", 12, vehicle=cart, say=say).ada.status == status


@pytest.mark.parametrize(
    ("number", "value", "hp"),
    [
        ("hp", 5, 5),
        ("max_hp", 30, 27),
        ("might", 4, 21),
        ("speed", 6, 20),
        ("evade", -1, 20),
        ("level", 3, 23),
    ],
)
def test_the_guide_corrects_a_hero(number, value, hp):
    b = Battle(ada=hero(hp=20)).do("correct", target="ada", number=number, value=value)
    assert (getattr(b.ada, number), b.ada.hp) == (value, hp)


def test_corrections_stay_in_range_and_keep_the_status_in_step():
    b = Battle(ada=hero(gear=["heavy-armor"])).refuses(
        "1 to 4", "correct", target="ada", number="might", value=5
    )
    assert b.do("correct", target="ada", number="might", value=2).ada.backpack == ["heavy-armor"]
    assert b.do("correct", target="ada", value=0).ada.status == "dying"
    assert b.hurt("ada", 1).do("correct", target="ada", value=4).ada.status == "up"
    assert b.do("correct", target="orc", value=0).orc.status == "down"
    b.do("correct", target="orc", value=3).do("correct", target="orc", number="damage", value=1)
    assert b.next().do("attack", "orc", "ada", 2).ada.hp == 3


def test_the_guide_corrects_talents_and_scars():
    b = Battle(ada=hero("cleave")).refuses("No such", "correct-talents", hero="ada", talents=["flight"])
    b.do("correct-talents", hero="ada", talents=["heave"], scars="A limp\n\n")
    assert (b.ada.talents, b.ada.scars) == (["heave"], ["A limp"])


def prepared(template, size=4, **fields):
    party = {f"h{n}": hero() for n in range(6)}
    b = Battle(ada=None, orc=None, start=False, **party).do("discard-fight")
    return b.do("prepare", template=template, heroes=list(party)[:size], **fields)


def tiers(b):
    found = [each.tier for each in b.scene.foes.values()]
    return [found.count(tier) for tier in ("minion", "standard", "elite", "boss")]


@pins(31)
@pytest.mark.parametrize(
    ("template", "size", "lineup"),
    [
        ("light-skirmish", 4, [4, 2, 0, 0]),
        ("light-skirmish", 1, [4, 0, 0, 0]),
        ("tactical-clash", 4, [3, 2, 1, 0]),
        ("tactical-clash", 3, [3, 1, 1, 0]),
        ("heavy-assault", 4, [0, 4, 2, 0]),
        ("apex-boss-fight", 3, [5, 0, 0, 1]),
        ("apex-boss-fight", 6, [5, 2, 0, 1]),
    ],
)
def test_templates_scale_with_the_party(template, size, lineup):
    b = prepared(template, size, map=True)
    assert tiers(b) == lineup
    assert len({figure.at for figure in b.scene.combatants()}) == size + sum(lineup)


def test_a_prepared_template_is_scaled_again_when_the_party_changes():
    b = prepared("light-skirmish").refuses("already suit", "rescale")
    assert tiers(b.do("join", hero="h4").do("rescale")) == [4, 3, 0, 0]
    assert tiers(b.do("remove", target="h0").do("remove", target="h1").do("rescale")) == [4, 1, 0, 0]


@pins(50, 51)
@pytest.mark.parametrize(
    ("template", "rewards"),
    [
        ("light-skirmish", [1, 1, 0, 0]),
        ("tactical-clash", [2, 0, 1, 0]),
        ("heavy-assault", [3, 0, 2, 0]),
        ("apex-boss-fight", [5, 0, 2, 1]),
    ],
)
def test_a_templates_rewards_are_proposed(template, rewards):
    hints = Finish.hints(prepared(template).scene, GUIDE, {})
    assert [hints[name].initial for name in ("xp", "minor", "major", "enhancers")] == rewards


@pins(50, 51)
def test_rewards_go_to_the_stash_once():
    b = (
        Battle()
        .do("finish", xp=4, minor=2, major=1, names="Ruby")
        .refuses("already ended", "finish", major=1)
    )
    tags = sorted((tag.kind, tag.name, tag.holder) for tag in b.scene.tags.values())
    assert (tags, b.ada.xp) == ([("major", "Ruby", None), ("minor", "", None), ("minor", "", None)], 4)


def test_a_latecomer_rolls_against_the_same_initiative_target():
    b = Battle(bo=hero(at=(0, 1)), start=False).do("remove", target="bo").do("start", 10, 10)
    assert b.do("join", 9, hero="bo").refuses("Slow Phase", "dash", "bo").next(2).phase == "slow"


def test_nobody_acts_in_a_paused_fight():
    b = Battle().do("pause").refuses("paused", "attack", "ada", "orc", 11).refuses("paused", "next")
    assert b.do("resume").do("attack", "ada", "orc", 11).orc.hp == 6


def test_painting_resizing_and_dropping_the_map():
    b = (
        Battle()
        .do("set-map", width=6, height=6)
        .refuses("off the map", "paint", brush="wall", squares=[(6, 0)])
    )
    b.do("paint", brush="wall", squares=[(0, 0), (5, 5)]).do("paint", brush="cover", squares=[(1, 0)])
    assert {at: tile.kind for at, tile in b.scene.board.painted()} == {(1, 0): "cover"}
    assert b.scene.board.solid == {(5, 5)}
    b.refuses("cut off", "set-map", width=4, height=4).refuses(
        "stands there", "place", target="ada", to=(1, 0)
    )
    assert b.refuses("wall", "place", target="ada", to=(5, 5)).do(
        "place", target="ada", to=(3, 3)
    ).ada.at == [3, 3]
    assert (b.do("drop-map").orc.cover, b.orc.at) == (True, None)


def test_a_foe_brought_back_before_the_fight_gets_a_square_of_its_own():
    b = Battle(orc=foe(hp=0), start=False).do("place", target="ada", to=(1, 0))
    assert b.do("edit-foe", foe="orc", name="orc", status="up").orc.at != b.ada.at


def test_the_guide_moves_a_hero_to_the_other_phase():
    battle = Battle(bo=hero(at=(0, 1))).do("change-phase", hero="ada", phase="slow")
    battle.refuses("acts in the Slow Phase", "attack", "ada", "orc")
    battle.refuses("already", "change-phase", hero="ada", phase="slow")
    battle.next(2).do("attack", "ada", "orc", 11)
    battle.do("change-phase", hero="bo", phase="slow").do("attack", "bo", "orc", 2)


@pins(24)
def test_the_guide_says_what_a_pin_costs():
    battle = Battle().mark("ada", "pinned-down").do("correct", target="ada", number="pin", value=9)
    assert battle.do("move", "ada", to=(0, 1)).ada.hp == 14
    battle.refuses("no such number", "correct", target="ada", number="pin", value=1)


@pins(5)
def test_a_higher_maximum_gives_the_dying_no_hp():
    b = Battle().hurt("ada", 23).do("correct", target="ada", number="might", value=4)
    assert (b.ada.hp, b.ada.max_hp, b.ada.status) == (0, 24, "dying")
