"""The Homebrew page and its editor."""

import pytest

from rules.registry import SYSTEMS
from tests.cast import Cast
from tests.library.homebrew.tools import latest, make, png, submit, undo
from tests.tools.forms import form_values

KINDS = SYSTEMS["easyplay"].workshop.kinds


def test_an_empty_page_teaches_each_kind(cast):
    page = cast.guide.get("homebrew").text
    assert [kind.advice in page for kind in KINDS.values()] == [True] * 8


@pytest.mark.parametrize("kind", [key for key in KINDS if key != "encounter"])
def test_each_kind_is_added_edited_deleted_undone_and_redone(cast, kind):
    def names():
        return [each.name for each in KINDS[kind].all_in(cast.scene())]

    shown = form_values(cast.guide.get("new-homebrew", kind), "editor")
    key = make(cast, kind, **shown | {"name": 'Zoë "Ø" <b>', "damage": 2, "upload": ""})
    assert "Zoë &quot;Ø&quot; &lt;b&gt;" in cast.guide.get("homebrew").text
    shown = form_values(cast.guide.get("edit-homebrew", kind, key), "editor")
    assert submit(cast, kind, key, **shown | {"name": "Ash"})["Location"].endswith(f"#design-{key}")
    assert latest(cast).changed[0].after.keys() - {"former_names"} == {"name"}
    assert latest(cast).changed[0].after["name"] == "Ash"
    cast.guide.send("delete-homebrew", kind=kind, entry=key)
    undone = []
    for before in ([], ["Ash"], ['Zoë "Ø" <b>']):
        assert names() == before
        undone.append(latest(cast))
        undo(cast)
    for after in ([], ['Zoë "Ø" <b>'], ["Ash"]):
        assert names() == after
        cast.guide.post("redo", undone.pop().key)
    assert names() == []


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("foe", {"max_hp": -3}, "max_hp"),
        ("foe", {"max_hp": "2d"}, "max_hp"),
        ("foe", {"role": "wizard"}, "role"),
        ("foe", {"name": " "}, "name"),
        ("foe", {"notes": "a\0"}, "notes"),
        ("weapon", {"hands": 3}, "hands"),
        ("armor", {"evade": ""}, "evade"),
        ("talent", {}, "damage"),
        ("talent", {"damage": 1, "pool": "rp", "points": 0}, "points"),
        ("talent", {"moment": "roll", "before": "evasion", "damage": 4}, "advantage"),
        ("consumable", {"aim": "self"}, "healing"),
        ("legendary", {"powered": "on"}, "damage"),
        ("genre", {"major_tags": "x" * 61}, "major_tags"),
    ],
)
def test_nonsense_is_refused_by_its_field(cast, kind, fields, field):
    response = submit(cast, kind, **{"name": "Thing"} | fields)
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert KINDS[kind].all_in(cast.scene()) == []


def test_a_copy_gets_a_free_name_and_no_two_share_one(cast):
    wolf = make(cast, "foe", name="Wolf", max_hp=9, upload=png())
    for name in ("Wolf (copy)", "Wolf (copy 2)"):
        make(cast, "foe", **form_values(cast.guide.get("new-homebrew", "foe", like=wolf), "editor"))
        copy, original = (cast.campaign.beasts.get(name=each) for each in (name, "Wolf"))
        assert (copy.state, copy.picture) == (original.state, original.picture)
    assert submit(cast, "foe", name="wolf").context["form"].errors["name"] == ["Another foe is called wolf."]


def test_a_picture_outlasts_an_error_in_another_field(cast):
    refused = submit(cast, "foe", name="Wolf", max_hp=0, upload=png())
    make(cast, "foe", **form_values(refused, "editor") | {"max_hp": 5})
    assert cast.guide.get("bestiary-portrait", cast.campaign.beasts.get().picture).status_code == 200


def test_a_file_that_is_no_picture_is_refused_and_the_notes_stay(cast):
    file = png()
    file.file.write(b"no picture")
    file.seek(0)
    response = submit(cast, "foe", name="Wolf", notes="Hunts at dusk", upload=file)
    assert "That file is no PNG" in response.text
    assert form_values(response, "editor")["notes"].strip() == "Hunts at dusk"


