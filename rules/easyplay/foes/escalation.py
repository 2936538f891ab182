"""What a Boss does at half its HP. The Guide may overrule the dice."""

from collections.abc import Sequence

from rules.core.dice import Throw
from rules.core.questions import Marking, Question
from rules.core.refusal import require
from rules.easyplay.abilities.situations import Happening, HeldEffect, Wounded
from rules.easyplay.facts import FoesActed
from rules.easyplay.fight import space
from rules.easyplay.fight.harm import hazard, hurt
from rules.easyplay.fight.muster import muster
from rules.easyplay.fight.offers import ask_guide, ask_who
from rules.easyplay.foes.roles import FRENZY
from rules.easyplay.foes.triggers import offer_at_half
from rules.easyplay.heroes import stats
from rules.easyplay.state import Command, Figure, Foe, Play, Scene
from rules.fight import sightlines
from rules.ground import grid
from rules.ground.grid import Square

LAIR_RADIUS = 2
ESCALATIONS = {
    "roll": "Roll escalation",
    "minions": "Reinforcements",
    "lair": "Lair hazard",
    "none": "Nothing",
}


def offer_escalation(play: Play, foe: Foe) -> None:
    """The first time that a Boss stands at half its HP or less, however it came to."""
    offer_at_half(play, foe)
    due = foe.tier == "boss" and foe.up and not foe.escalated and play.scene.in_fight(foe)
    if due and foe.hp * 2 <= stats.max_hp(foe).total:
        foe.escalated = True
        play.follow(Escalate(boss=foe.id))


@FRENZY.on(Wounded)
def frenzy_on_wounded(harm: Happening, held: HeldEffect) -> None:
    assert isinstance(held.bearer, Foe)
    offer_escalation(harm.play, held.bearer)


class Escalate(Command, frozen=True, kw_only=True):
    urgency = 1

    boss: str

    def figures(self) -> Sequence[str | None]:
        return (self.boss,)

    def check(self, scene: Scene) -> None:
        boss = scene.foe(self.boss)
        require(boss.up, f"{boss.name} has fallen.")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        boss = play.scene.foe(self.boss)
        outcome = ask_guide(play, "escalation", f"{boss.name} is down to half HP.", ESCALATIONS)
        if outcome == "roll":
            roll = play.roll(Throw(label="Escalation"))
            outcome = "minions" if roll.total <= 10 else "lair"
            secret = bool(boss.true_name)  # only a Boss escalates
            told = FoesActed("minions" if outcome == "minions" else "lair", roll=roll, secret=secret)
            play.tell(told, boss)
        if outcome == "minions":
            at = _mark(play, "Where do the two Minions arrive?", 0, _edge(play.scene, boss))
            # Its own kind suit the story better than the genre's, unless they would give a disguise away.
            own = (power.summoned for power in boss.powers if power.summoned and not boss.true_name)
            muster(play, "minion", number=2, name=next(own, ""), around=at)
        elif outcome == "lair":
            play.tell(FoesActed("erupted"), boss)
            for figure in _erupts_on(play, boss):
                hurt(play, figure, hazard("major"))


def _mark(play: Play, prompt: str, radius: int, proposed: Square | None) -> Square | None:
    if play.scene.board is None or proposed is None:
        return None
    marking = Marking(radius=radius, proposed=[proposed])
    return play.mark(Question(moment="place", who=None, prompt=prompt, marking=marking))[0]


def _edge(scene: Scene, boss: Foe) -> Square | None:
    if not (scene.board and scene.board.size and boss.at):
        return boss.at
    (x, y), (width, height) = boss.at, scene.board.size
    edges = [(x, 0), (0, y), (width - 1, y), (x, height - 1)]
    seen = [edge for edge in edges if sightlines.unwalled(scene.board, boss.at, edge)]
    return min(seen, key=lambda edge: grid.distance(edge, (x, y)), default=boss.at)


def _erupts_on(play: Play, boss: Foe) -> list[Figure]:
    scene = play.scene
    likely = next((hero.at for hero in space.standing_heroes(scene)), boss.at)
    if centre := _mark(play, "Where does the hazard erupt?", LAIR_RADIUS, likely):
        return space.caught(scene, centre, LAIR_RADIUS)
    among = [figure for figure in scene.combatants() if figure.status in ("up", "dying")]
    return ask_who(play, f"Who is within {LAIR_RADIUS} paces of the hazard?", among)
