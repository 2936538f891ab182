"""XP, gaining a level, and taking one back."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, structs

from rules.core.commands import Choice, Given, Hint, Hints, Sender, pick_heroes
from rules.core.refusal import require
from rules.core.telling import all_named
from rules.easyplay.abilities.kinds import Ability, Action, Offer, from_source, lookup
from rules.easyplay.facts import Advanced, Warned
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.inventory import stow_unwearable
from rules.easyplay.heroes.stats import LEVELS, xp_for
from rules.easyplay.homebrew.designs import OwnTalent
from rules.easyplay.names import ability_name
from rules.easyplay.state import (
    ATTRIBUTES,
    MAX_LEVEL,
    MAX_SCORE,
    POOLS,
    Attribute,
    Command,
    Hero,
    HeroCommand,
    LevelPick,
    Play,
    Scene,
)

MAX_XP = 9999
GAINS = {
    "might": "Also 1 more HP, 2 Force and an Active Slot.",
    "agility": "Also 2 more Reflex.",
    "will": "Also 2 more RP, and a turn longer to live when dying.",
}


def talents(scene: Scene) -> list[Ability]:
    """Those on offer, the campaign's own first in each tier."""
    own = [lookup(scene, each.id) for each in OwnTalent.offered(scene)]
    return sorted(own + from_source("talent"), key=lambda talent: talent.tier)


def _lacks_weapon(hero: Hero, talent: Ability) -> bool:
    style = talent.weapon if isinstance(talent, Action | Offer) else None
    carried = [gear.as_weapon(hero, item.kind) for item in (*hero.items, gear.FISTS)]
    return bool(style and not any(weapon and style.suits(weapon) for weapon in carried))


def talent_choices(hero: Hero, offered: Iterable[Ability]) -> list[Choice]:
    """Those that the hero carries no weapon for come last."""
    return [_talent_choice(hero, each) for each in sorted(offered, key=partial(_lacks_weapon, hero))]


def _talent_choice(hero: Hero, talent: Ability) -> Choice:
    pool = talent.cost.pool
    holds = stats.max_pool(hero, pool).total if pool else 0
    warning = f"Costs more than your {holds} {POOLS[pool]}." if pool and talent.cost.points > holds else ""
    if _lacks_weapon(hero, talent):
        warning = f"You carry nothing to use it with. {warning}".strip()
    facts = f"Tier {talent.tier} · {talent.cost.text}" + (" · Homebrew" if talent.homebrew else "")
    return Choice(talent.key, talent.name, talent.text, facts, warning=warning)


def level_is_due(hero: Hero) -> bool:
    return hero.status != "dead" and hero.level < MAX_LEVEL and hero.xp >= xp_for(hero.level + 1)


def grant_xp(play: Play, heroes: list[Hero], amount: int) -> None:
    if not (amount and heroes):
        return
    play.tell(Advanced("earned", amount, group=all_named(heroes)))
    for hero in heroes:
        was_due, hero.xp = level_is_due(hero), min(MAX_XP, hero.xp + amount)
        if level_is_due(hero) and not was_due:
            play.tell(Advanced("due", hero.level + 1), hero)


class AwardXp(Command, frozen=True, kw_only=True):
    title = "Award XP"
    button = "Award"

    amount: Annotated[int, Meta(ge=1, le=70, title="XP each", description="A level takes 10.")] = 1
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, title="To")]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        require(any(hero.in_play for hero in scene.heroes.values()), "There is no living hero.")

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        return {"heroes": pick_heroes(scene)}

    def run(self, play: Play) -> None:
        grant_xp(play, [play.scene.hero(each, "heroes") for each in dict.fromkeys(self.heroes)], self.amount)


def _must_be_calm(scene: Scene, hero: Hero) -> None:
    require(not scene.fighting(hero), f"{hero.name} is in a fight. Levels wait until it ends.")
    require(hero.up, f"{hero.name} is {hero.status}.")


def must_be_due(scene: Scene, hero: Hero) -> None:
    require(hero.level < MAX_LEVEL, f"{hero.name} is at level {MAX_LEVEL}, the last.")
    needed = xp_for(hero.level + 1)
    require(hero.xp >= needed, f"Level {hero.level + 1} takes {needed} XP, and {hero.name} has {hero.xp}.")
    _must_be_calm(scene, hero)


def _raisable(hero: Hero) -> list[Attribute]:
    raises = LEVELS[hero.level + 1].attribute
    return [name for name in ATTRIBUTES if raises and hero.score(name) < MAX_SCORE]


