"""Where the database, the uploads and the secret key live."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

KEY_FILE = "secret-key"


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


def prepare(directory: Path) -> Path:
    with _writing(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return directory


def secret_key(directory: Path) -> str:
    """Made on first use."""
    with _writing(directory):
        file = directory / KEY_FILE
        if not file.exists() or not file.stat().st_size:
            keep_secret_key(directory, secrets.token_urlsafe(50))
        return file.read_text().strip()


def keep_secret_key(directory: Path, key: str) -> None:
    """Readable by its owner alone."""
    draft = directory / f"{KEY_FILE}.{os.getpid()}"
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(directory / KEY_FILE)
