"""An attack, from the d20 to the damage."""

from dataclasses import dataclass

from msgspec import structs

from rules.core.dice import Roll, Throw
from rules.core.facts import Used
from rules.core.modifiers import Number
from rules.core.questions import Answer, Option, Question
from rules.core.refusal import why_not
from rules.fight.muster import reveal
from rules.quickstart.abilities.effects import EXPOSED, WOUNDED, give, shielded
from rules.quickstart.abilities.kinds import COSTS, STANDINGS, Offer, consult, offers_of
from rules.quickstart.abilities.situations import Shot
from rules.quickstart.facts import Again, Postured, Rolled, Struck
from rules.quickstart.fight import limits
from rules.quickstart.fight.harm import lose, luck_chance, offer_point, roll_luck, soak
from rules.quickstart.fight.position import Circumstance, circumstances, opposed, roller
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.state import DEFENSES, Figure, Hero, Play, Scene, Weapon

LIGHT_RELIEF = 2
WOUND_PER_DIE = 2
WOUNDING = "wounding-weapon"  # in `last_used`


def secondary_penalty(scene: Scene, weapon: Weapon) -> int:
    return max(0, scene.options.secondary_penalty - (LIGHT_RELIEF if "light" in weapon.traits else 0))


def prepare(
    scene: Scene,
    actor: Figure,
    weapon: Weapon,
    target: Figure,
    *,
    secondary: bool = False,
    charging: bool = False,
) -> Shot:
    bonus = stats.to_hit(actor, weapon).add("Charge", 2 if charging else 0)
    if secondary and "secondary" not in weapon.traits:
        bonus.add("Secondary attack", -secondary_penalty(scene, weapon))
    shot = Shot(
        scene=scene,
        actor=actor,
        weapon=weapon,
        target=target,
        bonus=bonus,
        dice=dice_of(weapon.damage),
        against=weapon.against,
        expose=weapon.expose,
        exploit_dice=actor.precision,
        charging=charging,
    )
    return consult(shot)


@dataclass
class Aimed:
    """A shot as it bears on one target."""

    target: Figure
    throw: Throw
    exploits: bool
    shielded: bool
    circumstances: list[Circumstance]


def aim(shot: Shot, target: Figure) -> Aimed:
    scene, bonus = shot.scene, shot.bonus.copy()
    found = circumstances(shot, target)
    holding = {each.key: each for each in found if each.on}
    for each in holding.values():
        bonus.add(each.name, each.value)
    throw = Throw(
        label=f"Attack on {DEFENSES[shot.against]}",
        roller=roller(shot.actor),
        bonus=bonus,
        against=stats.defense(scene, target, shot.against).total,
        fumbles=2 if "unwieldy" in shot.weapon.traits else 1,
    )
    exploits = "exposed" in holding and bool(shot.weapon.exploit and shot.exploit_dice)
    return Aimed(target, throw, exploits, shielded(scene, target, concealed="concealment" in holding), found)


def armor_against(shot: Shot, target: Figure) -> int:
    return max(0, stats.armor(target).total - shot.weapon.pen)


def condition_damage(shot: Shot) -> Number:
    """What a hit adds that neither armour nor temporary HP stop."""
    wounds = "wounding" in shot.weapon.traits
    fresh = wounds and shot.actor.last_used.get(WOUNDING) != shot.scene.the_fight().round
    return Number([*Number().add("Wounding", int(fresh)).parts, *shot.drain.parts])


def attack(play: Play, shot: Shot) -> bool:
    """Rolls the shot at all that it covers. Did it hit its own target?"""
    for before in shot.before:
        before(play)
    targets = [shot.target, *shot.others]
    if shot.one_roll:
        hit = volley(play, shot, targets)
    else:
        nearest_first = sorted(
            targets, key=lambda each: shot.squares.index(each.at) if each.at in shot.squares else 0
        )
        hits = [target for target in nearest_first if volley(play, shot, [target])]
        hit = any(each is shot.target for each in hits)
    for afterwards in shot.afterwards:
        afterwards(play, hit)
    return hit


