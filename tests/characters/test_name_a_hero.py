"""No two heroes share a name, however they came by it."""

import pytest

from tests.rules.quickstart.squad import Squad
from tests.tools.reading import last, ok, refusal, undo
from tests.tools.situations import GAMES, heroes_of, rename


def names(cast):
    return [hero.name for hero in cast.scene().heroes.values()]


def test_a_second_gunman_is_numbered(db):
    cast = Squad()
    for _ in range(3):
        ok(cast.guide.send("create-hero", pregen="gunman"))
    assert names(cast)[2:] == ["Gunman", "Gunman 2", "Gunman 3"]
    assert last(cast).told[0].text == "Gunman 3 joins the party."


@pytest.mark.parametrize("game", GAMES)
def test_ready_heroes_differ_even_when_the_dice_do_not(db, game, monkeypatch):
    monkeypatch.setattr("campaigns.play.dice.randbelow", lambda sides: 0)
    cast = GAMES[game]()
    for _ in range(5):
        cast.guide.post("ready-hero")
    assert len(set(names(cast))) == 7


def test_the_builder_numbers_a_name_that_differs_only_in_case_or_spaces(cast):
    for name in ("bram", "Old  Tom", "Old Tom", "x" * 60, "x" * 60):
        cast.other.build(name, "warden")
    assert names(cast)[2:] == ["bram 2", "Old  Tom", "Old Tom 2", "x" * 60, "x" * 58 + " 2"]


@pytest.mark.parametrize("game", ["easyplay", "quickstart"])
def test_a_rename_takes_nobody_elses_name(db, game):
    cast = GAMES[game]()
    for hero in heroes_of(cast):
        rename(cast, hero, "Bram")
    assert names(cast) == ["Bram", "Bram 2"]


def test_a_deleted_heros_name_is_free_and_they_come_back_numbered(cast):
    cast.owner.do("send-away", hero=cast.bram, how="deleted")
    cast.owner.build("Bram", "warden")
    cast.owner.do("bring-back", hero=cast.bram)
    assert (cast.hero(cast.bram).name, sorted(names(cast))) == ("Bram 2", ["Bram", "Bram 2", "Wren"])


def test_an_undo_gives_back_no_name_that_was_taken_since(cast):
    rename(cast, cast.bram, "Brambleton")
    renaming = last(cast)
    cast.other.build("Bram", "warden")
    assert refusal(undo(cast, renaming)) == "Another hero is called Bram. Rename that one first."
