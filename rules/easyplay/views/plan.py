"""An action being put together: what can be picked next, and what it would come to."""

from functools import cached_property

import msgspec
from msgspec import structs

from rules.core.commands import Choice, Given
from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.easyplay.abilities.kinds import Action, Cost, find
from rules.easyplay.abilities.manoeuvres import dash_routes, route_of
from rules.easyplay.fight import costs
from rules.easyplay.fight.acts import Act, moment_of
from rules.easyplay.fight.aiming import squares_for
from rules.easyplay.fight.offers import offers_for
from rules.easyplay.foes import powers
from rules.easyplay.names import ability_name
from rules.easyplay.state import Figure, Hero, Scene
from rules.easyplay.views.approach import closing_in, way_into_reach
from rules.easyplay.views.targets import candidates, catchables, to_close_in_on
from rules.easyplay.views.trial import Trial
from rules.easyplay.views.weapons import best_armed, weapon_choices
from rules.easyplay.wording import WORDING
from rules.fight.sightlines import covered
from rules.forecast.dryrun import DryRun
from rules.ground import grid, positions
from rules.ground.grid import Square
from rules.views.picks import Candidate, Toggle, draft_values, toggled
from rules.views.things import Named, View

DRAFT_FIELDS = ("ability", "target", "second", "picked", "to", "choice", "weapon", "use", "edge")
GOOD_ROLL = 19  # the best that is no critical hit


def draft_act(scene: Scene, actor: Figure, draft: Given, default: str = "") -> Act | None:
    """The Act that a page's address describes, if it describes one."""
    values = draft_values(draft, DRAFT_FIELDS, lists=("use", "picked"))
    values |= {"by": actor.id, "ability": values.get("ability", default)}
    try:
        act = msgspec.convert(values, Act)
    except msgspec.ValidationError:
        return None
    return (
        act
        if act.ability in powers.actions(scene, actor) or isinstance(find(scene, act.ability), Action)
        else None
    )


class Approach(View, frozen=True):
    name: str
    act: Act
    ready: bool
    takes_action: bool
    warnings: list[str]


class Odds(View, frozen=True):
    act: Act
    chance: int | None
    why_not: str


class PlanView(View, frozen=True):
    name: str
    text: str
    cost: str
    act: Act
    routine: bool
    aims: bool
    target: Named | None
    open_targets: list[Candidate]
    targets_a_walk_away: list[Candidate]
    far_target: Named | None
    seconds: list[Candidate]
    pickable: list[Candidate]
    choices: list[Choice]
    toggles: list[Toggle]
    weapons: list[Choice]
    weapon: str
    grants: list[tuple[str, bool, str | None]]
    # What it would come to
    ready: bool
    problem: str
    missing: str
    approach: Approach | None
    reaches_by_walking: bool
    damage: Number | None
    throw: Throw | None
    chance: int | None
    price: str
    paces: int
    caught: list[Named] | None
    outlook: str
    warnings: list[str]
    rolls_itself: bool
    ends_turn: bool


