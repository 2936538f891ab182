"""The server's own dice. Tests replace `randbelow` here, since Django draws from `secrets` too."""

from secrets import randbelow


def fair_die(sides: int) -> int:
    return randbelow(sides) + 1
