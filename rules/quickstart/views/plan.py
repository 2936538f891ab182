"""An action being put together: what can be picked next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from rules.core.commands import Choice, Given
from rules.core.modifiers import Number
from rules.ground.grid import Square
from rules.ground.positions import mapped
from rules.quickstart.abilities.kinds import CATALOGUE, Action, offers_of
from rules.quickstart.abilities.situations import Use
from rules.quickstart.fight import attacks, movement
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.limits import LIMITS, uses_left
from rules.quickstart.fight.position import gap, opposed
from rules.quickstart.fight.vetting import SECONDARY, action_of, is_aimed_at
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.weapons import describe
from rules.quickstart.state import Figure, Hero, Scene, Weapon
from rules.quickstart.views.preview import Bearing, Preview
from rules.text.words import signed
from rules.views.picks import Candidate, Toggle, draft_values, toggled
from rules.views.things import Named, View, named

DRAFT_FIELDS = ("ability", "target", "second", "picked", "to", "choice", "weapon", "use", "flip")


class Row(View, frozen=True):
    """The offers of which an attack takes one."""

    name: str
    toggles: list[Toggle]


class PlanView(View, frozen=True):
    name: str
    text: str
    act: Act
    armed: bool
    aims: bool
    target: Named | None
    open_targets: list[Candidate]
    why_no_target: str
    seconds: list[Candidate]
    pickable: list[Candidate]
    choices: list[Choice]
    weapons: list[Choice]
    rows: list[Row]
    toggles: list[Toggle]
    as_secondary: Toggle | None
    # What it would come to
    ready: bool
    problem: str
    missing: str
    to_hit: Number | None
    defense: tuple[str, Number] | None
    chance: int | None
    damage: str
    riders: list[str]
    distance: str
    cost: str
    bearings: list[Bearing]
    warnings: list[str]
    provokes: bool
    safe_step: bool


class Plan(Preview):
    def _with(self, **changes: Any) -> "Plan":
        return Plan(self.scene, structs.replace(self.act, **changes))

    def _others(self) -> list[Figure]:
        everyone = self.scene.combatants() if self.scene.in_fight(self.actor) else self.scene.heroes.values()
        figures = [figure for figure in everyone if figure.in_play and not figure.secret]
        if not self.action.armed:  # oneself, then friends by need
            heals = self.action.aim == "friend"
            return sorted(
                figures,
                key=lambda f: (f is not self.actor, opposed(f, self.actor), not (f.up or heals), f.hp),
            )
        return sorted(figures, key=lambda figure: (not figure.up, gap(self.scene, self.actor, figure) or 0))

    def trials(self) -> Iterator[tuple[Figure, "Plan"]]:
        """This action on each whom it could be aimed at, with nothing else picked."""
        blank = structs.replace(self.act, second=None, use=(), flip=(), weapon="")
        weapons = _by_preference(self.scene, blank) if self.action.armed else []
        for figure in self._others():
            if is_aimed_at(self.actor, self.action, figure):
                yield figure, plan_for(self.scene, structs.replace(blank, target=figure.id), weapons)

    @cached_property
    def targets(self) -> list[Candidate]:
        mine = self.act.target or (self.actor.id if self.action.aim == "friend" else None)
        return [
            Candidate(named(f), trial.why_not, trial.chance, on=f.id == mine, note=_health(f))
            for f, trial in self.trials()
        ]

    @property
    def open_targets(self) -> list[Candidate]:
        """The likely ones. An unconscious enemy, or one to heal, is picked on the map or in the list."""

        def likely(figure: Figure) -> bool:
            action = self.action
            if action.armed:
                return figure.up
            if opposed(self.actor, figure) or (action.heals and figure.hp >= figure.max_hp):
                return False
            return not action.helps or action.helps(self.scene, figure)

        able = {each.figure.id: each for each in self.targets if not each.why_not}
        return [
            each for key, each in able.items() if key == self.act.target or likely(self.scene.figure(key))
        ]

    @property
    def why_no_target(self) -> str:
        """For an attack, what keeps it from the nearest who stands."""
        if not self.action.armed:
            return "Nobody in reach needs it."
        reasons = (each.why_not for each in self.targets if self.scene.figure(each.figure.id).up)
        return next(reasons, "No enemy is in sight.")

    def _wants(self, field: str) -> bool:
        return any(each.key in self.act.use and each.wants == field for each in offers_of(self.actor))

    @cached_property
    def seconds(self) -> list[Candidate]:
        others = [f for f in self._others() if opposed(f, self.actor) and f is not self.target]
        return [
            Candidate(named(figure), self._with(second=figure.id).why_not, on=figure.id == self.act.second)
            for figure in (others if self._wants("second") else ())
        ]

    @cached_property
    def pickable(self) -> list[Candidate]:
        """With no map, the others who can be said to be caught."""
        if mapped(self.scene, self.actor) or not self._wants("picked"):
            return []
        picked, others = self.act.picked, (f for f in self._others() if f not in (self.actor, self.target))
        foes_first = sorted(others, key=lambda figure: not opposed(figure, self.actor))
        return [Candidate(named(f), "", on=f.id in picked, picked=toggled(picked, f.id)) for f in foes_first]

    @cached_property
    def squares(self) -> list[Square]:
        if not self.action.goes or (self._with(to=None) if self.act.to else self).missing != "to":
            return []
        return list(movement.stops(self.scene, self.actor, self.action.goes(self.actor)))

    @property
    def safe_step(self) -> bool:
        """Would a 5 ft step get there unprovoked?"""
        return bool(self.provoked and self.action.goes and self._with(ability="step").vetted)

    @cached_property
    def choices(self) -> list[Choice]:
        if not self.action.choices or self._with(choice="").missing != "choice":
            return []
        return list(self.action.choices(Use(scene=self.scene, actor=self.actor, target=self.actor)))

    @cached_property
    def weapons(self) -> list[Choice]:
        choices = []
        for weapon in stats.weapons(self.scene, self.actor).values() if self.armed and self.target else ():
            if weapon.kind == "melee" or not self.action.rushes:
                trial = plan_for(self.scene, structs.replace(self.act, weapon=weapon.key, use=(), flip=()))
                odds = f"{trial.chance}%" if trial.chance is not None else ""
                dice = str(trial.shot.dice) if trial.shot else weapon.damage
                brief = " · ".join(
                    filter(None, [odds, dice, uses_left(self.actor, weapon.key, weapon.limit)])
                )
                choices.append(Choice(weapon.key, weapon.name, describe(weapon), brief, trial.why_not))
        return sorted(choices, key=lambda choice: bool(choice.why_not))

    @cached_property
    def _weapon(self) -> Weapon | None:
        """Once there is a target to use it on."""
        armed = self.target and self.action.armed
        return stats.weapons(self.scene, self.actor).get(self.act.weapon) if armed else None

    @cached_property
    def rows(self) -> list[Row]:
        weapon, use, rows = self._weapon, self.act.use, defaultdict(list)
        offers = [each for each in offers_of(self.actor) if each.take and weapon and each.suits(weapon)]
        for offer in offers:
            rivals = {each.key for each in offers if each.group == offer.group and each is not offer}
            other = self._with(use=toggled(tuple(key for key in use if key not in rivals), offer.key))
            on, brief = offer.key in use, offer.brief or LIMITS[offer.limit].text
            why_not = "" if on else other.why_not
            text = "" if offer.usual else offer.text  # the forecast's numbers say all that it does
            rows[offer.group].append(Toggle(offer.name, brief, text, on, other.act.use, why_not))
        return [Row(name, toggles) for name, toggles in rows.items()]

    @cached_property
    def as_secondary(self) -> Toggle | None:
        weapon, use = self._weapon, self.act.use
        if not (weapon and self.actor.turn.standard) or self.action.rushes:
            return None
        if SECONDARY in weapon.traits or LIMITS[weapon.limit].standard:
            return None
        penalty = signed(-attacks.secondary_penalty(self.scene, weapon))
        text = "It takes the secondary action, and keeps the standard one."
        return Toggle("As secondary", f"{penalty} to hit", text, SECONDARY in use, toggled(use, SECONDARY))

    @property
    def toggles(self) -> list[Toggle]:
        return [*(each for row in self.rows for each in row.toggles), *filter(None, [self.as_secondary])]


def _health(figure: Figure) -> str:
    if not isinstance(figure, Hero):
        return ""
    return f"{figure.hp} / {figure.max_hp} HP" if figure.up else "Unconscious"


def _only_secondary(scene: Scene, act: Act) -> bool:
    return not scene.figure(act.by).turn.standard and not action_of(act.ability).rushes


def _by_preference(scene: Scene, act: Act) -> list[Weapon]:
    """Nothing limited is spent while something else will do, and what was grown is meant for use."""
    actor, secondary = scene.figure(act.by), _only_secondary(scene, act)
    return sorted(
        stats.weapons(scene, actor).values(),
        key=lambda w: (secondary != (SECONDARY in w.traits), bool(w.limit), not w.damage, w in actor.weapons),
    )


def plan_for(scene: Scene, act: Act, weapons: Sequence[Weapon] = ()) -> Plan:
    """Fills in the obvious: the first of `weapons` that works, its usual offers, and the action left."""
    if not action_of(act.ability).armed:
        plan = Plan(scene, act)
        only = [choice for choice in plan.choices if not choice.why_not] if plan.missing == "choice" else []
        return Plan(scene, structs.replace(act, choice=only[0].value)) if len(only) == 1 else plan
    bare = (SECONDARY,) if _only_secondary(scene, act) else ()
    if bare and SECONDARY not in act.use:
        act = structs.replace(act, use=(*act.use, SECONDARY))
    for weapon in () if act.weapon else weapons or _by_preference(scene, act):
        trial = _as_usual(scene, structs.replace(act, use=bare, weapon=weapon.key))
        if not trial.why_not:
            return trial if act.use == bare else _as_usual(scene, structs.replace(act, weapon=weapon.key))
    return _as_usual(scene, act)


def _as_usual(scene: Scene, act: Act) -> Plan:
    """With the usual offer of each group from which none is picked."""
    actor = scene.figure(act.by)
    offers = offers_of(actor) if act.target else []
    picked = {each.group for each in offers if each.key in act.use}
    usual = [each for each in offers if each.usual and each.group not in picked]
    if usual and (weapon := stats.weapons(scene, actor).get(act.weapon)):
        act = structs.replace(act, use=(*act.use, *(each.key for each in usual if each.suits(weapon))))
    return Plan(scene, act)


def draft_act(actor: Figure, draft: Given, default: str = "", *, guide: bool = False) -> Act | None:
    """The Act that a page's address describes, if it describes one."""
    values = draft_values(draft, DRAFT_FIELDS, lists=("use", "picked", "flip"))
    values |= {"by": actor.id, "ability": values.get("ability", default), "asks": not guide, "wary": True}
    try:
        act = msgspec.convert(values, Act)
    except msgspec.ValidationError:
        return None
    return act if isinstance(CATALOGUE.get(act.ability), Action) else None
