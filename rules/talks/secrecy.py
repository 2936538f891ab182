"""What players may know of a place's talks."""

from msgspec import structs

from rules.core.scene import AnyScene
from rules.ground.grid import Square, distance
from rules.ground.regions import squares_of
from rules.places.state import Area, Place
from rules.talks import standing
from rules.talks.needs import are_met
from rules.talks.state import Goal, Reply, Story, Talk, Talks

HELPED = "helped"  # stands for whatever it is that gives advantage


def _reply(scene: AnyScene, reply: Reply) -> Reply:
    sure = reply.sure and are_met(scene, reply.sure)
    helped = reply.advantage and are_met(scene, reply.advantage)
    return Reply(
        label=reply.label,
        cost=reply.cost,
        within=reply.within,
        check="" if sure else reply.check,
        advantage=(HELPED,) if helped else (),
    )


def as_known(scene: AnyScene) -> tuple[Talks, Story]:
    """The open talk and those that can be taken up again, with the choices on offer and no outcome."""
    place = scene.the_place()
    story, talks = place.story, []
    aside = [] if story.open or not scene.exploring else standing.set_aside(scene)
    for talk in (*filter(None, (standing.talk_of(place, key) for key in story.open)), *aside):
        foe = standing.speaker(scene, talk) if talk.foe else None
        # Players' foes all seem aware, which would make a standoff of it.
        calm = talk.when == "parley" and talk.key in story.open and not standing.is_standoff(scene)
        bare = Talk(
            key=talk.key,
            title=talk.title,
            when="area" if calm else talk.when,
            area=talk.area,
            leave=talk.leave,
        )
        replies = tuple(_reply(scene, each) for each in standing.choices(scene, talk))
        talks.append(structs.replace(bare, choices=replies, foe=foe.name if foe else ""))
    opened = [talk.key for talk in talks]
    return tuple(talks), Story(
        open=list(story.open), opened=opened, remembered=[HELPED], said=story.said, ending=story.ending
    )


def _nearest_area(place: Place, start: Square) -> Area | None:
    """A foe that gave chase may have been left in a passage."""
    areas = (area for area in place.areas if area.squares)
    return min(areas, key=lambda area: min(distance(start, at) for at in area.squares), default=None)


def goal_as_known(scene: AnyScene) -> Goal | None:
    """A person says what the job is in their own words. The computer also recalls where the party left it."""
    place = scene.the_place()
    if not (place.goal and scene.computer == "guide"):
        return None
    area = standing.area_of(place, place.goal.area)
    everyone, known = (*scene.foes.values(), *scene.residents.values()), squares_of(place.known)
    for foe in (each for each in everyone if place.goal.foe and each.up and each.at in known):
        if standing.is_called(foe, place.goal.foe):
            area = _nearest_area(place, foe.at)
    return Goal(text=place.goal.text, area=area.number if area and area.told else None)
