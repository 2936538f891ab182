"""A hero's sheet, and what of it a token shows."""

from dataclasses import dataclass
from functools import cached_property

from rules.commands import Given
from rules.modifiers import Number
from rules.pages import party
from rules.pages.picks import Button
from rules.pages.things import Card, Chip, PoolView
from rules.quickstart import attacks, stats
from rules.quickstart.abilities import CATALOGUE, STANDINGS, Offer, Standing, held_by
from rules.quickstart.effects import concealment, find
from rules.quickstart.heroes import PREGENS
from rules.quickstart.limits import LIMITS, left_today
from rules.quickstart.manoeuvres import POSTURE_TEXTS
from rules.quickstart.pages.plan import Plan, buttons, cost_text, draft_act, plan_for
from rules.quickstart.state import DEFENSES, LAST_BREATH, POOLS, POSTURES, Figure, Hero, Scene, Weapon
from rules.quickstart.weapons import facts
from rules.words import listed, signed


def chips(scene: Scene, figure: Figure) -> list[Chip]:
    found = []
    if figure.posture != "standing":
        found.append(Chip("posture", POSTURES[figure.posture], POSTURE_TEXTS[figure.posture], "cover"))
    if depth := concealment(scene, figure):
        name, penalty = ("Concealed", 4) if depth == "full" else ("Partly concealed", 2)
        found.append(Chip("concealed", name, f"Shielded. −{penalty} to be hit, except in melee.", "cover"))
    for each, held in held_by(figure):
        if each.kind != "trait" and not each.pips:
            name = f"{each.name} {held.amount}" if held.amount else each.name
            found.append(Chip(each.key, name, each.text, each.kind))
        elif each.gauge and isinstance(figure, Hero) and (level := each.gauge(figure)):
            found.append(Chip(each.key, f"{each.name} {level}", each.text, "condition"))
    return found


def plight(figure: Figure) -> Chip | None:
    text = (
        f"Below 0 HP, and dead below −{-LAST_BREATH}. Healing starts from the negative number. Out of "
        "combat, the unconscious can make a vigor roll."
    )
    return Chip("unconscious", "Unconscious", text, "dying") if figure.status == "unconscious" else None


def pools(scene: Scene, hero: Hero) -> list[PoolView]:
    found = [
        PoolView(pool, name, getattr(hero, pool), Number.of(name, getattr(hero, f"max_{pool}")))
        for pool, name in POOLS.items()
    ]
    for limit in (LIMITS[key] for key in dict.fromkeys(weapon.limit for weapon in hero.weapons)):
        if limit.shared and limit.daily:
            most = Number.of(limit.text, limit.daily(hero))
            found.append(PoolView("charges", limit.key.title(), left_today(hero, "", limit), most))
    for each, _ in held_by(hero):
        if (tokens := STANDINGS.get(each.counts)) and scene.in_fight(hero):
            effect = find(hero, tokens)
            found.append(
                PoolView(
                    "charges", tokens.name, effect.amount if effect else 0, Number.of(each.name, tokens.pips)
                )
            )
    return found


@dataclass
class WeaponView:
    weapon: Weapon
    to_hit: Number
    damage: str
    terms: list[tuple[str, str]]  # each with its meaning
    editable: bool

    @property
    def facts(self) -> str:
        return ", ".join(word for word, _ in self.terms)


def weapon_views(scene: Scene, figure: Figure) -> list[WeaponView]:
    views = []
    for weapon in stats.weapons(scene, figure).values():
        shot = attacks.prepare(scene, figure, weapon, figure)
        told = facts(weapon, shot.expose, shot.exploit_dice)
        views.append(WeaponView(weapon, shot.bonus, str(shot.dice), told, weapon in figure.weapons))
    return views


def defenses(scene: Scene, figure: Figure) -> list[tuple[str, Number]]:
    found = [(name, stats.defense(scene, figure, key)) for key, name in DEFENSES.items()]
    return [*found, ("Armour", stats.armor(figure))]


class Sheet(party.Sheet):
    scene: Scene
    hero: Hero

    def __init__(self, scene: Scene, hero: Hero, draft: Given | None = None) -> None:
        super().__init__(scene, hero, Number.of("Hit Points", hero.max_hp))
        self.draft, self.pregen = draft or {}, PREGENS[hero.pregen]
        self.defenses, self.speed = defenses(scene, hero), stats.speed(hero)
        self.pools, self.chips, self.plight = pools(scene, hero), chips(scene, hero), plight(hero)

    @property
    def checks(self) -> list[tuple[str, str, Number]]:
        return [(key, name, stats.check(self.hero, key)) for key, name in stats.CHECKS.items()]

    @property
    def initiative(self) -> Number:
        return stats.initiative(self.hero)

    @cached_property
    def weapons(self) -> list[WeaponView]:
        return weapon_views(self.scene, self.hero)

    @cached_property
    def cards(self) -> list[Card]:
        cards = []
        for each in CATALOGUE.values():
            if each.owner == self.hero.pregen:
                kind = each.group.title() if isinstance(each, Offer) else ""
                if isinstance(each, Standing):
                    kind = "Active mutation" if each.key in self.hero.mutations else each.kind.title()
                aside = " Partly our addition." * each.addition
                cost = cost_text(self.hero, each)
                cards.append(Card(each.key, each.name, each.name, each.text + aside, cost, kind))
        return sorted(cards, key=lambda card: card.kind == "Mutation")  # the inactive ones last

    @cached_property
    def buttons(self) -> list[Button]:
        """What can be done outside a fight; in one, the fight's page has the buttons."""
        return [] if self.fighting or not self.hero.in_play else buttons(self.scene, self.hero)

    @cached_property
    def plan(self) -> Plan | None:
        act = draft_act(self.hero, self.draft)
        return plan_for(self.scene, act) if act else None


def vitals(scene: Scene, hero: Hero) -> dict[str, str]:
    sheet = Sheet(scene, hero)
    return {
        "HP": f"{hero.hp} / {hero.max_hp}",
        **{name: str(number.total) for name, number in sheet.defenses},
        **{name: signed(number.total) for _, name, number in sheet.checks},
        **{pool.name: f"{pool.points} / {pool.most.total}" for pool in sheet.pools},
        "Daily uses spent": str(sum(hero.used_today.values())),
        "Conditions": listed(chip.name for chip in sheet.chips) or "None",
    }
