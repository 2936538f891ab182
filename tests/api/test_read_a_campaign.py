"""The party, loot, the journal and the chat."""

from campaigns.chat import writing
from journal.models import JournalPage
from tests.api.bots import Bot, done, problem
from tests.tools.reading import configure


def test_the_party_and_its_loot(cast, player):
    cast.guide.do("damage", target=cast.bram, amount=3)
    cast.guide.do("award-tags", amount=2)
    bram, wren = player.reads("party")["heroes"]
    assert (bram["name"], bram["hp"], bram["max_hp"], bram["mine"], wren["mine"]) == (
        "Bram",
        20,
        23,
        True,
        False,
    )
    assert bram["player"]["id"] == player.reads("campaign")["me"]
    sheet, loot = player.reads("hero", cast.bram), player.reads("loot")
    assert sheet["numbers"]["HP"] == "20 / 23"
    assert sheet["items"] == loot["purses"][0]["items"] != []
    assert loot["stash"]["minor_tags"] == 2


def test_a_foes_health_is_as_the_campaign_shows_it(cast, player, guide, fight):
    def health(bot):
        foe = bot.reads("table")["site"]["foes"][-1]
        return foe["hp"] is not None, foe["max_hp"] is not None, foe["health"] is not None

    for setting, known in (("exact", (1, 1, 1)), ("words", (0, 0, 1)), ("none", (0, 0, 0))):
        configure(cast, foe_hp=setting)
        assert (health(player), health(guide)) == (known, (1, 1, 1))


def test_the_journal_keeps_secret_pages_passages_and_links(cast, player, guide):
    def write(title, text, audience):
        cast.guide.post("new-page", kind="note", title=title, text=text, audience=audience)
        return JournalPage.objects.get(title=title).key

    plot = write("The Duke did it", "With poison.", "guides")
    inn = write("The inn", "Ask [[The Duke did it|around]]. %%The cook lies.%%", "all")
    assert [each["title"] for each in player.reads("journal")["pages"]] == ["The inn"]
    assert [bot.reads("journal", q="cook")["total"] for bot in (player, guide)] == [0, 1]
    assert problem(player.get("page", plot))[0] == 404
    assert player.reads("page", inn)["text"].strip() == "Ask [[?1|around]]."
    assert guide.reads("page", inn)["text"] == "Ask [[The Duke did it|around]]. %%The cook lies.%%"


def test_a_whisper_reaches_only_its_two_ends(cast, player, guide):
    other, before = Bot(cast.other), guide.reads("chat")
    line = done(player.post(player.url("chat"), {"text": "psst", "to": cast.other.membership.pk}))["id"]
    assert [bot.reads("chat")["lines"][0]["text"] for bot in (player, other)] == ["psst"] * 2
    assert guide.reads("chat") == guide.reads("chat", after=0) == before
    assert problem(guide.post(guide.url("delete-line", line)))[1] == "not-found"


def test_a_line_comes_again_when_it_is_corrected_or_deleted(cast, player, guide):
    said = {"text": "Hello", "speaker": cast.bram}
    line = done(player.post(player.url("chat"), said, "once"))["id"]
    done(player.post(player.url("chat"), said, "once"))
    heard = guide.reads("chat")
    assert [(each["speaker"], each["text"]) for each in heard["lines"]] == [("Bram", "Hello")]
    for route, body, text in (("correct-line", {"text": "Hail"}, "Hail"), ("delete-line", {}, "")):
        done(player.post(player.url(route, line), body))
        heard = guide.reads("chat", after=heard["cursor"])
        assert [(each["id"], each["text"]) for each in heard["lines"]] == [(line, text)]
    assert problem(player.post(player.url("chat"), said | {"speaker": cast.wren})) == (
        403,
        "forbidden",
        "speaker",
    )


def test_the_chats_own_rate_holds(player, monkeypatch):
    monkeypatch.setattr(writing, "RATE", 1)
    monkeypatch.setattr(writing, "WINDOW", writing.WINDOW * 100)
    done(player.post(player.url("chat"), {"text": "/roll d20"}))
    assert player.reads("chat")["lines"][0]["rolls"][0]["roll"]["sides"] == 20
    assert problem(refused := player.post(player.url("chat"), {"text": "Again"})) == (429, "too-many", None)
    assert int(refused["Retry-After"]) > 0
