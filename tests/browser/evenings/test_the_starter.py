"""A Guide who has prepared nothing takes a phone from the starter's town into its first rooms."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    choose,
    confirm,
    in_step,
    join_as_guest,
    press,
    sign_up,
    tab,
    tap_square,
)

pytestmark = pytest.mark.once


def test_from_an_empty_server_to_a_fight_avoided(server, visit):
    guide = visit(server.url)
    press(guide, "Make an account")
    sign_up(guide, "guide")
    press(guide, "Start a campaign")
    guide.get_by_label("Name").fill("Tuesdays")
    press(guide, "Create the campaign")
    press(guide, "Invite players")
    phone = join_as_guest(visit(guide.get_by_label("Player invite").input_value(), phone=True), "Ann")
    press(phone, "Claim")
    hero = phone.locator("h1").text_content().strip()

    guide.go_back()
    press(guide, "Give")
    press(guide, "Go there")
    expect(guide.locator("#area-1")).to_contain_text("Straw hives")
    in_step(guide, phone)
    tab(phone, "Explore")
    tap_square(phone, 13, 32)
    tap_square(phone, 10, 32)
    expect(phone.locator("#held")).to_have_text("Wait for the Guide.")

    press(guide, "Call for: Will check", "#area-3")
    choose(guide, hero)
    confirm(guide)
    expect(phone.locator(".question.first")).to_contain_text("Will check")
    phone.locator(".question.first .button.primary").click()
    in_step(phone, guide)
    if guide.locator(".question.first").count():
        press(guide, "No complication")
    press(guide, "They leave")
    expect(phone.locator(".token")).to_have_count(4)
