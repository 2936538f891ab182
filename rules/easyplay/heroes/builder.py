"""Making a hero. The drives, backgrounds and names are our own: the book's table is empty."""

from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender
from rules.core.dice import Die
from rules.core.facts import HeroChanged
from rules.core.pack import put_last
from rules.core.refusal import require
from rules.core.scene import Item
from rules.core.stored import NAME_LENGTH, NOTE_LENGTH
from rules.easyplay.abilities.kinds import CATALOGUE, from_source, lookup, names_of
from rules.easyplay.facts import SheetChanged, Warned
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.gear import ARMORS, SHIELD, UNARMORED
from rules.easyplay.heroes.inventory import kind_choices
from rules.easyplay.heroes.levels import talent_choices, talents
from rules.easyplay.homebrew.designs import OwnArmor, OwnWeapon
from rules.easyplay.names import kind_name
from rules.easyplay.state import ATTRIBUTES, Command, Hero, HeroCommand, Play, Scene
from rules.text import namesakes

DRIVES = (
    "Pay off a debt that is not mine",
    "Find the one who never came home",
    "Be sung about",
    "Keep a deathbed promise",
    "See what lies past the last map",
    "Bring down the one who ruined us",
    "Earn enough to stop running",
    "Make up for one terrible night",
)
BACKGROUNDS = (
    "Caravan guard",
    "Disgraced scholar",
    "Dockside smuggler",
    "Field cook",
    "Runaway heir",
    "Tinker and fixer",
    "Travelling player",
    "Border scout",
)
NAMES = (
    *("Asha", "Bram", "Cato", "Dessa", "Edric", "Fen", "Greta", "Hollis", "Ines", "Joss"),
    *("Kestrel", "Lio", "Mara", "Nico", "Odile", "Pike", "Rook", "Sable", "Tamsin", "Wren"),
)
TABLES = {"name": NAMES, "drive": DRIVES, "background": BACKGROUNDS}
SPREADS = {
    "-".join(map(str, s)): s for s in ((3, 1, 1), (1, 3, 1), (1, 1, 3), (2, 2, 1), (2, 1, 2), (1, 2, 2))
}
KIT_FIELDS = ("armor", "weapon", "second", "extra")


@dataclass(frozen=True)
class Archetype:
    name: str
    gist: str
    passive: str
    spread: str  # our proposals
    talent: str

    @property
    def kit(self) -> tuple[str, ...]:
        return KITS[self.name]

    @property
    def picks(self) -> dict[str, str]:
        kit = dict(zip(KIT_FIELDS, self.kit, strict=True))
        return {"passive": self.passive, "spread": self.spread, "talent": self.talent} | kit


ARCHETYPES = {
    "warden": Archetype("Warden", "Armoured guard", "vanguard-guard", "3-1-1", "concussive-blow"),
    "breaker": Archetype("Breaker", "Heavy hitter", "breacher", "3-1-1", "cleave"),
    "prowler": Archetype("Prowler", "Twin blades", "twin-fangs", "1-3-1", "backstab"),
    "marksman": Archetype("Marksman", "Long shots", "aimed-shot", "1-1-3", "structural-weakness"),
    "saboteur": Archetype("Saboteur", "Locks and traps", "saboteur", "1-3-1", "blinding-debris"),
    "survivalist": Archetype("Survivalist", "Field medic", "combat-medic", "1-1-3", "aggressive-rouse"),
}
KITS = {  # as KIT_FIELDS
    "Warden": ("heavy-armor", "light-melee", SHIELD, ""),
    "Breaker": ("medium-armor", "heavy-melee", "", "tool"),
    "Prowler": ("light-armor", "light-melee", "light-melee", "thrown"),
    "Marksman": ("light-armor", "ranged", "light-melee", ""),
    "Saboteur": ("light-armor", "light-melee", "", "explosives"),
    "Survivalist": ("light-armor", "thrown", "", "medical-gear"),
}
READY = sorted(
    (
        Choice(key, each.name, each.gist, warning="" if "light-armor" in each.kit else "Slow")
        for key, each in ARCHETYPES.items()
    ),
    key=lambda choice: choice.warning,
)
FIRST = next(iter(ARCHETYPES))
KIT_CHOICES = {
    "armor": tuple(ARMORS),
    "weapon": ("light-melee", "heavy-melee", "ranged", "thrown", "improvised"),
    "second": (SHIELD, "light-melee", "thrown", "improvised"),
    "extra": ("tool", "explosives", "medical-gear", "thrown"),
}


