from datetime import timedelta

import msgspec
import pytest
from django.db.models import F
from django.utils import timezone

from journal.models import Night
from journal.recaps.battles import Battle, Foe
from journal.recaps.draft import draft
from rules.talks.state import Goal, Talks
from tests.journal.pens import edit, finish, html, leads, opened, show, write
from tests.places.dungeons import SECRET, WEST, Delve
from tests.places.test_talks import SCRIPT
from tests.rules.intrepid.cast import DROID, EventCast


def lines(cast, recap):
    return [line for line in opened(cast.guide, recap)["text"].splitlines() if line]


def test_the_recap_tells_what_the_players_saw_that_night(cast):
    guide = cast.guide
    guide.do("award-tags", kind="major", name="Last week’s prize")
    guide.post("start-night")
    cast.prepare(name="Secret finale")
    fight = cast.prepare(name="The *Ford*")
    guide.do("add-foes", fight, name="Sniper", hidden=True)
    guide.do("start", fight, as_listed=True)
    guide.do("damage", fight, target=cast.wren, amount=99)
    guide.do("correct", fight, target=cast.wren, number="hp", value=5)
    guide.post("undo", guide.do("damage", fight, target=cast.bram, amount=99).entries[0].key)
    guide.do("finish", fight, xp=10, minor=3)
    guide.post("undo", guide.do("award-tags", kind="major", name="A mistake").entries[0].key)
    guide.do("give-minor-tags", to=cast.bram)
    guide.do("correct", target=cast.bram, number="level", value=2)
    recap = finish(cast)
    guide.do("award-tags", kind="major", name="Afterwards")
    guide.post("draft-recap", Night.objects.get().key)

    assert lines(cast, recap) == [
        "With Bram and Wren.",
        "## The \\*Ford\\*",
        "- The fight against Minion ×4 ended after 1 round.",
        "- Left standing: Minion ×4.",
        "- Wren went down.",
        *("## Loot", "- 3 Minor Tags for the party’s stash."),
        *("## Levels", "- 10 XP for Bram and Wren.", "- Bram reached level 2."),
    ]
    assert "Edit and share the recap: Game night 1" in guide.get("party").text
    assert "Game night 1" not in cast.owner.get("party").text + cast.owner.get("nights").text
    show(guide, recap, "all")
    assert "<h3>The *Ford*</h3>" in cast.owner.get("party").text
    assert "Game night 1" in cast.owner.get("nights").text


def test_a_night_that_goes_on_adds_to_the_guides_recap(cast):
    cast.guide.post("start-night")
    cast.start(name="Ambush")
    recap = finish(cast)
    edit(cast.guide, recap, text="It rained.\n\n" + opened(cast.guide, recap)["text"])
    cast.guide.post("resume-night", Night.objects.get().key)
    cast.guide.do("award-tags")
    assert finish(cast) == recap
    for words in ("It rained.", "is still undecided.", "1 Minor Tag"):
        assert html(cast.guide, recap).count(words) == 1


def test_a_fights_deeds_are_told_and_its_secrets_kept(db, dice):
    cast = EventCast()
    guide = cast.guide
    guide.post("start-night")
    fight = cast.prepare(objective="Hold the door")
    guide.do("add-foes", fight, name="Lurker", hidden=True, **DROID)
    guide.do("add-foes", fight, name="Darkling", **DROID | {"offense_bonus": 0, "defense_bonus": -50})
    guide.do("disguise", fight, foe=(beggar := cast.foe(fight, "Darkling")), name="Beggar")
    guide.do("start", fight)
    guide.do("damage", fight, target=(droid := cast.foe(fight, "Droid 1")), amount=29)
    dice += [20, 20]
    cast.owner.do("attack", fight, by=cast.kai, target=droid)
    cast.other.do("attack", fight, by=cast.lia, target=beggar)  # its damage would tell its reduction
    guide.do("finish", fight, outcome="retreat", summary="It held")
    assert lines(cast, finish(cast)) == [
        "With Kai and Lia.",
        "## The event",
        "- Retreat: The event, after 1 round.",
        "- Against: Droid ×2 and Beggar.",
        "- Objective: Hold the door.",
        "- Result: It held.",
        "- Hostiles defeated: 2 of 3.",
        "- Still standing: Kai and Lia.",
        "- Kai felled Droid 1.",
        "- Lia felled Beggar.",
        "- Kai struck the hardest blow: 22 damage to Droid 1.",
        "## Luck",
        "- Kai and Lia rolled a natural 20.",
    ]


