"""The server's own dice. A test that wants certain faces replaces `randbelow` here."""

from secrets import randbelow


def fair_die(sides: int) -> int:
    return randbelow(sides) + 1
