"""What may be stored, for values that no command made: a replay's cast, an admin's edit or an undo."""

from rules.core.records import Record
from rules.core.refusal import require
from rules.core.scene import Labels
from rules.easyplay.abilities.kinds import CATALOGUE, ZONES, Standing, names_of, standings
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.builder import ARCHETYPES
from rules.easyplay.heroes.corrections import correctables
from rules.easyplay.heroes.gear import KIT
from rules.easyplay.heroes.inventory import item_kinds
from rules.easyplay.homebrew.designs import WARES, OwnTalent
from rules.easyplay.homebrew.workshop import WORKSHOP
from rules.easyplay.names import NAMES, kind_name
from rules.easyplay.state import PHASES, POOLS, Figure, Foe, Hero, Scene
from rules.fight import encounters
from rules.ground import positions
from rules.ground.grid import MAX_SIDE
from rules.homebrew.designs import validate_powers
from rules.places import validation as places


def _kinds(scene: Scene) -> list[str]:
    return [*item_kinds(), *(key for key, rule in scene.homebrew.items() if isinstance(rule, WARES))]


def _talents(scene: Scene) -> Labels:
    own = {key: rule.name for key, rule in scene.homebrew.items() if isinstance(rule, OwnTalent)}
    return names_of("talent") | own


def choices(scene: Scene, kind: type, record: Record) -> dict[str, Labels]:
    talents, derived = _talents(scene), {"max_hp": "Maximum HP", "speed": "Speed", "damage": "Damage"}
    if kind is Hero:
        derived |= {f"max_{pool}": f"Maximum {name}" for pool, name in POOLS.items()}
        derived |= {"evade": "Evade", "slots": "Active Slots"}
    return {
        "kind": {key: kind_name(scene, key) for key in _kinds(scene)},
        "archetype": {key: each.name for key, each in ARCHETYPES.items()},
        "passive": names_of("passive"),
        "talents": talents,
        "aliases": {key: name for key, name in talents.items() if key in record.get("talents", ())},
        "corrections": derived,
        "effects.key": {each.key: each.name for each in standings("condition", "effect", "mark")},
        "effects.until": {"turn-start": "A turn starts", "turn-end": "A turn ends", "fight-end": "The end"},
        "role": {key: role.name for key, role in ROLES.items()},
        "phase": dict(PHASES.items()),
    }


def validate(scene: Scene) -> None:
    places.validate(scene)
    WORKSHOP.validate(scene)
    for key in scene.homebrew:
        require(key not in (*CATALOGUE, *NAMES, *KIT), f"Homebrew cannot take the book’s id “{key}”.")
    for hero in scene.everyone():
        _hero(scene, hero)
    for foe in scene.foes.values():
        _foe(foe)
    kinds = _kinds(scene)
    for item in [*scene.stash, *(item for hero in scene.everyone() for item in hero.items)]:
        require(item.kind in kinds, f"There is no item “{item.kind}”.", "kind")
    if (fight := scene.fight) and fight.started:
        phases = ", ".join(PHASES)
        require(fight.phase in PHASES, f"A started fight is in one of the phases {phases}.", "phase")
    encounters.validate(scene)
    for zone in fight.zones if fight else ():
        require(zone.key in ZONES and 0 <= zone.radius <= MAX_SIDE, f"There is no such zone as “{zone.key}”.")
    positions.validate(scene)


def _figure(figure: Figure) -> None:
    for key, amount in figure.corrections.items():
        sound = key in correctables(figure) and abs(amount) <= 999
        require(sound, f"“{key}” cannot be corrected by {amount}.", "corrections")
    most = stats.max_hp(figure).total
    require(0 <= figure.hp <= most, f"{figure.name}’s HP goes from 0 to {most}, not {figure.hp}.", "hp")
    for effect in figure.effects:
        known = CATALOGUE.get(effect.key)
        sound = isinstance(known, Standing) and known.kind != "trait"
        require(sound, f"There is no condition “{effect.key}”.")


def _hero(scene: Scene, hero: Hero) -> None:
    _figure(hero)
    require(bool(hero.hp) == hero.up, f"{hero.name} is dying or dead at 0 HP, and only then.", "hp")
    dying = hero.status == "dying"
    require(
        bool(hero.bleed) == dying, f"{hero.name} has a bleed counter while dying, and only then.", "bleed"
    )
    for pool, name in POOLS.items():
        points, most = hero.points(pool), stats.max_pool(hero, pool).total
        require(points <= most, f"{hero.name}’s {name} goes from 0 to {most}, not {points}.", pool)
    require(hero.passive in ("", *names_of("passive")), f"There is no passive “{hero.passive}”.")
    require(hero.archetype in ("", *ARCHETYPES), f"There is no archetype “{hero.archetype}”.")
    talents = _talents(scene)
    require(len(set(hero.talents)) == len(hero.talents), f"{hero.name} has a talent twice.")
    for key in (*hero.talents, *(pick.talent for pick in hero.picks)):
        require(key in talents, f"There is no talent “{key}”.")


def _foe(foe: Foe) -> None:
    require(foe.role in ("", *ROLES), f"There is no role “{foe.role}”.")
    _figure(foe)
    validate_powers(foe.powers)
    require(bool(foe.hp) or not foe.up, f"{foe.name} cannot stand at 0 HP.", "hp")
