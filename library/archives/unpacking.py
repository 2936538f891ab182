"""Opening a campaign's zip."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from campaigns.pictures import uploads
from library.archives.exporting import MANIFEST
from library.archives.parts import PARTS
from library.archives.zips import Kind, Zip
from rules.core.refusal import require
from rules.text import documents
from rules.text.documents import MEND

MAX_FILES = 20_000
MAX_MEGABYTES = 2000  # unpacked
MAX_JSON_MEGABYTES = 30  # one file
MAX_ROWS = 1_000_000
MAX_PEOPLE = 2000
CAMPAIGN = Kind("campaign", MANIFEST, "a campaign’s export")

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


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = Zip(file, CAMPAIGN, MAX_FILES, MAX_MEGABYTES)
        self.manifest = self._manifest()

    def _manifest(self) -> Manifest:
        document = documents.decode(
            self._zip.read(MANIFEST, MAX_JSON_MEGABYTES), documents.CAMPAIGN, MANIFEST
        )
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
        paths = (path for path in self._zip.files if re.fullmatch(rf"{part}/[0-9]+\.json", path))
        miscounted = f"{MANIFEST} lists {listed:,} rows in {part}/, but there are"
        for path in sorted(paths, key=lambda path: (len(path), path)):
            for number, row in enumerate(documents.rows(self._zip.read(path, MAX_JSON_MEGABYTES), path), 1):
                yield f"{path}, row {number}", row
                require((found := found + 1) <= listed, f"{miscounted} more. {MEND}")
        require(found == listed, f"{miscounted} {found:,}. {MEND}")

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        names = [
            name
            for path in self._zip.files
            if uploads.FILE_NAME.fullmatch(name := path.removeprefix("pictures/")) and name != path
        ]
        listed, most = self.manifest.pictures, uploads.MAX_PICTURES
        require(len(names) <= most, f"It holds {len(names):,} pictures; the limit is {most:,}.")
        require(
            len(names) == listed,
            f"{MANIFEST} lists {listed:,} pictures, but there are {len(names):,}. {MEND}",
        )
        for name in names:
            yield name.removesuffix(".webp"), self._zip.read(f"pictures/{name}", uploads.MAX_MEGABYTES)
