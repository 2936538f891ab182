"""Plays both sides of a forecast."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Option, Question
from rules.forecast.tactician import WALLS, Adjustment
from rules.quickstart.abilities.kinds import CATALOGUE, Action, owns
from rules.quickstart.fight.acts import act_of
from rules.quickstart.fight.battle import Remove, Start
from rules.quickstart.fight.turns import EndTurn, current
from rules.quickstart.foes import tactics
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.foes.editing import AddFoes, Reveal
from rules.quickstart.heroes.days import refill
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.state import POOLS, Hero, Scene
from rules.text.words import count

LEAST_LUCK = 50  # the chance, in percent, that is worth a point of Fortune


def likely_luck(scene: Scene, question: Question) -> list[Option]:
    """Luck on a vigor roll has no chance to weigh, and is taken only to stay conscious."""
    hero = scene.hero(question.who)
    return [each for each in question.offers if (each.chance or 100 * (hero.hp < 0)) >= LEAST_LUCK]


class QuickstartTactician:
    def rest(self, scene: Scene) -> None:
        for hero in scene.fighters():
            if hero.in_play:
                refill(scene, hero)
                hero.status, hero.last_used = "up", {}

    def start(self, scene: Scene) -> AnyCommand:
        return Start()

    def play(self, scene: Scene) -> Iterator[AnyCommand]:
        figure = current(scene)
        if figure and figure.secret:
            yield Reveal(foe=figure.id)
        order = figure and tactics.next_order(scene, figure)
        yield act_of(figure.id, order) if figure and order else EndTurn()

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        able = likely_luck(scene, question) if question.moment.startswith("luck") else question.offers
        return Answer(option=max(able, key=lambda each: each.chance or 0, default=question.options[0]))

    def aftermath(self, scene: Scene) -> Sequence[AnyCommand]:
        return ()

    def died(self, hero: Hero, won: bool) -> bool:
        return hero.status == "dead" or (not won and not hero.up)

    def gauges(self, scene: Scene, hero: Hero) -> Mapping[str, tuple[int, int]]:
        pools = {name: (getattr(hero, pool), getattr(hero, f"max_{pool}")) for pool, name in POOLS.items()}
        return {"HP": (max(0, hero.hp), hero.max_hp)} | pools

    def tactics(self, scene: Scene) -> Mapping[str, Sequence[str]]:
        return {
            "Everyone": [
                *tactics.STATED,
                *([WALLS] if scene.board else []),
                "Every attack of opportunity is taken. Nobody is caught unaware, and nobody attacks the "
                "unconscious, who count as dead in a defeat. A hidden foe shows itself on its turn.",
            ],
            "Heroes": [
                "They weigh every weapon, technique, shape and effect, limited ones too, and hold nothing "
                "back.",
                "They heal below a third of their HP, take every Second Wind and second roll, and spend "
                f"Fortune when it has a {LEAST_LUCK}% chance or better.",
                *dict.fromkeys(text for hero in scene.fighters() if (text := PREGENS[hero.pregen].tactics)),
            ],
        }

    def unused(self, scene: Scene, hero: Hero) -> Sequence[str]:
        own = (each for each in CATALOGUE.values() if each.owner == hero.pregen and owns(hero, each))
        idle = [
            each.name
            for each in own
            if isinstance(each, Action) and each.when != "calm" and not each.forecast_picks
        ]
        return [*idle, *PREGENS[hero.pregen].unused(hero), "5 ft step"]

    def adjustments(self, scene: Scene, harder: bool) -> Sequence[Adjustment]:
        foes = sorted((foe for foe in scene.foes.values() if foe.up), key=lambda foe: foe.max_hp)
        if not harder:
            kinds = {(foe.kind, foe.max_hp): foe for foe in foes} if len(foes) > 1 else {}
            return [Adjustment(f"Remove {foe.name}", Remove(target=foe.id)) for foe in kinds.values()][:6]
        present, keys = Counter(foe.kind for foe in foes), list(BESTIARY)
        kin = [key for key in keys if BESTIARY[key].block.name in present][:2]
        wanted = dict.fromkeys([*((key, n) for key in kin for n in (1, 2)), (keys[2], 2), (keys[-2], 1)])
        return [
            Adjustment(f"Add {count(n, BESTIARY[key].block.name)}", AddFoes(kind=key, number=n))
            for key, n in sorted(wanted, key=lambda each: each[1] * BESTIARY[each[0]].block.max_hp)
        ]
