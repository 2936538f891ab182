"""A recap's first draft, from the history of one night. It holds only what the players have seen."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from campaigns.models import Campaign, Entry
from journal.syntax import escape
from rules.records import Change
from rules.words import count, listed


@dataclass
class _Tally:
    heroes: dict[str, str]  # names, by key
    fights: dict[str, str] = field(default_factory=dict)  # by key: how it stands
    arrivals: list[str] = field(default_factory=list)
    farewells: dict[str, str] = field(default_factory=dict)  # by key: "retired" or "buried"
    fates: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    loot: list[str] = field(default_factory=list)
    levels: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    xp: Counter[str] = field(default_factory=Counter)

    def add(self, entry: Entry) -> None:
        events = entry.seen(guide=False)
        kinds = {event.kind for event in events}
        if "start" in kinds or any(c.kind == "fight" and "round" in (c.after or ()) for c in entry.changed):
            self.fights.setdefault(entry.fight, "")
        # Passing things round and shopping are loot events too, but nothing was won.
        things = [change for change in entry.changed if change.kind in ("tag", "item")]
        spent = any(change.kind == "tag" and change.after is None for change in things)
        won = not things or (not spent and any(change.before is None for change in things))
        for event in events:
            if event.kind == "finish":
                self.fights[entry.fight] = event.text
            elif event.kind == "loot" and won:
                self.loot.append(event.text)
        for change in entry.changed:
            if change.kind == "hero" and change.id in self.heroes and change.after:
                self._hero(change, change.after, entry.fight, hurt="fall" in kinds or bool(entry.fight))

    def _hero(self, change: Change, after: dict[str, Any], fight: str, *, hurt: bool) -> None:
        if change.before is None:
            self.arrivals += [self.heroes[change.id]] * (not after.get("away"))
            return
        if after.get("away"):
            self.farewells[change.id] = after["away"]
        elif "away" in after and not self.farewells.pop(change.id, None):
            self.arrivals.append(self.heroes[change.id])
        status = after.get("status")
        if status == "dead":
            self.fates[change.id].append(("died", fight))
        elif status == "up":
            self.fates[change.id].append(("rose", fight))
        elif status and hurt and change.before["status"] == "up":
            self.fates[change.id].append(("fell", fight))
        if "level" in after:
            self.levels[change.id] += [change.before["level"], after["level"]]
        if "xp" in after and "level" not in after:  # some games spend XP on a level
            self.xp[change.id] += after["xp"] - change.before["xp"]

    def falls(self, fights: dict[str, str]) -> list[str]:
        lines = []
        for hero, fates in self.fates.items():
            name, (last, fight) = self.heroes[hero], fates[-1]
            fell = [fights.get(where, "") for fate, where in fates if fate != "rose"]
            places = listed(dict.fromkeys(filter(None, fell)))
            if last == "died":
                lines.append(f"{name} died in {fights[fight]}." if fight in fights else f"{name} died.")
            elif fell:
                times = {1: "", 2: " twice"}.get(len(fell), f" {len(fell)} times")
                after = ", and got up again" * (last == "rose")
                lines.append(f"{name} went down{times}{' in ' * bool(places)}{places}{after}.")
        return lines

    def growth(self) -> list[str]:
        earners = defaultdict(list)
        for hero, amount in self.xp.items():
            if amount > 0:
                earners[amount].append(self.heroes[hero])
        return [f"{amount} XP for {listed(names)}." for amount, names in earners.items()] + [
            f"{self.heroes[hero]} reached level {levels[-1]}."
            for hero, levels in self.levels.items()
            if levels[-1] > levels[0]
        ]


def draft(campaign: Campaign, start: datetime, end: datetime) -> str:
    tally = _Tally(dict(campaign.characters.filter(deleted=None).values_list("key", "name")))
    entries = campaign.entries.filter(created__range=(start, end), undone=None, secret=False)
    for entry in entries.order_by("id").iterator():
        tally.add(entry)
    fights = dict(campaign.encounters.exclude(status__in=("prepared", "deleted")).values_list("key", "name"))
    sections = {
        "New faces": [f"{listed(dict.fromkeys(tally.arrivals))} joined the party."] if tally.arrivals else [],
        "Fights": [
            ending or f"{fights[key]} is still undecided."
            for key, ending in tally.fights.items()
            if ending or key in fights
        ],
        "Falls": tally.falls(fights),
        "Loot": [
            text if times == 1 else f"{text.removesuffix('.')} ({count(times, 'time')})."
            for text, times in Counter(tally.loot).items()
        ],
        "Levels": tally.growth(),
        "Farewells": [
            f"{tally.heroes[hero]} {'retired' if how == 'retired' else 'was laid to rest'}."
            for hero, how in tally.farewells.items()
        ],
    }
    written = [
        f"## {heading}\n\n" + "\n".join(f"- {escape(line)}" for line in lines)
        for heading, lines in sections.items()
        if lines
    ]
    return "\n\n".join(written) or "No fights, falls, loot or levels this time."
