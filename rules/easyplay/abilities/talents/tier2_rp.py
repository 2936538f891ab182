"""Tier 2 talents paid in RP."""

from rules.core.commands import Choice
from rules.core.facts import Narrated
from rules.core.modifiers import Number
from rules.core.questions import Marking, Option, Question
from rules.core.refusal import require, why_not
from rules.easyplay.abilities.conditions import PINNED
from rules.easyplay.abilities.effects import give
from rules.easyplay.abilities.kinds import Aim, Area, Cost, Standing, ZoneKind
from rules.easyplay.abilities.manoeuvres import helps_evasion
from rules.easyplay.abilities.situations import Breather, Evasion, HeldEffect, Hit, InZone, Use
from rules.easyplay.abilities.talents.shapes import as_action, lay_zone, on_hit, talent, talent_offer, then
from rules.easyplay.fight import movement, space
from rules.easyplay.fight.attacks import carry_through, prepare_attack, roll_attack
from rules.easyplay.fight.harm import heal, hurt, must_be_healable
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.heroes import gear, stats
from rules.easyplay.state import Figure, Foe, Play
from rules.fight.muster import reveal
from rules.ground import grid, positions
from rules.ground.grid import DIRECTIONS, Tile, square_name

STEEL = Standing(
    "steel", "Steel Stance", "No hit deals more than 2, until the next turn starts.", until="turn-start"
)


@STEEL.on(Evasion)
def steel_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.caps[held.name] = 2


@talent(
    2,
    "steel-stance",
    "Steel Stance",
    "No hit deals you more than 2 until your next turn.",
    as_action("rp", 2),
)
def steel_stance(play: Play, use: Use) -> None:
    give(play, use.actor, STEEL)


def _pin(inside: InZone) -> None:
    if isinstance(inside.figure, Foe):
        inside.play.scene.the_fight().zones.remove(inside.zone)
        reveal(inside.play, inside.figure)
        give(inside.play, inside.figure, PINNED, amount=inside.zone.amount)


VOLLEY = ZoneKind(key="volley", name="Pinning fire", entered=_pin)


@talent(
    2,
    "pinning-volley",
    "Pinning Volley",
    "Cover a 2-pace area within your weapon’s range. The first foe in it is Pinned Down.",
    as_action("rp", 2),
    weapon=gear.RANGED,
    area=Area(2, None, "foes"),
)
def pinning_volley(play: Play, use: Use) -> None:
    assert use.weapon
    zone = lay_zone(use, VOLLEY.key, 2, stats.weapon_damage(use.hero, use.weapon).total)
    if first := next((foe for foe in use.picked if not foe.secret), None):
        _pin(InZone(play=play, figure=first, zone=zone))


DRESSED = Standing("dressed", "Pressure Dressing", "Advantage on the next Evasion.")


@DRESSED.on(Evasion)
def dressed_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    helps_evasion(evasion, held)
    evasion.used.append(held)


def healing(use: Use, hp: int) -> Choice:
    full = use.target.hp >= stats.max_hp(use.target).total
    return Choice(
        "heal",
        f"Heal {hp} HP",
        why_not=why_not(must_be_healable, use.scene, use.target),
        warning=f"{use.target.name} is at full HP." if full else "",
    )


def _dressings(use: Use) -> list[Choice]:
    dying = "" if use.target.up else f"{use.target.name} is dying, and makes no Evasion."
    return [healing(use, 3), Choice("evasion", "Advantage on the next Evasion", why_not=dying)]


@talent(
    2,
    "pressure-dressing",
    "Pressure Dressing",
    "You or an adjacent ally regain 3 HP, or have advantage on the next Evasion.",
    as_action("rp", 2),
    when="any",
    aim=Aim("friend", fallen=True),
    choices=_dressings,
)
def pressure_dressing(play: Play, use: Use) -> None:
    if use.choice == "heal":
        heal(play, use.target, Number.of("Pressure Dressing", 3))
    else:
        give(play, use.target, DRESSED, use.actor)


def _funnels(hit: Hit) -> list[Option]:
    scene, at = hit.scene, hit.foe.at
    if at is None or scene.board is None:
        return [Option(name="", label="into the open")]
    squares = {(at[0] + dx, at[1] + dy): word for (dx, dy), word in DIRECTIONS.items()}
    return [
        Option(name="", label=f"{word} ({square_name(to)})", to=to)
        for to, word in squares.items()
        if not positions.barred(scene, at, to) and not positions.occupant(scene, to)
    ]


@on_hit(
    2,
    "funneling-fire",
    "Funneling Fire",
    "move the foe one pace, in any direction.",
    Cost("rp", 2),
    gear.RANGED,
    ways=_funnels,
)
def funneling_fire(hit: Hit, way: Option) -> None:
    def funnel() -> None:
        if way.to:
            movement.push(hit.play, hit.foe, way.to, Number())
        else:
            hit.foe.cover, hit.foe.engaged = False, None
            hit.play.tell(Narrated("{whom} is driven into the open.", "move"), whom=hit.foe)

    then(hit, funnel)


