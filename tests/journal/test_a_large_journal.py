from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from journal import demo
from journal.models import JournalPage, Showing
from tests.journal.pens import downloaded, edit, leads, listed, png, write


def count(call, *args, **kwargs):
    with CaptureQueriesContext(connection) as queries:
        call(*args, **kwargs)
    return len(queries)


def test_pages_take_no_more_queries_and_stay_small_among_2000(cast):
    write(cast.guide, "Page 0", "[[Hub]]")
    hub = write(cast.guide, "Hub", "[[Page 0]]", kind="quest")
    routes = [
        ["party"],
        ["journal"],
        ["nights"],
        *([name, hub] for name in ("journal-page", "edit-page", "page-versions")),
    ]

    def counts():
        cast.owner.get("journal-page", hub)
        found = [count(who.get, *route) for who in (cast.guide, cast.owner) for route in routes]
        return [*found, count(cast.owner.get, "journal", q="page")]

    few = counts()
    JournalPage.objects.bulk_create(
        JournalPage(
            campaign=cast.campaign, title=f"Page {n}", folded_title=f"page {n}", kind="quest", audience="all"
        )
        for n in range(1, 2000)
    )
    edit(cast.guide, hub, text=" ".join(f"[[Page {n}]]" for n in range(100)))
    assert counts() == few
    assert len(leads(cast.owner, hub)) == 100
    assert len(listed(cast.owner, page=2)) == 30
    assert max(len(cast.owner.get(*route).content) for route in routes) < 40_000
    assert len(downloaded(cast.owner)) == 2002


def test_the_demos_journal(cast, admin):
    demo.populate(cast.campaign, cast.guide.membership, cast.other.membership)
    well = JournalPage.objects.get(title="The Last Well").key
    assert [words for words, _ in leads(cast.guide, well)] == ["Saltmarket", "the one below"]
    assert b"the one below" in (everything := b"".join(downloaded(cast.other).values()))
    assert b"Regent" not in everything

    front = cast.other.get("party").text
    for words in (
        "Add to calendar",
        "six mules",
        "Bring the missing caravan home",
        "New in the journal: A note",
    ):
        assert words in front

    write(cast.guide, "Map", picture=png())
    for model in apps.get_app_config("journal").get_models():
        if model is Showing:  # which is the Guide's to take down
            continue
        found = admin.client.get(admin.url(model, "changelist"), {"q": cast.campaign.name}).context["cl"]
        assert found.result_count == model.objects.count() > 0
        assert admin.client.get(admin.url(model.objects.first(), "change")).status_code == 200
