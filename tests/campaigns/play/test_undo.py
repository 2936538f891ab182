from tests.rules.quickstart.squad import Squad
from tests.tools.reading import answer, last, ok, questions, redo, refusal, stored, strike, undo


def test_undoing_a_fall_restores_all_of_it(cast):
    cast.guide.do("damage", target=cast.wren, amount=18)
    ok(cast.guide.send("damage", target=cast.wren, amount=6))
    assert cast.hero(cast.wren).status == "dying"
    assert "Undone: Wren takes 6 damage" in ok(undo(cast))
    wren = cast.hero(cast.wren)
    assert (wren.hp, wren.status, wren.effects, wren.bleed) == (3, "up", [], 0)
    assert f"Undone by {cast.guide.user}" in ok(cast.other.get("history"))


def test_undo_and_redo_go_step_by_step_across_rounds(cast, fight):
    states = [stored(cast)]
    for _ in range(2):
        for command, fields in [
            ("damage", {"target": cast.bram, "amount": 4}),
            ("end-turn", {"by": cast.bram}),
            ("end-turn", {"by": cast.wren}),
            ("next-phase", {}),
        ]:
            cast.guide.do(command, fight, **fields)
            states.append(stored(cast))
    assert cast.scene(fight).fight.round == 3
    for state in states[-2::-1]:
        ok(undo(cast))
        assert stored(cast) == state
    for state in states[1:]:
        ok(redo(cast))
        assert stored(cast) == state


def test_an_earlier_step_is_undone_unless_a_later_one_depends_on_it(cast):
    [first] = cast.guide.do("damage", target=cast.bram, amount=4).entries
    [second] = cast.guide.do("damage", target=cast.bram, amount=6).entries
    cast.guide.do("damage", target=cast.wren, amount=1)
    assert "“Bram takes 6 damage.”" in refusal(undo(cast, first))
    ok(undo(cast, second))
    ok(undo(cast, first))
    assert (cast.hero(cast.bram).hp, cast.hero(cast.wren).hp) == (23, 20)


def test_a_double_tap_undoes_and_redoes_once(cast):
    cast.guide.do("damage", target=cast.bram, amount=4)
    [entry] = cast.guide.do("damage", target=cast.bram, amount=6).entries
    for route, hp in (("undo", 19), ("redo", 13)):
        ok(cast.guide.post(route, entry.key))
        assert refusal(cast.guide.post(route, entry.key))
        assert cast.hero(cast.bram).hp == hp


def test_a_new_command_clears_redo_but_a_refused_one_does_not(cast):
    [entry] = cast.guide.do("damage", target=cast.bram, amount=4).entries
    ok(undo(cast))
    assert refusal(cast.other.send("regain-point", hero=cast.wren, pool="rp"))
    assert cast.guide.sees("history")["undo"].again.key == entry.key
    ok(cast.other.send("spend-point", hero=cast.wren, pool="rp"))
    assert "no longer be redone" in refusal(cast.guide.post("redo", entry.key))


def test_follow_ups_go_with_their_step_whether_answered_or_waiting(cast, dice):
    before = stored(cast)
    [call] = cast.guide.do("call-check", heroes=[cast.bram, cast.wren]).entries
    dice.extend([20, 20])
    ok(answer(cast.owner, questions(cast)[cast.bram], "overpower"))
    while row := questions(cast).get(cast.bram):
        ok(answer(cast.owner, row))
    assert cast.hero(cast.bram).force == 5
    ok(undo(cast, call))
    assert (stored(cast), questions(cast)) == (before, {})


def test_a_waiting_command_goes_with_the_phase_that_it_relied_on(cast, fight):
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    ok(undo(cast))
    assert (cast.scene(fight).fight.phase, questions(cast)) == ("fast", {})


def test_a_redo_asks_the_withdrawn_questions_again(cast):
    fight = cast.start("apex-boss-fight")
    cast.guide.do("damage", fight, target=cast.foe(fight, "Boss"), amount=30)
    for _ in range(2):
        ok(undo(cast))
        assert questions(cast) == {}
        ok(redo(cast))
    assert "Minion 6 and Minion 7 join" in ok(answer(cast.guide, questions(cast)[None], "minions"))


def test_an_unrelated_question_outlasts_an_undo(cast, fight):
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    cast.guide.do("damage", fight, target=cast.wren, amount=1)
    ok(undo(cast))
    assert list(questions(cast)) == [cast.bram]


