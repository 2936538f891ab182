import copy
import re
from collections import Counter
from itertools import islice

import pytest
from msgspec import structs

from library import generating
from rules.core.genres import GENRES
from rules.core.records import State
from rules.core.stored import NAME_LENGTH
from rules.easyplay.adventures.script import aloud, deed
from rules.easyplay.adventures.tables import tables_of
from rules.ground.grid import flood
from rules.ground.layout import layout_of
from rules.packs import building
from rules.places.fog import seen_from
from rules.places.routes import room_around
from rules.registry import SYSTEMS
from rules.sites.chance import seeded
from rules.sites.generator import AREAS, Means, Order
from rules.talks import validation

SYSTEM = SYSTEMS["easyplay"]
SECRETS = {"weakness", "hint", "truth"}


def sentences(text):
    return [each for each in re.split(r"(?<=[.?!])”?\s+", text) if each]


def reach(place, *, key, secrets):
    def passable(door):
        return (secrets or not door.secret) and (key or door.state != "locked")

    doors = tuple(structs.replace(door, state="open") if passable(door) else door for door in place.doors)
    return set(flood(place.start, layout_of(structs.replace(place.as_board(), doors=doors)).steps))


def must_be_sound(place, boss):
    (key,) = {door.key for door in place.doors if door.state == "locked"}
    (holder,) = [each for each in place.treasures if each.items == key]
    assert holder.at in reach(place, key=False, secrets=False)
    assert not holder.hidden
    assert boss.at not in reach(place, key=False, secrets=False)
    assert boss.at in reach(place, key=True, secrets=False)
    everywhere = reach(place, key=True, secrets=True)
    assert all(area.squares <= everywhere for area in place.areas)
    assert sum(tile.trap for _, tile in place.painted()) == 1 + len(place.areas) // 11

    text = " ".join(f"{area.read_aloud} {area.notes}" for area in place.areas)
    assert [each for each, times in Counter(sentences(text)).items() if times > 1] == []
    assert all(2 <= len(sentences(area.read_aloud)) <= 3 for area in place.areas)
    named = {(area.name.removeprefix("The "), str(area.number)) for area in place.areas}
    references = re.findall(r"the ([A-Z][^(.]*?) \(area (\d+)\)", text)
    assert all(any(name.endswith(own) and number == n for own, n in named) for name, number in references)
    assert re.search(rf"the {key} (is|was|has) [^.]*\(area {place.area_at(holder.at).number}\)", text)
    pointed_to = {number for area in place.areas for number in area.rolled.points_to}
    assert {area.rolled.part for area in place.areas if area.number in pointed_to} >= {"trap", "key", "lair"}
    assert pointed_to <= {int(number) for _, number in references}

    validation.validate(place.talks, SYSTEM.referee)
    said = " ".join(each.words for talk in place.talks for each in (talk, *talk.outcomes()))
    key_room = place.area_at(holder.at).name.removeprefix("The ")
    assert re.search(rf"the {key} (is|was|has) [^.]*the {key_room}", said)
    assert not re.search(r"\(area \d|[{}]", said)
    assert {key for talk in place.talks for each in talk.outcomes() for key in each.remember} >= SECRETS
    assert any(area.safe and area.squares <= reach(place, key=False, secrets=False) for area in place.areas)


@pytest.mark.parametrize("seed", range(9))
def test_an_adventure_is_sound_and_stays_so_as_its_areas_are_rolled_again(seed):
    genre, length = list(GENRES)[seed % 7], list(AREAS)[seed % 3]
    order = Order(genre=genre, length=length, level=1 + seed % 8, heroes=1 + seed % 6)
    pack = generating.adventure(SYSTEM.generator, order, seed)
    scene = State(SYSTEM, genre, records=building.build(pack, lambda _: None)).scene()
    place, foes = scene.place, scene.foes.values()
    (boss,) = [foe for foe in foes if foe.tier == "boss"]
    assert len(place.areas) == AREAS[length]
    assert any(door.secret for door in place.doors)
    assert any(foe.at is None for foe in foes)
    must_be_sound(place, boss)

    means = Means(seeded(seed), generating.bestiary(genre), frozenset({boss.at}))
    for area in place.areas:
        before = copy.copy(area)
        assert all(
            foe.foe["tier"] != "boss"
            for foe in SYSTEM.generator.roll(means, place, area)
            if "tier" in foe.foe
        )
        assert area.name != before.name or area.rolled.part == "lair"
    must_be_sound(place, boss)


@pytest.mark.parametrize("seed", [19, 23, 138])  # sites whose first room has an open way to a lair of foes
def test_no_fight_begins_as_the_party_arrives(seed):
    pack = generating.adventure(
        SYSTEM.generator, Order(genre="fantasy", length="short", level=3, heroes=4), seed
    )
    scene = State(SYSTEM, "fantasy", records=building.build(pack, lambda _: None)).scene()
    place = scene.place
    sight = {at for hero in islice(room_around(place, place.start, ()), 6) for at in seen_from(place, hero)}
    assert [foe.name for foe in scene.foes.values() if foe.at in sight and not foe.unaware] == []


@pytest.mark.parametrize("genre", GENRES)
def test_the_tables_fit_each_other_and_the_bestiary(genre):
    tables, bestiary = tables_of(genre), generating.bestiary(genre)
    sites = tables.sites.values()
    rooms = [*tables.rooms, *(room for s in sites for room in (s.entrance, s.lair, s.hoard, *s.rooms))]
    assert len({room.name for room in rooms}) == len(rooms)
    for room in rooms:
        assert " ".join([*room.outline, *room.features]) == room.form
        assert len(sentences(room.look)) == 2, room.name
        assert re.match(r"One of you [a-z]+s\b", aloud(room.task)), room.name
    for site in sites:
        assert "," not in site.key + site.prize
    for story in tables.stories.values():
        assert bestiary[story.leader]["powers"]
        assert len(story.boss) < NAME_LENGTH
        assert all(len(sentences(each)) == 1 for each in (story.looks, *story.signs, *story.doings))
    blanks = set(re.findall(r"{(\w*)}", repr(tables)))
    assert blanks <= {"site", "folk", "heart", "patron", "key", "boss", "clue", "loot"}


def test_foes_follow_the_party_and_the_danger():
    def hp(**order):
        pack = generating.adventure(SYSTEM.generator, Order(genre="modern", length="short", **order), 1)
        records = building.build(pack, lambda _: None)
        return sum(record["hp"] for key, record in records.items() if key.startswith("resident:"))

    assert hp(heroes=1) < hp(danger="gentle") < hp() < hp(heroes=6, danger="deadly")


@pytest.mark.parametrize(
    ("note", "label"),
    [
        ("A Might check tips the cauldron. Under the fat is a key.", "Tip the cauldron"),
        ("An Agility check fetches the jar, and spills none.", "Fetch the jar"),
        ("A Will check studies the notes that he left.", "Study the notes"),
        ("A Will check finds a diary under the turnip.", "Look closer"),
    ],
)
def test_a_rooms_check_becomes_a_button_that_gives_nothing_away(note, label):
    assert deed(note) == label
