"""Retiring, burying and deleting, and the 30 days in which each can be reversed."""

from datetime import timedelta
from itertools import product

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character
from combat.models import Encounter
from guidepost import demo
from journal.models import JournalPage
from library.sweeping import purge
from tests.cast import Person
from tests.library.homebrew.tools import latest, png
from tests.tools.forms import assert_pages_open, rows
from tests.tools.reading import text


def refusal(response):
    return " ".join(text for texts in response.json()["errors"].values() for text in texts)


def test_a_retired_hero_leaves_the_party_keeps_its_sheet_and_can_come_back(cast):
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    before, prepared = cast.hero(cast.bram), cast.prepare()
    cast.owner.send("send-away", hero=cast.bram, how="retired")
    scene = cast.scene(prepared)
    assert (list(scene.heroes), scene.party) == ([cast.wren], [cast.wren])
    assert [tag.holder for tag in scene.tags.values()] == [None, None]
    party = cast.owner.get("party").text
    assert ("Retired and buried" in party, "You need a hero" in party) == (True, True)
    assert "Bram" not in text(cast.guide.get("command", "prepare"))
    sheet = cast.guide.get("hero", cast.bram).text
    assert ("has retired" in sheet, "Cleave" in sheet, "/do/damage/" in sheet) == (True, True, False)
    assert_pages_open(cast)
    cast.owner.send("bring-back", hero=cast.bram)
    assert cast.hero(cast.bram) == before


def test_undo_brings_back_the_hero_and_its_tags(cast):
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    before = cast.scene()
    cast.owner.send("send-away", hero=cast.bram, how="deleted")
    cast.owner.post("undo", latest(cast).key)
    assert (cast.scene().heroes, cast.scene().tags) == (before.heroes, before.tags)
    assert cast.campaign.characters.get(key=cast.bram).deleted is None


def test_only_the_dead_are_buried_and_nobody_leaves_a_fight_that_way(cast):
    assert "is not dead" in refusal(cast.owner.send("send-away", hero=cast.bram, how="buried"))
    fight = cast.start()
    assert "is in a fight" in refusal(cast.owner.send("send-away", hero=cast.bram, how="retired"))
    cast.guide.do("finish", fight)
    cast.campaign.characters.filter(key=cast.bram).update(status="dead", hp=0)
    cast.owner.send("send-away", hero=cast.bram, how="buried")
    assert "laid to rest" in cast.other.get("hero", cast.bram).text
    assert cast.other.get("fight", fight).status_code == 200


@pytest.mark.parametrize(
    ("name", "fields"), [("send-away", {"how": "deleted"}), ("bring-back", {}), ("remove-portrait", {})]
)
def test_these_are_for_the_heros_player_and_the_guide(cast, name, fields):
    before = rows()
    assert cast.other.send(name, hero=cast.bram, **fields).status_code == 403
    assert rows() == before


def test_a_deleted_hero_waits_in_the_bin_for_its_player_and_the_guide(cast):
    cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    portrait = cast.hero(cast.bram).portrait
    assert portrait in cast.other.get("party").text
    assert cast.owner.send("send-away", hero=cast.bram, how="deleted")["HX-Redirect"] == cast.owner.url("bin")
    gone = [("hero", cast.bram), ("export-hero", cast.bram), ("hero-portrait", portrait)]
    assert [cast.guide.get(*each).status_code for each in gone] == [404] * 3
    assert ["Bram" in who.get("bin").text for who in (cast.guide, cast.owner, cast.other)] == [
        True,
        True,
        False,
    ]
    cast.owner.send("bring-back", hero=cast.bram)
    assert [cast.guide.get(*each).status_code for each in gone] == [200] * 3


