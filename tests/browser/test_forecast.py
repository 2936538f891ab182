"""The Guide forecasts a prepared fight, makes it harder, and takes that back."""

import re

from playwright.sync_api import expect

from tests.browser.hands import choose, confirm, fits, idle, menu, press, unfold

LONG = 120_000


def test_a_fight_is_forecast_made_harder_and_undone(demo, visit):
    guide = visit(demo.links["Guide"])
    menu(guide, "More", "Encounters")
    press(guide, "New encounter")
    choose(guide, "Light Skirmish")
    for box in ("Play on a map", "Sable", "Odile"):
        guide.locator("#dialog").get_by_label(box).uncheck()
        idle(guide)
    confirm(guide)

    held = []  # the first request waits, so that Stop is pressed before the fights can run out
    guide.route("**/forecast/", lambda r: held.append(r) if r.request.method == "POST" else r.continue_())
    with guide.expect_request(lambda request: request.method == "POST"):
        press(guide, "Forecast")
    press(guide, "Stop")
    held[0].continue_()
    guide.unroute("**/forecast/")
    progress, verdict = guide.locator("#progress"), guide.locator("#verdict h2")
    expect(progress).to_contain_text(re.compile(r"[1-9]\d* of\s+1,000 fights played.\s+Stopped."))
    expect(verdict).to_contain_text("so far")

    unfold(guide, "As a table")
    press(guide, "Go on")
    expect(guide.locator("#said")).to_have_text("Easy, after 1000 fights.", timeout=LONG)
    expect(guide.get_by_role("button", name="Play more")).to_be_focused()
    expect(guide.locator("#rounds-table")).to_have_attribute("open", "")
    assert sum(map(int, guide.locator("#rounds-table td:nth-child(2)").all_inner_texts())) == 1000
    assert guide.locator(".plot rect").count() == guide.locator("#rounds-table tbody tr").count()
    expect(guide.locator(".fate").filter(has_text="Bram")).to_contain_text("Cleave")

    press(guide, "Make it harder")
    expect(guide.locator("#proposed")).to_contain_text(re.compile("Becomes (fair|hard)"), timeout=LONG)
    guide.set_viewport_size({"width": 360, "height": 640})
    assert fits(guide)
    press(guide, "Apply this change")
    expect(guide.locator("#proposed")).to_have_count(0)
    expect(guide.get_by_role("button", name="Undo")).to_have_attribute(
        "title", re.compile("joins? the fight")
    )
    harder = guide.locator("[data-forecast]").get_attribute("id")
    press(guide, "Undo")
    idle(guide)
    expect(guide.locator("[data-forecast]")).not_to_have_id(harder)

    press(guide, "Read a sample fight")
    expect(guide.locator(".sample")).to_contain_text("Round 1")
    press(guide, "Another")
    expect(guide.locator("main")).to_contain_text("Fight 2 of the forecast")
    assert fits(guide)
