import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import press
from tests.rules.mapfiles.samples import hut

pytestmark = pytest.mark.once


def drop(page, name, content):
    files = page.evaluate_handle(
        """([name, content]) => {
          const files = new DataTransfer();
          files.items.add(new File([content], name));
          return files;
        }""",
        [name, content],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})


def test_a_dropped_file_is_refused_or_previewed_and_then_kept(demo, visit):
    guide = visit(demo.links["Guide"])
    guide.goto(demo.url + guide.locator("#page").get_attribute("data-home") + "places/")
    drop(guide, "torn.dd2vtt", json.dumps(hut())[:99])
    expect(guide.get_by_role("alert")).to_contain_text("cut short")
    guide.wait_for_load_state()
    drop(guide, "old_hut.dd2vtt", json.dumps(hut()))
    expect(guide.get_by_label("Name")).to_have_value("Old hut")
    press(guide, "Keep it")
    expect(guide.get_by_role("heading", name="Old hut")).to_be_visible()
