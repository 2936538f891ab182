"""A Guide and three players at once, on the sample campaign."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, expect

from tests.browser.hands import (
    choose,
    confirm,
    figure,
    fits,
    hurt,
    idle,
    in_step,
    join_as_guest,
    menu,
    pick,
    press,
    tab,
    unfold,
)


@dataclass
class Group:
    guide: Page
    wren: Page
    bram: Page
    sable: Page

    @property
    def players(self):
        return [self.wren, self.bram, self.sable]


@pytest.fixture
def group(demo, visit):
    guide = visit(demo.links["Guide"])
    menu(guide, "More", "Members")
    invite = guide.get_by_label("Player invite").input_value()
    guests = [join_as_guest(visit(invite, phone=True), name) for name in ("Guest B", "Guest S")]
    for guest, hero in zip(guests, ("Bram", "Sable"), strict=True):
        press(guest, f"Claim {hero}")
        expect(guest.locator("#vitals")).to_be_visible()
    group = Group(guide, visit(demo.links["Player"], phone=True), *guests)
    for page in (guide, *group.players):
        tab(page, "Fight")
        expect(page.locator("body")).to_have_attribute("data-live", "pushed")
    return group


@pytest.fixture
def pair(demo, visit):
    """The Guide at the fight, and Wren's player on the party page."""
    guide = visit(demo.links["Guide"])
    tab(guide, "Fight")
    return guide, visit(demo.links["Player"], phone=True)


def test_questions_reach_the_right_phones_and_outlive_a_restart(demo, group):
    guide = group.guide
    expect(guide.locator("#presence .online:visible")).to_have_count(4)
    tab(group.bram, "Loot")
    menu(guide, "Encounter", "Call for a check")
    press(guide, "Everyone")
    for name in ("Sable", "Odile"):
        guide.get_by_label(name, exact=True).uncheck()
    choose(guide, "Will")
    confirm(guide)
    for page in (group.wren, group.bram):
        expect(page.locator(".question")).to_contain_text("Make a Will check")
    expect(group.sable.locator("#waiting")).to_contain_text("Bram and Wren")
    expect(group.sable.locator(".question")).to_have_count(0)

    demo.kill()
    for page in group.players:
        expect(page.locator("#connection")).to_contain_text("No connection")
    demo.start()
    for page in (guide, *group.players):
        expect(page.locator("#connection")).to_be_empty()
    press(group.wren, "Roll", ".question")
    guide.locator(".question").filter(has_text="Bram Make a Will check").get_by_role(
        "button", name="Roll"
    ).click()
    expect(group.bram.locator(".question")).to_have_count(0)
    rolls = group.sable.locator('#log [data-kind="check"]')
    expect(rolls).to_have_count(2)
    in_step(guide, group.sable)
    assert guide.locator('#log [data-kind="check"]').all_inner_texts() == rolls.all_inner_texts()


def test_a_phone_that_was_offline_catches_up_and_its_old_turn_is_refused(group):
    guide, wren = group.guide, group.wren
    old_turn = wren.locator("form.end-turn").evaluate("form => [form.action, [...new FormData(form)]]")
    wren.context.set_offline(True)
    expect(wren.locator("#connection")).to_contain_text("No connection")
    pick(guide, "Wren")
    unfold(guide, "Numbers and conditions")
    for left in (17, 13):
        hurt(guide, 4)
        expect(figure(group.bram, "Wren")).to_contain_text(f"{left} / 21")
        guide.wait_for_timeout(250)  # or the second 4 would count as a double tap
    press(guide, "End the phase")
    press(guide, "End the phase")
    expect(group.sable.locator("#phase")).to_contain_text("Round 2")
    expect(wren.locator("#actor")).to_contain_text("21 / 21")

    wren.context.set_offline(False)
    expect(wren.locator("#actor")).to_contain_text("13 / 21")
    expect(wren.locator("#phase")).to_contain_text("Round 2")
    expect(wren.locator("#connection")).to_be_empty()
    reply = wren.request.post(old_turn[0], form=dict(old_turn[1]))
    assert reply.status == 422
    assert "The fight has moved on" in reply.text()


def test_ten_tabs_stay_in_step(pair):
    guide, wren = pair
    tabs = [wren.context.new_page() for _ in range(10)]
    for each in tabs:
        each.goto(guide.url)
        expect(each.locator("body")).to_have_attribute("data-live", "pushed")
    pick(guide, "Wren")
    unfold(guide, "Numbers and conditions")
    hurt(guide, 4)
    for each in tabs:
        expect(each.locator("#actor")).to_contain_text("17 / 21")


