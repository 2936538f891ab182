"""Two phones and no Guide, from Play now into a fight, with the server killed in the foes' turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import fits, in_step, join_as_guest, press, tap_square, unfold

pytestmark = pytest.mark.once

ASKED, ACTING = ".question.first .button.primary", "#controls[data-my-turn] .end-turn button"


def test_two_play_on_after_a_kill_in_the_foes_turn(server, visit):
    ann = visit(server.url, phone=True)
    press(ann, "Play now")
    press(ann, "Prowler")
    press(ann, "Go up to the hill")
    table = ann.url
    press(ann, "Invite a friend")
    bo = join_as_guest(visit(ann.get_by_label("The invite").input_value(), phone=True), "Bo")
    press(bo, "Claim")
    bo.wait_for_url(table)
    press(ann, "Close", "#friend")

    press(ann, "Walk on")
    tap_square(ann, 13, 32)
    tap_square(ann, 10, 32)
    expect(bo.locator("#talk")).to_contain_text("Linnet Scutt")
    assert fits(ann)
    # A hint, a room's words and four replies are all in sight, and so is the map.
    expect(ann.locator("#tip")).to_be_in_viewport(ratio=1)
    expect(ann.locator(".reply").last).to_be_in_viewport(ratio=1)
    assert ann.locator("#dock").bounding_box()["y"] - ann.locator("#map-window").bounding_box()["y"] >= 150
    expect(ann.locator("#twin-fold")).to_be_hidden()
    unfold(ann, "Map tools")
    expect(ann.locator("#twin-fold")).to_be_visible()
    press(bo, "Fight", "#talk")
    for phone in (ann, bo):
        phone.wait_for_url("**/fights/*/")

    def fight():
        return server.host.sql("SELECT round, phase FROM combat_encounter")[0]

    def play_until(done):
        """They pass their turns, and evade."""
        for _ in range(300):
            in_step(ann, bo)
            if done():
                return
            for phone in (ann, bo):
                phone.evaluate("any => document.querySelector(any)?.click()", f"{ASKED}, {ACTING}")
            ann.wait_for_timeout(100)
        pytest.fail(f"The fight stands at {fight()}.")

    play_until(lambda: fight()[1] == "enemy")
    server.kill()
    before = fight()
    assert before[1] == "enemy"
    server.host.sql("UPDATE campaigns_campaign SET pace = 50")
    server.start()
    play_until(lambda: fight()[0] > before[0])
    for phone in (ann, bo):
        expect(phone.locator("#log")).to_contain_text(f"Round {before[0] + 1}")
