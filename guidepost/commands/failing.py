"""How a command says that it could not use a file."""

import json
import sys


def cause(error: Exception) -> str:
    """The system's own words would name the file again."""
    return str(error.strerror if isinstance(error, OSError) else error)


def fail(message: str, *, as_json: bool, **more: object) -> int:
    """Returns the exit status."""
    print(message, file=sys.stderr)
    if as_json:
        print(json.dumps(more | {"error": message}))
    return 1
