"""Forecasts Easy Play's four templates for a stock party, or times one. See docs/forecast.md."""

import argparse
import json
import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from itertools import cycle, islice, product
from math import inf
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, get_args

import msgspec
from django.conf import settings

from combat.forecast import batch, pool, workers
from combat.forecast.progress import Forecast
from library import generating
from library.packs import opening
from rules.core.commands import GUIDE, AnyCommand
from rules.core.genres import GENRES
from rules.core.records import State
from rules.core.table import People, Table
from rules.easyplay.fight.encounters import Prepare, Remove
from rules.easyplay.foes.templates import TEMPLATES
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.heroes.builder import ARCHETYPES, CreateHero
from rules.easyplay.heroes.levels import AwardXp, LevelUp
from rules.easyplay.heroes.stats import LEVELS, xp_for
from rules.easyplay.homebrew.workshop import OwnFoe
from rules.forecast.adventure.venture import Venture
from rules.forecast.figures import Figures
from rules.forecast.matchup import Matchup
from rules.homebrew.bestiary import AddFromBestiary
from rules.homebrew.editing import SaveDesign
from rules.homebrew.powers import SavePower
from rules.packs import building
from rules.registry import SYSTEMS
from rules.sites.generator import Length, Order

ROOT = Path(__file__).resolve().parent.parent
LEVELS_SHOWN = (1, 4, 7)
TURN = 20  # fights
# Each archetype as the builder proposes it, then the attributes that it raises and the talents that it takes.
PARTY = {
    "warden": (
        "might will will",
        "brutal-force aggressive-rouse cripple-target steel-stance heave unstoppable-defiance",
    ),
    "breaker": (
        "might agility agility",
        "brutal-force drive-back heave cripple-target sunder-disarm lethal-strike",
    ),
    "prowler": (
        "agility might might",
        "blinding-debris brutal-force sunder-disarm rig-trap shadow-strike lethal-strike",
    ),
    "marksman": (
        "will agility agility",
        "elevated-advantage aggressive-rouse piercing-strike pressure-dressing steel-stance perfect-aim",
    ),
}


def encounter(template: str, level: int, *, mapped: bool = True, faction: Sequence[OwnFoe] = ()) -> State:
    """Made by the commands that the pages give. A `faction` takes the places of the template’s foes."""
    table = Table(State(SYSTEMS["easyplay"]), People(workers.dice(0, 0, inf)))

    def do(command: AnyCommand) -> None:
        table.submit(f"step-{len(table.steps)}", command, GUIDE)

    for key, (attributes, talents) in PARTY.items():
        picks: dict[str, Any] = ARCHETYPES[key].picks
        do(CreateHero(name=key.title(), archetype=key, **picks))
        hero = list(table.scene().heroes)[-1]
        raises: list[Any] = attributes.split()
        if level > 1:
            do(AwardXp(heroes=(hero,), amount=xp_for(level)))
        for reached, talent in zip(range(2, level + 1), talents.split(), strict=False):
            do(
                LevelUp(
                    hero=hero, talent=talent, attribute=raises.pop(0) if LEVELS[reached].attribute else ""
                )
            )
    do(Prepare(template=template, map=mapped, heroes=tuple(table.scene().heroes)))
    for beast in faction:
        do(SaveDesign(kind="foe", values=msgspec.to_builtins(beast)))
        (entry,) = (each.id for each in OwnFoe.all_in(table.scene()) if each.name == beast.name)
        for power in beast.powers:
            do(SavePower(entry=entry, values=msgspec.to_builtins(power)))
    entries = OwnFoe.all_in(table.scene())
    turns = {tier: cycle([each.id for each in entries if each.tier == tier]) for tier in TIERS}
    for foe in list(table.scene().foes.values()) if faction else ():
        do(Remove(target=foe.id))
        do(AddFromBestiary(entry=next(turns[foe.tier])))
    return table.state


