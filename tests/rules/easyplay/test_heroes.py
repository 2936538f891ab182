"""Between fights: the builder, levels, rests, loot and gear."""

import pytest

from rules.core.commands import GUIDE, Sender
from rules.core.genres import GENRES
from rules.core.records import plain
from rules.core.refusal import Forbidden, Refusal
from rules.easyplay.heroes import builder
from rules.easyplay.heroes.inventory import AddItem, Carry, item_kinds
from rules.easyplay.heroes.levels import LevelUp
from rules.easyplay.heroes.rests import Rest
from rules.easyplay.names import book_name
from rules.easyplay.views.sheet import SheetBuilder
from rules.heroes.items import GiveItem
from tests.rules.easyplay.battles import Battle, hero, pins

ADA = Sender(guide=False, heroes=frozenset({"ada"}))


def calm(**parts):
    return Battle(start=False, **parts)


def built(archetype, **picks):
    b = calm(ada=None).do(
        "create-hero", name="Ada", **builder.propose({"archetype": archetype}, "archetype", min) | picks
    )
    return next(iter(b.scene.heroes.values())), b.log


@pins(1)
@pytest.mark.parametrize(("field", "table"), [("drive", builder.DRIVES), ("background", builder.BACKGROUNDS)])
def test_drives_and_backgrounds_are_rolled_on_a_d8_or_typed(field, table):
    assert len(set(table)) == 8
    assert builder.propose({}, f"roll-{field}", lambda sides: sides)[field] == table[7]
    assert getattr(built("warden", **{field: "My own"})[0], field) == "My own"


@pins(2, 3)
@pytest.mark.parametrize(
    ("archetype", "passive", "kit"),
    [
        ("warden", "vanguard-guard", "heavy-armor light-melee shield"),
        ("breaker", "breacher", "heavy-melee medium-armor tool"),
        ("prowler", "twin-fangs", "light-armor light-melee light-melee thrown"),
        ("marksman", "aimed-shot", "light-armor light-melee ranged"),
        ("saboteur", "saboteur", "explosives light-armor light-melee"),
        ("survivalist", "combat-medic", "light-armor medical-gear thrown"),
    ],
)
def test_an_archetype_gives_a_passive_and_a_kit_that_fits(archetype, passive, kit):
    made, _ = built(archetype)
    assert (made.passive, sorted(item.kind for item in made.items if item.ready)) == (passive, kit.split())
    assert (made.might + made.agility + made.will, len(made.talents), made.hp) == (5, 1, 20 + made.might)
    assert (made.force, made.reflex, made.rp) == (2 * made.might, 2 * made.agility, 2 * made.will)


@pins(3)
@pytest.mark.parametrize(("spread", "armor"), [("2-2-1", "medium-armor"), ("1-1-3", "light-armor")])
def test_a_weaker_hero_gets_the_heaviest_armour_that_fits_and_is_told(spread, armor):
    made, log = built("warden", spread=spread)
    assert [item.kind for item in made.items if "armor" in item.kind] == [armor]
    assert "needs Might 3" in log


@pins(2)
@pytest.mark.parametrize(
    ("pick", "words"),
    [({"talent": "heave"}, "Tier 1"), ({"spread": "4-1-1"}, "2 points"), ({"passive": ""}, "passive")],
)
def test_the_builder_refuses(pick, words):
    calm().refuses(
        words,
        "create-hero",
        **{"name": "Bo", "passive": "breacher", "spread": "3-1-1", "talent": "cleave"} | pick,
    )


def test_ready_made_heroes_differ():
    b = calm(ada=None)
    for _ in range(6):
        fields = plain(builder.ready_hero(b.scene, lambda sides: 1))
        b.do(fields.pop("do"), **fields)
    heroes = b.scene.heroes.values()
    assert len({each.archetype for each in heroes}) == len({each.name for each in heroes}) == 6


