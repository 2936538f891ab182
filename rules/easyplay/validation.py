"""Checks values that did not come from a command: a replay's cast, or an edit in the admin."""

from rules.core.refusal import require
from rules.easyplay.abilities.kinds import CATALOGUE, ZONES, Standing, from_source
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.builder import ARCHETYPES
from rules.easyplay.heroes.corrections import correctables
from rules.easyplay.heroes.gear import KIT
from rules.easyplay.heroes.inventory import item_kinds
from rules.easyplay.homebrew.brews import WARES, OwnTalent
from rules.easyplay.homebrew.workshop import WORKSHOP
from rules.easyplay.names import NAMES
from rules.easyplay.state import PHASES, POOLS, Figure, Foe, Hero, Scene
from rules.fight import encounters
from rules.ground import positions
from rules.ground.grid import MAX_SIDE


def validate(scene: Scene) -> None:
    WORKSHOP.validate(scene)
    for key in scene.homebrew:
        require(key not in (*CATALOGUE, *NAMES, *KIT), f"Homebrew cannot take the book’s id “{key}”.")
    for hero in scene.everyone():
        _hero(hero)
    for foe in scene.foes.values():
        _foe(foe)
    kinds = [*item_kinds(), *(key for key, brew in scene.homebrew.items() if isinstance(brew, WARES))]
    for item in [*scene.stash, *(item for hero in scene.everyone() for item in hero.items)]:
        require(item.kind in kinds, f"There is no item “{item.kind}”.", "kind")
    if (fight := scene.fight) and fight.started:
        require(
            fight.phase in PHASES, f"A started fight is in one of the phases {', '.join(PHASES)}.", "phase"
        )
    encounters.validate(scene)
    for zone in fight.zones if fight else ():
        require(zone.key in ZONES and 0 <= zone.radius <= MAX_SIDE, f"There is no such zone as “{zone.key}”.")
    positions.validate(scene)


def _figure(figure: Figure) -> None:
    for key, amount in figure.corrections.items():
        require(
            key in correctables(figure) and abs(amount) <= 999, f"“{key}” cannot be corrected by {amount}."
        )
    most = stats.max_hp(figure).total
    require(0 <= figure.hp <= most, f"{figure.name}’s HP goes from 0 to {most}, not {figure.hp}.", "hp")
    for effect in figure.effects:
        known = CATALOGUE.get(effect.key)
        require(
            isinstance(known, Standing) and known.kind != "trait", f"There is no condition “{effect.key}”."
        )


def _hero(hero: Hero) -> None:
    _figure(hero)
    require(bool(hero.hp) == hero.up, f"{hero.name} is dying or dead at 0 HP, and only then.", "hp")
    require(
        bool(hero.bleed) == (hero.status == "dying"),
        f"{hero.name} has a bleed counter while dying, and only then.",
    )
    for pool, name in POOLS.items():
        most = stats.max_pool(hero, pool).total
        require(
            hero.points(pool) <= most, f"{hero.name}’s {name} goes from 0 to {most}, not {hero.points(pool)}."
        )
    require(
        hero.passive in ("", *(each.key for each in from_source("passive"))),
        f"There is no passive “{hero.passive}”.",
    )
    require(hero.archetype in ("", *ARCHETYPES), f"There is no archetype “{hero.archetype}”.")
    talents = {each.key for each in from_source("talent")}
    talents |= {key for key, brew in hero.homebrew.items() if isinstance(brew, OwnTalent)}
    require(len(set(hero.talents)) == len(hero.talents), f"{hero.name} has a talent twice.")
    for key in (*hero.talents, *(pick.talent for pick in hero.picks)):
        require(key in talents, f"There is no talent “{key}”.")


def _foe(foe: Foe) -> None:
    require(foe.role in ("", *ROLES), f"There is no role “{foe.role}”.")
    _figure(foe)
    require(bool(foe.hp) or not foe.up, f"{foe.name} cannot stand at 0 HP.", "hp")
