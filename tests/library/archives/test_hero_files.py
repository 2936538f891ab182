import io
import json
import random
from contextlib import suppress

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import storage
from guidepost import demo
from library.archives import heroes
from rules.core.refusal import Forbidden, Refusal
from rules.registry import SYSTEMS
from tests.cast import Cast, Person
from tests.factories import MembershipFactory
from tests.guidepost.limits.games import Game
from tests.guidepost.limits.junk import SEEDS, VALUES, Faults, places
from tests.library.archives.conftest import ZOE
from tests.library.archives.test_round_trip import backwards
from tests.tools.forms import error_by, on_trial, rows


def download(person, key):
    return b"".join(person.get("export-hero", key).streaming_content)


def upload(person, data):
    return person.client.post(person.url("import-hero"), {"file": io.BytesIO(data)})


def sheet_of(campaign, key):
    scene = storage.load(campaign).state.scene()
    hero = scene.heroes[key]
    items = [(scene.pack.name_of(scene, item), item.ready) for item in hero.items]
    return hero.name, hero.notes, campaign.rules.views.vitals(scene, hero), items


def arrived(response):
    assert response.status_code == 302, error_by(response, "file")
    return response["Location"].split("/")[-2]


FORMS = {
    "as it is": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "ansi": lambda text: text.encode("cp1252"),
    "one line, escaped": lambda text: json.dumps(json.loads(text)).encode(),
    "reordered": lambda text: json.dumps(backwards(json.loads(text)), indent="\t").encode(),
    "numbers as floats": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
}


def test_every_ordinary_form_of_the_file_gives_the_same_hero(lived_in):
    text, other = download(lived_in.other, lived_in.bram).decode(), Cast()
    for name, form in FORMS.items():
        key = arrived(upload(other.guide, form(text)))
        assert sheet_of(other.campaign, key)[1:] == sheet_of(lived_in.campaign, lived_in.bram)[1:], name
        assert other.hero(key).name.startswith(ZOE), name
    assert "Spark" in sheet_of(other.campaign, key)[2]["Talents"]
    assert list(other.campaign.homebrew_rules.values_list("name", "retired")) == [("Spark", True)]
    assert other.guide.get("hero-portrait", other.hero(key).portrait).status_code == 200
    assert other.campaign.tags.get(holder__key=key).name == "=1+1"


def test_a_player_copies_their_hero_without_its_loot_and_the_guide_can_take_that_back(lived_in):
    other, owner = Cast(), lived_in.owner
    there = Person(other.campaign, owner.user, MembershipFactory(campaign=other.campaign, user=owner.user))
    before = other.scene()
    key = arrived(owner.post("copy-hero", lived_in.bram, to=other.campaign.pk))
    assert other.campaign.characters.get(key=key, name=ZOE).away == "waiting"
    assert not other.campaign.tags.exists()
    assert "stay behind" in there.get("history").text
    other.guide.post("undo", other.campaign.entries.latest("id").key)
    assert other.scene().heroes == before.heroes
    assert not other.campaign.homebrew_rules.exists()


def test_a_copy_goes_only_where_one_is_a_member(cast):
    other = Cast()
    assert cast.owner.post("copy-hero", cast.bram, to=other.campaign.pk).status_code == 422
    assert other.campaign.characters.count() == 2


def test_the_other_games_heroes_travel_too(cast):
    demo.add_samples()
    for system in ["quickstart", "intrepid"]:
        campaign = Campaign.objects.filter(system=system).get()
        key, guide = campaign.characters.first().key, campaign.memberships.get(role="guide")
        data = heroes.export(campaign, key)
        copy = heroes.adopt(Seat(guide), heroes.read(data))
        assert sheet_of(campaign, copy)[0] == f"{sheet_of(campaign, key)[0]} (copy)"
        assert sheet_of(campaign, copy)[1:] == sheet_of(campaign, key)[1:]
        assert "plays Easy Play D20" in error_by(upload(cast.guide, data), "file")


def test_a_bad_file_is_refused_with_its_cause(cast):
    good, before = download(cast.owner, cast.bram), rows()
    bad = {
        "is a zip": b"PK\3\4",
        "not JSON at line": good[:200],
        "is not a hero’s file": b'{"name": "Bram"}',
        "newer Guidepost": good.replace(b'"version": 1', b'"version": 7'),
        "HP goes from 0 to 23, not 99": good.replace(b'"hp": 23', b'"hp": 99'),
        "There is no talent “fly”": good.replace(b'"cleave"', b'"fly"'),
        "Its portrait": good.replace(b'"portrait": ""', b'"portrait": "AAAA"'),
        "may take 200,000": good.replace(b'"scars": []', b'"scars": ["x"%s]' % (b', "x"' * 60_000)),
        "from a newer Guidepost: upgrade": good.replace(b'"schema": ', b'"pets": [], "schema": 9'),
        **{
            f"no homebrew of kind “{kind}”": good.replace(
                b'"homebrew": {}', b'"homebrew": {"cleave": {"kind": "%s"}}' % kind.encode()
            )
            for kind in ("genre", "foe")
        },
        "over 5 MB": good + b" " * 5_000_000,
    }
    for cause, data in bad.items():
        assert cause in error_by(upload(cast.owner, data), "file")
    assert rows() == before


