"""Opening a backup. Whatever is wrong with the file is said before anything is changed."""

import hashlib
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from guidepost.hosting import database, datadir, files
from guidepost.hosting.backups.layout import (
    FORMAT,
    KIND,
    MANIFEST,
    POOL,
    BackupError,
    Manifest,
    columns_of,
    is_hidden,
    tables_at,
)

MAX_MANIFEST = 100_000_000
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, msgspec.DecodeError)


def _stays_inside(name: str) -> bool:
    """On any system: Windows reads backslashes and drive letters, and drops a step's last dots and spaces."""
    return all(step.strip(". ") for step in name.split("/")) and not re.search(r"[\\:\0]", name)


class Backup:
    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path, self.archive = path, archive
        # Unpacked and zipped again, as some browsers and people do, it has all in one folder.
        found = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
        if not found:
            raise BackupError(f"{path} is no backup of a Guidepost server: it has no {MANIFEST}.")
        self.root = min(found, key=len).removesuffix(MANIFEST)
        self.manifest = self._manifest()
        self.loader = MigrationLoader(None)
        if later := database.unknown(self.loader, self.manifest.migrations):
            raise BackupError(
                f"{path} was made by a later release, {self.manifest.release} (with {later[0]}). "
                "Upgrade Guidepost first."
            )
        self.tables = tables_at(self.loader, self.manifest.migrations)
        self._check()

    def damaged(self, cause: object) -> BackupError:
        return BackupError(f"{self.path} is damaged: {cause}.")

    def _manifest(self) -> Manifest:
        with self.archive.open(self.root + MANIFEST) as file:
            data = msgspec.json.decode(file.read(MAX_MANIFEST).decode("utf-8-sig"))
        if not isinstance(data, dict) or data.get("kind") != KIND:
            raise BackupError(
                f"{self.path} is no backup of a Guidepost server. `guidepost backup` makes those."
            )
        if isinstance(data.get("format"), int) and data["format"] != FORMAT:
            raise BackupError(
                f"{self.path} has format {data['format']}, and this release reads format {FORMAT}. "
                "Upgrade Guidepost first."
            )
        return msgspec.convert(data, Manifest)

    def _check(self) -> None:
        manifest, present = self.manifest, set(self.archive.namelist())
        for migration in manifest.migrations:
            if not {each.key for each in self.loader.graph.node_map[migration].parents} <= set(
                manifest.migrations
            ):
                raise self.damaged("its list of migrations has gaps")
        listed = {name: sorted(table.columns) for name, table in manifest.tables.items()}
        if not listed or listed != {name: sorted(columns_of(model)) for name, model in self.tables.items()}:
            raise self.damaged("its tables are not those of its migrations")
        if not all(re.fullmatch("[0-9a-f]{64}", digest) for digest in (manifest.pooled or {}).values()):
            raise self.damaged("its list of pictures cannot be read")
        for name in manifest.upload_names or ():
            if not _stays_inside(name):
                raise self.damaged(f"the upload {name!r} would leave its folder")
        for name in (
            *(f"tables/{each}.jsonl" for each in listed),
            *(f"uploads/{each}" for each in manifest.uploads or ()),
        ):
            if self.root + name not in present:
                raise self.damaged(f"{name} is missing")

    def rows(self, table: str) -> Iterator[list[Any]]:
        count = 0
        with self.archive.open(f"{self.root}tables/{table}.jsonl") as lines:
            for count, line in enumerate(filter(bytes.strip, lines), 1):
                try:
                    row = msgspec.json.decode(line, type=list[Any])
                except msgspec.DecodeError as error:
                    raise self.damaged(f"row {count} of {table} cannot be read ({error})") from error
                if len(row) != len(self.manifest.tables[table].columns):
                    raise self.damaged(f"row {count} of {table} has the wrong number of values")
                yield row
        if count != self.manifest.tables[table].rows:
            raise self.damaged(f"{table} has {count} of its {self.manifest.tables[table].rows} rows")

    def _from_pool(self, name: str, digest: str) -> IO[bytes]:
        instead = "Add --without-uploads to restore all but the pictures."
        for pool in (self.path.parent / POOL, settings.DATA_DIR / datadir.BACKUPS / POOL):
            if (pool / digest).exists():
                with (pool / digest).open("rb") as file:
                    if hashlib.file_digest(file, "sha256").hexdigest() != digest:
                        raise BackupError(f"{pool / digest}, the copy of {name}, is damaged. {instead}")
                return (pool / digest).open("rb")
        raise BackupError(
            f"{self.path} keeps its pictures in the folder “{POOL}” beside it, and {name} is not there. "
            f"Copy that folder along with it. {instead}"
        )

    def _upload(self, name: str) -> IO[bytes]:
        if self.manifest.pooled is None:
            return self.archive.open(f"{self.root}uploads/{name}")
        return self._from_pool(name, self.manifest.pooled[name])

    def unpack_uploads(self, folder: Path) -> None:
        """Only what the manifest lists, and always as plain files: never as links."""
        members = (self.archive.getinfo(f"{self.root}uploads/{name}") for name in self.manifest.uploads or ())
        if (needed := sum(each.file_size for each in members)) > shutil.disk_usage(folder).free:
            raise BackupError(
                f"The uploads need {needed / 1e6:,.0f} MB, which {folder.parent} does not have free."
            )
        for name in self.manifest.upload_names or ():
            if not is_hidden(name):
                (folder / name).parent.mkdir(0o700, parents=True, exist_ok=True)
                with self._upload(name) as source, files.created(folder / name) as target:
                    shutil.copyfileobj(source, target)


def manifest_of(path: Path) -> Manifest | None:
    """A quick look at a file in our own folder of backups. None if it is damaged, or no backup."""
    try:
        with ZipFile(path) as archive:
            found = MANIFEST in archive.namelist()
            return msgspec.json.decode(archive.read(MANIFEST), type=Manifest) if found else None
    except DAMAGE:
        return None


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise BackupError(f"{path} is no zip file, or was cut short.") from error
    with archive:
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise BackupError(f"{path} is locked with a password. Unpack it, and zip it again without one.")
        try:
            yield Backup(path, archive)
        except DAMAGE as error:
            raise BackupError(f"{path} is damaged: {error}.") from error
