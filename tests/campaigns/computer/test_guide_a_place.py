import random

import pytest
from msgspec import structs

from campaigns.models import Campaign
from campaigns.play import computer
from rules.computer.beats import beats
from rules.core.play import Play
from rules.core.records import State
from rules.core.refusal import Refusal
from rules.easyplay.foes import tactics
from rules.places.state import Place
from rules.places.walking import Follow
from rules.registry import SYSTEMS
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.cast import Cast
from tests.places.dungeons import Delve

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def seeded(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


@pytest.fixture
def d():
    return Delve(Cast(), doors=())


def leave_to_it(d, *heroes):
    d.cast.campaign.characters.filter(key__in=heroes).update(player=None)
    hand_over(d.cast.campaign)


def test_it_reads_an_area_once_and_only_when_it_is_seen(d):
    for area, words in ((1, "A cold hall."), (3, "A vault.")):
        d.guide("edit-area", area=area, read_aloud=words, notes="A secret.")
    leave_to_it(d)
    assert (let_it_play(d.cast.campaign), let_it_play(d.cast.campaign)) == ("A cold hall.", "")
    assert Campaign.objects.get().computer_due is None


@pytest.mark.parametrize("seed", range(3))
def test_it_starts_a_fight_plays_it_out_and_rewards_it(d, seed):
    d.foes((12, 2), tier="minion", number=2)
    leave_to_it(d, d.cast.bram, d.cast.wren)
    told = let_it_play(d.cast.campaign, seeded(seed))
    assert ("The fight in The Crypt begins." in told, "The fight in The Crypt ends" in told) == (True, True)
    assert [hero.xp for hero in d.scene.fighters()] == [1, 1]
    assert (len(d.scene.tags), d.place.fight, d.place.frozen) == (1, "", False)


def test_a_foe_waits_for_the_players_evasion_and_the_next_for_that(d):
    d.foes((4, 2), number=2)
    leave_to_it(d)
    let_it_play(d.cast.campaign, lambda sides: sides if not d.cast.campaign.encounters.exists() else 1)
    fight = d.place.fight
    for person, hero in ((d.cast.owner, d.cast.bram), (d.cast.other, d.cast.wren)):
        if d.cast.scene(fight).heroes[hero].turn.open:
            person.do("end-turn", fight, by=hero)
    let_it_play(d.cast.campaign)
    assert [row.value().question.moment for row in d.cast.campaign.waiting.all()] == ["evasion"]


def test_unaware_foes_are_left_for_a_player_to_attack(d):
    d.foes((12, 2), unaware=True)
    with pytest.raises(Refusal, match="The Guide starts fights"):
        d.bram("attack-foes")
    leave_to_it(d)
    let_it_play(d.cast.campaign)
    assert not d.place.fight
    assert "Start a fight" in d.cast.owner.pushed("place", d.key)
    assert "The fight in The Crypt begins." in d.bram("attack-foes")


def test_a_step_that_two_workers_find_due_is_taken_once(d):
    d.guide("edit-area", area=1, read_aloud="A cold hall.")
    d.guide("edit-area", area=2, read_aloud="A crypt.")
    leave_to_it(d, d.cast.wren)
    one, two = Campaign.objects.get(), Campaign.objects.get()
    assert (computer.step(one), computer.step(two)) == (True, False)
    assert Campaign.objects.get().computer_due is not None


def test_one_campaign_that_fails_is_tried_later_and_holds_up_no_other(d, monkeypatch, caplog):
    other, play_beat = Delve(Cast()), computer.play_beat
    for each in (d, other):
        each.guide("edit-area", area=1, read_aloud="A cold hall.")
        leave_to_it(each)
    Campaign.objects.update(computer_due="2020-01-01T00:00Z")
    monkeypatch.setattr(
        computer, "play_beat", lambda t, key: 1 / 0 if d.cast.bram in t.scene().heroes else play_beat(t, key)
    )
    computer.take_due_steps()
    assert [each.place.areas[0].told for each in (d, other)] == [False, True]
    assert Campaign.objects.get(pk=d.cast.campaign.pk).computer_due.year > 2020
    assert "could not take its step" in caplog.text


def test_a_companion_follows_and_rests_along(d):
    d.guide("damage", target=d.cast.wren, amount=9)
    leave_to_it(d, d.cast.wren)
    assert let_it_play(d.cast.campaign) == "Wren follows Bram."
    d.bram("walk", to=(12, 2))
    assert d.at(d.cast.wren) == (11, 2)
    before = d.scene.heroes[d.cast.wren]
    d.cast.owner.do("rest", heroes=[d.cast.bram])
    assert d.scene.heroes[d.cast.wren].hp == before.hp + 2 * before.might


@pytest.mark.parametrize(
    ("kind", "face", "comes"),
    [("breather", 1, True), ("breather", 2, False), ("rough-sleep", 3, True), ("rough-sleep", 4, False)],
)
def test_a_rest_among_foes_risks_the_wandering_ones(d, kind, face, comes):
    d.foes((12, 5))
    (wanderer,) = d.foes(None)
    leave_to_it(d)
    d._do(d.cast.owner, "rest", {"kind": kind, "heroes": [d.cast.bram]}, [face])
    assert bool(d.scene.foes[wanderer].at) == comes
    assert ("begins" in let_it_play(d.cast.campaign)) == comes


def test_a_dungeon_is_no_sanctuary_until_it_is_cleared(d):
    d.guide("award-tags", amount=1)
    (foe,) = d.foes((12, 5))
    leave_to_it(d)
    with pytest.raises(Refusal, match="no sanctuary"):
        d.cast.owner.do("rest", kind="sanctuary", heroes=[d.cast.bram])
    d.cast.campaign.places.get().residents.filter(key=foe).delete()
    d.cast.owner.do("rest", kind="sanctuary", heroes=[d.cast.bram])
    assert not d.scene.tags


def test_a_beaten_party_comes_round_at_the_way_in(d):
    (foe,) = d.foes((12, 5))
    d.guide("damage", target=foe, amount=3)
    d.bram("walk", to=(8, 2))
    for hero in (d.cast.bram, d.cast.wren):
        d.guide("damage", target=hero, amount=99)
    leave_to_it(d)
    assert "comes round at the way in" in let_it_play(d.cast.campaign)
    bram = d.scene.heroes[d.cast.bram]
    assert (bram.status, bram.hp, bram.at, bram.effects, d.scene.foes[foe].hp) == ("up", 11, (2, 2), [], 12)


def test_a_companion_goes_to_a_dying_friend(d):
    d.bram("walk", to=(8, 2))
    d.guide("damage", target=d.cast.bram, amount=99)
    leave_to_it(d, d.cast.wren)
    assert "Bram comes round at 1 HP. Bram is no longer Prone." in let_it_play(d.cast.campaign, seeded(1))


def test_a_new_hero_is_brought_to_the_party(d):
    leave_to_it(d)
    cole = d.cast.seat("player").build("Cole", "breaker")
    let_it_play(d.cast.campaign)
    assert cole in d.scene.party


@pytest.mark.parametrize("may_spend", [False, True])
def test_a_companion_uses_its_consumables_only_when_asked(d, may_spend):
    campaign = d.cast.campaign
    campaign.items.filter(holder__key=d.cast.bram).delete()
    holder = campaign.characters.get(key=d.cast.bram)
    campaign.items.create(key="salve", holder=holder, kind="healing-salve", ready=True)
    d.guide("damage", target=d.cast.bram, amount=18)
    d.foes((14, 2), tier="standard")
    Campaign.objects.update(world={"spenders": [d.cast.bram] if may_spend else []})
    leave_to_it(d, d.cast.bram, d.cast.wren)
    let_it_play(campaign, seeded(2))
    assert campaign.items.filter(key="salve").exists() != may_spend


@pytest.mark.parametrize("seed", range(4))
def test_foes_plan_without_the_heroes_pools_packs_or_talents(seed):
    cast = Cast()
    fight = cast.start("heavy-assault", map=True)
    cast.guide.do("next-phase", fight)
    scene, rng = cast.scene(fight), random.Random(seed)
    order = tactics.next_order(scene)
    for key, hero in scene.heroes.items():
        pools = {pool: rng.randint(0, 6) for pool in ("force", "reflex", "rp")}
        scene.heroes[key] = structs.replace(hero, **pools, talents=[], items=[], agility=rng.randint(1, 4))
    assert order.to or order.targets
    assert tactics.next_order(scene) == order


def test_it_does_not_play_against_itself_for_ever(d, monkeypatch):
    monkeypatch.setattr(computer, "MOST_ALONE", 6)
    d.foes((4, 2), tier="boss", number=3)
    leave_to_it(d, d.cast.bram, d.cast.wren)
    campaign = d.cast.campaign
    assert let_it_play(campaign, seeded(1), most=10).endswith(computer.WAITS)
    assert (let_it_play(campaign), Campaign.objects.get().computer_due) == ("", None)
    d.cast.guide.do("roll-dice", dice="d6", person=d.cast.guide.membership.person)
    assert computer.step(Campaign.objects.get())
    assert computer.WAITS not in campaign.entries.latest("id").headline(guide=False)


def test_when_the_leader_is_dead_companions_follow_the_next_and_there_is_a_way_on(d):
    kit = d.cast.guide.build("Kit", "warden")
    d.guide("open-place", heroes=[kit])
    d.guide("lead", hero=d.cast.bram)
    d.cast.campaign.characters.filter(key=d.cast.bram).update(status="dead", hp=0)
    leave_to_it(d)
    assert let_it_play(d.cast.campaign, most=5) == "Kit follows Wren."
    assert "Build a new hero" in d.cast.owner.pushed("place", d.key)
    assert "Fill the party" in d.cast.other.pushed("place", d.key)


@pytest.mark.parametrize("seed", range(20))
def test_companions_fall_in_at_once_whoever_followed_whom(seed):
    rng, state = random.Random(seed), State(SYSTEMS["easyplay"], computer="guide")
    scene = state.scene()
    for number in range(4):
        state.system.ready_hero(scene, seeded(seed)).run(Play(scene, None, str(number)))
    scene.place, scene.party = Place(id="hall", name="Hall", size=(5, 5)), list(scene.heroes)
    scene.unplayed = frozenset(rng.sample(scene.party, 2))
    for number, hero in enumerate(scene.fighters()):
        hero.at, hero.status = (number, 0), rng.choice(["up", "up", "dead"])
        hero.follows = rng.choice(["", *(key for key in scene.party if key != hero.id)])
    for _ in range(3):
        for command in (given := next(filter(None, beats(scene)), [])):
            command.run(Play(scene, None, "follow"))
    assert not [each for each in given if isinstance(each, Follow)]
