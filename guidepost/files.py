"""Files that the command line writes."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


def must_be_free(target: Path, *, replace: bool) -> None:
    if target.is_dir():
        sys.exit(f"{target} is a folder. Name a file, such as {target / 'guidepost.zip'}.")
    if target.exists() and not replace:
        sys.exit(f"{target} exists already. Pick another name, or add --replace.")


@contextmanager
def written_whole(target: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".guidepost-", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
