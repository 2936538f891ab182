"""The foes of an adventure: how many a party can take, and which. The numbers were fitted to the forecast."""

from collections.abc import Mapping

from rules.core.refusal import require
from rules.easyplay.adventures.tables import Story
from rules.easyplay.foes.templates import BASELINE_PARTY
from rules.easyplay.foes.tiers import TIERS, bracket
from rules.packs.contents import Entry
from rules.places.state import Danger, Rolled
from rules.sites.chance import Chance

COSTS = {"minion": 1.0, "standard": 3.0, "elite": 9.0}
ROLE_COSTS = {"brute": 1.25, "sniper": 1.6, "disruptor": 1.1}
POWER_COST = 1.15
# For each hero.
SHARES = {"fight": 2.5, "key": 4.0, "lair": 1.5, "wandering": 1.5}
DANGERS: dict[Danger, float] = {"gentle": 0.75, "fair": 1.0, "deadly": 1.3}
# By level. Foes grow at 3 and at 6, and heroes catch up in between.
LEVELS = (1.0, 1.2, 1.05, 1.2, 1.25, 1.05, 1.2, 1.35)
PARTIES = {1: 0.3, 2: 0.7, 3: 0.9, 4: 1.12, 5: 1.22}  # by size, as numbers tell twice
LARGE_PARTY = 1.3
BOSS_DAMAGE = {1: 2, 2: 3, 3: 5}
BOSS_HP = {1: 0.2, 2: 0.45}  # of the book's


def tier_of(entry: Entry) -> str:
    return str(entry.get("tier", "standard"))


def _cost(entry: Entry) -> float:
    role = entry.get("role", "")
    plain = COSTS[tier_of(entry)] * (0.5 if role == "swarmer" and tier_of(entry) != "minion" else 1)
    return plain * ROLE_COSTS.get(role, 1) * (POWER_COST if entry.get("powers") else 1)


class Band:
    def __init__(self, bestiary: Mapping[str, Entry], story: Story, rolled: Rolled) -> None:
        require(story.leader in bestiary, f"The bestiary has no “{story.leader}”.", code="not-found")
        self.story, self.rolled, self.leader = story, rolled, bestiary[story.leader]
        kin = (each for each in bestiary.values() if each.get("faction") == self.leader.get("faction"))
        self.ranks = [each for each in kin if tier_of(each) != "boss" and each is not self.leader]
        self.strength = (
            DANGERS[rolled.danger] * LEVELS[rolled.level - 1] * PARTIES.get(rolled.heroes, LARGE_PARTY)
        )

    def boss(self, looks: str) -> Entry:
        """The book's numbers are for four heroes."""
        heroes, book = self.rolled.heroes, TIERS["boss"]
        entry = self.leader | {"name": self.story.boss, "description": looks, "tier": "boss", "role": ""}
        entry = {name: value for name, value in entry.items() if name not in ("max_hp", "damage", "speed")}
        if heroes <= 2:  # who cannot hold off more than the Boss's escalation brings
            entry["powers"] = [each for each in entry.get("powers", ()) if not each.get("summons")]
        hp = book.hp + book.more_hp[bracket(self.rolled.level)]
        if (share := BOSS_HP.get(heroes, heroes / BASELINE_PARTY) * min(1, DANGERS[self.rolled.danger])) != 1:
            entry["max_hp"] = round(hp * share)
        return entry | ({"damage": BOSS_DAMAGE[heroes]} if heroes in BOSS_DAMAGE else {})

    def muster(self, chance: Chance, part: str, room: int) -> list[Entry]:
        """The strongest first. The tables' words count on there being Minions."""
        least = min(self.ranks, key=_cost)
        minions = 0 if part == "lair" else min(2, room)
        foes: list[Entry] = []
        left = SHARES[part] * self.rolled.heroes * self.strength - minions * _cost(least)
        kinds = sorted(chance.shuffled(self.ranks), key=lambda each: tier_of(each) != "elite")
        for kind in [*(each for each in kinds if each is not least), least]:
            for _ in range(
                room if kind is least else 1 if tier_of(kind) == "elite" else chance.between(1, 3)
            ):
                if _cost(kind) <= left + 0.5 and len(foes) + minions < room:
                    foes.append(kind)
                    left -= _cost(kind)
        return foes + [least] * minions
