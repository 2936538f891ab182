"""A place in the history, the bin, the quotas and the admin."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.play import storage, undoable
from campaigns.snapshots import Snapshot
from combat.models import Encounter
from journal.recaps.tally import NO_FIGHT, Tally
from library.quotas import QUOTAS
from library.sweeping import purge
from places.models import Place, Resident
from rules.core.refusal import Refusal
from tests.campaigns.admin.test_admin_edit import assert_refused
from tests.campaigns.admin.test_admin_fields import words
from tests.fixtures import New
from tests.library.archives.tools import dig, exported, imported
from tests.places.dungeons import Delve, dungeon


def stored(cast):
    """Every record of every fight and place."""
    keys = [row.key for rows in (cast.campaign.places, cast.campaign.encounters) for row in rows.all()]
    cast.campaign.refresh_from_db()
    return {key: storage.normalise(storage.load(cast.campaign, key)) for key in [None, *keys]}


def refused(response):
    return " ".join(text for texts in response.json()["errors"].values() for text in texts)


def a_month_later():
    for model in (Place, Encounter):
        model.objects.exclude(deleted=None).update(deleted=timezone.now() - timedelta(days=31))
    purge()


def test_each_step_is_undone_and_redone_to_the_letter(cast):
    steps, states = [], [stored(cast)]

    def do(command, site=None, /, **fields):
        outcome = cast.guide.do(command, site, **fields)
        steps.append(outcome.entries[0].key)
        states.append(stored(cast))
        return outcome

    ford = do("prepare", template="light-skirmish", heroes=[cast.bram], map=True).created("fight")
    do("paint", ford, brush="wall", squares=[[0, 0]])
    do("prepare-saved", entry=do("save-as-template", ford, name="Ford").created("saved"))
    do("drop-map", ford)
    do("set-map", ford)
    cave = do("new-place", name="Cave", ground="open").created("place")
    foe = do("add-foes", cave, at=[3, 3]).created("resident").rpartition("/")[2]
    do("open-place", cave, at=[5, 5])
    fight = do("begin-fight", cave, foes=[foe]).created("fight")
    assert not Resident.objects.exists()
    do("damage", fight, target=foe, amount=1)
    do("finish", fight)
    assert Resident.objects.get().key == foe
    do("send-away", hero=cast.wren, how="retired")
    do("leave-place", cave)
    do("discard-place", cave)
    for step, state in zip(steps[::-1], states[-2::-1], strict=True):
        assert cast.guide.post("undo", step).status_code == 200
        assert stored(cast) == state
    assert not Place.objects.exists()
    for step, state in zip(steps, states[1:], strict=True):
        assert cast.guide.post("redo", step).status_code == 200
        assert stored(cast) == state


def test_a_place_is_not_unmade_while_something_rests_on_it(cast):
    made = cast.guide.do("new-place", name="Cave", ground="open")
    cave, step = made.created("place"), made.entries[0].key
    other = dungeon(cast.campaign)
    for command, site, fields in [
        ("open-place", cave, {}),
        ("add-foes", cave, {"at": [3, 3]}),
        ("set-exit", other, {"at": [2, 2], "to": cave}),
    ]:
        later = cast.guide.do(command, site, **fields).entries[0].key
        assert "A later step depends on that one" in refused(cast.guide.post("undo", step))
        cast.guide.post("undo", later)
    assert cast.guide.post("undo", step).status_code == 200


def test_no_undo_leads_into_a_deleted_place(cast):
    delve, vault = Delve(cast), dungeon(cast.campaign, "vault")
    (foe,) = delve.foes(at=(12, 2))
    gone = delve.guide("set-resident", foe=foe, to="gone").entries[0].key
    moved = cast.guide.do("open-place", vault).entries[0].key
    delve.guide("discard-place")
    assert "in a place that is deleted" in refused(cast.guide.post("undo", moved))
    a_month_later()
    assert "gone for good" in refused(cast.guide.post("undo", gone))


def test_a_deleted_place_waits_in_the_bin_and_comes_back_as_it_was(cast):
    delve = Delve(cast)
    assert "with Bram and Wren in it" in refused(cast.guide.send("discard-place", fight=delve.key))
    fight = delve.guide("begin-fight", foes=delve.foes(at=(4, 2))).created("fight")
    assert "A fight is under way" in refused(cast.guide.send("discard-place", fight=delve.key))
    cast.guide.do("finish", fight)
    delve.guide("leave-place")
    before = delve.scene
    assert "/do/discard-place/" in cast.guide.get("place", delve.key).text
    assert cast.guide.send("discard-place", fight=delve.key)["HX-Redirect"] == cast.guide.url("places")
    assert [who.get("place", delve.key).status_code for who in (cast.guide, cast.owner)] == [404, 404]
    assert ["The Crypt" in who.get("bin").text for who in (cast.guide, cast.owner)] == [True, False]
    purge()
    cast.guide.send("restore-place", fight=delve.key)
    assert (delve.place, delve.scene.foes) == (before.place, before.foes)

    delve.guide("discard-place")
    a_month_later()
    assert (Place.objects.count(), Resident.objects.count()) == (0, 0)
    assert [who.get("fight", fight).status_code for who in (cast.guide, cast.owner)] == [200, 200]
    imported(exported(cast.campaign))


def test_an_encounters_own_map_goes_with_it_unless_it_has_become_a_place(cast):
    fights = [cast.prepare(map=True) for _ in range(3)]
    assert "only with that encounter" in refused(cast.guide.send("discard-place", fight=f"map{fights[0]}"))
    cast.guide.do("open-place", f"map{fights[1]}")
    cast.guide.do("add-foes", f"map{fights[2]}", at=[0, 0])
    for fight in fights:
        cast.guide.do("discard-fight", fight)
    a_month_later()
    assert {place.key for place in Place.objects.all()} == {f"map{fight}" for fight in fights[1:]}


def test_an_encounter_is_never_fought_on_a_map_in_the_bin(cast):
    fight = cast.prepare(map=True)
    for command in ("open-place", "leave-place", "discard-place"):
        cast.guide.do(command, f"map{fight}")
    assert "Restore it first" in refused(cast.guide.send("start", fight=fight))
    cast.guide.do("restore-place", f"map{fight}")
    cast.guide.do("start", fight, as_listed=True)
    for command in ("discard-place", "open-place"):
        assert "A fight is under way" in refused(cast.guide.send(command, fight=f"map{fight}"))
    assert "on that encounter’s page" in refused(
        cast.guide.send("set-map", fight=f"map{fight}", width=4, height=4)
    )


def test_a_place_that_shrank_after_a_fight_can_still_be_exported(cast):
    cave = cast.guide.do("new-place", name="Cave", ground="open").created("place")
    foe = cast.guide.do("add-foes", cave, at=[30, 20]).created("resident").rpartition("/")[2]
    cast.guide.do("open-place", cave, at=[2, 2])
    fight = cast.guide.do("begin-fight", cave, foes=[foe]).created("fight")
    cast.guide.do("damage", fight, target=foe, amount=99)
    cast.guide.do("finish", fight)
    cast.guide.do("set-map", cave, width=10, height=10)
    assert imported(exported(cast.campaign)).places.get().state["size"] == [10, 10]
    assert cast.guide.get("fight", fight).status_code == 200


def test_lasting_places_have_a_quota_and_encounters_own_maps_do_not_count(cast, monkeypatch):
    monkeypatch.setattr(QUOTAS[Place], "most", 1)
    fight = cast.prepare(map=True)
    cast.guide.do("new-place", name="Cave")
    cast.prepare(map=True)
    for command, site, fields in (("new-place", None, {"name": "Pit"}), ("open-place", f"map{fight}", {})):
        with pytest.raises(Refusal, match="at most 1 places"):
            cast.guide.do(command, site, **fields)


def test_a_push_reads_no_drawing_from_the_history_unless_an_undo_hangs_on_it(cast, django_assert_num_queries):
    dice = random.Random(0)  # so that PostgreSQL cannot pack them small
    walls = [[dice.randrange(100, 400) / 100 for _ in range(4)] for _ in range(1500)]
    cast.guide.do("draw", dig(cast, walls=walls), tool="wall", x=6, y=4, to_x=7, to_y=4)
    step = cast.owner.do("damage", target=cast.bram, amount=1).entries[0]
    with django_assert_num_queries(1):
        recent = Snapshot(cast.campaign).recent
        assert undoable.offered(Seat(cast.owner.membership), recent) == step
    assert [each for each in recent if "walls" in str(vars(each))] == []
    assert recent[1].changed == Entry.objects.get(pk=recent[1].pk).changed


def test_the_admin_edits_a_place_and_its_foes_and_keeps_the_map(cast, admin):
    place = Place.objects.get(key=dig(cast))
    ghoul, before = place.residents.get(), cast.scene("crypt").place
    page = words(admin.client.get(admin.url(place, "change")))
    assert "8 × 6 squares, 8 of them rock, 1 wall, 1 door, 1 area, 1 treasure, 1 exit" in page
    assert admin.save(place, {"name": "Tomb", "fog": "on", "residents-0-hp": 2}).status_code == 302
    assert admin.save(ghoul, {"at": "5,2", "unaware": "on"}).status_code == 302
    scene = cast.scene("crypt")
    assert (scene.place.name, scene.place.fog, scene.place.as_board()) == ("Tomb", True, before.as_board())
    assert [(foe.hp, foe.at, foe.unaware) for foe in scene.foes.values()] == [(2, (5, 2), True)]
    edits = list(cast.campaign.entries.filter(command__do="admin").order_by("-id"))
    assert [each.secret for each in edits] == [True, True]
    assert "place Tomb" in edits[1].headline(guide=True)
    assert "foe Ghoul" in edits[0].headline(guide=True)
    for typed, cause in (
        ({"at": "0,0"}, "in the rock"),
        ({"at": "9,1"}, "off the map"),
        ({"hp": 4}, "0 to 3"),
    ):
        assert_refused(admin, ghoul, typed, cause)
    for edit in edits:
        cast.guide.post("undo", edit.key)
    assert cast.scene("crypt").place == before


def test_the_admin_adds_a_place_and_a_foe_and_deletes_through_the_bin(cast, admin):
    assert admin.save(New(Place, campaign=cast.campaign), {"name": "Pit"}).status_code == 302
    place, rat = Place.objects.get(), {"name": "Rat", "hp": 3, "tier": "minion"}
    assert admin.save(New(Resident, place=place), rat).status_code == 302
    assert [foe.at for foe in cast.scene(place.key).foes.values()] == [None]
    cast.prepare(map=True)
    assert_refused(
        admin, New(Resident, place=Place.objects.get(lasting=False)), rat, "has no foes of its own"
    )
    admin.delete(place)
    assert Place.objects.get(pk=place.pk).restorable
    admin.save(place, {"status": "prepared"})
    assert Place.objects.get(pk=place.pk).deleted is None
    for _ in range(2):
        admin.delete(place)
    assert not Resident.objects.exists()


def test_a_fight_is_loaded_with_its_own_map_alone(cast, monkeypatch):
    ours, _ = (cast.start(map=True, heroes=[hero]) for hero in (cast.bram, cast.wren))
    read, from_db = [], Place.from_db
    monkeypatch.setattr(Place, "from_db", lambda *args: read.append(row := from_db(*args)) or row)
    storage.load(cast.campaign, ours)
    storage.load(cast.campaign, about=[cast.bram])
    assert [place.key for place in read] == [f"map{ours}"] * 2


def test_harm_while_exploring_is_no_fight_in_a_recap(cast):
    delve, tally = Delve(cast), Tally(cast.campaign, timezone.now() + timedelta(days=1))
    tally.add(delve.guide("damage", target=cast.bram, amount=99).entries[0])
    assert (tally.battles, tally.falls) == ({}, {NO_FIGHT: {cast.bram: 1}})


def test_foes_who_leave_free_the_party_in_one_step_that_players_are_not_told_of(cast):
    delve = Delve(cast)
    (hidden,), (staying,) = delve.foes(at=(12, 2), name="Wight"), delve.foes(at=(12, 5))
    delve.guide("freeze", on=True)
    step = delve.guide("dismiss-foes", foes=[hidden]).entries[0].key
    assert (list(delve.scene.foes), delve.place.frozen) == ([staying], False)
    assert "Wight" not in cast.owner.pushed("place", delve.key)
    cast.guide.post("undo", step)
    assert (len(delve.scene.foes), delve.place.frozen) == (2, True)
