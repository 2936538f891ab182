"""The shape that a file's stored values have."""

from typing import Annotated

import msgspec

from campaigns.upgrades import SCHEMA
from rules.core.refusal import require
from rules.text.documents import Document, about


def schema_of(given: Document, default: int = 1) -> int:
    """Asked first, since a newer schema may have keys that would be refused less clearly."""
    with about("“schema”"):
        schema: int = msgspec.convert(given.get("schema", default), Annotated[int, msgspec.Meta(ge=1)])
    require(
        schema <= SCHEMA,
        f"it has schema {schema}, and this Guidepost reads up to {SCHEMA}. "
        "It is from a newer Guidepost: upgrade first.",
    )
    return schema
