"""Facts after a cursor, through undo and redo."""

from api.v1.facts import fact_of
from rules.core.facts import Hurt
from rules.core.telling import Named
from tests.api.bots import done, problem, texts


def harm(cast, amount):
    return cast.guide.do("damage", target=cast.bram, amount=amount).entries[0].key


def test_a_cursor_gives_each_step_once_and_passes_over_secrets(cast, player, guide):
    cursor = player.reads("facts")["cursor"]
    for amount in (1, 2, 3):
        harm(cast, amount)
        secret = cast.guide.do("roll-dice", dice="d20", secret=True).entries[0].key
    first = player.reads("facts", after=cursor, limit=2)
    rest = player.reads("facts", after=first["cursor"])
    assert texts(first) + texts(rest) == [f"Bram takes {amount} damage." for amount in (1, 2, 3)]
    assert (first["more"], rest["more"]) == (True, False)
    assert player.reads("facts", after=rest["cursor"]) == rest | {"steps": []}
    assert texts(player.reads("facts", limit=1)) == texts(rest)
    assert "Bram" in texts(player.reads("facts", after="start", limit=1))[0]
    fact = rest["steps"][0]["facts"][0]
    assert (fact["kind"], fact["whom"]["id"], fact["effect"]["amount"]) == ("damage", cast.bram, 3)
    assert len(guide.reads("facts", after=cursor)["steps"]) == 6
    assert {problem(player.get("facts", after=each)) for each in (secret, "no")} == {(422, "stale", "after")}


def test_undo_and_redo_behind_the_cursor_are_told(cast, player, guide):
    step = harm(cast, 1)
    cursor = player.reads("facts")["cursor"]
    done(guide.take(guide.actions("undo")[0]))
    assert player.reads("facts", after=cursor)["undone"] == [step]
    done(guide.take(guide.actions("redo")[0]))
    before = player.reads("facts", after=cursor)
    assert before["undone"] == []
    cast.guide.do("roll-dice", dice="d20", secret=True)
    done(guide.take(guide.actions("undo")[0]))
    assert player.reads("facts", after=cursor) == before


def test_an_undone_reveal_is_secret_again_and_a_cursor_at_it_still_works(cast, player, guide, fight):
    cast.guide.do("add-foes", fight, tier="elite", role="protector", name="Lurker", hidden=True)
    step = done(guide.give("edit-foe", fight, foe=cast.foe(fight, "Lurker"), hidden=False))["steps"][0]["id"]
    cursor = player.reads("facts")["cursor"]
    done(guide.post(guide.url("undo", step)))
    assert player.reads("facts", after=cursor)["undone"] == [cursor] == [step]
    assert "Lurker" not in player.get("facts", after="start").text


def test_a_cursor_outlives_the_notice_that_a_redo_deletes(cast, player, guide):
    step = cast.guide.do("call-check", heroes=[cast.bram]).entries[0].key
    notice = done(guide.post(guide.url("undo", step)))["steps"][0]["id"]
    cursor = player.reads("facts")["cursor"]
    assert cursor.startswith(notice)
    done(guide.post(guide.url("redo", step)))
    harm(cast, 1)
    assert texts(player.reads("facts", after=cursor)) == ["Bram takes 1 damage."]


def test_a_fact_names_nobody_whom_its_sentence_leaves_out(cast):
    hurt = Hurt(who=Named("f", "Assassin", foe=True), whom=Named("h", "Bram"))
    fact = fact_of(*cast.campaign.rules.wording.lines([hurt]))
    assert (fact.text, fact.who, fact.whom.name) == ("Bram is hit.", None, "Bram")
