"""What everyone in one audience sees of a fight. Each part is drawn once for them all."""

from dataclasses import dataclass
from functools import partial

from campaigns.live.fragments import Drawn, Slots
from campaigns.pages import Page
from campaigns.play import digest
from campaigns.snapshots import LogStep
from rules.views.board import BoardView


@dataclass
class Watched:
    slots: Slots  # of combat/_table.html
    rewards: list[str]


def _is_the_end(step: LogStep) -> bool:
    return not step.undone and bool(step.events) and step.events[0].kind == "finish"


def _draw_watched(page: Page) -> Watched:
    table, holding_up = page.audience.table, page.audience.holding_up
    fight, log = table.fight, page.snapshot.log(table.fight.id, guide=page.is_guide)
    draw = partial(page.draw, fight_key=fight.id)
    alike = partial(draw, guide=None)  # so that Guides and players share those whose values are the same
    slots = {
        "phase": [draw("combat/_phase.html", fight=fight, phase=table.phase, holding_up=holding_up)],
        "latest": [alike("combat/_latest.html", latest=digest.latest(log))] if fight.started else [],
        "rosters": [draw("combat/_roster.html", side=side) for side in (table.heroes, table.foes)],
        "log": [
            alike("combat/_log.html", {"steps": [alike("combat/_step.html", step=each) for each in log]})
        ],
    }
    return Watched(slots, [event.text for step in log if _is_the_end(step) for event in step.events[1:]])


def watched(page: Page) -> Watched:
    return page.snapshot.once((Watched, page.loaded.fight, page.is_guide), lambda: _draw_watched(page))


def _draw_board(page: Page, board: BoardView, screen: str) -> dict[str, list[Drawn]]:
    alike = partial(page.draw, fight_key=page.loaded.fight, guide=None)
    tokens = [alike("combat/_token.html", token=token) for token in board.tokens]
    return {
        "floor": [alike("combat/_floor.html", board=board.floor, screen=screen)],
        "tokens": [alike("combat/_tokens.html", {"tokens": tokens})],
        "twin": [alike("combat/_twin.html", twin=board.twin)],
    }


def map_of(page: Page, mode: str = "watch", screen: str = "", **own: list[Drawn]) -> list[Drawn]:
    """Empty if the fight has none. `own` are one viewer's layers, and `screen` a screen link's token."""
    if (board := page.audience.table.board) is None:
        return []
    key = (BoardView, page.loaded.fight, page.is_guide, screen)
    slots = page.snapshot.once(key, lambda: _draw_board(page, board, screen)) | own
    return [
        page.draw("combat/_map.html", slots, mode=mode, width=board.floor.width, height=board.floor.height)
    ]
