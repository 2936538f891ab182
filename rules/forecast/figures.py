"""A tally as chances and means, each with its margin of error, and the word that sums them up."""

from dataclasses import dataclass
from math import sqrt

from rules.core.scene import AnyScene
from rules.forecast.tactician import Itemising, Tactician
from rules.forecast.tally import HeroTally, Tally

Z = 1.96  # 95% confidence
UNDECIDED = "undecided"
# Among this many, someone nearly always drops, so the word goes by how many do.
CROWD = 8


@dataclass(frozen=True)
class Grade:
    """A fight has this word if any of its chances reaches these, in percent."""

    word: str
    drops: int | None = None
    dies: int | None = None
    loses: int | None = None

    def meaning(self, *, crowd: bool, mortal: bool) -> str:
        fate = "{}% of the heroes {}" if crowd else "someone {1}s in {0}% of fights"
        limits = [
            self.drops and fate.format(self.drops, "drop"),
            mortal and self.dies and fate.format(self.dies, "die"),
            self.loses and f"the party loses {self.loses}% of fights",
        ]
        return ", or ".join(limit for limit in limits if limit) or "less than that"


GRADES = (
    Grade("easy"),
    Grade("fair", drops=10),
    Grade("hard", drops=35, dies=5, loses=5),
    Grade("deadly", dies=20, loses=20),
)
WORDS = [grade.word for grade in GRADES]


@dataclass(frozen=True)
class Chance:
    times: int
    fights: int
    heroes: int = 1  # to whom it can happen in each. They fall together, so more do not narrow the margin.

    @property
    def _cases(self) -> int:
        return self.fights * self.heroes

    @property
    def value(self) -> float:
        return self.times / self._cases

    @property
    def in_a_fight(self) -> float:
        return self.times / self.fights

    @property
    def margin(self) -> float:
        """To the farther end of Wilson's interval, which stays honest near 0% and 100%."""
        p, n = self.value, self.fights
        centre = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
        return abs(centre - p) + Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)

    @property
    def text(self) -> str:
        """Never 0% for what did happen, nor 100% for what once did not."""
        percent = round(100 * self.value)
        if percent in (0, 100) and 0 < self.times < self._cases:
            return ">99%" if percent else "<1%"
        return f"{percent}%"

    @property
    def margin_text(self) -> str:
        return f"±{100 * self.margin:.1f}"

    def reaches(self, percent: int | None) -> bool:
        return percent is not None and 100 * self.times >= percent * self._cases


@dataclass(frozen=True)
class Gauge:
    name: str
    left: float  # the mean
    most: int

    @property
    def percent(self) -> int:
        return min(100, round(100 * self.left / self.most)) if self.most else 0


@dataclass(frozen=True)
class HeroFigures:
    id: str
    name: str
    drops: Chance
    dies: Chance
    gauges: list[Gauge]
    used: list[tuple[str, float]]  # times in a fight, the most used first
    passed_over: list[str]  # weighed, but something else was always worth more
    unused: list[str]


class Figures:
    """Of a tally that holds at least one fight. Chances are of all fights, and rounds of those that ended."""

    def __init__(self, tally: Tally) -> None:
        self.tally, self.fights = tally, tally.played
        self.win, self.lose, self.unfinished = (
            Chance(tally.endings.get(ending, 0), self.fights) for ending in ("won", "lost", "unfinished")
        )
        self.drops, self.dies = Chance(tally.drops, self.fights), Chance(tally.deaths, self.fights)
        self.ended = self.fights - self.unfinished.times
        self.party, self.crowd = tally.party, tally.party >= CROWD
        # The two that the word goes by: someone's fate in a party, and the heroes' share in a crowd.
        self.dropping, self.dying = self.drops, self.dies
        if self.crowd:
            self.dropping = Chance(sum(own.dropped for own in tally.heroes.values()), self.fights, self.party)
            self.dying = Chance(sum(own.died for own in tally.heroes.values()), self.fights, self.party)

    @property
    def word(self) -> str:
        if self.unfinished.reaches(50):
            return UNDECIDED
        reached = (
            grade.word
            for grade in reversed(GRADES)
            if self.dropping.reaches(grade.drops)
            or self.dying.reaches(grade.dies)
            or self.lose.reaches(grade.loses)
        )
        return next(reached, WORDS[0])

    @property
    def risk(self) -> float:
        """Orders fights that have the same word."""
        return self.dropping.value + self.dying.value + self.lose.value

    @property
    def rounds(self) -> float | None:
        return sum(rounds * n for rounds, n in self.tally.rounds.items()) / self.ended if self.ended else None

    @property
    def rounds_margin(self) -> float | None:
        if self.ended < 2:
            return None
        total = sum(rounds * n for rounds, n in self.tally.rounds.items())
        squares = sum(rounds**2 * n for rounds, n in self.tally.rounds.items())
        return Z * sqrt((self.ended * squares - total**2) / (self.ended - 1)) / self.ended

    def heroes(self, scene: AnyScene, tactician: Tactician) -> list[HeroFigures]:
        """`scene` is the fight before it was played."""
        found = []
        for hero in (hero for hero in scene.fighters() if hero.status != "dead"):
            own, fights = self.tally.heroes.get(hero.id, HeroTally()), self.fights
            gauges = tactician.gauges(scene, hero).items()
            weighed = tactician.weighed(scene, hero) if isinstance(tactician, Itemising) else {}
            used = [(name, own.used[key] / fights) for key, name in weighed.items() if key in own.used]
            found.append(
                HeroFigures(
                    id=hero.id,
                    name=hero.name,
                    drops=Chance(own.dropped, fights),
                    dies=Chance(own.died, fights),
                    gauges=[Gauge(name, own.left.get(name, 0) / fights, most) for name, (_, most) in gauges],
                    used=sorted(used, key=lambda pair: -pair[1]),
                    passed_over=[name for key, name in weighed.items() if key not in own.used],
                    unused=list(tactician.unused(scene, hero)),
                )
            )
        return sorted(found, key=lambda hero: -hero.drops.times) if self.crowd else found
