"""Tiny Quickstart battles, played through replay. A step must use exactly the dice that it is given.

The cast acts in the order written. The stock foe has 60 HP, 12 in each defence and no armour, and its one
melee attack is +2 for d8. So a hero's total of 12 hits.
"""

from rules.replay.runner import Replay, opening
from tests.rules.easyplay import battles


def _pregen(key):
    return lambda x=0, y=0, **facts: {"pregen": key, "at": (x, y)} | facts


warbot, mutant, telekinetic, gunman = map(_pregen, ("warbot", "mutant", "telekinetic", "gunman"))


def thug(x=1, y=0, **facts):
    stock = {"max_hp": 60, "fort": 12, "reflex": 12, "will": 12, "bonus": 2, "damage": "d8"}
    return stock | {"at": (x, y)} | facts


def low(x=4, y=0, **facts):
    """Crouched, so that shots take 2 less and roll no exploit dice."""
    return thug(x, y, posture="crouched", **facts)


def scenario(**parts):
    """Keywords that are no part of the set-up are the cast."""
    setup = {key: parts.pop(key) for key in ("map", "walls", "tiles", "options") if key in parts}
    return setup | {"system": "quickstart", "cast": [{"id": name} | each for name, each in parts.items()]}


class Battle(battles.Battle):
    def __init__(self, start=True, dice=(), **parts):
        self.game, self.steps = Replay(opening(scenario(**parts))), 0
        self.do("start", *dice, as_listed=True) if start else self.do("look")

    def attack(self, *args, **fields):
        return self.do("attack", *args, **fields)

    def lap(self, *dice):
        """Round to the same figure's next turn. The dice are those of its start."""
        return self.next(sum(each["status"] == "up" for each in self.cast.values()) - 1).do("next", *dice)

    @property
    def total(self):
        return self.last["total"]
