"""A power as plain facts: a moment, a cost, and the effects that the engine already has."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.refusal import require
from rules.easyplay.abilities.conditions import AILMENTS
from rules.easyplay.abilities.kinds import Cost
from rules.easyplay.state import ATTRIBUTES, POOLS
from rules.easyplay.wording import a_check
from rules.homebrew.designs import Flavour, HomebrewRule, select
from rules.text.words import count, listed, true_of

MOMENTS = {"action": "An action", "hit": "On a hit", "roll": "Before a roll"}
AIMS = {"foe": "A foe", "area": "Every foe in an area", "friend": "You or an ally", "self": "Only you"}
CHECKS: dict[str, str] = {key: a_check(key) for key in ATTRIBUTES}
ROLLS = {"attack": "an attack", "evasion": "an Evasion", **CHECKS}
WEAPONS = {"any": "a weapon", "melee": "a melee weapon", "ranged": "a ranged or thrown weapon"}
CONDITIONS = {each.key: each.name for each in AILMENTS}
EFFECTS = ("damage", "healing", "condition", "push", "advantage", "cures", "conceals")
TERMS = ("takes", "pool", "points", "aim", "reach", "radius", "before", "weapon", "test", "resist")

Test = Literal["", "might", "agility", "will"]


class Recipe(HomebrewRule, frozen=True, kw_only=True):
    last = ("description",)
    headings = {"moment": "Moment and cost", "aim": "Aim", "damage": "Effects", "price": "On the market"}

    moment: Annotated[Literal["action", "hit", "roll"], select("Moment", MOMENTS)] = "action"
    before: Annotated[
        Literal["attack", "evasion", "might", "agility", "will"], select("Which roll", ROLLS)
    ] = "attack"
    weapon: Annotated[Literal["any", "melee", "ranged"], select("With", WEAPONS)] = "any"
    takes: Annotated[
        Literal["action", "move"], select("Takes", {"action": "the Action", "move": "the Move"})
    ] = "action"
    pool: Annotated[Literal["", "force", "reflex", "rp"], select("Paid from", POOLS, "No pool")] = ""
    points: Annotated[int, Meta(ge=1, le=9, title="Points")] = 1
    aim: Annotated[Literal["foe", "area", "friend", "self"], select("Aimed at", AIMS)] = "foe"
    reach: Annotated[int, Meta(ge=1, le=12, title="Reach in paces")] = 1
    radius: Annotated[int, Meta(ge=1, le=4, title="Radius in paces")] = 1
    test: Annotated[Test, select("You must pass", CHECKS, "Nothing")] = ""
    damage: Annotated[int, Meta(ge=0, le=99, title="Damage")] = 0
    healing: Annotated[int, Meta(ge=0, le=99, title="Healing")] = 0
    push: Annotated[int, Meta(ge=0, le=5, title="Push, in paces")] = 0
    condition: Annotated[
        Literal["", "prone", "dazed", "grappled", "pinned-down", "stunned"],
        select("Condition", CONDITIONS, "None"),
    ] = ""
    resist: Annotated[Test, select("The foe avoids it with", CHECKS, "Nothing")] = ""
    advantage: Annotated[bool, Meta(title="Advantage")] = False
    cures: Annotated[bool, Meta(title="Ends conditions")] = False
    conceals: Annotated[bool, Meta(title="Conceals")] = False
    description: Flavour = ""

    @property
    def helps(self) -> bool:
        """Is it an action for a friend? Else it is for a foe, and its healing goes to its user."""
        return self.moment == "action" and self.aim in ("friend", "self")

    def _terms(self) -> set[str]:
        """The fields that its moment and aim leave in use."""
        terms = {"pool", "advantage"} | ({"points"} if self.pool else set())
        harms = {"damage", "healing", "condition", "push"} | ({"resist"} if self.condition else set())
        if self.moment == "roll":
            return terms | {"before"} | ({"weapon", "damage"} if self.before == "attack" else set())
        if self.moment == "hit":
            return terms | harms | {"weapon"}
        terms |= {"takes", "aim", "test"} | ({"healing", "cures", "conceals"} if self.helps else harms)
        return terms | {"self": set(), "area": {"reach", "radius"}}.get(self.aim, {"reach"})

    def idle(self) -> set[str]:
        return {*TERMS, *EFFECTS} - self._terms()

    def check(self) -> None:
        usable = [name for name in EFFECTS if name not in self.idle()]
        if usable:
            does = any(getattr(self, name) for name in usable)
            require(does, "It does nothing yet. Give it at least one effect.", usable[0])

    @property
    def cost(self) -> Cost:
        takes = self.takes if self.moment == "action" else ""
        points = self.points if self.pool else 0
        return Cost(self.pool or None, points, action=takes == "action", move=takes == "move")

    @property
    def advantage_text(self) -> str:
        if self.moment == "roll":
            return "On that roll."
        return "On their next roll." if self.helps else "On the next attack against the foe."

    @property
    def power_text(self) -> str:
        if self.moment == "roll":
            gains = true_of({"advantage": self.advantage, f"{self.damage} more damage on a hit": self.damage})
            using = "" if self.weapon == "any" else f" with {WEAPONS[self.weapon]}"
            return f"Before {ROLLS[self.before]}{using}: {listed(gains) or 'nothing'}."
        outcome = self._help_text() if self.helps else self._harm_text()
        if self.moment == "hit":
            return f"On a hit with {WEAPONS[self.weapon]}: {outcome}"
        return f"Pass {CHECKS[self.test]}, and {outcome}" if self.test else outcome[0].upper() + outcome[1:]

    def _help_text(self) -> str:
        gains = true_of(
            {
                f"regain {self.healing} HP": self.healing,
                "shake off every harmful condition": self.cures,
                "become Concealed": self.conceals,
                "gain advantage on the next roll": self.advantage,
            }
        )
        who = "you" if self.aim == "self" else f"you or an ally within {count(self.reach, 'pace')}"
        return f"{who} {listed(gains) or 'gain nothing'}."

    def _harm_text(self) -> str:
        state = f"is {CONDITIONS.get(self.condition)}"
        harms = true_of(
            {
                f"takes {self.damage}{' more' if self.moment == 'hit' else ''} damage": self.damage,
                f"is pushed {count(self.push, 'pace')}": self.push,
                f"passes {CHECKS[self.resist]} or {state}" if self.resist else state: self.condition,
                "is left open: the next attack on it has advantage": self.advantage,
            }
        )
        within = f"within {count(self.reach, 'pace')}"
        whom = f"every foe in a {self.radius}-pace area {within}" if self.aim == "area" else f"a foe {within}"
        whom = "the foe" if self.moment == "hit" else whom
        parts = [f"{whom} {listed(harms)}."] if harms else []
        if self.healing:
            parts.append(f"{'You' if parts else 'you'} regain {self.healing} HP.")
        return " ".join(parts) or "nothing happens."

    def described(self, *rules: str) -> str:
        return " ".join(filter(None, (self.description, *rules)))
