"""What every stored value has in common, and the limits on its names and notes."""

from typing import Annotated

from msgspec import Meta, Struct

NAME_LENGTH = 60
NOTE_LENGTH = 500
NOTES_LENGTH = 20_000
FOE_NOTES_LENGTH = 2000
MAX_COUNT = 9999

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
OptionalName = Annotated[str, Meta(max_length=NAME_LENGTH)]
PictureName = Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Stored(Struct, kw_only=True, forbid_unknown_fields=True):
    """A value that is kept, so a field that it does not know is an error. The admin edits titled ones."""
