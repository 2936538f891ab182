import copy

import pytest
from msgspec import structs

from campaigns.members.seats import Seat
from campaigns.pictures import uploads
from journal import writing
from journal.models import Kind
from journal.readers import Reader
from library import quotas
from library.packs import installing
from places.models import Place
from rules.core.refusal import Refusal
from rules.packs.contents import PAGE_KINDS, Background, PackFoe, Page
from rules.talks.state import Talk
from tests.library.homebrew.tools import make, png
from tests.library.packs.tools import foes, install, take_back

RATS = ["Cellar Rat A", "Cellar Rat B"]


def everything(cast):
    campaign = cast.campaign
    kinds = ("beasts", "homebrew_rules", "saved_encounters", "places", "pages", "packs")
    return {kind: sorted(map(str, getattr(campaign, kind).all())) for kind in kinds}


def rewrite(cast, title, text):
    page = cast.campaign.pages.get(title=title)
    writing.edit(
        Reader.of(cast.guide.membership), page, writing.Draft(title, text, page.kind), page.versions.last()
    )


def test_a_pack_takes_every_kind_of_page():
    assert set(PAGE_KINDS) == set(Kind.values)


def test_a_preview_changes_nothing_and_a_removal_leaves_nothing(cast, pack):
    before = everything(cast)
    foreseen = install(cast, pack, preview=True)
    assert everything(cast) == before
    assert install(cast, pack) == foreseen
    assert set(foreseen.values()) == {"added"}
    assert everything(cast)["beasts"] == ["Cellar Rat", "The Tallyman"]
    assert set(install(cast, pack).values()) == {"same"}
    assert set(take_back(cast, whole=True).values()) == {"removed"}
    assert everything(cast) == before


def test_players_learn_nothing(cast, pack):
    def seen():
        routes = ("party", "journal", "places", "fights", "history", "reference", "homebrew")
        return "".join(cast.owner.get(route).text for route in routes)

    install(cast, pack)
    pages = seen()
    for secret in ("Toll", "Tallyman", "Cellar Rat", "The job", "On the bridge"):
        assert secret not in pages
    assert cast.owner.get("place", cast.cellar).status_code == 404


@pytest.mark.parametrize(("heroes", "rats", "tier"), [(1, 2, "standard"), (4, 4, "elite")])
def test_a_place_is_settled_for_those_who_first_come(cast, pack, heroes, rats, tier):
    install(cast, pack)
    assert foes(cast, cast.cellar) == [*RATS, "The Tallyman"]
    party = [cast.bram, *(cast.guide.build(f"Hero {n}", "breaker") for n in range(heroes - 1))]
    cast.guide.do("open-place", cast.cellar, heroes=party)
    *others, boss = cast.scene(cast.cellar).foes.values()
    assert (len(others), boss.name, boss.tier) == (rats, "The Tallyman", tier)
    assert len({foe.at for foe in others}) == len({foe.name for foe in others}) == rats
    cast.guide.do("open-place", cast.cellar, heroes=[cast.wren])
    assert len(foes(cast, cast.cellar)) == rats + 1


def test_an_encounter_is_settled_as_it_is_prepared(cast, pack):
    pack.encounters["on-the-bridge"].foes.reverse()
    install(cast, pack)
    entry, party = cast.installed.key_of("saved", "on-the-bridge"), [cast.bram, cast.wren]
    fight = cast.guide.do("prepare-saved", entry=entry, heroes=party).created("fight")
    assert foes(cast, fight) == ["Cellar Rat 1", "Cellar Rat 2"]
    assert cast.scene(fight).heroes[cast.bram].at == (0, 1)
    party.append(cast.guide.build("Kit", "breaker"))
    assert len(foes(cast, cast.guide.do("prepare-saved", entry=entry, heroes=party).created("fight"))) == 3


def test_an_update_keeps_the_guides_edits_and_can_be_undone(cast, pack):
    pack.pages["the-job"].text = "One.\n\nTwo, by [[The Tallyman]].\n\nThree."
    install(cast, pack)
    rewrite(cast, "The job", "One, mine.\n\nTwo, by [[The Tallyman]].\n\nThree.")
    cast.guide.do(
        "save-foe",
        entry=cast.installed.key_of("beast", "rat"),
        name="Cellar Rat",
        tier="minion",
        notes="Mine",
    )
    cast.guide.do("edit-area", cast.cellar, area=1, name="Mine")
    second = copy.deepcopy(pack)
    second.pages["the-job"].text = "One.\n\nTwo, by [[The Tallyman]].\n\nThree, corrected."
    second.pages = {"first": Page(title="Before the job"), **second.pages}
    second.foes["rat"] |= {"notes": "Theirs", "damage": 2}
    second.places["cellar"].areas[0].name = second.places["cellar"].areas[1].name = "Theirs"
    second.places["cellar"].foes.insert(0, PackFoe(foe="rat", at="A"))
    del second.encounters["on-the-bridge"]

    def state():
        rat, scene = cast.campaign.beasts.get(name="Cellar Rat"), cast.scene(cast.cellar)
        text = cast.campaign.pages.get(title="The job").text.split("\n\n")
        areas = [area.name for area in scene.place.areas[:2]]
        return rat.notes, rat.state["damage"], text[0], text[2], areas, [f.damage for f in own(scene)]

    def own(scene):
        return [foe.own for foe in scene.foes.values() if foe.tier == "minion"]

    before, things = state(), everything(cast)
    done = install(cast, second)
    assert (done["saved encounter On the bridge"], done["page Before the job"]) == ("removed", "added")
    assert state() == ("Mine", 2, "One, mine.", "Three, corrected.", ["Mine", "Theirs"], [2, 2, 2])
    assert [page.title for page in cast.campaign.pages.order_by("order")] == ["Before the job", "The job"]
    take_back(cast, whole=False)
    assert (state(), everything(cast)) == (before, things)


