"""A foe's attack. Foes never roll: the hero does."""

from rules.easyplay.abilities.effects import consult, roll_using, use_up
from rules.easyplay.abilities.situations import Evasion, Struck
from rules.easyplay.facts import Dying, Evaded
from rules.easyplay.fight.harm import hurt, killing_blow_allowed
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.checks import hero_throw
from rules.easyplay.state import Foe, Hero, Play, Scene
from rules.fight.muster import reveal


def prepare_evasion(scene: Scene, foe: Foe, hero: Hero) -> Evasion:
    throw = hero_throw(scene, hero, "Evasion", stats.evade(hero))
    if stats.overloaded(hero):
        throw.edge.hinder("Overloaded")
    evasion = Evasion(scene=scene, hero=hero, foe=foe, throw=throw, damage=stats.foe_damage(scene, foe))
    consult(evasion, hero, foe)
    for name, cap in evasion.caps.items():
        evasion.damage.at_most(name, cap)
    return evasion


def strike(play: Play, evasion: Evasion) -> None:
    hero, foe = evasion.hero, evasion.foe
    reveal(play, foe)
    if play.scene.board is None and stats.foe_reach(foe) == 1:
        foe.engaged = hero.id
    # Where no die is rolled, the foe has still attacked, but the hero keeps their "next Evasion" effects.
    the_foes = [held for held in evasion.used if held.bearer is foe]
    if not hero.up:
        use_up(play, the_foes)
        play.tell(Dying("helpless"), foe, hero)
        if hero.status == "dying" and killing_blow_allowed(play, hero):
            hurt(play, hero, evasion.damage, sure=True)
        return
    if evasion.certain:
        use_up(play, [evasion.certain, *the_foes])
        play.tell(Evaded(evasion.certain.name), hero, foe)
        return
    prompt = f"Evade {foe.name}: {evasion.damage.total} damage"
    make_offers(play, "evasion", evasion, prompt, "Evade", foe, always=True)
    roll = roll_using(play, evasion.throw, evasion.used, foe)
    play.tell(Evaded(roll=roll), hero, foe)
    if not roll.success:
        hurt(play, hero, evasion.damage)
        consult(Struck(scene=play.scene, play=play, hero=hero, foe=foe), foe)
