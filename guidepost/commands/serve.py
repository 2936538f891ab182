"""Serve your campaigns."""

import argparse

from guidepost.commands import add_lan, add_port


def _workers(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 64):
        raise argparse.ArgumentTypeError(f"give a number from 1 to 64, not “{text}”")
    return int(text)


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    add_lan(parser)
    parser.add_argument(
        "--workers", type=_workers, default=1, metavar="N", help="processes; needs PostgreSQL"
    )


def run(args: argparse.Namespace) -> int:
    from guidepost import server

    return server.serve(args.port, lan=args.lan, demo=False, workers=args.workers)
