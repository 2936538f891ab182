"""The map and the dock share a phone's height, and the tabs stay in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import idle, in_step, join_as_guest, press, start_campaign, tab, until

pytestmark = pytest.mark.once

TALL, LOW = {"width": 390, "height": 844}, {"width": 360, "height": 640}
MAP_IN_SIGHT = """() => {
    dispatchEvent(new Event("resize")); // the browser's own comes only with the next frame
    const [map, dock] = ["map-window", "dock"].map(id => document.getElementById(id).getBoundingClientRect());
    return Math.min(map.bottom, dock.top) - Math.max(map.top, 0);
}"""
# A push has redrawn the dock, and the tap's answer is announced before that push has settled.
OVERTAKEN = """() => {
    const row = document.getElementById("dock").appendChild(document.createElement("div"));
    row.style.height = "80px"; // more than the latest step, which lies between the two
    document.dispatchEvent(new Event("navigated"));
    return scrollY;
}"""


def tap(page, name):
    """Playwright's own click may scroll the page, which a finger does not."""
    page.get_by_role("button", name=name).dispatch_event("click")
    idle(page)


def styled(page):
    until(page, "[...document.querySelectorAll('link[rel=stylesheet]')].every(link => link.sheet)")


def test_neither_the_guides_key_nor_a_talk_crowds_out_the_map_or_the_tabs(server, visit):
    guide = visit(server.url, phone=True)
    invite = start_campaign(guide, "Tuesdays", empty=False)
    ann = join_as_guest(visit(invite, phone=True), "Ann")
    ann.set_viewport_size(TALL)
    press(ann, "Claim")
    tab(guide, "Party")
    for step in ("To the adventure", "Bring the party", "Bring them"):
        press(guide, step)
    press(ann, "To the map")
    expect(ann.locator("#map")).to_be_visible()
    ann.wait_for_load_state()
    assert ann.evaluate(OVERTAKEN) == 0

    press(guide, "Put it to the table")
    in_step(guide, ann)
    styled(guide)
    for size, least in ((TALL, 280), (LOW, 190)):
        guide.set_viewport_size(size)
        guide.evaluate("scrollTo(0, 0)")
        assert guide.evaluate(MAP_IN_SIGHT) >= least, size

    styled(ann)
    tap(ann, "Ask around the town first")
    expect(ann.locator("#talk")).to_contain_text("The one street")
    idle(ann)
    assert ann.evaluate("scrollY") == 0
