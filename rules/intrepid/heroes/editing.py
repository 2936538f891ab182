"""Making and editing heroes, and what their players consent to."""

import re
import unicodedata
from difflib import get_close_matches
from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Given, Hint, Hints, Sender, as_stored
from rules.core.dice import Die
from rules.core.modifiers import Part
from rules.core.refusal import Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.fight.managing import must_be_open
from rules.heroes import careers
from rules.intrepid.chat import one_line, sentence
from rules.intrepid.facts import Consented, Mastered
from rules.intrepid.fight.attacks import lapse
from rules.intrepid.fight.encounters import admit, may_walk_in
from rules.intrepid.fight.turns import pending
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.masteries import Defense, DefenseBonus, Kit, Offense, OffenseBonus, folded
from rules.intrepid.state import HERO_HP, Bonus, Command, Hero, HeroCommand, Play, Scene

HeroName = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Hero’s name")]
Pvp = Annotated[
    bool, Meta(title="Other players may attack me", description="You can withdraw this at any time.")
]


def namesake(scene: Scene, name: str) -> Hero | None:
    wanted = folded(name)
    return next((hero for hero in scene.heroes.values() if folded(hero.name) == wanted), None)


def meant_by(scene: Scene, name: str) -> Hero | None:
    """Who someone at the invite link means. Accents are hard to type, so "Zoe" will do for the only Zoë."""
    alike = [hero for hero in scene.heroes.values() if _unaccented(hero.name) == folded(name)]
    return namesake(scene, name) or (alike[0] if len(alike) == 1 else None)


def near_miss(scene: Scene, typed: str) -> Hero | None:
    """Whose name was perhaps mistyped, or typed in part."""
    wanted, heroes = _unaccented(typed), {_unaccented(hero.name): hero for hero in scene.heroes.values()}
    in_part = [name for name in heroes if len(wanted) > 2 and wanted in name]
    return next((heroes[name] for name in in_part or get_close_matches(wanted, heroes, cutoff=0.7)), None)


def _unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(name))).replace("’", "'")


def must_be_unique(scene: Scene, name: str, hero: Hero | None = None) -> None:
    """Chat lines and rosters know a hero by name alone."""
    require(folded(name), "Type a name.", "name")
    other = namesake(scene, name)
    require(other in (None, hero), f"There is a hero called {other and other.name} already.", "name")


def declare(hero: Hero, source: Any) -> None:
    """Take the name, masteries and gear of a command or a roster's row."""
    hero.name, hero.gear = one_line(source.name), masteries.kit(source.gear)
    hero.offense, hero.offense_bonus = one_line(source.offense), source.offense_bonus
    hero.defense, hero.defense_bonus = one_line(source.defense), source.defense_bonus


def create(play: Play, source: Any) -> Hero:
    play.scene.must_have_room()
    hero = Hero(id=play.new_id(), name="", hp=HERO_HP, offense="", defense="")
    declare(hero, source)
    play.scene.heroes[hero.id] = hero
    return hero


def _masteries(hero: Hero) -> tuple[Part, Part]:
    return Part(hero.offense, hero.offense_bonus), Part(hero.defense, hero.defense_bonus)


class CreateHero(Command, frozen=True, kw_only=True):
    title = "Create a hero"
    for_players = True
    anywhere = True

    name: HeroName
    offense: Offense
    offense_bonus: OffenseBonus = 0
    defense: Defense
    defense_bonus: DefenseBonus = 0
    gear: Kit = ()
    pvp: Pvp = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return masteries.hints() | {"pvp": Hint(hidden=sender.guide)}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        """Any member."""

    def check(self, scene: Scene) -> None:
        must_be_unique(scene, self.name)
        masteries.must_differ(self.offense, self.defense)

    def run(self, play: Play) -> None:
        hero = create(play, self)
        hero.pvp = self.pvp
        play.tell(Mastered(*_masteries(hero)), hero)


READY_NAMES = ("Kestrel", "Oru", "Vask", "Imre", "Talli", "Dorn", "Senna", "Joss")
SABER = ("lightsaber",)
READY_KITS: tuple[dict[str, Any], ...] = (
    {"offense": "Blasters", "offense_bonus": 4, "defense": "Dodge", "defense_bonus": 2},
    {"offense": "Sabers", "offense_bonus": 3, "defense": "Parry", "defense_bonus": 2, "gear": SABER},
    {"offense": "Brawling", "offense_bonus": 2, "defense": "Grit", "defense_bonus": 2, "gear": ("shield",)},
)


def ready_hero(scene: Scene, die: Die) -> CreateHero:
    stem = READY_NAMES[die(len(READY_NAMES)) - 1]
    names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(scene.heroes) + 2))
    name = next(name for name in names if not namesake(scene, name))
    return CreateHero(name=name, **READY_KITS[die(len(READY_KITS)) - 1])


