"""An action being put together: what can be picked next, and what it would come to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from rules import grid
from rules.commands import Choice, Given
from rules.grid import Square
from rules.ground import barred, mapped
from rules.modifiers import Number
from rules.pages.picks import Button, Candidate, Toggle, draft_values, toggled
from rules.pages.trial import Trial
from rules.quickstart import attacks, movement, stats
from rules.quickstart.abilities import CATALOGUE, COSTS, Ability, Action, offers_of
from rules.quickstart.acts import Act
from rules.quickstart.limits import LIMITS, left_today
from rules.quickstart.position import gap, opposed
from rules.quickstart.situations import Shot, Use
from rules.quickstart.state import DEFENSES, FEET, Figure, Hero, Scene, Weapon
from rules.quickstart.vetting import SECONDARY, Deed, action_of, applies, is_aimed_at, vet
from rules.quickstart.weapons import INFLICTIONS, describe
from rules.words import listed, signed

DRAFT_FIELDS = ("ability", "target", "second", "picked", "to", "choice", "weapon", "use", "flip")


def limit_text(figure: Figure, thing: Ability | Weapon) -> str:
    limit = LIMITS[thing.limit]
    if limit.daily and isinstance(figure, Hero):
        return f"{limit.text}: {left_today(figure, thing.key, limit)} left"
    return limit.text


def cost_text(figure: Figure, ability: Ability, *, timed: bool = True) -> str:
    action = COSTS[ability.cost] * (timed and ability.cost != "free")
    price = ability.brief * isinstance(ability, Action)
    return " · ".join(filter(None, [action, price, limit_text(figure, ability)]))


@dataclass
class Row:
    """The offers of which an attack takes one."""

    name: str
    toggles: list[Toggle]


@dataclass
class Bearing:
    """A circumstance of an attack, and the overrulings once it is toggled."""

    name: str
    value: str
    on: bool
    overruled: bool
    flip: tuple[str, ...]


class Plan(Trial[Deed]):
    def __init__(self, scene: Scene, act: Act) -> None:
        self.scene, self.act = scene, act
        self.actor, self.action = scene.figure(act.by), action_of(act.ability)
        self.name = self.action.name
        super().__init__(lambda: vet(scene, act))

    def _with(self, **changes: Any) -> "Plan":
        return Plan(self.scene, structs.replace(self.act, **changes))

    @property
    def shot(self) -> Shot | None:
        return self.deed.use.shot if self.deed else None

    @cached_property
    def aimed(self) -> attacks.Aimed | None:
        if not (self.shot and self.deed):
            return None
        start = self.actor.at
        self.actor.at = self.path[-1] if self.path else start  # a charge strikes from its end
        aimed = attacks.aim(self.shot, self.shot.target)
        self.actor.at = start
        return aimed

    @property
    def chance(self) -> int | None:
        return self.aimed.throw.chance if self.aimed else None

    @property
    def target(self) -> Figure | None:
        return self.scene.heroes.get(self.act.target or "") or self.scene.foes.get(self.act.target or "")

    @property
    def defense(self) -> tuple[str, Number] | None:
        shot = self.shot
        return (
            (DEFENSES[shot.against], stats.defense(self.scene, shot.target, shot.against)) if shot else None
        )

    @property
    def damage(self) -> str:
        shot, aimed = self.shot, self.aimed
        if not (shot and aimed and shot.dice.number):
            return ""
        exploit = f" + {shot.exploit_dice}d{shot.weapon.exploit} exploit" * aimed.exploits
        armor = attacks.armor_against(shot, shot.target)
        return f"{shot.dice}{exploit}{f' − {armor} armour' * bool(armor)}"

    @property
    def riders(self) -> list[str]:
        """What a hit does besides its damage."""
        if not (self.shot and self.aimed):
            return []
        expose, inflicts = self.shot.expose * (not self.aimed.shielded), self.shot.weapon.inflicts
        exposes = "Exposes" if expose == 1 else f"Exposes on {expose}" * bool(expose)
        return [each for each in (exposes, INFLICTIONS[inflicts] * bool(inflicts)) if each]

    @property
    def cost(self) -> str:
        if not (self.deed and self.deed.cost):
            return ""
        traded = self.deed.cost == "secondary" and not self.actor.turn.secondary
        return "Standard, as a secondary" if traded else COSTS[self.deed.cost]

    @property
    def bearings(self) -> list[Bearing]:
        flip = self.act.flip
        return [
            Bearing(
                each.name,
                signed(each.value) * bool(each.value),
                each.on,
                each.key in flip,
                toggled(flip, each.key),
            )
            for each in (self.aimed.circumstances if self.aimed else ())
        ]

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
        return [Candidate(f, trial.why_not, trial.chance, on=f.id == mine) for f, trial in self.trials()]

    @property
    def open_targets(self) -> list[Candidate]:
        """The unconscious are attacked by picking them on the map or in the list."""
        shown = (each for each in self.targets if each.figure.up or not self.action.armed or each.on)
        return [each for each in shown if not each.why_not]

    def _wants(self, field: str) -> bool:
        return any(each.key in self.act.use and each.wants == field for each in offers_of(self.actor))

    @cached_property
    def seconds(self) -> list[Candidate]:
        others = [f for f in self._others() if opposed(f, self.actor) and f is not self.target]
        return [
            Candidate(figure, self._with(second=figure.id).why_not, on=figure.id == self.act.second)
            for figure in (others if self._wants("second") else ())
        ]

    @cached_property
    def pickable(self) -> list[Candidate]:
        """With no map, the others who can be said to be caught."""
        if mapped(self.scene, self.actor) or not self._wants("picked"):
            return []
        picked, others = self.act.picked, (f for f in self._others() if f not in (self.actor, self.target))
        return [Candidate(f, "", on=f.id in picked, picked=toggled(picked, f.id)) for f in others]

    @cached_property
    def squares(self) -> list[Square]:
        if not self.action.goes or (self._with(to=None) if self.act.to else self).missing != "to":
            return []
        return list(movement.reach(self.scene, self.actor, self.action.goes(self.actor)).stops())

    @property
    def path(self) -> tuple[Square, ...]:
        return self.deed.use.path if self.deed else ()

    @property
    def distance(self) -> str:
        return f"{len(self.path) * FEET}\N{NO-BREAK SPACE}ft" if self.path else ""

    @property
    def provoked(self) -> list[Figure]:
        provokes = self.deed and self.action.provokes
        return movement.provoked(self.scene, self.actor, self.path) if provokes else []

    @property
    def safe_step(self) -> bool:
        """Would a 5 ft step get there unprovoked?"""
        return bool(self.provoked and self.action.goes and self._with(ability="step").deed)

    @property
    def warnings(self) -> list[str]:
        found, shot = [], self.shot
        if self.deed and self.action.heals and (patient := self.deed.use.target).hp >= patient.max_hp:
            found.append(f"{patient.name} is at full HP.")
        if met := self.provoked:
            found.append(f"Provokes an attack of opportunity from {listed(each.name for each in met)}.")
        if shot and (friends := [each.name for each in shot.others if not opposed(each, self.actor)]):
            found.append(f"Also attacks {listed(friends)}.")
        if shot and not self.path and (start := self.actor.at) and shot.target.at:
            line = grid.line(start, shot.target.at)
            if any(barred(self.scene, a, b) for a, b in zip([start, *line], line, strict=False)):
                found.append("A wall is in the way: the Guide says whether it stops the attack.")
        return found

    @cached_property
    def choices(self) -> list[Choice]:
        if not self.action.choices or self._with(choice="").missing != "choice":
            return []
        return list(self.action.choices(Use(scene=self.scene, actor=self.actor, target=self.actor)))

    @cached_property
    def weapons(self) -> list[Choice]:
        choices = []
        for weapon in stats.weapons(self.scene, self.actor).values() if self.action.armed else ():
            if weapon.kind == "melee" or not self.action.rushes:
                trial = plan_for(self.scene, structs.replace(self.act, weapon=weapon.key, use=(), flip=()))
                odds = f"{trial.chance}%" if trial.chance is not None else ""
                limit, left = LIMITS[weapon.limit], ""
                if limit.daily and isinstance(self.actor, Hero):
                    left = f"{left_today(self.actor, weapon.key, limit)} left"
                brief = " · ".join(
                    filter(None, [odds, str(trial.shot.dice) if trial.shot else weapon.damage, left])
                )
                detail = describe(weapon)
                choices.append(Choice(weapon.key, weapon.name, detail, brief, trial.why_not))
        return sorted(choices, key=lambda choice: bool(choice.why_not))

    @cached_property
    def toggles(self) -> list[Toggle]:
        weapon, use = stats.weapons(self.scene, self.actor).get(self.act.weapon), self.act.use
        if not (weapon and self.target and self.action.armed):
            return []
        offers, toggles = [each for each in offers_of(self.actor) if each.take and each.suits(weapon)], []
        for offer in offers:
            rivals = {each.key for each in offers if each.group == offer.group and each is not offer}
            other = self._with(use=toggled(tuple(key for key in use if key not in rivals), offer.key))
            on = offer.key in use
            brief = limit_text(self.actor, offer) or offer.brief
            toggles.append(
                Toggle(offer.name, brief, offer.text, on, other.act.use, "" if on else other.why_not)
            )
        either = not (SECONDARY in weapon.traits or LIMITS[weapon.limit].standard or self.action.rushes)
        if self.actor.turn.standard and either:
            text = "Attack with the secondary action, at a penalty, and keep the standard one."
            toggles.append(
                Toggle("As secondary", "At a penalty", text, SECONDARY in use, toggled(use, SECONDARY))
            )
        return toggles

    @property
    def rows(self) -> list[Row]:
        groups = {each.name: each.group for each in offers_of(self.actor)}
        rows: list[Row] = []
        for toggle in self.toggles:
            name = groups.get(toggle.name, rows[0].name if rows else "action")
            if row := next((each for each in rows if each.name == name), None):
                row.toggles.append(toggle)
            else:
                rows.append(Row(name, [toggle]))
        return rows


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
    """Fills in the obvious: the first of `weapons` that works, and the action that is left."""
    if not action_of(act.ability).armed:
        plan = Plan(scene, act)
        only = [choice for choice in plan.choices if not choice.why_not] if plan.missing == "choice" else []
        return Plan(scene, structs.replace(act, choice=only[0].value)) if len(only) == 1 else plan
    bare = (SECONDARY,) * _only_secondary(scene, act)
    if bare and SECONDARY not in act.use:
        act = structs.replace(act, use=(*act.use, SECONDARY))
    for weapon in () if act.weapon else weapons or _by_preference(scene, act):
        trial = Plan(scene, structs.replace(act, use=bare, weapon=weapon.key))
        if not trial.why_not:
            return trial if act.use == bare else Plan(scene, structs.replace(act, weapon=weapon.key))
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


def buttons(scene: Scene, actor: Figure, leave_out: tuple[str, ...] = ()) -> list[Button]:
    found = []
    for action in CATALOGUE.values():
        if isinstance(action, Action) and action.key not in leave_out and applies(scene, actor, action):
            plan = plan_for(scene, Act(by=actor.id, ability=action.key))
            reason = plan.why_not
            if plan.missing == "target" and all(trial.why_not for _, trial in plan.trials()):
                reason = plan.targets[0].why_not if plan.targets else "There is nobody to use it on."
            urgent = action.key == "posture" and actor.posture == "prone"
            group = "barred" if reason else "urgent" if urgent else "special" if action.owner else "plain"
            cost = cost_text(actor, action, timed=scene.in_fight(actor)) or "Free"
            found.append(Button(action.key, action.name, action.text, cost, reason, group))
    return found
