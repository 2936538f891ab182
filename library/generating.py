"""What the generator needs from outside the rules: the bestiary that ships, and a map's file."""

import io
from typing import IO

from campaigns.pictures import pixels
from library.packs import opening
from rules.core.refusal import Refusal
from rules.mapfiles import reading
from rules.mapfiles.contents import about_its_picture
from rules.packs.contents import Background, Entry, Pack
from rules.places.state import Picture
from rules.registry import SYSTEMS
from rules.sites.chance import seeded
from rules.sites.generator import Generator, Means, Order

LONGEST_SIDE = 4096  # pixels, of a map's picture
PICTURE = "map.jpg"


def the_generator() -> Generator:
    """One game has one."""
    return next(system.generator for system in SYSTEMS.values() if system.generator)


def bestiary(genre: str) -> dict[str, Entry]:
    if (pack := opening.shipped(f"bestiary-{genre}")) is None:
        raise Refusal("No bestiary ships for that genre.", code="not-found")
    return pack.foes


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
        image = pixels.decode(io.BytesIO(file.picture), LONGEST_SIDE, pixels.MAP)
    file.place.picture = Picture(name="0" * 32, ratio=image.height / image.width, across=file.across)
    pack, encoded = generator.adventure(order, means, file.place), io.BytesIO()
    image.convert("RGB").save(encoded, "JPEG", quality=88)
    pack.pictures[PICTURE] = encoded.getvalue()
    for place in pack.places.values():
        place.picture = Background(name=PICTURE, across=file.across)
    return pack
