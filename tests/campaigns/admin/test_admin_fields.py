"""The admin's forms have each game's own fields, and the history says what was changed on them."""

import html
import re

import pytest
from django.contrib.auth.models import Permission

from campaigns.models import Campaign, Entry, LootTag
from characters.models import Character, Item
from combat.models import Combatant, Encounter, HomebrewRule
from rules.registry import SYSTEMS
from tests.campaigns.admin.test_admin_edit import assert_one_entry, assert_refused
from tests.fixtures import New
from tests.guidepost.limits.games import Game
from tests.library.homebrew.tools import make
from tests.tools.forms import assert_pages_open, rows


@pytest.fixture
def bram(cast):
    return Character.objects.get(key=cast.bram)


def form_of(admin, row):
    return admin.client.get(admin.url(row, "change")).context["adminform"].form


def words(response):
    """What is read on the page itself, without its markup."""
    return html.unescape(re.sub(r"<[^>]*>", " ", response.text.partition('id="content"')[2]))


def told(entry, *, guide):
    return [line.text for line in entry.seen(guide=guide)]


def played_rows(campaign):
    owned = [campaign.characters, campaign.items, campaign.tags, campaign.encounters]
    owned += [campaign.homebrew_rules, campaign.beasts, campaign.saved_encounters, campaign.places]
    fighting = Combatant.objects.filter(encounter__campaign=campaign)
    return [campaign, *(row for each in owned for row in each.all()), *fighting]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.thorough
def test_no_page_shows_json_or_a_key_and_saving_it_untouched_changes_nothing(admin, system):
    campaign = Game(system).campaign
    everything = played_rows(campaign)
    keys = [row.key for row in everything[1:]]
    before = {name: found for name, found in rows().items() if name != "Campaign"}
    unalike = {(type(row), str(row).rstrip("0123456789")): row for row in everything}  # one Minion will do
    for row in unalike.values():
        page = admin.client.get(admin.url(row, "change"))
        assert '{"' not in words(page), row
        assert [key for key in keys if key in words(page)] == [], row
        assert admin.save(row, {}, admin.shown(row, page)).status_code == 302, row
    assert {name: rows()[name] for name in before} == before


@pytest.mark.parametrize(
    ("system", "typed", "stored", "said"),
    [
        ("easyplay", {"rp": 0, "scars": "A limp\r\n"}, {"rp": 0, "scars": ["A limp"]}, "nothing to A limp"),
        ("quickstart", {"miscellaneous-fort": 2}, {"miscellaneous": {"fort": 2}}, "Fortitude (Added by"),
        ("intrepid", {"gear": ["heavy-armor"]}, {"gear": ["heavy-armor"]}, "to Heavy armour"),
    ],
)
def test_an_edit_writes_its_fields_and_leaves_the_rest(admin, system, typed, stored, said):
    game = Game(system)
    hero = Character.objects.get(key=game.hero)
    entry = assert_one_entry(game, admin, hero, typed)
    assert Character.objects.get(pk=hero.pk).state == hero.state | stored
    assert said in told(entry, guide=False)[0]
    game.guide.post("undo", entry.key)
    assert Character.objects.get(pk=hero.pk).state == hero.state


def test_a_game_is_offered_only_the_fields_that_it_has(admin):
    def fields(system):
        return set(form_of(admin, Character.objects.get(key=Game(system, admin.user).hero)).fields)

    assert {"level", "xp", "might", "talents"} <= fields("easyplay")
    assert not {"level", "xp", "might", "talents", "accepts"} & fields("intrepid")


def test_pickers_offer_names_from_this_campaign(cast, admin, bram):
    type(cast)()
    talent, pike = make(cast, "talent", name="Jab", damage=2), make(cast, "weapon", name="Pike")
    fight = cast.start()
    hero, item = form_of(admin, bram).fields, form_of(admin, bram.items.first()).fields
    assert {(talent, "Jab"), ("concussive-blow", "Concussive Blow")} <= set(hero["talents"].choices)
    assert (cast.foe(fight, "Minion 1"), "Minion 1") in hero["effects-0-source"].choices
    assert {(pike, "Pike"), ("heavy-melee", "Greataxe")} <= set(item["kind"].choices)
    assert set(item["holder"].queryset) == set(cast.campaign.characters.all())
    assert set(hero["player"].queryset) == set(cast.campaign.memberships.all())


