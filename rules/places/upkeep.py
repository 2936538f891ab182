"""What follows by itself from any command in a place, in a fight or out of one."""

from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.places import fog


def upkeep(play: Play[AnyScene]) -> None:
    scene = play.scene
    if (place := scene.place) and place.fog:
        fog.learn(place, fog.in_sight(scene))
