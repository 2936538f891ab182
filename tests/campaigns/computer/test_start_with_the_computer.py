import pytest
from django.test import Client

from campaigns.models import User
from campaigns.play import storage
from library.packs import opening
from library.views.starting import start_with_computer
from tests.campaigns.computer.stepping import let_it_play

pytestmark = pytest.mark.django_db


def test_a_guest_starts_as_a_player_with_three_companions():
    guest, client = User.new_guest("Sam"), Client()
    address = start_with_computer(guest, opening.shipped("starter"), name="Ivo", archetype="prowler")
    owner = guest.memberships.get()
    owner.full_clean()
    scene = storage.load(owner.campaign).state.scene()
    own, *others = scene.heroes.values()
    assert (own.name, own.archetype, own.passive) == ("Ivo", "prowler", "twin-fangs")
    assert [hero.key for hero in owner.heroes] == [own.id]
    assert [scene.is_companion(hero.id) for hero in (own, *others)] == [False, True, True, True]
    assert all(hero.place and hero.place in address for hero in scene.heroes.values())
    assert owner.campaign.computer_due
    assert owner.campaign.invites.exists()
    let_it_play(owner.campaign)
    client.force_login(guest)
    assert not client.get(address).context["seat"].is_guide
