import pytest

from rules.core.refusal import Refusal
from rules.pages.prose import checks_in, dice_in
from rules.pages.tables import read_table
from rules.pages.wares import Find, Hoard, Ware, read_shop, read_treasure
from rules.registry import SYSTEMS


def rows(text):
    table = read_table(text)
    return f"{table.die}: " + "; ".join(f"{row.label} {row.text}" for row in table.rows)


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain\n4-5 2 wolves\n6 Fog",
        "Roll at dusk.\n\nd6\n1–3: Rain\n4—5: 2 wolves\n6: Fog\n\nThen go on.",
        "## Weather (d6)\n- **1 - 3** Rain\n- **4 to 5** 2 wolves\n- **6+** Fog",
        "d6\tResult\t\r\n1-3\tRain\t\r\n\r\n4-5\t2 wolves\t\r\n6\tFog\t",
        "| d6 | What |\n|:-:|---|\n| 1-3 | Rain |\n| 4-5 | 2 wolves |\n| 6 | Fog |",
        "| d6 | What | d6 | What |\n|-|-|-|-|\n| 1-3 | Rain | 6 | Fog |\n| 4-5 | 2 wolves |",
        'd6,Result\n1-3,Rain\n4-5,"2 wolves"\n6,Fog',
        "Result\td6\nRain\t1-3\n2 wolves\t4-5\nFog\t6",
        'd6\tResult\n1-3\tRain\n4-5\t"2\n\nwolves"\n6\tFog',
        "6. Fog\n1-3. Rain\n4-5. 2\nwolves",
    ],
)
def test_a_table_is_read_however_it_was_pasted(text):
    assert rows(text) == "d6: 1–3 Rain; 4–5 2 wolves; 6 Fog"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("01-50 Low\n51-99 High\n00 Top", "d100: 1–50 Low; 51–99 High; 100 Top"),
        ("01–60 Low\n61–00 High", "d100: 1–60 Low; 61–100 High"),
        ("2-6 Foe\n7-12 Friend", "2d6: 2–6 Foe; 7–12 Friend"),
        ("- 3 wolves\n- A bear\n- 1d4 rats", "d3: 1 3 wolves; 2 A bear; 3 1d4 rats"),
        ("1d4 rats\n3 wolves\nA bear", "d3: 1 1d4 rats; 2 3 wolves; 3 A bear"),
        ("1. **Rain** at dusk\n**2:** *Fog*", "d2: 1 **Rain** at dusk; 2 *Fog*"),
        ("1. Rain\n1. Fog", "d2: 1 Rain; 2 Fog"),
        ("1 - 3 wolves\n2 - A bear", "d2: 1 3 wolves; 2 A bear"),
        ("| 1 | [[Rat|a rat]] |\n| 2 | Fog | thick |", "d2: 1 [[Rat|a rat]]; 2 Fog · thick"),
    ],
)
def test_other_dice_and_plain_lists(text, read):
    assert rows(text) == read


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_table, "1-2 Rain\n5-6 Fog", "no row has 3–4"),
        (read_table, "d8\n1-3 Rain\n4-6 Fog", "no row has 7–8, which d8"),
        (read_table, "1-3 Rain\n3-6 Fog", "“3-6 Fog” overlaps “Rain”: both have 3"),
        (read_table, "d4\n1-3 Rain\n4-6 Fog", "needs 5–6, which d4 cannot roll"),
        (read_table, "d6\n- Rain\n- Fog", "says d6, and the list has 2 rows"),
        (read_table, "- 1-3 Rain\n- Fog", "“Fog” has no number"),
        (read_table, "1-Feb\tRain\n3-Jun\tFog", "A spreadsheet may make that a date"),
        (read_table, "1, 2, 3\tRain\n4, 5\tFog", "needs one number, or a range"),
        (read_treasure, "- Three Minor Tags", "would be an item"),
        (read_treasure, "- 3 Minor Tags and a rope", "would be an item"),
        (read_shop, "- Rope: 1\n- Lamp: 5 gp", "“Lamp: 5 gp” has no price"),
        (read_shop, "- Rope: 1\n- rope: 2", "listed twice"),
        (read_shop, "Item\tPrice\tStock\nRope\t1\tsome", "needs a number for its stock"),
        (read_treasure, "- 2d6 Minor Tags", "has dice for its number"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "- Minor Charm: 2 Minor Tags, 3 in stock. Warm.\n- Rope, 50 feet: 1\n- Axe: 1 Major Tag",
        "* **Minor Charm** — 2 tags (3 left) Warm.\n* Rope, 50 feet - a Minor\n\n- Lies\n\n* Axe (Major)",
        "|Item|Note|Price|Stock|\n|-|-|-|-|\n|Minor Charm|Warm.|2|3|\n|Rope, 50 feet||1|–|\n|Axe||1 Major||",
        'Item,Price,Stock,Note\nMinor Charm,2,3,Warm.\n"Rope, 50 feet",1,,\nAxe,1 Major Tag,,',
        "Item\tMinor\tMajor\tStock\nMinor Charm\t2\t\t3\tWarm.\nRope, 50 feet\t1\t0\nAxe\t–\t1",
        'Item\tTags\tPrice\tQty\n"Minor\nCharm"\tWarm.\t2\t3\n"Rope,\n50 feet"\t\t1\nAxe\t\t"Major\nTag"',
        "Item\tStock\tPrice\nMinor Charm\t3\t2\tWarm.\n\t\t\nRope, 50 feet\t\t1\nAxe\t\tMajor Tag",
        'Item,Price,Stock\nMinor Charm,2,3,Warm.\n\n"Rope, 50 feet",1\nAxe,Major Tag\n\nCome again, friend.',
        "Minor Charm\t2\t3\tWarm.\nRope, 50 feet\t1\nAxe\tMajor Tag",
    ],
)
def test_a_shop_is_a_list_or_a_table(text):
    wares = [ware for shelf in read_shop(text) for ware in shelf.wares]
    assert wares == [Ware("Minor Charm", 2, 0, 3, "Warm."), Ware("Rope, 50 feet", 1), Ware("Axe", major=1)]


