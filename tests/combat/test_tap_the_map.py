"""What a tap means, and what the table then says."""

import html
import re

import pytest

from campaigns.live import fragments
from tests.tools.reading import ok, refusal


@pytest.fixture
def mapped(cast):
    """Bram at G8 and Wren at F8; Minions 1 to 4 at G3, F3, H3 and E3."""
    return cast.start(map=True)


def tap(person, fight, **query):
    return person.client.get(person.url("fight", fight), query, follow=True)


def test_a_tap_on_a_foe_aims_and_one_on_the_ground_walks(cast, mapped):
    page = cast.owner.get("fight", mapped)
    assert "Close in on Minion 1" in ok(page)
    assert page.context["view"].overlay.focus[:2] == [(6, 7), (6, 2)]
    assert "Attack: Minion 1" in ok(tap(cast.other, mapped, square="6,2"))
    assert "Minion 1 is 5 paces away, and Greataxe reaches 1." in ok(tap(cast.owner, mapped, square="6,2"))
    assert "Move: G6 2 paces." in ok(tap(cast.owner, mapped, square="6,5"))
    cast.guide.do("set-effect", mapped, target=cast.bram, effect="grappled", on=True)
    assert "Close in on" not in ok(cast.owner.get("fight", mapped))


def test_a_change_to_the_enemy_phase_that_cannot_be_says_so_and_keeps_the_last(cast, mapped):
    cast.guide.do("next-phase", mapped)
    minion = cast.foe(mapped, "Minion 1")
    draft = {"mode": "orders", "by": minion, f"m_{minion}": "6,3"}
    page = ok(tap(cast.guide, mapped, square="0,9", **draft))
    assert "That square is out of its reach." in page
    assert "Minion 1 to G4" in page
    assert "Minion 1 to G4 Cannot reach Bram." in ok(tap(cast.guide, mapped, pick=cast.bram, **draft))


def test_piercing_strike_and_linebreaker_say_whom_else_they_will_hit(cast, mapped):
    first, second = (cast.foe(mapped, f"Minion {n}") for n in (1, 2))
    cast.guide.do("correct-talents", hero=cast.wren, talents=["piercing-strike", "linebreaker"])
    for foe, square in ((first, (5, 6)), (second, (5, 5))):
        cast.guide.do("place", mapped, target=foe, to=square)
    assert "Also strikes Minion 2." in ok(tap(cast.other, mapped, ability="piercing-strike", pick=first))
    charge = ok(tap(cast.other, mapped, ability="linebreaker", square="5,4"))
    assert "Runs through Minion 1 and Minion 2." in charge


def test_the_fallen_are_told_what_comes_next(cast, mapped):
    cast.guide.do("damage", target=cast.wren, amount=21)
    assert "Wren is dying, with 4 turns left. An adjacent ally" in ok(cast.other.get("fight", mapped))
    for _ in range(9):
        cast.guide.do("next-phase", mapped)
    assert "Wren is dead. Build a new hero" in ok(cast.other.get("fight", mapped))
    cast.other.build("Pike", "warden")
    assert "Pike is not in this fight." in ok(cast.other.get("fight", mapped))
    cast.guide.do("next-phase", mapped)
    assert "Add Pike to the fight" in ok(cast.guide.get("fight", mapped))


def test_a_choice_of_one_takes_no_tap(cast, mapped):
    cast.guide.do("add-item", holder=cast.wren, kind="healing-salve")

    def plan():
        return cast.other.sees("fight", mapped, ability="healing-salve")["view"].plan

    assert (plan().act.choice, plan().missing) == ("heal", "")
    cast.guide.do("set-effect", target=cast.wren, effect="dazed", on=True)
    assert (plan().act.choice, plan().missing) == ("", "choice")


def commit(person, page):
    """Press the big button."""
    fragments.draw.cache_clear()  # so that the reply has the values that it is drawn from
    form = re.search(r'<form[^>]*class="commit".*?</form>', page.text, re.DOTALL)[0]
    fields = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="(.*?)"', form)}
    response = person.send("act", **fields)
    ok(response)
    return person.client.get(person.url("fight", fields["fight"]) + response["X-Done"])


def test_a_foe_a_walk_away_takes_three_taps(cast, mapped):
    cast.guide.do("place", mapped, target=cast.foe(mapped, "Minion 1"), to=(6, 4))
    assert "Go for Minion 1 2 paces first" in ok(cast.owner.get("fight", mapped))
    page = tap(cast.owner, mapped, square="6,4")
    assert "then attack" in ok(page)
    assert "Roll 50% to hit" in ok(commit(cast.owner, page))


def test_a_walk_and_a_throw_is_offered_before_a_dash(cast):
    pike = (player := cast.seat("player")).build("Pike", "prowler")
    fight = cast.start(map=True, heroes=[pike])
    page = tap(player, fight, target=cast.foe(fight, "Minion 1"))
    assert "then attack" in ok(page)
    plan = commit(player, page).context["view"].plan
    assert ([item.kind for item in cast.hero(plan.act.by).items if item.id == plan.weapon], plan.chance) == (
        ["thrown"],
        50,
    )


