import re

import pytest
from django.db import transaction

from campaigns.models import Campaign
from journal.models import JournalPage, Picture
from tests.journal.pens import backlinks, downloaded, edit, html, leads, listed, opened, png, row, show, write

WELL = "Water for [[Ashen Regent|the one below]]. `[[Ashen Regent|her]]` [x [[Ashen Regent|it]]](/) [[Crypt]]"


@pytest.fixture
def regent(cast):
    return write(cast.guide, "Ashen Regent", "Under the [[Well]].", "guides", "quest", picture=png())


@pytest.fixture
def well(cast, regent):
    return write(cast.guide, "Well", WELL)


def all_that_is_shown(person, key):
    """Less what is random, or tells only the time."""
    versions = row(key).versions.order_by("number").values_list("key", flat=True)
    routes = [["party"], ["journal"], ["nights"], ["bin"], ["new-page"], ["history"]]
    routes += [[name, key] for name in ("journal-page", "edit-page", "page-versions")]
    pages = [person.get(*route) for route in routes + [["page-version", key, each] for each in versions]]
    pages += [person.get("journal", q=word) for word in ("rege", "under", "below")]
    pages += [person.get("journal", kind="quest")]
    noise = r'\b[0-9a-f]{10}\b|value="\w{32,}"|<time.*?</time>|"seen" value="\S+"'
    noise += r'|data-(revision|edits|csrf|fragment)="\w+"'
    return [re.sub(noise, "", page.text) for page in pages], downloaded(person)


@pytest.mark.parametrize("viewer", ["player", "posing"])
def test_a_campaign_with_secret_pages_looks_the_same_as_one_without(cast, viewer):
    def world(secrets):
        with transaction.atomic():
            if secrets:
                regent = write(
                    cast.guide, "Ashen Regent", "Under the [[Well]].", "guides", "quest", picture=png()
                )
                crypt = write(cast.guide, "Crypt", "[[Well]]", "chosen", "recap", chosen=[cast.other])
                cast.guide.post("delete-page", write(cast.guide, "Ashen plans", audience="guides"))
            well = write(cast.guide, "Well", WELL)
            if secrets:
                edit(cast.guide, regent, title="Ashen Queen")
                edit(cast.guide, crypt, title="Ashen Crypt")
            edit(cast.guide, well, text=opened(cast.guide, well)["text"] + "\n\nMore.")
            edit(cast.owner, write(cast.owner, "Crypt", "Mine"), title="Cellar")
            cast.guide.get("party")  # reads the messages
            if viewer == "posing":
                cast.guide.post("view-as", member=cast.owner.membership.pk)
            shown = all_that_is_shown(cast.owner if viewer == "player" else cast.guide, well)
            transaction.set_rollback(True)
        return shown

    with_secrets = world(True)
    assert "the one below" in str(with_secrets)
    assert not re.search("ashen|regent|queen", str(with_secrets), re.IGNORECASE)
    assert with_secrets == world(False)


def test_a_secret_page_answers_as_no_page_does(cast, regent):
    for route in ("journal-page", "edit-page", "page-versions"):
        assert cast.owner.get(route, regent).status_code == 404
    for route in ("show-page", "finish-quest", "delete-page", "restore-page", "edit-page"):
        assert cast.owner.post(route, regent).status_code == 404
    cast.guide.post("view-as", member="0")
    assert cast.guide.get("journal-page", regent).status_code == 404
    assert listed(cast.guide) == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Now [[?1|the one below]]", ["the one below"]),
        ("[[?2|she]] then [[?1|the thirsty one]]", ["she", "the thirsty one"]),
        ("[[?1]] [[?1| ]] \\[[?1|x]]", ["the one below", "the one below", "x"]),
        ("[[Well#1]] [[x#1|y]] [[?9|z]]", []),
    ],
)
def test_a_player_edits_round_a_link_and_neither_breaks_nor_learns_it(cast, regent, well, typed, words):
    assert opened(cast.owner, well)["text"].startswith("Water for [[?1|the one below]]. `[[?2|her]]`")
    edit(cast.owner, well, text=typed)
    assert leads(cast.guide, well) == [(each, regent) for each in words]
    assert "Regent" not in str(all_that_is_shown(cast.owner, well))


def test_a_guess_at_the_title_is_no_clash_and_unveils_nothing(cast, regent, well):
    unwritten = write(cast.guide, "Ford", "[[Ashen Regent|she]] and [[Salt King|he]]")
    guesses = [write(cast.owner, title) for title in ("Ashen Regent", "Salt King")]
    later = write(cast.guide, "Road", "[[Ashen Regent|a shadow]]")
    assert [leads(cast.owner, key) for key in (well, unwritten, later)] == [[], [], []]
    assert [backlinks(cast.owner, key) for key in guesses] == [[], []]
    assert leads(cast.guide, later) == [("a shadow", regent)]


