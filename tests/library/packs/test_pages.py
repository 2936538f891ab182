"""The Packs page, and a pack's way from one campaign to another."""

import io
import shutil
from pathlib import Path

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import storage
from journal import writing
from journal.readers import Reader
from library.packs import opening
from library.packs.gathering import Gatherer
from rules.core.refusal import Refusal
from rules.packs.contents import Background, Page
from rules.quickstart.foes.bestiary import BESTIARY
from rules.registry import SYSTEMS
from tests.cast import Cast, Person
from tests.journal.pens import write
from tests.library.homebrew.tools import make, png
from tests.library.packs.tools import EXAMPLE, foes, install, take_back, zipped
from tests.places.dungeons import dungeon
from tests.tools.forms import error_by, form_values

NEW = "/campaigns/new/"


def download(guide, **picked):
    response = guide.client.post(guide.url("make-pack"), {"name": "Mine"} | picked)
    assert response.status_code == 200, response.context["form"].errors
    file = io.BytesIO(b"".join(response.streaming_content))
    file.name = "Mine.zip"
    return file


def upload(guide, file):
    return guide.client.post(guide.url("packs"), {"file": file}, follow=True)


def test_links_follow_what_an_update_renames_and_go_into_a_pack_under_their_own_words(cast, pack):
    pack.places["cellar"].areas[0].notes = "[[Noises]], 2 [[Cellar Rat]]"
    pack.pages["noises"] = Page(title="Noises", kind="table", text="- Wind")
    install(cast, pack)
    write(cast.guide, "The Tallyman")
    key = write(cast.guide, "Mine", "3 [[Cellar Rat]], [[The Tallyman]], [[The Toll Cellar|below]]")
    pack.foes["rat"]["name"], pack.places["cellar"].name = "Wererat", "Lair"
    pack.foes["tallyman"]["name"], pack.pages["noises"].title = "Mayor", "Howls"
    install(cast, pack)
    assert "Add 3: Wererat" in cast.guide.get("journal-page", key).text
    assert "A pack renames Cellar Rat to Wererat." in cast.guide.get("history").text
    assert "Wererat" not in cast.owner.get("history").text

    made = Gatherer(Seat(cast.guide.membership)).pack("Mine", [f"page:{key}"])
    assert {page.title: page.text for page in made.pages.values()} == {
        "Howls": "- Wind",
        "Mine": "3 [[Wererat|Cellar Rat]], [[Mayor|The Tallyman]] ([[The Tallyman|page]]), [[Lair|below]]",
    }
    assert [each.areas[0].notes for each in made.places.values()] == [
        "[[Howls|Noises]], 2 [[Wererat|Cellar Rat]]"
    ]
    assert "kept" not in take_back(cast, whole=False).values()
    assert "Add 3<" in cast.guide.get("journal-page", key).text


def test_a_place_brings_what_it_needs_and_plays_in_another_campaign(cast, pack):
    pack.pictures["rat.png"] = png().read()
    pack.foes["rat"]["picture"], pack.places["cellar"].picture = "rat.png", Background(name="rat.png")
    pack.places["cellar"].areas[0].notes = "Roll on [[Noises]], and see [[The job]]."
    pack.pages["noises"] = Page(title="Noises", kind="table", text="- ![A rat](pictures/rat.png)\n- Wind")
    install(cast, pack)
    dungeon(cast.campaign)
    cast.guide.do("set-exit", cast.cellar, at=(1, 1), kind="stairs", to="crypt")
    make(cast, "foe", name="Unneeded")
    file = download(cast.guide, first_site=f"place:{cast.cellar}")

    far = Cast()
    preview = upload(far.guide, file)
    assert "Toll Bar" in preview.text
    assert not far.campaign.places.exists()
    assert (
        "Bring the party to The Toll Cellar"
        in far.guide.client.post(preview.request["PATH_INFO"], follow=True).text
    )
    assert sorted(far.campaign.beasts.values_list("name", flat=True)) == ["Cellar Rat", "The Tallyman"]
    assert (far.campaign.pages.get().title, far.campaign.pages.get().pictures.count()) == ("Noises", 1)
    cellar = far.campaign.places.get(name="The Toll Cellar").key
    far.guide.do("open-place", cellar, heroes=[far.bram])
    scene = far.scene(cellar)
    assert [(foe.tier, bool(foe.picture)) for foe in scene.foes.values()][1:] == [
        ("minion", True),
        ("standard", False),
    ]
    assert scene.place.picture
    assert scene.place.exits[0].to == far.campaign.places.exclude(key=cellar).get().key

    cast.guide.do("edit-place", cast.cellar, name="Renamed", fog=True)
    again = upload(far.guide, download(cast.guide, first_site=f"place:{cast.cellar}"))
    assert "Update Mine?" in again.text
    far.guide.client.post(again.request["PATH_INFO"])
    assert (far.scene(cellar).place.name, far.campaign.places.count()) == ("Renamed", 2)


