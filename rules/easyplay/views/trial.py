"""An action that is tried without being run: how likely it is to come off, and what it would do."""

from typing import Any, Self

from msgspec import structs

from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.easyplay.abilities.situations import Attack, Evasion, Use
from rules.easyplay.fight.acts import Act, VettedAct, action_for, usable_weapons, vet
from rules.easyplay.fight.aiming import TooFar
from rules.easyplay.state import Figure, Hero, Scene
from rules.views.picks import Attempt


class Trial(Attempt[VettedAct]):
    def __init__(self, scene: Scene, act: Act) -> None:
        self.scene, self.act = scene, act
        self.actor = scene.figure(act.by)
        self.action = action_for(scene, self.actor, act.ability)
        super().__init__(lambda: vet(scene, act))

    def but(self, **changes: Any) -> Self:
        return type(self)(self.scene, structs.replace(self.act, **changes))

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
    def target(self) -> Figure | None:
        return self.scene.heroes.get(self.act.target or "") or self.scene.foes.get(self.act.target or "")

    def use(self) -> Use:
        """As far as it has been picked, vetted or not."""
        weapons = usable_weapons(self.actor, self.action) if isinstance(self.actor, Hero) else []
        weapon = min(weapons, key=lambda item: item.id != self.act.weapon, default=None)
        target = self.target if self.action.aim else None
        return Use(scene=self.scene, actor=self.actor, target=target or self.actor, weapon=weapon)

    @property
    def helps(self) -> bool:
        """Would it do anything to its target? A choice with a warning would not."""
        if self.missing == "target" or (self.why_not and not self.short):
            return False  # an action's own functions take for granted a target that suits it
        action = self.action
        if action.helps:
            return action.helps(self.use())
        return not action.choices or any(not (c.why_not or c.warning) for c in action.choices(self.use()))
