import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier

import pytest
from django.db import connections
from django.utils.html import strip_tags

from campaigns.models import Entry
from journal import syntax
from journal.models import JournalPage
from tests.cast import Cast, Person
from tests.factories import CampaignFactory, MembershipFactory
from tests.journal.pens import downloaded, edit, html, listed, opened, row, write
from tests.library.archives.tools import exported, imported
from tests.library.homebrew.tools import make
from tests.places.dungeons import Delve, dungeon
from tests.tools.forms import HTMX

SHOP = (
    "Welcome.\n\n- Rope: 1 Minor Tag\n- {}: 2 Minor Tags, 1 in stock\n- Lamp: 1, 2 left\n\n%%\n- Relic: 1\n%%"
)


def buttons(markup):
    found = re.findall(r'<button [^>]*formaction="([^"]+)"[^>]*>(.*?)</button>', markup, re.S)
    return {" ".join(strip_tags(words).split()): unescape(url) for url, words in found}


def offered(person, key):
    return buttons(person.get("journal-page", key).text)


def send(person, url, **data):
    return person.client.post(url, data, headers=HTMX)


def tap(person, key, words, **data):
    response = send(person, offered(person, key)[words], **data)
    assert response.status_code == 200, response.text
    return response


def shown(person, key):
    return " ".join(unescape(strip_tags(html(person, key))).split())


def latest():
    return Entry.objects.filter(automatic=False).latest("id")


def test_dice_are_rolled_in_place_and_secret_where_their_words_are(cast):
    text = "Take 2d6+1. `1d4` https://a.org/1d8\n\n# 1d10\n\n> [!guide-only]\n> Also 3d4."
    key = write(cast.guide, "Beam", text)
    assert list(offered(cast.guide, key)) == ["2d6+1", "3d4"]
    tap(cast.owner, key, "2d6+1")
    assert f"2d6+1 Bram: {latest().facts[0].total} (" in shown(cast.other, key)
    assert send(cast.owner, offered(cast.guide, key)["3d4"]).status_code == 422
    tap(cast.guide, key, "3d4")
    assert latest().secret


def test_a_check_is_called_and_its_rolls_come_back(cast):
    key = write(cast.guide, "Beam", "An **Agility check** crosses it.")
    assert not offered(cast.owner, key)
    tap(cast.guide, key, "Agility check", asked=cast.wren)
    assert "Agility check Wren is to roll" in shown(cast.guide, key)
    waiting = cast.campaign.waiting.get()
    question = waiting.value().question
    cast.other.post("answer", waiting.key, question=question.key, option=question.options[0].key)
    assert re.search(r"Wren (passes|fails) \(\d+\)", shown(cast.guide, key))


def test_links_are_buttons_for_the_guide_and_tell_a_player_nothing(cast):
    guide = cast.guide
    key = write(guide, "Town", "[[Ford]], [[The Crypt]], 3 [[Rat]], [[Noises]] and [[Box]].")
    before = html(cast.owner, key)
    fight = cast.prepare(name="Ford", heroes=[])
    guide.do("save-to-bestiary", fight, foe=cast.foe(fight, "Minion 1"), name="Rat")
    guide.do("save-as-template", fight, name="Ford")
    dungeon(cast.campaign)
    cast.campaign.places.filter(key="crypt").update(name="The Crypt")
    write(guide, "Noises", "1-6 Wind", "guides", "table")
    write(guide, "Box", "- 3 Minor Tags", "guides", "treasure")
    assert html(cast.owner, key) == before

    assert tap(guide, key, "Go there")["HX-Redirect"] == guide.url("place", "crypt")
    tap(guide, key, "Add 3")
    assert [foe.at is not None for foe in cast.scene("crypt").foes.values()] == [True] * 3
    tap(guide, key, "Roll")
    assert latest().secret
    assert "Wind" in shown(guide, key)
    url = offered(guide, key)["Give"]
    assert [send(guide, url).status_code for _ in range(2)] == [200, 422]
    assert len(cast.scene().tags) == 3
    assert "Box Given" in shown(guide, key)
    assert html(cast.owner, key) == before

    cast.campaign.memberships.update(standing_answers={"routine": "plain"})
    assert tap(guide, key, "Start")["HX-Redirect"] == guide.url("fight", fight)
    assert len(cast.scene(fight).party) == 2
    assert cast.scene(fight).fight.started or cast.campaign.waiting.exists()


