"""What only the Guide has at a fight: damage to enter, lines to paste, and the hostiles' orders."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from rules.core.commands import Given, Sender
from rules.ground.grid import parse_square
from rules.intrepid import chat
from rules.intrepid.fight import turns
from rules.intrepid.fight.encounters import welcome
from rules.intrepid.foes import tactics
from rules.intrepid.heroes import masteries
from rules.intrepid.state import Blow, Figure, Foe, Hero, Scene
from rules.text.words import count


@dataclass
class Ruling:
    attacker: Figure
    blow: Blow
    reduction: int


@dataclass
class OrderView:
    order: tactics.Order
    foe: Foe
    target: Hero | None
    wish: str


class Desk:
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        self.scene, self.sender, self.draft, self.fight = scene, sender, draft, scene.the_fight()

    @property
    def newcomers(self) -> int:
        """How many will come in when the fight starts."""
        return len(welcome(self.scene))

    @cached_property
    def _acted(self) -> list[bool]:
        return [turns.has_acted(self.scene, hero) for hero in self.scene.fighters() if hero.up]

    @property
    def untouched(self) -> bool:
        """Is the first roll still to come?"""
        return self.fight.round < 2 and not any(figure.blow for figure in self.scene.combatants())

    @property
    def only_hidden_left(self) -> bool:
        standing = [foe for foe in self.scene.foes.values() if foe.up]
        return 0 < len(standing) < len(self.scene.foes) and all(foe.hidden for foe in standing)

    @property
    def acted_percent(self) -> int:
        return 100 * sum(self._acted) // len(self._acted)

    @property
    def acted_text(self) -> str:
        return f"{sum(self._acted)} of {len(self._acted)} have acted"

    @property
    def after_the_phase(self) -> str:
        """The hostiles' phase opens with its proposal, ready to send."""
        return "?mode=orders" if self.fight.phase == "heroes" else "?"

    @cached_property
    def rulings(self) -> list[Ruling]:
        found = []
        for attacker in turns.pending(self.scene) if self.sender.guide else ():
            blow = attacker.blow
            assert blow
            target = self.scene.heroes.get(blow.target) or self.scene.foes.get(blow.target)
            less = masteries.reduction(target, blaster=blow.blaster).total if target else 0
            found.append(Ruling(attacker, blow, less))
        return found

    @property
    def ruled(self) -> list[str]:
        return [each.attacker.id for each in self.rulings]

    @cached_property
    def hostile_lines(self) -> list[str]:
        """The hostiles' latest round of attacks, for the Guide to paste."""
        shown = [foe for foe in self.scene.foes.values() if not foe.hidden]
        blows = [(foe, turns.fresh_blow(self.scene, foe)) for foe in shown]
        return [chat.hostile_attack(foe, blow) for foe, blow in blows if blow]

    @property
    def can_propose(self) -> bool:
        return self.sender.guide and self.fight.status == "running" and bool(tactics.idle(self.scene))

    @cached_property
    def orders(self) -> list[OrderView]:
        if self.draft.get("mode") != "orders" or not self.can_propose:
            return []
        scene, draft = self.scene, self.draft
        wishes = {foe_id: str(draft.get(f"t_{foe_id}", "")) for foe_id in scene.foes}
        squares = {foe_id: at for foe_id in scene.foes if (at := parse_square(draft.get(f"m_{foe_id}")))}
        return [
            OrderView(order, scene.foe(order.foe), scene.heroes.get(order.target or ""), wishes[order.foe])
            for order in tactics.propose(scene, wishes, squares)
        ]

    @property
    def orders_json(self) -> str:
        return msgspec.json.encode([view.order for view in self.orders]).decode()

    @property
    def orders_summary(self) -> str:
        attacks = sum(view.target is not None for view in self.orders)
        return count(attacks, "attack") if attacks else "nobody attacks"
