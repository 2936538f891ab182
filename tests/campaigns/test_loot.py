import random

import pytest

from library.archives import tables
from tests.tools.reading import assert_ledger_balances, ok, redo, refusal, stored, undo


def test_a_fight_ended_twice_leaves_one_tag_and_the_slower_claim_is_told_who_has_it(cast, fight):
    rewards = {"fight": fight, "major": 1, "names": "Salt Crown", "xp": 2}
    for _ in range(2):
        ok(cast.guide.send("finish", **rewards, key="sametwice"))
    assert "already ended" in refusal(cast.guide.send("finish", **rewards))
    tag = cast.campaign.tags.get()
    ok(cast.owner.send("give-major-tag", tag=tag.key, to=cast.bram))
    assert (
        refusal(cast.other.send("give-major-tag", tag=tag.key, to=cast.wren)) == "Too late: Bram has it now."
    )
    assert list(cast.campaign.tags.values_list("name", "holder__name")) == [("Salt Crown", "Bram")]
    assert cast.hero(cast.wren).xp == 2


def test_tags_are_awarded_claimed_given_and_spent_with_a_line_each(cast):
    ok(cast.guide.send("award-tags", kind="minor", amount=5))
    ok(cast.owner.send("give-minor-tags", amount=3, to=cast.bram))
    ok(cast.owner.send("give-minor-tags", amount=2, source=cast.bram, to=cast.wren))
    ok(cast.other.send("spend-minor", amount=1, source=cast.wren, buy="healing-salve", to=cast.wren))
    assert list(cast.campaign.ledger.order_by("id").values_list("amount", "source", "destination")) == [
        (5, "", "Stash"),
        (3, "Stash", "Bram"),
        (2, "Bram", "Wren"),
        (1, "Wren", ""),
    ]
    assert cast.hero(cast.wren).items[-1].kind == "healing-salve"
    assert "Spent Bought Healing Salve for Wren." in ok(cast.owner.get("loot"))


def test_nobody_overdraws_a_purse_or_dips_into_anothers(cast):
    cast.guide.do("award-tags", amount=1, to=cast.bram)
    cast.guide.do("award-tags", kind="major", to=cast.bram)
    before, major = stored(cast), cast.campaign.tags.get(kind="major").key
    too_many = cast.owner.send("spend-minor", source=cast.bram, buy="bribe", amount=2)
    assert refusal(too_many, "amount") == "Bram has 1 Minor Tag."
    assert refusal(cast.other.send("spend-minor", source=cast.bram, buy="bribe"), status=403)
    assert refusal(cast.other.send("give-minor-tags", source=cast.bram, to=cast.wren), status=403)
    assert refusal(cast.other.send("give-major-tag", tag=major, source=cast.bram, to=cast.wren), status=403)
    assert refusal(cast.other.send("spend-major", tag=major, buy="leverage"))
    assert stored(cast) == before


@pytest.mark.parametrize("command", ["spend-minor", "spend-major"])
def test_what_a_player_buys_from_the_stash_is_proposed_for_their_hero(cast, command):
    cast.guide.do("award-tags", kind="major")
    proposed = [
        each.get("command", command).context["form"]["to"].value() for each in (cast.owner, cast.guide)
    ]
    assert proposed == [cast.bram, ""]


def test_the_consumable_roll_reads_the_table(cast, dice):
    dice.append(20)
    assert "Hunter’s Tag for the party’s stash" in ok(cast.guide.send("roll-consumable"))
    assert cast.campaign.items.get(holder=None).kind == "hunters-tag"


def test_undo_and_redo_add_lines_and_remove_none(cast):
    cast.guide.do("award-tags", amount=2)
    ok(undo(cast))
    ok(redo(cast))
    reasons = cast.campaign.ledger.order_by("id").values_list("reason", flat=True)
    assert [reason.partition(" ")[0] for reason in reasons] == ["2", "Undone", "Redone"]


def test_the_ledger_always_sums_to_the_tags_held(cast):
    rng, places, guide = random.Random(1), ["", cast.bram, cast.wren], cast.guide
    guide.do("award-tags", amount=9)
    guide.do("award-tags", kind="major", amount=9)
    for _ in range(30):
        source, to, amount = rng.choice(places), rng.choice(places), rng.randint(1, 3)
        majors = cast.campaign.tags.filter(kind="major").order_by("id").values_list("key", "holder__key")
        major, holder = majors.first() or ("none", "")
        command, fields = rng.choice(
            [
                ("award-tags", {"kind": rng.choice(["minor", "minor", "major"])}),
                ("give-minor-tags", {}),
                ("give-major-tag", {"source": holder or ""}),
                ("spend-minor", {"buy": "bribe"}),
                ("spend-major", {"buy": "leverage"}),
                ("rest", {"kind": "sanctuary", "heroes": [cast.bram]}),
            ]
        )
        guide.send(command, **{"source": source, "to": to, "amount": amount, "tag": major} | fields)
        assert_ledger_balances(cast)
        if rng.random() < 0.4 and (lines := list(cast.campaign.ledger.order_by("-id")[:4])):
            entry = rng.choice(lines).entry
            for route in ("undo", "redo")[: rng.randint(1, 2)]:
                guide.post(route, entry.key)
                assert_ledger_balances(cast)
    assert {"Undone", "Redone", "Moved", "Traded"} <= {
        line.reason.partition(" ")[0] for line in cast.campaign.ledger.all()
    }


def test_the_ledger_tells_two_heroes_of_one_name_apart(cast):
    twin = cast.other.build("Bram", "warden")
    cast.guide.do("award-tags", amount=2, to=cast.bram)
    cast.owner.do("give-minor-tags", source=cast.bram, to=twin)
    lines = cast.campaign.ledger.order_by("id").values_list("source_key", "destination_key", "amount")
    assert list(lines) == [("", cast.bram, 2), (cast.bram, twin, 1)]


def test_the_ledger_says_who_spent_and_calls_an_undo_what_it_is(cast):
    guide, player = cast.guide.user, cast.owner.user
    cast.guide.do("award-tags")
    cast.owner.do("spend-minor", buy="bribe")
    for _ in range(2):
        ok(undo(cast))
    ok(redo(cast))
    award, bribe = (
        "1 Minor Tag for the party’s stash.",
        "1 Minor Tag from the party’s stash spent on a bribe.",
    )
    assert [row[4:] for row in list(tables.ledger(cast.campaign))[1:]] == [
        ("Awarded", "Stash", award, str(guide)),
        ("Stash", "Spent", bribe, str(player)),
        ("Refunded", "Stash", f"Undone by {guide}: {bribe}", str(guide)),
        ("Stash", "Taken back", f"Undone by {guide}: {award}", str(guide)),
        ("Awarded", "Stash", f"Redone by {guide}: {award}", str(guide)),
    ]
    page = ok(cast.other.get("loot"))
    assert f"Stash → Spent Bought a bribe. {player}," in page
    assert f"Stash → Taken back Undone. {guide}," in page
    assert award not in page
