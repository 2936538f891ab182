"""What the heroes know of their own abilities: every way to use each, and what to expect of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from math import inf

import msgspec

from rules.core.pack import FREE_FORM
from rules.core.refusal import Refusal
from rules.core.scene import Item
from rules.easyplay.abilities.conditions import CONCEALED
from rules.easyplay.abilities.kinds import CATALOGUE, Action, actions_of
from rules.easyplay.abilities.situations import Use
from rules.easyplay.fight.acts import usable_weapons
from rules.easyplay.fight.offers import offers_for
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.forecast import stage
from rules.easyplay.forecast.rehearsal import Outlook, Way, rehearse
from rules.easyplay.forecast.stage import Sketch
from rules.easyplay.heroes import gear, stats
from rules.easyplay.state import POOLS, Hero, Pool, Scene, World

CAMPAIGNS = 4
MEMORY = 4096  # of each kind of thing learnt
MOST_DECLARED = 2

Points = tuple[tuple[Pool, int], ...]


@dataclass(frozen=True, slots=True)
class Prospect:
    way: Way
    outlook: Outlook
    reach: int
    points: Points
    action: bool  # does it take one?
    move: bool
    swaps: bool
    span: float  # how far away its target may be, before any walk
    special: bool  # a talent or an item


@dataclass(frozen=True, slots=True)
class Profile:
    """What the tactics need of a hero, whoever the foe is."""

    pools: dict[Pool, int]  # the most of each
    reserve: dict[Pool, int]  # the points that would keep the hero from dropping
    supports: bool  # with more than the plain manoeuvres
    lurks: bool  # or else has something that needs Concealment


def for_friends(action: Action) -> bool:
    return bool(action.aim and action.aim.who in ("friend", "ally"))


def for_foes(action: Action) -> bool:
    if action.area:
        return action.area.catches != "heroes"
    return action.picks_foes or bool(action.aim and not for_friends(action))


class Knowledge:
    """For one set of house rules. All that it holds follows from sketches, so it is only a memory."""

    def __init__(self, campaign: Scene) -> None:
        self.campaign = campaign
        remember = lru_cache(MEMORY)
        self.against = remember(self._against)
        self.helping = remember(self._helping)
        self.after_hit = remember(self._after_hit)
        self.threat = remember(self._threat)
        self.profile = remember(self._profile)
        self.unveiled = remember(self._unveiled)
        self._actions = remember(self._find_actions)
        self._parts = remember(self._find_parts)
        self._tried = remember(self._try)

    def _find_actions(self, hero: Sketch) -> list[Action]:
        """Those that do more than move the hero, end a condition, or shift gear about."""
        return [
            each
            for each in actions_of(stage.hero_of(self.campaign, hero))
            if each.when != "calm"
            and (each.cost.action or each.cost.move)
            and not (each.during or each.out_of_turn)
            and (each.aim or each.rolls or each.shown or not each.manoeuvre)
            and not (each.source == "hero" and each.choices)
        ]

    def _find_parts(self, sketch: Sketch) -> dict[str, Sketch]:
        """The hero with no consumable, and with each kind alone, so that a new one is learnt by itself."""
        hero = stage.hero_of(self.campaign, sketch)
        kinds = [each.key for each in self._actions(sketch) if each.source == "item"]
        kept = [item for item in hero.items if item.kind not in (*kinds, FREE_FORM)]
        at_hand = [kind for kind in kinds if any(item.ready and item.kind == kind for item in hero.items)]
        if stats.overloaded(hero):  # then it is their number that matters
            return dict.fromkeys(("", *at_hand), sketch)
        alone = {"": list[Item]()} | {kind: [Item(id=kind, kind=kind, ready=True)] for kind in at_hand}
        return {kind: stage.altered(sketch, items=kept + more) for kind, more in alone.items()}

    def _try(
        self, hero: Sketch, item: str, foe: Sketch, friend: Sketch | None, hostile: bool
    ) -> list[Prospect]:
        """That consumable, or with none all else."""
        actions = [
            each
            for each in self._actions(hero)
            if (each.key if each.source == "item" else "") == item
            and (for_friends(each) if friend else for_foes(each) == hostile)
        ]
        return self._prospects(stage.builder(self.campaign, hero, foe, friend), actions) if actions else []

    def _against(self, hero: Sketch, foe: Sketch) -> list[Prospect]:
        """What the hero can do to that foe."""
        parts = self._parts(hero).items()
        return [each for item, part in parts for each in self._tried(part, item, foe, None, True)]

    def _helping(self, hero: Sketch, foe: Sketch, friend: Sketch | None) -> list[Prospect]:
        """What the hero can do for that friend, or else for themselves, when they are up against that foe."""
        parts, friend = self._parts(hero).items(), friend and self._parts(friend)[""]
        return [each for item, part in parts for each in self._tried(part, item, foe, friend, False)]

    def _after_hit(self, hero: Sketch, foe: Sketch, offer: str, choice: str | None) -> Outlook:
        """A hit with the weapon in hand, on which that offer is taken."""
        attack = CATALOGUE["attack"]
        assert isinstance(attack, Action)
        way = Way(attack, gear.in_hand(stage.hero_of(self.campaign, hero)).id, after_hit=(offer, choice))
        build = stage.builder(self.campaign, hero, foe)
        return rehearse(build, build(), way) or Outlook()

    def _profile(self, sketch: Sketch) -> Profile:
        hero = stage.hero_of(self.campaign, sketch)
        saves = [each.cost for each in offers_for(hero, "drop")]
        supports = any(each.source != "hero" and not for_foes(each) for each in self._actions(sketch))
        return Profile(
            pools={pool: stats.max_pool(hero, pool).total for pool in POOLS},
            reserve={cost.pool: cost.points for cost in saves if cost.pool},
            supports=supports,
            lurks=not supports and bool(self.unveiled(sketch, stage.NOBODY)),
        )

    def _unveiled(self, hero: Sketch, foe: Sketch) -> list[Prospect]:
        """What the hero could do to that foe only from Concealment."""
        seen = {each.way for each in self.against(hero, foe)}
        hidden = self.against(stage.altered(hero, CONCEALED.key), foe)
        return [each for each in hidden if each.way not in seen]

    def _threat(self, sketch: Sketch) -> int:
        """The foe's damage in a turn, if it all lands."""
        foe = stage.foe_of(sketch)
        return max(1, stats.base_damage(foe).total * TIERS[foe.tier].actions)

    def _prospects(self, build: Callable[[], stage.Stage], actions: Iterable[Action]) -> list[Prospect]:
        found, cast = [], build()
        for action in actions:
            outlooks: dict[Way, Outlook] = {}
            for way in _ways(cast, action):
                fewer = combinations(way.declared, len(way.declared) - 1) if way.declared else ()
                simpler = [outlooks.get(way._replace(declared=each)) for each in fewer]
                if not all(simpler):
                    continue
                outlook = rehearse(build, cast, way)
                saves = len(way.declared) == 1 and way.declared[0].spares_action
                if outlook and outlook.does_something and (saves or outlook not in simpler):
                    outlooks[way] = outlook
            found += [_prospect(cast.hero, way, outlook) for way, outlook in outlooks.items()]
        return found