def test_a_stale_form_shows_both_texts_and_then_saves(cast):
    wolf = make(cast, "foe", name="Wolf")
    shown = form_values(cast.guide.get("edit-homebrew", "foe", wolf), "editor")
    cast.guide.do("save-foe", entry=wolf, name="Wolf", notes="Theirs")
    response = submit(cast, "foe", wolf, **shown | {"notes": "Mine"})
    assert (response.status_code, "Theirs" in response.text) == (422, True)
    submit(cast, "foe", wolf, **form_values(response, "editor"))
    assert cast.campaign.beasts.get().notes == "Mine"


def test_a_double_tap_on_save_applies_once(cast):
    assert [submit(cast, "foe", name="Wolf", key="k" * 16).status_code for _ in range(2)] == [302, 302]
    assert cast.campaign.beasts.count() == 1


def test_a_talent_is_offered_in_the_builder_and_at_level_up_of_its_own_campaign_only(cast):
    jab, nova = (
        make(cast, "talent", name="Jab", damage=2),
        make(cast, "talent", name="Nova", tier=2, damage=9),
    )
    other = Cast()
    for each in (cast, other):
        each.guide.do("award-xp", amount=10, heroes=[each.bram])
        for page in (each.owner.get("build"), each.owner.get("command", "level-up", hero=each.bram)):
            assert (jab in page.text, nova in page.text) == (each is cast, False)
        sent = each.owner.send("level-up", hero=each.bram, attribute="might", talent=jab)
        assert sent.status_code == (200 if each is cast else 422)
        for page in (each.owner.get("hero", each.bram), each.owner.get("reference")):
            assert ("A foe within 1 pace takes 2 damage." in page.text) == (each is cast)


def test_a_starting_kit_can_hold_homebrew(cast):
    pike, scale = make(cast, "weapon", name="Pike", damage=9), make(cast, "armor", name="Scale", evade=5)
    fields = {"name": "Kit", "passive": "breacher", "spread": "3-1-1", "talent": "cleave"}
    kit = cast.guide.do("create-hero", **fields, weapon=pike, armor=scale).created("hero")
    scene = cast.scene()
    vitals = cast.campaign.rules.views.vitals(scene, scene.heroes[kit])
    assert (vitals["Damage"], vitals["Evade"], vitals["Armour"]) == ("12", "+5", "Scale")


def test_deleting_what_a_hero_has_retires_it(cast):
    jab = make(cast, "talent", name="Jab", damage=2)
    cast.guide.do("correct-talents", hero=cast.bram, talents=[jab])
    cast.guide.send("delete-homebrew", kind="talent", entry=jab)
    assert "Jab" in cast.owner.get("hero", cast.bram).text
    assert jab not in cast.owner.get("build").text
    assert cast.guide.send("delete-homebrew", kind="talent", entry=jab).status_code == 422
    assert cast.guide.send("correct-talents", hero=cast.bram, talents=[jab, "cleave"]).status_code == 200
    cast.guide.send("restore-homebrew", kind="talent", entry=jab)
    assert jab in cast.owner.get("build").text


def test_undo_never_leaves_a_sheet_with_homebrew_that_is_gone(cast):
    pike = make(cast, "weapon", name="Pike")
    made = latest(cast)
    item = cast.guide.do("give-homebrew", entry=pike, to=cast.bram).created("item")
    assert "Pike for Bram" in undo(cast, made).json()["errors"]["__all__"][0]
    (discarded,) = cast.owner.do("discard-item", source=cast.bram, item=item).entries
    cast.guide.do("delete-homebrew", kind="weapon", entry=pike)
    assert "deletes the weapon Pike" in undo(cast, discarded).json()["errors"]["__all__"][0]
    assert [undo(cast).status_code for _ in range(2)] == [200, 200]
    assert "Pike" in cast.owner.get("hero", cast.bram).text


def test_armour_made_too_heavy_is_stowed_until_that_is_undone(cast):
    scale = make(cast, "armor", name="Scale")
    kit = cast.guide.do(
        "create-hero", name="Kit", passive="breacher", spread="1-3-1", talent="cleave", armor=scale
    )
    submit(cast, "armor", scale, name="Scale", might=3)
    assert not cast.hero(kit.created("hero")).items[0].ready
    undo(cast)
    assert cast.hero(kit.created("hero")).items[0].ready


