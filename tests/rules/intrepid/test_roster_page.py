import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tools.forms import PEOPLE, form_values, rows
from tests.tools.reading import text as text_of

TEXT = """
name;offense;offense bonus;defense;defense bonus
Zoë <b>;Sabers;4;Parry;1
KAI;Fists;1;Grit;5
Slip;A;x;B;1"""


def post(person, **data):
    return person.client.post(person.url("roster"), data)


def test_it_is_the_guides(cast):
    for send in (lambda person: person.get("roster"), lambda person: post(person, text=TEXT)):
        assert [send(getattr(cast, who)).status_code for who in PEOPLE] == [200, 403, 403, 404, 302]
    assert post(cast.owner, text=TEXT, confirm="").status_code == 403


def test_nothing_is_stored_until_confirmed_and_one_undo_takes_it_back(cast):
    fight = cast.start()
    before, stored = cast.scene(fight), rows()
    preview = post(cast.guide, file=SimpleUploadedFile("r.csv", TEXT.encode("cp1252")))
    assert "Row 5, Slip:" in preview.text
    assert "Zoë &lt;b&gt;" in preview.text
    assert form_values(preview, "roster-form")["text"] == TEXT.replace("\n", "\r\n")
    assert rows() == stored

    for _ in range(2):  # a double tap
        assert post(cast.guide, **form_values(preview, "confirm"), confirm="").status_code == 302
    assert cast.scene(fight).party == before.party  # Zoë has yet to join
    heroes = cast.scene(fight).heroes.values()
    assert [(hero.name, hero.offense) for hero in heroes] == [
        ("KAI", "Fists"),
        ("Lia", "Blasters"),
        ("Zoë <b>", "Sabers"),
    ]
    assert cast.guide.post("undo", cast.campaign.entries.latest("id").key).status_code == 200
    assert cast.scene(fight) == before


def test_what_cannot_be_read_keeps_what_was_typed(cast):
    response = post(cast.guide, text="Kai,Blasters,3")
    assert (response.status_code, form_values(response, "roster-form")["text"]) == (422, "Kai,Blasters,3")
    assert "No row names the columns" in response.text


def test_the_preview_is_in_words(cast):
    text = 'name,offense,offense bonus,defense,defense bonus,gear\nAda,A,3.0,B,-1,"HEAVYARMOR and shields"'
    assert "<td>+3</td><td>B</td><td>−1</td><td>Shield, Heavy armour</td>" in post(cast.guide, text=text).text


FIRST = {"offense": "A", "offense bonus": "1", "defense": "B", "defense bonus": "2", "gear": "shield"}
SECOND = {"offense": "C", "offense bonus": "3", "defense": "D", "defense bonus": "4", "gear": ""}


def sheet(cells, *names):
    return "\n".join(
        ",".join(row) for row in [["name", *cells], *([name, *cells.values()] for name in names)]
    )


def ada(cast):
    (hero,) = (each for each in cast.scene().heroes.values() if each.name == "Ada")
    values = [hero.offense, hero.offense_bonus, hero.defense, hero.defense_bonus, ",".join(hero.gear)]
    return dict(zip(FIRST, map(str, values), strict=True))


@pytest.mark.parametrize("missing", FIRST)
def test_a_missing_column_changes_nothing(cast, missing):
    post(cast.guide, text=sheet(FIRST, "Ada"), confirm="")
    again = sheet({column: cell for column, cell in SECOND.items() if column != missing}, "Ada")
    assert f"keep their {missing}." in text_of(post(cast.guide, text=again))
    assert post(cast.guide, text=again, confirm="").status_code == 302
    assert ada(cast) == SECOND | {missing: FIRST[missing]}


def test_a_new_hero_needs_every_column_but_gear(cast):
    post(cast.guide, text=sheet(FIRST, "Ada"), confirm="")
    preview = text_of(post(cast.guide, text=sheet({"offense": "b"}, "Ada", "Newcomer")))
    assert "cannot be both" in preview
    assert "a new one needs “offense bonus”, “defense” and “defense bonus”" in preview
