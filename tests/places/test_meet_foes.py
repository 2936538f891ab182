import pytest
from msgspec.structs import replace

from campaigns.members.seats import Seat
from campaigns.play import storage, table
from rules.core.refusal import Refusal
from tests.cast import Person
from tests.factories import CampaignFactory, MembershipFactory
from tests.places.dungeons import EAST, SECRET, WEST, Delve, dungeon

pytestmark = pytest.mark.django_db


def at_the_crypt(cast, **fields):
    d = Delve(cast)
    d.foes((14, 5))
    (foe,) = d.foes((14, 2), **fields)
    d.guide("lead", hero=cast.bram)
    d.bram("walk", to=(6, 2))
    return d, foe, d.bram("walk", to=(10, 2))


def test_an_aware_foe_stops_everyone_and_is_numbered_as_it_is_met(cast):
    d, _, told = at_the_crypt(cast)
    assert told.endswith("Bram opens a door. The party meets Ghoul 1.")
    assert (d.place.frozen, d.at(cast.bram)) == (True, (9, 2))
    for person in (cast.guide, cast.owner):
        assert 'data-focus="14,2 9,2' in person.pushed("place", d.key)
    d.guide("freeze")
    d.bram("walk", to=(11, 2))
    assert (d.place.frozen, d.at(cast.bram)) == (False, (11, 2))


@pytest.mark.parametrize(("faces", "noticed"), [((20, 20, 20, 20), False), ((1, 1), True)])
def test_unaware_foes_are_passed_with_one_hide_check_each(cast, faces, noticed):
    d, foe, told = at_the_crypt(cast, unaware=True)
    assert ("is not noticed" in told, d.place.frozen) == (True, False)
    d.wren("follow")
    assert "an Agility check" in d.bram("walk", *faces, to=(12, 1))
    assert (d.place.frozen, d.scene.foes[foe].unaware) == (noticed, not noticed)
    if not noticed:
        assert "check" not in d.bram("walk", to=(13, 1))


def test_a_fight_starts_where_everyone_stands_and_leaves_the_place_as_it_ends(cast):
    d, foe, _ = at_the_crypt(cast)
    before = d.scene
    assert cast.guide.sees("place", d.key)["key"].at_issue == [foe]
    fight = d.guide("begin-fight", foes=[foe]).created("fight")
    scene = cast.scene(fight)
    assert (scene.fight.status, list(scene.foes), len(scene.residents)) == ("running", [foe], 1)
    assert [each.at for each in scene.combatants()] == [
        each.at for each in (*before.fighters(), before.foes[foe])
    ]
    assert cast.owner.get("place", d.key).url == cast.owner.url("fight", fight)
    with pytest.raises(Refusal, match="A fight is under way"):
        d.bram("walk", to=(1, 1))
    key = d.undo()
    assert (d.place, d.scene.foes) == (before.place, before.foes)
    assert cast.guide.post("redo", key).status_code == 200
    d.guide("place", fight, target=cast.bram, to=(13, 2))
    d.guide("damage", fight, target=foe, amount=99)
    d.guide("finish", fight)
    assert (d.at(cast.bram), d.scene.foes[foe].status, d.place.fight) == ((13, 2), "down", "")
    assert "Explore The Crypt" in cast.owner.pushed("fight", fight)
    d.undo()
    assert (cast.scene(fight).fight.status, len(cast.scene(fight).residents)) == ("running", 1)


def test_an_open_page_leaves_an_ended_fight_once_someone_plays_on(cast):
    def revision():
        cast.campaign.refresh_from_db()
        return cast.campaign.revision

    def refreshed(held):
        return cast.other.client.get(cast.other.url("fight", fight), headers={"X-Revision": str(held)})

    d, foe, _ = at_the_crypt(cast)
    fight = d.guide("begin-fight", foes=[foe]).created("fight")
    d.guide("damage", fight, target=foe, amount=99)
    d.guide("finish", fight)
    at_the_end = revision()
    d.foes((10, 5))  # in secret
    assert "The fight is over" in refreshed(at_the_end).text
    d.bram("walk", to=(8, 2))
    assert refreshed(at_the_end).url == cast.other.url("place", d.key)

    assert "The fight is over" in cast.other.get("fight", fight).text
    looked_up = revision()
    d.bram("walk", to=(7, 2))
    assert "The fight is over" in refreshed(looked_up).text


