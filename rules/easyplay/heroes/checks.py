"""Checks: a hero's against the threshold, and a foe's against 14."""

from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.easyplay.abilities.effects import consult, roll_using
from rules.easyplay.abilities.kinds import Cost, Offer
from rules.easyplay.abilities.situations import Check, FoeCheck, Rolling
from rules.easyplay.facts import Checked
from rules.easyplay.fight.offers import make_offers
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.heroes import gear
from rules.easyplay.heroes.stats import label_for
from rules.easyplay.state import ATTRIBUTES, BASE_THRESHOLD, Attribute, Figure, Foe, Hero, Play, Pool, Scene


def _buy_advantage(key: str, pool: Pool, rolls: str, *moments: str) -> Offer:
    def buy(rolling: Rolling, _: Option) -> None:
        rolling.throw.edge.favour(key.title())

    return Offer(key, key.title(), f"Advantage on {rolls}.", take=buy, cost=Cost(pool, 1), moments=moments)


BOOSTS = {
    "might": _buy_advantage("overpower", "force", "a Might check", "might"),
    "agility": _buy_advantage("dodge", "reflex", "Evasion or an Agility check", "agility", "evasion"),
    "will": _buy_advantage("focus", "rp", "an attack or a Will check", "will", "attack"),
}


def hero_throw(scene: Scene, hero: Hero, label: str, bonus: Number) -> Throw:
    return Throw(label=label, roller=hero.id, bonus=bonus, against=scene.options.threshold)


def prepare_check(scene: Scene, hero: Hero, attribute: Attribute, *, stealth: bool = False) -> Check:
    name = ATTRIBUTES[attribute]
    throw = hero_throw(scene, hero, f"{name} check", Number.of(name, hero.score(attribute)))
    if stealth and (armor := gear.worn(hero)) is not gear.UNARMORED:
        throw.edge.hinder(armor.style)
    return consult(Check(scene=scene, hero=hero, attribute=attribute, throw=throw), hero)


def roll_check(play: Play, check: Check) -> bool:
    roll = roll_using(play, check.throw, check.used)
    play.tell(Checked(check.attribute, roll=roll), check.hero)
    return roll.success


def ask_check(play: Play, check: Check, prompt: str) -> bool:
    """A check that the hero did not choose to make, so the player is asked to roll it."""
    make_offers(play, check.attribute, check, prompt, "Roll", always=True)
    return roll_check(play, check)


def foe_passes(play: Play, foe: Foe, attribute: Attribute, caused_by: Figure) -> bool:
    """Foes have no attributes: whoever caused the check rolls it, with the foe's Tier Mod."""
    throw = Throw(
        label=f"Foe’s {ATTRIBUTES[attribute]} check",
        roller=caused_by.id if isinstance(caused_by, Hero) else None,
        bonus=Number.of(label_for(foe, "Tier Mod"), TIERS[foe.tier].mod),
        against=BASE_THRESHOLD,
    )
    check = consult(FoeCheck(scene=play.scene, foe=foe, attribute=attribute, throw=throw), foe)
    roll = roll_using(play, throw, check.used, foe)
    play.tell(Checked(attribute, roll=roll), foe)
    return roll.success
