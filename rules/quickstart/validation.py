"""What may be stored, for values that no command made: a replay's cast, an admin's edit or an undo."""

from rules.core.pack import FREE_FORM
from rules.core.records import Record
from rules.core.refusal import require
from rules.core.scene import Labels
from rules.fight import encounters
from rules.ground import positions
from rules.heroes import freeform
from rules.places import validation as places
from rules.quickstart.abilities import gunman, mutant
from rules.quickstart.abilities.kinds import STANDINGS
from rules.quickstart.fight.harm import LEAST_HP, status_at
from rules.quickstart.fight.limits import LIMITS
from rules.quickstart.heroes import weapons
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.heroes.stats import MISCELLANEOUS
from rules.quickstart.homebrew import WORKSHOP
from rules.quickstart.state import DEFENSES, POOLS, Figure, Hero, Scene


def choices(scene: Scene, kind: type, record: Record) -> dict[str, Labels]:
    attacks = {each["key"]: each["name"] for each in record.get("weapons", ()) if not each.get("mode_of")}
    effects = [each for each in STANDINGS.values() if each.kind in ("condition", "effect")]
    stages = mutant.STAGES if record.get("pregen") == mutant.KEY else {}
    return {
        "kind": {FREE_FORM: "Other"},
        "ready": {},
        "pregen": {key: each.name for key, each in PREGENS.items()},
        "miscellaneous": MISCELLANEOUS,
        "mutations": {key: stage.trait.name for key, stage in stages.items()},
        "enhanced": attacks if record.get("pregen") == gunman.KEY else {},
        "effects.key": {each.key: each.name for each in effects if kind is Hero or not each.pips},
        "weapons.attribute": {"": "As its kind does"} if kind is Hero else {},
        "weapons.against": dict(DEFENSES.items()),
        "weapons.limit": {key: each.text for key, each in LIMITS.items() if kind is Hero or not each.daily},
        "weapons.inflicts": weapons.INFLICTIONS,
        "weapons.mode_of": attacks,
        "phase": {each.id: f"{each.name}’s turn" for each in scene.combatants()},
    }


def validate(scene: Scene) -> None:
    places.validate(scene)
    WORKSHOP.validate(scene)
    for hero in scene.everyone():
        _hero(hero)
    for foe in scene.foes.values():
        _figure(foe)
    for shared in (encounters, freeform, positions):
        shared.validate(scene)


def _figure(figure: Figure) -> None:
    name, hp = figure.name, figure.hp
    require(LEAST_HP <= hp <= figure.max_hp, f"{name}’s HP goes up to {figure.max_hp}, not {hp}.", "hp")
    status = "up" if figure.status in ("fled", "surrendered") else figure.status
    require(status == status_at(hp), f"At {hp} HP, {name} is {status_at(hp)}.", "status")
    require(
        len({weapon.key for weapon in figure.weapons}) == len(figure.weapons), f"{name} has an attack twice."
    )
    for weapon in figure.weapons:
        weapons.validate(weapon)
    for effect in figure.effects:
        known = STANDINGS.get(effect.key)
        require(known and known.kind in ("condition", "effect"), f"There is no condition “{effect.key}”.")
        require(isinstance(figure, Hero) or not (known and known.pips), f"A foe cannot have “{effect.key}”.")


def _hero(hero: Hero) -> None:
    require(hero.pregen in PREGENS, f"There is no character “{hero.pregen}”.")
    _figure(hero)
    require(dice_of(hero.vigor, "vigor").number, f"{hero.name}’s Vigor needs dice.", "vigor")
    for pool, name in POOLS.items():
        points, most = getattr(hero, pool), getattr(hero, f"max_{pool}")
        require(0 <= points <= most, f"{hero.name}’s {name} goes from 0 to {most}, not {points}.", pool)
    for name in hero.miscellaneous:
        require(name in MISCELLANEOUS, f"Nothing can be added to “{name}”.")
    mutant.validate(hero)