@pytest.mark.parametrize(
    ("text", "drawn", "number"),
    [
        ("Two [[Rat]]s bite.", "Two Rats Add 2 bite.", 2),
        ("There are twelve [[Rat|rat]]s.", "There are twelve rats Add 12.", 12),
        ("The [[Rat]]’s nest.", "The Rat’s Add nest.", 1),
        ("A rotten [[Rat]] sits.", "A rotten Rat Add sits.", 1),
    ],
)
def test_a_foes_button_reads_a_number_in_words_and_leaves_the_name_whole(cast, text, drawn, number):
    make(cast, "foe", name="Rat")
    key = write(cast.guide, "Town", text)
    assert shown(cast.guide, key) == drawn
    tap(cast.guide, key, *offered(cast.guide, key))
    assert len(cast.scene(cast.campaign.encounters.get().key).foes) == number


def test_buttons_outlast_renames_and_players_learn_no_new_name(cast, admin):
    guide, fight, rat = cast.guide, cast.prepare(name="Ford"), make(cast, "foe", name="Rat")
    dungeon(cast.campaign)
    guide.do("edit-place", "crypt", name="Crypt")
    crypt = write(guide, "Crypt")
    key = write(guide, "Town", "[[Ford]], [[Crypt]], 3 [[Rat]], [[Weir]].")
    edit(guide, crypt, title="Notes")
    assert list(offered(guide, key)) == ["Start", "Go there: Crypt", "Add 3"]
    before = html(cast.owner, key)

    guide.do("edit-place", "crypt", name="Lair")
    admin.save(cast.campaign.beasts.get(key=rat), {"name": "Wererat"})
    guide.do("rename-fight", fight, name="Trap")
    guide.do("rename-fight", fight, name="Weir")
    guide.post("undo", latest().key)
    twin = Person(imported(exported(cast.campaign), guide.user), guide.user)
    expected = "Ford Start: Trap, Notes Go there: Lair, 3 Rat Add 3: Wererat, Weir Start: Trap."
    assert shown(guide, key) == shown(twin, key) == expected
    assert html(cast.owner, key) == before
    assert "Add: Wererat" in guide.get("run-words", name="rat").text  # as an area's notes ask

    make(cast, "foe", name="Rat")
    tap(guide, key, "Add 3")
    assert latest().command["entry"] != rat


def test_a_renamed_saved_encounter_leads_to_the_fight_that_it_began(cast):
    guide, key = cast.guide, write(cast.guide, "Town", "[[Ford]]")
    guide.do("save-as-template", fight := cast.prepare(), name="Ford")
    saved = cast.campaign.saved_encounters.get().key
    guide.do("save-design", kind="encounter", entry=saved, values={"name": "Weir"})
    url = offered(guide, key)["Start: Weir"]
    assert len({send(guide, url).get("HX-Redirect") for _ in range(2)} - {None}) == 1
    assert cast.campaign.encounters.exclude(key=fight).get().name == "Weir"


@pytest.mark.parametrize("system", ["quickstart", "intrepid"])
def test_the_other_games(db, system):
    campaign = CampaignFactory(system=system)
    seat = MembershipFactory(campaign=campaign, role="guide")
    guide = Person(campaign, seat.user, seat)
    scene = campaign.bare_scene
    hero = campaign.rules.ready_hero(scene, lambda sides: 1)
    guide.do(hero.key(), **{name: getattr(hero, name) for name in hero.__struct_fields__})
    write(guide, "Box", "- 2 Minor Tags", "guides", "treasure")
    guide.do("save-as-template", fight := guide.do("prepare").created("fight"), name="Ford")
    campaign.encounters.filter(key=fight).delete()
    key = write(guide, "Stall", "[[Box]] [[Ford]] **Mind check** (DC 14)\n\n- Rope: 2", kind="shop")
    tap(guide, key, "Give")
    tap(guide, key, "Buy Rope")
    assert (campaign.tags.count(), campaign.items.get(holder=None).name) == (0, "Rope")
    if system == "quickstart":
        tap(guide, key, "Mind check")
        assert latest().facts[0].dc == 14
    url = offered(guide, key)["Start"]
    assert send(guide, url)["HX-Redirect"] == guide.url("fight", campaign.encounters.get().key)
    send(guide, url)
    assert campaign.encounters.count() == 1


