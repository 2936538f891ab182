"""Styles, scripts and markup use only what Safari on iOS 16.0, Firefox and Chrome all have."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.guidepost.hosting.processes import ROOT

PACKAGES = ROOT / ".venv" / "node_modules"
# A browser that lacks one of these drops it, and the page works as well.
HARMLESS = {
    # An iPhone has no pointer, and does these in its own way.
    *("cursor", "resize", ":selection", "autofocus", "forced-color-adjust", "-webkit-tap-highlight-color"),
    # Only an iPhone needs this to keep its menu from a long press.
    "-webkit-touch-callout",
    # alerts.js offers these only where they exist, and says so elsewhere.
    *("Notification", "permission", "requestPermission", "vibrate"),
    # An iPhone does no scroll anchoring, which is all that this turns off.
    "overflow-anchor",
    # Finishing touches.
    *("field-sizing", "font-family", "text-wrap", "scrollbar-width", "scrollbar-color", ":-webkit-scrollbar"),
    # Only on paper.
    *("@page", "size", "break-after", "box-decoration-break", ":details-content", "content-visibility"),
}


def too_new(*files):
    if not shutil.which("node") or not (PACKAGES / "@mdn").exists():
        pytest.skip("needs MDN's compatibility data, which scripts/test installs if there is an npm")
    command = ["node", Path(__file__).with_name("compatibility.cjs"), *files]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(PACKAGES)}))
    return [each for each in found if each["feature"].partition(": ")[0] not in HARMLESS]


def test_nothing_is_too_new():
    patterns = ("static/**/*.css", "static/**/*.js", "templates/**/*.html", "*/templatetags/*.py")
    faults = too_new(*(file for pattern in patterns for file in ROOT.glob(pattern)))
    assert not faults, "\n".join("{place}: {browser} lacks {feature}".format(**each) for each in faults)


def test_the_check_knows_what_is_too_new(tmp_path):
    samples = {
        "a { color: light-dark(red, blue) }": "css",
        "a { --tint: color-mix(in oklab, red, blue) }": "css",
        "a { color: rgb(from red r g b) }": "css",
        "a { & b { top: 0 } }": "css",
        "a { b { top: 0 } }": "css",
        "a:popover-open { top: 0 }": "css",
        "a { height: 2lh }": "css",
        "a { backdrop-filter: blur(1px) }": "css",
        "@media (width > 1px) { a { top: 0 } }": "css",
        "@starting-style { a { top: 0 } }": "css",
        "box.showPopover()": "js",
        "Object.groupBy([], String)": "js",
        "document.startViewTransition()": "js",
        "requestIdleCallback(go)": "js",
        "box.matches(':popover-open')": "js",
        "/(?<=a)b/": "js",
        '<p class="a" popover>': "html",
        "<search>": "html",
    }
    files = {tmp_path / f"{index}.{kind}": text for index, (text, kind) in enumerate(samples.items())}
    for file, text in files.items():
        file.write_text(text)
    caught = {each["place"] for each in too_new(*files)}
    assert [text for file, text in files.items() if f"{file}:1" not in caught] == []
