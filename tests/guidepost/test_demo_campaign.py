"""What the demo holds. Starting it is in test_command_line.py."""

import html
import re
from urllib.parse import urljoin

import pytest
from django.db import transaction

from campaigns.models import Campaign, User
from guidepost import demo
from guidepost.hosting import links
from tests.factories import CampaignFactory, UserFactory
from tests.library.archives.tools import files_of
from tests.tools.forms import rows, signed_in_as


@pytest.fixture
def campaign(db, settings):
    settings.DEMO = True
    demo.add_samples()
    return Campaign.objects.get(system="easyplay")


def test_both_links_open_in_the_starter_beside_the_salt_road_and_it_is_made_only_once(db, settings, client):
    settings.DEMO = True
    demo.populate()
    before = rows()
    demo.populate()
    assert rows() == before

    starter = Campaign.objects.get(name="Telling the Bees")
    assert (starter.characters.count(), starter.characters.exclude(player=None).count()) == (4, 1)
    for login in (demo.GUIDE, demo.PLAYER):
        page = client.get(links.demo_path(login), follow=True)
        assert page.request["PATH_INFO"] == starter.places.get().get_absolute_url()
        assert "Straw hives" in page.text
        assert ">The Salt Road</a>" in page.text
    assert "Dorcas" not in page.text

    campaign = Campaign.objects.get(name="The Salt Road", system="easyplay")
    assert campaign.characters.count() == 4
    assert set(campaign.tags.values_list("kind", flat=True)) == {"minor", "major"}
    assert sorted(campaign.encounters.values_list("status", flat=True)) == ["prepared", "running"]
    boss = campaign.encounters.get(status="prepared").combatants.get(name="The Ashen Regent")
    assert boss.state["tier"] == "boss"
    assert campaign.characters.filter(player__user__username=demo.PLAYER).count() == 1


def text_of(response):
    data = response.getvalue()
    return b"".join(files_of(data).values()).decode(errors="replace") if data[:2] == b"PK" else data.decode()


@pytest.mark.thorough
def test_nothing_that_the_player_can_reach_names_the_regent(campaign, client):
    home, prepared = campaign.get_absolute_url(), campaign.encounters.get(status="prepared")
    client.get(links.demo_path(demo.GUIDE))
    assert "The Ashen Regent" in client.get(prepared.get_absolute_url()).text
    client.get(links.demo_path(demo.PLAYER))
    assert client.get(prepared.get_absolute_url()).status_code == 404

    queue, seen = ["/", f"{home}rules/?q=regent"], set()
    while queue:
        url = queue.pop()
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        text = text_of(response)
        assert not re.search(f"Ashen|Drowned Court|Ash Wraith|{prepared.key}", text), url
        for link in re.findall(r'(?:href|hx-get)="([/?][^"#]*)', text):
            link = urljoin(url, html.unescape(link))
            shape = re.sub(r"=[^&]*", "", link)  # one of each kind of link is enough
            if shape not in seen and link.startswith(home):
                seen.add(shape)
                queue.append(link)
    assert {f"{home}history/", campaign.encounters.get(status="running").get_absolute_url()} <= seen


def test_a_link_never_signs_staff_in_and_differs_by_data_directory(campaign, client, settings):
    link = links.demo_path(demo.GUIDE)
    for staff in (True, False):
        User.objects.update(is_staff=staff, is_superuser=not staff)
        assert client.get(link).status_code == 404
    assert signed_in_as(client) is None
    User.objects.update(is_superuser=False)
    assert client.get(link).status_code == 302
    settings.SECRET_KEY = "another directory's"
    assert client.get(link).status_code == 404


def test_only_what_was_made_outside_the_demo_is_real_data(campaign, settings):
    for make in (UserFactory, CampaignFactory):
        with transaction.atomic():
            settings.DEMO = True
            make()
            assert not demo.holds_real_data()
            settings.DEMO = False
            make()
            assert demo.holds_real_data()
            transaction.set_rollback(True)
