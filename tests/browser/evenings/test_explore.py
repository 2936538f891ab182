"""A map file is brought in, and two phones explore it: a lock, a trap, a fight, and a restart."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    answer_everything,
    confirm,
    fits,
    hurt,
    in_step,
    join_as_guest,
    menu,
    pick,
    press,
    start_campaign,
    tap_square,
)
from tests.rules.mapfiles.samples import hut

pytestmark = pytest.mark.once


def tokens(page):
    return sorted(
        page.locator(".token").evaluate_all("all => all.map(t => t.id + t.getAttribute('transform'))")
    )


def stock(guide):
    tap_square(guide, 1.5, 2)
    press(guide, "Locked")
    tap_square(guide, 5, 4)
    press(guide, "Add foes")
    guide.get_by_label("Name").fill("Wight")
    confirm(guide)
    menu(guide, "Map", "Draw")
    press(guide, "Hazard 3")
    press(guide, "A hidden trap")
    tap_square(guide, 3, 2)
    press(guide, "Done")
    tap_square(guide, 0, 2)
    press(guide, "Bring the party here")


def test_an_evening_in_a_place(server, visit):
    guide = visit(server.url)
    invite = start_campaign(guide, "Barrows")
    ann, bo = (join_as_guest(visit(invite, phone=True), name) for name in ("Ann", "Bo"))
    for phone in (ann, bo):
        press(phone, "Give me a ready hero")
        phone.wait_for_url("**/heroes/*/")
    menu(guide, "More", "Places")
    guide.wait_for_url("**/places/")  # and for its script, which sends the file
    file = {"name": "hut.dd2vtt", "mimeType": "application/json", "buffer": json.dumps(hut()).encode()}
    guide.locator("#map-file").set_input_files(file)
    expect(guide.get_by_label("Name")).to_have_value("Hut")
    guide.wait_for_load_state()
    press(guide, "Keep it")
    guide.wait_for_url("**/places/*/")
    stock(guide)

    for phone in (ann, bo):
        press(phone, "Explore")
        phone.wait_for_url("**/places/*/")
    press(bo, "Follow")
    in_step(ann, bo)
    assert "Wight" not in ann.content()
    tap_square(ann, 4, 2)
    expect(ann.locator("#latest")).to_contain_text("It is locked.")
    assert fits(ann)
    press(ann, "Pick the lock")
    answer_everything(ann, bo, guide)
    expect(bo.locator("#held")).to_have_text("Wait for the Guide.")
    guide.evaluate("() => { controls.style.minHeight = '200vh'; dock.scrollTop = 500 }")
    expect(guide.get_by_role("button", name="Let the party go on")).to_be_in_viewport()
    guide.evaluate("controls.style.minHeight = ''")
    press(guide, "Let the party go on")
    in_step(guide, ann)
    tap_square(ann, 4, 2)
    expect(guide.locator("#log")).to_contain_text("springs a trap")

    press(guide, "Start the fight")
    for page in (guide, ann, bo):
        page.wait_for_url("**/fights/*/")
    expect(ann.locator('.token[data-at="3,2"]')).to_be_visible()
    answer_everything(ann, bo, guide)
    pick(guide, "Wight")
    guide.locator("[id^=adjust]").evaluate("fold => fold.open = true")
    hurt(guide, 99)
    press(guide, "End the fight")
    confirm(guide)
    for page in (guide, ann):
        press(page, "Explore Hut")
        page.wait_for_url("**/places/*/")
    expect(bo.locator("#dock")).to_contain_text("The fight is over")
    press(guide, "Freeze")
    bo.wait_for_url("**/places/*/")
    before = [(tokens(page), page.locator("#map-floor").inner_html()) for page in (guide, ann)]
    assert len(before[1][0]) == 3

    server.kill()
    server.start()
    for page in (guide, ann):
        page.reload()
    assert [(tokens(page), page.locator("#map-floor").inner_html()) for page in (guide, ann)] == before