def test_a_result_has_buttons_of_its_own_and_a_shown_table_rolls_in_the_open(cast):
    write(cast.guide, "Box", "- Rope", "guides", "treasure")
    key = write(
        cast.guide, "Noises", "| d4 | What |\n|-|-|\n| 1-4 | 1d6 coins in [[Box|a box]] |", kind="table"
    )
    tap(cast.guide, key, "Roll d4")
    assert re.fullmatch(r"Noises, \d: 1d6 coins in a box", latest().headline(guide=False))
    result = html(cast.guide, key).partition("<table")[0]
    assert list(buttons(result)) == ["Roll d4", "1d6", "Give"]
    assert send(cast.guide, buttons(result)["Give"]).status_code == 200
    assert [item.name for item in cast.scene().stash] == ["Rope"]
    assert list(offered(cast.owner, key)) == ["1d6"]
    assert "Box" not in cast.owner.get("journal-page", key).text


def test_a_shop_sells_until_it_runs_out_and_an_undo_restocks(cast):
    name, kind = next(iter((scene := cast.scene()).pack.kinds_by_name(scene).items()))
    key = write(cast.guide, "Stall", SHOP.format(name.upper()), kind="shop")
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    cast.guide.do("award-tags", amount=3)
    assert "Relic" not in cast.owner.get("journal-page", key).text
    late = offered(cast.other, key)[f"Buy {name.upper()} with the stash"]
    tap(cast.owner, key, f"Buy {name.upper()}", minor="0", price="0")
    bought = latest()
    assert cast.hero(cast.bram).items[-1].kind == kind
    assert cast.campaign.ledger.latest("id").reason == f"Bram buys {name} for 2 Minor Tags."
    assert "is sold out" in send(cast.other, late).text
    assert send(cast.owner, late).status_code == 422  # it buys for Wren

    tap(cast.other, key, "Buy Lamp with the stash")
    assert cast.owner.post("undo", bought.key).status_code == 200
    assert shown(cast.owner, key).count("1 left") == 2
    tap(cast.guide, key, "Restock")
    assert "2 left" in shown(cast.owner, key)
    old_price = offered(cast.owner, key)["Buy Rope"]
    edit(cast.guide, key, text="- Rope: 2")
    assert send(cast.owner, old_price).status_code == 422


@pytest.mark.django_db(transaction=True)
def test_of_two_who_buy_the_last_at_once_one_gets_it():
    cast, together = Cast(), Barrier(2, timeout=60)
    cast.guide.do("award-tags", amount=2)
    key = write(cast.guide, "Stall", "- Rope: 1, 1 left", kind="shop")

    def buy(person):
        try:
            url = offered(person, key)["Buy Rope with the stash"]
            together.wait()
            return send(person, url).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(buy, (cast.owner, cast.other))) == [200, 422]
    assert (cast.campaign.items.filter(name="Rope").count(), cast.campaign.tags.count()) == (1, 1)


def test_a_foe_with_no_fight_at_hand_gets_a_new_encounter(cast):
    fight = cast.prepare()
    cast.guide.do("save-to-bestiary", fight, foe=cast.foe(fight, "Minion 1"), name="Rat")
    led_to = tap(cast.guide, write(cast.guide, "Loft", "2 × **[[rat|rats]]**"), "Add 2")["HX-Redirect"]
    scene = cast.scene(led_to.split("/")[-2])
    assert (len(scene.foes), len(scene.party)) == (2, 2)


def test_what_was_taken_and_the_chapters_survive_an_export(cast):
    key = write(cast.guide, "Box", "- Rope", kind="treasure", chapter="Town")
    tap(cast.guide, key, "Give it to the party")
    twin = Person(campaign := imported(exported(cast.campaign), cast.guide.user), cast.guide.user)
    assert "Given" in shown(twin, key)
    assert campaign.pages.values_list("chapter", "order").get() == ("Town", 1)


def test_only_guides_write_what_gives_loot_and_gaps_are_refused(cast):
    page = {"title": "Mine", "audience": "all"}
    assert "Only the Guides" in cast.owner.post("new-page", kind="shop", text="- Axe: 0", **page).text
    assert cast.owner.get("edit-page", write(cast.guide, "Stall", "- Axe: 9", kind="shop")).status_code == 403
    refused = cast.guide.post("new-page", kind="table", text="1-2 Rain\n4-6 Fog", **page)
    assert "no row has 3" in refused.text
    assert "4-6 Fog" in refused.text


