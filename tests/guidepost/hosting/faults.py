"""Run like stage.py. Each job stops an operation at every change that it makes to a file, in turn."""

import errno
import hashlib
import json
import os
import re
import shutil
import signal
import sys
import traceback
from datetime import date
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import django
from django.conf import settings

CHANGES = ("os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "fsync")
DONE, REFUSED, UNHARMED, CRASHED = 0, 1, 2, 3


def die(*args, **kwargs):
    os.kill(os.getpid(), signal.SIGKILL)


def _fill_up():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _meet(fault, step, operation):
    """In a fork, as a hook cannot be taken off again."""
    from guidepost.hosting.backups.layout import BackupError

    steps = count()
    os.fsync = lambda handle: sys.audit("fsync")  # where a full disk may first be heard of

    def hook(event, args):
        writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in CHANGES) and next(steps) == step:
            fault()

    sys.addaudithook(hook)
    try:
        operation()
        os._exit(DONE if next(steps) > step else UNHARMED)
    except (BackupError, OSError, SystemExit):
        os._exit(REFUSED)
    except BaseException:
        traceback.print_exc()
        os._exit(CRASHED)


def _contents(file):
    if file.suffix == ".zip":
        with ZipFile(file) as archive:
            return [archive.testzip(), *archive.namelist()]
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _state():
    """Every file but the locks that stay and SQLite's idle logs, and every hidden folder."""
    found = {}
    for path in settings.DATA_DIR.rglob("*"):
        name = re.sub(r"\d{8}-\d{6}-\d{6}", "TIME", path.relative_to(settings.DATA_DIR).as_posix())
        idle = name.endswith("-shm") or (name.endswith("-wal") and not path.stat().st_size)
        if path.is_file() and not idle and path.name not in ("lock", ".lock"):
            found[name] = _contents(path)
        elif path.is_dir() and path.name.startswith("."):
            found[name] = "folder"
    return found


def _at_every_step(how, operation, afterwards=lambda: None):
    """How each try ended, and what the next command then finds. The last try meets no fault."""
    from django.db import connection

    from guidepost.hosting.backups import swapping

    connection.close()
    data, tries = settings.DATA_DIR, []
    original, before = shutil.copytree(data, f"{data}-original"), _state()
    while not tries or tries[-1]["end"] != UNHARMED:
        shutil.rmtree(data)
        shutil.copytree(original, data)
        if not (fork := os.fork()):
            _meet({"kill": die, "fail": _fill_up}[how], len(tries), operation)
        end = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
        planned, at_once = (data / swapping.PLAN).exists(), _state()
        swapping.recover(data, settings.MEDIA_ROOT, settings.DATABASES["default"])
        afterwards()
        connection.close()
        tries.append({"end": end, "planned": planned, "at_once": at_once, "state": _state()})
    return {"before": before, "tries": tries}


def restore(how, file):
    """The new database is built once, as that is slow. A limit on its size tests SQLite's own writes."""
    from guidepost.hosting.backups import reading, restoring

    with reading.opened(Path(file)) as backup:
        restoring._build_sqlite(backup, built := Path(f"{settings.DATA_DIR}.sqlite3"))
        restoring._build_sqlite = lambda backup, draft: shutil.copy(built, draft)
        return _at_every_step(how, lambda: restoring.restore(backup, replace=True))


def _load_the_models_once():
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader

    from guidepost.hosting.backups import daily, writing

    loader = MigrationLoader(connection)
    tables = writing.tables_at(loader, list(loader.applied_migrations))
    daily.tables_at = writing.tables_at = lambda *args: tables
    daily.MigrationLoader = writing.MigrationLoader = lambda connection: loader


def back_up(how):
    from guidepost.hosting.backups import writing

    _load_the_models_once()
    return _at_every_step(how, lambda: writing.back_up(writing.folder() / "mine.zip"))


def back_up_daily(how):
    """Whatever happens, the next hour's try has to mend it."""
    from guidepost.hosting.backups import daily

    def operation():
        daily.back_up(date(2030, 1, 1))

    _load_the_models_once()
    return _at_every_step(how, operation, operation)


def limited(size, *command):
    """A command that can make no file larger than this."""
    import resource

    from guidepost import cli

    resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))
    cli.main(list(command))


def killed_at(place, calls, *command):
    """A command that dies as it comes to call a function, such as `json.dumps`, after so many calls."""
    from unittest import mock

    from guidepost import cli

    patch, made = mock.patch(place, lambda *args, **kwargs: call(*args, **kwargs)), count()
    real, _ = patch.get_original()

    def call(*args, **kwargs):
        return (die if next(made) == int(calls) else real)(*args, **kwargs)

    with patch:
        cli.main(list(command))


if __name__ == "__main__":
    job, *args = sys.argv[1:]
    django.setup()
    print(json.dumps(globals()[job](*args)))
