"""A player who makes random legal moves, picked as the pages pick them.

It only reads scenes and questions, so it can drive a bare `Table` or the whole site.
"""

from dataclasses import dataclass

from msgspec import structs, to_builtins

from rules.core.commands import GUIDE, AnyCommand, Sender
from rules.core.records import records_of
from rules.core.refusal import why_not
from rules.easyplay.abilities.kinds import from_source, standings
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.encounters import AddFoes, EditFoe, Join, Remove
from rules.easyplay.fight.turns import EndTurn, NextPhase, yet_to_act
from rules.easyplay.foes import recipes, tactics
from rules.easyplay.foes.recipes import FoePower
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.heroes.adjudication import CallCheck, Hazard
from rules.easyplay.heroes.corrections import Correct
from rules.easyplay.heroes.gear import ARMORS, WEAPONS
from rules.easyplay.heroes.tracking import Damage, Heal, SetEffect
from rules.easyplay.state import Foe, Hero
from rules.easyplay.views.buttons import buttons
from rules.easyplay.views.plan import Plan
from rules.ground.grid import distance
from rules.ground.maps import DropMap, Paint, PlaceToken, SetMap
from rules.ground.positions import occupant, present
from rules.replay.runner import opening

SIDE = 6
SQUARES = [(x, y) for x in range(SIDE) for y in range(SIDE)]
TILES = [
    *({"kind": kind} for kind in ("wall", "door", "rubble", "cover")),
    {"height": 2},
    {"hazard": "minor"},
    {"hazard": "major", "hidden": True},
]


def keys(source):
    return [ability.key for ability in from_source(source)]


def random_power(rng, name):
    """Any that the form would accept."""
    while True:
        power = FoePower(
            name=name,
            moment=rng.choice(["action", "action", "hit", "half"]),
            uses=rng.choice(list(recipes.USES)),
            aim=rng.choice(list(recipes.AIMS)),
            blow=rng.choice(["", *recipes.BLOWS]),
            condition=rng.choice(["", *recipes.CONDITIONS]),
            resist=rng.choice(["", *recipes.CHECKS]),
            summons=rng.choice([0, 0, 0, 1]),
            **{each: rng.randint(1, 3) for each in ("reach", "radius")},
            **{each: rng.randint(0, 2) for each in ("damage", "healing", "push")},
            **{each: rng.random() < 0.3 for each in ("pulls", "advantage", "cures", "conceals")},
        ).tidied()
        if not why_not(power.check):
            return power


def random_state(rng, mapped, powers=0):
    """A prepared fight. Its heroes have more talents than any level gives, so that more of them meet."""
    squares = iter(rng.sample(SQUARES, len(SQUARES)))
    heroes = [
        {
            "id": f"hero-{number}",
            "at": next(squares),
            "level": rng.randint(1, 8),
            "passive": rng.choice(keys("passive")),
            "talents": rng.sample(keys("talent"), 12),
            "gear": [
                *rng.sample(list(WEAPONS), 2),
                rng.choice(["light-armor", "shield", "tool"]),
                *rng.sample(keys("item"), 3),
            ],
            "backpack": [rng.choice([*ARMORS, *keys("item")])],
            **{name: rng.randint(2, 4) for name in ("might", "agility", "will")},
        }
        | rng.choice([{}, {"hp": rng.randint(1, 8)}])
        for number in range(rng.randint(2, 3))
    ]
    foes = [
        {
            "id": f"foe-{number}",
            "at": next(squares),
            "tier": rng.choice(["minion", "minion", "standard", "standard", "elite", "boss"]),
            "role": rng.choice(["", *ROLES]),
            "hidden": rng.random() < 0.15,
            "conditions": rng.choice([[], [], ["unaware"], ["beast"], ["surprised"]]),
            "powers": [to_builtins(random_power(rng, f"Power {each}")) for each in range(powers)],
        }
        for number in range(rng.randint(2, 4))
    ]
    tiles = {"{},{}".format(*next(squares)): rng.choice(TILES) for _ in range(12)}
    options = {"threshold": rng.choice([12, 14, 16]), "healing_revives": rng.random() < 0.5}
    state = opening(
        {"system": "easyplay", "map": mapped, "tiles": tiles, "options": options, "cast": heroes + foes}
    )
    scene = state.scene()
    if scene.board:
        scene.board.size = (SIDE, SIDE)
    state.records = records_of(scene)
    return state


@dataclass
class Send:
    command: AnyCommand
    sender: Sender = GUIDE
    promised: bool = True  # the pages show it as ready, so it must be accepted


@dataclass
class Reply:
    command_id: str
    key: str
    sender: Sender
    option: str = ""
    squares: list | None = None


def sender_for(scene, figure_id):
    return Sender(guide=False, heroes=frozenset({figure_id})) if figure_id in scene.heroes else GUIDE


def beaten(scene):
    """Has one side nobody left standing?"""
    return not (any(hero.up for hero in scene.fighters()) and any(foe.up for foe in scene.foes.values()))


