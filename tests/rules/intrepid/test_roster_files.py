"""The roster reads alike in every ordinary form of the file."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from rules.core.refusal import Refusal
from rules.intrepid.heroes.roster import read
from rules.text.spreadsheets import decode

HEAD = "name,offense,offense bonus,defense,defense bonus,gear"
ROWS = [
    HEAD.split(","),
    ["Zoë Ørn", "Blasters", "3", "Dodge", "-1", ""],
    ["Tal, Oru", "Twin Sabers", "4", "Parry", "0", "heavy armour, lightsaber"],
]
WANT = [
    dict(zip(ROWS[0], ("Zoë Ørn", "Blasters", 3, "Dodge", -1, []), strict=True)),
    dict(
        zip(ROWS[0], ("Tal, Oru", "Twin Sabers", 4, "Parry", 0, ["heavy-armor", "lightsaber"]), strict=True)
    ),
]


def saved(rows=ROWS, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


PLAIN = saved()
FORMS = {
    **{f"separator {mark!r}": saved(delimiter=mark) for mark in ",;\t|:~ "},
    **{f"line end {end!r}": saved(lineterminator=end) for end in ("\n", "\r")},
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "no last line end": PLAIN.strip(),
    "capitals": PLAIN.replace(HEAD, HEAD.upper()).replace("lightsaber", "LightSabre"),
    "other headings": PLAIN.replace(
        HEAD, "Character Name,Offence,offence_bonus,Defensive mastery,DefenseBonus,Gear:"
    ),
    "column order": saved([row[::-1] for row in ROWS]),
    "title and empty rows": saved([["Event; night one"], [], ROWS[0], [""] * 6, ROWS[1], [], ROWS[2], [" "]]),
    "empty columns": saved([["", *row, "", ""] for row in ROWS]),
    "another column": saved([[extra, *row] for extra, row in zip(("Player", "x", "y"), ROWS, strict=True)]),
    "headings repeated": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "numbers": PLAIN.replace(",3,", ",+3,")
    .replace(",4,", ",4.0,")
    .replace("-1", "−1")
    .replace(",0,", ',"0,00",'),
    "exponents": PLAIN.replace(",3,", ",3.00E+00,"),
    "from a chat message": f"```csv\n{PLAIN}```\n",
    "kept as text": PLAIN.replace(",3,", ",'+3,").replace(",4,", ',"=""4""",'),
    "stray spaces": saved([[f" {cell}\xa0" for cell in row] for row in ROWS]),
    "space after commas": PLAIN.replace(",", ", "),
    "quoted newlines": PLAIN.replace("Twin Sabers", '"Twin\nSabers"').replace("armour, ", "armour\n"),
    "gear not quoted": PLAIN.replace('"heavy armour, lightsaber"', "heavy armour, lightsaber"),
    "short row": PLAIN.replace("-1,", "-1"),
    "no gear in words": PLAIN.replace("-1,", "-1,None"),
    "decomposed accents": PLAIN.replace("ë", "e\u0308"),
}
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
FILES = {name: text.encode() for name, text in FORMS.items()} | {
    name: PLAIN.encode(name) for name in ENCODINGS
}


@pytest.mark.parametrize("form", FILES)
def test_it_reads_alike(form):
    found = read(decode(FILES[form])[0]).as_json()
    assert (found["heroes"], found["bad_rows"]) == (WANT, [])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"]
)
def test_one_accent_in_a_short_file(encoding):
    for name in ("José", "Zoë", "Müller", "D’Arcy", "“Ace” Åberg", "É", "€5", "ÀÉÎÕÜ", "½ling"):
        for text in (f"{HEAD}\n{name},A,1,B,2,", f"{HEAD}\n{name},A,1,B,2,\n", f"Night {name}\n{HEAD}"):
            assert decode(text.encode(encoding)) == (text, "cp1252" if encoding == "cp1252" else "")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "mac_roman"), ("José", "cp850"), ("Наталья", "cp1251"), ("山田", "cp932")]
)
def test_another_encoding_is_read_when_it_is_named(name, encoding):
    text = f"{HEAD}\n{name},A,1,B,2,"
    assert decode(text.encode(encoding), encoding) == (text, "")


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(
    "name", ['"Ace" Mirek', 'Mirek "Ace"', 'Jo "Ace" Mirek', '"Ace" Mirek "II"', '"A, B" Mirek']
)
def test_a_nickname_keeps_its_quotation_marks(name, separator):
    rows = [ROWS[0], [name, "A", "1", "B", "2", ""], ["Kai", "A", "1", "B", "2", ""]]
    for text in (saved(rows, delimiter=separator), "\n".join(map(separator.join, rows))):
        assert [each.values["name"] for each in read(text).entrants] == [name, "Kai"]


def test_each_bad_row_is_named_by_its_number_in_the_spreadsheet():
    rows = [
        "sep=,",
        "Title",
        "",
        HEAD,
        'Kai,"Two\nlines",1,B,2,',
        "",
        "kai,A,1,B,2,",
        "Lia,A,three,B,,",
        ",A,1,B,2,",
    ]
    rows += ["Max,Dodge,1,DODGE,2,", "Ned,A,1.5,B,100,", "Oru,A,1,B,2,jetpack", "Pim,#REF!,1,B,2,no shield"]
    roster = read("\n".join(rows))
    assert [each.row for each in roster.entrants] == [4]
    causes = {
        6: ["Row 4 has that name"],
        7: ["not “three”", "defense bonus is missing"],
        8: ["name is missing"],
        9: ["cannot be both"],
        10: ["not “1.5”", "not 100"],
        11: ["“jetpack”"],
        12: ["#REF!", "“no shield”"],
    }
    assert {bad.row: [c for c in causes[bad.row] if c in bad.problem] for bad in roster.bad_rows} == causes


def test_rows_past_a_campaigns_limit_are_bad():
    roster = read(HEAD + "".join(f"\nT{n},A,1,B,2" for n in range(121)))
    assert [(bad.row, bad.problem) for bad in roster.bad_rows] == [
        (122, "A campaign holds at most 120 heroes. Retire or delete some first.")
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04", "workbook"),
        (b"Kai,A,1,B,2", "No row names the columns"),
        (HEAD.encode(), "no hero below"),
        (b"name,offense,defense\nKai,A,B", "lack “offense bonus” and “defense bonus”"),
        (f"{HEAD},Name\nKai".encode(), "“name” twice"),
        (f'{HEAD}\nKai,A,1,B,2\n"Lia,A,1,B,2\nMax,A,1,B,2'.encode(), "Row 3 opens a quotation mark"),
        (PLAIN.encode("utf-16")[:-1], "damaged"),
        (b"x" * 1_000_001, "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_roster_is_told_why(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(decode(data)[0])


def test_the_command_prints_the_preview_and_makes_no_data_directory(tmp_path):
    (file := tmp_path / "roster.csv").write_bytes(f"{PLAIN}Slip,A,x,B,2\r\n".encode("cp1252"))
    script = "import sys; from guidepost.cli import main; sys.exit(main())"
    env = os.environ | {"GUIDEPOST_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", script, "roster", file], env=env, capture_output=True)
    found = json.loads(done.stdout)
    assert (done.returncode, found["heroes"], found["bad_rows"][0]["row"]) == (1, WANT, 4)
    assert list(tmp_path.iterdir()) == [file]
