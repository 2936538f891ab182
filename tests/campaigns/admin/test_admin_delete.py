"""Whatever the admin lets one delete, the site carries on."""

import pytest
from django.core.files.storage import default_storage

from campaigns.models import Campaign, Entry
from campaigns.pictures import uploads
from characters.models import Character
from combat.models import Combatant, Encounter
from tests.tools.forms import assert_pages_open, rows
from tests.tools.reading import last, ok, undo


@pytest.fixture
def fight(cast):
    """Bram drives in a chase, holds tags, is in two encounters, and owes an Evasion against Minion 1."""
    cast.guide.do("set-vehicle", name="Cart", occupants=[cast.bram, cast.wren], driver=cast.bram)
    cast.guide.do("start-chase", vehicle=cast.scene().world.vehicles[0].id)
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    cast.prepare()
    fight = cast.start()
    cast.guide.do("next-phase", fight)
    cast.guide.do("enemy-phase", fight, orders=[{"foe": cast.foe(fight, "Minion 1"), "targets": [cast.bram]}])
    assert cast.campaign.waiting.get().value().question.who == cast.bram
    return fight


ROWS = {
    "hero": lambda cast, fight: Character.objects.get(key=cast.bram),
    "hero's place": lambda cast, fight: Combatant.objects.get(key=cast.bram, encounter__key=fight),
    "attacker": lambda cast, fight: Combatant.objects.get(name="Minion 1", encounter__key=fight),
}


@pytest.mark.parametrize("which", ROWS)
def test_deleting_what_a_question_rests_on_drops_it_and_can_be_undone(cast, admin, fight, which):
    row, was = ROWS[which](cast, fight), cast.scene(fight)
    assert admin.delete(row).status_code == 302
    assert not Combatant.objects.filter(key=row.key, encounter__key=fight).exists()
    assert not cast.campaign.waiting.exists()
    assert "Dropped, at no cost to Bram: “Evade Minion 1" in ok(cast.owner.get("history"))
    assert_pages_open(cast)
    assert undo(cast).status_code == 200
    now = cast.scene(fight)
    assert (now.heroes, now.foes, now.tags) == (was.heroes, was.foes, was.tags)


def test_a_hero_goes_through_the_bin_and_comes_back_with_its_player(cast, admin):
    bram = Character.objects.get(key=cast.bram)
    assert "Bram, which can be restored for 30 days" in ok(admin.client.get(admin.url(bram, "delete")))
    admin.delete(bram)
    assert "Bram" in ok(cast.owner.get("bin"))
    ok(undo(cast))
    bram.refresh_from_db()
    assert (bram.player, bram.away, bram.deleted) == (cast.owner.membership, "", None)


def test_an_encounter_goes_through_the_bin_but_not_while_it_is_under_way(cast, admin, fight):
    running, prepared = (Encounter.objects.get(status=status) for status in ("running", "prepared"))
    assert "End it first" in ok(admin.client.get(admin.delete(running).url))
    admin.delete(prepared)
    assert list(cast.guide.get("bin").context["encounters"]) == [prepared]
    ok(cast.guide.send("restore-fight", fight=prepared.key))
    assert sorted(Encounter.objects.values_list("status", flat=True)) == ["prepared", "running"]


def test_what_is_in_the_bin_already_is_deleted_for_good(cast, admin):
    cast.prepare()
    for row in (Character.objects.get(key=cast.bram), Encounter.objects.get()):
        admin.delete(row)
        admin.delete(row)
        assert not type(row).objects.filter(pk=row.pk).exists()
    assert cast.guide.post("undo", last(cast).key).status_code == 422
    assert_pages_open(cast)


def test_a_deleted_heros_tags_go_to_the_stash_and_the_others_play_on(cast, admin, fight):
    admin.delete(Character.objects.get(key=cast.bram))
    line, vehicle = cast.campaign.ledger.latest("id"), cast.scene().world.vehicles[0].id
    assert (line.amount, line.source, line.destination) == (2, "Bram", "Stash")
    assert cast.guide.get("command", "set-vehicle", vehicle=vehicle).status_code == 200
    assert cast.guide.send("next-phase", fight=fight).status_code == 200
    assert cast.guide.send("finish", fight=fight, xp=1).status_code == 200
    assert cast.guide.send("crash", vehicle=vehicle).status_code == 200
    assert_pages_open(cast, ["guide"])


def test_deleting_an_item_leaves_an_unrelated_question_open(cast, admin, fight):
    item = Character.objects.get(key=cast.wren).items.first()
    admin.delete(item)
    assert item.key not in [each.id for each in cast.hero(cast.wren).items]
    assert cast.campaign.waiting.count() == 1


@pytest.mark.parametrize(("who", "left"), [("owner", ["guide", "other"]), ("guide", ["owner"])])
def test_a_user_can_be_deleted_and_their_history_and_heroes_stay(cast, admin, fight, who, left):
    user, entries = getattr(cast, who).user, Entry.objects.count()
    assert admin.delete(user).status_code == 302
    assert not type(user).objects.filter(pk=user.pk).exists()
    assert (Entry.objects.count(), Character.objects.count()) == (entries, 2)
    assert_pages_open(cast, left)


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_campaign_goes_to_the_bin_and_from_there_for_good_with_its_history_and_pictures(
    cast, admin, fight, add_picture, django_capture_on_commit_callbacks, in_bulk
):
    picture = uploads.path_of(cast.campaign.pk, add_picture(cast.prepare(map=True)))

    def delete():
        if in_bulk:
            chosen = {"action": "delete_selected", "_selected_action": cast.campaign.pk, "post": "yes"}
            admin.client.post(admin.url(Campaign, "changelist"), chosen)
        else:
            admin.delete(cast.campaign)

    delete()
    assert cast.guide.client.get("/").context["deleted"] == [cast.campaign]
    assert default_storage.exists(picture)
    with django_capture_on_commit_callbacks(execute=True):
        delete()
    assert [model for model, left in rows().items() if left] == ["User"]
    assert not default_storage.exists(picture)
    assert "No campaign yet" in cast.guide.client.get("/").text
