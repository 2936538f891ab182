"""From an empty server to level 2: a Guide on a laptop, and a player on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.hands import (
    answer_everything,
    choose,
    confirm,
    figure,
    fits,
    hurt,
    in_step,
    press,
    sign_up,
    start_campaign,
    tab,
    unfold,
)


def build_bram(player):
    press(player, "Build a hero")
    press(player, "Create the hero")
    expect(player.locator('[data-errors="name"]')).to_contain_text("Fill this in.")
    player.get_by_label("Name", exact=True).fill("Bram")
    unfold(player, "Story")
    press(player, "Roll a drive")
    expect(player.get_by_label("Drive", exact=True)).not_to_be_empty()
    player.get_by_label("Background", exact=True).fill("Ferryman")
    choose(player, "Breaker")
    expect(player.locator("#preview")).to_contain_text("Damage7")
    unfold(player, "Attributes")
    choose(player, "Agility +3")
    expect(player.locator("#preview")).to_contain_text("Chainmail needs Might 2")
    choose(player, "Might +3")
    unfold(player, "Talent")
    choose(player, "Brutal Force")
    assert fits(player)
    press(player, "Create the hero")
    expect(player.locator("#vitals")).to_contain_text("23 / 23 HP")
    expect(player.locator("#talents")).to_contain_text("Brutal Force")
    expect(player.locator("#story")).to_contain_text("Ferryman")


def fight_it_out(guide, player):
    """Returns how many Evasions the player was asked for."""
    evasions = 0
    for _ in range(60):
        in_step(guide, player)
        if player.locator(".question.first").count():
            evasions += "Evade" in player.locator(".question.first h2").inner_text()
            player.locator(".question.first .button.primary").click()
        elif guide.locator(".question.first").count():
            answer_everything(guide)
        elif guide.locator("#dock").get_by_role("link", name="End the fight").count():
            return evasions
        elif player.locator("#targets a").count():
            press(player, "Attack")
            if player.get_by_role("link", name="Focus").count():
                press(player, "Focus")
                expect(player.locator("#plan")).to_contain_text("75% to hit")
            press(player, "Roll", "#plan")
        elif player.get_by_role("button", name="End turn").count():
            press(player, "End turn")
        else:
            press(guide, "Propose the enemy phase")
            press(guide, "Send")
        assert fits(player)
    raise AssertionError("the fight did not end")


def test_a_first_evening(server, visit):
    guide = visit(server.url)
    player = visit(start_campaign(guide, "The Long Ford"), phone=True)
    press(player, "Have an account?")
    press(player, "New here?")
    sign_up(player, "player")
    press(player, "Join")
    build_bram(player)

    tab(guide, "Encounters")
    press(guide, "New encounter")
    guide.get_by_label("Play on a map").uncheck()
    choose(guide, "Light Skirmish")
    confirm(guide)
    expect(guide.locator("#roster-foes .figure")).to_have_count(4)  # scaled to one hero: no Standards
    press(guide, "Roll initiative and start")
    tab(player, "Fight")
    expect(player.locator("#log")).to_contain_text("+1 Agility")
    assert fight_it_out(guide, player) > 0
    expect(figure(player, "Bram")).not_to_have_class(re.compile("out"))

    press(guide, "End the fight", "#dock")
    expect(guide.get_by_label("Minor Tags")).to_have_value("1")
    guide.get_by_label("XP for each hero").fill("10")
    confirm(guide)
    press(player, "Share the loot")
    press(player, "Claim one")
    expect(player.locator("#ledger")).to_contain_text("1 Minor Tag: Stash → Bram")

    tab(player, "My hero")
    hurt(player, 1)
    press(player, "Rest")
    choose(player, "Sanctuary Rest")
    expect(player.locator("#preview")).to_contain_text("→ 23 / 23")
    expect(player.locator("#preview")).to_contain_text("Minor Tags1 → 0")
    confirm(player)
    expect(player.locator("#vitals")).to_contain_text("23 / 23 HP")

    press(player, "Take level 2")
    choose(player, "Might")
    choose(player, "Cleave")
    expect(player.locator("#preview")).to_contain_text("23 / 23 → 24 / 24")
    confirm(player)
    expect(player.locator("#vitals")).to_contain_text("24 / 24 HP")
    expect(player.locator("#attribute-might")).to_contain_text("Force 8 / 8")
    tab(guide, "Party")
    expect(guide.locator("#heroes")).to_contain_text("Level2")
