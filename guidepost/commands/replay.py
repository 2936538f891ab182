"""Play scenario files through the rules, printing one line of JSON for each."""

import argparse
import json
from pathlib import Path
from typing import Any

from guidepost.commands.failing import cause, fail
from rules.replay.runner import replay
from rules.text import jsontext

MAX_BYTES = 5_000_000


def run(args: argparse.Namespace) -> int:
    return replay_files(args.files)


def read_scenario(file: Path) -> Any:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise jsontext.Unreadable(f"it is larger than {MAX_BYTES:,} bytes")
    return jsontext.read(data)


def replay_files(files: list[Path]) -> int:
    status = 0
    for file in files:
        try:
            result = replay(read_scenario(file))
        except (OSError, jsontext.Unreadable) as error:
            status = fail(f"{file}: {cause(error)}", as_json=True)
        else:
            print(json.dumps(result))
    return status
