"""The gear, talents and names that a Guide can make."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta

from rules.core.commands import Hint, Hints
from rules.core.scene import AnyScene
from rules.easyplay.abilities.kinds import Ability
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.gear import ARMORS, WEAPONS, Armor, Weapon
from rules.easyplay.homebrew.powers import ability_of
from rules.easyplay.homebrew.recipes import EFFECTS, TERMS, Recipe
from rules.easyplay.state import ATTRIBUTES
from rules.homebrew.designs import Flavour, HomebrewRule, select
from rules.text.words import listed, signed

PRICES = {"minor": "A Minor Tag", "major": "A Major Tag", "none": "Not for sale"}
Price = Annotated[
    Literal["minor", "major", "none"],
    select("Price", PRICES, description="What is not for sale stays secret until you give it to someone."),
]
WeaponStyle = Literal["improvised", "thrown", "ranged", "light-melee", "heavy-melee"]
STYLES = {key: each.style for key, each in WEAPONS.items() if key != gear.FISTS.kind}
Uses = Literal["might", "agility", "will", "might agility", "agility will", "might will"]
USES = {key: " or ".join(key.title().split()) for key in get_args(Uses)}


class Ware:
    """A design that heroes carry as an item, whose kind is the design's id."""

    __slots__ = ()
    given_by: ClassVar[str] = "give-homebrew"

    def item_names(self) -> dict[str, str]:
        assert isinstance(self, WARES)
        return {"name": self.name}

    def is_secret(self, scene: AnyScene) -> bool:
        assert isinstance(self, WARES)
        return self.price == "none" and not self.holders(scene)


class OwnWeapon(Ware, HomebrewRule, frozen=True, kw_only=True, tag="weapon"):
    noun, plural = "weapon", "Weapons"
    advice = "Give a weapon its own damage, reach and grip. Talents treat it as the style that it counts as."

    counts_as: Annotated[
        WeaponStyle, select("Counts as", STYLES, description="For talents, passives and cover.")
    ] = "light-melee"
    uses: Annotated[Uses, select("Uses", USES)] = "might agility"
    damage: Annotated[int, Meta(ge=0, le=99, title="Damage", description="The attribute is added.")] = 3
    reach: Annotated[int, Meta(ge=1, le=20, title="Reach in paces")] = 1
    hands: Annotated[int, Meta(ge=1, le=2, title="Hands")] = 1
    price: Price = "major"
    description: Flavour = ""

    @classmethod
    def starts(cls) -> dict[str, Self]:
        shared = ("damage", "reach", "hands")
        found = {}
        for key in STYLES:
            book = WEAPONS[key]
            numbers = {name: getattr(book, name) for name in shared}
            found[key] = cls(
                **numbers | {"name": book.style, "counts_as": key, "uses": " ".join(book.attributes)}
            )
        return found

    @property
    def as_weapon(self) -> Weapon:
        attributes = tuple(each for each in ATTRIBUTES if each in self.uses.split())
        return Weapon(self.counts_as, self.name, self.damage, self.reach, self.hands, attributes, self.id)

    def facts(self, scene: AnyScene) -> str:
        return f"{STYLES[self.counts_as]} · {PRICES[self.price]}"

    def rules(self, scene: AnyScene) -> str:
        return f"{self.description} {STYLES[self.counts_as]}: {self.as_weapon.text}".strip()


class OwnArmor(Ware, HomebrewRule, frozen=True, kw_only=True, tag="armor"):
    noun, plural = "armour", "Armour"
    advice = "Trade Evade against Speed, and say how much Might it takes to wear."

    evade: Annotated[int, Meta(ge=0, le=10, title="Evade")] = 1
    slows: Annotated[int, Meta(ge=0, le=3, title="Paces slower")] = 0
    might: Annotated[int, Meta(ge=1, le=4, title="Needs Might")] = 1
    price: Price = "major"
    description: Flavour = ""

    @classmethod
    def starts(cls) -> dict[str, Self]:
        return {
            key: cls(name=a.style, evade=a.evade, slows=-a.speed, might=a.might) for key, a in ARMORS.items()
        }

    @property
    def as_armor(self) -> Armor:
        return Armor(self.id, self.name, self.evade, -self.slows, self.might)

    def facts(self, scene: AnyScene) -> str:
        return PRICES[self.price]

    def rules(self, scene: AnyScene) -> str:
        return f"{self.description} {self.as_armor.text}".strip()


