import json

import pytest

from guidepost import cli
from library.packs import opening
from rules.places.state import Treasure
from tests.places.dungeons import EAST, WEST, Delve, dungeon
from tests.rules.mapfiles.samples import hut

ORDER = {"genre": "steampunk", "danger": "fair", "heroes": 2}


@pytest.mark.django_db
class TestPages:
    def test_an_adventure_is_installed_once_and_the_next_is_another(self, cast):
        for key in ("a" * 32, "a" * 32, "b" * 32):
            reply = cast.guide.post("make-adventure", **ORDER, length="short", key=key)
        assert reply.url == cast.campaign.pages.latest("id").get_absolute_url()
        first, second = (cast.scene(row.key).place.areas[0].rolled for row in cast.campaign.places.all())
        assert (first.site != second.site, first.story != second.story) == (True, True)
        assert (first.genre, first.heroes) == ("steampunk", 2)
        assert not cast.campaign.beasts.exists()

    def test_stocking_keeps_what_the_guide_made_and_is_one_step(self, cast):
        d = Delve(cast, notes="Damp.", treasures=[Treasure(at=(1, 1), minor=3)])
        d.guide("edit-area", area=1, name="Porch", read_aloud="It drips.", notes="Mind the step.")
        (ghoul,) = d.foes(at=(4, 3))
        assert "Take them out first" in cast.guide.post("stock-place", d.key, **ORDER).text
        d.guide("leave-place")
        before = d.scene

        cast.guide.post("stock-place", d.key, **ORDER, site="modern/bunker")
        assert d.place.areas[1].name == "Operations Room"
        for number in (1, 2):
            assert cast.guide.post("roll-area", d.key, number).status_code == 200
        porch = d.place.areas[0]
        assert (porch.name, porch.read_aloud) == ("Porch", "It drips.")
        assert porch.notes.count("Mind the step.") == 1
        assert d.place.notes.startswith("Damp.\n\n")
        assert before.place.treasures[0] in d.place.treasures
        assert d.scene.foes[ghoul] == before.foes[ghoul]
        assert [d.place.area_at(foe.at).number for foe in d.scene.foes.values() if foe.tier == "boss"] == [2]
        assert [door.line for door in d.place.doors if door.key] in ([EAST.line], [WEST.line])
        assert "stocked already" in cast.guide.post("stock-place", d.key, **ORDER).text

        for _ in range(3):
            d.undo()
        assert (d.place, d.scene.foes) == (before.place, before.foes)

    def test_the_buttons_are_only_in_a_game_with_a_generator(self, cast):
        key = dungeon(cast.campaign)
        for system, offered in (("easyplay", True), ("quickstart", False)):
            cast.campaign.characters.all().delete()
            cast.campaign.system = system
            cast.campaign.save()
            assert ("Make an adventure" in cast.guide.get("places").text) == offered
            assert ("Stock this place" in cast.guide.get("place", key).text) == offered
            assert cast.guide.get("make-adventure").status_code == (200 if offered else 404)


def generate(file, *options):
    assert cli.main(["generate", str(file), "--length", "short", *map(str, options)]) == 0
    return file.read_bytes()


def test_a_seed_gives_the_same_bytes(tmp_path):
    file = tmp_path / "one.zip"
    assert generate(file, "--seed", 1) == generate(file, "--seed", 1) != generate(file, "--seed", 2)


def test_a_map_file_is_stocked_and_keeps_its_notes(tmp_path):
    rects = [{"x": x, "y": 0, "w": 5, "h": 5} for x in (0, 6)] + [{"x": 5, "y": 2, "w": 1, "h": 1}]
    notes = [{"text": "A dry well.", "pos": {"x": 1, "y": 1}}]
    (tmp_path / "map.json").write_text(json.dumps({"title": "Two Rooms", "rects": rects, "notes": notes}))
    generate(tmp_path / "out.zip", "--map", tmp_path / "map.json")
    with (tmp_path / "out.zip").open("rb") as file:
        opening.check(pack := opening.from_zip(file))
    (place,) = pack.places.values()
    assert (place.name, place.areas[0].notes[:12]) == ("Two Rooms", "A dry well.\n")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--level", 9), "from 1 to 8"),
        (("--genre", "noir"), "fantasy, "),
        (("--map", "none.json"), "none.json"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, reason):
    with pytest.raises(SystemExit, match=reason):
        generate(tmp_path / "out.zip", *options)
    assert not list(tmp_path.iterdir())


def test_another_file_is_not_overwritten(tmp_path):
    (file := tmp_path / "notes.zip").write_text("mine")
    with pytest.raises(SystemExit, match="--replace"):
        generate(file)
    assert file.read_text() == "mine"


def test_a_maps_picture_goes_in_the_pack_unless_it_is_damaged(tmp_path):
    (file := tmp_path / "hut.dd2vtt").write_text(json.dumps(hut()))
    generate(tmp_path / "out.zip", "--map", file)
    with (tmp_path / "out.zip").open("rb") as written:
        opening.check(pack := opening.from_zip(written))
    assert [place.picture.name for place in pack.places.values()] == list(pack.pictures)

    file.write_text(json.dumps(hut() | {"image": hut()["image"][:60]}))
    with pytest.raises(SystemExit, match="The picture inside"):
        generate(tmp_path / "out.zip", "--map", file)
