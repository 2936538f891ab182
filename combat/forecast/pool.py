"""The web server's workers. They start with the first forecast, and stop once nobody wants one."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from combat.forecast import workers

PROCESSES = min(4, workers.cores())
AT_ONCE = 2  # web threads that may wait for the workers; the others are turned away at once
PATIENCE = 6.0  # seconds for one fight
GRACE = 3.0  # seconds more for an answer
IDLE = 300.0

T = TypeVar("T")


class Busy(Exception):
    """Ask again in a moment."""


class Pool:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(AT_ONCE)
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None
        self._timer: threading.Timer | None = None

    def run(self, jobs: Sequence[Callable[[], T]], patience: float = PATIENCE) -> list[T]:
        """Runs the jobs side by side. Each must be picklable, and bounded in time."""
        if not self._places.acquire(blocking=False):
            raise Busy
        futures = []
        try:
            with self._lock:
                executor = self._awake()
                futures = [executor.submit(job) for job in jobs]
            return [future.result(patience + GRACE) for future in futures]
        except BrokenExecutor as error:  # a worker was killed, as when memory runs out
            self.close()
            raise Busy from error
        except TimeoutError as error:
            raise workers.TooSlow from error
        finally:
            for future in futures:
                future.cancel()
            self._places.release()

    def _awake(self) -> ProcessPoolExecutor:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(IDLE, self.close)
        self._timer.daemon = True
        self._timer.start()
        self._executor = self._executor or workers.start(PROCESSES, humble=True)
        return self._executor

    def close(self) -> None:
        with self._lock:
            executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(wait=False)


POOL = Pool()
