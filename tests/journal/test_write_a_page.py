import re
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from journal.models import JournalPage, Picture
from tests.journal.pens import backlinks, edit, html, leads, listed, opened, png, row, write
from tests.tools.forms import error_by, form_values


def test_links_lead_both_ways_and_survive_a_rename(cast):
    road = write(cast.guide, "Road", "To [[the mill]], or **[[The Mill|the ruin]]**.")
    assert "/journal/new/?title=the+mill" in html(cast.owner, road)
    mill = write(cast.guide, "The Mill")
    assert leads(cast.owner, road) == [("the mill", mill), ("the ruin", mill)]

    edit(cast.owner, mill, title="The Burnt Mill")
    write(cast.guide, "The Mill", "A new one.")
    assert leads(cast.other, road) == [("The Burnt Mill", mill), ("the ruin", mill)]
    assert opened(cast.other, road)["text"] == "To [[The Burnt Mill]], or **[[The Burnt Mill|the ruin]]**."
    assert backlinks(cast.other, mill) == ["Road"]

    edit(cast.other, road, text="Nowhere.")
    assert backlinks(cast.other, mill) == []


def test_a_player_writes_the_page_that_a_link_asks_for(cast):
    road = write(cast.guide, "Road", "[[Café]]")
    mine = write(cast.owner, "Mine", "[[Cafe|coffee]]")
    assert opened(cast.owner, mine)["text"] == "[[Cafe|coffee]]"
    cafe = write(cast.owner, "Café")
    assert (leads(cast.other, road), leads(cast.other, mine)) == ([("Café", cafe)], [("coffee", cafe)])


def test_a_link_keeps_its_page_when_that_is_renamed_while_the_form_is_open(cast):
    mill = write(cast.guide, "Mill")
    road = write(cast.guide, "Road", "[[Mill]]")
    form = opened(cast.owner, road)
    edit(cast.guide, mill, title="Ruin")
    edit(cast.owner, road, form, text="See [[Mill]]")
    assert leads(cast.owner, road) == [("Ruin", mill)]


