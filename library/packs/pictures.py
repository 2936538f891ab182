"""A pack's pictures among a campaign's. Each is decoded and written anew, as an upload is."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image

from campaigns.pictures import disk, uploads
from rules.core.play import derived_id
from rules.core.refusal import require
from rules.packs.building import Use

ENCODERS: dict[Use, Callable[[IO[bytes]], uploads.Encoded]] = {
    "portrait": uploads.as_portrait,
    "map": uploads.as_map,
    "page": uploads.as_whole,
}


def size_of(data: bytes) -> tuple[int, int]:
    """Of a picture that we have encoded."""
    with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
        return image.size


class Pictures:
    """A name follows from the picture, so an update stores only those that have changed."""

    def __init__(self, campaign_id: int, salt: str, *, only_count: bool = False) -> None:
        self.campaign_id, self.salt, self.only_count = campaign_id, salt, only_count
        self.new: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self.new.get(name) or uploads.read(self.campaign_id, name)

    def __call__(self, data: bytes, use: Use) -> tuple[str, float]:
        name = derived_id(self.salt, f"{use}/{hashlib.sha256(data).hexdigest()}")
        if self.only_count:
            self.new[name] = b""
            return name, 1
        if (stored := self.read(name)) is None:
            stored = self.new[name] = uploads.in_turn(lambda: ENCODERS[use](io.BytesIO(data))).data
        width, height = size_of(stored)
        return name, height / width

    def must_fit(self, text_bytes: int) -> None:
        most = uploads.MAX_PICTURES
        room = not self.new or len(uploads.stored(self.campaign_id)) + len(self.new) <= most
        require(room, f"A campaign has at most {most:,} pictures, and this pack brings {len(self.new):,}.")
        disk.must_be_within_quota(text_bytes + sum(map(len, self.new.values())))

    @contextmanager
    def stored(self) -> Iterator[None]:
        """Unless the install fails."""
        try:
            for name, data in self.new.items():
                uploads.write(self.campaign_id, name, data)
            yield
        except BaseException:
            for name in self.new:
                uploads.file_of(self.campaign_id, name).unlink(missing_ok=True)
            raise