def volley(play: Play, shot: Shot, targets: list[Figure]) -> bool:
    """One d20 and one roll of damage for all of `targets`. Did it hit the first?"""
    actor = shot.actor
    for figure in (actor, *targets):
        if not isinstance(figure, Hero):
            reveal(play, figure)
    first = targets[0]
    closes_in = shot.weapon.kind == "melee" and actor.at is None and opposed(actor, first)
    if closes_in and first.id not in actor.engaged:
        actor.engaged.append(first.id)
    aims = [aim(shot, target) for target in targets]
    rolls = _roll(play, shot, aims)
    if isinstance(actor, Hero):
        if _rolls_again(play, shot, actor, _meant(aims, rolls)):
            rolls = _roll(play, shot, aims)
        rolls = _with_luck(play, shot, actor, aims, rolls)
    rolls = [_against_luck(play, shot, each.target, roll) for each, roll in zip(aims, rolls, strict=True)]
    hits = [(each, roll) for each, roll in zip(aims, rolls, strict=True) if roll.success]
    damage = _damage(play, shot, first) if hits else None
    for each, roll in hits:
        _land(play, shot, each, roll, damage)
    return rolls[0].success


def _tell(play: Play, shot: Shot, target: Figure, roll: Roll, again: Again = "") -> None:
    play.tell(
        Struck(shot.weapon.name, "hit" if roll.success else "miss", again, roll=roll), shot.actor, target
    )


def _roll(play: Play, shot: Shot, aims: list[Aimed]) -> list[Roll]:
    first = play.roll(aims[0].throw, aims[0].target)
    rolls = [first]
    for each in aims[1:]:  # kept with the answers, so that these keep their outcomes as the first does
        shared = Answer(roll=Roll(each.throw, first.faces, first.typed))
        kept = play.answers.setdefault(f"shared:{each.target.id}:{first.natural}", shared).roll
        assert kept
        rolls.append(kept)
    for each, roll in zip(aims, rolls, strict=True):
        _tell(play, shot, each.target, roll)
    return rolls


def _meant(aims: list[Aimed], rolls: list[Roll]) -> list[Roll]:
    """Those at foes. Nobody pays to turn a miss on a friend."""
    return [roll for each, roll in zip(aims, rolls, strict=True) if not isinstance(each.target, Hero)]


def _must_allow(shot: Shot, offer: Offer) -> None:
    limits.must_be_unspent(shot.scene, shot.actor, offer.key, offer.name, offer.limit)
    limits.must_afford(shot.actor, offer.cost)


def _rolls_again(play: Play, shot: Shot, hero: Hero, rolls: list[Roll]) -> bool:
    if all(roll.success for roll in rolls):
        return False
    offers = {each.key: each for each in offers_of(hero) if not each.take and each.suits(shot.weapon)}
    needed = _shortfall(hero, rolls) if hero.fortune else 0
    later = f"Luck is offered next: {luck_chance(hero, needed)}%" if needed else ""
    options = [Option(name="plain", label="Keep the roll" if needed else "Let it miss", cost=later)]
    for each in offers.values():
        cost = f"{COSTS[each.cost]}, {limits.LIMITS[each.limit].text.lower()}"
        reason = why_not(_must_allow, shot, each)
        options.append(
            Option(name=each.key, label=each.name, cost=cost, chance=rolls[0].throw.chance, why_not=reason)
        )
    prompt = "A miss. Roll again?"
    question = Question(moment="miss", who=hero.id, prompt=prompt, options=options, optional=True)
    if taken := offers.get(play.ask(question).name):
        limits.pay(hero, taken.cost)
        limits.note_use(play.scene, hero, taken.key, taken.limit)
        play.tell(Used((taken.name,)), hero)
    return bool(taken)


def _margin(roll: Roll) -> int:
    return roll.total - (roll.throw.against or 0)


def _luck(hero: Hero, name: str, needed: int) -> Option:
    return Option(name=name, label=f"Add luck (d{hero.luck})", chance=luck_chance(hero, needed))


def _shortfall(hero: Hero, rolls: list[Roll]) -> int:
    """The least luck that would turn a miss, or 0 if none could."""
    short = (-_margin(roll) for roll in rolls if not roll.success and roll.natural > roll.throw.fumbles)
    return min((each for each in short if each <= hero.luck), default=0)


