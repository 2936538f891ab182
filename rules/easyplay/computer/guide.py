"""What the computer does as the Guide, besides playing the foes."""

from collections.abc import Iterable, Iterator

from rules.computer.standin import Beat
from rules.core.questions import Option, Question
from rules.easyplay.abilities.conditions import PRONE
from rules.easyplay.computer.onward import catching_up
from rules.easyplay.computer.setbacks import ComeRound
from rules.easyplay.fight.battle import Finish, Start
from rules.easyplay.fight.encounters import Join
from rules.easyplay.fight.turns import NextPhase, yet_to_act
from rules.easyplay.foes.templates import spoils
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.tracking import SetEffect
from rules.easyplay.state import Foe, Hero, Scene
from rules.fight.abilities import has
from rules.fight.managing import Resume
from rules.fight.sightlines import between
from rules.ground.grid import distance
from rules.places import fog, meeting
from rules.places.arriving import OpenPlace
from rules.places.fighting import BeginFight, at_issue
from rules.places.stocking import TellArea
from rules.places.walking import Freeze
from rules.talks import standing
from rules.talks.commands import EndAdventure, OpenTalk

PURSUIT = 12  # paces: foes who are further off, and out of sight, give up
POUNCE = 3  # paces, at which a hidden foe springs


def rewards(scene: Scene) -> Finish:
    won = spoils(scene)
    return Finish(xp=won.xp, minor=won.minor, major=won.major, enhancers=won.enhancers)


def _has_a_shot(scene: Scene, figure: Hero | Foe, at_whom: Iterable[Hero | Foe]) -> bool:
    if isinstance(figure, Foe):
        reach = stats.foe_reach(figure)
    else:
        reach = max(gear.weapon_of(figure, item).reach for item in gear.weapons(figure))
    near = (e for e in at_whom if e.up and e.at and figure.at and distance(figure.at, e.at) <= reach)
    return figure.up and any(not between(scene, figure, each, melee=reach == 1) for each in near)


def _cannot_strike(scene: Scene, foes: list[Foe]) -> bool:
    """They are behind bars or glass, with nothing to shoot."""
    party = scene.fighters()
    return meeting.are_cut_off(scene, foes) and not any(_has_a_shot(scene, foe, party) for foe in foes)


def _has_got_away(scene: Scene, foes: list[Foe]) -> bool:
    if not scene.place or not scene.place.lasting or scene.the_fight().round < 2:
        return False
    squares = {foe.at for foe in foes}
    if not squares.isdisjoint(fog.in_sight(scene)):
        return _cannot_strike(scene, foes) and not any(_has_a_shot(scene, h, foes) for h in scene.fighters())
    place = meeting.as_foes_find_it(scene.place)
    party = (hero.at for hero in scene.fighters() if hero.at and hero.in_play)
    return all(squares.isdisjoint(meeting.nearby(place, at, PURSUIT)) for at in party)


def _newcomers(scene: Scene) -> tuple[str, ...]:
    here = scene.place.id if scene.place else ""
    free = (hero for hero in scene.heroes.values() if hero.in_play and hero.id not in scene.elsewhere)
    return tuple(hero.id for hero in free if hero.id not in scene.party and hero.place in ("", here))


def _in_a_fight(scene: Scene) -> Iterator[Beat]:
    fight, foes = scene.the_fight(), [foe for foe in scene.foes.values() if foe.up]
    if fight.status == "prepared":  # it was begun in the party's place, and its start was undone
        yield [Start()]
    if fight.status == "paused":
        yield [Resume()]
    if fight.status != "running":
        return
    if not (foes and any(hero.up for hero in scene.fighters())):
        yield [rewards(scene)]
    if fight.phase == "enemy" and _has_got_away(scene, foes):
        yield [rewards(scene)]
    if late := _newcomers(scene):
        yield [Join(heroes=late)]
    if talk := standing.due(scene):
        yield [OpenTalk(talk=talk.key)]
    if not yet_to_act(scene):
        yield [NextPhase()]


def _attackers(scene: Scene) -> list[Foe]:
    """If one of them is ready for the party, they all fight."""
    sight, party = fog.in_sight(scene), [hero.at for hero in scene.fighters() if hero.at and hero.up]

    def is_ready(foe: Foe) -> bool:
        if foe.at and foe.hidden:
            return foe.at in sight and any(distance(foe.at, at) <= POUNCE for at in party)
        return foe.ambushing or foe.at in sight

    foes, talking = at_issue(scene), standing.held_off(scene)
    ready = [foe for foe in foes if is_ready(foe) and not (foe.unaware or foe in talking)]
    return foes if ready and not _cannot_strike(scene, ready) else []


def _in_a_place(scene: Scene) -> Iterator[Beat]:
    place = scene.the_place()
    if place.fight or scene.fought_over or not scene.party:
        return
    if late := _newcomers(scene):
        yield [OpenPlace(heroes=late)]
    if not any(hero.up for hero in scene.fighters()):
        yield [ComeRound()]
        return
    yield [SetEffect(target=h.id, effect=PRONE.key) for h in scene.fighters() if h.up and has(h, PRONE)]
    talk, under_way = standing.due(scene), standing.occasion(scene)
    if talk and talk.when == "arrival":
        yield [OpenTalk(talk=talk.key)]
    for area in () if under_way and under_way.when == "arrival" else place.areas:
        if area.seen and area.read_aloud and not area.told:
            yield [TellArea(area=area.number)]
    if talk and talk.when == "parley":
        yield [OpenTalk(talk=talk.key)]
    if foes := _attackers(scene):
        yield [BeginFight(foes=tuple(foe.id for foe in foes))]
    if talk:
        yield [OpenTalk(talk=talk.key)]
    if standing.goal_is_reached(scene) and not (standing.has_ended(scene) or under_way):
        yield [EndAdventure()]
    if place.frozen:
        yield [Freeze(on=False)]


def beats(scene: Scene) -> Iterator[Beat]:
    yield from catching_up(scene)
    if scene.fight:
        yield from _in_a_fight(scene)
    elif scene.place:
        yield from _in_a_place(scene)


def complication(scene: Scene, question: Question) -> Option:
    """The dice have said how bad it is. It picks what the place affords, and never breaks gear."""
    foes = [foe for foe in (*scene.foes.values(), *scene.residents.values()) if foe.up]
    affords = {
        "roll": True,
        "alarm": any(foe.unaware for foe in foes),
        "ambush": scene.exploring and any(foe.at is None for foe in foes),
        "minor": True,
        "major": True,
    }
    return next(each for each in question.options if affords.get(each.name))
