"""Easy Play's bestiary entry, and all that it tells the homebrew pages."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Hint, Hints
from rules.core.refusal import require
from rules.core.stored import OptionalName
from rules.easyplay.abilities.kinds import CATALOGUE
from rules.easyplay.fight.muster import kind_of, muster
from rules.easyplay.foes import recipes
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.foes.tiers import TIERS, party_level
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.inventory import stow_unwearable
from rules.easyplay.homebrew.designs import Legendary, OwnArmor, OwnConsumable, OwnTalent, OwnWeapon
from rules.easyplay.homebrew.genre import GenreNames
from rules.easyplay.state import Foe, Line, OwnNumbers, Play, Scene, TierKey
from rules.homebrew.designs import Beast, validate_powers
from rules.homebrew.workshop import Workshop

COPIED = ("description", "tactics", "powers")  # from an entry to its foes, and back


def numbers_of(foe: Foe) -> dict[str, int]:
    return {
        "max_hp": stats.max_hp(foe).total,
        "damage": stats.base_damage(foe).total,
        "speed": stats.base_speed(foe).total,
        "reach": stats.foe_reach(foe),
    }


class OwnFoe(Beast, frozen=True, kw_only=True, tag="foe"):
    advice = "Start from a tier and a role, rename it, adjust its numbers, and add notes and a picture."
    unedited = ("powers",)
    has_powers = True

    tier: Annotated[TierKey, Meta(title="Tier", extra={"compact": True})] = "standard"
    role: Annotated[str, Meta(title="Role", extra={"compact": True})] = ""
    max_hp: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, Meta(title="HP")] = None
    damage: Annotated[Annotated[int, Meta(ge=0, le=99)] | None, Meta(title="Damage")] = None
    speed: Annotated[Annotated[int, Meta(ge=0, le=20)] | None, Meta(title="Speed")] = None
    reach: Annotated[Annotated[int, Meta(ge=1, le=20)] | None, Meta(title="Reach")] = None
    description: Annotated[Line, Meta(title="Description", description="What the heroes see.")] = ""
    tactics: Annotated[Line, Meta(title="How it fights")] = ""
    faction: Annotated[
        OptionalName, Meta(title="Faction", description="Foes of one faction are met together.")
    ] = ""
    powers: recipes.Powers = ()

    @property
    def own(self) -> OwnNumbers:
        return OwnNumbers(max_hp=self.max_hp, damage=self.damage, speed=self.speed, reach=self.reach)

    @property
    def has_room(self) -> bool:
        return len(self.powers) < recipes.MAX_POWERS

    def _foe(self, scene: Scene, own: OwnNumbers | None) -> Foe:
        """As today's party would meet it."""
        heroes = scene.fighters() or [hero for hero in scene.heroes.values() if hero.status != "dead"]
        role = self.role if self.role in ROLES else ""
        return Foe(id="", name=self.name, hp=0, tier=self.tier, role=role, level=party_level(heroes), own=own)

    def hints(self, scene: Scene) -> Hints:
        usual = numbers_of(self._foe(scene, None))
        return {
            "tier": Hint([Choice(key, tier.name) for key, tier in TIERS.items()]),
            "role": Hint([Choice("", "No role"), *(Choice(key, role.name) for key, role in ROLES.items())]),
            **{name: Hint(help=f"Empty: by the book, now {number}.") for name, number in usual.items()},
        }

    def check(self) -> None:
        require(self.role in ("", *ROLES), "There is no such role.", "role", code="not-found")
        validate_powers(self.powers)

    def facts(self, scene: Scene) -> str:
        numbers = "{max_hp} HP · {damage} damage · Speed {speed} · Reach {reach}"
        foe = self._foe(scene, self.own)
        return " · ".join(
            filter(None, (kind_of(foe.tier, foe.role), numbers.format(**numbers_of(foe)), self.faction))
        )

    def rules(self, scene: Scene) -> str:
        traits = [CATALOGUE.get(f"tier-{self.tier}"), ROLES.get(self.role)]
        texts = [self.description, self.tactics, *(f"{each.name}: {each.text}" for each in traits if each)]
        return " ".join(filter(None, texts))

    def in_full(self, scene: Scene) -> str:
        return " ".join([self.rules(scene), *(each.summary for each in self.powers)]).strip()


class EasyPlayWorkshop(Workshop):
    beast = OwnFoe
    power = recipes.FoePower
    own_rules = (OwnTalent, OwnWeapon, OwnArmor, OwnConsumable, Legendary, GenreNames)
    kept_of_fight = ("template", "sized_for")
    kept_of_foe = ("tier", "role", "own", "corrections", "cover", *COPIED)

    def recruit(self, play: Play, beast: OwnFoe, number: int, *, hidden: bool) -> None:
        tier, role, name = beast.tier, beast.role, beast.name
        for foe in muster(play, tier, role, number, name, hidden=hidden, entry=beast, own=beast.own):
            foe.description, foe.tactics, foe.powers = beast.description, beast.tactics, beast.powers

    def beast_of(self, scene: Scene, foe: Foe) -> OwnFoe:
        """Only what the Guide has changed is fixed, so the rest still grows with the party."""
        changed = {
            name: min(number, {"max_hp": 999, "damage": 99}.get(name, 20))
            for name, number in numbers_of(foe).items()
            if name in foe.corrections or getattr(foe.own, name, None) is not None
        }
        kept = {name: getattr(foe, name) for name in ("name", "tier", "role", *COPIED)}
        return OwnFoe(**kept | changed)

    def refresh(self, scene: Scene, foe: Foe) -> None:
        foe.level = party_level(scene.fighters())
        foe.hp = stats.max_hp(foe).total

    def rules_changed(self, play: Play) -> None:
        for hero in play.scene.everyone():
            stow_unwearable(play, hero)


WORKSHOP = EasyPlayWorkshop()
