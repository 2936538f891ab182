"""Values that came from no command: an edit in the admin, or a replay's cast."""

import pytest

from characters.models import Character
from combat.models import Combatant
from rules.replay.runner import replay
from tests.campaigns.admin.test_admin_edit import assert_one_entry, assert_refused, state
from tests.rules.quickstart.battles import gunman, mutant, scenario, thug
from tests.tools.forms import assert_pages_open


def test_the_admin_refuses_a_hero_that_the_rules_could_not_have_made(cast, admin):
    bram = Character.objects.get(key=cast.bram)
    shown = admin.shown(bram)
    for typed, cause in [
        ({"hp": 41}, "goes up to 40"),
        ({"hp": -1}, "is unconscious"),
        ({"state": state(bram, pregen="wizard")}, "no character"),
        ({"state": state(bram, fortune=5)}, "Fortune goes from 0 to 4"),
        ({"state": state(bram, vigor="")}, "needs dice"),
        ({"state": state(bram, mutations=["rock-skin"])}, "cannot have the mutation"),
        ({"state": state(bram, effects=[{"key": "duster"}])}, "no condition"),
        ({"state": state(bram, miscellaneous={"charm": 1})}, "charm"),
        ({"state": state(bram, weapons=[{"key": "a", "name": "A", "damage": "lots"}])}, "not dice notation"),
        ({"state": state(bram, weapons=[{"key": "a", "name": "A", "limit": "weekly"}])}, "no limit"),
    ]:
        assert_refused(admin, bram, typed, cause, shown)


def test_sound_edits_enter_the_history_and_every_page_still_opens(cast, admin):
    fight = cast.start(map=True)
    wren, foe = Character.objects.get(key=cast.wren), Combatant.objects.get(name="Dust Raider 1")
    assert_one_entry(cast, admin, wren, {"hp": 7, "state": state(wren, mutations=["rock-skin"])})
    assert_refused(admin, foe, {"state": state(foe, effects=[{"key": "focus"}])}, "A foe cannot have")
    assert_one_entry(cast, admin, foe, {"state": state(foe, armor=9, weapons=[])})
    assert (cast.hero(cast.wren).hp, cast.scene(fight).foes[foe.key].armor) == (7, 9)
    assert_pages_open(cast)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"ada": {"pregen": "wizard"}}, "no character"),
        ({"ada": gunman(hp=41)}, "goes up to 40"),
        ({"ada": gunman(endurance=4)}, "0 to 3"),
        ({"ada": gunman(posture="flying")}, "posture"),
        ({"ada": mutant(mutations=["granite-skin"])}, "cannot have"),
        ({"foe": thug(damage="d1")}, "sides"),
        ({"foe": {"kind": "dragon"}}, "no stat block"),
        ({"foe": {"reflex": 3}}, "max_hp"),
        ({"options": {"expose_on": "always"}}, "expose_on"),
    ],
)
def test_an_illegal_cast_is_refused(parts, cause):
    assert cause in replay(scenario(**parts))["refused"]
