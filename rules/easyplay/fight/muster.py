"""Bringing foes and heroes into an encounter: their names and first turns."""

from rules.easyplay.fight.turns import start_turn
from rules.easyplay.foes.names import name_for
from rules.easyplay.foes.tiers import TIERS, party_level
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Foe, OwnNumbers, Play, TierKey
from rules.fight.muster import announce, enlist
from rules.ground.grid import Square
from rules.homebrew.designs import Beast


def kind_of(tier: TierKey, role: str) -> str:
    """Such as "Minion", "Brute" or "Elite Brute"."""
    if not role:
        return TIERS[tier].name
    return role.title() if tier == "standard" else f"{TIERS[tier].name} {role.title()}"


def join_phase(play: Play, figure: Figure) -> None:
    """Someone who arrives during their own phase acts in it."""
    fight = play.scene.fight
    if fight and fight.started and fight.phase == figure.phase:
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
    numbered: bool = False,
    emblem: str = "",
    entry: Beast | None = None,
    own: OwnNumbers | None = None,
) -> list[Foe]:
    scene, foes = play.scene, []
    for _ in range(number):
        level, called = party_level(scene.fighters()), name or name_for(scene, tier, role)
        foe = Foe(id=play.new_id(), name=called, hp=0, tier=tier, role=role, level=level, hidden=hidden)
        foe.emblem = entry.emblem if entry else emblem
        if entry:
            foe.notes, foe.picture, foe.own = entry.notes, entry.picture, own
        foe.hp = stats.max_hp(foe).total
        enlist(
            scene, foe, always_numbered=numbered or number > 1 or not (name or tier == "boss"), around=around
        )
        around = around and foe.at  # side by side
        join_phase(play, foe)
        foes.append(foe)
    announce(play, foes)
    return foes
