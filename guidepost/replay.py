"""`guidepost replay`: needs no database, no server and no Django."""

import json
import sys
from pathlib import Path

from rules import jsontext
from rules.replay import replay

MAX_BYTES = 5_000_000


def replay_files(files: list[Path]) -> int:
    """Prints one line of JSON for each file, in order. Returns the exit status."""
    status = 0
    for file in files:
        try:
            with file.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise jsontext.Unreadable(f"it is larger than {MAX_BYTES:,} bytes")
            result = replay(jsontext.read(data))
        except (OSError, jsontext.Unreadable) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            result, status = {"error": f"{file}: {cause}"}, 1
            print(result["error"], file=sys.stderr)
        print(json.dumps(result))
    return status
