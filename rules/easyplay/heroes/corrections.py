"""The Guide's last word on any number, talent or scar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from rules.core import maximums
from rules.core.commands import Given, Hint, Hints, Sender, choices_of
from rules.core.facts import CastChanged, Corrected, Edit, Hurt
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require
from rules.core.scene import Labels
from rules.core.stored import NOTE_LENGTH
from rules.easyplay.abilities.conditions import PINNED
from rules.easyplay.abilities.kinds import lookup, names_of
from rules.easyplay.facts import SheetChanged
from rules.easyplay.fight.encounters import back_on_its_feet
from rules.easyplay.fight.harm import collapse, revive
from rules.easyplay.foes import morale
from rules.easyplay.foes.escalation import offer_escalation
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.inventory import stow_unwearable
from rules.easyplay.heroes.levels import MAX_XP, talents
from rules.easyplay.state import (
    ATTRIBUTES,
    MAX_LEVEL,
    MAX_SCORE,
    POOLS,
    Figure,
    FigureCommand,
    Foe,
    Hero,
    HeroCommand,
    Play,
    Scene,
)
from rules.fight.abilities import find


@dataclass(frozen=True)
class Correctable:
    label: str
    least: int
    most: int
    derive: Callable[[Any], Number] | None = None  # None for a stored number


def correctables(figure: Figure) -> dict[str, Correctable]:
    shared = {
        "hp": Correctable("HP", 0, stats.max_hp(figure).total),
        "max_hp": Correctable("Maximum HP", 1, 999, stats.max_hp),
        "speed": Correctable("Speed", 0, 20, stats.base_speed),
    }
    if find(figure, PINNED):
        shared["pin"] = Correctable("Damage for moving while Pinned Down", 0, 99)
    if not isinstance(figure, Hero):
        return shared | {"damage": Correctable("Damage", 0, 99, stats.base_damage)}
    for pool, name in POOLS.items():
        shared[pool] = Correctable(name, 0, stats.max_pool(figure, pool).total)
        shared[f"max_{pool}"] = Correctable(f"Maximum {name}", 0, 30, partial(stats.max_pool, pool=pool))
    return shared | {
        **{key: Correctable(name, 1, MAX_SCORE) for key, name in ATTRIBUTES.items()},
        "evade": Correctable("Evade", -10, 20, stats.evade),
        "damage": Correctable("Weapon damage", 0, 99, stats.held_damage),
        "slots": Correctable("Active Slots", 0, 30, stats.slots),
        "xp": Correctable("XP", 0, MAX_XP),
        "level": Correctable("Level", 1, MAX_LEVEL),
        "breathers": Correctable("Breathers since sleep", 0, 99),
        **({"bleed": Correctable("Turns left to live", 1, 20)} if figure.status == "dying" else {}),
    }


def value_of(figure: Figure, key: str) -> int:
    if key == "pin" and (pin := find(figure, PINNED)):
        return pin.amount
    derive = correctables(figure)[key].derive
    return derive(figure).total if derive else int(getattr(figure, key))


class Correct(FigureCommand, frozen=True, kw_only=True):
    title = "Correct a number"
    button = "Correct it"
    for_players = False

    number: Annotated[str, Meta(title="Number", extra={"compact": True})] = "hp"
    value: Annotated[int, Meta(ge=-10, le=MAX_XP, title="Should be")]
    reason: Annotated[str, Meta(max_length=200, title="Why", description="For the history.")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        figure = scene.figure(given.get("target"))
        numbers = correctables(figure)
        labels = {key: f"{each.label} (now {value_of(figure, key)})" for key, each in numbers.items()}
        return {"number": Hint(choices_of(labels))}

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        if (number := correctables(figure).get(self.number)) is None:
            raise Refusal(f"{figure.name} has no such number.", "number", code="not-found")
        label, least, most = number.label, number.least, number.most
        require(least <= self.value <= most, f"{label} goes from {least} to {most}.", "value")
        require(self.value != value_of(figure, self.number), f"{label} is {self.value} already.", "value")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        number, old = correctables(figure)[self.number], value_of(figure, self.number)
        edit = Edit(number.label, str(old), str(self.value))
        play.tell(Corrected((edit,), self.reason, secret=not isinstance(figure, Hero)), whom=figure)
        maximums.forgive(figure, self.number)
        if self.number == "hp":
            self._set_hp(play, figure)
        elif self.number == "pin" and (pin := find(figure, PINNED)):
            pin.amount = self.value
        else:
            before = stats.maximums(figure)
            self._set(figure, number, old)
            stats.follow_maximums(figure, before)
            if isinstance(figure, Hero):
                figure.picks = [pick for pick in figure.picks if pick.level <= figure.level]
                stow_unwearable(play, figure)
            elif self.number == "max_hp":
                offer_escalation(play, figure)

    def _set(self, figure: Figure, number: Correctable, old: int) -> None:
        if number.derive:
            figure.corrections.pop(self.number, None)
            figure.corrections[self.number] = self.value - number.derive(figure).total
        else:
            setattr(figure, self.number, self.value)
        if self.number in ATTRIBUTES:
            figure.corrections[self.number] = figure.corrections.get(self.number, 0) + self.value - old
        figure.corrections = {key: amount for key, amount in figure.corrections.items() if amount}

    def _set_hp(self, play: Play, figure: Figure) -> None:
        figure.hp = self.value
        if isinstance(figure, Foe):
            _settle_foe(play, figure)
        elif not figure.hp:
            collapse(play, figure)
        elif not figure.up:
            revive(play, figure, figure.hp)
        back_on_its_feet(play, figure)


def _settle_foe(play: Play, foe: Foe) -> None:
    """Its new HP sets off all that a wound would."""
    if not foe.hp:
        foe.status = "down"
        play.tell(Hurt(drops=True), whom=foe)
        morale.after_fall(play, foe)
    elif foe.status == "down":
        foe.status = "up"
        play.tell(CastChanged("up"), foe)
    offer_escalation(play, foe)


def _talents(scene: Scene, hero: Hero) -> Labels:
    """Those on offer, and any retired one that the hero has."""
    return {each.key: each.name for each in (*talents(scene), *(lookup(scene, key) for key in hero.talents))}


class CorrectTalents(HeroCommand, frozen=True, kw_only=True):
    title = "Correct talents and scars"
    button = "Save"
    for_players = False
    edits = True

    passive: Annotated[str, Meta(title="Passive", extra={"compact": True})] = ""
    scars: Annotated[
        str,
        Meta(max_length=20 * NOTE_LENGTH, title="Scars", description="One on each line.", extra={"lines": 2}),
    ] = ""
    talents: Annotated[tuple[str, ...], Meta(title="Talents")] = ()

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hero = scene.hero(given.get("hero"))
        return {
            "passive": Hint(choices_of({"": "None"} | names_of("passive")), initial=hero.passive),
            "scars": Hint(initial="\n".join(hero.scars)),
            "talents": Hint(choices_of(_talents(scene, hero)), initial=hero.talents),
        }

    def check(self, scene: Scene) -> None:
        require(self.passive in ("", *names_of("passive")), "No such passive.", "passive", code="not-found")
        known = set(_talents(scene, scene.hero(self.hero)))
        require(set(self.talents) <= known, "No such talent.", "talents", code="not-found")
        longest = max(map(len, self.scars.splitlines()), default=0)
        require(longest <= NOTE_LENGTH, f"A scar has at most {NOTE_LENGTH} characters.", "scars")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        before, after = {hero.passive, *hero.talents} - {""}, {self.passive, *self.talents} - {""}
        gained, lost = (
            tuple(sorted(lookup(play.scene, key).name for key in keys))
            for keys in (after - before, before - after)
        )
        hero.passive = self.passive
        hero.talents = [key for key in dict.fromkeys((*hero.talents, *self.talents)) if key in self.talents]
        hero.scars = [line.strip() for line in self.scars.splitlines() if line.strip()]
        play.tell(SheetChanged("talents", gained, lost), whom=hero)


COMMANDS = (Correct, CorrectTalents)
