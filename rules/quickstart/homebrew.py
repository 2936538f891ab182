"""A campaign's own stat blocks, weapons and armour. Each is copied as it is handed out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from msgspec import Meta, field, structs

from rules.core.commands import Choice, Given, Hint, Hints, Sender, hero_choices
from rules.core.refusal import Refusal, require
from rules.core.telling import named
from rules.homebrew.designs import Beast, Flavour, HomebrewRule
from rules.homebrew.editing import find
from rules.homebrew.genre import OwnGenre
from rules.homebrew.workshop import Workshop
from rules.quickstart import state
from rules.quickstart.facts import Armed, Equipped
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.foes.editing import NUMBERS, muster
from rules.quickstart.heroes import arming, weapons
from rules.quickstart.heroes.weapons import describe
from rules.quickstart.state import MAX_WEAPONS, Command, Foe, Play, Scene, Weapon
from rules.text.words import signed


class StatBlock(Beast, frozen=True, kw_only=True, tag="foe"):
    advice = (
        "Start from a stat block, rename it, adjust its numbers and attacks, and add notes and a picture."
    )
    unedited = ("weapons",)
    has_attacks = True

    max_hp: Annotated[state.MaxHp, Meta(title="Hit Points")] = 20
    fort: Annotated[state.Target, Meta(title="Fortitude")] = 12
    reflex: Annotated[state.Target, Meta(title="Reflex")] = 12
    will: Annotated[state.Target, Meta(title="Will")] = 12
    armor: Annotated[state.Points, Meta(title="Armour")] = 0
    speed: Annotated[state.Feet, Meta(title="Speed, in feet")] = 30
    initiative: Annotated[state.Modifier, Meta(title="Initiative")] = 0
    perception: Annotated[state.Modifier, Meta(title="Perception")] = 0
    agility: Annotated[state.Modifier, Meta(title="Agility, for ties")] = 0
    precision: Annotated[state.Points, Meta(title="Precision")] = 1
    weapons: Annotated[list[Weapon], Meta(max_length=MAX_WEAPONS)] = field(
        default_factory=lambda: [Weapon(key="strike", name="Strike", bonus=4, damage="d6+1")]
    )

    @classmethod
    def of(cls, foe: Foe) -> Self:
        return cls(**{name: getattr(foe, name) for name in ("name", "max_hp", "weapons", *NUMBERS)})

    @classmethod
    def starts(cls) -> dict[str, Self]:
        return {key: cls.of(each.block) for key, each in BESTIARY.items()}

    @property
    def block(self) -> Foe:
        shared = ("name", "max_hp", "weapons", "notes", "picture", "emblem", *NUMBERS)
        return Foe(
            id=self.id, kind=self.name, hp=self.max_hp, **{name: getattr(self, name) for name in shared}
        )

    def check(self) -> None:
        require(len({each.key for each in self.weapons}) == len(self.weapons), "It has an attack twice.")
        for weapon in self.weapons:
            weapons.validate(weapon)

    def facts(self, scene: Scene) -> str:
        return f"{self.max_hp} HP · Fortitude {self.fort} · Reflex {self.reflex} · Will {self.will}"

    def rules(self, scene: Scene) -> str:
        return f"Armour {self.armor}, Speed {self.speed} ft, Initiative {signed(self.initiative)}."

    def attacks(self) -> list[Choice]:
        return [Choice(each.key, each.name, describe(each)) for each in self.weapons]


def _bench(scene: Scene, entry: str) -> Scene:
    """A scene with that entry as its one foe, so that an attack is edited just as it is in a fight."""
    return replace(scene, heroes={}, foes={entry: find(scene, StatBlock, entry).block})


def _rearm(play: Play, entry: str, attacks: list[Weapon], weapon: Weapon, *, lost: bool = False) -> None:
    beast = find(play.scene, StatBlock, entry)
    StatBlock.shelf_in(play.scene)[entry] = structs.replace(beast, weapons=attacks)
    play.tell(Armed(weapon, lost, beast.name, secret=True))


class EditOwnAttack(arming.EditAttack, frozen=True, kw_only=True):
    """`target` is a bestiary entry."""

    anywhere = True

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return super().hints(_bench(scene, given.get("target", "")), sender, given)

    def figures(self) -> Sequence[str | None]:
        return ()

    def check(self, scene: Scene) -> None:
        super().check(_bench(scene, self.target))

    def run(self, play: Play) -> None:
        attacks = {each.key: each for each in find(play.scene, StatBlock, self.target).weapons}
        key = self.attack or play.new_id()
        attacks[key] = self._edited(key)
        _rearm(play, self.target, list(attacks.values()), attacks[key])


class RemoveOwnAttack(Command, frozen=True, kw_only=True):
    title = "Remove the attack"
    anywhere = True

    target: str
    attack: str

    def run(self, play: Play) -> None:
        attacks = {each.key: each for each in find(play.scene, StatBlock, self.target).weapons}
        require(self.attack in attacks, "That attack is no longer there.", code="stale")
        lost = attacks.pop(self.attack)
        _rearm(play, self.target, list(attacks.values()), lost, lost=True)


class OwnWeapon(HomebrewRule, frozen=True, kw_only=True, tag="weapon"):
    noun, plural, given_by = "weapon", "Weapons", "give-homebrew"
    advice = "Write a weapon once, then give it to any hero. A copy joins the attacks on their sheet."

    kind_of_attack: arming.KindField = "melee"
    against: arming.Against = "reflex"
    damage: arming.DamageField = ""
    bonus: arming.Bonus = 0
    pen: arming.Pen = 0
    expose: arming.Expose = 0
    range: arming.Range = 0
    exploit: arming.Exploit = 0
    limit: arming.LimitField = ""
    inflicts: arming.Inflicts = ""
    traits: arming.Traits = ()
    description: Flavour = ""

    def weapon(self, key: str = "own") -> Weapon:
        return arming.weapon_of(self, key=key, kind=self.kind_of_attack)

    def hints(self, scene: Scene) -> Hints:
        hints = {name: Hint(choices) for name, choices in arming.choices(daily=True).items()}
        hints["kind_of_attack"] = hints.pop("kind")
        return hints | {"bonus": Hint(help="An attribute is added.")}

    def check(self) -> None:
        weapons.validate(self.weapon())

    def rules(self, scene: Scene) -> str:
        try:
            self.check()
        except Refusal as refusal:  # the editor previews what is not yet sound
            return refusal.reason
        return f"{self.description} {describe(self.weapon())}".strip()


class OwnArmor(HomebrewRule, frozen=True, kw_only=True, tag="armor"):
    noun, plural, given_by = "armour", "Armour", "give-homebrew"
    advice = "Give a suit of armour to a hero, and its rating becomes the extra armour in their stat block."

    rating: Annotated[int, Meta(ge=1, le=20, title="Armour rating")] = 1
    description: Flavour = ""

    def rules(self, scene: Scene) -> str:
        return f"{self.description} Armour {signed(self.rating)}.".strip()


class GiveHomebrew(Command, frozen=True, kw_only=True):
    title = "Give gear"
    button = "Give it"
    anywhere = True

    entry: str
    hero: Annotated[str, Meta(title="To")]

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        require(heroes := hero_choices(scene), "There is no living hero to give it to.")
        return {"hero": Hint(heroes)}

    def run(self, play: Play) -> None:
        hero, gear = play.scene.hero(self.hero, "hero"), play.scene.homebrew.get(self.entry)
        if isinstance(gear, OwnWeapon):
            full = f"{hero.name} has {MAX_WEAPONS} attacks already."
            require(len(hero.weapons) < MAX_WEAPONS, full, "hero", code="limit")
            hero.weapons.append(weapon := gear.weapon(play.new_id()))
            play.tell(Equipped(weapon.name, named(hero), weapon=weapon))
        elif isinstance(gear, OwnArmor):
            before, hero.miscellaneous["armor"] = hero.miscellaneous.get("armor", 0), gear.rating
            play.tell(Equipped(gear.name, named(hero), armor=(before, gear.rating)))
        else:
            raise Refusal("That gear has been deleted.", code="not-found")


class QuickstartWorkshop(Workshop):
    beast = StatBlock
    own_rules = (OwnWeapon, OwnArmor, OwnGenre)
    kept_of_foe = ("kind", "max_hp", "weapons", "concealment", *NUMBERS)

    def recruit(self, play: Play, beast: StatBlock, number: int, *, hidden: bool) -> None:
        muster(play, beast.block, number, hidden=hidden)

    def beast_of(self, scene: Scene, foe: Foe) -> StatBlock:
        return StatBlock.of(foe)


WORKSHOP = QuickstartWorkshop()
COMMANDS = (EditOwnAttack, GiveHomebrew, RemoveOwnAttack)
