"""Losing and regaining HP: dropping, dying, death and getting up again."""

from rules.core.facts import Healed, Hurt, PoolChanged, Revived
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import CONCEALED, PRONE, UNAWARE
from rules.easyplay.abilities.effects import consult, give
from rules.easyplay.abilities.situations import Dropping, Wounded
from rules.easyplay.facts import Dying
from rules.easyplay.fight import space
from rules.easyplay.fight.offers import ask_guide, make_offers
from rules.easyplay.foes import morale
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOLS, Figure, Foe, Hero, Play, Pool, Scene
from rules.fight.abilities import remove
from rules.fight.muster import reveal
from rules.ground import positions


def hurt(play: Play, figure: Figure, damage: Number, *, weapon_hit: bool = False, sure: bool = False) -> None:
    """Take HP away. `sure` says that the Guide has already agreed to a killing blow."""
    if damage.total <= 0:
        return
    if isinstance(figure, Foe):
        _hurt_foe(play, figure, damage, weapon_hit)
    elif figure.status == "dying":
        if sure or killing_blow_allowed(play, figure):
            kill(play, figure, damage.total)
    elif figure.up:
        _hurt_hero(play, figure, damage)


def flatten(play: Play, figure: Figure, damage: Number) -> None:
    hurt(play, figure, damage)
    if figure.up:
        give(play, figure, PRONE)


def killing_blow_allowed(play: Play, hero: Hero) -> bool:
    fates = {"kill": f"{hero.name} dies", "spare": "Spare them"}
    prompt = f"{hero.name} is dying, and any damage kills. Does it land?"
    if ask_guide(play, "killing-blow", prompt, fates, hero) == "kill":
        return True
    play.tell(Dying("spared"), whom=hero)
    return False


def _hurt_hero(play: Play, hero: Hero, damage: Number) -> None:
    play.tell(Hurt(number=damage), whom=hero)
    if damage.total < hero.hp:
        hero.hp -= damage.total
        return
    dropping = Dropping(scene=play.scene, play=play, hero=hero)
    make_offers(play, "drop", dropping, f"{damage.total} damage is about to drop {hero.name}.", "Fall")
    if dropping.spared:
        hero.hp = 1
    else:
        collapse(play, hero)


def collapse(play: Play, hero: Hero) -> None:
    hero.hp, hero.status, hero.bleed = 0, "dying", hero.will + 1
    remove(hero, CONCEALED)
    give(play, hero, PRONE, quietly=True)
    play.tell(Dying("fell", hero.bleed), whom=hero)


def kill(play: Play, hero: Hero, damage: int = 0) -> None:
    """By that damage, or else by bleeding out."""
    hero.hp, hero.status, hero.bleed = 0, "dead", 0
    play.tell(Dying("killed" if damage else "bled-out", damage=damage), whom=hero)


def revive(play: Play, hero: Hero, hp: int = 1) -> None:
    hero.hp, hero.status, hero.bleed = hp, "up", 0
    hero.turn.bleeding = False
    positions.make_room(play.scene, hero)
    play.tell(Revived(hp), whom=hero)


def _hurt_foe(play: Play, foe: Foe, damage: Number, weapon_hit: bool) -> None:
    if not foe.up:
        return
    if play.scene.in_fight(foe):
        reveal(play, foe)
    remove(foe, UNAWARE)
    foe.hp = 0 if weapon_hit and stats.fragile(foe) else max(0, foe.hp - damage.total)
    play.tell(Hurt(not foe.hp, number=damage), whom=foe)
    if foe.hp:
        consult(Wounded(scene=play.scene, play=play, figure=foe), foe)
    else:
        foe.status = "down"
        morale.after_fall(play, foe)


def must_be_healable(scene: Scene, figure: Figure, field: str | None = None) -> None:
    require(figure.status != "dead", f"{figure.name} is dead.", field)
    if figure.status == "dying":
        reason = f"{figure.name} is dying, and must be stabilised first."
        require(scene.options.healing_revives, reason, field)
    else:
        require(figure.up, f"{figure.name} is out of the fight.", field)


def heal(play: Play, figure: Figure, amount: Number) -> None:
    amount.at_most("Already near full", stats.max_hp(figure).total - figure.hp)
    figure.hp += amount.total
    if isinstance(figure, Hero) and figure.status == "dying":
        revive(play, figure, figure.hp)
    play.tell(Healed(number=amount), whom=figure)


def regain(play: Play, hero: Hero, pool: Pool, points: int) -> None:
    gained = min(points, stats.max_pool(hero, pool).total - hero.points(pool))
    setattr(hero, pool, hero.points(pool) + gained)
    play.tell(PoolChanged(POOLS[pool], gained), whom=hero)


def hazard(level: str) -> Number:
    return Number.of(f"{level.title()} hazard", space.HAZARDS[level])
