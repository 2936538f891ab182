"""A `[[Name]]` or `[[Name|other words]]` in someone's text."""

import re

LINK = re.compile(r"\[\[(?=\s*[^\[\]|\s\\])([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")


def unlinked(text: str) -> str:
    """With each link as the words that anyone may read."""
    return LINK.sub(lambda link: (link[2] or "").strip() or re.sub(r"#[0-9]+$", "", link[1]).strip(), text)