class Plan(Trial):
    """A trial, with all that a page offers beside it."""

    @property
    def name(self) -> str:
        return ability_name(self.scene, self.actor, self.action)

    @property
    def text(self) -> str:
        return self.action.text

    @property
    def takes_action(self) -> bool:
        return bool(self.action.cost.action)

    @property
    def cost(self) -> str:
        """Outside a fight, nobody counts Actions and Moves."""
        cost = self.action.cost
        return (cost if self.scene.in_fight(self.actor) else Cost(cost.pool, cost.points)).text

    @property
    def price(self) -> str:
        return costs.points_text(self.vetted.bill) if self.vetted else ""

    @cached_property
    def targets(self) -> list[Candidate]:
        return list(candidates(self, "target"))

    @property
    def aims(self) -> bool:
        return bool(self.targets)

    @property
    def open_targets(self) -> list[Candidate]:
        return [each for each in self.targets if not (each.why_not or each.futile)]

    @property
    def targets_a_walk_away(self) -> list[Candidate]:
        return sorted((each for each in self.targets if each.paces_away), key=lambda each: each.paces_away)

    @cached_property
    def far_target(self) -> Figure | None:
        """The nearest of those who are out of reach. A phone's window may show none of them."""
        wants_one = self.routine and not (self.act.target or self.open_targets)
        return to_close_in_on(self, self.targets) if wants_one else None

    @cached_property
    def way(self) -> grid.Route | None:
        return way_into_reach(self)

    @property
    def reaches_by_walking(self) -> bool:
        return self.way is not None

    @cached_property
    def approach(self) -> "Plan | None":
        """What to do first about a target that is too far away."""
        act = Act(by=self.actor.id, ability="move", to=self.way.squares[-1]) if self.way else closing_in(self)
        return Plan(self.scene, act) if act else None

    @property
    def routine(self) -> bool:
        """A plain attack or move, which needs no explaining."""
        return self.action.key in ("attack", "strike", "move")

    @property
    def walks(self) -> bool:
        return self.action.key in ("move", "dash")

    @property
    def rolls_itself(self) -> bool:
        return self.throw is not None and isinstance(self.actor, Hero)

    @property
    def ends_turn(self) -> bool:
        """A foe's last attack ends its turn, which spares the Guide a tap."""
        return self.action.key in ("strike", *powers.KEYS) and costs.actions_left(self.scene, self.actor) == 1

    @property
    def grants(self) -> list[tuple[str, bool, str | None]]:
        """The Guide's two switches: each one's name, whether it is on, and what a tap sets."""
        edge = self.act.edge
        return [(way, edge == way, None if edge == way else way) for way in ("advantage", "disadvantage")]

    @property
    def outlook(self) -> str:
        return self.action.outlook(self.vetted.use) if self.vetted and self.action.outlook else ""

    @property
    def warnings(self) -> list[str]:
        """The harm that it would do beside what is meant, if it came off."""
        if not self.vetted:
            return []
        trial = DryRun(self.scene, GOOD_ROLL)
        trial.run(structs.replace(self.act, end=False))
        found, aimed_at = [], {self.act.target, self.act.second} - {None}
        for event in WORDING.lines(trial.facts):
            guard = self.scene.foes.get(event.who or "")
            if event.kind == "ability" and event.whom in aimed_at and guard and not guard.true_name:
                found.append(f"{guard.name} {'would' if self.scene.board else 'may'} take the hit.")
            elif event.kind in ("damage", "down", "death") and event.whom:
                victim = self.scene.figure(event.whom)
                if type(victim) is type(self.actor):
                    cause = f"{event.number.parts[0].label}: " if event.number else ""
                    found.append(cause + event.text)
        return found

    @cached_property
    def seconds(self) -> list[Candidate]:
        return list(candidates(self, "second")) if self.action.two_foes and self.act.target else []

    @cached_property
    def pickable(self) -> list[Candidate]:
        return catchables(self)

    @cached_property
    def squares(self) -> list[Square]:
        if self.action.key == "dash":
            return [] if self.but(to=None).why_not else list(dash_routes(self.scene, self.actor))
        wants = (self.action.area or self.action.squares) and positions.mapped(self.scene, self.actor)
        if not wants or (blank := self.but(to=None)).why_not or blank.missing == "target":
            return []
        return squares_for(self.use(), self.action)

    @property
    def area(self) -> list[Square]:
        to = self.vetted.use.to if self.vetted else None
        return covered(self.scene.board, to, self.action.area.radius) if to and self.action.area else []

    @property
    def route(self) -> grid.Route | None:
        if self.vetted and self.action.key == "dash" and self.act.to:
            return dash_routes(self.scene, self.actor).get(self.act.to)
        return route_of(self.vetted.use) if self.vetted and self.action.key == "move" else None

    @property
    def paces(self) -> int:
        return self.route.cost if self.route else 0

    @property
    def caught(self) -> list[Figure] | None:
        return self.vetted.use.picked if self.vetted and self.action.area else None

    @cached_property
    def choices(self) -> list[Choice]:
        if not self.action.choices or (blank := self.but(choice="")).why_not or blank.missing != "choice":
            return []
        return list(self.action.choices(self.use()))

    @cached_property
    def weapons(self) -> list[Choice]:
        return weapon_choices(self)

    @property
    def weapon(self) -> str:
        return self.vetted.use.weapon.id if self.vetted and self.vetted.use.weapon else self.act.weapon

    @cached_property
    def toggles(self) -> list[Toggle]:
        if not isinstance(self.actor, Hero):
            return []
        bare = self.vetted or self.but(use=()).vetted
        if not bare and self.missing != "use":
            return []
        moments = [moment_of(roll) for roll in bare.use.rolls[:1]] if bare else []
        toggles = []
        for offer in offers_for(self.actor, self.action.key, *moments):
            on, other = offer.key in self.act.use, self.but(use=toggled(self.act.use, offer.key))
            same = other.chance == self.chance and other.damage == self.damage and not offer.spares_action
            name = ability_name(self.scene, self.actor, offer)
            why_not = "" if on else other.why_not
            warning = "Would change nothing" if same and self.vetted and other.vetted else ""
            toggles.append(Toggle(name, offer.cost.text, offer.text, on, other.act.use, why_not, warning))
        return toggles


def plan_for(scene: Scene, act: Act) -> Plan:
    """A choice of one is made for the player."""
    plan = best_armed(Plan(scene, act))
    if plan.missing == "target" and not plan.routine:
        able = [*plan.open_targets, *plan.targets_a_walk_away]
        if len(able) == 1:
            plan = Plan(scene, act := structs.replace(act, target=able[0].figure.id))
    only = [choice for choice in plan.choices if not choice.why_not] if plan.missing == "choice" else []
    return Plan(scene, structs.replace(act, choice=only[0].value)) if len(only) == 1 else plan
