import re

import pytest

from rules.easyplay.heroes.builder import ARCHETYPES, DRIVES
from tests.tools.reading import ok, refusal, stored, text

WARDEN = {"name": "Odile", "archetype": "warden"} | ARCHETYPES["warden"].picks


def numbers(response):
    return {what: after for what, _, after in response.context["preview"].heroes[0].rows}


def test_the_builder_opens_with_a_whole_proposal_and_stores_nothing(cast):
    before, response = stored(cast), cast.owner.get("build")
    assert response.context["form"]["talent"].value() == "concussive-blow"
    assert numbers(response)["HP"] == "23 / 23"
    assert stored(cast) == before


def test_talents_that_the_kit_cannot_use_come_last(cast):
    cards = cast.owner.get("build").context["form"].fields["talent"].cards
    assert [card.label for card in cards if card.warning] == ["Cleave", "Drive Back"]
    assert [card.label for card in cards[-2:]] == ["Cleave", "Drive Back"]


def test_each_folded_step_names_its_pick_and_opens_for_an_error(cast):
    said = ok(cast.owner.get("build", **WARDEN | {"drive": "Go home"}))
    for line in ("Attributes Might +3", "Kit Plate Mail · Dagger · Wooden Shield Armour", "Story Go home"):
        assert line in said
    page = cast.owner.client.post(cast.owner.url("build"), WARDEN | {"drive": "x" * 501}).content.decode()
    assert re.findall(r'id="step-(\w+)" open', page) == ["story"]


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_an_archetype_proposes_its_kit_and_the_hero_gets_the_numbers_shown(cast, archetype):
    picked = WARDEN | {"archetype": archetype}
    shown = cast.owner.client.get(cast.owner.url("build"), picked, headers={"X-Changed": "archetype"})
    values = {field.name: field.value() for field in shown.context["form"]}
    assert values.items() >= (ARCHETYPES[archetype].picks | {"name": "Odile"}).items()
    cast.owner.post("build", **values)
    hero = cast.hero(cast.campaign.characters.get(name="Odile").key)
    assert cast.campaign.rules.views.vitals(cast.scene(), hero) == numbers(shown)


@pytest.mark.parametrize("method", ["get", "post"])
def test_rolling_a_drive_keeps_the_other_picks(cast, dice, method):
    dice.append(3)
    form = getattr(cast.owner, method)("build", **WARDEN, roll="roll-drive").context["form"]
    assert (form["drive"].value(), form["name"].value()) == (DRIVES[2], "Odile")
    assert cast.campaign.characters.count() == 2


def test_armour_that_is_too_heavy_is_warned_of_and_replaced(cast):
    weak = WARDEN | {"spread": "1-3-1"}
    assert "Plate Mail needs Might 3" in ok(cast.owner.get("build", **weak))
    cast.owner.post("build", **weak)
    kinds = cast.campaign.items.filter(holder__name="Odile").values_list("kind", flat=True)
    assert sorted(kinds) == ["light-armor", "light-melee", "shield"]


def test_the_builder_leads_to_the_sheet_of_the_players_new_hero(cast):
    response = cast.owner.post("build", **WARDEN | {"name": 'Zoë "Ø" <b>'})
    character = cast.campaign.characters.latest("id")
    assert character.player == cast.owner.membership
    assert response["HX-Redirect"] == character.get_absolute_url()
    assert 'Zoë "Ø" <b>' in ok(cast.owner.get("hero", character.key))


def test_a_hero_without_an_archetype_needs_a_passive(cast):
    response = cast.owner.post("build", **WARDEN | {"archetype": "", "passive": ""})
    assert "Pick a passive" in refusal(response, "passive")


def test_without_htmx_a_missing_name_loses_nothing_typed(cast):
    response = cast.owner.client.post(cast.owner.url("build"), WARDEN | {"name": " ", "drive": "Go home"})
    assert (response.status_code, list(response.context["form"].errors)) == (422, ["name"])
    assert "Fill this in." in text(response)
    assert b"Go home" in response.content


def test_one_tap_makes_a_ready_hero_unlike_the_others_and_two_taps_no_more(cast, seeded):
    replies = [cast.owner.post("ready-hero", key="a" * 32) for _ in range(2)]
    assert replies[0]["HX-Redirect"] == replies[1]["HX-Redirect"]
    heroes = cast.scene().heroes.values()
    assert len(heroes) == len({hero.name for hero in heroes}) == len({hero.archetype for hero in heroes}) == 3


def test_a_guides_hero_goes_to_the_first_player_who_claims_it(cast):
    key = cast.guide.build("Pike", "warden")
    assert refusal(cast.owner.send("damage", target=key, amount=1), status=403)
    cast.owner.post("claim", key)
    assert f"{cast.owner.user} plays Pike" in refusal(cast.other.post("claim", key))
    assert "Pike takes 1 damage" in ok(cast.owner.send("damage", target=key, amount=1))


def test_the_guide_hands_a_hero_to_someone_else(cast):
    ok(cast.guide.post("hand-over", cast.bram, player=cast.other.membership.pk))
    assert refusal(cast.owner.send("damage", target=cast.bram, amount=1), status=403)
    ok(cast.other.send("damage", target=cast.bram, amount=1))
    assert "no longer" in refusal(cast.guide.post("hand-over", cast.bram, player=999), "player")


def test_without_script_another_archetype_still_brings_its_kit_and_keeps_what_was_changed(cast):
    cast.owner.client.post(cast.owner.url("build"), WARDEN | {"archetype": "marksman", "talent": "forage"})
    hero = cast.hero(cast.campaign.characters.get(name="Odile").key)
    assert (hero.will, hero.passive, hero.talents) == (3, "aimed-shot", ["forage"])
    assert [item.kind for item in hero.items] == ["ranged", "light-melee", "light-armor"]


def test_a_shield_beside_a_two_handed_weapon_is_warned_of(cast):
    assert "no guard beside a two-handed" in ok(cast.owner.get("build", **WARDEN | {"weapon": "heavy-melee"}))


def test_a_guide_who_is_alone_adds_ready_heroes_without_leaving_the_party_page(cast):
    for person in (cast.owner, cast.other):
        person.membership.delete()
    assert "Add a ready hero Try a fight" in ok(cast.guide.get("party"))
    assert "joins the party" in ok(response := cast.guide.post("ready-hero", stay="True"))
    assert "HX-Redirect" not in response


def test_a_player_with_a_hero_claims_a_second_from_its_sheet(cast):
    pike = cast.guide.build("Pike", "warden")
    assert "Claim Pike" in ok(cast.seat("player").get("party"))
    assert "Claim Pike" not in ok(cast.owner.get("party"))
    assert "Claim Pike" in ok(cast.owner.get("hero", pike))
