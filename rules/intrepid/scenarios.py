"""Intrepid in the replay format. See docs/replay.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.commands import AnyCommand
from rules.core.refusal import Refusal
from rules.core.stored import Name
from rules.intrepid import state
from rules.intrepid.fight.attacks import Attack
from rules.intrepid.fight.battle import DeclareAndStart, Start
from rules.intrepid.fight.movement import EventSquares
from rules.intrepid.fight.turns import NextPhase, pending, yet_to_act
from rules.intrepid.heroes import masteries
from rules.intrepid.state import HERO_HP, Bonus, Fight, Figure, Foe, Hero, Options, Scene, Terms
from rules.replay import scenarios
from rules.system import Json


class Member(scenarios.Member, kw_only=True):
    offense: tuple[Name, Bonus]
    defense: tuple[Name, Bonus]
    gear: list[state.Gear] = []
    airborne: bool = False
    hostile: bool = False


class CastHero(Member, kw_only=True):
    pvp: bool = False


class CastFoe(Member, kw_only=True):
    max_hp: state.MaxHp
    hidden: bool = False
    blaster: bool = False


class Setup(scenarios.Setup, kw_only=True):
    options: Options = msgspec.field(default_factory=Options)


def _fields(member: Member, most: int, mapped: bool) -> dict[str, Any]:
    hp = most if member.hp is None else member.hp
    return {
        "id": member.id,
        "name": member.id,
        "hp": hp,
        "max_hp": most,
        "status": "up" if hp else "out",
        "at": member.at if mapped else None,
        "offense": member.offense[0],
        "offense_bonus": member.offense[1],
        "defense": member.defense[0],
        "defense_bonus": member.defense[1],
        "gear": masteries.kit(member.gear),
        "airborne": member.airborne,
    }


@dataclass
class IntrepidReplayer:
    commands: Mapping[str, type[AnyCommand]]

    def scene(self, scenario: Json) -> Scene:
        setup = msgspec.convert(scenario, Setup)
        cast = setup.members(lambda member: CastFoe if member.get("hostile") else CastHero)
        fight = Fight(id="fight", name="The fight")
        scene = Scene(options=setup.options, world=state.World(), fight=fight, ground=EventSquares())
        if board := setup.board(cast):
            scene.give_map(board)
        mapped = scene.board is not None
        for order, each in enumerate(cast):
            if isinstance(each, CastFoe):
                fields = _fields(each, each.max_hp, mapped)
                scene.foes[each.id] = Foe(order=order, hidden=each.hidden, blaster=each.blaster, **fields)
            elif isinstance(each, CastHero):
                scene.heroes[each.id] = Hero(pvp=each.pvp, **_fields(each, HERO_HP, mapped))
        scene.party, scene.tags = list(scene.heroes), setup.tags()
        return scene

    def command(self, scene: Scene, step: Json) -> AnyCommand:
        do, given = step["do"], scenarios.fields_of(step)
        if do == "next":
            return NextPhase(even_if_empty=True)
        if do == "start":
            declared = {name: given[name] for name in Terms.__struct_fields__ if name in given}
            return DeclareAndStart(terms=msgspec.convert(declared, Terms)) if "mode" in given else Start()
        if do == "attack":
            terms = scene.fight and scene.fight.terms
            if not (terms and terms.mode == "manual"):
                given.pop("amount", None)  # as with any answer whose moment never comes
            elif "amount" not in step:
                raise Refusal("In manual mode the Guide enters the damage. Give “amount”.")
            return msgspec.convert(given, Attack)
        return scenarios.page_command(self.commands, step)

    def moments(self, name: str) -> tuple[str, ...]:
        raise Refusal(f"There is no option “{name}”.")

    def state(self, scene: Scene) -> Json:
        return scenarios.fight_state(scene, _figure_state) | {
            "to_act": [figure.id for figure in yet_to_act(scene)],
            "pending": [figure.id for figure in pending(scene)],
            "report": scene.fight.report if scene.fight else [],
        }


def _figure_state(figure: Figure) -> Json:
    common = {
        "max_hp": figure.max_hp,
        "conditions": [],
        "airborne": figure.airborne,
        "reduction": masteries.reduction(figure).total,
    }
    if isinstance(figure, Foe):
        return common | {"hidden": figure.hidden}
    return common | {"pvp": figure.pvp, "accepts": figure.accepts, "consequences": figure.consequences}
