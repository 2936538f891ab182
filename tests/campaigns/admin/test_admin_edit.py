"""Game state edited in the admin passes the rules' validation and enters the history."""

import html
import re

import pytest
from django.utils import timezone

from campaigns.models import LootTag
from characters.models import Character, Item
from combat.models import Combatant, Encounter
from tests.fixtures import New
from tests.tools.forms import assert_pages_open, rows

UNOFFERED = "no longer one of the choices|can no longer be picked|not one of the available choices"


@pytest.fixture
def bram(cast):
    return Character.objects.get(key=cast.bram)


def assert_refused(admin, target, typed, cause, shown=None):
    before = rows()
    response = admin.save(target, typed, shown)
    assert response.status_code == 200, typed
    assert re.search(cause, html.unescape(response.text)), typed
    kept = admin.shown(target, response)
    for name, value in typed.items():
        offered = cause != UNOFFERED  # a picker cannot show what it does not offer
        assert not offered or kept.get(name) == (value if isinstance(value, list | None) else str(value))
    assert rows() == before
    return kept


def assert_one_entry(cast, admin, target, typed, shown=None):
    count = cast.campaign.entries.count()
    response = admin.save(target, typed, shown)
    assert response.status_code == 302, response.context["errors"]
    [entry] = cast.campaign.entries.order_by("id")[count:]
    assert entry.author == admin.user
    return entry


def test_a_hero_and_its_items_change_in_one_entry_that_can_be_undone(cast, admin, bram):
    was = cast.hero(cast.bram)
    shown = admin.with_new(admin.shown(bram), "items", kind="fire-oil", order=9)
    typed = {"hp": 7, "notes": "One\r\nTwo", "items-0-name": "Old Tooth", "items-2-DELETE": "on"}
    entry = assert_one_entry(cast, admin, bram, typed | {"force": 1}, shown)
    hero = cast.hero(cast.bram)
    assert (hero.hp, hero.force, hero.notes, hero.items[0].name) == (7, 1, "One\nTwo", "Old Tooth")
    assert [item.kind for item in hero.items] == ["heavy-melee", "medium-armor", "fire-oil"]
    assert "Force from 6 to 1" in cast.owner.get("history").text
    cast.guide.post("undo", entry.key)
    assert cast.hero(cast.bram) == was


def test_saving_a_page_as_it_is_leaves_no_entry(cast, admin, bram):
    cast.start(map=True)
    count = cast.campaign.entries.count()
    for row in (
        bram,
        Item.objects.first(),
        Encounter.objects.get(),
        Combatant.objects.first(),
        Combatant.objects.last(),
    ):
        assert admin.save(row, {}).status_code == 302, row
    assert cast.campaign.entries.count() == count


def test_each_kind_of_row_can_be_added_and_played(cast, admin):
    hero = {"name": "Kit", "hp": 20, "might": 1, "agility": 2, "will": 2}
    assert_one_entry(cast, admin, New(Character, campaign=cast.campaign), hero)
    kit = Character.objects.get(name="Kit")
    assert_one_entry(cast, admin, New(Item, campaign=cast.campaign), {"kind": "fire-oil"})
    assert assert_one_entry(cast, admin, New(Encounter, campaign=cast.campaign), {"name": "Cellar"}).secret
    cellar = Encounter.objects.get()
    rat = {"name": "Rat", "hp": 3, "tier": "minion"}
    assert assert_one_entry(cast, admin, New(Combatant, encounter=cellar), rat).secret
    assert assert_one_entry(cast, admin, New(Combatant, encounter=cellar, character=kit), {}).secret
    assert cast.guide.send("start", fight=cellar.key).status_code == 200
    assert [figure.name for figure in cast.scene(cellar.key).combatants()] == ["Kit", "Rat"]
    assert_pages_open(cast)


def test_a_tag_added_moved_and_deleted_is_in_the_ledger(cast, admin, bram):
    assert_one_entry(cast, admin, New(LootTag, campaign=cast.campaign, kind="major"), {"name": "Seal"})
    tag = LootTag.objects.get()
    assert_one_entry(cast, admin, tag, {"holder": bram.pk, "kind": "minor"})
    assert LootTag.objects.get().kind == "major"  # a change of kind would pass the ledger by
    admin.delete(tag)
    lines = cast.campaign.ledger.order_by("id").values_list("name", "source", "destination")
    assert list(lines) == [("Seal", "", "Stash"), ("Seal", "Stash", "Bram"), ("Seal", "Bram", "")]


def test_an_illegal_hero_is_refused_with_the_cause_and_all_that_was_typed(cast, admin, bram):
    shown, outsider = admin.shown(bram), type(cast)().owner.membership
    for typed, cause in [
        ({"hp": 24}, "HP goes from 0 to 23, not 24"),
        ({"hp": 0}, "dying or dead at 0 HP"),
        ({"level": 9}, "The most that it can be is 8"),
        ({"status": "asleep"}, UNOFFERED),
        ({"player": outsider.pk}, UNOFFERED),
        ({"items-0-kind": "laser"}, UNOFFERED),
        ({"might": 5}, "The most that it can be is 4"),
        ({"might": ""}, "Enter a number"),
        ({"force": 7}, "Force goes from 0 to 6"),
        ({"talents": ["flight"]}, UNOFFERED),
        ({"scars": "x" * 501}, "Shorten it to 500"),
        ({"corrections-speed": 1000}, "cannot be corrected by 1000"),
        ({"effects-0-amount": 2}, "Pick one"),
    ]:
        assert_refused(admin, bram, typed | {"notes": "Typed with care"}, cause, shown)


