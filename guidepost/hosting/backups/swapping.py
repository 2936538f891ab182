"""How a restore takes effect all at once, whenever it is stopped.

It first builds drafts, each on the disk where it will stay, and touches nothing else. Then it writes a plan
of renames. With no plan, the drafts are litter. With one, any command can finish the work, since every step
may be repeated. On PostgreSQL the plan is written just before the commit, and counts only if that took place.

The settings call `recover`, so nothing here may use Django.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from guidepost.hosting import datadir, files

PLAN = "unfinished-restore.json"
POSTGRESQL_LOCK = 0x6775696465  # any number that no other program uses in this database
# A restore makes this table anew, and PostgreSQL numbers each table that it makes.
TABLE_NUMBER = "SELECT coalesce(to_regclass('django_migrations')::oid, 0)"


class Commit(msgspec.Struct):
    database: str
    table_number: int


class Plan(msgspec.Struct):
    """Its paths start at the data directory if they lie in it, so that it can be moved."""

    moves: list[tuple[str, str]]
    removals: list[str]
    drafts: list[str]
    commit: Commit | None


class Drafts:
    """Each folder holds what will go into the folder above it."""

    def __init__(self, directory: Path, uploads: Path) -> None:
        self.directory = directory
        self.backups = directory / datadir.BACKUPS / ".restore-draft"
        self.data = directory / ".restore-draft"
        self.uploads = uploads / ".restore-draft"
        self.folders = (self.backups, self.data, self.uploads)  # what was there is made safe first

    def begin(self) -> None:
        for folder in self.folders:
            folder.parent.mkdir(0o700, exist_ok=True)
            files.remove(folder)
            folder.mkdir(0o700)

    def clear(self) -> None:
        # Where machines share the uploads, a draft among them may be another's.
        others = set() if self.data.exists() else {self.uploads}
        with suppress(OSError):
            for folder in reversed(self.folders):
                for litter in set(folder.parent.glob(".restore-*")) - others:
                    files.remove(litter)

    def _name(self, path: Path) -> str:
        return str(path.relative_to(self.directory) if path.is_relative_to(self.directory) else path)

    def write_plan(self, removals: list[Path], commit: Commit | None) -> None:
        moves = [
            (new, folder.parent / new.name) for folder in self.folders for new in sorted(folder.iterdir())
        ]
        for folder in self.folders:
            for path in (*folder.rglob("*"), folder, folder.parent):
                files.sync(path)
        plan = Plan(
            [(self._name(new), self._name(place)) for new, place in moves],
            [self._name(path) for path in set(removals) - {place for _, place in moves}],
            list(map(self._name, self.folders)),
            commit,
        )
        with files.written_whole(self.directory / PLAN) as file:
            file.write(msgspec.json.encode(plan))


def _was_committed(commit: Commit, config: dict[str, Any]) -> bool:
    waiting = f"A restore into the PostgreSQL database “{commit.database}” was interrupted"
    if config["NAME"] != commit.database:
        sys.exit(f"{waiting}. Set DATABASE_URL to that database, so that it can be finished.")
    import psycopg  # an optional extra

    given = {name.lower(): config.get(name) or None for name in ("USER", "PASSWORD", "HOST", "PORT")}
    options = {name: value for name, value in config["OPTIONS"].items() if name != "pool"}
    try:
        with psycopg.connect(dbname=config["NAME"], **given | options) as line:
            line.execute("SELECT pg_advisory_lock(%s)", [POSTGRESQL_LOCK])  # its commit may be under way
            return line.execute(TABLE_NUMBER).fetchone() == (commit.table_number,)
    except psycopg.Error as error:
        sys.exit(f"{waiting}, and cannot be finished until that answers: {str(error).strip().rstrip('.?')}.")


def _read_plan(directory: Path) -> Plan:
    return msgspec.json.decode((directory / PLAN).read_bytes(), type=Plan)


def finish(directory: Path) -> None:
    plan = _read_plan(directory)
    try:
        for folder in plan.drafts:
            (directory / folder).stat()  # or its disk is not mounted, and its moves would seem done
        for name in plan.removals:
            files.remove(directory / name)
        for new, place in ((directory / new, directory / place) for new, place in plan.moves):
            if new.exists():
                if new.is_dir():
                    files.remove(place)
                new.replace(place)
        for folder in plan.drafts:
            files.sync((directory / folder).parent)
        (directory / PLAN).unlink()
    except OSError as error:
        sys.exit(
            f"A restore is not finished: {error}. Once that is mended, any `guidepost` command finishes it."
        )


def recover(directory: Path, uploads: Path, config: dict[str, Any]) -> None:
    """Finishes or takes back a restore that was stopped. Call it under the data directory's lock."""
    if (directory / PLAN).exists():
        if (commit := _read_plan(directory).commit) and not _was_committed(commit, config):
            (directory / PLAN).unlink()
            print("A restore was interrupted, and has changed nothing. Run it again.", file=sys.stderr)
        else:
            finish(directory)
            print("Finished a restore that had been interrupted.", file=sys.stderr)
    if datadir.is_writable(directory):  # or there is no lock
        Drafts(directory, uploads).clear()
        files.clear_drafts(directory)
        files.clear_drafts(directory / datadir.BACKUPS)
