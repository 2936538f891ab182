import pytest

from library import onward, quotas
from places.models import Place
from tests.campaigns.computer.stepping import hand_over, let_it_play

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(cast):
    cast.kit = cast.guide.build("Kit", "breaker")
    hand_over(cast.campaign)
    return cast


def go_on(person, **fields):
    after = onward.latest_place(person.campaign)
    return person.post("next-adventure", **{"after": after, "length": "short", "danger": "fair"} | fields)


def here(cast):
    return cast.scene(cast.hero(cast.bram).place)


def test_any_player_takes_everyone_there_rested_and_sees_no_secret(party):
    party.campaign.characters.update(hp=1)
    party.campaign.characters.filter(key=party.wren).update(hp=0, status="dying")
    reply = go_on(party.other)
    scene = here(party)
    assert reply.url == party.other.url("place", scene.place.id)
    assert [(hero.name, hero.hp) for hero in scene.fighters()] == [("Bram", 23), ("Wren", 21), ("Kit", 23)]
    assert (scene.place.areas[0].rolled.heroes, len(scene.place.areas)) == (3, 7)
    let_it_play(party.campaign)
    seen = party.guide.client.get(reply.url).text + party.guide.get("history").text
    assert "Some quiet days pass" in seen
    assert scene.place.areas[-1].name not in seen


def test_an_unfinished_adventure_is_left_only_by_giving_it_up(party):
    go_on(party.owner)
    first = here(party).place
    assert "The party has not finished" in party.other.get("next-adventure").text
    assert (go_on(party.other).status_code, here(party).place.id) == (422, first.id)
    go_on(party.other, give_up="on")
    assert here(party).place.id != first.id


def test_a_second_tap_on_the_same_page_leads_to_the_same_adventure(party):
    first, second = (go_on(person, after=0) for person in (party.owner, party.other))
    assert (first.url, party.campaign.places.count()) == (second.url, 1)


def test_two_taps_at_once_make_one_adventure(party, monkeypatch):
    generate = onward.generating.adventure

    def overtaken(*args):
        monkeypatch.undo()
        go_on(party.other)
        return generate(*args)

    monkeypatch.setattr(onward.generating, "adventure", overtaken)
    assert go_on(party.owner).status_code == 302
    assert party.campaign.places.count() == 1


def test_a_refusal_says_why_and_leaves_nothing_behind(party, monkeypatch):
    monkeypatch.setattr(quotas.QUOTAS[Place], "most", 0)
    assert "at most 0 places" in go_on(party.owner).text
    assert (party.campaign.packs.count(), party.campaign.pages.count()) == (0, 0)


def test_nobody_sets_out_in_mid_fight(cast):
    cast.start()
    hand_over(cast.campaign)
    assert "A fight is under way" in go_on(cast.owner).text


def test_the_dead_are_replaced_at_the_partys_level(party):
    party.campaign.characters.update(xp=23)
    party.campaign.characters.exclude(key=party.bram).update(hp=0, status="dead")
    assert "Build a new hero" in party.other.get("next-adventure").text
    go_on(party.owner)
    newcomer = party.other.build("Ash", "marksman")
    let_it_play(party.campaign)
    scene = here(party)
    _, companion, ash = scene.fighters()
    assert (companion.level, companion.id in scene.unplayed, party.kit in scene.away) == (3, True, True)
    assert (ash.id, ash.xp, scene.place.areas[0].rolled.heroes) == (newcomer, 20, 3)
    assert "Take level 2 for Ash" in party.other.get("next-adventure").text