def factions() -> dict[str, list[OwnFoe]]:
    found = defaultdict(list)
    for path in sorted((ROOT / "library" / "shipped").glob("bestiary-*/foes.json")):
        for entry in msgspec.json.decode(path.read_bytes(), type=dict[str, OwnFoe]).values():
            found[entry.faction].append(entry)
    return found


def print_bestiary(fights: int, *, mapped: bool) -> None:
    """At level 1, where a power's fixed numbers weigh most."""
    keys = ("tactical-clash", "apex-boss-fight")
    print(f"| Faction | {' | '.join(TEMPLATES[key].name for key in keys)} |")
    print("|---" * 3 + "|")

    def danger(key: str, faction: list[OwnFoe]) -> str:
        found = Figures(batch.forecast(Matchup(encounter(key, 1, mapped=mapped, faction=faction)), 0, fights))
        return f"{found.word}: {found.drops.value:.0%}, {found.dies.value:.0%}"

    for name, faction in factions().items():
        print(f"| {name} | {' | '.join(danger(key, faction) for key in keys)} |", flush=True)


def print_table(fights: int, *, mapped: bool) -> None:
    print("| Template | Level | Word | Victory | Someone drops | Someone dies | Rounds |")
    print("|---" * 7 + "|")
    for key, level in product(TEMPLATES, LEVELS_SHOWN):
        found = Figures(batch.forecast(Matchup(encounter(key, level, mapped=mapped)), 0, fights))
        chances = (f"{100 * each.value:.1f}%" for each in (found.win, found.drops, found.dies))
        cells = (TEMPLATES[key].name, str(level), found.word, *chances)
        print(f"| {' | '.join(cells)} | {found.rounds:.1f} |", flush=True)


def print_speed(fights: int, *, mapped: bool) -> None:
    """Each line starts its workers afresh, as a server's first forecast does."""
    print(f"A Tactical Clash, on {workers.cores()} cores")
    print(f"| Level | First figures | {fights:,} fights | CPU for one fight, once warm |")
    print("|---" * 4 + "|")
    for level in LEVELS_SHOWN:
        matchup = Matchup(encounter("tactical-clash", level, mapped=mapped))
        began, page = time.perf_counter(), Forecast(matchup)
        page.progress.fights = fights
        page.advance()
        first = time.perf_counter() - began
        while page.running:
            page = Forecast(matchup, page.token)
            page.advance()
        whole = time.perf_counter() - began
        (each,) = pool.POOL.run([partial(cpu_for_one, matchup)])
        pool.POOL.close()
        late = f" ({page.progress.stopped})" if page.progress.stopped else ""
        cells = (f"{first:.2f} s", f"{whole:.1f} s{late}", f"{1000 * each:.1f} ms")
        print(f"| {level} | {' | '.join(cells)} |", flush=True)


def print_adventure(runs: int) -> None:
    """A run and some fights take turns, so that a busy machine slows both alike. Both start cold."""
    pack = opening.shipped("starter")
    assert pack
    venture = Venture.of_pack(SYSTEMS["easyplay"], pack.manifest, building.build(pack, opening.shipped))
    clash, tally, in_runs, in_fights = Matchup(encounter("tactical-clash", 1)), venture.tally_of(()), 0.0, 0.0
    for run in range(runs):
        began = time.process_time()
        tally.add(workers.play(venture, 0, range(run, run + 1), inf, inf))
        between = time.process_time()
        workers.play(clash, 0, range(run * TURN, (run + 1) * TURN), inf, inf)
        in_runs, in_fights = in_runs + between - began, in_fights + (time.process_time() - between) / TURN
    print(f"The starter, {runs:,} runs: {tally.endings}")
    print("| CPU for a run | For a Tactical Clash | Clashes in a run |")
    print("|---" * 3 + "|")
    print(
        f"| {1000 * in_runs / runs:.0f} ms | {1000 * in_fights / runs:.1f} ms | {in_runs / in_fights:.0f} |"
    )


