"""The best thing that a hero can do now: which ability, on whom, and from which square."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter

from msgspec import structs

from rules.core.refusal import Refusal, why_not
from rules.easyplay.abilities.conditions import CONCEALED, PINNED
from rules.easyplay.abilities.situations import Use
from rules.easyplay.fight import costs, movement, space
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.attacks import bare_attack
from rules.easyplay.fight.footing import surface_of
from rules.easyplay.foes.casting import CAUGHT
from rules.easyplay.foes.tactics import open_routes
from rules.easyplay.forecast import stage
from rules.easyplay.forecast.knowledge import Knowledge, Prospect
from rules.easyplay.forecast.reading import POINT, Reading
from rules.easyplay.forecast.rehearsal import Way
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.gear import weapons
from rules.easyplay.state import Figure, Foe, Hero, Scene
from rules.fight.abilities import has
from rules.fight.sightlines import covered, unwalled
from rules.ground import grid, positions
from rules.ground.grid import Route, Square

WORTH_DOING = 0.1
FLAIR = 1.25
MOST_BURSTS = 2
PACE = 0.01  # so that of two equal targets the nearer is taken


@dataclass
class Plan:
    worth: float
    prospect: Prospect
    act: Act
    stop: Square | None = None  # where to go first
    bursts: int = 0


Idea = tuple[float, float, Prospect, Figure]  # the most that it could be worth with flair and without


class Planner(Reading):
    def __init__(self, knowledge: Knowledge, scene: Scene, hero: Hero) -> None:
        super().__init__(knowledge, scene, hero)
        self.paces = movement.paces_left(scene, hero) if hero.at and not has(hero, PINNED) else 0
        self.bursts = min(MOST_BURSTS, hero.reflex) if self.paces else 0
        self._can_move = costs.move_unspent(scene, hero)
        self._can_swap = costs.SWAP not in hero.turn.freebies
        self._ideas: dict[bool, list[Idea]] = {True: [], False: []}  # by whether they take the Action
        self._think_of_foes()
        self._think_of_friends()

    def routes(self, paces: int) -> dict[Square, Route]:
        """None of them crosses a hazard that the hero knows of, or ends in one."""
        board, found = self.scene.board, open_routes(self.scene, self.hero, paces)
        if board and (known := surface_of(board).seen_hazards):
            return {at: route for at, route in found.items() if known.isdisjoint(route.squares)}
        return found

    @cached_property
    def walks(self) -> dict[Square, Route]:
        return self.routes(self.paces)

    @cached_property
    def sprints(self) -> dict[Square, Route]:
        return self.routes(self.paces + self.bursts)

    def best(self, *, action: bool) -> Plan | None:
        """Of the plans that take the Action, or of those that do not."""
        best, to_beat = None, WORTH_DOING
        for bound, most, prospect, target in sorted(self._ideas[action], key=itemgetter(0), reverse=True):
            if bound <= to_beat:
                break
            if plan := self._settle(most, prospect, target):
                plan.worth += self._flair(prospect, plan.worth)
                if plan.worth > to_beat:
                    best, to_beat = plan, plan.worth
        return best

    def _flair(self, prospect: Prospect, worth: float) -> float:
        """Players use what they have, so a talent or an item that does some good wins a close call."""
        return FLAIR if prospect.special and worth >= WORTH_DOING and self.flush(prospect.points) else 0

    def _gap(self, figure: Figure) -> int:
        return grid.distance(self.hero.at, figure.at) if self.hero.at and figure.at else 0

    def _open(self, prospects: list[Prospect], target: Figure) -> list[tuple[Prospect, float]]:
        """Those that the hero can pay for and bring within reach, each with its price."""
        gap = self._gap(target)
        walked = gap - self.paces - self.bursts
        return [
            (each, price)
            for each in prospects
            if ((self._can_move and gap <= each.span) if each.move else walked <= each.span)
            and (self._can_swap or not each.swaps)
            and (price := self.price(each.points) if each.points else 0) is not None
        ]

    def _against(self, foe: Foe) -> list[Prospect]:
        return self.knowledge.against(self.sketch, self.sketches[foe.id])

    def _think_of_foes(self) -> None:
        for foe in self.foes:
            for each, price in self._open(self._against(foe), foe):
                outlook = each.outlook
                most = self.against(outlook, foe)
                if outlook.spreads or outlook.slam:
                    most += outlook.slam * self.scale + sum(self._bystanders(each, foe).values())
                most -= price
                self._ideas[each.action].append((most + self._flair(each, most), most, each, foe))

    def _think_of_friends(self) -> None:
        for friend in self._in_need():
            met = self.facing(friend)
            facing = self.sketches[met.id] if met else stage.NOBODY
            whole = stage.sketch_hero(self.scene, friend)
            own, sketch = (whole, None) if friend is self.hero else (self.sketch, whole)
            for each, price in self._open(self.knowledge.helping(own, facing, sketch), friend):
                most = self.helping(each.outlook, friend, met) + self._unveiled(each, friend, met) - price
                self._ideas[each.action].append((most + self._flair(each, most), most, each, friend))

    def _in_need(self) -> list[Hero]:
        """Whom to think of helping. A hero with only the plain manoeuvres would rather attack."""
        fighters = self.scene.fighters()
        if self.profile.supports or not self._ideas[True]:
            return [each for each in fighters if each.status != "dead"]
        dying = [each for each in fighters if each.status == "dying"]
        return [*dying, self.hero] if self.profile.lurks else dying

    def _unveiled(self, prospect: Prospect, friend: Hero, foe: Foe | None) -> float:
        """What Concealment is worth beyond its advantage, to a hero with talents that need it."""
        if not (prospect.outlook.conceals and friend is self.hero and foe):
            return 0
        gains = [
            self.against(each.outlook, foe) - price
            for each in self.knowledge.unveiled(self.sketch, self.sketches[foe.id])
            if self._gap(foe) <= each.reach and (price := self.price(each.points)) is not None
        ]
        return prospect.outlook.conceals * max(gains, default=0) / 2  # it takes a second turn

    def _second(self, prospect: Prospect, foe: Foe) -> float:
        """What it is worth on a further foe."""
        if prospect.outlook.splash and prospect.way.action.aim:
            return self.harm(prospect.outlook.splash, foe)
        outlook = next((each for each in self._against(foe) if each.way == prospect.way), prospect).outlook
        return 0 if self._covered(outlook.zone, foe) else self.against(replace(outlook, healing=0), foe)

    def _bystanders(self, prospect: Prospect, first: Foe) -> dict[str, float]:
        """What it is worth on each other foe that is near enough to be caught along with the first."""
        if not prospect.outlook.spreads:
            return {}
        action, at = prospect.way.action, first.at
        span = 2 * (action.area.radius if action.area else max(1, prospect.reach) if action.two_foes else 1)
        return {
            foe.id: self._second(prospect, foe)
            for foe in self.foes
            if foe is not first and not (at and foe.at and grid.distance(at, foe.at) > span)
        }

    def _covered(self, kind: str, foe: Foe) -> bool:
        return any(
            zone.key == kind and space.in_zone(self.scene, zone, foe) for zone in self.scene.the_fight().zones
        )

    def _settle(self, most: float, prospect: Prospect, target: Figure) -> Plan | None:
        way, action, outlook = prospect.way, prospect.way.action, prospect.outlook
        plan = Plan(most, prospect, way.act(self.hero, target=target.id if action.aim else None, end=True))
        if not isinstance(target, Foe):
            if action.squares and self.hero.at:
                return self._at_first_square(plan)
            return self._go(plan, target.at, prospect.reach) if action.aim else plan
        if outlook.zone and self._covered(outlook.zone, target):
            return None
        if way.declared and not self._declarable(way, target):
            return None
        if not action.aim:
            return self._on_several(plan, target)
        reach = 1 if has(target, CONCEALED) else prospect.reach
        if (reach < prospect.reach and not target.at) or not self._go(plan, target.at, reach):
            return None
        if outlook.spreads or outlook.slam:
            plan.worth += self.against(outlook, target, plan.stop) - (self.price(prospect.points) or 0) - most
            if second := self._second_foe(plan, target):
                plan.worth += self._second(prospect, second)
                plan.act = structs.replace(plan.act, second=second.id)
            elif action.two_foes:
                return None
        return plan

    def _declarable(self, way: Way, foe: Foe) -> bool:
        """The stage takes for granted who stands where."""
        if not (way.weapon and any(offer.fits for offer in way.declared)):
            return True
        item = next(each for each in weapons(self.hero) if each.id == way.weapon)
        attack = bare_attack(self.scene, self.hero, foe, item)
        return not any(why_not(offer.fits, attack) for offer in way.declared if offer.fits)

    def _vantages(self, stops: Iterable[Square], to: Square, reach: int, keep_off: int = -1) -> list[Square]:
        found = space.vantages(self.scene, self.hero, stops, to, reach)
        return [stop for stop in found if grid.distance(stop, to) > keep_off] if keep_off >= 0 else found

    def _go(self, plan: Plan, to: Square | None, reach: int, keep_off: int = -1) -> Plan | None:
        """Finds the nearest square within `reach` of `to`, and farther from it than `keep_off`."""
        here = self.hero.at
        if here is None or to is None or self._vantages([here], to, reach, keep_off):
            return plan
        if plan.prospect.move:
            return None
        spare = self.hero.reflex - dict(plan.prospect.points).get("reflex", 0)
        for bursting in (False, True) if self.bursts and spare else (False,):
            if grid.distance(here, to) > reach + self.paces + self.bursts * bursting:
                continue
            routes = self.sprints if bursting else self.walks
            if stops := self._vantages(routes, to, reach, keep_off):
                plan.stop = min(stops, key=lambda stop: routes[stop].cost)
                plan.bursts = max(0, routes[plan.stop].cost - self.paces)
                plan.worth -= PACE * routes[plan.stop].cost + POINT * plan.bursts
                return plan if plan.bursts <= spare else None
        return None

    def _second_foe(self, plan: Plan, first: Foe) -> Foe | None:
        stop, prospect = plan.stop or self.hero.at, plan.prospect
        if not prospect.outlook.spreads:
            return None
        others = [foe for foe in self.foes if foe is not first]
        if prospect.way.action.two_foes:
            others = [foe for foe in others if not has(foe, CONCEALED)]
        if stop and first.at and prospect.way.action.two_foes:
            others = [foe for foe in others if foe.at and self._vantages([stop], foe.at, prospect.reach)]
        elif stop and first.at:
            behind = grid.behind(stop, first.at)
            others = [foe for foe in others if foe.at == behind and unwalled(self.scene.board, stop, behind)]
        return max(others, key=lambda foe: self._second(prospect, foe), default=None)

    def _on_several(self, plan: Plan, first: Foe) -> Plan | None:
        """An area, a charge, or a collapse."""
        prospect, action = plan.prospect, plan.prospect.way.action
        worths, price = self._bystanders(prospect, first), self.price(prospect.points) or 0
        plan.worth = self.against(prospect.outlook, first) - price
        if self.hero.at and not first.at:  # a scenario may leave some of its cast off the map
            return None
        if self.hero.at and action.squares:
            return self._charge(plan, first, price)
        if not (self.hero.at and first.at and action.area):
            beside = [foe for foe in worths if space.near(self.scene, first, self.scene.foes[foe])]
            others = sorted(beside, key=lambda foe: -worths[foe])[: CAUGHT - 1]
            plan.worth += sum(worths[foe] for foe in others)
            plan.act = structs.replace(plan.act, picked=(first.id, *others))
            return plan
        radius, blast = action.area.radius, action.area.catches == "all"
        friends = [h.at for h in self.scene.fighters() if blast and h.at and h.in_play and h is not self.hero]
        places = [(foe.at, worths[foe.id]) for foe in self.foes if foe.at and foe.id in worths]
        board = self.scene.the_place()
        clear = positions.is_open(board)
        centres = [
            (
                sum(
                    worth
                    for at, worth in places
                    if grid.distance(at, centre) <= radius and (clear or unwalled(board, centre, at))
                ),
                centre,
            )
            for centre in (covered(board, first.at, radius) if prospect.outlook.spreads else [first.at])
            if not (friends and any(space.covers(self.scene, centre, radius, at) for at in friends))
            if not positions.walled(self.scene, centre)
        ]
        for more, centre in sorted(centres, key=lambda pair: -pair[0]):
            aimed = replace(plan, worth=plan.worth + more, act=structs.replace(plan.act, to=centre))
            if self._go(aimed, centre, prospect.reach, radius if blast else -1):
                return aimed
        return None

    def _squares(self, plan: Plan) -> list[Square] | Mapping[Square, object]:
        squares = plan.prospect.way.action.squares
        assert squares
        try:
            found = squares(Use(scene=self.scene, actor=self.hero, target=self.hero))
        except Refusal:
            return []
        return found if isinstance(found, Mapping) else list(found)

    def _at_first_square(self, plan: Plan) -> Plan | None:
        to = next(iter(self._squares(plan)), None)
        return to and replace(plan, act=structs.replace(plan.act, to=to))

    def _charge(self, plan: Plan, foe: Foe, price: float) -> Plan | None:
        """A route through the foe that slams it into a wall, and ends beside it."""
        assert foe.at
        slam, here = plan.prospect.outlook.slam, self.hero.at
        if not (slam and self._gap(foe) < stats.speed(self.scene, self.hero).total):
            return None
        if not any(self.backs_on_wall(side, foe) for side in grid.neighbours(foe.at)):
            return None
        routes = self._squares(plan)
        for to in [each for each in routes if grid.distance(each, foe.at) <= 1]:
            route = routes[to] if isinstance(routes, Mapping) else None
            if isinstance(route, Route) and foe.at in route.squares:
                before = (here, *route.squares)[route.squares.index(foe.at)]
                if before and self.backs_on_wall(before, foe):
                    worth = self.harm(((1, round(slam)),), foe) - price
                    return replace(plan, worth=worth, act=structs.replace(plan.act, to=to))
        return None
