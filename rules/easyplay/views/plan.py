"""An action being put together: what can be picked next, and what it would come to."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from rules.core.commands import Choice, Given
from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.easyplay.abilities.kinds import Action, Cost, find
from rules.easyplay.abilities.manoeuvres import dash_routes, route_of
from rules.easyplay.abilities.situations import Attack, Evasion, Use
from rules.easyplay.fight import costs
from rules.easyplay.fight.acts import Act, VettedAct, action_for, moment_of, usable_weapons, vet
from rules.easyplay.fight.aiming import TooFar, catchable, is_aimed_at, squares_for
from rules.easyplay.fight.attacks import prepare_attack
from rules.easyplay.fight.offers import offers_for
from rules.easyplay.foes import powers
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.gear import FISTS, in_hand, weapon_of
from rules.easyplay.heroes.inventory import item_rules
from rules.easyplay.names import ability_name, item_name
from rules.easyplay.state import Figure, Foe, Hero, Scene
from rules.easyplay.views.approach import closing_in, way_to
from rules.easyplay.wording import WORDING
from rules.fight.sightlines import covered
from rules.forecast.dryrun import DryRun
from rules.ground import grid, positions
from rules.ground.grid import Square
from rules.text.words import count
from rules.views.picks import Attempt, Candidate, Toggle, draft_values, toggled
from rules.views.things import Named, View, named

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


class Plan(Attempt[VettedAct]):
    def __init__(self, scene: Scene, act: Act) -> None:
        self.scene, self.act = scene, act
        self.actor = scene.figure(act.by)
        self.action = action = action_for(scene, self.actor, act.ability)
        self.name, self.text = ability_name(scene, self.actor, action), action.text
        self.takes_action = bool(action.cost.action)
        super().__init__(lambda: vet(scene, act))

    def _with(self, **changes: Any) -> "Plan":
        return Plan(self.scene, structs.replace(self.act, **changes))

    def best_armed(self) -> "Plan":
        """What was drawn for a shot stays in hand, so a plain attack goes back to a better blade."""
        hero, is_plain = self.actor, self.action.key == "attack" and self.act.target and not self.act.weapon
        if not (isinstance(hero, Hero) and is_plain) or self.short:
            return self
        reach = weapon_of(hero, in_hand(hero)).reach
        shorter = (i for i in usable_weapons(hero, self.action) if weapon_of(hero, i).reach < reach)
        trials = [self, *(self._with(weapon=item.id) for item in shorter if item is not FISTS)]
        return max(trials, key=lambda each: (each.chance or 0) * each.damage.total if each.damage else 0)

    @property
    def short(self) -> int:
        """Its reach, if only that, or a wall, keeps it from its target."""
        refusal = self.refusal
        return refusal.reach if isinstance(refusal, TooFar) and refusal.field == "target" else 0

    @property
    def throw(self) -> Throw | None:
        rolls = self.vetted.use.rolls if self.vetted else []
        return rolls[0].throw if rolls and rolls[0].hero.up else None

    @property
    def chance(self) -> int | None:
        """That the action comes off. For a foe, that is the hero failing to evade."""
        if not (self.vetted and self.throw and self.throw.chance is not None):
            return None
        roll = self.vetted.use.rolls[0]
        if isinstance(roll, Evasion):
            return 0 if roll.certain else 100 - self.throw.chance
        return self.throw.chance

    @property
    def damage(self) -> Number | None:
        rolls = self.vetted.use.rolls if self.vetted else []
        return rolls[0].damage if rolls and isinstance(rolls[0], Attack | Evasion) else None

    @property
    def cost(self) -> str:
        """Outside a fight, nobody counts Actions and Moves."""
        cost = self.action.cost
        return (cost if self.scene.in_fight(self.actor) else Cost(cost.pool, cost.points)).text

    @property
    def price(self) -> str:
        return costs.points_text(self.vetted.bill) if self.vetted else ""

    @property
    def target(self) -> Figure | None:
        return self.scene.heroes.get(self.act.target or "") or self.scene.foes.get(self.act.target or "")

    def _others(self) -> list[Figure]:
        everyone = self.scene.combatants() if self.scene.in_fight(self.actor) else self.scene.heroes.values()
        return [figure for figure in everyone if figure.in_play and not figure.secret]

    def _candidates(self, field: str) -> Iterator[Candidate]:
        if (aim := self.action.aim) is None:
            return
        blank = {"second": None, "to": None, "choice": "", "use": ()} if field == "target" else {}
        mine = getattr(self.act, field) or (self.actor.id if aim.who == "friend" else None)
        for figure in self._others():
            if is_aimed_at(self.actor, aim, figure) and (field == "target" or figure.id != self.act.target):
                trial, on = self._with(**blank, **{field: figure.id}).best_armed(), figure.id == mine
                futile = (not trial.why_not or bool(trial.short)) and not trial.helps
                walk = trial.way.cost if not futile and trial.way else 0
                yield Candidate(named(figure), trial.why_not, trial.chance, on, (), futile, walk)

    def why_no_target(self) -> str:
        """Empty as soon as one is found, in reach or a walk away."""
        reasons = []
        for each in self._candidates("target"):
            if each.paces_away or not (each.why_not or each.futile):
                return ""
            reasons.append(each.why_not)
        return (reasons[0] if len(reasons) == 1 else "") or "Nobody suitable is in reach."

    @property
    def helps(self) -> bool:
        """Would it do anything to its target? A choice with a warning would not."""
        if self.missing == "target" or (self.why_not and not self.short):
            return False  # an action's own functions take for granted a target that suits it
        action = self.action
        if action.helps:
            return action.helps(self._use())
        return not action.choices or any(not (c.why_not or c.warning) for c in action.choices(self._use()))

    @cached_property
    def targets(self) -> list[Candidate]:
        return list(self._candidates("target"))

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
        if self.act.target or self.open_targets or not (start := self.actor.at):
            return None
        if stats.speed(self.scene, self.actor).total <= 0:  # held fast, so there is no closing in
            return None
        squares = {each.figure.at: each.figure.id for each in self.targets if each.figure.at}
        nearest = min(squares, key=lambda at: grid.distance(start, at), default=None)
        return self.scene.figure(squares[nearest]) if nearest and self.routine else None

    @cached_property
    def way(self) -> grid.Route | None:
        """The walk after which the target is in reach: of the weapon in hand, or else of a longer one."""
        if not (self.short and self.target) or self.action.cost.move:
            return None
        return way_to(self.scene, self.actor, self.target, self._reaches())

    @property
    def reaches_by_walking(self) -> bool:
        return self.way is not None

    def _reaches(self) -> Iterator[int]:
        yield self.short
        if isinstance(hero := self.actor, Hero) and not self.act.weapon:
            for item in usable_weapons(hero, self.action):
                if weapon_of(hero, item).reach > self.short and (reach := self._with(weapon=item.id).short):
                    yield reach

    @cached_property
    def approach(self) -> "Plan | None":
        """What to do first about a target that is too far away."""
        if self.way:
            return Plan(self.scene, Act(by=self.actor.id, ability="move", to=self.way.squares[-1]))
        act = (
            closing_in(self.scene, self.actor, self.target, self.short)
            if self.short and self.target
            else None
        )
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
        return list(self._candidates("second")) if self.action.two_foes and self.act.target else []

    @cached_property
    def pickable(self) -> list[Candidate]:
        """With no map, those that can be said to be caught."""
        if positions.mapped(self.scene, self.actor) or not (self.action.area or self.action.picks_foes):
            return []
        picked = self.act.picked
        able = [figure for figure in self._others() if catchable(self.action.area, figure)]
        return [Candidate(named(f), "", on=f.id in picked, picked=toggled(picked, f.id)) for f in able]

    def _use(self) -> Use:
        weapons = usable_weapons(self.actor, self.action) if isinstance(self.actor, Hero) else []
        weapon = min(weapons, key=lambda item: item.id != self.act.weapon, default=None)
        target = self.target if self.action.aim else None
        return Use(scene=self.scene, actor=self.actor, target=target or self.actor, weapon=weapon)

    @cached_property
    def squares(self) -> list[Square]:
        if self.action.key == "dash":
            return [] if self._with(to=None).why_not else list(dash_routes(self.scene, self.actor))
        wants = (self.action.area or self.action.squares) and positions.mapped(self.scene, self.actor)
        if not wants or (blank := self._with(to=None)).why_not or blank.missing == "target":
            return []
        return squares_for(self._use(), self.action)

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
        if not self.action.choices or (blank := self._with(choice="")).why_not or blank.missing != "choice":
            return []
        return list(self.action.choices(self._use()))

    @cached_property
    def weapons(self) -> list[Choice]:
        """Those that reach the target, now or after a walk, since a sword may be worth one."""
        hero, foe = self.actor, self.target
        if not (isinstance(hero, Hero) and isinstance(foe, Foe)):
            return []
        choices: dict[str, Choice] = {}
        for item in usable_weapons(hero, self.action):
            trial, name = self._with(weapon=item.id, use=()), item_name(self.scene, item)
            if trial.way:
                damage = prepare_attack(self.scene, hero, foe, item).damage.total
                brief = f"{damage} damage, {count(trial.way.cost, 'pace')} first"
            elif trial.why_not:
                continue
            else:
                brief = f"{trial.damage.total} damage" if trial.damage else ""
            choices.setdefault(name, Choice(item.id, name, item_rules(self.scene, item.kind), brief))
        return list(choices.values())

    @property
    def weapon(self) -> str:
        return self.vetted.use.weapon.id if self.vetted and self.vetted.use.weapon else self.act.weapon

    @cached_property
    def toggles(self) -> list[Toggle]:
        if not isinstance(self.actor, Hero):
            return []
        bare = self.vetted or self._with(use=()).vetted
        if not bare and self.missing != "use":
            return []
        moments = [moment_of(roll) for roll in bare.use.rolls[:1]] if bare else []
        toggles = []
        for offer in offers_for(self.actor, self.action.key, *moments):
            on, other = offer.key in self.act.use, self._with(use=toggled(self.act.use, offer.key))
            same = other.chance == self.chance and other.damage == self.damage and not offer.spares_action
            name = ability_name(self.scene, self.actor, offer)
            why_not = "" if on else other.why_not
            warning = "Would change nothing" if same and self.vetted and other.vetted else ""
            toggles.append(Toggle(name, offer.cost.text, offer.text, on, other.act.use, why_not, warning))
        return toggles


def plan_for(scene: Scene, act: Act) -> Plan:
    """A choice of one is made for the player."""
    plan = Plan(scene, act).best_armed()
    if plan.missing == "target" and not plan.routine:
        able = [*plan.open_targets, *plan.targets_a_walk_away]
        if len(able) == 1:
            plan = Plan(scene, act := structs.replace(act, target=able[0].figure.id))
    only = [choice for choice in plan.choices if not choice.why_not] if plan.missing == "choice" else []
    return Plan(scene, structs.replace(act, choice=only[0].value)) if len(only) == 1 else plan
