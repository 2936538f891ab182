import json

from combat.pushes import draw

from campaigns.play import storage


def test_a_player_with_no_hero_refetches_when_given_one_and_not_for_each_blow(cast, fight):
    onlooker = cast.seat("player")
    cues = json.loads(onlooker.get("fight", fight).context["cues"])

    def is_current():
        cast.campaign.refresh_from_db()
        return cues.items() <= draw(storage.load(cast.campaign, fight), {False})[False]["cues"].items()

    cast.guide.do("damage", target=cast.bram, amount=4)
    assert is_current()
    cast.guide.post("hand-over", cast.bram, player=onlooker.membership.pk)
    assert not is_current()
