"""The four encounter templates: their foes for a party of any size, and their rewards."""

from dataclasses import dataclass

from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.state import Fight, Scene, TierKey
from rules.text.words import count, listed

BASELINE_PARTY = 4


@dataclass(frozen=True)
class Template:
    name: str
    foes: dict[TierKey, int]
    xp: int  # our own: the book awards none
    minor: int = 0
    major: int = 0
    enhancers: int = 0

    def scaled(self, heroes: int) -> dict[TierKey, int]:
        standards = max(0, self.foes.get("standard", 0) + heroes - BASELINE_PARTY)
        numbers = {tier: standards if tier == "standard" else self.foes.get(tier, 0) for tier in TIERS}
        return {tier: number for tier, number in numbers.items() if number}

    def lineup(self, heroes: int = BASELINE_PARTY) -> str:
        return listed(count(number, TIERS[tier].name) for tier, number in self.scaled(heroes).items())

    @property
    def loot(self) -> list[str]:
        amounts = {"Minor Tag": self.minor, "Major Tag": self.major, "Enhancer": self.enhancers}
        return [count(number, noun) for noun, number in amounts.items() if number]

    @property
    def rewards(self) -> str:
        return listed([*self.loot, f"{self.xp} XP"])


TEMPLATES = {
    "light-skirmish": Template("Light Skirmish", {"minion": 4, "standard": 2}, xp=1, minor=1),
    "tactical-clash": Template("Tactical Clash", {"minion": 3, "standard": 2, "elite": 1}, xp=2, major=1),
    "heavy-assault": Template("Heavy Assault", {"standard": 4, "elite": 2}, xp=3, major=2),
    "apex-boss-fight": Template("Apex Boss Fight", {"minion": 5, "boss": 1}, xp=5, major=2, enhancers=1),
}
BY_HAND = Template("Encounter", {}, xp=1)
# For a party of four. By these, each of the four templates comes to its own XP.
WORTH: dict[TierKey, float] = {"minion": 0.125, "standard": 0.25, "elite": 1, "boss": 4.4}


def template_of(fight: Fight) -> Template:
    return TEMPLATES.get(fight.template, BY_HAND)


def spoils(scene: Scene) -> Template:
    """For the foes that were beaten, however that came about."""
    beaten = [foe.tier for foe in scene.foes.values() if not foe.up]
    if not (beaten and any(hero.up for hero in scene.fighters())):
        return Template("", {}, xp=0)
    worth = sum(WORTH[tier] for tier in beaten) * BASELINE_PARTY / max(len(scene.party), BASELINE_PARTY)
    boss = int("boss" in beaten)
    return Template("", {}, xp=min(10, max(1, round(worth))), minor=1, major=boss, enhancers=boss)
