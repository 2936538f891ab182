"""A bare stage on which an ability can be tried: a hero, a friend and two foes, with no map.

A figure comes to it as a sketch, which leaves out its square, HP and points: they change all the time, but
not what an ability does. The stage is built from sketches alone, so whatever is learnt there holds for any
figures with the same sketches, in any fight and in any process.
"""

import copy
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import structs

from rules.easyplay.abilities.kinds import standing_of
from rules.easyplay.abilities.situations import Evasion, FightEnd
from rules.easyplay.fight import space
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOLS, Effect, Fight, Figure, Foe, Hero, Scene, Turn, World

Sketch = bytes
HEADROOM = 900  # HP, so that no damage or healing is cut short
FOE, OTHER, EXTRA = "/foe", "/other", "/extra"  # no real id holds a slash

_encode = msgspec.msgpack.Encoder().encode
_BLANK: dict[str, Any] = {"hp": 0, "at": None, "turn": Turn(), "notes": ""}
_BLANK_HERO = _BLANK | dict.fromkeys((*POOLS, "bleed"), 0) | {"phase": "fast", "scars": [], "homebrew": {}}
_BLANK_FOE = _BLANK | {"id": FOE, "name": "Foe", "order": 0, "engaged": None, "escalated": True}
_BLANK_FOE |= {"true_name": "", "unnumbered": "", "picture": "", "hidden": False, "starting": False}


def _effects(effects: list[Effect]) -> list[Effect]:
    return effects and [
        Effect(
            key=e.key, source=e.source if standing_of(e.key).stacks else None, amount=e.amount, until=e.until
        )
        for e in effects
    ]


def sketch_hero(scene: Scene, hero: Hero) -> Sketch:
    cover = space.in_cover(scene, hero)
    return _encode(structs.replace(hero, cover=cover, effects=_effects(hero.effects), **_BLANK_HERO))


def sketch_attacker(hero: Hero) -> Sketch:
    """Without what only matters to the hero's defence, so that less has to be rehearsed anew."""
    effects = [each for each in hero.effects if standing_of(each.key).hooks.keys() - {Evasion, FightEnd}]
    return _encode(structs.replace(hero, cover=False, effects=_effects(effects), **_BLANK_HERO))


def altered(sketch: Sketch, *more_effects: str, **fields: object) -> Sketch:
    """A hero's sketch, with those changes."""
    hero = structs.replace(msgspec.msgpack.decode(sketch, type=Hero), **fields)
    hero.effects = [*hero.effects, *(Effect(key=key) for key in more_effects)]
    return _encode(hero)


def sketch_foe(scene: Scene, foe: Foe) -> Sketch:
    return _encode(
        structs.replace(foe, cover=space.in_cover(scene, foe), effects=_effects(foe.effects), **_BLANK_FOE)
    )


# Stands in where no foe is in sight.
NOBODY: Sketch = _encode(Foe(id=FOE, name="Foe", hp=0, tier="standard"))


def foe_of(sketch: Sketch) -> Foe:
    return msgspec.msgpack.decode(sketch, type=Foe)


def hero_of(campaign: Scene, sketch: Sketch) -> Hero:
    return structs.replace(msgspec.msgpack.decode(sketch, type=Hero), homebrew=campaign.homebrew)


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


def build(campaign: Scene, hero: Sketch, foe: Sketch, friend: Sketch | None = None) -> Stage:
    """It is the hero's turn, with points for anything. `campaign` gives the house rules and homebrew."""
    actor, target = hero_of(campaign, hero), foe_of(foe)
    helped = hero_of(campaign, friend) if friend else actor
    extra, other = copy.copy(actor), copy.copy(target)
    extra.id, extra.effects, extra.cover = EXTRA, [], False
    other.id, other.effects, other.role = OTHER, [], ""
    heroes, foe_hp = {each.id: each for each in (actor, helped, extra)}, stats.max_hp(target).total
    cast: list[Figure] = [*heroes.values(), target, other]
    for figure in cast:
        _with_headroom(figure)
    for pool in POOLS:
        setattr(actor, pool, stats.max_pool(actor, pool).total)
    actor.turn = Turn(open=True, actions=1)
    scene = replace(
        campaign,
        world=World(),
        heroes=heroes,
        party=list(heroes),
        foes={FOE: target, OTHER: other},
        fight=Fight(id="stage", name="Stage", status="running", round=1, phase="fast"),
        reserved={},
    )
    return Stage(scene, actor, helped, extra, target, other, foe_hp)