def test_a_reveal_opens_the_links_and_is_news_until_it_is_read(cast, regent, well):
    before = Campaign.objects.get(pk=cast.campaign.pk).edits
    show(cast.guide, regent, "chosen", cast.owner)
    front = cast.owner.get("party")
    assert Campaign.objects.get(pk=cast.campaign.pk).edits > before
    assert "New in the journal: Ashen Regent" in front.text
    assert (leads(cast.owner, well), leads(cast.other, well)) == ([("the one below", regent)], [])
    assert (backlinks(cast.owner, well), backlinks(cast.other, well)) == (["Ashen Regent"], [])

    cast.guide.post("view-as", member=cast.owner.membership.pk)
    html(cast.guide, regent)
    assert "New in the journal: Ashen Regent" in cast.owner.get("party").text
    html(cast.owner, regent)
    assert "New in the journal: Ashen Regent" not in cast.owner.get("party").text


def test_what_was_cut_before_a_reveal_stays_secret(cast, regent):
    first, picture = row(regent).versions.get(), Picture.objects.get()
    edit(cast.guide, regent, title="A stranger", text="Tall.")
    show(cast.guide, regent, "all")
    assert len(cast.owner.get("page-versions", regent).context["found"]) == 1
    for route in (["page-version", regent, first.key], ["page-picture", regent, picture.name]):
        assert [who.get(*route).status_code for who in (cast.guide, cast.owner)] == [200, 404]
    assert cast.owner.post("restore-version", regent, first.key).status_code == 404
    assert list(downloaded(cast.owner)) == ["index.md", "Quests/A stranger.md"]


def test_knowing_a_secret_pictures_name_does_not_show_it(cast, regent):
    name = Picture.objects.get().name
    mine = write(cast.owner, "Mine", f"![a](picture:{name})")
    assert "<img" not in html(cast.owner, mine)
    assert [cast.owner.get("page-picture", key, name).status_code for key in (mine, regent)] == [404, 404]
    assert list(downloaded(cast.owner)) == ["index.md", "Notes/Mine.md"]


def test_a_players_own_secret_is_for_them_and_the_guides(cast):
    write(cast.owner, "My pact", audience="guides")
    write(cast.owner, "Debts", "[[My pact|an old promise]]")
    assert [len(listed(who, q="pact")) for who in (cast.guide, cast.owner, cast.other)] == [1, 1, 0]


def test_the_admin_reveals_as_the_site_does_and_deletes_a_page_whole(cast, admin, regent, well):
    edit(cast.guide, regent, text="Tall.")
    assert admin.save(row(regent), {"audience": "all"}).status_code == 302
    assert "New in the journal: Ashen Regent" in cast.owner.get("party").text
    assert len(cast.owner.get("page-versions", regent).context["found"]) == 1
    assert admin.delete(row(regent)).status_code == 302
    assert (listed(cast.guide), leads(cast.guide, well)) == (["Well"], [])
    assert "Ashen Regent" in cast.guide.get("bin").text
    assert admin.delete(row(regent)).status_code == 302
    assert not JournalPage.objects.filter(key=regent).exists()
    cast.campaign.nights.create(started=row(well).created, recap=row(well))
    for _ in ("into the bin", "for good"):
        assert admin.delete(cast.campaign).status_code == 302
    assert not JournalPage.objects.exists()


def test_players_left_ticked_on_a_page_for_the_guides_cannot_read_it(cast, regent):
    row(regent).chosen.add(cast.owner.membership)  # as the admin's form may leave it
    assert (cast.owner.get("journal-page", regent).status_code, listed(cast.owner)) == (404, [])


@pytest.mark.parametrize("released", [False, True])
def test_a_picture_does_not_keep_its_pages_old_title(cast, released):
    key = write(cast.guide, "The traitor Oss", audience="guides", picture=png())
    edit(cast.guide, key, title="A steward")
    if released:  # which labelled an upload with the title, and kept that through a renaming
        page = row(key)
        page.text = page.text.replace("![]", "![The traitor Oss]")
        page.save()
    show(cast.guide, key, "all")
    assert 'alt="A steward"' in html(cast.owner, key)
    assert "traitor" not in cast.owner.get("journal-page", key).text + str(downloaded(cast.owner))
    assert listed(cast.owner, q="traitor") == []
