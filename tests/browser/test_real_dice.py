"""Two phones roll initiative with real dice."""

from playwright.sync_api import expect

from tests.browser.hands import confirm, fits, in_step, join_as_guest, press, start_campaign


def test_a_die_that_is_being_typed_outlasts_the_other_phones_answer(server, visit):
    guide = visit(server.url)
    invite = start_campaign(guide, "The Salt Road")
    party = guide.url.removesuffix("members/")
    phones = [join_as_guest(visit(invite, phone=True), name) for name in ("Ann", "Ben")]
    for phone in phones:
        press(phone, "Give me a ready hero")
        phone.goto(f"{party}dice/")
        phone.locator("[name=own_dice]").check()
        press(phone, "Save")
    guide.goto(party)
    press(guide, "New encounter")
    confirm(guide)
    guide.wait_for_url("**/fights/*/")
    press(guide, "Roll initiative")

    ann, ben = phones
    for phone, face in ((ann, "17"), (ben, "3")):
        phone.get_by_label("Die 1, a d20").fill(face)
        assert fits(phone)
    press(ben, "That’s my roll")
    in_step(guide, *phones)
    expect(ann.get_by_label("Die 1, a d20")).to_have_value("17")
    press(ann, "That’s my roll")
    expect(guide.locator("#phase")).to_contain_text("Round 1")
