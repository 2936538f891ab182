"""%%Comments%% and front matter are for the Guides and for whoever typed them."""

import importlib
import random
import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from journal import merging
from journal.models import JournalPage, Link, Picture
from rules.text import hidden
from tests.journal.pens import backlinks, downloaded, edit, html, listed, opened, png, row, write
from tests.journal.test_secret_pages import all_that_is_shown
from tests.tools.forms import error_by

MILLER = (
    "---\ntags: [traitor]\n---\nThe miller is kind. %%He poisoned the [[Well]].%%\n\n"
    "%%\nHis price:\n\n- poison\n%%\n\nHe sells flour.\n\n%% More poison to come"
)
OPEN = "The miller is kind.\n\nHe sells flour."


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (MILLER, OPEN),
        ("a %%x%% b%%x%%c %%x%%.", "a bc."),
        ("- a\n  %%x%%\n- b\n%%x%%%%y%%\n- c", "- a\n- b\n- c"),
        ("> a %%x\n> y%% b", "> a b"),
        ("\ufeff--- \n# why\n\ntags:\n  - x\n...\n\na", "a"),
        ("---\nalias: x\n---", ""),
        ("it`s %%x%%\nit`s\n```\n%%x%%", "it`s\nit`s\n```"),
        ("`a` %%x `y` z%% `b`", "`a` `b`"),
        *(
            (same, same)
            for same in ("`%%` a", "```\n%% a\n```\nb", "\\%% a", "---\nProse.\n\n---\nb", "5% 6%")
        ),
    ],
)
def test_what_is_hidden(typed, shown):
    assert hidden.shown(typed) == shown


def everything(person, key):
    return str([all_that_is_shown(person, key), person.get("journal", q="miller").text])


def test_a_player_finds_it_nowhere_and_a_guide_everywhere(cast):
    well, key = write(cast.guide, "Well"), write(cast.guide, "Miller", MILLER, kind="recap")
    assert not re.search("poison|traitor|price", everything(cast.owner, key))
    assert opened(cast.owner, key)["text"] == OPEN
    assert (listed(cast.owner, q="poison"), listed(cast.owner, q="traitor")) == ([], [])
    assert backlinks(cast.owner, well) == []

    assert (listed(cast.guide, q="poison traitor flour"), backlinks(cast.guide, well)) == (["Miller"],) * 2
    assert opened(cast.guide, key)["text"] == MILLER
    assert "poisoned" in cast.guide.get("journal-page", key).context["hidden_html"]
    file = downloaded(cast.guide)["Recaps/Miller.md"].decode()
    assert file.startswith("---\ntags: [traitor]\n---\n\n# Miller")
    assert "%%He poisoned" in file
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    assert "poison" not in cast.guide.get("journal-page", key).text


def test_a_picture_in_it_is_hidden_too(cast):
    key = write(cast.guide, "Map", picture=png())
    line, name = opened(cast.guide, key)["text"], Picture.objects.get().name
    key, first = write(cast.guide, "Copy", f"%%{line}%%"), key
    cast.guide.post("delete-page", first)
    assert [who.get("page-picture", key, name).status_code for who in (cast.guide, cast.owner)] == [200, 404]
    assert list(downloaded(cast.owner)) == ["index.md", "Notes/Copy.md"]
    assert "<img" not in html(cast.owner, write(cast.owner, "Mine", line))
    assert "<img" in html(cast.owner, write(cast.guide, "Open", "%% Not ended", picture=png()))


def test_a_players_save_leaves_it_where_it_was(cast):
    key = write(cast.guide, "Miller", MILLER)
    edit(cast.owner, key)
    assert row(key).versions.count() == 1
    edit(cast.owner, key, text="Met on Monday.\n\nThe old miller is kind.\n\nHe sells good flour.")
    expected = MILLER.replace("The miller", "Met on Monday.\n\nThe old miller").replace("flour", "good flour")
    assert opened(cast.guide, key)["text"] == expected


@pytest.mark.parametrize(
    "typed",
    ["", f"%% {OPEN}", f"```\n{OPEN}\n```", "`The miller is kind.`", "---\na: b\n---\nX", "[[?1]] [[?1|x]]"],
)
def test_no_save_of_a_players_destroys_or_uncovers_it(cast, typed):
    key = write(cast.guide, "Miller", MILLER.replace("[[Well]]", "[[Well|poison]]"))
    before = hidden.bodies(row(key).text)
    edit(cast.owner, key, text=typed)
    assert before <= hidden.bodies(row(key).text)
    cast.owner.post("restore-version", key, row(key).versions.get(number=1).key)
    assert hidden.bodies(row(key).text) == before
    assert not re.search("poison|traitor", everything(cast.owner, key))


