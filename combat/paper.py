"""An encounter on paper: a stat block for each kind of foe, with an HP track for each foe of that kind."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.paper import on_paper
from campaigns.templatetags.widgets import for_system
from places.watching import map_of
from rules.core.scene import Foe

_NUMBER = re.compile(r" (\d+|[A-Z])$")


@dataclass
class StatBlock:
    name: str
    numbers: str  # as markup
    foes: list[tuple[Foe, Any]] = field(default_factory=list)  # each with its token

    @property
    def title(self) -> str:
        """A lone foe keeps its number."""
        foe, _ = self.foes[0]
        return self.name if len(self.foes) > 1 else foe.true_name or foe.name


def stat_blocks(page: Page) -> list[StatBlock]:
    """Foes are alike when they share a name, its number aside, and their blocks would read the same."""
    template = for_system("combat/paper/_numbers.html", page.campaign)
    blocks: dict[tuple[str, str], StatBlock] = {}
    for foe in page.scene.foes.values():
        view = page.audience.fighting(page.sender, {"by": foe.id}).controls
        name = _NUMBER.sub("", foe.true_name or foe.name)
        numbers = render_to_string(template, {"foe": foe, "token": view.own, "desk": view.desk})
        blocks.setdefault((name, numbers), StatBlock(name, numbers)).foes.append((foe, view.own))
    return list(blocks.values())


@seated(guide=True)
def encounter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    fight, table = page.scene.the_fight(), page.audience.table
    return on_paper(
        request,
        page,
        "combat/paper/encounter.html",
        title=fight.name,
        fight=fight,
        fight_key=key,
        table=table,
        desk=page.audience.fighting(page.sender, {}).controls.desk,
        map=next(iter(map_of(page, page.audience.table.board)), None),
        blocks=stat_blocks(page),
    )
