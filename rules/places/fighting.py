"""A fight in a place: it starts where everyone stands, draws others in, and leaves the place as it ends."""

import copy
from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Choice, Command, Given, HeroCommand, Hint, Hints, Sender
from rules.core.facts import CastChanged, FightChanged, Narrated
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH
from rules.fight.managing import must_be_open, must_be_settled
from rules.fight.muster import must_hold, number_those_seen
from rules.ground.grid import Square, square_name
from rules.ground.layout import layout_of
from rules.places import fog
from rules.places.exploring import at_peace, referee_of, square_of
from rules.system import system_of

Foes = Annotated[tuple[str, ...], Meta(title="Foes")]


def foes_in_sight(scene: AnyScene) -> list[Any]:
    sight = fog.in_sight(scene)
    return [foe for foe in scene.foes.values() if foe.up and not foe.hidden and foe.at in sight]


def at_issue(scene: AnyScene) -> list[Any]:
    """The foes in sight, and the others of their areas. And ambushers, who are just out of it."""
    place, sight = scene.the_place(), fog.in_sight(scene)
    standing = [foe for foe in scene.foes.values() if foe.up and foe.at]
    seen = {foe.at for foe in standing if foe.at in sight}
    squares = seen.union(*(area.squares for at in seen if (area := place.area_at(at))))
    return [foe for foe in standing if foe.at in squares or foe.ambushing]


def _choices(scene: AnyScene, foes: dict[str, Any]) -> list[Choice]:
    def where(at: Square) -> str:
        area = scene.the_place().area_at(at)
        return f"Area {area.number}, {square_name(at)}" if area else square_name(at)

    return [Choice(foe.id, foe.name, where(foe.at)) for foe in foes.values() if foe.up and foe.at]


class BeginFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Start a fight here"
    button = "Start it"

    foes: Foes = ()

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"foes": Hint(_choices(scene, scene.foes), [foe.id for foe in at_issue(scene)])}

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        must_be_settled(scene)
        require(any(hero.up for hero in scene.fighters()), "No hero here is standing.")
        require(self.foes, "Pick at least one foe. Tap a square to add some.", "foes")
        require(
            all(scene.foe(each, "foes").at for each in self.foes), "A wandering foe needs a square first."
        )

    def run(self, play: Play[AnyScene]) -> None:
        scene, place, referee = play.scene, play.scene.the_place(), referee_of(play.scene)
        area = place.area_at(scene.foe(self.foes[0]).at)
        # Under the place's own name, its end would read as the end of the place.
        name = (area.name if area and area.told else "") or f"The fight in {place.name}"
        scene.fight = fight = system_of(scene).fight_type(id=play.new_id(), name=name[:NAME_LENGTH])
        fight.place, place.fight, place.frozen = place.id, fight.id, False
        scene.residents = {key: foe for key, foe in scene.foes.items() if key not in self.foes}
        scene.foes = {key: foe for key, foe in scene.foes.items() if key in self.foes}
        play.tell(FightChanged("prepared", fight.name, secret=True))
        referee.start(play)


class AttackFoes(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """With no Guide to ask, a player starts the fight with foes who have not."""

    title = "Attack the foes in sight"

    def check(self, scene: AnyScene) -> None:
        require(scene.computer == "guide", "The Guide starts fights.")
        at_peace(scene)
        must_be_settled(scene)
        square_of(scene, scene.hero(self.hero))
        require(foes_in_sight(scene), "No foe is in sight.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        play.tell(Narrated("{who} attacks."), play.scene.hero(self.hero))
        play.follow(BeginFight(foes=tuple(foe.id for foe in at_issue(play.scene))))


class CallFoes(Command[AnyScene], frozen=True, kw_only=True):
    title = "Foes from elsewhere join"
    button = "They join"
    rechecks = merges = True

    foes: Annotated[tuple[str, ...], Meta(min_length=1, title="Foes")]

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        require(_choices(scene, scene.residents), "No other foe is in this place.")

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        return {"foes": Hint(_choices(scene, scene.residents))}

    def check(self, scene: AnyScene) -> None:
        must_be_open(scene)
        placed = {choice.value for choice in _choices(scene, scene.residents)}
        require(placed.issuperset(self.foes), "One of them is no longer there.", "foes", code="stale")
        must_hold(len(scene.foes) + len(self.foes))

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        for key in dict.fromkeys(self.foes):
            foe = scene.foes[key] = scene.residents.pop(key)
            foe.unaware = foe.ambushing = False
        number_those_seen(scene)
        for key in dict.fromkeys(self.foes):
            play.tell(CastChanged("joined"), scene.foes[key])
            referee_of(scene).reinforce(play, scene.foes[key])


def draw_in(play: Play[AnyScene], sight: frozenset[Square]) -> None:
    """Whoever the party sees of the place's other foes joins the fight, and so do ambushers.

    So does one round a corner whom a hero would bump into.
    """
    layout, party = layout_of(play.scene.the_place()), play.scene.fighters()
    beside = {at for hero in party if hero.at and hero.up for at in layout.steps(hero.at)}
    others = (foe for foe in play.scene.residents.values() if foe.up and not foe.hidden)
    if joining := tuple(foe.id for foe in others if foe.at in sight or foe.at in beside or foe.ambushing):
        play.follow(CallFoes(foes=joining))


def hand_back(scene: AnyScene) -> None:
    """The fight is over, or was called off. An ended one keeps its own record of who was in it."""
    place = scene.the_place()
    place.fight = ""
    for hero in scene.fighters():
        hero.place, hero.spot = place.id, hero.at
    for foe in (copy.deepcopy(foe) for foe in scene.foes.values() if foe.status != "fled"):
        foe.unaware &= scene.the_fight().status == "deleted"
        foe.ambushing, scene.residents[foe.id] = False, foe
    if scene.the_fight().status == "deleted":
        scene.foes = {}


COMMANDS = (BeginFight, AttackFoes, CallFoes)
