"""A hero's sheet, and what of it a token shows."""

from itertools import groupby

from rules.core.commands import Given
from rules.core.modifiers import Number
from rules.fight.abilities import find
from rules.quickstart.abilities import kinds
from rules.quickstart.abilities.effects import concealment
from rules.quickstart.abilities.kinds import CATALOGUE, COSTS, STANDINGS, Action, Offer, Standing
from rules.quickstart.abilities.manoeuvres import POSTURE_TEXTS
from rules.quickstart.fight import attacks
from rules.quickstart.fight.limits import LIMITS, left_today, shared_by, uses_left
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.correcting import points
from rules.quickstart.heroes.pregens import PREGENS
from rules.quickstart.heroes.weapons import facts
from rules.quickstart.state import DEFENSES, LAST_BREATH, POOLS, POSTURES, Figure, Hero, Scene, Weapon
from rules.quickstart.views.buttons import buttons
from rules.quickstart.views.plan import PlanView, draft_act, plan_for
from rules.text.words import listed, signed
from rules.views import sheets
from rules.views.picks import Button
from rules.views.things import Card, Chip, ItemView, PoolView, View


def chips(scene: Scene, figure: Figure) -> list[Chip]:
    found = []
    if figure.posture != "standing":
        found.append(Chip("posture", POSTURES[figure.posture], POSTURE_TEXTS[figure.posture], "cover"))
    if depth := concealment(scene, figure):
        name, penalty = ("Concealed", 4) if depth == "full" else ("Partly concealed", 2)
        found.append(Chip("concealed", name, f"Shielded. −{penalty} to be hit, except in melee.", "cover"))
    for each, effect in kinds.standings_of(figure):
        if each.kind != "trait" and not each.pips:
            name = f"{each.name} {effect.amount}" if effect and effect.amount else each.name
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
    for limit in shared_by(hero):
        most = Number.of(limit.text, limit.daily(hero) if limit.daily else 0)
        found.append(PoolView("charges", limit.key.title(), left_today(hero, "", limit), most))
    return found + (tokens(hero) if scene.in_fight(hero) else [])


def tokens(hero: Hero) -> list[PoolView]:
    """What builds up in the course of a fight."""
    found = []
    for trait, _ in kinds.standings_of(hero):
        if counted := STANDINGS.get(trait.counts):
            held = effect.amount if (effect := find(hero, counted)) else 0
            found.append(PoolView("charges", counted.name, held, Number.of(trait.name, counted.pips)))
    return found


class WeaponView(View, frozen=True):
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


def _card(hero: Hero, ability: kinds.Ability) -> Card:
    kind = ability.group if isinstance(ability, Offer) else ("trait" if isinstance(ability, Standing) else "")
    limit = ": ".join(filter(None, [LIMITS[ability.limit].text, uses_left(hero, ability.key, ability.limit)]))
    cost = COSTS[ability.cost] if ability.cost != "free" else ""
    costs = [cost, ability.brief if isinstance(ability, Action) else "", limit]
    cost = " · ".join(filter(None, costs))
    return Card(ability.key, ability.name, ability.name, ability.text, cost, kind.title())


class Pregen(View, frozen=True):
    name: str
    text: str


class Stage(View, frozen=True):
    name: str
    rank: str
    brief: str
    text: str


class Glance(sheets.Glance, frozen=True):
    pregen: Pregen
    defenses: list[tuple[str, Number]]
    pools: list[PoolView]
    chips: list[Chip]
    plight: Chip | None


class Sheet(Glance, frozen=True):
    max_hp: Number
    fighting: bool
    backpack: list[ItemView]
    nameless: bool
    speed: Number
    checks: list[tuple[str, str, Number]]
    initiative: Number
    weapons: list[WeaponView]
    by_hand: list[str]
    tokens: list[PoolView]
    cards: list[Card]
    families: list[tuple[str, list[tuple[Stage, bool]]]]
    buttons: list[Button]
    plan: PlanView | None


class GlanceBuilder(sheets.SheetBuilder):
    def __init__(self, scene: Scene, hero: Hero) -> None:
        super().__init__(scene, hero, Number.of("Hit Points", hero.max_hp))
        self.pregen, self.defenses = PREGENS[hero.pregen], defenses(scene, hero)
        self.pools, self.chips, self.plight = pools(scene, hero), chips(scene, hero), plight(hero)


class SheetBuilder(GlanceBuilder):
    def __init__(self, scene: Scene, hero: Hero, draft: Given | None = None) -> None:
        super().__init__(scene, hero)
        self.nameless = hero.name == self.pregen.block.name
        self.speed, self.initiative = stats.speed(hero), stats.initiative(hero)
        self.checks = [(key, name, stats.check(hero, key)) for key, name in stats.CHECKS.items()]
        self.weapons, self.tokens = weapon_views(scene, hero), tokens(hero)
        self.by_hand = list(points(hero))  # the pools that its player may tick
        own = [each for each in CATALOGUE.values() if each.owner == hero.pregen]
        stages = [each for each in own if isinstance(each, Standing) and each.family]
        self.cards = [_card(hero, each) for each in own if each not in stages]
        self.families = [  # each one's stages in order, and whether each is active
            (family, [(each, each.key in hero.mutations) for each in members])
            for family, members in groupby(stages, lambda each: each.family)
        ]
        # In a fight, the fight's page has the buttons.
        self.buttons = [] if self.fighting or not hero.in_play else buttons(scene, hero)
        act = draft_act(hero, draft or {})
        self.plan = plan_for(scene, act) if act else None


def glance(scene: Scene, hero: Hero) -> Glance:
    return Glance.of(GlanceBuilder(scene, hero))


def sheet(scene: Scene, hero: Hero, draft: Given) -> Sheet:
    return Sheet.of(SheetBuilder(scene, hero, draft))


def shared(scene: Scene) -> None:
    """Nothing but loot."""


def reminders(scene: Scene, hero: Hero) -> list[str]:
    rested = hero.in_play and hero.endurance and not scene.fighting(hero)
    return ["Is hurt, and can make a vigor roll"] if rested and hero.hp < hero.max_hp // 2 else []


def vitals(scene: Scene, hero: Hero) -> dict[str, str]:
    sheet = GlanceBuilder(scene, hero)
    return {
        "HP": f"{hero.hp} / {hero.max_hp}",
        **{name: str(number.total) for name, number in sheet.defenses},
        **{name: signed(stats.check(hero, key).total) for key, name in stats.CHECKS.items()},
        **{pool.name: f"{pool.points} / {pool.most.total}" for pool in sheet.pools},
        "Daily uses spent": str(sum(hero.used_today.values())),
        "Conditions": listed(chip.name for chip in sheet.chips) or "None",
    }
