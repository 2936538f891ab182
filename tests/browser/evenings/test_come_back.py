from playwright.sync_api import expect

from tests.browser.hands import confirm, fits, join_as_guest, menu, press, start_campaign, tab

NAME = "W" * 40


def test_a_guest_in_a_fresh_browser_is_let_in_from_the_guides_fight(server, visit):
    guide = visit(server.url, phone=True)
    link = start_campaign(guide, "The Salt Road")
    old = join_as_guest(visit(link, phone=True), NAME)
    press(old, "Give me a ready hero")
    twin = join_as_guest(visit(link, phone=True), NAME)
    expect(guide.get_by_text(f"{NAME} (2)", exact=True)).to_be_visible()
    assert fits(twin)
    assert fits(guide)
    tab(guide, "Encounters")
    press(guide, "New encounter")
    confirm(guide)
    expect(guide.locator("main.table")).to_be_visible()

    new = visit(link, phone=True)
    press(new, "Played here before?")
    assert fits(new)
    press(new, "That is me")
    expect(guide.locator("#join-requests")).to_contain_text(new.locator("#code").inner_text())
    assert fits(new)
    assert fits(guide)
    press(guide, "Let in")
    expect(guide.locator("#join-requests")).to_be_hidden()
    expect(new.get_by_role("link", name="My hero")).to_be_visible()

    menu(old, "More", "Move to another device")
    assert fits(old)
    personal = old.get_by_label("Personal link").input_value()
    old.reload()
    twin.goto(personal)
    assert fits(twin)
    press(twin, "Sign out and carry on")
    expect(twin.get_by_role("link", name="My hero")).to_be_visible()
    for page in ("/account/", "/sign-out/", "/sign-in/"):
        twin.goto(server.url + page)
        assert fits(twin), page