class EditHero(HeroCommand, frozen=True, kw_only=True):
    title = "Name, masteries and gear"
    button = "Save"
    edits = True

    name: HeroName
    offense: Offense
    offense_bonus: OffenseBonus = 0
    defense: Defense
    defense_bonus: DefenseBonus = 0
    gear: Kit = ()

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hero = scene.hero(given.get("hero"))
        return masteries.hints(hero) | as_stored(hero, "name")

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        hero = scene.hero(self.hero)
        same = all(getattr(hero, name) == getattr(self, name) for name in masteries.FIELDS if name != "gear")
        committed = hero.id in scene.elsewhere or (scene.in_fight(hero) and hero.blow)
        if committed and not (same or sender.guide):
            raise Refusal("Once you have attacked, only the Guide can change your masteries for this fight.")

    def check(self, scene: Scene) -> None:
        must_be_unique(scene, self.name, scene.hero(self.hero))
        masteries.must_differ(self.offense, self.defense)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        old = hero.name
        declare(hero, self)
        play.tell(Mastered(*_masteries(hero), was=old), hero)


class AllowAttacks(HeroCommand, frozen=True, kw_only=True):
    title = "Consent to attacks by other players"

    on: bool = False

    def run(self, play: Play) -> None:
        scene, hero = play.scene, play.scene.hero(self.hero)
        if hero.pvp == self.on:
            return
        hero.pvp = self.on
        play.tell(Consented("pvp", self.on), hero)
        for other in pending(scene):
            if isinstance(other, Hero) and other.blow and other.blow.target == hero.id:
                lapse(play, other, "Consent was withdrawn.")


class AcceptConsequence(HeroCommand, frozen=True, kw_only=True):
    title = "Consent to the lasting consequence"

    on: bool = False

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        hero, terms = scene.hero(self.hero), scene.the_fight().terms
        require(scene.in_fight(hero), f"{hero.name} is not in a fight.")
        require(terms and terms.lasting, "No lasting consequence was declared for this fight.")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        if hero.accepts != self.on:
            hero.accepts = self.on
            play.tell(Consented("lasting", self.on), hero)


_Typed = Annotated[str, Meta(max_length=NAME_LENGTH)]


class Arrive(Command, frozen=True, kw_only=True):
    """Given by the invite's page. For a name that is on the roster, the roster's masteries stand."""

    name: HeroName
    offense: Annotated[_Typed, Meta(title="Offensive mastery")] = ""
    offense_bonus: Annotated[Bonus | None, Meta(title="Bonus")] = None
    defense: Annotated[_Typed, Meta(title="Defensive mastery")] = ""
    defense_bonus: Annotated[Bonus | None, Meta(title="Bonus")] = None
    gear: Kit = ()
    pvp: Pvp = False
    accepts: Annotated[bool, Meta(title="I accept the lasting consequence")] = False
    seen: str = ""  # the fight whose consequence the form showed

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        fight = scene.fight
        lasting = fight.terms.lasting if fight and fight.started and fight.open and fight.terms else ""
        return masteries.hints() | {
            "accepts": Hint(hidden=not lasting, help=f"At 0 HP: {sentence(lasting)}"),
            "seen": Hint(initial=fight.id if fight and lasting else ""),
        }

    def authorize(self, scene: Scene, sender: Sender) -> None:
        if hero := meant_by(scene, self.name):
            sender.must_control(hero.id)

    def check(self, scene: Scene) -> None:
        if not meant_by(scene, self.name):
            must_be_unique(scene, self.name)
            if not (self.offense or self.defense) and (hero := near_miss(scene, self.name)):
                raise Refusal(f"Did you mean {hero.name}? If you are new, name your two masteries.", "name")
            masteries.must_differ(self.offense, self.defense)
            for field in ("offense_bonus", "defense_bonus"):
                require(getattr(self, field) is not None, "Enter its bonus, even if that is 0.", field)

    def run(self, play: Play) -> None:
        scene = play.scene
        hero = meant_by(scene, self.name) or create(play, self)
        hero.pvp = self.pvp  # whatever was set before, it was not this player's word
        play.tell(Mastered(*_masteries(hero), arrives=True), hero)
        if may_walk_in(scene, hero):
            admit(play, [hero])
        if scene.in_fight(hero) and (fight := scene.the_fight()).terms:
            hero.accepts = self.accepts and self.seen == fight.id and bool(fight.terms.lasting)


class BringBack(careers.BringBack, frozen=True, kw_only=True):
    def check(self, scene: Scene) -> None:
        super().check(scene)
        name = scene.away[self.hero].name
        require(not namesake(scene, name), f"Another hero is called {name} now. Rename that one first.")


COMMANDS = (BringBack, CreateHero, EditHero, AllowAttacks, AcceptConsequence, Arrive)
