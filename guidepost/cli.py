"""The `guidepost` command. Whatever it does not know goes to Django."""

import argparse
import io
import os
import pkgutil
import sys
from importlib import import_module, metadata

from guidepost import commands

# Those of Django's commands that use the rows. `shell` and `dbshell` stay open, for repairs.
ON_THE_ROWS = ("axes_", "changepassword", "clearsessions", "createsuperuser", "dumpdata", "flush", "loaddata")


def _parser() -> tuple[argparse.ArgumentParser, set[str]]:
    parser = argparse.ArgumentParser(
        prog="guidepost",
        description="A campaign manager for light tabletop role-playing games.",
        epilog="Django's commands work too; `guidepost help` lists them.",
    )
    parser.add_argument("--version", action="version", version=metadata.version("guidepost"))
    subparsers = parser.add_subparsers(dest="command", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        name = found.name.rstrip("_").replace("_", "-")  # `import` is a keyword
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.arguments(command)
        command.set_defaults(run=module.run)
    return parser, set(subparsers.choices)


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
    with database.in_use():
        if argv[0] != "migrate":
            database.open_as_it_is()
        execute_from_command_line(["guidepost", *argv])


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _refuse_rival_rules()
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # a name that its encoding lacks must not fail a finished job
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
    parser, own = _parser()
    if argv and argv[0] not in own and not argv[0].startswith("-"):
        _pass_to_django(argv)
        return 0
    args = parser.parse_args(argv or ["--help"])
    return int(args.run(args))
