"""Check a pack as an install would, and say what it holds. It stores nothing."""

import argparse
import json
from pathlib import Path

from guidepost.commands.failing import cause, fail
from library.packs import opening
from rules.core.refusal import Refusal
from rules.mapfiles.contents import printable
from rules.packs.contents import Pack
from rules.packs.files import MANIFEST
from rules.registry import SYSTEMS


def opened(name: str) -> Pack:
    path = Path(name)
    if (pack := opening.shipped(name)) and not (path.is_file() or (path / MANIFEST).is_file()):
        return pack
    if path.is_dir() or (path.name == MANIFEST and path.is_file()):
        return opening.from_folder(path if path.is_dir() else path.parent)
    if not path.exists():
        raise Refusal("There is no such file, and no such pack ships. `guidepost pack --list` names those.")
    with path.open("rb") as file:
        return opening.from_zip(file)


def _line(pack: Pack) -> str:
    manifest = pack.manifest
    return printable(f"{manifest.id}: {manifest.name}, for {SYSTEMS[manifest.system].name}. {pack.holds}.")


def run(args: argparse.Namespace) -> int:
    if args.list:
        packs = opening.all_shipped()
        print(json.dumps([pack.summary() for pack in packs]) if args.json else "\n".join(map(_line, packs)))
        return 0
    try:
        opening.check(pack := opened(args.pack))
    except (OSError, Refusal) as error:
        return fail(printable(f"{args.pack}: {cause(error)}"), as_json=args.json)
    print(json.dumps(pack.summary()) if args.json else _line(pack))
    return 0
