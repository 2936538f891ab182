"""Check a roster ahead of the event, printing its preview as JSON. It stores nothing."""

import argparse
import json
import sys
from pathlib import Path

from guidepost.commands.failing import cause, fail
from rules.core.refusal import Refusal
from rules.heroes.rosters import FORMAT, Rostering
from rules.registry import SYSTEMS
from rules.text import spreadsheets


def run(args: argparse.Namespace) -> int:
    system = next(each for each in SYSTEMS.values() if isinstance(each, Rostering))
    try:
        with sys.stdin.buffer if args.file == "-" else Path(args.file).open("rb") as stream:
            text, guess = spreadsheets.decode(stream.read(spreadsheets.MAX_BYTES + 1), args.encoding)
        roster = system.read_roster(text)
    except (OSError, Refusal) as error:
        return fail(f"{args.file}: {cause(error)}", as_json=True, format=FORMAT)
    if guess:
        print(f"Read as {guess}. If the accents look wrong, give --encoding.", file=sys.stderr)
    for bad in roster.bad_rows:
        print(f"Row {bad.row}: {bad.problem}", file=sys.stderr)
    for heading in roster.ignored:
        print(f"The column “{heading}” is not used.", file=sys.stderr)
    # JSON is UTF-8, whatever the console's encoding.
    sys.stdout.buffer.write(json.dumps(roster.as_json(), indent=2, ensure_ascii=False).encode() + b"\n")
    return 1 if roster.bad_rows else 0
