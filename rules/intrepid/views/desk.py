"""What only the Guide has at a fight: damage to enter, lines to paste, and the hostiles' orders."""

import msgspec

from rules.core.commands import Given
from rules.fight.scaling import USUAL_PARTY, absentees
from rules.ground.grid import parse_square
from rules.intrepid import chat
from rules.intrepid.fight import turns
from rules.intrepid.fight.encounters import welcome
from rules.intrepid.foes import reserves, tactics
from rules.intrepid.heroes import masteries
from rules.intrepid.state import Blow, Figure, Scene
from rules.text.words import count
from rules.views.things import Named, View, named


class Ruling(View, frozen=True):
    attacker: Named
    blow: Blow
    reduction: int


class OrderView(View, frozen=True):
    order: tactics.Order
    foe: Named
    target: Named | None
    wish: str


class Refit(View, frozen=True):
    """What fitting the hostiles to the turnout would do."""

    heroes: int
    coming: int
    hostiles: int  # that there would be


class Chores(View, frozen=True, kw_only=True):
    newcomers: int  # who will come in when the fight starts
    absentees: int
    refit: Refit | None
    outgrown: bool  # most of the party has joined since hostiles that do not adapt were laid out
    heroes: int
    standing: int
    acted: int
    untouched: bool  # the first roll is still to come
    only_hidden_left: bool
    rulings: list[Ruling]
    announcement: list[str]
    hostile_lines: list[str]  # their latest round of attacks
    can_propose: bool
    orders: list[OrderView]

    @property
    def acted_percent(self) -> int:
        return 100 * self.acted // self.standing

    @property
    def acted_text(self) -> str:
        return f"{self.acted} of {self.standing} have acted"

    @property
    def ruled(self) -> list[str]:
        return [each.attacker.id for each in self.rulings]

    @property
    def orders_json(self) -> str:
        return msgspec.json.encode([view.order for view in self.orders]).decode()

    @property
    def orders_summary(self) -> str:
        attacks = sum(view.target is not None for view in self.orders)
        return count(attacks, "attack") if attacks else "nobody attacks"


def _ruling(scene: Scene, attacker: Figure) -> Ruling:
    blow = attacker.blow
    assert blow
    target = scene.heroes.get(blow.target) or scene.foes.get(blow.target)
    return Ruling(
        named(attacker), blow, masteries.reduction(target, blaster=blow.blaster).total if target else 0
    )


def _orders(scene: Scene, draft: Given) -> list[OrderView]:
    wishes = {foe_id: str(draft.get(f"t_{foe_id}", "")) for foe_id in scene.foes}
    squares = {foe_id: at for foe_id in scene.foes if (at := parse_square(draft.get(f"m_{foe_id}")))}
    return [
        OrderView(
            o, named(scene.foe(o.foe)), named(scene.hero(o.target)) if o.target else None, wishes[o.foe]
        )
        for o in tactics.propose(scene, wishes, squares)
    ]


def _refit(scene: Scene) -> Refit | None:
    coming, going = reserves.misfits(scene, heroes := reserves.turnout(scene))
    return Refit(heroes, len(coming), len(scene.foes) + len(coming) - len(going)) if coming or going else None


def chores_of(scene: Scene, draft: Given) -> Chores:
    fight, heroes = scene.the_fight(), [hero for hero in scene.fighters() if hero.up]
    foes = [foe for foe in scene.foes.values() if foe.up]
    blows = [(foe, turns.fresh_blow(scene, foe)) for foe in scene.foes.values() if not foe.hidden]
    can_propose = fight.status == "running" and bool(tactics.idle(scene))
    newcomers, is_fixed = len(welcome(scene)), bool(foes) and not reserves.is_fitted(scene)
    return Chores(
        newcomers=newcomers,
        absentees=len(absentees(scene).difference(scene.party)),
        refit=_refit(scene),
        outgrown=is_fixed and newcomers > max(len(scene.party), USUAL_PARTY),
        heroes=len(scene.party),
        standing=len(heroes),
        acted=sum(turns.has_acted(scene, hero) for hero in heroes),
        untouched=fight.round < 2 and not any(figure.blow for figure in scene.combatants()),
        only_hidden_left=0 < len(foes) < len(scene.foes) and all(foe.hidden for foe in foes),
        rulings=[_ruling(scene, attacker) for attacker in turns.pending(scene)],
        announcement=chat.announcement(fight.name, fight.terms) if fight.terms else [],
        hostile_lines=[chat.hostile_attack(foe, blow) for foe, blow in blows if blow],
        can_propose=can_propose,
        orders=_orders(scene, draft) if can_propose and draft.get("mode") == "orders" else [],
    )
