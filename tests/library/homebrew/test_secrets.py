"""What players may not learn of homebrew, and what it may not cost them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.play import storage
from rules.views.audience import Audience
from tests.library.homebrew.tools import make, png


def told_to_players(cast, fight):
    Campaign.objects.filter(pk=cast.campaign.pk).update(screen_token="television")
    pages = [
        ["party"],
        ["hero", cast.bram],
        ["fight", fight],
        ["fights"],
        ["history"],
        ["reference"],
        ["loot"],
    ]
    pages += [["build"], ["command", "spend-minor"], ["command", "add-item"], ["homebrew"]]
    texts = [cast.owner.get(*page).text for page in pages]
    texts.append(cast.owner.pushed("fight", fight))
    return " ".join([*texts, cast.anonymous.client.get(reverse("screen", args=["television"])).text])


def portrait_statuses(cast, fight, name):
    screen = cast.anonymous.client.get(reverse("screen-portrait", args=["television", name]))
    return [
        person.get("portrait", fight, name).status_code for person in (cast.guide, cast.owner)
    ], screen.status_code


def test_players_learn_nothing_of_the_library_nor_of_gear_that_is_not_for_sale(cast):
    fight = cast.start()
    make(cast, "foe", name="Gloomwing", notes="Fears salt")
    crown = make(cast, "legendary", name="Sunken Crown", price="none")
    cast.guide.do("save-as-template", fight, name="Final Betrayal")
    told = told_to_players(cast, fight)
    assert [
        word for word in ("Gloomwing", "Fears salt", "Sunken Crown", "Final Betrayal") if word in told
    ] == []
    assert all(word in cast.guide.get("reference").text for word in ("Gloomwing", "Sunken Crown"))
    cast.guide.do("give-homebrew", entry=crown)
    assert "Sunken Crown" in cast.other.get("reference").text


@pytest.mark.parametrize("veil", ["", "hidden", "disguised"])
def test_a_portrait_shows_only_for_a_foe_seen_as_it_is_and_its_notes_never(cast, veil):
    entry, fight = make(cast, "foe", name="Gloomwing", notes="Fears salt", upload=png()), cast.prepare()
    picture = cast.campaign.beasts.get().picture
    cast.guide.do("add-from-bestiary", fight, entry=entry, hidden=veil == "hidden")
    foe = cast.foe(fight, "Gloomwing")
    if veil == "disguised":
        cast.guide.do("disguise", fight, foe=foe, name="Beggar")
    assert cast.owner.get("portrait", fight, picture).status_code == 404
    cast.guide.do("start", fight, as_listed=True)
    told, status = told_to_players(cast, fight), 404 if veil else 200
    assert (picture in told, "Gloomwing" in told, "Fears salt" in told) == (not veil, not veil, False)
    assert portrait_statuses(cast, fight, picture) == ([200, status], status)
    assert "Fears salt" in cast.guide.get("fight", fight, by=foe).text


def test_play_reads_one_table_of_homebrew_and_never_the_library(cast):
    make(cast, "foe", name="Wolf")
    fight = cast.start()
    cast.guide.do("save-as-template", fight, name="Ambush")
    target = cast.foe(fight, "Minion 1")
    for play in (
        lambda: cast.owner.send("act", fight=fight, by=cast.bram, ability="attack", target=target),
        lambda: cast.guide.get("fight", fight),
        lambda: cast.owner.get("hero", cast.bram),
    ):
        with CaptureQueriesContext(connection) as queries:
            assert play().status_code == 200
        reads = [q["sql"] for q in queries if not q["sql"].startswith("SELECT 1 AS")]  # is there any row?
        read = [sum(f"combat_{name}" in sql for sql in reads) for name in ("brew", "beast", "savedencounter")]
        assert read == [1, 0, 0]


def test_a_foes_notes_are_gone_before_any_template_could_show_them(cast):
    fight = cast.start()
    cast.guide.do("add-from-bestiary", fight, entry=make(cast, "foe", name="Wolf", notes="Fears fire"))
    scenes = [
        Audience(storage.load(cast.campaign, fight).state, [], guide=guide).scene for guide in (True, False)
    ]
    assert ["".join(foe.notes for foe in scene.foes.values()) for scene in scenes] == ["Fears fire", ""]
