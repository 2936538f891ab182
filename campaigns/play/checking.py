"""Judges rows that no command wrote: an edit in the admin, or an import."""

import msgspec

from campaigns.models import Campaign
from campaigns.play import storage
from rules.core.records import Records
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.text.problems import in_words


def must_be_valid(campaign: Campaign, scene: AnyScene) -> None:
    """By the rules, and in what they cannot see, as a scene holds only one place."""
    campaign.rules.validate(scene)
    if heroes := [hero for hero in scene.everyone() if hero.place]:
        places = campaign.places.filter(key__in={hero.place for hero in heroes}, lasting=True)
        there = set(places.exclude(status="deleted").values_list("key", flat=True))
        for hero in heroes:
            require(hero.place in there, f"{hero.name} would be in a place that is deleted, or not there.")


def checked(campaign: Campaign, fight: str | None) -> Records:
    """The campaign as it is stored now, if the rules accept it."""
    loaded = storage.load(campaign, fight)
    stored = loaded.state.records
    try:
        scene = loaded.state.scene()
    except msgspec.ValidationError as error:
        raise Refusal(in_words(error)) from error
    must_be_valid(campaign, scene)
    normal = storage.normalise(loaded)
    for key, record in stored.items():
        # The rules would read a hero's items or HP from another row's state, where no command can reach them.
        if strays := sorted(record.keys() - normal.get(key, record).keys()):
            raise Refusal(f"“{strays[0]}” does not belong in this state; it is kept elsewhere.")
    return normal
