"""What is being said in a place, as one viewer has it."""

from collections.abc import Iterable

from rules.core.scene import AnyScene
from rules.places.state import Place
from rules.talks import standing
from rules.talks.commands import can_be_left, held_up, purse
from rules.talks.offers import Offer, offers
from rules.talks.state import Passage, Talk
from rules.views.things import Named, View


class TalkView(View, frozen=True):
    said: list[Passage]  # one has a title only where the speaker changes
    key: str = ""  # of the open talk
    title: str = ""  # unless the last passage has said it
    hero: str = ""
    offers: list[Offer] = []
    labels: list[str] = []  # of the choices, for a viewer with no hero to choose with
    leave: str = ""  # that button's label
    held_up: str = ""  # why nothing can be chosen for now
    is_standoff: bool = False
    tags: int | None = None  # that the hero can pay with, if a choice costs any
    aside: list[Named] = []  # the talks that can be taken up again


class Ending(View, frozen=True):
    title: str
    passages: list[Passage]
    gains: str
    is_fresh: bool  # nobody has walked on since


def _passages(place: Place, said: Iterable[Passage]) -> list[Passage]:
    shown, speaker = [], ""
    for each in said:
        area = standing.area_of(place, each.area)
        title = each.title if each.title != speaker else ""
        shown.append(Passage(title=title, words=area.read_aloud if area else each.words, gains=each.gains))
        speaker = each.title or speaker
    return shown


def _way_out(scene: AnyScene, talk: Talk) -> str:
    if not can_be_left(scene) or (talk.when == "arrival" and not talk.leave):
        return ""
    return talk.leave or ("Back" if scene.the_place().story.open[1:] else "Walk on")


def talk_view(scene: AnyScene, hero_id: str = "", *, beside_the_key: bool = False) -> TalkView | None:
    """`hero_id` is the viewer's, if it can act. The Guide's key has the areas' own words."""
    place = scene.place
    if place is None or (scene.fight and not scene.fight.started) or (scene.exploring and place.fight):
        return None
    said = [each for each in place.story.said if each not in place.story.ending]
    if beside_the_key:
        said = [each for each in said if each.area is None or each.gains]
    if (talk := standing.open_talk(scene)) is None:
        aside = standing.set_aside(scene) if hero_id and scene.exploring else []
        names = [Named(each.key, each.title or place.name) for each in aside]
        return TalkView(_passages(place, said), aside=names) if said or names else None
    choices = standing.choices(scene, talk)
    return TalkView(
        _passages(place, said),
        key=talk.key,
        hero=hero_id,
        title="" if scene.fight or (said and said[-1].title == talk.title) else talk.title,
        offers=offers(scene, hero_id) if hero_id else [],
        labels=[] if hero_id or scene.fight else [each.label for each in choices],
        leave=_way_out(scene, talk) if hero_id else "",
        held_up=held_up(scene, hero_id) if hero_id else "",
        tags=len(purse(scene, hero_id)) if hero_id and any(each.cost.minor for each in choices) else None,
        is_standoff=bool(hero_id and scene.exploring and not can_be_left(scene)),
    )


def just_said(scene: AnyScene) -> TalkView | None:
    """In a fight, for those who only watch. The map needs the room that choices and an area's words take."""
    talk = talk_view(scene, beside_the_key=True)
    return TalkView(talk.said) if talk and talk.said else None


def ending_of(scene: AnyScene) -> Ending | None:
    if not standing.has_ended(scene):
        return None
    story = scene.the_place().story
    title = next((each.title for each in story.ending if each.title), "")
    gains = " · ".join(each.gains for each in story.ending if each.gains)
    return Ending(title, story.ending, gains, story.ending[-1] in story.said)
