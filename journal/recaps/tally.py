"""What the steps of one night add up to."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from campaigns.models import Campaign, Entry
from journal.recaps.battles import Battle
from journal.recaps.story import Story
from rules.core.facts import Explored, ItemGiven, Said, TagsMoved
from rules.core.records import Change
from rules.core.telling import Fact

NO_FIGHT = ""


@dataclass
class Haul:
    minors: int = 0
    majors: list[str] = field(default_factory=list)
    items: Counter[str] = field(default_factory=Counter)


def _gives(entry: Entry) -> bool:
    made = {change.kind for change in entry.changed if change.before is None}
    spent = any(change.kind == "tag" and change.after is None for change in entry.changed)
    return bool(made & {"tag", "item"}) and "hero" not in made and not spent


class Tally:
    """Heroes and fights are known by their keys."""

    def __init__(self, campaign: Campaign, end: datetime) -> None:
        self.campaign, self.end = campaign, end
        self._names = dict(campaign.characters.order_by("pk").values_list("key", "name"))
        self._places = set(campaign.places.values_list("key", flat=True))  # a trap there is no fight
        self.battles: dict[str, Battle] = {}
        self.present: set[str] = set()
        self.arrivals: set[str] = set()
        self.farewells: dict[str, str] = {}  # "retired", "buried" or "deleted"
        self.falls: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by fight, then by hero
        self.deaths: dict[str, str] = {}  # the fight of each
        self.down: set[str] = set()
        self.twenties: Counter[str] = Counter()
        self.story = Story()
        self.hauls: defaultdict[str, Haul] = defaultdict(Haul)  # by holder
        self.loot: Counter[str] = Counter()  # from steps that have only their sentences
        self.levels: defaultdict[str, list[int]] = defaultdict(list)
        self.xp: Counter[str] = Counter()

    @property
    def names(self) -> dict[str, str]:
        """As they were that night, but for those of heroes who were deleted in it."""
        return {hero: name for hero, name in self._names.items() if self.farewells.get(hero) != "deleted"}

    def add(self, entry: Entry) -> None:
        facts = [fact for fact in entry.facts if not fact.secret]
        for fact in facts:
            named = (fact.who, fact.whom, *fact.group)
            self._names |= {each.id: each.name for each in named if each.name and not each.foe}
            if fact.who.id in self._names and (roll := fact.roll):
                self.present.add(fact.who.id)
                self.twenties[fact.who.id] += (roll.throw.sides, roll.natural) == (20, 20)
            if isinstance(fact, Explored) and fact.how == "arrived":
                self.present |= {hero.id for hero in fact.group}
            self._gain(fact, entry)
        self.story.add(facts)
        if battle := self._battle(entry, facts):
            battle.add(entry, facts, self.down)
            self.present |= battle.party
        hurt = bool(battle) or any(fact.kind == "fall" for fact in facts)
        for change in entry.changed:
            if change.kind == "hero" and change.id in self._names and change.after:
                self._hero(change, change.after, entry.fight if battle else NO_FIGHT, hurt=hurt)

    def _gain(self, fact: Fact, entry: Entry) -> None:
        """Passing things round and shopping win nothing."""
        if isinstance(fact, ItemGiven):
            self.hauls[fact.to.id].items[fact.item] += fact.amount
        elif isinstance(fact, TagsMoved) and fact.how == "awarded":
            self.hauls[fact.to.id].minors += fact.minors
            self.hauls[fact.to.id].majors += fact.majors
        elif isinstance(fact, Said) and fact.kind in ("loot", "gear") and _gives(entry):
            self.loot[self.campaign.rules.wording.sentence(fact)] += 1

    def _battle(self, entry: Entry, facts: list[Fact]) -> Battle | None:
        fought = any(fact.kind in ("start", "phase", "attack", "damage", "finish") for fact in facts)
        if fought and entry.fight and entry.fight not in self._places and entry.fight not in self.battles:
            self.battles[entry.fight] = Battle.of(self.campaign, entry.fight, self.end)
        return self.battles.get(entry.fight)

    def _hero(self, change: Change, after: dict[str, Any], fight: str, *, hurt: bool) -> None:
        hero, before = change.id, change.before
        if before is None:
            self.arrivals |= set() if after.get("away") else {hero}
            return
        if after.get("away"):
            self.farewells[hero] = after["away"]
        elif "away" in after and not self.farewells.pop(hero, None):
            self.arrivals.add(hero)
        if status := after.get("status"):
            self.deaths.pop(hero, None)
            (self.down.discard if status == "up" else self.down.add)(hero)
            if status == "dead":
                self.deaths[hero] = fight
            elif hurt and before["status"] == "up":
                self.falls[fight][hero] += 1
        if "level" in after:
            self.levels[hero] += [before["level"], after["level"]]
        elif "xp" in after:  # some games spend XP on a level
            self.xp[hero] += after["xp"] - before["xp"]
