"""What is typed stays on the device until it is saved or discarded, or its writer signs out."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import menu, press, tab

pytestmark = pytest.mark.once


@pytest.fixture
def wren(demo, visit):
    return visit(demo.links["Player"], phone=True)


def notes(page):
    return page.get_by_role("textbox", name="Notes")


def drafts(page):
    return page.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('draft')).length")


def test_notes_outlive_a_link_and_a_reload_and_meet_what_was_saved_meanwhile(demo, visit, wren):
    tab(wren, "My hero")
    notes(wren).fill("Owes Oss a favour.")
    tab(wren, "Loot")
    tab(wren, "My hero")
    expect(notes(wren)).to_have_value("Owes Oss a favour.")
    press(wren, "Discard it")
    wren.reload()
    expect(notes(wren)).to_have_value("")

    notes(wren).fill("Hates boats.")
    guide = visit(demo.links["Guide"])
    guide.goto(wren.url)
    notes(guide).fill("Cursed.")
    press(guide, "Save notes")
    wren.reload()
    press(wren, "Save notes")
    expect(notes(wren)).to_have_value("Cursed.\n\nHates boats.")
    wren.reload()
    expect(notes(wren)).to_have_value("Cursed.\n\nHates boats.")
    press(wren, "Save notes")
    expect(guide.locator("#notes-card textarea")).to_have_value("Cursed.\n\nHates boats.")
    assert (drafts(wren), drafts(guide)) == (0, 0)


def test_a_journal_page_is_kept_until_it_is_saved_or_its_writer_signs_out(wren):
    def new_page():
        tab(wren, "Journal")
        press(wren, "New page")
        return wren.get_by_label("Text")

    new_page().fill("The gate groans.")
    press(wren, "Save")  # with no title
    expect(wren.locator('[data-errors="title"]')).not_to_be_empty()
    expect(new_page()).to_have_value("The gate groans.")
    wren.get_by_label("Title").fill("The Gate")
    press(wren, "Preview")
    expect(wren.locator("#preview")).to_be_visible()
    expect(new_page()).to_have_value("The gate groans.")
    expect(wren.get_by_label("Title")).to_have_value("The Gate")
    press(wren, "Save")
    expect(wren.locator("#leaf")).to_contain_text("The gate groans.")
    expect(text := new_page()).to_have_value("")

    text.fill("A secret.")
    assert drafts(wren) == 1
    menu(wren, "More", "Sign out")
    expect(wren.get_by_role("link", name="Sign in").first).to_be_visible()
    wren.wait_for_load_state()
    assert drafts(wren) == 0
