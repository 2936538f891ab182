"""Plays an Easy Play fight for a forecast."""

from collections.abc import Iterator, Mapping, Sequence

from rules.commands import AnyCommand
from rules.easyplay import space, stats, tactics
from rules.easyplay.abilities import CATALOGUE
from rules.easyplay.acts import Act, vet
from rules.easyplay.battle import Start
from rules.easyplay.state import POOLS, Hero, Scene
from rules.easyplay.turns import NextPhase, yet_to_act
from rules.forecast.tactician import Adjustment
from rules.questions import Answer, Question
from rules.refusal import why_not


class EasyPlayTactician:
    def rest(self, scene: Scene) -> None:
        for hero in scene.fighters():
            if hero.status != "dead":
                hero.status, hero.bleed, hero.effects = "up", 0, []
                for name, most in stats.maximums(hero).items():
                    setattr(hero, name, most)

    def start(self, scene: Scene) -> AnyCommand:
        return Start()

    def play(self, scene: Scene) -> Iterator[AnyCommand]:
        stamp = scene.the_fight().stamp
        if orders := tactics.propose(scene):
            yield tactics.EnemyPhase(orders=tuple(orders))
        for hero in yet_to_act(scene):
            attacks = (Act(by=hero.id, ability="attack", target=f.id) for f in space.standing_foes(scene))
            if attack := next((each for each in attacks if not why_not(vet, scene, each)), None):
                yield attack
        if scene.the_fight().stamp == stamp:
            yield NextPhase()

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        if question.marking:
            return Answer(squares=question.marking.proposed)
        return Answer(option=question.options[0])

    def aftermath(self, scene: Scene) -> Iterator[AnyCommand]:
        return iter(())

    def died(self, hero: Hero, won: bool) -> bool:
        return hero.status == "dead" or (hero.status == "dying" and not won)

    def gauges(self, scene: Scene, hero: Hero) -> Mapping[str, tuple[int, int]]:
        most = stats.maximums(hero)
        return {label: (getattr(hero, name), most[name]) for name, label in [("hp", "HP"), *POOLS.items()]}

    def tactics(self, scene: Scene) -> Mapping[str, Sequence[str]]:
        return {"Heroes": ["They attack the first foe in reach."]}

    def unused(self, scene: Scene, hero: Hero) -> Sequence[str]:
        return [CATALOGUE[key].name for key in hero.talents]

    def adjustments(self, scene: Scene, harder: bool) -> Sequence[Adjustment]:
        return []
