"""Tier 2 talents: those paid in Force, then in Reflex, then in RP."""

from rules.core.commands import Choice
from rules.core.facts import Narrated
from rules.core.modifiers import Number
from rules.core.questions import Marking, Option, Question
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import CONCEALED, GRAPPLED, PINNED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.hooks import (
    adds_to_next_hit,
    caps_at,
    helps_evasion,
    hinders,
    once,
    spoils_attack,
)
from rules.easyplay.abilities.kinds import ACTION, MOVE, Aim, Area, Cost, Standing, ZoneKind, action
from rules.easyplay.abilities.manoeuvres import can_move, still_open
from rules.easyplay.abilities.situations import (
    Attack,
    Breather,
    Evasion,
    FightEnd,
    FoeCheck,
    FoeDamage,
    Happening,
    HeldEffect,
    Hit,
    InZone,
    Rolling,
    Speed,
    Use,
)
from rules.easyplay.abilities.talents.shapes import (
    as_action,
    as_move,
    healing,
    lay_zone,
    on_hit,
    talent,
    talent_offer,
    then,
    unless_it_passes,
)
from rules.easyplay.fight import movement, space
from rules.easyplay.fight.attacks import carry_through, prepare_attack, roll_attack
from rules.easyplay.fight.harm import flatten, heal, hurt, regain
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.checks import foe_passes, roll_check
from rules.easyplay.state import Figure, Foe, Play, Scene
from rules.fight import going, sightlines
from rules.fight.abilities import has
from rules.fight.muster import reveal
from rules.ground import grid, positions
from rules.ground.boards import WALL, Tile
from rules.ground.grid import DIRECTIONS, Route, Square, square_name
from rules.text.words import listed


@talent(2, "Heave", as_action("force", 2), aim=Aim("foe", 2))
def heave(play: Play, use: Use) -> None:
    """A foe within 2 paces passes an Agility check, or takes 4 damage and is Prone."""
    if not foe_passes(play, use.foe, "agility", use.actor):
        flatten(play, use.foe, Number.of("Heave", 4))


CRIPPLED = Standing(
    "crippled", "Crippled", "Heroes attack it and evade it with advantage, until it spends an Action."
)


@CRIPPLED.on(Attack, Evasion)
def crippled_on_attack(rolling: Rolling, held: HeldEffect) -> None:
    rolling.throw.edge.favour("Foe Crippled")


@action("Recover", source="foe", cost=ACTION, during=CRIPPLED.key)
def recover(play: Play, use: Use) -> None:
    """End Crippled."""
    lift(play, use.actor, CRIPPLED)


@on_hit(2, "Cripple Target", Cost("force", 2), gear.MELEE)
def cripple_target(hit: Hit, _: Option) -> None:
    """Heroes attack and evade that foe with advantage until it spends an Action."""
    then(hit, lambda: give(hit.play, hit.foe, CRIPPLED, hit.hero))


HAMSTRUNG = Standing("hamstrung", "Hamstrung", "Speed 1 for the rest of the fight.")
HAMSTRUNG.on(Speed)(caps_at(1))


@on_hit(2, "Hamstring", Cost("force", 2), gear.MELEE)
def hamstring(hit: Hit, _: Option) -> None:
    """The foe has Speed 1 for the rest of the fight."""
    then(hit, lambda: give(hit.play, hit.foe, HAMSTRUNG, hit.hero))


CHOKING = Standing("choking", "Choking", "Its attacks this turn are evaded with advantage.", until="turn-end")
CHOKING.on(FoeCheck)(hinders)
CHOKING.on(Evasion)(spoils_attack)


def _choke(inside: InZone) -> None:
    if isinstance(inside.figure, Foe):
        give(inside.play, inside.figure, CHOKING, this_turn=True)


CLOUD = ZoneKind(key="cloud", name="Noxious cloud", turn_started=_choke)


@talent(2, "Noxious Irritant", as_action("force", 2), area=Area(1, 3, "foes"))
def noxious_irritant(play: Play, use: Use) -> None:
    """A 1-pace cloud within 3 paces, for the fight. Foes that start a turn in it are evaded with
    advantage.
    """
    lay_zone(use, CLOUD.key, 1)


STIMULATED = Standing("stimulated", "Stimulated", "The next hit deals 2 more damage.", stacks=True)
STIMULATED.on(Attack)(adds_to_next_hit(2))
CRASH = Standing(
    "crash", "Crash to come", "2 damage when the fight ends, leaving at least 1 HP.", stacks=True
)


