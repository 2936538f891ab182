"""The `guidepost` command. Whatever it does not know goes to Django."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from campaigns.stack import roomy

# Those of Django's commands that use the rows. `shell` and `dbshell` stay open, for repairs.
ON_THE_ROWS = ("axes_", "changepassword", "clearsessions", "createsuperuser", "dumpdata", "flush", "loaddata")
MAX_FIGHTS = 1_000_000
MAX_PROCESSES = 61  # all that Windows allows

# Each command's function, by name, so that only the one that runs is imported. These need Django loaded.
ON_THE_DATA = {
    "admin-link": "guidepost.hosting.links:admin_link",
    "backup": "guidepost.commands.backups:back_up",
    "restore": "guidepost.commands.backups:restore",
    "use-database": "guidepost.commands.backups:use_database",
    "export": "guidepost.commands.export:run",
    "import": "guidepost.commands.import_:run",
}
COMMANDS = ON_THE_DATA | {
    "serve": "guidepost.hosting.server:serve",
    "demo": "guidepost.hosting.server:serve",
    "replay": "guidepost.commands.replay:run",
    "forecast": "guidepost.commands.forecast:run",
    "roster": "guidepost.commands.roster:run",
    "map": "guidepost.commands.map:run",
    "pack": "guidepost.commands.pack:run",
    "generate": "guidepost.commands.generate:run",
}


def _between(least: int, most: int, advice: str = "") -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
            wanted = advice or f"give a whole number from {least} to {most}"
            raise argparse.ArgumentTypeError(f"{wanted}, not “{text}”")
        return int(text)

    return number


def _square(text: str) -> tuple[int, int]:
    from rules.ground.grid import parse_square  # only after `_refuse_rival_rules`

    if (square := parse_square(text)) is None:
        raise argparse.ArgumentTypeError(f"give a square as two whole numbers, such as 15,10, not “{text}”")
    return square


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="guidepost",
        description="A campaign manager for light tabletop role-playing games.",
        epilog="Django's commands work too; `guidepost help` lists them.",
    )
    parser.add_argument("--version", action="version", version=metadata.version("guidepost"))
    subparsers = parser.add_subparsers(dest="command", required=True)

    def command(name: str, text: str) -> argparse.ArgumentParser:
        return subparsers.add_parser(name, help=text, description=text)

    serve = command("serve", "Serve your campaigns.")
    demo = command("demo", "Serve the sample campaigns, apart from your own.")
    admin_link = command("admin-link", "Print a link that creates the first admin.")
    backup = command("backup", "Write the whole server to one file. People can play on meanwhile.")
    restore = command("restore", "Put a backup in place, on either database. Stop the server first.")
    command("use-database", "Make the database in the settings the one that the data directory belongs with.")
    export = command("export", "Write one campaign to a zip, which any Guidepost can import.")
    import_ = command("import", "Add a campaign from its zip, or a hero from its JSON file.")
    replay = command("replay", "Play scenario files through the rules, printing one line of JSON for each.")
    forecast = command("forecast", "Play a fight or an adventure many times, and say how it is likely to go.")
    roster = command(
        "roster", "Check a roster ahead of the event, printing its preview as JSON. It stores nothing."
    )
    map_ = command("map", "Check a Universal VTT or One Page Dungeon file. It stores nothing.")
    pack = command("pack", "Check a pack, or list those that ship. It stores nothing.")

    port = _between(0, 65535, "a port is a number from 1 to 65535, or 0 for any free one")
    for each in (serve, demo, admin_link, import_):
        each.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    for each in (serve, demo):
        each.add_argument("--lan", action="store_true", help="let other devices on your network connect")
    serve.add_argument(
        "--workers", type=_between(1, 64), default=1, metavar="N", help="processes; needs PostgreSQL"
    )
    demo.set_defaults(workers=1)

    export.add_argument("campaign", metavar="CAMPAIGN", help="its id, or its exact name")
    for each in (backup, export):
        each.add_argument("file", type=Path, metavar="FILE", help="the zip file to write")
        each.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    add = restore.add_argument
    add("file", type=Path, metavar="FILE", help="an automatic backup, or one from `guidepost backup`")
    add("--replace", action="store_true", help="set aside the data that is there")
    add("--without-uploads", action="store_true", help="leave the pictures as they are")

    import_.add_argument("file", type=Path, metavar="FILE")
    add = import_.add_mutually_exclusive_group().add_argument
    add("--guide", metavar="USERNAME", help="the account that takes the Guide’s seat")
    add("--into", metavar="CAMPAIGN", help="for a hero: the campaign’s id or exact name")

    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")

    add = forecast.add_argument
    add("subject", metavar="SCENARIO|PACK|ID", help="a file as for `replay`, or a pack as for `pack`")
    add("--fights", type=_between(1, MAX_FIGHTS), metavar="N", help="of a scenario; default: 1000")
    add("--runs", type=_between(1, MAX_FIGHTS), metavar="N", help="of a pack's adventure; default: 100")
    add("--heroes", type=_between(1, 12), metavar="N", help="how many ready heroes play a pack; default: 4")
    add("--level", type=_between(1, 8), metavar="L", help="their level; default: the adventure's")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same answer; default: 0")
    add("--rested", action="store_true", help="rest the party fully first")
    add("--processes", type=_between(1, MAX_PROCESSES), metavar="N", help="default: one for each core")
    add = forecast.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one line of JSON")
    add("--log", action="store_true", help="print the log of the first fight or run before the summary")

    add = command("generate", "Make an adventure, and write it as a pack. It needs no database.").add_argument
    add("file", type=Path, metavar="FILE", help="the zip file to write")
    add("--seed", metavar="S", help="the same seed gives the same adventure; default: a new one")
    add("--level", type=int, default=1, metavar="L", help="the party’s; default: %(default)s")
    add("--heroes", type=int, default=4, metavar="N", help="default: %(default)s")
    add("--genre", default="fantasy", metavar="G", help="such as sci-fi; default: %(default)s")
    add("--length", choices=("short", "evening", "long"), default="evening", help="default: %(default)s")
    add("--danger", choices=("gentle", "fair", "deadly"), default="fair", help="default: %(default)s")
    add("--map", type=Path, metavar="MAPFILE", help="stock a Universal VTT or One Page Dungeon file")
    add("--replace", action="store_true", help="overwrite FILE, even if this command did not write it")

    roster.add_argument("file", metavar="FILE", help="a CSV file, or - for standard input")
    roster.add_argument("--encoding", default="", help="such as cp1251, if it is not Unicode or Windows-1252")

    add = pack.add_mutually_exclusive_group(required=True).add_argument
    add("pack", nargs="?", metavar="FILE|ID", help="a zip file, a folder, or the id of a pack that ships")
    add("--list", action="store_true", help="list the packs that ship")
    pack.add_argument("--json", action="store_true", help="print one line of JSON")

    add = map_.add_argument
    add("file", type=Path, metavar="FILE")
    add("--json", action="store_true", help="print one line of JSON")
    add(
        "--from",
        type=_square,
        dest="start",
        metavar="X,Y",
        help="add what is in reach and in sight from there",
    )
    add("--doors", choices=("open", "shut"), help="set every door, secret and locked ones too")
    return parser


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


def _pass_to_django(argv: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line

    from guidepost.hosting import database

    if not argv[0].startswith((*ON_THE_ROWS, "migrate")) or {"-h", "--help"} & set(argv):
        execute_from_command_line(["guidepost", *argv])
        return
    django.setup()
    from guidepost.hosting import migrating  # it needs the apps to be loaded

    with database.in_use():
        if argv[0] != "migrate":
            migrating.open_as_it_is()
        execute_from_command_line(["guidepost", *argv])


@roomy
def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _refuse_rival_rules()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that its encoding lacks must not fail a finished job.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
    if argv and argv[0] not in COMMANDS and not argv[0].startswith("-"):
        _pass_to_django(argv)
        return 0
    args = _parser().parse_args(argv or ["--help"])
    if args.command in ON_THE_DATA:
        from guidepost.hosting import database

        database.set_up()
    return int(pkgutil.resolve_name(COMMANDS[args.command])(args))
