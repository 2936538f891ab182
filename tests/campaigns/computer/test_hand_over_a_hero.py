import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.cast import Person
from tests.factories import CampaignFactory, MembershipFactory
from tests.tools.reading import ok, refusal, undo

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def test_the_owner_hands_over_a_friend_who_takes_the_hero_back_with_a_tap(cast):
    fight = cast.start()
    hand_over(cast.campaign)
    assert refusal(cast.other.send("set-companion", hero=cast.bram, on="on"), status=403)
    ok(cast.guide.send("set-companion", hero=cast.bram, on="on"))
    assert refusal(cast.guide.send("let-spend", hero=cast.bram, on="on"), status=403)
    ok(cast.owner.send("let-spend", hero=cast.bram, on="on"))
    for page in (("fight", fight), ("hero", cast.bram), ("loot",)):
        assert f'id="handed-over-{cast.bram}"' in cast.owner.pushed(*page)
    assert all(">Companion<" in cast.other.pushed(*page) for page in (("fight", fight), ("party",)))
    ok(cast.owner.send("set-companion", hero=cast.bram))
    assert (cast.scene().world.companions, cast.scene().world.spenders) == ([], [])
    ok(undo(cast, by=cast.owner))
    assert cast.scene().world.companions == cast.scene().world.spenders == [cast.bram]


def test_a_player_fills_the_party_at_its_level_and_a_friend_claims_one(cast):
    cast.guide.do("award-xp", amount=20, heroes=[cast.bram, cast.wren])
    hand_over(cast.campaign)
    ok(cast.owner.send("fill-party"))
    let_it_play(cast.campaign)
    one, two = cast.campaign.characters.filter(player=None)
    assert (one.level, two.level) == (3, 3)
    assert "4 heroes already" in refusal(cast.owner.send("fill-party"))
    ok(cast.other.send("let-spend", hero=one.key, on="on"))
    ok(cast.seat("player").post("claim", one.key))
    assert cast.scene().world.companions == [two.key]
    ok(cast.guide.post("hand-over", two.key, player=cast.other.membership.pk))
    assert cast.scene().world.companions == []
    ok(cast.guide.post("hand-over", two.key))
    assert refusal(cast.owner.send("send-away", hero=two.key, how="retired"), status=403)
    ok(cast.guide.send("send-away", hero=two.key, how="retired"))


@pytest.mark.parametrize("system", ["easyplay", "quickstart", "intrepid"])
def test_a_guide_fills_the_party_in_each_game(system):
    member = MembershipFactory(campaign=CampaignFactory(system=system), role="guide")
    guide = Person(member.campaign, member.user, member)
    ok(guide.send("fill-party"))
    assert guide.pushed("party").count(">Companion<") == 4
    assert len({hero.name for hero in member.campaign.characters.all()}) == 4


def test_companions_wait_for_the_guide_to_end_a_fight_that_is_won(cast):
    fight = cast.start()
    for foe in cast.scene(fight).foes:
        cast.guide.do("damage", fight, target=foe, amount=999)
    for hero in (cast.bram, cast.wren):
        cast.guide.do("set-companion", hero=hero, on=True)
    assert not cast.campaign.waiting.exists()
    assert let_it_play(cast.campaign, most=3) == ""


def test_with_no_guide_an_imported_hero_waits_for_nobody(cast):
    hand_over(cast.campaign)
    file = cast.owner.get("export-hero", cast.bram)
    upload = SimpleUploadedFile("bram.json", b"".join(file.streaming_content))
    assert cast.other.client.post(cast.other.url("import-hero"), {"file": upload}).status_code == 302
    assert len(cast.campaign.memberships.get(pk=cast.other.membership.pk).heroes) == 2