@CRASH.on(FightEnd)
def crash_on_fight_end(ending: Happening, held: HeldEffect) -> None:
    if (hero := held.bearer).up:
        hurt(ending.play, hero, Number.of("Stimulant crash", 2).at_most("Leaves 1 HP", hero.hp - 1))


@talent(2, "Potent Stimulant", as_action("force", 2), aim=Aim("friend"))
def potent_stimulant(play: Play, use: Use) -> None:
    """You or an adjacent ally gain 1 RP and 2 damage on the next hit, then take 2 damage when the
    fight ends.
    """
    regain(play, use.friend, "rp", 1)
    give(play, use.target, STIMULATED, use.actor)
    give(play, use.target, CRASH, use.actor, quietly=True)


IRON = Standing(
    "iron", "Iron Stance", "The next Evasion succeeds, if it comes before the next turn.", until="turn-start"
)


@IRON.on(Evasion)
def iron_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.certain = held


@talent(2, "Iron Stance", as_action("reflex", 2))
def iron_stance(play: Play, use: Use) -> None:
    """Your next Evasion before your next turn succeeds."""
    give(play, use.actor, IRON)


SURGING = Standing("surging", "Adrenaline Surge", "Double Speed this turn.", until="turn-end")


@SURGING.on(Speed)
def surging_on_speed(speed: Speed, held: HeldEffect) -> None:
    speed.doubled = held.name


def _can_surge(use: Use) -> None:
    can_move(use)
    require(not has(use.actor, SURGING), "Speed is already doubled this turn.")


@talent(2, "Adrenaline Surge", Cost("reflex", 2), ready=_can_surge)
def adrenaline_surge(play: Play, use: Use) -> None:
    """Double your Speed this turn."""
    give(play, use.actor, SURGING, this_turn=True)


@on_hit(2, "Nerve Strike", Cost("reflex", 2), gear.LIGHT_OR_UNARMED)
def nerve_strike(hit: Hit, _: Option) -> None:
    """The foe passes a Might check or is Grappled."""
    then(hit, lambda: unless_it_passes(hit.play, hit.foe, "might", hit.hero, GRAPPLED))


@talent_offer(
    2,
    "Shadow Strike",
    Cost("reflex", 2),
    moments=("attack",),
    fits=lambda attack: require(has(attack.hero, CONCEALED), "Shadow Strike needs Concealment.", "use"),
)
def shadow_strike(attack: Attack, _: Option) -> None:
    """An attack from Concealment has advantage and deals 2 more damage."""
    attack.throw.edge.favour("Shadow Strike")
    attack.damage.add("Shadow Strike", 2)


def _charges(use: Use) -> dict[Square, Route]:
    """Routes that may cross foes. One that ends on a foe needs room to push it."""
    scene, hero = use.scene, use.hero
    held = {each.at for each in going.heeded(scene, hero) if positions.present(each)}

    def can_end(route: Route) -> bool:
        end, before = route.squares[-1], (hero.at, *route.squares)[-2]
        assert before
        beyond = grid.behind(before, end)
        stuck = positions.barred(scene, end, beyond) or beyond in held
        return not (end in held and stuck)

    found = movement.routes(scene, hero, movement.whole_move(scene, hero), through_foes=True)
    return {square: route for square, route in found.items() if can_end(route)}


def _run_through(use: Use) -> str:
    route = _charges(use).get(use.to) if use.to else None
    names = [foe.name for foe in space.standing_foes(use.scene) if route and foe.at in route.squares]
    return f"Runs through {listed(names) or 'nobody'}." if route else ""


@talent(
    2,
    "Linebreaker",
    as_move("reflex", 2),
    ready=can_move,
    squares=_charges,
    picks_foes=True,
    outlook=_run_through,
)
def linebreaker(play: Play, use: Use) -> None:
    """Move through foes, pushing each a pace; 2 damage to any that a wall stops."""
    hero, scene = use.hero, use.scene
    pushes: list[tuple[Foe, Square | None]] = [(foe, None) for foe in use.picked if isinstance(foe, Foe)]
    if use.to is None:
        if not movement.set_off(play, hero):
            return
        hero.cover = False
        movement.arrive(play, hero)
    else:
        route = still_open(_charges(use).get(use.to))
        in_the_way = {foe.at: foe for foe in space.standing_foes(scene)}
        trail = movement.walk(play, hero, route, prepaid=True, through_foes=True)
        steps = zip(trail, route.squares, strict=False)
        pushes = [(in_the_way[end], grid.behind(start, end)) for start, end in steps if end in in_the_way]
    for foe, to in reversed(pushes):  # the farthest first, to make room for the one before it
        movement.push(play, foe, to, Number.of("Slammed into a wall", 2))
    positions.make_room(scene, hero)