def play_the_cellar(cast):
    cast.guide.do("open-place", cast.cellar)
    place = cast.campaign.places.get(key=cast.cellar)
    place.state["treasures"].pop(0)
    place.state["doors"][0]["state"] = "open"
    place.save()
    place.residents.filter(name="Cellar Rat A").update(status="down", hp=0)


@pytest.mark.parametrize("redrawn", [False, True])
def test_a_visited_place_keeps_its_play_and_gets_corrected_words(cast, pack, redrawn):
    install(cast, pack)
    play_the_cellar(cast)
    played, cellar = cast.scene(cast.cellar), pack.places["cellar"]
    cellar.areas[0].read_aloud, cellar.treasures[0].at, cellar.treasures[1].minor = "Corrected.", "H2", 5
    pack.foes["rat"]["max_hp"] = 9
    if redrawn:
        cellar.plan.insert(0, cellar.plan[0])
        cellar.treasures[0].at = "H3"
    assert install(cast, pack)["place The Toll Cellar"] == "changed"
    now = cast.scene(cast.cellar)
    assert now.place.areas[0] == structs.replace(played.place.areas[0], read_aloud="Corrected.")
    assert (now.place.known, now.place.doors) == (played.place.known, played.place.doors)
    assert [each.minor for each in now.place.treasures] == [2 if redrawn else 5]
    assert [foe.status for foe in now.foes.values()] == ["down", "up", "up"]
    assert now.heroes == played.heroes


def test_removal_is_refused_where_play_rests_on_it(cast, pack):
    install(cast, pack)
    things = everything(cast)
    given = cast.guide.do("add-item", holder=cast.bram, kind=cast.installed.key_of("brew", "toll-bar"))
    with pytest.raises(Refusal, match="Toll Bar is with Bram"):
        take_back(cast, whole=True)
    cast.guide.post("undo", given.entries[0].key)
    cast.guide.do("open-place", cast.cellar)
    with pytest.raises(Refusal, match="The party has been to The Toll Cellar"):
        take_back(cast, whole=True)
    assert everything(cast) == things


def test_what_the_guide_deleted_stays_deleted_and_what_they_edited_outlives_the_pack(cast, pack):
    install(cast, pack)
    cast.guide.do("discard-place", cast.cellar)
    cast.guide.do("delete-homebrew", kind="foe", entry=cast.installed.key_of("beast", "rat"))
    rewrite(cast, "The job", "Mine.")
    done = install(cast, pack)
    assert [done[each] for each in ("place The Toll Cellar", "foe Cellar Rat", "page The job")] == [
        "kept"
    ] * 3
    take_back(cast, whole=True)
    assert (everything(cast)["pages"], everything(cast)["beasts"]) == (["The job"], [])


def test_a_namesake_is_marked_and_links_follow_it(cast, pack):
    make(cast, "foe", name="cellar rat", tier="boss")
    make(cast, "foe", name="The Tallyman", tier="elite", role="brute")
    make(cast, "weapon", name="Toll Bar")
    pack.pages["the-job"].text = "3 [[Cellar Rat|rats]]"
    done = install(cast, pack)
    assert (done["foe Cellar Rat (pack)"], done["foe The Tallyman"]) == ("added", "kept")
    assert cast.campaign.pages.get().text == "3 [[Cellar Rat (pack)#1|rats]]"
    assert cast.scene(cast.cellar).place.treasures[1].items == "Toll Bar (pack)"
    assert foes(cast, cast.cellar)[:2] == RATS
    assert set(install(cast, pack).values()) == {"same", "kept"}