def test_links_work_in_tables_and_not_in_code(cast):
    mill = write(cast.guide, "Mill *1*")
    road = write(
        cast.guide, "Road", "a|b\n-|-\n[[Mill *1*|one]]|[[Mill *1*\\|two]]\n\n`[[Mill *1*]]` [[Mill *1*]]"
    )
    assert leads(cast.owner, road) == [("one", mill), ("two", mill), ("Mill *1*", mill)]
    assert "<code>[[Mill *1*]]</code>" in html(cast.owner, road)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("title", " ", "Give the page a title"),
        ("title", "a|b", "cannot hold"),
        ("title", "MILL", "already"),
        ("title", "x" * 101, "at most 100"),
        ("text", "x" * 50_001, "50,001 characters"),
        ("text", "[[a]]" * 501, "at most 500 links"),
        ("audience", "nobody", "valid choice"),
        ("picture", SimpleUploadedFile("map.png", b"words"), "no PNG"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_bad_input_names_its_cause_and_keeps_the_text(cast, field, value, cause):
    write(cast.guide, "Mill")
    data = {"title": "Road", "text": "Long and dry", "kind": "note", "audience": "all", field: value}
    response = cast.owner.post("new-page", **data)
    assert (response.status_code, form_values(response)["text"]) == (422, data["text"])
    assert cause in error_by(response, field)
    assert listed(cast.guide) == ["Mill"]


def test_a_form_sent_twice_applies_once(cast):
    key = write(cast.owner, "Road", "[[Mill]]")
    assert write(cast.owner, "Road", "[[Mill]]") == key
    form = opened(cast.owner, key)
    for _ in range(2):
        edit(cast.owner, key, form, text="[[Mill]] and [[Ford|water]]")
    assert opened(cast.owner, key)["text"] == "[[Mill]] and [[Ford|water]]"
    assert row(key).versions.count() == 2


def test_a_preview_saves_nothing(cast):
    mill = write(cast.guide, "Mill", "Old")
    for route in (["new-page"], ["edit-page", mill]):
        response = cast.owner.post(*route, title="Road", kind="note", text="*[[Mill]]*", preview="1")
        assert f'{mill}/"' in response.context["preview"]["html"]
        assert form_values(response)["text"] == "*[[Mill]]*"
    assert (listed(cast.guide), row(mill).text, row(mill).links.count()) == (["Mill"], "Old", 0)


def test_an_earlier_version_is_read_and_restored_with_its_links(cast):
    mill = write(cast.guide, "Mill")
    road = write(cast.guide, "Road", "By [[Mill]]")
    edit(cast.owner, road, title="Track", text="Gone")
    first = row(road).versions.get(number=1).key
    assert mill in cast.other.get("page-version", road, first).context["html"]
    cast.other.post("restore-version", road, first)
    assert [each.title for each in cast.other.get("page-versions", road).context["found"]] == [
        "Road",
        "Track",
        "Road",
    ]
    assert backlinks(cast.other, mill) == ["Road"]


def test_only_its_writer_and_the_guides_change_a_handout(cast):
    letter = write(cast.guide, "Letter", "Come at once.", kind="handout")
    assert cast.owner.get("edit-page", letter).status_code == 403
    cast.owner.post("edit-page", letter, **opened(cast.guide, letter) | {"text": "Stay away."})
    assert row(letter).text == "Come at once."


def test_a_deleted_page_can_be_restored_for_30_days(cast):
    mill = write(cast.owner, "Mill")
    road = write(cast.guide, "Road", "[[Mill]]")
    cast.owner.post("delete-page", mill)
    assert (listed(cast.guide), leads(cast.guide, road)) == (["Road"], [])
    assert [len(who.get("bin").context["found"]) for who in (cast.guide, cast.owner, cast.other)] == [1, 1, 0]
    for days, status in ((31, 404), (29, 200)):
        JournalPage.objects.filter(key=mill).update(deleted=timezone.now() - timedelta(days=days))
        assert cast.owner.post("restore-page", mill).status_code == status
    assert leads(cast.other, road) == [("Mill", mill)]


def test_search_ignores_case_and_accents_and_puts_titles_first(cast):
    write(cast.guide, "Ford", "Zoë’s boat is 100% sunk.")
    write(cast.guide, "ZOË", "Has a boat.", kind="person")
    assert listed(cast.owner, q="zoe") == ["ZOË", "Ford"]
    assert listed(cast.owner, q="SUNK zoe's") == listed(cast.owner, q="%") == ["Ford"]
    assert listed(cast.owner, q="boat\0", kind="person", page="x") == ["ZOË"]
    assert "<mark>sunk.</mark>" in cast.owner.get("journal", q="sunk").text


def test_a_picture_is_reencoded_shared_by_copying_and_goes_with_its_last_page(
    cast, django_capture_on_commit_callbacks
):
    first = write(cast.owner, "Map", "Look:", picture=png())
    second = write(cast.other, "Copy", opened(cast.other, first)["text"])
    path = Picture.objects.first().path
    for key, left in ((first, True), (second, False)):
        source = re.search(r'<img src="([^"]+)" alt="\w+" width="6" height="4"', html(cast.guide, key))[1]
        assert cast.guide.client.get(source).getvalue()[8:12] == b"WEBP"
        with django_capture_on_commit_callbacks(execute=True):
            row(key).delete()
        assert default_storage.exists(path) == left


def test_only_its_writer_and_the_guides_make_a_page_a_handout(cast):
    key = write(cast.owner, "Notes", "Ours", kind="handout")
    edit(cast.owner, key, kind="note")
    assert 'value="handout"' not in cast.other.get("edit-page", key).text
    response = cast.other.post("edit-page", key, **opened(cast.other, key) | {"kind": "handout"})
    assert "Only its writer" in error_by(response, "kind")
    cast.other.post("restore-version", key, row(key).versions.get(number=1).key)
    assert row(key).kind == "note"
    edit(cast.guide, key, kind="handout")
    assert row(key).kind == "handout"


@pytest.mark.parametrize(("audience", "title"), [("all", "Mill (restored)"), ("guides", "Mill")])
def test_a_restored_page_is_told_from_its_namesake_unless_that_is_a_secret(cast, audience, title):
    old = write(cast.guide, "Mill")
    road = write(cast.guide, "Road", "[[Mill]]")
    cast.guide.post("delete-page", old)
    write(cast.guide, "Mill", "Another", audience)
    cast.guide.post("restore-page", old)
    assert leads(cast.owner, road) == [(title, old)]
