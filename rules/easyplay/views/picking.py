"""One viewer at an Easy Play fight: whom they have picked, and what they can do with them."""

from collections.abc import Sequence
from functools import cached_property
from urllib.parse import urlencode

from msgspec.structs import replace

from rules.core.commands import Given, Sender
from rules.core.modifiers import Number
from rules.core.questions import Marking
from rules.easyplay.abilities.effects import incapacitated
from rules.easyplay.abilities.kinds import traits_of
from rules.easyplay.fight import costs, movement, space
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.encounters import standards_owed
from rules.easyplay.fight.turns import yet_to_act
from rules.easyplay.foes import powers, tactics
from rules.easyplay.foes.recipes import MAX_POWERS, FoePower
from rules.easyplay.foes.templates import template_of
from rules.easyplay.foes.tiers import BRACKETS, TIERS, bracket, party_level
from rules.easyplay.heroes import stats
from rules.easyplay.state import PHASES, Figure, Foe, Hero, Scene
from rules.easyplay.views.buttons import buttons
from rules.easyplay.views.orders import Proposal, propose
from rules.easyplay.views.plan import Plan, PlanView, draft_act, plan_for
from rules.easyplay.views.sheet import switches
from rules.easyplay.views.table import token_of
from rules.fight.sightlines import covered
from rules.ground.grid import Square
from rules.text.words import count, listed
from rules.views import picking as base
from rules.views.board import Overlay, arrows
from rules.views.picks import Button
from rules.views.things import Chip, Named, View, named
from rules.views.tokens import Token, told_apart


class PowerView(View, frozen=True):
    name: str
    limit: str
    text: str
    limited: bool
    unready: str


class Details(View, frozen=True, kw_only=True):
    """The numbers and switches of the figure that the Guide has picked."""

    speed: Number
    cover: bool
    phase: str
    switches: list[Chip]
    damage: Number | None = None
    reach: int = 0
    mod: int = 0
    traits: Sequence[tuple[str, str]] = ()
    description: str = ""
    tactics: str = ""
    powers: Sequence[PowerView] = ()
    has_room: bool = False  # for another power


class Desk(base.Desk, frozen=True):
    bracket: str
    rewards: str
    standards_owed: int
    can_propose: bool
    proposal: Proposal | None
    lurking: list[Named]
    details: Details | None


class Controls(base.Controls, frozen=True):
    desk: Desk | None
    plan: PlanView | None
    drafting: bool
    then: str
    after_approach: str
    groups: dict[str, list[Button]]
    budget: dict[str, int]
    marked: list[Square]
    marked_figures: str


