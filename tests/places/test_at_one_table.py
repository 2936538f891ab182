"""A Guide, phones and a television in a place: who comes, who is called, and what each is told."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from campaigns.pages import LULL
from rules.core.commands import GUIDE
from tests.journal.pens import write
from tests.journal.test_run_a_page import tap
from tests.places.dungeons import WEST, Delve, dungeon

pytestmark = pytest.mark.django_db


def digest(response):
    return " ".join(strip_tags(re.search(r'class="digest"[^>]*>(.*?)</div>', response.text, re.S)[1]).split())


def test_the_guide_is_asked_about_the_unclaimed_and_offered_whoever_claims_one_later(cast):
    key, wren = dungeon(cast.campaign), cast.campaign.characters.filter(key=cast.wren)
    wren.update(player=None)
    asking = tap(cast.guide, write(cast.guide, "Start", "[[The Crypt]]"), "Go there")["HX-Redirect"]
    assert cast.guide.client.get(asking).context["form"]["heroes"].initial == [cast.bram]
    assert cast.guide.sees("place", key)["key"].has_spare_heroes
    assert not cast.scene(key).party

    cast.guide.do("open-place", key, heroes=[cast.bram])
    assert "Bring Wren here" not in cast.guide.get("place", key).text
    assert "Claim a hero" in cast.other.get("place", key).text
    wren.update(player=cast.other.membership)
    assert "Bring Wren here" in cast.guide.get("place", key).text


def test_the_guides_forms_in_a_place_leave_out_whoever_stayed_behind(cast):
    key = dungeon(cast.campaign)
    cast.guide.do("open-place", key, heroes=[cast.bram])

    def hint(command, field, site=key):
        return cast.campaign.rules.commands[command].hints(cast.scene(site), GUIDE, {})[field]

    for form in (("call-check", "heroes"), ("fail-forward", "hero"), ("hazard", "targets")):
        assert [each.label for each in hint(*form).choices] == ["Bram"], form
        assert [each.label for each in hint(*form, None).choices] == ["Bram", "Wren"], form
    for command in ("rest", "award-xp"):
        assert (hint(command, "heroes").initial, len(hint(command, "heroes").choices)) == ([cast.bram], 2)
        assert hint(command, "heroes", None).initial == [cast.bram, cast.wren]


def test_players_on_other_pages_are_offered_the_map_while_play_goes_on(cast):
    assert "To the map" not in cast.owner.get("loot").text
    Delve(cast)
    assert ["To the map" in each.get("loot").text for each in (cast.owner, cast.guide)] == [True, False]
    assert "To the map" not in cast.owner.get("build").text
    cast.campaign.entries.update(created=timezone.now() - LULL)
    assert "To the map" not in cast.owner.get("loot").text


def test_the_latest_step_is_news_from_a_rooms_words_to_a_fights_end(cast, client):
    d = Delve(cast, doors=(WEST,))
    cast.guide.post("share-screen", on="1")
    cast.campaign.refresh_from_db()
    screen = reverse("screen", args=[cast.campaign.screen_token])
    d.guide("edit-area", area=1, read_aloud="Dust lies thick.", notes="They flee from 1d4 candles.")
    d.guide("tell-area", area=1)
    shown = client.get(screen)
    assert ('aloud">Dust' in shown.text, digest(shown)) == (True, "Bram and Wren come to The Crypt.")

    for square in ((11, 2), (12, 2), (14, 5)):
        d.foes(square, tier="elite")
    d.bram("walk", to=(5, 2))
    assert d.bram("open-door", door=WEST.id).endswith("The party meets Ghoul\xa0×\xa02.")
    begun = cast.guide.client.post(
        cast.guide.url("command", "begin-fight"), {"fight": d.key, "foes": list(d.scene.foes)}, follow=True
    )
    fight = d.place.fight
    assert not list(begun.context["messages"])
    assert [each.text.count("Not seen yet") for each in (begun, cast.owner.get("fight", fight))] == [1, 0]
    fighting = (begun, cast.owner.get("fight", fight), client.get(screen))
    assert ["They flee from" in each.text for each in fighting] == [True, False, False]
    assert digest(client.get(screen)).startswith("Initiative: Bram")

    cast.campaign.encounters.get(key=fight).combatants.update(status="fled")
    form = cast.guide.client.get(cast.guide.url("command", "finish"), {"fight": fight}).context["form"]
    assert (form["xp"].initial, form["minor"].initial) == (3, 1)
    d.guide("finish", fight, xp=3)
    assert digest(client.get(screen)).endswith("3 XP for Bram and Wren.")


def test_a_told_room_stays_before_the_guide_and_a_player_is_offered_a_level(cast):
    d = Delve(cast, doors=(WEST,))
    d.guide("edit-area", area=2, read_aloud="Bones.", notes="One is a key.")
    d.bram("walk", to=(5, 2))
    d.bram("open-door", door=WEST.id)
    d.guide("tell-area", area=2)
    shown = cast.guide.sees("place", d.key)
    assert ([area.number for area in shown["key"].at_hand], shown["talk"]) == ([2, 1], None)
    cast.guide.do("award-xp", amount=10, heroes=[cast.bram])
    offered = ["Gain a level" in each.get("place", d.key).text for each in (cast.owner, cast.other)]
    assert offered == [True, False]


def test_the_guides_count_of_foes_does_not_break_across_lines(cast):
    d = Delve(cast)
    d.foes((4, 1), number=2)
    assert cast.guide.sees("place", d.key)["key"].opposition == "Ghoul\xa0×\xa02"


def test_a_hurt_hero_is_offered_a_salve_but_rests_are_the_guides_to_call(cast):
    d = Delve(cast)
    cast.guide.do("add-item", holder=cast.bram, kind="healing-salve")
    assert "HP for Bram" not in cast.owner.get("place", d.key).text
    d.guide("damage", target=cast.bram, amount=12)
    page = cast.owner.get("place", d.key).text
    assert ("+5 HP for Bram" in page, "/do/rest/" in page) == (True, False)


def test_a_tap_on_the_map_walks_nobody_away_from_their_own_question(cast):
    def can_walk():
        pages = (each.get("place", d.key).text for each in (cast.owner, cast.other))
        return [('data-mode="walk"' in page, "/do/walk/" in page) for page in pages]

    d = Delve(cast)
    d.guide("search", hero=cast.bram)  # and is offered Focus
    assert can_walk() == [(False, False), (True, True)]
    d.rule(cast.campaign.waiting.get().value().question.options[0].key)
    assert can_walk() == [(True, True), (True, True)]


def test_things_alike_in_a_treasure_take_one_line(cast):
    d = Delve(cast)
    d.guide("set-treasure", at=(2, 2), items="Healing Salve, Rope, Healing Salve")
    assert "Salve\xa0×\xa02 for the party’s stash. Rope for" in d.bram("take-treasure", at=(2, 2))
