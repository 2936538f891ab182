"""What people do on the pages, in their own words."""

import re

from playwright.sync_api import Error, expect

from tests.factories import PASSWORD

PATIENCE = 15_000  # milliseconds
IDLE = "!document.querySelector('.htmx-request, [data-busy], [data-sending]')"


def until(page, condition):
    """Wait for a JavaScript expression. Playwright's own wait draws every frame, which costs far more."""
    script = f"""async () => {{
        const deadline = performance.now() + {PATIENCE};
        while (!({condition}) && performance.now() < deadline) await new Promise(go => setTimeout(go, 15));
        return Boolean({condition});
    }}"""
    while True:
        try:
            assert page.evaluate(script), f"{page.url} never came to {condition}"
            return
        except Error as error:
            if "context was destroyed" not in error.message:  # or else a new page has come
                raise


def idle(page):
    """Wait until the page has no command or refresh under way."""
    until(page, IDLE)


def press(page, name, within=None):
    """Press the first visible button or link whose name starts so."""
    scope = page.locator(within) if within else page
    pattern = re.compile(f"^{re.escape(name)}")
    controls = scope.get_by_role("button", name=pattern).or_(scope.get_by_role("link", name=pattern))
    controls.first.click()
    idle(page)


def menu(page, name, item):
    page.locator("summary").filter(has_text=re.compile(f"^{name}$")).or_(
        page.locator(f'summary[aria-label="{name}"]')
    ).click()
    press(page, item, ".menu[open]")


def unfold(page, name):
    page.locator("summary").filter(has_text=name).click()


def tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def choose(page, label):
    page.locator(".choice").filter(has=page.get_by_text(label, exact=True)).locator("input:visible").check()
    idle(page)


def confirm(page):
    page.locator("#dialog .form-foot button.primary").click()
    expect(page.locator("#dialog")).to_be_hidden()
    idle(page)


def point(page, x, y):
    return page.evaluate(
        """([x, y]) => {
            const map = document.getElementById("map");
            scrollTo(0, 0);
            const at = () => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
            if (!map.contains(document.elementFromPoint(at().x, at().y))) {
                const { left, top } = map.parentElement.getBoundingClientRect();
                map.parentElement.scrollBy(at().x - left - 100, at().y - top - 100);
            }
            return [at().x, at().y];
        }""",
        [x, y],
    )


def tap_square(page, x, y):
    touch = page.evaluate("navigator.maxTouchPoints")
    (page.touchscreen.tap if touch else page.mouse.click)(*point(page, x, y))
    idle(page)


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=3)
    page.mouse.up()
    idle(page)


def figure(page, name):
    return page.locator(".figure").filter(has=page.locator(f'.pick[title="{name}"]'))


def pick(page, name):
    figure(page, name).locator(".pick").click()
    idle(page)


def hurt(page, amount, button="Damage"):
    page.get_by_label("Amount of damage or healing").fill(str(amount))
    press(page, button, ".amount")


def revision(page):
    return int(page.locator("#page").get_attribute("data-revision"))


def in_step(*pages):
    """Wait until every page has heard of all that any of them knows."""
    for page in pages:
        idle(page)
    latest = max(map(revision, pages))
    for page in pages:
        until(page, f"document.getElementById('page')?.dataset.revision >= {latest} && {IDLE}")


def answer_everything(*pages):
    """Each gives the plain answer to their own questions, until none is left."""
    while True:
        in_step(*pages)
        asked = next((page for page in pages if page.locator(".question.first").count()), None)
        if asked is None:
            return
        asked.locator(".question.first .button.primary").click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, "Make the account")


def start_campaign(page, name, *, empty=True):
    """Returns its invite link."""
    press(page, "Make an account")
    sign_up(page, "guide")
    press(page, "Start a campaign")
    page.get_by_label("Name").fill(name)
    if empty:
        choose(page, "An empty campaign")
    press(page, "Create the campaign")
    press(page, "Invite players")
    return page.get_by_label("Player invite").input_value()


def join_as_guest(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    return page
