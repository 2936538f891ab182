import csv
import io

import pytest

from library.archives import tables


def table(person, route):
    data = b"".join(person.get(route).streaming_content)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-2", "@SUM(A1)", "\t=x", " =x", "＝1", "007", "1e5", "3/4", "12:30", "TRUE", "'twas"],
)
def test_what_a_spreadsheet_would_not_take_as_text_is_marked_as_text(text):
    file = io.BytesIO()
    tables.write([(text, "Zoë", -2)], file)
    assert file.getvalue().decode("utf-8-sig") == f'"\'{text}","Zoë",-2\r\n'


def test_the_ledger(cast):
    cast.guide.do("award-tags", kind="major", name='=A, "b"', to=cast.bram)
    (line,) = table(cast.other, "export-ledger")
    assert [line[name] for name in ("Name", "Amount", "From", "To")] == ['\'=A, "b"', "1", "Awarded", "Bram"]


def test_the_roll_log_holds_only_what_each_reader_saw(cast, dice):
    dice += [3, 17, 12]
    cast.owner.do("act", by=cast.bram, ability="check", choice="might", use=["overpower"])
    cast.guide.do("roll-dice", dice="d12", secret=True)
    (roll,) = table(cast.other, "export-rolls")
    names = ("Dice", "Faces", "Kept", "Modifier", "Total", "Against", "Result")
    assert [roll[name] for name in names] == ["2d20", "[3, 17]", "17", "3", "20", "14", "Success"]
    assert [roll["Total"] for roll in table(cast.guide, "export-rolls")] == ["20", "12"]


def test_a_secret_roll_in_an_open_step_is_the_guides_alone(cast):
    entry = cast.guide.do("roll-dice", dice="d20").entries[0]
    entry.events.append(entry.events[0] | {"formula": "d20 for the Sniper", "secret": True})
    entry.save()
    logs = [b"".join(who.get("export-rolls").streaming_content) for who in (cast.guide, cast.owner)]
    assert [(b"1d20" in log, b"Sniper" in log) for log in logs] == [(True, True), (True, False)]
