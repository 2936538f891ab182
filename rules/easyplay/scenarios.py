"""Easy Play in the replay format. See docs/replay.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.core.commands import AnyCommand
from rules.core.pack import put_last
from rules.core.refusal import require
from rules.core.scene import Item
from rules.core.stored import Count
from rules.easyplay.abilities.effects import conditions_of
from rules.easyplay.abilities.kinds import CATALOGUE, Action, Offer, find, standings
from rules.easyplay.fight.acts import Act, action_for, moment_of, vet
from rules.easyplay.fight.terrain import Terrain
from rules.easyplay.fight.turns import NextPhase
from rules.easyplay.foes import powers
from rules.easyplay.foes.recipes import Powers
from rules.easyplay.foes.tiers import party_level
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.levels import LevelUp
from rules.easyplay.heroes.rests import Rest
from rules.easyplay.heroes.tracking import pinning_damage
from rules.easyplay.homebrew.workshop import WORKSHOP
from rules.easyplay.state import (
    ATTRIBUTES,
    MAX_LEVEL,
    POOLS,
    Effect,
    Fight,
    Figure,
    Foe,
    Hero,
    Options,
    OwnNumbers,
    Scene,
    Score,
    TierKey,
    World,
)
from rules.heroes import loot
from rules.replay import scenarios
from rules.replay.scenarios import Tags, fields_of
from rules.system import Json


class Member(scenarios.Member, kw_only=True):
    cover: bool = False
    conditions: list[str] = []


class CastHero(Member, kw_only=True):
    might: Score
    agility: Score
    will: Score
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1
    xp: Count | None = None
    passive: str = ""
    talents: list[str] = []
    gear: list[str] = []
    backpack: list[str] = []
    minor_tags: Tags = 0
    force: Count | None = None
    reflex: Count | None = None
    rp: Count | None = None


class CastFoe(Member, kw_only=True):
    tier: TierKey
    role: str | None = None
    hidden: bool = False
    own: OwnNumbers | None = None
    powers: Powers = ()


class Setup(scenarios.Setup, kw_only=True):
    options: Options = msgspec.field(default_factory=Options)
    homebrew: list[Json] = []


def _hero(cast: CastHero) -> Hero:
    hero = Hero(id=cast.id, name=cast.id, hp=0, might=cast.might, agility=cast.agility, will=cast.will)
    hero.level, hero.passive, hero.talents = cast.level, cast.passive, cast.talents
    hero.xp = stats.xp_for(cast.level) if cast.xp is None else cast.xp
    for name, most in stats.maximums(hero).items():
        setattr(hero, name, most if getattr(cast, name) is None else getattr(cast, name))
    for number, kind in enumerate(cast.gear + cast.backpack):
        if kind != gear.FISTS.kind:
            put_last(hero.items, Item(id=f"{cast.id}-{number}", kind=kind, ready=number < len(cast.gear)))
    if not hero.hp:
        hero.status, hero.bleed = "dying", hero.will + 1
        cast.conditions.append("prone")
    return hero


def _foe(cast: CastFoe, level: int, order: int) -> Foe:
    foe = Foe(id=cast.id, name=cast.id, hp=0, tier=cast.tier, role=cast.role or "", level=level, order=order)
    foe.own, foe.powers = cast.own, cast.powers
    foe.hp = stats.max_hp(foe).total if cast.hp is None else cast.hp
    foe.status, foe.hidden = "up" if foe.hp else "down", cast.hidden
    return foe


@dataclass
class EasyPlayReplayer:
    commands: Mapping[str, type[AnyCommand]]

    def scene(self, scenario: Json) -> Scene:
        setup = msgspec.convert(scenario, Setup)
        # Unless told otherwise, a scenario steps through every phase, so that each can be looked at.
        setup.options.skip_idle &= "skip_idle" in scenario.get("options", ())
        setup.options.end_spent &= "end_spent" in scenario.get("options", ())
        cast = setup.members(lambda member: CastFoe if "tier" in member else CastHero)
        board = setup.board(cast)
        fight = Fight(id="fight", name="The fight")
        scene = Scene(options=setup.options, world=World(), fight=fight, ground=Terrain())
        if board:
            scene.give_map(board)
        scene.heroes = {member.id: _hero(member) for member in cast if isinstance(member, CastHero)}
        scene.party, scene.homebrew = list(scene.heroes), scenarios.own_rules(setup.homebrew, WORKSHOP)
        for hero in scene.heroes.values():
            hero.homebrew = scene.homebrew
        level = party_level(scene.fighters())
        scene.foes = {m.id: _foe(m, level, order) for order, m in enumerate(cast) if isinstance(m, CastFoe)}
        settable = {each.key: each for each in standings("condition", "mark")}
        for member in cast:
            figure = scene.figure(member.id)
            figure.at, figure.cover = member.at if board else None, member.cover
            for key in dict.fromkeys(member.conditions):
                require(key in settable, f"There is no condition “{key}”.")
                effect = Effect(key=key, until=settable[key].until, whose=figure.id, brought=True)
                effect.amount = pinning_damage(scene) if key == "pinned-down" else 0
                figure.effects.append(effect)
        purses = {member.id: member.minor_tags for member in cast if isinstance(member, CastHero)}
        scene.tags = setup.tags(purses)
        return scene

    def command(self, scene: Scene, step: Json) -> AnyCommand:
        do = step["do"]
        for name in step.get("use", []):
            require(isinstance(find(scene, name), Offer), f"There is no option “{name}”.")
        if do == "rest":
            heroes = [hero.id for hero in scene.heroes.values() if hero.up]
            require(heroes, "Nobody can rest.")
            return msgspec.convert({"kind": step.get("choice"), "heroes": heroes}, Rest)
        if do == "level-up":
            return msgspec.convert({"hero": step.get("by"), "talent": ""} | fields_of(step), LevelUp)
        if do == "next":
            return NextPhase()
        if do in powers.KEYS or isinstance(find(scene, do), Action):
            return self._act(scene, step)
        return scenarios.page_command(self.commands, step)

    def _act(self, scene: Scene, step: Json) -> Act:
        given = fields_of(step)
        choice = given.get("attribute", given.get("choice", ""))
        act = msgspec.convert(given | {"ability": step["do"], "use": [], "choice": choice}, Act)
        actor = scene.figure(act.by)
        strikes = act.ability == "attack" and isinstance(actor, Foe)
        action = action_for(scene, actor, "strike" if strikes else act.ability)
        changes: Json = {"ability": action.key, "choice": act.choice}
        if isinstance(actor, Hero):
            by_kind = {item.kind: item.id for item in reversed([*actor.items, gear.FISTS])}
            listed_first = gear.weapons(actor)[0].id if action.key == "attack" else ""
            changes["weapon"] = by_kind.get(act.weapon, act.weapon) or listed_first
            if action.choices:
                changes["choice"] = by_kind.get(changes["choice"], changes["choice"])
        if action.area and act.to is None and act.target:
            changes["to"] = scene.figure(act.target).at
        act = replace(act, **changes)
        # An option for a moment that this action lacks is ignored, or asked for when its moment comes.
        named = [offer for name in step.get("use", []) if isinstance(offer := find(scene, name), Offer)]
        act = replace(act, use=tuple(offer.key for offer in named if action.key in offer.moments))
        moments = {action.key, *map(moment_of, vet(scene, act).use.rolls)} - {"strike"}
        for offer in named:
            asked = offer.homebrew and not moments & set(offer.moments)
            require(not asked, f"“{offer.key}” is not declared before this roll. Accept it with “say”.")
        return replace(act, use=tuple(offer.key for offer in named if moments & set(offer.moments)))

    def moments(self, name: str) -> tuple[str, ...]:
        offer = CATALOGUE.get(name)  # else it may be homebrew, which `command` can tell
        return offer.moments if isinstance(offer, Offer) else ()

    def state(self, scene: Scene) -> Json:
        return scenarios.fight_state(scene, lambda figure: _figure_state(scene, figure))


def _figure_state(scene: Scene, figure: Figure) -> Json:
    state = {
        "max_hp": stats.max_hp(figure).total,
        "conditions": conditions_of(figure),
        "effects": sorted(effect.key for effect in figure.effects if effect.key not in conditions_of(figure)),
        "cover": figure.cover,
        "speed": stats.speed(scene, figure).total,
    }
    if isinstance(figure, Foe):
        return state | {"damage": stats.foe_damage(scene, figure).total, "hidden": figure.hidden}
    stored = ("bleed", "level", "xp", "talents", "scars", *ATTRIBUTES, *POOLS)
    return state | {
        **{name: getattr(figure, name) for name in stored},
        **{f"max_{pool}": stats.max_pool(figure, pool).total for pool in POOLS},
        "evade": stats.evade(figure).total,
        "slots": stats.slots(figure).total,
        "gear": [item.kind for item in gear.slotted(figure)],
        "backpack": [item.kind for item in figure.items if not item.ready],
        "minor_tags": len(loot.held(scene, figure.id, "minor")),
    }
