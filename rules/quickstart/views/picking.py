"""One viewer at a Quickstart fight: whom they have picked, and what they can do with them."""

from functools import cached_property

import msgspec

from rules.core.commands import Given, Sender
from rules.core.modifiers import Number
from rules.core.questions import Marking
from rules.fight.abilities import find
from rules.ground.grid import Square
from rules.quickstart.abilities.kinds import CATALOGUE, STANDINGS, Action
from rules.quickstart.fight import movement
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.initiative import lineup
from rules.quickstart.fight.turns import current
from rules.quickstart.foes import tactics
from rules.quickstart.heroes import stats
from rules.quickstart.state import POSTURES, Figure, Foe, Hero, Scene, Turn
from rules.quickstart.views.buttons import buttons
from rules.quickstart.views.plan import Plan, PlanView, draft_act, plan_for
from rules.quickstart.views.sheet import WeaponView, defenses, weapon_views
from rules.quickstart.views.table import token_of
from rules.views import picking as base
from rules.views.board import Arrow, Overlay, arrows
from rules.views.picks import Button
from rules.views.things import Chip, View
from rules.views.tokens import Token


class Proposal(View, frozen=True):
    steps: list[tuple[str, int | None]]  # each with its chance
    orders: str  # as JSON
    arrows: list[Arrow]


class Details(View, frozen=True, kw_only=True):
    """The numbers and switches of the figure that the Guide has picked."""

    defenses: list[tuple[str, Number]]
    speed: Number
    weapons: list[WeaponView]
    switches: list[Chip]
    postures: list[tuple[str, str]]
    concealment: str
    has_spent_uses: bool


class Actor(base.Actor, frozen=True):
    posture: str
    turn: Turn


class Stance(View, frozen=True):
    act: Act
    cost: str


class Desk(base.Desk, frozen=True):
    proposal: Proposal | None
    details: Details | None
    unplayed: bool


class Controls(base.Controls, frozen=True):
    actor: Actor | None
    desk: Desk | None
    plan: PlanView | None
    drafting: bool
    groups: dict[str, list[Button]]
    stance: Stance | None
    can_walk: bool
    can_recover: bool
    any_time: list[Button]


class Picking(base.Picking[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        self.current = current(scene)
        super().__init__(scene, sender, draft, None, [self.current] if self.current else [])

    def next_foe(self) -> Figure | None:
        """Whoever has the turn: the Guide can play a hero too."""
        return self.current

    def token(self, figure: Figure) -> Token:
        return token_of(self.scene, figure, self.current, guide=self.sender.guide)

    @property
    def idle_reason(self) -> str:
        actor = self.actor
        if actor is None or not self.running or actor is self.current:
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

    @property
    def can_walk(self) -> bool:
        return bool(self.walk and self.walk.squares)

    @cached_property
    def groups(self) -> dict[str, list[Button]]:
        left_out = ("attack", "move") if self.scene.board else ("attack",)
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
        return plan if plan.vetted else None

    @property
    def can_recover(self) -> bool:
        """Is the fight over, and the viewer's hero hurt and free to make a vigor roll?"""
        hero = self.actor if self.fight.status == "ended" else None
        return bool(
            hero and hero.hp < hero.max_hp and Plan(self.scene, Act(by=hero.id, ability="vigor")).vetted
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
        drawn, at = [], foe.at
        for step in steps:
            aim = self.scene.figure(step.order.target).at if step.order.target else None
            drawn += arrows(at or step.at, step.at, [aim])
            at = step.at
        orders = msgspec.json.encode([step.order for step in steps]).decode()
        return Proposal([(step.words, step.chance) for step in steps], orders, drawn)

    def _area(self) -> list[Square]:
        """What an attack covers; or, for someone on the move, the squares that it is risky to leave."""
        if self.plan and self.plan.shot:
            return self.plan.shot.squares
        enemies = (
            movement.threats(self.scene, self.plan.actor) if self.plan and self.plan.action.provokes else []
        )
        return movement.threatened(self.scene, enemies)

    @property
    def overlay(self) -> Overlay:
        plan = self.plan
        if not (self.mapped and (board := self.scene.board)):
            return Overlay()
        aiming = plan if plan and plan.squares else self.walk
        covers = plan and plan.shot and plan.shot.squares  # two shadings at once would read as one area
        trail = [plan.actor.at, *plan.path] if plan and plan.path and plan.actor.at else []
        return Overlay(
            squares=aiming.squares if aiming and not covers else [],
            area=list(filter(board.holds, dict.fromkeys(self._area()))),
            trail=trail,
            ringed=self.ringed + trail[-1:],
            targets=[each for each in plan.open_targets if each.figure.at]
            if plan and not self.proposal
            else [],
            arrows=self.proposal.arrows if self.proposal else [],
            watched=self.front,
        )

    @property
    def desk(self) -> Desk | None:
        return Desk.of(self) if self.sender.guide else None

    @property
    def unplayed(self) -> bool:
        """Is it the turn of a hero that nobody has claimed, and that the computer could play?"""
        hero = self.actor.id if self.actor and self.acting else ""
        return hero in self.scene.unplayed and not self.scene.is_companion(hero)

    @property
    def details(self) -> Details | None:
        if (actor := self.actor) is None:
            return None
        conditions = [each for each in STANDINGS.values() if each.kind == "condition"]
        return Details(
            defenses=defenses(self.scene, actor),
            speed=stats.speed(actor),
            weapons=weapon_views(self.scene, actor),
            switches=[Chip(c.key, c.name, c.text, c.kind, bool(find(actor, c))) for c in conditions],
            postures=list(POSTURES.items()),
            concealment=actor.concealment or "",
            has_spent_uses=bool(actor.last_used or (isinstance(actor, Hero) and actor.used_today)),
        )


def controls(scene: Scene, sender: Sender, draft: Given, marking: Marking | None) -> Controls:
    return Controls.of(Picking(scene, sender, draft))