def kit_choices(scene: Scene) -> dict[str, tuple[str, ...]]:
    """A starting kit can hold any of the campaign's own weapons and armour that are for sale."""
    armors = [each.id for each in OwnArmor.offered(scene) if each.price != "none"]
    weapons = [each for each in OwnWeapon.offered(scene) if each.price != "none"]
    own = {
        "armor": armors,
        "weapon": [each.id for each in weapons],
        "second": [each.id for each in weapons if each.hands == 1],
    }
    return {field: (*kinds, *own.get(field, ())) for field, kinds in KIT_CHOICES.items()}


def propose(given: Given, changed: str, die: Die) -> dict[str, Any]:
    values = dict(given)
    for field, table in TABLES.items():
        if changed == f"roll-{field}":
            values[field] = table[die(len(table)) - 1]
    if not values:
        values["archetype"], changed = FIRST, "archetype"
    if new := ARCHETYPES.get(values.get("archetype", "")):
        # A form that was not redrawn still holds the last archetype's proposals. What was changed stays.
        last = next((each for each in ARCHETYPES.values() if each.passive == values.get("passive")), new)
        stale = [name for name, value in last.picks.items() if values.get(name, "") == value]
        values |= {name: pick for name, pick in new.picks.items() if changed == "archetype" or name in stale}
    return values


def ready_hero(scene: Scene, die: Die) -> "CreateHero":
    """An archetype and a name that the party lacks, while there are any."""
    heroes = scene.heroes.values()
    keys = [key for key in ARCHETYPES if all(hero.archetype != key for hero in heroes)] or list(ARCHETYPES)
    names = [name for name in NAMES if all(hero.name != name for hero in heroes)] or list(NAMES)
    key, name, drive, background = (rows[die(len(rows)) - 1] for rows in (keys, names, DRIVES, BACKGROUNDS))
    return CreateHero(name=name, drive=drive, background=background, archetype=key, **ARCHETYPES[key].picks)


def _archetype_choice(key: str) -> Choice:
    archetype = ARCHETYPES[key]
    passive = CATALOGUE[archetype.passive]
    return Choice(key, archetype.name, f"{passive.name}. {passive.text}", archetype.gist)


def spread_text(key: str) -> str:
    scores = zip(ATTRIBUTES.values(), SPREADS[key], strict=True)
    return ", ".join(f"{name} +{score}" for name, score in scores if score > 1)


Story = Annotated[str, Meta(max_length=NOTE_LENGTH)]