@pins(4, 5)
def test_eight_levels():
    b = calm(ada=hero("cleave", might=1, agility=1, will=3, xp=70, hp=10, force=0, reflex=0, rp=0))
    for attribute, too_high, talent, gains in [
        ("might", "heave", "forage", (11, 2, 0, 0)),
        ("", "heave", "backstab", (14, 3, 0, 0)),
        ("will", "perfect-aim", "heave", (14, 3, 0, 2)),
        ("", "perfect-aim", "drive-back", (14, 3, 1, 2)),
        ("agility", "perfect-aim", "hamstring", (14, 3, 3, 2)),
        ("", "flight", "perfect-aim", (14, 3, 3, 3)),
        ("", "flight", "lethal-strike", (14, 3, 3, 3)),
    ]:
        b.refuses("or lower", "level-up", "ada", attribute=attribute, talent=too_high)
        b.refuses("already", "level-up", "ada", attribute=attribute, talent="cleave")
        ada = b.do("level-up", "ada", attribute=attribute, talent=talent).ada
        assert (ada.hp, ada.force, ada.reflex, ada.rp) == gains
    assert b.refuses("the last", "level-up", "ada", talent="rig-trap").ada.xp == 70


def test_a_level_needs_xp_calm_and_room_under_the_cap():
    b = calm(ada=hero(xp=9)).refuses("takes 10 XP", "level-up", "ada", attribute="might", talent="cleave")
    b.do("award-xp", amount=1, heroes=["ada"]).refuses(
        "above +4", "level-up", "ada", attribute="will", talent="cleave"
    )
    b.do("start", as_listed=True).do("pause").refuses(
        "in a fight", "level-up", "ada", attribute="might", talent="cleave"
    )


@pins(4)
def test_a_talent_beyond_the_pool_is_allowed_with_a_warning():
    b = calm(ada=hero(might=1, level=6, xp=60, gear=["light-melee", "ranged"]))
    choices = {each.value: each for each in LevelUp.hints(b.scene, GUIDE, {"hero": "ada"})["talent"].choices}
    assert (bool(choices["lethal-strike"].warning), choices["perfect-aim"].warning) == (True, "")
    assert b.do("level-up", "ada", talent="lethal-strike").ada.talents == ["lethal-strike"]


def test_levels_can_be_taken_back():
    b = calm(bram=hero("cleave", agility=1, will=1, xp=20, gear=["tool"] * 7))
    b.do("level-up", "bram", attribute="might", talent="forage").do(
        "add-item", holder="bram", kind="explosives"
    )
    b.do("level-up", "bram", talent="drive-back").do("level-down", hero="bram").do("level-down", hero="bram")
    bram = b.refuses("level 1", "level-down", hero="bram").bram
    assert (bram.hp, bram.max_hp, bram.force, bram.max_force, bram.slots) == (23, 23, 6, 6, 7)
    assert (bram.talents, bram.xp) == (["cleave"], 20)
    scene = b.scene
    assert [view.overloads for view in SheetBuilder(scene, scene.hero("bram")).slotted] == [False] * 7 + [
        True
    ]


@pins(48)
@pytest.mark.parametrize(
    ("kind", "after", "conditions", "breathers"),
    [
        ("breather", (7, 3, 2, 8), ["grappled"], 1),
        ("rough-sleep", (12, 6, 4, 8), ["grappled"], 0),
        ("sanctuary", (23, 6, 4, 8), [], 0),
    ],
)
def test_the_three_rests(kind, after, conditions, breathers):
    b = calm(ada=hero(hp=1, force=0, reflex=0, conditions=["grappled"]), stash=1).do("rest", choice=kind)
    assert ((b.ada.hp, b.ada.force, b.ada.reflex, b.ada.rp), b.ada.conditions) == (after, conditions)
    assert b.scene.hero("ada").breathers == breathers
    assert f"Reflex +{b.ada.reflex}." in b.log  # RP was full, and goes unsaid


@pins(48)
def test_who_may_rest():
    Battle().refuses("in a fight", "rest", choice="breather")
    rest = Rest(heroes=("ada",))
    with pytest.raises(Refusal, match="dying"):
        rest.check(calm(ada=hero(hp=0)).scene)
    rest.authorize(calm().scene, ADA)
    with pytest.raises(Forbidden):
        rest.authorize(calm(options={"players_rest": False}).scene, ADA)


@pins(49)
def test_a_sanctuary_is_paid_for_by_all_or_by_none():
    party = {"ada": hero(minor_tags=2), "bo": hero(), "cy": hero()}
    calm(**party, stash=1).refuses("cannot pay", "rest", choice="sanctuary")
    b = calm(**party, stash=3).do("rest", choice="sanctuary")
    assert (b.ada.minor_tags, b.stash) == (1, 1)


