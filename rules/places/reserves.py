"""A place keeps the foes that are for parties of other sizes in reserve, where nobody sees them."""

from collections.abc import Collection
from typing import Any

from rules.core.records import Record, plain
from rules.core.scene import AnyScene
from rules.fight.muster import christen, numbered
from rules.fight.scaling import suits
from rules.ground.layout import layout_of
from rules.ground.positions import make_room
from rules.text.problems import converted


def as_reserve(foe: Any) -> Record:
    """Without its letter."""
    record: Record = plain(foe)
    return record | {"name": foe.unnumbered or foe.name, "unnumbered": ""}


def reserves_of(scene: AnyScene) -> list[Any]:
    unreadable = "One of its foes for other parties cannot be read. "
    return [converted(each, scene.system.foe_type, unreadable) for each in scene.the_place().reserves]


def _letter_anew(scene: AnyScene, kind: str) -> None:
    kin = [foe for foe in scene.foes.values() if foe.unnumbered == kind and not foe.true_name]
    scene.the_place().numbering.pop(f"{kind} (hidden)", None)
    for foe in kin:
        foe.name = ""
    for foe in kin:
        foe.name = kind
        del scene.foes[foe.id]
        christen(scene, foe, always_numbered=len(kin) > 1)
        scene.foes[foe.id] = foe


def bring_in(scene: AnyScene, ids: Collection[str]) -> None:
    place = scene.the_place()
    # The Guide may have built over a square meanwhile.
    coming = [f for f in reserves_of(scene) if f.id in ids and (not f.at or layout_of(place).stands(f.at))]
    place.reserves = [each for each in place.reserves if each["id"] not in {foe.id for foe in coming}]
    for foe in coming:
        if foe.true_name:
            foe.name = numbered(scene, foe.name, always=False)
        else:
            foe.unnumbered = foe.name
        make_room(scene, foe)
        scene.foes[foe.id] = foe
    for kind in dict.fromkeys(foe.unnumbered for foe in coming if foe.unnumbered):
        _letter_anew(scene, kind)
    scene.foes = {foe.id: foe for foe in sorted(scene.foes.values(), key=lambda foe: foe.order)}


def settle(scene: AnyScene, heroes: int) -> None:
    """Leave in the place just the foes for that many heroes."""
    place = scene.the_place()
    leaving = [
        foe for foe in scene.foes.values() if not suits({"least": foe.least, "most": foe.most}, heroes)
    ]
    for foe in leaving:
        place.reserves.append(as_reserve(scene.foes.pop(foe.id)))
    for kind in dict.fromkeys(foe.unnumbered for foe in leaving if foe.unnumbered):
        _letter_anew(scene, kind)
    if coming := {each["id"] for each in place.reserves if suits(each, heroes)}:
        bring_in(scene, coming)
