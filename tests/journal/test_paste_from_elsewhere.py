"""What people type, or paste from Obsidian, and what a page makes of it."""

import html as entities
import random
import re
import tomllib
from pathlib import Path

import pytest

from journal import searching
from tests.journal.pens import backlinks, downloaded, edit, html, listed, opened, write
from tests.journal.test_text_stays_text import drawn, elements
from tests.tools.reading import last

TYPED = tomllib.loads(Path(__file__).with_name("typed.toml").read_text(encoding="utf-8"))


def read(markup):
    return " ".join(entities.unescape(re.sub("<[^>]*>", "", markup)).split())


def addresses(markup):
    return [attributes.get("href") for tag, attributes in elements(markup) if tag == "a"]


def test_the_samples(cast):
    for case in TYPED["page"]:
        markup = html(cast.owner, write(cast.guide, case["name"], case["typed"]))
        assert [each for each in case.get("shows", ()) if each not in read(markup)] == []
        assert [each for each in case.get("hides", ()) if each in read(markup)] == []
        assert addresses(markup) == case.get("links", [])
    for case in TYPED["search"]:
        write(cast.guide, case["title"])
        assert listed(cast.owner, q=case["sought"]) == [case["title"]]
    for case in TYPED["dice"]:
        response = cast.guide.send("roll-dice", dice=case["typed"])
        assert response.status_code == (422 if case.get("refused") else 200)
        if "between" in case:
            assert case["between"][0] <= last(cast).told[0].number.total <= case["between"][1]


def test_lists_of_pages_are_in_natural_order(cast):
    titles, hub = TYPED["order"][0]["titles"], write(cast.guide, "Hub")
    for title in reversed(titles):
        write(cast.guide, title, "[[Hub]]", kind="place")
    index = re.findall(r"Cellar \d+", downloaded(cast.owner)["index.md"].decode())
    found = [listed(cast.owner, kind="place"), listed(cast.owner, q="cellar"), backlinks(cast.owner, hub)]
    assert [*found, index] == [titles] * 4


@pytest.mark.parametrize(
    "typed",
    [
        "[Oss]: Run!",
        '[Oss]: Run "now"',
        "[Oss]:\nRun!",
        "[Map]: https://example.org/map",
        "[Oss](whispering) and [Mara](Angry:very)",
        "2*(1d6+1) and (d4+1)*3, or STR*2 and level*bonus, or 2**3 and 3**2",
        "<Oss> waves <!-- at --> <the:door>, if x < 3 and y > 2",
        "Hall\\North, 50% and 20% off, a == b == c, x==1 or y==2",
        "![the map](map.png)",
        "A note[^1] with no foot, and ^[one inline]",
    ],
)
def test_this_reads_as_it_was_typed(typed):
    assert read(drawn(typed)) == " ".join(typed.split())


@pytest.mark.parametrize(
    ("typed", "markup"),
    [
        ("*Roll 1d6*10* and **2**d6", "<em>Roll 1d6*10</em> and <strong>2</strong>d6"),
        ("これは*大事*です", "<em>大事</em>"),
        ("A ==very **old**== door", "<mark>very <strong>old</strong></mark>"),
        ("a|b\n:-:|-:\n1|2|spare", '<td class="center">1</td> <td class="right">2</td> <td>spare</td>'),
        ("1. a\n2. b\n6. c\n7. d", '<li>b</li> <li value="6">c</li> <li>d</li>'),
        ("1. a\n1. b", "<li>a</li> <li>b</li>"),
        ("+ 2 to hit", '<ul class="plus">'),
        ("> [!tip]- *Mind* it\n> He bites.", 'title">Tip: <em>Mind</em> it</p> <p>He bites.</p>'),
        ("> [!NOTE]\n> Words", '<blockquote class="callout"> <p class="callout-title">Note</p>'),
        ("- [x] Ask", 'aria-label="Done" checked=""'),
        ("So[^a].\n\n[^a]: Said Oss.", '<div class="footnote" id="note-h-a"><sup>a</sup><p>Said Oss.</p>'),
        ("```Dear Oss\nCome.\n```", '<span class="caption">Dear Oss</span>'),
        ("[the map][1]\n\n[1]: https://example.org 'Old'", 'href="https://example.org" title="Old"'),
        ("[](https://example.org)", ">https://example.org</a>"),
        ("# The *Łódź* road\n[up](#the-lodz-road)", 'id="h-the-lodz-road"'),
    ],
)
def test_this_is_drawn(typed, markup):
    assert markup in " ".join(drawn(typed).split())