def test_a_block_for_guides_is_in_place_for_them_and_nowhere_for_players(cast):
    key = write(cast.guide, "Mill", "One.\n\n> [!Guide-only] Hush\n> The ogre\nsleeps.\n\nTwo.")
    assert shown(cast.guide, key) == "One. Guides only: Hush The ogre sleeps. Two."
    assert opened(cast.owner, key)["text"] == "One.\n\nTwo."
    for text in ("One.\n\nTwo, three.", "```\nOne.\n\nTwo.\n```", "Four.", "%%\nFive."):
        edit(cast.owner, key, text=text)
        assert "The ogre sleeps." in shown(cast.guide, key)
        assert "ogre" not in cast.owner.get("journal-page", key).text + str(downloaded(cast.owner))
        assert (listed(cast.owner, q="ogre"), listed(cast.guide, q="ogre")) == ([], ["Mill"])
    assert "Four" not in row(key).folded_hidden


def test_words_are_shown_to_the_table_without_their_secrets(cast):
    text = (
        "> [!read-aloud]\n> A [[Regent|shape]] *stirs*. %%It lies.%%\n> [!guide-only]\n> It flees.\n\nLater."
    )
    key = write(cast.guide, "The Regent’s Lair", text, "guides")
    for _ in range(2):
        tap(cast.guide, key, "Show the table")
    assert latest().headline(guide=False) == "A shape stirs."
    assert JournalPage.objects.get(kind="handout").text == "A shape stirs."
    assert "A shape stirs." in cast.owner.get("journal-news").text
    assert "<p>A shape stirs.</p>" in cast.owner.get("showing").text


def test_shown_words_are_titled_by_their_start_in_one_pair_of_quotes():
    titles = [syntax.opening(words, 10) for words in ("“Halt!”", "“Go home. At once.”", "門" * 12)]
    assert titles == ["“Halt!”", "“Go home…”", f"“{'門' * 10}…”"]


def test_chapters_are_ordered_and_skip_what_a_reader_cannot_see(cast):
    guide = cast.guide
    inn, lair, road, den = (
        write(guide, title, audience=audience, chapter=chapter)
        for title, audience, chapter in (
            ("Inn", "all", "Town"),
            ("Lair", "guides", "Below"),
            ("Road", "all", "Wilds"),
            ("Den", "guides", "town"),
        )
    )

    def contents(person):
        return [
            row.get("chapter") or row["leaf"].title for row in person.get("journal-contents").context["rows"]
        ]

    assert contents(guide) == ["Town", "Inn", "Den", "Below", "Lair", "Wilds", "Road"]
    assert contents(cast.owner) == ["Town", "Inn", "Wilds", "Road"]
    assert cast.owner.get("journal-page", inn).context["turning"] == (None, row(road))
    assert guide.get("journal-page", lair).context["turning"] == (row(den), row(road))
    for _ in range(2):
        guide.post("move-page", page=den, chapter="Town", before=inn)
        guide.post("move-page", chapter="Wilds", before="Town")
    edit(cast.owner, inn, text="Ale.", chapter="Mine")
    edit(guide, lair, chapter="")
    assert contents(guide) == ["Wilds", "Road", "Town", "Den", "Inn"]
    assert b"## Town\n\n1. [Inn]" in downloaded(cast.owner)["index.md"]


def test_an_areas_words_run_too(cast):
    d, guide = Delve(cast), cast.guide
    write(guide, "Box", "- 3 Minor Tags", "guides", "treasure")
    d.guide("edit-area", area=1, read_aloud="A [[Box|chest]] <b>.", notes="A Will check, or 1d6. `1d8`")
    markup = guide.get("place", d.key, area=1).text
    assert "&lt;b&gt;" in markup
    assert send(guide, buttons(markup)["1d6"]).status_code == 200
    assert (latest().secret, latest().fight) == (True, d.key)
    form = guide.client.get(unescape(re.search(r'href="([^"]+)"[^>]*>Will check<', markup)[1]), headers=HTMX)
    assert re.search(r'name="kind" value="will"', form.text)
    dialog = guide.client.get(unescape(re.search(r'href="([^"]+)"[^>]*>chest<', markup)[1]), headers=HTMX)
    send(guide, buttons(dialog.text)["Give it to the party"])
    assert len(cast.scene().tags) == 3
    d.guide("tell-area", area=1)
    seen = cast.owner.pushed("place", d.key)
    assert "A chest" in seen
    assert "[[" not in seen


def test_a_number_of_foes_that_cannot_be_added_at_once_is_refused(cast):
    fight = cast.prepare()
    cast.guide.do("save-to-bestiary", fight, foe=cast.foe(fight, "Minion 1"), name="Rat")
    refused = send(cast.guide, offered(cast.guide, write(cast.guide, "Loft", "40 [[Rat]]"))["Add 40"])
    assert (refused.status_code, "30" in refused.text, cast.campaign.encounters.count()) == (422, True, 1)