def test_pictures_are_stored_once_and_not_at_all_if_it_is_refused(cast, pack, monkeypatch):
    pack.pictures["rat.png"] = png().read()
    pack.foes["rat"]["picture"], pack.places["cellar"].picture = "rat.png", Background(name="rat.png")
    pack.pages["the-job"].text = "![A rat](pictures/rat.png)"
    before = everything(cast)
    with monkeypatch.context() as patch:
        patch.delattr(uploads, "in_turn")  # a first preview decodes none
        foreseen = install(cast, pack, preview=True)
    with monkeypatch.context() as patch:
        patch.setattr(quotas.QUOTAS[Place], "most", 0)
        with pytest.raises(Refusal, match="at most 0 places"):
            install(cast, pack)
    assert (everything(cast), uploads.stored(cast.campaign.pk)) == (before, [])
    assert install(cast, pack) == foreseen
    assert set(install(cast, pack).values()) == {"same"}
    used = [cast.campaign.beasts.get(name="Cellar Rat").picture, cast.scene(cast.cellar).place.picture.name]
    assert sorted([*used, cast.campaign.pages.get().pictures.get().name]) == uploads.stored(cast.campaign.pk)


def test_another_games_pack_is_refused(cast, pack):
    pack.manifest.system = "intrepid"
    with pytest.raises(Refusal, match=r"is a pack for Intrepid.*this campaign plays Easy Play"):
        install(cast, pack)


def test_an_update_in_the_middle_of_a_fight_leaves_the_fight_alone(cast, pack):
    install(cast, pack)
    cast.guide.do("open-place", cast.cellar)
    fight = cast.guide.do("begin-fight", cast.cellar, foes=list(cast.scene(cast.cellar).foes)[:2]).created(
        "fight"
    )
    before = cast.scene(fight)
    pack.foes["rat"]["damage"] = pack.foes["tallyman"]["damage"] = 9
    install(cast, pack)
    after = cast.scene(fight)
    assert (after.foes, after.fight, after.heroes) == (before.foes, before.fight, before.heroes)
    assert [(foe.name, foe.own.damage) for foe in after.residents.values()] == [("The Tallyman", 9)]


def test_a_renamed_item_still_opens_its_door_and_is_the_one_that_is_found(cast, pack):
    make(cast, "weapon", name="Toll Bar")
    cellar = pack.places["cellar"]
    cellar.doors[0].key = cellar.treasures[1].items = "toll bar"
    cellar.talks = (Talk(key="toll", when="arrival", words="Pay.", needs=("not has Toll Bar or has Rope",)),)
    install(cast, pack)
    place = cast.scene(cast.cellar).place
    assert {place.treasures[1].items, *(door.key for door in place.doors if door.key)} == {"Toll Bar (pack)"}
    assert place.talks[0].needs == ("not has Toll Bar (pack) or has Rope",)


def test_several_of_a_renamed_item_are_still_the_packs(cast, pack):
    make(cast, "weapon", name="Toll Bar")
    pack.places["cellar"].treasures[1].items = "2 x Toll Bar, Rope x3"
    install(cast, pack)
    assert cast.scene(cast.cellar).place.treasures[1].items == "2 × Toll Bar (pack), Rope x3"


@pytest.mark.parametrize(
    "row",
    ["- **{}** - 2 Minor Tags", "- {} (2 Minor Tags)", "Item\tPrice\n{}\t2", "Item,Price\n{},2", "|2|{}|"],
)
def test_a_shop_sells_the_renamed_item_however_it_is_listed(cast, pack, row):
    make(cast, "weapon", name="Toll Bar")
    text = f"Toll Bar, they cry.\n\n- Toll Bar Oil: 1\n\n{'|Price|Item|' * row.startswith('|')}\n{row}"
    pack.pages["the-job"] = Page(title="Stall", kind="shop", text=text.format("Toll Bar"))
    install(cast, pack)
    assert cast.campaign.pages.get().text.split() == text.format("Toll Bar (pack)").split()


def test_a_preview_warns_of_new_words_in_a_page_that_players_can_read(cast, pack):
    install(cast, pack)
    cast.campaign.pages.update(audience="all")
    pack.pages["the-job"].text += " The keeper did it."
    lines = installing.install(Seat(cast.guide.membership), pack, preview=True).lines
    assert "Players can read" in next(line.note for line in lines if line.noun == "page")


def test_undoing_an_update_brings_a_page_back_with_its_picture(
    cast, pack, django_capture_on_commit_callbacks
):
    second = copy.deepcopy(pack)
    pack.pictures["rat.png"] = png().read()
    pack.pages["rat"] = Page(title="Rat", text="![A rat](pictures/rat.png)")
    install(cast, pack)
    with django_capture_on_commit_callbacks(execute=True):
        install(cast, second)
    take_back(cast, whole=False)
    assert uploads.read(cast.campaign.pk, cast.campaign.pages.get(title="Rat").pictures.get().name)


def test_an_update_leaves_links_to_what_the_guide_put_in_the_place_of_the_packs(cast, pack):
    pack.pages["the-job"].text = "3 [[Cellar Rat]]"
    install(cast, pack)
    cast.guide.do("delete-homebrew", kind="foe", entry=cast.installed.key_of("beast", "rat"))
    make(cast, "foe", name="Cellar Rat", tier="boss")
    install(cast, pack)
    assert "(pack)" not in cast.campaign.pages.get().text