@pins(52)
def test_every_genre_names_every_item():
    assert len(GENRES) == 7
    assert all(book_name(genre, kind) for genre in GENRES for kind in item_kinds())
    names = [book_name(genre, "healing-salve") for genre in ("fantasy", "cyberpunk", "sci-fi", "post-apoc")]
    assert (names, book_name("modern", "shield")) == (
        ["Healing Salve", "Hypo-Med", "Hypo-Med", "Bandages"],
        "Riot Shield",
    )


def test_tags_move_and_the_slower_claim_is_told_who_won():
    b = calm(bo=hero(), stash=2).refuses("has 2", "give-minor-tags", amount=3, to="ada")
    assert (b.do("give-minor-tags", to="ada").ada.minor_tags, b.stash) == (1, 1)
    (tag,) = (
        key for key, each in b.do("award-tags", kind="major").scene.tags.items() if each.kind == "major"
    )
    b.do("name-tag", tag=tag, name="Ruby").do("give-major-tag", tag=tag, to="ada")
    kept = b.refuses("ada has it", "give-major-tag", tag=tag, to="bo").scene.tags[tag]
    assert (kept.name, kept.holder) == ("Ruby", "ada")


def test_what_tags_buy():
    b = calm(ada=hero(gear=[]), stash=3).refuses("not for sale", "spend-minor", buy="ranged", to="ada")
    b.do("spend-minor", buy="fire-oil", amount=2, to="ada").do("spend-minor", buy="bribe")
    b.refuses("has 0", "spend-minor", buy="bribe").do("award-tags", kind="major")
    (tag,) = b.scene.tags
    b.do("spend-major", tag=tag, buy="ranged", to="ada").refuses(
        "spent", "spend-major", tag=tag, buy="leverage"
    )
    assert b.ada.gear == ["fire-oil", "fire-oil", "ranged"]


@pins(7, 47)
def test_a_new_item_takes_a_free_slot_or_goes_in_the_backpack():
    b = calm(ada=hero(might=1, gear=["tool", "explosives", "medical-gear", "light-armor"]))
    b.do("add-item", holder="ada", kind="heavy-armor").do("roll-consumable", 1, to="ada").do(
        "roll-consumable", 20, to="ada"
    )
    assert (b.ada.gear[4:], b.ada.backpack) == (["healing-salve"], ["heavy-armor", "hunters-tag"])
    b.refuses("needs Might 3", "carry", hero="ada", item=b.scene.hero("ada").items[4].id, ready=True)


def test_items_are_stowed_renamed_given_and_discarded():
    b = (
        calm(bo=hero(gear=[]))
        .do("carry", hero="ada", item="ada-0")
        .do("edit-item", item="ada-0", source="ada", name="Fang")
    )
    b.do("give-item", item="ada-0", source="ada", to="bo").refuses(
        "bo has it", "give-item", item="ada-0", source="ada"
    )
    assert [(item.name, item.ready) for item in b.scene.hero("bo").items] == [("Fang", True)]
    assert b.do("discard-item", item="ada-0", source="bo").bo.gear == []


@pytest.mark.parametrize(
    "command",
    [
        Carry(hero="ada", item="ada-0"),
        GiveItem(item="ada-0", source="ada"),
        AddItem(holder="ada", kind="ranged"),
    ],
    ids=lambda command: command.key(),
)
def test_a_player_cannot_dodge_an_action_or_a_price_on_the_sheet(command):
    command.authorize(Battle().scene, GUIDE)
    with pytest.raises(Refusal):
        command.authorize(Battle().scene, ADA)


def test_points_and_hp_by_hand_stay_in_range():
    b = calm(ada=hero(force=1, hp=20)).do("spend-point", hero="ada", pool="force")
    b.refuses("has 0", "spend-point", hero="ada", pool="force").refuses(
        "full", "regain-point", hero="ada", pool="rp"
    )
    b.do("regain-point", hero="ada", pool="force").do("heal", target="ada", amount=9)
    assert (b.ada.force, b.ada.hp) == (1, 23)


def test_a_renamed_hero_and_talent_appear_in_the_log():
    b = calm(ada=hero("forage")).do("edit-hero", hero="ada", name="Zoë")
    assert (
        "Zoë uses Scrounge"
        in b.do("name-talent", hero="ada", talent="forage", name="Scrounge").do("forage", "ada").log
    )
