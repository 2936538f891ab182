"""Files that are private, and that appear whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock


def must_be_free(target: Path, *, replace: bool) -> None:
    if target.is_dir():
        sys.exit(f"{target} is a folder. Name a file, such as {target / 'guidepost.zip'}.")
    if target.exists() and not replace:
        sys.exit(f"{target} exists already. Pick another name, or add --replace.")


def lock(file: Path) -> FileLock:
    """A thread may take it again while it holds it. The system frees it if the process dies."""
    return FileLock(file, mode=0o600, is_singleton=True)


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and sys.platform == "win32":  # which cannot open a folder
        return
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def created(path: Path) -> Iterator[IO[bytes]]:
    """A new file, which only its owner can read."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _claimed(draft: Path, *, wait: bool) -> Iterator[None]:
    """A living writer holds the lock beside its draft. Both are gone afterwards."""
    claim = draft.with_suffix(".lock")
    held = FileLock(claim, mode=0o600).acquire(blocking=wait)
    try:
        with held:
            try:
                yield
            finally:
                draft.unlink(missing_ok=True)
    finally:
        with suppress(OSError):
            claim.unlink()


def clear_drafts(folder: Path) -> None:
    """Removes what writers that were killed have left."""
    for found in [*folder.glob(".guidepost-*.part"), *folder.glob(".guidepost-*.lock")]:
        with suppress(OSError), _claimed(found.with_suffix(".part"), wait=False):
            pass


@contextmanager
def written_whole(target: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    clear_drafts(target.parent.resolve(strict=True))  # strict, as the lock would make a missing folder
    draft = target.with_name(f".guidepost-{secrets.token_hex(8)}.part")
    with _claimed(draft, wait=True):
        with created(draft) as file:
            yield file
        draft.replace(target)
    with suppress(OSError):  # a folder may be open to writing alone
        sync(target.parent)


def write_text(target: Path, text: str) -> None:
    with written_whole(target) as file:
        file.write(text.encode())


def make_private(path: Path) -> None:
    """A folder is closed last, so one that is closed needs no looking into."""
    with suppress(OSError):  # it is missing or someone else's, or its disk has no permissions
        if (mode := path.stat().st_mode) & 0o077:
            for inner in path.iterdir() if path.is_dir() else ():
                if not inner.is_symlink():
                    make_private(inner)
            path.chmod(mode & 0o7700)
