"""Shops, treasures, talks and doors name gear in words, which a rename or another genre must not outdate."""

import json

import pytest

from campaigns.members.seats import Seat
from library.packs.gathering import Gatherer
from rules.core.scene import Item
from rules.easyplay.names import NAMES
from rules.ground.boards import Door
from rules.places.doors import has_key
from tests.cast import Cast
from tests.fixtures import Admin
from tests.journal.pens import write
from tests.journal.test_run_a_page import shown, tap
from tests.library.archives.test_hero_files import download, upload
from tests.library.homebrew.tools import make, submit, undo
from tests.library.packs.tools import example, install, take_back


def given(cast, name):
    """The kind and the own name of what a treasure with that row gives."""
    key = write(cast.guide, f"Chest {cast.campaign.pages.count()}", f"- {name}", kind="treasure")
    tap(cast.guide, key, "Give it to the party")
    item = cast.scene().stash[-1]
    return item.kind, item.name


def rename(cast, kind, key, **fields):
    response = submit(cast, kind, key, **fields)
    assert response.status_code == 302, response.context["form"].errors


def test_a_shop_sells_renamed_gear_with_its_rules_until_another_takes_the_name(cast):
    pike = make(cast, "weapon", name="Pike", damage=7)
    shop = write(cast.guide, "Stall", "- Pike: 1 Minor Tag", kind="shop")
    before = shown(cast.owner, shop)
    rename(cast, "weapon", pike, name="Halberd", damage=7)
    rename(cast, "weapon", pike, name="Glaive", damage=7)
    assert shown(cast.owner, shop) == before
    assert [given(cast, name) for name in ("pike", "Halberd", "Glaive")] == [
        (pike, "pike"),
        (pike, "Halberd"),
        (pike, ""),
    ]
    other = make(cast, "armor", name="Pike")
    assert given(cast, "Pike") == (other, "")


def test_a_door_opens_to_its_renamed_key_but_not_to_one_with_a_name_of_its_own(cast):
    pike = make(cast, "weapon", name="Pike")
    cast.guide.do("give-homebrew", entry=pike, to=cast.bram)
    rename(cast, "weapon", pike, name="Halberd")
    scene, door = cast.scene(), Door((0, 0, 0, 1), key="Pike")
    hero = scene.hero(cast.bram)
    assert has_key(scene, hero, door)
    hero.items = [Item(id="1", kind=pike, name="Old Faithful")]
    assert not has_key(scene, hero, door)


def test_gear_keeps_its_rules_under_any_genres_name_and_the_campaigns_former_one(cast):
    assert given(cast, "Hypo-Med") == ("healing-salve", "Hypo-Med")
    names = make(cast, "genre", name="Noir", healing_salve="Whisky")
    rename(cast, "genre", names, name="Noir", healing_salve="Rye")
    assert {given(cast, name)[0] for name in ("Healing Salve", "Whisky", "Rye")} == {"healing-salve"}
    assert given(cast, "Noir") == ("other", "Noir")
    every = [name for by_genre in NAMES.values() for name in set(by_genre.values())]
    assert len(every) == len(set(every))


def test_the_admins_rename_is_remembered_and_its_undo_forgets(cast):
    pike = make(cast, "weapon", name="Pike")
    Admin().save(cast.campaign.homebrew_rules.get(), {"name": "Halberd"})
    assert (scene := cast.scene()).pack.kind_called(scene, "Pike") == pike
    undo(cast)
    assert cast.scene().homebrew[pike].former_names == ()


@pytest.mark.django_db
def test_a_former_name_goes_with_a_pack_but_not_with_a_hero():
    cast, far = Cast(), Cast()
    blade = make(cast, "weapon", name="Cursed Blade", price="none")
    chest = write(cast.guide, "Hoard", "- Cursed Blade", kind="treasure")
    rename(cast, "weapon", blade, name="Fine Blade", price="none")
    cast.guide.do("give-homebrew", entry=blade, to=cast.bram)
    file = download(cast.owner, cast.bram)
    assert "Cursed" not in json.dumps(json.loads(file))
    assert upload(cast.guide, file).status_code == 302
    assert cast.campaign.homebrew_rules.count() == 1

    install(far, Gatherer(Seat(cast.guide.membership)).pack("Mine", [f"page:{chest}"]))
    assert given(far, "Cursed Blade")[0] == far.campaign.homebrew_rules.get().key


def test_a_packs_own_rename_is_remembered_and_is_no_edit(cast):
    pack = example()
    pack.homebrew["pike"] = {"kind": "weapon", "name": "Pike"}
    install(cast, pack)
    pack.homebrew["pike"]["name"] = "Halberd"
    install(cast, pack)
    assert (scene := cast.scene()).homebrew[scene.pack.kind_called(scene, "Pike")].name == "Halberd"
    assert install(cast, pack)["weapon Halberd"] == "same"
    assert take_back(cast, whole=True)["weapon Halberd"] == "removed"
