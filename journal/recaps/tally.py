"""What the steps of one night add up to."""

from collections import Counter, defaultdict
from typing import Any

from campaigns.models import Campaign, Entry
from journal.recaps.battles import Battle
from rules.core.records import Change
from rules.core.wording import Line

NO_FIGHT = ""


class Tally:
    """Heroes and fights are known by their keys."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.names = dict(campaign.characters.filter(deleted=None).order_by("pk").values_list("key", "name"))
        self.battles: dict[str, Battle] = {}
        self.present: set[str] = set()
        self.arrivals: set[str] = set()
        self.farewells: dict[str, str] = {}  # "retired" or "buried"
        self.falls: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by fight, then by hero
        self.deaths: dict[str, str] = {}  # the fight of each
        self.down: set[str] = set()
        self.twenties: Counter[str] = Counter()
        self.loot: Counter[str] = Counter()
        self.levels: defaultdict[str, list[int]] = defaultdict(list)
        self.xp: Counter[str] = Counter()

    def add(self, entry: Entry) -> None:
        events = entry.seen(guide=False)
        battle = self._battle(entry, events)
        if battle:
            battle.add(entry, events, self.down)
            self.present |= battle.party
        self._loot(entry, events)
        for event in events:
            if event.who in self.names and (roll := event.roll):
                self.present.add(event.who)
                self.twenties[event.who] += (roll.throw.sides, roll.natural) == (20, 20)
        hurt = bool(battle) or any(event.kind == "fall" for event in events)
        for change in entry.changed:
            if change.kind == "hero" and change.id in self.names and change.after:
                self._hero(change, change.after, entry.fight if battle else NO_FIGHT, hurt=hurt)

    def _battle(self, entry: Entry, events: list[Line]) -> Battle | None:
        fought = any(event.kind in ("start", "phase", "attack", "damage", "finish") for event in events)
        if fought and entry.fight and entry.fight not in self.battles:
            battle = Battle.of(self.campaign, entry.fight)
            self.battles |= {entry.fight: battle} if battle else {}
        return self.battles.get(entry.fight)

    def _loot(self, entry: Entry, events: list[Line]) -> None:
        """Passing things round and shopping are loot events too, but nothing was won."""
        things = [change for change in entry.changed if change.kind in ("tag", "item")]
        spent = any(change.kind == "tag" and change.after is None for change in things)
        if not things or (not spent and any(change.before is None for change in things)):
            self.loot.update(event.text for event in events if event.kind == "loot")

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
