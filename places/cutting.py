"""Cuts a patch from a stored picture. No pixel is resampled, so none takes colour from an unknown one."""

import io
import threading
from functools import lru_cache

from cachetools import LRUCache, cached
from django.http import Http404
from PIL import Image

from campaigns.pictures import uploads
from rules.sight.patches import Box, Patch

QUALITY = 85


@cached(LRUCache(2), condition=threading.Condition())  # a page asks for many patches at once
def _decoded(campaign_id: int, name: str) -> Image.Image:
    if (data := uploads.read(campaign_id, name)) is None:
        raise Http404
    return Image.open(io.BytesIO(data)).convert("RGBA")


@lru_cache(maxsize=128)
def cut(campaign_id: int, name: str, patch: Patch) -> bytes:
    whole = _decoded(campaign_id, name)
    left, top, right, bottom = patch.picture
    across, down = whole.width / (right - left), whole.height / (bottom - top)

    def in_pixels(box: Box) -> tuple[int, int, int, int]:
        x, to_x = (round((each - left) * across) for each in box[::2])
        y, to_y = (round((each - top) * down) for each in box[1::2])
        return x, y, to_x, to_y

    x, y, to_x, to_y = in_pixels(patch.box)
    image = Image.new("RGBA", (max(1, to_x - x), max(1, to_y - y)))
    for column, row in patch.squares:
        a, b, c, d = in_pixels((column, row, column + 1, row + 1))
        a, b, c, d = max(a, x), max(b, y), min(c, to_x), min(d, to_y)
        if a < c and b < d:
            image.paste(whole.crop((a, b, c, d)), (a - x, b - y))
    file = io.BytesIO()
    image.save(file, "WEBP", quality=QUALITY, method=1)
    return file.getvalue()