def test_one_undo_takes_back_a_step_that_also_ended_a_question(cast, fight):
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    before = stored(cast)
    cast.guide.do("remove", fight, target=cast.foe(fight, "Standard 1"))
    ok(undo(cast))
    assert stored(cast) == before


def test_a_player_takes_back_only_their_own_latest_step(cast):
    [older] = cast.owner.do("spend-point", hero=cast.bram, pool="force").entries
    [newer] = cast.owner.do("damage", target=cast.bram, amount=4).entries
    [others] = cast.other.do("damage", target=cast.wren, amount=4).entries
    for entry in (older, others):
        assert "only your own latest" in refusal(undo(cast, entry, cast.owner), status=403)
    ok(undo(cast, newer, cast.owner))
    assert cast.hero(cast.bram).hp == 23
    assert cast.owner.post("redo", newer.key).status_code == 403


def test_a_player_cannot_take_back_a_roll(cast, seeded):
    cast.owner.do("act", by=cast.bram, ability="check", choice="might")
    assert cast.owner.sees("history")["undo"].back is None
    assert refusal(undo(cast, by=cast.owner), status=403)


def test_a_player_cannot_take_back_a_ruling_that_their_attack_led_to(cast, dice):
    fight = cast.start()
    cast.guide.do("damage", fight, target=cast.foe(fight, "Minion 1"), amount=9)
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Minion 2")))
    while row := questions(cast).get(cast.bram):
        ok(answer(cast.owner, row))
    ok(answer(cast.guide, questions(cast)[None], "hold"))
    assert refusal(undo(cast, by=cast.owner), status=403)


def test_a_player_cannot_change_a_hero_that_is_no_longer_theirs_by_undoing(cast):
    cast.guide.post("hand-over", cast.wren, player=cast.owner.membership.pk)
    assert refusal(undo(cast, by=cast.other), status=403)
    assert cast.hero(cast.wren).name == "Wren"


def test_a_hero_is_unmade_and_comes_back_with_gear_and_player(cast):
    before = stored(cast)
    assert undo(cast, by=cast.other)["HX-Redirect"] == cast.campaign.get_absolute_url()
    assert cast.other.get("hero", cast.wren).status_code == 404
    assert set(cast.campaign.items.values_list("holder__name", flat=True)) == {"Bram"}
    ok(redo(cast))
    assert stored(cast) == before


def test_a_claimed_hero_is_unmade_and_comes_back_to_its_player(cast):
    cast.owner.post("claim", cast.guide.build("Pike", "warden"))
    before = stored(cast)
    undo(cast)
    ok(redo(cast))
    assert stored(cast) == before


def test_a_hero_is_not_unmade_from_under_what_refers_to_it(cast):
    making = last(cast)
    for command, fields, named in [
        ("award-tags", {"to": cast.wren}, "Minor Tag for Wren"),
        ("prepare", {"heroes": [cast.wren], "name": "Ambush"}, "Ambush is prepared"),
        ("set-vehicle", {"name": "Cart", "occupants": [cast.wren]}, "Cart"),
    ]:
        cast.guide.do(command, **fields)
        assert named in refusal(undo(cast, making))
        undo(cast)


def test_unmaking_a_hero_withdraws_its_questions(cast):
    making = last(cast)
    cast.guide.do("call-check", heroes=[cast.wren])
    undo(cast, making)
    assert (list(cast.scene().heroes), questions(cast)) == ([cast.bram], {})


def test_preparing_and_discarding_an_encounter_are_undone_and_redone(cast):
    without, fight = stored(cast), cast.prepare(map=True)
    prepared = stored(cast)
    assert undo(cast)["HX-Redirect"] == cast.campaign.get_absolute_url()
    assert stored(cast) == without
    ok(redo(cast))
    assert stored(cast) == prepared
    cast.guide.do("discard-fight", fight)
    ok(undo(cast))
    assert stored(cast) == prepared


def test_a_fight_is_not_reopened_while_its_hero_is_in_another(cast, fight):
    [ending] = cast.guide.do("finish", fight, minor=2).entries
    cast.start(name="The Ford", heroes=[cast.bram])
    before = stored(cast)
    assert "The Ford" in refusal(undo(cast, ending))
    assert stored(cast) == before
    ok(undo(cast))
    ok(undo(cast, ending))
    assert (cast.scene(fight).fight.status, cast.campaign.tags.count()) == ("running", 0)


