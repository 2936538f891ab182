"""What an action would come to: its chance, damage, cost and risks."""

from functools import cached_property

from rules.core.modifiers import Number
from rules.ground.grid import Square
from rules.quickstart.abilities.kinds import COSTS
from rules.quickstart.abilities.situations import Shot
from rules.quickstart.fight import attacks, movement
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.harm import temporary_hp
from rules.quickstart.fight.position import opposed
from rules.quickstart.fight.vetting import VettedAct, action_of, vet
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.weapons import INFLICTIONS
from rules.quickstart.state import DEFENSES, FEET, Figure, Scene
from rules.text.words import listed, signed
from rules.views.picks import Attempt, toggled
from rules.views.things import View


class Bearing(View, frozen=True):
    """A circumstance of an attack, and the overrulings once it is toggled."""

    name: str
    value: str
    on: bool
    overruled: bool
    flip: tuple[str, ...]


class Preview(Attempt[VettedAct]):
    def __init__(self, scene: Scene, act: Act) -> None:
        self.scene, self.act = scene, act
        self.actor, self.action = scene.figure(act.by), action_of(act.ability)
        self.name, self.text = self.action.name, self.action.text
        self.armed, self.aims = bool(self.action.armed), bool(self.action.aim)
        super().__init__(lambda: vet(scene, act))

    @property
    def shot(self) -> Shot | None:
        return self.vetted.use.shot if self.vetted else None

    @cached_property
    def aimed(self) -> attacks.Aimed | None:
        if not (self.shot and self.vetted):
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
    def to_hit(self) -> Number | None:
        return self.aimed.throw.bonus if self.aimed else None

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
        terms = [str(shot.dice)]
        if aimed.exploits:
            terms.append(f"+ {shot.exploit_dice}d{shot.weapon.exploit} exploit")
        if armor := attacks.armor_against(shot, shot.target):
            terms.append(f"− {armor} armour")
        terms += [f"− {effect.amount} temporary HP" for effect in temporary_hp(shot.target)]
        terms += [f"+ {part.value} {part.label.lower()}" for part in attacks.condition_damage(shot).parts]
        return " ".join(terms)

    @property
    def riders(self) -> list[str]:
        """What it does besides its damage to the target."""
        if not (self.shot and self.aimed):
            return []
        expose, inflicts = 0 if self.aimed.shielded else self.shot.expose, self.shot.weapon.inflicts
        exposes = "Exposes" if expose == 1 else (f"Exposes on {expose}" if expose else "")
        caught = [each.name for each in self.shot.others if opposed(each, self.actor) and not each.secret]
        catches = f"Catches {listed(caught)}" if caught else ""
        return list(filter(None, (exposes, INFLICTIONS[inflicts] if inflicts else "", catches)))

    @property
    def cost(self) -> str:
        if not (self.vetted and self.vetted.cost):
            return ""
        traded = self.vetted.cost == "secondary" and not self.actor.turn.secondary
        return "Standard, as a secondary" if traded else COSTS[self.vetted.cost]

    @property
    def bearings(self) -> list[Bearing]:
        flip = self.act.flip
        return [
            Bearing(c.name, signed(c.value) if c.value else "", c.on, c.key in flip, toggled(flip, c.key))
            for c in (self.aimed.circumstances if self.aimed else ())
        ]

    @property
    def path(self) -> tuple[Square, ...]:
        return self.vetted.use.path if self.vetted else ()

    @property
    def distance(self) -> str:
        return f"{len(self.path) * FEET}\N{NO-BREAK SPACE}ft" if self.path else ""

    @property
    def provoked(self) -> list[Figure]:
        provokes = self.vetted and self.action.provokes
        return movement.provoked(self.scene, self.actor, self.path) if provokes else []

    @property
    def provokes(self) -> bool:
        return bool(self.provoked)

    @property
    def warnings(self) -> list[str]:
        found, shot = [], self.shot
        if self.vetted and self.action.heals and (patient := self.vetted.use.target).hp >= patient.max_hp:
            found.append(f"{patient.name} is at full HP.")
        if met := self.provoked:
            found.append(f"Provokes an attack of opportunity from {listed(each.name for each in met)}.")
        if shot and (friends := [each.name for each in shot.others if not opposed(each, self.actor)]):
            found.append(f"Also attacks {listed(friends)}.")
        return found
