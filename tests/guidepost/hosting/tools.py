import json
import shutil
from pathlib import Path
from types import SimpleNamespace

RELEASED = Path(__file__).parent / "released"


def files(folder):
    found = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def as_released(host, name="directory-1.tar.gz"):
    """Gives it the data directory that a release wrote: the demo's campaigns, and the cast in a fight."""
    shutil.unpack_archive(RELEASED / name, unpacked := Path(f"{host.data}-unpacked"))
    (unpacked / "data").rename(host.data)
    host.scene = SimpleNamespace(**json.loads((unpacked / "scene.json").read_text()))
    return host