def test_an_update_disturbs_no_typing_and_no_pick(pair):
    guide, wren = pair
    aiming = wren.context.new_page()
    aiming.goto(guide.url)
    press(aiming, "Attack Minion 2")
    tab(wren, "My hero")
    unfold(wren, "Conditions")
    notes = wren.get_by_label("Notes", exact=True)
    notes.fill("half a thought")
    notes.evaluate("box => box.setSelectionRange(4, 4)")
    top = notes.bounding_box()["y"]
    pick(guide, "Wren")
    unfold(guide, "Numbers and conditions")
    hurt(guide, 4)

    expect(wren.locator("#vitals")).to_contain_text("17 / 21")
    expect(notes).to_have_value("half a thought")
    expect(notes).to_be_focused()
    assert notes.evaluate("box => box.selectionStart") == 4
    assert notes.bounding_box()["y"] == top
    expect(wren.locator("#conditions")).to_have_attribute("open", "")
    expect(aiming.locator("#actor")).to_contain_text("17 / 21")
    expect(aiming.locator("#plan h2")).to_have_text("Attack: Minion 2")


def test_two_writers_of_one_note_lose_nothing(pair):
    guide, wren = pair
    tab(wren, "My hero")
    guide.goto(wren.url)
    wren.get_by_label("Notes", exact=True).fill("The ferryman lies.")
    guide.get_by_label("Notes", exact=True).fill("Owes the inn 3 tags.")
    press(guide, "Save notes")
    in_step(guide, wren)
    press(wren, "Save notes")
    expect(wren.locator("#notes")).to_contain_text("changed elsewhere")
    press(wren, "Save notes")
    expect(guide.get_by_label("Notes", exact=True)).to_have_value(
        "Owes the inn 3 tags.\n\nThe ferryman lies."
    )


def test_bad_input_is_named_by_its_field_and_a_double_tap_counts_once(pair):
    _, wren = pair
    tab(wren, "My hero")
    hurt(wren, 0)
    expect(wren.locator("#amount-error")).to_contain_text("The least that it can be is 1.")
    expect(wren.get_by_label("Amount of damage or healing")).to_have_value("0")
    hurt(wren, 6)
    hurt(wren, 2, "Heal")
    expect(wren.locator("#vitals")).to_contain_text("17 / 21")
    wren.get_by_role("button", name="Spend 1 RP").evaluate("button => (button.click(), button.click())")
    idle(wren)
    wren.reload()
    expect(wren.locator("#attribute-will")).to_contain_text("RP 5 / 6")
    press(wren, "Undo")
    expect(wren.locator("#attribute-will")).to_contain_text("RP 6 / 6")


def test_a_removed_player_is_told_and_gets_nothing_more(pair):
    guide, wren = pair
    expect(wren.locator("body")).to_have_attribute("data-live", "pushed")
    menu(guide, "More", "Members")
    menu(guide, "Manage Demo Player", "Remove")
    press(guide, "Remove")
    expect(wren.locator("#connection")).to_have_text("Your access to this page has ended.")
    expect(wren.locator("body")).not_to_contain_text("Wren")
    expect(wren.locator("body")).to_have_attribute("data-live", "polled")


def test_where_sockets_are_blocked_the_page_polls(demo, visit):
    guide = visit(demo.links["Guide"])
    wren = visit(
        demo.links["Player"], True, lambda page: page.route_web_socket("**/live/**", lambda ws: ws.close())
    )
    press(guide, "Award XP")
    confirm(guide)
    expect(wren.locator("#heroes")).to_contain_text("10 XP")


