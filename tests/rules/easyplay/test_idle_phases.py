"""A phase in which nobody can act."""

from tests.rules.easyplay.battles import Battle, foe, hero, pins

SKIP = {"skip_idle": True}


def split_party(**parts):
    """Ada is fast. Bo and Cy are slow."""
    battle = Battle(start=False, bo=hero(at=(0, 1)), cy=hero(at=(0, 2)), **{"options": SKIP} | parts)
    return battle.do("start", 10, 20, 1, 1)


def at(battle):
    return battle.scene.fight.stamp


@pins(17, 28)
def test_a_phase_of_the_dying_and_the_stunned_passes_and_still_counts():
    battle = split_party().hurt("bo", 23).mark("cy", "stunned").next(2)
    assert at(battle) == "2-fast"
    assert "cy is Stunned, and loses the turn." in battle.log
    assert (battle.scene.heroes["bo"].bleed, battle.cy.conditions) == (4, [])


def test_several_idle_phases_pass_at_once():
    battle = split_party().hurt("bo", 23).hurt("cy", 23).next().mark("ada", "stunned").next()
    assert at(battle) == "2-enemy"


def test_stunned_foes_lose_their_phase_too():
    assert at(split_party().mark("orc", "stunned").next()) == "1-slow"


def test_a_phase_ends_when_the_last_who_could_act_in_it_falls():
    assert at(split_party().hurt("ada", 23)) == "1-enemy"


def test_nobody_bleeds_out_by_themselves_while_every_hero_is_down():
    battle = split_party().next().hurt("ada", 23).hurt("bo", 23).hurt("cy", 23).next()
    assert (at(battle), battle.scene.heroes["bo"].bleed) == ("1-slow", 5)


def test_a_fight_in_which_everyone_is_stunned_waits():
    battle = Battle(options=SKIP).mark("orc", "stunned").mark("ada", "stunned")
    assert at(battle) == "1-fast"


def test_the_guide_can_keep_the_pause():
    battle = split_party(options={"skip_idle": False}).hurt("bo", 23).hurt("cy", 23).next(2)
    assert at(battle) == "1-slow"


def test_a_hidden_foe_keeps_its_phase():
    assert at(split_party(orc=foe(hidden=True)).next()) == "1-enemy"