def test_bare_addresses_are_links_and_other_dots_are_not():
    typed = "(https://a.example/x_y_z), www.example.de, example.org/b, oss@example.org; notes.md ran.So //x.y"
    assert read(drawn(typed)) == typed
    assert addresses(drawn(typed)) == [
        *("https://a.example/x_y_z", "http://www.example.de", "http://example.org/b"),
        "mailto:oss@example.org",
    ]


def test_no_word_goes_missing_whatever_marks_are_round_it():
    rng = random.Random(0)
    marks = [*"[]()<>*_`|#!:^~=\\\"'&-+ ", "\n", "\n", "\n\n", "]: ", "](", "[^", "![", "```", "> ", "> [!"]
    marks += ["\n-|-\n", "\n- ", "- [ ] ", "==", "    ", "[[", "]]", "\n1. ", "> " * 20]
    for _ in range(1500):
        words = [f"w{number}x" for number in range(rng.randint(1, 6))]
        typed = "".join("".join(rng.choices(marks, k=rng.randrange(4))) + word for word in [*words, ""])
        if not re.search(r"\[\[[^\]]*\||\w:\S|\(#|\]: *#", typed):  # these name a link's target
            shown = read(drawn(typed)).lower()
            assert [word for word in words if word not in shown] == [], typed


def test_an_excerpt_reads_as_the_page_does():
    text = "> [!tip] Loot\n\n- [x] **Take** 1d6*10 gp and 2d6*10 sp\n\n[Oss]: Run! Hall\\North"
    words = " ".join(word for word, _ in searching.excerpt(text, []))
    assert words == "Tip: Loot Take 1d6*10 gp and 2d6*10 sp [Oss]: Run! Hall\\North"
    far = searching.excerpt("Rain. " * 500 + "Łysa. " + "Mud. " * 500, ["lysa"])
    assert (far[0], far[7], far[-1]) == (("…", False), ("Łysa.", True), ("…", False))


def test_a_link_to_a_heading_finds_its_page_written_or_not_and_follows_a_rename(cast):
    typed = "[[Mill#The Cellar]] [[Places/Mill.md]] ![[Mill#^a1]] [[Mill#A#B|below]] [[#Top]] [[C#minor]]"
    early = write(cast.guide, "Early", typed)
    assert "?title=Mill" in addresses(html(cast.owner, early))[0]
    mill, tune = write(cast.guide, "Mill", "# The Cellar"), write(cast.guide, "C#minor")
    late = write(cast.guide, "Late", typed)
    assert 'id="h-the-cellar"' in html(cast.owner, mill)
    assert backlinks(cast.owner, mill) == ["Early", "Late"]
    assert opened(cast.owner, late)["text"] == typed

    edit(cast.guide, mill, title="Ruin")
    edit(cast.guide, tune, title="Tune")
    for key in (early, late):
        edit(cast.owner, key, text=opened(cast.owner, key)["text"] + ".")
        markup = html(cast.owner, key)
        assert read(markup) == "Ruin › The Cellar Ruin Ruin › ^a1 below Top Tune."
        assert [each.rpartition("journal/")[2] for each in addresses(markup)] == [
            *(f"{mill}/#h-the-cellar", f"{mill}/", f"{mill}/#h-a1", f"{mill}/#h-b", "#h-top", f"{tune}/")
        ]


def test_search_folds_latin_letters_and_keeps_other_scripts_apart(cast):
    for title in ("Ærø", "塩", "岩", "Москва"):
        write(cast.guide, title)
    found = [listed(cast.owner, q=sought) for sought in ("aero", "塩", "москва")]
    assert found == [["Ærø"], ["塩"], ["Москва"]]
