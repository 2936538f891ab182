"""What everyone in one audience sees of a table's map and log. Each part is drawn once for them all."""

from functools import partial

from campaigns.live.fragments import Drawn, Slots
from campaigns.pages import Page
from campaigns.play import digest
from campaigns.snapshots import LogStep
from places.floor import draw_floor
from rules.views.board import BoardView, Overlay


def _latest(page: Page, log: list[LogStep]) -> digest.Latest | None:
    """A fight has its own log. Back in the place, its end is the news, and not the meeting that began it."""
    if page.scene.exploring and log:
        since = (each for each in page.snapshot.recent if each.created > log[0].created and not each.undone)
        if end := next((each for each in since if each.command.get("do") == "finish"), None):
            log = page.snapshot.log(end.fight, guide=page.is_guide)
    return digest.latest(log, has_words=bool(page.scene.place and page.scene.place.story.said))


def log_slots(page: Page, log: list[LogStep]) -> dict[str, list[Drawn]]:
    # With no `guide`, Guides and players share those whose values are the same.
    alike = partial(page.draw, fight_key=page.loaded.fight, guide=None)
    steps = [alike("combat/_step.html", step=each) for each in log]
    return {
        "latest": [alike("combat/_latest.html", latest=_latest(page, log))],
        "log": [alike("combat/_log.html", {"steps": steps})],
    }


def _draw_board(page: Page, board: BoardView, screen: str, *, guide: bool) -> dict[str, list[Drawn]]:
    alike = partial(page.draw, fight_key=page.loaded.fight, guide=None)
    tokens = [alike("combat/_token.html", token=token) for token in board.tokens]
    return {
        "floor": [draw_floor(board.floor, alike, guide=guide, screen=screen)],
        "tokens": [alike("places/map/_tokens.html", {"tokens": tokens})],
        "twin": [alike("places/map/_twin.html", twin=board.twin)],
    }


def layers(page: Page, overlay: Overlay, actor: str) -> dict[str, list[Drawn]]:
    """One viewer's own."""
    return {
        "under": [page.draw("places/map/_under.html", overlay=overlay)],
        "over": [
            page.draw("places/map/_over.html", overlay=overlay, actor=actor, fight_key=page.loaded.fight)
        ],
    }


def map_of(
    page: Page, board: BoardView | None, mode: str = "watch", own: Slots | None = None, screen: str = ""
) -> list[Drawn]:
    """Empty if there is none. `own` are one viewer's layers, and `screen` a screen link's token."""
    if board is None:
        return []
    key = (BoardView, page.loaded.fight, page.is_guide, screen)
    slots = page.snapshot.once(key, lambda: _draw_board(page, board, screen, guide=page.is_guide))
    return _framed(page, board, mode, slots | dict(own or {}), screen)


def previewed(page: Page, board: BoardView | None, mode: str, overlay: Overlay) -> list[Drawn]:
    """A players' map on a Guide's page. It is not what any audience sees, so it is shared with none."""
    if board is None:
        return []
    return _framed(page, board, mode, _draw_board(page, board, "", guide=False) | layers(page, overlay, ""))


def _framed(page: Page, board: BoardView, mode: str, slots: Slots, screen: str = "") -> list[Drawn]:
    size = {"width": board.floor.width, "height": board.floor.height, "scale": page.scene.ground.scale}
    where = {"place": page.scene.the_place().id, "fight_key": "" if screen else page.loaded.fight}
    return [page.draw("places/map/_map.html", slots, mode=mode, **size, **where)]
