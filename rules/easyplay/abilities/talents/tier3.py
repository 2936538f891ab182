"""Tier 3 talents."""

from msgspec import structs

from rules.core.facts import DoorUsed, Narrated
from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import BEAST, CONCEALED, DAZED, SURPRISED, UNAWARE
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.hooks import helps_evasion
from rules.easyplay.abilities.kinds import Aim, Area, Cost, Standing
from rules.easyplay.abilities.manoeuvres import target_is_dying
from rules.easyplay.abilities.situations import (
    Attack,
    Dropping,
    Evasion,
    Happening,
    HeldEffect,
    Hit,
    TurnStart,
    Use,
)
from rules.easyplay.abilities.talents.shapes import as_action, as_move, on_hit, talent, talent_offer, then
from rules.easyplay.fight import space
from rules.easyplay.fight.attacks import IN_COVER, roll_attack
from rules.easyplay.fight.harm import hurt, revive
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.stats import label_for
from rules.easyplay.state import Play
from rules.fight.abilities import has
from rules.ground import grid
from rules.ground.boards import WALL, Board, Tile
from rules.ground.grid import Square
from rules.ground.layout import layout_of

BODY_SHIELD = Standing(
    "body-shield", "Foe as cover", "Advantage on Evasion until the next turn starts.", until="turn-start"
)
BODY_SHIELD.on(Evasion)(helps_evasion)
WRESTLED = Standing("wrestled", "Wrestled down", "No Action on its next turn.", until="turn-end")


@WRESTLED.on(TurnStart)
def wrestled_on_turn_start(starting: Happening, held: HeldEffect) -> None:
    held.bearer.turn.actions = 0


def _holds(hit: Hit) -> list[Option]:
    pin = [Option(name="", label="pin the beast", choice="pin")] if has(hit.foe, BEAST) else []
    return [Option(name="", label="use it as cover", choice="cover"), *pin]


@on_hit(
    3,
    "Brawl Mastery",
    Cost("force", 4),
    gear.ONE_HANDED,
    ways=_holds,
    futile=None,
    fits=lambda hit: require(space.near(hit.scene, hit.hero, hit.foe), f"{hit.foe.name} is too far to grab."),
)
def brawl_mastery(hit: Hit, way: Option) -> None:
    """Evade with advantage until your next turn, or deny a beast its next turn’s Actions."""
    if way.choice == "pin":
        then(hit, lambda: give(hit.play, hit.foe, WRESTLED, hit.hero))
    else:
        hit.afterwards.append(lambda: give(hit.play, hit.hero, BODY_SHIELD))


def _can_be_ambushed(use: Use) -> None:
    require(use.foe.tier != "boss", f"{label_for(use.foe, 'A Boss')} cannot be dropped that way.", "target")
    unseen = has(use.actor, CONCEALED) or has(use.foe, UNAWARE)
    require(unseen, f"{use.foe.name} sees it coming: that needs Concealment, or an unaware foe.", "target")


@talent(
    3, "Lethal Strike", as_action("force", 4), weapon=gear.LIGHT, aim=Aim("foe", None), fits=_can_be_ambushed
)
def lethal_strike(play: Play, use: Use) -> None:
    """With Light Melee, from Concealment or on an unaware foe: drop anything but a Boss, with no roll."""
    hurt(play, use.foe, Number.of("Lethal Strike", use.foe.hp))
    lift(play, use.actor, CONCEALED)


@talent_offer(3, "Unstoppable Defiance", Cost("rp", 4), moments=("drop",))
def unstoppable_defiance(dropping: Dropping, _: Option) -> None:
    """When you would drop, stay standing at 1 HP."""
    dropping.spared = True


BARRIERS = (WALL, space.DOOR, space.RUBBLE)
CRASHING = Standing(
    "crashing", "Crash the Gates", "Advantage on attacks on surprised foes this turn.", until="turn-end"
)


@CRASHING.on(Attack)
def crashing_on_attack(attack: Attack, held: HeldEffect) -> None:
    if has(attack.foe, SURPRISED):
        attack.throw.edge.favour(held.name)


def _barriers(use: Use) -> list[Square]:
    board, at = use.scene.board, use.actor.at
    assert board
    assert at
    # Rock and rubble are beside the hero unless a thin wall is between.
    layout, hollow = layout_of(board), layout_of(Board(board.size, walls=board.walls, doors=board.doors))
    found = [
        square
        for square in grid.neighbours(at)
        if layout.in_the_way(at, square)
        or (board.tile(square).kind in BARRIERS and hollow.adjacent(at, square))
    ]
    require(found, f"There is no wall, door or rubble beside {use.actor.name}.")
    return found


@talent(3, "Crash the Gates", as_move("rp", 4), squares=_barriers)
def crash_the_gates(play: Play, use: Use) -> None:
    """Smash a barrier beside you and gain an Action. This turn you attack surprised foes with advantage."""
    board, at = use.scene.board, use.actor.at
    if use.to and board and at and (doors := layout_of(board).in_the_way(at, use.to)):
        for door in doors:
            holds = door.state == "locked" and not door.simple
            board.set_door(
                structs.replace(door, tried=True) if holds else structs.replace(door, state="open")
            )
            play.tell(DoorUsed("tried" if holds else "forced", door.kind, at=at), use.actor)
    elif use.to and board:
        board.paint(use.to, Tile(height=board.tile(use.to).height))
        play.tell(Narrated("The barrier at {at} is smashed.", at=use.to), use.actor)
    use.actor.turn.actions += 1
    give(play, use.actor, CRASHING, this_turn=True)


def _aim_perfectly(attack: Attack) -> None:
    edge = attack.throw.edge
    edge.favour("Perfect Aim")
    edge.disadvantage = [source for source in edge.disadvantage if source != IN_COVER]
    attack.damage.add("Perfect Aim", attack.hero.will)


@talent(
    3,
    "Perfect Aim",
    Cost("rp", 4, action=True, move=True),
    weapon=gear.RANGED,
    aim=Aim("foe", None),
    rolls="attack",
    tweak=_aim_perfectly,
)
def perfect_aim(play: Play, use: Use) -> None:
    """A ranged attack with advantage that ignores cover and adds your Will again."""
    roll_attack(play, use.attacks[0])


@talent(3, "Volatile Reaction", as_action("rp", 4), area=Area(2, 3, "all"))
def volatile_reaction(play: Play, use: Use) -> None:
    """A 2-pace blast within 3 paces: 8 damage and Dazed for everyone in it, friends too."""
    for figure in use.picked:
        hurt(play, figure, Number.of("Volatile Reaction", 8))
        if figure.up:
            give(play, figure, DAZED, use.actor)


@talent(
    3, "Extreme Triage", as_action("rp", 4), when="any", aim=Aim("ally", fallen=True), fits=target_is_dying
)
def extreme_triage(play: Play, use: Use) -> None:
    """An adjacent dying ally comes round at 1 HP, with no roll and a lasting scar."""
    revive(play, use.friend)
    where = f" in {use.scene.the_fight().name}" if use.scene.in_fight(use.friend) else ""
    use.friend.scars.append(f"Pulled back from death by {use.actor.name}{where}.")
    play.tell(Narrated("{whom} will carry the scar."), whom=use.friend)
