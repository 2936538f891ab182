"""The command for every action, and the one function that says whether it may be taken now."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from rules.core.commands import Run, Sender
from rules.core.facts import Used
from rules.core.questions import Option
from rules.core.refusal import Missing, Refusal, require
from rules.core.scene import Item
from rules.easyplay.abilities.effects import incapacitated
from rules.easyplay.abilities.kinds import CATALOGUE, Action, Offer, find, owns, standing_of
from rules.easyplay.abilities.situations import Attack, Check, Rolling, Use
from rules.easyplay.fight import costs, space
from rules.easyplay.fight.aiming import find_place, find_target, open_choices
from rules.easyplay.fight.attacks import prepare_attack
from rules.easyplay.fight.offers import must_fit, offers_for
from rules.easyplay.fight.turns import end_turn, must_have_turn
from rules.easyplay.foes import powers
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.checks import prepare_check
from rules.easyplay.names import ability_name
from rules.easyplay.state import Figure, Foe, Hero, Play, Scene, TurnCommand
from rules.fight import sightlines
from rules.fight.abilities import has
from rules.fight.managing import must_be_current
from rules.ground import positions
from rules.ground.grid import Square

Granted = Literal["", "advantage", "disadvantage"]


class Act(TurnCommand, frozen=True, kw_only=True):
    title = "Take an action"

    ability: str
    target: str | None = None
    second: str | None = None
    picked: tuple[str, ...] = ()  # with no map, those that an area catches
    to: Square | None = None
    choice: str = ""
    weapon: str = ""  # an item's id; empty is whichever fits, best the one in hand
    use: tuple[str, ...] = ()  # offers declared before the roll
    edge: Granted = ""  # the Guide's say
    end: bool = False  # end the turn too, if no Action is left

    def figures(self) -> Sequence[str | None]:
        return (self.by, self.target, self.second, *self.picked)

    def explorer(self) -> str | None:
        return self.by if getattr(CATALOGUE.get(self.ability), "searches", False) else None

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        sightlines.must_know_of(scene, sender, self.figures())
        if self.edge:
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        self.vet(scene)

    def vet(self, scene: Scene) -> Run:
        must_be_current(scene, self.stamp)
        return partial(self._take, vet(scene, self))

    def recheck(self, scene: Scene) -> None:
        super().recheck(scene)
        actor = scene.figure(self.by)
        require(actor.up, f"{actor.name} can no longer act.", code="stale")
        if not scene.in_fight(actor) and action_for(scene, actor, self.ability).when == "fight":
            raise Refusal(f"{actor.name} has left the fight.", code="stale")
        if self.target:
            target = scene.figure(self.target)
            if scene.in_fight(actor) and not scene.in_fight(target):
                raise Refusal(f"{target.name} has left the fight.", code="stale")
            require(target.in_play, f"{target.name} is already out of the fight.")

    def run(self, play: Play) -> None:
        self._take(vet(play.scene, self, under_way=True), play)

    def _take(self, vetted: "VettedAct", play: Play) -> None:
        scene, actor, action = play.scene, vetted.use.actor, vetted.action
        own = () if action.manoeuvre else (action,)  # a manoeuvre tells of itself
        if told := (*own, *vetted.offers):
            names = [ability_name(scene, actor, each) for each in told]
            play.tell(Used(tuple(names), costs.points_text(vetted.bill)), actor)
        costs.pay(play, actor, vetted.bill)
        if isinstance(actor, Hero) and vetted.use.weapon and vetted.use.weapon is not gear.in_hand(actor):
            actor.wielding = vetted.use.weapon.id
        action.run(play, vetted.use)
        done = self.end and actor.turn.open and not actor.turn.actions
        if done and not costs.reserved(scene, actor, "action"):  # else another action of its own still waits
            end_turn(play, actor)


class VettedAct(Struct):
    """An Act with its ids looked up, its rolls prepared and its price added up."""

    action: Action
    use: Use
    offers: list[Offer]
    bill: costs.Bill


def action_of(key: str, scene: Scene | None = None) -> Action:
    """With no scene, only the book's."""
    action = find(scene, key) if scene else CATALOGUE.get(key)
    if not isinstance(action, Action):
        raise Refusal(f"There is no action called “{key}”.", "ability", code="not-found")
    return action