def test_an_error_of_the_rules_is_beside_its_field(cast, admin, bram):
    for typed in ({"force": 7}, {"hp": 24}, {"corrections-evade": 1000}):
        assert set(admin.save(bram, typed).context["adminform"].form.errors) == set(typed)


def test_a_condition_is_added_changed_and_removed(cast, admin, bram):
    def effects():
        return [(each.key, each.amount, each.source) for each in cast.hero(cast.bram).effects]

    assert_one_entry(cast, admin, bram, {"effects-0-key": "dazed", "effects-0-source": cast.wren})
    assert_one_entry(cast, admin, bram, {"effects-0-amount": 2, "effects-1-key": "stunned"})
    assert effects() == [("dazed", 2, cast.wren), ("stunned", 0, None)]
    entry = assert_one_entry(cast, admin, bram, {"effects-0-remove": "on"})
    assert effects() == [("stunned", 0, None)]
    assert told(entry, guide=False)[0].endswith("Conditions from Dazed, Stunned to Stunned.")
    assert_pages_open(cast)


def test_a_stale_page_changes_the_condition_that_it_showed(cast, admin, bram):
    admin.save(bram, {"effects-0-key": "dazed"})
    admin.save(bram, {"effects-1-key": "stunned"})
    stale = admin.shown(bram)
    admin.save(bram, {"effects-0-remove": "on"})
    assert_refused(admin, bram, {"effects-0-amount": 5}, "changed or ended meanwhile", stale)
    assert_one_entry(cast, admin, bram, {"effects-1-amount": 3}, stale)
    assert [(each.key, each.amount) for each in cast.hero(cast.bram).effects] == [("stunned", 3)]


def test_two_tabs_each_tick_a_talent_and_both_stand(cast, admin, bram):
    cast.guide.do("correct-talents", hero=cast.bram, talents=[])
    stale, keys = admin.shown(bram), [key for key, _ in form_of(admin, bram).fields["talents"].choices]
    assert_one_entry(cast, admin, bram, {"talents": keys[:1]})
    assert_one_entry(cast, admin, bram, {f"aliases-{keys[0]}": "My own"})
    kept = assert_refused(admin, bram, {"talents": keys[1:2], "hp": 99}, "HP goes from", stale)
    assert_one_entry(cast, admin, bram, {"hp": 5}, kept)
    hero = cast.hero(cast.bram)
    assert (hero.talents, hero.aliases) == (keys[:2], {keys[0]: "My own"})


def test_an_attack_keeps_its_place_and_a_new_one_can_be_used(admin):
    game = Game("quickstart")
    hero = Character.objects.get(key=game.hero)
    old = hero.state["weapons"]
    new = f"weapons-{len(old)}"
    typed = {"weapons-0-pen": 7, f"{new}-name": "Brick", f"{new}-damage": "d4", f"{new}-traits": ["light"]}
    assert_refused(admin, hero, {f"{new}-damage": "d4"}, "errornote")
    assert_one_entry(game, admin, hero, typed)
    *kept, brick = Character.objects.get(pk=hero.pk).state["weapons"]
    assert kept == [old[0] | {"pen": 7}, *old[1:]]
    assert (brick["name"], brick["damage"], brick["traits"]) == ("Brick", "d4", ["light"])
    assert "Brick" in game.player.get("hero", game.hero).text


def test_a_foes_own_numbers_are_set_and_given_back_to_the_book(cast, admin):
    fight = cast.start()
    foe = Combatant.objects.get(name="Minion 1")
    assert_one_entry(cast, admin, foe, {"own-max_hp": 9, "hp": 9})
    assert cast.scene(fight).foes[foe.key].own.max_hp == 9
    assert_one_entry(cast, admin, foe, {"own-max_hp": "", "hp": 3})
    assert cast.scene(fight).foes[foe.key].own is None


def test_a_campaigns_options_are_fields_and_two_tabs_keep_both_changes(cast, admin):
    stale = admin.shown(cast.campaign)
    assert admin.save(cast.campaign, {"threshold": 16}).status_code == 302
    assert admin.save(cast.campaign, {"morale": None}, stale).status_code == 302
    options = Campaign.objects.get().options
    assert (options["threshold"], options["morale"]) == (16, False)
    assert_refused(admin, cast.campaign, {"threshold": 12}, "changed to 16: survival horror meanwhile", stale)


