"""A data directory belongs with one database.

With another, a server would show stale campaigns, back those up, and delete pictures that they do not name.
A PostgreSQL database is known by a random mark in it, so its address, name and password are free to change.
"""

import secrets
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection, transaction

from guidepost.hosting import database, datadir, files
from guidepost.hosting.backups.layout import uploads

MARK_TABLE = "guidepost_mark"  # no model, so that a backup leaves it out and a restore leaves it alone
FIRST_TABLES = ("campaigns_user", "campaigns_campaign")  # with no row in these, nobody has used a server
LAST_USE = (
    "SELECT max(at) FROM (SELECT max(created) AS at FROM campaigns_entry "
    "UNION ALL SELECT max(created) FROM campaigns_campaign "
    "UNION ALL SELECT max(date_joined) FROM campaigns_user) AS times"
)


class Partner(msgspec.Struct, omit_defaults=True):
    engine: str
    name: str = ""  # only to word a refusal
    mark: str = ""


def _recorded(folder: Path) -> Partner | None:
    try:
        return msgspec.json.decode((folder / datadir.OWN_DATABASE_FILE).read_bytes(), type=Partner)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _mark() -> str:
    if not database.has_rows(MARK_TABLE):
        return ""
    with connection.cursor() as cursor:
        return str(cursor.execute(f"SELECT mark FROM {MARK_TABLE}").fetchone()[0])


def record(folder: Path) -> None:
    """Notes there that the database in the settings is the one."""
    partner = Partner(connection.vendor)
    if database.is_postgresql():
        if not _mark():
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"CREATE TABLE IF NOT EXISTS {MARK_TABLE} (mark text PRIMARY KEY)")
                cursor.execute(f"INSERT INTO {MARK_TABLE} VALUES (%s)", [secrets.token_hex(16)])
        partner.name, partner.mark = connection.settings_dict["NAME"], _mark()
    if partner != _recorded(folder) and datadir.is_writable(folder):
        files.write_text(folder / datadir.OWN_DATABASE_FILE, msgspec.json.encode(partner).decode())


def _sqlite_last_used() -> datetime | None:
    if not (file := settings.DATA_DIR / datadir.SQLITE_FILE).exists():
        return None
    try:
        with closing(sqlite3.connect(file)) as line:
            (last,) = line.execute(LAST_USE).fetchone()
    except sqlite3.DatabaseError:  # it has no tables, or is damaged
        return None
    return datetime.fromisoformat(last).replace(tzinfo=UTC) if last else None


def _sqlite_is_ahead() -> bool:
    """Of the PostgreSQL database in the settings."""
    if not (last := _sqlite_last_used()):
        return False
    if not database.has_rows(*FIRST_TABLES):
        return True
    with connection.cursor() as cursor:
        return bool(cursor.execute(LAST_USE).fetchone()[0] < last)


def _was_moved_from_sqlite() -> bool:
    """A restore into PostgreSQL sets no SQLite file aside."""
    aside = max((settings.DATA_DIR / datadir.BACKUPS).glob("before-restore-*"), default=None)
    if not aside or (aside / datadir.SQLITE_FILE).exists():
        return False
    last = _sqlite_last_used()
    return not last or f"before-restore-{last:%Y%m%d-%H%M%S-%f}" < aside.name


def _pictures() -> list[Path]:
    return [settings.MEDIA_ROOT / name for name in uploads() if name.endswith(".webp")]


def _has_a_picture_unknown_to_sqlite() -> bool:
    """The newest came after SQLite's last write, and no row names it. Times alone change with a copy."""
    if not (pictures := _pictures()):
        return False
    newest = max(pictures, key=lambda file: file.stat().st_mtime)
    parts = (settings.DATA_DIR / f"{datadir.SQLITE_FILE}{ending}" for ending in ("", "-wal"))
    if any(
        part.exists() and part.stat().st_size and part.stat().st_mtime >= newest.stat().st_mtime
        for part in parts
    ):
        return False
    with closing(sqlite3.connect(settings.DATA_DIR / datadir.SQLITE_FILE)) as line:
        return not any(newest.stem in row for row in line.iterdump())


def mismatch() -> str:
    """Why the database in the settings is not this directory's, if it is not.

    A directory that has no record yet is judged by what lies in it.
    """
    partner = _recorded(settings.DATA_DIR)
    if partner and partner.mark:
        if database.is_postgresql() and _mark() == partner.mark:
            return ""
        given = "names another database" if database.is_postgresql() else "is not set"
        return f"belongs with the PostgreSQL database “{partner.name}”, but DATABASE_URL {given}."
    if database.is_postgresql():
        if _sqlite_last_used() if partner else _sqlite_is_ahead():
            return "belongs with the SQLite database in it, but DATABASE_URL is set."
    elif not partner and (_was_moved_from_sqlite() or _has_a_picture_unknown_to_sqlite()):
        return "was last used with PostgreSQL, by the look of it, but DATABASE_URL is not set."
    if not database.has_rows("django_migrations" if partner else "campaigns_campaign") and _pictures():
        return f"has pictures, but {database.describe()} has no campaigns."
    return ""


def must_match() -> None:
    if problem := mismatch():
        sys.exit(
            f"The data directory {settings.DATA_DIR} {problem}\n"
            "Put DATABASE_URL back as it was, or move to this database by restoring a backup into it.\n"
            "If it is the right one as it stands, run `guidepost use-database`. "
            "Pictures that it does not name will then be deleted."
        )
