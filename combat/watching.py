"""What everyone in one audience sees of a fight, besides its map. It is drawn once for them all."""

from dataclasses import dataclass
from functools import partial

from campaigns.live.fragments import Slots
from campaigns.pages import Page
from campaigns.snapshots import LogStep
from places.watching import log_slots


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
    slots = log_slots(page, log) | {
        "phase": [
            draw(
                "combat/_phase.html",
                fight=fight,
                phase=table.phase,
                holding_up=holding_up,
                since=page.waiting_since,
                deadline=page.deadline,
            )
        ],
        "rosters": [draw("combat/_roster.html", side=side) for side in (table.heroes, table.foes)],
    }
    if not fight.started:
        slots["latest"] = []
    return Watched(slots, [event.text for step in log if _is_the_end(step) for event in step.events[1:]])


def watched(page: Page) -> Watched:
    return page.snapshot.once((Watched, page.loaded.fight, page.is_guide), lambda: _draw_watched(page))
