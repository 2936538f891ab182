import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.templatetags.paper import MOST_BOXES, track
from tests.library.homebrew.tools import make, png
from tests.tools.reading import text


def boxes(markup):
    found = re.findall(r'<i class="([\w ]*)">(−?\d+)</i>', markup)
    return [(int(label.replace("−", "-")), "spent" in css) for css, label in found]


def test_a_track_counts_down_and_marks_what_is_spent():
    assert boxes(track(3, 2)) == [(3, True), (2, False), (1, False)]
    assert boxes(track(2, -4)) == [(2, True), (1, True)]
    assert boxes(track(0, 0)) == []


def test_a_track_can_run_on_below_zero():
    assert boxes(track(1, -1, least=-2)) == [(1, True), (0, True), (-1, False), (-2, False)]
    assert boxes(track(1, 0, least=0)) == [(1, True), (0, False)]


@pytest.mark.parametrize(("most", "step"), [(121, 5), (999, 10), (5000, 50), (9999, 100), (24_000, 200)])
def test_a_long_track_counts_in_steps(most, step):
    markup = track(most, step + 1)
    found = boxes(markup)
    assert (found[0][0], found[-3:]) == (most, [(3 * step, True), (2 * step, False), (step, False)])
    assert len(found) <= MOST_BOXES
    assert f"{step} to a box" in markup


def test_only_alike_foes_share_a_block(cast):
    fight = cast.prepare("")
    cast.guide.do("add-foes", fight, name="Bandit", number=3)
    cast.guide.do("add-foes", fight, name="Bandit", role="brute")
    cast.guide.do("add-foes", fight, name="Wolf")
    cast.guide.do("damage", fight, target=cast.foe(fight, "Bandit 2"), amount=1)
    blocks = cast.guide.get("print-encounter", fight).context["blocks"]
    assert [(each.title, len(each.foes)) for each in blocks] == [("Bandit", 3), ("Bandit 4", 1), ("Wolf", 1)]


def test_homebrew_prints_like_the_book(cast):
    make(cast, "genre", name="Weird West", heavy_melee="Rail Hammer")
    cast.guide.do(
        "give-homebrew", entry=make(cast, "weapon", name="Pike", description="Ash haft."), to=cast.bram
    )
    sheet, rules = cast.owner.get("print-hero", cast.bram).text, cast.owner.get("print-rules")
    assert [word in sheet for word in ("Rail Hammer", "Pike", "Ash haft.", "Greataxe")] == [1, 1, 1, 0]
    assert (rules.context["genre"], "Rail Hammer" in rules.text) == ("Weird West", True)
    fight = cast.prepare()
    cast.guide.do("add-from-bestiary", fight, entry=make(cast, "foe", name="Wolf", upload=png()))
    (picture,) = re.findall(
        r'<img class="likeness" src="(.*?)"', cast.guide.get("print-encounter", fight).text
    )
    assert cast.guide.client.get(picture).status_code == 200


def test_a_guides_rules_are_safe_to_hand_out_unless_they_ask(cast):
    assert "With secret homebrew" not in cast.guide.get("print-rules").text
    make(cast, "foe", name="Gloomwing")
    assert "Gloomwing" not in cast.guide.get("print-rules").text
    assert "Gloomwing" in cast.guide.get("print-rules", secrets="on").text
    players = cast.owner.get("print-rules", secrets="on").text
    assert ("Gloomwing" in players, "secret homebrew" in players) == (False, False)


def test_sections_can_be_picked(cast):
    def titles(**query):
        return re.findall("<h2>([^<]*)", cast.owner.get("print-rules", **query).text)

    assert titles(section=["dying", "conditions"]) == ["Dying", "Conditions"]
    assert titles(section="no-such") == titles()


def test_the_hub_lists_encounters_for_the_guide_alone(cast):
    cast.prepare(name="Final Betrayal")
    assert ["Final Betrayal" in each.get("print").text for each in (cast.guide, cast.owner)] == [True, False]


def test_what_does_not_exist_is_not_found(cast):
    assert [cast.guide.get(route, "nothing").status_code for route in ("print-hero", "print-encounter")] == [
        404
    ] * 2


@pytest.mark.parametrize(
    ("language", "size"),
    [("en-US,en;q=0.9", "letter"), ("fr-CA", "letter"), ("en-GB,en-US", "a4"), ("ca", "a4")],
)
def test_the_first_paper_is_the_readers_countrys(cast, language, size):
    response = cast.owner.client.get(cast.owner.url("print-blank"), headers={"Accept-Language": language})
    assert f"paper-{size}.css" in response.text


def test_the_paper_is_remembered_and_nonsense_is_not(cast):
    cast.owner.get("print-blank", size="letter")
    assert cast.owner.get("print-blank", size="../x").context["size"] == "letter"
    assert cast.owner.get("print-party").context["size"] == "letter"


def test_a_larger_party_costs_no_more_queries(cast):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert cast.guide.get("print-party").status_code == 200
        return len(made)

    before = queries()
    cast.guide.build("Sable", "prowler")
    assert queries() == before


def test_a_portrait_is_on_the_sheet(cast):
    assert "<img" not in cast.owner.get("print-hero", cast.bram).text
    cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    (address,) = re.findall(
        r'<img class="likeness" src="(.*?)"', cast.other.get("print-hero", cast.bram).text
    )
    assert cast.other.client.get(address).status_code == 200


@pytest.mark.parametrize(("how", "status"), [("retired", 200), ("deleted", 404)])
def test_a_former_hero_leaves_the_party_but_keeps_a_sheet_unless_deleted(cast, how, status):
    cast.guide.do("send-away", hero=cast.bram, how=how)
    assert "Bram" not in text(cast.guide.get("print-party"))
    assert cast.guide.get("print-hero", cast.bram).status_code == status


def test_a_deleted_encounter_is_not_printed(cast):
    fight = cast.prepare(name="Final Betrayal")
    cast.guide.do("discard-fight", fight)
    assert "Final Betrayal" not in cast.guide.get("print").text
    assert cast.guide.get("print-encounter", fight).status_code == 404
