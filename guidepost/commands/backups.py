"""Backing the server up, restoring it, and moving it to another database."""

import argparse
import os
import sys
from datetime import UTC

from django.conf import settings

from guidepost.hosting import database, datadir, files, migrating, own_database
from guidepost.hosting.backups import layout, reading, restoring, writing


def back_up(args: argparse.Namespace) -> int:
    files.must_be_free(args.file, replace=args.replace)
    try:
        with database.in_use():
            own_database.must_match()
            manifest = writing.back_up(args.file)
    except layout.BackupError as error:
        sys.exit(str(error))
    print(f"Backed up {manifest.summary()} to {args.file}. Keep it private: it opens every account.")
    return 0


def restore(args: argparse.Namespace) -> int:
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


def use_database(args: argparse.Namespace) -> int:
    with database.in_use(), database.exclusively(), datadir.writing(settings.DATA_DIR):
        if migrating.is_behind() and migrating.is_blank():
            migrating.drop_our_tables()
            migrating.apply_all()
        own_database.record(settings.DATA_DIR)
    print(f"The data directory belongs with {database.describe()}.")
    return 0
