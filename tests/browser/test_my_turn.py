import pytest

from tests.browser.hands import press, tab, until

pytestmark = pytest.mark.once

# A headless browser has no background, and shows no notifications.
BEHIND = """
Object.defineProperty(document, "hidden", { get: () => Boolean(window.behind) });
window.Notification = class {
    static requestPermission = async () => "granted";
    constructor(title) { window.notified = title; }
    close() {}
};
"""


def test_a_page_in_the_background_tells_of_my_turn(demo, visit):
    guide = visit(demo.links["Guide"])
    player = visit(demo.links["Player"], before=lambda page: page.add_init_script(BEHIND))
    press(player, "Tell me when it is my turn")
    player.get_by_label("Show a notification").check()
    until(player, "localStorage['guidepost:alerts'] && document.body.dataset.live")
    player.evaluate("behind = true; document.dispatchEvent(new Event('visibilitychange'))")
    until(player, "document.title.startsWith('Your turn · ')")

    tab(guide, "Fight")
    press(guide, "End the phase")
    until(player, "document.title.startsWith('When it is my turn · ')")
    press(guide, "Undo")
    until(player, "window.notified === 'Your turn' && document.title.startsWith('Your turn · ')")
    player.evaluate("behind = false; document.dispatchEvent(new Event('visibilitychange'))")
    until(player, "document.title.startsWith('When it is my turn · ')")
