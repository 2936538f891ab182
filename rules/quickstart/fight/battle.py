"""An encounter from its preparing to its end."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender
from rules.core.dice import Throw
from rules.core.refusal import require
from rules.fight import encounters
from rules.quickstart.abilities.effects import UNAWARE, expire, give
from rules.quickstart.abilities.kinds import STANDINGS
from rules.quickstart.facts import Rolled
from rules.quickstart.fight.position import roller
from rules.quickstart.fight.turns import is_fresh_round, pass_turn, roll_initiative
from rules.quickstart.foes.bestiary import BESTIARY, LINEUPS
from rules.quickstart.foes.editing import muster
from rules.quickstart.heroes import stats
from rules.quickstart.state import Fight, Figure, Play, Scene, Target, Turn
from rules.text.words import count, listed

SURPRISE = "Whoever fails loses their first standard action. With 0, all are aware."


class Prepare(encounters.Prepare[Scene], frozen=True, kw_only=True):
    lineup: Annotated[str, Meta(title="Foes", description="Each is made for four heroes.")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        choices = [
            Choice(key, name, f"{listed(count(n, BESTIARY[kind].block.name) for kind, n in foes.items())}.")
            for key, (name, foes) in LINEUPS.items()
        ]
        by_hand = Choice("", "By hand", "Start empty, then add foes from the bestiary.")
        return super().hints(scene, sender, given) | {"lineup": Hint([*choices, by_hand], choices[0].value)}

    def check(self, scene: Scene) -> None:
        super().check(scene)
        require(self.lineup in ("", *LINEUPS), "There is no such line-up.", "lineup", code="not-found")

    def run(self, play: Play) -> None:
        name, foes = LINEUPS.get(self.lineup, ("Encounter", {}))
        self.lay_out(play, Fight(id=play.new_id(), name=self.name or name))
        for kind, number in foes.items():
            muster(play, BESTIARY[kind].block, number)


class Start(encounters.Start[Scene], frozen=True, kw_only=True):
    button = "Roll and start"

    perception_dc: Annotated[Target, Meta(title="Perception DC", description=SURPRISE)] = 0
    as_listed: bool = False  # nobody rolls initiative

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        cls().check(scene)

    def run(self, play: Play) -> None:
        self.begin(play)
        cast = sorted(
            (each for each in play.scene.combatants() if each.in_play), key=lambda each: each.listed
        )
        rolls = []
        for index, figure in enumerate(cast):
            if self.as_listed:
                figure.rolled = len(cast) - index
            else:
                rolls.append(partial(roll_initiative, play, figure))
        if self.perception_dc:
            rolls += [partial(self._perceive, play, figure) for figure in cast]
        play.side_by_side(rolls)
        pass_turn(play)

    def _perceive(self, play: Play, figure: Figure) -> None:
        bonus, dc = stats.perception(figure), self.perception_dc
        roll = play.roll(Throw(label="Perception", roller=roller(figure), bonus=bonus, against=dc), figure)
        play.tell(Rolled("perception", roll=roll), figure)
        if not roll.success:
            give(play, figure, UNAWARE)


class Join(encounters.Join[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        super().run(play)
        if play.scene.the_fight().started:
            play.side_by_side(partial(roll_initiative, play, hero) for hero in self.joining(play.scene))


def _stand_down(figure: Figure) -> None:
    figure.effects = [effect for effect in figure.effects if STANDINGS[effect.key].lasting]
    figure.turn, figure.last_used, figure.engaged = Turn(), {}, []


class Remove(encounters.Remove[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        scene, figure = play.scene, play.scene.figure(self.target)
        if scene.in_fight(figure):
            _stand_down(figure)
            expire(scene, figure, for_good=True)
        if scene.the_fight().phase == figure.id:
            pass_turn(play, skipping=figure)
        encounters.depart(play, figure)


class Finish(encounters.Finish[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        self.tell_the_end(play, fresh_round=is_fresh_round(play.scene))
        for figure in play.scene.combatants():
            _stand_down(figure)
        play.scene.the_fight().status = "ended"
        self.award_loot(play)


COMMANDS = (Prepare, Start, Join, Remove, Finish)