def test_the_history_says_who_changed_what_from_what_to_what(cast, admin, bram):
    who, was = admin.user, cast.hero(cast.bram)
    typed = {"hp": 7, "might": 4, "items-0-name": "Old Tooth", "items-1-DELETE": "on"}
    assert sorted(told(assert_one_entry(cast, admin, bram, typed), guide=False)) == [
        f"{who} deleted the item Chainmail (Bram) in the admin.",
        f"{who} edited the hero Bram in the admin: HP from 23 to 7; Might from {was.might} to 4.",
        f"{who} edited the item Old Tooth (Bram) in the admin: Name from nothing to Old Tooth.",
    ]
    moved = assert_one_entry(cast, admin, Item.objects.get(name="Old Tooth"), {"holder": "", "ready": None})
    assert "Holder from Bram to the party’s stash" in told(moved, guide=False)[0]


def test_the_history_quotes_long_notes_where_they_differ(cast, admin, bram):
    admin.save(bram, {"notes": "Far. " * 900 + "We owe ten."})
    [line] = told(assert_one_entry(cast, admin, bram, {"notes": "Far. " * 900 + "We owe six."}), guide=True)
    assert re.search(r"Notes from ….{13}We owe ten\. to ….{13}We owe six\.", line)


def test_players_are_not_told_of_a_hidden_foe_that_caused_a_condition(cast, admin, bram):
    cast.guide.do("add-foes", cast.start(), name="Lurker", hidden=True)
    lurker = Combatant.objects.get(hidden=True).key
    admin.save(bram, {"effects-0-key": "dazed"})
    entry = assert_one_entry(cast, admin, bram, {"effects-0-source": lurker, "effects-0-amount": 2})
    admin.save(bram, {"effects-1-key": "stunned", "effects-1-source": lurker})
    assert "from nothing to Lurker" in " ".join(told(entry, guide=True))
    history = cast.owner.get("history").text
    assert ("from 0 to 2" in history, "Lurker" in history) == (True, False)


def test_what_is_a_players_is_found_by_their_name(cast, admin, bram):
    user = cast.owner.user
    user.name, user.email = "Ottoline", "otter@example.org"
    user.save()
    cast.start()
    cast.guide.do("award-tags", to=cast.bram)
    step = cast.owner.do("damage", target=cast.bram, amount=1).entries
    type(cast)().start()
    for model, own in [
        (Character, [bram]),
        (Item, bram.items.all()),
        (LootTag, bram.tags.all()),
        (Combatant, bram.combatants.all()),
        (Encounter, cast.campaign.encounters.all()),
        (Campaign, [cast.campaign]),
        (Entry, Entry.objects.filter(author=user)),
    ]:
        for typed in ("ottol", "otter@", user.username):
            found = admin.client.get(admin.url(model, "changelist"), {"q": typed}).context["cl"].result_list
            assert set(found) >= set(own) != set(), (model, typed)
            assert typed == user.username or set(found) == set(own), (model, typed)
    assert step[0].author == user


def test_items_are_listed_and_found_by_the_name_of_their_kind(cast, admin):
    cast.guide.do("give-homebrew", entry=(pike := make(cast, "weapon", name="Pike")), to=cast.bram)
    listing = admin.client.get(admin.url(Item, "changelist"))
    assert ("Greataxe" in words(listing), "heavy-melee" in words(listing)) == (True, False)
    found = admin.client.get(admin.url(Item, "changelist"), {"q": "pike"}).context["cl"].result_list
    assert [(str(item), item.kind) for item in found] == [("Pike", pike)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_kind_of_homebrew_has_its_form_and_another_games_is_refused(admin, system):
    campaign = Game(system).campaign
    every = {key for each in SYSTEMS.values() for key, k in each.workshop.kinds.items() if k.shelf == "brew"}
    for kind in every:
        if kind in campaign.rules.workshop.kinds:
            assert "name" in admin.shown(New(HomebrewRule, campaign=campaign, kind=kind))
        else:
            refused = admin.client.post(
                admin.url(HomebrewRule, "add"), {"campaign": campaign.pk, "kind": kind}
            )
            assert "no kind of homebrew" in refused.text
    assert not campaign.homebrew_rules.filter(name="").exists()


def test_one_who_may_only_view_sees_the_fields_and_cannot_type_in_them(cast, admin, bram):
    admin.user.is_superuser = False
    admin.user.save()
    admin.user.user_permissions.add(Permission.objects.get(codename="view_character"))
    page = admin.client.get(admin.url(bram, "change"))
    assert re.search(r'<fieldset[^>]* disabled>.*name="might"', page.text, re.DOTALL)
    assert admin.client.post(admin.url(bram, "change"), {"might": 1}).status_code == 403
