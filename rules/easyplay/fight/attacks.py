"""An attack, from the roll to the damage. Foes never roll: against theirs, the hero rolls Evasion."""

from rules.core.facts import Attacked
from rules.core.modifiers import Number
from rules.core.scene import Item
from rules.easyplay.abilities.conditions import OFF_BALANCE
from rules.easyplay.abilities.effects import consult, give, roll_using, use_up
from rules.easyplay.abilities.situations import Attack, Evasion, Hit, Struck
from rules.easyplay.facts import Dying, Evaded
from rules.easyplay.fight import space
from rules.easyplay.fight.harm import hurt, killing_blow_allowed
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.checks import hero_throw
from rules.easyplay.names import item_name
from rules.easyplay.state import ATTRIBUTES, Foe, Hero, Play, Scene
from rules.fight.muster import reveal

IN_COVER = "Target in cover"


def bare_attack(scene: Scene, hero: Hero, foe: Foe, item: Item) -> Attack:
    attribute = gear.best_attribute(hero, gear.weapon_of(hero, item))
    throw = hero_throw(scene, hero, "Attack", Number.of(ATTRIBUTES[attribute], hero.score(attribute)))
    throw.fumbles = 1
    gear.add_bonuses(throw.bonus, hero, "to hit", item)
    damage = stats.weapon_damage(hero, item)
    return Attack(scene=scene, hero=hero, foe=foe, item=item, attribute=attribute, throw=throw, damage=damage)


def prepare_attack(scene: Scene, hero: Hero, foe: Foe, item: Item) -> Attack:
    attack = consult(bare_attack(scene, hero, foe, item), hero, foe)
    if attack.weapon.ranged and not attack.ignores_cover and space.in_cover(scene, foe):
        attack.throw.edge.hinder(IN_COVER)
    return attack


def would_drop(hit: Hit) -> bool:
    return hit.victim is hit.foe and (stats.fragile(hit.foe) or hit.damage.total >= hit.foe.hp)


def roll_attack(play: Play, attack: Attack) -> Hit | None:
    hero, foe = attack.hero, attack.foe
    roll = roll_using(play, attack.throw, attack.used, foe)
    weapon = item_name(play.scene, attack.item)
    told = Attacked(
        weapon, "critical" if roll.natural == 20 else "hit" if roll.success else "miss", roll=roll
    )
    play.tell(told, hero, foe)
    if roll.natural == 1:
        give(play, hero, OFF_BALANCE)
    if not roll.success:
        return None
    use_up(play, attack.used_on_hit)
    if roll.natural == 20:
        attack.damage.add("Critical hit", hero.score(attack.attribute))
    hit = _hit(play, attack, foe)
    prompt = f"{hero.name} hits {foe.name} for {hit.damage.total}."
    make_offers(play, "hit", hit, prompt, "Deal the damage", foe)
    hurt(play, hit.victim, hit.damage, weapon_hit=True)
    for afterwards in hit.afterwards:
        afterwards()
    return hit


def carry_through(play: Play, attack: Attack, foe: Foe) -> None:
    """The same hit lands on another foe."""
    hit = _hit(play, attack, foe)
    hurt(play, hit.victim, hit.damage.copy(), weapon_hit=True)


def _hit(play: Play, attack: Attack, foe: Foe) -> Hit:
    scene, hero, damage = play.scene, attack.hero, attack.damage
    hit = Hit(scene=scene, play=play, hero=hero, foe=foe, victim=foe, weapon=attack.weapon, damage=damage)
    return consult(hit, hero, foe)


def prepare_evasion(scene: Scene, foe: Foe, hero: Hero) -> Evasion:
    throw = hero_throw(scene, hero, "Evasion", stats.evade(hero))
    if stats.overloaded(hero):
        throw.edge.hinder("Overloaded")
    evasion = Evasion(scene=scene, hero=hero, foe=foe, throw=throw, damage=stats.foe_damage(scene, foe))
    consult(evasion, hero, foe)
    for name, cap in evasion.caps.items():
        evasion.damage.at_most(name, cap)
    return evasion


def roll_evasion(play: Play, evasion: Evasion) -> bool:
    """True if the hero failed to evade."""
    hero, foe = evasion.hero, evasion.foe
    reveal(play, foe)
    if play.scene.board is None and stats.foe_reach(foe) == 1 and not evasion.power:
        foe.engaged = hero.id
    # Where no die is rolled, the foe has still attacked, but the hero keeps their "next Evasion" effects.
    the_foes = [held for held in evasion.used if held.bearer is foe]
    if not hero.up:
        use_up(play, the_foes)
        play.tell(Dying("helpless"), foe, hero)
        if hero.status == "dying" and killing_blow_allowed(play, hero):
            hurt(play, hero, evasion.damage, sure=True)
        return False
    if evasion.certain:
        use_up(play, [evasion.certain, *the_foes])
        play.tell(Evaded(evasion.certain.name), hero, foe)
        return False
    prompt = f"Evade {foe.name}: {evasion.damage.total} damage"
    if evasion.power:
        harm = f", {evasion.damage.total} damage" if evasion.damage.total else ""
        prompt = f"Evade {foe.name}: {evasion.power}{harm}"
    make_offers(play, "evasion", evasion, prompt, "Evade", foe, always=True)
    roll = roll_using(play, evasion.throw, evasion.used, foe)
    play.tell(Evaded(roll=roll), hero, foe)
    if not roll.success:
        hurt(play, hero, evasion.damage)
        if not evasion.power:
            consult(Struck(scene=play.scene, play=play, hero=hero, foe=foe), foe)
    return not roll.success
