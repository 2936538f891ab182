"""Play a scenario's fight many times, and say how it is likely to go."""

import argparse
import json
import sys

import msgspec

from combat.forecast import batch, workers
from guidepost.commands.replay import read_scenario
from rules.core.refusal import Refusal
from rules.forecast.figures import Chance, Figures, HeroFigures
from rules.forecast.matchup import Matchup
from rules.forecast.runner import MAX_ROUNDS
from rules.replay.runner import opening
from rules.system import Json
from rules.text import jsontext
from rules.text.problems import in_words
from rules.text.words import count

FORMAT = 1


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


def _line(name: str, chance: Chance) -> str:
    return f"{name:<14}{100 * chance.value:6.1f}%  {chance.margin_text}"


def _as_text(matchup: Matchup, figures: Figures) -> str:
    lines = [
        f"{figures.word.title()}, over {count(figures.fights, 'fight')}. Margins are at 95% confidence.",
        "",
        _line("Victory", figures.win),
        _line("Heroes drop" if figures.crowd else "Someone drops", figures.dropping),
        _line("Heroes die" if figures.crowd else "Someone dies", figures.dying),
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


def _fail(args: argparse.Namespace, kind: str, cause: object) -> int:
    print(f"{args.scenario}: {cause}", file=sys.stderr)
    if args.json:
        print(json.dumps({kind: str(cause)}))
    return 1


def _show_progress(played: int, fights: int) -> None:
    if sys.stderr.isatty():
        text = f"{played:,} of {fights:,} fights" if played < fights else ""
        print(f"\r{text:32}\r", end="", file=sys.stderr, flush=True)


def run(args: argparse.Namespace) -> int:
    try:
        document = read_scenario(args.scenario)
        matchup = Matchup(
            opening(document | {"steps": []} if isinstance(document, dict) else document), args.rested
        )
        matchup.check()
        tally = batch.forecast(matchup, args.seed, args.fights, args.processes, _show_progress)
    except (OSError, jsontext.Unreadable) as error:
        return _fail(args, "error", error.strerror if isinstance(error, OSError) else error)
    except Refusal as refusal:
        return _fail(args, "refused", refusal)
    except msgspec.ValidationError as error:
        return _fail(args, "refused", in_words(error))
    except workers.TooSlow:
        return _fail(args, "error", f"one fight alone took more than {batch.PATIENCE} seconds")
    except KeyboardInterrupt:
        return 130
    if args.log:
        log, _ = workers.sample(matchup, args.seed, 0, batch.PATIENCE)
        print(*(event.text for event in log), "", sep="\n")
    figures = Figures(tally)
    print(json.dumps(_as_json(matchup, figures)) if args.json else _as_text(matchup, figures))
    return 0
