"""Preparing an encounter, and who takes part in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Given, Hint, Hints, Sender
from rules.core.facts import CastChanged, FightChanged
from rules.core.refusal import Forbidden
from rules.core.telling import all_named
from rules.fight import encounters
from rules.fight.managing import must_be_open
from rules.fight.scaling import absentees
from rules.intrepid.chat import one_line
from rules.intrepid.fight.attacks import lapse
from rules.intrepid.fight.movement import deploy
from rules.intrepid.fight.turns import last_acted, pending
from rules.intrepid.state import Command, Departure, Fight, Figure, Foe, Hero, Play, Scene

Open = Annotated[
    bool, Meta(title="Open to newcomers", description="Whoever joins later is in it at once, even mid-fight.")
]


def is_welcome(scene: Scene, hero: Hero) -> bool:
    """Can this hero come in without being added by the Guide?"""
    fight = scene.fight
    return bool(fight and fight.open and hero.id not in (*scene.party, *scene.elsewhere, *fight.excused))


def welcome(scene: Scene) -> list[Hero]:
    """Those who are here to come in. An absentee walks in on joining."""
    absent = absentees(scene)
    return [hero for hero in scene.heroes.values() if hero.id not in absent and is_welcome(scene, hero)]


def left_out(scene: Scene, picked: Sequence[str]) -> list[str]:
    """Those whom the Guide has passed over, which does not go for absentees."""
    absent = absentees(scene)
    return [hero_id for hero_id in scene.heroes if hero_id not in picked and hero_id not in absent]


def may_walk_in(scene: Scene, hero: Hero) -> bool:
    return is_welcome(scene, hero) and scene.the_fight().started


def admit(play: Play, heroes: Sequence[Hero]) -> None:
    if heroes:
        play.scene.party += [hero.id for hero in heroes]
        deploy(play.scene, heroes)
        play.tell(CastChanged("joined", group=all_named(heroes)), heroes[0])


def record_consequence(scene: Scene, hero: Hero) -> None:
    """Written on the sheet only as the hero leaves the fight, since the Guide may yet bring them back."""
    fight = scene.the_fight()
    if hero.accepts and not hero.up and fight.terms:
        line = f"{one_line(fight.terms.lasting)} ({one_line(fight.name)})"
        hero.consequences = f"{hero.consequences}\n{line}".strip()[-5000:]


def is_known(scene: Scene, figure: Figure) -> bool:
    """To the players, who read the report."""
    unseen = isinstance(figure, Foe) and not figure.met and scene.place is not None and scene.place.fog
    return not (figure.secret or unseen)


def departure(figure: Figure) -> Departure:
    foe, accepts = isinstance(figure, Foe), isinstance(figure, Hero) and figure.accepts
    return Departure(name=figure.name, foe=foe, up=figure.up, accepts=accepts, acted=last_acted(figure))


class Prepare(encounters.Prepare[Scene], frozen=True, kw_only=True):
    open: Open = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hints = super().hints(scene, sender, given) | {"open": Hint(initial=True)}
        hints["heroes"] = replace(hints["heroes"], hidden=not scene.heroes)
        return hints

    def run(self, play: Play) -> None:
        scene = play.scene
        excused = left_out(scene, self.heroes)
        fight = Fight(id=play.new_id(), name=self.name or "The event", open=self.open, excused=excused)
        structs.replace(self, heroes=()).lay_out(play, fight)  # which would give each a square of their own
        scene.party = list(dict.fromkeys(self.heroes))
        deploy(scene, scene.fighters())


class Join(encounters.Join[Scene], frozen=True, kw_only=True):
    for_players = True

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return super().hints(scene, sender, given) if sender.guide else {"heroes": Hint(hidden=True)}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        named = [each for each in (self.hero, *self.heroes) if each] or [""]
        sender.must_control(*named)
        for each in named:
            if not (sender.guide or each in scene.party or may_walk_in(scene, scene.hero(each))):
                raise Forbidden("Ask the Guide to add you to this fight.")

    def run(self, play: Play) -> None:
        admit(play, self.joining(play.scene))


class Remove(encounters.Remove[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        scene, figure = play.scene, play.scene.figure(self.target)
        for other in pending(scene):
            if other.blow and figure.id in (other.id, other.blow.target):
                lapse(play, other, "One of the two has left.")
        fight = scene.the_fight()
        if fight.started and is_known(scene, figure):
            fight.departed[figure.id] = departure(figure)
        if isinstance(figure, Hero):
            record_consequence(scene, figure)
            fight.excused = sorted({*fight.excused, figure.id})
        super().run(play)


class SetOpen(Command, frozen=True, kw_only=True):
    title = "Open or close the fight to newcomers"

    on: bool = False

    def check(self, scene: Scene) -> None:
        must_be_open(scene)

    def run(self, play: Play) -> None:
        fight = play.scene.the_fight()
        if fight.open != self.on:
            fight.open = self.on
            play.tell(FightChanged("opened" if self.on else "closed", fight.name))


COMMANDS = (Prepare, Join, Remove, SetOpen)
