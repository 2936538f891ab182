"""What the heroes say to an offer, and the Guide to a question."""

from functools import partial
from operator import itemgetter

from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Option, Question
from rules.easyplay.abilities.kinds import lookup
from rules.easyplay.fight import space
from rules.easyplay.fight.acts import Act
from rules.easyplay.foes.casting import CAUGHT
from rules.easyplay.forecast.knowledge import Knowledge
from rules.easyplay.forecast.reading import Reading
from rules.easyplay.heroes import stats
from rules.easyplay.state import Foe, Scene

TO_SPARE = 0.25  # of a point's price, while there are plenty
SCRATCH = 2  # damage that a hero above half HP spends no point on


def answer(knowledge: Knowledge, scene: Scene, question: Question, command: AnyCommand) -> Answer:
    if marking := question.marking:
        picked = command.picked if isinstance(command, Act) else ()
        return Answer(squares=marking.proposed or [at for each in picked if (at := scene.figure(each).at)])
    if question.who and question.moment != "beside":
        return Answer(option=_offer(knowledge, scene, question) or question.options[0])
    name = _ruling(scene, question, command)
    return Answer(option=next((each for each in question.options if each.name == name), question.options[0]))


def _ruling(scene: Scene, question: Question, command: AnyCommand) -> str | None:
    """None takes the plain answer, by which the dice decide morale and escalation."""
    named = [each.name for each in question.options]
    standing = space.standing_heroes(scene)
    match question.moment:
        case "killing-blow":
            return "spare" if isinstance(command, Act) and command.by in scene.foes else "kill"
        case "beside":
            return min((hero for hero in standing if hero.id in named), key=lambda hero: hero.hp).id
        case "behind":
            return command.second if isinstance(command, Act) else None
        case "caught":
            return next((hero.id for hero in standing[:CAUGHT] if hero.id in named), None)
    return None


def _offer(knowledge: Knowledge, scene: Scene, question: Question) -> Option | None:
    options = question.offers
    if not options:
        return None
    hero, foe = scene.hero(question.who), scene.foes.get(question.about)
    if question.moment == "hit" and foe:
        return _on_hit(Reading(knowledge, scene, hero), foe, options)
    slight = question.moment == "evasion" and foe and stats.base_damage(foe).total <= SCRATCH
    if slight and 2 * hero.hp > stats.max_hp(hero).total:
        options = [each for each in options if each.cost == "Free"]
    return max(options, key=lambda each: (each.chance or 0, each.cost == "Free"), default=None)


def _on_hit(reading: Reading, foe: Foe, options: list[Option]) -> Option | None:
    scene, after_hit = (
        reading.scene,
        partial(reading.knowledge.after_hit, reading.sketch, reading.sketches[foe.id]),
    )
    plain = reading.against(after_hit("", None), foe)

    def gain(option: Option) -> float:
        outlook, cost = after_hit(option.name, option.choice), lookup(scene, option.name).cost
        worth = reading.against(outlook, foe) - plain
        if option.second in reading.threats:
            worth += reading.harm(outlook.splash, scene.foe(option.second))
        points = ((cost.pool, cost.points),) if cost.pool else ()
        return worth - (reading.price(points) or 0) * (TO_SPARE if reading.flush(points) else 1)

    most, best = max([(gain(option), option) for option in options], key=itemgetter(0))
    return best if most > 0 else None
