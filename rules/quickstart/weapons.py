"""Attacks in a stat block: how they read, and the Guide's editing of them."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.commands import Choice, Given, Hint, Hints, Sender, choices_of
from rules.quickstart.limits import LIMITS
from rules.quickstart.notation import dice_of
from rules.quickstart.state import (
    DEFENSES,
    FEET,
    MAX_WEAPONS,
    Defense,
    Figure,
    FigureCommand,
    Hero,
    Kind,
    Modifier,
    Notation,
    Play,
    Points,
    Scene,
    Target,
    Trait,
    Weapon,
)
from rules.refusal import Refusal, require
from rules.scene import Name
from rules.words import signed

TRAITS: dict[Trait, str] = {
    "light": "The penalty for a secondary attack is 2 less.",
    "swift": "It can make both of a turn’s attacks.",
    "unwieldy": "A natural 2 misses, as a 1 does.",
    "wounding": "Its first hit in each round adds 1 condition damage.",
    "secondary": "It attacks with the secondary action, at no penalty.",
}
INFLICTIONS = {
    "": "Nothing more",
    "prone": "Knocks prone",
    "distorted": "−2 on attacks for a round",
    "wounded": "2 damage a die each turn, until resisted",
}
EXPLOIT_DICE = (0, 4, 6, 8, 10, 12)


KINDS: dict[Kind, str] = {
    "melee": "It reaches one square. A hero adds Body.",
    "ranged": "It reaches any distance, unless it lists one. A hero adds Agility.",
    "special": "It ignores posture, flanking and firing into melee. A hero adds Mind.",
}
EXPOSES = "leaves the target exposed until the attacker’s next turn."


def facts(weapon: Weapon, expose_on: int, exploit_dice: int | None = None) -> list[tuple[str, str]]:
    """All but its bonus and damage, each with its meaning if it is a term."""
    limit = LIMITS[weapon.limit]
    found = [
        (
            f"{weapon.kind.title()}{f' {weapon.range} ft' * bool(weapon.range)}",
            KINDS[weapon.kind] * (not weapon.attribute),
        ),
        (f"against {DEFENSES[weapon.against]}" * (weapon.against != "reflex"), ""),
        (
            f"Exploit {exploit_dice or ''}d{weapon.exploit}" * bool(weapon.exploit and exploit_dice != 0),
            "Added to the damage when the target is exposed.",
        ),
        ("Exposes on a hit" * (expose_on == 1), f"Any hit {EXPOSES}"),
        (f"Expose {expose_on}" * (expose_on > 1), f"A hit that reaches {expose_on} {EXPOSES}"),
        (f"Armour pen {weapon.pen}" * bool(weapon.pen), "It ignores that much armour."),
        *((trait.title(), TRAITS[trait]) for trait in weapon.traits),
        (INFLICTIONS[weapon.inflicts] * bool(weapon.inflicts), ""),
        (limit.text, limit.rule),
    ]
    return [each for each in found if each[0]]


def describe(weapon: Weapon, *, named: bool = False) -> str:
    words = (word for word, _ in facts(weapon, weapon.expose))
    parts = [f"{signed(weapon.bonus)} to hit", weapon.damage or "no damage", *words]
    return f"{f'{weapon.name}: ' * named}{', '.join(parts)}."


def validate(weapon: Weapon) -> None:
    dice_of(weapon.damage)
    require(weapon.limit in LIMITS, f"There is no limit “{weapon.limit}”.", "limit")
    require(weapon.inflicts in INFLICTIONS, f"No attack inflicts “{weapon.inflicts}”.", "inflicts")
    require(weapon.exploit != 1, "An exploit die has at least 2 sides.", "exploit")
    require(not weapon.range % FEET, f"A range is a multiple of {FEET} ft.", "range")


def _find(figure: Figure, key: str) -> Weapon:
    if weapon := next((each for each in figure.weapons if each.key == key), None):
        return weapon
    raise Refusal("That attack is no longer there.")


class EditAttack(FigureCommand, frozen=True, kw_only=True):
    title = "Edit the attack"
    button = "Save"
    for_players = False

    attack: str = ""  # empty adds one
    name: Annotated[Name, Meta(title="Name")]
    kind: Annotated[Kind, Meta(title="Kind")] = "melee"
    against: Annotated[Defense, Meta(title="Against")] = "reflex"
    damage: Annotated[Notation, Meta(title="Damage", description="Such as d8 or 2d6+1. Empty is none.")] = ""
    bonus: Annotated[Modifier, Meta(title="Hit bonus")] = 0
    pen: Annotated[Points, Meta(title="Armour pen")] = 0
    expose: Annotated[Target, Meta(title="Expose", description="0: never. 1: on any hit.")] = 0
    range: Annotated[int, Meta(ge=0, le=995, title="Range, in feet", description="0: the usual.")] = 0
    exploit: Annotated[Literal[0, 4, 6, 8, 10, 12], Meta(title="Exploit die", extra={"compact": True})] = 0
    limit: Annotated[str, Meta(title="Limit", extra={"compact": True})] = ""
    inflicts: Annotated[str, Meta(title="On a hit", extra={"compact": True})] = ""
    traits: Annotated[tuple[str, ...], Meta(title="Traits")] = ()

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        figure, key = scene.figure(given.get("target")), given.get("attack")
        weapon = _find(figure, key) if key else Weapon(key="", name="", damage="d6")
        limits = [each for each in LIMITS.values() if isinstance(figure, Hero) or not each.daily]
        choices = {
            "kind": choices_of({"melee": "Melee", "ranged": "Ranged", "special": "Special"}),
            "against": [Choice(key, name) for key, name in DEFENSES.items()],
            "exploit": [Choice(str(sides), f"d{sides}" if sides else "None") for sides in EXPLOIT_DICE],
            "limit": [Choice(each.key, each.text or "None") for each in limits],
            "inflicts": choices_of(INFLICTIONS),
            "traits": [Choice(trait, trait.title(), text) for trait, text in TRAITS.items()],
        }
        hints = {name: Hint(choices.get(name), getattr(weapon, name)) for name in EDITED}
        aside = "An attribute is added." if isinstance(figure, Hero) else ""
        return hints | {"bonus": Hint(initial=weapon.bonus, help=aside)}

    def _edited(self, weapon: Weapon) -> Weapon:
        edited = Weapon(key=weapon.key, name=self.name, attribute=weapon.attribute, mode_of=weapon.mode_of)
        for name in EDITED:
            setattr(edited, name, getattr(self, name))
        edited.damage = str(dice_of(self.damage))
        edited.traits = [trait for trait in TRAITS if trait in self.traits]
        return edited

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        room = self.attack or len(figure.weapons) < MAX_WEAPONS
        require(room, f"A stat block has at most {MAX_WEAPONS} attacks.")
        validate(self._edited(_find(figure, self.attack) if self.attack else Weapon(key="", name="")))

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        if not self.attack:
            figure.weapons.append(Weapon(key=play.new_id(), name=self.name))
        old = _find(figure, self.attack) if self.attack else figure.weapons[-1]
        new = figure.weapons[figure.weapons.index(old)] = self._edited(old)
        text = f"The Guide gives {figure.name} {describe(new, named=True)}"
        play.tell("correction", text, whom=figure, secret=not isinstance(figure, Hero))


EDITED = (
    "name",
    "kind",
    "against",
    "damage",
    "bonus",
    "pen",
    "expose",
    "range",
    "exploit",
    "limit",
    "inflicts",
    "traits",
)


class RemoveAttack(FigureCommand, frozen=True, kw_only=True):
    title = "Remove the attack"
    for_players = False

    attack: str

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.weapons.remove(weapon := _find(figure, self.attack))
        text = f"{figure.name} loses {weapon.name}."
        play.tell("correction", text, whom=figure, secret=not isinstance(figure, Hero))


COMMANDS = (EditAttack, RemoveAttack)
