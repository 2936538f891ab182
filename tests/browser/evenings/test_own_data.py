"""A hero's portrait, retirement and deletion, and a campaign that goes out and comes back."""

from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.hands import press, tab


def downloaded(page, name, path):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    download.value.save_as(path)
    return path


def test_a_campaign_goes_out_and_comes_back_with_its_seats(demo, visit, tmp_path):
    guide, player = visit(demo.links["Guide"]), visit(demo.links["Player"], phone=True)
    Image.linear_gradient("L").save(tmp_path / "wren.png")
    tab(player, "My hero")
    press(player, "Add a portrait")
    player.get_by_label("Picture").set_input_files(tmp_path / "wren.png")
    press(player, "Upload")
    portrait = guide.locator("#heroes .face image").get_attribute("href")
    assert guide.request.get(urljoin(guide.url, portrait)).headers["content-type"] == "image/webp"
    hero = downloaded(player, "Download", tmp_path / "wren.json")

    guide.goto(f"{demo.url}/campaigns/1/data/")
    archive = downloaded(guide, "Download the campaign", tmp_path / "campaign.zip")
    guide.goto(f"{demo.url}/campaigns/1/settings/")
    press(guide, "Delete the campaign")
    press(guide, "Delete the campaign")
    expect(player.locator("#connection")).to_contain_text("access to this page has ended")
    expect(guide.locator("#deleted")).to_contain_text("The Salt Road")

    press(guide, "Import a campaign")
    guide.get_by_label("The campaign’s zip").set_input_files(hero)
    guide.get_by_role("button", name="Import").click()
    expect(guide.locator("[data-errors=file]")).to_contain_text("no zip file")
    guide.get_by_label("The campaign’s zip").set_input_files(archive)
    guide.get_by_role("button", name="Import").click()
    guide.locator("#waiting-seats summary").click()
    back = visit(guide.get_by_label("Demo Player’s seat").input_value(), phone=True)
    press(back, "Take this seat")
    expect(guide.locator("#waiting-seats")).to_have_count(0)
    tab(back, "Fight")
    expect(back.locator("#phase")).to_contain_text("Ambush at the Ford")

    tab(back, "Party")
    press(back, "Import a hero")
    back.get_by_label("The hero’s file").set_input_files(hero)
    back.get_by_role("button", name="Import").click()
    expect(back.locator("body")).to_contain_text("is waiting for the Guide to see this sheet")
    guide.goto(back.url)
    press(guide, "Bring into the party")
    expect(back.locator("#away")).to_have_count(0)
    press(back, "Retire")
    back.locator("#former summary").click()
    press(back, "Wren", "#former")
    expect(back.locator("#away")).to_contain_text("Wren (copy) has retired")
    press(back, "Delete", "#away")
    press(back, "Restore")
    expect(back.locator("main")).to_contain_text("Nothing is waiting.")
    tab(back, "Party")
    expect(back.locator("#heroes .face image")).to_have_count(2)
