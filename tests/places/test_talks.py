import msgspec
import pytest
from django.urls import reverse

from campaigns.members.seats import Seat
from library.packs.gathering import Gatherer
from places.models import Place
from rules.core.refusal import Refusal
from rules.talks.state import Goal, Talks
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.library.archives import tools as archives
from tests.places.dungeons import SECRET, WEST, Delve

GO = {"foes": [{"leave": True}], "xp": 2, "remember": ["bribed"]}
SCRIPT = [
    {
        "key": "gate",
        "when": "arrival",
        "title": "The sexton",
        "words": "Mind the ghoul.",
        "outcome": {"minor": 1},
        "choices": [{"label": "Go in"}, {"label": "Haggle", "outcome": {"then": "stall"}}],
    },
    {
        "key": "stall",
        "choices": [
            {
                "label": "A salve",
                "times": 2,
                "cost": {"minor": 1},
                "outcome": {"items": "Healing Salve", "stay": True},
            }
        ],
    },
    {
        "key": "well",
        "when": "area",
        "area": 1,
        "title": "A well",
        "choices": [
            {
                "label": "Drink",
                "check": "might",
                "advantage": ["has Healing Salve"],
                "outcome": {"words": "Sweet.", "remember": ["drank"], "stay": True},
                "failure": {"words": "Foul.", "damage": 3},
            },
            {"label": "Dive for the crown", "needs": ["drank"], "outcome": {"reveal": 2}},
        ],
    },
    {
        "key": "ghoul",
        "when": "parley",
        "area": 2,
        "title": "The ghoul",
        "choices": [{"label": "Bribe it", "cost": {"minor": 1}, "outcome": GO}],
    },
    {
        "key": "name",
        "when": "fight",
        "foe": "Ghoul",
        "choices": [
            {
                "label": "Say its name",
                "cost": {"action": True},
                "within": 9,
                "outcome": {
                    "words": "It reels.",
                    "foes": [{"damage": 2, "per_hero": True, "condition": "dazed"}],
                },
            }
        ],
    },
    {"key": "bought", "when": "ending", "needs": ["bribed"], "title": "Bought off", "outcome": {"minor": 3}},
    {"key": "slain", "when": "ending", "needs": ["not bribed"], "title": "Slain"},
]


def delve(cast, *, computer=True, **foe):
    d = Delve(cast, talks=msgspec.convert(SCRIPT, Talks), goal=Goal(foe="Ghoul"), doors=(WEST, SECRET))
    d.foes((13, 2), tier="elite", **foe)
    if computer:
        hand_over(cast.campaign)
        let_it_play(cast.campaign)
    return d


def at_the_ghoul(cast, **foe):
    d = delve(cast, **foe)
    d.bram("walk", to=(5, 2))
    d.bram("open-door", door=WEST.id)
    let_it_play(cast.campaign)
    assert (d.place.story.open, d.place.fight, d.place.frozen) == (["ghoul"], "", False)
    return d


def test_a_talk_costs_checks_and_remembers_and_a_late_tap_is_refused(cast):
    d = delve(cast)
    assert "Mind the ghoul." in cast.other.get("place", d.key).text
    d.bram("choose", talk="gate", choice="Haggle")
    with pytest.raises(Refusal, match="someone else was quicker"):
        d.wren("choose", talk="gate", choice="Go in")
    assert "Healing Salve for Wren" in d.wren("choose", talk="stall", choice="A salve")
    with pytest.raises(Refusal, match="You have 0 Minor Tags"):
        d.wren("choose", talk="stall", choice="A salve")
    d.wren("leave-talk", talk="stall")
    let_it_play(cast.campaign)
    page = cast.owner.get("place", d.key).text
    assert "advantage" in page
    assert [secret for secret in ("Sweet", "Foul", "crown", "Bribe", "Slain") if secret in page] == []
    assert "Sweet." in d.bram("choose", 1, 19, talk="well", choice="Drink")
    d.bram("choose", talk="well", choice="Dive for the crown")
    assert (d.place.story.open, any(door.secret for door in d.place.doors)) == ([], False)


def test_nobody_else_ends_a_talk_under_a_check_that_waits(cast):
    script = [SCRIPT[2] | {"when": "arrival", "choices": [*SCRIPT[2]["choices"], {"label": "Spit"}]}]
    d = Delve(cast, talks=msgspec.convert(script, Talks))
    d.guide("open-talk", talk="well")
    d.guide("choose", hero=cast.bram, talk="well", choice="Drink")  # and is offered Focus
    with pytest.raises(Refusal, match="Waiting for Bram’s check"):
        d.guide("leave-talk", hero=cast.wren, talk="well")
    with pytest.raises(Refusal, match="Waiting for Bram’s check"):
        d.guide("choose", hero=cast.wren, talk="well", choice="Spit")
    assert "Waiting for Bram’s check" in cast.other.get("place", d.key).text
    d.guide("walk", hero=cast.wren, to=(4, 3))
    d.rule(cast.campaign.waiting.get().value().question.options[0].key)
    assert d.place.story.chosen == {"well/Drink": 1}


def test_a_guide_puts_a_talk_to_the_table_and_undoes_a_choice(cast):
    d = delve(cast, computer=False)
    key = cast.guide.get("place", d.key).text
    assert "Put it to the table" in key
    assert "Fail: Foul. 3 damage." in key
    d.guide("open-talk", talk="well")
    assert "The players choose." in cast.owner.get("place", d.key).text
    hp = cast.hero(cast.bram).hp
    d.bram("choose", 1, talk="well", choice="Drink")
    assert (cast.hero(cast.bram).hp, d.place.story.open) == (hp - 3, [])
    d.undo()
    assert (cast.hero(cast.bram).hp, d.place.story.open) == (hp, ["well"])


