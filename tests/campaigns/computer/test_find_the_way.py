"""What a place's dock does for a player who has no Guide to ask."""

import pytest

from rules.easyplay.views import buttons as actions
from rules.ground.boards import Door
from rules.places.state import Exit, Treasure
from rules.talks.state import Goal, Reply, Talk
from rules.views import secrecy
from rules.views.exploits import exploits
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.cast import Cast
from tests.places.dungeons import EAST, SECRET, WEST, Delve

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def alone(**fields):
    d = Delve(Cast(), **fields)
    hand_over(d.cast.campaign)
    return d


def buttons(d, label):
    secrecy.mask(known := d.scene)
    return [each for each in exploits(known, d.cast.bram) if each.label == label]


def press_on(d, most=8):
    said = []
    while len(said) < most and (found := buttons(d, "Press on")):
        said.append(found[0].detail)
        d.bram("walk", to=found[0].command.to)
    return said


def test_pressing_on_explores_all_but_what_is_secret():
    d = alone()
    said = press_on(d)
    assert (said[0], len(said) < 8) == ("Unexplored: right", True)
    assert [area.seen for area in d.place.areas] == [True, True, False]


def test_pressing_on_goes_back_for_a_key_and_then_to_its_door():
    door = Door(EAST.line, state="locked", key="A brass key")
    d = alone(doors=(WEST, door, SECRET), treasures=[Treasure(at=(1, 1), items=door.key)])
    d.bram("walk", to=(6, 2))
    assert "locked" in d.bram("walk", to=(10, 2))
    assert press_on(d, 1) == ["Treasure: left"]
    d.bram("take-treasure", at=(1, 1))
    assert (press_on(d, 1), d.place.areas[1].seen) == (["To a locked door"], True)


def test_pressing_on_stops_short_of_a_known_trap():
    d = alone(doors=(EAST, SECRET), traps=[(7, 2)])
    d.bram("walk", to=(4, 2))
    d.bram("search", 20)
    assert press_on(d, 2) == ["Unexplored: right", "Through a hazard"]


def test_pressing_on_takes_in_a_rooms_treasure_before_it_leaves():
    d = Delve(Cast(), treasures=[Treasure(at=(5, 1), minor=1)])
    d.guide("edit-area", area=1, read_aloud="It is damp.")
    d.guide("tell-area", area=1)
    hand_over(d.cast.campaign)
    assert press_on(d, 1) == ["Treasure: right"]


def test_pressing_on_steps_into_a_room_that_was_seen_from_outside():
    d = Delve(Cast(), doors=())
    d.guide("edit-area", area=2, name="Crypt", read_aloud="It is damp.")
    d.guide("tell-area", area=2)
    hand_over(d.cast.campaign)
    assert (press_on(d)[0], d.place.areas[1].entered) == ("Crypt: right", True)


def test_pressing_on_leads_a_beaten_party_back_to_its_goal():
    d = Delve(Cast(), doors=(SECRET,), goal=Goal(text="Lay it to rest.", foe="Ghoul"))
    for square in ((12, 2), (2, 2)):
        d.bram("walk", to=square)
    d.foes((14, 1))
    d.guide("edit-area", area=2, read_aloud="It is damp.")
    d.guide("tell-area", area=2)
    hand_over(d.cast.campaign)
    assert press_on(d, 1) == ["Your goal: right"]
    assert d.place.frozen  # by the sight of it


def test_a_way_out_that_leads_nowhere_is_not_offered():
    d = alone(exits=[Exit(at=(2, 2), name="Lane"), Exit(at=(1, 1), name="Stairs", to="cellar")])
    assert [way.label for way in d.cast.owner.sees("place", d.key)["hero"].ways_out] == ["Stairs"]


def test_players_read_the_goal_only_when_the_computer_guides():
    d = Delve(Cast(), goal=Goal(text="Find the bell.", area=3))
    assert "Find the bell." not in d.cast.owner.pushed("place", d.key)
    hand_over(d.cast.campaign)
    assert "Find the bell." in d.cast.owner.get("place", d.key).content.decode()


def test_a_salve_that_is_found_is_one_tap_from_use():
    d = Delve(Cast(), treasures=[Treasure(at=(2, 2), items="Healing Salve, A brass key")])
    d.guide("damage", target=d.cast.bram, amount=6)
    hand_over(d.cast.campaign)
    assert not buttons(d, "Healing Salve")
    d.bram("take-treasure", at=(2, 2))
    assert [item.name for item in d.scene.stash] == ["A brass key"]
    (button,) = buttons(d, "Healing Salve")
    assert buttons(d, "Short Breather")[0].detail == "+6 HP · Foes: 1 in 6"
    before = d.scene.heroes[d.cast.bram].hp
    d.cast.owner.do(
        "act",
        d.key,
        **{name: getattr(button.command, name) for name in ("by", "ability", "target", "choice")},
    )
    assert d.scene.heroes[d.cast.bram].hp == before + 5


def test_a_salve_comes_out_of_the_fold_once_the_hero_is_badly_hurt(cast):
    holder = cast.campaign.characters.get(key=cast.bram)
    cast.campaign.items.create(key="salve", holder=holder, kind="healing-salve", ready=True)
    groups = []
    for damage in (1, holder.hp // 2):
        cast.guide.do("damage", target=cast.bram, amount=damage)
        scene = cast.scene()
        groups += [b.group for b in actions.buttons(scene, scene.hero(cast.bram)) if b.key == "healing-salve"]
    assert groups == ["special", "urgent"]


def test_a_rooms_choices_come_under_its_own_words_and_not_those_of_the_room_ahead():
    d = Delve(
        Cast(), doors=(), talks=(Talk(key="well", when="area", area=1, choices=(Reply(label="Drink"),)),)
    )
    for area, words in ((1, "A well."), (2, "A crypt.")):
        d.guide("edit-area", area=area, read_aloud=words)
    hand_over(d.cast.campaign)
    let_it_play(d.cast.campaign)
    assert (d.place.story.open, [each.area for each in d.place.story.said]) == (["well"], [2, 1])
    d.bram("leave-talk", talk="well")
    d.bram("resume-talk", talk="well")
    assert [each.area for each in d.place.story.said] == [1]


@pytest.mark.parametrize(("area", "stay"), [(1, False), (2, True)])
def test_a_rooms_words_stay_up_in_a_fight_only_if_foes_are_there(area, stay):
    d = Delve(Cast(), doors=())
    foes = d.foes((11, 2))
    d.guide("edit-area", area=area, read_aloud="It is damp.")
    d.guide("tell-area", area=area)
    fight = d.guide("begin-fight", foes=foes).created("fight")
    assert ('class="aloud">It is damp.' in d.cast.owner.pushed("fight", fight)) == stay


def test_a_lost_fight_says_so_and_what_comes_next():
    d = Delve(Cast(), doors=())
    fight = d.guide("begin-fight", foes=d.foes((4, 2))).created("fight")
    for hero in (d.cast.bram, d.cast.wren):
        d.guide("damage", fight, target=hero, amount=99)
    hand_over(d.cast.campaign)
    let_it_play(d.cast.campaign)
    assert "Nothing is won" in d.cast.owner.pushed("fight", fight)