class Picking(base.Picking[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None = None) -> None:
        aimed_at = scene.foes.get(str(draft.get("target")))
        if aimed_at and not aimed_at.up and draft.get("ability", "attack") == "attack":
            draft = {"by": draft.get("by", "")}  # someone else was quicker, so the others are offered
        super().__init__(scene, sender, draft, marking, yet_to_act(scene))
        if draft.get("mode") == "orders" and self.can_propose:
            self.mode = "orders"

    @property
    def marked_figures(self) -> str:
        radius = self.marking.radius if self.marking else 0
        caught = (figure for square in self.marked for figure in space.caught(self.scene, square, radius))
        return listed(dict.fromkeys(figure.name for figure in caught))

    @property
    def then(self) -> str:
        """The address after an action. Dropping the pick lets the next foe come up by itself."""
        stays = self.actor and not (self.plan and self.plan.ends_turn)
        return f"?by={self.actor.id}" if stays and self.actor else "?"

    @property
    def after_approach(self) -> str:
        """A walk into reach leaves the action picked, and only its roll to make."""
        if not (self.plan and self.plan.way):
            return f"?by={self.actor.id}" if self.actor else "?"
        picks = {name: getattr(self.plan.act, name) for name in ("by", "ability", "target", "weapon")}
        return "?" + urlencode({name: value for name, value in picks.items() if value})

    def next_foe(self) -> Foe | None:
        return next((foe for foe in tactics.idle_foes(self.scene) if not foe.hidden), None)

    @property
    def attack(self) -> str:
        return "attack" if isinstance(self.actor, Hero) else "strike"

    @cached_property
    def plan(self) -> Plan | None:
        """An attack, unless another action has been picked."""
        if not (self.actor and self.acting):
            return None
        default = self.attack if costs.actions_left(self.scene, self.actor) else ""
        act = draft_act(self.scene, self.actor, self.draft, default)
        return plan_for(self.scene, act) if act else None

    @property
    def drafting(self) -> bool:
        """Has the viewer picked anything yet?"""
        return bool(self.plan and (self.draft.get("ability") or self.draft.get("target")))

    @cached_property
    def walk(self) -> Plan | None:
        """Where the actor can go, shown while nothing else wants a square."""
        if not (self.actor and self.acting and self.scene.board):
            return None
        if self.plan and not (self.plan.action.key == self.attack or self.plan.walks):
            return None
        return Plan(self.scene, Act(by=self.actor.id, ability="move"))

    @cached_property
    def buttons(self) -> list[Button]:
        if not (self.actor and self.acting):
            return []
        return buttons(self.scene, self.actor, (self.attack, "move", "check"))

    @cached_property
    def groups(self) -> dict[str, list[Button]]:
        names = ("urgent", "special", "plain", "barred")
        return {name: [button for button in self.buttons if button.group == name] for name in names}

    @cached_property
    def budget(self) -> dict[str, int]:
        if not (self.actor and self.acting):
            return {}
        return {
            "actions": costs.actions_left(self.scene, self.actor),
            "paces": movement.paces_left(self.scene, self.actor),
        }

    @property
    def idle_reason(self) -> str:
        """Why the viewer's figure has nothing to do."""
        actor = self.actor
        if actor is None or not self.running or actor in self.left:
            return ""
        if isinstance(actor, Hero) and actor.status == "dying":
            left = count(actor.bleed, "turn")
            return f"{actor.name} is dying, with {left} left. An adjacent ally can stabilise them."
        if not actor.up or incapacitated(actor):
            return f"{actor.name} is {incapacitated(actor) if actor.up else actor.status}."
        if actor.turn.ended:
            return f"{actor.name}’s turn has ended."
        return f"{actor.name} acts in the {PHASES[actor.phase]}."

    def token(self, figure: Figure) -> Token:
        return token_of(self.scene, figure, self.left, guide=self.sender.guide)

    @cached_property
    def squares(self) -> list[Square]:
        """Those that can be tapped."""
        if self.mode == "orders" and isinstance(foe := self.actor, Foe):
            return list(movement.routes(self.scene, foe, movement.paces_left(self.scene, foe)))
        aiming = self.plan if self.plan and self.plan.squares else self.walk
        return aiming.squares if aiming else []

    @property
    def overlay(self) -> Overlay:
        scene, plan = self.scene, self.plan
        if not (self.mapped and (board := scene.board)):
            return Overlay()
        radius = self.marking.radius if self.marking else 0
        area = plan.area if plan else [each for mark in self.marked for each in covered(board, mark, radius)]
        going = plan and (plan.approach or plan)
        proposed = self.proposal.orders if self.proposal else []
        orders, area = (
            [each.order for each in proposed],
            [*area, *(at for each in proposed for at in each.area)],
        )
        foes = told_apart([self.token(foe) for foe in scene.foes.values()]) if orders else []
        faces = {token.id: token.face for token in foes}
        paths = [arrows(each.foe.at, each.order.to, each.aims) for each in proposed]
        return Overlay(
            squares=self.squares,
            area=list(filter(board.holds, dict.fromkeys(area))),
            trail=[going.actor.at, *going.route.squares] if going and going.route and going.actor.at else [],
            ringed=self.ringed + ([going.act.to] if going and going.ready and going.act.to else []),
            targets=[each for each in plan.open_targets if each.figure.at] if plan else [],
            ghosts=[(order.to, faces[order.foe]) for order in orders if order.to],
            arrows=[arrow for each in paths for arrow in each],
            watched=[*self.ringed, far.at] if plan and (far := plan.far_target) and far.at else self.front,
        )

    # The Guide's desk

    @property
    def desk(self) -> Desk | None:
        return Desk.of(self) if self.sender.guide else None

    @property
    def bracket(self) -> str:
        return BRACKETS[bracket(party_level(self.scene.fighters()))]

    @property
    def rewards(self) -> str:
        return template_of(self.fight).rewards

    @property
    def standards_owed(self) -> int:
        return standards_owed(self.scene)

    @property
    def can_propose(self) -> bool:
        return self.sender.guide and self.running and bool(tactics.idle_foes(self.scene))

    @cached_property
    def proposal(self) -> Proposal | None:
        return propose(self.scene, self.draft) if self.mode == "orders" else None

    @property
    def lurking(self) -> list[Named]:
        """The hidden foes, once the phase waits for nobody else."""
        return [named(figure) for figure in self.left] if all(each.secret for each in self.left) else []

    @property
    def details(self) -> Details | None:
        if (actor := self.actor) is None:
            return None
        details = Details(
            speed=stats.speed(self.scene, actor),
            cover=actor.cover,
            phase=actor.phase,
            switches=switches(actor, "condition", "mark"),
        )
        if isinstance(actor, Hero):
            return details
        return replace(
            details,
            damage=stats.foe_damage(self.scene, replace(actor, true_name="")),
            reach=stats.foe_reach(actor),
            mod=TIERS[actor.tier].mod,
            traits=[(each.name, each.text) for each in traits_of(actor.tier, actor.role)],
            description=actor.description,
            tactics=actor.tactics,
            powers=[_power_view(self.scene, actor, each) for each in actor.powers],
            has_room=len(actor.powers) < MAX_POWERS,
        )


def _power_view(scene: Scene, foe: Foe, power: FoePower) -> PowerView:
    text, unready = powers.text_of(foe, power), powers.unready(scene, foe, power)
    return PowerView(power.name, power.limit, text, not power.at_will, unready)


def controls(scene: Scene, sender: Sender, draft: Given, marking: Marking | None) -> Controls:
    return Controls.of(Picking(scene, sender, draft, marking))
