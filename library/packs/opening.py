"""A pack from a zip, from a folder, or of those that ship; and its zip. None of it needs a database."""

import io
from functools import lru_cache
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from campaigns import upgrades
from campaigns.pictures import pixels
from journal import syntax, vetting
from library.archives.schemas import schema_of
from library.archives.zips import MEGABYTE, Kind, Zip
from rules.core.refusal import Refusal, require
from rules.packs import building, files
from rules.packs.contents import Files, Manifest, Pack
from rules.packs.files import MANIFEST
from rules.text.documents import about
from rules.text.words import in_megabytes

SHIPPED = Path(__file__).parent.parent / "shipped"
PACK = Kind("pack", MANIFEST, "a pack’s zip")
MAX_FILES = 5000
MAX_MEGABYTES = 100  # unpacked
MAX_TEXT_MEGABYTES = 10  # all but its pictures
MAX_PICTURE_MEGABYTES = 15
GLANCE = 64  # pixels; enough to see that a picture is sound


def _must_be_small(sizes: dict[str, int]) -> None:
    require(len(sizes) <= MAX_FILES, f"It holds {len(sizes):,} files; the limit is {MAX_FILES:,}.")
    whole = sum(sizes.values()) / MEGABYTE
    require(
        whole <= MAX_MEGABYTES, f"Unpacked, it is {in_megabytes(whole)}; the limit is {MAX_MEGABYTES} MB."
    )
    text = sum(size for path, size in sizes.items() if not path.startswith("pictures/")) / MEGABYTE
    too_long = f"Its text is {in_megabytes(text)}; the limit is {MAX_TEXT_MEGABYTES} MB. Split the pack."
    require(text <= MAX_TEXT_MEGABYTES, too_long)


def _upgraded(pack: Pack) -> Pack:
    manifest, schema = pack.manifest, pack.manifest.schema

    def upgrade(entry: object, holds: str) -> dict[str, object]:
        return dict(upgrades.upgraded(entry, holds, manifest.system, schema))

    with about("Its foes or its homebrew"):
        pack.foes = {key: upgrade(entry, "beast") for key, entry in pack.foes.items()}
        pack.homebrew = {key: upgrade(entry, "brew") for key, entry in pack.homebrew.items()}
        for site in (*pack.places.values(), *pack.encounters.values()):
            for each in (each for each in site.foes if not isinstance(each.foe, str)):
                each.foe = upgrade(each.foe, "beast")
    manifest.schema = upgrades.SCHEMA
    return pack


def _read(found: Files) -> Pack:
    heading = files.heading_of(found[MANIFEST])
    with about(MANIFEST):
        schema_of(heading)
    return _upgraded(files.read(found))


def from_zip(file: IO[bytes]) -> Pack:
    archive = Zip(file, PACK, MAX_FILES, MAX_MEGABYTES)
    sizes = {path: each.file_size for path, each in archive.files.items() if files.is_read(path)}
    _must_be_small(sizes)
    return _read({path: archive.read(path, MAX_PICTURE_MEGABYTES) for path in sizes})


def from_folder(folder: Path) -> Pack:
    require((folder / MANIFEST).is_file(), f"It is no pack, as it has no {MANIFEST}.")
    inside = (each for pattern in ("*", "*/*", "*/*/*") for each in folder.glob(pattern) if each.is_file())
    found = {path: each for each in inside if files.is_read(path := each.relative_to(folder).as_posix())}
    _must_be_small({path: each.stat().st_size for path, each in found.items()})
    return _read({path: each.read_bytes() for path, each in found.items()})


@lru_cache
def _all_in(folder: Path) -> dict[str, Pack]:
    packs = (from_folder(each.parent) for each in sorted(folder.glob(f"*/{MANIFEST}")))
    return {pack.manifest.id: pack for pack in packs}


def shipped(pack_id: str) -> Pack | None:
    """It is shared, so change only a copy."""
    return _all_in(SHIPPED).get(pack_id)


def all_shipped(system: str = "") -> list[Pack]:
    """Starters first, then the other adventures."""

    def rank(manifest: Manifest) -> tuple[bool, bool, str]:
        return not manifest.starter, not manifest.start, manifest.name

    found = (pack for pack in _all_in(SHIPPED).values() if system in ("", pack.manifest.system))
    return sorted(found, key=lambda pack: rank(pack.manifest))


def check_pages(pack: Pack) -> None:
    for key, page in pack.pages.items():
        with about(f"pages/{key}.md (“{page.title}”)"):
            require("%%" not in page.title, "its “title” cannot hold %%")
            vetting.must_be_sound(page.kind, syntax.tidy(page.text))


def check(pack: Pack) -> None:
    """All that an install would refuse, whatever the campaign."""

    def glance(data: bytes, use: building.Use) -> tuple[str, float]:
        pixels.decode(io.BytesIO(data), GLANCE, pixels.MAP if use == "map" else None)
        return building.unstored(data, use)

    building.build(pack, shipped, pictures=glance)
    check_pages(pack)


def write_zip(pack: Pack, file: IO[bytes]) -> None:
    """Equal packs give equal zips."""
    written = files.write(pack)
    try:
        _must_be_small({path: len(data) for path, data in written.items()})
    except Refusal as refusal:
        raise Refusal(f"That is too much for one pack. {refusal.reason}") from refusal
    with ZipFile(file, "w") as archive:
        for path, data in written.items():
            member = ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, ZIP_STORED if path.startswith("pictures/") else ZIP_DEFLATED)
