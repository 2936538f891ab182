"""Which power a foe would use this turn, on whom, and from where. Worth is counted in damage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from msgspec import Struct

from rules.easyplay.abilities.conditions import AILMENTS, CONCEALED
from rules.easyplay.abilities.kinds import standing_of
from rules.easyplay.fight import space
from rules.easyplay.foes import powers
from rules.easyplay.foes.recipes import FoePower
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Foe, Hero, Scene
from rules.fight import sightlines
from rules.fight.abilities import has
from rules.ground import grid, positions
from rules.ground.grid import Square

NO_POWER = "none"
CAUGHT = 2  # in an area, where no map says
# Each is a share of one attack's worth.
CONDITIONS = {"stunned": 1.0, "dazed": 0.6, "prone": 0.4, "grappled": 0.4, "pinned-down": 0.4}
PUSH, ADVANTAGE, CURE, CONCEALMENT, MINION = 0.2, 0.4, 0.6, 0.6, 1.1
RESISTED = 0.6  # what is left of a condition that a check avoids
CERTAIN = 1.5  # healing cannot be evaded

Stop = Square | None


class Cast(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A power, aimed as an `Act` is."""

    ability: str
    target: str | None = None
    to: Square | None = None
    picked: tuple[str, ...] = ()


class Pick(NamedTuple):
    worth: float
    cast: Cast
    power: FoePower
    stop: Stop
    reached: Sequence[Figure]


@dataclass
class Caster:
    scene: Scene
    foe: Foe
    threatened: Mapping[str, int]  # the damage that the foes before it will deal each hero
    tended: set[str]  # the figures that the powers before it are aimed at
    wished: Hero | None = None

    @cached_property
    def attack(self) -> int:
        return max(3, stats.foe_damage(self.scene, self.foe).total)

    def _harm(self, power: FoePower, hero: Hero) -> float:
        if hero.hp <= self.threatened.get(hero.id, 0):
            return 0
        shares = PUSH * bool(power.push and hero.at) + ADVANTAGE * power.advantage
        if power.condition and not (has(hero, standing_of(power.condition)) or hero.id in self.tended):
            shares += CONDITIONS[power.condition] * (RESISTED if power.resist else 1)
        return powers.damage_of(self.scene, self.foe, power) + shares * self.attack

    def _help(self, power: FoePower, ally: Foe) -> float:
        if ally.id in self.tended:
            return 0
        shares = (
            CURE * (power.cures and any(has(ally, each) for each in AILMENTS))
            + CONCEALMENT * (power.conceals and not has(ally, CONCEALED))
            + ADVANTAGE * (power.advantage and not has(ally, powers.SPURRED))
        )
        return CERTAIN * _healed(power, ally) + shares * self.attack

    def _worths(self, power: FoePower) -> list[tuple[float, Figure]]:
        """Those whom it could be aimed at, the likeliest first."""
        if power.helps:
            allies = [self.foe] if power.aim == "self" else space.standing_foes(self.scene)
            found: list[tuple[float, Figure]] = [(self._help(power, each), each) for each in allies]
        else:
            found = [(self._harm(power, hero), hero) for hero in space.standing_heroes(self.scene)]
        return sorted(found, key=lambda pair: (pair[1] is not self.wished, -pair[0], pair[1].hp))

    def _stop_for(self, power: FoePower, target: Figure, stops: Sequence[Stop]) -> list[Stop]:
        reach = 1 if isinstance(target, Hero) and has(target, CONCEALED) else power.reach
        if target is self.foe or target.at is None:
            return [stops[0]] if reach == power.reach else []
        return [*space.vantages(self.scene, self.foe, filter(None, stops), target.at, reach)]

    def _aims(
        self, key: str, power: FoePower, figures: list[Figure], stops: Sequence[Stop]
    ) -> Iterator[tuple[Cast, list[Figure], Callable[[], Sequence[Stop]]]]:
        """Each way to aim it, those whom that reaches, and how to find the stops that it can be done from."""
        scene, foe = self.scene, self.foe
        if not power.spreads:
            for each in figures:
                cast = Cast(ability=key, target=None if power.aim == "self" else each.id)
                yield cast, [each], partial(self._stop_for, power, each, stops)
        elif foe.at is None:
            caught = [each for each in figures if each is not foe][:CAUGHT] + ([foe] if power.helps else [])
            yield Cast(ability=key, picked=tuple(each.id for each in caught)), caught, lambda: stops
        elif power.aim == "area":
            near = (sightlines.covered(scene.board, each.at, power.radius) for each in figures if each.at)
            for centre in dict.fromkeys(square for squares in near for square in squares):
                caught = self._within(power, centre, figures)
                yield Cast(ability=key, to=centre), caught, partial(self._stop_at, power, centre, stops)
        else:
            for stop in filter(None, stops):
                yield Cast(ability=key), self._within(power, stop, figures), partial(list, [stop])

    def _within(self, power: FoePower, centre: Square, figures: list[Figure]) -> list[Figure]:
        covers = partial(space.covers, self.scene, centre, power.radius)
        return [each for each in figures if each is self.foe or (each.at and covers(each.at))]

    def _stop_at(self, power: FoePower, centre: Square, stops: Sequence[Stop]) -> list[Stop]:
        near = (stop for stop in stops if stop and grid.distance(stop, centre) <= power.reach)
        clear = (at for at in near if not sightlines.obstacle(self.scene.board, at, centre, melee=False))
        return [] if positions.walled(self.scene, centre) or not (stop := next(clear, None)) else [stop]

    def _pick(self, key: str, power: FoePower, stops: Sequence[Stop]) -> Pick | None:
        worths = self._worths(power)
        by_id = {figure.id: worth for worth, figure in worths}
        extra = MINION * power.summons * self.attack + (0 if power.helps else _healed(power, self.foe))
        aims = [
            (sum(by_id[each.id] for each in reached), cast, reached, where)
            for cast, reached, where in self._aims(key, power, [figure for _, figure in worths], stops)
            if reached and (power.helps or not self.wished or self.wished in reached)
        ]
        for worth, cast, reached, where in sorted(aims, key=lambda aim: -aim[0]):
            if found := where():
                return Pick(worth + extra, cast, power, found[0], reached)
        return None

    def best(self, stops: Sequence[Stop], only: str = "") -> Pick | None:
        """`stops` are in order of liking. With `only`, the Guide has named the power."""
        picks = [
            self._pick(key, power, stops)
            for key, power in powers.keyed(self.foe, "action").items()
            if stops and not powers.unready(self.scene, self.foe, power)
            if (key == only if only else not (self.wished and power.helps))
        ]
        return max(filter(None, picks), key=lambda pick: pick.worth, default=None)


def _healed(power: FoePower, foe: Foe) -> int:
    """Healing is kept until at least half of it would be of use."""
    missing = stats.max_hp(foe).total - foe.hp
    return min(power.healing, missing) if 2 * missing >= power.healing else 0
