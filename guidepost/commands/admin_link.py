"""Print a link that creates the first admin."""

import argparse

from guidepost.commands import add_port


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)


def run(args: argparse.Namespace) -> int:
    from guidepost.hosting import server

    return server.admin_link(args.port)
