import pytest
from playwright.sync_api import expect

from tests.browser.hands import answer_everything, fits, in_step, join_as_guest, press, start_campaign, tab

pytestmark = pytest.mark.once


def write(guide, title, kind, text):
    tab(guide, "Journal")
    press(guide, "New page")
    guide.get_by_label("Title").fill(title)
    guide.get_by_label("Kind").select_option(kind)
    guide.get_by_label("Text").fill(text)
    guide.get_by_label("Chapter").fill("The town")
    guide.get_by_label("Everyone").check()
    press(guide, "Save")
    guide.locator("#leaf").wait_for()


def test_a_shop_follows_the_table_and_the_keyboard_moves_it(server, visit):
    guide = visit(server.url)
    phone = join_as_guest(visit(start_campaign(guide, "Mill"), phone=True), "Ann")
    press(phone, "Give me a ready hero")
    write(guide, "Box", "treasure", "- 2 Minor Tags")
    write(guide, "Stall", "shop", "A Will check finds [[Box]].\n\n- Rope: 1 Minor Tag, 1 in stock")
    phone.goto(guide.url)
    press(guide, "Call for: Will check")
    answer_everything(phone, guide)
    expect(guide.locator(".outcome")).to_contain_text(" (")
    press(guide, "Give")
    press(phone, "Buy Rope")
    expect(guide.locator(".wares")).to_contain_text("Sold out")
    assert fits(phone)

    in_step(guide)
    press(guide, "The town")
    press(guide, "Rearrange")
    guide.get_by_label("Move Stall up").press("Enter")
    expect(guide.locator(".entry")).to_have_text(["Stall", "Box"])
