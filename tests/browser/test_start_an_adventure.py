import pytest
from playwright.sync_api import expect

from tests.browser.hands import choose, fits, press, sign_up

pytestmark = pytest.mark.once


def test_five_taps_lead_from_an_empty_server_to_the_first_room(server, visit):
    guide = visit(server.url, phone=True)
    press(guide, "Make an account")
    sign_up(guide, "guide")
    press(guide, "Start a campaign")
    guide.get_by_label("Name").fill("Tuesdays")
    choose(guide, "Quickstart")
    expect(guide.get_by_text("Just the bestiary")).to_be_hidden()
    choose(guide, "Easy Play D20")
    press(guide, "Create the campaign")
    assert fits(guide)
    press(guide, "Bring the party to")
    expect(guide.get_by_role("button", name="Tell the players")).to_be_visible()
