"""Easy Play in a place: its checks at locks and traps, and what they cost in a fight."""

from typing import Any, cast

from rules.core.commands import Choice
from rules.core.facts import Used
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require, why_not
from rules.easyplay.abilities import manoeuvres
from rules.easyplay.abilities.conditions import AILMENTS, UNAWARE
from rules.easyplay.abilities.consumables import KEYED
from rules.easyplay.abilities.effects import consult, give, incapacitated
from rules.easyplay.abilities.kinds import ACTION, owns
from rules.easyplay.abilities.situations import Check, Going
from rules.easyplay.fight import costs, movement
from rules.easyplay.fight.acts import action_of
from rules.easyplay.fight.battle import Start
from rules.easyplay.fight.harm import hazard, heal, hurt
from rules.easyplay.fight.muster import join_phase, muster
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.fight.turns import must_have_turn
from rules.easyplay.heroes.adjudication import FailForward
from rules.easyplay.heroes.checks import prepare_check, roll_check
from rules.easyplay.heroes.levels import grant_xp
from rules.easyplay.heroes.stats import xp_for
from rules.easyplay.names import ability_name
from rules.easyplay.state import ATTRIBUTES, MAX_LEVEL, Attribute, Figure, Foe, Hero, Play, Scene
from rules.fight.abilities import has
from rules.ground.grid import Square
from rules.places.referee import Price, Referee, Task

CHECKS: dict[Task, Attribute] = {
    "pick": "agility",
    "force": "might",
    "search": "will",
    "disarm": "agility",
    "hide": "agility",
}
# Each gives advantage.
AIDS: dict[Task, str] = {"pick": "skeleton-key", "force": "skeleton-key", "search": "prowlers-eye"}
PROMPTS = {
    "pick": "Pick the lock",
    "force": "Force the door",
    "search": "Search",
    "disarm": "Disarm the trap",
    "hide": "Hide from the foes",
}
SABOTEUR = "saboteur"
AMBUSHERS = 2
CONDITIONS = {each.key: each for each in AILMENTS}
STORY = "The story"


def _needs_no_roll(scene: Scene, hero: Hero, task: Task) -> bool:
    return task in ("pick", "disarm") and hero.passive == SABOTEUR and not scene.in_fight(hero)


def _check(scene: Scene, hero: Hero, task: Task, aid: str) -> Check:
    check = prepare_check(scene, hero, CHECKS[task], stealth=task == "hide")
    if aid:
        check.throw.edge.favour(ability_name(scene, hero, action_of(aid)))
    return check


def _talks_check(scene: Scene, hero: Hero, kind: str, helped: bool) -> Check:
    stealth = kind not in ATTRIBUTES
    check = prepare_check(scene, hero, "agility" if stealth else cast(Attribute, kind), stealth=stealth)
    if helped:
        check.throw.edge.favour("What you have found")
    return check


def _bill(hero: Hero, aid: str) -> costs.Bill:
    """Besides the Action, which the task takes anyway."""
    action = action_of(aid)
    if action.source != "item":
        return {key: amount for key, amount in costs.bill_of(action.cost).items() if key != "action"}
    item = min((item for item in hero.items if item.kind == aid), key=lambda item: not item.ready)
    return {costs.ITEM + item.id: 1}


def _must_have_at_hand(scene: Scene, hero: Hero, aid: str) -> None:
    stowed = [not item.ready for item in hero.items if item.kind == aid]
    require(not (stowed and all(stowed) and scene.in_fight(hero)), "It is in the backpack: fetch it first.")
    costs.afford(scene, hero, _bill(hero, aid))


def _paces(scene: Scene, hero: Hero, price: Price) -> int:
    return consult(Going(scene=scene), hero).obstacle if price == "open" else 1


