"""The `guidepost` command. Whatever it does not know goes to Django."""

import argparse
import os
import sys
from importlib import metadata
from pathlib import Path

DEFAULT_PORT = 8000


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(
            f"a port is a number from 1 to 65535, or 0 for any free one, not “{text}”"
        )
    return int(text)


def _parser() -> tuple[argparse.ArgumentParser, set[str]]:
    parser = argparse.ArgumentParser(
        prog="guidepost",
        description="A campaign manager for light tabletop role-playing games.",
        epilog="Django's commands work too; `guidepost help` lists them.",
    )
    parser.add_argument("--version", action="version", version=metadata.version("guidepost"))
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve your campaigns")
    demo = commands.add_parser("demo", help="serve a sample campaign, apart from your own")
    admin_link = commands.add_parser("admin-link", help="print a link that creates the first admin")
    for command in (serve, demo, admin_link):
        command.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    for command in (serve, demo):
        command.add_argument("--lan", action="store_true", help="let other devices on your network connect")
    replay = commands.add_parser("replay", help="play scenario files through the rules")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")
    return parser, set(commands.choices)


def _refuse_rival_rules() -> None:
    """The package `rules` on PyPI installs over ours without a word."""
    try:
        metadata.distribution("rules")
    except metadata.PackageNotFoundError:
        return
    sys.exit(
        "The package “rules” is installed here, and has the same name as a part of Guidepost.\n"
        "Install Guidepost in an environment of its own."
    )


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _refuse_rival_rules()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
    parser, own = _parser()
    if argv and argv[0] not in own and not argv[0].startswith("-"):
        from django.core.management import execute_from_command_line

        execute_from_command_line(["guidepost", *argv])
        return 0
    args = parser.parse_args(argv or ["--help"])
    # Imported late, so that `replay` starts without Django and `serve` can settle its settings first.
    if args.command == "replay":
        from guidepost.replay import replay_files

        return replay_files(args.files)
    from guidepost import server

    if args.command == "admin-link":
        return server.admin_link(args.port)
    return server.serve(args.port, lan=args.lan, demo=args.command == "demo")