def _ways(cast: stage.Stage, action: Action) -> Iterator[Way]:
    """Those that declare fewer offers come first."""
    hero = cast.hero
    weapons = {item.kind: item for item in reversed(usable_weapons(hero, action))}
    if any(item is not gear.FISTS and not gear.weapon_of(hero, item).ranged for item in weapons.values()):
        weapons.pop(gear.FISTS.kind, None)
    try:
        use = Use(scene=cast.scene, actor=hero, target=cast.foe if for_foes(action) else cast.friend)
        choices = [each.value for each in action.choices(use)] if action.choices else [""]
    except Refusal:
        return
    rolled = action.rolls if isinstance(action.rolls, str) else "agility" if action.rolls else ""
    offers = sorted(offers_for(hero, action.key, rolled), key=lambda offer: not offer.spares_action)
    for weapon in [item.id for item in reversed(weapons.values())] if action.weapon else [""]:
        for choice in choices:
            for number in range(MOST_DECLARED + 1):
                yield from (Way(action, weapon, choice, each) for each in combinations(offers, number))


def _prospect(hero: Hero, way: Way, outlook: Outlook) -> Prospect:
    action, points = way.action, Counter[Pool]()
    costs = [action.cost, *(offer.cost for offer in way.declared)]
    for cost in costs:
        if cost.pool:
            points[cost.pool] += cost.points
    item = next((each for each in gear.weapons(hero) if each.id == way.weapon), None)
    stated = action.aim.reach if action.aim else action.area.reach if action.area else 0
    reach = gear.weapon_of(hero, item).reach if stated is None and item else stated or 0
    return Prospect(
        way,
        outlook,
        reach=reach,
        span=reach + action.area.radius if action.area else reach if action.aim else inf,
        special=action.source != "hero",
        points=tuple(points.items()),
        action=action.cost.action and not any(offer.spares_action for offer in way.declared),
        move=any(cost.move for cost in costs),
        swaps=bool(item and item.kind != gear.in_hand(hero).kind),
    )


_known: dict[bytes, Knowledge] = {}
_latest: list[tuple[Scene, Knowledge]] = []  # a fight asks again and again, and homebrew can be long


def knowledge_of(scene: Scene) -> Knowledge:
    for asker, knowledge in _latest:
        if asker is scene:
            return knowledge
    key = msgspec.msgpack.encode((scene.options, scene.genre, scene.homebrew))
    if (known := _known.get(key)) is None:
        if len(_known) >= CAMPAIGNS:
            _known.clear()
        bare = Scene(options=scene.options, world=World(), genre=scene.genre, homebrew=scene.homebrew)
        known = _known[key] = Knowledge(replace(bare, ground=scene.ground, pack=scene.pack))
    _latest[:] = [(scene, known)]
    return known
