"""An admin corrects the sample campaign while a player has it open."""

from playwright.sync_api import expect

from tests.browser.hands import tab

PASSWORD = "correct horse battery"


def test_a_hero_found_by_its_player_is_corrected_on_a_phone_and_the_sheet_follows(demo, visit):
    player = visit(demo.links["Player"], phone=True)
    tab(player, "My hero")
    account = {"USERNAME": "mara", "EMAIL": "mara@example.org", "PASSWORD": PASSWORD}
    demo.host.run("createsuperuser", "--noinput", **{f"DJANGO_SUPERUSER_{k}": v for k, v in account.items()})
    admin = visit(f"{demo.url}/admin/characters/character/?q=demo-player", phone=True)
    admin.get_by_label("Username").fill("mara")
    admin.get_by_label("Password").fill(PASSWORD)
    admin.get_by_role("button", name="Sign in").click()

    admin.get_by_role("link", name="Wren").click()
    admin.get_by_label("RP:", exact=True).fill("99")
    admin.get_by_label("Drive:").fill("To be found by the admin")
    admin.get_by_text("Conditions: add one").click()
    admin.get_by_label("Condition:").select_option(label="Dazed")
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.locator(".field-rp .errorlist")).to_contain_text("not 99")
    assert admin.evaluate("document.documentElement.scrollWidth <= innerWidth")

    admin.get_by_label("RP:", exact=True).fill("1")
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.locator(".messagelist")).to_contain_text("changed successfully")
    expect(player.locator("main")).to_contain_text("To be found by the admin")
    expect(player.locator("main")).to_contain_text("Dazed")
