"""Values that came from no command: an edit in the admin, or a replay's cast."""

import pytest

from characters.models import Character
from combat.models import Combatant
from rules.replay.runner import replay
from tests.campaigns.admin.test_admin_edit import UNOFFERED, assert_one_entry, assert_refused
from tests.rules.quickstart.battles import gunman, mutant, scenario, thug
from tests.tools.forms import assert_pages_open


def test_the_admin_refuses_a_hero_that_the_rules_could_not_have_made(cast, admin):
    bram = Character.objects.get(key=cast.bram)
    shown = admin.shown(bram)
    for typed, cause in [
        ({"hp": 41}, "goes up to 40"),
        ({"hp": -1}, "is unconscious"),
        ({"pregen": "wizard"}, UNOFFERED),
        ({"fortune": 5}, "Fortune goes from 0 to 4"),
        ({"vigor": "lots"}, "not dice notation"),
        ({"effects-0-key": "duster"}, UNOFFERED),
        ({"weapons-0-damage": "lots"}, "not dice notation"),
        ({"weapons-0-limit": "weekly"}, UNOFFERED),
    ]:
        assert_refused(admin, bram, typed, cause, shown)


def test_sound_edits_enter_the_history_and_every_page_still_opens(cast, admin):
    fight = cast.start(map=True)
    wren, foe = Character.objects.get(key=cast.wren), Combatant.objects.get(name="Dust Raider 1")
    assert_one_entry(cast, admin, wren, {"hp": 7, "mutations": ["rock-skin"]})
    assert_refused(admin, foe, {"effects-0-key": "focus"}, UNOFFERED)
    assert_one_entry(cast, admin, foe, {"armor": 9, "weapons-0-remove": "on"})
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
