"""Run by scripts/screenshots, and not with the other tests: it writes to docs/pictures."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import ROOT, served
from tests.browser.hands import in_step, menu, pick, press, sign_up, tab, tap_square

PICTURES = ROOT / "docs" / "pictures"
SCALE = 1.5  # sharp on a dense screen, and still a small file
GAP = 36
# Headless Chromium puts each letter on a whole pixel, which leaves gaps inside words.
EVEN_LETTERS = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { text-rendering: geometricPrecision }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture
def demo(chromium, tmp_path):
    """With the foes' real names."""
    yield from served("demo", tmp_path, "demo")


def snap(page):
    page.wait_for_load_state()
    page.evaluate(EVEN_LETTERS)
    page.evaluate("document.getElementById('toast').replaceChildren(); scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, *pictures):
    """Side by side, at one height."""
    height = min(each.height for each in pictures)
    pictures = [each.resize((each.width * height // each.height, height), Image.LANCZOS) for each in pictures]
    strip, left = Image.new("RGBA", (sum(each.width + GAP for each in pictures) - GAP, height)), 0
    for each in pictures:
        strip.paste(each, (left, 0))
        left += each.width + GAP
    strip.save(PICTURES / f"{name}.webp", quality=85)


@pytest.fixture
def show(visit):
    def show(url, phone=False):
        page = visit(url, phone=phone, color_scheme="dark", device_scale_factor=SCALE)
        if phone:
            page.set_viewport_size({"width": 390, "height": 844})
        return page

    return show


def television(guide, show):
    menu(guide, "More", "Members")
    press(guide, "Make a screen link")
    return show(guide.get_by_label("Shared screen link").input_value())


def test_a_fight(demo, show):
    guide, player = show(demo.links["Guide"]), show(demo.links["Player"], phone=True)
    screen = television(guide, show)
    tab(player, "My hero")
    press(player, "Not now")
    tab(guide, "Fight")
    phones = [snap(player)]
    tab(player, "Fight")
    tap_square(player, 5, 5)
    press(player, "Move", "#plan")
    pick(player, "Toll Bandit 2")
    phones.append(snap(player))
    press(player, "Roll", "#plan")
    in_step(guide, player, screen)
    save("screen", snap(screen))
    press(guide, "End the phase")
    press(guide, "Propose the enemy phase")
    table = snap(guide)
    press(guide, "Send")
    expect(player.locator(".question.first")).to_contain_text("Evade")
    save("phone", *phones, snap(player))
    save("table", table)
    save("evening", table, phones[1])


def test_playing_alone(server, show):
    phone = show(server.url, phone=True)
    press(phone, "Play now")
    pictures = [snap(phone)]
    press(phone, "Prowler")
    expect(phone.locator("#talk")).to_be_visible()
    pictures.append(snap(phone))
    press(phone, "Go up to the hill")
    press(phone, "Walk on")
    tap_square(phone, 13, 32)
    tap_square(phone, 10, 32)
    expect(phone.locator("#talk")).to_contain_text("Linnet Scutt")
    press(phone, "Skip hints")
    save("alone", *pictures, snap(phone))


def test_preparing(server, show):
    guide = show(server.url)
    press(guide, "Make an account")
    sign_up(guide, "guide")
    press(guide, "Start a campaign")
    guide.get_by_label("Name").fill("Tuesdays")
    press(guide, "Create the campaign")
    tab(guide, "Party")
    press(guide, "To the adventure")
    save("adventure", snap(guide))
    menu(guide, "More", "Places")
    press(guide, "The Hum", "main")
    save("place", snap(guide))
