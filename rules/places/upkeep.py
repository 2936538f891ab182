"""What follows by itself from any command in a place, in a fight or out of one."""

from rules.core.facts import Explored
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.places import fighting, fog, meeting
from rules.sight.witnessing import look_round
from rules.talks.upkeep import lapse


def _note_areas(play: Play[AnyScene], sight: frozenset[Square]) -> None:
    squares = {hero.at for hero in play.scene.fighters()}
    for area in play.scene.the_place().areas:
        area.seen = area.seen or not sight.isdisjoint(area.squares)
        if not area.entered and not squares.isdisjoint(area.squares):
            area.entered = True
            play.tell(Explored("entered", f"{area.number} {area.name}".strip(), secret=True))


def _keep_up(play: Play[AnyScene]) -> None:
    """With the party's coming and going in a lasting place."""
    scene, place = play.scene, play.scene.the_place()
    fight = scene.fight
    if fight and fight.id == place.fight and fight.status in ("ended", "deleted"):
        fighting.hand_back(scene)
    if fight and fight.started:
        require(place.status != "deleted", f"Its map, {place.name}, is deleted. Restore it first.")
    place.lasting |= scene.exploring and bool(scene.foes)  # an encounter's own map keeps none
    if not place.lasting or (fight and not fight.started):
        return
    sight = fog.in_sight(scene)
    _note_areas(play, sight)
    meeting.meet(play, sight)
    if fight and fight.id == place.fight:
        fighting.draw_in(play, sight)


def upkeep(play: Play[AnyScene], before: AnyScene) -> None:
    if play.scene.place:
        look_round(play, before)
        lapse(play, before)
        _keep_up(play)
