"""What Easy Play's heroes do when a forecast plays them."""

import random
from dataclasses import replace

import pytest

from rules.core.records import records_of
from rules.core.table import Table
from rules.easyplay.abilities.kinds import Action, Offer, from_source
from rules.easyplay.fight.battle import Start
from rules.easyplay.forecast import knowledge
from rules.forecast.matchup import Matchup
from rules.forecast.tally import tally_of
from tests.random_fights import carry_out, people
from tests.rules.easyplay.battles import AXE, BOW, Battle, foe, hero
from tests.rules.easyplay.random_play import RandomPlayer, Send, beaten, random_state
from tests.rules.forecast.tools import SPENT, figures, matchup, story
from tests.rules.forecast.twin import seeded

FAST = [1, 20]
BO = hero(at=(0, 1), **SPENT)
ELITE = foe(tier="elite")
BOSS = foe(tier="boss")
# They neither damage, heal nor give advantage in a fight.
UNUSED = {
    *("forage", "rig-chokepoint", "drag-to-safety", "prowlers-eye", "adrenaline-surge", "funneling-fire"),
    *("field-surgery", "focus-elixir", "skeleton-key", "grapple-hook", "saboteur"),
}
# Where each of the others is worth using, if not beside an Elite with a friend at hand.
FAR = {"orc": foe(9, tier="elite")}
COVERED = {"gear": BOW, "orc": foe(6, tier="boss", cover=True)}
BESET = {"gear": [], "might": 1, "orc": foe(tier="elite", role="brute"), "imp": foe(-1, 0, "elite")}
DYING = {"bo": hero(at=(0, 1), hp=0)}
SPOTS = {
    "cleave": {"gear": AXE, "imp": foe(1, 1)},
    "drive-back": {"gear": AXE, "walls": [(2, 0)]},
    "backstab": {"rp": 0},
    "blinding-debris": BESET,
    "structural-weakness": {"gear": [], "might": 1, "agility": 1, "rp": 5},
    "aggressive-rouse": {"gear": [], "might": 1, "orc": BOSS, "bo": hero(at=(0, 1), conditions=["dazed"])},
    "elevated-advantage": COVERED,
    "true-strike-dust": COVERED | {"rp": 0},
    "shadow-strike": {"conditions": ["concealed"]},
    "lethal-strike": {"conditions": ["concealed"]},
    "linebreaker": {"walls": [(2, 0)]},
    "pinning-volley": {"gear": BOW, "orc": foe(4, tier="elite")},
    "steel-stance": BESET,
    "absolute-camouflage": BESET | {"cover": True},
    "pressure-dressing": {"hp": 5},
    "healing-salve": {"hp": 5},
    "relentless-assault": {"imp": foe(1, 1, "elite")},
    "piercing-strike": {"gear": BOW, "imp": foe(2, 0, "elite")},
    "perfect-aim": {"gear": BOW},
    "aimed-shot": {"gear": BOW},
    "crash-the-gates": {"walls": [(-1, 0)]},
    "unstoppable-defiance": {"hp": 1},
    "extreme-triage": DYING,
    "combat-medic": DYING,
    "fire-oil": FAR,
    "shield-patch": FAR,
}
CHOSEN = [
    each
    for source in ("talent", "item", "passive")
    for each in from_source(source)
    if isinstance(each, Action | Offer)
]


def with_ability(ability):
    spot = {"orc": ELITE, "bo": BO} | SPOTS.get(ability.key, {})
    parts = {name: spot.pop(name) for name in ("orc", "bo", "imp", "walls") if name in spot}
    ada = hero(**spot)
    if ability.source == "passive":
        ada["passive"] = ability.key
    else:
        field = "gear" if ability.source == "item" else "talents"
        ada[field] = [*ada[field], ability.key]
    return matchup(ada=ada, **parts)


@pytest.mark.parametrize("ability", CHOSEN, ids=lambda each: each.key)
def test_an_ability_is_used_where_it_helps_or_else_is_named_as_unused(ability):
    fight = with_ability(ability)
    scene = fight.scene()
    unused = fight.state.system.tactician.unused(scene, scene.heroes["ada"])
    if ability.key in UNUSED:
        assert unused == [ability.name]
    else:
        assert unused == []
        tallies = (tally_of([fight.play(seeded(seed))]) for seed in range(12))
        assert any(ability.key in tally.heroes["ada"].used for tally in tallies)


def test_what_cannot_be_used_as_things_are_is_named_too():
    fight = matchup(ada=hero("cleave", "hamstring", backpack=["healing-salve"]), map=False)
    scene = fight.scene()
    unused = fight.state.system.tactician.unused(scene, scene.heroes["ada"])
    assert sorted(unused) == ["Cleave", "Hamstring", "Healing Salve (in the backpack)"]