def action_for(scene: Scene, actor: Figure, key: str) -> Action:
    """A foe's own power, or else as `action_of`."""
    return (powers.actions(scene, actor).get(key) if key in powers.KEYS else None) or action_of(key, scene)


def vet(scene: Scene, act: Act, *, under_way: bool = False) -> VettedAct:
    """Refuses an illegal Act, with `Missing` if it only lacks a pick. This draws the buttons too.

    An Act that is `under_way` was legal when it began, so it is only looked up again.
    """
    actor = scene.figure(act.by, "by")
    action = action_for(scene, actor, act.ability)
    use = Use(scene=scene, actor=actor, target=actor, to=act.to, choice=act.choice, edge=act.edge)
    if not under_way:
        _must_be_able(use, action)
    offers = _declared(scene, actor, act) if act.use else []
    if action.weapon and isinstance(actor, Hero):
        use.weapon = _weapon(use, action, act)
    bill = _bill(use, action, offers)
    if bill and not under_way:
        _must_afford(use, action, bill, offers)
    if action.aim:
        use.target = find_target(use, action, action.aim, act.target, "target", under_way)
    if action.aim and action.two_foes:
        second = find_target(use, action, action.aim, act.second, "second", under_way)
        require(second is not use.target, "Pick two different foes.", "second")
        use.second = second if isinstance(second, Foe) else None
    if not under_way and action.fits:
        action.fits(use)
    find_place(use, action, act.picked, under_way)
    if action.choices and not under_way:
        _must_choose(use, action)
    if action.rolls or offers:
        use.rolls = _rolls(use, action, offers, under_way)
    return VettedAct(action, use, offers, bill)


def applies(scene: Scene, actor: Figure, action: Action) -> bool:
    """Is this action worth a button at all, whether or not it can be afforded?"""
    in_fight = scene.in_fight(actor)
    return (
        owns(actor, action)
        and action.when in ("any", "fight" if in_fight else "calm")
        and action.map in (None, positions.mapped(scene, actor))
        and (not action.during or has(actor, standing_of(action.during)))
        and (not action.shown or action.shown(scene, actor))
    )


def _must_be_able(use: Use, action: Action) -> None:
    scene, actor = use.scene, use.actor
    # Sentences are put together only to refuse, as a forecast comes through here a great many times.
    if not owns(actor, action):
        raise Refusal(f"{actor.name} does not have {ability_name(scene, actor, action)}.")
    if not actor.up:
        raise Refusal(f"{actor.name} is {actor.status}.")
    if actor.id in scene.elsewhere:
        raise Refusal(f"{actor.name} is in another fight.")
    if not scene.in_fight(actor):
        if action.when == "fight" or not isinstance(actor, Hero):
            raise Refusal(f"{ability_name(scene, actor, action)} is for a fight that has started.")
    elif not action.out_of_turn:
        if action.when == "calm":
            raise Refusal(f"{ability_name(scene, actor, action)} cannot be used in a fight.")
        must_have_turn(scene, actor)
        if cause := incapacitated(actor):
            raise Refusal(f"{actor.name} is {cause}.")
    if action.during and not has(actor, needed := standing_of(action.during)):
        raise Refusal(f"{actor.name} is not {needed.name}.")
    if action.map is not None and action.map != positions.mapped(scene, actor):
        name = ability_name(scene, actor, action)
        raise Refusal(f"{name} needs a fight {'with' if action.map else 'without'} a map.")
    if action.ready:
        action.ready(use)


def _declared(scene: Scene, actor: Figure, act: Act) -> list[Offer]:
    offers = []
    for key in dict.fromkeys(act.use):
        offer = find(scene, key)
        if not isinstance(offer, Offer) or not owns(actor, offer):
            raise Refusal(f"{actor.name} does not have {offer.name if offer else key}.", "use")
        offers.append(offer)
    return offers


