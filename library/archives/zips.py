"""Opening a zip of ours. Its files are only ever read by name, and none is written out under its own."""

import lzma
import re
import zlib
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.core.refusal import Refusal, require
from rules.text.words import in_megabytes

MEGABYTE = 1_000_000

_BROKEN = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError, OSError)


class Kind(NamedTuple):
    noun: str
    manifest: str  # the file that it is known by
    wanted: str


def _path(member: ZipInfo) -> str:
    path = member.filename.replace("\\", "/")  # some Windows tools write these
    leaves = path.startswith("/") or ".." in path.split("/") or re.match("[A-Za-z]:", path)
    require(not leaves, f"The path “{member.filename[:100]}” leads out of the archive.")
    return path


class Zip:
    def __init__(self, file: IO[bytes], kind: Kind, most_files: int, megabytes: int) -> None:
        self._kind = kind
        try:
            self._zip = ZipFile(file)
        except _BROKEN as error:
            raise Refusal(
                f"That is no zip file, or it was cut short. Pick {kind.wanted}, or download it again."
            ) from error
        members = [each for each in self._zip.infolist() if not each.filename.endswith(("/", "\\"))]
        require(len(members) <= most_files, f"It holds {len(members):,} files; the limit is {most_files:,}.")
        size = sum(each.file_size for each in members) / MEGABYTE
        require(size <= megabytes, f"Unpacked, it is {in_megabytes(size)}; the limit is {megabytes:,} MB.")
        require(
            not any(each.flag_bits & 1 for each in members),
            "It is locked with a password. Zip it without one.",
        )
        paths = {_path(each): each for each in members}
        require(len(paths) == len(members), "It holds two files of one name. Remove one.")
        # Unpacked and zipped again, it may have everything in one folder.
        found = [path for path in paths if path.rpartition("/")[2] == kind.manifest]
        nested = any(path.endswith(".zip") for path in paths)
        advice = "It holds another zip: import that one." if nested else f"Pick {kind.wanted}."
        require(found, f"It is no {kind.noun} from Guidepost, as it has no {kind.manifest}. {advice}")
        depth = min(path.count("/") for path in found)
        top, *others = (path for path in found if path.count("/") == depth)
        require(not others, f"It holds more than one {kind.noun}. Zip each by itself.")
        root = top.removesuffix(kind.manifest)
        self.files = {path.removeprefix(root): each for path, each in paths.items() if path.startswith(root)}

    def read(self, path: str, megabytes: int) -> bytes:
        member = self.files[path]
        size = member.file_size / MEGABYTE
        require(size <= megabytes, f"{path} is {in_megabytes(size)}; the limit for one is {megabytes} MB.")
        # The other methods cannot be stopped at the size that they claim.
        require(
            member.compress_type in (ZIP_STORED, ZIP_DEFLATED),
            f"{path} is not packed the usual way (Deflate). Zip it again with the usual settings.",
        )
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _BROKEN as error:
            raise Refusal(f"{path} is damaged. Download or export the {self._kind.noun} again.") from error
