"""What each person is sent, by every way that a line can leave the server."""

import re

from campaigns.chat import reading, writing
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine
from journal import writing as journal
from journal.readers import Reader
from tests.cast import Person
from tests.factories import UserFactory
from tests.library.archives.tools import exported, files_of, imported

SECRETS = {"everyone", "tower", "cellar", "d97"}


def chatter(cast):
    owner = Seat(cast.owner.membership)
    return [
        writing.say(owner, "/w Wren psst cellar"),
        writing.say(owner, "/w Wren /roll d97 psst"),
        writing.say(owner, "/w gm psst tower"),
        writing.say(owner, "psst everyone!"),
    ]


def told(text):
    return {word for word in SECRETS if re.search(rf"psst {word}|{word} psst", text)}


def zip_of(person):
    response = person.get("export-campaign")
    return b"".join(response.streaming_content) if response.status_code == 200 else None


def test_a_whisper_reaches_only_its_two_ends_in_pages_searches_and_exports(cast, admin):
    Campaign.objects.update(screen_token="television")
    co_guide, posing = cast.seat("co-guide"), Person(cast.campaign, cast.guide.user)
    posing.post("view-as", member=cast.owner.membership.pk)
    lines = chatter(cast)
    for person, expected in [
        (cast.owner, SECRETS),
        (cast.other, {"everyone", "cellar", "d97"}),
        (posing, {"everyone"}),
        (cast.guide, {"everyone", "tower"}),
        (co_guide, {"everyone"}),
    ]:
        assert f'data-unread="{len(expected) if person is not cast.owner else ""}"' in person.get("loot").text
        for route, query in [
            ("chat", {}),
            ("chat", {"q": "PSST"}),
            ("chat", {"around": lines[0].key}),
            ("chat-found", {"q": "psst"}),
            ("chat-lines", {}),
            ("chat-lines", {"after": 0}),
        ]:
            assert told(person.get(route, **query).text) == expected, (route, query)
        assert told("".join(person.get("chat-line", each.key).text for each in lines)) <= expected
        assert told(b"".join(person.get("export-rolls").streaming_content).decode()) == expected & {"d97"}
        if data := zip_of(person):
            assert told(b"".join(files_of(data).values()).decode()) == expected
    assert told(cast.anonymous.client.get("/screen/television/chat/").text) == {"everyone"}
    assert told(b"".join(files_of(exported(cast.campaign)).values()).decode()) == {"everyone"}
    pages = [admin.url(ChatLine, "changelist"), admin.url(cast.other.user, "delete")]
    pages += [admin.url(line, "change") for line in ChatLine.objects.all()]
    assert told("".join(admin.client.get(url).text for url in pages)) == {"everyone"}

    copy = imported(zip_of(cast.guide), heir := UserFactory())
    assert [each.text for each in reading.search(Seat(heir.memberships.get()), "TOWER")] == ["psst tower"]
    assert [each.text for each in reading.latest(Seat.of_onlooker(copy))] == ["psst everyone!"]
    cast.other.user.delete()
    assert told(co_guide.get("chat").text) == {"everyone"}


def test_a_link_tells_nothing_of_a_secret_page(cast):
    guide, owner = Seat(cast.guide.membership), Reader.of(cast.owner.membership)
    regent = journal.create(Reader.of(guide.membership), journal.Draft("Regent", "Him."), "guides")
    said = writing.say(guide, "Ask [[Regent|someone]] about [[regent#His past]] or [[Nobody]].")

    def followed(person, place):
        response = person.get("chat-link", said.key, place)
        return response.get("Location") or re.search("<main.*</main>", response.text, re.DOTALL)[0]

    assert followed(cast.guide, 1) == regent.get_absolute_url()
    assert followed(cast.guide, 2) == regent.get_absolute_url() + "#h-his-past"
    assert "Regent" not in followed(cast.owner, 1) + cast.owner.get("chat").text + said.text
    assert reading.search(Seat(cast.owner.membership), "ask someone") == [said]
    secret = followed(cast.owner, 2)
    type(regent).objects.update(folded_title="gone")
    assert followed(cast.owner, 2) == secret
    type(regent).objects.update(folded_title="regent")

    guess = journal.create(owner, journal.Draft("Regent", "A guess."), "all")
    writing.correct(guide, said.key, said.text.replace("Ask", "Tell"))
    assert "leads to no page" in followed(cast.owner, 1)
    assert followed(cast.owner, 2).startswith(guess.get_absolute_url())
    assert followed(cast.guide, 1) == regent.get_absolute_url()


def test_a_link_outlasts_a_rename_unless_the_old_title_was_a_secret(cast):
    guide, reader = Seat(cast.guide.membership), Reader.of(cast.guide.membership)
    mill = journal.create(reader, journal.Draft("Mill"), "all")
    king = journal.create(reader, journal.Draft("Beggar"), "guides")
    said = writing.say(guide, "At the [[mill]] is a [[Beggar]], [[Beggar|a man]].")
    for page, title in ((mill, "Ruin"), (king, "King")):
        journal.edit(reader, page, journal.Draft(title), page.versions.get())
    journal.show_to(reader, king, "all")
    journal.create(reader, journal.Draft("Mill"), "all")

    def followed(person):
        return [person.get("chat-link", said.key, place).get("Location") for place in (1, 2, 3)]

    ruin, crowned = mill.get_absolute_url(), king.get_absolute_url()
    assert followed(cast.guide) == [ruin, crowned, crowned]
    assert followed(cast.owner) == [ruin, None, crowned]
    assert cast.guide.get("run-words", name="Beggar").context["leaf"] == king  # as an area's notes ask


def test_a_correction_cannot_unveil_a_link(cast):
    key = writing.say(Seat(cast.owner.membership), "Ask [[Regent|someone]].").key
    assert "Regent" not in writing.correct(Seat(cast.guide.membership), key, "Ask [[?1|\x01]].").text