@talent(
    2,
    "relentless-assault",
    "Relentless Assault",
    "Two melee attacks, at two different foes beside you.",
    as_action("rp", 3),
    weapon=gear.MELEE,
    aim=Aim("foe", None),
    two_foes=True,
    rolls="attack",
)
def relentless_assault(play: Play, use: Use) -> None:
    assert use.second
    assert use.weapon
    roll_attack(play, use.attacks[0])
    if use.second.up:
        # Prepared afresh, since the first attack used up its one-roll effects.
        again = prepare_attack(use.scene, use.hero, use.second, use.weapon)
        use.grant(again)
        make_offers(play, "attack", again, f"Second attack, on {use.second.name}.", "Roll", use.second)
        roll_attack(play, again)


CAMOUFLAGED = Standing(
    "camouflaged",
    "Absolute Camouflage",
    "In cover, advantage on Evasion until the next turn starts.",
    until="turn-start",
)


@CAMOUFLAGED.on(Evasion)
def camouflaged_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if space.in_cover(evasion.scene, evasion.hero):
        helps_evasion(evasion, held)


@talent(
    2,
    "absolute-camouflage",
    "Absolute Camouflage",
    "While in cover, you evade with advantage until your next turn.",
    as_action("rp", 3),
    ready=lambda use: require(space.in_cover(use.scene, use.actor), f"{use.actor.name} is not in cover."),
)
def absolute_camouflage(play: Play, use: Use) -> None:
    give(play, use.actor, CAMOUFLAGED)


def _behind(play: Play, use: Use) -> Figure | None:
    if use.actor.at and use.foe.at and use.scene.board:
        return positions.occupant(use.scene, grid.behind(use.actor.at, use.foe.at))
    others = [foe for foe in space.standing_foes(use.scene) if foe is not use.foe]
    options = [
        Option(name="nobody", label="Nobody"),
        *(Option(name=foe.id, label=foe.name) for foe in others),
    ]
    prompt = f"Who stands right behind {use.foe.name}?"
    question = Question(moment="behind", who=None, prompt=prompt, options=options, optional=True)
    return use.scene.foes.get(play.ask(question).name)


def _in_line(use: Use) -> str:
    if not (use.actor.at and use.foe.at and use.scene.board):
        return "The Guide says who is behind."
    second = positions.occupant(use.scene, grid.behind(use.actor.at, use.foe.at))
    return f"Also strikes {second.name}." if isinstance(second, Foe) else "No foe is behind it."


@talent(
    2,
    "piercing-strike",
    "Piercing Strike",
    "A ranged attack whose hit also strikes the foe right behind the target.",
    as_action("rp", 3),
    weapon=gear.RANGED,
    aim=Aim("foe", None),
    rolls="attack",
    outlook=_in_line,
)
def piercing_strike(play: Play, use: Use) -> None:
    attack, line_up = use.attacks[0], use.foe.at
    if roll_attack(play, attack):
        moved_to, use.foe.at = use.foe.at, line_up  # an on-hit talent may have moved the first foe
        second = _behind(play, use)
        use.foe.at = moved_to
        if isinstance(second, Foe):
            carry_through(play, attack, second)


@talent(
    2,
    "master-of-ruin",
    "Master of Ruin",
    "Bring the roof down: 6 damage to those under it. On a map the Guide marks squares, which become walls.",
    as_action("rp", 3),
    picks_foes=True,
)
def master_of_ruin(play: Play, use: Use) -> None:
    scene, buried = use.scene, use.picked
    if scene.board and use.actor.at:
        prompt = f"Mark the squares that {use.actor.name} brings down."
        squares = play.mark(Question(moment="collapse", who=None, prompt=prompt, marking=Marking(most=24)))
        buried = [figure for square in squares for figure in space.caught(scene, square, 0, lambda _: True)]
        for square in squares:
            scene.board.paint(square, Tile(positions.WALL))
    play.tell(Narrated("The collapse blocks the way."), use.actor)
    for figure in buried:
        hurt(play, figure, Number.of("Master of Ruin", 6))
        positions.make_room(scene, figure)


def _patients(breather: Breather) -> list[Option]:
    hurt_ones = [hero for hero in breather.resting if hero.hp < stats.max_hp(hero).total]
    patients = [hero for hero in hurt_ones if hero is not breather.hero and hero.id not in breather.treated]
    return [Option(name="", label=hero.name, second=hero.id) for hero in patients]


@talent_offer(
    2,
    "field-surgery",
    "Field Surgery",
    "During a Short Breather, an ally regains twice your Will in HP. Once each.",
    Cost("rp", 3),
    moments=("breather",),
    ways=_patients,
    repeats=True,
)
def field_surgery(breather: Breather, way: Option) -> None:
    patient = breather.scene.hero(way.second)
    breather.treated.append(patient.id)
    heal(breather.play, patient, Number.of("Will × 2", 2 * breather.hero.will))