def test_no_secret_reaches_a_players_browser_or_the_shared_screen(demo, visit):
    received = []

    def eavesdrop(page):
        def keep(route):
            response = route.fetch(max_redirects=0)
            received.append(response.text() + str(response.headers))
            route.fulfill(response=response)

        page.route(re.compile("/(campaigns|screen)/"), keep)
        page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: received.append(frame)))

    guide = visit(demo.links["Guide"])
    menu(guide, "More", "Members")
    press(guide, "Make a screen link")
    screen = visit(guide.get_by_label("Shared screen link").input_value(), before=eavesdrop)
    wren = visit(demo.links["Player"], True, eavesdrop)
    for page in (guide, wren):
        tab(page, "Fight")
    menu(guide, "Encounter", "Add foes")
    choose(guide, "Sniper")
    guide.get_by_label("Name", exact=True).fill("Quillon")
    guide.get_by_label("Hidden").check()
    confirm(guide)
    menu(guide, "Encounter", "Add foes")
    choose(guide, "Boss")
    guide.get_by_label("Name", exact=True).fill("Vorlath")
    guide.get_by_label("Hidden").check()
    confirm(guide)
    pick(guide, "Vorlath")
    press(guide, "Disguise")
    guide.get_by_label("Players know it as").fill("Old Ferryman")
    confirm(guide)
    press(guide, "Edit")
    guide.get_by_label("Hidden").uncheck()
    confirm(guide)
    hurt(guide, 8)
    unfold(guide, "Guide’s notes")
    guide.get_by_label("Notes", exact=True).fill("Zephyrine pays them")
    press(guide, "Save notes")
    in_step(guide, wren, screen)
    expect(figure(guide, "Old Ferryman")).to_contain_text("47 / 55")
    for page in (wren, screen):
        expect(figure(page, "Old Ferryman")).to_contain_text("Hurt")
        expect(page.locator("#roster-foes .figure")).to_have_count(7)
    pick(wren, "Old Ferryman")
    for name in ("Encounters", "History", "Members"):
        menu(wren, "More", name)

    for page in (wren, screen):
        page.unroute_all(behavior="wait")
    everything = "\n".join(received)
    assert everything.count("Old Ferryman") > 3
    for secret in (
        "Quillon",
        "Sniper",
        "Vorlath",
        "Zephyrine",
        "47 / 55",
        "Ashen Regent",
        "The Drowned Court",
    ):
        assert secret not in everything


def test_a_crowded_fight_keeps_the_essentials_on_a_small_screen(pair):
    guide, wren = pair
    tab(wren, "My hero")
    menu(wren, "Edit the sheet", "Name and story")
    wren.get_by_label("Name", exact=True).fill("Wrenhaldesdottirvonundzusalzstrassenende")
    confirm(wren)
    assert fits(wren)
    menu(guide, "Encounter", "Add foes")
    guide.get_by_label("How many").fill("2")
    confirm(guide)
    tab(wren, "Fight")
    expect(wren.locator(".figure")).to_have_count(12)
    assert fits(wren)
    for selector in ("#actor .meter", "#actor .pips.rp", "#targets a", ".end-turn button"):
        part = wren.locator(selector).first
        expect(part).to_be_in_viewport(ratio=1)
        assert part.evaluate(
            "e => { const r = e.getBoundingClientRect();"
            "return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)); }"
        )

    # Rolls fill the log, and the Guide's table still fits one screen.
    for _ in range(8):
        press(guide, "Dice", "nav")
        press(guide, "Advantage")
        guide.wait_for_timeout(450)  # or it would count as a double tap
    assert guide.evaluate("document.documentElement.scrollHeight") <= guide.viewport_size["height"]

    # An action that makes the dock grow brings the map clear of it.
    unfold(wren, "Talents and more")
    press(wren, "Healing Salve")
    expect(wren.locator("#plan h2")).to_contain_text("Healing Salve")
    map_box, dock_box = (wren.locator(each).bounding_box() for each in ("#map-window", "#dock"))
    assert -1 <= map_box["y"] <= dock_box["y"] - map_box["height"] + 1


def test_the_guides_menus_fit_a_phone_and_give_the_focus_back(demo, visit):
    guide = visit(demo.links["Guide"], phone=True)
    tab(guide, "Fight")
    for name in ("Map", "Encounter"):
        guide.locator("#toolbar summary").filter(has_text=name).click()
        expect(guide.locator(".menu[open] a").first).to_be_in_viewport(ratio=1)
    press(guide, "Add foes")
    guide.keyboard.press("Escape")
    expect(guide.locator("#fight-menu summary")).to_be_focused()
    assert fits(guide)


def test_after_a_command_no_page_makes_a_request(pair):
    guide, wren = pair
    party = wren.url
    tab(wren, "Fight")
    press(wren, "Attack Minion 2")
    others = [wren.context.new_page() for _ in range(4)]
    for each, address in zip(
        others, (party, party + "loot/", party + "history/", party + "journal/"), strict=True
    ):
        each.goto(address)
        expect(each.locator("body")).to_have_attribute("data-live", "pushed")
    # A page asks for the chat some time after it opens, and says each minute that someone is at it.
    requests, aside = [], re.compile("/(static|chat/lines|here)/")
    for context in (guide.context, wren.context):
        context.on("request", lambda each: aside.search(each.url) or requests.append(each.method))
    press(wren, "Roll", "#plan")
    in_step(guide, wren, *others)
    press(guide, "Undo")
    in_step(guide, wren, *others)
    assert requests == ["POST", "POST"]
    assert "target" not in wren.url
    expect(wren.locator("#budget")).to_contain_text("1 Action")
