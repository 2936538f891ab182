import io
from pathlib import Path

from campaigns.members.seats import Seat
from library.packs import installing, opening

EXAMPLE = Path(__file__).parents[3] / "docs/examples/pack"


def example():
    return opening.from_folder(EXAMPLE)


def zipped(pack):
    opening.write_zip(pack, file := io.BytesIO())
    file.seek(0)
    file.name = "pack.zip"
    return file


def install(cast, pack, **options):
    """Notes the cellar's key on the cast."""
    report = installing.install(Seat(cast.guide.membership), pack, **options)
    cast.installed, cast.cellar = report.installed, report.installed.key_of("place", "cellar")
    return outcomes(report)


def take_back(cast, **options):
    return outcomes(installing.take_back(Seat(cast.guide.membership), cast.installed.key, **options))


def outcomes(report):
    return {f"{line.noun} {line.name}": line.outcome for line in report.lines}


def foes(cast, site):
    return [foe.name for foe in cast.scene(site).foes.values()]
