"""Walks the history of `released/1/maps.zip`. `maps.json` has the maps after each step, as it stored them.

Run in a server's environment, it does so for that server's one campaign.
"""

import json
from pathlib import Path

import django

STEPS = json.loads((Path(__file__).parent / "released" / "1" / "maps.json").read_bytes())


def as_released(place):
    """Its size, what is on each square, and its picture."""
    from rules.core.records import plain

    if place is None:
        return None
    squares = [*place.solid, *dict(place.painted())]
    return plain([place.size, {f"{x},{y}": place.tile((x, y)) for x, y in squares}, place.picture])


def as_it_was(fight):
    """Rock has no height."""
    if not (board := fight["board"]):
        return None
    tiles = board.get("tiles", {}).items()
    level = {key: {"kind": "wall"} if tile.get("kind") == "wall" else tile for key, tile in tiles}
    return [board["size"], level, fight["picture"]]


def must_show(campaign, step):
    from campaigns.play import storage

    scenes = [storage.load(campaign, fight.key).state.scene() for fight in campaign.encounters.all()]
    found = {scene.fight.id: (scene.fight.name, as_released(scene.place)) for scene in scenes}
    assert found == {key: (fight["name"], as_it_was(fight)) for key, fight in step["maps"].items()}, step[
        "do"
    ]
    assert campaign.places.filter(lasting=False).count() == sum(bool(scene.place) for scene in scenes)


def walk(campaign):
    """Forward over the three steps that were left undone, back to the start, and forward again."""
    from campaigns.members.seats import Seat
    from campaigns.play import undo

    seat = Seat(campaign.memberships.get(role="guide"))

    def redo(steps):
        for step in steps:
            undo.redo(seat, step["step"])
            must_show(campaign, step)

    must_show(campaign, STEPS[-4])
    redo(STEPS[-3:])
    for step, earlier in zip(STEPS[:0:-1], STEPS[-2::-1], strict=True):
        undo.undo(seat, step["step"])
        must_show(campaign, earlier)
    redo(STEPS[1:])
    return [place.name for place in campaign.places.filter(lasting=True)]


if __name__ == "__main__":
    django.setup()
    from campaigns.models import Campaign

    print(json.dumps(walk(Campaign.objects.get())))
