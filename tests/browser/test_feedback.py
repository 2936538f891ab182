"""What the table acts out, and what it does not."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import answer_everything, confirm, idle, in_step, menu, press, tab, until

pytestmark = pytest.mark.once

SPY = """
window.played = [];
window.voices = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, options) {
    const what = this.id || this.closest(".cue")?.dataset.cue || this.classList[0];
    played.push({ what, ms: options.duration });
    return animate.call(this, frames, options);
};
const { start } = AudioScheduledSourceNode.prototype;
OscillatorNode.prototype.start = AudioBufferSourceNode.prototype.start = function (at) {
    voices++;
    start.call(this, at);
};
"""


def at_the_table(visit, link, **options):
    page = visit(link, before=lambda page: page.add_init_script(SPY), **options)
    tab(page, "Fight")
    following(page)
    return page


def following(page):
    until(page, "document.body.matches('[data-live=pushed]:not([data-catching-up])')")


def played(page):
    """Since it was last asked."""
    found = page.evaluate("played.splice(0)")
    assert all(each["ms"] <= 600 for each in found)
    return {each["what"].partition("-")[0] for each in found}


def test_steps_are_acted_out_once_and_only_for_those_who_want_it(demo, visit):
    guide = at_the_table(visit, demo.links["Guide"])
    wren = at_the_table(visit, demo.links["Player"], phone=True, reduced_motion="no-preference")
    assert played(wren) == set()
    menu(guide, "More", "Sounds")
    until(guide, "voices > 0")
    guide.keyboard.press("Escape")
    guide.evaluate("voices = 0")

    wren.locator("#targets a").first.click()
    idle(wren)
    wren.locator(".commit button").click()
    answer_everything(wren, guide)
    shown = played(wren)
    assert {"die", "token"} < shown
    assert shown & {"hit", "miss", "critical"}
    expect(wren.locator("#latest .die").first).to_be_visible()
    expect(wren.locator("#toast")).to_be_empty()
    assert (played(guide), guide.evaluate("voices") > 0, wren.evaluate("voices")) == (set(), True, 0)
    expect(wren.locator("#map-effects > *")).to_have_count(0)

    for step in ("Undo", "Redo"):
        press(guide, step)
        in_step(guide, wren)
    assert played(wren) == set()
    toast, window = (guide.locator(each).bounding_box() for each in ("#toast", "#map-window"))
    assert toast["y"] + toast["height"] <= window["y"]

    press(guide, "End the phase")
    press(guide, "Propose")
    press(guide, "Send")
    in_step(guide, wren)
    assert {"walk", "token"} <= played(wren)

    wren.context.set_offline(True)
    expect(wren.locator("#connection")).not_to_be_empty()
    press(guide, "Roll all")
    wren.context.set_offline(False)
    expect(wren.locator("#latest .tallies")).to_be_visible()
    assert played(wren) == set()

    guide.reload()
    expect(guide.locator("[data-sounds]")).to_have_attribute("aria-pressed", "true")


def test_several_kinds_of_foe_are_added_in_one_dialog(demo, visit):
    guide = visit(demo.links["Guide"])
    tab(guide, "Fight")
    menu(guide, "Encounter", "Add foes")
    name = guide.locator("#dialog [name=name]")
    name.fill("Ghoul")
    press(guide, "Add, and pick another kind")
    expect(guide.locator("[data-so-far]")).to_contain_text("Ghoul")
    expect(name).to_have_value("")
    name.fill("Wight")
    confirm(guide)
    expect(guide.locator("#roster-foes")).to_contain_text("Ghoul")
    expect(guide.locator("#roster-foes")).to_contain_text("Wight")