@talent(2, "Rig Trap", as_action("reflex", 2), aim=Aim("foe", 3), rolls="agility")
def rig_trap(play: Play, use: Use) -> None:
    """Pass an Agility check, and a foe within 3 paces takes 6 damage and is Prone."""
    if roll_check(play, use.check):
        flatten(play, use.foe, Number.of("Rig Trap", 6))


DISARMED = Standing("disarmed", "Disarmed", "Deals 1 damage until it spends a Move on its weapon.")
DISARMED.on(Evasion)(caps_at(1))


@DISARMED.on(FoeDamage)
def disarmed_on_foe_damage(threat: FoeDamage, held: HeldEffect) -> None:
    threat.damage.at_most(held.name, 1)


@action("Pick up weapon", source="foe", cost=MOVE, during=DISARMED.key)
def rearm(play: Play, use: Use) -> None:
    """End Disarmed."""
    lift(play, use.actor, DISARMED)


@on_hit(
    2,
    "Sunder / Disarm",
    Cost("reflex", 2),
    gear.MELEE,
    ways=lambda hit: [
        Option(name="", label="+3 damage", choice="damage"),
        Option(name="", label="disarm", choice="disarm"),
    ],
)
def sunder_disarm(hit: Hit, way: Option) -> None:
    """3 more damage, or the foe deals 1 damage until it spends a Move on its weapon."""
    if way.choice == "damage":
        hit.damage.add("Sunder", 3)
    else:
        then(hit, lambda: give(hit.play, hit.foe, DISARMED, hit.hero))


STEEL = Standing(
    "steel", "Steel Stance", "No hit deals more than 2, until the next turn starts.", until="turn-start"
)
STEEL.on(Evasion)(caps_at(2))


@talent(2, "Steel Stance", as_action("rp", 2))
def steel_stance(play: Play, use: Use) -> None:
    """No hit deals you more than 2 until your next turn."""
    give(play, use.actor, STEEL)


def _pin(inside: InZone) -> None:
    if isinstance(inside.figure, Foe):
        inside.play.scene.the_fight().zones.remove(inside.zone)
        reveal(inside.play, inside.figure)
        give(inside.play, inside.figure, PINNED, amount=inside.zone.amount)


VOLLEY = ZoneKind(key="volley", name="Pinning fire", entered=_pin)


@talent(2, "Pinning Volley", as_action("rp", 2), weapon=gear.RANGED, area=Area(2, None, "foes"))
def pinning_volley(play: Play, use: Use) -> None:
    """Cover a 2-pace area within your weapon’s range. The first foe in it is Pinned Down."""
    assert use.weapon
    zone = lay_zone(use, VOLLEY.key, 2, stats.weapon_damage(use.hero, use.weapon).total)
    if first := next((foe for foe in use.picked if not foe.secret), None):
        _pin(InZone(play=play, figure=first, zone=zone))


DRESSED = Standing("dressed", "Pressure Dressing", "Advantage on the next Evasion.")
DRESSED.on(Evasion)(once(helps_evasion))


def _dressings(use: Use) -> list[Choice]:
    dying = "" if use.target.up else f"{use.target.name} is dying, and makes no Evasion."
    return [healing(use, 3), Choice("evasion", "Advantage on the next Evasion", why_not=dying)]


@talent(
    2, "Pressure Dressing", as_action("rp", 2), when="any", aim=Aim("friend", fallen=True), choices=_dressings
)
def pressure_dressing(play: Play, use: Use) -> None:
    """You or an adjacent ally regain 3 HP, or have advantage on the next Evasion."""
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


@on_hit(2, "Funneling Fire", Cost("rp", 2), gear.RANGED, ways=_funnels)
def funneling_fire(hit: Hit, way: Option) -> None:
    """Move the foe one pace, in any direction."""

    def funnel() -> None:
        if way.to:
            movement.push(hit.play, hit.foe, way.to, Number())
        else:
            hit.foe.cover, hit.foe.engaged = False, None
            hit.play.tell(Narrated("{whom} is driven into the open.", "move"), whom=hit.foe)

    then(hit, funnel)


