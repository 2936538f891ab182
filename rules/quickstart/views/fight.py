"""A fight, as one viewer sees it."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from rules.core.commands import Given, Sender
from rules.core.modifiers import Number
from rules.ground.grid import Square
from rules.quickstart.abilities.effects import find
from rules.quickstart.abilities.kinds import CATALOGUE, STANDINGS, Action
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.initiative import lineup
from rules.quickstart.fight.turns import current
from rules.quickstart.foes import tactics
from rules.quickstart.heroes import stats
from rules.quickstart.state import POSTURES, Figure, Foe, Hero, Scene
from rules.quickstart.views.board import BoardView
from rules.quickstart.views.buttons import buttons
from rules.quickstart.views.plan import Plan, draft_act, plan_for
from rules.quickstart.views.sheet import chips, defenses, plight, pools, weapon_views
from rules.views import fight
from rules.views.picks import Button
from rules.views.things import Chip
from rules.views.tokens import Token, token_of

AT_ZERO = Chip("at-zero", "Still up", "At exactly 0 HP one fights on. Any more damage fells them.", "effect")


@dataclass
class Proposal:
    steps: list[tactics.Step]
    orders: str  # as JSON
    arrows: list[tuple[Square, Square, str]]


class FightPage(fight.FightPage[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        self.current = current(scene)
        super().__init__(scene, sender, draft, None, [self.current] if self.current else [])

    @property
    def outlooks(self) -> dict[str, object]:
        scene = self.scene
        figures = [
            (f.id, f.name, f.status, f.at, f.posture, f.concealment, f.effects) for f in scene.combatants()
        ]
        blocks = [(f.fort, f.reflex, f.will, f.armor, f.weapons, f.engaged) for f in scene.foes.values()]
        outlook = [figures, blocks, scene.board, sorted(scene.reserved)]
        return {figure.id: outlook for figure in self.left}

    def next_foe(self) -> Figure | None:
        """Whoever has the turn: the Guide can play a hero too."""
        return self.current

    def token(self, figure: Figure) -> Token:
        scene, guide = self.scene, self.sender.guide
        token = token_of(scene, figure, Number.of("Hit Points", figure.max_hp), guide=guide)
        token.chips, token.plight = chips(scene, figure) if token.standing else [], plight(figure)
        if token.max_hp and figure.up and not figure.hp:  # an empty bar on someone acting looks like a fault
            token.plight = AT_ZERO
        if figure is self.current:
            token.turn, token.turn_text = "open", "Acting"
        if isinstance(figure, Hero):
            token.pools = pools(scene, figure)
        elif guide:
            token.kind = figure.kind
        return token

    @cached_property
    def foes(self) -> list[Token]:
        """The unconscious stay on the map, but go below those who still fight."""
        return sorted(super().foes, key=lambda token: token.status != "up")

    @cached_property
    def order(self) -> list[tuple[Token, int]]:
        tokens = {token.id: token for token in self.heroes + self.foes}
        return [(tokens[figure.id], figure.rolled) for figure in lineup(self.scene) if figure.up]

    @property
    def queue(self) -> list[tuple[Token, int, bool]]:
        """The order from whoever is acting, who is thus always in sight. True marks the start of a round."""
        queue = [(token, rolled, index == 0) for index, (token, rolled) in enumerate(self.order)]
        now = next((index for index, (token, _) in enumerate(self.order) if token.turn), 0)
        return queue[now:] + queue[:now]

    @property
    def waiting_for(self) -> str:
        return self.current.name if self.current else "the Guide"

    @property
    def idle_reason(self) -> str:
        return self._why_idle(self.actor) if self.actor else ""

    def timing(self, hero: Figure) -> str:
        """Most turns pass without a change for those who wait."""
        return (hero.id in self.scene.party and self._why_idle(hero)) or self.fight.stamp

    def _why_idle(self, actor: Figure) -> str:
        if not self.running or actor is self.current:
            return ""
        if not actor.up:
            return f"{actor.name} is {actor.status}."
        order = [each for each in lineup(self.scene) if each.up or each is self.current]
        before = order[order.index(actor) - 1]
        if before is self.current:
            return f"{actor.name} is next."
        return "" if before is actor else f"{actor.name} acts after {before.name}."

    @cached_property
    def plan(self) -> Plan | None:
        """An attack, unless another action has been picked."""
        if not (self.actor and self.running and not self.mode):
            return None
        armed = self.acting and (self.actor.turn.standard or self.actor.turn.secondary)
        act = draft_act(self.actor, self.draft, "attack" if armed else "", guide=self.sender.guide)
        return plan_for(self.scene, act) if act else None

    @property
    def drafting(self) -> bool:
        return bool(self.plan and (self.draft.get("ability") or self.draft.get("target")))

    @cached_property
    def walk(self) -> Plan | None:
        """Where the actor can go, shown while nothing else wants a square."""
        if not (self.actor and self.acting and self.scene.board):
            return None
        if self.plan and self.plan.action.key not in ("attack", "move"):
            return None
        return Plan(
            self.scene, Act(by=self.actor.id, ability="step" if self.actor.posture == "prone" else "move")
        )

    @cached_property
    def groups(self) -> dict[str, list[Button]]:
        left_out = ("attack", *["move"] * bool(self.scene.board))
        found = buttons(self.scene, self.actor, left_out) if self.actor and self.acting else []
        return {
            name: [each for each in found if each.group == name] for name in ("special", "plain", "barred")
        }

    @cached_property
    def stance(self) -> Plan | None:
        """The change of posture that is made most: down out of the line of fire, or up again."""
        if not (self.actor and self.acting):
            return None
        choice = "crouched" if self.actor.posture == "standing" else "standing"
        plan = Plan(self.scene, Act(by=self.actor.id, ability="posture", choice=choice))
        return plan if plan.deed else None

    @property
    def can_recover(self) -> bool:
        """Is the viewer's hero hurt, and free to make a vigor roll?"""
        hero = self.actor
        return bool(
            hero and hero.hp < hero.max_hp and Plan(self.scene, Act(by=hero.id, ability="vigor")).deed
        )

    @property
    def any_time(self) -> list[Button]:
        """What the viewer's hero can do in someone else's turn."""
        if not (self.actor and self.running and not self.acting and not self.drafting):
            return []
        in_turn = tuple(
            key for key, each in CATALOGUE.items() if not (isinstance(each, Action) and each.out_of_turn)
        )
        return [button for button in buttons(self.scene, self.actor, in_turn) if not button.why_not]

    @cached_property
    def proposal(self) -> Proposal | None:
        foe = self.actor
        if not (isinstance(foe, Foe) and self.acting and not self.drafting and not self.scene.open_questions):
            return None
        wish = str(self.draft.get("wish", ""))
        steps = tactics.propose(self.scene, foe.id, wish) if wish or not foe.hidden else []
        arrows, at = [], foe.at
        for step in steps:
            if at and step.at and at != step.at:
                arrows.append((at, step.at, "move"))
            if (at := step.at) and step.order.target and (aim := self.scene.figure(step.order.target).at):
                arrows.append((at, aim, "attack"))
        return Proposal(steps, msgspec.json.encode([step.order for step in steps]).decode(), arrows)

    @cached_property
    def details(self) -> dict[str, object]:
        """The numbers and switches of the picked figure, for the Guide."""
        scene, actor = self.scene, self.actor
        assert actor
        conditions = [each for each in STANDINGS.values() if each.kind == "condition"]
        return {
            "defenses": defenses(scene, actor),
            "speed": stats.speed(actor),
            "weapons": weapon_views(scene, actor),
            "switches": [
                Chip(each.key, each.name, each.text, each.kind, bool(find(actor, each)))
                for each in conditions
            ],
            "postures": list(POSTURES.items()),
        }

    @cached_property
    def board(self) -> BoardView | None:
        return BoardView(self) if self.scene.board and self.scene.board.size else None
