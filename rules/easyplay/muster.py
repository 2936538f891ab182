"""Bringing foes and heroes into an encounter: their names, squares and first turns."""

from rules.easyplay import space, stats
from rules.easyplay.names import numbered
from rules.easyplay.state import Figure, Foe, Play, Scene, TierKey
from rules.easyplay.tiers import TIERS, party_level
from rules.easyplay.turns import start_turn
from rules.grid import Square
from rules.refusal import require
from rules.words import listed

MAX_FOES = 100


def kind_of(tier: TierKey, role: str) -> str:
    """Such as "Minion", "Brute" or "Elite Brute"."""
    if not role:
        return TIERS[tier].name
    return role.title() if tier == "standard" else f"{TIERS[tier].name} {role.title()}"


def renumber(scene: Scene) -> None:
    """Before players first see the foes, close the gaps that hiding, disguising or removing one has left."""
    numbering = scene.the_fight().numbering
    kinds = {foe.id: foe.name.rpartition(" ") for foe in scene.foes.values() if not foe.true_name}
    counted = {
        foe_id: kind for foe_id, (kind, _, number) in kinds.items() if kind in numbering and number.isdigit()
    }
    numbering.update(dict.fromkeys(counted.values(), 0))
    for foe_id, kind in counted.items():
        foe = scene.foes[foe_id]
        foe.name = numbered(scene, kind, always=True, hidden=foe.hidden)
        foe.unnumbered = kind if foe.hidden else ""


def place(scene: Scene, figure: Figure, around: Square | None = None) -> None:
    """Heroes line up along the bottom of the map and foes along the top, those that shoot at the back."""
    figure.at = None
    if (board := scene.board) is None:
        return
    if around:
        figure.at = next(iter(space.free_squares(scene, around)), None)
    else:
        width, height = board.size or (12, 12)
        leads = isinstance(figure, Foe) and stats.foe_reach(figure) == 1 and figure.tier != "boss"
        row = (height // 4 if leads else height // 4 - 2) if isinstance(figure, Foe) else height * 3 // 4
        free = space.free_squares(scene, (width // 2, max(0, row)))
        figure.at = min(free, key=lambda at: abs(at[1] - row) * 4 + abs(at[0] - width // 2), default=None)
    require(figure.at is not None, "There is no free square left on the map.")


def join_phase(play: Play, figure: Figure) -> None:
    """Someone who arrives during their own phase acts in it."""
    fight = play.scene.the_fight()
    if fight.started and fight.phase == figure.phase:
        start_turn(play, figure)


def muster(
    play: Play,
    tier: TierKey,
    role: str = "",
    number: int = 1,
    name: str = "",
    *,
    around: Square | None = None,
    hidden: bool = False,
) -> list[Foe]:
    scene, foes = play.scene, []
    require(len(scene.foes) + number <= MAX_FOES, f"An encounter holds at most {MAX_FOES} foes.")
    for _ in range(number):
        order = max((foe.order for foe in scene.foes.values()), default=0) + 1
        kind = name or kind_of(tier, role)
        called = numbered(scene, kind, always=number > 1 or not (name or tier == "boss"), hidden=hidden)
        level = party_level(scene.fighters())
        foe = Foe(
            id=play.new_id(), name=called, hp=0, tier=tier, role=role, level=level, order=order, hidden=hidden
        )
        foe.unnumbered = kind if hidden else ""
        foe.hp = stats.max_hp(foe).total
        place(scene, foe, around)
        around = around and foe.at  # side by side
        scene.foes[foe.id] = foe
        join_phase(play, foe)
        foes.append(foe)
    if foes:
        play.tell(
            "arrival",
            f"{listed(foe.name for foe in foes)} {'join' if number > 1 else 'joins'} the fight.",
            foes[0],
        )
    return foes
