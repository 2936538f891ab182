import pytest

from tests.tools.reading import configure, ok, refusal, stored


def vitals(cast):
    scene = cast.scene()
    return {hero.name: cast.campaign.rules.views.vitals(scene, hero) for hero in scene.heroes.values()}


def preview_then_do(cast, person, command, **fields):
    """Checks that the preview stores nothing, and lists just what the act then changes."""
    rows, entries, before = stored(cast), cast.campaign.entries.count(), vitals(cast)
    preview = person.get("command", command, redraw=1, **fields).context["preview"]
    assert (stored(cast), cast.campaign.entries.count()) == (rows, entries)
    ok(person.send(command, **fields))
    changed = {
        (name, what, before[name][what], now)
        for name, after in vitals(cast).items()
        for what, now in after.items()
        if now != before[name][what]
    }
    assert changed
    assert {(hero.name, *row) for hero in preview.heroes for row in hero.rows} == changed


def test_a_level_and_taking_it_back_do_what_their_previews_show(cast):
    cast.guide.do("award-xp", amount=10, heroes=[cast.bram])
    preview_then_do(cast, cast.owner, "level-up", hero=cast.bram, attribute="might", talent="backstab")
    preview_then_do(cast, cast.owner, "level-down", hero=cast.bram)
    assert cast.hero(cast.bram).level == 1


def test_levels_taken_back_leave_the_xp_and_flag_the_eighth_item(cast):
    cast.guide.do("award-xp", amount=20, heroes=[cast.bram])
    ok(cast.owner.send("level-up", hero=cast.bram, level=1, attribute="might", talent="backstab"))
    for number in range(4, 9):
        cast.guide.do("add-item", holder=cast.bram, kind="tool", name=f"Item {number}")
    ok(cast.owner.send("level-up", hero=cast.bram, level=2, talent="concussive-blow"))
    for level in (3, 2):
        ok(cast.owner.send("level-down", hero=cast.bram, level=level))
    response = cast.owner.get("hero", cast.bram)
    sheet, hero = response.context["sheet"], cast.hero(cast.bram)
    assert (hero.hp, hero.force, sheet.slots.total, hero.talents, hero.xp) == (23, 6, 7, ["cleave"], 20)
    assert [view.name for view in sheet.slotted if view.overloads] == ["Item 8"]
    assert "overload" in ok(response).lower()


def test_a_second_tab_takes_no_second_level(cast):
    cast.guide.do("award-xp", amount=20, heroes=[cast.bram])
    ok(cast.owner.send("level-up", hero=cast.bram, level=1, attribute="might", talent="backstab"))
    stale = cast.owner.send("level-up", hero=cast.bram, level=1, talent="concussive-blow")
    assert "level 2 by now" in refusal(stale)


def test_a_level_names_the_xp_that_it_takes(cast):
    assert "takes 10 XP, and Bram has 0" in refusal(cast.owner.send("level-up", hero=cast.bram))


@pytest.mark.parametrize(("kind", "hp"), [("breather", 9), ("rough-sleep", 14), ("sanctuary", 23)])
def test_a_rest_does_what_its_preview_shows(cast, kind, hp):
    cast.guide.do("damage", target=cast.bram, amount=20)
    cast.guide.do("spend-point", hero=cast.wren, pool="rp")
    cast.guide.do("award-tags", amount=2)
    preview_then_do(cast, cast.guide, "rest", kind=kind, heroes=[cast.bram, cast.wren])
    assert cast.hero(cast.bram).hp == hp
    assert cast.campaign.tags.count() == (0 if kind == "sanctuary" else 2)


def test_the_rest_form_opens_with_a_preview_of_its_own_picks(cast):
    cast.owner.do("damage", target=cast.bram, amount=20)
    assert "3 / 23 → 9 / 23" in ok(cast.owner.get("command", "rest"))


def test_a_rest_that_cannot_be_paid_for_says_so_beforehand(cast):
    rest = {"kind": "sanctuary", "heroes": [cast.bram]}
    assert "Bram cannot pay" in ok(cast.owner.get("command", "rest", **rest))
    assert "Bram cannot pay" in refusal(cast.owner.send("rest", **rest), "kind")


def test_a_double_tap_is_one_rest_and_the_log_gives_what_was_gained(cast):
    cast.owner.do("damage", target=cast.bram, amount=20)
    for _ in range(2):
        ok(cast.owner.send("rest", heroes=[cast.bram], kind="breather", key="tappedtwice"))
    assert ok(cast.owner.get("history")).count(": HP +6.") == 1
    assert cast.hero(cast.bram).hp == 9


def test_the_guide_can_keep_rests_from_the_players(cast):
    configure(cast, options={"players_rest": False})
    assert "only the Guide" in refusal(cast.owner.send("rest", heroes=[cast.bram]))


def test_a_paused_fight_still_bars_rests_and_levels(cast, fight):
    cast.guide.do("award-xp", amount=10, heroes=[cast.bram])
    cast.guide.do("pause", fight)
    assert "Bram is in a fight" in refusal(cast.owner.send("rest", heroes=[cast.bram]))
    assert "Bram is in a fight" in refusal(cast.owner.send("level-up", hero=cast.bram))


def test_a_talent_warns_if_the_hero_carries_no_weapon_for_it(cast):
    def warned(form):
        return {card.value for card in form.fields["talent"].cards if "carry nothing" in card.warning}

    cast.guide.do("award-xp", heroes=[cast.bram], amount=10)
    form = cast.owner.get("command", "level-up", hero=cast.bram).context["form"]
    assert warned(form) == {"backstab"}
    assert (form["attribute"].value(), "From +3 to +4." in str(form["attribute"])) == ("might", True)
    assert warned(cast.owner.get("build").context["form"]) == {"cleave", "drive-back"}  # a Warden
