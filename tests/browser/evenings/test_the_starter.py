"""A Guide who has prepared nothing takes a phone from the starter's town into its first rooms."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    in_step,
    join_as_guest,
    press,
    start_campaign,
    tab,
    tap_square,
)

pytestmark = pytest.mark.once


def test_from_an_empty_server_to_a_fight_avoided(server, visit):
    guide = visit(server.url)
    invite = start_campaign(guide, "Tuesdays", empty=False)
    phone = join_as_guest(visit(invite, phone=True), "Ann")
    press(phone, "Claim")

    tab(guide, "Party")
    press(guide, "To the adventure")
    press(guide, "Bring the party")
    press(guide, "Bring them")
    expect(guide.locator("#area-1")).to_contain_text("Straw hives")
    press(guide, "Put it to the table")
    in_step(guide, phone)
    press(phone, "To the map")
    press(phone, "Go up to the hill")
    tap_square(phone, 13, 32)
    tap_square(phone, 10, 32)
    expect(phone.locator("#held")).to_have_text("Wait for the Guide.")

    press(guide, "Put it to the table", "#area-3")
    expect(phone.locator("#talk")).to_contain_text("Linnet Scutt")
    expect(guide.locator("#talk")).to_contain_text("Linnet Scutt")
    assert guide.locator(".table-log").bounding_box()["height"] >= 100
    press(phone, "Pay her to go")
    expect(phone.locator("#talk")).to_contain_text("She bites it, and goes.")
    expect(phone.locator(".token")).to_have_count(1)
