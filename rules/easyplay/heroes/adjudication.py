"""The Guide's manual: called checks, failing forward and hazards."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, choices_of
from rules.core.dice import Throw
from rules.core.facts import Called
from rules.core.questions import Option, Question
from rules.core.refusal import require
from rules.core.telling import all_named
from rules.easyplay.abilities.manoeuvres import CHECKS, STEALTH
from rules.easyplay.facts import Complicated
from rules.easyplay.fight import space
from rules.easyplay.fight.acts import Granted
from rules.easyplay.fight.harm import flatten, hazard, hurt
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.checks import ask_check, prepare_check
from rules.easyplay.names import item_name
from rules.easyplay.state import Attribute, Command, Figure, Play, Scene
from rules.easyplay.wording import a_check
from rules.places import meeting

CheckKind = Literal["might", "agility", "will", "stealth"]
EDGES = choices_of({"": "Neither", "advantage": "Advantage", "disadvantage": "Disadvantage"})


def _standing(scene: Scene) -> list[Choice]:
    choices = [Choice(hero.id, hero.name) for hero in scene.at_hand() if hero.up]
    require(choices, "No hero is standing.")
    return choices


class CallCheck(Command, frozen=True, kw_only=True):
    title = "Call for a check"
    button = "Ask them to roll"
    anywhere = True

    kind: Annotated[CheckKind, Meta(title="Check")] = "might"
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, title="From")]
    edge: Annotated[Granted, Meta(title="With")] = ""
    about: Annotated[str, Meta(max_length=120, title="For", description="Such as “leap the gap”.")] = ""

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        _standing(scene)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"kind": Hint(choices_of(CHECKS)), "heroes": Hint(_standing(scene)), "edge": Hint(EDGES)}

    def figures(self) -> Sequence[str | None]:
        return self.heroes

    def check(self, scene: Scene) -> None:
        standing = any(scene.hero(each, "heroes").up for each in self.heroes)
        require(standing, "None of them is standing.", "heroes")

    def run(self, play: Play) -> None:
        heroes = [hero for each in dict.fromkeys(self.heroes) if (hero := play.scene.hero(each)).up]
        play.tell(Called(CHECKS[self.kind], self.about, group=all_named(heroes)))
        for hero in heroes:
            play.follow(CalledCheck(hero=hero.id, kind=self.kind, edge=self.edge, about=self.about))


class OwedByHero(Command, frozen=True, kw_only=True):
    """A follow-up that lapses if its hero drops."""

    hero: str

    def figures(self) -> Sequence[str | None]:
        return (self.hero,)

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero, "hero")
        require(hero.up, f"{hero.name} is {hero.status}.", "hero")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)


class CalledCheck(OwedByHero, frozen=True, kw_only=True):
    called = True

    kind: CheckKind
    edge: Granted = ""
    about: str = ""

    def run(self, play: Play) -> None:
        attribute: Attribute = "agility" if self.kind == "stealth" else self.kind
        check = prepare_check(play.scene, play.scene.hero(self.hero), attribute, stealth=self.kind == STEALTH)
        if self.edge:
            (check.throw.edge.favour if self.edge == "advantage" else check.throw.edge.hinder)("The Guide")
        about = f": {self.about}" if self.about else ""
        if not ask_check(play, check, f"Make {a_check(attribute)}{about}"):
            play.follow(FailForward(hero=self.hero, offered=True))


MINOR = {
    "alarm": "An alarm is raised",
    "delay": "Time is lost",
    "slip": "A social slip",
    "minor": "Minor hazard: 3 damage",
}
MAJOR = {"ambush": "An ambush", "major": "Major hazard: 6 damage and Prone"}


class FailForward(OwedByHero, frozen=True, kw_only=True):
    title = "Fail forward"
    button = "Roll for severity"
    anywhere = True

    hero: Annotated[str, Meta(title="Who failed")]
    offered: bool = False  # it came up by itself, so the Guide may wave it off

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        _standing(scene)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"hero": Hint(_standing(scene))}

    def explorer(self) -> str | None:
        return self.hero

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)

        def ask(prompt: str, options: list[Option]) -> Option:
            return play.ask(Question(moment="fail-forward", who=None, prompt=prompt, options=options), hero)

        fail, waive = Option(name="roll", label="Fail forward"), Option(name="none", label="No complication")
        if self.offered and ask(f"{hero.name} failed a check.", [fail, waive]) is waive:
            return
        roll = play.roll(Throw(label="Failing forward"), hero)
        major = roll.total > 10
        play.tell(Complicated("rolled", "major" if major else "minor", roll=roll), whom=hero)
        options = [Option(name=name, label=label) for name, label in (MAJOR if major else MINOR).items()]
        for item in gear.slotted(hero) if major else ():
            broken = f"Broken: {item_name(play.scene, item)}"
            options.append(Option(name="break", label=broken, choice=item.id))
        picked = ask("What goes wrong?", [*options, waive])
        play.tell(Complicated("picked", picked.label), whom=hero)
        hero.items = [item for item in hero.items if item.id != picked.choice]
        if picked.name == "minor":
            hurt(play, hero, hazard("minor"))
        elif picked.name == "major":
            flatten(play, hero, hazard("major"))
        elif hero.at and play.scene.place and play.scene.place.lasting:
            if picked.name == "alarm":
                meeting.raise_alarm(play, hero.at)
            elif picked.name == "ambush":
                meeting.ambush(play, hero.at)


class Hazard(Command, frozen=True, kw_only=True):
    title = "Spring a hazard"
    button = "Deal the damage"

    level: Annotated[Literal["minor", "major", "lethal"], Meta(title="Hazard")] = "minor"
    targets: Annotated[tuple[str, ...], Meta(min_length=1, title="On")]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        figures: list[Figure] = [*scene.at_hand(), *scene.foes.values()]
        require(any(each.in_play for each in figures), "There is nobody for it to strike.")

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        levels = [Choice(level, level.title(), f"{damage} damage") for level, damage in space.HAZARDS.items()]
        heroes = [Choice(hero.id, hero.name) for hero in scene.at_hand() if hero.status != "dead"]
        foes = [Choice(foe.id, foe.name) for foe in scene.foes.values() if foe.up]
        return {"level": Hint(levels), "targets": Hint([*heroes, *foes])}

    def figures(self) -> Sequence[str | None]:
        return self.targets

    def run(self, play: Play) -> None:
        play.tell(Complicated("hazard", self.level))
        for target in dict.fromkeys(self.targets):
            hurt(play, play.scene.figure(target, "targets"), hazard(self.level))


COMMANDS = (CallCheck, CalledCheck, FailForward, Hazard)
