"""Commands that wait for people."""

import pytest

from rules.core.commands import GUIDE, Sender
from rules.core.refusal import Forbidden, Refusal
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.battle import Finish
from rules.easyplay.fight.encounters import Remove
from rules.easyplay.fight.turns import EndTurn, NextPhase
from rules.easyplay.heroes.adjudication import CallCheck
from rules.easyplay.heroes.tracking import Damage, SetEffect, SpendPoint
from rules.heroes.items import DiscardItem
from tests.rules.easyplay.battles import Battle, foe, hero, pins
from tests.rules.easyplay.seats import Seats

ADA, BO = (Sender(guide=False, heroes=frozenset({name})) for name in ("ada", "bo"))
ATTACK = Act(by="ada", ability="attack", target="orc")
WARDEN = hero(passive="vanguard-guard", gear=["light-melee", "shield", "tool"])


def strike(by="orc", target="ada", **fields):
    return Act(by=by, ability="strike", target=target, **fields)


def waiting_hit(*dice, command=ATTACK, **parts):
    """Ada has hit the orc, and is asked about Brutal Force."""
    t = Seats(Battle(**{"ada": hero("brutal-force"), "bo": hero(at=(0, 1))} | parts))
    return t, t.send(command, *dice or [11])


def test_several_commands_wait_at_once_and_finish_in_any_order():
    t = Seats(Battle(bo=hero(at=(0, 1)), ogg=foe(1, 1)).next())
    first, second = t.send(strike()), t.send(strike("ogg", "bo"))
    t.pick(second, "plain", 2)
    assert (t.hp("ada"), t.hp("bo"), list(t.waiting)) == (23, 19, [first])
    t.pick(first, "dodge", 2, 14)
    assert (t.hp("ada"), t.figure("ada").reflex, t.waiting) == (23, 3, {})


def test_a_waiting_command_has_changed_nothing():
    t, hit = waiting_hit()
    assert (t.hp("orc"), t.figure("ada").turn.actions, t.steps) == (12, 1, [])
    t.pick(hit, "brutal-force")
    assert (t.hp("orc"), t.figure("ada").turn.actions, t.figure("ada").force) == (3, 0, 5)


def test_no_more_commands_wait_than_there_are_actions():
    t = Seats(Battle(orc=foe(tier="boss")).next())
    t.send(strike())
    t.send(strike())
    with pytest.raises(Refusal, match="no Action"):
        t.send(strike())
    assert len(t.waiting) == 2


def test_a_reserved_point_is_not_spent_twice():
    t, hit = waiting_hit(
        2,
        11,
        command=Act(by="ada", ability="attack", target="orc", use=("focus",)),
        ada=hero("brutal-force", rp=1),
    )
    with pytest.raises(Refusal, match="has 0"):
        t.send(SpendPoint(hero="ada", pool="rp"))
    t.drop(hit, GUIDE)
    assert t.figure("ada").rp == 1


def test_the_last_point_is_offered_to_two_questions_and_taken_by_one():
    t = Seats(Battle(ada=hero(reflex=1), orc=foe(tier="boss")).next())
    first, second = t.send(strike()), t.send(strike())
    t.pick(first, "dodge", 2, 14)
    with pytest.raises(Refusal, match="has 0"):
        t.pick(second, "dodge")


def test_a_one_use_effect_serves_one_of_two_waiting_rolls():
    b = Battle(ada=hero("unstoppable-defiance", hp=7, gear=["shield-patch"]), orc=foe(tier="boss"))
    t = Seats(b.do("shield-patch", "ada").next())
    first, second = t.send(strike()), t.send(strike())
    assert t.waiting[second].question.throw.bonus.total == 2
    t.pick(first, "plain", 2)  # hit, and now asked about Unstoppable Defiance
    assert t.waiting[second].question.throw.bonus.total == 0
    t.pick(first, "unstoppable-defiance")
    assert (t.hp("ada"), t.figure("ada").effects) == (1, [])


def test_a_shown_roll_keeps_its_dice_and_outcome_but_lands_on_the_current_state():
    t, hit = waiting_hit()
    t.send(SetEffect(target="ada", effect="dazed", on=True))
    t.send(Damage(target="orc", amount=2))
    t.pick(hit, "plain")
    (roll,) = (event.roll for event in t.steps[-1].facts if event.roll)
    assert (roll.faces, roll.throw.edge.net, t.hp("orc")) == ([11], 0, 4)


def test_a_shown_roll_does_not_use_up_help_that_came_later():
    t, hit = waiting_hit(2, 11, ada=hero("brutal-force", conditions=["concealed"]))
    t.send(Act(by="bo", ability="assist", target="ada"))
    t.pick(hit, "plain")
    assert [effect.key for effect in t.figure("ada").effects] == ["assisted"]


@pytest.mark.parametrize(
    "command", [Remove(target="orc"), Damage(target="orc", amount=12)], ids=["removed", "down"]
)
def test_a_command_whose_target_has_gone_is_dropped_and_refunded(command):
    t, _ = waiting_hit(2, 11, command=Act(by="ada", ability="attack", target="orc", use=("focus",)))
    t.send(command)
    assert (t.waiting, t.figure("ada").rp, t.figure("ada").turn.actions) == ({}, 8, 1)
    assert t.steps[-1].facts[-1].kind == "dropped"


def test_commands_by_or_at_a_withdrawn_hero_are_dropped():
    t, _ = waiting_hit()
    t.send(Remove(target="ada"))
    assert (t.waiting, t.hp("orc")) == ({}, 12)
    t = Seats(Battle().next())
    t.send(strike())
    t.send(Remove(target="ada"))
    assert t.waiting == {}


