"""What the property tests send, and how they tell a fault. `JUNK_SEEDS=1-20` runs them with more seeds."""

import io
import os
import traceback
from contextlib import contextmanager

from django.db import connection, models
from django.db.models.signals import pre_save

_first, _, _last = os.environ.get("JUNK_SEEDS", "0").partition("-")
SEEDS = range(int(_first), int(_last or _first) + 1)
HTMX = {"HX-Request": "true"}

WORDS = [
    *("", " ", "\0", "a\0b", "-1", "0", "40000", str(2**31), "9" * 30, "9" * 5000, "1e999", "nan", "²", "٣"),
    *("x" * 61, "x" * 3000, "ß" * 60, "ﷺ" * 60, "🎲", "a\nb", "1,", "-5,-5", f"{'9' * 30},1", "1,1 2,2"),
    *("[", "[{}]", "null", "{}", "<b>", "%s{0}", "nobody", "0001-01-01", "9999-12-31", "//[", "../x"),
    *('{"passive": "\\u0000"}', "%00"),
]
TEXT = [*WORDS, ["1", "2"], ["\0", "nobody"]]
VALUES = [
    *(None, "", "x", "a/b c", "é" * 70, 0, -1, 9999, 40_000, 2**40, 1.5, True),
    *([], ["x"], [[1]], [-1, 10**9], {}, {"x": 1}),
]


def upload(rng, sound):
    """A file that is cut short, or has a few bytes changed, or is something else altogether."""
    data = bytearray(rng.choice([sound, sound, sound[: rng.randrange(len(sound))], rng.randbytes(50), b"{}"]))
    for _ in range(rng.randrange(4) if data else 0):
        data[rng.randrange(len(data))] = rng.randrange(256)
    file = io.BytesIO(data)
    file.name = rng.choice(["a.png", "🎲", "x" * 300 + ".csv", "a b.zip"])
    return file


def places(value):
    """Each container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def must_fit(row):
    """SQLite keeps what PostgreSQL would fail on."""
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if isinstance(field, models.IntegerField) and isinstance(value, int):
            small, big = (isinstance(field, k) for k in (models.SmallIntegerField, models.BigIntegerField))
            assert abs(value) < 2 ** (15 if small else 63 if big else 31), f"{field} cannot hold {value}"
        elif isinstance(field, models.CharField) and isinstance(value, str):
            assert len(value) <= field.max_length, f"{field} cannot hold {len(value)} characters"


class Faults(dict):
    """By the line that raised each, so that one run shows them all."""

    @contextmanager
    def watching(self, *about):
        def saving(instance, **kwargs):
            must_fit(instance)

        def querying(execute, sql, values, many, context):
            assert not any(isinstance(each, str) and "\0" in each for each in values or ()), "a NUL in SQL"
            return execute(sql, values, many, context)

        pre_save.connect(saving)
        try:
            with connection.execute_wrapper(querying):
                yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [each for each in frames if "site-packages" not in each.filename]
            ours = [each for each in ours if each.filename != __file__]
            lines = " < ".join(f"{each.filename}:{each.lineno}" for each in ours[:-3:-1])
            self.setdefault(lines, f"{error!r:.200} from {' '.join(f'{each!r:.300}' for each in about)}")
        finally:
            pre_save.disconnect(saving)

    def must_be_none(self):
        assert not self, "\n".join(f"{line}\n    {fault}" for line, fault in self.items())
