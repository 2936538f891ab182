from datetime import datetime
from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, Struct

from rules.text.problems import in_words


class Thing(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=5)]

    def __post_init__(self):
        if self.name == "taken":
            raise ValueError("That name is taken")


class Sheet(Struct, forbid_unknown_fields=True):
    hp: Annotated[int, Meta(ge=0, le=99)] = 0
    xp: int | None = None
    tier: Literal["boss"] = "boss"
    items: Annotated[list[Thing], Meta(max_length=2)] = []
    pools: dict[str, int] = {}
    at: tuple[int, int] = (0, 0)
    key: Annotated[str, Meta(pattern="^[a-z]+$")] = "a"
    born: Annotated[datetime, Meta(tz=True)] | None = None
    face: bytes = b""


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ([], "It must be a group of named values, not a list."),
        ({"hp": "many"}, "“hp” must be a whole number, not text."),
        ({"xp": 1.5}, "“xp” must be a whole number or empty, not a number with a fraction."),
        ({"hp": -1}, "“hp” must be at least 0."),
        ({"hp": 100}, "“hp” must be at most 99."),
        ({"tier": "god"}, "“tier” cannot be “god”. Check its spelling."),
        ({"tier": "x" * 500}, "“tier” cannot have that value."),
        ({"luck": 3}, "It has an unknown field, “luck”. Correct or remove it."),
        ({"items": [{}]}, "Entry 1 of “items” lacks “name”. Add it."),
        ({"items": [{"name": "a"}, {"name": ""}]}, "“name” in entry 2 of “items” cannot be empty."),
        (
            {"items": [{"name": "abcdef"}]},
            "“name” in entry 1 of “items” is too long. Shorten it to 5 characters.",
        ),
        ({"items": [{"name": "taken"}]}, "Entry 1 of “items”: That name is taken."),
        ({"items": [{"name": "a"}] * 3}, "“items” has too many entries. The limit is 2."),
        ({"pools": {"force": True}}, "An entry of “pools” must be a whole number, not true or false."),
        ({"at": [1]}, "“at” must have 2 entries."),
        ({"key": "?"}, "“key” is empty, or has a character that it cannot have. Type it again."),
        ({"born": "May"}, "“born” must be a date and time with its zone, such as 2030-01-31T19:00:00Z."),
        ({"face": "?"}, "“face” is damaged or cut short."),
    ],
)
def test_a_value_that_does_not_fit_is_named_in_plain_words(given, said):
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.convert(given, Sheet)
    assert in_words(caught.value) == said
