"""Walking outside a fight, alone or with those who follow."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Command, HeroCommand
from rules.core.facts import DoorUsed, Explored, Moved
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.telling import all_named
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.ground.regions import squares_of
from rules.places import fog
from rules.places.doors import doors_at, try_door
from rules.places.exploring import Exploit, at_peace, referee_of, square_of
from rules.places.meeting import sneak, unmet
from rules.places.routes import room_around, spread, way_to


def _is_news(scene: AnyScene, sight: frozenset[Square]) -> bool:
    """Does it hold something that is worth stopping for?"""
    areas = (area for area in scene.the_place().areas if area.read_aloud and not area.seen)
    return bool(unmet(scene, sight)) or any(not sight.isdisjoint(area.squares) for area in areas)


def followers_of(scene: AnyScene, leader: Any) -> list[Any]:
    return [hero for hero in scene.fighters() if hero.follows == leader.id and hero.in_play]


class Walk(Exploit, frozen=True, kw_only=True):
    title = "Walk"

    to: Square
    door: Annotated[str, Meta(max_length=40)] = ""  # one that was tapped, to be opened at the end

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        square_of(scene, scene.hero(self.hero))
        require(scene.the_place().holds(self.to), "That square is off the map.")

    def _route(self, scene: AnyScene, hero: Any) -> list[Square]:
        place, sight = scene.the_place(), fog.in_sight(scene)
        seen = (foe for foe in scene.foes.values() if foe.up and not foe.hidden)
        blocked = {foe.at for foe in seen if foe.at in sight or not place.fog}
        route = way_to(fog.as_known(place), hero.at, self.to, blocked)
        moving = (hero, *followers_of(scene, hero))
        standing = {each.at for each in scene.fighters() if each.in_play and each not in moving}
        while route and route[-1] in standing:
            route.pop()
        return route

    def _go(self, play: Play[AnyScene], hero: Any, route: list[Square]) -> list[Square]:
        """Until something stops it. Returns the squares that it has been on, with the first."""
        scene, place = play.scene, play.scene.the_place()
        trail, told, suffered = [hero.at], 1, set[str]()
        foes = {foe.at for foe in scene.foes.values() if foe.up and not foe.hidden}

        def tell_the_way() -> None:
            nonlocal told
            if way := trail[told:]:
                play.tell(Moved(to=way[-1], steps=len(way), via=tuple(way[:-1])), hero)
            told = len(trail)

        for square in route:
            doors = layout_of(place).in_the_way(hero.at, square)
            if doors is None or square in foes or not sneak(play, hero):
                break
            if doors:
                tell_the_way()
                if not all(try_door(play, hero, door) for door in doors):
                    break
                if self._looks_round(scene, hero):
                    break
            trail.append(square)
            if (tile := place.tile(square)).hazard:
                tell_the_way()
            referee_of(scene).step(play, hero, square, suffered)
            if self._looks_round(scene, hero) or tile.trap or tile.hidden or not hero.up:
                break
        tell_the_way()
        return trail

    def _looks_round(self, scene: AnyScene, hero: Any) -> bool:
        fog.learn(scene.the_place(), sight := fog.seen_from(scene.the_place(), hero.at))
        return _is_news(scene, sight)

    def run(self, play: Play[AnyScene]) -> None:
        scene, place = play.scene, play.scene.the_place()
        hero = scene.hero(self.hero)
        start = hero.at
        trail = self._go(play, hero, self._route(scene, hero))
        tapped = [door for door in doors_at(place, hero.at) if door.id == self.door] if self.door else []
        tried = any(isinstance(fact, DoorUsed) and fact.how == "tried" for fact in play.facts)
        if tapped and tapped[0].state != "open" and hero.up and not tried:
            try_door(play, hero, tapped[0])
        require(play.facts, "You are there already." if start == self.to else "No way leads nearer.")
        if hero.at != start:
            hero.follows = ""
            _bring_along(play, hero, trail)


def _bring_along(play: Play[AnyScene], leader: Any, trail: list[Square]) -> None:
    """Followers who can get there step where the leader has stepped."""
    scene, place = play.scene, play.scene.the_place()
    behind = followers_of(scene, leader)
    waiting = {hero.at for hero in behind}
    for square in spread(place, leader.at):
        waiting.discard(square)
        if not waiting:
            break
    coming = [hero for hero in behind if hero.at not in waiting]
    others = [
        each for each in scene.combatants() if each.in_play and each is not leader and each not in coming
    ]
    taken = {each.at for each in others}
    if leader.at in taken and not scene.ground.shared_squares:  # stopped short, on another's square
        leader.at = next((at for at in reversed(trail) if at not in taken), leader.at)
    taken.add(leader.at)
    known = squares_of(place.known)
    trodden = [at for at in reversed(trail) if not place.tile(at).hazard]
    for hero in sorted(
        coming, key=lambda hero: trail[::-1].index(hero.at) if hero.at in trail else len(trail)
    ):
        near = (at for at in room_around(place, trail[0], taken) if at in known or not place.fog)
        hero.at = next((at for at in trodden if at not in taken), None) or next(near, hero.at)
        taken.add(hero.at)
    for hero in coming:
        if hero.up and not sneak(play, hero):
            break


class Follow(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Follow"

    leader: str = ""  # empty to stop

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        require({self.hero, self.leader or self.hero} <= set(scene.party), "They are not here.", code="stale")
        require(self.leader != self.hero, "Nobody can follow themselves.")

    def run(self, play: Play[AnyScene]) -> None:
        scene, hero = play.scene, play.scene.hero(self.hero)
        if not self.leader:
            hero.follows = ""
            play.tell(Explored("apart"), hero)
            return
        leader = scene.hero(self.leader)
        if leader.follows in scene.party and leader.follows != hero.id and scene.hero(leader.follows).up:
            leader = scene.hero(leader.follows)
        _line_up(play, leader, [hero, *followers_of(scene, hero)])


def _line_up(play: Play[AnyScene], leader: Any, heroes: list[Any]) -> None:
    leader.follows, heroes = "", [hero for hero in heroes if hero is not leader]
    for hero in heroes:
        hero.follows = leader.id
    play.tell(Explored("follows", group=all_named(heroes)), leader)


class Lead(Command[AnyScene], frozen=True, kw_only=True):
    """The Guide has the whole party follow one hero."""

    title = "Lead the party"
    concerns = ("hero",)

    hero: str

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        require(self.hero in scene.party and len(scene.party) > 1, "There is nobody here for them to lead.")

    def run(self, play: Play[AnyScene]) -> None:
        _line_up(play, play.scene.hero(self.hero), play.scene.fighters())


class Freeze(Command[AnyScene], frozen=True, kw_only=True):
    title = "Freeze everyone"

    on: bool = False

    def check(self, scene: AnyScene) -> None:
        require(at_peace(scene).frozen != self.on, "That is so already.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_place().frozen = self.on
        for foe in play.scene.foes.values():
            foe.ambushing &= self.on
        play.tell(Explored("frozen" if self.on else "thawed"))


COMMANDS = (Walk, Follow, Lead, Freeze)
