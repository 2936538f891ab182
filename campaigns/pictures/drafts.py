"""A file that has been read but not yet kept. It lies among the campaign's pictures.

So it counts against the quota, is in no backup, and is swept away after a day.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from campaigns.pictures import disk, uploads

MAX_WAITING = 10  # of a kind, in a campaign; the oldest gives way


def _written(file: Path) -> float:
    with suppress(FileNotFoundError):
        return file.stat().st_mtime
    return 0


@dataclass(frozen=True)
class Drafts:
    kind: str

    def _file_of(self, campaign_id: int, key: str) -> Path:
        return disk.folder_of(campaign_id) / f"{key}.{self.kind}{uploads.DRAFT}"

    def save(self, campaign_id: int, data: bytes) -> str:
        """Returns its key."""
        pattern = self._file_of(campaign_id, "*")
        for old in sorted(pattern.parent.glob(pattern.name), key=_written, reverse=True)[MAX_WAITING - 1 :]:
            old.unlink(missing_ok=True)
        disk.must_be_within_quota(disk.used(campaign_id) + len(data))
        file = self._file_of(campaign_id, key := secrets.token_hex(16))
        with disk.writing():
            uploads.make_folder(campaign_id)
            file.touch(0o600)
            file.write_bytes(data)
        return key

    def load(self, campaign_id: int, key: str) -> bytes | None:
        with suppress(FileNotFoundError):
            if uploads.NAME.fullmatch(key):
                return self._file_of(campaign_id, key).read_bytes()
        return None

    def discard(self, campaign_id: int, key: str) -> None:
        if uploads.NAME.fullmatch(key):
            self._file_of(campaign_id, key).unlink(missing_ok=True)