def test_only_the_guide_brings_in_what_a_players_file_holds(cast):
    key = arrived(upload(cast.owner, download(cast.owner, cast.bram).replace(b'"xp": 0', b'"xp": 900')))
    assert "waiting for the Guide" in cast.owner.get("hero", key).text
    assert cast.owner.send("bring-back", hero=key).status_code == 403
    assert "is waiting for the Guide to bring them in" in cast.owner.get("party").text
    assert cast.other.post("claim", key).status_code == 404
    cast.guide.send("bring-back", hero=key)
    assert (cast.hero(key).xp, cast.campaign.characters.get(key=key).player) == (900, cast.owner.membership)


@pytest.mark.parametrize("how", ["retired", "deleted"])
@pytest.mark.parametrize("who", ["owner", "guide"])
def test_a_waiting_hero_that_is_sent_away_is_no_longer_its_players_to_bring_back(cast, who, how):
    key = arrived(upload(cast.owner, download(cast.owner, cast.bram)))
    getattr(cast, who).do("send-away", hero=key, how=how)
    assert cast.owner.send("bring-back", hero=key).status_code == 403


def test_a_player_cannot_send_the_command_that_lets_a_hero_straight_in(cast):
    sheet = json.loads(download(cast.owner, cast.bram))["hero"]
    with pytest.raises(Forbidden):
        cast.owner.do("adopt", sheet=sheet, waits=False)


@pytest.mark.parametrize(
    ("limit", "most", "who", "cause"),
    [
        ("rules.core.scene.MAX_HEROES", 2, "guide", "at most 2 heroes"),
        ("rules.heroes.loot.MAX_TAGS", 3, "guide", "room for 1 more"),
        ("rules.heroes.adoption.MAX_AWAY", 0, "owner", "too many former heroes"),
    ],
)
def test_an_import_keeps_to_the_campaigns_limits(cast, monkeypatch, limit, most, who, cause):
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    monkeypatch.setattr(limit, most)
    before = rows()
    assert cause in error_by(upload(getattr(cast, who), download(cast.owner, cast.bram)), "file")
    assert rows() == before


def test_a_waiting_hero_is_still_nobodys_after_an_undo_and_a_redo(cast):
    key = arrived(upload(cast.owner, download(cast.owner, cast.bram)))
    for way in ("undo", "redo"):
        assert cast.guide.post(way, cast.campaign.entries.latest("id").key).status_code == 200
    assert cast.owner.send("bring-back", hero=key).status_code == 403


def test_a_hero_in_mid_fight_travels_with_its_wounds_and_without_the_fights_effects(cast):
    fight = cast.start(map=True)
    cast.guide.do("damage", fight, target=cast.bram, amount=4)
    cast.guide.do("set-effect", fight, target=cast.bram, effect="dazed", on=True)
    before, data = rows(), download(cast.owner, cast.bram)
    assert rows() == before
    copy = cast.hero(arrived(upload(cast.guide, data)))
    assert (copy.hp, copy.effects, len(cast.hero(cast.bram).effects)) == (19, [], 1)


def test_an_effect_that_ends_with_the_heros_turn_still_does(cast):
    cast.guide.do("set-effect", target=cast.bram, effect="dazed", on=True)
    key = arrived(upload(cast.guide, download(cast.owner, cast.bram)))
    assert [effect.whose for effect in cast.hero(key).effects] == [key]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.thorough
def test_junk_in_any_place_is_refused_or_makes_a_working_sheet(db, system, seed):
    rng, game, faults, accepted = random.Random(seed), Game(system), Faults(), 0
    text = heroes.export(game.campaign, game.hero)
    for _ in range(40):
        document = json.loads(text)
        document["hero"]["name"] = "Twin"
        holder, key = rng.choice(list(places(document)))
        holder[key] = rng.choice(VALUES)
        with faults.watching(key, holder[key]), on_trial(game.guide) as client, suppress(Refusal):
            made = heroes.adopt(Seat(game.guide.membership), heroes.read(json.dumps(document).encode()))
            accepted += 1
            for page in ("hero", "print-hero"):
                assert client.get(game.guide.url(page, made)).status_code == 200
    faults.must_be_none()
    assert accepted < 40
