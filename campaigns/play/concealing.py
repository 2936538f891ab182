"""When a reveal is undone, the history must not go on telling what it showed."""

from msgspec import structs

from campaigns.models import Entry
from campaigns.models.history import NOTICE
from campaigns.play.storage import UNSEEN
from rules.core.facts import Dropped
from rules.core.scene import AnyScene
from rules.core.table import Step
from rules.ground.regions import squares_of
from rules.places.state import Place


def _secrets(scene: AnyScene) -> dict[object, bool]:
    """All that could be kept from players, and whether it is."""
    found: dict[object, bool] = {key: each.is_secret(scene) for key, each in scene.homebrew.items()}
    for foe in (scene.foes | scene.residents).values():
        found[foe.id, "hidden"], found[foe.id, "name"] = foe.hidden, bool(foe.true_name)
        found[foe.id, "unmet"] = not foe.met
    if scene.fight:
        found["fight"] = scene.fight.status in UNSEEN
    if place := scene.place:
        found["place"] = place.lasting and place.status in UNSEEN
        found |= {square: tile.hidden for square, tile in place.painted() if tile.hazard}
        found |= {(each.at, "treasure"): each.hidden for each in place.treasures}
        found |= {(each.number, "area"): not each.told for each in place.areas}
        for door in place.doors:
            found[door.line, "door"] = door.is_wall
            found[door.line, "lock"] = door.state == "locked" and not door.tried
    return found


def _fog_returns(was: Place | None, now: Place | None) -> bool:
    return bool(was and now and now.fog and not (was.fog and squares_of(was.known) <= squares_of(now.known)))


def hides_again(was: AnyScene, now: AnyScene) -> bool:
    if _fog_returns(was.place, now.place):
        return True
    known = {key for key, secret in _secrets(was).items() if not secret}
    return any(secret and key in known for key, secret in _secrets(now).items())


def conceal(entry: Entry, unstored: list[Step]) -> list[str]:
    """That step, and the undone ones after it. Returns the keys of those that players could read.

    They still learn that a question is cancelled, but not what it was about.
    """
    for step in unstored:
        if step.dropped:
            step.facts = [
                structs.replace(fact, prompt="")
                if isinstance(fact, Dropped)
                else structs.replace(fact, secret=True)
                for fact in step.facts
            ]
    later = entry.campaign.entries.filter(id__gte=entry.pk, secret=False)
    keys = [
        each.key
        for each in later.defer("changes", "for_redo")
        if each.undone or (each.command == NOTICE and not each.is_news)
    ]
    later.filter(key__in=keys).update(secret=True)
    return keys
