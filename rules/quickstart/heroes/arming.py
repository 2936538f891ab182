"""The Guide's editing of the attacks in a stat block."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, choices_of
from rules.core.refusal import Refusal, require
from rules.core.stored import Name
from rules.quickstart import state
from rules.quickstart.facts import Armed
from rules.quickstart.fight.limits import LIMITS
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.heroes.weapons import INFLICTIONS, KINDS, TRAITS, validate
from rules.quickstart.state import DEFENSES, MAX_WEAPONS, Figure, FigureCommand, Hero, Play, Scene, Weapon

# The fields of an attack's form, here and in homebrew.
SELECT = {"compact": True}
Sides = Literal[0, 4, 6, 8, 10, 12]
KindField = Annotated[state.Kind, Meta(title="Kind", extra=SELECT)]
Against = Annotated[state.Defense, Meta(title="Against", extra=SELECT)]
DamageField = Annotated[
    state.Notation, Meta(title="Damage", description="Such as d8 or 2d6+1. Empty is none.")
]
Bonus = Annotated[state.Modifier, Meta(title="Hit bonus")]
Pen = Annotated[state.Points, Meta(title="Armour pen")]
Expose = Annotated[state.Target, Meta(title="Expose", description="0: never. 1: on any hit.")]
Range = Annotated[int, Meta(ge=0, le=995, title="Range, in feet", description="0: the usual.")]
Exploit = Annotated[Sides, Meta(title="Exploit die", extra=SELECT)]
LimitField = Annotated[str, Meta(title="Limit", extra=SELECT)]
Inflicts = Annotated[str, Meta(title="On a hit", extra=SELECT)]
Traits = Annotated[tuple[state.Trait, ...], Meta(title="Traits")]
NUMBERS = ("bonus", "pen", "expose", "range", "exploit")
FACTS = ("name", "against", "damage", *NUMBERS, "limit", "inflicts", "traits")
ADDED = {"": "As its kind does", "body": "Body", "agility": "Agility", "mind": "Mind"}


def choices(*, daily: bool) -> dict[str, list[Choice]]:
    return {
        "kind": [Choice(kind, kind.title()) for kind in KINDS],
        "against": [Choice(key, name) for key, name in DEFENSES.items()],
        "exploit": [Choice(str(sides), f"d{sides}" if sides else "None") for sides in get_args(Sides)],
        "limit": [
            Choice(each.key, each.text or "None") for each in LIMITS.values() if daily or not each.daily
        ],
        "inflicts": choices_of(INFLICTIONS),
        "traits": [Choice(trait, trait.title(), text) for trait, text in TRAITS.items()],
    }


def weapon_of(form: Any, **more: Any) -> Weapon:
    """From a struct that has the `FACTS`."""
    facts = {name: getattr(form, name) for name in FACTS}
    facts |= {"damage": str(dice_of(form.damage)), "traits": [each for each in TRAITS if each in form.traits]}
    return Weapon(**facts, **more)


def _find(figure: Figure, key: str) -> Weapon:
    if weapon := next((each for each in figure.weapons if each.key == key), None):
        return weapon
    raise Refusal("That attack is no longer there.", code="stale")


def _hosts(figure: Figure, key: str) -> dict[str, str]:
    """The weapons that an attack can be a Special of."""
    whole = {each.key: each.name for each in figure.weapons if not each.mode_of and each.key != key}
    return {"": "No other weapon"} | whole


class EditAttack(FigureCommand, frozen=True, kw_only=True):
    title = "Edit the attack"
    button = "Save"
    edits = True
    for_players = False

    attack: str = ""  # empty adds one
    name: Annotated[Name, Meta(title="Name")]
    kind: KindField = "melee"
    against: Against = "reflex"
    damage: DamageField = ""
    bonus: Bonus = 0
    pen: Pen = 0
    expose: Expose = 0
    range: Range = 0
    exploit: Exploit = 0
    limit: LimitField = ""
    inflicts: Inflicts = ""
    attribute: Annotated[state.Attribute, Meta(title="Adds to hit", extra=SELECT)] = ""
    mode_of: Annotated[
        str, Meta(title="A Special of", description="They count as one weapon in a turn.", extra=SELECT)
    ] = ""
    traits: Traits = ()

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        figure, key = scene.figure(given.get("target")), given.get("attack")
        weapon = _find(figure, key) if key else Weapon(key="", name="", damage="d6")
        is_hero = isinstance(figure, Hero)
        listed = choices(daily=is_hero) | {"mode_of": choices_of(_hosts(figure, weapon.key))}
        hints = {name: Hint(listed.get(name), getattr(weapon, name)) for name in (*FACTS, "kind", "mode_of")}
        return hints | {"attribute": Hint(choices_of(ADDED), weapon.attribute, hidden=not is_hero)}

    def _edited(self, key: str) -> Weapon:
        return weapon_of(self, key=key, kind=self.kind, attribute=self.attribute, mode_of=self.mode_of)

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        if self.attack:
            _find(figure, self.attack)
        room = self.attack or len(figure.weapons) < MAX_WEAPONS
        require(room, f"A stat block has at most {MAX_WEAPONS} attacks. Remove one first.", code="limit")
        require(self.mode_of in _hosts(figure, self.attack), "It cannot be a Special of that.", "mode_of")
        validate(self._edited(self.attack))

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        new = self._edited(self.attack or play.new_id())
        figure.weapons = list(({each.key: each for each in figure.weapons} | {new.key: new}).values())
        play.tell(Armed(new, secret=not isinstance(figure, Hero)), whom=figure)


class RemoveAttack(FigureCommand, frozen=True, kw_only=True):
    title = "Remove the attack"
    for_players = False

    attack: str

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.weapons.remove(weapon := _find(figure, self.attack))
        play.tell(Armed(weapon, lost=True, secret=not isinstance(figure, Hero)), whom=figure)


COMMANDS = (EditAttack, RemoveAttack)
