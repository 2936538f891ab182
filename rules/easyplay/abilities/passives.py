"""The six passives."""

from functools import partial

from rules.core.facts import Narrated
from rules.core.questions import Option, Question
from rules.easyplay.abilities.effects import give, incapacitated
from rules.easyplay.abilities.hooks import helps_evasion
from rules.easyplay.abilities.kinds import MOVE, Standing, action, offer
from rules.easyplay.abilities.situations import (
    Attack,
    Check,
    Evasion,
    Going,
    Happening,
    HeldEffect,
    TurnEnd,
    Use,
)
from rules.easyplay.fight import space
from rules.easyplay.heroes import gear
from rules.easyplay.state import Hero, Play
from rules.ground import positions

_trait = partial(Standing, source="passive", kind="trait")

VANGUARD = _trait(
    "vanguard-guard",
    "Vanguard Guard",
    "With a shield in hand: allies beside you when your turn ends have advantage on Evasion until your next.",
)
GUARDED = Standing(
    "guarded",
    "Vanguard Guard",
    "Advantage on Evasion until the guard’s next turn starts.",
    until="turn-start",
    stacks=True,
)
GUARDED.on(Evasion)(helps_evasion)


@VANGUARD.on(TurnEnd)
def vanguard_on_turn_end(ending: Happening, held: HeldEffect) -> None:
    play, hero = ending.play, held.bearer
    if not (isinstance(hero, Hero) and hero.up and gear.shield_in_hand(hero)) or incapacitated(hero):
        return
    allies = space.heroes_beside(play.scene, hero)
    if allies and not positions.mapped(play.scene, hero):
        options = [Option(name="nobody", label="Nobody"), *(Option(name=a.id, label=a.name) for a in allies)]
        if len(allies) > 1:
            options.append(Option(name="all", label="All of them"))
        prompt = f"{held.name}: who is {hero.name} standing beside?"
        question = Question(moment="beside", who=hero.id, prompt=prompt, options=options, optional=True)
        picked = play.ask(question).name
        allies = [ally for ally in allies if picked in (ally.id, "all")]
    for ally in allies:
        give(play, ally, GUARDED, hero, whose=hero)


BREACHER = _trait("breacher", "Breacher", "Doors and rubble cost you no extra paces.")


@BREACHER.on(Going)
def breacher_on_going(going: Going, held: HeldEffect) -> None:
    going.obstacle = 0


TWIN_FANGS = _trait(
    "twin-fangs",
    "Twin Fangs",
    "With two Light Melee weapons and no shield, their attack deals 1 more damage.",
)


@TWIN_FANGS.on(Attack)
def twin_fangs_on_attack(attack: Attack, held: HeldEffect) -> None:
    blades = sum(gear.LIGHT.suits(gear.weapon_of(attack.hero, item)) for item in gear.weapons(attack.hero))
    if gear.LIGHT.suits(attack.weapon) and blades >= 2 and not gear.bears_shield(attack.hero):
        attack.damage.add(held.name, 1)


@offer("Aimed Shot", source="passive", cost=MOVE, moments=("attack",), weapon=gear.RANGED)
def aimed_shot(attack: Attack, _: Option) -> None:
    """Give up the Move for advantage on a ranged attack."""
    attack.throw.edge.favour("Aimed Shot")


@action("Saboteur", source="passive", when="calm")
def saboteur(play: Play, use: Use) -> None:
    """Outside a fight, take a simple lock or trap apart in a minute, with no roll."""
    play.tell(Narrated("{who} takes a simple lock or trap apart."), use.actor)


@offer("Combat Medic", source="passive", cost=MOVE, moments=("stabilize",), spares_action=True)
def combat_medic(check: Check, _: Option) -> None:
    """Stabilising can take your Move in place of your Action."""
    # The whole of it is in the price.
