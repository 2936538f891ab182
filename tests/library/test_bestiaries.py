"""The bestiaries that ship."""

import json
from collections import defaultdict
from functools import cache

import msgspec
import pytest

from rules.core.genres import GENRES
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.homebrew.workshop import OwnFoe
from tests import ROOT

each_genre = pytest.mark.parametrize("genre", GENRES)


@cache
def bestiary(genre):
    text = (ROOT / "library" / "shipped" / f"bestiary-{genre}" / "foes.json").read_text(encoding="utf-8")
    return [msgspec.convert(entry, OwnFoe) for entry in json.loads(text).values()]


@each_genre
def test_a_bestiary_covers_every_tier_and_role(genre):
    foes = bestiary(genre)
    assert len({foe.name for foe in foes}) == len(foes) >= 12
    assert ({foe.tier for foe in foes}, {foe.role for foe in foes} - {""}) == (set(TIERS), set(ROLES))
    for foe in foes:
        foe.validate()
        assert all((foe.emblem, foe.description, foe.tactics)), foe.name
        assert foe.powers or foe.tier in ("minion", "standard"), foe.name


@each_genre
def test_each_faction_can_hold_a_site_alone(genre):
    factions = defaultdict(list)
    for foe in bestiary(genre):
        factions[foe.faction].append(foe)
    assert (len(factions), "" in factions) == (3, False)
    for foes in factions.values():
        assert {foe.tier for foe in foes} == set(TIERS)
        summoned = {power.summoned for foe in foes for power in foe.powers if power.summons}
        assert summoned <= {foe.name for foe in foes if foe.tier == "minion"}
