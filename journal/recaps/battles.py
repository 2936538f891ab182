"""One fight of a game night."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from campaigns.models import Campaign, Entry
from rules.core.facts import Started
from rules.core.records import Change
from rules.core.telling import Fact
from rules.text.words import count, listed

NAMED = 3  # heroes named for the foes that they felled


class Blow(NamedTuple):
    damage: int
    hero: str
    foe: str


class Foe(NamedTuple):
    name: str
    status: str = "up"
    hidden: bool = False
    order: int = 0
    met: bool = False


def kinds(foes: Iterable[Foe]) -> str:
    """Numbered foes are counted under their common name."""
    alike = defaultdict(list)
    for foe in foes:
        alike[re.sub(r" \d+$", "", foe.name)].append(foe.name)
    return listed(names[0] if len(names) == 1 else f"{kind} ×{len(names)}" for kind, names in alike.items())


@dataclass
class Battle:
    """Heroes and foes are known by their keys. Those who left it once it had started still count."""

    name: str = ""
    rounds: int = 0
    party: set[str] = field(default_factory=set)
    foes: dict[str, Foe] = field(default_factory=dict)
    left: set[str] = field(default_factory=set)
    ended: bool = False
    lost: bool = False
    report: list[str] = field(default_factory=list)  # the game's own, if it writes one
    blows: list[Blow] = field(default_factory=list)
    felled: dict[str, str] = field(default_factory=dict)  # by foe: the hero who did it

    @classmethod
    def of(cls, campaign: Campaign, key: str, end: datetime) -> "Battle":
        """As it stood at `end`. A disguised foe's name is its disguise, and one never seen is left out."""
        battle = cls()
        entries = campaign.entries.filter(fight=key, undone=None, created__lte=end).order_by("id")
        for entry in entries.defer("command", "for_redo").iterator():
            for change in entry.changed:
                battle._follow(change)
            for fact in entry.facts:
                if isinstance(fact, Started):  # a hero who retires leaves a prepared fight without a step
                    battle.party = {hero.id for hero in fact.group}
        seen = sorted(battle.foes.items(), key=lambda pair: pair[1].order)
        fog = campaign.encounters.filter(key=key, place__state__fog=True).exists()
        battle.foes = {key: foe for key, foe in seen if not foe.hidden and (foe.met or not fog)}
        return battle

    def _follow(self, change: Change) -> None:
        key, after = change.id.rpartition("/")[2], change.after
        if change.kind == "fight" and after:
            self.name, self.rounds = after.get("name", self.name), after.get("round", self.rounds)
        elif change.kind != "combatant":
            return
        elif after is None and self.rounds:
            self.left.add(key)
        elif after is None:
            self.party.discard(key)
            self.foes.pop(key, None)
        elif key in self.foes or "name" in after:
            known = {name: after[name] for name in Foe._fields if name in after}
            self.foes[key] = self.foes.get(key, Foe(""))._replace(**known)
        elif change.before is None:
            self.party.add(key)
            self.left.discard(key)

    def add(self, entry: Entry, facts: list[Fact], down: Collection[str]) -> None:
        """`down` are the heroes who were not standing before this step."""
        doer, struck = "", {}
        for fact in facts:
            if fact.who and not (fact.who.id in self.foes and fact.kind == "ability"):  # as in taking a hit
                doer = fact.who.id
            if fact.kind == "finish":
                self.ended, self.report = True, entry.campaign.rules.wording.lines([fact])[0].chat
                self.lost = bool(party := self.party - self.left) and all(hero in down for hero in party)
            elif fact.kind in ("damage", "down") and doer in self.party and fact.whom.id in self.foes:
                struck[fact.whom.id] = doer
                self.blows.append(Blow(fact.total, doer, fact.whom.id))
        for change in entry.changed:
            if change.kind == "combatant" and change.after and (status := change.after.get("status")):
                foe = change.id.rpartition("/")[2]
                if status == "up":
                    self.felled.pop(foe, None)
                elif foe in struck and status not in ("fled", "surrendered"):
                    self.felled.setdefault(foe, struck[foe])

    def outcome(self) -> list[str]:
        foes = kinds(self.foes.values())
        against, rounds = f" against {foes}" if foes else "", count(self.rounds, "round")
        standing = kinds(foe for key, foe in self.foes.items() if foe.status == "up" and key not in self.left)
        if not self.ended:
            return [f"The fight{against} is still undecided."]
        if self.report:
            return [self.report[0], f"Against: {foes}.", *self.report[1:]] if foes else self.report
        if self.lost or (foes and not standing):
            return [f"The party {'lost' if self.lost else 'won'}{against}, in {rounds}."]
        ended = f"The fight{against} ended after {rounds}."
        return [ended, f"Left standing: {standing}."] if standing else [ended]

    def deeds(self, names: Mapping[str, str]) -> list[str]:
        """`names` lacks the heroes who have been deleted."""
        lines = []
        ranked = Counter(by for by in self.felled.values() if by in names).most_common()
        # Those who tie for the last place share a line, since none of them has earned it more.
        tie = ranked[NAMED][1] if len(ranked) > NAMED and ranked[NAMED][1] == ranked[NAMED - 1][1] else 0
        for hero in (hero for hero, number in ranked[:NAMED] if number > tie):
            fallen = (self.foes[foe] for foe, by in self.felled.items() if by == hero)
            lines.append(f"{names[hero]} felled {kinds(fallen)}.")
        if tie:
            tied = listed(names[hero] for hero, number in ranked if number == tie)
            lines.append(f"{tied} each felled {count(tie, 'foe')}.")
        if blows := [blow for blow in self.blows if blow.damage and blow.hero in names]:
            damage, hero, foe = max(blows, key=lambda blow: blow.damage)
            lines.append(f"{names[hero]} struck the hardest blow: {damage} damage to {self.foes[foe].name}.")
        return lines
