"""How the rules say no."""

from collections.abc import Callable
from typing import Literal

Code = Literal[
    "not-allowed",  # by some rule that has no code of its own
    "invalid",  # a value that could never be right
    "missing",
    "forbidden",
    "unsettled",
    "stale",  # the game has moved on since the sender saw it
    "not-found",
    "out-of-reach",
    "cannot-afford",
    "limit",
]


class Refusal(Exception):
    """A command that the rules do not allow: worded for a player, and with a code for a program."""

    code: Code = "not-allowed"

    def __init__(self, reason: str, field: str | None = None, code: Code | None = None) -> None:
        super().__init__(reason)
        self.reason, self.field, self.code = reason, field, code or self.code


class Missing(Refusal):
    """The command is legal so far, but `field` has still to be picked."""

    code = "missing"


class Forbidden(Refusal):
    """The command is not this person's to give."""

    code = "forbidden"


class Unsettled(Refusal):
    """The command must wait until other questions have been answered."""

    code = "unsettled"


def require(condition: object, reason: str, field: str | None = None, code: Code | None = None) -> None:
    if not condition:
        raise Refusal(reason, field, code)


def why_not(check: Callable[..., object], *args: object) -> str:
    """The reason that `check(*args)` refuses with, or "" if only picks are missing."""
    try:
        check(*args)
    except Missing:
        return ""
    except Refusal as refusal:
        return refusal.reason
    return ""
