"""Every chance, damage, cost and risk that a page shows is what the act then comes to, in all three games.

Each seed is one fight. Before each of its moves, the move is also played at a second table with loaded dice.
"""

import itertools
import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from msgspec import convert

from rules.core import records
from rules.core.commands import GUIDE
from rules.core.dice import Roll
from rules.core.questions import Answer
from rules.core.table import People, Table
from rules.core.waiting import Waiting
from rules.easyplay.abilities.situations import Attack, Evasion
from rules.easyplay.fight import acts as easy_acts
from rules.easyplay.fight import battle as easy_battle
from rules.easyplay.foes import tactics as easy_tactics
from rules.easyplay.state import POOLS
from rules.easyplay.views.orders import propose
from rules.easyplay.views.plan import Plan
from rules.intrepid.state import GEAR
from rules.quickstart.fight import acts as quick_acts
from rules.quickstart.fight import battle as quick_battle
from rules.quickstart.foes import tactics as quick_tactics
from rules.quickstart.views.preview import Preview
from tests.random_fights import carry_out, people
from tests.rules.easyplay import random_play as easy_play
from tests.rules.easyplay.random_play import Reply, Send, beaten
from tests.rules.intrepid.games import DROID, SCOUT, Game
from tests.rules.quickstart import random_play as quick_play

SEEDS = range(24)
MOVES = 80


class Loaded(People):
    """Every die shows `face`, or its highest. Every question gets its plain answer, and is noted."""

    def __init__(self, face):
        super().__init__(lambda sides: min(face, sides))
        self.asked = []

    def choose(self, question):
        self.asked.append(question)
        if question.marking:
            return Answer(squares=question.marking.proposed)
        return Answer(option=question.options[0])


class Played:
    """A move at a copy of the table, with that move's own question open and no other."""

    def __init__(self, table, move, face):
        own = [table.waiting[move.command_id]] if isinstance(move, Reply) else []
        self.before = table.scene()
        copy = Table(replace(table.state), Loaded(face), convert(records.plain(own), list[Waiting]))
        carry_out(copy, "copy", move)
        self.after, self.asked, self.steps = copy.scene(), copy.answerer.asked, copy.steps
        self.events = table.state.system.wording.lines(copy.steps[0].facts) if copy.steps else []
        self.new_rolls = [
            event.roll for event in self.events[len(own[0].facts) if own else 0 :] if event.roll
        ]

    def lost(self, figure_id):
        return self.before.figure(figure_id).hp - self.after.figure(figure_id).hp

    def first(self, *kinds):
        return next((event for event in self.events if event.kind in kinds), None)


def odds(throw):
    """By trying every way that the dice can fall."""
    falls = list(itertools.product(range(1, throw.sides + 1), repeat=throw.dice))
    return round(100 * sum(Roll(throw, list(faces)).success for faces in falls) / len(falls))


def fight(play, start, seed):
    """Yields the table and each move, before it is made. Questions are answered one at a time."""
    rng = random.Random(seed)
    table, player = Table(play.random_state(rng, seed % 3 > 0), people(seed)), play.RandomPlayer(rng)
    move = Send(start)
    for number in range(MOVES):
        carry_out(table, number, move)
        scene, waiting = table.scene(), list(table.waiting.values())
        if beaten(scene):
            return
        move = player.reply(scene, waiting[0]) if waiting else player.next_move(scene, [])
        yield table, move


def check_answer(table, move):
    """The chance on a button is that of the roll which follows it."""
    question = table.waiting[move.command_id].question
    option = next((each for each in question.options if each.key == move.option), None)
    if len(table.waiting) > 1 or not option or option.chance is None:
        return
    if option.name.startswith("luck"):
        check_luck(table, move, option)
    else:
        assert odds(Played(table, move, 10).new_rolls[0].throw) == option.chance, (question, option)


def check_luck(table, move, option):
    hero, turned = table.scene().hero(table.waiting[move.command_id].question.who), 0
    for face in range(1, hero.luck + 1):
        played = Played(table, move, face)
        after = played.events[len(table.waiting[move.command_id].facts) :]
        verdicts = list(itertools.takewhile(lambda event: event.kind == "attack", after[1:]))
        healed = next((event.whom for event in after if event.kind == "heal"), None)
        meant = [
            event
            for event in verdicts
            if option.name == "luck-defense" or event.whom not in played.after.heroes
        ]
        turned += (
            any(" now " in event.text for event in meant) if verdicts else played.after.figure(healed).up
        )
    assert round(100 * turned / hero.luck) == option.chance, option


