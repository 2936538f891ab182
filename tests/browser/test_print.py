"""Paper, read from the PDFs that Chromium makes with backgrounds off, on a device set to dark."""

import io
import json
import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.conftest import CSP, LAPTOP, ROOT, Server
from tests.browser.print_stage import LONG_NAME, NOTES, SECRETS

pytestmark = pytest.mark.once

POINTS = {"a4": (595, 842), "letter": (612, 792)}
EDGE = 28  # points: about 10 mm, which any printer reaches


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    server = Server("demo", tmp_path_factory.mktemp("paper"))
    try:
        env = {"GUIDEPOST_DATA": str(server.data), "DJANGO_SETTINGS_MODULE": "guidepost.settings"}
        command = [sys.executable, "-m", "tests.browser.print_stage"]
        said = subprocess.check_output(command, cwd=ROOT, env=os.environ | env | server.env)
        vars(server).update(json.loads(said))
        yield server
    finally:
        server.kill()


def squeezed(text):
    """A PDF's spaces and line ends are its reader's guess, and small capitals come out as capitals."""
    return re.sub(r"\s", "", text).casefold()


class Printout:
    def __init__(self, page):
        self.sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
        self.starts, self.inks = [], set()
        texts = [squeezed(self._read(sheet)) for sheet in self.sheets]
        self.pages = [re.sub(rf"^{n}/{len(texts)}|{n}/{len(texts)}$", "", t) for n, t in enumerate(texts, 1)]
        self.text = "".join(self.pages)

    def _read(self, sheet):
        colour = [(0, 0, 0)]

        def follow(operator, operands, matrix, text_matrix):
            if operator == b"rg":
                colour[0] = tuple(map(float, operands))
            elif operator in (b"Tj", b"TJ"):
                self.inks.add(colour[0])
                self.starts.append(text_matrix[4] * matrix[0] + matrix[4])

        return sheet.extract_text(visitor_operand_before=follow)

    def __contains__(self, words):
        return squeezed(words) in self.text

    def page_of(self, words):
        return next(index for index, text in enumerate(self.pages) if squeezed(words) in text)

    def fits(self, size):
        """On that paper, within its margins, and in black or dark grey."""
        width, height = POINTS[size]
        for sheet in self.sheets:
            assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx((width, height), abs=1.5)
        assert EDGE < min(self.starts) <= max(self.starts) < width - EDGE
        return True


@pytest.fixture(scope="module")
def readers(site, chromium):
    """One page each for the whole file, since a new browser costs more than a printout."""
    pages, errors = {}, []
    for who, link in site.links.items():
        context = chromium.new_context(**LAPTOP, color_scheme="dark")
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", lambda said: CSP.search(said.text) and errors.append(said.text))
        context.request.get(link)
        pages[who] = context.new_page()
    yield pages
    for page in pages.values():
        page.context.close()
    assert not errors


@pytest.fixture
def printer(site, readers):
    def open_(path, system="easyplay", who="Guide"):
        print_.page = page = readers[who]
        assert page.goto(f"{site.url}/campaigns/{site.campaigns[system]['id']}/{path}").status == 200
        return page

    def print_(*args, **options):
        return Printout(open_(*args, **options))

    print_.open = open_
    yield print_
    for page in readers.values():
        page.emulate_media(media="null")
        page.context.clear_cookies(name="paper")


def countdown(most):
    return "".join(map(str, range(most, 0, -1)))


@pytest.mark.parametrize("size", POINTS)
def test_a_level_8_hero_with_long_notes_loses_no_word(site, printer, size):
    paper = printer(f"print/heroes/{site.veteran}/?size={size}")
    assert paper.fits(size)
    assert (len(NOTES), len(site.cards), len(paper.pages)) == (2000, 9, 2)
    assert "until the tide turns" in site.cards["Salt Lash"]
    for name, text in site.cards.items():
        assert paper.page_of(text) == paper.page_of(name)
    assert [words for words in (LONG_NAME, NOTES, "Greataxe", "Level 8") if words not in paper] == []
    assert f"Hit points 23 left {countdown(27)}" in paper
    assert f"Force 9 8 left {countdown(9)}" in paper
    assert all(max(ink) == min(ink) <= 0.41 for ink in paper.inks), paper.inks


def test_boxes_and_their_crosses_need_no_background(site, printer):
    def strokes(page):
        first = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True, page_ranges="1"))).pages[0]
        return sum(operator in (b"f", b"S") for _, operator in first.get_contents().operations)

    crossed = strokes(printer.open(f"print/heroes/{site.veteran}/?crossed=on"))
    clean = strokes(page := printer.open(f"print/heroes/{site.veteran}/"))
    assert crossed - clean == 2 * (4 + 1)
    page.evaluate("() => document.querySelectorAll('.boxes i').forEach((i) => (i.style.border = 0))")
    assert clean - strokes(page) >= 27 + 9


