"""How a turn starts and ends."""

from rules.core.dice import Throw
from rules.core.facts import PhaseBegan
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.fight.abilities import find, remove
from rules.fight.managing import must_be_current, must_be_running, must_be_settled
from rules.quickstart.abilities.effects import UNAWARE, WINDED, WOUNDED, expire, lift
from rules.quickstart.abilities.kinds import consult
from rules.quickstart.abilities.situations import HeldEffect, TurnEnd, TurnStart
from rules.quickstart.facts import Rolled, TurnBegan
from rules.quickstart.fight.harm import lose
from rules.quickstart.fight.initiative import lineup
from rules.quickstart.fight.position import roller
from rules.quickstart.heroes import stats
from rules.quickstart.state import Command, Figure, Play, Scene, Turn, TurnCommand

RESIST_DC = 10


def current(scene: Scene) -> Figure | None:
    """Whoever has the turn. In a player's scene that is nobody, while a hidden foe has it."""
    if not (scene.fight and scene.fight.started):
        return None
    return next((figure for figure in scene.combatants() if figure.id == scene.fight.phase), None)


def must_have_turn(scene: Scene, figure: Figure) -> None:
    must_be_running(scene)
    require(scene.the_fight().phase == figure.id, f"It is not {figure.name}’s turn.")


def must_be_idle(scene: Scene, figure: Figure) -> None:
    require(f"{figure.id}/busy" not in scene.reserved, f"{figure.name} is waiting for an answer.")


def occupy(play: Play, figure: Figure) -> None:
    """While this command waits, that figure starts no other."""
    play.paid[f"{figure.id}/busy"] += 1


def roll_initiative(play: Play, figure: Figure) -> None:
    roll = play.roll(Throw(label="Initiative", roller=roller(figure), bonus=stats.initiative(figure)), figure)
    figure.rolled = roll.total
    play.tell(Rolled("initiative", roll=roll), figure)


@WOUNDED.on(TurnStart)
def wounded_on_turn_start(start: TurnStart, held: HeldEffect) -> None:
    lose(start.play, start.actor, Number.of(held.name, held.amount))


@WOUNDED.on(TurnEnd)
def wounded_on_turn_end(end: TurnEnd, held: HeldEffect) -> None:
    figure = end.actor
    throw = Throw(label="Resist roll", roller=roller(figure), bonus=stats.resist(figure), against=RESIST_DC)
    roll = end.play.roll(throw, figure)
    end.play.tell(Rolled("resist", roll=roll), figure)
    if roll.success:
        lift(end.play, figure, WOUNDED)


def pass_turn(play: Play, *, skipping: Figure | None = None) -> None:
    """Gives the turn to the next who can take it. The turns passed over still end what waited for them."""
    scene, fight = play.scene, play.scene.the_fight()
    order = lineup(scene)
    after = next((index for index, each in enumerate(order) if each.id == fight.phase), len(order) - 1) + 1
    fight.phase = ""
    for index in range(after, after + len(order)):
        if index == len(order):
            fight.round += 1
            play.tell(PhaseBegan(fight.round))
        figure = order[index % len(order)]
        expire(scene, figure)
        if figure.up and figure is not skipping:
            _start_turn(play, figure)
            return


def is_fresh_round(scene: Scene) -> bool:
    """Has nobody yet done anything in this round?"""
    first = next((figure for figure in lineup(scene) if figure.up), None)
    untouched = Turn(standard=1, secondary=1, swift=1)
    return bool(first and first.id == scene.the_fight().phase and first.turn == untouched)


def _start_turn(play: Play, figure: Figure) -> None:
    play.scene.the_fight().phase = figure.id
    lost = next((each for each in (UNAWARE, WINDED) if find(figure, each)), None)
    figure.turn = Turn(standard=int(not lost), secondary=1, swift=1)
    remove(figure, UNAWARE)
    remove(figure, WINDED)
    play.tell(TurnBegan(lost.name if lost else ""), figure)
    play.follow(Upkeep(by=figure.id))


class Upkeep(Command, frozen=True, kw_only=True):
    """What happens as a turn starts. A command of its own, so that the turn shows while its rolls wait."""

    concerns = ("by",)
    rechecks = True

    by: str

    def check(self, scene: Scene) -> None:
        require(scene.the_fight().phase == self.by, "That turn is over.", code="stale")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.by)
        occupy(play, figure)
        consult(TurnStart(scene=play.scene, actor=figure, play=play))
        if not figure.up:
            figure.turn = Turn()
            pass_turn(play)


class EndTurn(TurnCommand, frozen=True, kw_only=True):
    title = "End the turn"

    by: str = ""  # the Guide may end anyone's

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        if self.by:
            must_have_turn(scene, scene.figure(self.by))
        must_be_settled(scene)

    def run(self, play: Play) -> None:
        figure = current(play.scene)
        # While its resist roll waited, the Guide may have taken that figure out, and so passed the turn on.
        require(
            not play.held or (figure and f"{figure.id}/busy" in play.held), "That turn is over.", code="stale"
        )
        if figure:
            occupy(play, figure)
            if figure.up:
                consult(TurnEnd(scene=play.scene, actor=figure, play=play))
            figure.turn = Turn()
        pass_turn(play)


COMMANDS = (Upkeep, EndTurn)
