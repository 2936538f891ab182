"""Where the database, the uploads and the secret key live."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs


def locate(*, demo: bool) -> Path:
    if chosen := os.environ.get("GUIDEPOST_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("guidepost-demo" if demo else "guidepost", appauthor=False)


def secret_key(directory: Path) -> str:
    """Made on first use, and readable by its owner alone."""
    try:
        return _secret_key(directory)
    except OSError as error:
        # Every command comes through here first, by way of the settings.
        sys.exit(
            f"Cannot keep data in {directory}: {error.strerror}. "
            "Set GUIDEPOST_DATA to a folder you can write to."
        )


def _secret_key(directory: Path) -> str:
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = directory / "secret-key"
    if not file.exists() or not file.stat().st_size:
        draft = file.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(file)
    return file.read_text().strip()