def test_restoring_a_version_gives_a_player_nothing_that_the_guide_has_cut(cast):
    key = write(cast.guide, "Miller", "Kind. %%poison%%")
    edit(cast.guide, key, text="Tall. %%debts%%")
    cast.owner.post("restore-version", key, row(key).versions.get(number=1).key)
    assert (row(key).text, opened(cast.owner, key)["text"]) == ("Kind. %%debts%%", "Kind.")


def test_a_player_keeps_their_own_from_the_others(cast):
    key = write(cast.guide, "Miller", "Kind. %%poison%%")
    edit(cast.owner, key, text="Kind.\n\n%%I owe him%% So he says. %% and more")
    edit(cast.other, key, text="Very kind.\n\nSo he says.")
    edit(cast.guide, key, text=opened(cast.guide, key)["text"] + "\n\n%%more poison%%")
    assert opened(cast.owner, key)["text"] == "Very kind.\n\n%%I owe him%% So he says. %% and more %%"
    assert "I owe him" in cast.owner.get("journal-page", key).context["hidden_html"]
    assert b"I owe him" in downloaded(cast.owner)["Notes/Miller.md"]
    assert not re.search("I owe|poison", everything(cast.other, key))
    edit(cast.owner, key, text="Very kind.")
    assert set(hidden.bodies(row(key).text)) == {"poison", "more poison"}


def test_it_survives_and_stays_hidden_when_people_edit_at_once():
    rng = random.Random(0)
    marks = [*" \n`%\\", "\n\n", "%%", "```\n", "---\na: b\n---\n", "word ", "other ", "[[a]]"]

    def changed(text, mark):
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + mark() + text[at + rng.choice([0, 0, 3, 30]) :]
        return text.strip()

    for _ in range(600):
        base = MILLER.replace("poison", "☠").replace("traitor", "☠")
        known, cuts = hidden.cut(base)
        fence = rng.choice(["", "", "`", "\n```\n"])
        typed = f"{fence}{changed(known, lambda: rng.choice(marks))}{fence}".strip()
        saved = hidden.put_back(typed, merging.carried(cuts, known, typed))
        assert hidden.bodies(base) + hidden.bodies(typed) <= hidden.bodies(saved), typed
        assert "☠" not in hidden.shown(saved), typed
        theirs = base.replace("☠", "☠☠", rng.randrange(5)).replace("flour", "flour %%☠\n☠%%")
        mine = saved.replace("☠", "☠!", rng.randrange(5))
        merged = merging.merge(base, theirs, mine).text
        assert "☠" not in hidden.shown(merged), (theirs, mine)
        assert "☠\n☠" in hidden.bodies(merged)


def test_pages_that_were_stored_before_are_brought_into_line(cast):
    key, road = write(cast.guide, "Łysa", MILLER), write(cast.guide, "Road", "[[Łysa#Top]]")
    JournalPage.objects.filter(key=key).update(
        folded_title="łysa", folded_text=MILLER.lower(), folded_hidden=""
    )
    Link.objects.get(page__key=road).targets.clear()
    Link.objects.filter(page__key=road).update(name="łysa#top")
    migration = importlib.import_module("journal.migrations.0003_hidden_text")
    for step in (migration.fold_again, migration.lead_to_headings):
        step(apps, SimpleNamespace(connection=connection))
    assert [listed(who, q="poison") for who in (cast.guide, cast.owner)] == [["Łysa"], []]
    assert (listed(cast.owner, q="lysa"), backlinks(cast.owner, key)) == (["Łysa", "Road"], ["Road"])


@pytest.mark.parametrize(
    ("field", "typed"), [("text", "[[?1|she %%]]"), ("text", "[%%%%[a#1]]"), ("title", "Mill %%x%%")]
)
def test_a_comment_cannot_cut_into_a_link_or_a_title(cast, field, typed):
    key = write(cast.guide, "Mill", "[[Regent|she]]")
    assert "%%" in error_by(
        cast.owner.post("edit-page", key, **opened(cast.owner, key) | {field: typed}), field
    )
