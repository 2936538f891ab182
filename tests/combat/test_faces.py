import re
from itertools import product
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from rules.core.emblems import EMBLEMS, guess
from rules.core.genres import GENRES
from rules.easyplay.fight import muster
from rules.easyplay.foes import names
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.heroes.builder import ARCHETYPES
from rules.homebrew.designs import Beast
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.heroes.pregens import PREGENS
from tests.cast import Cast
from tests.rules.intrepid.cast import DROID, EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.forms import form_values
from tests.tools.reading import configure

FOES = {Cast: {"tier": "elite"}, Squad: {"kind": "dust-raider"}, EventCast: DROID}


def faces(person, fight):
    return {token.name: token.face for token in person.table(fight).foes.tokens}


def test_every_emblem_is_drawn():
    drawn = ElementTree.parse(finders.find("emblems.svg")).iterfind(".//*[@id]")
    assert sorted(each.get("id") for each in drawn) == sorted(EMBLEMS)


@pytest.mark.parametrize(
    ("name", "emblem"),
    [("Giant Rats", "rat"), ("SKELETON archer 2", "skull"), ("Pirate", "bandit"), ("Brat", ""), ("Юра", "")],
)
def test_a_name_suggests_an_emblem_by_its_whole_words(name, emblem):
    assert guess(name) == emblem


@pytest.mark.parametrize("kinds", [ARCHETYPES, PREGENS, [each.block.name for each in BESTIARY.values()]])
def test_each_ready_made_figure_has_an_emblem_of_its_own(kinds):
    assert len({guess(each) for each in kinds} - {""}) == len(kinds)


@pytest.mark.parametrize("genre", GENRES)
def test_each_genre_names_every_tier_and_role(genre):
    assert (names.ROLES, len(names.BY_ROLE[genre])) == (tuple(ROLES), len(ROLES))
    for group in (*names.BANDS[genre], names.BY_ROLE[genre]):
        assert len({guess(name) for name in group} - {""}) == len(group), group


def test_foes_added_by_tier_and_role_are_named_for_the_genre(cast, monkeypatch):
    monkeypatch.setattr(muster, "name_for", names.name_for)
    configure(cast, genre="post-apoc")
    fight = cast.start()
    cast.guide.do("add-foes", fight, tier="elite", role="sniper")
    seen = faces(cast.owner, fight)
    minion = next(name for name, face in seen.items() if face.rank == "minion")
    assert (minion, seen[minion].emblem) in [("Silo Roach 1", "beetle"), ("Cinder Dog 1", "wolf")]
    assert seen["Veteran Tower Sniper 1"].emblem == "crosshair"


def test_a_badge_holds_the_whole_number_and_tells_like_faces_apart(cast):
    fight = cast.start()
    for name in ("Wolf 112", "Bone Archer 1", "Salt Husk 1", "Zed"):
        cast.guide.do("add-foes", fight, name=name, tier="boss")
    seen = faces(cast.owner, fight)
    assert [seen[name].number for name in ("Wolf 112", "Bone Archer 1", "Salt Husk 1")] == [
        "112",
        "B1",
        "S1",
    ]
    assert (seen["Zed"].emblem, seen["Zed"].number) == ("crown", "")


@pytest.mark.parametrize("game", FOES)
def test_a_picked_emblem_is_kept_everywhere_and_a_disguise_hides_it(db, game):
    cast = game()
    fight = cast.start()
    cast.guide.do("add-foes", fight, **FOES[game] | {"name": "Old Wolf", "emblem": "dragon", "number": 1})
    foe = list(cast.scene(fight).foes)[-1]
    assert faces(cast.owner, fight)["Old Wolf"].emblem == "dragon"

    form = cast.guide.get("command", "edit-foe", fight=fight, foe=foe)
    assert re.findall(r'name="emblem" value="(\w*)" checked', form.text) == ["dragon"]
    shown = form_values(form, "command-form") | {"fight": fight}
    assert "There is no such emblem." in cast.guide.send("edit-foe", **shown | {"emblem": "../x"}).text
    cast.guide.send("edit-foe", **shown | {"emblem": "ghost"})
    cast.guide.do("save-to-bestiary", fight, foe=foe, name="Copy")
    [entry] = Beast.all_in(cast.scene(fight))
    cast.guide.do("add-from-bestiary", fight, entry=entry.id)
    assert [faces(cast.owner, fight)[name].emblem for name in ("Old Wolf", "Copy")] == ["ghost", "ghost"]

    cast.guide.do("disguise", fight, foe=foe, name="Beggar")
    mask = faces(cast.owner, fight)["Beggar"]
    assert (mask.emblem, mask.rank, faces(cast.guide, fight)["Beggar"].emblem) == ("hood", "", "ghost")


@pytest.mark.parametrize(("genre", "picked"), list(product(["fantasy", "sci-fi"], ["", "wild"])))
def test_the_genre_draws_the_map_unless_the_guide_picks(cast, genre, picked):
    configure(cast, genre=genre)
    fight = cast.start(map=True)
    cast.guide.do("set-map", fight, drawn_as=picked)
    style = picked or {"fantasy": "stone", "sci-fi": "deck"}[genre]
    assert re.search(r'id="map-floor"[^>]* class="(\w+)"', cast.owner.get("fight", fight).text)[1] == style
