"""Run by scripts/screenshots, and not with the other tests: it writes to docs/pictures."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import ROOT, served
from tests.browser.hands import pick, press, tab, tap_square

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
    page.evaluate(EVEN_LETTERS)
    page.evaluate("document.getElementById('toast').replaceChildren(); scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot()))


def test_draw_the_pictures(demo, visit):
    looks = {"color_scheme": "dark", "device_scale_factor": SCALE}
    guide, player = visit(demo.links["Guide"], **looks), visit(demo.links["Player"], phone=True, **looks)
    player.set_viewport_size({"width": 390, "height": 844})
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
    press(guide, "End the phase")
    press(guide, "Propose the enemy phase")
    table = snap(guide)
    press(guide, "Send")
    expect(player.locator(".question.first")).to_contain_text("Evade")
    phones.append(snap(player))

    strip = Image.new("RGBA", (sum(each.width + GAP for each in phones) - GAP, phones[0].height))
    for index, each in enumerate(phones):
        strip.paste(each, (index * (each.width + GAP), 0))
    PICTURES.mkdir(exist_ok=True)
    table.save(PICTURES / "table.png", optimize=True)
    strip.save(PICTURES / "phone.png", optimize=True)
