"""A note pasted from Obsidian: on a phone, and on paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_print import Printout

pytestmark = pytest.mark.once

COLUMNS = [f"Quartermaster{letter}" for letter in "ABCDEFGHIJK"]
NOTE = f"""---
tags: [traitor]
---
The miller is ==kind==.[^1] %%He poisoned the well.%% See [[#Prices]] or https://example.org/mill.

> [!warning] Mind the dog
> It takes 1d6*10 gp, or 2d6*10 sp.

- [x] Ask about flour
- [ ] Pay him

## Prices

|{"|".join(COLUMNS)}|
|{"-:|" * 11}
|{"|".join(f"{number},000,000" for number in range(11))}|

[^1]: So he says.
"""
TITLE = "Llanfair" * 12


def test_a_note_fits_a_phone_and_prints_whole_without_its_secrets(demo, visit):
    guide = visit(demo.links["Guide"])
    guide.get_by_role("link", name="Journal", exact=True).click()
    guide.get_by_role("link", name="New page").click()
    guide.get_by_label("Title").fill(TITLE)
    guide.get_by_label("Text", exact=True).fill(NOTE)
    guide.get_by_label("Everyone").check()
    guide.get_by_role("button", name="Save", exact=True).click()
    expect(guide.get_by_role("checkbox", name="Done")).to_be_checked()
    expect(guide.locator("#text td").first).to_have_css("text-align", "right")
    guide.get_by_text("Hidden from players").click()
    expect(guide.get_by_text("He poisoned the well.")).to_be_visible()

    paper = Printout(guide)
    assert [each for each in (*COLUMNS, "10,000,000") if each not in paper] == []
    assert max(paper.starts) < float(paper.sheets[0].mediabox.width)
    assert "poisoned" not in paper
    assert "Mentioned in" not in paper  # which would name secret pages on a handout

    player, page = visit(demo.links["Player"], phone=True), guide.url
    journal = page.rsplit("/", 2)[0]
    for url in (page, f"{page}versions/", f"{page}edit/", f"{journal}/", f"{journal}/?q={TITLE}"):
        player.goto(url)
        assert "poisoned" not in player.content()
        assert player.evaluate("document.documentElement.scrollWidth") <= 360, url

    guide.get_by_label("More for this page").click()
    guide.get_by_role("button", name="Delete the page").click()
    expect(guide.get_by_role("heading", name="Recently deleted")).to_be_visible()
    guide.set_viewport_size({"width": 360, "height": 640})
    assert guide.evaluate("document.documentElement.scrollWidth") <= 360
