from dataclasses import replace
from typing import Any

import msgspec
import pytest

from rules.core.genres import GENRES
from rules.easyplay.abilities.kinds import CATALOGUE, from_source
from rules.easyplay.fight import space
from rules.easyplay.foes.templates import TEMPLATES
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.builder import ARCHETYPES, BACKGROUNDS, DRIVES
from rules.easyplay.heroes.rests import RESTS
from rules.easyplay.names import NAMES
from rules.easyplay.state import Options, Scene, World
from rules.easyplay.views.reference import reference
from rules.replay.runner import opening
from rules.text.reference import Rule, Section, search


def sections(genre: str = "fantasy", **options: Any) -> list[Section]:
    return reference(Scene(options=Options(**options), world=World(), genre=genre))


def rules(found: list[Section]) -> list[Rule]:
    return [rule for section in found for rule in section.rules]


def page(found: list[Section]) -> str:
    return "\n".join(f"{rule.name} | {rule.facts} | {rule.text}" for rule in rules(found))


def entry(name: str, genre: str = "fantasy", **options: Any) -> Rule:
    return next(rule for rule in rules(sections(genre, **options)) if rule.name == name)


def names(query: str) -> list[str]:
    return [rule.name for rule in rules(search(sections(), query))]


def test_every_ability_appears() -> None:
    text = page(sections())
    for ability in CATALOGUE.values():
        assert ability.name in text
        if getattr(ability, "kind", "") != "effect":
            assert ability.text in text


def test_talents_are_listed_under_their_tier_with_their_cost() -> None:
    by_title = {section.title: section.rules for section in sections()}
    for talent in from_source("talent"):
        (rule,) = [each for each in by_title[f"Tier {talent.tier} talents"] if each.name == talent.name]
        assert rule.facts.startswith(talent.cost.text)


def test_every_record_has_an_entry() -> None:
    records: list[Any] = [*ARCHETYPES.values(), *TEMPLATES.values(), *TIERS.values()]
    wanted = {each.name for each in records} | {rest.label for rest in RESTS.values()}
    assert wanted <= {rule.name for rule in rules(sections())}


@pytest.mark.parametrize("genre", GENRES)
def test_names_follow_the_genre(genre: str) -> None:
    text = page(sections(genre))
    assert {each[genre] for each in NAMES.values()} <= {rule.name for rule in rules(sections(genre))}
    assert GENRES[genre].major_tags[0] in entry("Major Tag", genre).facts
    if genre != "fantasy":
        assert not [item.name for item in from_source("item") if item.name in text]


@pytest.mark.parametrize("threshold", [12, 14, 16])
def test_the_threshold_is_for_heroes_only(threshold: int) -> None:
    for name in ("Rolling", "Attack", "Evasion"):
        assert entry(name, threshold=threshold).facts.endswith(f"against {threshold}")
    assert entry("Morale", threshold=threshold).facts == "d20 against 14"
    assert "against 14" in entry("A foe’s check", threshold=threshold).text


def test_every_option_is_shown() -> None:
    usual = sections()[0]
    for field in msgspec.structs.fields(Options):
        other = not field.default if isinstance(field.default, bool) else 16
        changed: dict[str, Any] = {field.name: other}
        assert sections(**changed)[0] != usual


@pytest.mark.parametrize(
    ("name", "facts", "text"),
    [
        ("Greataxe", "Heavy Melee", "4 damage + Might, 1 pace, 2 hands."),
        ("Plate Mail", "Heavy Armor", "Evade +3, Speed −2. Needs Might 3."),
        ("Level 3", "20 XP", "+3 maximum HP, +1 maximum Force and a Tier 1 talent"),
        ("Elite", "Tier 3 · 25 HP · 6 damage · Speed 4", "Hard Target"),
        ("Levels 6–8", "Bracket, by the party’s level", "Boss: 85 HP, 7 damage."),
        ("Healing Salve", "d20: 1–2", "5 HP"),
        ("Hunter’s Tag", "d20: 19–20", "advantage"),
        (
            "Apex Boss Fight",
            "Template for 4 heroes",
            "5 Minions and 1 Boss. Reward: 2 Major Tags and 1 Enhancer.",
        ),
    ],
)
def test_numbers_are_the_books(name: str, facts: str, text: str) -> None:
    assert entry(name).facts == facts
    assert text in entry(name).text


def test_numbers_follow_the_records(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(TIERS, "boss", replace(TIERS["boss"], hp=60))
    monkeypatch.setitem(gear.WEAPONS, "ranged", replace(gear.WEAPONS["ranged"], reach=9))
    monkeypatch.setitem(stats.LEVELS, 3, replace(stats.LEVELS[3], hp=7))
    monkeypatch.setitem(TEMPLATES, "heavy-assault", replace(TEMPLATES["heavy-assault"], xp=11))
    monkeypatch.setitem(space.HAZARDS, "major", 13)
    assert "60 HP" in entry("Boss").facts
    assert "Boss: 75 HP" in entry("Levels 3–5").text
    assert "9 paces" in entry("Bow").text
    assert "+7 maximum HP" in entry("Level 3").text
    assert "11 for Heavy Assault" in entry("XP").text
    for name in ("Major hazard", "Major complication", "Escalation", "Crash damage"):
        assert "13 damage" in entry(name).text


def test_what_is_ours_stands_apart_from_the_book() -> None:
    origins = [{rule.origin for rule in section.rules} for section in sections()]
    assert all(len(each) == 1 for each in origins)
    assert list(dict.fromkeys(each.pop() for each in origins)) == ["option", "book", "ruling", "addition"]
    additions = page(sections()[-1:])
    assert all(row in additions for row in (*DRIVES, *BACKGROUNDS))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("prone", "Prone"),
        ("  PRÔNE? ", "Prone"),
        ("prowler's eye", "Prowler’s Eye"),
        ("prowlers eye", "Prowler’s Eye"),
        ("pinned-down", "Pinned Down"),
        ("stabilize", "Stabilise"),
        ("concuss", "Concussive Blow"),
        ("minions", "Minion"),
        ("level 3", "Level 3"),
        ("map swarming", "Swarming with no map"),
    ],
)
def test_search_puts_the_named_rule_first(query: str, first: str) -> None:
    assert names(query)[0] == first


@pytest.mark.parametrize(("british", "american"), [("armour", "armor"), ("manoeuvres", "maneuvers")])
def test_search_takes_either_spelling(british: str, american: str) -> None:
    assert names(british)
    assert set(names(british)) == set(names(american))
    assert names(british[:-2])


def test_search_matches_the_starts_of_words_and_whole_numbers() -> None:
    found = [
        Section("Rolls", [Rule("Overpower", "Disadvantage on 14."), Rule("Focus", "Advantage for 1 RP.")])
    ]
    for query in ("rp", "advantage", "1"):
        assert [rule.name for rule in rules(search(found, query))] == ["Focus"]


def test_search_with_no_words_or_no_match() -> None:
    assert search(sections(), " ") == sections()
    assert search(sections(), "prone xylophone") == []


@pytest.mark.parametrize(
    ("game", "dark"), [("easyplay", "4 paces"), ("quickstart", "20 ft"), ("intrepid", "4 squares")]
)
def test_every_game_has_our_rules_for_places_and_only_easy_play_its_checks(game: str, dark: str) -> None:
    state = opening({"system": game})
    found = rules(state.system.views.reference(state.scene()))
    ours = {rule.name: rule.text for rule in found if rule.origin == "addition"}
    assert dark in ours["The dark"]
    assert ("Locks" in ours, "Checks in a place" in ours) == (game == "easyplay", game != "easyplay")
