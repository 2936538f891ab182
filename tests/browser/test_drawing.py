"""A dungeon is drawn by mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import confirm, drag, idle, menu, point, press, tap_square, until
from tests.browser.test_map import touch

pytestmark = pytest.mark.once

ROOMS = [((2, 2), (7, 6)), ((8, 2), (11, 6)), ((15, 1), (20, 8)), ((3, 10), (9, 14)), ((11, 11), (16, 14))]


def take(page, tool):
    press(page, tool, "#dock")


def test_five_rooms_take_a_dozen_strokes(demo, visit):
    guide = visit(demo.links["Guide"])
    assert not guide.evaluate("performance.getEntries().some(each => each.name.includes('drawing.js'))")
    menu(guide, "More", "Places")
    press(guide, "New place")
    guide.get_by_label("Name").fill("The Mine")
    confirm(guide)
    guide.wait_for_url(re.compile(r"/places/\w+/\?mode=paint"))
    until(guide, "performance.getEntries().some(each => each.name.includes('drawing.js'))")

    guide.mouse.move(*point(guide, 2, 2))
    guide.mouse.down()
    guide.mouse.move(*point(guide, 7, 6), steps=2)
    expect(guide.locator("#map-stroke path")).to_have_attribute("d", "M2 2H8V7H2z")
    guide.mouse.up()
    for room in ROOMS[1:]:
        drag(guide, *room)
    take(guide, "Corridor")
    for ends in (((11, 4), (15, 4)), ((5, 6), (5, 10)), ((18, 8), (16, 12))):
        drag(guide, *ends)
    take(guide, "Door")
    for spot in ((7.5, 4), (10, 12), (12, 4), (12, 4)):
        tap_square(guide, *spot)
    expect(guide.locator(".area-number")).to_have_text(["1", "2", "3", "4", "5"])
    assert sorted(guide.locator("[data-edge] title").all_text_contents()) == [
        "Locked door",
        *["Shut door"] * 2,
    ]

    guide.locator("#map").focus()
    start = guide.locator("#cursor").evaluate("box => [box.x.baseVal.value, box.y.baseVal.value]")
    for distance, keys in zip((7 - start[0], 3 - start[1]), (("Right", "Left"), ("Down", "Up")), strict=True):
        for _ in range(abs(distance)):
            guide.keyboard.press(f"Arrow{keys[distance < 0]}")
    expect(guide.locator("#map-voice")).to_have_text("H4, Wall Right")
    guide.keyboard.press("Shift+ArrowRight")
    expect(guide.locator("[data-edge]")).to_have_count(4)

    phone = visit(demo.links["Guide"], phone=True)
    phone.goto(guide.url.partition("?")[0] + "?mode=paint")
    until(phone, "performance.getEntries().some(each => each.name.includes('drawing.js'))")
    window = phone.locator("#map-window")
    left = window.evaluate("e => e.scrollLeft")
    touch(phone, *([(100 - step, 250), (200 - step, 250)] for step in (0, 20, 40)))
    assert window.evaluate("e => e.scrollLeft") >= left + 30
    end, start = point(phone, 25, 5), point(phone, 23, 3)
    touch(phone, [start], [end])
    idle(phone)
    expect(guide.locator(".area-number")).to_have_count(6)
