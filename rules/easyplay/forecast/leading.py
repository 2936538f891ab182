"""What the party does between fights, in the forecast of an adventure."""

from collections.abc import Iterator

from rules.computer.standin import Beat
from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.easyplay.abilities.kinds import find
from rules.easyplay.fight.acts import Act
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.builder import ready_hero
from rules.easyplay.heroes.levels import AwardXp
from rules.easyplay.heroes.rests import Rest
from rules.easyplay.state import MAX_LEVEL, POOL_OF, Hero, Scene
from rules.heroes.items import GiveItem

SALVE = "healing-salve"


def recruit(scene: Scene, die: Die, heroes: int, level: int) -> Iterator[tuple[str, AnyCommand]]:
    """Companions take their levels by themselves."""
    for _ in range(heroes):
        ready = ready_hero(scene, die)
        alike = sum(hero.archetype == ready.archetype for hero in scene.everyone())
        yield f"{ready.archetype}-{alike}", ready
    if level > 1:
        yield "level", AwardXp(heroes=tuple(scene.heroes), amount=stats.xp_for(min(level, MAX_LEVEL)))


def _wants_a_breather(party: list[Hero], *, again: bool) -> bool:
    """Someone has lost a quarter of their HP, or the party half of its points. Another needs half HP lost."""
    shares = [hero.hp / stats.max_hp(hero).total for hero in party if hero.might > 0]
    if again:
        return min(shares, default=1) <= 0.5
    pools = [(hero, pool) for hero in party for name, pool in POOL_OF.items() if hero.score(name) > 0]
    most = sum(stats.max_pool(hero, pool).total for hero, pool in pools)
    return min(shares, default=1) <= 0.75 or 2 * sum(hero.points(pool) for hero, pool in pools) < most


def care(scene: Scene, *, rested: bool) -> Iterator[Beat]:
    party = [hero for hero in scene.fighters() if hero.up]
    for item in (each for each in scene.stash if getattr(find(scene, each.kind), "source", "") == "item"):
        for hero in party:
            if scene.pack.fits_a_slot(scene, hero.id, item):
                yield [GiveItem(item=item.id, to=hero.id)]
        for hero in party if item.kind == SALVE else ():  # one that nobody can have at hand in a fight
            if 2 * hero.hp <= stats.max_hp(hero).total:
                salve = Act(by=hero.id, ability=SALVE, target=hero.id, choice="heal")
                yield [GiveItem(item=item.id, to=hero.id), salve]
    if _wants_a_breather(party, again=rested):
        yield [Rest(heroes=tuple(hero.id for hero in party))]


def is_rest(command: AnyCommand) -> bool:
    return isinstance(command, Rest)
