"""Play a scenario's fight or a pack's adventure many times, and say how it is likely to go."""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

import msgspec

from combat.forecast import batch, workers
from guidepost.commands import adventure
from guidepost.commands.failing import cause
from guidepost.commands.replay import read_scenario
from rules.core.refusal import Refusal, require
from rules.forecast.figures import Figures, HeroFigures
from rules.forecast.matchup import Matchup
from rules.forecast.runner import MAX_ROUNDS
from rules.packs.files import MANIFEST
from rules.replay.runner import opening
from rules.system import Json
from rules.text import jsontext
from rules.text.problems import in_words
from rules.text.words import count

FORMAT = 1
FIGHTS = 1000


def _heroes(matchup: Matchup, figures: Figures) -> list[HeroFigures]:
    return figures.heroes(matchup.scene(), matchup.state.system.tactician)


def _as_json(matchup: Matchup, figures: Figures) -> Json:
    chances = {
        "win": figures.win,
        "lose": figures.lose,
        "someone_drops": figures.drops,
        "someone_dies": figures.dies,
    }
    return {
        "format": FORMAT,
        "fights": figures.fights,
        **{name: chance.value for name, chance in chances.items()},
        "heroes_dropped": sum(own.dropped for own in figures.tally.heroes.values()) / figures.fights,
        "rounds": figures.rounds,
        "unfinished": figures.unfinished.times,
        "verdict": figures.word,
        "margin": {name: each.margin for name, each in chances.items()} | {"rounds": figures.rounds_margin},
        "by_rounds": dict(sorted(figures.tally.rounds.items())),
        "heroes": {
            hero.id: {
                "drops": hero.drops.value,
                "dies": hero.dies.value,
                "left": {gauge.name: gauge.left for gauge in hero.gauges},
                "used": dict(hero.used),
                "passed_over": hero.passed_over,
                "unused": hero.unused,
            }
            for hero in _heroes(matchup, figures)
        },
    }


def _as_text(matchup: Matchup, figures: Figures) -> str:
    lines = [
        f"{figures.word.title()}, over {count(figures.fights, 'fight')}. Margins are at 95% confidence.",
        "",
        adventure.chance_line("Victory", figures.win),
        adventure.chance_line("Heroes drop" if figures.crowd else "Someone drops", figures.dropping),
        adventure.chance_line("Heroes die" if figures.crowd else "Someone dies", figures.dying),
    ]
    if figures.rounds:
        margin = "" if figures.rounds_margin is None else f"   ±{figures.rounds_margin:.2f}"
        lines.append(f"{'Rounds':<14}{figures.rounds:6.1f}{margin}")
    if unfinished := figures.unfinished.times:
        lines.append(f"{count(unfinished, 'fight')} did not end within {MAX_ROUNDS} rounds.")
    for hero in _heroes(matchup, figures):
        left = ", ".join(f"{gauge.left:.1f} of {gauge.most} {gauge.name}" for gauge in hero.gauges)
        lines += ["", f"{hero.name}: drops {hero.drops.text}, dies {hero.dies.text}", f"  Left: {left}"]
        lists = {
            "Uses in a fight": [f"{name} {times:.2f}" for name, times in hero.used],
            "Weighed, but never the best choice": hero.passed_over,
            "Left unused": hero.unused,
        }
        lines += [f"  {title}: {', '.join(names)}" for title, names in lists.items() if names]
    return "\n".join(lines)


def _fail(args: argparse.Namespace, kind: str, why: object) -> int:
    print(f"{args.subject}: {why}", file=sys.stderr)
    if args.json:
        print(json.dumps({kind: str(why)}))
    return 1


def _show_progress(noun: str, played: int, wanted: int) -> None:
    if sys.stderr.isatty():
        text = f"{played:,} of {wanted:,} {noun}s" if played < wanted else ""
        print(f"\r{text:32}\r", end="", file=sys.stderr, flush=True)


def _is_a_pack(args: argparse.Namespace) -> bool:
    """A name that is no file is taken for a pack's id, unless it has a scenario's ending."""
    path = Path(args.subject)
    if path.is_file():
        return path.name == MANIFEST or path.suffix == ".zip" or is_zipfile(path)
    return path.is_dir() or bool(args.runs) or not (path.exists() or path.suffix == ".json")


def _forecast(args: argparse.Namespace, progress: Callable[[int, int], None]) -> str:
    """Of a scenario's fight. Returns what to print."""
    require(not (args.runs or args.heroes or args.level), "--runs, --heroes and --level are for packs.")
    document = read_scenario(Path(args.subject))
    matchup = Matchup(
        opening(document | {"steps": []} if isinstance(document, dict) else document), args.rested
    )
    matchup.check()
    figures = Figures(batch.forecast(matchup, args.seed, args.fights or FIGHTS, args.processes, progress))
    if args.json:
        return json.dumps(_as_json(matchup, figures))
    log = workers.sample(matchup, args.seed, 0, batch.PATIENCE)[0] if args.log else []
    return "\n".join([*(event.text for event in log), *[""] * args.log, _as_text(matchup, figures)])


def run(args: argparse.Namespace) -> int:
    noun = "fight"
    try:
        noun, forecast = ("run", adventure.forecast) if _is_a_pack(args) else (noun, _forecast)
        text = forecast(args, partial(_show_progress, noun))
    except (OSError, jsontext.Unreadable) as error:
        return _fail(args, "error", cause(error))
    except Refusal as refusal:
        return _fail(args, "refused", refusal)
    except msgspec.ValidationError as error:
        return _fail(args, "refused", in_words(error))
    except workers.TooSlow:
        return _fail(args, "error", f"one {noun} alone took more than {batch.PATIENCE} seconds")
    except KeyboardInterrupt:
        return 130
    print(text)
    return 0
