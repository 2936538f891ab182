"""Tiny battles, played through replay.

A step must use exactly the dice that it is given, so a step with two faces for one roll also shows that
the roll had advantage or disadvantage, and its outcome shows which.

The stock hero has Might 3, Agility 2 and Will 4: 23 HP, 6 Force, 4 Reflex and 8 RP. Unarmoured, it has
Speed 4 and evades on a 14. Its Light Melee weapon hits on an 11 for 6.
The stock foe is a Standard: 12 HP, 4 damage, Speed 3, and it passes a check on a 12.
"""

from types import SimpleNamespace

from rules.replay.runner import Replay, opening

BOW = ["ranged"]  # hits on a 10 for 6
AXE = ["heavy-melee"]  # hits on an 11 for 7


def pins(*subjects):
    """Names the abilities (by key) and the rulings (numbered in test_catalogue.py) that a test is about."""

    def mark(test):
        test.pins = subjects
        return test

    return mark


def hero(*talents, at=(0, 0), **facts):
    stock = {"might": 3, "agility": 2, "will": 4, "gear": ["light-melee"]}
    return stock | {"talents": list(talents), "at": at} | facts


def foe(x=1, y=0, tier="standard", **facts):
    return {"tier": tier, "at": (x, y)} | facts


def scenario(**parts):
    """Keywords that are no part of the set-up are the cast. Ada and an orc are there unless set to None."""
    setup = {key: parts.pop(key) for key in ("map", "walls", "tiles", "stash") if key in parts}
    options = {"morale": False} | parts.pop("options", {})
    cast = [
        {"id": name} | member for name, member in ({"ada": hero(), "orc": foe()} | parts).items() if member
    ]
    return setup | {"system": "easyplay", "options": options, "cast": cast}


class Battle:
    """Each member of the cast is an attribute, as replay reports it: `battle.orc.hp`."""

    def __init__(self, start=True, **parts):
        self.game, self.steps = Replay(opening(scenario(**parts))), 0
        self.do("start", as_listed=True) if start else self.do("look")

    def _play(self, do, args, fields):
        step = {"do": do, "dice": [each for each in args if isinstance(each, int)]}
        step |= zip(("by", "target"), (each for each in args if isinstance(each, str)), strict=False)
        step |= {
            key: [value] if key in ("use", "say") and isinstance(value, str) else value
            for key, value in fields.items()
        }
        self.steps += 1
        outcome = self.game.play(self.steps, step)
        self.state, self.log = outcome["state"], " ".join(outcome["log"])
        return outcome

    def do(self, do, /, *args, **fields):
        """Strings are who acts and on whom; numbers are the dice."""
        outcome = self._play(do, args, fields)
        assert (outcome["refused"], outcome["error"]) == (None, None)
        return self

    def refuses(self, words, do, /, *args, **fields):
        before = self.game.state.records
        outcome = self._play(do, args, fields)
        assert words in (outcome["refused"] or ""), outcome["refused"] or outcome["error"] or outcome["log"]
        assert self.game.state.records == before
        return self

    def next(self, phases=1):
        for _ in range(phases):
            self.do("next")
        return self

    def mark(self, target, effect, **fields):
        return self.do("set-effect", target=target, effect=effect, on=True, **fields)

    def hurt(self, target, amount, *dice, **fields):
        return self.do("damage", *dice, target=target, amount=amount, **fields)

    @property
    def passed(self):
        return self.state["last"]["success"]

    @property
    def scene(self):
        return self.game.state.scene()

    @property
    def names(self):
        return [each.name for each in self.scene.foes.values()]

    def __getattr__(self, name):
        if name in self.state["cast"]:
            return SimpleNamespace(**self.state["cast"][name])
        return self.state[name]
