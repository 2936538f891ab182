import pytest
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.places.state import Treasure
from tests.places.dungeons import EAST, SECRET, WEST, Delve

pytestmark = pytest.mark.django_db


def at_the_lock(cast, **lock):
    d = Delve(cast, doors=(replace(WEST, state="locked", **lock), EAST, SECRET))
    assert "Pick the lock" not in cast.owner.pushed("place", d.key)
    return d, d.bram("walk", to=(9, 2))


def test_a_lock_is_found_by_trying_it_and_is_picked_with_agility(cast):
    d, told = at_the_lock(cast)
    assert told.endswith("It is locked.")
    assert "Pick the lock" in cast.owner.pushed("place", d.key)
    assert (
        d.bram("break-lock", 13, door=WEST.id, how="pick")
        == "Bram passes an Agility check. Bram picks the lock."
    )
    assert (d.place.door(WEST.id).state, cast.campaign.waiting.count()) == ("open", 0)


def test_a_failure_opens_it_too_with_a_complication_such_as_an_alarm(cast):
    d, _ = at_the_lock(cast)
    (near,), (far,) = d.foes((14, 1), unaware=True), d.foes((14, 5), unaware=True)
    assert "fails an Agility check" in d.bram("break-lock", 12, 3, door=WEST.id, how="pick")
    assert d.place.door(WEST.id).state == "open"
    d.rule("alarm")
    assert [d.scene.foes[each].unaware for each in (near, far)] == [False, True]


@pytest.mark.parametrize(("wanderers", "ambushers"), [(0, 2), (3, 3)])
def test_an_ambush_comes_in_out_of_sight_and_is_what_the_fight_starts_with(cast, wanderers, ambushers):
    d, _ = at_the_lock(cast)
    if wanderers:
        d.foes(number=wanderers)
    d.bram("break-lock", 1, 15, door=WEST.id, how="pick")
    d.rule("ambush")
    squares = {foe.at for foe in d.scene.foes.values()}
    assert (len(squares), d.place.frozen) == (ambushers, True)
    assert (10, 2) in squares
    assert len(cast.guide.sees("place", d.key)["key"].at_issue) == ambushers


@pytest.mark.parametrize(("how", "unaware"), [("force", False), ("pick", True)])
def test_forcing_is_loud(cast, how, unaware):
    d = Delve(cast, doors=(WEST, replace(EAST, state="locked"), SECRET))
    (foe,) = d.foes((10, 1), unaware=True)
    d.bram("walk", to=(6, 2))
    d.bram("walk", to=(10, 2))
    d.bram("break-lock", 20, door=EAST.id, how=how)
    assert d.scene.foes[foe].unaware is unaware


def test_a_lock_that_is_not_simple_opens_to_its_key_alone(cast):
    d, _ = at_the_lock(cast, key="Bone key", simple=False)
    with pytest.raises(Refusal, match="no simple lock"):
        d.bram("break-lock", door=WEST.id, how="force")
    d.guide("set-treasure", at=(5, 1), name="an urn", minor=2, items="bone KEY")
    assert d.bram("take-treasure", at=(5, 1)).startswith("Bram loots an urn. 2 Minor Tags")
    assert (d.place.treasures, len(d.scene.tags)) == ([], 2)
    assert d.bram("open-door", door=WEST.id) == "Bram unlocks a door with Bone key."


def test_a_treasure_holds_several_of_an_item_each_with_its_rules(cast):
    d = Delve(cast)
    d.guide("set-treasure", at=(2, 1), items="2 x Healing Salve, Rope ×2, 4x4 Truck, 500 x Nail")
    d.bram("take-treasure", at=(2, 1))
    found = sorted(item.name or item.kind for item in d.scene.stash)
    assert found == ["4x4 Truck", "500 x Nail", "Rope", "Rope", *["healing-salve"] * 2]


def test_a_skeleton_key_is_used_up_for_advantage(cast):
    d, _ = at_the_lock(cast)
    cast.guide.do("add-item", holder=cast.bram, kind="skeleton-key")
    assert "passes" in d.bram("break-lock", 1, 19, door=WEST.id, how="pick", way="skeleton-key")
    assert "skeleton-key" not in [item.kind for item in cast.hero(cast.bram).items]


def test_a_saboteur_needs_no_roll(cast):
    cast.bram = cast.owner.build("Nim", "saboteur")
    d, _ = at_the_lock(cast)
    assert d.bram("break-lock", 1, door=WEST.id, how="pick") == "Nim uses Saboteur. Nim picks the lock."


def test_a_trap_springs_once_and_ends_the_walk(cast):
    d = Delve(cast, traps=[(7, 2)])
    d.bram("walk", to=(6, 2))
    assert "Bram springs a trap. Bram takes 6 damage." in d.bram("walk", to=(9, 2))
    assert (d.at(cast.bram), d.place.tiles) == ((7, 2), {})


@pytest.mark.parametrize(("face", "hp"), [(20, 23), (1, 17)])
def test_a_found_trap_is_disarmed_or_goes_off(cast, face, hp):
    d = Delve(cast, traps=[(3, 3)])
    with pytest.raises(Refusal, match="No trap that you know of"):
        d.bram("disarm", at=(3, 3))
    assert "finds a trap at D4" in d.bram("search", 20)
    d.bram("disarm", face, at=(3, 3))
    assert (cast.hero(cast.bram).hp, d.place.tiles) == (hp, {})


def test_a_walk_goes_round_a_known_trap(cast):
    d = Delve(cast, traps=[(4, 2)])
    d.bram("search", 20)
    d.bram("walk", to=(5, 2))
    assert (d.at(cast.bram), cast.hero(cast.bram).hp) == ((5, 2), 23)


def test_a_search_covers_three_paces_once_for_each_hero_and_fails_forward(cast):
    hoards = [Treasure(at=at, minor=1, hidden=True) for at in ((14, 3), (10, 1), (12, 5))]
    d = Delve(cast, start=(14, 1), treasures=hoards)
    told = d.bram("search", 1)
    assert ("fails a Will check" in told, "finds a secret door" in told) == (True, True)
    assert [each.hidden for each in d.place.treasures] == [False, True, True]  # too far, and behind a wall
    assert cast.campaign.waiting.get().value().question.prompt == "What goes wrong?"
    with pytest.raises(Refusal, match="has searched here already"):
        d.bram("search")


def test_a_search_of_nothing_is_rolled_all_the_same_and_costs_nothing(cast):
    d = Delve(cast)
    assert d.bram("search", 1) == "Bram fails a Will check. Bram searches, and finds nothing."
    assert not cast.campaign.waiting.exists()


def test_prowler_s_eye_searches_with_advantage_for_a_point(cast):
    d = Delve(cast, traps=[(3, 3)])
    with pytest.raises(Refusal, match="not one of the ways"):
        d.bram("search", way="prowlers-eye")
    cast.guide.do("correct-talents", hero=cast.bram, talents=["prowlers-eye"])
    before = cast.hero(cast.bram).rp
    assert "passes a Will check" in d.bram("search", 1, 19, way="prowlers-eye")
    assert cast.hero(cast.bram).rp == before - 1