def test_after_a_throw_a_foe_at_arms_length_gets_the_blade_again(cast):
    pike = (player := cast.seat("player")).build("Pike", "prowler")
    kinds = {item.id: item.kind for item in cast.hero(pike).items}
    (thrown,) = (key for key, kind in kinds.items() if kind == "thrown")
    player.do("act", by=pike, ability="swap", choice=thrown)
    fight = cast.start(map=True, heroes=[pike])
    (x, y), foe = cast.scene(fight).heroes[pike].at, cast.foe(fight, "Minion 1")
    cast.guide.do("place", fight, target=foe, to=(x, y - 1))
    plans = [
        player.sees("fight", fight, target=foe, **more)["view"].plan for more in ({}, {"weapon": thrown})
    ]
    assert [(plan.weapon == thrown, plan.damage.total) for plan in plans] == [(False, 7), (True, 4)]


def test_a_hero_left_dying_after_a_fight_is_pointed_out_to_those_who_can_help(cast, fight):
    cast.guide.do("damage", target=cast.wren, amount=21)
    assert "A friend can" not in ok(cast.owner.get("party"))
    cast.guide.do("finish", fight)
    link = f"{cast.owner.url('hero', cast.bram)}?ability=stabilize&target={cast.wren}"
    for where in (["party"], ["fight", fight]):
        for person in (cast.owner, cast.guide):
            assert html.escape(link) in person.get(*where).text
        assert "Wren is dying. A friend can stabilise them." in ok(cast.other.get(*where))
        assert "ability=stabilize" not in cast.other.get(*where).text
    assert "Roll 40%" in ok(cast.owner.client.get(link)).partition("Will check: d20")[2]


def test_the_walk_to_a_foe_keeps_off_a_hazard(cast, mapped):
    cast.guide.do("place", mapped, target=cast.foe(mapped, "Minion 1"), to=(6, 4))
    cast.guide.do("paint", mapped, brush="major", squares=[(5, 5), (6, 5)])
    assert "Move to H6 then attack" in ok(tap(cast.owner, mapped, square="6,4"))


@pytest.mark.parametrize("square", ["6,2", "6,3"], ids=["a far foe", "a far square"])
def test_a_dash_takes_two_taps(cast, mapped, square):
    ok(commit(cast.owner, tap(cast.owner, mapped, square=square)))
    bram = cast.scene(mapped).heroes[cast.bram]
    assert (bram.at[1], bram.turn.open) == (3, False)


def test_a_dash_goes_no_further_than_twice_the_speed(cast, mapped):
    assert "out of reach" in refusal(cast.owner.send("act", by=cast.bram, ability="dash", to="9,2"))


def test_a_dying_friend_a_walk_away_can_be_stabilised(cast, mapped):
    cast.guide.do("place", mapped, target=cast.wren, to=(3, 7))
    cast.guide.do("damage", target=cast.wren, amount=21)
    page = tap(cast.owner, mapped, ability="stabilize")  # there is nobody else to pick
    assert "then stabilise" in ok(page)
    plan = commit(cast.owner, page).context["view"].plan
    assert (plan.name, plan.target.name, plan.chance) == ("Stabilise", "Wren", 40)


def test_the_proposal_says_what_each_hero_stands_to_lose(cast, fight):
    cast.guide.do("next-phase", fight)
    foes = cast.scene(fight).foes
    page = ok(tap(cast.guide, fight, mode="orders", **{f"t_{foe}": cast.wren for foe in foes}))
    assert "Wren risks 16 of 21 HP Send: 6 attacks" in page


def test_an_attack_names_its_weapon_and_offers_the_walk_to_a_harder_one(cast, mapped):
    cast.guide.do("add-item", holder=cast.bram, kind="thrown")
    foe = cast.foe(mapped, "Minion 1")
    x, y = cast.scene(mapped).heroes[cast.bram].at
    cast.guide.do("place", mapped, target=foe, to=(x, y - 3))
    plan = cast.owner.sees("fight", mapped, target=foe)["view"].plan
    walk, throw, *_ = plan.weapons
    sheet = cast.owner.sees("hero", cast.bram)["sheet"]
    assert sheet.damage.total > plan.damage.total
    assert (plan.weapon, throw.cost, walk.cost) == (
        throw.value,
        f"{plan.damage.total} damage",
        f"{sheet.damage.total} damage, 2 paces first",
    )
    assert f"{throw.label} :" in ok(cast.owner.get("fight", mapped, target=foe))
    assert "then attack" in ok(cast.owner.get("fight", mapped, target=foe, weapon=walk.value))


def test_a_tap_on_another_target_keeps_the_advantage_that_the_guide_has_picked(cast, mapped):
    picks = {"by": cast.wren, "target": cast.foe(mapped, "Minion 2"), "edge": "advantage"}
    assert "edge=advantage" in cast.guide.get("fight", mapped, square="6,2", **picks).url