def _with_luck(play: Play, shot: Shot, hero: Hero, aims: list[Aimed], rolls: list[Roll]) -> list[Roll]:
    if not (needed := _shortfall(hero, _meant(aims, rolls))):
        return rolls
    prompt = f"Luck of {needed} or more would hit."
    if not offer_point(play, hero, "fortune", _luck(hero, "luck", needed), prompt, "Let it miss"):
        return rolls
    luck, lucky = roll_luck(play, hero, "the attack"), []
    for each, roll in zip(aims, rolls, strict=True):
        throw = structs.replace(roll.throw, bonus=roll.throw.bonus.copy().add("Luck", luck))
        lucky.append(structs.replace(roll, throw=throw))
        _tell(play, shot, each.target, lucky[-1], "now" if lucky[-1].success != roll.success else "still")
    return lucky


def _against_luck(play: Play, shot: Shot, target: Figure, roll: Roll) -> Roll:
    if not (isinstance(target, Hero) and target.up and roll.success and _margin(roll) < target.luck):
        return roll
    needed = _margin(roll) + 1
    prompt = f"Luck of {needed} or more would stop it."
    if not offer_point(
        play, target, "fortune", _luck(target, "luck-defense", needed), prompt, "Take the hit"
    ):
        return roll
    against = (roll.throw.against or 0) + roll_luck(play, target, DEFENSES[shot.against])
    roll = structs.replace(roll, throw=structs.replace(roll.throw, against=against))
    _tell(play, shot, target, roll, "still" if roll.success else "now")
    return roll


def _dice(play: Play, shot: Shot, throw: Throw, target: Figure) -> int:
    throw.roller = roller(shot.actor)
    roll = play.roll(throw, target)
    play.tell(Rolled(roll=roll), shot.actor)
    return roll.total


def _damage(play: Play, shot: Shot, target: Figure) -> int | None:
    if not shot.dice.number:
        return None
    bonus = Number().add(shot.weapon.name, shot.dice.flat)
    throw = Throw(label="Damage", count=shot.dice.number, sides=shot.dice.sides, bonus=bonus)
    return _dice(play, shot, throw, target)


def _land(play: Play, shot: Shot, aimed: Aimed, roll: Roll, rolled: int | None) -> None:
    scene, actor, target, weapon = play.scene, shot.actor, aimed.target, shot.weapon
    damage = Number() if rolled is None else Number.of(weapon.name, max(0, rolled))
    if aimed.exploits:
        throw = Throw(label="Exploit", count=shot.exploit_dice, sides=weapon.exploit)
        damage.add("Exploit", _dice(play, shot, throw, target))
    damage.add("Armour", -min(damage.total, armor_against(shot, target)))
    soak(play, target, damage)
    damage.parts += condition_damage(shot).parts
    if "wounding" in weapon.traits:
        actor.last_used[WOUNDING] = scene.the_fight().round
    if damage.parts:
        # A phone shows only a step's first lines, so the hit's own line gives the outcome.
        at, told = next(
            (at, each)
            for at, each in reversed(list(enumerate(play.facts)))
            if isinstance(each, Struck) and each.whom.id == target.id
        )
        play.facts[at] = structs.replace(told, damage=damage.total)
        lose(play, target, damage)
    if not target.in_play:
        return
    reached = roll.total if scene.options.expose_on == "total" else roll.natural
    if shot.expose and (shot.expose == 1 or reached >= shot.expose) and not aimed.shielded:
        give(play, target, EXPOSED, until=actor)
    if weapon.inflicts:
        inflict(play, shot, target, weapon.inflicts)
    for on_hit in shot.on_hit:
        on_hit(play, target)


def inflict(play: Play, shot: Shot, target: Figure, key: str) -> None:
    if key == "prone":
        if target.posture != "prone":
            target.posture = "prone"
            play.tell(Postured("knocked", "prone"), whom=target)
    elif key == WOUNDED.key:
        worst = max((effect.amount for effect in target.effects if effect.key == key), default=0)
        give(play, target, WOUNDED, amount=max(worst, WOUND_PER_DIE * max(1, shot.dice.number)))
    else:
        give(play, target, STANDINGS[key], until=shot.actor)


def again(shot: Shot, target: Figure, label: str, penalty: int) -> Shot:
    """The same shot, at someone else."""
    return structs.replace(shot, target=target, flips=(), bonus=shot.bonus.copy().add(label, penalty))
