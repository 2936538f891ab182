"""A bare stage on which an ability can be tried: a hero, a friend and two foes, with no map.

A figure comes to it as a sketch, which leaves out such things as its square, HP and points: they change all
the time, but not what an ability does. The stage is built from sketches alone, so whatever is learnt there
holds for any figures with the same sketches, in any fight and in any process.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import structs

from rules.easyplay.abilities.kinds import standing_of
from rules.easyplay.abilities.situations import Evasion, FightEnd
from rules.easyplay.fight import space
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOLS, Effect, Fight, Figure, Foe, Hero, OwnNumbers, Scene, TierKey, Turn

Sketch = bytes
HEADROOM = 900  # HP, so that no damage or healing is cut short
FOE, OTHER, EXTRA = "/foe", "/other", "/extra"  # no real id holds a slash

_encode = msgspec.msgpack.Encoder().encode
_read_hero = msgspec.msgpack.Decoder(Hero).decode
_read_foe = msgspec.msgpack.Decoder(
    tuple[TierKey, str, int, OwnNumbers | None, dict[str, int], bool, list[Effect]]
).decode
_read_cast = msgspec.msgpack.Decoder(tuple[list[Hero], Foe, Foe]).decode
_BLANK: dict[str, Any] = dict.fromkeys(("hp", "bleed", *POOLS), 0)
_BLANK |= {"at": None, "turn": Turn(), "phase": "fast", "notes": "", "scars": [], "homebrew": {}}
_BLANK |= dict.fromkeys(("drive", "background", "portrait", "place", "follows"), "")
_BLANK |= {"name": "Hero", "xp": 0, "breathers": 0, "spot": None}
_DEFENCE = frozenset({Evasion, FightEnd})


def _effects(effects: list[Effect]) -> list[Effect]:
    return effects and [
        Effect(
            key=e.key, source=e.source if standing_of(e.key).stacks else None, amount=e.amount, until=e.until
        )
        for e in effects
    ]


def sketch_hero(scene: Scene, hero: Hero) -> Sketch:
    cover = space.in_cover(scene, hero)
    return _encode(structs.replace(hero, cover=cover, effects=_effects(hero.effects), **_BLANK))


def sketch_attacker(hero: Hero) -> Sketch:
    """Without what only matters to the hero's defence, so that less has to be rehearsed anew."""
    effects = [each for each in hero.effects if not _DEFENCE.issuperset(standing_of(each.key).hooks)]
    return _encode(structs.replace(hero, cover=False, effects=_effects(effects), **_BLANK))


def altered(sketch: Sketch, *more_effects: str, **fields: object) -> Sketch:
    """A hero's sketch, with those changes."""
    hero = structs.replace(_read_hero(sketch), **fields)
    hero.effects = [*hero.effects, *(Effect(key=key) for key in more_effects)]
    return _encode(hero)


def sketch_foe(scene: Scene, foe: Foe) -> Sketch:
    cover, effects = space.in_cover(scene, foe), foe.effects and _effects(foe.effects)
    return _encode((foe.tier, foe.role, foe.level, foe.own, foe.corrections, cover, effects))


# Stands in where no foe is in sight.
NOBODY: Sketch = _encode(("standard", "", 1, None, {}, False, []))


def foe_of(sketch: Sketch) -> Foe:
    foe = Foe(id=FOE, name="Foe", hp=0, tier="standard", escalated=True)
    foe.tier, foe.role, foe.level, foe.own, foe.corrections, foe.cover, foe.effects = _read_foe(sketch)
    return foe


def hero_of(campaign: Scene, sketch: Sketch) -> Hero:
    return structs.replace(_read_hero(sketch), homebrew=campaign.homebrew)


@dataclass
class Stage:
    scene: Scene
    hero: Hero
    friend: Hero  # the hero, unless another was given
    extra: Hero  # like the hero, but under no effect
    foe: Foe
    other: Foe
    foe_hp: int  # its real maximum


def _with_headroom(figure: Figure) -> None:
    figure.corrections = figure.corrections | {"max_hp": figure.corrections.get("max_hp", 0) + HEADROOM}
    figure.hp = stats.max_hp(figure).total // (2 if isinstance(figure, Hero) else 1) * figure.up


def builder(campaign: Scene, hero: Sketch, foe: Sketch, friend: Sketch | None = None) -> Callable[[], Stage]:
    """Sets the same stage at each call. It is the hero's turn, with points for anything.

    `campaign` gives the house rules and homebrew.
    """
    actor, target = hero_of(campaign, hero), foe_of(foe)
    extra, other = copy.copy(actor), copy.copy(target)
    extra.id, extra.effects, extra.cover = EXTRA, [], False
    other.id, other.effects, other.role = OTHER, [], ""
    party = [actor, hero_of(campaign, friend), extra] if friend else [actor, extra]
    foe_hp = stats.max_hp(target).total
    figures: list[Figure] = [*party, target, other]
    for figure in figures:
        _with_headroom(figure)
    for pool in POOLS:
        setattr(actor, pool, stats.max_pool(actor, pool).total)
    actor.turn = Turn(open=True, actions=1)
    cast = _encode(([structs.replace(each, homebrew={}) for each in party], target, other))

    def build() -> Stage:
        heroes, first, second = _read_cast(cast)
        for each in heroes:
            each.homebrew = campaign.homebrew
        scene = replace(
            campaign,
            heroes={each.id: each for each in heroes},
            party=[each.id for each in heroes],
            foes={FOE: first, OTHER: second},
            fight=Fight(id="stage", name="Stage", status="running", round=1, phase="fast"),
        )
        return Stage(scene, heroes[0], heroes[-2], heroes[-1], first, second, foe_hp)

    return build