@pytest.mark.parametrize(
    ("edit", "hp", "rp"), [({"damage": 5}, 20, 1), ({"aim": "friend", "healing": 1}, 25, 2)]
)
def test_an_open_question_takes_the_new_numbers_or_is_dropped_at_no_cost(cast, edit, hp, rp):
    facts = {"name": "Jab", "pool": "rp", "test": "might"}
    jab = make(cast, "talent", **facts, damage=2)
    cast.guide.do("correct-talents", hero=cast.bram, talents=[jab])
    cast.campaign.memberships.filter(pk=cast.owner.membership.pk).update(own_dice=True)
    fight = cast.start("tactical-clash")
    elite = cast.foe(fight, "Elite 1")
    cast.owner.do("act", fight, by=cast.bram, ability=jab, target=elite)
    waiting = cast.campaign.waiting.get().value()
    submit(cast, "talent", jab, **facts | edit)
    cast.owner.post("answer", waiting.id, question=waiting.question.key, faces=20, typed="on")
    assert (cast.scene(fight).foes[elite].hp, cast.hero(cast.bram).rp) == (hp, rp)
    assert not cast.campaign.waiting.exists()


def test_gear_is_bought_with_the_tag_that_is_its_price(cast):
    tonic = make(cast, "consumable", name="Tonic", aim="self", healing=4)
    crown = make(cast, "legendary", name="Crown", evade=1)
    cast.guide.do("award-tags", to=cast.bram)
    tag = cast.guide.do("award-tags", kind="major", to=cast.bram).created("tag")
    cast.guide.do("damage", target=cast.bram, amount=9)
    buying = {"source": cast.bram, "to": cast.bram, "amount": 1}
    assert cast.owner.send("spend-minor", buy=crown, **buying).status_code == 422
    cast.owner.send("spend-minor", buy=tonic, **buying)
    cast.owner.send("spend-major", tag=tag, buy=crown, to=cast.bram)
    cast.owner.send("act", by=cast.bram, ability=tonic)
    bram = cast.hero(cast.bram)
    assert (bram.hp, bram.items[-1].kind, tonic in [item.kind for item in bram.items]) == (18, crown, False)


def test_the_campaigns_own_names_replace_its_genres(cast):
    make(cast, "genre", name="Weird West", heavy_melee="Rail Hammer", major_tags="Ghost Rock, Deed")
    sheet, rules = cast.owner.get("hero", cast.bram).text, cast.owner.get("reference").text
    assert ("Rail Hammer" in sheet, "Greataxe" in sheet, "Chainmail" in sheet) == (True, False, True)
    assert ("Weird West" in rules, "Such as Ghost Rock or Deed" in rules) == (True, True)
    assert submit(cast, "genre", name="Another").status_code == 422


def test_the_page_can_be_searched(cast):
    make(cast, "foe", name="Wolf", notes="Hunts at dusk")
    make(cast, "foe", name="Bear")
    page = cast.guide.get("homebrew", q="dusk").text
    assert ('Edit<span class="sr"> Wolf' in page, 'Edit<span class="sr"> Bear' in page) == (True, False)


def test_a_talent_for_a_check_has_a_button_on_the_sheet(cast):
    heave = make(cast, "talent", name="Old Habit", moment="roll", before="will", advantage="on")
    cast.guide.do("correct-talents", hero=cast.bram, talents=[heave])
    assert cast.owner.get("hero", cast.bram).text.count(f'name="use" value="{heave}"') == 1
    cast.owner.send("act", by=cast.bram, ability="check", choice="will", use=heave)
    assert latest(cast).told[-1].roll.throw.edge.advantage == ["Old Habit"]


def test_a_box_that_comes_into_sight_is_not_ticked(cast):
    shown = form_values(cast.guide.get("new-homebrew", "legendary"), "editor")
    redrawn = form_values(
        cast.guide.get("new-homebrew", "legendary", **shown, powered="on", redraw=1), "editor"
    )
    assert (shown["advantage"], "advantage" in redrawn, "powered" in redrawn) == ("False", False, True)
