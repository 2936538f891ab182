"""Crowds on the shared screen, and long names on a phone."""

import json
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import served
from tests.browser.crowds import LONG
from tests.browser.hands import fits, press, until
from tests.tools.markup import Outline, adds_to, links_in
from tests.tools.situations import GAMES, shape

pytestmark = pytest.mark.once

SCREENS = {"laptop": (1366, 768), "television": (1920, 1080), "small television": (960, 540)}
CROWDS = [
    *(("easyplay", 8, 24, True), ("easyplay", 12, 100, True), ("easyplay", 8, 48, False)),
    *(("quickstart", 4, 17, True), ("quickstart", 9, 100, False)),
    *(("intrepid", 39, 24, True), ("intrepid", 120, 100, True)),
]
KEY = re.compile("[0-9a-f]{10,}")  # one hero's pages are laid out like another's
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(each => {
    const box = each.getBoundingClientRect(), frame = each.closest('.roster, main').getBoundingClientRect();
    return !box.height || box.bottom > Math.min(frame.bottom, innerHeight) + 1 || box.right > innerWidth;
}).length"""
# Each piece of text with a long name that sticks out of a box, unless a box within that one cuts it short.
SPILLS = """names => {
    for (const fold of document.querySelectorAll('details:not(.menu)')) fold.open = true;
    const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (!names.some(name => text.data.includes(name))) continue;
        if (text.parentElement.closest('svg, .screen .table-log')) continue; // that log is only read aloud
        range.selectNode(text);
        const ink = range.getBoundingClientRect();
        for (let box = text.parentElement; box && ink.width; box = box.parentElement) {
            const style = getComputedStyle(box), edge = box.getBoundingClientRect();
            const cuts = style.textOverflow === 'ellipsis' || style.clipPath !== 'none';
            if (cuts || box.matches('.scroll-row, .spare')) break;
            if (style.display !== 'contents' && (ink.right > edge.right + 1 || ink.left < edge.left - 1)) {
                found.push(`${text.parentElement.outerHTML.slice(0, 80)} in ${box.tagName}.${box.className}`);
                break;
            }
        }
    }
    return found;
}"""


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    yield from served("serve", tmp_path_factory.mktemp("crowds"))


def stage(site, job, *args):
    return site.host.stage(job, *map(json.dumps, args), module="tests.browser.crowds")


@pytest.fixture
def enter(site, visit):
    def as_(who, campaign, path="", **options):
        def sign_in(page):
            page.context.add_cookies([campaign["cookies"][who] | {"url": site.url}])

        return visit(site.url + campaign["home"] + path, before=sign_in, **options)

    return as_


@pytest.mark.parametrize(("game", "heroes", "foes", "mapped"), CROWDS)
def test_the_shared_screen_has_room_for_everyone(site, visit, game, heroes, foes, mapped):
    page = visit(site.url + stage(site, "crowd", game, heroes, foes, mapped)["screen"])
    assert page.locator(".figure").count() == heroes + foes
    for width, height in SCREENS.values():
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OUT_OF_SIGHT, ".figure, .chase, #map-window, #latest") == 0, width


@pytest.mark.parametrize("fighting", [True, False], ids=["in a fight", "between fights"])
def test_the_shared_screen_follows_a_chase(site, visit, enter, fighting):
    campaign = stage(site, "crowd", "easyplay", 2, 5, False) if fighting else stage(site, "between_fights")
    screen, guide = visit(site.url + campaign["screen"]), enter("guide", campaign)
    until(screen, "document.body.dataset.live === 'pushed'")
    expect(screen.locator(".chase h2")).to_have_text("The cart pursues the courier")
    press(guide, "4", ".track")
    expect(screen.locator(".chase [aria-current]")).to_have_text("4")
    press(guide, "Caught them", ".track")
    expect(screen.locator(".chase")).to_have_count(0)


def test_a_rest_preview_left_open_keeps_up(site, enter):
    campaign = stage(site, "between_fights")
    guide, player = enter("guide", campaign), enter("player", campaign, f"heroes/{campaign['hero']}/")
    until(guide, "document.body.dataset.live === 'pushed'")
    press(guide, "Rest")
    expect(guide.locator("#preview")).to_contain_text("13 / 23 → 19 / 23")
    player.get_by_label("Amount of damage or healing").fill("5")
    press(player, "Damage", ".amount")
    expect(guide.locator("#preview")).to_contain_text("8 / 23 → 14 / 23")


def spills(page):
    found = page.evaluate(SPILLS, [LONG, LONG[::-1]])
    return found if fits(page) else [*found, "the page"]


@pytest.fixture(scope="module")
def measured():
    """Where names have been seen to fit. Many pages put them in the same boxes."""
    return set()


def places_of_names(markup):
    return {place for text, place in Outline(markup).places if LONG in text or LONG[::-1] in text}


@pytest.mark.parametrize("who", ["guide", "player"])
@pytest.mark.parametrize("game", GAMES)
def test_a_long_name_fits_every_page(site, enter, measured, game, who):
    campaign = stage(site, "long_names", game)
    home, page = site.url + campaign["home"], enter(who, campaign, phone=True)
    queue, seen, found = [site.url + campaign["screen"], home], {shape(home)}, {}
    for address in queue:
        response = page.request.get(address)
        if not response.headers["content-type"].startswith("text/html"):
            continue
        markup = response.text()
        if adds_to(measured, places_of_names(markup)):
            page.goto(address)
            found |= dict.fromkeys(spills(page), address)
        for link in links_in(markup):
            onward = urljoin(address, link).partition("#")[0]
            if onward.startswith(home) and (kind := shape(KEY.sub("key", onward))) not in seen:
                seen.add(kind)
                queue.append(onward)
    assert {f"{home}{path}/" for path in ("loot", "history", f"fights/{campaign['fight']}")} <= set(queue)
    assert not found, "\n".join(map(str, found.items()))
