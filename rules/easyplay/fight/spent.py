"""A turn with nothing left in it ends by itself."""

from rules.core.refusal import Missing, Refusal, require
from rules.easyplay.abilities.kinds import Action, actions_of
from rules.easyplay.facts import TurnEnded
from rules.easyplay.fight import turns
from rules.easyplay.fight.acts import Act, applies, sparing, vet
from rules.easyplay.fight.movement import paces_left
from rules.easyplay.state import Command, Figure, Hero, Play, Scene

# Nearly always open, and as good taken earlier in the turn, or with the next attack.
NO_REASON_TO_WAIT = ("move", "burst-step", "swap")


def _is_open(scene: Scene, figure: Figure, action: Action) -> bool:
    """To someone with no Action left."""
    if action.out_of_turn or action.key in NO_REASON_TO_WAIT or not applies(scene, figure, action):
        return False
    if action.cost.action and not sparing(figure, action):
        return False
    try:
        vet(scene, Act(by=figure.id, ability=action.key))
    except Refusal as refusal:
        return isinstance(refusal, Missing)
    return True


def _is_spent(scene: Scene, figure: Figure) -> bool:
    if not figure.up or paces_left(scene, figure):
        return False
    return not any(_is_open(scene, figure, action) for action in actions_of(figure))


def spent(scene: Scene) -> list[Figure]:
    fight = scene.fight
    if not (scene.options.end_spent and fight and fight.status == "running") or scene.open_questions:
        return []
    found = [f for f in scene.combatants() if f.turn.open and not f.turn.actions and _is_spent(scene, f)]
    return found if found and any(foe.up for foe in scene.foes.values()) else []


class EndSpentTurns(Command, frozen=True, kw_only=True):
    def check(self, scene: Scene) -> None:
        require(spent(scene), "Everyone can still act.")

    def run(self, play: Play) -> None:
        for figure in spent(play.scene):
            turns.end_turn(play, figure)
            play.tell(TurnEnded(secret=not isinstance(figure, Hero)), figure)
        if onward := turns.due(play.scene):
            play.follow(onward)


def due(scene: Scene) -> Command | None:
    return EndSpentTurns() if spent(scene) else turns.due(scene)