@pytest.mark.parametrize("seed", range(20, 26))
def test_the_rules_refuse_nothing_that_the_tactics_try(seed):
    playthrough = Matchup(random_state(random.Random(seed), mapped=seed % 3 > 0)).play(seeded(seed))
    assert (playthrough.refused, playthrough.ending != "unfinished") == ([], True)


def test_what_was_learnt_in_other_fights_changes_no_fight(monkeypatch):
    fight = Matchup(random_state(random.Random(1), mapped=True))
    warm = [tally_of([fight.play(seeded(seed))]) for seed in range(3)]
    monkeypatch.setattr(knowledge, "_known", {})
    assert tally_of([fight.play(seeded(2))]) == warm[2]


def test_heroes_close_in_round_a_wall_and_keep_off_a_hazard():
    walls, tiles = [(2, y) for y in range(-6, 3)], {"2,3": {"hazard": "lethal"}}
    _, log = story([*FAST, 19], ada=hero(**SPENT), orc=foe(4, 0, role="sniper"), walls=walls, tiles=tiles)
    assert not any("ada takes" in line for line in log)
    assert log[-1] == "orc takes 6 damage and drops."


def test_heroes_focus_fire():
    _, log = story([*FAST, 20, 19], ada=hero(**SPENT), bo=BO, imp=foe(1, 1, hp=11))
    assert [line for line in log if " takes " in line][:2] == [
        "imp takes 6 damage.",
        "imp takes 6 damage and drops.",
    ]


def test_a_dying_friend_comes_before_an_attack():
    _, log = story([*FAST, 20, 19], ada=hero(**SPENT), bo=hero(at=(-3, 0), hp=0))
    assert log.index("bo comes round at 1 HP.") < min(n for n, line in enumerate(log) if " hits " in line)


def test_a_salve_is_kept_while_nobody_is_badly_hurt():
    playthrough, _ = story([*FAST, 19], ada=hero(gear=["light-melee", "healing-salve"], hp=15))
    assert len(playthrough.scene.heroes["ada"].items) == 2


def test_no_friend_is_caught_in_a_blast():
    found = figures(5, ada=hero("volatile-reaction"), bo=hero(at=(1, 1), **SPENT), orc=foe(tier="minion"))
    _, log = story([*FAST, 20, 19], ada=hero("volatile-reaction"), bo=BO, orc=foe(1, 0, "elite"))
    assert found.drops.times == 0
    assert "orc takes 8 damage." in log
    assert not any(line.startswith(("bo takes", "ada takes")) for line in log)


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("facts", [{"hidden": True}, {"conditions": ["unaware"]}])
def test_hidden_and_unaware_foes_join_the_fight(facts, mapped):
    found = figures(5, orc=foe(9, **facts), map=mapped)
    assert found.unfinished.times == 0


def test_heroes_do_not_go_for_a_foe_that_is_still_hidden():
    _, log = story([*FAST, 19], orc=foe(hidden=True))
    assert log.index("orc appears.") < min(n for n, line in enumerate(log) if "ada hits" in line)


@pytest.mark.parametrize("harder", [True, False])
@pytest.mark.parametrize("started", [True, False])
def test_every_adjustment_is_a_command_that_the_guide_could_give(harder, started):
    fight = Matchup(Battle(started, imp=foe(1, 1, "minion"), ogre=foe(2, 2, "elite")).game.state)
    changes = fight.state.system.tactician.adjustments(fight.scene(), harder)
    assert 3 <= len(changes) <= 6
    for change in changes:
        assert change.command.title
        assert not replace(fight, change=change.command).play(seeded(0)).refused


def test_the_last_foe_is_weakened_and_not_taken_out():
    fight = matchup(orc=BOSS)
    labels = [each.label for each in fight.state.system.tactician.adjustments(fight.scene(), False)]
    assert labels == ["orc deals 4 damage, not 7", "orc has 33 HP, not 55"]


def under_way(seed):
    """A fight that random play has left in any state: mid-turn, paused, or with someone off the map."""
    rng = random.Random(seed)
    table, player = Table(random_state(rng, mapped=seed % 3 > 0), people(seed)), RandomPlayer(rng)
    move = Send(Start())
    for number in range(rng.randint(5, 40)):
        carry_out(table, number, move)
        if beaten(table.scene()):
            break
        move = player.next_move(table.scene(), list(table.waiting.values()))
    scene = table.state.scene()
    if seed % 4 == 1:
        rng.choice(scene.combatants()).at = None
    return Matchup(replace(table.state, records=records_of(scene)), rested=seed % 5 == 0)


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_is_taken_up_from_wherever_play_has_left_it(seed):
    playthrough = under_way(seed).play(seeded(seed))
    assert (playthrough.refused, playthrough.ending != "unfinished") == ([], True)
