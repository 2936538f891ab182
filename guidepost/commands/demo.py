"""Serve the sample campaigns, apart from your own."""

import argparse

from guidepost.commands import add_lan, add_port


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    add_lan(parser)


def run(args: argparse.Namespace) -> int:
    from guidepost.hosting import server

    return server.serve(args.port, lan=args.lan, demo=True)
