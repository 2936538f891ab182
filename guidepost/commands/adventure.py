"""The part of `forecast` that plays a pack's whole adventure."""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace

from combat.forecast import batch, workers
from guidepost.commands.pack import opened
from library.packs import opening
from rules.core.refusal import require
from rules.core.telling import Fact
from rules.forecast.adventure.figures import Figures
from rules.forecast.adventure.venture import Venture
from rules.forecast.figures import Chance
from rules.mapfiles.contents import printable
from rules.packs import building
from rules.registry import SYSTEMS
from rules.system import Json
from rules.text.words import count

FORMAT = 1
RUNS = 100
SHARE = 2  # runs that a worker is handed at a time


def _as_json(venture: Venture, figures: Figures) -> Json:
    chances = {"finish": figures.finish, "defeat": figures.defeat, "someone_dies": figures.dies}
    return {
        "format": FORMAT,
        "runs": figures.runs,
        **{name: chance.value for name, chance in chances.items()},
        "stuck": figures.stuck.times,
        "stuck_because": dict(figures.obstacles),
        "margin": {name: chance.margin for name, chance in chances.items()},
        "heroes": venture.heroes,
        "level": venture.level,
        "rests": figures.rests,
        "xp": figures.xp,
        "at_the_boss": figures.at_the_boss,
        "areas": [
            {
                "place": each.place_name,
                "number": each.number,
                "name": each.name,
                "reached": each.reached.value,
                "someone_drops": each.drops.value,
                "someone_dies": each.dies.value,
                "defeat": each.defeat.value,
                "fights": each.fights,
                "rests": each.rests,
            }
            for each in figures.areas
        ],
    }


def chance_line(name: str, chance: Chance) -> str:
    return f"{name:<14}{100 * chance.value:6.1f}%  {chance.margin_text}"


def _as_text(venture: Venture, figures: Figures) -> str:
    party = f"a ready party of {venture.heroes} at level {venture.level}"
    lines = [
        f"{count(figures.runs, 'run')}, by {party}. Margins are at 95% confidence.",
        "",
        chance_line("Finished", figures.finish),
        chance_line("Defeat", figures.defeat),
        chance_line("Someone dies", figures.dies),
        f"{'Rests':<14}{figures.rests:6.1f}",
        f"{'XP':<14}{figures.xp:6.1f}",
    ]
    if left := ", ".join(f"{share:.0%} of {name}" for name, share in figures.at_the_boss.items()):
        lines.append(f"Left at the Boss: {left}")
    lines += [f"Stuck in {count(times, 'run')}: {why}" for why, times in figures.obstacles]
    for place in venture.places:
        titles = ("Reached", "Drops", "Dies", "Defeat", "Fights", "Rests")
        lines += ["", f"{printable(place.name):<34.33}" + "".join(f"{each:>8}" for each in titles)]
        for area in (each for each in figures.areas if each.place == place.id):
            cells = [each.text for each in (area.reached, *area.fates)]
            cells += [f"{area.fights:.1f}", f"{area.rests:.1f}"]
            name = f"{area.number or '':>3} {printable(area.name):<30.29}"
            lines.append(name + "".join(f"{each:>8}" for each in cells))
    return "\n".join(lines)


def forecast(args: argparse.Namespace, progress: Callable[[int, int], None]) -> str:
    """Returns what to print."""
    require(not args.fights, "It is a pack, so give --runs and not --fights.")
    pack = opened(args.subject)
    records = building.build(pack, opening.shipped)
    venture = Venture.of_pack(SYSTEMS[pack.manifest.system], pack.manifest, records)
    venture = replace(venture, heroes=args.heroes or venture.heroes, level=args.level or venture.level)
    tally = batch.forecast(venture, args.seed, args.runs or RUNS, args.processes, progress, SHARE)
    figures, log = Figures(venture, tally), list[Fact]()
    if args.json:
        return json.dumps(_as_json(venture, figures))
    if args.log:
        venture.play(workers.dice(args.seed, 0, batch.PATIENCE), log)
    told = [printable(line.text) for line in venture.state.system.wording.lines(log)]
    return "\n".join([*told, *[""] * args.log, _as_text(venture, figures)])
