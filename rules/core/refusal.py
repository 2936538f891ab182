"""How the rules say no."""

from collections.abc import Callable


class Refusal(Exception):
    """A command that the rules do not allow, worded for a player."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


class Missing(Refusal):
    """The command is legal so far, but `field` has still to be picked."""


class Forbidden(Refusal):
    """The command is not this person's to give."""


class Unsettled(Refusal):
    """The command must wait until other questions have been answered."""


def require(condition: object, reason: str, field: str | None = None) -> None:
    if not condition:
        raise Refusal(reason, field)


def why_not(check: Callable[..., object], *args: object) -> str:
    """The reason that `check(*args)` refuses with, or "" if only picks are missing."""
    try:
        check(*args)
    except Missing:
        return ""
    except Refusal as refusal:
        return refusal.reason
    return ""
