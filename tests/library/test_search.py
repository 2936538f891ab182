"""One search finds everything, and only as the viewer may know it."""

import pytest

from campaigns.chat import writing
from campaigns.members.seats import Seat
from campaigns.pages import Page
from library.search import site
from rules.ground.regions import region_of
from rules.places.state import Area, Treasure
from tests.cast import Person
from tests.journal.pens import write
from tests.library.homebrew.tools import make
from tests.places.dungeons import Delve, dungeon
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad


def found(person, query):
    context = person.get("search", q=query).context
    names = {group.title: [hit.name for hit in group.hits] for group in context["groups"]}
    return names | ({"Chat": len(context["lines"])} if context["lines"] else {})


def results(person, query):
    return person.get("search", q=query).text.partition("<main")[2].partition("</main>")[0]


def rooms(hall, crypt):
    return [
        Area(number=1, name=hall, region=region_of([(2, 2)]), told=True),
        Area(number=2, name=crypt, region=region_of([(12, 2)])),
    ]


def test_each_kind_is_found_whatever_its_case_and_accents_and_leads_to_its_page(cast):
    cast.other.build("Éowyn", "warden")
    Delve(cast, name="Eowyn’s Barrow", areas=rooms("Hall of ÉOWYN", "Crypt")).foes(
        (4, 2), name="Eówyn’s Shade"
    )
    fight = cast.start(name="Éowyn at bay")
    cast.guide.do("add-foes", fight, name="Eowynling", number=3)
    write(cast.guide, "Rohan", "Where éowyn was born.")
    writing.say(Seat(cast.other.membership), "Hail Éowyn")
    for person in (cast.guide, cast.owner):
        names = found(person, "EOWYN")
        assert "Eowynling" in names.pop("Foes")
        assert names == {
            "Heroes": ["Éowyn"],
            "Places": ["Eowyn’s Barrow", "Hall of ÉOWYN"],
            "Encounters": ["Éowyn at bay"],
            "Journal": ["Rohan"],
            "Chat": 1,
        }
        for hit in (hit for group in person.get("search", q="éowyn").context["groups"] for hit in group.hits):
            response = person.client.get(hit.url)
            assert response.status_code == 200, hit
    assert found(cast.owner, "prone")["Rules"][0] == "Prone"


@pytest.mark.parametrize("fighting", [False, True])
def test_no_secret_changes_what_a_player_finds(cast, fighting):
    delve = Delve(cast, name="Zar’s Crypt", areas=rooms("Zar’s Hall", "Zarnak’s Tomb"))
    key = cast.start(name="At the Ford") if fighting else delve.key
    near = {} if fighting else {"at": (4, 2)}
    cast.guide.do("add-foes", key, name="Zar the Beggar", **near)
    write(cast.guide, "Zar’s Mill", "It grinds.")
    posing = Person(cast.campaign, cast.guide.user)
    posing.post("view-as", member=cast.owner.membership.pk)

    def seen():
        return [results(person, query) for person in (cast.owner, posing) for query in ("zar", "zarnak")]

    before = seen()
    assert found(cast.owner, "zar")["Foes"] == ["Zar the Beggar"]
    assert found(cast.owner, "zarnak") == {}

    beggar = cast.foe(key, "Zar the Beggar")
    cast.guide.do("edit-foe", key, foe=beggar, name="Zarnak the King")
    cast.guide.do("disguise", key, foe=beggar, name="Zar the Beggar")
    cast.guide.do("add-foes", key, name="Zarnak’s Spy", hidden=True)
    delve.foes((12, 2), name="Zarnak’s Ghoul")
    for number in range(5):  # more than are read for a player
        dungeon(cast.campaign, f"lair{number}", name="Zarnak’s Lair")
        cast.prepare(name="Zarnak’s Ambush")
    make(cast, "foe", name="Zarnak’s Hound")
    make(cast, "legendary", name="Zarnak’s Crown", price="none")
    write(cast.guide, "Zarnak’s Plan", audience="guides")
    write(cast.guide, "Zarnak’s Letter", audience="chosen", chosen=[cast.other])
    writing.say(Seat(cast.other.membership), "/w gm Zarnak is a king")

    assert seen() == before
    guides = found(cast.guide, "zarnak")
    assert set(guides["Foes"]) == {"Zar the Beggar (Zarnak the King)", "Zarnak’s Spy", "Zarnak’s Ghoul"}
    assert set(guides["Places"]) == {"Zarnak’s Lair", "Zarnak’s Tomb"}
    assert set(guides) == {"Foes", "Places", "Encounters", "Homebrew", "Journal", "Chat"}


def test_what_is_written_in_a_place_or_an_encounter_is_found_only_by_a_guide(cast):
    chest = Treasure(at=(12, 1), name="A casket", items="Jade Key")
    delve = Delve(cast, notes="The jade is cursed.", treasures=[chest])
    delve.guide("edit-area", area=1, name="Hall", notes="A jade idol, hollow.")
    delve.guide("edit-area", area=2, read_aloud="Jade gleams.")
    cast.guide.do("add-foes", delve.key, name="Jade Ape", number=2, at=(12, 2))
    cast.campaign.encounters.filter(key=cast.start(name="Ford")).update(notes="They want jade.")
    assert found(cast.guide, "jade") == {
        "Foes": ["Jade Ape"],
        "Places": ["The Crypt", "A casket", "Area 2", "Hall"],
        "Encounters": ["Ford"],
    }
    assert found(cast.owner, "jade") == {}
    assert "In The Crypt: A <mark>jade</mark> idol" in results(cast.guide, "hall jade")
    assert f"?by={next(iter(delve.scene.foes))}" in results(cast.guide, "ape")


def test_a_hidden_passage_is_found_only_by_a_guide(cast):
    write(cast.guide, "Mill", "It grinds. %%Zarnak’s bones.%%")
    assert [found(each, "zarnak") for each in (cast.guide, cast.owner)] == [{"Journal": ["Mill"]}, {}]
    assert "bones" not in results(cast.owner, "grinds")


@pytest.mark.once
def test_the_sites_pages_are_found_by_those_who_can_open_them(cast):
    assert found(cast.owner, "print")["Go to"] == ["Print"]
    assert found(cast.guide, "invites")["Go to"] == ["Members"]
    assert found(cast.guide, "import map")["Go to"] == ["Places"]
    assert "Go to" not in found(cast.owner, "invite") | found(cast.owner, "homebrew")
    for person in (cast.guide, cast.owner):
        page = Page(Seat(person.membership))
        for hit in site.pages(page, []):
            assert person.client.get(hit.url).status_code == 200, hit


@pytest.mark.once
@pytest.mark.parametrize("game", [Squad, EventCast])
def test_every_game_is_searched(db, game):
    cast = game()
    name = next(iter(cast.scene().heroes.values())).name
    for person in (cast.guide, cast.owner):
        assert name in found(person, name.upper())["Heroes"]


def test_junk_finds_nothing_and_stays_text(cast):
    for query in ("", " ", "?!", "\0", "\u0301", "<b>zz</b>", "z" * 5000):
        page = results(cast.owner, query)
        assert "card empty" in page, query
        assert "<b>" not in page
