import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import User
from tests.cast import Person
from tests.factories import MembershipFactory, UserFactory
from tests.library.archives.conftest import ZOE
from tests.library.archives.tools import exported, imported
from tests.tools.forms import signed_in_as


@pytest.fixture
def campaign(lived_in):
    return imported(exported(lived_in.campaign))


def link(seat):
    return reverse("claim-seat", args=[seat.claim_token])


@pytest.fixture
def seat(campaign):
    return campaign.characters.get(name=ZOE).player


def test_someone_with_no_account_gets_their_hero_and_pages_by_one_tap(campaign, seat):
    client, url = Client(), link(seat)
    assert "Zoë" in client.get(url).text
    assert signed_in_as(client) is None
    assert "My hero" in client.post(url, follow=True).text
    assert "A debt" in client.get(reverse("journal", args=[campaign.pk])).text
    assert Client().post(url).status_code == 404


@pytest.mark.parametrize("joined", [False, True])
def test_an_account_takes_the_seat_with_its_history(campaign, seat, joined):
    user, stand_in = UserFactory(), seat.user_id
    if joined:
        member = MembershipFactory(campaign=campaign, user=user)
        campaign.pages.get(title="A debt").chosen.add(member)
        campaign.characters.filter(name="Wren").update(player=member)
    Person(campaign, user).client.post(link(seat))
    member = user.memberships.get()
    assert sorted(map(str, member.heroes)) == ["Wren"] * joined + [ZOE]
    assert [page.title for page in member.chosen_pages.all()] == ["A debt"]
    assert campaign.entries.get(command__do="edit-hero").author == user
    assert not User.objects.filter(pk=stand_in).exists()


def test_the_guides_seat_takes_an_account(campaign):
    url = link(campaign.memberships.get(role="guide"))
    assert Client().post(url)["Location"].startswith("/sign-in/")
    assert Person(campaign, User.new_guest("Sam")).client.post(url)["Location"].startswith("/sign-up/")
    guide = Person(campaign, UserFactory())
    guide.client.post(url)
    assert guide.get("settings").status_code == 200


def test_links_are_shown_only_to_those_who_could_give_that_role(campaign, seat):
    head = link(campaign.memberships.get(role="guide"))
    for role, shown in (("co-guide", True), ("player", False)):
        member = MembershipFactory(campaign=campaign, role=role)
        page = Person(campaign, member.user).get("members").text
        assert (link(seat) in page, head in page) == (shown, False)
