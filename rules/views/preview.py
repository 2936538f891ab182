"""What players would see of a place, for its Guide to check before they come."""

from itertools import islice

from rules.core.records import State
from rules.core.scene import AnyScene
from rules.fight.muster import number_those_seen
from rules.fight.scaling import USUAL_PARTY
from rules.ground.grid import Square
from rules.places import fog
from rules.places.arriving import spare_heroes, way_in
from rules.places.reserves import settle
from rules.places.routes import room_around
from rules.views import secrecy


def _look_from(scene: AnyScene, at: Square | None) -> list[Square]:
    """As an arrival, but with no heroes, who may be in a fight elsewhere or not yet built."""
    place = scene.the_place()
    party = sum(hero.in_play for hero in scene.heroes.values()) - len(spare_heroes(scene)) or USUAL_PARTY
    if place.status != "visited":
        settle(scene, party)
    square, taken = way_in(place, at), {foe.at for foe in scene.foes.values() if foe.in_play}
    squares = list(islice(room_around(place, square, taken), party)) or [square]
    scene.sight = frozenset[Square]().union(*(fog.seen_from(place, each) for each in squares))
    fog.learn(place, scene.sight)
    number_those_seen(scene)
    return squares


def preview(state: State, at: Square | None) -> tuple[AnyScene, list[Square]]:
    """A scene of its own, and where the party would stand: round `at` or the way in, unless it is there."""
    scene = state.scene()
    squares = [] if scene.party else _look_from(scene, at)
    secrecy.mask(scene)
    return scene, squares
