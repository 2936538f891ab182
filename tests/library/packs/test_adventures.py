"""The adventures that ship."""

import re

import pytest
from msgspec import structs

from library.packs import opening
from rules.ground.grid import flood
from rules.ground.layout import layout_of
from tests.library.packs.rehearsals import built, matchup, seeded

ADVENTURES = ("starter", "lost-property", "salvage-rights")
LAIR = 14


def reach(place, barred):
    """From the way in, through every door but those."""
    doors = (structs.replace(door, secret=barred(door)) for door in place.doors)
    return set(flood(place.start, layout_of(structs.replace(place, doors=tuple(doors))).ways))


def areas_within(place, squares):
    return {area.number for area in place.areas if area.squares <= squares}


@pytest.mark.parametrize("pack_id", ADVENTURES[:2])
def test_every_room_has_words_and_everything_can_be_reached(pack_id):
    scene = built(pack_id).scene()
    place, floor = scene.place, reach(scene.place, lambda door: False)
    assert all(area.read_aloud and area.notes and area.squares <= floor for area in place.areas)
    assert {each.at for each in (*place.treasures, *place.exits, *scene.foes.values())} - {None} <= floor


def test_the_starters_key_lies_before_its_lock_and_no_secret_door_is_needed():
    place = built("starter").scene().place
    (lock,) = (door for door in place.doors if door.state == "locked")
    (key,) = (each for each in place.treasures if each.items == lock.key)
    before = reach(place, lambda door: door == lock or door.secret)
    assert (key.at in before, key.hidden) == (True, False)
    assert areas_within(place, before) == {*range(1, 10), 11}
    assert LAIR in areas_within(place, reach(place, lambda door: door.secret))


@pytest.mark.parametrize("pack_id", ADVENTURES)
def test_every_link_names_something_in_the_pack(pack_id):
    pack = opening.shipped(pack_id)
    sites = [*pack.places.values(), *pack.encounters.values()]
    names = {page.title for page in pack.pages.values()} | {site.name for site in sites}
    names |= {foe["name"] for foe in pack.foes.values()}
    texts = [page.text for page in pack.pages.values()] + [site.notes for site in sites]
    texts += [area.notes for place in pack.places.values() for area in place.areas]
    assert set(re.findall(r"\[\[([^]|]+)", "".join(texts))) <= names


def wins(pack_id, area, heroes, fights, level=1):
    die = seeded(heroes)
    fight = matchup(pack_id, area, heroes, die, level)
    return sum(fight.play(die).ending == "won" for _ in range(fights))


@pytest.mark.parametrize("heroes", [1, 2, 4, 6])
def test_ready_heroes_win_the_starters_fights(heroes):
    assert [area for area in (3, 4, 6, 7, 11) if not wins("starter", area, heroes, 1)] == []
    assert wins("starter", LAIR, heroes, 4, level=2) >= 3


@pytest.mark.parametrize(
    ("pack_id", "area"), [*(("lost-property", area) for area in (3, 4, 6)), ("salvage-rights", None)]
)
def test_four_ready_heroes_win_the_other_games_fights(pack_id, area):
    assert wins(pack_id, area, 4, 2) == 2