def test_a_treasure():
    text = "In a box:\n- 3 Minor Tags\n- Major Tag: The Seal\n- 2 × Rope\n- Minor Charm: It is warm."
    assert read_treasure(text) == Hoard(
        3, ("The Seal",), (Find("Rope", 2), Find("Minor Charm", 1, "It is warm."))
    )


@pytest.mark.parametrize("tags", ["Minor Tags: 3", "Minor Tag x3", "3 × Minor Loot Tag", "Minor Tags (3)"])
def test_tags_are_counted_however_they_are_written(tags):
    assert read_treasure(f"- {tags}\n- 2 Major Tags: The Seal, The Crown") == Hoard(
        3, ("The Seal", "The Crown")
    )


def test_rows_cover_the_lines_of_their_cells():
    text = 'Hello.\n\nItem,Price,Note\nRope,1,"Long\nand strong"\n\n"Come\nagain."\n\n- Axe: 2'
    assert [shelf.lines for shelf in read_shop(text)] == [range(2, 5), range(9, 10)]
    assert read_table('1\tRain\n2\t"Thick\nfog"\n\nGo on.').lines == range(3)


def test_dice_but_not_words_that_look_like_them():
    text = (
        "2d6+1, (d20) 1d4 + 2d6 or 1d6x10. R2-D2 at D4, 3D, a.org/2d6 d6.png 2d6b x1d4 99d6 d7 #1d4 4d6kh3!"
    )
    assert [each.formula for each in dice_in(text)] == ["2d6+1", "d20", "1d4 + 2d6", "1d6*10", "4d6kh3"]


def test_checks_are_each_games_own():
    text = (
        "The guard will check. Will checks it. Might check the cellar. A Will or Might check, "
        "a DC 12 Mind check, Body check (DC 15), or an Agility check."
    )
    found = {
        key: [(text[each.start : each.end], each.dc) for each in checks_in(text, system.referee)]
        for key, system in SYSTEMS.items()
    }
    assert found == {
        "easyplay": [("Will", None), ("Might check", None), ("Agility check", None)],
        "quickstart": [("DC 12 Mind check", 12), ("Body check (DC 15)", 15), ("Agility check", None)],
        "intrepid": [],
    }
