"""Room on Python's stack for a whole request.

CPython keeps frames in chunks of 16 KB, and gives a chunk back to the system as soon as it is empty. So a
loop at a chunk's edge maps and unmaps memory at each call, and a request is deep enough to have such loops.
See https://github.com/python/cpython/issues/142183; this can go once we require a Python with its fix.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
SLOTS = 2**15  # never touched; its chunk is twice as large, so as many again are left for what it calls


def roomy(function: Callable[P, T]) -> Callable[P, T]:
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)

    call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
    return wraps(function, updated=())(call)
