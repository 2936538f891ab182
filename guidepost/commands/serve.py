"""Serve your campaigns."""

import argparse

from guidepost.commands import add_lan, add_port, up_to


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    add_lan(parser)
    parser.add_argument(
        "--workers", type=up_to(64), default=1, metavar="N", help="processes; needs PostgreSQL"
    )


def run(args: argparse.Namespace) -> int:
    from guidepost.hosting import server

    return server.serve(args.port, lan=args.lan, demo=False, workers=args.workers)