def test_a_parley_leads_to_its_ending_and_the_place_still_makes_a_pack(cast):
    d = at_the_ghoul(cast)
    d.bram("choose", talk="ghoul", choice="Bribe it")
    let_it_play(cast.campaign)
    assert "Exploring." in cast.other.get("place", d.key).text
    d.bram("leave-talk", talk="well")  # the ending waits for it
    let_it_play(cast.campaign)
    page = cast.other.get("place", d.key).text
    assert ("Bought off" in page, "Slain" in page) == (True, False)
    assert ("The adventure is over." in page, "Exploring." in page) == (True, False)
    assert ([hero.xp for hero in d.scene.fighters()], len(d.scene.tags)) == ([10, 10], 3)
    (made,) = Gatherer(Seat(cast.guide.membership)).pack("Crypt", [f"place:{d.key}"]).places.values()
    assert (made.talks, made.goal, len(made.foes)) == (d.place.talks, d.place.goal, 1)


def test_walking_up_to_a_parley_starts_the_fight_which_has_its_own_choices(cast):
    d = at_the_ghoul(cast)
    with pytest.raises(Refusal, match="waiting for an answer"):
        d.bram("leave-talk", talk="ghoul")
    d.bram("walk", to=(8, 2))
    assert let_it_play(cast.campaign) == ""
    for _ in range(3):  # a step at a time into the unknown
        if d.place.story.open:
            d.bram("walk", to=(12, 2))
    target = iter([1])  # so that the heroes act first
    let_it_play(cast.campaign, die=lambda sides: next(target, 19))
    fight = d.place.fight
    assert "Say its name" in cast.owner.get("fight", fight).text
    (before,) = cast.scene(fight).foes.values()
    d.bram("choose", fight=fight, talk="name", choice="Say its name")
    (after,), bram = cast.scene(fight).foes.values(), cast.scene(fight).heroes[cast.bram]
    assert (before.hp - after.hp, [each.key for each in after.effects], bram.turn.actions) == (
        4,
        ["dazed"],
        0,
    )
    assert "It reels." in cast.other.get("fight", fight).text


def test_unaware_foes_can_be_left_and_taken_up_again(cast):
    d = at_the_ghoul(cast, unaware=True)
    assert "Walk on" in cast.owner.get("place", d.key).text
    d.bram("leave-talk", talk="ghoul")
    let_it_play(cast.campaign)
    d.bram("leave-talk", talk="well")
    d.wren("resume-talk", talk="ghoul")
    assert d.place.story.open == ["ghoul"]


def test_an_export_keeps_the_story_and_a_broken_talk_is_not_imported(cast):
    d = delve(cast)
    data = archives.exported(cast.campaign)
    (copy,) = Place.objects.filter(campaign=archives.imported(data))
    assert copy.state["story"]["open"] == d.place.story.open == ["gate"]
    broken = {
        name: each.replace(b'"then": "stall"', b'"then": "shop"')
        for name, each in archives.files_of(data).items()
    }
    with pytest.raises(Refusal, match="“shop”, is no talk"):
        archives.imported(archives.zipped(broken))


def test_the_guides_main_button_is_never_for_the_room_being_left(cast):
    def offered():
        talk = cast.guide.sees("place", d.key)["key"].due_talk
        return talk and talk.name

    script = [SCRIPT[2], SCRIPT[2] | {"key": "tomb", "area": 2, "title": "A tomb"}]
    d = Delve(cast, talks=msgspec.convert(script, Talks), doors=(WEST, SECRET))
    d.guide("edit-area", area=2, read_aloud="Bones.")
    d.guide("lead", hero=cast.bram)
    d.bram("walk", to=(5, 2))
    assert offered() == "A well"
    d.bram("open-door", door=WEST.id)
    assert offered() is None
    d.wren("follow")
    d.bram("walk", to=(10, 2))
    d.wren("follow", leader=cast.bram)  # from far behind
    assert offered() == "A tomb"


def test_things_alike_from_a_talk_take_one_line(cast):
    jars = {"label": "Take them", "outcome": {"items": "2 x Healing Salve, Healing Salve"}}
    d = Delve(cast, talks=msgspec.convert([SCRIPT[2] | {"choices": [jars]}], Talks))
    d.guide("open-talk", talk="well")
    assert d.bram("choose", talk="well", choice="Take them").endswith("Healing Salve\xa0×\xa03 for Bram.")
    assert d.place.story.said[-1].gains == "+ Healing Salve\xa0×\xa03"


def test_the_guide_and_the_screen_get_the_words_that_began_a_fight(cast):
    taunt = {"label": "Taunt it", "outcome": {"words": "It howls.", "fight": True}}
    d = Delve(cast, talks=msgspec.convert([SCRIPT[3] | {"area": 1, "choices": [taunt]}], Talks))
    d.foes((5, 1))
    d.guide("open-talk", talk="ghoul")
    d.bram("choose", 1, 19, 19, talk="ghoul", choice="Taunt it")
    cast.guide.post("share-screen", on="1")
    cast.campaign.refresh_from_db()
    screen = cast.anonymous.client.get(reverse("screen", args=[cast.campaign.screen_token]))
    pages = (cast.guide.get("fight", d.place.fight), screen)
    assert ['aloud">It howls.' in each.text for each in pages] == [True, True]
