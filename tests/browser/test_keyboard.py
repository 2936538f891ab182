"""Play with no pointer: a player's evening, and the Guide's shortcuts."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import answer_everything, figure, idle, in_step, press, start_campaign, tab

pytestmark = pytest.mark.once

FOCUSED = """() => {
    const now = document.activeElement;
    return (now.ariaLabel || now.labels?.[0]?.innerText || now.innerText || "").trim();
}"""


def reach(page, name):
    """Tabs on until the focus is on a control whose name starts so."""
    passed = []
    for _ in range(120):
        page.keyboard.press("Tab")
        passed.append(page.evaluate(FOCUSED))
        if passed[-1].startswith(name) and page.locator(":focus-visible").count():
            return
    raise AssertionError(f"No Tab leads to “{name}”: {passed}")


def use(page, name):
    reach(page, name)
    page.keyboard.press("Enter")
    page.wait_for_load_state()
    idle(page)


def test_a_player_builds_attacks_evades_and_rests_by_keyboard(server, visit):
    guide = visit(server.url)
    player = visit(start_campaign(guide, "Ash"))
    reach(player, "Your name")
    player.keyboard.type("Sam\n")
    expect(player.locator("#first-step")).to_be_visible()
    use(player, "Build a hero")
    expect(player.locator("#builder")).to_be_visible()
    reach(player, "Name")
    player.keyboard.type("Bram")
    reach(player, "Warden")
    while not player.evaluate(FOCUSED).startswith("Breaker"):
        keys(player, "ArrowDown")
    expect(player.locator("#preview")).to_contain_text("Damage7")
    use(player, "Create the hero")
    expect(player.locator("#vitals")).to_contain_text("23 / 23 HP")

    tab(guide, "Encounters")
    press(guide, "New encounter")
    guide.get_by_label("Play on a map").uncheck()
    press(guide, "Prepare it")
    press(guide, "Roll initiative")
    expect(player.locator(".tab.live")).to_be_visible()
    use(player, "Fight")
    expect(player.locator("#phase")).to_be_visible()
    evaded = attacked = False
    while not (evaded and attacked):
        in_step(guide, player)
        if player.locator(".question.first").count():
            question = player.locator(".question.first")
            evaded |= "Evade" in question.inner_text()
            use(player, question.locator(".primary").inner_text().split("\n")[0])
        elif guide.locator(".question.first").count():
            answer_everything(guide)
        elif player.locator("#targets a").count():
            use(player, "Attack")
            use(player, "Roll")
            attacked = True
        elif player.get_by_role("button", name="End turn").count():
            use(player, "End turn")
        else:
            press(guide, "Propose the enemy phase")
            press(guide, "Send")
    answer_everything(player, guide)
    expect(player.locator("#log")).to_contain_text("Bram")
    guide.locator("#fight-menu summary").click()
    press(guide, "End the fight", "#fight-menu")
    press(guide, "End it")

    use(player, "My hero")
    expect(player.locator("#vitals")).to_be_visible()
    use(player, "Rest")
    expect(player.locator("#dialog")).to_be_visible()
    use(player, player.locator("#dialog .form-foot .primary").inner_text())
    expect(player.locator("#dialog")).to_be_hidden()
    tab(guide, "Party")
    expect(guide.locator("#recent")).to_contain_text("Breather", ignore_case=True)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
        idle(page)


def test_the_guides_shortcuts(demo, visit):
    guide = visit(demo.links["Guide"])
    keys(guide, "f")
    expect(guide.locator("#phase")).to_contain_text("Ambush at the Ford")
    guide.wait_for_load_state()
    keys(guide, *"kkkkkkj", "h", "2", "Enter")
    expect(figure(guide, "Minion 2")).to_contain_text("1 / 3")
    keys(guide, "n")  # still in the box, where a letter is only a letter
    expect(guide.locator(".phases [aria-current]")).to_have_text("Fast")
    keys(guide, "Tab", "u")
    expect(figure(guide, "Minion 2")).to_contain_text("3 / 3")
    keys(guide, "r")
    expect(figure(guide, "Minion 2")).to_contain_text("1 / 3")
    keys(guide, "n")
    expect(guide.locator(".phases [aria-current]")).to_have_text("Enemy")
    keys(guide, "g")
    expect(guide.locator("#controls")).to_contain_text("Send")
    for key, title in (("a", "Add foes"), ("c", "Call for a check"), ("d", "Dice tray")):
        keys(guide, key)
        expect(guide.locator("#command-title")).to_have_text(title)
        keys(guide, "Escape")
    keys(guide, "m")
    expect(guide.locator("#map")).to_be_focused()

    keys(guide, "?")
    guide.get_by_label("Use shortcuts").uncheck()
    keys(guide, "Escape")
    guide.reload()
    keys(guide, "?")
    expect(guide.locator("#shortcuts")).to_be_hidden()


def test_chromium_finds_the_site_fit_for_a_home_screen(demo, visit):
    page = visit(demo.links["Player"], phone=True)
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{demo.url}/")
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"] == "image/png"
