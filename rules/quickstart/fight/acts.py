"""The command for every action, and for a whole turn of them."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from rules.core.commands import Run, Sender
from rules.core.facts import Used
from rules.core.questions import Option, Question
from rules.core.refusal import Missing, Refusal, require
from rules.fight import sightlines
from rules.fight.managing import must_be_current
from rules.ground.grid import Square
from rules.quickstart.abilities.kinds import CATALOGUE, Action
from rules.quickstart.abilities.situations import Shot
from rules.quickstart.fight import limits
from rules.quickstart.fight.position import circumstances
from rules.quickstart.fight.turns import EndTurn, current, must_be_idle, must_have_turn, occupy
from rules.quickstart.fight.vetting import VettedAct, action_of, applies, is_ready, limited, vet
from rules.quickstart.state import Command, Figure, Play, Scene, TurnCommand
from rules.text.words import listed


class Order(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One action of a whole turn that is sent at once."""

    ability: str
    target: str | None = None
    second: str | None = None
    to: Square | None = None
    choice: str = ""
    weapon: str = ""
    use: tuple[str, ...] = ()


MOST_ORDERS = 4
Orders = Annotated[tuple[Order, ...], Meta(max_length=MOST_ORDERS)]


class Act(TurnCommand, frozen=True, kw_only=True):
    title = "Take an action"

    ability: str
    target: str | None = None
    second: str | None = None
    picked: tuple[str, ...] = ()  # with no map, the others that an area catches
    to: Square | None = None
    choice: str = ""
    weapon: str = ""  # empty is the first listed
    use: tuple[str, ...] = ()  # what is declared with an attack
    flip: tuple[str, ...] = ()  # the circumstances that are overruled
    asks: bool = False  # a player's overruling waits for the Guide's word
    wary: bool = False  # go round threatened squares where the distance allows
    then: Orders = ()
    end: bool = False  # end the turn after it, and after `then`

    def figures(self) -> Sequence[str | None]:
        return (self.by, self.target, self.second, *self.picked)

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        sightlines.must_know_of(
            scene, sender, [*self.figures(), *(key for o in self.then for key in (o.target, o.second))]
        )
        if self.flip and not self.asks:
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        self.vet(scene)

    def vet(self, scene: Scene) -> Run:
        must_be_current(scene, self.stamp)
        return partial(self._take, vet(scene, self))

    def recheck(self, scene: Scene) -> None:
        super().recheck(scene)
        actor, action = scene.figure(self.by), action_of(self.ability)
        able = actor.up or (action.unconscious and actor.in_play)
        require(able, f"{actor.name} can no longer act.", code="stale")
        if action.when == "fight":
            require(scene.in_fight(actor), f"{actor.name} has left the fight.", code="stale")
        if self.target:
            target = scene.figure(self.target)
            there = scene.in_fight(target) == scene.in_fight(actor)
            require(there and target.in_play, f"{target.name} is out of the fight.")

    def run(self, play: Play) -> None:
        self._take(vet(play.scene, self, under_way=True), play)

    def _take(self, vetted: VettedAct, play: Play) -> None:
        scene, vetted.use.under_way = play.scene, True
        actor, action, shot = vetted.use.actor, vetted.action, vetted.use.shot
        occupy(play, actor)
        if shot and self.flip and self.asks:
            _ask_leave(play, shot)
        if named := [each.name for each in (action, *vetted.offers) if each.owner not in ("", "hero")]:
            play.tell(Used(tuple(named)), actor)
        if vetted.cost:
            limits.pay(actor, vetted.cost)
        for each in limited(action, vetted.offers, shot.weapon if shot else None):
            limits.note_use(scene, actor, each.key, each.limit)
        if shot:
            actor.turn.weapons.append(shot.weapon.key)
        standing = [each for each in scene.combatants() if each.up] if self.then else []
        action.run(play, vetted.use)
        if self.then or self.end:
            # A turn sent at once finishes nobody off: that takes an order of its own.
            felled = {each.id for each in standing if not each.up}
            rest = tuple(order for order in self.then if order.target not in felled)
            play.follow(TakeTurn(by=self.by, orders=rest, end=self.end))


def _ask_leave(play: Play, shot: Shot) -> None:
    changed = [each for each in circumstances(shot, shot.target) if each.key in shot.flips]
    shot.flips = tuple(each.key for each in changed)
    if not changed:
        return
    wishes = listed(f"{'with' if each.on else 'without'} “{each.name}”" for each in changed)
    options = [Option(name="allow", label="Allow it"), Option(name="refuse", label="As the map has it")]
    prompt = f"{shot.actor.name} would attack {shot.target.name} {wishes}."
    answer = play.ask(Question(moment="overrule", who=None, prompt=prompt, options=options))
    if answer.name == "refuse":
        shot.flips = ()


class TakeTurn(Command, frozen=True, kw_only=True):
    """Each order waits for the one before it. One that has become impossible is passed over."""

    title = "Send the turn"
    concerns = ("by",)

    by: str
    orders: Orders = ()
    end: bool = False
    stamp: str = ""

    def check(self, scene: Scene) -> None:
        must_be_current(scene, self.stamp)
        must_have_turn(scene, scene.figure(self.by))
        must_be_idle(scene, scene.figure(self.by))

    def run(self, play: Play) -> None:
        for index, order in enumerate(self.orders):
            act = act_of(self.by, order, then=self.orders[index + 1 :], end=self.end)
            if is_ready(play.scene, act):
                play.follow(act)
                return
        if self.end:
            play.follow(EndTurn(by=self.by))


def act_of(by: str, order: Order, **more: Any) -> Act:
    return Act(by=by, wary=True, **structs.asdict(order), **more)


def _is_open(scene: Scene, figure: Figure, action: Action) -> bool:
    waits = action.cost in ("swift", "free") and not (action.out_of_turn or action.prepares)
    if not (waits and applies(scene, figure, action)):
        return False
    try:
        vet(scene, Act(by=figure.id, ability=action.key))
    except Refusal as refusal:
        return isinstance(refusal, Missing)
    return True


def due(scene: Scene) -> EndTurn | None:
    """A turn with nothing left in it ends by itself, unless the fight is won."""
    figure = current(scene) if scene.options.end_spent and not scene.open_questions else None
    if figure is None or figure.turn.standard or figure.turn.secondary or figure.turn.unspent:
        return None
    if any(isinstance(each, Action) and _is_open(scene, figure, each) for each in CATALOGUE.values()):
        return None
    return EndTurn(by=figure.id) if any(foe.up for foe in scene.foes.values()) else None


COMMANDS = (Act, TakeTurn)