@pytest.mark.parametrize("size", POINTS)
@pytest.mark.parametrize(
    ("system", "words"), [("easyplay", "Active Slots"), ("quickstart", "Endurance"), ("intrepid", "mastery")]
)
def test_the_blank_and_the_overview_take_one_page_each(site, printer, system, size, words):
    blank = printer(f"print/blank/?size={size}", system)
    assert (blank.fits(size), len(blank.pages), words in blank) == (True, 1, True)
    heroes, roster = site.campaigns[system]["heroes"], printer("print/roster/", system)
    assert (len(heroes) >= 100) == (system == "intrepid")
    assert (roster.fits(size), len(roster.pages)) == (True, 1)
    assert [name for name in heroes if name not in roster] == []


@pytest.mark.parametrize(
    ("system", "size", "foe", "section"),
    [
        ("easyplay", "a4", "Minion × 4", "tier-3-talents"),
        ("quickstart", "letter", "Dust Raider × 3", "weapon-traits"),
        ("intrepid", "a4", "Sentry Droid × 5", ""),
    ],
)
def test_each_system_prints_its_foes_and_its_rules(site, printer, system, size, foe, section):
    encounter = printer(f"print/encounters/{site.campaigns[system]['fight']}/?size={size}", system)
    assert (encounter.fits(size), foe in encounter) == (True, True)
    rules = printer(f"print/rules/?section={section}", system)
    texts = printer.page.locator(".book .written").all_inner_texts()
    assert (rules.fits(size), len(texts) >= 5) == (True, True)
    assert [text for text in texts if text not in rules] == []


def test_each_quickstart_character_has_one_page_with_hp_down_to_death(printer):
    paper = printer("print/party/?size=letter", "quickstart")  # the shorter paper
    names = ("Party", "Bastion", "Grist", "Imre", "Vesper")
    heads = [squeezed(f"Rift Runners Quickstart {name}") for name in names]
    assert [text[: len(head)] for text, head in zip(paper.pages, heads, strict=True)] == heads
    dying = "3210" + "".join(f"−{each}" for each in range(1, 11))
    assert [dying in text for text in paper.pages[1:]] == [True] * 4
    assert paper.page_of("Battering Ram") == paper.page_of("Grist’s belongings")
    assert "Focus Tick as it builds. 1 2 3 4 5" in paper
    assert "Auxiliary systems. One a turn" in paper  # a word from the attacks, explained


@pytest.mark.parametrize("size", POINTS)
def test_no_stat_block_is_split(site, printer, size):
    paper = printer(f"print/encounters/{site.ambush}/?size={size}")
    names = ("Cutpurse", "Fence", "Lookout", "Smuggler")
    assert len({paper.page_of(f"{name} × 3") for name in names}) > 1
    assert [paper.page_of(f"{name} × 3") for name in names] == [paper.page_of(f"{name} 3") for name in names]
    assert [word for word in (*SECRETS[:5], "Known as Old Beggar", countdown(37)) if word not in paper] == []


def test_nothing_that_a_player_prints_holds_a_secret(site, printer):
    rules = "print/rules/?secrets=on&section=dying&section=homebrew-bestiary&section=homebrew-legendary-gear"
    guides = printer(rules)
    assert ("Gloomwing" in guides, "Sunken Crown" in guides) == (True, True)
    paths = (rules, f"print/heroes/{site.veteran}/", "print/roster/", "history/", f"fights/{site.ambush}/")
    papers = [printer(path, who="Player") for path in paths]
    assert "Old Beggar" in papers[-1]
    assert [word for word in SECRETS for paper in papers if word in paper] == []


def test_an_ordinary_page_prints_without_its_frame(printer):
    page = printer.open("journal/")
    page.get_by_role("link", name="The Ashen Regent").first.click()
    expect(page.locator("#leaf")).to_be_visible()
    journal, history, rules = Printout(page), printer("history/"), printer("rules/", "intrepid")
    assert "every well from here to the coast" in journal
    assert "Night Market begins" in history
    assert "Lightsaber" in rules  # from a section that is folded on the screen
    assert [
        word for word in ("Dice", "Skip to", "Undo", "Reveal to") if word in journal or word in history
    ] == []
    assert max(map(max, journal.inks)) < 0.5
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_player_picks_the_paper_and_prints_from_a_phone(site, visit):
    page = visit(site.links["Player"], phone=True, locale="en-GB")
    page.goto(f"{site.url}/campaigns/{site.campaigns['easyplay']['id']}/print/")
    page.get_by_role("link", name="Wren").click()
    expect(page.get_by_label("A4")).to_be_checked()
    with page.expect_navigation():
        page.get_by_label("Letter").click()
    expect(page.get_by_label("Letter")).to_be_focused()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("Printed")
    paper = Printout(page)
    assert (paper.fits("letter"), len(paper.pages), "All printouts" in paper) == (True, 1, False)
