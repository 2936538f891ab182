"""Rows that no command wrote are judged by the rules, also where no form has a field for the value."""

import pytest

from campaigns.play.checking import checked
from characters.models import Character
from combat.models import Combatant, Encounter
from rules.core.refusal import Refusal
from tests.guidepost.limits.games import Game


def assert_refused(campaign, fight, row, change, cause):
    rows = type(row).objects.filter(pk=row.pk)
    rows.update(state=row.state | change)
    with pytest.raises(Refusal, match=cause):
        checked(campaign, fight)
    rows.update(state=row.state)


def test_easy_play(cast):
    fight = Encounter.objects.get(key=cast.start(map=True))
    bram, place = Character.objects.get(key=cast.bram), Combatant.objects.get(key=cast.bram)
    for row, change, cause in [
        (bram, {"talents": ["flight"]}, "There is no talent “flight”"),
        (bram, {"luck": 3}, "unknown field"),
        (bram, {"items": [{"id": "a", "kind": "tool"}]}, "“items” does not belong"),
        (bram, {"cover": True}, "“cover” does not belong"),
        (place, {"might": 4}, "“might” does not belong"),
        (fight.place, {"size": [12, 10], "tiles": {"north": {"kind": "wall"}}}, "tiles"),
        (fight.place, {"size": [5000, 5000]}, "size"),
        (fight, {"zones": [{"key": "nothing", "source": "nobody"}]}, "no such zone"),
    ]:
        assert_refused(cast.campaign, fight.key, row, change, cause)


def test_quickstart(db):
    game = Game("quickstart")
    hero = Character.objects.get(key=game.hero)
    foe = Combatant.objects.filter(encounter__key=game.fight, character=None).first()
    for row, change, cause in [
        (hero, {"vigor": ""}, "needs dice"),
        (hero, {"effects": [{"key": "duster"}]}, "no condition"),
        (hero, {"miscellaneous": {"charm": 1}}, "charm"),
        (hero, {"weapons": [{"key": "a", "name": "A", "limit": "weekly"}]}, "no limit"),
        (foe, {"effects": [{"key": "focus"}]}, "A foe cannot have"),
    ]:
        assert_refused(game.campaign, game.fight, row, change, cause)
