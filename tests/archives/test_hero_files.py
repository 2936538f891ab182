import io
import json

import pytest

from campaigns import storage
from campaigns.models import Campaign
from campaigns.seats import Seat
from guidepost import demo
from guidepost.archives import heroes
from rules.refusal import Refusal
from tests.archives.conftest import ZOE
from tests.archives.test_damaged_archives import JUNK, places
from tests.archives.test_round_trip import backwards
from tests.cast import Cast, Person
from tests.factories import MembershipFactory
from tests.site.tools import error_by, on_trial, rows


def download(person, key):
    return b"".join(person.get("export-hero", key).streaming_content)


def upload(person, data):
    return person.client.post(person.url("import-hero"), {"file": io.BytesIO(data)})


def sheet_of(campaign, key):
    scene = storage.load(campaign).state.scene()
    hero = scene.heroes[key]
    items = [(scene.pack.name_of(scene, item), item.ready) for item in hero.items]
    return hero.name, hero.notes, campaign.rules.vitals(scene, hero), items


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
        assert sheet_of(other.campaign, key) == sheet_of(lived_in.campaign, lived_in.bram), name
    assert "Spark" in sheet_of(other.campaign, key)[2]["Talents"]
    assert list(other.campaign.brews.values_list("name", "retired")) == [("Spark", True)]
    assert other.guide.get("hero-portrait", other.hero(key).portrait).status_code == 200
    assert other.campaign.tags.get(holder__key=key).name == "=1+1"


def test_a_player_copies_their_hero_without_its_loot_and_can_take_that_back(lived_in):
    other, owner = Cast(), lived_in.owner
    there = Person(other.campaign, owner.user, MembershipFactory(campaign=other.campaign, user=owner.user))
    before = other.scene()
    key = arrived(owner.post("copy-hero", lived_in.bram, to=other.campaign.pk))
    assert other.campaign.characters.get(key=key, name=ZOE).player == there.membership
    assert not other.campaign.tags.exists()
    assert "stay behind" in there.get("history").text
    there.post("undo", other.campaign.entries.latest("id").key)
    assert other.scene().heroes == before.heroes
    assert not other.campaign.brews.exists()


def test_a_copy_goes_only_where_one_is_a_member(cast):
    other = Cast()
    assert cast.owner.post("copy-hero", cast.bram, to=other.campaign.pk).status_code == 422
    assert other.campaign.characters.count() == 2


@pytest.mark.parametrize("system", ["quickstart", "intrepid"])
def test_the_other_games_heroes_travel_too(cast, system):
    demo.populate()
    campaign = Campaign.objects.filter(system=system).get()
    key, guide = campaign.characters.first().key, campaign.memberships.get(role="guide")
    data = heroes.export(storage.load(campaign), key)
    if system == "intrepid":
        data = data.replace(campaign.characters.first().name.encode(), b"Twin")
    copy = heroes.adopt(Seat(guide), heroes.read(data))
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
        "over 5 MB": good + b" " * 5_000_000,
    }
    for cause, data in bad.items():
        assert cause in error_by(upload(cast.owner, data), "file")
    assert rows() == before


def test_junk_in_any_place_is_refused_or_makes_a_working_sheet(lived_in):
    text, accepted = download(lived_in.guide, lived_in.bram), 0
    for index in range(len(list(places(json.loads(text))))):
        document = json.loads(text) | {"portrait": ""}
        holder, key = list(places(document))[index]
        holder[key] = JUNK[index % len(JUNK)]
        with on_trial(lived_in.guide) as client:
            try:
                made = heroes.adopt(
                    Seat(lived_in.guide.membership), heroes.read(json.dumps(document).encode())
                )
            except Refusal:
                continue
            accepted += 1
            assert client.get(lived_in.guide.url("hero", made)).status_code == 200
    assert accepted
