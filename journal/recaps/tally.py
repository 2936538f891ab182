"""What the steps of one night add up to."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from campaigns.models import Campaign, Entry
from journal.recaps.battles import Battle
from rules.core.facts import ItemGiven, Said, TagsMoved
from rules.core.records import Change
from rules.core.telling import Fact

NO_FIGHT = ""


def _is_a_gain(fact: Fact, entry: Entry) -> bool:
    """Passing things round and shopping win nothing."""
    if isinstance(fact, Said) and fact.kind in ("loot", "gear"):  # only its step's changes can tell
        made = {change.kind for change in entry.changed if change.before is None}
        spent = any(change.kind == "tag" and change.after is None for change in entry.changed)
        return bool(made & {"tag", "item"}) and "hero" not in made and not spent
    return isinstance(fact, ItemGiven) or (isinstance(fact, TagsMoved) and fact.how == "awarded")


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
        self.loot: Counter[str] = Counter()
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
            if _is_a_gain(fact, entry):
                self.loot[self.campaign.rules.wording.sentence(fact)] += 1
        if battle := self._battle(entry, facts):
            battle.add(entry, facts, self.down)
            self.present |= battle.party
        hurt = bool(battle) or any(fact.kind == "fall" for fact in facts)
        for change in entry.changed:
            if change.kind == "hero" and change.id in self._names and change.after:
                self._hero(change, change.after, entry.fight if battle else NO_FIGHT, hurt=hurt)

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
