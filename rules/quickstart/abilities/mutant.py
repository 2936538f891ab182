"""The Unstable Mutant."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from rules.core.commands import Choice
from rules.core.dice import Throw
from rules.core.facts import Affected, Narrated
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.fight.abilities import find
from rules.quickstart.abilities import situations
from rules.quickstart.abilities.effects import give, lift
from rules.quickstart.abilities.kinds import Standing, action
from rules.quickstart.abilities.manoeuvres import has_endurance
from rules.quickstart.abilities.situations import Armory, Charging, HeldEffect, Rested, Shot, TurnStart, Use
from rules.quickstart.facts import Rolled
from rules.quickstart.fight import attacks, limits
from rules.quickstart.fight.harm import lose, vigor_roll
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.pregens import Attributes, Pregen, Reserves, stat_block
from rules.quickstart.heroes.weapons import melee, ranged
from rules.quickstart.state import Figure, Hero, Play, Scene, Weapon

KEY = "mutant"
BACKLASH = 2
BOLDEST = 3  # the stages that a forecast risks

Pregen(
    "Unstable Mutant",
    "A brawler whose body grows weapons and armour, for as long as it holds together.",
    stat_block(
        KEY,
        Attributes(body=3, agility=1, mind=1, awareness=1, wits=1),
        Reserves(max_hp=44, max_endurance=5, max_fortune=1, vigor="2d10+16", luck=6),
        melee("Maul", "d8", exploit=8, traits=["wounding", "unwieldy"]),
        melee("Backswing", "d8", expose=19, traits=["light", "swift"], limit="other-round", mode_of="maul"),
        ranged("Light Pistol", "d6", bonus=1, exploit=6, traits=["light"]),
        ranged("Semi-Auto", "d10", exploit=6, traits=["light"], limit="encounter", mode_of="light-pistol"),
    ),
    "The Mutant goes up to three stages into one family: the one it has begun, or else Armageddon Fist.",
    lambda hero: _passed_over(hero),
)

Standing("belt", "Stimulant Belt", "+1 on resist rolls.", owner=KEY, kind="trait", adds={"resist": 1})


@action(
    "stimulant-belt",
    "Stimulant Belt’s charge",
    "At any time in a fight, spend 1 Endurance on a full vigor roll.",
    short="Stimulant Belt",
    owner=KEY,
    cost="swift",
    limit="daily",
    brief="1 Endurance",
    out_of_turn=True,
    shown=lambda scene, figure: figure.hp < figure.max_hp,
    ready=has_endurance,
    forecast_picks=lambda scene, hero: {} if hero.hp < hero.max_hp // 3 else None,
)
def stimulant_belt(play: Play, use: Use) -> None:
    limits.spend_point(play, use.hero, "endurance")
    vigor_roll(play, use.hero, use.hero)


FAMILIES = {"armageddon-fist": "Armageddon Fist", "stone-skin": "Stone Skin", "snake": "Snake"}
GRADES = ("Minor", "Unstable", "Expanded")


@dataclass(frozen=True)
class Stage:
    family: str
    grade: int
    rating: int
    trait: Standing


STAGES: dict[str, Stage] = {}


def stage(family: str, grade: int, rating: int, key: str, name: str, text: str, **facts: Any) -> Standing:
    rank = f"{GRADES[grade]} ({'+' if grade == 2 else ''}{rating})" if rating else GRADES[grade]
    facts |= {"owner": KEY, "kind": "mutation", "family": FAMILIES[family], "rank": rank, "brief": text}
    trait = Standing(key, name, f"{FAMILIES[family]}, {rank}. {text}", **facts)
    STAGES[key] = Stage(family, grade, rating, trait)
    return trait


# Two fists are two weapons, which is what "swift" allows.
FIST = melee("Bone Fist", "d6", bonus=2, exploit=6, traits=["light", "swift"])
BLADE = melee("Bone Blade", "d6", exploit=6)
HEAD = melee("Head Bash", "d8", exploit=10, traits=["secondary"])
SPIT = ranged("Acid Spit", "d6", expose=20, traits=["secondary"])


def _grows(trait: Standing, weapon: Weapon, **changes: Any) -> None:
    @trait.on(Armory)
    def trait_on_armory(armory: Armory, held: HeldEffect) -> None:
        armory.weapons[weapon.key] = structs.replace(armory.weapons.get(weapon.key, weapon), **changes)


FISTS, STONE, SNAKE = FAMILIES
BONES = stage(FISTS, 0, 0, "bone-fists", "Bone Fists", "Light weapons: +2 to hit, d6, Exploit d6.")
SPIKES = stage(FISTS, 1, 3, "bone-spikes", "Bone Spikes", "The fists are +3 to hit, d10.")
BLADES = stage(
    FISTS, 2, 2, "bone-blades", "Bone Blades", "A fist’s hit brings a free attack: d6, Exploit d6."
)
ARMS = stage(FISTS, 2, 2, "extra-arms", "Extra Arms", "The fists deal d12, and the blades d8.")
_grows(BONES, FIST)
_grows(SPIKES, FIST, bonus=3, damage="d10")
_grows(ARMS, FIST, damage="d12")

stage(STONE, 0, 0, "rock-skin", "Rock Skin", "Armour +1.", adds={"armor": 1})
stage(STONE, 1, 2, "granite-skin", "Granite Skin", "Armour +1 more.", adds={"armor": 1})
SKULL = stage(STONE, 2, 2, "stone-head", "Stone Head", "Head Bash, a secondary attack: d8, Exploit d10.")
RAM_TEXT = (
    "Charge a foe only 10 ft away, with +2 more and no loss of Reflex. A hit knocks it prone. "
    "With Stone Head, a free Head Bash follows."
)
RAM = stage(STONE, 2, 2, "battering-ram", "Battering Ram", RAM_TEXT)
_grows(SKULL, HEAD)

GLANDS = stage(SNAKE, 0, 0, "acid-glands", "Acid Glands", "Acid spit, a secondary attack: d6, Expose 20.")
SCALES = stage(SNAKE, 1, 4, "snake-form", "Snake Form", "The spit deals d8.", addition=True)
_grows(GLANDS, SPIT)
_grows(SCALES, SPIT, damage="d8")


def _follow_up(play: Play, shot: Shot, weapon: Weapon) -> None:
    if shot.target.up and shot.actor.up:
        onward = attacks.prepare(play.scene, shot.actor, weapon, shot.target)
        onward.flips = shot.flips
        attacks.attack(play, onward)


@BLADES.on(Shot)
def blades_on_shot(shot: Shot, held: HeldEffect) -> None:
    if shot.weapon.key == FIST.key:
        blade = structs.replace(BLADE, damage="d8") if ARMS.key in shot.hero.mutations else BLADE
        shot.afterwards.append(lambda play, hit: _follow_up(play, shot, blade) if hit else None)


@RAM.on(Charging)
def ram_on_charging(charging: Charging, held: HeldEffect) -> None:
    charging.run_up, charging.off_guard = 1, False


@RAM.on(Shot)
def ram_on_shot(shot: Shot, held: HeldEffect) -> None:
    if shot.charging:
        shot.bonus.add(held.name, 2)
        shot.on_hit.append(lambda play, target: attacks.inflict(play, shot, target, "prone"))
        if shot.weapon.key != HEAD.key and HEAD.key in stats.weapons(shot.scene, shot.actor):
            shot.afterwards.append(lambda play, hit: _follow_up(play, shot, HEAD))


BURNT_OUT = Standing("burnt-out", "Burnt out", "No mutations until a rest outside combat.", lasting=True)
INSTABILITY = Standing(
    "instability",
    "Instability",
    "With a mutation beyond Minor, each turn starts with a d20 against the sum of the ratings. A failure "
    f"ends them all, takes the secondary action, deals {BACKLASH} condition damage, and bars mutations "
    "until a rest.",
    owner=KEY,
    kind="trait",
    gauge=lambda hero: rating(hero),
)


def rating(hero: Hero) -> int:
    return sum(STAGES[key].rating for key in hero.mutations)


def _revert(play: Play, hero: Hero) -> None:
    unstable, hero.mutations = rating(hero), []
    play.tell(Narrated("{who}’s mutations end.", "ability"), hero)
    if unstable:
        give(play, hero, BURNT_OUT)
        lose(play, hero, Number.of("Mutations lost", BACKLASH))


@INSTABILITY.on(TurnStart)
def instability_on_turn_start(start: TurnStart, held: HeldEffect) -> None:
    hero = start.hero
    if rating(hero):
        roll = start.play.roll(Throw(label="Stability roll", roller=hero.id, against=rating(hero)))
        start.play.tell(Rolled("stability", roll=roll), hero)
        if not roll.success:
            hero.turn.secondary = 0
            _revert(start.play, hero)


@INSTABILITY.on(situations.Dawn)
def instability_on_dawn(day: situations.Dawn, held: HeldEffect) -> None:
    day.hero.mutations = [key for key in day.hero.mutations if not STAGES[key].grade]


@BURNT_OUT.on(Rested)
def burnt_out_on_rested(rested: Rested, held: HeldEffect) -> None:
    lift(rested.play, rested.actor, BURNT_OUT)


def next_stages(hero: Hero) -> list[Stage]:
    """In the book's order."""
    active = [STAGES[key] for key in hero.mutations]
    grade = min(len(active), len(GRADES) - 1)
    fitting = (each for each in STAGES.values() if each.grade == grade and each not in active)
    return [each for each in fitting if not active or each.family == active[0].family]


