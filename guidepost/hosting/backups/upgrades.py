"""The backup before an upgrade, with which it can be taken back."""

import sys
from collections import defaultdict
from pathlib import Path

from guidepost.hosting.backups import reading, writing
from guidepost.hosting.backups.layout import BackupError

KEPT = 5


def _thin_out(folder: Path) -> None:
    """Keeps the latest, and the first and last of each release. That is told by its migrations."""
    found = sorted(folder.glob("before-migration-*.zip"))
    by_release = defaultdict(list)
    for file in found:
        if manifest := reading.manifest_of(file):
            by_release[tuple(manifest.migrations)].append(file)
    for of_one_release in by_release.values():
        for file in set(of_one_release[1:-1]) - set(found[-KEPT:]):
            file.unlink()


def back_up() -> None:
    try:
        target = writing.folder() / f"{writing.name_before('migration')}.zip"
        writing.back_up(target, with_uploads=False)
        _thin_out(target.parent)
    except BackupError as error:
        sys.exit(f"{error} The database is not migrated without a backup.")
    except OSError as error:
        sys.exit(
            f"Cannot use {error.filename}: {error.strerror}. The database is not migrated without a backup."
        )
    print(f"Backed the database up to {target} before migrating it.", file=sys.stderr)