def check_easy_act(table, move):
    plan = Plan(table.scene(), move.command)
    actor, rolling = plan.actor, next(iter(plan.vetted.use.rolls), None)
    played = Played(table, move, 1 if isinstance(rolling, Evasion) else 19)
    roll = next(
        (each for each in played.new_rolls if plan.throw and each.throw.label == plan.throw.label), None
    )
    if roll:
        assert roll.throw == plan.throw
        assert plan.chance == (100 - odds(roll.throw) if isinstance(rolling, Evasion) else odds(roll.throw))
    else:
        assert not plan.chance
    if roll and isinstance(rolling, Attack | Evasion) and roll.success == isinstance(rolling, Attack):
        blow = played.first("damage", "down")
        assert (blow.number.total if blow else 0) == plan.damage.total
        if blow and blow.whom != plan.target.id:
            assert any(played.before.foe(blow.whom).name in warning for warning in plan.warnings)
    for pool, name in POOLS.items():
        if actor.id in played.before.heroes:
            spent = actor.points(pool) - played.after.hero(actor.id).points(pool)
            assert re.findall(rf"(\d+) {name}", plan.price) == ([str(spent)] if spent > 0 else [])
    for friend in played.before.fighters() if actor.id in played.before.heroes else [actor]:
        told = re.findall(rf"{friend.name} takes (\d+) damage(?! while)", " ".join(plan.warnings))
        if len(played.steps) == 1 and played.lost(friend.id) >= 0:
            assert min(friend.hp, sum(map(int, told))) == played.lost(friend.id), plan.warnings
    if plan.action.key == "volatile-reaction":
        assert {event.whom for event in played.events if event.changes_hp} <= {f.id for f in plan.caught}


def check_enemy_phase(table, scene):
    proposal = propose(scene, {})
    phase = easy_tactics.EnemyPhase(orders=tuple(view.order for view in proposal.orders))
    played = Played(table, Send(phase), 1)
    risked = {stake.name: min(stake.damage, stake.hp) for stake in proposal.stakes}
    assert Counter(risked) == Counter({hero.id: played.lost(hero.id) for hero in scene.fighters()})
    for stake in proposal.stakes:
        assert (stake.status == "up") == played.after.hero(stake.name).up


@pytest.mark.parametrize("seed", SEEDS)
def test_easy_play(seed):
    for table, move in fight(easy_play, easy_battle.Start(), seed):
        if isinstance(move, Reply):
            check_answer(table, move)
            continue
        if easy_tactics.idle_foes(scene := table.scene()):
            check_enemy_phase(table, scene)
        if move.promised and isinstance(move.command, easy_acts.Act):
            check_easy_act(table, move)
        assert records.records_of(scene) == table.state.records


def worked_out(formula, face):
    """A preview's “2d8+1 + 1d6 exploit + 1 wounding”, less any armour, if every die showed `face`."""
    total = 0
    for sign, dice, sides, flat in re.findall(r"(?:^|([+−]) ?)(?:(\d*)d(\d+)|(\d+))", formula):
        value = int(flat) if flat else int(dice or 1) * min(face, int(sides))
        total = max(0, total - value if sign == "−" else total + value)
    return total


def check_quick_act(table, move):
    preview, played = Preview(table.scene(), move.command), Played(table, move, 19)
    offered = [question.about for question in played.asked if question.moment == "opportunity"]
    assert sorted(offered) == sorted(each.id for each in preview.provoked)
    if preview.shot:
        target = preview.shot.target.id
        roll = next(event.roll for event in played.events if (event.kind, event.whom) == ("attack", target))
        assert (roll.throw.bonus, roll.throw.against) == (preview.aimed.throw.bonus, preview.defense[1].total)
        assert odds(roll.throw) == preview.chance
        if roll.success and preview.damage:
            blow = next(event for event in played.events if (event.kind, event.whom) == ("damage", target))
            assert blow.number.total == worked_out(preview.damage, 19), preview.damage


def check_foes_turn(table, move):
    """A proposed turn gives its chances as if every attack missed."""
    steps = quick_tactics.propose(table.scene(), move.command.by)
    events = table.state.system.wording.lines(
        fact for step in Played(table, move, 1).steps for fact in step.facts
    )
    rolled = [
        odds(event.roll.throw) for event in events if (event.kind, event.who) == ("attack", move.command.by)
    ]
    assert rolled == [step.chance for step in steps if step.chance is not None]


@pytest.mark.parametrize("seed", SEEDS)
def test_quickstart(seed):
    for table, move in fight(quick_play, quick_battle.Start(), seed):
        if isinstance(move, Reply):
            check_answer(table, move)
        elif move.promised and isinstance(move.command, quick_acts.Act):
            check_quick_act(table, move)
        elif isinstance(move.command, quick_acts.TakeTurn):
            check_foes_turn(table, move)


@pytest.mark.parametrize("seed", SEEDS)
def test_intrepid(seed):
    rng = random.Random(seed)

    def anyone(stock):
        masteries = {"offense": ["Blades", rng.randint(-2, 6)], "defense": ["Grit", rng.randint(-1, 4)]}
        return stock | masteries | {"gear": rng.sample(list(GEAR), rng.randint(0, 1))}

    mode, terms = rng.choice([("damage", {}), ("target", {"number": rng.randint(5, 18)})])
    game = Game(mode, terms, kai=anyone(SCOUT), bot=anyone(DROID) | {"gear": ["lightsaber"]})
    for by, target in (("kai", "bot"), ("bot", "kai")):
        aim = game.table.state.system.views.controls(
            game.scene, GUIDE, {"by": by, "target": target}, None
        ).aim
        for blaster in (True, False):
            attack = game.table.state.system.commands["attack"](by=by, target=target, blaster=blaster)
            played = Played(game.table, Send(attack), 20)
            (roll,) = played.new_rolls
            reduction = (blaster and aim.numbers.against_blasters) or aim.numbers.reduction
            assert roll.throw == aim.throw
            assert mode == "damage" or aim.throw.chance == odds(roll.throw)
            assert played.first("damage").number.total == roll.total - reduction.total
        game.do("next-phase")
