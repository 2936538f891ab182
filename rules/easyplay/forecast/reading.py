"""What an outlook is worth to a hero just now, in points of damage dealt."""

from rules.easyplay.fight import space
from rules.easyplay.forecast.knowledge import Knowledge, Points
from rules.easyplay.forecast.rehearsal import Blows, Outlook
from rules.easyplay.forecast.stage import Sketch, sketch_attacker, sketch_foe
from rules.easyplay.heroes import stats
from rules.easyplay.state import Foe, Hero, Scene
from rules.fight.sightlines import beside
from rules.ground import grid, positions
from rules.ground.grid import Square

POINT = 0.25
LAST_POINTS = 3.0  # for dipping into those that would keep the hero on their feet
RESCUE = 25.0  # more than any ordinary attack, even at a poor chance
RESPITE = 2.0  # for a rescue that can wait
STALEMATE = 15  # rounds
NUISANCE = 0.3  # a push or a hindrance that denies the foe no attack
MOST_SETUP = 0.2  # of a foe's HP: it falls before any help can add more
LANDS = 0.55  # about how many of the foes' attacks do
ROUTED = 0.5  # about how much of the threat a morale check takes away
HERO_DAMAGE = 3.0  # about what a hero deals in a turn


class Reading:
    """One hero's look at the fight."""

    def __init__(self, knowledge: Knowledge, scene: Scene, hero: Hero) -> None:
        self.knowledge, self.scene, self.hero = knowledge, scene, hero
        self.sketch = sketch_attacker(hero)
        self.foes, self.heroes = space.standing_foes(scene), space.standing_heroes(scene)
        self.profile = knowledge.profile(self.sketch)
        self.sketches: dict[str, Sketch] = {}
        self.threats: dict[str, int] = {}
        hp = threat = breakable = 0
        for foe in self.foes:
            sketch = self.sketches[foe.id] = sketch_foe(scene, foe)
            self.threats[foe.id] = own = knowledge.threat(sketch)
            hp, threat = hp + foe.hp, threat + own
            if foe.tier != "boss":
                breakable += own
        # Felling a foe is worth its share of all the threat, so the frail and the dangerous go first.
        rout = self._rout(breakable)
        self.weights = {foe.id: self.threats[foe.id] + rout * foe.starting for foe in self.foes}
        self.scale = hp / (sum(self.weights.values()) or 1)
        # HP kept is worth the more, the faster the heroes deal damage and the slower the foes do.
        self.hp_worth = min(1.5, max(0.4, HERO_DAMAGE * len(self.heroes) / (LANDS * threat or 1)))

    def _rout(self, threat: int) -> float:
        """What each fall is worth, for bringing the foes with that much threat nearer to a morale check."""
        scene = self.scene
        if not scene.options.morale or scene.the_fight().shaken:
            return 0
        starting = [foe.status for foe in scene.foes.values() if foe.starting]
        return ROUTED * threat / max(1, (len(starting) + 1) // 2 - starting.count("down"))

    def price(self, points: Points) -> float | None:
        """None if the hero cannot pay."""
        price = 0.0
        for pool, cost in points:
            left = getattr(self.hero, pool)
            if cost > left:
                return None
            price += POINT * cost + LAST_POINTS * (left - cost < self.profile.reserve.get(pool, 0) <= left)
        return price

    def flush(self, points: Points) -> bool:
        """Is over half of each of those pools left?"""
        return not [pool for pool, _ in points if 2 * getattr(self.hero, pool) <= self.profile.pools[pool]]

    def harm(self, blows: Blows, foe: Foe) -> float:
        dealt, hp = 0.0, foe.hp
        for chance, damage in blows:
            dealt += chance * (damage if damage < hp else hp)
        return dealt / hp * self.weights[foe.id] * self.scale

    def against(self, outlook: Outlook, foe: Foe, stop: Square | None = None) -> float:
        """All that it does to that foe, and for its user."""
        dealt, felled, hp = 0.0, 0.0, foe.hp
        for chance, damage in outlook.blows:
            if damage < hp:
                dealt += chance * damage
            else:
                dealt, felled = dealt + chance * hp, felled + chance
        weight, lasting = self.weights[foe.id], 0.0
        if outlook.setup > 0 and (len(self.heroes) > 1 or not outlook.for_allies):
            lasting = min(outlook.setup / hp, MOST_SETUP) * weight * self.scale
        if outlook.relief:
            lasting += outlook.relief * self._turn_of(foe) * self._stays(foe)
        if outlook.hold > 0 or outlook.pushes:
            lasting += self._displaced(outlook, foe, stop or self.hero.at)
        worth = dealt / hp * weight * self.scale + (1 - felled) * lasting
        if outlook.healing or outlook.guard or outlook.parry:
            worth += self._protects(outlook, self.hero)
        return worth

    def helping(self, outlook: Outlook, friend: Hero, foe: Foe | None) -> float:
        """What it does for that friend, who is up against that foe."""
        worth = outlook.revives and outlook.revives * (RESPITE if self._can_wait(friend) else RESCUE)
        if foe and friend.up:
            worth += self._protects(outlook, friend) + min(outlook.setup, foe.hp * MOST_SETUP)
        return worth

    def _can_wait(self, friend: Hero) -> bool:
        """A foe would only drop them again, and blows will end this sooner. Else waiting costs lives."""
        nearly_won = sum(foe.hp for foe in self.foes) <= HERO_DAMAGE * (len(self.heroes) + 1)
        if friend.bleed < 2 or not (nearly_won or self.scene.the_fight().round > STALEMATE):
            return False
        return any(self._upon(foe, friend) for foe in self.foes)

    def _turn_of(self, foe: Foe) -> float:
        return LANDS * self.threats[foe.id] * self.hp_worth

    def _stays(self, foe: Foe) -> float:
        """Hindering a foe is wasted if the party is about to fell it."""
        return min(1.0, foe.hp / (HERO_DAMAGE * len(self.heroes)))

    def _displaced(self, outlook: Outlook, foe: Foe, stop: Square | None) -> float:
        scene = self.scene
        if not (foe.at and stop and scene.board):
            return 0
        worth = NUISANCE
        if outlook.slam and self.backs_on_wall(stop, foe):
            worth += self.harm(((1, round(outlook.slam)),), foe)
        if outlook.hold > 0:
            gap = min([grid.distance(foe.at, hero.at) for hero in self.heroes if hero.at])
            to_go = gap - stats.foe_reach(foe)
            if to_go > 0 and (paces := stats.speed(scene, foe).total) - outlook.hold < to_go <= paces:
                worth += self._turn_of(foe) * min(1.0, outlook.hold / paces)
        return worth

    def backs_on_wall(self, seen_from: Square, foe: Foe) -> bool:
        board = self.scene.board
        assert board
        assert foe.at
        behind = grid.behind(seen_from, foe.at)
        return board.holds(behind) and positions.barred(self.scene, foe.at, behind)

    def _protects(self, outlook: Outlook, friend: Hero) -> float:
        spared = 0.0
        if outlook.guard or outlook.parry:
            upon = [self.threats[foe.id] for foe in self.foes if self._upon(foe, friend)]
            some_day = min(self.threats.values(), default=0) * outlook.lasts
            spared = LANDS * (outlook.guard * sum(upon) + outlook.parry * max(upon, default=some_day))
            spared *= 1 - 1 / len(self.heroes)  # holding out gains time only for those who go on attacking
        if outlook.healing and 2 * friend.hp <= (most := stats.max_hp(friend).total):
            spared += min(outlook.healing, most - friend.hp)
        return spared * self.hp_worth

    def _upon(self, foe: Foe, hero: Hero) -> bool:
        if foe.at and hero.at:
            return beside(self.scene.board, foe.at, hero.at)
        return foe.engaged == hero.id

    def facing(self, hero: Hero) -> Foe | None:
        """The foe that a hero is likeliest to attack next."""
        at, foes = hero.at, self.foes
        ranks = [
            (grid.distance(at, foe.at) if at and foe.at else 0, foe.hp / self.weights[foe.id]) for foe in foes
        ]
        return foes[ranks.index(min(ranks))] if foes else None
