"""Write the whole server to one file. People can play on meanwhile."""

import argparse
import sys
from pathlib import Path


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip file to write")
    parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")


def run(args: argparse.Namespace) -> int:
    from guidepost.hosting import database, files

    database.set_up()
    from guidepost.hosting import pairing
    from guidepost.hosting.backups import layout, writing

    files.must_be_free(args.file, replace=args.replace)
    try:
        with database.in_use():
            pairing.must_match()
            manifest = writing.back_up(args.file)
    except layout.BackupError as error:
        sys.exit(str(error))
    print(f"Backed up {manifest.summary()} to {args.file}. Keep it private: it opens every account.")
    return 0
