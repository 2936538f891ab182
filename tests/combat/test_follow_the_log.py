"""The fight's log, the cues that its steps carry, and the latest step in brief."""

import html
import re

import pytest

from tests.rules.quickstart.squad import Squad
from tests.tools.reading import answer, last, ok, questions, strike, undo


def log(person, fight):
    return re.search(r'id="log".*?</section>', person.get("fight", fight).text, re.DOTALL)[0]


def cues(person, fight):
    """The oldest step first."""
    steps = reversed(log(person, fight).split("<li "))
    lines = (line for step in steps for line in re.findall(r"data-effect=[^>]*", step))
    return [dict(re.findall(r'data-(\w+)="([^"]*)"', line)) for line in lines]


def latest(person, fight):
    markup = re.search(r'class="digest"[^>]*>(.*?)</div>', person.get("fight", fight).text, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


@pytest.fixture
def mapped(cast):
    """Bram at A1, with a wall at B1, and a hidden Lurker beside an Ogre."""
    fight = cast.guide.do("prepare", heroes=[cast.bram, cast.wren], map=True).created("fight")
    cast.guide.do("add-foes", fight, name="Ogre")
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True)
    cast.guide.do("place", fight, target=cast.bram, to=(0, 0))
    cast.guide.do("paint", fight, brush="wall", squares=[(1, 0)])
    cast.guide.do("start", fight, as_listed=True)
    return fight


def test_preparing_and_drawing_stay_in_the_history_alone(cast, mapped):
    cast.guide.do("damage", mapped, target=cast.bram, amount=2)
    for x in range(30):
        cast.guide.do("paint", mapped, brush="wall", squares=[(x % 10, 3 + x // 10)])
    shown = log(cast.guide, mapped)
    assert (shown.count("<li "), "takes 2 damage" in shown, "begins." in shown) == (2, True, True)
    assert "Wall: 1 square." in ok(cast.guide.get("history"))


def test_a_walk_carries_its_route(cast, mapped):
    cast.owner.do("act", mapped, by=cast.bram, ability="move", to=(2, 0))
    (walk,) = cues(cast.other, mapped)
    route = walk["route"].split()
    assert (walk["effect"], walk["on"], route[-1]) == ("walk", cast.bram, "2,0")
    assert len(route) > 1
    assert "1,0" not in route


def test_what_befalls_a_hidden_foe_is_no_cue_for_players(cast, mapped):
    lurker = cast.foe(mapped, "Lurker")
    cast.guide.do("place", mapped, target=lurker, to=(5, 5))
    assert cues(cast.guide, mapped) == [{"effect": "walk", "on": lurker, "route": "5,5"}]
    assert cues(cast.owner, mapped) == []


def test_roll_all_is_summed_up_for_each_hero(cast, fight, dice):
    cast.guide.do("next-phase", fight)
    for name, hero in (("Minion 1", cast.bram), ("Standard 1", cast.wren), ("Minion 2", cast.bram)):
        strike(cast, fight, name, hero)
    first, *rest = cast.campaign.waiting.order_by("id")
    before = cast.hero(cast.bram).hp
    dice.extend([2, 19, 3])
    result = answer(cast.guide, first, also=[row.key for row in rest])
    summed = f"Bram 2 3 takes {before - cast.hero(cast.bram).hp} Wren 19 unhurt"
    assert latest(cast.other, fight) == summed
    assert (summed in ok(result), result["X-Fight"]) == (True, fight)
    assert [each["effect"] for each in cues(cast.other, fight)] == ["hit", "damage", "miss", "hit", "damage"]


def test_the_latest_step_shows_its_roll_until_it_is_undone(cast, fight, dice):
    cast.guide.do("damage", fight, target=cast.wren, amount=1)
    dice.append(3)
    cast.owner.do("act", fight, by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1"))
    attack = last(cast)
    assert re.match(r"3 \d+ against 14 Bram misses Standard 1", latest(cast.other, fight))
    undo(cast, attack)
    assert latest(cast.other, fight) == "Wren takes 1 damage."


def test_a_name_stands_out_whole_and_stays_text(cast, fight):
    cast.guide.do("add-foes", fight, name="<i>a (b")
    cast.guide.do("damage", fight, target=cast.foe(fight, "<i>a (b"), amount=1)
    assert '<b class="name of-foe">&lt;i&gt;a (b</b> takes 1 damage.' in log(cast.owner, fight)


def test_a_stability_roll_shows_its_target_before_and_after(db, dice):
    squad = Squad()
    fight = squad.start()
    wren = squad.campaign.characters.get(key=squad.wren)
    wren.state["mutations"] = ["bone-fists", "bone-spikes"]
    wren.save()
    squad.campaign.memberships.update(own_dice=True)
    squad.owner.do("end-turn", fight, by=squad.bram)
    row = questions(squad)[squad.wren]
    target = row.value().question.throw.against
    assert f"It is against {target}." in ok(squad.other.get("fight", fight))
    dice.append(20)
    ok(answer(squad.other, row))
    assert latest(squad.owner, fight) == f"20 against {target} Wren holds the form."
