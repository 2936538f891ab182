"""What a tap on a token or a square means, given what the viewer has picked so far."""

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.ground.grid import square_text
from rules.intrepid.state import Figure, Foe, Hero, Scene
from rules.intrepid.views.picking import Picking
from rules.views.picking import Draft, read_tap


def tap(scene: Scene, sender: Sender, given: Given, marking: Marking | None) -> Draft:
    draft, figure, square = read_tap(scene, given)
    draft.pop("at", None)
    picking = Picking(scene, sender, draft)
    actor = picking.actor
    if square is None:
        return _tap_figure(picking, draft, figure) if figure else draft
    if picking.mode == "orders" and actor and square in (*picking.reach, actor.at):
        return draft | {f"m_{actor.id}": square_text(square)}
    # A square with one token in it means that token, unless it could also be somewhere to go.
    somewhere_to_go = square in picking.reach or (picking.mode == "place" and actor and actor.at != square)
    if len(picking.standing_on(square)) == 1 and not somewhere_to_go:
        return _tap_figure(picking, draft, figure)
    kept = draft if picking.mode else {"by": actor.id} if actor else {}
    return kept | {"at": square_text(square)}


def _tap_figure(picking: Picking, draft: Draft, figure: Figure) -> Draft:
    actor = picking.actor
    if picking.mode == "orders" and isinstance(actor, Foe) and isinstance(figure, Hero):
        return draft | {f"t_{actor.id}": figure.id}
    if picking.mode:
        return draft | {"by": figure.id}
    if actor and picking.would_attack(figure):
        return {"by": actor.id, "target": figure.id}
    return picking.pick(figure)
