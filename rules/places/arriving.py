"""The party comes to a place, goes on to another, or leaves."""

from collections.abc import Sequence
from itertools import product
from typing import Any, Self

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender, hero_choices
from rules.core.facts import Explored
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.core.telling import all_named
from rules.fight.encounters import Heroes, must_be_free
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.places.exploring import at_peace, must_not_be_frozen, square_of
from rules.places.reserves import settle
from rules.places.routes import room_around
from rules.places.searching import at_hand
from rules.places.state import MAX_THINGS, Exit, Place
from rules.places.walking import followers_of


def way_in(place: Place, *wanted: Square | None) -> Square:
    layout, (width, height) = layout_of(place), place.size or (0, 0)
    first_room = sorted(place.areas[0].squares) if place.areas else []
    anywhere = ((x, y) for y, x in product(reversed(range(height)), range(width)))
    likely = (*wanted, place.start, *(each.at for each in place.exits), *first_room[len(first_room) // 2 :])
    for squares in (likely, anywhere):
        if found := next((at for at in squares if at and layout.stands(at)), None):
            return found
    raise Refusal(f"{place.name} has no floor yet. Draw a room first.")


def _arrive(play: Play[AnyScene], heroes: Sequence[Any], square: Square, party: int) -> None:
    scene, place = play.scene, play.scene.the_place()
    if place.status != "visited":
        settle(scene, party)
    taken = {each.at for each in scene.combatants() if each.in_play and each not in heroes}
    room = room_around(place, square, taken)
    for hero in heroes:
        hero.place, hero.at = place.id, next(room, square if scene.ground.shared_squares else None)
        require(hero.at, f"There is no room there for {hero.name}.")
    scene.party = list(dict.fromkeys([*scene.party, *(hero.id for hero in heroes)]))
    place.status, place.lasting = "visited", True
    play.tell(Explored("arrived", place.name, group=all_named(heroes)))


def spare_heroes(scene: AnyScene) -> list[str]:
    """The unclaimed, once some are claimed. The Guide is asked if they come, since each brings more foes."""
    heroes = [hero.id for hero in scene.heroes.values() if hero.in_play]
    spare = [each for each in heroes if each in scene.unplayed and not scene.is_companion(each)]
    return spare if spare != heroes else []


class OpenPlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "Bring heroes here"
    button = "Bring them"

    heroes: Heroes = ()  # none is all who are free
    at: Square | None = None

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        cls().check(scene)

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        spare, note = spare_heroes(scene), "No player, so you would play them."
        choices = [Choice(c.value, c.label, note if c.value in spare else "") for c in hero_choices(scene)]
        absent = [each.value for each in choices if each.value not in scene.party]
        ticked = [each for each in absent if each not in spare] or absent or list(scene.party)
        return {"heroes": Hint(choices, initial=ticked)}

    def coming(self, scene: AnyScene) -> list[Any]:
        free = (hero.id for hero in scene.heroes.values() if hero.in_play and hero.id not in scene.elsewhere)
        return [scene.hero(each, "heroes") for each in dict.fromkeys(self.heroes or free)]

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        require(self.coming(scene), "No hero is free to come.")
        for hero in self.coming(scene):
            must_be_free(scene, hero)

    def run(self, play: Play[AnyScene]) -> None:
        heroes = self.coming(play.scene)
        party = [hero.at for hero in play.scene.fighters() if hero.up and hero not in heroes]
        _arrive(play, heroes, way_in(play.scene.the_place(), self.at, *party), len(heroes))


class TakeExit(Command[AnyScene], frozen=True, kw_only=True):
    """Given in the place beyond, by a page that has read the one before: a command sees one at a time."""

    for_players = discovers = True
    concerns = ("hero",)

    hero: str
    followers: tuple[str, ...]
    origin: str
    exit: Exit

    @classmethod
    def of(cls, scene: AnyScene, sender: Sender, hero_id: str, at: Square) -> Self:
        sender.must_control(hero_id)
        must_not_be_frozen(scene, sender)
        place, hero = at_peace(scene), scene.hero(hero_id)
        near = at_hand(place, square_of(scene, hero))
        if (way := next((each for each in place.exits if each.at == at and at in near), None)) is None:
            raise Refusal("No way out is within reach.", code="stale")
        unguided = "That way leads out of this adventure."
        require(
            way.to, unguided if scene.computer == "guide" else "Only the Guide knows where that leads. Ask."
        )
        followers = tuple(each.id for each in followers_of(scene, hero))
        return cls(hero=hero_id, followers=followers, origin=place.id, exit=way)

    def check(self, scene: AnyScene) -> None:
        require(scene.hero(self.hero).place == self.origin, "They have gone on already.", code="stale")
        at_peace(scene)

    def run(self, play: Play[AnyScene]) -> None:
        scene, place = play.scene, play.scene.the_place()
        back = [each for each in place.exits if each.to == self.origin]
        back.sort(key=lambda each: (each.name != self.exit.name, each.kind != self.exit.kind))
        square = way_in(place, *(each.at for each in back))
        here = next((each for each in place.exits if each.at == square), None)
        if here and not (back or here.to):
            here.to = self.origin
        elif not (here or back) and len(place.exits) < MAX_THINGS:  # nobody is stranded
            place.exits.append(Exit(at=square, kind=self.exit.kind, to=self.origin))
        heroes = (scene.heroes.get(each) for each in (self.hero, *self.followers))
        # Those who have yet to follow count too.
        party = sum(hero.place == self.origin and hero.in_play for hero in scene.heroes.values())
        _arrive(play, [hero for hero in heroes if hero and hero.place == self.origin], square, party)


class LeavePlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "The party leaves"

    hero: str = ""  # empty is everyone

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        require(self.hero in scene.party if self.hero else scene.party, "They are not here.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        scene, place = play.scene, play.scene.the_place()
        heroes = [hero for hero in scene.fighters() if self.hero in ("", hero.id)]
        for hero in heroes:
            scene.party.remove(hero.id)
            hero.place, hero.spot, hero.at, hero.follows = "", None, None, ""
        place.frozen &= bool(scene.party)
        play.tell(Explored("left", place.name, group=all_named(heroes)))


COMMANDS = (OpenPlace, TakeExit, LeavePlace)