def _attribute_choice(hero: Hero, name: Attribute) -> Choice:
    if (score := hero.score(name)) >= MAX_SCORE:
        return Choice(name, ATTRIBUTES[name], why_not=f"At the cap of +{MAX_SCORE}.")
    return Choice(name, ATTRIBUTES[name], f"From +{score} to +{score + 1}. {GAINS[name]}")


def _learnable(scene: Scene, hero: Hero) -> list[Ability]:
    tier = LEVELS[hero.level + 1].tier
    open_ones = [t for t in talents(scene) if t.tier <= tier and t.key not in hero.talents]
    return sorted(open_ones, key=lambda talent: -talent.tier)


def _must_be_at(hero: Hero, level: int) -> None:
    require(level in (0, hero.level), f"{hero.name} is level {hero.level} by now. Look again.")


class LevelUp(HeroCommand, frozen=True, kw_only=True):
    title = "Gain a level"
    button = "Take the level"

    level: int = 0  # as the sender saw it, so that a second tab takes no second level
    attribute: Annotated[Literal["", "might", "agility", "will"], Meta(title="Raise by 1")] = ""
    talent: Annotated[str, Meta(title="New talent")]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        must_be_due(scene, scene.hero(given.get("hero")))

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hero = scene.hero(given.get("hero"))
        must_be_due(scene, hero)
        raisable = _raisable(hero)
        raised = next((name for name in raisable if name == given.get("attribute")), None)
        then = structs.replace(hero, level=hero.level + 1)
        if raised:
            setattr(then, raised, hero.score(raised) + 1)
        scores = [_attribute_choice(hero, name) for name in ATTRIBUTES]
        return {
            "level": Hint(initial=hero.level),
            "attribute": Hint(scores, max(raisable, key=hero.score)) if raisable else Hint(hidden=True),
            "talent": Hint(talent_choices(then, _learnable(scene, hero))),
        }

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        _must_be_at(hero, self.level)
        must_be_due(scene, hero)
        level = hero.level + 1
        if self.attribute:
            require(LEVELS[level].attribute, f"Level {level} raises no attribute.", "attribute")
            require(self.attribute in _raisable(hero), f"No attribute goes above +{MAX_SCORE}.", "attribute")
        else:
            require(not _raisable(hero), "Pick the attribute to raise.", "attribute")
        require(self.talent not in hero.talents, f"{hero.name} has that talent already.", "talent")
        learnable = [each.key for each in _learnable(scene, hero)]
        require(self.talent in learnable, f"Pick a talent of Tier {LEVELS[level].tier} or lower.", "talent")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        before = stats.maximums(hero)
        hero.level += 1
        play.needs[f"hero:{hero.id}"] = ["xp"]
        gains = [lookup(play.scene, self.talent).name]
        if self.attribute:
            setattr(hero, self.attribute, hero.score(self.attribute) + 1)
            gains.insert(0, f"{ATTRIBUTES[self.attribute]} +{hero.score(self.attribute)}")
        hero.talents.append(self.talent)
        hero.picks.append(LevelPick(level=hero.level, talent=self.talent, attribute=self.attribute or None))
        stats.follow_maximums(hero, before)
        play.tell(Advanced("reached", hero.level, tuple(gains)), hero)


class LevelDown(HeroCommand, frozen=True, kw_only=True):
    title = "Take a level back"
    button = "Take it back"

    level: int = 0

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        cls(hero=given.get("hero", "")).check(scene)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"level": Hint(initial=scene.hero(given.get("hero")).level)}

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        _must_be_at(hero, self.level)
        require(hero.level > 1, f"{hero.name} is at level 1.")
        _must_be_calm(scene, hero)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        before = stats.maximums(hero)
        lost = []
        for pick in [pick for pick in hero.picks if pick.level == hero.level]:
            hero.picks.remove(pick)
            if pick.talent in hero.talents:
                hero.talents.remove(pick.talent)
                lost.append(ability_name(play.scene, hero, lookup(play.scene, pick.talent)))
            if pick.attribute and hero.score(pick.attribute) > 1:
                setattr(hero, pick.attribute, hero.score(pick.attribute) - 1)
                lost.append(f"1 {ATTRIBUTES[pick.attribute]}")
        hero.level -= 1
        stats.follow_maximums(hero, before)
        play.tell(Advanced("taken-back", hero.level), hero)
        if lost:
            play.tell(Warned("lost", tuple(lost)), hero)
        stow_unwearable(play, hero)


COMMANDS = (AwardXp, LevelUp, LevelDown)