def test_a_played_place_comes_as_it_was_before_the_party(cast, pack):
    cellar = pack.places["cellar"]
    cellar.treasures[0].at = "C2"
    install(cast, pack)
    guide, picked = cast.guide, {"places": f"place:{cast.cellar}"}
    fresh = opening.from_zip(download(guide, **picked)).places
    guide.do("open-place", cast.cellar, heroes=[cast.bram])
    guide.do("take-treasure", cast.cellar, hero=cast.bram, at=(2, 1))
    guide.do("set-door", cast.cellar, door=cast.scene(cast.cellar).place.doors[0].id, state="open")
    rats = list(cast.scene(cast.cellar).foes)[:2]
    fight = guide.do("begin-fight", cast.cellar, foes=rats).created("fight")
    guide.do("place", fight, target=rats[0], to=(3, 3))
    guide.do("edit-foe", fight, foe=rats[1], name="Cellar Rat 2", status="fled")
    guide.do("add-foes", fight, name="Latecomer")
    assert opening.from_zip(download(guide, **picked)).places == fresh
    guide.do("finish", fight)
    assert len(foes(cast, cast.cellar)) == 3
    assert opening.from_zip(download(guide, **picked)).places == fresh


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_encounter_of_any_game_goes_out_and_comes_back(cast, system):
    campaign = Campaign.objects.create(name="Other", system=system)
    guide = Person(campaign, cast.guide.user, campaign.memberships.create(user=cast.guide.user, role="guide"))
    fight = guide.do("prepare", name="Ford", map=True).created("fight")
    guide.do(
        "add-foes",
        fight,
        name="Thug",
        number=2,
        **({"kind": next(iter(BESTIARY))} if system == "quickstart" else {}),
    )
    guide.client.post(upload(guide, download(guide, encounters=f"fight:{fight}")).request["PATH_INFO"])
    copy = guide.do("prepare-saved", entry=campaign.saved_encounters.get().key).created("fight")
    first, second = (storage.load(campaign, key).state.scene().foes.values() for key in (fight, copy))
    assert [(foe.name, foe.at, foe.hp) for foe in second] == [(foe.name, foe.at, foe.hp) for foe in first]


def test_two_pages_of_one_title_are_told_apart(cast):
    keys = [writing.create(Reader.of(cast.guide.membership), writing.Draft("Twin"), "all").key for _ in "ab"]
    pack = opening.from_zip(download(cast.guide, pages=[f"page:{key}" for key in keys]))
    assert [page.title for page in pack.pages.values()] == ["Twin", "Twin (copy)"]


def test_a_bad_file_is_refused_by_its_field_and_leaves_nothing(cast, pack, settings):
    pack.places["cellar"].foes[1].foe = "bat"
    said = error_by(upload(cast.guide, zipped(pack)), "file")
    assert said.startswith("places/cellar.json: entry 2 of “foes”: its “foe”, “bat”, is not in foes.json.")
    assert not list(settings.MEDIA_ROOT.rglob("*.part"))


def test_a_refused_removal_says_why_and_has_no_button(cast, pack):
    install(cast, pack)
    cast.guide.do("open-place", cast.cellar)
    page = cast.guide.get("remove-pack", cast.installed.key).text
    assert "The party has been to The Toll Cellar" in page
    assert "Remove it</button>" not in page


@pytest.fixture
def shipping(pack, monkeypatch):
    """The example is the one adventure that ships."""
    pack.manifest.starter = True
    packs = {key: each for key, each in opening._all_in(opening.SHIPPED).items() if not each.manifest.start}
    monkeypatch.setattr(opening, "_all_in", lambda folder: packs | {pack.manifest.id: pack})


