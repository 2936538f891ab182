"""Opening a campaign's zip. Its files are only ever read by name, and none is written out under its own."""

import lzma
import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Meta, Struct

from campaigns.pictures import uploads
from library.archives.exporting import MANIFEST
from library.archives.parts import PARTS
from rules.core.refusal import Refusal, require
from rules.text import documents
from rules.text.documents import MEND

MAX_FILES = 20_000
MAX_MEGABYTES = 2000  # unpacked
MAX_JSON_MEGABYTES = 30  # one file
MAX_ROWS = 1_000_000
MAX_PEOPLE = 2000
MEGABYTE = 1_000_000

_BROKEN = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError, OSError)
Count = Annotated[int, Meta(ge=0)]


class Person(Struct, forbid_unknown_fields=True):
    number: int
    name: Annotated[str, Meta(min_length=1, max_length=150)]
    seat: dict[str, Any] | None = None


class Manifest(Struct, kw_only=True, forbid_unknown_fields=True):
    release: str = ""
    exported: datetime | None = None
    campaign: dict[str, Any]
    people: Annotated[list[Person], Meta(max_length=MAX_PEOPLE)]
    rows: dict[str, Count]
    pictures: Count


def _path(member: ZipInfo) -> str:
    path = member.filename.replace("\\", "/")  # some Windows tools write these
    leaves = path.startswith("/") or ".." in path.split("/") or re.match("[A-Za-z]:", path)
    require(not leaves, f"The path “{member.filename[:100]}” leads out of the archive.")
    return path


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = ZipFile(file)
        except _BROKEN as error:
            raise Refusal(
                "That is no zip file, or it was cut short. Pick a campaign’s export, or download it again."
            ) from error
        members = [each for each in self._zip.infolist() if not each.is_dir()]
        require(len(members) <= MAX_FILES, f"It holds {len(members):,} files; the limit is {MAX_FILES:,}.")
        size = sum(each.file_size for each in members) / MEGABYTE
        require(size <= MAX_MEGABYTES, f"Unpacked, it is {size:,.0f} MB; the limit is {MAX_MEGABYTES:,} MB.")
        require(
            not any(each.flag_bits & 1 for each in members),
            "It is locked with a password. Zip it without one.",
        )
        paths = {_path(each): each for each in members}
        require(len(paths) == len(members), "It holds two files of one name. Remove one.")
        # Unpacked and zipped again, it may have everything in one folder.
        found = [path for path in paths if path.rpartition("/")[2] == MANIFEST]
        nested = any(path.endswith(".zip") for path in paths)
        advice = "It holds another zip: import that one." if nested else "Pick a campaign’s export."
        require(found, f"It is no campaign from Guidepost, as it has no {MANIFEST}. {advice}")
        root = min(found, key=len).removesuffix(MANIFEST)
        self._files = {path.removeprefix(root): each for path, each in paths.items() if path.startswith(root)}
        self.manifest = self._manifest()

    def _read(self, path: str, megabytes: int) -> bytes:
        member = self._files[path]
        size = member.file_size / MEGABYTE
        require(size <= megabytes, f"{path} is {size:,.0f} MB; the limit for one is {megabytes} MB.")
        # The other methods cannot be stopped at the size that they claim.
        require(
            member.compress_type in (ZIP_STORED, ZIP_DEFLATED),
            f"{path} is not packed the usual way (Deflate). Zip it again with the usual settings.",
        )
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _BROKEN as error:
            raise Refusal(f"{path} is damaged. Download or export the campaign again.") from error

    def _manifest(self) -> Manifest:
        document = documents.decode(self._read(MANIFEST, MAX_JSON_MEGABYTES), documents.CAMPAIGN, MANIFEST)
        with documents.about(MANIFEST, MEND):
            manifest = msgspec.convert(document, Manifest)
            unknown = sorted(set(manifest.rows) - {part.name for part in PARTS})
            require(not unknown, f"there is no part called “{''.join(unknown[:1])}”")
            rows = sum(manifest.rows.values())
            require(rows <= MAX_ROWS, f"it lists {rows:,} rows, and the limit is {MAX_ROWS:,}")
        return manifest

    def rows(self, part: str) -> Iterator[tuple[str, Any]]:
        """Each row of a part, after where it stands."""
        found, listed = 0, self.manifest.rows.get(part, 0)
        paths = (path for path in self._files if re.fullmatch(rf"{part}/[0-9]+\.json", path))
        miscounted = f"{MANIFEST} lists {listed:,} rows in {part}/, but there are"
        for path in sorted(paths, key=lambda path: (len(path), path)):
            for number, row in enumerate(documents.rows(self._read(path, MAX_JSON_MEGABYTES), path), 1):
                yield f"{path}, row {number}", row
                require((found := found + 1) <= listed, f"{miscounted} more. {MEND}")
        require(found == listed, f"{miscounted} {found:,}. {MEND}")

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        names = [
            name
            for path in self._files
            if uploads.FILE_NAME.fullmatch(name := path.removeprefix("pictures/")) and name != path
        ]
        listed, most = self.manifest.pictures, uploads.MAX_PICTURES
        require(len(names) <= most, f"It holds {len(names):,} pictures; the limit is {most:,}.")
        require(
            len(names) == listed,
            f"{MANIFEST} lists {listed:,} pictures, but there are {len(names):,}. {MEND}",
        )
        for name in names:
            yield name.removesuffix(".webp"), self._read(f"pictures/{name}", uploads.MAX_MEGABYTES)
