"""With no Guide to read its notes. The party is put in each area, since walking is tested elsewhere."""

import pytest

from campaigns.members.seats import ComputerSeat
from campaigns.models import Membership
from campaigns.play import table
from library import generating
from rules.easyplay.adventures.tables import tables_of
from rules.easyplay.fight.turns import NextPhase
from rules.easyplay.heroes.inventory import AddItem
from rules.places.arriving import OpenPlace
from rules.places.fighting import BeginFight
from rules.places.stocking import DismissFoes
from rules.talks import standing
from rules.talks.commands import Choose, EndAdventure, OpenTalk
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.library.test_go_on_to_the_next_adventure import go_on, here

pytestmark = pytest.mark.django_db


def high(sides):
    return sides


@pytest.fixture
def party(cast, monkeypatch):
    generate = generating.adventure
    monkeypatch.setattr(generating, "adventure", lambda game, order, _: generate(game, order, order.level))
    hand_over(cast.campaign)
    return cast


def do(party, command, fight=None):
    seat = ComputerSeat(Membership(campaign=party.campaign))
    table.submit(seat, command, fight=fight or party.hero(party.bram).place, die=high)
    while row := party.campaign.waiting.first():  # an offer to spend a point
        question = row.value().question
        table.answer(seat, row.key, question.key, question.options[0].key, die=high)


def take_each_first_choice(party, area):
    do(party, OpenPlace(at=min(area.squares)))
    told = let_it_play(party.campaign)
    while (talk := standing.open_talk(scene := here(party))) and not standing.has_ended(scene):
        do(party, Choose(hero=party.bram, talk=talk.key, choice=standing.choices(scene, talk)[0].label))
        told += let_it_play(party.campaign)
    return told


def test_what_the_party_finds_lets_it_win_without_a_blow(party):
    go_on(party.owner)
    assert "The pay is a Minor Tag each." in let_it_play(party.campaign)
    do(party, Choose(hero=party.bram, talk="rolled-opening", choice="Take the job"))
    scene = here(party)
    parts = {area.rolled.part: area for area in scene.place.areas}
    for foe in standing.foes_in(scene, parts["fight"].number):
        do(party, DismissFoes(foes=(foe.id,)))
    for area in scene.place.areas:
        told = take_each_first_choice(party, area)
    scene = here(party)
    assert "pays as promised" in told
    assert {"weakness", "truth", "spared"} <= set(scene.place.story.remembered)
    assert {door.key for door in scene.place.doors if door.key} <= {item.name for item in scene.stash}
    assert party.other.url("next-adventure") in party.other.get("place", scene.place.id).text
    assert (scene.heroes[party.wren].xp, party.campaign.encounters.count()) == (10, 0)


def test_an_old_key_does_not_open_the_same_site_again(party):
    keys = [site.key for site in tables_of("fantasy").sites.values()]
    for key in keys:
        do(party, AddItem(kind="other", name=key))
    go_on(party.owner)
    scene = here(party)
    (lock,) = {door.key for door in scene.place.doors if door.key}
    assert {item.name for item in scene.stash} == set(keys) - {lock}


def test_the_weakness_can_be_played_on_only_once_it_is_known(party):
    go_on(party.owner)
    scene = here(party)
    (talk,) = [each for each in scene.place.talks if each.when == "fight"]
    assert "Play on the weakness" not in [each.label for each in standing.choices(scene, talk)]
    (clue,) = [t for t in scene.place.talks if any("weakness" in each.remember for each in t.outcomes())]
    do(party, OpenTalk(talk=clue.key))
    for reply in clue.choices:
        do(party, Choose(hero=party.bram, talk=clue.key, choice=reply.label))
    boss = standing.speaker(scene, talk)
    do(party, OpenPlace(at=boss.at))
    do(party, BeginFight(foes=(boss.id,)))
    fight = here(party).place.fight
    while party.scene(fight).fight.phase == "enemy":
        do(party, NextPhase(), fight)
    do(party, OpenTalk(talk=talk.key), fight)
    do(party, Choose(hero=party.bram, talk=talk.key, choice="Play on the weakness"), fight)
    assert "stunned" in [effect.key for effect in party.scene(fight).foes[boss.id].effects]


def test_a_career_takes_an_adventure_to_a_level_and_goes_on_at_the_last(party):
    for level in range(1, 9):
        assert ("is the last" in party.owner.get("next-adventure").text) == (level == 8)
        go_on(party.owner)
        scene = here(party)
        assert scene.place.areas[0].rolled.level == level
        do(party, EndAdventure())
        assert (here(party).place.story.ending[-1].title == "Level 8") == (level == 7)
    assert (party.hero(party.bram).xp, party.campaign.packs.count()) == (70, 0)
