"""A foe's power as plain facts: a talent's recipe, turned on the heroes."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Hint, Hints
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import OptionalName
from rules.homebrew.designs import Design, Flavour, select
from rules.text.words import count, listed, true_of

MAX_POWERS = 4
MOMENTS = {"action": "An Action", "hit": "On a hit", "half": "At half HP"}
USES = {"at-will": "At will", "once": "Once a fight", "recharge": "Recharging"}
AIMS = {
    "hero": "A hero",
    "area": "Every hero in an area",
    "around": "Every hero around it",
    "ally": "Itself or an ally",
    "allies": "Itself and the allies around it",
    "self": "Only itself",
}
UNAIMED = ("around", "allies", "self")
BLOWS = {"half": "Half of it", "full": "All of it"}
CONDITIONS = {
    "prone": "Prone",
    "dazed": "Dazed",
    "grappled": "Grappled",
    "pinned-down": "Pinned Down",
    "stunned": "Stunned",
}
CHECKS = {"might": "a Might check", "agility": "an Agility check", "will": "a Will check"}
EFFECTS = ("blow", "damage", "healing", "push", "condition", "advantage", "cures", "conceals", "summons")
TERMS = ("uses", "recharge", "aim", "reach", "radius", "pulls", "resist", "summoned")


class FoePower(Design, frozen=True, kw_only=True, tag="power"):
    noun, plural, most = "power", "Powers", MAX_POWERS
    headings = {"moment": "Moment and uses", "aim": "Aim", "blow": "Effects"}

    moment: Annotated[Literal["action", "hit", "half"], select("Moment", MOMENTS)] = "action"
    uses: Annotated[Literal["at-will", "once", "recharge"], select("How often", USES)] = "at-will"
    recharge: Annotated[int, Meta(ge=2, le=6, title="Ready again after, in rounds")] = 3
    aim: Annotated[Literal["hero", "area", "around", "ally", "allies", "self"], select("Aimed at", AIMS)] = (
        "hero"
    )
    reach: Annotated[int, Meta(ge=1, le=12, title="Reach in paces")] = 1
    radius: Annotated[int, Meta(ge=1, le=4, title="Radius in paces")] = 1
    blow: Annotated[
        Literal["", "half", "full"],
        select("Deals the foe’s damage", BLOWS, "None of it", "This grows with the party’s level."),
    ] = ""
    damage: Annotated[int, Meta(ge=0, le=99, title="Fixed damage")] = 0
    healing: Annotated[int, Meta(ge=0, le=99, title="Healing")] = 0
    push: Annotated[int, Meta(ge=0, le=5, title="Push, in paces")] = 0
    pulls: Annotated[bool, Meta(title="It pulls instead")] = False
    condition: Annotated[
        Literal["", "prone", "dazed", "grappled", "pinned-down", "stunned"],
        select("Condition", CONDITIONS, "None"),
    ] = ""
    resist: Annotated[
        Literal["", "might", "agility", "will"], select("The hero avoids it with", CHECKS, "Nothing")
    ] = ""
    advantage: Annotated[bool, Meta(title="Advantage")] = False
    cures: Annotated[bool, Meta(title="Ends conditions")] = False
    conceals: Annotated[bool, Meta(title="Conceals")] = False
    summons: Annotated[int, Meta(ge=0, le=4, title="Minions summoned")] = 0
    summoned: Annotated[
        OptionalName, Meta(title="Their name", description="Else one that suits the genre.")
    ] = ""
    description: Flavour = ""

    @property
    def helps(self) -> bool:
        """Is it for foes? Else it is for heroes, and its healing goes to its user."""
        return self.moment != "hit" and self.aim in ("ally", "allies", "self")

    def _terms(self) -> set[str]:
        """The fields that its moment and aim leave in use."""
        terms = {"healing", "advantage", "summons"} | ({"summoned"} if self.summons else set())
        if self.moment != "half":
            terms |= {"uses", "recharge"} if self.uses == "recharge" else {"uses"}
        if self.helps:
            terms |= {"cures", "conceals"}
        else:
            terms |= {"push", "condition", *true_of({"pulls": self.push, "resist": self.condition})}
        if self.moment == "hit":
            return terms
        terms |= {"aim"} if self.helps else {"aim", "blow", "damage"}
        aims = {"reach": self.aim not in UNAIMED, "radius": self.spreads}
        return terms | set(true_of(aims))

    def idle(self) -> set[str]:
        return {*TERMS, *EFFECTS} - self._terms()

    def hints(self, scene: AnyScene) -> Hints:
        if self.helps:
            return {"advantage": Hint(help="Their next attack is evaded with disadvantage.")}
        return {
            "advantage": Hint(help="The hero’s next Evasion has disadvantage."),
            "healing": Hint(help="For its user, if it hits anyone."),
        }

    def check(self) -> None:
        usable = [name for name in EFFECTS if name not in self.idle()]
        does = any(getattr(self, name) for name in usable)
        require(does, f"{self.name} does nothing yet. Give it at least one effect.", usable[0])
        aimless = self.moment != "half" or self.aim in UNAIMED
        require(aimless, f"{self.name} goes off at half HP, so aim it at the foe itself or around it.", "aim")
        harms = self.blow or self.damage or self.push or self.condition or self.advantage
        require(
            harms or self.helps or self.moment == "hit",
            f"{self.name} does nothing to a hero. Aim it at the foe itself.",
            "aim",
        )
        endless = self.summons and self.at_will
        require(not endless, f"{self.name} summons, so it cannot be used at will.", "uses")

    @property
    def spreads(self) -> bool:
        return self.aim in ("area", "around", "allies")

    @property
    def at_will(self) -> bool:
        return self.uses == "at-will" and self.moment != "half"

    @property
    def often(self) -> str:
        return f"Every {self.recharge} rounds" if self.uses == "recharge" else USES[self.uses]

    @property
    def limit(self) -> str:
        """When and how often, in a few words."""
        if self.moment == "half":
            return "At half HP, once"
        return f"{'Action' if self.moment == 'action' else 'On a hit'}, {self.often.lower()}"

    def share_of(self, damage: int) -> int:
        """What it deals, for a foe whose attack deals that."""
        return {"": 0, "half": (damage + 1) // 2, "full": damage}[self.blow] + self.damage

    def text(self, damage: int | None = None) -> str:
        """Its rules, with the numbers of a foe whose attack deals `damage`."""
        parts = [self._help_text() if self.helps else self._harm_text(damage)]
        if self.healing and not self.helps:
            parts.append(f"{'It' if self.moment == 'hit' else 'If it hits, it'} regains {self.healing} HP.")
        if self.summons:
            called = f" ({self.summoned})" if self.summoned else ""
            parts.append(f"It summons {count(self.summons, 'Minion')}{called}.")
        return " ".join(filter(None, (self.description, *parts)))

    def _help_text(self) -> str:
        s = "" if self.aim == "allies" else "s"
        gains = {
            f"regain{s} {self.healing} HP": self.healing,
            f"shake{s} off every harmful condition": self.cures,
            f"become{s} Concealed": self.conceals,
            f"gain{s} advantage on the next attack": self.advantage,
        }
        who = {
            "ally": f"It or an ally within {count(self.reach, 'pace')}",
            "allies": f"It and every ally within {count(self.radius, 'pace')}",
        }
        return f"{who.get(self.aim, 'It')} {listed(true_of(gains))}." if any(gains.values()) else ""

    def _harm_text(self, damage: int | None) -> str:
        if damage is None and self.blow:
            dealt = "half the foe’s damage" if self.blow == "half" else "the foe’s damage"
            dealt += f" + {self.damage}" if self.damage else ""
        else:
            dealt = f"{self.share_of(damage or 0)} damage"
        state = f"is {CONDITIONS.get(self.condition)}"
        harms = {
            f"takes {dealt}": self.blow or self.damage,
            f"is {'pulled' if self.pulls else 'pushed'} {count(self.push, 'pace')}": self.push,
            "has disadvantage on the next Evasion": self.advantage,
            f"passes {CHECKS[self.resist]} or {state}" if self.resist else state: self.condition,
        }
        if not any(harms.values()):
            return ""
        if self.moment == "hit":
            return f"A hero that its attack hits {listed(true_of(harms))}."
        within = f"within {count(self.reach, 'pace')}"
        who = {
            "area": f"Every hero in a {self.radius}-pace area {within}",
            "around": f"Every hero within {count(self.radius, 'pace')} of it",
        }
        return f"{who.get(self.aim, f'A hero {within}')} evades, or {listed(true_of(harms))}."

    @property
    def summary(self) -> str:
        return f"{self.name} ({self.limit}): {self.text()}"

    def facts(self, scene: AnyScene) -> str:
        return self.limit

    def rules(self, scene: AnyScene) -> str:
        return self.text()


Powers = Annotated[tuple[FoePower, ...], Meta(max_length=MAX_POWERS)]
