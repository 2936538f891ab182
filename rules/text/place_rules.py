"""What we add to every game for walls, sight, doors and exploring, as its Rules page words it."""

from collections.abc import Mapping

from rules.text.reference import Rule, Section

Entries = Mapping[str, str]

CALLED = {
    "Checks in a place": "For a lock, a search or a try at going unnoticed, the Guide calls a check or just "
    "rules. A key opens its lock with no check.",
}


WALLS = {
    "Walls and rock": "A wall runs at any angle. Rock fills a square. Both stop steps and sight, and "
    "nobody stands in rock or where a wall crosses the middle of a square.",
    "Steps": "A step is open if no wall, shut door or rock touches the line between the two centres. A "
    "diagonal is also open if you could go round by two straight steps. So you can cut a corner, but "
    "not slip between two squares of rock. An open door always lets you through.",
    "Adjacent": "Two squares are adjacent if a step between them would be open. Nobody strikes, helps "
    "or guards through a wall, and a wall or a shut door stops a push.",
    "Windows and portcullises": "They stop steps and melee, but neither sight nor shots.",
    "Areas of effect": "You must see the centre, and the area covers only what is in sight of it.",
}


def _sight(dark_sight: str) -> Entries:
    return {
        "Sight": "A square is in sight if no wall, shut door or rock touches the line between the two "
        "centres. People block nothing. You aim only at what you see, so not round a corner, even in melee.",
        "The dark": f"A place, or one of its areas, is lit or dark. A hero sees a dark square within "
        f"{dark_sight}. A foe attacks only a hero who could see it. Lights in map files are ignored.",
        "Fog": "The party shares its sight, also with those who were absent. Ground that it has left shows "
        "as it was last seen, with no foes. The Guide can reveal or hide squares, reset the fog or turn it "
        "off. Undo takes back what a step revealed.",
        "Walking under fog": "A route rests only on what the party knows. You stop where a foe, or an area "
        "with words to read out, comes into sight. In a fight you keep the rest of your move.",
    }


def _doors(door_cost: str) -> Entries:
    return {
        "Doors": f"A door is open, shut or locked. {door_cost} You learn that one is locked by trying it, "
        "and stop there. Foes open shut doors, but not locked or secret ones.",
        "Secret doors": "To players one is wall, until it is found.",
        "Locks that are not simple": "One that the Guide marks so opens only to its key, or at their word.",
    }


EXPLORING = {
    "Exploring": "Outside a fight there are no turns, and distance is not counted. Each player walks "
    "their own hero, and any who follow it.",
    "Meeting foes": "When a hero and a foe who is aware see each other, walking stops. The Guide starts "
    "the fight, talks, or lets it go on.",
    "Fights in a place": "Everyone starts where they stand, and foes from elsewhere can join. "
    "Afterwards the place stays as it was left.",
}


def sections(dark_sight: str, door_cost: str, checks: Entries = CALLED) -> list[Section]:
    """Each game words its own distances, and has its own `checks`."""
    topics = {
        "walls and sight": {**WALLS, **_sight(dark_sight)},
        "doors and exploring": {**_doors(door_cost), **checks, **EXPLORING},
    }
    return [
        Section(
            f"Additions: {title}", [Rule(name, text, origin="addition") for name, text in entries.items()]
        )
        for title, entries in topics.items()
    ]
