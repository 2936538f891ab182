"""Draws a page with its buttons, and a table's rows, a shop's wares or a treasure's state among its words."""

from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html

from journal import links, markup
from journal.models import Audience, JournalPage, Kind
from journal.readers import Reader
from journal.running import actions
from journal.running.buttons import Board, Buttons
from journal.vetting import READERS
from rules.core.commands import Choice, hero_choices
from rules.core.refusal import Refusal, why_not
from rules.core.scene import Item
from rules.heroes import loot
from rules.pages import commands
from rules.pages.tables import read_table
from rules.pages.wares import Ware, read_shop, read_treasure
from rules.text import hidden
from rules.text.alphabet import fold

EXAMPLES = {
    Kind.TABLE: "1-3 Nothing but the wind",
    Kind.SHOP: "- Rope: 1 Minor Tag, 3 in stock",
    Kind.TREASURE: "- 3 Minor Tags",
}


@dataclass
class _Sheet:
    buttons: Buttons
    leaf: JournalPage
    known: links.Links
    buyer: str

    def phrase(self, text: str) -> str:
        return markup.phrase(self.leaf, text, self.known, self.buttons)

    def table(self, text: str) -> tuple[dict[range, str], dict[str, Any]]:
        if (found := read_table(text)) is None:
            return {}, {}
        roll = self.buttons.roll_on(self.leaf, f"Roll {found.die}", "button primary")
        rows = [(row.label, self.phrase(row.text)) for row in found.rows]
        context = {"roll": roll, "die": found.die, "rows": rows}
        return {found.lines: render_to_string("journal/_table.html", context)}, {}

    def treasure(self, text: str) -> tuple[dict[range, str], dict[str, Any]]:
        if read_treasure(text) is None:
            return {}, {}
        board = self.buttons.board
        shown = board.page.is_guide or board.is_given(self.leaf)
        give = self.buttons.give(self.leaf, "Give it to the party", "button primary") if shown else ""
        end = text.count("\n") + 1
        return {range(end, end): format_html("<p>{}</p>", give)}, {}

    def _ware(self, ware: Ware, hero: str | None, kinds: dict[str, str]) -> dict[str, Any]:
        scene, shop = self.buttons.board.page.scene, self.leaf.key
        kind = kinds.get(fold(ware.name))
        row = {
            "ware": ware,
            "note": self.phrase(ware.note),
            "rules": scene.pack.rules_of(scene, Item(id="", kind=kind)) if kind else "",
            "left": commands.left_of(scene, shop, ware),
        }
        if hero is None:
            return row
        # Both are known, so that a tap which comes too late is told why.
        urls = [self.buttons.url(actions.Purchase(shop, ware, hero, stash)) for stash in (False, True)]
        alone, helped = (why_not(commands.payment, scene, ware, hero, stash) for stash in (False, True))
        return row | {"url": urls[bool(alone)], "with_stash": bool(alone), "too_dear": bool(helped)}

    def shop(self, text: str) -> tuple[dict[range, str], dict[str, Any]]:
        page = self.buttons.board.page
        buyers: list[Choice] = [
            *([loot.STASH] if page.is_guide else []),
            *hero_choices(page.scene, page.sender),
        ]
        buyer = next((each for each in buyers if each.value == self.buyer), buyers[0] if buyers else None)
        kinds, drawn = page.scene.pack.kinds_by_any_name(page.scene), dict[range, str]()
        for shelf in read_shop(text):
            rows = [self._ware(ware, buyer.value if buyer else None, kinds) for ware in shelf.wares]
            drawn[shelf.lines] = render_to_string("journal/_wares.html", {"rows": rows})
        purses = [
            (each.label, *(len(loot.held(page.scene, each.value, kind)) for kind in ("minor", "major")))
            for each in dict.fromkeys([buyer or loot.STASH, loot.STASH])
        ]
        till = {"buyers": buyers, "buyer": buyer, "purses": purses, "refill": ""}
        if page.is_guide and commands.Restock(shop=self.leaf.key, name="").sold(page.scene):
            till["refill"] = self.buttons.url(actions.Refill(self.leaf.key, self.leaf.title))
        return drawn, {"till": till if drawn else None}


def drawn(board: Board, leaf: JournalPage, buyer: str = "") -> dict[str, Any]:
    """For `journal/_running.html`."""
    page, reader = board.page, Reader.at(board.page.seat)
    known, passages = links.of_page(reader, leaf), hidden.passages(leaf.text)
    sight = reader.sight(leaf) if passages else None
    buttons = Buttons(board, leaf.key, page.is_guide and leaf.audience != Audience.ALL)
    context: dict[str, Any] = {}
    inserts: dict[range, str] = {}
    if leaf.kind in READERS:
        try:
            inserts, context = getattr(_Sheet(buttons, leaf, known, buyer), leaf.kind)(
                hidden.shown(leaf.text)
            )
        except Refusal as refusal:  # no form takes such a text, but a merge or an import may leave one
            context["problem"] = refusal.reason
        if not inserts and page.is_guide:
            context.setdefault(
                "problem",
                f"Nothing is listed yet. Outside code, write rows like “{EXAMPLES[Kind(leaf.kind)]}”.",
            )
    context["html"] = markup.render(leaf, leaf.text, known, sight, buttons, inserts)
    if sight:
        context["hidden_html"] = markup.render_hidden(leaf, leaf.text, known, sight, buttons.in_secret())
    if any(isinstance(each, actions.Call) for each in board.actions.values()):
        context["asked"] = [hero for hero in page.scene.heroes.values() if hero.up]
    return context | {"runs": bool(board.drawn or inserts), "run_url": board.url}
