"""Rounds, phases and turns. All turns of a phase run side by side."""

from rules.core.facts import PhaseBegan
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.effects import consult, expire, incapacitated
from rules.easyplay.abilities.situations import TurnEnd, TurnStart
from rules.easyplay.facts import Dying, TurnEnded
from rules.easyplay.fight import costs
from rules.easyplay.fight.harm import kill
from rules.easyplay.fight.movement import touch_zones
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.state import PHASES, Command, Figure, Hero, Phase, Play, Scene, Turn, TurnCommand
from rules.fight.managing import must_be_current, must_be_running, must_be_settled


def members(scene: Scene, phase: str) -> list[Figure]:
    return [f for f in scene.combatants() if f.phase == phase and f.status in ("up", "dying")]


def yet_to_act(scene: Scene) -> list[Figure]:
    return [f for f in scene.combatants() if f.turn.open and f.up and not (f.effects and incapacitated(f))]


def must_have_turn(scene: Scene, figure: Figure) -> None:
    must_be_running(scene)
    if figure.turn.ended:
        raise Refusal(f"{figure.name}’s turn has ended.", code="stale")
    if not figure.turn.open:
        raise Refusal(f"{figure.name} acts in the {PHASES[figure.phase]}.")
    if costs.reserved(scene, figure, "turn"):
        raise Refusal(f"{figure.name}’s turn is ending.")


def _fresh_turn(figure: Figure) -> Turn:
    actions = 1 if isinstance(figure, Hero) else TIERS[figure.tier].actions
    return Turn(open=True, actions=actions, bleeding=figure.status == "dying")


def start_turn(play: Play, figure: Figure) -> None:
    figure.turn = _fresh_turn(figure)
    expire(play, figure, "turn-start")
    touch_zones(play, figure, "turn_started")
    consult(TurnStart(scene=play.scene, play=play, figure=figure), figure)


def end_turn(play: Play, figure: Figure) -> None:
    consult(TurnEnd(scene=play.scene, play=play, figure=figure), figure)
    expire(play, figure, "turn-end")
    figure.turn.open, figure.turn.ended = False, True


def _bleed(play: Play, hero: Hero) -> None:
    hero.bleed -= 1
    if hero.bleed > 0:
        play.tell(Dying("bleeding", hero.bleed), whom=hero)
    else:
        kill(play, hero)


def start_phase(play: Play, after: Phase | None) -> None:
    """Open the next phase that has anyone in it."""
    fight, order = play.scene.the_fight(), list(PHASES)
    start = order.index(after) + 1 if after else len(order)
    ahead = [(step, order[step % len(order)]) for step in range(start, start + len(order))]
    step, phase = next((each for each in ahead if members(play.scene, each[1])), ahead[0])
    fight.round += step >= len(order)
    fight.phase = phase
    acting = members(play.scene, phase)
    unseen = phase == "enemy" and all(figure.secret for figure in acting)
    play.tell(PhaseBegan(fight.round, PHASES[phase], secret=unseen))
    for figure in play.scene.combatants():
        if figure.status == "dead":  # has no next turn, so what waited for it ends here
            expire(play, figure, "turn-start")
    for figure in acting:
        start_turn(play, figure)


def is_fresh_round(scene: Scene) -> bool:
    """Has nobody yet done anything in this round?"""
    first = next((phase for phase in PHASES if members(scene, phase)), None)
    if first is None or first != scene.the_fight().phase:
        return False
    return all(figure.turn == _fresh_turn(figure) for figure in members(scene, first))


class EndTurn(TurnCommand, frozen=True, kw_only=True):
    title = "End the turn"

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.by)
        must_be_current(scene, self.stamp)
        must_have_turn(scene, figure)
        require(figure.up, f"{figure.name} is {figure.status}.")
        busy = costs.reserved(scene, figure, "action") or costs.reserved(scene, figure, "move")
        require(not busy, f"{figure.name}’s action is still waiting for an answer.")

    def recheck(self, scene: Scene) -> None:
        figure = scene.figure(self.by)
        require(figure.turn.open, f"{figure.name}’s turn is over.", code="stale")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.by)
        play.paid[f"{figure.id}/turn"] += 1
        end_turn(play, figure)
        # Were every foe in sight done and the phase still open, players would know of the hidden ones.
        play.tell(TurnEnded(secret=not isinstance(figure, Hero)), figure)


class NextPhase(Command, frozen=True, kw_only=True):
    title = "End the phase"

    stamp: str = ""

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        must_be_settled(scene)

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        scene = play.scene
        for figure in scene.combatants():
            if figure.turn.open:
                end_turn(play, figure)
        for figure in scene.combatants():
            if isinstance(figure, Hero) and figure.turn.bleeding and figure.status == "dying":
                _bleed(play, figure)
            figure.turn = Turn()
        start_phase(play, next(phase for phase in PHASES if phase == scene.the_fight().phase))


class PassPhase(NextPhase, frozen=True, kw_only=True):
    """The game's own end of a phase. It goes on through any idle ones after it."""

    title = ""

    def check(self, scene: Scene) -> None:
        super().check(scene)
        require(due(scene), "Someone can still act.")

    def run(self, play: Play) -> None:
        scene = play.scene
        for figure in scene.combatants():
            if figure.turn.open and figure.up:
                play.tell(TurnEnded(incapacitated(figure)), figure)
        super().run(play)
        if onward := due(scene):
            play.follow(onward)


def due(scene: Scene) -> PassPhase | None:
    """A phase ends by itself once nobody is left to act in it."""
    fight = scene.fight
    if not fight or fight.status != "running" or scene.open_questions:
        return None
    played = False
    for figure in scene.combatants():
        if figure.turn.open and figure.up and not incapacitated(figure):
            return None
        played |= figure.turn.ended
    return PassPhase(stamp=fight.stamp) if played or _skips(scene) else None


def _skips(scene: Scene) -> bool:
    """Not with every hero down, who would bleed out before the Guide could say a word."""
    able = any(figure.up and not incapacitated(figure) for figure in scene.combatants())
    return scene.options.skip_idle and able and any(hero.up for hero in scene.fighters())