@pytest.mark.parametrize("status", ["prepared", "ended"])
def test_a_deleted_encounter_comes_back_as_it_was(cast, status):
    fight = cast.prepare(name="The Last Well", map=True)
    if status == "ended":
        cast.guide.do("start", fight, as_listed=True)
        cast.guide.do("finish", fight)
    before = cast.scene(fight)
    cast.guide.do("discard-fight", fight)
    for who in (cast.guide, cast.owner):
        assert "Last Well" not in who.get("fights").text
        assert who.get("fight", fight).status_code == 404
    assert cast.guide.send("add-foes", fight=fight, tier="minion", number=1).status_code == 404
    assert ["Last Well" in who.get("bin").text for who in (cast.guide, cast.owner)] == [True, False]
    assert cast.owner.send("restore-fight", fight=fight).status_code == 404
    cast.guide.send("restore-fight", fight=fight)
    assert (cast.scene(fight).fight, cast.scene(fight).foes) == (before.fight, before.foes)
    assert cast.campaign.encounters.get().deleted is None


def test_a_deleted_campaign_closes_for_all_and_its_guide_can_restore_it(lived_in):
    cast, invite = lived_in, lived_in.campaign.invites.get()
    assert cast.seat("co-guide").post("delete-campaign").status_code == 403
    cast.guide.post("delete-campaign")
    assert [who.get("party").status_code for who in (cast.guide, cast.owner)] == [404, 404]
    for url in (invite.get_absolute_url(), reverse("screen", args=["television-secret"])):
        assert cast.anonymous.client.get(url).status_code == 404
    assert [cast.campaign.name in who.client.get("/").text for who in (cast.guide, cast.owner)] == [
        True,
        False,
    ]
    assert cast.owner.post("restore-campaign").status_code == 404
    cast.guide.post("restore-campaign")
    assert cast.owner.get("party").status_code == 200


def test_after_thirty_days_it_is_gone(lived_in):
    cast = lived_in
    cast.guide.do("remove", cast.fight, target=cast.wren)
    cast.guide.do("send-away", hero=cast.wren, how="deleted")
    cast.guide.do("discard-fight", cast.prepare(heroes=[]))
    JournalPage.objects.filter(title="Regent").update(deleted=timezone.now())
    for model, days in product([Character, Encounter, JournalPage, Campaign], [29, 31]):
        doomed = model.objects.all() if model is Campaign else model.objects.exclude(deleted=None)
        pk, others = doomed.get().pk, model.objects.count() - 1
        doomed.update(deleted=timezone.now() - timedelta(days=days))
        purge()
        left = model.objects.filter(pk=pk).exists(), model.objects.exclude(pk=pk).count()
        assert left == (days < 30, others), (model, days)
        if model is not Campaign:
            assert cast.guide.get("history").status_code == cast.guide.get("party").status_code == 200


def test_every_game_has_portraits_and_retirement(db):
    demo.add_samples()
    for system in ["quickstart", "intrepid"]:
        campaign = Campaign.objects.get(system=system)
        member, hero = campaign.memberships.get(role="guide"), campaign.characters.first().key
        guide, fight = Person(campaign, member.user, member), campaign.encounters.get(status="running").key
        guide.client.post(guide.url("upload-portrait", hero), {"picture": png()})
        portrait = campaign.characters.get(key=hero).portrait
        assert f"portrait/{portrait}.webp" in guide.get("fight", fight).text
        assert guide.get("portrait", fight, portrait).status_code == 200
        guide.do("remove", fight, target=hero)
        guide.do("send-away", hero=hero, how="retired")
        assert "has retired" in guide.get("hero", hero).text
        assert guide.get("party").status_code == guide.get("fight", fight).status_code == 200


def test_no_step_about_what_is_gone_for_good_can_be_undone(cast):
    cast.guide.do("damage", target=cast.wren, amount=1)
    cast.guide.do("discard-fight", cast.prepare(heroes=[]))
    cast.guide.do("send-away", hero=cast.wren, how="deleted")
    for model in (Character, Encounter):
        model.objects.exclude(deleted=None).update(deleted=timezone.now() - timedelta(days=31))
    purge()
    before = rows()
    for entry in cast.campaign.entries.order_by("-id")[:4]:
        assert refusal(cast.guide.post("undo", entry.key))
    assert rows() == before
