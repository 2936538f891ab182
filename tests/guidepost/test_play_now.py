from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Entry, User
from guidepost.gate.models import Attempt
from library import solo
from tests.campaigns.computer.stepping import let_it_play
from tests.factories import CampaignFactory, MembershipFactory, UserFactory

pytestmark = pytest.mark.django_db
PLAY, FORM = reverse("play-now"), {"key": "0123456789abcdef", "hero": "marksman", "after": ""}


def test_a_stranger_plays_as_a_guest_once_and_can_keep_the_game(client):
    assert PLAY in client.get("/").text
    table = client.post(PLAY, FORM, follow=True)
    campaign, guest = Campaign.objects.get(), User.objects.get()
    assert (campaign.computer, guest.is_guest, campaign.characters.count()) == ("guide", True, 4)
    assert campaign.characters.get(player__user=guest).record()["archetype"] == "marksman"
    assert "Go up to the hill" in table.text

    for browser in (client, Client()):  # the second never got its answer
        assert browser.post(PLAY, FORM, follow=True).request["PATH_INFO"] == table.request["PATH_INFO"]
    assert (Campaign.objects.count(), User.objects.count(), Attempt.objects.count()) == (1, 1, 1)
    for page in ("/", PLAY):
        assert f"Continue {campaign.name}" in client.get(page).text

    friend = reverse("invite-friend", args=[campaign.pk])
    assert friend in table.text
    assert campaign.invites.get().token in client.get(friend, headers={"HX-Request": "true"}).text

    client.post(
        reverse("sign-up"), {"username": "ada", "password1": "dry old wells", "password2": "dry old wells"}
    )
    assert not campaign.memberships.get(user__username="ada").user.is_guest


def test_one_who_builds_a_hero_has_a_place_in_the_party_and_is_brought_to_it(client):
    builder = client.post(PLAY, FORM | {"hero": "", "builds": ""}).url
    campaign = Campaign.objects.get()
    assert (builder, campaign.characters.count()) == (reverse("build", args=[campaign.pk]), 3)
    hero = {"key": "fedcba9876543210", "name": "Ivo", "archetype": "warden"}
    hero = campaign.rules.propose_hero(hero, "archetype", lambda sides: 1)
    assert client.post(builder, hero).url == reverse("table", args=[campaign.pk])
    let_it_play(campaign)
    assert (
        "Ask around the town first</span>"
        in client.get(reverse("table", args=[campaign.pk]), follow=True).text
    )


def test_someone_with_a_game_can_start_another_and_so_asks_for_hints(client):
    user = UserFactory(coached=False)
    earlier = MembershipFactory(user=user, campaign=CampaignFactory(computer="guide")).campaign
    client.force_login(user)
    client.post(PLAY, FORM | {"hero": "", "after": earlier.pk})
    user.refresh_from_db()
    assert (user.memberships.count(), user.coached, Attempt.objects.count()) == (2, True, 0)


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_a_stranger_who_may_not_sign_up_gets_no_game(client, settings, mode):
    settings.SIGN_UP = mode
    assert PLAY not in client.get("/").text
    for response in (client.get(PLAY), client.post(PLAY, FORM)):
        assert (response.status_code, "Sign in to play" in response.text) == (403, True)
    assert not User.objects.exists()
    client.force_login(UserFactory())
    assert client.get(PLAY).status_code == 200


def test_guests_count_as_sign_ups_and_a_wrong_hero_makes_nothing(client, settings):
    assert client.post(PLAY, FORM | {"hero": "dragon"}).status_code == 422
    settings.CROWD = 1
    client.post(
        reverse("sign-up"), {"username": "ada", "password1": "dry old wells", "password2": "dry old wells"}
    )
    assert Client().post(PLAY, FORM).status_code == 429
    assert (User.objects.count(), Campaign.objects.count()) == (1, 0)


def test_only_games_that_guests_have_left_are_cleared():
    long_ago = timezone.now() - solo.ABANDONED - timedelta(days=1)

    def game(name, *users, computer="guide", created=long_ago):
        campaign = CampaignFactory(name=name, computer=computer, created=created)
        for user in (User.new_guest(name), *users):
            MembershipFactory(campaign=campaign, user=user)
        return campaign

    traveller = User.new_guest("traveller")
    Entry.objects.create(
        campaign=game("left", traveller), key="a", created=long_ago, command={}, events=[], changes=[]
    )
    Entry.objects.create(campaign=game("played", traveller), key="b", command={}, events=[], changes=[])
    game("kept", UserFactory(name="friend"))
    game("new", created=timezone.now())
    game("guided", computer="")
    game("imported").memberships.update(claim_token="unclaimed")
    friend = User.objects.get(name="friend")
    Entry.objects.create(
        campaign=game("visited"), key="c", author=friend, created=long_ago, command={}, events=[], changes=[]
    )
    solo.clear_abandoned()
    names = {"played", "kept", "new", "guided", "imported", "visited"}
    assert set(Campaign.objects.values_list("name", flat=True)) == names
    assert set(User.objects.values_list("name", flat=True)) == names | {"traveller", "friend"}


def test_a_guest_who_hands_the_game_over_is_left_a_player(client):
    client.post(PLAY, FORM)
    campaign = Campaign.objects.get()
    friend = MembershipFactory(campaign=campaign, role="player")
    client.post(reverse("set-role", args=[campaign.pk, friend.pk]), {"role": "guide"})
    assert list(campaign.memberships.order_by("id").values_list("role", flat=True)) == ["player", "guide"]
