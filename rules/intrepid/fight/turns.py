"""Rounds: the heroes side by side, then the hostiles. Each has one move and one attack."""

from rules.core import commands
from rules.core.facts import PhaseBegan
from rules.core.refusal import require
from rules.fight.encounters import must_be_in_it
from rules.fight.managing import must_be_current, must_be_running, must_be_settled
from rules.intrepid.facts import Acted
from rules.intrepid.state import Blow, Command, Fight, Figure, FigureCommand, Foe, Hero, Play, Scene, Turn
from rules.text.words import count


def phase_of(figure: Figure) -> str:
    return "heroes" if isinstance(figure, Hero) else "hostiles"


def has_phase(scene: Scene, figure: Figure) -> bool:
    return scene.in_fight(figure) and figure.up and scene.the_fight().phase == phase_of(figure)


def has_acted(scene: Scene, figure: Figure) -> bool:
    return scene.the_fight().round in (figure.turn.attacked, figure.turn.passed)


def yet_to_act(scene: Scene) -> list[Figure]:
    """Those who have neither attacked nor passed. A move alone does not count."""
    return [each for each in scene.combatants() if has_phase(scene, each) and not has_acted(scene, each)]


def latest_round(fight: Fight, figure: Figure) -> int:
    """The last in which their side's phase has begun."""
    return fight.round - (isinstance(figure, Foe) and fight.phase == "heroes")


def fresh_blow(scene: Scene, figure: Figure) -> Blow | None:
    """Their attack in their side's latest phase."""
    blow = figure.blow
    return blow if blow and blow.round == latest_round(scene.the_fight(), figure) else None


def has_spent(scene: Scene, figure: Figure) -> bool:
    return has_acted(scene, figure) or figure.turn.moved == scene.the_fight().round


def last_acted(figure: Figure) -> int:
    turn = figure.turn
    return max(turn.moved, turn.attacked, turn.passed, figure.blow.round if figure.blow else 0)


def is_fresh_round(scene: Scene) -> bool:
    """Has nobody yet done anything in this round?"""
    fight = scene.the_fight()
    rounds = [*map(last_acted, scene.combatants()), *(each.acted for each in fight.departed.values())]
    return fight.round not in rounds


def pending(scene: Scene) -> list[Figure]:
    """Those whose attack waits for the Guide to enter its damage."""
    return [figure for figure in scene.combatants() if figure.blow and figure.blow.pending]


def must_be_resolved(scene: Scene) -> None:
    must_be_settled(scene)
    waiting = len(pending(scene))
    require(not waiting, f"Enter the damage of {count(waiting, 'attack')} first.")


def must_have_phase(scene: Scene, figure: Figure) -> None:
    require(scene.in_fight(figure), f"{figure.name} is not in this fight.", code="not-found")
    require(figure.up, f"{figure.name} is out of the scene.")
    require(has_phase(scene, figure), f"{figure.name} acts in the {phase_of(figure)}’ phase.")


class TurnCommand(commands.TurnCommand[Scene], frozen=True, kw_only=True):
    """Something that `by` does in their own phase."""

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        must_have_phase(scene, scene.figure(self.by))


class Pass(TurnCommand, frozen=True, kw_only=True):
    """Only tells the table not to wait. A change of mind is still allowed."""

    title = "Pass"

    def check(self, scene: Scene) -> None:
        super().check(scene)
        figure = scene.figure(self.by)
        require(not has_acted(scene, figure), f"{figure.name} has acted this round.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.by)
        figure.turn.passed = play.scene.the_fight().round
        play.tell(Acted("passed"), figure)


class ActAgain(FigureCommand, frozen=True, kw_only=True):
    title = "Give back the move and the attack"
    for_players = False

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_in_it(scene, self.target)
        figure = scene.figure(self.target)
        must_have_phase(scene, figure)
        require(has_spent(scene, figure), f"{figure.name} still has both.")
        require(figure not in pending(scene), "Enter the damage of their attack first.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.turn = Turn()
        play.tell(Acted("again"), whom=figure)


def start_phase(play: Play, phase: str) -> None:
    fight = play.scene.the_fight()
    fight.round += phase == "heroes"
    fight.phase = phase
    play.tell(PhaseBegan(fight.round, phase))


def next_phase(scene: Scene, *, even_if_empty: bool = False) -> str:
    """With no hostile standing, their phase is passed over."""
    worth_it = even_if_empty or any(foe.up for foe in scene.foes.values())
    return "hostiles" if scene.the_fight().phase == "heroes" and worth_it else "heroes"


class NextPhase(Command, frozen=True, kw_only=True):
    title = "End the phase"

    stamp: str = ""
    even_if_empty: bool = False

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        must_be_resolved(scene)

    def run(self, play: Play) -> None:
        start_phase(play, next_phase(play.scene, even_if_empty=self.even_if_empty))


def due(scene: Scene) -> NextPhase | None:
    """The Guide sets the pace, as players are still emoting. Only a phase sent as a whole ends by itself."""
    fight = scene.fight
    if not (fight and fight.status == "running" and fight.phase == "hostiles" and fight.sent == fight.round):
        return None
    waits = scene.open_questions or pending(scene) or yet_to_act(scene)
    return None if waits else NextPhase(stamp=fight.stamp)


COMMANDS = (Pass, ActAgain, NextPhase)