@talent(
    2,
    "Relentless Assault",
    as_action("rp", 3),
    weapon=gear.MELEE,
    aim=Aim("foe", None),
    two_foes=True,
    rolls="attack",
)
def relentless_assault(play: Play, use: Use) -> None:
    """Two melee attacks, at two different foes beside you."""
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
    "Absolute Camouflage",
    as_action("rp", 3),
    ready=lambda use: require(space.in_cover(use.scene, use.actor), f"{use.actor.name} is not in cover."),
)
def absolute_camouflage(play: Play, use: Use) -> None:
    """While in cover, you evade with advantage until your next turn."""
    give(play, use.actor, CAMOUFLAGED)


def _next_in_line(scene: Scene, start: Square, first: Square) -> Figure | None:
    beyond = grid.behind(start, first)
    return positions.occupant(scene, beyond) if sightlines.unwalled(scene.board, start, beyond) else None


def _behind(play: Play, use: Use) -> Figure | None:
    if use.actor.at and use.foe.at and use.scene.board:
        return _next_in_line(use.scene, use.actor.at, use.foe.at)
    others = [
        Option(name=foe.id, label=foe.name) for foe in space.standing_foes(use.scene) if foe is not use.foe
    ]
    options = [Option(name="nobody", label="Nobody"), *others]
    prompt = f"Who stands right behind {use.foe.name}?"
    question = Question(moment="behind", who=None, prompt=prompt, options=options, optional=True)
    return use.scene.foes.get(play.ask(question).name)


def _in_line(use: Use) -> str:
    if not (use.actor.at and use.foe.at and use.scene.board):
        return "The Guide says who is behind."
    second = _next_in_line(use.scene, use.actor.at, use.foe.at)
    return f"Also strikes {second.name}." if isinstance(second, Foe) else "No foe is behind it."


@talent(
    2,
    "Piercing Strike",
    as_action("rp", 3),
    weapon=gear.RANGED,
    aim=Aim("foe", None),
    rolls="attack",
    outlook=_in_line,
)
def piercing_strike(play: Play, use: Use) -> None:
    """A ranged attack whose hit also strikes the foe right behind the target."""
    attack, line_up = use.attacks[0], use.foe.at
    if roll_attack(play, attack):
        moved_to, use.foe.at = use.foe.at, line_up  # an on-hit talent may have moved the first foe
        second = _behind(play, use)
        use.foe.at = moved_to
        if isinstance(second, Foe):
            carry_through(play, attack, second)


@talent(2, "Master of Ruin", as_action("rp", 3), picks_foes=True)
def master_of_ruin(play: Play, use: Use) -> None:
    """Bring the roof down: 6 damage to those under it. On a map the Guide marks squares, which become
    walls.
    """
    scene, buried = use.scene, use.picked
    if scene.board and use.actor.at:
        prompt = f"Mark the squares that {use.actor.name} brings down."
        squares = play.mark(Question(moment="collapse", who=None, prompt=prompt, marking=Marking(most=24)))
        buried = [figure for square in squares for figure in space.caught(scene, square, 0)]
        for square in squares:
            scene.board.paint(square, Tile(WALL))
    play.tell(Narrated("The collapse blocks the way."), use.actor)
    for figure in buried:
        hurt(play, figure, Number.of("Master of Ruin", 6))
        positions.make_room(scene, figure)


def _patients(breather: Breather) -> list[Option]:
    hurt_ones = [hero for hero in breather.resting if hero.hp < stats.max_hp(hero).total]
    patients = [hero for hero in hurt_ones if hero is not breather.hero and hero.id not in breather.treated]
    return [Option(name="", label=hero.name, second=hero.id) for hero in patients]


@talent_offer(2, "Field Surgery", Cost("rp", 3), moments=("breather",), ways=_patients, repeats=True)
def field_surgery(breather: Breather, way: Option) -> None:
    """During a Short Breather, an ally regains twice your Will in HP. Once each."""
    patient = breather.scene.hero(way.second)
    breather.treated.append(patient.id)
    heal(breather.play, patient, Number.of("Will × 2", 2 * breather.hero.will))
