"""A Guide makes a foe and a talent, forecasts a fight with both in it, and plays it with a player."""

import re

from playwright.sync_api import expect

from tests.browser.hands import (
    answer_everything,
    choose,
    confirm,
    figure,
    fits,
    idle,
    in_step,
    join_as_guest,
    menu,
    pick,
    press,
    start_campaign,
    tab,
    unfold,
)
from tests.library.homebrew.tools import png

STORM = "A foe within 8 paces takes 9 damage and is Dazed."


def select(page, label, option):
    page.get_by_label(label, exact=True).select_option(label=option)
    idle(page)


def fill(page, label, value):
    page.get_by_label(label, exact=True).fill(str(value))
    page.get_by_label(label, exact=True).blur()
    idle(page)


def open_homebrew(guide):
    menu(guide, "More", "Homebrew")


def make_the_foe(guide):
    press(guide, "New foe")
    fill(guide, "Name", "Bog Troll")
    fill(guide, "Notes", "Fears salt.")
    guide.get_by_label("Picture").set_input_files(
        {"name": "troll.png", "mimeType": "image/png", "buffer": png().read()}
    )
    select(guide, "Role", "Brute")
    expect(guide.locator("#preview")).to_contain_text("Brute · 12 HP · 6 damage")
    fill(guide, "HP", -18)
    press(guide, "Save the foe")
    expect(guide.locator('[data-errors="max_hp"]')).to_contain_text("The least that it can be is 1.")
    fill(guide, "HP", 18)
    expect(guide.locator("#preview")).to_contain_text("18 HP")
    press(guide, "Save the foe")
    expect(guide.locator("#foe .design")).to_contain_text("Fears salt.")
    expect(guide.locator("#foe img")).to_have_js_property("naturalWidth", 256)


def make_the_talent(guide):
    press(guide, "New talent")
    fill(guide, "Name", "Storm Call")
    select(guide, "Moment", "On a hit")
    expect(guide.get_by_label("Reach in paces")).to_be_hidden()
    select(guide, "Moment", "An action")
    select(guide, "Paid from", "Force")
    for label, number in {"Points": 2, "Reach in paces": 8, "Damage": 9}.items():
        fill(guide, label, number)
    select(guide, "Condition", "Dazed")
    expect(guide.locator("#preview")).to_contain_text(STORM)
    press(guide, "Save the talent")
    expect(guide.locator("#talent .design")).to_contain_text("2 Force + Action")


def prepare(guide):
    tab(guide, "Encounters")
    press(guide, "New encounter")
    guide.locator("#dialog").get_by_label("Name").fill("The Bog")
    choose(guide, "By hand")
    confirm(guide)
    press(guide, "From the bestiary")
    confirm(guide)
    expect(figure(guide, "Bog Troll")).to_contain_text("18 / 18")


def fight_it_out(guide, player):
    for _ in range(30):
        answer_everything(guide, player)
        if guide.locator("#dock").get_by_role("link", name="End the fight").count():
            return
        if player.locator("#special").get_by_role("link", name="Storm Call").count():
            press(player, "Storm Call", "#special")
            pick(player, "Bog Troll")
            player.locator("#plan .button.primary").click()
        elif player.get_by_role("button", name="End turn").count():
            press(player, "End turn")
        else:
            press(guide, "Propose the enemy phase")
            press(guide, "Send")
    raise AssertionError("the fight did not end")


def test_a_foe_and_a_talent_are_made_forecast_and_played(server, visit):
    guide = visit(server.url)
    player = join_as_guest(visit(start_campaign(guide, "The Fens"), phone=True), "Sam")
    open_homebrew(guide)
    make_the_foe(guide)
    make_the_talent(guide)

    press(player, "Build a hero")
    player.get_by_label("Name", exact=True).fill("Bram")
    unfold(player, "Talent")
    choose(player, "Storm Call")
    press(player, "Create the hero")
    expect(player.locator("#talents")).to_contain_text(STORM)

    prepare(guide)
    menu(guide, "Encounter", "Save as a template")
    confirm(guide)
    table = guide.url
    press(guide, "Forecast")
    expect(guide.locator("#said")).to_contain_text(re.compile(r"after [\d,]+ fights"), timeout=60_000)
    expect(guide.locator(".fate")).to_contain_text(re.compile(r"Uses in a fight:[^:]*Storm Call \d"))

    guide.goto(table)
    press(guide, "Roll initiative and start")
    in_step(guide, player)
    tab(player, "Fight")
    portrait = figure(player, "Bog Troll").locator("image")
    assert (
        portrait.evaluate("async e => (await fetch(e.href.baseVal)).headers.get('content-type')")
        == "image/webp"
    )
    expect(player.locator(".token image")).to_have_count(1)
    assert fits(player)
    fight_it_out(guide, player)
    expect(player.get_by_role("log")).to_contain_text("Bram uses Storm Call (2 Force).")
    expect(player.get_by_role("log")).to_contain_text("Bog Troll takes 9 damage and drops.")
    assert "Fears salt" not in player.content()

    press(guide, "End the fight", "#dock")
    confirm(guide)
    tab(guide, "Encounters")
    press(guide, "From a saved one")
    confirm(guide)
    expect(figure(guide, "Bog Troll")).to_contain_text("18 / 18")
