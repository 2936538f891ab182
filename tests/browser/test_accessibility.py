"""axe-core on every kind of markup that the demo leads to, and on the states of a fight."""

import html
import re
from itertools import product
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from rules.core.genres import GENRES
from tests.browser.hands import idle, press, tab
from tests.guidepost.hosting.processes import ROOT
from tests.tools.markup import Outline, adds_to, links_in

pytestmark = pytest.mark.once

AXE = ROOT / ".venv" / "node_modules" / "axe-core" / "axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Preloading serves only the rule on sound that plays by itself, and there is no sound.
OPTIONS = {"resultTypes": ["violations"], "preload": False, "selectors": False}
# A form's foot floats over whichever row is at the fold, until one scrolls. It is checked at the end.
# axe gives up on the contrast of text over a gradient, so it is shown the colour beneath.
RUN = """async ([within, options]) => {
    const plain = new CSSStyleSheet();
    plain.replaceSync("* { background-image: none !important; transition: none !important }");
    document.adoptedStyleSheets = [plain];
    const feet = document.querySelectorAll(".form-foot");
    feet.forEach((foot) => (foot.style.position = "static"));
    const { violations } = await axe.run(within ?? document, options);
    feet.forEach((foot) => (foot.style.position = ""));
    document.adoptedStyleSheets = [];
    return violations;
}"""
# Each game draws these in its own way. The rest are looked at in the first campaign that has them.
BY_GAME = (
    r"^$|^table|heroes/\w+/$|fights/\w+/$|print/|homebrew/|do/(prepare|start|finish|add-foes|edit-|declare)"
)
NO_PAGE = r"\.(zip|csv|json|ics|webp)$|/(download|export)/|^/(static|admin)/"


@pytest.fixture
def axe():
    if not AXE.exists():
        pytest.skip("needs axe-core, which scripts/test installs if there is an npm")
    source, found = AXE.read_text(), {}

    def check(page, within=None, rules=RULES):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
            page.add_init_script(source)  # for the pages to come
        for violation in page.evaluate(RUN, [within, OPTIONS | {"runOnly": rules}]):
            for node in violation["nodes"]:
                found.setdefault(f"{violation['id']}: {node['html'][:100]}", page.url)

    yield check
    assert found == {}, "\n".join(f"{fault} at {url}" for fault, url in found.items())


def shape(url):
    """Pages of one shape differ only in whom they are about."""
    parts = urlsplit(url)
    campaign, rest = re.fullmatch(r"(?:/campaigns/(\d+)/)?(.*)", parts.path).groups()
    rest = re.sub(r"\b((map)?[0-9a-f]{10,}|\d+|bestiary-[\w-]+)\b", "_", rest)
    mode = re.findall(r"\bmode=\w+", parts.query)
    return campaign if re.search(BY_GAME, rest) else "", rest, *mode


def open_dialog(page, source, link):
    """Opens that link of the page at `source`, if it is one for the dialog. It may lie in a closed menu."""
    if page.url != source:
        page.goto(source)
    script = """href => {
        const link = [...document.querySelectorAll('a[hx-target="#dialog-body"]')].find(a => a.href === href);
        document.getElementById("dialog").close();
        link?.click();
        return Boolean(link);
    }"""
    if not page.evaluate(script, link):
        return False
    idle(page)
    return page.locator("#dialog").is_visible()


def crawl(page, start, axe):
    """Looks at each page that has a part which no earlier one had: in the dialog, if it opens there."""
    queue, seen, parts, dialogs = [(start, "")], {shape(start)}, set(), 0
    for url, source in queue:
        response = page.request.get(url)
        assert response.status < 500, url
        markup = response.text()
        if adds_to(parts, Outline(markup).parts):
            if opened := source and open_dialog(page, source, url):
                axe(page, "#dialog")
                dialogs += 1
            if not opened or dialogs == 1:
                page.goto(url)
                axe(page)
        for link in links_in(markup):
            in_dialog = f'hx-get="{html.escape(link)}" hx-target="#dialog-body"' in markup
            link = urljoin(url, link).partition("#")[0]
            if (
                link.startswith(start)
                and shape(link) not in seen
                and not re.search(NO_PAGE, urlsplit(link).path)
            ):
                seen.add(shape(link))
                queue.append((link, url if in_dialog else ""))
    return {each[1] for each in seen}


def test_the_guides_pages_by_day(demo, visit, axe):
    guide = visit(demo.links["Guide"])
    seen = crawl(guide, f"{demo.url}/", axe)
    assert {"fights/_/", "heroes/_/", "journal/_/edit/", "settings/", "do/add-foes/", "homebrew/"} <= seen


def test_a_players_evening_on_a_dark_phone(demo, visit, axe):
    stranger = visit(demo.url, phone=True, color_scheme="dark")
    assert {"/sign-in/", "/sign-up/"} <= crawl(stranger, f"{demo.url}/", axe)
    stranger.goto(f"{demo.url}/no-such-page/")
    axe(stranger)

    guide, player = visit(demo.links["Guide"]), visit(demo.links["Player"], phone=True, color_scheme="dark")
    for campaign in (3, 2, 1):
        guide.goto(f"{demo.url}/campaigns/{campaign}/members/")
        stranger.goto(guide.get_by_label("Player invite").input_value())
        axe(stranger)
        player.goto(f"{demo.url}/campaigns/{campaign}/")
        for name in ("Party", "Loot", "Journal", "My hero", "Fight"):
            tab(player, name)
            axe(player)
        player.locator(".figure .pick").last.click()
        expect(player.locator("#plan h2")).to_be_visible()
        axe(player)
    tab(guide, "Fight")
    press(guide, "End the phase")
    press(guide, "Propose the enemy phase")
    axe(guide)
    press(guide, "Send")
    expect(guide.locator(".question").first).to_be_visible()
    axe(guide)
    press(player, "Dice")
    expect(player.locator("#dialog")).to_be_visible()
    axe(player)
    guide.keyboard.press("?")
    axe(guide)


def test_the_contrast_of_every_theme(demo, visit, axe):
    player = visit(demo.links["Player"])
    wear = "genre => document.querySelectorAll('[data-genre]').forEach(each => each.dataset.genre = genre)"
    for name in ("Party", "My hero", "Fight"):
        tab(player, name)
        for scheme, genre in product(["dark"] if name == "Fight" else ["light", "dark"], GENRES):
            player.emulate_media(color_scheme=scheme)
            player.evaluate(wear, genre)
            axe(player, rules=["color-contrast", "link-in-text-block"])