@pytest.mark.parametrize(("side", "verb"), [("foes", "won"), ("heroes", "lost")])
def test_a_game_with_no_report_of_its_own_is_told_who_won(cast, side, verb):
    cast.guide.post("start-night")
    fight = cast.start()
    for figure in getattr(cast.scene(fight), side):
        cast.guide.do("damage", fight, target=figure, amount=99)
    for waiting in cast.campaign.waiting.all():
        cast.guide.post("drop", waiting.key)
    cast.guide.do("finish", fight)
    told = lines(cast, finish(cast))
    assert told[2].startswith(f"- The party {verb} against ")
    assert ("- Bram and Wren went down." in told) == (verb == "lost")


def test_it_links_to_the_nights_pages_for_everyone_and_a_new_draft_respects_cuts(cast):
    guide = cast.guide
    quest, mill = write(guide, "Find the well", kind="quest"), write(guide, "Old Mill", audience="guides")
    write(guide, "Last week’s news")
    guide.post("start-night")
    cast.owner.post("finish-quest", quest, done="1")
    show(guide, mill, "all")
    write(guide, "Ashen Regent", audience="guides")
    write(guide, "A whisper", audience="chosen", chosen=[cast.owner])
    recap = finish(cast)
    kept = ["## In the journal", "- Quests done: [[Find the well]]."]
    assert lines(cast, recap) == [*kept, "- New or added to: [[Old Mill]]."]
    assert leads(guide, recap) == [("Find the well", quest), ("Old Mill", mill)]
    edit(guide, recap, text="{}\n\n{}".format(*kept))
    for _ in range(2):
        guide.post("draft-recap", Night.objects.get().key)
    assert lines(cast, recap) == kept


def a_while_passes(cast, hours):
    cast.campaign.entries.update(created=F("created") - timedelta(hours=hours))


def test_a_night_that_nobody_began_gets_its_recap_and_takes_up_its_date(cast):
    cast.guide.do("award-tags", kind="major", name="Last week’s prize")
    a_while_passes(cast, 5)
    for name in ("Crown", "Sceptre"):
        cast.guide.do("award-tags", kind="major", name=name)
        a_while_passes(cast, 3)
    cast.campaign.nights.create(planned=timezone.now() - timedelta(hours=6))
    assert ["Draft its recap" in who.get("nights").text for who in (cast.guide, cast.owner)] == [True, False]
    assert [cast.guide.post("catch-up-night").status_code for _ in range(2)] == [200, 422]
    text = Night.objects.get().recap.text
    assert [name in text for name in ("prize", "Crown", "Sceptre")] == [False, True, True]


@pytest.mark.parametrize(("hours", "counted"), [(1, True), (5, False)])
def test_a_night_begun_late_can_take_in_the_play_just_before(cast, hours, counted):
    cast.guide.do("award-tags", kind="major", name="Crown")
    a_while_passes(cast, hours)
    cast.guide.post("start-night")
    assert ("part of tonight" in cast.guide.get("nights").text) == counted
    cast.guide.post("catch-up-night")
    assert ("Crown" in html(cast.guide, finish(cast))) == counted


@pytest.mark.parametrize(
    ("by", "told"),
    [
        ("AABC", ["A felled Rat ×2.", "B felled Rat 2.", "C felled Rat 3."]),
        ("AABCD", ["A felled Rat ×2.", "B, C and D each felled 1 foe."]),
        ("AABBCCD", ["A felled Rat ×2.", "B felled Rat ×2.", "C felled Rat ×2."]),
    ],
)
def test_nobody_is_left_out_who_felled_as_many_as_someone_named(by, told):
    foes = {str(n): Foe(f"Rat {n}") for n in range(len(by))}
    battle = Battle("Cellar", 1, foes=foes, felled=dict(zip(foes, by, strict=True)))
    assert battle.deeds({hero: hero for hero in by}) == told


def redrafted(cast):
    night = Night.objects.get()
    return draft(cast.campaign, night.started, night.ended)


def test_those_who_left_a_fight_are_in_its_report_and_its_recap(db, dice):
    cast = EventCast()
    guide = cast.guide
    guide.post("start-night")
    fight = cast.start(lasting="Captured")
    cast.crowd(fight, 1)
    cast.other.do("accept-consequence", fight, hero=cast.lia, on=True)
    guide.do("damage", fight, target=(droid := cast.foe(fight, "Droid 1")), amount=29)
    guide.do("damage", fight, target=cast.lia, amount=99)
    dice += [19]
    cast.owner.do("attack", fight, by=cast.kai, target=droid)
    for figure in (droid, cast.kai, cast.lia):
        guide.do("remove", fight, target=figure)
    guide.do("finish", fight)
    report = [
        *("Hostiles defeated: 1 of 2.", "Still standing: Trooper 0.", "Withdrew: Kai."),
        *("Out of the scene: Lia.", "Lasting consequence: Captured. For Lia."),
    ]
    assert cast.owner.sees("fight", fight)["view"].report[1:] == report
    assert lines(cast, finish(cast))[3:] == [
        "- Against: Droid ×2.",
        *(f"- {line}" for line in report),
        *("- Kai felled Droid 1.", "- Kai struck the hardest blow: 21 damage to Droid 1."),
    ]


