"""A foe's powers, from the editor to the copies that carry them."""

import re

import pytest

from rules.core.refusal import Refusal
from tests.library.homebrew.tools import empower, make, submit, undo
from tests.places.dungeons import Delve
from tests.tools.forms import form_values
from tests.tools.reading import answer, text

ROAR = {"name": "Roar", "uses": "once", "aim": "around", "radius": 4, "damage": 3}


def give(cast, entry, **power):
    return cast.guide.client.post(cast.guide.url("edit-power", entry), power)


def powers(cast):
    return [(each["name"], each["damage"]) for each in cast.campaign.beasts.get().state["powers"]]


@pytest.fixture
def bear(cast):
    entry = make(cast, "foe", name="Bear", description="Moth-eaten.", tactics="Roars first.")
    assert give(cast, entry, **ROAR).status_code == 302
    return entry


def test_a_power_is_edited_removed_and_brought_back(cast, bear):
    opened = cast.guide.client.get(cast.guide.url("edit-power", bear), {"power": "Roar"})
    assert "Every hero within 4 paces of it evades, or takes 3 damage." in opened.text
    redrawn = cast.guide.client.get(cast.guide.url("edit-power", bear), ROAR | {"redraw": 1, "push": 2})
    assert "takes 3 damage and is pushed 2 paces." in redrawn.text
    give(cast, bear, **form_values(opened, "editor") | {"name": "Bellow", "damage": 5})
    submit(cast, "foe", bear, name="Old Bear")
    assert powers(cast) == [("Bellow", 5)]
    assert "two powers called" in give(cast, bear, **ROAR | {"name": "bellow"}).text
    assert "does nothing yet" in give(cast, bear, name="Stare").text
    cast.guide.do("remove-power", entry=bear, power="Bellow")
    assert powers(cast) == []
    undo(cast)
    assert powers(cast) == [("Bellow", 5)]


def test_a_fifth_power_is_refused(cast, bear):
    sent = [give(cast, bear, name=name, damage=1) for name in "ABCD"]
    assert [each.status_code for each in sent] == [302, 302, 302, 422]
    assert "at most 4 powers" in sent[-1].text


def test_every_copy_carries_them_and_the_print_shows_them(cast, bear):
    fight = cast.guide.do("prepare", name="Den", heroes=[cast.bram]).created("fight")
    cast.guide.do("add-from-bestiary", fight, entry=bear)
    saved = cast.guide.do("save-as-template", fight, name="Den").created("saved")
    cast.guide.do("delete-homebrew", kind="foe", entry=bear)
    again = cast.guide.do("prepare-saved", entry=saved, heroes=[cast.bram]).created("fight")
    printed = cast.guide.get("print-encounter", again).text
    assert all(words in printed for words in ("Moth-eaten.", "Roars first.", "Action, once a fight."))
    cast.guide.do("save-to-bestiary", again, foe=cast.foe(again, "Bear"))
    assert powers(cast) == [("Roar", 3)]


def test_a_foe_in_a_place_shows_them_to_the_guide(cast, bear):
    d = Delve(cast)
    d.guide("add-from-bestiary", entry=bear)
    (foe,) = d.scene.foes
    assert (
        "Roar (Action, once a fight)"
        in cast.guide.client.get(cast.guide.url("place", d.key), {"by": foe}).text
    )


def test_a_use_is_undone_whole_and_a_new_name_does_not_ready_it(cast):
    fight = cast.start("tactical-clash")
    foe = cast.foe(fight, "Elite 1")
    empower(cast, fight, foe, name="Call", uses="once", aim="self", summons=2)
    cast.guide.do("next-phase", fight)
    before, page = cast.scene(fight).foes, cast.guide.url("fight", fight)
    assert "ability=power-1" in cast.guide.client.get(page, {"by": foe}).text
    assert "uses Call" in text(cast.guide.client.get(page, {"mode": "orders"}))
    assert "uses Call" not in text(cast.guide.client.get(page, {"mode": "orders", f"p_{foe}": "none"}))
    cast.guide.do("act", fight, by=foe, ability="power-1")
    assert len(cast.scene(fight).foes) == len(before) + 2
    undo(cast)
    assert cast.scene(fight).foes == before
    cast.guide.do("set-power", fight, foe=foe, power="Call")
    empower(cast, fight, foe, power="Call", name="Whistle", uses="once", aim="self", summons=2)
    with pytest.raises(Refusal, match="Whistle is spent"):
        cast.guide.do("act", fight, by=foe, ability="power-1")


def test_players_learn_of_a_power_at_half_hp_only_if_the_guide_uses_it(cast):
    fight = cast.start("tactical-clash")
    foe = cast.foe(fight, "Elite 1")
    empower(cast, fight, foe, name="Last Gasp", moment="half", aim="self", conceals="on")
    cast.guide.do("damage", fight, target=foe, amount=13)
    assert "Last Gasp" in cast.guide.get("fight", fight).text
    assert not re.search(
        "Last Gasp|half HP", cast.owner.get("fight", fight).text + cast.owner.get("history").text
    )
    answer(cast.guide, cast.campaign.waiting.get())
    assert "Elite 1 uses Last Gasp. It becomes Concealed." in text(cast.owner.get("fight", fight))
