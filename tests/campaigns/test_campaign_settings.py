"""Starting a campaign, its options, and each member's dice settings."""

import pytest

from campaigns.models import Campaign
from rules.registry import SYSTEMS
from tests.tools.forms import error_by, form_values
from tests.tools.reading import ok

NEW = "/campaigns/new/"
EMPTY = {f"{system}-start": "" for system in SYSTEMS}


def test_a_name_is_all_that_a_new_campaign_needs(cast):
    client = cast.stranger.client
    response = client.post(NEW, form_values(client.get(NEW)) | EMPTY | {"name": "Ash"}, follow=True)
    campaign = Campaign.objects.get(name="Ash")
    assert response.redirect_chain == [(campaign.get_absolute_url(), 302)]
    assert list(campaign.memberships.values_list("user", "role")) == [(cast.stranger.user.pk, "guide")]
    assert campaign.invites.get().role == "player"
    assert (campaign.system, campaign.options) == ("easyplay", {})


@pytest.mark.parametrize(
    ("system", "picked", "genre"),
    [
        ("easyplay", {}, "fantasy"),
        ("quickstart", {}, "sci-fi"),
        ("intrepid", {}, "sci-fi"),
        ("quickstart", {"genre": "fantasy"}, "fantasy"),
    ],
)
def test_a_campaign_has_its_games_genre_unless_another_is_picked(cast, system, picked, genre):
    client = cast.stranger.client
    client.post(NEW, form_values(client.get(NEW)) | EMPTY | {"name": "Ash", "system": system} | picked)
    assert Campaign.objects.get(name="Ash").genre == genre


def test_home_lists_only_ones_own_campaigns(cast):
    assert cast.campaign.name in cast.owner.client.get("/").text
    assert "2 heroes" in ok(cast.owner.client.get("/"))
    assert cast.campaign.name not in cast.stranger.client.get("/").text


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("name", "  ", "Fill this in"),
        ("name", "n" * 81, "at most 80"),
        ("system", "chess", "not on offer"),
        ("genre", "opera", "not on offer"),
    ],
)
def test_bad_input_is_named_by_its_field_and_the_rest_kept(cast, field, value, cause):
    client = cast.stranger.client
    sent = form_values(client.get(NEW)) | {"name": "Ash", "foe_hp": "none", field: value}
    response = client.post(NEW, sent)
    assert cause in error_by(response, field)
    assert (form_values(response)["name"], form_values(response)["foe_hp"]) == (sent["name"], "none")
    assert Campaign.objects.count() == 1


def test_a_guest_is_asked_to_make_an_account_first(guest):
    assert guest.client.get(NEW)["Location"] == "/sign-up/?next=/campaigns/new/"


def test_options_are_saved_shown_again_and_obeyed(cast):
    values = form_values(cast.guide.get("settings")) | {"threshold": "16", "system": "chess"}
    del values["players_rest"], values["typed_dice"]
    assert cast.guide.post("settings", **values).status_code == 302
    shown = form_values(cast.guide.get("settings"))
    assert (shown["threshold"], "players_rest" in shown, "morale" in shown) == ("16", False, True)
    assert cast.scene().options.threshold == 16
    assert (cast.campaign.system, cast.campaign.typed_dice) == ("easyplay", False)
    assert "only the Guide calls rests" in cast.owner.send("rest", kind="breather", heroes=cast.bram).text


def test_an_option_that_does_not_exist_is_named_by_its_field(cast):
    response = cast.guide.post("settings", **form_values(cast.guide.get("settings")) | {"threshold": "13"})
    assert "not on offer" in error_by(response, "threshold")


def test_saving_settings_keeps_what_was_played_meanwhile_and_tells_open_pages(cast):
    values = form_values(cast.guide.get("settings"))
    cast.guide.do("set-vehicle", name="Cart")
    revision = Campaign.objects.get().revision
    cast.guide.post("settings", **values | {"name": "Ash"})
    assert [vehicle.name for vehicle in cast.scene().world.vehicles] == ["Cart"]
    assert cast.campaign.revision > revision


def test_a_refused_name_does_not_head_the_page(cast):
    response = cast.guide.post(
        "settings", **form_values(cast.guide.get("settings")) | {"name": "Ash", "genre": "x"}
    )
    assert "not on offer" in error_by(response, "genre")
    assert f"<span>{cast.campaign.name}</span>" in response.text


@pytest.mark.parametrize("allowed", [True, False])
def test_a_player_picks_real_dice_if_the_guide_allows_them(cast, allowed):
    Campaign.objects.update(typed_dice=allowed)
    cast.owner.post("preferences", own_dice="on", routine="plain", role="co-guide")
    member = cast.campaign.memberships.get(user=cast.owner.user)
    assert (member.own_dice, member.role) == (allowed, "player")
    assert member.standing_answers == {"routine": "plain"}
