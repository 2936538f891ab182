import pytest

from rules.core.refusal import Refusal
from rules.ground.boards import Tile
from rules.ground.regions import squares_of
from rules.places import fog
from rules.places.state import Look, Treasure
from tests.places.dungeons import EAST, WEST, Delve


def known(d):
    return squares_of(d.place.known)


def told(cast, outcome):
    return [line for entry in outcome.entries for line in entry.seen(guide=False)]


def been_to_the_crypt(cast, **fields):
    """And back, with the west door shut again."""
    d = Delve(cast, **fields)
    for door in (WEST, EAST):
        d.guide("set-door", door=door.id, state="open")
    for square in ((12, 2), (2, 2)):
        d.guide("place", target=cast.bram, to=square)
    d.guide("set-door", door=WEST.id, state="shut")
    return d


def test_remembered_ground_keeps_its_look_until_it_is_seen_again(cast):
    d = been_to_the_crypt(cast, treasures=[Treasure(at=(14, 1), minor=1)])
    remembered = fog.as_known(d.place)
    d.guide("set-door", door=EAST.id, state="shut")
    d.guide("clear-square", at=(14, 1), what="treasure")
    d.guide("set-exit", at=(14, 2))
    d.guide("paint", brush="minor", squares=[(11, 1)])
    d.guide("paint", brush="wall", squares=[(14, 3)])
    d.guide("draw", tool="wall", x=11, y=3, to_x=12, to_y=3)
    assert fog.as_known(d.place) == remembered
    assert len(d.place.come_unseen.walls) == 2
    d.guide("place", target=cast.bram, to=(12, 2))
    d.guide("place", target=cast.wren, to=(11, 3))
    now = fog.as_known(d.place)
    assert (now.door(EAST.id).state, now.treasures, len(now.exits)) == ("shut", [], 1)
    assert (now.tile((11, 1)), now.tile((14, 3)).kind) == (Tile(hazard="minor"), "wall")
    assert (11, 3, 12, 3) in now.walls
    assert d.place.come_unseen == Look()


def test_a_door_that_a_hero_opens_on_the_way_is_remembered_open(cast):
    d = been_to_the_crypt(cast)
    d.guide("leave-place", hero=cast.wren)
    d.bram("walk", to=(10, 1))
    assert d.at(cast.bram) == (10, 1)
    assert fog.as_known(d.place).door(WEST.id).state == "open"


def test_the_guide_reveals_and_hides_all_but_what_is_in_sight(cast):
    d = Delve(cast)
    hall = known(d)
    d.guide("reveal-squares", start=(15, 0), end=(13, 1))
    assert known(d) == hall | {(13, 1), (14, 1)}
    d.guide("reveal-squares", start=(0, 0), end=(13, 6), hide=True)
    assert known(d) == hall | {(14, 1)}
    with pytest.raises(Refusal, match="in sight"):
        d.guide("reveal-squares", start=(1, 1), end=(3, 3), hide=True)
    with pytest.raises(Refusal, match="off the map"):
        d.guide("reveal-squares", start=(1, 1), end=(10**9, 3))
    d.guide("reset-fog")
    assert known(d) == hall


def test_what_was_remembered_goes_with_its_squares(cast):
    d = been_to_the_crypt(cast, treasures=[Treasure(at=(14, 1), minor=1)])
    d.guide("clear-square", at=(14, 1), what="treasure")
    d.guide("reveal-squares", start=(14, 1), end=(14, 1), hide=True)
    assert fog.as_known(d.place).treasures == []


def test_a_foe_is_told_of_only_in_sight(cast):
    d = Delve(cast)
    d.guide("set-door", door=WEST.id, state="open")
    near, far = d.foes((5, 1)) + d.foes((14, 1))
    fight = d.guide("begin-fight", foes=[near, far]).created("fight")

    def lines(command, **fields):
        return [line.text for line in told(cast, d.guide(command, fight, **fields))]

    assert lines("damage", target=far, amount=1) == []
    assert lines("place", target=far, to=(14, 5)) == []
    assert lines("place", target=far, to=(5, 3)) == [
        f"The Guide puts {cast.scene(fight).foes[far].name} at F4."
    ]
    assert lines("place", target=near, to=(14, 1)) == ["Ghoul goes out of sight."]
    assert [token.id for token in cast.owner.table(fight).board.tokens if token.id in (near, far)] == [far]


def test_undoing_a_step_that_showed_new_ground_takes_it_out_of_the_players_history(cast):
    d = Delve(cast)
    d.bram("walk", to=(7, 2))
    assert "opens a door" in cast.other.pushed("history")
    d.undo()
    assert "opens a door" not in cast.other.pushed("history")
    assert "opens a door" in cast.guide.pushed("history")


def test_fog_on_an_encounter_s_own_map_keeps_the_count_of_its_foes(cast):
    fight = cast.start(map=True)
    foes = list(cast.scene(fight).foes)
    cast.guide.do("place", fight, target=foes[0], to=(cast.scene(fight).heroes[cast.bram].at[0], 5))
    cast.guide.do("edit-place", fight, name="Glade", fog=True, dark=True)
    seen = [token.id for token in cast.owner.table(fight).foes.tokens]
    assert 0 < len(seen) < len(foes)
    assert [each.foes for each in cast.owner.sees("fights")["started"]] == [0]
    assert [each.foes for each in cast.guide.sees("fights")["started"]] == [len(foes)]
