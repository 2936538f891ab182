from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, connection

# The database is lost or busy, which passes. Any other error of its is one row's fault, and would recur.
OUTAGE = (InterfaceError, OperationalError)


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read sees the same data. Not `atomic`, which on SQLite would make every writer wait."""
    if connection.in_atomic_block:
        yield
        return
    postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgresql else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
