"""The subcommands of `guidepost`, one to a module, each with `arguments(parser)` and `run(args)`.

A module's name is its command, and its docstring is its help. All are imported to build the parser, so they
import Django and the rules only inside `run`.
"""

import argparse
from collections.abc import Callable

DEFAULT_PORT = 8000


def up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}, not “{text}”")
        return int(text)

    return number


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(
            f"a port is a number from 1 to 65535, or 0 for any free one, not “{text}”"
        )
    return int(text)


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")


def add_lan(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lan", action="store_true", help="let other devices on your network connect")
