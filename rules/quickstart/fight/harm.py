"""Losing and regaining HP: vigor rolls, Second Wind and luck."""

from typing import Literal

from rules.core import maximums
from rules.core.dice import Throw
from rules.core.facts import Healed, Hurt, Revived
from rules.core.modifiers import Number
from rules.core.questions import Option, Question
from rules.core.refusal import why_not
from rules.fight.muster import reveal
from rules.ground.positions import make_room
from rules.quickstart.abilities.effects import WINDED, give, lift
from rules.quickstart.abilities.kinds import STANDINGS
from rules.quickstart.facts import Fell, Rolled
from rules.quickstart.fight import limits
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.state import LAST_BREATH, POOLS, Effect, Figure, Hero, Play, Pool

LEAST_HP = -999


def offer_point(play: Play, hero: Hero, pool: Pool, option: Option, prompt: str, plain: str) -> bool:
    """Asks whether to spend a point of a pool on `option`, and spends it."""
    # The sheet lags behind while one command asks several times, so the count is given here.
    option.cost = f"1 {POOLS[pool]} of {getattr(hero, pool)}"
    point = f"{hero.id}/{pool}"
    if point not in play.held or point in play.paid:  # one already paid stays paid, whatever the pool is now
        option.why_not = why_not(limits.must_have_point, play.scene, hero, pool)
    options = [Option(name="plain", label=plain), option]
    question = Question(moment=option.name, who=hero.id, prompt=prompt, options=options, optional=True)
    if taken := play.ask(question).name == option.name:
        limits.spend_point(play, hero, pool)
    return taken


def luck_chance(hero: Hero, needed: int) -> int:
    return max(0, round(100 * (hero.luck - needed + 1) / hero.luck))


def roll_luck(play: Play, hero: Hero, what: str) -> int:
    roll = play.roll(Throw(label="Luck", roller=hero.id, sides=hero.luck))
    play.tell(Rolled("luck", what, roll=roll), hero)
    return roll.total


def vigor_roll(play: Play, hero: Hero, patient: Figure, *, flat: bool = True) -> None:
    dice = dice_of(hero.vigor)
    bonus = Number().add("Vigor", dice.flat if flat else 0)
    roll = play.roll(Throw(label="Vigor", roller=hero.id, count=dice.number, sides=dice.sides, bonus=bonus))
    play.tell(Rolled("vigor", roll=roll), hero)
    amount, reached = Number.of("Vigor roll", max(0, roll.total)), patient.hp + roll.total
    luck = Option(name="luck", label=f"Add luck (d{hero.luck})", futile=reached >= patient.max_hp)
    prompt = f"That brings {patient.name} to {min(reached, patient.max_hp)} HP."
    if reached < 0:
        prompt = f"That leaves {patient.name} unconscious, at −{-reached} HP."
        luck.chance = luck_chance(hero, -reached)
        luck.detail = "It could be enough to stay up." if luck.chance else ""
    if offer_point(play, hero, "fortune", luck, prompt, "Keep it"):
        amount.add("Luck", roll_luck(play, hero, "the vigor roll"))
    heal(play, patient, amount)


def heal(play: Play, figure: Figure, amount: Number) -> None:
    amount.at_most("Already near full", figure.max_hp - figure.hp)
    figure.hp += amount.total
    play.tell(Healed(number=amount), whom=figure)
    settle(play, figure)


def temporary_hp(figure: Figure) -> list[Effect]:
    return [effect for effect in figure.effects if STANDINGS[effect.key].shields and effect.amount]


def soak(play: Play, figure: Figure, damage: Number) -> None:
    """Temporary HP go first, and what gave them ends with them."""
    for effect in temporary_hp(figure):
        if damage.total > 0:
            soaked = min(effect.amount, damage.total)
            damage.add("Temporary HP", -soaked)
            effect.amount -= soaked
            if not effect.amount:
                lift(play, figure, STANDINGS[effect.key])


def lose(play: Play, figure: Figure, loss: Number) -> None:
    """Takes HP away. Armour and temporary HP have had their say."""
    if not figure.in_play:
        return
    if not isinstance(figure, Hero) and play.scene.in_fight(figure):
        reveal(play, figure)
    figure.hp = max(LEAST_HP, figure.hp - loss.total)
    play.tell(Hurt(number=loss), whom=figure)
    if isinstance(figure, Hero) and figure.up and LAST_BREATH <= figure.hp < 0:
        _second_wind(play, figure)
    settle(play, figure)


def _second_wind(play: Play, hero: Hero) -> None:
    dice = dice_of(hero.vigor)._replace(flat=0)
    option = Option(
        name="second-wind", label="Second Wind", detail=f"Regain {dice}, and lose a standard action"
    )
    prompt = f"{hero.name} is about to fall, at −{-hero.hp} HP."
    if offer_point(play, hero, "endurance", option, prompt, "Fall"):
        if play.scene.in_fight(hero):
            give(play, hero, WINDED)
        vigor_roll(play, hero, hero, flat=False)


def follow_maximum(figure: Figure, max_hp: int) -> None:
    """Damage taken stays taken. This fells nobody and wakes nobody."""
    if figure.hp >= 0:
        maximums.follow(figure, "hp", max_hp - figure.max_hp)
    figure.max_hp = max_hp


def status_at(hp: int) -> Literal["up", "unconscious", "dead"]:
    return "up" if hp >= 0 else "unconscious" if hp >= LAST_BREATH else "dead"


def settle(play: Play, figure: Figure) -> None:
    """Brings the status in line with the HP."""
    status = status_at(figure.hp)
    if status == figure.status or (status == "up" and figure.status in ("fled", "surrendered")):
        return
    figure.status = status
    if figure.up:
        make_room(play.scene, figure)
        play.tell(Revived(), whom=figure)
    else:
        play.tell(Fell("dead" if status == "dead" else "unconscious"), whom=figure)