def test_the_history_pages_back_through_every_step(cast, monkeypatch):
    monkeypatch.setattr("campaigns.play.history.PAGE_LENGTH", 3)
    for _ in range(3):
        cast.guide.do("award-tags")
    first = cast.owner.sees("history")
    second = cast.owner.sees("history", before=first["older"])
    shown = [step.key for step in first["log"] + second["log"]]
    assert (shown, second["older"]) == ([each.key for each in cast.campaign.entries.order_by("-id")], None)


def test_xp_is_not_undone_from_under_the_level_that_it_paid_for(cast):
    award = cast.guide.do("award-xp", amount=10, heroes=[cast.bram]).entries[0]
    level = cast.owner.do("level-up", hero=cast.bram, attribute="might", talent="forage").entries[0]
    assert "Bram reaches level 2" in cast.guide.post("undo", award.key).json()["errors"]["__all__"][0]
    cast.guide.do("award-xp", amount=1, heroes=[cast.bram])
    assert cast.guide.post("undo", level.key).status_code == 200
    assert (cast.hero(cast.bram).level, cast.hero(cast.bram).xp) == (1, 11)


def test_the_guides_undo_takes_back_a_half_finished_action_before_any_earlier_step(cast, fight, dice):
    cast.owner.do("damage", target=cast.bram, amount=1)
    dice.append(15)
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=cast.foe(fight, "Standard 1")))
    guides, players = (undo_of(person, "fight", fight) for person in (cast.guide, cast.owner))
    assert (guides.back.key, players.back) == (questions(cast)[cast.bram].key, None)


def test_an_undo_is_named_for_the_step_and_not_for_its_side_effect(cast, fight):
    cast.guide.do("set-effect", target=cast.bram, effect="dazed", on=True)
    for _ in range(3):
        cast.guide.do("next-phase", fight)
    assert last(cast).told[0].text == "Bram is no longer Dazed."
    assert ok(undo(cast)) == "Undone: Round 2: Enemy Phase."


def test_a_player_is_offered_no_undo_that_a_later_step_blocks(cast):
    [own] = cast.owner.do("damage", target=cast.bram, amount=4).entries
    cast.guide.do("damage", target=cast.wren, amount=1)
    assert cast.owner.sees("history")["undo"].back.key == own.key
    cast.guide.do("damage", target=cast.bram, amount=1)
    assert cast.owner.sees("history")["undo"].back is None


def test_a_player_is_offered_no_undo_from_an_earlier_phase_or_from_outside_the_fight(cast, fight):
    def offered(route="fight", key=fight):
        return getattr(undo_of(cast.owner, route, key).back, "text", "")

    assert offered() == ""  # not "Bram the Breaker joins the party."
    ok(cast.owner.send("end-turn", by=cast.bram, stamp="1-fast"))
    assert offered() == offered("hero", cast.bram) == "Bram’s turn ends."
    ok(cast.other.send("end-turn", by=cast.wren, stamp="1-fast"))
    assert offered() == offered("hero", cast.bram) == ""
    cast.guide.do("finish", fight)
    assert offered() == offered("hero", cast.bram) == ""


def test_a_new_heros_sheet_has_no_arrow_that_would_unmake_it(cast):
    assert 'title="Undo: ' not in cast.owner.get("hero", cast.bram).text
    assert 'title="Undo: Bram the Breaker joins the party."' in cast.owner.get("party").text


def test_a_player_takes_back_the_end_of_a_turn_unless_the_next_has_rolled(db, dice):
    cast = Squad()
    fight = cast.start()
    ok(undo(cast, cast.owner.do("end-turn", fight, by=cast.bram).entries[0], by=cast.owner))
    wren = cast.campaign.characters.get(key=cast.wren)
    wren.state["mutations"] = ["bone-fists", "bone-spikes"]
    wren.save()
    dice.append(20)  # Wren's stability roll
    ending = cast.owner.do("end-turn", fight, by=cast.bram).entries[0]
    assert "Dice were rolled" in refusal(undo(cast, ending, by=cast.owner), status=403)


def undo_of(person, *page):
    values = person.sees(*page)
    return values["undo"] if "undo" in values else values["own_undo"]
