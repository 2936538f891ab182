"""An Apex Boss Fight on the map at level 7. Both people type their dice, so it always goes alike."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.hands import (
    choose,
    confirm,
    drag,
    figure,
    fits,
    hurt,
    idle,
    in_step,
    join_as_guest,
    menu,
    pick,
    press,
    start_campaign,
    tab,
    tap_square,
    unfold,
)

LEVELS = [
    ("Will", "Prowler’s Eye"),
    (None, "Elevated Advantage"),
    ("Might", "Funneling Fire"),
    (None, "Pinning Volley"),
    ("Might", "Piercing Strike"),
    (None, "Volatile Reaction"),
]


def use_real_dice(page):
    menu(page, "More", "My settings")
    press(page, "My dice and answers")
    page.get_by_label("I roll real dice").check()
    press(page, "Save")


def throw(page, *faces):
    boxes = page.locator(".question.first [name=faces]")
    expect(boxes).to_have_count(len(faces))
    for index, face in enumerate(faces):
        boxes.nth(index).fill(str(face))
    press(page, "That’s my roll", ".question.first")


def test_an_apex_boss_fight_at_level_seven(server, visit):
    guide = visit(server.url)
    player = join_as_guest(visit(start_campaign(guide, "Ash"), phone=True), "Robin")
    press(player, "Build a hero")
    player.get_by_label("Name", exact=True).fill("Wren")
    choose(player, "Marksman")
    press(player, "Create the hero")
    tab(guide, "Party")
    press(guide, "Award XP")
    guide.get_by_label("XP each").fill("60")
    confirm(guide)
    for level, (attribute, talent) in enumerate(LEVELS, 2):
        press(player, f"Take level {level}")
        for label in filter(None, (attribute, talent)):
            choose(player, label)
        confirm(player)
    expect(player.locator("#vitals")).to_contain_text("26 / 26 HP")
    expect(player.locator("#attribute-will")).to_contain_text("RP 9 / 9")
    for page in (guide, player):
        use_real_dice(page)

    tab(guide, "Encounters")
    press(guide, "New encounter")
    choose(guide, "Apex Boss Fight")
    confirm(guide)
    expect(figure(guide, "Boss")).to_contain_text("85 / 85")

    menu(guide, "Map", "Upload a background")
    picture = io.BytesIO()
    Image.new("RGB", (240, 200), "tan").save(picture, "PNG")
    guide.get_by_label("Picture").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    press(guide, "Upload")
    unfold(guide, "By the numbers")
    guide.get_by_label("Squares across").fill("13")
    expect(guide.locator("#picture")).to_have_attribute("width", "13")
    press(guide, "Save", "#dock")
    menu(guide, "Map", "Draw")
    press(guide, "Rock", "#dock")
    drag(guide, (0, 5), (3, 5))
    expect(guide.locator("#map-twin")).to_contain_text("Wall: A6, B6, C6, D6.")
    menu(guide, "Map", "Place tokens")
    drag(guide, (6, 0), (6, 1))
    expect(guide.locator("#map-twin")).to_contain_text("Boss at G2.")
    press(guide, "Done")
    press(guide, "Roll initiative and start")
    throw(guide, 5)
    tab(player, "Party")
    throw(player, 15)
    press(player, "To the fight")

    # Round 1: a step forward, then a blast that is previewed before it is confirmed.
    tap_square(player, 6, 5)
    press(player, "Move", "#plan")
    expect(guide.locator("#map-twin")).to_contain_text("Wren at G6.")
    unfold(player, "Talents and more")
    press(player, "Volatile Reaction")
    tap_square(player, 6, 3)
    expect(player.locator("#forecast")).to_contain_text("Wren")
    tap_square(player, 6, 2)
    expect(player.locator("#forecast")).not_to_contain_text("Wren")
    expect(player.locator("#forecast")).to_contain_text("Boss")
    assert fits(player)
    press(player, "Volatile Reaction", ".commit")
    expect(figure(guide, "Boss")).to_contain_text("77 / 85")
    expect(guide.locator("#roster-foes .figure.out")).to_have_count(5)
    press(player, "End turn")

    # The Dazed Boss has Speed 2, so it can only dash up.
    press(guide, "Propose the enemy phase")
    press(guide, "Send")
    in_step(guide, player)
    expect(player.locator("#phase")).to_contain_text("Round 2")

    # Round 2: a critical hit by keyboard, an on-hit talent, and the Boss escalates.
    pick(guide, "Boss")
    hurt(guide, 30)
    player.locator("#map").focus()
    player.keyboard.press("ArrowUp")
    expect(player.locator("#map-voice")).to_contain_text("G5, Boss")
    player.keyboard.press("Enter")
    expect(player.locator("#plan .commit button")).to_be_focused()
    press(player, "Aimed Shot")
    press(player, "Roll", "#plan")
    throw(player, 21, 4)
    expect(player.locator(".question.first")).to_contain_text("A d20 shows 1 to 20, not 21.")
    throw(player, 20, 4)
    press(player, "Funneling Fire: up (G4)")
    expect(figure(guide, "Boss")).to_contain_text("37 / 85")
    expect(player.locator("#log")).to_contain_text("Typed")
    press(guide, "Roll escalation")
    throw(guide, 3)
    tap_square(guide, 11, 0)
    press(guide, "Confirm")
    expect(player.locator("#map-twin")).to_contain_text("Minion 6 at L1.")

    # The Guide holds the new Minions back; both of the Boss's Evasions go out together.
    press(guide, "Propose the enemy phase")
    for minion in ("Minion 6", "Minion 7"):
        guide.get_by_label(f"Target of {minion}").select_option("hold")
        idle(guide)
    press(guide, "Send: 2 attacks")
    expect(player.locator("#later-questions")).to_contain_text("1 more")
    press(player, "Evade", ".question.first")
    throw(player, 2)
    press(player, "Dodge", ".question.first")
    throw(player, 2, 19)
    expect(player.locator("#actor")).to_contain_text("19 / 26")

    # Round 3: the Boss falls, and the fight pays out once.
    expect(player.locator("#phase")).to_contain_text("Round 3")
    pick(guide, "Boss")
    hurt(guide, 32)
    tap_square(player, 6, 4)
    press(player, "Roll", "#plan")
    throw(player, 15)
    expect(figure(player, "Boss")).to_contain_text("Down")
    menu(guide, "Encounter", "End the fight")
    guide.get_by_label("Names of the Major Tags").fill("Crown of Cinders, Ash Key")
    confirm(guide)
    throw(guide, 1)
    press(player, "Share the loot")
    for loot in ("Crown of Cinders", "Ash Key", "Healing Salve"):
        expect(player.locator("#stash")).to_contain_text(loot)
