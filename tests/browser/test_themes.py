"""Each genre's colours can be read, and its typeface is there. This needs no browser."""

import re
from itertools import product

import pytest
from fontTools.ttLib import TTFont

from rules.core.genres import GENRES
from tests.guidepost.hosting.processes import ROOT

CSS = ROOT / "static" / "css"
SURFACES = ("paper", "card", "sunk", "tint")
WORDS = ("ink", "faint", "accent", "label", "good", "warn", "bad", "force", "reflex", "rp", "hero", "foe")
# WCAG asks 4.5 of text, and 3 of the edge of a control.
PAIRS = [
    *product(WORDS, SURFACES, [4.5]),
    *product(["on-accent"], ("accent", "warn", "bad", "good", "hero", "foe"), [4.5]),
    *product(["on-fill"], ("fill", "fill-top"), [4.5]),
    *product(["line-strong"], ("paper", "card"), [3]),
    *product(["map-ink"], ("floor", "water"), [4.5]),
]


def theme(genre, scheme):
    source, values = (CSS / "themes.css").read_text(), {}
    for selector in ("\n[data-genre]", f'\n[data-genre="{genre}"]'):
        block = source.split(f"{selector} {{")[1].partition("}")[0]
        values |= re.findall(r"--([\w-]+): ([^;]+);", block)
    switched = {name: re.search(rf"--{scheme}, (#\w+)", value) for name, value in values.items()}
    return values | {name: found[1] for name, found in switched.items() if found}


def luminance(colour):
    parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("genre", GENRES)
def test_every_pair_of_colours_can_be_told_apart(genre, scheme):
    colours = theme(genre, scheme)
    assert colours.keys() == theme("fantasy", scheme).keys()
    ratios = [(front, back, contrast(colours[front], colours[back]), least) for front, back, least in PAIRS]
    assert [(front, back, round(ratio, 2)) for front, back, ratio, least in ratios if ratio < least] == []
    assert luminance(colours["floor"]) > luminance(colours["hatch"]) > luminance(colours["rock"])


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_has_a_typeface_of_its_own_with_its_licence(genre):
    family = theme(genre, "dark")["heading"].partition(",")[0]
    files = re.findall(rf'{family};[^}}]+url\("([^"]+)"', (CSS / "fonts.css").read_text())
    letters = {chr(code) for file in files for code in TTFont(CSS / file).getBestCmap()}
    assert set("Zoë’s Łódź 0123456789") <= letters
    assert "Open Font License" in (ROOT / f"static/fonts/{genre}-licence.txt").read_text()
