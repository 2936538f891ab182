"""Learns what an ability does by playing it on a stage, once for each way that its rolls can fall.

So the tactics name no talent: a new one, or a campaign's own, is weighed by what its code really does.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.core.dice import Roll, Throw
from rules.core.play import Play
from rules.core.questions import Answer, Question
from rules.core.refusal import Refusal
from rules.easyplay.abilities.kinds import Action, Offer
from rules.easyplay.fight.acts import Act
from rules.easyplay.forecast import probes
from rules.easyplay.forecast.stage import FOE, OTHER, Stage
from rules.easyplay.state import Hero

Blows = tuple[tuple[float, int], ...]  # each amount of damage, with its chance


class Way(NamedTuple):
    """One way to take an action, short of whom it is aimed at."""

    action: Action
    weapon: str = ""  # an item's id
    choice: str = ""
    declared: tuple[Offer, ...] = ()
    after_hit: tuple[str, str | None] | None = None  # the attack hits, and this offer is taken, if any

    def act(self, hero: Hero, **aim: Any) -> Act:
        use = tuple([offer.key for offer in self.declared])
        return Act(
            by=hero.id, ability=self.action.key, choice=self.choice, weapon=self.weapon, use=use, **aim
        )


@dataclass
class Outlook:
    """What to expect of a `Way`. All but the blows are means over its rolls."""

    blows: Blows = ()
    splash: Blows = ()  # on a second foe
    slam: float = 0  # more damage, if there is a wall behind the foe
    healing: float = 0
    revives: float = 0
    setup: float = 0  # more damage that the heroes' later attacks will deal
    relief: float = 0  # how many turns' worth of the foe's damage is spared
    guard: float = 0  # the share of this round's damage that the friend is spared
    parry: float = 0  # the share of one attack's
    hold: float = 0  # paces that the foe loses
    pushes: float = 0
    conceals: float = 0
    lasts: bool = False  # the parry waits for an attack, however late
    for_allies: bool = False  # the setup is of no use to the hero's own attacks
    spreads: bool = False  # it does to the second foe what it does to the first
    zone: str = ""  # what it leaves on the ground

    @property
    def damage(self) -> float:
        return sum(chance * damage for chance, damage in self.blows)

    @property
    def does_something(self) -> bool:
        helps = (self.healing, self.revives, self.setup, self.relief, self.guard, self.parry)
        return any((self.blows, self.splash, self.slam, self.hold, self.pushes)) or max(helps) > 0


@dataclass
class Script:
    """Rolls pass or fail as `fates` say, and pass from there on."""

    way: Way
    fates: list[bool]
    wall: bool = False
    chances: list[float] = field(default_factory=list)  # of passing, for each roll so far
    pushes: int = 0

    def roll(self, throw: Throw) -> Roll:
        if throw.chance is None:
            return Roll(throw, [(throw.sides + 1 + n % 2) // 2 for n in range(throw.dice)])
        place, sure = len(self.chances), self.way.after_hit and not self.chances
        self.chances.append(1 if sure else throw.chance / 100)
        if place == len(self.fates):
            self.fates.append(True)
        tame, wild = (throw.sides - 1, throw.sides) if self.fates[place] else (2, 1)
        return Roll(throw, [tame if throw.passes(tame) == self.fates[place] else wild] * throw.dice)

    roll_for = roll

    def choose(self, question: Question) -> Answer:
        self.pushes += question.moment == "push"
        named = {"push": "wall" if self.wall else "open", "behind": OTHER, "protect": "no"}
        wanted: tuple[str | None, str | None] = (named.get(question.moment), None)
        if question.moment == "hit" and self.way.after_hit and not question.taken:
            wanted = self.way.after_hit
        name, choice = wanted
        found = (each for each in question.options if each.name == name and choice in (None, each.choice))
        return Answer(option=next((each for each in found if not each.why_not), question.options[0]))


def _act(stage: Stage, way: Way) -> Act:
    aim, area = way.action.aim, way.action.area
    target = (stage.friend.id if aim.who in ("friend", "ally") else FOE) if aim else None
    picked = (stage.hero.id,) if area and area.catches == "heroes" else (FOE, OTHER)
    return way.act(stage.hero, target=target, second=OTHER if way.action.two_foes else None, picked=picked)


def _play(build: Callable[[], Stage], script: Script) -> Stage:
    stage = build()
    run = _act(stage, script.way).vet(stage.scene)
    run(Play(stage.scene, script, "rehearsal"))
    return stage


def _outcomes(build: Callable[[], Stage], way: Way) -> Iterator[tuple[float, Script, Stage]]:
    untried: list[list[bool]] = [[]]
    while untried:
        fates = untried.pop()
        script = Script(way, list(fates))
        stage, chance = _play(build, script), 1.0
        for place, passing in enumerate(script.chances):
            chance *= passing if script.fates[place] else 1 - passing
            if place >= len(fates) and passing < 1:
                untried.append([*script.fates[:place], False])
        if chance:
            yield chance, script, stage


def rehearse(build: Callable[[], Stage], before: Stage, way: Way) -> Outlook | None:
    """None if the rules refuse it. `before` is the stage as it is built, and is left so."""
    outlook = Outlook()
    try:
        outcomes = list(_outcomes(build, way))
    except Refusal:
        return None
    for chance, script, after in outcomes:
        dealt, splashed = before.foe.hp - after.foe.hp, before.other.hp - after.other.hp
        if dealt:
            outlook.blows += ((chance, dealt),)
        if splashed:
            outlook.splash += ((chance, splashed),)
        outlook.spreads |= bool(splashed or after.other.effects)
        if script.pushes:
            outlook.pushes += chance
            walled = _play(build, Script(way, script.fates, wall=True))
            outlook.slam += chance * (after.foe.hp - walled.foe.hp)
        if after.friend.up and not before.friend.up:
            outlook.revives += chance
        else:
            outlook.healing += chance * (after.friend.hp - before.friend.hp)
        for zone in after.scene.the_fight().zones:
            outlook.zone = zone.key
            outlook.spreads |= OTHER in zone.caught
        _add_effects(outlook, chance, way, before, after)
    return outlook


def _add_effects(outlook: Outlook, chance: float, way: Way, before: Stage, after: Stage) -> None:
    spent = way.action.cost.action - any(offer.spares_action for offer in way.declared)
    if more_actions := after.hero.turn.actions + spent - 1:
        outlook.setup += chance * more_actions * probes.attack(after, after.hero).damage
    if after.foe.up and (on_foe := probes.on_foe(before, after, Script(way, []))):
        outlook.setup += chance * on_foe.setup
        outlook.relief += chance * on_foe.spared
        outlook.hold += chance * on_foe.hold
        outlook.for_allies |= on_foe.for_allies
    if before.friend.up and (on_friend := probes.on_friend(before, after, attacked=bool(way.action.weapon))):
        outlook.setup += chance * on_friend.setup
        if on_friend.once:
            outlook.parry += chance * on_friend.spared
        else:
            outlook.guard += chance * on_friend.spared
        outlook.lasts |= on_friend.lasts
        outlook.conceals += chance * on_friend.conceals
