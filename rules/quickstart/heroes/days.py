"""Between fights: checks, and the new day."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Given, Hint, Hints, Sender, all_ticked, choices_of
from rules.core.dice import Throw
from rules.core.facts import Called
from rules.core.questions import Option, Question
from rules.core.refusal import require
from rules.core.telling import all_named
from rules.quickstart.abilities.kinds import consult
from rules.quickstart.abilities.situations import Dawn
from rules.quickstart.facts import Rolled, SheetChanged
from rules.quickstart.fight.harm import settle
from rules.quickstart.heroes import stats
from rules.quickstart.state import Command, Hero, HeroCommand, Play, Scene

CheckKind = Literal["body", "agility", "mind", "perception"]
Dc = Annotated[int, Meta(ge=1, le=60, title="DC")]
STANDARD_DC = 10


def _conscious(scene: Scene) -> Hint:
    heroes = [hero for hero in scene.at_hand() if hero.up]
    require(heroes, "No hero is conscious.")
    return all_ticked(heroes)


def _free_to_rest(scene: Scene) -> Hint:
    free = [hero for hero in scene.heroes.values() if hero.in_play and not scene.fighting(hero)]
    require(free, "Every living hero is in a fight. End it first.")
    return all_ticked(free)


class CallCheck(Command, frozen=True, kw_only=True):
    title = "Call for a check"
    button = "Ask them to roll"
    anywhere = True

    kind: Annotated[CheckKind, Meta(title="Check")] = "perception"
    dc: Dc = STANDARD_DC
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, title="From")]
    about: Annotated[str, Meta(max_length=120, title="For", description="Such as “force the hatch”.")] = ""

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        _conscious(scene)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"kind": Hint(choices_of(stats.CHECKS)), "heroes": Hint(_conscious(scene).choices)}

    def figures(self) -> Sequence[str | None]:
        return self.heroes

    def check(self, scene: Scene) -> None:
        heroes = [scene.hero(each, "heroes") for each in self.heroes]
        require(any(hero.up for hero in heroes), "None of them is conscious.", "heroes")

    def run(self, play: Play) -> None:
        heroes = [hero for each in dict.fromkeys(self.heroes) if (hero := play.scene.hero(each)).up]
        play.tell(Called(stats.CHECKS[self.kind], self.about, self.dc, group=all_named(heroes)))
        prompt = f"Roll {stats.CHECKS[self.kind]} at DC {self.dc}{f': {self.about}' if self.about else ''}"
        for hero in heroes:
            play.follow(RollCheck(hero=hero.id, kind=self.kind, dc=self.dc, prompt=prompt))


class RollCheck(HeroCommand, frozen=True, kw_only=True):
    title = "Roll a check"
    called = True
    rechecks = True

    kind: CheckKind
    dc: Annotated[int, Meta(ge=0, le=60)] = 0  # with none, the Guide judges the total
    prompt: str = ""  # a check that was called for waits for its player

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        require(hero.up, f"{hero.name} is {hero.status}.")

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        if self.prompt or self.dc:
            sender.must_guide()

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        label, bonus = f"{stats.CHECKS[self.kind]} check", stats.check(hero, self.kind)
        throw = Throw(label=label, roller=hero.id, bonus=bonus, against=self.dc or None)
        if self.prompt:
            options = [Option(name="plain", label="Roll", chance=throw.chance)]
            play.ask(Question(moment="check", who=hero.id, prompt=self.prompt, options=options, throw=throw))
        roll = play.roll(throw)
        play.tell(Rolled("check", roll=roll), hero)


def refill(scene: Scene, hero: Hero) -> None:
    hero.hp, hero.endurance, hero.fortune = hero.max_hp, hero.max_endurance, hero.max_fortune
    hero.used_today, hero.overdrawn, hero.effects = {}, {}, []
    consult(Dawn(scene=scene, actor=hero))


class NewDay(Command, frozen=True, kw_only=True):
    title = "A new day"
    button = "Start the day"

    heroes: Annotated[
        tuple[str, ...],
        Meta(min_length=1, title="For", description="Refills HP, Endurance, Fortune and daily uses."),
    ]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        _free_to_rest(scene)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"heroes": _free_to_rest(scene)}

    def check(self, scene: Scene) -> None:
        for hero in (scene.hero(each, "heroes") for each in self.heroes):
            require(hero.in_play, f"{hero.name} is dead.", "heroes")
            require(not scene.fighting(hero), f"{hero.name} is in a fight. End it first.", "heroes")

    def run(self, play: Play) -> None:
        heroes = [play.scene.hero(each) for each in dict.fromkeys(self.heroes)]
        play.tell(SheetChanged("day", group=all_named(heroes)))
        for hero in heroes:
            refill(play.scene, hero)
            settle(play, hero)


COMMANDS = (CallCheck, RollCheck, NewDay)
