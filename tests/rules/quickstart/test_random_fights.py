"""What must hold through any fight. Each seed is one fight, so a failure can be played again."""

import random

import pytest

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import storage, undo
from rules.core import records
from rules.core.commands import GUIDE
from rules.core.waiting import scene_with
from rules.ground.positions import present, walled
from rules.quickstart.fight.battle import Finish, Start
from rules.quickstart.fight.turns import current
from rules.views import secrecy
from tests.campaigns.play import test_random_play as site
from tests.random_fights import Twins, look_at, play_among_walls
from tests.rules.easyplay.random_play import Send, beaten, sender_for
from tests.rules.quickstart.random_play import RandomPlayer, random_draft, random_state
from tests.tools.reading import last, stored

SEEDS = range(6)
IDLE_MOVES = 60  # before the players start to fight in earnest
MOST_MOVES = 900


def look_at_pages(table, rng):
    system, scene = table.state.system, table.scene()
    hero, draft = rng.choice(list(scene.heroes.values())), random_draft(rng, scene)
    look_at(system.views.sheet(scene, hero, draft))
    look_at(system.views.table(scene, guide=True))
    look_at(system.views.controls(scene, GUIDE, draft, None))
    assert records.records_of(scene) == table.state.records
    secrecy.mask(scene)
    sender = sender_for(scene, hero.id)
    look_at(
        system.views.controls(
            scene, sender, system.views.tap(scene, sender, draft | {"square": "3,3"}, None), None
        )
    )


def check_scene(table):
    scene = table.scene()
    table.state.system.validate(scene)
    standing = [figure.at for figure in scene.combatants() if figure.at and present(figure)]
    assert len(set(standing)) == len(standing)
    assert not any(walled(scene, square) for square in standing)
    for figure in scene.combatants():
        assert figure is current(scene) or not (figure.turn.standard or figure.turn.secondary)
        assert all(effect.whose in (None, *scene.party, *scene.foes) for effect in figure.effects)
    return scene


def play_out(seed, mapped):
    """Returns the last scene."""
    rng = random.Random(seed)
    twins, player = Twins(random_state(rng, mapped), seed), RandomPlayer(rng)
    table, move = twins.table, Send(Start(perception_dc=10))
    for number in range(MOST_MOVES):
        twins.play(number, move)
        scene = check_scene(table)
        if scene.fight.status == "ended":
            return scene
        if number % 6 == 0:
            look_at_pages(table, rng)
        player.earnest, waiting = number >= IDLE_MOVES or beaten(scene), list(table.waiting.values())
        move = Send(Finish()) if beaten(scene) and not waiting else player.next_move(scene, waiting)
    pytest.fail(f"The fight is stuck after {MOST_MOVES} moves.")


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight_keeps_the_rules_and_comes_to_an_end(seed, mapped):
    scene = play_out(seed + 1000 * mapped, mapped)
    assert {each.key for hero in scene.heroes.values() for each in hero.effects} <= {"burnt-out"}


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
def test_on_the_site_any_step_can_be_undone_and_redone_and_any_page_drawn(cast, seeded, mapped):
    rng, seat = random.Random(mapped), Seat(cast.guide.membership)
    opening, first, player = stored(cast), last(cast), RandomPlayer(rng)
    fight, undone = cast.start(map=mapped), 0
    for number in range(22):
        loaded = storage.load(Campaign.objects.get(pk=cast.campaign.pk), fight)
        waiting = [row.value() for row in loaded.waiting]
        scene, before = scene_with(loaded.state, waiting), stored(cast)
        person = cast.guide if number % 8 else cast.owner
        assert number % 4 or person.get("fight", fight, **random_draft(rng, scene)).status_code == 200
        move = player.next_move(scene, waiting)
        entries, after = site.carry_out(cast, fight, move), stored(cast)
        if entries:
            undo.undo(seat, last(cast).key)
            assert stored(cast) == before, move
            undo.redo(seat, entries[0].key)
            undone += 1
        assert stored(cast) == (after if entries else before), move
    assert undone > 10
    while (entry := last(cast)) != first:
        undo.undo(seat, entry.key)
    assert (stored(cast), cast.campaign.waiting.count()) == (opening, 0)


@pytest.mark.parametrize("seed", range(3))
def test_nobody_passes_or_shoots_through_a_wall(seed):
    rng = random.Random(seed)
    state, player = random_state(rng, mapped=True), RandomPlayer(rng)
    assert play_among_walls(rng, state, player, Start(perception_dc=10), check_scene) == {"step", "shot"}
