import re
from datetime import timedelta

import pytest
from django.utils import timezone

from rules.heroes.notes import fingerprint
from tests.tools.reading import last, ok, refusal, stored, undo


def test_the_party_page_shows_each_heros_latest_check_on_their_card(cast, dice):
    dice.extend([2, 20, 3])
    for person, hero in ((cast.owner, cast.bram), (cast.owner, cast.bram), (cast.other, cast.wren)):
        ok(person.send("act", by=hero, ability="check", choice="will"))
    cards = ok(cast.guide.get("party")).partition("Import a hero")[0]
    assert re.findall(r"(\w+ \w+) a Will check", cards) == ["Bram passes", "Wren fails"]
    cast.campaign.entries.update(created=timezone.now() - timedelta(hours=1))
    assert "last-check" not in cast.guide.get("party").text


def test_a_check_stays_on_its_heros_sheet_beside_its_attribute_until_it_is_undone(cast, dice):
    dice.extend([2, 20, 3, 20])
    for choice in ("will", "will", "might"):
        ok(cast.owner.send("act", by=cast.bram, ability="check", choice=choice))
    ok(cast.other.send("act", by=cast.wren, ability="check", choice="agility"))

    def shown():
        page = cast.owner.get("hero", cast.bram).text.partition('id="sheet"')[0]
        return re.findall(r'id="attribute-(\w+)"|(passes|fails) an? \w+ check\.', page)

    assert list(map("".join, shown())) == ["might", "fails", "agility", "will", "passes"]
    for _ in range(3):
        ok(undo(cast))
    assert list(map("".join, shown())) == ["might", "agility", "will", "fails"]


def test_a_chase_is_at_the_head_of_the_party_page_with_the_drivers_button(cast):
    cast.guide.do("set-vehicle", name="Wagon", occupants=[cast.bram], driver=cast.bram)
    cast.guide.do("start-chase", vehicle=cast.scene().world.vehicles[0].id, quarry="Raiders")
    page = cast.owner.get("party").text
    assert page.count("?ability=drive&amp;choice=might") == 1
    assert page.index("?ability=drive") < page.index('id="heroes"')


def test_outside_a_fight_a_manoeuvre_asks_for_no_action(cast):
    assert "Hide Free" in ok(cast.owner.get("hero", cast.bram))


def test_two_tabs_each_take_their_damage_and_the_note_is_kept(cast):
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    ok(cast.owner.send("damage", target=cast.bram, amount=6))
    ok(cast.owner.post("notes", cast.bram, seen=fingerprint(""), text="Owes Wren a drink"))
    page = ok(cast.owner.get("hero", cast.bram))
    assert cast.hero(cast.bram).hp == 13
    assert "13 / 23" in page
    assert "Owes Wren a drink" in page


@pytest.mark.parametrize("headers", [{"HX-Request": "true"}, {}], ids=["htmx", "plain"])
def test_the_second_tab_to_edit_a_note_sees_both_texts_and_can_save_them(cast, headers):
    cast.owner.post("notes", cast.bram, seen=fingerprint(""), text="First")
    sent = {"seen": fingerprint(""), "text": "Second"}
    notes = cast.owner.client.post(cast.owner.url("notes", cast.bram), sent, headers=headers).context["notes"]
    assert cast.hero(cast.bram).notes == "First"
    ok(cast.owner.post("notes", cast.bram, seen=notes.seen, text=notes.text))
    assert cast.hero(cast.bram).notes == "First\n\nSecond"


def test_notes_that_are_too_long_come_back_whole(cast):
    sent = {"seen": fingerprint(""), "text": "x" * 20_001}
    assert "at most 20000" in refusal(cast.owner.post("notes", cast.bram, **sent), "text")
    assert sent["text"].encode() in cast.owner.client.post(cast.owner.url("notes", cast.bram), sent).content


def test_healing_stops_at_the_maximum_and_the_log_gives_the_real_gain(cast):
    cast.owner.do("damage", target=cast.bram, amount=4)
    assert "Bram regains 4 HP" in ok(cast.owner.send("heal", target=cast.bram, amount=10))
    assert cast.hero(cast.bram).hp == 23


def test_a_pool_stays_between_empty_and_full(cast):
    force = {"hero": cast.bram, "pool": "force"}
    assert refusal(cast.owner.send("regain-point", **force)) == "Force is full."
    for _ in range(6):
        ok(cast.owner.send("spend-point", **force))
    assert "Force" in refusal(cast.owner.send("spend-point", **force))
    ok(cast.owner.send("regain-point", **force))
    assert cast.hero(cast.bram).force == 1


def test_a_condition_is_set_once_and_lifted(cast):
    prone = {"target": cast.bram, "effect": "prone"}
    ok(cast.owner.send("set-effect", **prone, on="True"))
    assert refusal(cast.owner.send("set-effect", **prone, on="True")) == "Prone is on already."
    assert [effect.key for effect in cast.hero(cast.bram).effects] == ["prone"]
    ok(cast.owner.send("set-effect", **prone))
    assert cast.hero(cast.bram).effects == []


def test_an_item_moves_between_slots_and_backpack_but_not_freely_in_a_fight(cast):
    item = cast.campaign.items.get(holder__key=cast.bram, kind="tool")
    ok(cast.owner.send("carry", hero=cast.bram, item=item.key))
    sheet = cast.owner.sees("hero", cast.bram)["sheet"]
    assert [view.item.id for view in sheet.backpack] == [item.key]
    cast.start()
    assert "takes an Action" in refusal(cast.owner.send("carry", hero=cast.bram, item=item.key, ready="True"))


def test_a_check_is_rolled_from_the_sheet(cast, dice):
    dice.append(11)
    response = cast.owner.send("act", by=cast.bram, ability="check", choice="might")
    assert "Bram passes a Might check" in ok(response)
    assert "11 +3 Might = 14 against 14" in ok(response)
    assert "+3\N{NO-BREAK SPACE}Might" in response.text  # a narrow screen wraps between the parts


def test_the_guides_correction_is_logged_with_who_and_why(cast):
    fix = {"target": cast.bram, "number": "max_hp", "value": 30, "reason": "a blessing"}
    assert refusal(cast.owner.send("correct", **fix), status=403)
    ok(cast.guide.send("correct", **fix))
    assert last(cast).author == cast.guide.user
    assert "Maximum HP from 23 to 30 (a blessing)" in ok(cast.other.get("history"))
    assert cast.owner.sees("hero", cast.bram)["sheet"].max_hp.total == 30


def test_another_player_changes_nothing_on_the_sheet(cast):
    before, bram, item = stored(cast), cast.bram, cast.hero(cast.bram).items[0].id
    replies = [
        cast.other.send("damage", target=bram, amount=1),
        cast.other.send("spend-point", hero=bram, pool="force"),
        cast.other.send("edit-hero", hero=bram, name="Fool"),
        cast.other.send("discard-item", source=bram, item=item),
        cast.other.send("give-item", source=bram, item=item, to=cast.wren),
        cast.other.post("notes", bram, seen=fingerprint(""), text="Hello"),
    ]
    assert [reply.status_code for reply in replies] == [403] * 6
    assert stored(cast) == before
