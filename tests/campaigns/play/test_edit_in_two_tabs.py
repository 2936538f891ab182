"""A form that opens with what is stored saves only what was changed on it."""

import pytest

from campaigns.forms.prefilled import Clash, merged
from rules.registry import SYSTEMS
from tests.library.homebrew.tools import make
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.forms import error_by, form_values
from tests.tools.reading import ok, refusal, text


class Tab:
    """A command's dialog, as it stood when it was opened."""

    def __init__(self, person, command, **about):
        self.person, self.command = person, command
        self.values = form_values(person.get("command", command, **about), "command-form")

    def save(self, **changes):
        self.values |= changes
        response = self.person.post("command", self.command, **self.values)
        if response.status_code == 422:
            self.values["shown"] = response.json()["shown"]
        return response


def test_two_tabs_of_settings_each_keep_their_change(cast):
    first, second = (form_values(cast.guide.get("settings")) for _ in range(2))
    first.pop("players_rest")
    cast.guide.client.post(cast.guide.url("settings"), first | {"genre": "sci-fi"})
    cast.guide.client.post(cast.guide.url("settings"), second | {"foe_hp": "exact"})
    cast.campaign.refresh_from_db()
    assert (cast.campaign.genre, cast.campaign.foe_hp) == ("sci-fi", "exact")
    assert cast.campaign.options["players_rest"] is False


def test_when_both_changed_one_setting_the_second_sees_both_values_and_can_save_again(cast):
    url, opened = cast.guide.url("settings"), form_values(cast.guide.get("settings"))
    cast.guide.client.post(url, opened | {"name": "North", "genre": "sci-fi"})
    clash = cast.guide.client.post(url, opened | {"name": "South"})
    assert error_by(clash, "name") == (
        "This was changed to “North” while you had it open. Save again to use “South”."
    )
    cast.campaign.refresh_from_db()
    assert cast.campaign.name == "North"
    cast.guide.client.post(url, form_values(clash))
    cast.campaign.refresh_from_db()
    assert (cast.campaign.name, cast.campaign.genre) == ("South", "sci-fi")


def test_two_devices_each_keep_their_dice_setting(cast):
    opened = form_values(cast.owner.get("preferences"))
    for change in ({"own_dice": "on"}, {"routine": "plain"}, {"drop": "helps"}):
        cast.owner.client.post(cast.owner.url("preferences"), opened | change)
    cast.owner.membership.refresh_from_db()
    assert cast.owner.membership.own_dice
    assert cast.owner.membership.standing_answers == {"routine": "plain", "drop": "helps"}


@pytest.mark.parametrize(
    ("game", "name"), [(None, "Minion 1"), (Squad, "Dust Raider 1"), (EventCast, "Droid 1")]
)
def test_renaming_a_foe_leaves_it_hidden(cast, game, name):
    cast = game() if game else cast
    fight = cast.prepare()
    foe = cast.foe(fight, name)
    first, second = (Tab(cast.guide, "edit-foe", fight=fight, foe=foe) for _ in range(2))
    ok(first.save(hidden="on"))
    ok(second.save(name="Oss"))
    edited = cast.scene(fight).foes[foe]
    assert (edited.name, edited.hidden) == ("Oss", True)


def test_a_correction_leaves_the_damage_taken_meanwhile(db):
    cast = EventCast()
    tab = Tab(cast.guide, "correct", hero=cast.kai)
    cast.guide.do("damage", target=cast.kai, amount=7)
    ok(tab.save(consequences="A limp"))
    assert (cast.hero(cast.kai).hp, cast.hero(cast.kai).consequences) == (18, "A limp")


def test_a_number_that_both_changed_is_saved_only_at_the_second_try(db):
    cast = EventCast()
    tab = Tab(cast.guide, "correct", hero=cast.kai)
    cast.guide.do("damage", target=cast.kai, amount=7)
    assert "changed to “18” while you had it open. Save again to use “20”" in refusal(tab.save(hp=20), "hp")
    assert cast.hero(cast.kai).hp == 18
    ok(tab.save())
    assert cast.hero(cast.kai).hp == 20


def test_a_player_and_the_guide_edit_one_hero(cast):
    players, guides = (Tab(each, "edit-hero", hero=cast.bram) for each in (cast.owner, cast.guide))
    ok(players.save(drive="Revenge"))
    ok(guides.save(name="Bram the Bold"))
    assert (cast.hero(cast.bram).name, cast.hero(cast.bram).drive) == ("Bram the Bold", "Revenge")


def test_two_adjustments_of_a_stat_block(db):
    cast = Squad()
    first, second = (Tab(cast.guide, "adjust-hero", hero=cast.bram) for _ in range(2))
    ok(first.save(speed=45, armor=2))
    ok(second.save(body=7))
    hero = cast.hero(cast.bram)
    assert (hero.speed, hero.body, hero.miscellaneous["armor"]) == (45, 7, 2)


def test_each_tick_is_merged_on_its_own(cast):
    cast.guide.do("set-vehicle", name="Cart", occupants=[cast.bram])
    cart = cast.scene().world.vehicles[0].id
    first, second = (Tab(cast.guide, "set-vehicle", vehicle=cart) for _ in range(2))
    ok(first.save(occupants=[cast.bram, cast.wren]))
    ok(second.save(occupants=[]))
    assert cast.scene().world.vehicles[0].occupants == [cast.wren]


def test_what_a_new_thing_proposes_is_saved_as_it_was_shown(cast):
    tab = Tab(cast.guide, "set-vehicle")
    cast.guide.build("Late", "breaker")
    ok(tab.save(name="Cart"))
    assert cast.scene().world.vehicles[0].occupants == [cast.bram, cast.wren]


def test_two_edits_of_homebrew(cast):
    key = make(cast, "foe", name="Wisp", tier="minion")
    url = cast.guide.url("edit-homebrew", "foe", key)
    opened = form_values(cast.guide.client.get(url), "editor")
    del opened["upload"], opened["key"]
    cast.guide.client.post(url, opened | {"tier": "elite", "notes": "Hums."})
    clash = cast.guide.client.post(url, opened | {"name": "Ember", "notes": "Glows."})
    assert "This was changed to “Hums.”" in text(clash)
    assert cast.guide.client.post(url, form_values(clash, "editor")).status_code == 302
    foe = cast.scene().library.shelf("beast")[key]
    assert (foe.name, foe.tier, foe.notes) == ("Ember", "elite", "Glows.")


def test_every_command_that_saves_what_its_hints_show_is_an_edit():
    commands = {kind for system in SYSTEMS.values() for kind in system.commands.values()}
    saving = [kind for kind in commands if kind.button in ("Save", "Rename", "Name it") and kind.is_hinted()]
    assert len(saving) > 15
    assert [kind for kind in saving if not kind.is_an_edit({"vehicle": "cart"})] == []


@pytest.mark.parametrize(
    ("shown", "typed", "stored", "saved"),
    [
        ("a", "a", "b", "b"),
        ("a", "b", "a", "b"),
        ("a", "b", "b", "b"),
        (["a"], ["b"], ["a", "c"], ["c", "b"]),
    ],
)
def test_a_change_is_applied_to_what_is_stored(shown, typed, stored, saved):
    assert merged(shown, typed, stored) == saved


def test_two_different_changes_clash():
    with pytest.raises(Clash):
        merged("a", "b", "c")
