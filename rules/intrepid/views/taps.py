"""What a tap on a token or a square means, given what the viewer has picked so far."""

from rules.core.commands import Given, Sender
from rules.ground.grid import square_text
from rules.intrepid.state import Figure, Foe, Hero, Scene
from rules.intrepid.views.fight import FightPage
from rules.views.fight import Draft, read_tap


def tap(scene: Scene, sender: Sender, given: Given) -> Draft:
    draft, figure, square = read_tap(scene, given)
    draft.pop("at", None)
    page = FightPage(scene, sender, draft)
    actor = page.actor
    if square is None:
        return _tap_figure(page, draft, figure) if figure else draft
    if page.mode == "orders" and actor and square in (*page.reach, actor.at):
        return draft | {f"m_{actor.id}": square_text(square)}
    # A square with one token in it means that token, unless it could also be somewhere to go.
    somewhere_to_go = square in page.reach or (page.mode == "place" and actor and actor.at != square)
    if len(page.standing_on(square)) == 1 and not somewhere_to_go:
        return _tap_figure(page, draft, figure)
    kept = draft if page.mode else {"by": actor.id} if actor else {}
    return kept | {"at": square_text(square)}


def _tap_figure(page: FightPage, draft: Draft, figure: Figure) -> Draft:
    actor = page.actor
    if page.mode == "orders" and isinstance(actor, Foe) and isinstance(figure, Hero):
        return draft | {f"t_{actor.id}": figure.id}
    if page.mode:
        return draft | {"by": figure.id}
    if actor and page.would_attack(figure):
        return {"by": actor.id, "target": figure.id}
    return page.pick(figure)
