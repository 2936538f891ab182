"""An adventure's tally as chances and means."""

from dataclasses import dataclass

from rules.forecast.adventure.tally import Tally
from rules.forecast.adventure.venture import Venture
from rules.forecast.figures import Chance


@dataclass(frozen=True)
class AreaFigures:
    """Chances and means are of all runs, also those that never came here."""

    place: str  # its id
    place_name: str
    number: int  # 0 is all that lies outside the areas
    name: str
    reached: Chance
    drops: Chance
    dies: Chance
    defeat: Chance
    fights: float
    rests: float

    @property
    def fates(self) -> tuple[Chance, ...]:
        return self.drops, self.dies, self.defeat


class Figures:
    """Of a tally that holds at least one run."""

    def __init__(self, venture: Venture, tally: Tally) -> None:
        self.tally, self.runs = tally, tally.played
        self.finish, self.defeat, self.stuck = (
            Chance(tally.endings.get(ending, 0), self.runs) for ending in ("finished", "beaten", "stuck")
        )
        self.dies, self.boss = Chance(tally.deaths, self.runs), Chance(tally.bosses, self.runs)
        self.xp = tally.xp / self.runs
        self.rests = sum(events.get("rests", 0) for events in tally.areas.values()) / self.runs
        # Of the whole party's HP and pools, the share that it brings to the Boss.
        self.at_the_boss = {name: tally.left[name] / most for name, most in tally.most.items() if most}
        self.obstacles = sorted(tally.obstacles.items(), key=lambda pair: (-pair[1], pair[0]))
        self.areas: list[AreaFigures] = []
        for place in venture.places:
            names = {0: "Elsewhere"} if f"{place.id}/0" in tally.areas else {}
            for number, name in sorted((names | {area.number: area.name for area in place.areas}).items()):
                events = tally.areas.get(f"{place.id}/{number}", {})
                reached, drops, dies, defeat = (
                    Chance(events.get(each, 0), self.runs)
                    for each in ("reached", "drops", "deaths", "defeats")
                )
                fights, rests = (events.get(each, 0) / self.runs for each in ("fights", "rests"))
                self.areas.append(
                    AreaFigures(
                        place.id, place.name, number, name, reached, drops, dies, defeat, fights, rests
                    )
                )
