"""What a page may say. It needs no database, so a pack's pages are judged without one."""

from collections.abc import Callable

from journal import syntax
from journal.markdown.dialect import MARKDOWN
from rules.core.refusal import require
from rules.pages.tables import read_table
from rules.pages.wares import read_shop, read_treasure
from rules.text import hidden

READERS: dict[str, Callable[[str], object]] = {
    "table": read_table,
    "shop": read_shop,
    "treasure": read_treasure,
}


def must_be_sound(kind: str, typed: str) -> None:
    in_a_link = "A [[link]] cannot hold %%. Put the comment before it, or round it."
    require(not syntax.hides_part_of_a_link(typed), in_a_link)
    MARKDOWN.read(syntax.with_stand_ins(shown := hidden.shown(typed)))
    if read := READERS.get(kind):
        read(shown)
