"""Easy Play behind the protocol that a forecast plays through."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Question
from rules.easyplay.abilities.kinds import standing_of
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.battle import Start
from rules.easyplay.fight.turns import NextPhase, yet_to_act
from rules.easyplay.foes import tactics
from rules.easyplay.forecast import adjustments, answers, heroes, leading, repertoire
from rules.easyplay.forecast.knowledge import knowledge_of
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOLS, Hero, Scene
from rules.forecast.tactician import WALLS, Adjustment
from rules.ground.positions import make_room

HEROES = (
    "They stabilise a dying friend before all else, during the fight and after it. One who has a foe beside "
    "them, and time left, waits if the fight is nearly won or has lasted over 15 rounds.",
    "They focus fire on the foe in reach that does the most damage for the HP it has left, and on the "
    "frailest while that may break the foes’ morale.",
    "Each turn they weigh every attack, talent and consumable in an Active Slot, and take the best. "
    "A talent or an item wins a close call with a plain attack, while over half of its pool is left.",
    "They spend points on Focus, on Dodge, and on a talent whenever it adds something. Above half HP they "
    "dodge no hit of 2 or less, and they keep back the points that would save them from dropping.",
    "They heal those at half HP or less, and never catch a friend in a blast.",
)
HEROES_ON_A_MAP = (
    "They close in, with a Dash or up to two Burst Steps, and keep off the hazards that they know of. "
    "They never retreat or seek cover.",
    WALLS,
)
HEROES_WITH_NO_MAP = (
    "With no map everyone is in reach, so pushing and slowing gain nothing. Nobody takes cover.",
)
FOES_ON_A_MAP = (
    "Each goes for the standing hero with the fewest HP that it can reach, or dashes toward the nearest.",
)
FOES_WITH_NO_MAP = ("Each keeps its target, or else they spread out, the weakest hero first.",)
FOES = (
    "They do not pile on a hero whom the others would already drop, and they leave the dying alone.",
    "One that need not move spends its Move on shaking off a condition.",
    "One with powers uses at most one a turn, and only where it is worth more than an attack. It aims an "
    "area at as many heroes as it can, and keeps its healing until half of it would be of use.",
    "This is also how the enemy phase is proposed at the table, except that here the hidden and the unaware "
    "join in from their first turn.",
)
GUIDE = (
    "The dice decide morale and a Boss’s escalation, and broken foes flee.",
    "A lair erupts around the first standing hero. A collapse buries a foe, and one more beside it.",
)
GUIDE_WITH_NO_MAP = (
    "With no map an area catches two, a Protector takes every hit that it can, and a guard covers the "
    "weakest ally.",
)


class EasyPlayTactician:
    recruit = staticmethod(leading.recruit)
    care = staticmethod(leading.care)
    is_rest = staticmethod(leading.is_rest)

    def rest(self, scene: Scene) -> None:
        for hero in scene.fighters():
            if hero.status != "dead":
                kept = [each for each in hero.effects if standing_of(each.key).kind != "condition"]
                hero.status, hero.bleed, hero.effects, hero.turn.bleeding = "up", 0, kept, False
                stats.fill(hero)
                make_room(scene, hero)

    def start(self, scene: Scene) -> AnyCommand:
        return Start()

    def play(self, scene: Scene) -> Iterator[AnyCommand]:
        """One phase."""
        fight, knowledge = scene.the_fight(), knowledge_of(scene)
        phase, played = (fight.round, fight.phase), set[str]()
        if fight.phase == "enemy" and (orders := tactics.propose(scene, ambush=True)):
            yield tactics.EnemyPhase(orders=tuple(orders))
        while phase == (fight.round, fight.phase):
            waiting = [each for each in yet_to_act(scene) if each.id not in played and isinstance(each, Hero)]
            if not waiting:
                yield NextPhase()
                return
            played.add(waiting[0].id)
            yield from heroes.turn(knowledge, scene, waiting[0])

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        return answers.answer(knowledge_of(scene), scene, question, command)

    def aftermath(self, scene: Scene) -> Iterator[AnyCommand]:
        """The rounds go on until nobody is left bleeding."""

        def bleeding() -> bool:
            return any(hero.status == "dying" for hero in scene.fighters())

        while bleeding():
            yield from takewhile(lambda _: bleeding(), self.play(scene))

    def died(self, hero: Hero, won: bool) -> bool:
        return hero.status == "dead" or (hero.status == "dying" and not won)

    def gauges(self, scene: Scene, hero: Hero) -> Mapping[str, tuple[int, int]]:
        most = stats.maximums(hero)
        return {label: (getattr(hero, name), most[name]) for name, label in [("hp", "HP"), *POOLS.items()]}

    def tactics(self, scene: Scene) -> Mapping[str, Sequence[str]]:
        if scene.board:
            return {"Heroes": HEROES + HEROES_ON_A_MAP, "Foes": FOES_ON_A_MAP + FOES, "The Guide": GUIDE}
        return {
            "Heroes": HEROES + HEROES_WITH_NO_MAP,
            "Foes": FOES_WITH_NO_MAP + FOES,
            "The Guide": GUIDE + GUIDE_WITH_NO_MAP,
        }

    def unused(self, scene: Scene, hero: Hero) -> Sequence[str]:
        return repertoire.unused(knowledge_of(scene), scene, hero)

    def weighed(self, scene: Scene, hero: Hero) -> Mapping[str, str]:
        return repertoire.weighed(knowledge_of(scene), scene, hero)

    def uses(self, command: AnyCommand) -> Iterable[tuple[str, str]]:
        if isinstance(command, Act):
            yield from ((command.by, key) for key in (command.ability, *command.use))

    def adjustments(self, scene: Scene, harder: bool) -> Sequence[Adjustment]:
        return adjustments.harder(scene) if harder else adjustments.easier(scene)
