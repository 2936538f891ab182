"""Runs a module as `python -m` would, in a process of its own, but sooner.

Most of a start goes on imports that read no settings. One process does those once, and the rest are forks
of it. tests/guidepost/test_command_line.py starts the command the ordinary way.
"""

import atexit
import gc
import multiprocessing
import os
import runpy
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests import ROOT

PATIENCE = 60  # seconds; only a failing test waits it out

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.guidepost.hosting.preloaded"])
# It tidies up after the forecast workers of a killed server, and need not say so.
os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")


def eventually(happened):
    deadline = time.monotonic() + PATIENCE
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def _become(arguments, env, outputs):
    os.setsid()  # so that its workers can be killed with it
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(env)
    for number, file in enumerate(outputs, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), number)
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv, sys.stdin = arguments, None  # uvicorn would hand its workers a descriptor that they lack
    gc.set_threshold(50_000)
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


class Process:
    def __init__(self, module, *args, env):
        folder = Path(tempfile.mkdtemp(dir=os.environ["TEST_FOLDER"]))
        self.output, self.errors = outputs = folder / "stdout", folder / "stderr"
        for file in outputs:
            file.touch()
        self._fork = _forks.Process(target=_become, args=([module, *map(str, args)], env, outputs))
        self._fork.start()
        self.pid = self._fork.pid
        atexit.register(self.kill)  # or pytest would wait for ever on one that a failed test left running

    @property
    def stdout(self):
        return self.output.read_text()

    @property
    def stderr(self):
        return self.errors.read_text()

    @property
    def returncode(self):
        return self._fork.exitcode

    def wait(self):
        self._fork.join(PATIENCE)
        if self.returncode is None:
            raise TimeoutError(self.kill())
        return self

    def kill(self):
        """Returns its log."""
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._fork.kill()  # in case it had no group yet
            self._fork.join()
        return self.stderr
