import pytest

from tests.rules.intrepid.cast import SCOUT
from tests.tools.forms import error_by, form_values, rows, signed_in_as


def join(person, link, **typed):
    return person.client.post(link, form_values(person.client.get(link)) | typed)


def played_by(cast, person):
    return cast.campaign.characters.get(player__user=signed_in_as(person.client)).key


@pytest.mark.parametrize("who", ["anonymous", "stranger"])
def test_a_latecomer_lands_in_the_fight_and_can_attack(cast, who):
    fight, person = cast.start(lasting="Captured"), getattr(cast, who)
    assert "Captured" in person.client.get(cast.invite).text
    response = join(person, cast.invite, name="Max", gear="shield", accepts="on", **SCOUT)
    assert response.url == person.url("fight", fight)
    hero = cast.scene(fight).hero(played_by(cast, person))
    assert (hero.name, hero.hp, hero.gear, hero.accepts, hero.pvp) == ("Max", 25, ["shield"], True, False)
    assert (
        person.send("attack", fight=fight, by=hero.id, target=cast.foe(fight, "Droid 1")).status_code == 200
    )


def test_whoever_comes_early_sees_no_prepared_fight_and_is_in_it_when_it_starts(cast):
    fight = cast.prepare(lasting="Captured")
    assert "Captured" not in cast.anonymous.client.get(cast.invite).text
    response = join(cast.anonymous, cast.invite, name="Max", accepts="on", seen=fight, **SCOUT)
    assert response.url == cast.campaign.get_absolute_url()
    cast.guide.do("remove", fight, target=cast.lia)
    cast.guide.do("start", fight)
    assert [(hero.name, hero.accepts) for hero in cast.scene(fight).fighters()] == [
        ("Kai", False),
        ("Max", False),
    ]
    assert cast.other.send("join", fight=fight, hero=cast.lia).status_code == 403


def test_a_closed_fight_takes_nobody(cast):
    fight = cast.start()
    cast.guide.do("set-open", fight, on=False)
    join(cast.anonymous, cast.invite, name="Max", **SCOUT)
    hero = played_by(cast, cast.anonymous)
    assert cast.anonymous.send("join", fight=fight, hero=hero).status_code == 403
    cast.guide.do("set-open", fight, on=True)
    assert cast.anonymous.send("join", fight=fight, hero=hero).status_code == 200


def test_a_name_on_the_roster_claims_that_hero_with_its_masteries(cast):
    fight = cast.start()
    cast.crowd(None, 2)
    join(cast.anonymous, cast.invite, name=" trooper  1", offense_bonus="50")
    assert [hero.name for hero in cast.scene(fight).fighters()] == ["Kai", "Lia", "Trooper 1"]
    hero = cast.hero(played_by(cast, cast.anonymous))
    assert (hero.name, hero.offense_bonus, cast.campaign.characters.count()) == ("Trooper 1", 3, 4)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"name": "kai"}, "name", "Someone plays Kai already"),
        ({"name": ""}, "name", "Fill this in"),
        ({"defense": "blasters"}, "defense", "cannot be both"),
        ({"offense": ""}, "offense", "Name the offensive"),
        ({"defense_bonus": ""}, "defense_bonus", "Enter its bonus"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_leaves_nothing_behind(cast, typed, field, cause):
    cast.start()
    before = rows()
    response = join(cast.anonymous, cast.invite, **{"name": "Max", **SCOUT} | typed)
    assert cause in error_by(response, field)
    assert form_values(response)["offense_bonus"] == "3"
    assert (rows(), signed_in_as(cast.anonymous.client)) == (before, None)


def test_an_onlooker_needs_no_hero(cast):
    assert join(cast.anonymous, f"{cast.invite}?watch=1", name="Pat").status_code == 302
    assert (cast.campaign.memberships.count(), cast.campaign.characters.count()) == (4, 2)


@pytest.mark.parametrize(
    ("roster", "typed", "meant"),
    [
        (["Zoë"], "zoe", "Zoë"),
        (["D’Arcy"], "d'arcy", "D’Arcy"),
        (["Zoë", "Zoe"], "Zoe", "Zoe"),
        (["Zoë", "Zoé"], "Zoe", "Zoe"),  # a new hero, as either could be meant
        (["Zoe"], "Zoë", "Zoë"),  # and here, as nobody adds an accent by accident
    ],
)
def test_a_name_can_be_typed_without_its_accents(cast, roster, typed, meant):
    cast.guide.do("enrol", recruits=[{"name": name, **SCOUT} for name in roster])
    join(cast.anonymous, cast.invite, name=typed, **SCOUT)
    assert cast.hero(played_by(cast, cast.anonymous)).name == meant


def test_consent_is_for_the_consequence_that_the_form_showed(cast):
    first = cast.start(lasting="A scar")
    form = form_values(cast.anonymous.client.get(cast.invite))
    cast.guide.do("finish", first)
    second = cast.start(lasting="Death")
    cast.anonymous.client.post(cast.invite, form | {"name": "Max", "accepts": "on", **SCOUT})
    assert [(hero.name, hero.accepts) for hero in cast.scene(second).fighters()][-1] == ("Max", False)


@pytest.mark.parametrize(
    ("typed", "asked"), [("zoe", True), ("Marr", True), ("Zoe Mar", True), ("Pat", False)]
)
def test_a_name_that_is_nearly_on_the_roster_is_asked_about(cast, typed, asked):
    cast.guide.do("enrol", recruits=[{"name": "Zoë Marr", **SCOUT}])
    assert ("Did you mean Zoë Marr?" in join(cast.anonymous, cast.invite, name=typed).text) == asked
    join(cast.anonymous, cast.invite, name=typed, **SCOUT)
    assert cast.hero(played_by(cast, cast.anonymous)).name == typed


def test_the_party_page_does_not_repeat_a_name_that_hero_and_player_share(cast):
    join(cast.anonymous, cast.invite, name="Max", **SCOUT)
    page = cast.guide.get("party").text
    assert ("Max <span" in page, f"{cast.owner.membership} <span" in page) == (False, True)
