"""Play a scenario's fight many times, and say how it is likely to go."""

import argparse
import json
import sys
from pathlib import Path

from guidepost.commands import up_to
from guidepost.commands.replay import read_scenario

MAX_FIGHTS = 1_000_000
MAX_PROCESSES = 61  # all that Windows allows


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scenario", type=Path, metavar="SCENARIO", help="a file as for `replay`; its steps are ignored")
    add("--fights", type=up_to(MAX_FIGHTS), default=1000, metavar="N", help="default: %(default)s")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same answer; default: 0")
    add("--rested", action="store_true", help="rest the party fully first")
    add("--processes", type=up_to(MAX_PROCESSES), metavar="N", help="default: one for each core")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print one line of JSON")
    shape.add_argument("--log", action="store_true", help="print the first fight's log before the summary")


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
    import msgspec

    from combat.forecast import batch, summary, workers
    from rules.core.refusal import Refusal
    from rules.forecast.figures import Figures
    from rules.forecast.matchup import Matchup
    from rules.replay.runner import opening
    from rules.text import jsontext
    from rules.text.problems import in_words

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
    print(json.dumps(summary.as_json(matchup, figures)) if args.json else summary.as_text(matchup, figures))
    return 0