class Power(Recipe, frozen=True, kw_only=True):
    source: ClassVar[Literal["talent", "item", "gear"]]

    @property
    def ability(self) -> Ability | None:
        return ability_of(self)

    def hints(self, scene: AnyScene) -> Hints:
        hints = {"advantage": Hint(help=self.advantage_text)}
        return hints if self.helps else hints | {"healing": Hint(help="For its user.")}

    @property
    def text(self) -> str:
        return self.described(self.power_text)

    def rules(self, scene: AnyScene) -> str:
        return self.text


class OwnTalent(Power, frozen=True, kw_only=True, tag="talent"):
    noun, plural, source = "talent", "Talents", "talent"
    advice = (
        "Pick a moment and a cost, then damage, healing, a condition, advantage or a push. "
        "It is offered in the builder and at level-up."
    )
    first = ("tier",)

    tier: Annotated[int, Meta(ge=1, le=3, title="Tier", description="2 opens at level 4, and 3 at 7.")] = 1

    def holders(self, scene: AnyScene) -> list[str]:
        return [
            hero.name
            for hero in scene.everyone()
            if self.id in (*hero.talents, *(pick.talent for pick in hero.picks))
        ]

    def facts(self, scene: AnyScene) -> str:
        return f"Tier {self.tier} · {self.cost.text}"


class OwnConsumable(Ware, Power, frozen=True, kw_only=True, tag="consumable"):
    noun, plural, source = "consumable", "Consumables", "item"
    advice = "A potion, a grenade or a charm: it takes an Action, has its effects, and is gone."

    price: Price = "minor"

    def idle(self) -> set[str]:
        return super().idle() | {"moment", "takes", "pool", "points"}

    def facts(self, scene: AnyScene) -> str:
        return f"Action · {PRICES[self.price]}"


Form = Literal["", WeaponStyle, "light-armor", "medium-armor", "heavy-armor"]
FORMS = {**STYLES, **{key: each.style for key, each in ARMORS.items()}}


class Legendary(Ware, Power, frozen=True, kw_only=True, tag="legendary"):
    noun, plural, source = "legendary item", "Legendary gear", "gear"
    advice = "A weapon, armour or trinket with bonuses, and perhaps a power, while it is in an Active Slot."
    first = ("form", "to_hit", "more_damage", "evade", "speed", "powered")

    form: Annotated[Form, select("Counts as", FORMS, "A trinket")] = ""
    to_hit: Annotated[int, Meta(ge=0, le=10, title="Bonus to hit")] = 0
    more_damage: Annotated[int, Meta(ge=0, le=20, title="Bonus damage")] = 0
    evade: Annotated[int, Meta(ge=0, le=10, title="Bonus Evade")] = 0
    speed: Annotated[int, Meta(ge=0, le=5, title="Bonus Speed")] = 0
    powered: Annotated[bool, Meta(title="It has a power", description="Put together as a talent is.")] = False
    price: Price = "major"

    def idle(self) -> set[str]:
        if not self.powered:
            return {"moment", *TERMS, *EFFECTS}
        return super().idle() | ({"weapon"} if self.form in WEAPONS else set())

    @property
    def ability(self) -> Ability | None:
        return ability_of(self) if self.powered else None

    @property
    def bonuses(self) -> dict[str, int]:
        return {"to hit": self.to_hit, "damage": self.more_damage, "evade": self.evade, "speed": self.speed}

    @property
    def as_weapon(self) -> Weapon | None:
        book = WEAPONS.get(self.form)
        return book and replace(book, make=self.id)

    @property
    def as_armor(self) -> Armor | None:
        book = ARMORS.get(self.form)
        return book and replace(book, key=self.id)

    @property
    def power_text(self) -> str:
        text = super().power_text
        return text.replace("with a weapon", "with it", 1) if self.form in WEAPONS else text

    def facts(self, scene: AnyScene) -> str:
        return f"{FORMS.get(self.form, 'Trinket')} · {PRICES[self.price]}"

    def rules(self, scene: AnyScene) -> str:
        book = WEAPONS.get(self.form) or ARMORS.get(self.form)
        amounts = zip(("to hit", "damage", "Evade", "Speed"), self.bonuses.values(), strict=True)
        bonuses = listed(f"{signed(amount)} {name}" for name, amount in amounts if amount)
        return self.described(
            f"{book.style}: {book.text}" if book else "",
            f"In an Active Slot: {bonuses}." if bonuses else "",
            f"Power ({self.cost.text}). {self.power_text}" if self.powered else "",
        )


WARES = (OwnWeapon, OwnArmor, OwnConsumable, Legendary)