def test_a_new_campaign_starts_with_the_starter_its_bestiary_and_ready_heroes(cast, shipping):
    client = cast.stranger.client
    start = client.post(NEW, form_values(client.get(NEW)) | {"name": "Ash"}, follow=True)
    campaign = Campaign.objects.get(name="Ash")
    assert sorted(campaign.packs.values_list("pack", flat=True)) == ["bestiary-fantasy", "the-toll-cellar"]
    assert "a tenth of the takings" in start.text
    room = client.post(
        f"/campaigns/{campaign.pk}/do/open-place/", form_values(start, "begin-form"), follow=True
    )
    assert room.redirect_chain == [(campaign.places.get().get_absolute_url(), 302)]
    assert len(storage.load(campaign, campaign.places.get().key).state.scene().party) == 4


@pytest.mark.parametrize(
    ("sent", "packs"),
    [
        ({}, []),
        ({"easyplay-start": "bestiary", "easyplay-heroes": "4", "genre": "modern"}, ["bestiary-modern"]),
        ({"easyplay-start": "the-toll-cellar", "easyplay-heroes": "4", "system": "intrepid"}, []),
    ],
)
def test_a_new_campaign_gets_only_what_was_picked_for_its_game(cast, shipping, sent, packs):
    cast.stranger.client.post(NEW, {"name": "Ash", "system": "easyplay", "foe_hp": "exact"} | sent)
    campaign = Campaign.objects.get(name="Ash")
    assert (list(campaign.packs.values_list("pack", flat=True)), campaign.characters.count()) == (packs, 0)


def test_an_encounter_keeps_its_fog_and_its_darkness_in_a_pack(cast, pack):
    bridge = pack.encounters["on-the-bridge"]
    bridge.fog = bridge.dark = True
    install(cast, pack)
    fight = cast.guide.do("prepare-saved", entry=cast.campaign.saved_encounters.get().key).created("fight")
    (again,) = opening.from_zip(download(cast.guide, encounters=f"fight:{fight}")).encounters.values()
    assert (again.fog, again.dark) == (True, True)


@pytest.mark.parametrize(("light", "dark"), [("", True), ("lit", False)])
def test_a_copy_of_a_fight_is_as_dark_as_where_it_is_fought(cast, pack, light, dark):
    pack.places["cellar"].dark, pack.places["cellar"].areas[1].light = True, light
    install(cast, pack)
    cast.guide.do("open-place", cast.cellar)
    rats = list(cast.scene(cast.cellar).foes)[:2]
    fight = cast.guide.do("begin-fight", cast.cellar, foes=rats).created("fight")
    cast.guide.do("save-as-template", fight, name="Rats")
    entry = cast.campaign.saved_encounters.get(name="Rats").key
    assert cast.scene(cast.guide.do("prepare-saved", entry=entry).created("fight")).place.dark is dark


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("encounters", "Encounters", "Encounters/on-the-bridge.json: call its folder encounters/"),
        ("encounters", "encounter", "call its folder encounters/"),
        ("encounters", "encounters/act-1", "encounters/ holds no folders"),
        ("homebrew.json", "homebrew.json.txt", "homebrew.json.txt: a pack has only"),
    ],
)
def test_a_misnamed_file_is_refused_and_not_passed_over(tmp_path, old, new, said):
    folder = shutil.copytree(EXAMPLE, tmp_path / "mine", ignore=shutil.ignore_patterns(old))
    (shutil.copytree if (EXAMPLE / old).is_dir() else shutil.copy)(EXAMPLE / old, folder / new)
    with pytest.raises(Refusal, match=said):
        opening.from_folder(folder)
    with pytest.raises(Refusal, match=said):
        opening.from_zip(io.BytesIO(Path(shutil.make_archive(folder, "zip", folder)).read_bytes()))


def test_a_zip_of_two_packs_is_refused(tmp_path):
    for name in ("one", "other"):
        shutil.copytree(EXAMPLE, tmp_path / "both" / name)
    both = shutil.make_archive(tmp_path / "both", "zip", tmp_path / "both")
    with pytest.raises(Refusal, match="more than one pack"):
        opening.from_zip(io.BytesIO(Path(both).read_bytes()))
