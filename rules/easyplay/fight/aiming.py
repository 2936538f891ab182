"""Whom and where an action can reach: its target, its square, and those that its area catches."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.commands import Choice
from rules.core.refusal import Missing, Refusal, require
from rules.easyplay.abilities.conditions import CONCEALED
from rules.easyplay.abilities.kinds import Action, Aim, Area
from rules.easyplay.abilities.situations import Use
from rules.easyplay.fight import space
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.gear import weapon_of
from rules.easyplay.names import item_name
from rules.easyplay.state import Figure, Foe, Hero
from rules.fight import sightlines
from rules.fight.abilities import has
from rules.ground import grid, positions
from rules.ground.grid import Square
from rules.text.words import count

NOT_THERE = "That square is out of reach, or not free."


class TooFar(Refusal):
    """The one refusal that a walk can mend."""

    code = "out-of-reach"

    def __init__(self, reason: str, field: str, reach: int) -> None:
        super().__init__(reason, field)
        self.reach = reach  # how near the walk must come


def reach_of(use: Use, paces: int | None) -> int:
    if paces is not None:
        return paces
    if isinstance(use.actor, Foe):
        return stats.foe_reach(use.actor)
    assert use.weapon
    return weapon_of(use.hero, use.weapon).reach


def is_aimed_at(actor: Figure, aim: Aim, figure: Figure) -> bool:
    if type(actor) is not type(figure):
        return aim.who in ("foe", "opponent")
    return aim.who == "friend" or (aim.who == "ally" and figure is not actor)


def open_choices(use: Use, action: Action) -> Sequence[Choice]:
    """Refuses if none of the action's choices can be taken."""
    assert action.choices
    choices, field = action.choices(use), "target" if action.aim else None
    require(choices, "There is nothing to use it on.", field)
    require(not all(choice.why_not for choice in choices), choices[0].why_not, field)
    return choices


def _must_suit(use: Use, action: Action) -> None:
    if action.fits:
        action.fits(use)
    if action.choices:
        open_choices(use, action)


def find_target(
    use: Use, action: Action, aim: Aim, target_id: str | None, field: str, under_way: bool
) -> Figure:
    scene, actor = use.scene, use.actor
    if not target_id and aim.who != "friend":
        raise Missing("Pick a second foe." if field == "second" else "Pick a target.", field)
    target = scene.figure(target_id or actor.id, field)
    if under_way:
        return target
    if target.secret:
        raise Refusal("That foe is not in this fight.", field, code="not-found")
    if not is_aimed_at(actor, aim, target):
        raise Refusal(f"{action.name} cannot be used on {target.name}.", field)
    if scene.in_fight(actor) != scene.in_fight(target) or target.id in scene.elsewhere:
        raise Refusal(f"{target.name} is not there.", field)
    if not (target.up or (aim.fallen and target.status == "dying")):
        raise Refusal(f"{target.name} is {target.status}.", field)
    reach, gap = reach_of(use, aim.reach), space.gap(scene, actor, target)
    concealed = aim.who in ("foe", "opponent") and has(target, CONCEALED)
    needed = 1 if concealed else reach
    obstacle = "" if gap is None else sightlines.between(scene, actor, target, melee=needed == 1 and gap <= 1)
    if gap is not None and (gap > reach or obstacle):
        if field == "target":  # no walk is worth taking to someone whom the action does not suit
            _must_suit(replace(use, target=target), action)
        tool = item_name(scene, use.weapon) if use.weapon else "it"
        reason = f"{target.name} is {count(gap, 'pace')} away, and {tool} reaches {reach}."
        raise TooFar(f"{target.name} {obstacle}" if obstacle else reason, field, needed)
    if concealed:
        require((reach if gap is None else gap) <= 1, f"{target.name} is Concealed.", field)
    return target


def squares_for(use: Use, action: Action) -> list[Square]:
    if action.squares:
        return list(action.squares(use))
    assert action.area
    assert use.actor.at
    around = grid.within(use.actor.at, reach_of(use, action.area.reach))
    return [square for square in around if not (positions.walled(use.scene, square) or _unseen(use, square))]


def _unseen(use: Use, square: Square) -> str:
    assert use.actor.at
    return sightlines.obstacle(use.scene.board, use.actor.at, square, melee=False)


def _must_suit_as_centre(use: Use, square: Square, reach: int) -> None:
    assert use.actor.at
    within = grid.distance(use.actor.at, square) <= reach and use.scene.the_place().holds(square)
    require(within, NOT_THERE, "to", code="out-of-reach")
    # Sight comes first, as under fog players are not to learn whether an unseen square is floor.
    obstacle = _unseen(use, square)
    require(not obstacle, f"That square {obstacle}", "to", code="out-of-reach")
    require(not positions.walled(use.scene, square), NOT_THERE, "to", code="out-of-reach")


def catchable(area: Area | None, figure: Figure) -> bool:
    catches = area.catches if area else "foes"
    alive = figure.up or (catches == "all" and figure.status == "dying")
    return alive and catches in ("all", "heroes" if isinstance(figure, Hero) else "foes")


def find_place(use: Use, action: Action, picked: Sequence[str], under_way: bool) -> None:
    scene, area = use.scene, action.area
    if not positions.mapped(scene, use.actor):
        use.to = None
        if area or action.picks_foes:
            use.picked = [scene.figure(each, "picked") for each in dict.fromkeys(picked)]
            if area and area.around_self and not use.picked:
                use.picked = [use.actor]
            if not use.picked:
                raise Missing("Pick who is caught.", "picked")
            for figure in () if under_way else use.picked:
                there = scene.in_fight(figure) and not figure.secret
                require(there and catchable(area, figure), "One of those cannot be caught.", "picked")
        return
    if not (area or action.squares):
        return
    if use.to is None and area and area.around_self:
        use.to = use.actor.at
    if use.to is None:
        require(squares_for(use, action), "There is no square to pick.")
        raise Missing("Pick a square.", "to")
    if action.squares and not under_way:
        squares = action.squares(use)
        require(use.to in squares, NOT_THERE, "to", code="out-of-reach")
        use.route = squares[use.to] if isinstance(squares, dict) else None
    elif area and not under_way:
        _must_suit_as_centre(use, use.to, reach_of(use, area.reach))
    if area:
        use.picked = [each for each in space.caught(scene, use.to, area.radius) if catchable(area, each)]