def print_generated(runs: int, maps: list[Path]) -> None:
    """One run each, for four heroes, of every genre, length and level. One in five is on one of the maps."""
    orders = zip(cycle(GENRES), cycle(get_args(Length)), cycle(LEVELS))
    endings, files = Counter[str](), cycle(maps)
    for seed, (genre, length, level) in enumerate(islice(orders, runs)):
        order = Order(genre=genre, level=level, length=length)
        path = next(files) if maps and seed % 5 == 0 else None
        map_file = (BytesIO(path.read_bytes()), path.name) if path else None
        pack = generating.adventure(generating.the_generator(), order, seed, map_file)
        venture = Venture.of_pack(SYSTEMS["easyplay"], pack.manifest, building.build(pack, opening.shipped))
        run = venture.play(workers.dice(0, seed, inf))
        endings[run.ending] += 1
        if run.ending == "stuck":
            print(f"Seed {seed}, {order}, {path or 'no map'}: {run.why}")
    print(dict(endings))


def cpu_for_one(matchup: Matchup) -> float:
    began = time.process_time()
    played = workers.play(matchup, 1, range(200), 2, inf).played
    return (time.process_time() - began) / played


def print_comparison(other: Path, fights: int, *, mapped: bool) -> None:
    """The two take turns of a few fights, so that a busy machine slows both alike. Each level starts cold."""
    print(f"A Tactical Clash, {fights:,} fights: {other}, then this checkout")
    print("| Level | CPU for a fight | Times as fast | Calls in a fight, once warm | Same results |")
    print("|---" * 5 + "|")
    for level in LEVELS_SHOWN:
        with _worker(other) as theirs, _worker(ROOT) as ours:
            turns = [
                [
                    _ask(each, level, mapped, first, min(TURN, fights - first), False)
                    for each in (theirs, ours)
                ]
                for first in range(0, fights, TURN)
            ]
            calls = [_ask(each, level, mapped, fights, TURN, True)["cost"] / TURN for each in (theirs, ours)]
        old, new = (1000 * sum(each["cost"] for each in side) / fights for side in zip(*turns, strict=True))
        same = "yes" if all(first["tally"] == second["tally"] for first, second in turns) else "no"
        cells = (f"{old:.1f} ms, {new:.1f} ms", f"{old / new:.2f}", f"{calls[0]:,.0f}, {calls[1]:,.0f}", same)
        print(f"| {level} | {' | '.join(cells)} |", flush=True)


def _worker(checkout: Path) -> "Popen[str]":
    command = [sys.executable, str(ROOT / "scripts" / "forecast_worker.py")]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    return Popen(command, cwd=checkout, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def _ask(worker: "Popen[str]", *request: object) -> Any:
    assert worker.stdout
    print(json.dumps(request), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline() or sys.exit("A worker has stopped."))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["table", "bestiary", "speed", "compare", "adventure", "generated"])
    parser.add_argument("checkout", nargs="?", type=Path, help="another copy of the source, to compare with")
    parser.add_argument("--fights", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--runs", type=int, default=100, help="of the adventure; default: %(default)s")
    parser.add_argument("--maps", nargs="+", type=Path, default=[], help="files, for generated adventures")
    parser.add_argument("--no-map", action="store_true")
    args = parser.parse_args()
    if min(args.fights, args.runs) < 1:
        parser.error("--fights and --runs are at least 1")
    settings.configure(SECRET_KEY="only signs the benchmark's own progress")
    if args.what == "adventure":
        print_adventure(args.runs)
    elif args.what == "generated":
        print_generated(args.runs, args.maps)
    elif args.what != "compare":
        {"table": print_table, "bestiary": print_bestiary, "speed": print_speed}[args.what](
            args.fights, mapped=not args.no_map
        )
    elif args.checkout and (args.checkout / "scripts" / "forecasts.py").is_file():
        print_comparison(args.checkout, args.fights, mapped=not args.no_map)
    else:
        parser.error("compare needs the folder of another copy of Guidepost’s source")


if __name__ == "__main__":
    main()
