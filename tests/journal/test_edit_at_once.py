import random
import re

import pytest

from journal.merging import merge
from tests.journal.pens import backlinks, edit, opened, row, show, write
from tests.tools.forms import error_by, form_values


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged", "clashed"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC", False),
        ("a red old mill", "a blue old mill", "a red old barn", "a blue old barn", False),
        ("a", "a\nBram", "a\nram", "a\nBram\nram", False),
        ("", "one", "two", "one\ntwo", False),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd", False),
        ("a red mill", "a blue mill", "a green mill", "a blue mill\na green mill", True),
        ("a\nb\nc", "a\nc", "a\nB\nc", "a\nB\nc", True),
        ("[[A#1|x y]]", "[[A#1|z y]]", "[[A#1|x w]]", "[[A#1|z y]]\n[[A#1|x w]]", True),
    ],
)
def test_a_merge(base, theirs, mine, merged, clashed):
    assert merge(base, theirs, mine) == (merged, clashed)


def test_no_word_that_either_wrote_or_both_kept_is_lost():
    rng = random.Random(0)

    def changed(words, mark):
        words = list(words)
        for number in range(rng.randint(1, 4)):
            at = rng.randint(0, len(words))
            words[at : at + rng.randint(0, 3)] = rng.choice(
                [[], [f"{mark}{number}"], ["\n", f"{mark}{number}"]]
            )
        return words

    for _ in range(500):
        base = [
            rng.choice([f"w{number}", f"w{number}", "\n", "\n\n"]) for number in range(rng.randint(0, 25))
        ]
        texts = [" ".join(words) for words in (base, changed(base, "t"), changed(base, "m"))]
        old, theirs, mine, merged = (set(re.findall(r"\w+", text)) for text in (*texts, merge(*texts).text))
        assert (theirs | mine) - old | theirs & mine <= merged <= theirs | mine, texts


def test_two_people_save_the_same_page(cast):
    key = write(cast.guide, "Mill", "It is red.\n\nIt has rats.")
    forms = [opened(person, key) for person in (cast.guide, cast.owner, cast.other)]
    edit(cast.guide, key, forms[0], title="Old Mill", text="It is blue.\r\n\r\nIt has rats.")
    edit(cast.owner, key, forms[1], kind="place", text="It is red.\r\n\r\nIt has [[Bats]].")
    assert "both here" in cast.owner.get("journal-page", key).text
    edit(cast.other, key, forms[2], text="It is green.\r\n\r\nIt has rats.")
    assert "Both texts are kept" in cast.other.get("journal-page", key).text
    form = opened(cast.guide, key)
    assert (form["title"], form["kind"]) == ("Old Mill", "place")
    assert form["text"] == "It is blue.\nIt is green.\n\nIt has [[Bats]]."


@pytest.mark.parametrize("how", ["deleted", "hidden"])
def test_what_was_typed_outlives_its_page(cast, how):
    key = write(cast.guide, "Mill")
    form = opened(cast.owner, key)
    cast.guide.post("delete-page", key) if how == "deleted" else show(cast.guide, key, "guides")
    refresh = cast.owner.client.get(cast.owner.url("edit-page", key), headers={"X-Revision": "0"})
    assert refresh.status_code == 204
    offered = form_values(cast.owner.post("edit-page", key, **form | {"text": "An hour’s work"}))
    saved = cast.owner.post("new-page", **offered)
    assert "An hour’s work" in cast.owner.client.get(saved["Location"]).text


@pytest.mark.parametrize("link", ["[[Mill]]", "[[Mill|the ruin]]", "[[Mill#Cellar]]"])
def test_a_page_is_renamed_while_two_people_edit_one_that_links_to_it(cast, link):
    mill = write(cast.guide, "Barn")
    road = write(cast.guide, "Road", f"Go past {link.replace('Mill', 'Barn')} by day.")
    edit(cast.guide, mill, title="Mill")
    first, second = opened(cast.owner, road), opened(cast.other, road)
    edit(cast.guide, mill, title="Ruin")
    write(cast.guide, "Mill")
    edit(cast.owner, road, first, text=f"Run past {link} by day.")
    edit(cast.other, road, second, text=f"Go past {link} by night.")
    assert opened(cast.guide, road)["text"] == f"Run past {link.replace('Mill', 'Ruin')} by night."
    assert (backlinks(cast.owner, mill), row(road).links.count()) == (["Road"], 1)


@pytest.mark.parametrize(
    ("field", "values", "words"),
    [("title", ("Barn", "Ruin"), ("Barn", "Ruin")), ("kind", ("place", "quest"), ("Place", "Quest"))],
)
def test_the_second_to_change_a_title_or_kind_sees_both_and_chooses(cast, field, values, words):
    key = write(cast.guide, "Mill")
    form = opened(cast.owner, key)
    edit(cast.guide, key, **{field: values[0]})
    response = cast.owner.post("edit-page", key, **form | {field: values[1], "text": "Mine"})
    assert all(each in error_by(response, field) for each in words)
    assert getattr(row(key), field) == values[0]
    edit(cast.owner, key, form_values(response), **{field: form[field]})
    assert (getattr(row(key), field), row(key).text) == (form[field], "Mine")


def test_a_stale_admin_page_changes_only_what_was_changed_on_it(cast, admin):
    key = write(cast.guide, "Mill", audience="chosen", chosen=[cast.owner])
    stale = admin.shown(row(key))
    show(cast.guide, key, "chosen", cast.other)
    assert admin.save(row(key), {}, stale).status_code == 302
    assert list(row(key).chosen.all()) == [cast.other.membership]
    show(cast.guide, key, "guides")
    assert admin.save(row(key), {}, stale).status_code == 302
    assert row(key).audience == "guides"
