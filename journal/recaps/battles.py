"""One fight of a game night."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Campaign, Entry
from combat.models import Combatant
from rules.core.wording import Line
from rules.text.words import count, listed

NAMED = 3  # heroes named for the foes that they felled


class Blow(NamedTuple):
    damage: int
    hero: str
    foe: str


def _kinds(foes: Iterable[Combatant]) -> str:
    """Numbered foes are counted under their common name."""
    alike = defaultdict(list)
    for foe in foes:
        alike[re.sub(r" \d+$", "", foe.name)].append(foe.name)
    return listed(names[0] if len(names) == 1 else f"{kind} ×{len(names)}" for kind, names in alike.items())


@dataclass
class Battle:
    """Heroes and foes are known by their keys."""

    name: str
    rounds: int
    party: set[str] = field(default_factory=set)
    foes: dict[str, Combatant] = field(default_factory=dict)
    ended: bool = False
    lost: bool = False
    report: list[str] = field(default_factory=list)  # the game's own, if it writes one
    blows: list[Blow] = field(default_factory=list)
    felled: dict[str, str] = field(default_factory=dict)  # by foe: the hero who did it

    @classmethod
    def of(cls, campaign: Campaign, key: str) -> "Battle | None":
        """A disguised foe's name is its disguise, and one that stayed hidden is left out."""
        if (encounter := campaign.encounters.filter(key=key).first()) is None:
            return None
        battle = cls(encounter.name, encounter.round)
        for each in encounter.combatants.filter(hidden=False).order_by("order", "pk"):
            if each.character_id:
                battle.party.add(each.key)
            else:
                battle.foes[each.key] = each
        return battle

    def add(self, entry: Entry, events: list[Line], down: Collection[str]) -> None:
        """`down` are the heroes who were not standing before this step."""
        doer, struck = "", {}
        for event in events:
            doer = event.who or doer
            if event.kind == "finish":
                self.ended, self.report = True, event.chat
                self.lost = bool(self.party) and all(hero in down for hero in self.party)
            elif event.kind in ("damage", "down") and doer in self.party and event.whom in self.foes:
                struck[event.whom] = doer
                self.blows += [Blow(event.number.total, doer, event.whom)] if event.number else []
        for change in entry.changed:
            if change.kind == "combatant" and change.after and (status := change.after.get("status")):
                foe = change.id.rpartition("/")[2]
                if status == "up":
                    self.felled.pop(foe, None)
                elif foe in struck and status not in ("fled", "surrendered"):
                    self.felled.setdefault(foe, struck[foe])

    def outcome(self) -> list[str]:
        foes = _kinds(self.foes.values())
        against, rounds = f" against {foes}" * bool(foes), count(self.rounds, "round")
        standing = _kinds(foe for foe in self.foes.values() if foe.status == "up")
        if not self.ended:
            return [f"The fight{against} is still undecided."]
        if self.report:
            return [self.report[0], *[f"Against: {foes}."] * bool(foes), *self.report[1:]]
        if self.lost or (foes and not standing):
            return [f"The party {'lost' if self.lost else 'won'}{against}, in {rounds}."]
        return [
            f"The fight{against} ended after {rounds}.",
            *[f"Left standing: {standing}."] * bool(standing),
        ]

    def deeds(self, names: Mapping[str, str]) -> list[str]:
        """`names` lacks the heroes who have been deleted."""
        lines = []
        ranked = Counter(by for by in self.felled.values() if by in names).most_common()
        # Those who tie for the last place share a line, since none of them has earned it more.
        tie = ranked[NAMED][1] if len(ranked) > NAMED and ranked[NAMED][1] == ranked[NAMED - 1][1] else 0
        for hero in (hero for hero, number in ranked[:NAMED] if number > tie):
            fallen = (self.foes[foe] for foe, by in self.felled.items() if by == hero)
            lines.append(f"{names[hero]} felled {_kinds(fallen)}.")
        if tie:
            tied = listed(names[hero] for hero, number in ranked if number == tie)
            lines.append(f"{tied} each felled {count(tie, 'foe')}.")
        if blows := [blow for blow in self.blows if blow.damage and blow.hero in names]:
            damage, hero, foe = max(blows, key=lambda blow: blow.damage)
            lines.append(f"{names[hero]} struck the hardest blow: {damage} damage to {self.foes[foe].name}.")
        return lines
