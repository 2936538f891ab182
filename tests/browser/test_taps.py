"""Quick taps, double taps and lost replies, on the sample campaign."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import choose, confirm, hurt, idle, in_step, menu, press, tab, until

SPEND = "Spend 1 RP"


@pytest.fixture
def wren(demo, visit):
    page = visit(demo.links["Player"], phone=True)
    tab(page, "My hero")
    return page


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_thrice(page, name):
    where = centre(page.get_by_role("button", name=name))
    for _ in range(3):
        page.touchscreen.tap(*where)
        page.wait_for_timeout(300)


def rp(page):
    return page.locator("#attribute-will")


def test_quick_taps_all_count_even_while_the_first_is_unanswered(wren):
    held = []
    wren.route("**/spend-point/", lambda route: held.append(route), times=1)
    tap_thrice(wren, SPEND)
    held[0].continue_()
    expect(rp(wren)).to_contain_text("RP 3 / 6")
    tap_thrice(wren, "Regain 1 RP")
    expect(rp(wren)).to_contain_text("RP 6 / 6")


def test_a_lost_reply_is_retried_by_the_page_and_the_next_tap_counts(wren):
    keys = []

    def lose_the_first_reply(route):
        keys.append(route.request.post_data_json["key"])
        if len(keys) > 1:
            route.continue_()
        else:
            route.fetch()
            route.abort()

    wren.route("**/spend-point/", lose_the_first_reply)
    press(wren, SPEND)
    expect(rp(wren)).to_contain_text("RP 5 / 6")
    press(wren, SPEND)
    expect(rp(wren)).to_contain_text("RP 4 / 6")
    assert keys[0] == keys[1] != keys[2]


def test_taps_that_still_wait_are_sent_when_the_page_is_left(wren):
    wren.evaluate("XMLHttpRequest.prototype.send = function () {}; 0")
    tap_thrice(wren, SPEND)
    wren.reload()
    expect(rp(wren)).to_contain_text("RP 3 / 6")


def test_a_second_tap_on_a_slow_command_is_the_same_command(wren):
    held = []
    wren.route("**/damage/", lambda route: held.append(route), times=1)
    wren.get_by_label("Amount of damage or healing").fill("4")
    tap_thrice(wren, re.compile("^Damage"))
    held[0].continue_()
    idle(wren)
    expect(wren.locator("#vitals")).to_contain_text("17 / 21")


def test_a_double_tap_claims_one_major_tag(demo, visit, wren):
    guide = visit(demo.links["Guide"])
    tab(guide, "Loot")
    for name in ("Crown", "Sceptre", "Orb"):
        press(guide, "Award")
        choose(guide, "Major Tag")
        guide.locator("#dialog").get_by_label("Name").fill(name)
        confirm(guide)
    tab(wren, "Loot")
    claims = wren.locator(".major").get_by_role("button", name="Claim")
    before = claims.count()
    # The second tap comes as soon as the next tag is under the finger, however slow the machine is.
    x, y = centre(claims.first)
    wren.evaluate(
        """([x, y]) => document.addEventListener("redrawn", () => setTimeout(() => {
            const there = [...document.querySelectorAll(".major button")].some((button) => {
                const { top, bottom } = button.getBoundingClientRect();
                return top < y && y < bottom;
            });
            document.elementFromPoint(x, y).click();
            window.second = there ? "on a button" : "beside";
        }), { once: true })""",
        [x, y],
    )
    wren.touchscreen.tap(x, y)
    until(wren, "window.second")
    in_step(wren, guide)
    assert (wren.evaluate("second"), claims.count()) == ("on a button", before - 1)
    claims.first.click()
    expect(claims).to_have_count(before - 2)


def test_two_people_edit_one_hero_in_dialogs(demo, visit, wren):
    guide = visit(demo.links["Guide"])
    guide.goto(wren.url)
    for page in (guide, wren):
        menu(page, "Edit the sheet", "Name and story")
    guide.get_by_label("Name", exact=True).fill("Wren Ash")
    guide.get_by_label("Drive").fill("Gold")
    confirm(guide)
    wren.get_by_label("Name", exact=True).fill("Wren Oak")
    press(wren, "Save", "#dialog")
    expect(wren.locator("#dialog")).to_contain_text("changed to “Wren Ash”")
    confirm(wren)
    expect(guide.locator("main")).to_contain_text("Wren Oak")
    expect(guide.locator("main")).to_contain_text("Gold")


def test_a_preview_that_is_left_open_follows_the_table(demo, visit, wren):
    guide = visit(demo.links["Guide"])
    tab(guide, "Fight")
    menu(guide, "Encounter", "End the fight")
    confirm(guide)
    guide.goto(wren.url)
    press(wren, "Rest")
    hurt(guide, 9)
    expect(wren.locator("#preview")).to_contain_text("12")
