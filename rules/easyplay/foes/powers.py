"""What a foe's power does when it is used. The foe never rolls: each hero whom it is aimed at evades."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rules.core.facts import Moved
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.conditions import AILMENTS, CONCEALED, OFF_BALANCE, PINNED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.kinds import ACTION, Action, Aim, Area, Standing, standing_of
from rules.easyplay.abilities.situations import Evasion, HeldEffect, Use
from rules.easyplay.facts import PowerUsed
from rules.easyplay.fight import costs, movement
from rules.easyplay.fight.attacks import prepare_evasion, roll_evasion
from rules.easyplay.fight.harm import heal
from rules.easyplay.fight.muster import muster
from rules.easyplay.foes.recipes import MAX_POWERS, FoePower
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.checks import ask_check, prepare_check
from rules.easyplay.state import Attribute, Command, Figure, Foe, Hero, Play, Scene, Turn
from rules.easyplay.wording import a_check
from rules.fight import sightlines
from rules.fight.muster import MAX_FOES, reveal
from rules.ground import grid, positions
from rules.ground.grid import Square
from rules.text.words import listed

# An action goes by its place among the foe's powers, so that no address or command holds its name.
KEYS = tuple(f"power-{number}" for number in range(1, MAX_POWERS + 1))

SPURRED = Standing("spurred", "Spurred on", "Its next attack is evaded with disadvantage.")
REELING = Standing("reeling", "Reeling", OFF_BALANCE.text)


@SPURRED.on(Evasion)
def spurred_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if held.bearer is evasion.foe:
        evasion.throw.edge.hinder(f"Attacker {held.name}")
        evasion.used.append(held)


@REELING.on(Evasion)
def reeling_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if held.bearer is evasion.hero:
        evasion.throw.edge.hinder(held.name)
        evasion.used.append(held)


def keyed(foe: Foe, moment: str) -> dict[str, FoePower]:
    return {key: power for key, power in zip(KEYS, foe.powers, strict=False) if power.moment == moment}


def text_of(foe: Foe, power: FoePower) -> str:
    return power.text(stats.base_damage(foe).total)


def claim(foe: Foe, power: FoePower) -> str:
    return f"power/{foe.powers.index(power)}"


def unready(scene: Scene, foe: Foe, power: FoePower) -> str:
    """Why it cannot be used just now, or ""."""
    if power.at_will:
        return ""
    if costs.reserved(scene, foe, claim(foe, power)):
        return "in use"
    if (used := foe.spent.get(power.name)) is None:
        return ""
    if power.uses != "recharge":
        return "spent"
    due = used + power.recharge
    return f"recharging until round {due}" if scene.fight and scene.fight.round < due else ""


def _label(scene: Scene, foe: Foe, power: FoePower) -> str:
    """Its name would give away a foe that is disguised, or that keeps out of sight."""
    return "A power" if foe.true_name or sightlines.unseen(scene, foe) else power.name


def damage_of(scene: Scene, foe: Foe, power: FoePower) -> int:
    return power.share_of(stats.foe_damage(scene, foe).total)


def evasion_of(scene: Scene, foe: Foe, power: FoePower, hero: Hero) -> Evasion:
    evasion = prepare_evasion(scene, foe, hero)
    evasion.power = _label(scene, foe, power)
    evasion.damage = Number.of(evasion.power, damage_of(scene, foe, power))
    for name, cap in evasion.caps.items():
        evasion.damage.at_most(name, cap)
    return evasion


def _announce(play: Play, foe: Foe, power: FoePower) -> None:
    """Players read a power's rules the first time that they see it."""
    reveal(play, foe)
    if foe.true_name:
        play.tell(PowerUsed(), foe)
    else:
        play.tell(PowerUsed(power.name, "" if power.name in foe.spent else text_of(foe, power)), foe)
    foe.spent = foe.spent | {power.name: play.scene.the_fight().round}
    play.paid[f"{foe.id}/{claim(foe, power)}"] += 1


def _shove(play: Play, hero: Hero, power: FoePower, origin: Square | None) -> None:
    """A wall or a figure stops it, without harm. Hazards on the way hurt."""
    scene, suffered = play.scene, set[str]()
    told = partial(Moved, "pulled" if power.pulls else "pushed")
    if not (scene.board and hero.at and origin):
        hero.cover = False
        movement.disengage(scene, hero)
        play.tell(told(), whom=hero)
        return
    gap = grid.distance(origin, hero.at)
    way = grid.line(hero.at, origin) if power.pulls else grid.line(origin, hero.at, gap + power.push)[gap:]
    for to in way[: power.push]:
        if not (hero.up and movement.is_free_step(scene, hero.at, to)):
            return
        play.tell(told(to), whom=hero)
        movement.enter(play, hero, to, suffered)


def _inflict(play: Play, hero: Hero, foe: Foe, condition: str) -> None:
    standing = standing_of(condition)
    give(play, hero, standing, foe, amount=stats.base_damage(foe).total if standing is PINNED else 0)


class ResistPower(Command, frozen=True, kw_only=True):
    """A command of its own, so that the power's damage shows while the check waits."""

    hero: str
    foe: str
    attribute: Attribute
    condition: str

    def figures(self) -> Sequence[str | None]:
        return (self.hero, self.foe)

    def check(self, scene: Scene) -> None:
        scene.foe(self.foe)
        require(self.condition in [each.key for each in AILMENTS], "There is no such condition.")
        require(scene.hero(self.hero).up, "The hero has dropped.")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        prompt = f"Pass {a_check(self.attribute)}, or be {standing_of(self.condition).name}"
        if not ask_check(play, prepare_check(play.scene, hero, self.attribute), prompt):
            _inflict(play, hero, play.scene.foe(self.foe), self.condition)


