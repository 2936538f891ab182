"""Quickstart in the replay format. See docs/replay.md."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from rules.core.commands import AnyCommand
from rules.core.refusal import Refusal, require
from rules.fight.abilities import find
from rules.quickstart import state
from rules.quickstart.abilities import mutant, telekinetic
from rules.quickstart.abilities.effects import EXPOSED, SHIELDED, shielded
from rules.quickstart.abilities.kinds import CATALOGUE, STANDINGS, Action, Offer
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.harm import status_at, temporary_hp
from rules.quickstart.fight.position import Terrain
from rules.quickstart.fight.turns import EndTurn, current
from rules.quickstart.fight.vetting import SECONDARY
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.builder import new_hero
from rules.quickstart.heroes.days import NewDay
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.state import DEFENSES, Fight, Figure, Foe, Hero, Options, Scene, Weapon, World
from rules.replay import scenarios
from rules.system import Json

ASKED = ("luck", "luck-defense", "second-wind", "opportunity", "vigor", "bounce")  # each at its own moment


class Member(scenarios.Member, kw_only=True):
    posture: state.Posture = "standing"
    concealment: state.Concealment | None = None


class CastHero(Member, kw_only=True):
    pregen: str
    endurance: state.Points | None = None
    fortune: state.Points | None = None
    mutations: list[str] = []


class CastFoe(Member, kw_only=True):
    """What is left out comes from the stat block named by `kind`, or else is a plain foe's."""

    kind: str | None = None
    max_hp: state.MaxHp | None = None
    fort: state.Target | None = None
    reflex: state.Target | None = None
    will: state.Target | None = None
    armor: state.Points | None = None
    initiative: state.Modifier | None = None
    perception: state.Modifier | None = None
    agility: state.Modifier | None = None
    precision: state.Points | None = None
    speed: state.Feet | None = None
    bonus: state.Modifier = 0
    damage: state.Notation = ""
    ranged: bool = False
    weapons: list[Weapon] | None = None
    hidden: bool = False


class Setup(scenarios.Setup, kw_only=True):
    options: Options = msgspec.field(default_factory=Options)


def _given(member: Member, figure: Figure, *left_out: str) -> None:
    for name in member.__struct_fields__:
        if name not in left_out and (value := getattr(member, name)) is not None:
            setattr(figure, name, value)
    figure.name, figure.hp = member.id, figure.max_hp if member.hp is None else member.hp
    figure.status = status_at(figure.hp)


def _hero(member: CastHero) -> Hero:
    require(member.pregen in PREGENS, f"There is no character “{member.pregen}”.")
    hero = new_hero(member.pregen, member.id)
    _given(member, hero)
    return hero


def _foe(member: CastFoe) -> Foe:
    require(member.kind is None or member.kind in BESTIARY, f"There is no stat block “{member.kind}”.")
    require(member.kind or member.max_hp, f"{member.id}: give “pregen”, “max_hp” or “kind”.")
    foe = copy.deepcopy(BESTIARY[member.kind].block) if member.kind else Foe(id="", name="", hp=1, max_hp=1)
    if member.damage:
        kind: state.Kind = "ranged" if member.ranged else "melee"
        foe.weapons = [
            Weapon(key="weapon", name="Weapon", kind=kind, bonus=member.bonus, damage=member.damage)
        ]
    _given(member, foe, "kind", "bonus", "damage", "ranged")
    return foe


@dataclass
class QuickstartReplayer:
    commands: Mapping[str, type[AnyCommand]]

    def scene(self, scenario: Json) -> Scene:
        setup = msgspec.convert(scenario, Setup)
        # Unless told otherwise, a scenario ends each turn itself.
        setup.options.end_spent &= "end_spent" in scenario.get("options", ())
        cast = setup.members(lambda member: CastHero if "pregen" in member else CastFoe)
        fight = Fight(id="fight", name="The fight")
        scene = Scene(options=setup.options, world=World(), fight=fight, ground=Terrain(), tags=setup.tags())
        if board := setup.board(cast):
            scene.give_map(board)
        scene.heroes = {member.id: _hero(member) for member in cast if isinstance(member, CastHero)}
        scene.foes = {member.id: _foe(member) for member in cast if isinstance(member, CastFoe)}
        scene.party = list(scene.heroes)
        for index, member in enumerate(cast):
            figure = scene.figure(member.id)
            figure.listed, figure.at = index, member.at if scene.board else None
            if isinstance(figure, Foe):
                figure.order = index
        return scene

    def command(self, scene: Scene, step: Json) -> AnyCommand:
        do = step["do"]
        if do == "next":
            return EndTurn()
        if do == "new-day" and "heroes" not in step:
            return NewDay(heroes=tuple(hero.id for hero in scene.heroes.values() if hero.in_play))
        if not isinstance(CATALOGUE.get(do), Action):
            return scenarios.page_command(self.commands, step)
        declared = [name for name in step.get("use", []) if name == SECONDARY or _is_declared(name)]
        act = msgspec.convert(scenarios.fields_of(step) | {"ability": do, "use": declared}, Act)
        require("bounce" not in declared or act.second != act.target, "A blast bounces to someone else.")
        if do == "mutate" and act.choice in mutant.FAMILIES and act.by in scene.heroes:
            ahead = [each for each in mutant.next_stages(scene.heroes[act.by]) if each.family == act.choice]
            require(ahead, f"{mutant.FAMILIES[act.choice]} has no stage that can be taken now.")
            act = msgspec.structs.replace(act, choice=ahead[0].trait.key)
        return act

    def moments(self, name: str) -> tuple[str, ...]:
        if name in ASKED:
            return (name,)
        if name == SECONDARY or _is_declared(name):
            return ()
        if isinstance(CATALOGUE.get(name), Offer):
            return ("miss",)
        raise Refusal(f"There is no option “{name}”.")

    def state(self, scene: Scene) -> Json:
        turn = current(scene)
        return scenarios.fight_state(scene, lambda each: _state(scene, each)) | {"turn": turn and turn.id}


def _is_declared(name: str) -> bool:
    return isinstance(offer := CATALOGUE.get(name), Offer) and offer.take is not None


def _state(scene: Scene, figure: Figure) -> Json:
    exposed = [EXPOSED.key] if find(figure, EXPOSED) else []
    common = {
        "max_hp": figure.max_hp,
        "posture": figure.posture,
        "temp_hp": sum(effect.amount for effect in temporary_hp(figure)),
        "armor": stats.armor(figure).total,
        **{str(name): stats.defense(scene, figure, name).total for name in DEFENSES},
        "speed": stats.speed(figure).total,
        "conditions": [SHIELDED.key] if shielded(scene, figure) else exposed,
        "effects": sorted(e.key for e in figure.effects if STANDINGS[e.key] not in (EXPOSED, SHIELDED)),
    }
    if isinstance(figure, Foe):
        return common | {"hidden": figure.hidden}
    focus = find(figure, telekinetic.FOCUS)
    pools = {name: getattr(figure, name) for name in ("endurance", "fortune", "mutations")}
    return common | pools | {"focus": focus.amount if focus else 0}
