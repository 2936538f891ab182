"""What the generator needs from outside the rules: the bestiary that ships, and a map's file."""

import io
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from PIL import Image

from campaigns.pictures import pixels
from library.archives.zips import MEGABYTE
from library.packs import opening
from rules.core.refusal import Refusal
from rules.mapfiles import reading
from rules.mapfiles.contents import about_its_picture
from rules.packs.contents import Background, Entry, Pack
from rules.places.state import Picture
from rules.registry import SYSTEMS
from rules.sites.chance import seeded
from rules.sites.generator import Generator, Means, Order

if TYPE_CHECKING:  # the command line has no database
    from campaigns.models import Campaign

LONGEST_SIDE = 4096  # pixels, of a map's picture


def the_generator() -> Generator:
    """One game has one."""
    return next(system.generator for system in SYSTEMS.values() if system.generator)


def bestiary(genre: str) -> dict[str, Entry]:
    if (pack := opening.shipped(f"bestiary-{genre}")) is None:
        raise Refusal("No bestiary ships for that genre.", code="not-found")
    return pack.foes


def used_in(campaign: "Campaign") -> tuple[str, ...]:
    """The site and the story of each place that has been stocked."""
    places = campaign.places.filter(lasting=True).values_list("state__areas__0__rolled", flat=True)
    return tuple(rolled[name] for rolled in places if rolled for name in ("site", "story"))


def _for_a_pack(picture: bytes) -> tuple[str, bytes]:
    """Its name and its bytes. Decoding takes seconds, so one that a pack can hold is left as it is."""
    if len(picture) <= opening.MAX_PICTURE_MEGABYTES * MEGABYTE:
        # If it is damaged, `decode` says how.
        with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            found = Image.open(io.BytesIO(picture), formats=("PNG", "JPEG", "WEBP"))
            found.verify()
            return f"map.{str(found.format).lower()}", picture
    image = pixels.decode(io.BytesIO(picture), LONGEST_SIDE, pixels.MAP)
    image.convert("RGB").save(encoded := io.BytesIO(), "JPEG", quality=88)
    return "map.jpg", encoded.getvalue()


def adventure(
    generator: Generator, order: Order, seed: object, map_file: tuple[IO[bytes], str] | None = None
) -> Pack:
    """`map_file` comes with its name."""
    means = Means(seeded(seed), bestiary(order.genre))
    if map_file is None:
        return generator.adventure(order, means)
    file = reading.read(*map_file)
    if not file.picture:
        return generator.adventure(order, means, file.place)
    with about_its_picture():
        name, data = _for_a_pack(file.picture)
    file.place.picture = Picture(name="0" * 32, ratio=1)  # the generator asks only whether there is one
    pack = generator.adventure(order, means, file.place)
    pack.pictures[name] = data
    for place in pack.places.values():
        place.picture = Background(name=name, across=file.across)
    return pack