class EasyPlayReferee(Referee):
    checks = manoeuvres.CHECKS
    runs_outcomes = True
    conditions = CONDITIONS

    def ways(self, scene: Scene, hero: Hero, task: Task) -> list[Choice]:
        if _needs_no_roll(scene, hero, task):
            return [Choice("", "", "No roll")]

        def odds(aid: str) -> str:
            return f"{ATTRIBUTES[CHECKS[task]]} {_check(scene, hero, task, aid).throw.chance}%"

        ways = [Choice("", "", odds(""))]
        if (aid := AIDS.get(task)) and owns(hero, action_of(aid)) and not has(hero, KEYED):
            name, cost = ability_name(scene, hero, action_of(aid)), costs.points_text(_bill(hero, aid))
            ways.append(Choice(aid, name, odds(aid), cost, why_not(_must_have_at_hand, scene, hero, aid)))
        return ways

    def passes(self, play: Play, hero: Hero, task: Task, way: str = "") -> bool:
        scene = play.scene
        if _needs_no_roll(scene, hero, task):
            play.tell(Used((ability_name(scene, hero, action_of(SABOTEUR)),)), hero)
            return True
        if way:
            bill = _bill(hero, way)
            play.tell(Used((ability_name(scene, hero, action_of(way)),), costs.points_text(bill)), hero)
            costs.pay(play, hero, bill)
        check = _check(scene, hero, task, way)
        make_offers(play, check.attribute, check, PROMPTS[task], "Roll")
        return roll_check(play, check)

    def chance(self, scene: Scene, hero: Hero, check: str, *, helped: bool) -> int | None:
        return _talks_check(scene, hero, check, helped).throw.chance

    def tries(self, play: Play, hero: Hero, check: str, what: str, *, helped: bool) -> bool:
        prepared = _talks_check(play.scene, hero, check, helped)
        make_offers(play, prepared.attribute, prepared, what, "Roll")
        return roll_check(play, prepared)

    def harm(self, play: Play, figure: Figure, amount: int) -> None:
        hurt(play, figure, Number.of(STORY, amount))

    def mend(self, play: Play, hero: Hero, amount: int) -> None:
        heal(play, hero, Number.of(STORY, amount))

    def afflict(self, play: Play, foe: Foe, condition: str) -> None:
        give(play, foe, CONDITIONS[condition])

    def advance(self, play: Play, xp: int, level: int | None) -> None:
        owed: dict[int, list[Hero]] = {}
        for hero in (hero for hero in play.scene.fighters() if hero.status != "dead"):
            floor = xp_for(min(MAX_LEVEL, hero.level + 1 if level is None else level))
            owed.setdefault(max(xp, floor - hero.xp), []).append(hero)
        for amount, heroes in owed.items():
            grant_xp(play, heroes, amount)

    def complicate(self, play: Play, hero: Hero) -> None:
        play.follow(FailForward(hero=hero.id))

    def must_afford(self, scene: Scene, hero: Hero, price: Price) -> None:
        must_have_turn(scene, hero)
        if cause := incapacitated(hero):
            raise Refusal(f"{hero.name} is {cause}.")
        if price == "action":
            costs.afford(scene, hero, costs.bill_of(ACTION))
        else:
            enough = _paces(scene, hero, price) <= movement.paces_left(scene, hero)
            require(enough, f"That takes a pace, and {hero.name} has none left.", code="cannot-afford")

    def pay(self, play: Play, hero: Hero, price: Price) -> None:
        if price == "action":
            costs.pay(play, hero, costs.bill_of(ACTION))
        else:
            hero.turn.walked += _paces(play.scene, hero, price)

    def step(self, play: Play, hero: Hero, square: Square, suffered: set[str]) -> None:
        movement.enter(play, hero, square, suffered)

    def spring(self, play: Play, hero: Hero, level: str) -> None:
        hurt(play, hero, hazard(level))

    def start(self, play: Play) -> None:
        for foe in play.scene.foes.values():
            if foe.unaware:
                give(play, foe, UNAWARE, quietly=True)
        play.follow(Start())

    def reinforce(self, play: Play, foe: Foe) -> None:
        join_phase(play, foe)

    def ambushers(self, play: Play) -> list[Any]:
        return muster(play, "minion", number=AMBUSHERS)
