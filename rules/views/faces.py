"""What stands for a figure wherever it is shown: a portrait, or else an emblem."""

from rules.core import emblems
from rules.core.scene import AnyScene, Foe, Hero
from rules.views.things import View

TONES = 8
BY_RANK = {"minion": "daggers", "standard": "sword", "elite": "helm", "boss": "crown"}


class Face(View, frozen=True):
    emblem: str = emblems.STRANGER
    portrait: str = ""
    colour: str = "foe"  # or a hero's own tone
    number: str = ""  # on a badge, to tell it from its like
    rank: str = ""

    @property
    def is_hero(self) -> bool:
        return self.colour != "foe"

    @property
    def likeness(self) -> tuple[str, str]:
        """All that tells it from another without colour."""
        return self.portrait or self.emblem, self.number


def emblem_of(calling: str, genre: str) -> str:
    emblem = emblems.guess(calling) or "compass"
    return "crosshair" if emblem == "bow" and genre != "fantasy" else emblem


def hero_face(scene: AnyScene, hero: Hero) -> Face:
    place = list(scene.heroes).index(hero.id) if hero.id in scene.heroes else 0
    return Face(emblem_of(hero.calling, scene.genre), hero.portrait, f"tone-{place % TONES}")


def foe_face(foe: Foe, *, guide: bool) -> Face:
    """Players see of a disguised foe only what its disguise suggests."""
    *words, last = foe.name.split() or [""]
    number = last if words and ((last.isdecimal() and len(last) <= 4) or len(last) == 1) else ""
    if foe.true_name and not guide:
        return Face(emblems.guess(foe.name) or emblems.STRANGER, number=number)
    emblem = foe.emblem or emblems.guess(foe.true_name or foe.name) or emblems.guess(foe.calling)
    return Face(emblem or BY_RANK.get(foe.rank, emblems.STRANGER), foe.picture, number=number, rank=foe.rank)
