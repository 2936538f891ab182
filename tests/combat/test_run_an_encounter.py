from tests.tools.reading import answer, ok, questions, refusal, stored


def names(cast, fight):
    return [foe.name for foe in cast.scene(fight).foes.values()]


def test_a_template_is_scaled_to_the_party_and_leads_to_its_page(cast):
    response = cast.guide.send("prepare", template="heavy-assault", heroes=[cast.bram, cast.wren], map="on")
    encounter = cast.campaign.encounters.get()
    assert response["HX-Redirect"] == encounter.get_absolute_url()
    assert names(cast, encounter.key) == ["Standard 1", "Standard 2", "Elite 1", "Elite 2"]
    assert not encounter.combatants.filter(x=None).exists()
    assert "Elite 2" in ok(cast.guide.get("fight", encounter.key))


def test_initiative_sorts_the_heroes_into_phases(cast, dice):
    fight = cast.prepare()
    dice.extend([10, 10, 9])
    assert "initiative target at 11" in ok(cast.guide.send("start", fight=fight))
    assert [hero.phase for hero in cast.scene(fight).fighters()] == ["fast", "slow"]


def test_an_attack_is_logged_for_all_with_its_die_and_modifiers(cast, fight, dice):
    dice.append(12)
    ok(
        cast.owner.send(
            "act", fight=fight, by=cast.bram, ability="attack", target=cast.foe(fight, "Minion 1")
        )
    )
    while row := questions(cast).get(cast.bram):
        ok(answer(cast.owner, row))
    page = ok(cast.other.get("fight", fight))
    assert "Bram hits Minion 1" in page
    assert "12 +3 Might = 15 against 14" in page
    assert cast.scene(fight).foes[cast.foe(fight, "Minion 1")].status == "down"


def test_a_paused_fight_takes_no_turns_and_resumes_as_it_was(cast, fight):
    before = stored(cast)
    ok(cast.guide.send("pause", fight=fight))
    assert refusal(cast.owner.send("end-turn", fight=fight, by=cast.bram)) == "The fight is paused."
    ok(cast.guide.send("resume", fight=fight))
    assert stored(cast) == before


def test_a_hero_is_in_one_started_fight_until_withdrawn(cast, fight):
    cast.guide.do("pause", fight)
    second = cast.prepare(heroes=[cast.bram])
    assert refusal(cast.guide.send("start", fight=second, as_listed="True")) == (
        "Bram is still in “Light Skirmish”."
    )
    ok(cast.guide.send("remove", fight=fight, target=cast.bram))
    ok(cast.guide.send("start", fight=second, as_listed="True"))
    assert "Wren is still in" in refusal(cast.guide.send("join", fight=second, hero=cast.wren))


def test_the_sheet_and_the_fight_share_one_hp(cast, fight):
    ok(cast.owner.send("damage", target=cast.bram, amount=4))
    page = ok(cast.other.get("fight", fight))
    assert "19 / 23" in page
    assert "Bram takes 4 damage" in page


def test_numbers_are_never_reused(cast):
    fight = cast.start("apex-boss-fight")
    ok(cast.guide.send("damage", fight=fight, target=cast.foe(fight, "Minion 2"), amount=9))
    ok(cast.guide.send("add-foes", fight=fight, tier="minion", number=2))
    assert [name for name in names(cast, fight) if name != "Boss"] == [f"Minion {n}" for n in range(1, 8)]


def test_an_end_turn_from_the_round_before_is_refused(cast, fight):
    stamp = cast.scene(fight).fight.stamp
    for _ in range(2):
        cast.guide.do("damage", fight, target=cast.wren, amount=4)
        cast.guide.do("next-phase", fight)
    before = stored(cast)
    assert "moved on" in refusal(cast.other.send("end-turn", fight=fight, by=cast.wren, stamp=stamp))
    assert "moved on" in refusal(cast.guide.send("next-phase", fight=fight, stamp=stamp))
    assert stored(cast) == before
    page = ok(cast.other.get("fight", fight))
    assert "13 / 21" in page
    assert "Round 2" in page


def test_one_tap_sends_the_enemy_phase_and_a_second_tab_cannot_send_it_again(cast, fight):
    cast.guide.do("next-phase", fight)
    orders = cast.guide.sees("fight", fight, mode="orders")["view"].desk.proposal.json
    ok(cast.guide.send("enemy-phase", fight=fight, orders=orders))
    assert cast.campaign.waiting.count() == 6
    assert "acted since" in refusal(cast.guide.send("enemy-phase", fight=fight, orders=orders))


def test_a_fight_under_way_is_not_deleted(cast, fight):
    assert "End it first" in refusal(cast.guide.send("discard-fight", fight=fight))
    assert cast.guide.send("discard-fight", fight=cast.prepare())["HX-Redirect"] == cast.guide.url("fights")
    assert cast.campaign.encounters.get(deleted=None).key == fight


def test_an_encounter_is_not_discarded_from_under_its_open_question(cast):
    cast.guide.post("preferences", own_dice="on")
    fight = cast.prepare()
    ok(cast.guide.send("start", fight=fight))
    assert "answered or dropped" in refusal(cast.guide.send("discard-fight", fight=fight))


def test_a_fight_that_is_over_leads_to_the_next_once_that_has_started(cast, fight):
    cast.guide.do("finish", fight)
    following = cast.prepare(name="The ford")
    assert "The ford" not in cast.owner.get("fight", fight).text
    cast.guide.do("start", following, as_listed=True)
    assert "Next: The ford" in cast.owner.get("fight", fight).text
