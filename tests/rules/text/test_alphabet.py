import pytest

from rules.text import alphabet, reference


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Łysa Góra", "lysa gora"),
        ("Ærø", "aero"),
        ("Þórður", "thordur"),
        ("Đà Nẵng", "da nang"),
        ("Straße", "STRASSE"),
        ("Işık İzi", "isik izi"),
        ("Zoë’s “boat”", 'zoe\'s "boat"'),
        ("Ἀθῆναι", "αθηναι"),
        ("МОСКВА", "москва"),
    ],
)
def test_a_name_is_found_as_a_plain_keyboard_types_it(written, typed):
    assert alphabet.fold(written) == alphabet.fold(typed)


def test_other_scripts_stay_themselves():
    names = ["塩", "岩", "소금", "ガラス", "カラス", "नमक", "🔥"]
    assert [alphabet.fold(name) for name in names] == names


def test_names_are_in_natural_order():
    names = [
        "2 keys",
        "10 keys",
        "Cellar",
        "cellar 1",
        "Cellar 2",
        "Cellar 10",
        "Émile",
        "Łysa",
        "Mill",
        "塩",
    ]
    assert sorted(set(names), key=alphabet.order) == names


def test_the_rules_reference_is_searched_likewise():
    sections = [reference.Section("Homebrew", [reference.Rule("Łysa’s Gift", "Heal 2.")])]
    assert reference.search(sections, "lysas") == sections
