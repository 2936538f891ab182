"""Write an adventure's pack. It needs no database."""

import argparse
import secrets
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

from guidepost.commands.failing import cause
from guidepost.hosting import files
from library import generating
from library.packs import opening
from rules.core.genres import GENRES
from rules.core.refusal import Refusal, require
from rules.packs.contents import Pack
from rules.places.state import MOST_HEROES
from rules.sites.generator import AUTHOR, Order
from rules.text.words import count, listed

SEEDS = 1_000_000


def _is_ours(file: Path) -> bool:
    """An earlier run's, which its seed would make again."""
    with suppress(OSError, Refusal), file.open("rb") as stream:
        return not file.stat().st_size or opening.from_zip(stream).manifest.author == AUTHOR
    return False


def _adventure(args: argparse.Namespace, seed: object) -> Pack:
    generator = generating.the_generator()
    require(args.genre in GENRES, f"--genre must be {listed(GENRES, 'or')}, not “{args.genre}”.")
    for name, most in (("level", generator.top_level), ("heroes", MOST_HEROES)):
        require(
            1 <= getattr(args, name) <= most, f"--{name} must be from 1 to {most}, not {getattr(args, name)}."
        )
    order = Order(
        genre=args.genre, level=args.level, heroes=args.heroes, length=args.length, danger=args.danger
    )
    try:
        with args.map.open("rb") if args.map else nullcontext() as stream:
            return generating.adventure(generator, order, seed, stream and (stream, args.map.name))
    except (OSError, Refusal) as error:
        raise Refusal(f"{args.map}: {cause(error)}") from error


def run(args: argparse.Namespace) -> int:
    files.must_be_free(args.file, replace=args.replace or (args.file.is_file() and _is_ours(args.file)))
    seed = secrets.randbelow(SEEDS) if args.seed is None else args.seed
    try:
        pack = _adventure(args, seed)
        with files.written_whole(args.file) as file:
            opening.write_zip(pack, file)
    except Refusal as refusal:
        sys.exit(refusal.reason)
    except OSError as error:
        sys.exit(f"Cannot write {args.file}: {error.strerror}.")
    (place,) = pack.places.values()
    site = f"{place.name}, with {count(len(place.areas), 'area')}"
    print(f"Wrote “{pack.manifest.name}” to {args.file}: {site}. Its seed is {seed}.")
    return 0
