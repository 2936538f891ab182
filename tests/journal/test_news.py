"""The notice of a new page, which a player gets wherever they are."""

from tests.journal.pens import show, write


def news(person):
    return " ".join(person.get("journal-news").text.split())


def test_a_reveal_is_news_to_its_readers_until_they_open_it(cast):
    regent = write(cast.guide, "Ashen <Regent>", audience="guides")
    assert news(cast.owner) == ""
    show(cast.guide, regent, "chosen", cast.owner)
    assert ("Ashen &lt;Regent&gt;" in news(cast.owner), news(cast.other)) == (True, "")
    well = write(cast.guide, "Well")
    assert "with 1 more:</span> <b>Well" in news(cast.owner)
    cast.owner.get("journal-page", well)
    assert "Well" not in news(cast.owner)
    assert "more" not in news(cast.owner)


def test_a_page_that_is_hidden_again_or_deleted_is_no_news_and_open_pages_ask_each_time(cast):
    page, revisions = write(cast.guide, "Ashen Regent"), []
    for step, told in (
        (lambda: show(cast.guide, page, "guides"), False),
        (lambda: show(cast.guide, page, "all"), True),
        (lambda: cast.guide.post("delete-page", page), False),
        (lambda: cast.guide.post("restore-page", page), True),
    ):
        step()
        assert bool(news(cast.owner)) == told
        assert ("Ashen Regent" in cast.owner.get("party").text) == told
        cast.campaign.refresh_from_db()
        revisions.append(cast.campaign.journal_revision)
    assert len(set(revisions)) == 4