def test_illegal_loot_is_refused(cast, admin, bram):
    new, outsider = New(Item, campaign=cast.campaign), Character.objects.get(key=type(cast)().bram)
    cast.guide.do("award-tags")
    item, tag = bram.items.first(), LootTag.objects.get()
    assert_refused(admin, new, {"kind": "laser"}, UNOFFERED)
    assert_refused(admin, new, {"kind": "tool", "holder": outsider.pk}, UNOFFERED)
    assert_refused(admin, item, {"holder": outsider.pk}, UNOFFERED)
    assert_refused(admin, item, {"holder": ""}, "The stash has no Active Slots")
    assert_refused(admin, tag, {"holder": outsider.pk}, UNOFFERED)
    assert_refused(admin, tag, {"name": "Seal"}, "Only Major Tags have names")


def test_an_illegal_fight_is_refused(cast, admin, bram):
    fight = Encounter.objects.get(key=cast.start(map=True))
    second = Encounter.objects.get(key=cast.prepare())
    foe, seat = fight.combatants.get(name="Minion 1"), fight.combatants.get(character=bram)
    outsider = Character.objects.get(key=type(cast)().bram)
    for target, typed, cause in [
        (foe, {"hp": 4}, "HP goes from 0 to 3"),
        (foe, {"hp": ""}, "Enter a number"),
        (foe, {"x": 99}, "off the map"),
        (foe, {"x": ""}, "both x and y"),
        (foe, {"tier": "god"}, UNOFFERED),
        (seat, {"x": 99}, "off the map"),
        (New(Combatant, encounter=fight, character=outsider), {}, "another campaign"),
        (New(Combatant, encounter=fight, character=bram), {}, "already exists"),
        (fight, {"phase": ""}, "one of the phases"),
        (second, {"status": "running", "phase": "fast"}, "is in another fight"),
    ]:
        assert_refused(admin, target, typed, cause)
    assert_refused(admin, fight, {"name": "The Ford", "combatants-0-hp": 99}, "HP goes from 0 to")


def test_a_number_is_refused_unless_postgresql_could_hold_it_and_the_next(cast, admin):
    fight = cast.start()
    foe, item = Combatant.objects.filter(character=None).last(), Item.objects.last()
    for row in (foe, item):
        assert_refused(admin, row, {"order": 2**31 - 1}, "most that it can be is 999999999")
    assert_refused(admin, item, {"order": -(2**31)}, "least that it can be is -999999999")
    assert_one_entry(cast, admin, foe, {"order": 999_999_999})
    cast.guide.do("add-foes", fight, tier="minion", number=1)
    assert list(cast.scene(fight).foes.values())[-1].order == 10**9


def test_a_stale_page_keeps_what_was_played_meanwhile(cast, admin, bram):
    shown = admin.shown(bram)
    maul, armour, tool = (item.id for item in cast.hero(cast.bram).items)
    cast.owner.do("damage", target=cast.bram, amount=4)
    cast.owner.do("spend-point", hero=cast.bram, pool="force")
    cast.owner.do("edit-item", source=cast.bram, item=maul, name="Old Tooth")
    cast.owner.do("give-item", source=cast.bram, item=armour, to=cast.wren)
    cast.owner.do("discard-item", source=cast.bram, item=tool)
    typed = {"name": "Brom", "drive": "Revenge", "items-0-note": "Chipped"}
    assert_one_entry(cast, admin, bram, typed, shown)
    hero = cast.hero(cast.bram)
    assert (hero.name, hero.drive, hero.hp, hero.force) == ("Brom", "Revenge", 19, 5)
    assert [(item.name, item.note) for item in hero.items] == [("Old Tooth", "Chipped")]


def test_a_value_changed_on_both_sides_is_shown_before_it_is_overwritten(cast, admin, bram):
    shown = admin.shown(bram)
    cast.owner.do("damage", target=cast.bram, amount=4)
    cast.owner.do("spend-point", hero=cast.bram, pool="force")
    cast.owner.do("spend-point", hero=cast.bram, pool="reflex")
    typed = {"hp": 22, "force": 2}
    kept = assert_refused(admin, bram, typed, "changed to 19 meanwhile", shown)
    assert_one_entry(cast, admin, bram, {}, kept)
    hero = cast.hero(cast.bram)
    assert (hero.hp, hero.force, hero.reflex) == (22, 2, 1)


def test_an_edit_to_a_line_that_has_gone_meanwhile_is_refused_in_words(cast, admin, bram):
    shown = admin.shown(bram)
    cast.owner.do("discard-item", source=cast.bram, item=cast.hero(cast.bram).items[0].id)
    response = admin.save(bram, {"name": "Brom", "items-0-name": "Old Tooth", "items-2-name": "Pick"}, shown)
    assert "(name “Old Tooth”) is no longer here" in response.text
    assert_one_entry(cast, admin, bram, {}, admin.shown(bram, response))
    hero = cast.hero(cast.bram)
    assert (hero.name, [item.name for item in hero.items]) == ("Brom", ["", "Pick"])


def test_an_edit_to_a_hidden_foe_stays_the_guides_secret(cast, admin):
    cast.guide.do("add-foes", cast.start(), name="Lurker", hidden=True)
    assert_one_entry(cast, admin, Combatant.objects.get(hidden=True), {"hp": 1})
    assert "Lurker" not in cast.owner.get("history").text


def test_a_game_night_whose_date_is_cleared_is_refused(cast, admin):
    night = cast.campaign.nights.create(planned=timezone.now())
    assert_refused(admin, night, {"planned_0": "", "planned_1": ""}, "A game night is planned or has started")
