"""What a place may hold, for values that no command made: an import, an admin's edit or an undo."""

from rules.core.refusal import require
from rules.core.scene import AnyScene, Hero
from rules.ground import regions
from rules.ground.grid import MAX_SIDE, square_name
from rules.places.reserves import reserves_of
from rules.places.state import Place
from rules.talks import validation as talks

MOST_SQUARES = 10 * MAX_SIDE**2  # of all its areas together, which may overlap
OWN_MAP = "An encounter’s own map is deleted only with that encounter."


def validate(scene: AnyScene) -> None:
    """Before any other rule looks at the map, as this lists no region's squares until they are counted."""
    heroes = {hero.id for hero in scene.everyone()}
    for hero in scene.everyone():
        _whereabouts(hero, heroes)
    if place := scene.place:
        place.validate()
        _contents(place)
        _company(scene, place, heroes)
        reserves_of(scene)
        if place.talks:
            talks.validate(place.talks, scene.system.referee)


def _whereabouts(hero: Hero, heroes: set[str]) -> None:
    require(not (hero.away and hero.place), f"{hero.name} has left the party, and cannot be in a place.")
    require(hero.place or not hero.spot, f"{hero.name} has a square, but is in no place.")
    led = not hero.follows or hero.follows in heroes - {hero.id}
    require(led, f"{hero.name} can follow only another hero of this campaign.")


def _contents(place: Place) -> None:
    require(place.size or not place.lasting, f"{place.name} has no size.")
    require(regions.fits(place.known, place.size), "What the party has seen lies off the map.")
    for area in place.areas:
        require(regions.fits(area.region, place.size), f"Area {area.number} lies off the map.")
    covered = sum(regions.size_of(area.region) for area in place.areas)
    require(covered <= MOST_SQUARES, f"Its areas cover more than {MOST_SQUARES:,} squares.")
    require(len({area.number for area in place.areas}) == len(place.areas), "Two areas have one number.")
    marks = [("A treasure", each.at) for each in place.treasures] + [
        ("An exit", each.at) for each in place.exits
    ]
    for what, at in [*marks, ("The way in", place.start)]:
        require(at is None or place.holds(at), f"{what} is off the map.")
    if picture := place.picture:
        require(picture.ratio > 0 and picture.across > 0, "Its picture has no size.")


def _company(scene: AnyScene, place: Place, heroes: set[str]) -> None:
    present = [hero for hero in scene.heroes.values() if hero.place == place.id]
    for hero in present:
        left = not hero.in_play or hero.id in scene.elsewhere or not scene.exploring
        require(left or hero.spot is None or place.holds(hero.spot), f"{hero.name} is off the map.")
    for foe in (scene.foes if scene.exploring else scene.residents).values():
        require(foe.id not in heroes, f"The foe {foe.name} has the key of a hero.")
        require(place.lasting, "An encounter’s own map has no foes of its own.")
        if foe.at and foe.in_play:  # the fallen may have been built over
            require(place.holds(foe.at), f"{foe.name} is off the map.", "at")
            require(
                foe.at not in place.solid,
                f"{foe.name} cannot stand in the rock at {square_name(foe.at)}.",
                "at",
            )
    if place.status == "deleted":
        require(place.lasting, OWN_MAP, "status")
        busy = present or place.fight or scene.fought_over or (scene.fight and scene.fight.started)
        require(not busy, f"{place.name} is deleted, so nobody can be in it or fight there.", "status")
