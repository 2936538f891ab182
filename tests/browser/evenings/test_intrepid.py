"""An Intrepid event, from the roster to the closing report, with players in narrow windows."""

import re

from playwright.sync_api import expect

from tests.browser.hands import choose, confirm, idle, menu, point, press, tab, unfold, until

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
ROSTER = (
    "Sign-ups;;;;;\r\nName;Offence;Offence Bonus;Defence;Defence Bonus;Gear\r\n"
    "Zoë;Sabers;+4;Parry;1;lightsaber\r\nSlip;Blasters;three;Dodge;2;\r\n"
)


def copied(page, within):
    press(page, "Copy", within)
    return page.evaluate("navigator.clipboard.readText()")


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def tap(page, x, y):
    page.mouse.click(*point(page, x, y))
    idle(page)


def test_an_event(demo, visit):
    guide = visit(demo.links["Guide"], **CLIPBOARD)
    guide.goto(demo.url)
    press(guide, "Outer Rim Patrol")
    tab(guide, "Party")
    home = guide.url

    press(guide, "Import a roster")
    upload = {"name": "sign-ups.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    guide.get_by_label("Or upload").set_input_files(upload)
    press(guide, "Preview")
    expect(guide.locator("#bad-rows")).to_contain_text(
        "Row 4, Slip: The offense bonus must be a whole number"
    )
    press(guide, "Import 1 row")
    expect(guide.locator("#heroes")).to_contain_text("Zoë")

    guide.goto(f"{home}members/")
    invite = guide.locator("input[value*='/join/']").first.input_value()
    guide.goto(home)
    press(guide, "To the fight")
    assert "Objective: Take the relay before it calls for help.\n" in copied(guide, "#announcement")

    kai = visit(invite, phone=True, **CLIPBOARD)
    fits(kai)
    for field, text in {"name": "Kai", "offense": "Blasters", "defense": "Dodge"}.items():
        kai.locator(f"[name={field}]").fill(text)
    kai.get_by_label("Offensive mastery Bonus").fill("3")
    kai.get_by_label("Defensive mastery Bonus").fill("2")
    press(kai, "Join the fight")
    expect(guide.locator("#roster-heroes")).to_contain_text("Kai")
    fits(kai)
    assert (
        kai.locator("#roster-heroes .pick").first.bounding_box()["height"] > 14
    )  # not squeezed by the crowd

    zoe = visit(invite, phone=True)
    zoe.get_by_label("Hero’s name").fill("zoe")
    press(zoe, "Join the fight")
    expect(zoe.locator("#actor")).to_contain_text("Zoë")

    # Two taps, and the lines are there to copy.
    press(kai, "Attack Raider Captain")
    press(kai, "Roll")
    face, total = re.fullmatch(r"Target: Raider Captain\n(\d+) \+ 3 = (\d+)", copied(kai, "#chat")).groups()
    assert int(face) + 3 == int(total)
    left = 70 - max(0, int(total) - 5)
    expect(guide.locator(".figure", has_text="Raider Captain")).to_contain_text(f"{left} / 70")
    press(kai, "Emote")
    kai.get_by_label("Emote", exact=True).fill("ducks and fires")
    confirm(kai)
    assert copied(kai, "#chat").endswith(f"= {total}\nducks and fires")

    tap(kai, 4, 2)
    expect(kai.locator("#here")).to_contain_text("Oru Tal")
    press(kai, "Move here")
    expect(guide.locator("#stack-4-2 title")).to_have_text("Kai, Mirel, Oru Tal")

    zoe.locator(".figure", has_text="Kai").get_by_role("link").click()
    expect(zoe.locator("#plan")).to_contain_text("Kai’s player has not consented")
    unfold(kai, "Consent")
    press(kai, "Lasting consequence")
    press(kai, "Attacks by other players")
    press(zoe, "Roll")  # which has appeared by itself
    expect(kai.locator("#log")).to_contain_text("Zoë attacks Kai")

    press(guide, "On to the hostiles")
    press(guide, "Change Raider Captain")
    guide.get_by_label("Target of Raider Captain").select_option(label="Imre")
    idle(guide)
    press(guide, "Send: 6 attacks")
    expect(kai.locator("#phase")).to_contain_text("Round 2")
    assert "Attack by Raider Captain. Target: Imre. " in copied(guide, "#hostile-chat")
    assert "Probe" not in kai.content()

    # A handout reaches a player in mid-fight, makes way, follows her to her sheet, and goes when she says so.
    fight = guide.url
    guide.goto(f"{home}journal/new/?title=Orders")
    choose(guide, "Everyone")
    press(guide, "Save")
    expect(zoe.locator(".news")).to_contain_text("Orders")
    expect(zoe.locator(".news.stale")).to_be_attached()
    expect(zoe.locator(".news")).to_be_hidden()
    assert zoe.locator(".to-journal").evaluate("tab => getComputedStyle(tab, '::after').content") == '""'
    tab(zoe, "My hero")
    press(zoe, "Not now")
    expect(zoe.locator(".news")).to_have_count(0)
    # It stays away, even from a tab that asks afresh, until there is another page.
    zoe.evaluate("sessionStorage.clear()")
    zoe.reload()
    until(zoe, "sessionStorage[document.getElementById('news').dataset.from]")
    expect(zoe.locator(".news")).to_have_count(0)
    guide.goto(f"{home}journal/new/?title=Map")
    choose(guide, "Everyone")
    press(guide, "Save")
    expect(zoe.locator(".news")).to_contain_text("Map")
    press(zoe, "Not now")

    guide.goto(fight)
    menu(guide, "Encounter", "Damage many")
    guide.locator("#dialog").get_by_label("Amount").fill("99")
    choose(guide, "Every hero")
    confirm(guide)
    expect(kai.locator("#controls")).to_contain_text("Kai is out. You are dragged to cover")

    menu(guide, "Encounter", "End the fight")
    choose(guide, "Retreat")
    confirm(guide)
    expect(kai.locator("#report")).to_be_visible()
    report = copied(kai, "#report").splitlines()
    assert report[0] == "Retreat: The Relay at Dusk, after 1 round."  # nobody acted in the second
    assert report[-1] == "Lasting consequence: Taken prisoner until the next event. For Vask and Kai."
    fits(kai)
