"""Where the database, the uploads and the secret key live."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

KEY_FILE = "secret-key"
FORMAT_FILE = "format"
FORMAT = 1
"""Of what lies where. The shape of the database has its own record: the migrations."""


def locate(*, demo: bool) -> Path:
    if chosen := os.environ.get("GUIDEPOST_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("guidepost-demo" if demo else "guidepost", appauthor=False)


@contextmanager
def _writing(directory: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Every command comes through here first, by way of the settings.
        sys.exit(
            f"Cannot keep data in {directory}: {error.strerror}. "
            "Set GUIDEPOST_DATA to a folder you can write to."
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


def _write_whole(file: Path, text: str) -> None:
    """Readable by its owner alone. Several workers may start at once."""
    draft = file.with_name(f"{file.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.replace(file)


def prepare(directory: Path) -> Path:
    with _writing(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (file := directory / FORMAT_FILE).exists():
            _must_be_readable(file)
        elif os.access(directory, os.W_OK):  # it need not be, if the key and the uploads are elsewhere
            _write_whole(file, f"{FORMAT}\n")
    return directory


def secret_key(directory: Path) -> str:
    """Made on first use."""
    with _writing(directory):
        file = directory / KEY_FILE
        if not file.exists() or not file.stat().st_size:
            keep_secret_key(directory, secrets.token_urlsafe(50))
        return file.read_text().strip()


def keep_secret_key(directory: Path, key: str) -> None:
    _write_whole(directory / KEY_FILE, key)
