"""Secret words are planted, and all that a player or the shared screen can receive is searched."""

import re

import pytest

from rules.quickstart.foes.bestiary import BESTIARY
from tests.combat.test_secrets import found, on_pages, on_the_screen
from tests.tools.reading import configure, ok, questions, refusal

SECRETS = ("Whisperbolt", "Long Eye", "Coil Rifle", "Ashen Regent", "Iron Walker", "/ 170")


@pytest.fixture
def fight(cast, seeded):
    """A disguised boss stands by the raiders. A hidden foe is beside Bram, and acts right after him."""
    guide, fight = cast.guide, cast.prepare(map=True)
    configure(cast, screen_token="television")
    guide.do("add-foes", fight, kind="iron-walker", name="Ashen Regent")
    guide.do("disguise", fight, foe=cast.foe(fight, "Ashen Regent"), name="Old Crane")
    guide.do("start", fight, as_listed=True)
    guide.do("place", fight, target=cast.bram, to=(1, 1))
    guide.do("add-foes", fight, kind="long-eye", name="Whisperbolt", hidden=True)
    lurker = cast.foe(fight, "Whisperbolt")
    guide.do("place", fight, target=lurker, to=(2, 1))
    guide.do("correct", fight, target=lurker, number="rolled", value=-7)
    guide.do("correct", fight, target=lurker, number="rolled", value=4)
    guide.do("set-position", fight, target=lurker, posture="crouched")
    guide.do("recharge", fight, target=lurker)
    guide.do("edit-attack", fight, target=lurker, attack="coil-rifle", name="Coil Rifle", kind="ranged")
    return fight


def received(cast, fight):
    rules = cast.owner.get("reference").text
    return [rules, *on_pages(cast, cast.owner, fight), on_the_screen(cast), cast.owner.pushed("fight", fight)]


def test_a_hidden_foe_takes_a_whole_turn_unseen(cast, fight):
    lurker = cast.foe(fight, "Whisperbolt")
    words = {*SECRETS, lurker}
    picked = [cast.guide.get("fight", fight, by=foe).text for foe in (lurker, cast.foe(fight, "Old Crane"))]
    assert found(words, picked) == words
    cast.owner.do("end-turn", fight, by=cast.bram)
    assert cast.scene(fight).fight.phase == lurker
    cast.guide.do("act", fight, by=lurker, ability="move", to=(3, 1))
    assert not questions(cast)
    pages = [*received(cast, fight), cast.other.get("fight", fight, ability="stimulant-belt").text]
    assert all("Old Crane" in each for each in pages[-4:])
    assert found(words, pages) == set()
    cast.guide.do("end-turn", fight)
    assert found(words, received(cast, fight)) == set()


def test_a_players_plans_and_the_turn_order_are_the_same_with_a_hidden_foe_as_without(cast, fight):
    raider = cast.foe(fight, "Dust Raider 1")
    cast.guide.do("place", fight, target=raider, to=(3, 2))
    drafts = [{}, {"ability": "move", "to": "2,1"}, {"target": raider, "use": "explosive-round"}]
    noise = re.compile(r'value="\w{32,}"|data-(revision|csrf)="\w+"')

    def seen():
        pages = (cast.owner.get("fight", fight, **draft).text for draft in drafts)
        return [noise.sub("", page[page.index("<main") : page.index("</main>")]) for page in pages]

    before = seen()
    cast.guide.do("remove", fight, target=cast.foe(fight, "Whisperbolt"))
    assert seen() == before


def test_a_hidden_foe_is_refused_just_as_one_that_does_not_exist(cast, fight):
    lurker, raider = cast.foe(fight, "Whisperbolt"), cast.foe(fight, "Dust Raider 1")
    for field, more in [("target", {}), ("second", {"target": raider, "use": "twin-bullet"})]:
        attack = {"fight": fight, "by": cast.bram, "ability": "attack"} | more
        hidden, nobody = (cast.owner.send("act", **attack, **{field: each}) for each in (lurker, "nobody"))
        assert refusal(hidden) == refusal(nobody)


def test_a_hidden_foe_is_numbered_only_when_it_shows(cast, fight):
    cast.guide.do("add-foes", fight, kind="dust-raider", hidden=True)
    cast.guide.do("add-foes", fight, kind="dust-raider")
    assert set(re.findall(r"Dust Raider (\w)", cast.owner.pushed("fight", fight))) == {"1", "2", "3"}


def test_a_question_names_a_foe_by_its_disguise(cast, fight, dice):
    boss = cast.foe(fight, "Old Crane")
    while cast.scene(fight).fight.phase != boss:
        cast.guide.do("end-turn", fight)
    dice.append(8)
    cast.guide.do("act", fight, by=boss, ability="attack", target=cast.bram)
    assert "Old Crane hits Bram" in ok(cast.owner.get("fight", fight))
    assert found(SECRETS, received(cast, fight)) == set()


def test_stat_blocks_are_the_guides(cast, fight):
    picker = ok(cast.guide.get("command", "add-foes", fight=fight))
    rules = ok(cast.owner.get("reference"))
    for entry in BESTIARY.values():
        assert entry.block.name not in rules
        assert all(each.name in picker for each in (entry.block, *entry.block.weapons))
