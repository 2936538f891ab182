"""The real processes."""

import os
import select
import subprocess
import sys
from functools import partial

import pytest

from combat.forecast import pool, workers
from tests.rules.forecast.tools import matchup

posix = pytest.mark.skipif(sys.platform == "win32", reason="asks the system in POSIX's terms")


@posix
def test_workers_are_other_processes_of_low_priority_and_a_killed_one_is_replaced():
    own = pool.Pool()
    try:
        worker, niceness = own.run([os.getpid, partial(os.nice, 0)])
        assert (worker != os.getpid(), niceness) == (True, min(19, os.nice(0) + 10))
        with pytest.raises(pool.Busy):
            own.run([partial(os._exit, 1)])
        assert own.run([partial(workers.play, matchup(), 0, range(3), 60, 60)])[0].played == 3
    finally:
        own.close()


def test_with_no_place_free_a_request_is_turned_away_at_once(monkeypatch):
    monkeypatch.setattr(pool, "AT_ONCE", 0)
    with pytest.raises(pool.Busy):
        pool.Pool().run([os.getpid])


def test_a_fight_that_outlasts_its_time_is_ended():
    with pytest.raises(workers.TooSlow):
        workers.play(matchup(), 0, range(1), 60, patience=-1)


@posix
def test_workers_die_with_their_parent():
    code = (
        "import os; from combat.forecast.pool import POOL; print(POOL.run([os.getpid]), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        assert parent.stdout.readline()
        parent.kill()
        # The worker holds this pipe too, so it closes only when the worker has gone.
        assert select.select([parent.stdout], [], [], 30)[0]
        assert parent.stdout.read() == b""
