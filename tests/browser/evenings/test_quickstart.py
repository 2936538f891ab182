"""A Quickstart one-shot, from a new campaign to the end of its fight."""

from playwright.sync_api import expect

from tests.browser.hands import (
    choose,
    confirm,
    figure,
    fits,
    in_step,
    join_as_guest,
    menu,
    pick,
    press,
    sign_up,
    tap_square,
)

SCROLLING = """all => all
    .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflow))
    .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
    .map((each) => each.id || each.className)"""


def fill(page, **values):
    for name, value in values.items():
        page.locator(f'dialog [name="{name}"]').fill(str(value))
    confirm(page)


def claim(page, party, name):
    page.goto(party)
    press(page, name, "main")
    press(page, "Claim")
    expect(page.locator("#nameless")).to_be_visible()


def in_sight(page, *names):
    """Those buttons show whole, and nothing in the dock scrolls."""
    for name in names:
        expect(page.locator("#dock").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    assert page.locator("#dock, #dock *").evaluate_all(SCROLLING) == []
    assert fits(page)


def place(guide, name, x, y):
    guide.goto(f"{guide.url.partition('?')[0]}?mode=place")
    pick(guide, name)
    tap_square(guide, x, y)


def vespers_turn(guide, phone):
    expect(phone.locator("#budget")).to_contain_text("No Standard")
    in_sight(phone, "Target Optics")
    press(phone, "Scar", "#targets")
    in_sight(phone, "Stun", "Guided Shot", "Explosive Round")
    press(phone, "Cancel")
    tap_square(phone, 2, 7)
    expect(phone.locator("#plan .warning")).to_have_text("Provokes an attack of opportunity from Scar.")
    press(phone, "Move anyway")
    press(guide, "Let them go")
    expect(guide.locator(".table-log")).to_contain_text("Vesper moves 10 ft to C8.")


def telekinetics_turn(guide, phone):
    press(phone, "Crouch")
    expect(figure(guide, "Telekinetic")).to_contain_text("Crouched")
    press(phone, "Scar", "#targets")
    in_sight(phone, "Bounce", "Crushing", "As secondary")
    press(phone, "Roll")
    expect(guide.locator(".table-log")).to_contain_text("Telekinetic hits Scar (Kinetic Blast) for")


def warbots_turn(guide, phone):
    in_sight(phone, "Bio-Electric Charge", "Absorption Field", "Targeting Laser")
    press(phone, "Scar", "#targets")
    in_sight(phone, "Energy Blast", "Sonic Blaster")
    press(phone, "Cancel")


def mutants_turn(guide, phone):
    press(phone, "Mutate", "#signature")
    press(phone, "Rock Skin")
    expect(figure(guide, "Mutant")).to_contain_text("Rock Skin")


def test_a_one_shot(server, visit):
    guide = visit(server.url)
    press(guide, "Make an account")
    sign_up(guide, "guide")
    press(guide, "Start a campaign")
    guide.get_by_label("Name").fill("The Rift")
    choose(guide, "Quickstart")
    choose(guide, "An empty campaign")
    press(guide, "Create the campaign")
    party = guide.url
    press(guide, "Invite players")
    phone = join_as_guest(visit(guide.get_by_label("Player invite").input_value(), phone=True), "Ann")
    for name in ("Warbot", "Mutant", "Telekinetic", "Gunman"):
        claim(phone, party, name)
    press(phone, "Give it a name")
    fill(phone, name="Vesper")
    expect(phone.locator("main h1")).to_have_text("Vesper")

    # The raider goes first, is easy to hit, and only just fells the Gunman.
    guide.goto(party)
    press(guide, "New encounter")
    choose(guide, "By hand")
    confirm(guide)
    press(guide, "Add foes")
    choose(guide, "Dust Raider")
    confirm(guide)
    fight = guide.url.partition("?")[0]
    pick(guide, "Dust Raider")
    press(guide, "Edit…")
    fill(guide, name="Scar", max_hp=200, reflex=0, initiative=40)
    expect(figure(guide, "Scar")).to_contain_text("200 / 200")
    press(guide, "Edit Machete")
    guide.locator('dialog [name="damage"]').fill("2d6+")
    guide.locator("#dialog .form-foot button.primary").click()
    expect(guide.locator("#dialog")).to_contain_text("is not dice notation")
    fill(guide, name="Cleaver", damage="d2+40", bonus=40)
    press(guide, "Remove Sawn-Off")
    place(guide, "Vesper", 2, 5)
    place(guide, "Scar", 2, 3)
    guide.goto(fight)
    press(guide, "Roll initiative and start")
    phone.goto(fight)

    guide.get_by_label("Whom it goes for").select_option(label="Go for Vesper")
    expect(guide.locator("#proposal")).to_contain_text("Attack Vesper with Cleaver")
    press(guide, "Play this turn")
    wind = phone.locator(".question.first .button.primary")
    expect(wind).to_contain_text("Second Wind")
    expect(wind).to_be_in_viewport(ratio=1)
    expect(guide.locator("#waiting")).to_contain_text("Waiting for an answer from Vesper")
    wind.click()
    press(phone, "Keep it")
    in_step(guide, phone)
    expect(figure(guide, "Vesper")).not_to_contain_text("Unconscious")

    turns = {
        "Vesper": vespers_turn,
        "Telekinetic": telekinetics_turn,
        "Warbot": warbots_turn,
        "Mutant": mutants_turn,
    }
    while turns:
        acting = guide.locator("#waiting b").inner_text()
        turns.pop(acting)(guide, phone)
        in_step(guide, phone)
        if acting not in ("Vesper", "Telekinetic"):  # who have nothing left, so the turn ends by itself
            press(phone, "End turn")
        expect(guide.locator("#waiting b")).not_to_have_text(acting)
        in_step(guide, phone)

    menu(guide, "Encounter", "End the fight")
    confirm(guide)
    expect(phone.locator("#controls")).to_contain_text("The fight is over")
