"""Where the database, the uploads and the secret key live."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import platformdirs

from guidepost.hosting import files

KEY_FILE = "secret-key"
SQLITE_FILE = "guidepost.sqlite3"
OWN_DATABASE_FILE = "database"
BACKUPS = "backups"
FORMAT_FILE = "format"
FORMAT = 1
"""Of what lies where. The shape of the database has its own record: the migrations."""


def locate(*, demo: bool) -> Path:
    if chosen := os.environ.get("GUIDEPOST_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("guidepost-demo" if demo else "guidepost", appauthor=False)


@contextmanager
def writing(directory: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Every command comes through here first, by way of the settings.
        sys.exit(
            f"Cannot keep data in {directory}: {error.strerror}. "
            "Make room there, run this as the folder’s owner, or set GUIDEPOST_DATA to another."
        )


def _must_be_readable(file: Path) -> None:
    found = file.read_text("utf-8-sig", "replace").strip()
    if not (found.isascii() and found.isdigit() and len(found) < 10):
        sys.exit(f"{file} should hold a number, such as {FORMAT}. Is {file.parent} Guidepost’s own folder?")
    if int(found) > FORMAT:
        sys.exit(
            f"The data in {file.parent} is from a newer Guidepost: it has format {found}, "
            f"and this one reads up to {FORMAT}. Upgrade Guidepost first."
        )


def prepare(directory: Path) -> Path:
    with writing(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (file := directory / FORMAT_FILE).exists():
            _must_be_readable(file)
        elif is_writable(directory):
            files.write_text(file, f"{FORMAT}\n")
    return directory


def is_writable(directory: Path) -> bool:
    """It need not be, if the database, the key and the uploads are elsewhere."""
    return os.access(directory, os.W_OK)


def locked(directory: Path) -> AbstractContextManager[object]:
    """Held to make the key, to migrate and to restore, so that commands take turns at those."""
    return files.lock(directory / "lock") if is_writable(directory) else nullcontext()


def keep_private(directory: Path, uploads: Path) -> None:
    """Whatever is ours. A folder that was chosen for us may hold other things, and stays as it is."""
    names = (FORMAT_FILE, KEY_FILE, BACKUPS, "uploads")
    campaigns = (folder for folder in uploads.glob("[0-9]*") if folder.name.isdigit())
    for path in (*campaigns, *directory.glob(f"{SQLITE_FILE}*"), *(directory / name for name in names)):
        files.make_private(path)


def secret_key(directory: Path) -> str:
    """Made on first use. Call it under the lock, or two servers may each make their own."""
    file = directory / KEY_FILE
    if not file.exists() or not file.stat().st_size:
        files.write_text(file, secrets.token_urlsafe(50))
    return file.read_text().strip()
