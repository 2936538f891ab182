"""What a tap on a token or a square means, given what the viewer has picked so far."""

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.easyplay.fight.acts import Act
from rules.easyplay.state import Figure, Foe, Scene
from rules.easyplay.views.fight import FightPage
from rules.easyplay.views.plan import Plan
from rules.ground.grid import square_text
from rules.views.fight import Draft, read_tap


def tap(scene: Scene, sender: Sender, given: Given, marking: Marking | None) -> Draft:
    draft, figure, square = read_tap(scene, given)
    draft.pop("far", None)
    page = FightPage(scene, sender, draft, marking)
    if square and marking:
        marked = [each for each in page.marked if each != square] + [square] * (square not in page.marked)
        return draft | {"mark": [square_text(each) for each in marked[-marking.most :]]}
    if square and page.plan and not page.plan.walks and square in page.plan.squares:
        return draft | {"to": square_text(square)}
    if figure:
        return _tap_figure(page, draft, figure)
    if square and page.actor and page.mode == "orders":
        reachable = page.board and square in page.board.squares
        return draft | ({f"m_{page.actor.id}": square_text(square)} if reachable else {"far": "1"})
    if square and page.actor and page.walk:
        dash = Plan(scene, Act(by=page.actor.id, ability="dash", to=square))
        ability = "dash" if dash.deed and square not in page.walk.squares else "move"
        return {"by": page.actor.id, "ability": ability, "to": square_text(square)}
    return draft


def _tap_figure(page: FightPage, draft: Draft, figure: Figure) -> Draft:
    actor, plan = page.actor, page.plan
    if page.mode == "orders" and isinstance(actor, Foe) and not isinstance(figure, Foe):
        return draft | {f"t_{actor.id}": figure.id}
    if page.mode:
        return draft | {"by": figure.id}
    if plan and actor:
        kept = {name: value for name, value in draft.items() if name in ("ability", "weapon", "edge")} | {
            "by": actor.id
        }
        if caught := next((each for each in plan.pickable if each.figure is figure), None):
            return draft | {"picked": list(caught.picked)}
        if any(each.figure is figure for each in plan.seconds):
            return draft | {"second": figure.id}
        if any(each.figure is figure for each in plan.targets):
            return kept | {"target": figure.id}
        if plan.walks and type(figure) is not type(actor):
            return {"by": actor.id, "target": figure.id}
    return page.pick(figure)