def test_a_command_from_older_rules_is_cancelled_when_answered():
    t, hit = waiting_hit()
    t.waiting[hit].version -= 1
    t.pick(hit, "brutal-force")
    assert (t.waiting, t.hp("orc")) == ({}, 12)
    assert "updated" in t.steps[-1].facts[-1].reason


@pytest.mark.parametrize("fight", ["fight", "another"])
def test_a_command_from_older_rules_holds_nothing_up(fight):
    t, hit = waiting_hit()
    t.waiting[hit].version, t.waiting[hit].fight = 0, fight
    t.send(ATTACK, 2)
    assert t.waiting == {}


def test_who_may_answer_and_drop():
    t, hit = waiting_hit()
    with pytest.raises(Forbidden):
        t.pick(hit, "plain", sender=BO)
    with pytest.raises(Forbidden):
        t.drop(hit, ADA)
    with pytest.raises(Refusal, match="not one of"):
        t.pick(hit, "cleave", sender=ADA)
    key = t.waiting[hit].question.key
    t.pick(hit, "plain", sender=ADA)
    with pytest.raises(Refusal, match="already been answered"):
        t.answer(hit, key, ADA, "plain")


@pytest.mark.parametrize(
    "command", [ATTACK, strike(), NextPhase(), Act(by="bo", ability="attack", target="orc", edge="advantage")]
)
def test_a_player_commands_only_their_own_hero(command):
    with pytest.raises(Forbidden):
        Seats(Battle(bo=hero(at=(0, 1)))).submit("id", command, BO)


@pins(27)
def test_a_killing_blow_is_the_guides_to_confirm():
    t = Seats(Battle(ada=hero(hp=0)))
    blow = t.send(Damage(target="ada", amount=1))
    with pytest.raises(Forbidden):
        t.pick(blow, "spare", sender=ADA)
    t.pick(blow, "kill")
    assert t.figure("ada").status == "dead"


def test_escalation_is_a_command_of_its_own_with_a_square_to_mark():
    t = Seats(Battle(orc=foe(tier="boss")).do("set-map", width=6, height=6))
    damage = t.send(Damage(target="orc", amount=28))
    ((escalation, waiting),) = t.waiting.items()
    assert (t.hp("orc"), waiting.parent) == (27, damage)
    t.pick(escalation, "roll", 10)
    for squares in ([(6, 6)], [(3, 3), (4, 4)]):
        with pytest.raises(Refusal):
            t.pick(escalation, "", squares=squares)
    t.pick(escalation, "", squares=[(5, 5)])
    assert [each.at for each in t.scene().foes.values()][:2] == [(1, 0), (5, 5)]


@pins(11)
def test_an_offer_that_would_change_nothing_is_flagged():
    t = Seats(Battle(orc=foe(conditions=["prone"])).next())
    evasion = t.send(strike())
    assert [option.futile for option in t.waiting[evasion].question.options] == [False, True]


@pytest.mark.parametrize(
    "command", [NextPhase(), Finish(), EndTurn(by="ada")], ids=lambda command: command.key()
)
def test_nothing_ends_over_an_open_question(command):
    t, _ = waiting_hit()
    with pytest.raises(Refusal, match="answer"):
        t.send(command)


@pins(17)
def test_a_phase_ends_when_all_have_ended_their_turn():
    t = Seats(Battle(bo=hero(at=(0, 1)), cy=hero(at=(0, 2), hp=0)))
    t.send(EndTurn(by="bo"))
    assert t.phase == "fast"
    t.send(Act(by="ada", ability="attack", target="orc", end=True), 2)
    assert t.phase == "enemy"
    t.pick(t.send(strike(end=True)), "plain", 14)
    with pytest.raises(Refusal, match="moved on"):
        t.send(EndTurn(by="ada", stamp="1-fast"))
    assert t.scene().fight.stamp == "2-fast"


def test_a_phase_ends_after_an_answer_that_changes_nothing():
    t = Seats(Battle())
    t.send(CallCheck(heroes=("ada",)))
    t.pick(*t.waiting, "plain", 2)
    t.send(EndTurn(by="ada"))
    assert t.phase == "fast"
    t.steps.clear()  # each request has a table of its own
    t.pick(*t.waiting, "none")
    assert (t.phase, [step.parent for step in t.steps]) == ("enemy", [None])


def test_a_waiting_move_holds_the_paces_and_the_turn():
    t = Seats(Battle(ada=hero("unstoppable-defiance", hp=1, conditions=["pinned-down"])))
    move = t.send(Act(by="ada", ability="move", to=(0, 1)))
    for command in (Act(by="ada", ability="move", to=(0, 2)), EndTurn(by="ada")):
        with pytest.raises(Refusal):
            t.send(command)
    t.pick(move, "unstoppable-defiance")
    assert t.figure("ada").at == (0, 1)


def test_a_hero_whose_turn_is_ending_cannot_act():
    t = Seats(Battle(ada=WARDEN, bo=hero(), map=False))
    t.send(EndTurn(by="ada"))
    with pytest.raises(Refusal, match="is ending"):
        t.send(ATTACK)


def test_a_waiting_command_whose_item_has_gone_is_dropped():
    t = Seats(Battle(ada=WARDEN, bo=hero(), map=False))
    t.send(Act(by="ada", ability="stow", choice="ada-2", end=True))
    assert len(t.waiting) == 1
    t.send(DiscardItem(item="ada-2", source="ada"))
    assert t.waiting == {}