def test_gear_that_the_guide_gave_is_loot_but_not_what_was_bought_or_passed_on(cast):
    cast.guide.post("start-night")
    cast.guide.do("add-item", kind="healing-salve", name="Moon salve", holder=cast.bram)
    cast.guide.do("give-item", item=cast.hero(cast.bram).items[-1].id, source=cast.bram, to=cast.wren)
    cast.guide.do("award-tags")
    cast.guide.do("spend-minor", buy="healing-salve")
    assert lines(cast, finish(cast)) == [
        "## Loot",
        "- Moon salve for Bram.",
        "- 1 Minor Tag for the party’s stash.",
    ]


def test_an_old_night_is_drafted_the_same_whatever_has_happened_since(cast, dice):
    guide = cast.guide
    guide.post("start-night")
    fight = cast.start(name="Ambush")
    guide.do("disguise", fight, foe=(beggar := cast.foe(fight, "Minion 2")), name="Beggar")
    dice += [15]
    cast.owner.do("act", fight, by=cast.bram, ability="attack", target=(rat := cast.foe(fight, "Minion 1")))
    for waiting in cast.campaign.waiting.all():
        guide.post("drop", waiting.key)
    finish(cast)
    first = redrafted(cast)
    assert "Bram felled Minion 1" in first
    assert "Beggar" in first
    guide.do("disguise", fight, foe=beggar)
    guide.do("remove", fight, target=rat)
    guide.do("add-foes", fight, name="Latecomer")
    guide.do("rename-fight", fight, name="Rout")
    guide.do("finish", fight)
    guide.do("discard-fight", fight)
    guide.do("edit-hero", hero=cast.bram, name="Bramble")
    guide.do("send-away", hero=cast.wren, how="deleted")
    assert redrafted(cast) == first


def test_the_recap_tells_the_rooms_the_choices_and_the_ending_and_sums_the_loot(cast):
    cast.guide.post("start-night")
    words = {"title": "Bought off", "words": "It sleeps."}
    talks = msgspec.convert([*SCRIPT[:2], SCRIPT[3], SCRIPT[5] | words], Talks)
    d = Delve(cast, talks=talks, goal=Goal(foe="Ghoul"), doors=(WEST, SECRET))
    cast.guide.build("Kit", "breaker")
    d.foes((13, 2), tier="elite")
    for number, name in enumerate(("The Porch", "The Ossuary", "The Vault"), 1):
        d.guide("edit-area", area=number, name=name, read_aloud="Dust.")
    d.guide("open-talk", talk="gate")
    d.bram("choose", talk="gate", choice="Haggle")
    cast.guide.do("award-tags", amount=2)
    for _ in range(2):
        d.wren("choose", talk="stall", choice="A salve")
    for number in (1, 2, 1):
        d.guide("tell-area", area=number)
    d.bram("walk", to=(5, 2))
    d.bram("open-door", door=WEST.id)
    d.guide("open-talk", talk="ghoul")
    d.bram("choose", talk="ghoul", choice="Bribe it")
    d.guide("end-adventure")
    assert lines(cast, finish(cast)) == [
        *("With Bram and Wren.", "## The story", "- The party came to The Crypt."),
        *("- The sexton: Bram chose “Haggle”.", "- Wren chose “A salve”."),
        "- The party found The Porch and The Ossuary.",
        *("- The ghoul: Bram chose “Bribe it”.", "- Ghoul left."),
        *("## The end", "- The adventure in The Crypt came to its end.", "- It sleeps."),
        *("## Loot", "- 6 Minor Tags for the party’s stash.", "- Healing Salve × 2 for Wren."),
        *("## Levels", "- 10 XP for Bram and Wren."),
    ]


@pytest.mark.parametrize("goes_on", [False, True])
def test_the_ending_comes_after_the_fight_that_won_it_unless_the_story_went_on(cast, goes_on):
    cast.guide.post("start-night")
    d = Delve(cast, talks=msgspec.convert([SCRIPT[5]], Talks), goal=Goal(foe="Ghoul"))
    (ghoul,) = d.foes((13, 2))
    cast.guide.do("finish", cast.start(name="Ford"))
    d.guide("dismiss-foes", foes=[ghoul])
    d.guide("end-adventure")
    if goes_on:
        d.guide("edit-area", area=1, name="The Porch", read_aloud="Dust.")
        d.guide("tell-area", area=1)
    told = lines(cast, finish(cast))
    assert (told.index("- The adventure in The Crypt came to its end.") < told.index("## Ford")) is goes_on
