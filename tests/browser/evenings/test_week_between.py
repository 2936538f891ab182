"""From the end of one game night to the start of the next: a Guide in Berlin, and a player in New York."""

from datetime import UTC, date, datetime, time, timedelta
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import icalendar
from PIL import Image
from playwright.sync_api import expect

from tests.browser.hands import (
    choose,
    confirm,
    fits,
    in_step,
    join_as_guest,
    menu,
    press,
    start_campaign,
    tab,
)


def living_in(zone):
    def move(page):
        page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})

    return move


def write(page, title, text, kind, readers):
    tab(page, "Journal")
    press(page, "New page")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Kind").select_option(kind)
    page.get_by_label("Text").fill(text)
    choose(page, readers)


def save(page):
    press(page, "Save")
    expect(page.locator("#leaf")).to_be_visible()


def download(page, act):
    with page.expect_download() as started:
        act()
    return started.value.path()


def test_a_week_between_two_games(server, visit, tmp_path):
    guide = visit(server.url, before=living_in("Europe/Berlin"))
    invite = start_campaign(guide, "The Salt Road")
    player = join_as_guest(visit(invite, phone=True, before=living_in("America/New_York")), "Sam")
    press(player, "Give me a ready hero")
    expect(player.locator("#vitals")).to_be_visible()
    tab(player, "Party")

    # The night: loot and XP, then a recap that the Guide edits and shares.
    tab(guide, "Party")
    press(guide, "Begin the night")
    expect(player.locator("#night")).to_contain_text("Under way")
    press(guide, "Award XP")
    guide.locator("#dialog [name=amount]").fill("10")
    confirm(guide)
    tab(guide, "Loot")
    press(guide, "Award tags")
    confirm(guide)
    tab(guide, "Party")
    press(guide, "End the night")
    expect(guide.locator("#text")).to_contain_text("1 Minor Tag")
    expect(player.locator("#front")).to_be_hidden()
    press(guide, "Edit")
    guide.get_by_label("Text").fill("We found [[The Well]].\n\n" + guide.get_by_label("Text").input_value())
    save(guide)
    press(guide, "Share with everyone")
    expect(player.locator("#recap")).to_contain_text("We found The Well.")
    expect(player.locator("#waiting")).to_contain_text("Can take level 2")

    # The next date, on each one's own clock and in a calendar.
    day = date.today() + timedelta(weeks=1)
    when = datetime.combine(day, time(20), ZoneInfo("Europe/Berlin"))
    tab(guide, "Party")
    press(guide, "Set the next date")
    expect(guide.get_by_label("Your time zone")).to_have_value("Europe/Berlin")
    guide.get_by_label("Date").fill(day.isoformat())
    guide.get_by_label("Time", exact=True).fill("20:00")
    press(guide, "Set the date")
    expect(guide.locator("#next-date")).to_contain_text("8:00 PM")
    expect(player.locator("#next-date")).to_contain_text(
        f"{when.astimezone(ZoneInfo('America/New_York')).hour - 12}:00 PM"
    )
    file = download(player, lambda: press(player, "Add to calendar"))
    assert icalendar.Calendar.from_ical(file.read_bytes()).events[0].start == when.astimezone(UTC)

    # Midweek, the Guide prepares a secret, and a page that hints at it.
    write(guide, "The Ashen Régent", "She is thirsty.", "person", "Guides only")
    save(guide)
    secret = guide.url
    write(guide, "The Well", "", "quest", "Everyone")
    guide.get_by_label("Text").press_sequentially("Find [[ashen reg")
    press(guide, "The Ashen Régent", "#suggestions")
    expect(guide.get_by_label("Text")).to_have_value("Find [[The Ashen Régent]]")
    guide.get_by_label("Text").fill("Find [[The Ashen Regent|the one below]].")
    Image.new("RGB", (900, 300), "teal").save(tmp_path / "well.png")
    guide.get_by_label("Add a picture").set_input_files(tmp_path / "well.png")
    save(guide)
    press(player, "The Well", "#quests")
    expect(player.locator("#text img")).to_have_js_property("naturalWidth", 900)
    assert fits(player)

    # Both edit it at once, and the Guide's save reaches the player's open form without harming it.
    press(player, "Edit")
    box = player.get_by_label("Text")
    box.fill(typed := box.input_value() + "\n\nBring rope.")
    press(guide, "Edit")
    guide.get_by_label("Text").fill(guide.get_by_label("Text").input_value().replace("Find", "Beware"))
    save(guide)
    in_step(guide, player)
    expect(box).to_have_value(typed)
    assert "Ashen" not in player.content()
    assert fits(player)
    save(player)
    for page in (guide, player):
        expect(page.locator("#text")).to_contain_text("Beware the one below.")
        expect(page.locator("#text")).to_contain_text("Bring rope.")
    expect(player.get_by_role("link", name="the one below")).to_have_count(0)
    well = player.url

    tab(player, "Journal")
    player.get_by_label("Search the journal").fill("regent")
    player.keyboard.press("Enter")
    expect(player.locator(".empty")).to_contain_text("No page has")
    with ZipFile(download(player, lambda: menu(player, "More for the journal", "Download"))) as archive:
        assert b"Bring rope." in archive.read("Quests/The Well.md")
        assert not any(b"Ashen" in archive.read(name) for name in archive.namelist())

    # The next night, the secret comes out while the player is looking.
    player.goto(well)
    tab(guide, "Party")
    press(guide, "Begin the night")
    guide.goto(secret)
    press(guide, "Reveal to everyone")
    player.get_by_role("link", name="the one below").click()
    expect(player.locator("#text")).to_have_text("She is thirsty.")
    expect(player.locator("#backlinks")).to_contain_text("The Well")

    # A slip of the hand takes the page from the player, and is soon put right.
    menu(guide, "More for this page", "Delete")
    expect(player.locator("#heroes")).to_be_visible()
    expect(guide.locator("#leaf")).to_be_hidden()
    tab(guide, "Journal")
    menu(guide, "More for the journal", "Recently deleted")
    press(guide, "Restore")
    expect(guide.locator("#text")).to_have_text("She is thirsty.")