def test_whoever_looks_on_at_a_fight_has_a_foe_in_the_window(cast):
    d, foe, _ = at_the_crypt(cast)
    (unseen,) = d.foes((10, 4))
    fight = d.fight([foe, unseen], 10, 19, 1)
    assert 'data-focus="9,2 10,4"' in cast.guide.pushed("fight", fight)
    assert 'data-focus="8,2 14,2 8,2"' in cast.other.pushed("fight", fight)


def test_only_a_players_hero_who_is_missing_from_a_fight_gets_a_button(cast):
    d, foe, _ = at_the_crypt(cast)
    cast.campaign.characters.filter(key=cast.guide.build("Rook", "breaker")).update(player=None)
    cast.seat("player").build("Hollis", "breaker")
    fight = d.fight([foe], 1, 19, 19)
    page = cast.guide.get("fight", fight).text
    assert [each in page for each in ("Add Rook", "Add Hollis", "Add heroes")] == [False, True, True]


def test_foes_from_elsewhere_join_when_called_or_seen(cast):
    d, foe, _ = at_the_crypt(cast)
    (called,) = d.foes((10, 5))
    fight = d.guide("begin-fight", foes=[foe]).created("fight")
    d.guide("call-foes", fight, foes=[called])
    d.guide("set-door", fight, door=SECRET.id, state="open")
    assert len(cast.scene(fight).foes) == 2
    d.guide("place", fight, target=cast.bram, to=(12, 4))
    scene = cast.scene(fight)
    assert (len(scene.foes), scene.residents) == (3, {})
    assert len({each.name for each in scene.foes.values()}) == 3


def test_in_a_fight_a_lock_takes_the_action_and_a_door_a_pace(cast):
    d = Delve(cast, start=(5, 2), doors=(replace(WEST, state="locked", tried=True), EAST))
    (foe,) = d.foes((1, 1))
    fight = d.guide("begin-fight", foes=[foe]).created("fight")
    while not cast.scene(fight).heroes[cast.bram].turn.open:
        d.guide("next-phase", fight)
    assert "Force it" in cast.owner.pushed("fight", fight)
    d.bram("break-lock", 20, fight=fight, door=WEST.id, how="force")
    page = cast.owner.pushed("fight", fight)
    assert page.index('id="more-actions"') < page.index("Shut the door")
    d.bram("shut-door", fight=fight, door=WEST.id)
    d.bram("open-door", fight=fight, door=WEST.id)  # nothing to a Breacher
    turn = cast.scene(fight).heroes[cast.bram].turn
    assert (turn.actions, turn.walked) == (0, 1)


@pytest.mark.parametrize("system", ["quickstart", "intrepid"])
def test_in_the_other_games_the_guide_calls_the_check(system):
    campaign = CampaignFactory(system=system)
    member = MembershipFactory(campaign=campaign, role="guide")
    guide, seat = Person(campaign, member.user, member), Seat(member)
    scene = storage.load(campaign).state.scene()
    hero = table.submit(seat, campaign.rules.ready_hero(scene, lambda sides: 1)).created("hero")
    key = dungeon(campaign, doors=(replace(WEST, state="locked"),))
    kind = campaign.rules.commands["add-foes"].hints(scene, None, {}).get("kind")
    guide.do("add-foes", key, at=(14, 2), **{"kind": kind.initial} if kind else {})
    guide.do("open-place", key)
    guide.do("walk", key, hero=hero, to=(9, 2))
    assert "Force it" in guide.get("place", key, by=hero).text
    guide.do("break-lock", key, hero=hero, door=WEST.id, how="force")
    row = campaign.waiting.get()
    table.answer(seat, row.key, row.value().question.key, "failed")
    (foe,) = guide.sees("place", key)["key"].at_issue
    assert guide.get("place", key, by=foe).status_code == 200
    fight = guide.do("begin-fight", key, foes=[foe]).created("fight")
    assert guide.get("place", key).url == guide.url("fight", fight)
    if system == "intrepid":  # its terms come first, so it can be called off
        guide.do("discard-fight", fight)
    else:
        guide.do("finish", fight)
    assert guide.sees("place", key)["key"].at_issue == [foe]


def test_the_guide_changes_a_door_from_the_fight_s_page_too(cast):
    d, foe, _ = at_the_crypt(cast)
    fight = d.guide("begin-fight", foes=[foe]).created("fight")
    for person, offered in ((cast.guide, True), (cast.owner, False)):
        tapped = person.get("fight", fight, square="6,2", doorway=WEST.id).url
        assert ("Portcullis" in person.client.get(f"{tapped}&door={WEST.id}").text) is offered