class RandomPlayer:
    """Plays everyone at the table. An `earnest` one only fights, so that the fight comes to an end."""

    def __init__(self, rng, earnest=False):
        self.rng, self.earnest = rng, earnest

    def next_move(self, scene, waiting):
        """A `Send` or a `Reply`, given the running fight's scene and its `Waiting` commands."""
        rng = self.rng
        if waiting and (self.earnest or rng.random() < 0.6):
            return self.reply(scene, rng.choice(waiting))
        if not self.earnest and rng.random() < 0.18:
            return Send(self.meddle(scene), promised=False)
        if tactics.idle_foes(scene) and rng.random() < 0.4:
            return Send(tactics.EnemyPhase(orders=tuple(tactics.propose(scene)), stamp=scene.fight.stamp))
        if actors := yet_to_act(scene):
            actor = rng.choice(actors)
            if command := self.turn(scene, actor):
                return Send(command, sender_for(scene, actor.id) if command.for_players else GUIDE)
        return self.reply(scene, waiting[0]) if waiting else Send(NextPhase(stamp=scene.fight.stamp))

    def reply(self, scene, waiting):
        question = waiting.question
        reply = Reply(waiting.id, question.key, sender_for(scene, question.who))
        if question.marking:
            width, height = scene.board.size
            reply.squares = [(self.rng.randrange(width), self.rng.randrange(height))]
        else:
            reply.option = self.rng.choice([each for each in question.options if not each.why_not]).key
        return reply

    def turn(self, scene, actor):
        command = self.fight(scene, actor) if self.earnest else self.dabble(scene, actor)
        end = EndTurn(by=actor.id, stamp=scene.fight.stamp)
        return command or (None if why_not(end.check, scene) else end)

    def dabble(self, scene, actor):
        if self.rng.random() < (0.1 if actor.turn.actions else 0.6):
            return None
        ready = [button for button in buttons(scene, actor) if not button.why_not]
        weights = [
            8 if each.key in ("attack", "strike") else 1 if each.group == "plain" else 3 for each in ready
        ]
        return self.complete(scene, actor, self.rng.choices(ready, weights)[0].key) if ready else None

    def fight(self, scene, actor):
        if isinstance(actor, Foe) and actor.hidden:
            return EditFoe(foe=actor.id, name=actor.name, role=actor.role)
        if attack := self.complete(scene, actor, "attack" if isinstance(actor, Hero) else "strike"):
            return attack
        opponents = [f.at for f in scene.combatants() if f.up and type(f) is not type(actor)]
        move = Act(by=actor.id, ability="move")
        if actor.turn.actions and opponents and (squares := Plan(scene, move).squares):
            # A little at random, or it would stand for ever behind a wall.
            to = min(
                squares, key=lambda to: min(distance(to, at) for at in opponents) + 2 * self.rng.random()
            )
            return structs.replace(move, to=to)
        return self.dabble(scene, actor)

    def complete(self, scene, actor, ability):
        """Make picks until the plan is ready. None if they lead nowhere."""
        rng = self.rng
        plan = Plan(scene, Act(by=actor.id, ability=ability, end=rng.random() < 0.5, stamp=scene.fight.stamp))
        for field in ("weapon", "target"):  # these have defaults, so a plan may never ask for them
            if rng.random() < 0.4 and (picks := offered(plan, field)):
                plan = Plan(scene, structs.replace(plan.act, **{field: rng.choice(picks)}))
        while plan.missing and (picks := offered(plan, plan.missing)):
            plan = Plan(scene, structs.replace(plan.act, **{plan.missing: rng.choice(picks)}))
        if plan.vetted and rng.random() < 0.4 and (picks := offered(plan, "use")):
            plan = Plan(scene, structs.replace(plan.act, use=rng.choice(picks)))
        return plan.act if plan.vetted else None

    def meddle(self, scene):
        """Something that the Guide might try at any moment, legal or not."""
        rng = self.rng
        target, square = rng.choice(scene.combatants()).id, rng.choice(SQUARES)
        # Whoever gets up or is found where another now stands has to be given room.
        absent = [figure for figure in scene.combatants() if figure.at and not present(figure)]
        if absent and rng.random() < 0.5:
            figure = rng.choice(absent)
            if not occupant(scene, figure.at):
                return PlaceToken(target=target, to=figure.at)
            return Damage(target=figure.id, amount=1) if figure.up else Correct(target=figure.id, value=1)
        hero = rng.choice(list(scene.heroes))
        effect = rng.choice(standings("condition", "mark")).key
        ability = rng.choice([*keys("talent"), *keys("anyone"), *keys("hero"), *keys("foe"), *keys("item")])
        return rng.choice(
            [
                *[SetEffect(target=target, effect=effect, on=rng.random() < 0.8)] * 5,
                *[Act(by=rng.choice([hero, target]), ability=ability, target=target, to=square)] * 3,
                Damage(target=target, amount=rng.randint(1, 15)),
                Heal(target=target, amount=3),
                Hazard(targets=(target, hero)),
                CallCheck(heroes=tuple(scene.heroes)),
                Correct(
                    target=target, number=rng.choice(["hp", "max_hp", "might", "rp"]), value=rng.randint(0, 4)
                ),
                AddFoes(tier="minion", hidden=rng.random() < 0.5),
                Remove(target=target),
                Join(hero=hero),
                PlaceToken(target=target, to=square),
                Paint(brush=rng.choice(list(scene.ground.brushes)), squares=(square,)),
                DropMap() if scene.board else SetMap(width=SIDE, height=SIDE),
                NextPhase(),
            ]
        )


def offered(plan, field):
    """The values that a page lets a person pick for one field of a plan."""
    if field in ("target", "second"):
        return [
            each.figure.id
            for each in (plan.targets if field == "target" else plan.seconds)
            if not each.why_not
        ]
    if field in ("choice", "weapon"):
        return [
            each.value for each in (plan.choices if field == "choice" else plan.weapons) if not each.why_not
        ]
    if field == "use":
        return [each.use for each in plan.toggles if not each.why_not]
    return [each.picked for each in plan.pickable] if field == "picked" else plan.squares
