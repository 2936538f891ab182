"""A player who makes random legal moves, picked as the pages pick them."""

from msgspec import structs

from rules.core.records import records_of
from rules.ground.maps import DropMap, Paint, PlaceToken, SetMap
from rules.quickstart.abilities.kinds import CATALOGUE, STANDINGS
from rules.quickstart.fight.acts import Act, TakeTurn, act_of
from rules.quickstart.fight.battle import Join, Remove
from rules.quickstart.fight.position import FLIPS
from rules.quickstart.fight.turns import EndTurn, current
from rules.quickstart.foes import tactics
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.foes.editing import AddFoes, Reveal
from rules.quickstart.heroes.arming import RemoveAttack
from rules.quickstart.heroes.correcting import Correct, Recharge
from rules.quickstart.heroes.days import CallCheck
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.heroes.tracking import Damage, Heal, SetEffect, SetPosition
from rules.quickstart.state import POSTURES
from rules.quickstart.views.buttons import buttons
from rules.quickstart.views.plan import plan_for
from rules.replay.runner import opening
from tests.rules.easyplay import random_play
from tests.rules.easyplay.random_play import Send, offered, sender_for

SIDE = 7
SQUARES = [(x, y) for x in range(SIDE) for y in range(SIDE)]
GROWN = [[], ["bone-fists", "bone-spikes", "bone-blades"], ["rock-skin", "granite-skin", "battering-ram"]]


def random_state(rng, mapped):
    """A prepared fight."""
    squares = iter(rng.sample(SQUARES, len(SQUARES)))
    cast = [
        {"id": key, "pregen": key, "at": next(squares), "hp": rng.choice([3, 15, 36])}
        | ({"mutations": rng.choice(GROWN)} if key == "mutant" else {})
        for key in rng.sample(list(PREGENS), 3)
    ]
    cast += [
        {
            "id": kind,
            "kind": kind,
            "max_hp": rng.randint(5, 30),
            "at": next(squares),
            "hidden": rng.random() < 0.2,
        }
        for kind in rng.sample(list(BESTIARY), 3)
    ]
    tiles = {"{},{}".format(*next(squares)): {"kind": kind} for kind in ["wall", "mist", "smoke"] * 3}
    state = opening({"system": "quickstart", "map": mapped, "tiles": tiles, "cast": cast})
    scene = state.scene()
    if scene.board:
        scene.board.size = (SIDE, SIDE)
    state.records = records_of(scene)
    return state


def random_draft(rng, scene):
    """What a page's address might hold, sensible or not."""
    figures = [each.id for each in scene.combatants()]
    weapons = [weapon.key for each in scene.combatants() for weapon in each.weapons] or [""]
    picks = {name: rng.choice(figures) for name in ("by", "second", "picked", "wish")}
    picks |= {name: rng.choice(list(CATALOGUE)) for name in ("ability", "use", "choice")}
    picks |= {
        "to": "{},{}".format(*rng.choice(SQUARES)),
        "weapon": rng.choice(weapons),
        "flip": rng.choice(FLIPS),
    }
    draft = {name: value for name, value in picks.items() if rng.random() < 0.2}
    return draft | rng.choice([{}, {"target": rng.choice(figures)}])


class RandomPlayer(random_play.RandomPlayer):
    def next_move(self, scene, waiting):
        rng, actor = self.rng, current(scene)
        if not self.earnest and rng.random() < 0.2:
            return Send(self.meddle(scene), promised=False)
        if waiting:
            return self.reply(scene, rng.choice(waiting))
        if actor and actor.secret and self.earnest:
            return Send(Reveal(foe=actor.id))
        if actor and actor.id in scene.foes and rng.random() < 0.5:
            orders = tuple(step.order for step in tactics.propose(scene, actor.id))
            return Send(TakeTurn(by=actor.id, orders=orders, end=True, stamp=scene.fight.stamp))
        act = actor and (self.fight(scene, actor) if self.earnest else self.dabble(scene, actor))
        return Send(act or EndTurn(by=actor.id if actor else ""), sender_for(scene, actor and actor.id))

    def fight(self, scene, actor):
        order = tactics.next_order(scene, actor)
        return order and act_of(actor.id, order)

    def dabble(self, scene, actor):
        ready = [each.key for each in buttons(scene, actor) if not each.why_not]
        weights = [8 if key == "attack" else 1 for key in ready]
        return self.complete(scene, actor, self.rng.choices(ready, weights)[0]) if ready else None

    def complete(self, scene, actor, ability):
        """Make picks until the plan is ready. None if they lead nowhere."""
        rng, plan = self.rng, plan_for(scene, Act(by=actor.id, ability=ability, asks=True, wary=True))
        for field in ("target", "to", "choice", "weapon", "use", "use", "second", "picked", "flip"):
            picks = [each.flip for each in plan.bearings] if field == "flip" else offered(plan, field)
            if picks and (plan.missing == field or rng.random() < (0.1 if field == "flip" else 0.6)):
                plan = plan_for(scene, structs.replace(plan.act, **{field: rng.choice(picks)}))
        return plan.act if plan.vetted else None

    def meddle(self, scene):
        """Something that the Guide might try at any moment, legal or not."""
        rng = self.rng
        figure, square = rng.choice(scene.combatants()), rng.choice(SQUARES)
        target, hero = figure.id, rng.choice(list(scene.heroes))
        conditions = [key for key, each in STANDINGS.items() if each.kind == "condition"]
        return rng.choice(
            [
                *[SetEffect(target=target, effect=rng.choice(conditions), on=rng.random() < 0.8)] * 3,
                *[Act(by=hero, ability=rng.choice(list(CATALOGUE)), target=target, to=square)] * 2,
                Act(by=hero, ability="stimulant-belt"),
                SetPosition(target=target, posture=rng.choice([None, *POSTURES]), concealment="partial"),
                Damage(target=target, amount=rng.randint(1, 15)),
                Heal(target=target, amount=9),
                CallCheck(heroes=tuple(scene.heroes)),
                Correct(
                    target=target,
                    number=rng.choice(["hp", "rolled", "focus", "fortune"]),
                    value=rng.randint(-1, 4),
                ),
                Recharge(target=target),
                RemoveAttack(target=target, attack=figure.weapons[-1].key if figure.weapons[1:] else ""),
                AddFoes(kind="scrap-rat", hidden=rng.random() < 0.5),
                Remove(target=target),
                Join(hero=hero),
                PlaceToken(target=target, to=square),
                Paint(brush=rng.choice(list(scene.ground.brushes)), squares=(square,)),
                DropMap() if scene.board else SetMap(width=SIDE, height=SIDE),
                EndTurn(),
            ]
        )
