"""Where places meet sheets, recaps, templates and the other games."""

import pytest
from django.utils import timezone
from msgspec.structs import replace

from campaigns.members.seats import Seat
from campaigns.play import storage, table
from journal.recaps.battles import Battle
from rules.core.refusal import Refusal
from rules.ground.grid import distance
from rules.homebrew.templates import Clone
from tests.cast import Person
from tests.factories import CampaignFactory, MembershipFactory
from tests.places.dungeons import WEST, Delve, dungeon

pytestmark = pytest.mark.django_db


def half_seen(cast):
    """A fight with one Ghoul beside the party, and one in the vault."""
    d = Delve(cast)
    foes = d.foes((4, 1)) + d.foes((14, 5))
    return d, d.guide("begin-fight", foes=foes).created("fight")


def test_a_recap_leaves_out_the_foes_that_nobody_saw(cast):
    _, fight = half_seen(cast)
    battle = Battle.of(cast.campaign, fight, timezone.now())
    assert battle.outcome() == ["The fight against Ghoul is still undecided."]


def test_a_copy_of_a_fight_keeps_its_fog_and_numbers_its_foes(cast):
    d, fight = half_seen(cast)
    d.guide("finish", fight)
    copy = table.submit(Seat(cast.guide.membership), Clone.of(cast.scene(fight))).created("fight")
    cast.guide.do("start", copy, as_listed=True)
    assert [foe.name for foe in cast.scene(copy).foes.values()] == ["Ghoul", "Ghoul 1"]
    assert "Ghoul 1" not in cast.owner.pushed("fight", copy)


def test_a_foe_added_to_a_fight_arrives_beside_the_others(cast):
    d, fight = half_seen(cast)
    d.guide("add-foes", fight, name="Rat")
    assert cast.scene(fight).foes[cast.foe(fight, "Rat")].at == (3, 1)


def test_prowlers_eye_from_the_sheet_finds_the_traps_of_the_place(cast):
    d = Delve(cast, traps=[(4, 2)])
    row = cast.campaign.characters.get(key=cast.wren)
    row.state["talents"] = ["prowlers-eye"]
    row.save()
    act = cast.campaign.rules.commands["act"](by=cast.wren, ability="prowlers-eye")
    table.submit(Seat(cast.other.membership), act, die=lambda sides: sides)
    assert not d.place.tile((4, 2)).hidden


def test_an_ambush_ordered_from_the_party_page_comes_on_this_side_of_a_lock(cast):
    d = Delve(cast, start=(5, 2), doors=(replace(WEST, state="locked"),))
    failing = cast.campaign.rules.commands["fail-forward"](hero=cast.bram)
    table.submit(Seat(cast.guide.membership), failing, die=lambda sides: sides)
    d.rule("ambush")
    assert [foe.at[0] for foe in d.scene.foes.values()] == [1, 1]


def test_no_rock_is_drawn_on_a_hero_who_is_away_in_another_fight(cast):
    d = Delve(cast)
    cast.start(heroes=[cast.bram])
    d.guide("paint", brush="wall", squares=[(2, 2), (5, 3)])
    assert d.place.solid & {(2, 2), (5, 3)} == {(5, 3)}


def test_a_latecomer_arrives_beside_the_party(cast):
    d = Delve(cast)
    d.guide("place", target=cast.bram, to=(13, 2))
    d.guide("leave-place", hero=cast.wren)
    d.guide("open-place", heroes=[cast.wren])
    assert distance(d.at(cast.wren), (13, 2)) == 1


class Skirmish:
    """One hero two squares from the west door, one foe beside them, and one in the vault."""

    def __init__(self, system):
        campaign = self.campaign = CampaignFactory(system=system)
        member = MembershipFactory(campaign=campaign, role="guide")
        guide, scene = Person(campaign, member.user, member), storage.load(campaign).state.scene()
        self.hero = table.submit(Seat(member), campaign.rules.ready_hero(scene, lambda _: 1)).created("hero")
        key = dungeon(campaign, start=(4, 2))
        kind = campaign.rules.commands["add-foes"].hints(scene, None, {}).get("kind")
        for at in ((1, 1), (14, 5)):
            guide.do("add-foes", key, at=at, **{"kind": kind.initial} if kind else {})
        guide.do("open-place", key)
        foes = list(storage.load(campaign, key).state.scene().foes)
        self.guide, self.fight = guide, guide.do("begin-fight", key, foes=foes).created("fight")
        if system == "intrepid":
            self.do("declare", mode="damage")
            self.do("start")

    def do(self, command, **fields):
        return self.guide.do(command, self.fight, **fields)

    def door(self, verb):
        self.do(f"{verb}-door", hero=self.hero, door=WEST.id)

    @property
    def scene(self):
        return storage.load(self.campaign, self.fight).state.scene()


def test_intrepids_report_counts_only_the_hostiles_that_were_seen():
    report = Skirmish("intrepid").do("finish").entries[0].facts[0]
    assert report.hostiles == 1


def test_in_intrepid_a_door_takes_a_square_of_the_move():
    s = Skirmish("intrepid")
    s.do("move", by=s.hero, to=(5, 2))
    s.door("open")
    with pytest.raises(Refusal, match="That takes a square"):
        s.door("shut")
    s.do("next-phase")
    with pytest.raises(Refusal, match="acts in the heroes’ phase"):
        s.door("shut")


def test_in_quickstart_a_door_takes_five_feet_of_a_move():
    s = Skirmish("quickstart")
    while (phase := s.scene.fight.phase) != s.hero:
        s.do("end-turn", by=phase)
    s.do("act", by=s.hero, ability="move", to=(5, 2))
    left = s.scene.heroes[s.hero].turn.unspent
    s.door("open")
    turn = s.scene.heroes[s.hero].turn
    assert (turn.standard, turn.secondary, turn.unspent) == (1, 0, left - 1)


@pytest.mark.parametrize(("square", "mod"), [((14, 2), 1), ((5, 1), 4)])
def test_only_foes_in_sight_raise_the_initiative_target(cast, square, mod):
    d = Delve(cast)
    foes = d.foes((1, 1), tier="minion") + d.foes(square, tier="boss")
    assert cast.scene(d.guide("begin-fight", foes=foes).created("fight")).fight.initiative == 10 + mod
