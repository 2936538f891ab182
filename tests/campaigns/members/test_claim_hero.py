def player_of(cast, hero):
    return cast.campaign.characters.get(key=hero).player


def test_the_first_to_claim_a_free_hero_plays_it_and_the_second_is_told_who(cast, guest):
    kit = cast.guide.build("Kit", "warden")
    assert player_of(cast, kit) is None
    assert guest.send("damage", target=kit, amount=1).status_code == 403
    guest.post("claim", kit)
    assert "Too late: Sam plays Kit." in cast.other.post("claim", kit).text
    assert player_of(cast, kit) == guest.membership
    assert guest.send("damage", target=kit, amount=1).status_code == 200


def test_handing_a_hero_over_moves_its_controls_and_its_open_question(cast):
    cast.guide.do("call-check", heroes=[cast.bram], about="leap the gap")
    answer = cast.guide.url("answer", cast.campaign.waiting.get().key)
    cast.guide.post("hand-over", cast.bram, player=cast.other.membership.pk)
    assert (answer in cast.owner.get("loot").text, answer in cast.other.get("loot").text) == (False, True)
    assert cast.owner.send("damage", target=cast.bram, amount=1).status_code == 403
    assert cast.other.send("damage", target=cast.bram, amount=1).status_code == 200


def test_a_hero_is_not_handed_to_someone_in_another_campaign(cast):
    response = cast.guide.post("hand-over", cast.bram, player=type(cast)().owner.membership.pk)
    assert list(response.json()["errors"]) == ["player"]
    assert player_of(cast, cast.bram) == cast.owner.membership


def test_a_hero_handed_to_nobody_can_be_claimed(cast):
    cast.guide.post("hand-over", cast.bram, player="")
    cast.other.post("claim", cast.bram)
    assert player_of(cast, cast.bram) == cast.other.membership