def _afflict(play: Play, foe: Foe, power: FoePower, hero: Hero, origin: Square | None) -> None:
    """All that it does to a hero after the damage."""
    if power.push and hero.up:
        _shove(play, hero, power, origin)
    if power.advantage and hero.up:
        give(play, hero, REELING, foe)
    if power.condition and hero.up:
        if power.resist:
            play.follow(
                ResistPower(hero=hero.id, foe=foe.id, attribute=power.resist, condition=power.condition)
            )
        else:
            _inflict(play, hero, foe, power.condition)


def _mend(play: Play, user: Foe, power: FoePower, foe: Foe) -> None:
    if power.healing and foe.hp < stats.max_hp(foe).total:
        heal(play, foe, Number.of(_label(play.scene, user, power), power.healing))


def _help(play: Play, user: Foe, power: FoePower, foe: Foe) -> None:
    _mend(play, user, power, foe)
    for ailment in AILMENTS if power.cures else ():
        lift(play, foe, ailment)
    if power.conceals:
        give(play, foe, CONCEALED)
    if power.advantage:
        give(play, foe, SPURRED, user)


def _evade(play: Play, power: FoePower, use: Use, heroes: list[Hero]) -> list[Hero]:
    """Everyone is asked at once. Returns those who were hit."""
    foe, struck = use.attacker, list[Hero]()

    def evade(evasion: Evasion) -> None:
        use.grant(evasion)
        if roll_evasion(play, evasion):
            struck.append(evasion.hero)

    evasions = [evasion_of(play.scene, foe, power, hero) for hero in heroes]
    play.side_by_side(partial(evade, each) for each in evasions)
    return struck


def _summon(play: Play, foe: Foe, power: FoePower) -> None:
    scene = play.scene
    for _ in range(min(power.summons, MAX_FOES - len(scene.foes))):
        if foe.at and not next(positions.free_squares(scene, foe.at), None):
            return
        (minion,) = muster(play, "minion", name=power.summoned, around=foe.at, numbered=True)
        if minion.turn.open:
            minion.turn = Turn(ended=True)


def unleash(power: FoePower, play: Play, use: Use) -> None:
    foe = use.attacker
    targets = use.picked if power.spreads else [use.target]
    if power.moment != "hit" and any(isinstance(each, Foe) != power.helps for each in targets):
        raise Refusal("That power was edited meanwhile.", code="stale")
    _announce(play, foe, power)
    if power.helps:
        allies = [each for each in targets if isinstance(each, Foe) and each is not foe and each.up]
        for each in allies if allies and power.aim == "ally" else [foe, *allies]:
            _help(play, foe, power, each)
    else:
        heroes = [each for each in targets if isinstance(each, Hero) and (each.up or power.moment == "hit")]
        struck = heroes if power.moment == "hit" else _evade(play, power, use, heroes)
        centre = use.to or foe.at
        # Whoever is in front goes first, to make room.
        struck.sort(key=lambda hero: grid.distance(centre, hero.at) if centre and hero.at else 0)
        for hero in struck if power.pulls else reversed(struck):
            _afflict(play, foe, power, hero, foe.at if hero.at == centre else centre)
        if struck:
            _mend(play, foe, power, foe)
    _summon(play, foe, power)


def _must_be_ready(power: FoePower, use: Use) -> None:
    why = unready(use.scene, use.attacker, power)
    require(not why, f"{power.name} is {why}.", code="cannot-afford")


def _outlook(power: FoePower, use: Use) -> str:
    """An area has no one roll to show, so this gives each hero's odds."""
    heroes = [each for each in use.picked if isinstance(each, Hero)]
    evasions = [evasion_of(use.scene, use.attacker, power, hero) for hero in heroes]
    odds = [f"{e.hero.name} {0 if e.certain else 100 - (e.throw.chance or 0)}%" for e in evasions]
    text = text_of(use.attacker, power)
    return f"To hit: {listed(odds)}. {text}" if odds else text


def area_of(power: FoePower, *, mapped: bool) -> Area | None:
    return {
        "area": Area(power.radius, power.reach, "heroes"),
        "around": Area(power.radius, 0, "heroes", around_self=mapped),
        "allies": Area(power.radius, 0, "foes", around_self=True),
    }.get(power.aim)


@lru_cache(maxsize=2000)
def _action(key: str, power: FoePower, text: str, mapped: bool) -> Action:
    aims = {"hero": Aim("opponent", power.reach), "ally": Aim("friend", power.reach)}

    def evasion(use: Use) -> Evasion:
        return evasion_of(use.scene, use.attacker, power, use.friend)

    return Action(
        key,
        power.name,
        text,
        source="foe",
        cost=ACTION,
        homebrew=True,
        run=partial(unleash, power),
        ready=partial(_must_be_ready, power),
        aim=aims.get(power.aim),
        area=area_of(power, mapped=mapped),
        rolls=evasion if power.aim == "hero" else None,
        outlook=partial(_outlook, power),
    )


def actions(scene: Scene, figure: Figure) -> dict[str, Action]:
    """The powers that take its Action, by key."""
    if not (isinstance(figure, Foe) and figure.powers):
        return {}
    mapped = positions.mapped(scene, figure)
    return {
        key: _action(key, power, f"{power.often}. {text_of(figure, power)}", mapped)
        for key, power in keyed(figure, "action").items()
    }
