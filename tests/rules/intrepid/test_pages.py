"""What the pages show and keep secret, undo, the admin, and a crowd."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaigns.models import Campaign, Topic
from combat.models import Combatant
from journal.models import JournalPage
from tests.campaigns.outbox.conftest import connect
from tests.factories import UserFactory
from tests.rules.intrepid.cast import DROID, SCOUT
from tests.tools.forms import form_values
from tests.tools.reading import text, unbolded


def push(cast, fight):
    return cast.owner.pushed("fight", fight)


def all_a_player_gets(cast, fight):
    scene = cast.scene(fight)
    drafts = [{}, *({"target": foe} for foe in scene.foes), *({"at": f"{x},1"} for x in range(2, 6))]
    pages = [cast.owner.get("fight", fight, **draft) for draft in [*drafts, {"mode": "orders"}]]
    pages += [cast.owner.get(route) for route in ("party", "history")] + [cast.owner.get("hero", cast.kai)]
    assert {page.status_code for page in pages} == {200}
    return unbolded("".join(page.text for page in pages) + push(cast, fight))


def test_a_hidden_hostile_leaves_no_trace_until_it_attacks(cast, dice):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True, **DROID)
    lurker = cast.foe(fight, "Lurker")
    cast.guide.do("damage-many", fight, amount=3, who="hostiles")
    guesses = [
        cast.owner.send("attack", fight=fight, by=cast.kai, target=key).json() for key in (lurker, "x")
    ]
    assert guesses[0] == guesses[1]
    seen = all_a_player_gets(cast, fight)
    assert "Lurker" not in seen
    assert "Hostiles <small>2<" in seen
    cast.guide.do("next-phase", fight)
    dice.append(5)
    cast.guide.do("attack", fight, by=lurker, target=cast.kai)
    assert "Lurker attacks Kai" in all_a_player_gets(cast, fight)


def test_a_disguise_hides_the_name_the_masteries_and_the_reduction(cast, dice):
    fight = cast.prepare()
    sith = {"offense": "Sorcery", "defense": "Foresight", "defense_bonus": 4, "gear": ["heavy-armor"]}
    cast.guide.do("add-foes", fight, name="Darkling", max_hp=777, **sith)
    cast.guide.do("disguise", fight, foe=(foe := cast.foe(fight, "Darkling")), name="Beggar")
    cast.guide.do("start", fight)
    dice += [14, 5]
    cast.owner.do("attack", fight, by=cast.kai, target=foe)
    cast.guide.do("next-phase", fight)
    cast.guide.do("attack", fight, by=foe, target=cast.kai)
    seen = all_a_player_gets(cast, fight)
    cast.guide.do("finish", fight)
    seen += all_a_player_gets(cast, fight)
    assert "Target: Beggar" in seen
    assert not re.search(r"Darkling|Sorcery|Foresight|Heavy armour|Reduction|11 damage|\b7(77|66)\b", seen)
    assert "Beggar takes 11 damage" in text(cast.guide.get("fight", fight))


@pytest.mark.parametrize(("shown", "told"), [("exact", True), ("words", True), ("none", False)])
def test_the_damage_told_follows_the_campaigns_setting_and_gives_no_hp_away(cast, dice, shown, told):
    Campaign.objects.update(foe_hp=shown)
    fight = cast.start()
    cast.guide.do(
        "edit-foe", fight, foe=(bot := cast.foe(fight, "Droid 1")), name="Bot", **DROID | {"max_hp": 7}
    )
    dice.append(14)
    cast.owner.do("attack", fight, by=cast.kai, target=bot)
    seen = all_a_player_gets(cast, fight)
    assert ("16 damage" in seen, "Plating" in seen, "7 damage" in seen) == (told, False, False)


def test_no_page_shows_what_the_game_lacks(cast):
    fight = cast.start()
    pages = [
        ["party"],
        ["hero", cast.kai],
        ["fight", fight],
        ["loot"],
        ["build"],
        ["settings"],
        ["reference"],
    ]
    for page in pages:
        response = cast.guide.get(*page)
        assert response.status_code == 200
        assert not re.search(r"\b(XP|Level|Evasion|Talent|Active Slot)", text(response)), page
    assert all(mark in text(response) for mark in ("From the book", "Our ruling", "Our addition"))


def test_a_player_meets_no_other_games_words_and_no_loot_until_some_is_awarded(cast):
    fight = cast.start()
    pages = [["party"], ["hero", cast.kai], ["fight", fight], ["journal"], ["reference"]]
    seen = " ".join(text(cast.owner.get(*page)) for page in pages) + text(
        cast.owner.client.get(cast.owner.url("journal") + "new/")
    )
    assert re.findall(r"Loot\b(?! and items)|\bTags?\b|consumable|Armory|For the Guide", seen) == []
    finish = cast.guide.url("command", "finish"), {"fight": fight}
    assert "Minor Tags" not in cast.guide.client.get(*finish).text
    cast.guide.do("award-tags", amount=2)
    assert "Loot" in text(cast.owner.get("party"))
    assert "Minor Tags" in cast.guide.client.get(*finish).text


def test_the_builder_and_ready_heroes(cast):
    assert cast.owner.post("build", name="Max", **SCOUT).status_code == 200
    for _ in range(9):  # more than there are names
        cast.owner.post("ready-hero")
    assert len({hero.name for hero in cast.scene().heroes.values()}) == 12


def test_a_real_die_is_typed(cast):
    cast.campaign.memberships.filter(pk=cast.owner.membership.pk).update(own_dice=True)
    fight = cast.start()
    cast.owner.do("attack", fight, by=cast.kai, target=cast.foe(fight, "Droid 1"))
    waiting = cast.campaign.waiting.get().value()
    answers = [
        cast.owner.post("answer", waiting.id, question=waiting.question.key, typed="on", faces=n)
        for n in (21, 14)
    ]
    assert [each.status_code for each in answers] == [422, 200]
    assert 'data-copy-text="Target: Droid 1&#10;14 + 3 = 17"' in cast.owner.get("fight", fight).text


def test_a_phase_cannot_be_undone_from_under_an_attack(cast):
    fight = cast.start()
    before = cast.scene(fight)
    [phase] = cast.guide.do("next-phase", fight).entries
    [attack] = cast.guide.do("attack", fight, by=cast.foe(fight, "Droid 1"), target=cast.kai).entries
    assert [cast.guide.post("undo", each.key).status_code for each in (phase, attack, phase)] == [
        422,
        200,
        200,
    ]
    assert cast.scene(fight) == before


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hp": 26}, "goes from 0 to 25"),
        ({"hp": 0}, "out at 0 HP"),
        ({"status": "dying"}, "one of the choices"),
    ],
)
def test_the_admin_refuses_what_no_command_could_make(cast, client, typed, cause):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    url = f"/admin/characters/character/{cast.campaign.characters.get(key=cast.kai).pk}/change/"
    assert cause in client.post(url, form_values(client.get(url), "character_form") | typed).text


def test_a_crowd_costs_no_more_queries(cast, dice):
    fight = cast.start()
    bot = cast.foe(fight, "Droid 1")

    def count(call, *args, **fields):
        with CaptureQueriesContext(connection) as queries:
            call(*args, **fields)
        waits = sum(each["sql"].startswith('INSERT INTO "campaigns_wait"') for each in queries)
        assert waits <= 2  # SQLite takes 999 values at a time
        return len(queries) - waits

    def counts():
        dice.append(2)
        found = [count(cast.owner.send, "attack", fight=fight, by=cast.kai, target=bot)]
        found += [count(cast.guide.send, "next-phase", fight=fight) for _ in range(2)]
        found += [
            count(who.get, *page)
            for who in (cast.guide, cast.owner)
            for page in (["party"], ["fight", fight])
        ]
        return [*found, count(push, cast, fight)]

    few = counts()
    cast.crowd(fight, 98)
    assert counts() == few
    assert {hero.at[1] for hero in cast.scene(fight).fighters()} == {4}


def test_a_tap_on_a_shared_square_offers_everyone_on_it(cast):
    fight = cast.start()
    for figure in cast.scene(fight).combatants():
        cast.guide.do("place", fight, target=figure.id, to=(3, 3))
    page = cast.owner.client.get(cast.owner.url("fight", fight), {"square": "3,3"}, follow=True).text
    here = re.search(r'id="here".*?</div>', page, re.DOTALL)[0]
    assert re.findall(r">([^<>]+)</a>", here) == ["Attack Droid 1", "Attack Droid 2", "Kai", "Lia"]


def test_the_list_shows_pictures_but_not_a_disguised_hostiles(cast):
    fight = cast.start()
    cast.campaign.characters.filter(key=cast.kai).update(portrait="a" * 32)
    for name, picture in (("Droid 1", "b" * 32), ("Droid 2", "c" * 32)):
        row = Combatant.objects.get(name=name)
        Combatant.objects.filter(pk=row.pk).update(state=row.state | {"picture": picture})
    cast.guide.do("disguise", fight, foe=cast.foe(fight, "Droid 2"), name="Crate")
    for person, pictures in ((cast.guide, "acb"), (cast.owner, "ab")):
        found = re.findall(
            r'href="portrait/(.)',
            person.get("fight", fight).text.partition('id="rosters"')[2].partition('id="dock"')[0],
        )
        assert "".join(found) == pictures


def test_no_page_prints_a_key_for_a_word(cast):
    cast.owner.do("edit-hero", hero=cast.kai, name="Kai", gear=["heavy-armor"], **SCOUT)
    fight = cast.start()
    pages = [["party"], ["hero", cast.kai], ["fight", fight], ["history"], ["print-encounter", fight]]
    text = "".join(strip_tags(cast.guide.get(*page, by=cast.kai).text) for page in pages)
    assert ("Heavy armour" in text, "heavy-armor" in text) == (True, False)


def test_the_guide_sees_who_has_acted_and_goes_straight_to_the_hostiles_orders(cast):
    fight = cast.start()
    cast.owner.do("pass", fight, by=cast.kai)
    page = cast.guide.get("fight", fight).text
    assert "1 of 2 have acted" in page
    assert page.count('name="next" value="?mode=orders"') == 2


def test_the_guide_emotes_a_hostiles_attack(cast, dice):
    fight = cast.start()
    cast.guide.do("next-phase", fight)
    dice.append(5)
    cast.guide.do("attack", fight, by=(droid := cast.foe(fight, "Droid 1")), target=cast.kai)
    cast.guide.do("next-phase", fight)
    assert "Emote…" in cast.guide.get("fight", fight, by=droid).text
    cast.guide.do("emote", fight, by=droid, text="It whirs")
    line = "Attack by Droid 1. Target: Kai. 5 + 2 = 7. Result: 5 damage. It whirs."
    assert line in cast.guide.get("fight", fight).text


def test_a_player_takes_off_from_their_sheet(cast):
    assert "Take off" not in cast.owner.get("hero", cast.kai).text
    fight = cast.start()
    assert "Take off" in cast.owner.get("hero", cast.kai).text
    assert cast.owner.send("set-airborne", target=cast.kai, on="True").status_code == 200
    assert cast.scene(fight).hero(cast.kai).airborne


def test_a_player_is_told_what_the_hostiles_did_to_them_until_they_strike_back(cast, dice):
    fight = cast.start()
    cast.guide.do("next-phase", fight)
    dice += [5, 5]
    cast.guide.do("attack", fight, by=(droid := cast.foe(fight, "Droid 1")), target=cast.kai)
    cast.guide.do("next-phase", fight)
    told = "<b>Droid 1</b> rolled 7 against you: 5 damage."
    assert [told in who.get("fight", fight).text for who in (cast.owner, cast.other)] == [True, False]
    cast.owner.do("attack", fight, by=cast.kai, target=droid)
    assert told not in cast.owner.get("fight", fight).text


def controls(person, fight, **draft):
    page = person.get("fight", fight, **draft).text
    return " ".join(
        strip_tags(
            page[page.index('<section class="stack tight" id="controls"') :].split("</aside>")[0]
        ).split()
    )


def test_a_player_is_told_of_another_players_attack_even_if_it_misses(cast, dice):
    fight = cast.start("target", number=12)
    cast.owner.do("allow-attacks", fight, hero=cast.kai, on=True)
    dice += [14, 2]
    cast.owner.do("attack", fight, by=cast.kai, target=cast.foe(fight, "Droid 1"))
    cast.other.do("attack", fight, by=cast.lia, target=cast.kai)
    assert controls(cast.owner, fight).startswith("Lia rolled 5 against you: a miss. Your attack: 16 damage.")


def test_whoever_falls_reads_what_it_means_for_them(cast):
    fight = cast.start(at_zero="You are dragged off", lasting="A scar")
    cast.owner.do("accept-consequence", fight, hero=cast.kai, on=True)
    cast.guide.do("damage-many", fight, amount=99, who="heroes")
    assert "Kai is out. You are dragged off. Lasting consequence: A scar." in controls(cast.owner, fight)
    assert "Lia is out. You are dragged off. Consent" in controls(cast.other, fight)


def test_each_hero_is_first_offered_the_hostile_straight_ahead(cast):
    fight = cast.start()
    firsts = [re.search(r"Attack (Droid \d)", controls(who, fight))[1] for who in (cast.owner, cast.other)]
    assert firsts == ["Droid 1", "Droid 2"]


def test_the_guide_is_offered_the_end_once_only_the_hidden_are_left(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True, **DROID)
    for name in ("Droid 1", "Droid 2"):
        assert "End the fight" not in controls(cast.guide, fight)
        cast.guide.do("damage", fight, target=cast.foe(fight, name), amount=99)
    assert "End the fight On to the hostiles" in controls(cast.guide, fight)


def test_a_closing_report_leads_to_the_next_fight_once_it_starts(cast):
    cast.guide.do("finish", first := cast.start())
    second = cast.prepare()
    assert second not in cast.owner.get("fight", first).text
    cast.guide.do("start", second)
    assert controls(cast.owner, first).endswith("Next: The event")


def test_copy_leads_only_while_discord_does_not_get_the_lines(cast):
    fight = cast.start()
    cast.owner.do("attack", fight, by=cast.kai, target=cast.foe(fight, "Droid 1"))

    def offered():
        page = cast.owner.get("fight", fight).text
        return 'class="button primary" data-copy-text' in page, "posts this to Discord" in page

    assert offered() == (True, False)
    connect(cast.campaign, Topic.LINES)
    assert offered() == (False, True)
    Campaign.objects.update(discord=Campaign.Discord.FAILING)
    assert offered() == (True, False)


def test_a_player_sees_who_is_wounded_and_is_asked_nothing_once_all_are_down(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Assessor", **DROID)
    names = re.findall(r'class="pick"[^>]* title="([^"]+)"', cast.owner.get("fight", fight).text)
    assert names == ["Kai", "Lia", "Assessor", "Droid 1", "Droid 2"]
    assert controls(cast.owner, fight).count("· Unhurt") == 3
    cast.guide.do("damage", fight, target=(first := cast.foe(fight, "Assessor")), amount=99)
    beaten = controls(cast.owner, fight, by=cast.kai, target=first)
    assert beaten.startswith("Assessor is already out. Pick a target")
    cast.guide.do("damage-many", fight, amount=999, who="hostiles")
    assert controls(cast.owner, fight).startswith("No hostile is left to attack. Consent")
    cast.guide.do("finish", fight)
    assert controls(cast.owner, fight).startswith("Victory Victory: The event")


def test_the_shared_screen_shows_the_report_until_it_is_undone(cast):
    Campaign.objects.update(screen_token="s" * 32)
    [ending] = cast.guide.do("finish", cast.start(), outcome="retreat").entries
    screen = f"/screen/{'s' * 32}/"
    assert re.search(
        "Retreat: The event.* Still standing: Kai and Lia", text(cast.anonymous.client.get(screen))
    )
    cast.guide.post("undo", ending.key)
    assert "Retreat" not in text(cast.anonymous.client.get(screen))


def test_a_host_is_led_to_the_ready_event_and_warned_if_the_crowd_outgrows_it(cast):
    host = cast.stranger.client
    offers = {"intrepid-start": "salvage-rights", "intrepid-heroes": "4"}
    host.post("/campaigns/new/", {"name": "Friday", "system": "intrepid", "foe_hp": "words"} | offers)
    campaign = Campaign.objects.get(name="Friday")
    assert not campaign.characters.exists()
    assert "Salvage Rights is ready to run" in text(host.get(campaign.get_absolute_url()))
    lines = JournalPage.objects.get(campaign=campaign, title="Lines to post")
    assert 'data-copy-text="A hull plate drops' in host.get(lines.get_absolute_url()).text

    fight = cast.prepare()
    assert "Most joined after" not in controls(cast.guide, fight)
    cast.crowd(None, 5, cast.other)
    assert "Most joined after" in controls(cast.guide, fight)
