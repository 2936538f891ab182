"""What comes of a talk or a choice."""

from collections import Counter
from typing import Any

from msgspec import structs

from rules.core.facts import Explored, ItemGiven
from rules.core.pack import MAX_ITEMS, items_of
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.core.telling import all_named, holder_of
from rules.fight.rewards import each_item
from rules.ground.layout import layout_of
from rules.heroes import loot
from rules.heroes.items import create_called, tell_of_items
from rules.places import fog
from rules.places.doors import doors_at
from rules.places.exploring import referee_of
from rules.places.state import Area
from rules.talks.standing import area_of, foes_in, is_called
from rules.talks.state import Fate, Outcome, Passage
from rules.text.words import between_commas, count, listed, times

PASSAGE = 3  # paces beyond an area in which its secrets may lie


def gains(scene: AnyScene, outcome: Outcome) -> list[str]:
    """What the heroes get or suffer, in a few words each."""
    unnamed = outcome.major - len(names := between_commas(outcome.names))
    things = Counter((*names, *each_item(scene, outcome.items)))
    parts = (
        outcome.xp and f"+{outcome.xp} XP",
        outcome.level and f"XP for level {outcome.level}",
        outcome.minor and f"+{count(outcome.minor, 'Minor Tag')}",
        unnamed > 0 and f"+{count(unnamed, 'Major Tag')}",
        *(f"+ {times(name, number)}" for name, number in things.items()),
        outcome.damage and f"{outcome.damage} damage",
        outcome.heal and f"+{outcome.heal} HP",
    )
    return [part for part in parts if isinstance(part, str)]


def _give(play: Play[AnyScene], outcome: Outcome, hero: Any) -> None:
    """Gear goes to whoever chose, ready for use. Keys and the like go to the stash, for all to use."""
    loot.reward(play, outcome.minor, outcome.major, between_commas(outcome.names))
    given: list[ItemGiven] = []
    for name in each_item(play.scene, outcome.items):
        to = hero.id if hero and play.scene.pack.kind_called(play.scene, name) else None
        if len(items_of(play.scene, to)) < MAX_ITEMS:  # a full pack must not hold up the story
            given.append(ItemGiven(create_called(play, to, name), holder_of(play.scene, to)))
    tell_of_items(play, given)


def _with_treasure(scene: AnyScene, outcome: Outcome, area: Area) -> Outcome:
    place = scene.the_place()
    for found in [each for each in place.treasures if each.at in area.squares and not each.hidden]:
        place.treasures.remove(found)
        outcome = structs.replace(
            outcome,
            minor=outcome.minor + found.minor,
            major=outcome.major + found.major,
            names=f"{outcome.names},{found.names}",
            items=f"{outcome.items},{found.items}",
        )
    return outcome


def _reveal(scene: AnyScene, area: Area) -> None:
    place = scene.the_place()
    layout, squares = layout_of(place), set(area.squares)
    for _ in range(PASSAGE):
        squares |= {onward for at in squares for onward in layout.ways(at) if not place.area_at(onward)}
    for square in sorted(squares):
        if (tile := place.tile(square)).hidden:
            place.paint(square, structs.replace(tile, hidden=False))
        for door in [each for each in place.doors if each.secret]:
            close = abs(door.line[0] - square[0]) <= 2 and abs(door.line[1] - square[1]) <= 2
            if close and door in doors_at(place, square, secret=True):
                place.set_door(structs.replace(door, secret=False))
    for treasure in place.treasures:
        treasure.hidden &= treasure.at not in area.squares


def _befall(play: Play[AnyScene], fate: Fate, number: int | None) -> str:
    """Returns the harm in brief, if the party can see it."""
    scene, referee = play.scene, referee_of(play.scene)
    if fate.area is not None or (scene.exploring and number is not None):
        foes = foes_in(scene, number if fate.area is None else fate.area)
    else:
        foes = [foe for foe in scene.foes.values() if foe.up and (scene.fight or fate.name)]
    foes = [foe for foe in foes if not fate.name or is_called(foe, fate.name)][: fate.most or None]
    damage, sight = fate.damage * (len(scene.party) if fate.per_hero else 1), fog.in_sight(scene)
    seen = listed(foe.name for foe in foes if foe.at in sight and not foe.secret)
    harm = ", ".join(filter(None, (f"{damage} damage" if damage else "", fate.condition.title())))
    for foe in foes:
        if damage:
            referee.harm(play, foe, damage)
        if fate.condition and foe.up:
            referee.afflict(play, foe, fate.condition)
    if fate.leave and (leaving := [foe for foe in foes if foe.up]):
        play.tell(Explored("gone", group=all_named(leaving), secret=any(foe.secret for foe in leaving)))
        for foe in leaving:
            if scene.in_fight(foe):
                foe.status = "fled"
            else:
                (scene.foes if foe.id in scene.foes else scene.residents).pop(foe.id)
        scene.the_place().frozen = False
    return f"{seen}: {harm}" if seen and harm else ""


def bring_about(
    play: Play[AnyScene], outcome: Outcome, number: int | None, hero: Any = None, title: str = ""
) -> Passage:
    """All but where the talk goes next. `number` is the talk's area, and `hero` whoever chose."""
    scene, place, referee = play.scene, play.scene.the_place(), referee_of(play.scene)
    if outcome.words:
        play.tell(Explored("told", outcome.words))
    place.story.remembered = list(dict.fromkeys([*place.story.remembered, *outcome.remember]))
    if outcome.treasure and (area := area_of(place, number)):
        outcome = _with_treasure(scene, outcome, area)
    _give(play, outcome, hero)
    if area := area_of(place, outcome.reveal):
        _reveal(scene, area)
    befallen = [_befall(play, fate, number) for fate in outcome.foes]
    if outcome.xp or outcome.level:
        referee.advance(play, outcome.xp, outcome.level)
    for each in [hero] if hero else [each for each in scene.fighters() if each.up]:
        if outcome.heal:
            referee.mend(play, each, outcome.heal)
        if outcome.damage:
            referee.harm(play, each, outcome.damage)
    return Passage(
        title=title,
        words=outcome.words,
        gains=" · ".join(filter(None, (*befallen, *gains(scene, outcome))))[:1000],
    )
