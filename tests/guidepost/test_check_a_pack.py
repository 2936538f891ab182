import json
from zipfile import ZipFile

import pytest

from guidepost.cli import main
from library.packs import opening
from rules.packs import files
from tests.library.packs.tools import EXAMPLE, example

SUMMARY = {"id": "the-toll-cellar", "name": "The Toll Cellar", "system": "easyplay"}
SUMMARY |= {"foes": 2, "encounters": 1, "places": 1, "areas": 3, "pages": 1}


def run(capsys, *args):
    status = main(["pack", *map(str, args), "--json"])
    return status, json.loads(capsys.readouterr().out)


def zip_of(path, contents):
    with ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def test_it_counts_a_folder(capsys):
    assert run(capsys, EXAMPLE) == (0, SUMMARY)


def test_each_that_ships_is_listed_and_sound_and_in_the_folder_of_its_id(capsys):
    status, listed = run(capsys, "--list")
    assert (status, {each["id"] for each in listed}) == (0, {each.name for each in opening.SHIPPED.iterdir()})
    for each in listed:
        assert run(capsys, each["id"]) == (0, each)


@pytest.mark.parametrize(
    ("named", "saved", "litter"),
    [
        (lambda path: f"Cellar/{path}", bytes, ("__MACOSX/Cellar/._pack.json", "Cellar/pages/.DS_Store")),
        (
            lambda path: path.replace("/", "\\"),
            lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
            ("pages\\", "pages\\Thumbs.db", "README.txt"),
        ),
        (str, lambda data: data.decode().encode("utf-16"), ("pages/01-the-job.md~",)),
    ],
)
def test_one_saved_and_zipped_elsewhere_reads_the_same(tmp_path, named, saved, litter):
    contents = {named(path): saved(data) for path, data in files.write(example()).items()}
    with zip_of(tmp_path / "pack.zip", contents | dict.fromkeys(litter, b"\0")).open("rb") as file:
        assert opening.from_zip(file) == example()


@pytest.mark.parametrize(
    ("path", "data", "said"),
    [
        ("../pack.json", b"", "leads out of the archive"),
        ("places/run.py", b"", "places/run.py: places/ holds only .json and .md files"),
        ("pages/02-odds.md", b"---\ntitle: Odds\nkind: table\n---\n1-2 A\n5-6 B", "pages/odds.md (“Odds”): "),
        ("foes.json", b'{"rat": {"name": "Rat", "picture": "rat.png"}}', "“rat”: pictures/rat.png: "),
        ("pack.json", b'{"format": "guidepost-pack", "version": 1, "schema": 99}', "from a newer Guidepost"),
    ],
)
def test_a_bad_one_fails_with_its_cause(capsys, tmp_path, path, data, said):
    contents = files.write(example()) | {"pictures/rat.png": b"no picture", path: data}
    status, answer = run(capsys, zip_of(tmp_path / "pack.zip", contents))
    assert status == 1
    assert said in answer["error"]


def test_a_name_that_is_neither_a_file_nor_shipped_says_so(capsys):
    assert "no such file, and no such pack ships" in run(capsys, "nothing")[1]["error"]
