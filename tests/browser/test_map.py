"""The table's layout: zooming, panning and dragging on the map, and a long enemy phase beside it."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import confirm, drag, idle, in_step, menu, pick, point, press, tab, tap_square

pytestmark = pytest.mark.once


def width(page):
    return page.locator("#map").bounding_box()["width"]


def touch(page, *moments):
    """Each moment is where every finger is."""
    fingers = page.context.new_cdp_session(page)
    for index, points in enumerate([*moments, []]):
        kind = "touchStart" if index == 0 else "touchMove" if points else "touchEnd"
        places = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})


def test_the_map_zooms_and_pans_and_a_tap_still_finds_its_square(demo, visit):
    guide, wren = visit(demo.links["Guide"]), visit(demo.links["Player"], phone=True)
    for page in (guide, wren):
        tab(page, "Fight")

    before = width(wren)
    touch(wren, *([(160 - step, 280), (200 + step, 280)] for step in range(0, 21, 4)))
    wren.wait_for_function(
        "w => document.getElementById('map').getBoundingClientRect().width > w", arg=before * 1.7
    )
    wren.touchscreen.tap(*point(wren, 6, 2))
    expect(wren.locator("#plan h2")).to_have_text("Attack: Minion 1")
    assert width(wren) > before * 1.7  # the redraw kept the zoom

    press(guide, "Zoom in")
    press(guide, "Zoom in")
    window = guide.locator("#map-window")
    left, (x, y) = window.evaluate("e => e.scrollLeft"), point(guide, 6, 4)
    guide.mouse.move(x, y)
    guide.mouse.down()
    guide.mouse.move(x - 80, y, steps=8)
    guide.mouse.up()
    idle(guide)
    assert window.evaluate("e => e.scrollLeft") >= left + 60
    assert "?" not in guide.url  # a drag is no tap

    press(guide, "Zoom out")
    press(guide, "Zoom out")
    drag(guide, (6, 2), (3, 1))  # off its turn, a token is just placed
    expect(guide.locator('.token[data-at="3,1"]')).to_contain_text("Minion 1")
    x, y = map(int, guide.locator(".token.hero", has_text="Wren").get_attribute("data-at").split(","))
    drag(guide, (x, y), (3, 1))  # on its turn, it acts
    expect(guide.locator("#plan h2")).to_have_text("Attack: Minion 1")


def test_a_long_enemy_phase_never_passes_behind_send(demo, visit):
    guide = visit(demo.links["Guide"])
    tab(guide, "Fight")
    menu(guide, "Encounter", "Add foes")
    guide.get_by_label("How many").fill("20")
    confirm(guide)
    press(guide, "End the phase")
    press(guide, "Propose the enemy phase")
    last, send = guide.locator(".orders li").last, guide.locator(".commit button")
    for _ in ("at the top of the list", "and at its foot"):
        orders = guide.locator(".orders").bounding_box()
        assert orders["y"] + orders["height"] <= send.bounding_box()["y"]
        expect(send).to_be_in_viewport(ratio=1)
        last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=0.9)


SHARE = """() => {
    const { width, top, bottom } = document.getElementById("map-window").getBoundingClientRect();
    const dock = document.getElementById("dock")?.getBoundingClientRect();
    const shown = Math.min(bottom, dock && dock.top > top ? dock.top : innerHeight) - top;
    return [(width * shown) / innerWidth / innerHeight, document.getElementById("map").getScreenCTM().a];
}"""


def token(page, name):
    return page.locator(".token", has_text=name)


def test_the_map_fills_each_screen_and_follows_its_hero_or_the_action(demo, visit):
    guide, wren = visit(demo.links["Guide"]), visit(demo.links["Player"], phone=True)
    wren.set_viewport_size({"width": 390, "height": 844})
    menu(guide, "More", "Members")
    press(guide, "Make a screen link")
    screen = visit(guide.get_by_label("Shared screen link").input_value())
    screen.set_viewport_size({"width": 1920, "height": 1080})
    for page in (guide, wren):
        tab(page, "Fight")
    menu(guide, "Map", "Size")
    for side in ("width", "height"):
        guide.locator(f"#dialog [name={side}]").fill("40")
    confirm(guide)
    in_step(guide, wren, screen)
    for page, least in ((guide, 0.5), (wren, 0.45), (screen, 0.6)):
        share, square = page.evaluate(SHARE)
        assert (share >= least, square >= 40) == (True, True), (share, square)

    menu(guide, "Map", "Place tokens")
    pick(guide, "Wren")
    tap_square(guide, 33, 35)
    for page in (wren, screen):
        expect(token(page, "Wren")).to_have_attribute("data-at", "33,35")
        expect(token(page, "Wren")).to_be_in_viewport(ratio=1)