class CreateHero(Command, frozen=True, kw_only=True):
    title = "Build a hero"
    button = "Create the hero"
    for_players = True

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]
    drive: Annotated[Story, Meta(title="Drive")] = ""
    background: Annotated[Story, Meta(title="Background")] = ""
    archetype: Annotated[str, Meta(title="Archetype")] = ""
    passive: Annotated[str, Meta(title="Passive")] = ""
    spread: Annotated[
        str, Meta(title="Attributes", description="Each starts at +1, and you have 2 points to add.")
    ]
    talent: Annotated[str, Meta(title="Talent")]
    armor: Annotated[str, Meta(title="Armour", extra={"compact": True})] = ""
    weapon: Annotated[str, Meta(title="Weapon", extra={"compact": True})] = ""
    second: Annotated[str, Meta(title="Shield or second weapon", extra={"compact": True})] = ""
    extra: Annotated[str, Meta(title="Extra", extra={"compact": True})] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        might, agility, will = SPREADS.get(given.get("spread", ""), (1, 1, 1))
        draft = Hero(id="", name="?", hp=0, might=might, agility=agility, will=will)
        draft.items = [Item(id="", kind=kind) for field in kit_choices(scene) if (kind := given.get(field))]
        free = Choice("", "No archetype", cost="Any passive")
        passives = [Choice(each.key, each.name, each.text) for each in from_source("passive")]
        nothing = {"armor": kind_name(scene, UNARMORED.key), "weapon": kind_name(scene, "unarmed")}
        return {
            **{field: Hint(suggestions=table, rollable=True) for field, table in TABLES.items()},
            "archetype": Hint([*(_archetype_choice(key) for key in ARCHETYPES), free]),
            "passive": Hint(hidden=True) if given.get("archetype") else Hint(passives),
            "spread": Hint([Choice(key, spread_text(key)) for key in SPREADS]),
            "talent": Hint(talent_choices(draft, [each for each in talents(scene) if each.tier == 1])),
            **{
                field: Hint([*kind_choices(scene, kinds), Choice("", nothing.get(field, "Nothing"))])
                for field, kinds in kit_choices(scene).items()
            },
        }

    def authorize(self, scene: Scene, sender: Sender) -> None:
        """Any member may."""

    def check(self, scene: Scene) -> None:
        scene.must_have_room()
        require(self.archetype in ("", *ARCHETYPES), "There is no such archetype.", "archetype", "not-found")
        picked = self.archetype or self.passive in names_of("passive")
        require(picked, "Pick a passive, or an archetype.", "passive")
        require(self.spread in SPREADS, "Add exactly 2 points to the attributes.", "spread")
        first = [each.key for each in talents(scene) if each.tier == 1]
        require(self.talent in first, "Pick a Tier 1 talent.", "talent")
        for field, kinds in kit_choices(scene).items():
            require(getattr(self, field) in ("", *kinds), "That is not part of a starting kit.", field)

    def run(self, play: Play) -> None:
        scene, (might, agility, will) = play.scene, SPREADS[self.spread]
        archetype = ARCHETYPES.get(self.archetype)
        hero = Hero(
            id=play.new_id(),
            name=namesakes.for_hero(scene, self.name),
            hp=0,
            might=might,
            agility=agility,
            will=will,
            drive=self.drive,
            background=self.background,
            archetype=self.archetype,
            passive=archetype.passive if archetype else self.passive,
            talents=[self.talent],
            homebrew=scene.homebrew,
        )
        stats.fill(hero)
        scene.heroes[hero.id] = hero
        play.tell(HeroChanged("joined", archetype=archetype.name if archetype else ""), hero)
        wanted = gear.armor_of(hero, self.armor) or UNARMORED
        armor = gear.heaviest_for(might, wanted)
        if armor is not wanted:
            asked, got = (kind_name(scene, each.key) for each in (wanted, armor))
            play.tell(Warned("too-heavy", (asked, got), wanted.might), hero)
        if self.second == SHIELD and (weapon := gear.as_weapon(hero, self.weapon)) and weapon.hands == 2:
            play.tell(Warned("idle-shield"), hero)
        for kind in (self.weapon, self.second, armor.key, self.extra):
            if kind and kind != UNARMORED.key:
                put_last(hero.items, Item(id=play.new_id(), kind=kind, ready=True))


class EditHero(HeroCommand, frozen=True, kw_only=True):
    title = "Name and story"
    button = "Save"
    edits = True

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]
    drive: Annotated[Story, Meta(title="Drive")] = ""
    background: Annotated[Story, Meta(title="Background")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hero = scene.hero(given.get("hero"))
        return {field: Hint(initial=getattr(hero, field), suggestions=rows) for field, rows in TABLES.items()}

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        old, hero.name = hero.name, namesakes.for_hero(play.scene, self.name, hero)
        play.tell(HeroChanged("story" if old == hero.name else "renamed", old), hero)
        hero.drive, hero.background = self.drive, self.background


class NameTalent(HeroCommand, frozen=True, kw_only=True):
    title = "Rename a talent"
    button = "Save"
    edits = True

    talent: str
    name: Annotated[
        str, Meta(max_length=NAME_LENGTH, title="Your name for it", description="Its rules stay.")
    ] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"name": Hint(initial=scene.hero(given.get("hero")).aliases.get(given.get("talent", ""), ""))}

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        has_it = self.talent and self.talent in (hero.passive, *hero.talents)
        require(has_it, f"{hero.name} does not have that talent.")

    def run(self, play: Play) -> None:
        hero, book_name = play.scene.hero(self.hero), lookup(play.scene, self.talent).name
        hero.aliases = {key: name for key, name in (hero.aliases | {self.talent: self.name}).items() if name}
        play.tell(SheetChanged("alias", name=book_name, alias=self.name), hero)


COMMANDS = (CreateHero, EditHero, NameTalent)