def _can_mutate(use: Use) -> None:
    require(
        not find(use.actor, BURNT_OUT), f"{use.actor.name} is burnt out, and needs a rest outside combat."
    )
    require(next_stages(use.hero), "That family has no further stage.")


def _stages(use: Use) -> list[Choice]:
    return [Choice(each.trait.key, each.trait.name, each.trait.text) for each in next_stages(use.hero)]


def _stronger(scene: Scene, hero: Hero) -> Mapping[str, str] | None:
    ahead = next_stages(hero)
    return {"choice": ahead[0].trait.key} if ahead and len(hero.mutations) < BOLDEST else None


def _passed_over(hero: Hero) -> list[str]:
    grown = structs.replace(hero, mutations=list(hero.mutations))
    while len(grown.mutations) < BOLDEST and (ahead := next_stages(grown)):
        grown.mutations.append(ahead[0].trait.key)
    return [each.trait.name for key, each in STAGES.items() if key not in grown.mutations]


@action(
    "mutate",
    "Mutate",
    "Take the next stage of one family: Minor, then Unstable, then either Expanded stage or both.",
    owner=KEY,
    cost="swift",
    when="any",
    ready=_can_mutate,
    choices=_stages,
    forecast_picks=_stronger,
)
def mutate(play: Play, use: Use) -> None:
    use.hero.mutations.append(use.choice)
    trait = STAGES[use.choice].trait
    play.tell(Affected(trait.name, trait.text), whom=use.actor)


