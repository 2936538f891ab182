"""Logs are read by more people than links are, so no token may reach one."""

import logging
import re

HIDDEN = "[token]"
# A long step of a path, even one quoted in `?next=`. A file's name is told by its ending.
_STEP = re.compile(r"(/|%2F)(?:[\w:-]|%3A){20,}+(?!\.\w)", re.ASCII | re.IGNORECASE)


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        if match and len(token := str(match.kwargs.get("token", ""))) >= 8:
            text = text.replace(token, HIDDEN)  # an exception may quote it bare
        lines = text.split("\n")
        return "\n".join(
            line if line.startswith('  File "') else _STEP.sub(rf"\1{HIDDEN}", line) for line in lines
        )