def usable_weapons(hero: Hero, action: Action) -> list[Item]:
    """The weapons that suit the action, the one in hand first."""
    held = gear.in_hand(hero)
    style = action.weapon
    fitting = [item for item in gear.weapons(hero) if style and style.suits(gear.weapon_of(hero, item))]
    return sorted(fitting, key=lambda item: item is not held)


def _weapon(use: Use, action: Action, act: Act) -> Item:
    assert action.weapon
    scene, hero = use.scene, use.hero
    if act.weapon:
        named = next((item for item in gear.weapons(hero) if item.id == act.weapon), None)
        if named is None:
            raise Refusal("That weapon is not in an Active Slot.", "weapon")
        if action.weapon.suits(gear.weapon_of(hero, named)):
            return named
    elif fitting := usable_weapons(hero, action):
        target = scene.foes.get(act.target or "")
        reaching = (
            i
            for i in fitting
            if target and space.in_reach(scene, hero, target, gear.weapon_of(hero, i).reach)
        )
        return next(reaching, fitting[0])
    raise Refusal(f"{ability_name(scene, hero, action)} needs {action.weapon.name}.", "weapon")


def _bill(use: Use, action: Action, offers: list[Offer]) -> costs.Bill:
    bill = costs.bill_of(action.cost, *[offer.cost for offer in offers])
    if offers and any(offer.spares_action for offer in offers):
        bill.pop("action", None)
    if use.weapon and use.weapon.kind != gear.in_hand(use.hero).kind:
        bill[costs.FREEBIE + costs.SWAP] = 1
    if action.source == "item":
        carried = [item for item in use.hero.items if item.kind == action.key]
        require(carried, "That item is gone.")
        item = min(carried, key=lambda item: not item.ready)
        require(item.ready or not use.scene.in_fight(use.actor), "It is in the backpack: fetch it first.")
        bill[costs.ITEM + item.id] = 1
    return bill


def sparing(figure: Figure, action: Action) -> list[Offer]:
    """The offers by which that action takes no Action."""
    offers = offers_for(figure, action.key) if isinstance(figure, Hero) else []
    return [offer for offer in offers if offer.spares_action]


def _must_afford(use: Use, action: Action, bill: costs.Bill, offers: list[Offer]) -> None:
    try:
        costs.afford(use.scene, use.actor, bill)
    except Refusal as refusal:
        spare = sparing(use.actor, action)
        if offers or not spare:
            raise
        costs.afford(use.scene, use.actor, _bill(use, action, spare))
        raise Missing(f"{refusal.reason} Use {spare[0].name}.", "use") from refusal


def _must_choose(use: Use, action: Action) -> None:
    choices = open_choices(use, action)
    if not use.choice:
        raise Missing("Pick one.", "choice")
    picked = next((choice for choice in choices if choice.value == use.choice), None)
    if picked is None:
        raise Refusal("That is not one of the choices.", "choice")
    require(not picked.why_not, picked.why_not, "choice")


def moment_of(rolling: Rolling) -> str:
    """The moment at which offers for this roll are declared. An Evasion's are the defender's to make."""
    if isinstance(rolling, Check):
        return rolling.attribute
    return "attack" if isinstance(rolling, Attack) else ""


def _rolls(use: Use, action: Action, offers: list[Offer], under_way: bool) -> list[Rolling]:
    rolls: list[Rolling] = []
    if callable(action.rolls):
        rolls += filter(None, [action.rolls(use)])
    elif action.rolls == "attack":
        assert use.weapon
        for foe in filter(None, (use.foe, use.second)):
            rolls.append(prepare_attack(use.scene, use.hero, foe, use.weapon))
    elif action.rolls:
        rolls.append(prepare_check(use.scene, use.hero, action.rolls))
    for rolling in rolls:
        if action.tweak:
            action.tweak(rolling)
        use.grant(rolling)
    for offer in offers:
        if not (rolls and (moment_of(rolls[0]) in offer.moments or action.key in offer.moments)):
            raise Refusal(f"{offer.name} does not go with {action.name}.", "use")
        if not under_way:
            must_fit(offer, rolls[0])
        offer.take(rolls[0], Option(name=offer.key, label=offer.name))
    return rolls
