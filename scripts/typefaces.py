"""Cuts open-licensed typefaces down to what the pages use."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

STATIC = Path(__file__).resolve().parent.parent / "static"
# A browser fetches a file only for a page that has one of its letters. Other scripts get the system's.
RANGES = {
    "latin": "U+20-7E, U+A0-FF, U+2013-2014, U+2018-201E, U+2022, U+2026, U+2212",
    "latin-ext": "U+100-17F, U+218-21B",
}
RULE = """@font-face {{
  font-family: "{family}";
  font-weight: {weight};
  font-display: swap;
  src: url("../fonts/{file}") format("woff2");
  unicode-range: {letters};
}}
"""


@dataclass(frozen=True)
class Typeface:
    use: str  # "text", or the genre whose headings it sets
    package: str  # of @fontsource
    version: str
    weights: tuple[int, ...]
    scale: float = 1  # so that all look one size; Safari 16 lacks size-adjust

    @property
    def family(self) -> str:
        """The licences keep some names for the uncut typeface."""
        return f"Guidepost {self.use.title()}"


TYPEFACES = (
    Typeface("text", "alegreya-sans", "5.3.0", (400, 700), 1.08),
    Typeface("fantasy", "cinzel", "5.3.1", (700,)),
    Typeface("cyberpunk", "tektur", "5.3.0", (700,), 0.92),
    Typeface("sci-fi", "oxanium", "5.3.0", (600,), 0.92),
    Typeface("post-apoc", "saira-stencil-one", "5.3.0", (400,), 0.96),
    Typeface("steampunk", "abril-fatface", "5.3.0", (400,), 1.02),
    Typeface("space-west", "sancreek", "5.3.0", (400,), 1.06),
    Typeface("modern", "oswald", "5.3.0", (500,), 0.98),
)


def line_up_figures(font: TTFont) -> None:
    """Makes lining figures the default, as the `font` shorthand would undo a style that asked for them."""
    table = font["GSUB"].table
    lining: dict[str, str] = {}
    for record in table.FeatureList.FeatureRecord:
        if record.FeatureTag == "lnum":
            for index in record.Feature.LookupListIndex:
                for each in table.LookupList.Lookup[index].SubTable:
                    lining |= each.mapping
    for codes in font["cmap"].tables:
        codes.cmap = {code: lining.get(glyph, glyph) for code, glyph in codes.cmap.items()}


def cut(source: Path, target: Path, face: Typeface, letters: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    if "GSUB" in font:
        line_up_figures(font)
    options = subset.Options(hinting=False, layout_features=["kern", "tnum"], name_IDs=[0, 1, 2, 13, 14])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(letters))
    cutter.subset(font)
    font["name"].setName(face.family, 1, 3, 1, 0x409)
    font["name"].setName(target.stem, 6, 3, 1, 0x409)
    font["head"].unitsPerEm = round(font["head"].unitsPerEm / face.scale)
    font.save(target)


def make(face: Typeface, package: Path, folder: Path) -> list[str]:
    """Writes its files and its licence, and returns the rules that name them."""
    shutil.copy(package / "LICENSE", folder / f"{face.use}-licence.txt")
    rules = []
    for weight in face.weights:
        for script, letters in RANGES.items():
            file = f"{face.use}-{weight}-{script}.woff2"
            cut(
                package / f"files/{face.package}-{script}-{weight}-normal.woff2", folder / file, face, letters
            )
            # A lone weight stands for all, so that no browser thickens it.
            serves = weight if len(face.weights) > 1 else "100 900"
            rules.append(RULE.format(family=face.family, weight=serves, file=file, letters=letters))
    return rules


def main() -> None:
    folder = STATIC / "fonts"
    rules = ["/* Made by scripts/typefaces. */\n"]
    with tempfile.TemporaryDirectory() as scratch:
        packages = [f"@fontsource/{face.package}@{face.version}" for face in TYPEFACES]
        subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", scratch, *packages], check=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for face in TYPEFACES:
            rules += make(face, Path(scratch, "node_modules/@fontsource", face.package), folder)
    (STATIC / "css/fonts.css").write_text("".join(rules))


if __name__ == "__main__":
    main()