def _mutated(scene: Scene, figure: Figure) -> bool:
    return isinstance(figure, Hero) and bool(figure.mutations)


@action(
    "revert",
    "End mutations",
    f"Ends them all. Past Minor, that deals {BACKLASH} condition damage and bars mutations until a rest.",
    owner=KEY,
    cost="secondary",
    when="any",
    seldom=True,
    shown=_mutated,
    ready=lambda use: require(use.hero.mutations, "No mutation is active."),
)
def revert(play: Play, use: Use) -> None:
    _revert(play, use.hero)


@action(
    "rest",
    "Rest a minute",
    "Out of combat, be able to mutate again.",
    owner=KEY,
    when="calm",
    shown=lambda scene, figure: bool(find(figure, BURNT_OUT)),
    ready=lambda use: require(find(use.actor, BURNT_OUT), f"{use.actor.name} needs no rest."),
)
def rest(play: Play, use: Use) -> None:
    lift(play, use.actor, BURNT_OUT)


def validate(hero: Hero) -> None:
    grown = structs.replace(hero, mutations=[])
    for key in hero.mutations:
        legal = hero.pregen == KEY and key in (each.trait.key for each in next_stages(grown))
        require(legal, f"{hero.name} cannot have the mutation “{key}” there.")
        grown.mutations.append(key)
