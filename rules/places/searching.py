"""Searching, disarming traps and taking treasure."""

from typing import Any

from msgspec import structs

from rules.core.facts import Explored, Sprung
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.fight import rewards
from rules.fight.muster import reveal
from rules.ground.boards import Tile
from rules.ground.grid import Square, distance, parse_square, square_text, within
from rules.ground.layout import layout_of
from rules.places.doors import doors_at
from rules.places.exploring import Exploit, referee_of, square_of
from rules.places.state import Place, Treasure

SEARCH_PACES = 3


def uncover(play: Play[Any], hero: Any) -> int:
    """All that is hidden within three paces and in sight. Returns how many things that was."""
    scene, place, told = play.scene, play.scene.the_place(), len(play.facts)
    layout = layout_of(place)
    squares = [at for at in within(hero.at, SEARCH_PACES) if place.holds(at) and layout.sees(hero.at, at)]
    for square in squares:
        if (tile := place.tile(square)).hidden:
            place.paint(square, structs.replace(tile, hidden=False))
            play.tell(Explored("found", "a trap" if tile.trap else "a hazard", square), hero)
    for square in squares if any(door.secret for door in place.doors) else ():
        for door in doors_at(place, square, secret=True):
            if door.secret:
                place.set_door(structs.replace(door, secret=False))
                play.tell(Explored("found", "a secret door", square), hero)
    for treasure in place.treasures:
        if treasure.hidden and treasure.at in squares:
            treasure.hidden = False
            play.tell(Explored("found", "treasure", treasure.at), hero)
    for foe in (*scene.foes.values(), *scene.residents.values()):
        if foe.up and foe.hidden and foe.at in squares:
            reveal(play, foe)
    return len(play.facts) - told


def has_searched(place: Place, hero: Any) -> bool:
    """In this area, or outside any within three paces of here."""
    area = place.area_at(hero.at)
    marks = (each.partition("/") for each in place.searched)
    squares = filter(None, (parse_square(at) for who, _, at in marks if who == hero.id))
    if area:
        return any(square in area.squares for square in squares)
    return any(distance(at, hero.at) <= SEARCH_PACES and not place.area_at(at) for at in squares)


class Search(Exploit, frozen=True, kw_only=True):
    title = "Search"

    way: str = ""

    def check(self, scene: AnyScene) -> None:
        square_of(scene, hero := scene.hero(self.hero))
        again = f"{hero.name} has searched here already. Someone else can try."
        require(not has_searched(scene.the_place(), hero), again)
        self.must_be_able(scene, "search", self.way)

    def run(self, play: Play[AnyScene]) -> None:
        scene, hero = play.scene, play.scene.hero(self.hero)
        passed = self.attempt(play, "search", self.way)
        scene.the_place().searched.append(f"{hero.id}/{square_text(hero.at)}")
        if not ((passed or scene.exploring) and uncover(play, hero)):
            play.tell(Explored("nothing"), hero)
        elif not passed:
            referee_of(scene).complicate(play, hero)


def at_hand(place: Place, start: Square) -> tuple[Square, ...]:
    return start, *layout_of(place).steps(start)


class Disarm(Exploit, frozen=True, kw_only=True):
    title = "Disarm the trap"

    at: Square
    way: str = ""

    def check(self, scene: AnyScene) -> None:
        place = scene.the_place()
        near, tile = at_hand(place, square_of(scene, scene.hero(self.hero))), place.tile(self.at)
        require(
            self.at in near and tile.trap and not tile.hidden, "No trap that you know of is within reach."
        )
        self.must_be_able(scene, "disarm", self.way)

    def run(self, play: Play[AnyScene]) -> None:
        place, hero = play.scene.the_place(), play.scene.hero(self.hero)
        passed, tile = self.attempt(play, "disarm", self.way), place.tile(self.at)
        place.paint(self.at, Tile(tile.kind, tile.height))
        play.tell(Explored("disarmed", at=self.at) if passed else Sprung(), hero)
        if not passed:
            referee_of(play.scene).spring(play, hero, tile.hazard)


class TakeTreasure(Exploit, frozen=True, kw_only=True):
    title = "Take the treasure"

    at: Square

    def treasure(self, scene: AnyScene) -> Treasure:
        place = scene.the_place()
        near = at_hand(place, square_of(scene, scene.hero(self.hero)))
        for treasure in place.treasures:
            if treasure.at == self.at and treasure.at in near and not treasure.hidden:
                return treasure
        raise Refusal("No treasure is within reach.", code="stale")

    def check(self, scene: AnyScene) -> None:
        rewards.must_have_room(scene, self.treasure(scene).items)
        self.must_afford(scene, "action")

    def run(self, play: Play[AnyScene]) -> None:
        treasure = self.treasure(play.scene)
        self.pay(play, "action")
        play.scene.the_place().treasures.remove(treasure)
        play.tell(Explored("took", treasure.name or "the treasure", self.at), play.scene.hero(self.hero))
        # With no Guide to say “share it out”, a potion would lie forgotten in the stash.
        finder = self.hero if play.scene.computer == "guide" else None
        rewards.hand_out(play, treasure.minor, treasure.major, treasure.names, treasure.items, finder)


COMMANDS = (Search, Disarm, TakeTreasure)
