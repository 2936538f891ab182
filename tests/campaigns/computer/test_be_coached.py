import re

import pytest
from django.urls import reverse

from campaigns.models import User
from rules.registry import SYSTEMS
from tests.campaigns.computer.stepping import hand_over
from tests.places.dungeons import Delve


def lesson(person, route, key, **query):
    """The same, whether the page is opened or pushed."""
    found = re.findall(r'data-lesson="([\w-]+)"', person.get(route, key, **query).text)
    assert query or found == re.findall(r'data-lesson="([\w-]+)"', person.pushed(route, key))
    return "".join(found)


def coach(person, **fields):
    User.objects.filter(pk=person.user.pk).update(**{"coached": True} | fields)


def test_each_hint_in_a_place_goes_when_it_is_done_or_dismissed(cast):
    place, me = Delve(cast).key, cast.owner
    assert lesson(me, "place", place) == ""  # a person guides, and can teach them
    hand_over(cast.campaign)
    coach(cast.other, coached=False)
    assert (lesson(me, "place", place), lesson(cast.other, "place", place)) == ("move", "")

    assert me.send("walk", fight=place, hero=cast.wren, to="4,2").status_code == 403
    assert lesson(me, "place", place) == "move"
    me.send("walk", fight=place, hero=cast.bram, to="4,2")
    assert lesson(me, "place", place) == "check"
    me.post("hints", seen="check")
    assert lesson(me, "place", place) == ""
    me.do("damage", target=cast.bram, amount=3)
    assert lesson(me, "place", place) == "rest"

    me.post("hints", turn="off")
    assert lesson(me, "place", place) == ""
    me.post("hints", turn="on")
    assert lesson(me, "place", place) == "move"
    assert me.post("hints", seen="juggling").status_code == 422


def test_a_pool_point_is_taught_with_one_attack_only(cast):
    fight, me = cast.start(), cast.owner
    coach(me)
    foe = next(iter(cast.scene(fight).foes))
    assert lesson(me, "fight", fight) == lesson(me, "fight", fight, target=foe) == "attack"
    me.post("hints", seen="attack")
    assert (lesson(me, "fight", fight), lesson(me, "fight", fight, target=foe)) == ("", "pool")
    stamp = cast.scene(fight).fight.stamp
    me.send("act", fight=fight, by=cast.bram, ability="attack", target=foe, stamp=stamp, hint="pool")
    assert User.objects.get(pk=me.user.pk).hints_seen == ["attack", "pool"]


def test_a_first_time_guide_is_led_through_a_fight(cast):
    fight, guide = cast.start(), cast.guide
    coach(guide)
    coach(cast.owner)
    assert lesson(guide, "fight", fight) == ""
    guide.do("next-phase", fight)
    assert lesson(guide, "fight", fight) == "enemy-phase"
    foes = list(cast.scene(fight).foes)
    guide.do("act", fight, by=foes[0], ability="strike", target=cast.bram)
    assert lesson(cast.owner, "fight", fight) == "evasion"
    waiting = cast.campaign.waiting.get().value()
    cast.owner.post("answer", waiting.id, question=waiting.question.key, option="dodge")
    assert User.objects.get(pk=cast.owner.user.pk).hints_seen == ["evasion", "pool"]
    for foe in foes:
        guide.do("damage", fight, target=foe, amount=99)
        for row in cast.campaign.waiting.all():
            guide.post("drop", row.key)
    assert lesson(guide, "fight", fight) == "finish"


def test_an_attack_whose_target_has_fallen_offers_the_others(cast):
    fight = cast.start()
    foe = next(iter(cast.scene(fight).foes))
    cast.guide.do("damage", fight, target=foe, amount=99)
    assert 'id="targets"' in cast.owner.get("fight", fight, by=cast.bram, target=foe).text


@pytest.mark.django_db
@pytest.mark.parametrize("game", SYSTEMS.values(), ids=SYSTEMS)
def test_anyone_can_read_a_primer(client, game):
    assert game.primer.lead in client.get(reverse("primer", args=[game.key])).text
    assert sum(len(point.text) for point in game.primer.points) < 800  # one screen of a phone


def test_a_level_and_foes_in_sight_each_bring_their_hint(cast):
    place = Delve(cast).key
    coach(cast.owner, hints_seen=["move"])
    coach(cast.guide)
    cast.guide.do("award-xp", heroes=[cast.bram], amount=10)
    assert (lesson(cast.owner, "place", place), lesson(cast.guide, "place", place)) == ("level", "call-check")
    cast.guide.do("add-foes", place, tier="standard", at=(4, 2))
    assert lesson(cast.guide, "place", place) == "start-fight"
