from playwright.sync_api import expect

from tests.browser.hands import fits, press, until

NO_SOCKET = "window.WebSocket = class { static OPEN = 1; close() {} }"


def test_a_line_is_said_corrected_and_deleted_and_a_phone_with_no_socket_catches_up(demo, visit):
    guide = visit(demo.links["Guide"])
    phone = visit(demo.links["Player"], phone=True, before=lambda page: page.add_init_script(NO_SOCKET))
    for page in (guide, phone):
        page.locator(".tab.live").click()
        page.wait_for_selector("#log", state="attached")
    press(guide, "Chat")
    box = guide.get_by_label("Say something")
    box.fill("Helo")
    until(guide, "document.querySelector('.map').offsetWidth > innerWidth / 2")
    box.press("Enter")
    expect(phone.locator("#unread")).to_have_text("1 unread")
    press(phone, "End turn")
    expect(guide.locator("#log li").nth(1)).to_contain_text("Helo")
    press(phone, "Chat")
    phone.get_by_label("Say something").fill("/dance")
    press(phone, "Send")
    expect(phone.locator(".composer .errors")).to_contain_text("no command /dance")

    press(guide, "Correct or delete")
    guide.get_by_label("Correct the line").fill("Hello")
    press(guide, "Save")
    expect(phone.locator("#log li").nth(1)).to_contain_text("Hello")
    expect(phone.get_by_label("Say something")).to_have_value("/dance")
    expect(phone.locator("#unread")).to_be_empty()
    assert fits(phone)

    phone.get_by_label("Say something").fill("/roll 2d6")
    press(phone, "Send")
    expect(guide.locator("#log .chat-line .die")).to_have_count(2)
    press(phone, "Delete this roll")
    press(phone, "Delete", ".changing")
    expect(guide.locator("#log li").first).to_contain_text("This roll was deleted.")


def test_a_script_that_is_wanted_while_the_server_is_away_comes_when_it_is_back(demo, visit):
    phone = visit(demo.links["Player"], phone=True)
    phone.route("**/chatpanel.js", lambda route: route.fulfill(status=502))
    with phone.expect_response("**/chatpanel.js"):
        phone.locator(".to-chat").click()
    phone.unroute("**/chatpanel.js")
    expect(phone.get_by_label("Say something")).to_be_visible()
