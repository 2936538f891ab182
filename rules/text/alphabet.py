"""Comparing and ordering names as people do."""

import re
import unicodedata

from anyascii import anyascii
from natsort import natsort_keygen

# Latin letters, dashes and quotation marks. Other scripts stay, or words that only sound alike would match.
_LATIN = re.compile("[\u00c0-\u02bc\u1e00-\u1eff\u2010-\u201f\u2c60-\u2c7f\ua720-\ua7ff]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_NATURAL = natsort_keygen()


def fold(text: str) -> str:
    """Without case, accents or curly quotation marks: Łysa Góra is lysa gora."""
    if text.isascii():
        return text.lower()
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return unicodedata.normalize("NFC", _LATIN.sub(lambda match: anyascii(match[0]).lower(), letters))


def order(name: str) -> tuple[object, ...]:
    """A key for sorting: Cellar 2 comes before Cellar 10, and Émile among the Es."""
    return tuple(_NATURAL(fold(name)))
