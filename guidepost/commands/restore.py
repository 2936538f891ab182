"""Put a backup in place, on either database. Stop the server first."""

import argparse
import os
import sys
from datetime import UTC
from pathlib import Path


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="an automatic backup, or one from `guidepost backup`"
    )
    parser.add_argument("--replace", action="store_true", help="set aside the data that is there")
    parser.add_argument("--without-uploads", action="store_true", help="leave the pictures as they are")


def run(args: argparse.Namespace) -> int:
    from guidepost.hosting import database

    database.set_up()
    from guidepost.hosting.backups import layout, reading, restoring

    try:
        with reading.opened(args.file) as backup, database.in_use():
            aside = restoring.restore(backup, replace=args.replace, with_uploads=not args.without_uploads)
    except layout.BackupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot restore {args.file}: {error}.")
    manifest = backup.manifest
    if args.without_uploads:
        manifest.uploads = manifest.pooled = None
    print(f"Restored {manifest.summary()}, as of {manifest.created.astimezone(UTC):%Y-%m-%d %H:%M} UTC.")
    if aside:
        print(f"What was there before is in {aside}.")
    key_came_too = manifest.secret_key and not os.environ.get("GUIDEPOST_SECRET_KEY", "").strip()
    if not key_came_too and manifest.key_print != layout.key_print():
        print("Set GUIDEPOST_SECRET_KEY to the old server’s key, or everyone is signed out, guests included.")
    return 0
