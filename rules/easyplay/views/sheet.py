"""A hero's sheet, and the party's shared things."""

from functools import cached_property

from msgspec.structs import replace

from rules.core.commands import Given
from rules.core.modifiers import Number
from rules.core.scene import Item
from rules.easyplay.abilities.effects import effect_name, is_veiled
from rules.easyplay.abilities.kinds import homebrew_of, lookup, standing_of, standings
from rules.easyplay.fight import space
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.attacks import bare_attack, prepare_attack
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.builder import ARCHETYPES
from rules.easyplay.heroes.checks import BOOSTS
from rules.easyplay.heroes.levels import level_is_due
from rules.easyplay.names import ability_name, item_name, kind_name
from rules.easyplay.state import ATTRIBUTES, MAX_LEVEL, POOLS, Figure, Foe, Hero, Scene
from rules.easyplay.views.buttons import buttons
from rules.easyplay.views.plan import Odds, Plan, PlanView, draft_act, plan_for
from rules.fight.abilities import has
from rules.text.words import count, listed, signed
from rules.views import sheets
from rules.views.picks import Button, Toggle
from rules.views.things import Card, Chip, ItemView, PoolView, View, item_views


def chips(scene: Scene, figure: Figure, *, guide: bool = False) -> list[Chip]:
    found = {}
    for effect in figure.effects:
        standing = standing_of(effect.key)
        if is_veiled(figure, standing) and not guide:
            continue
        text = standing.text + (f" Moving costs {effect.amount} HP." if effect.amount else "")
        found[effect.key] = Chip(effect.key, effect_name(scene, standing), text, standing.kind)
    if space.in_cover(scene, figure):
        foe = isinstance(figure, Foe)
        what = "Ranged attacks on it have disadvantage." if foe else "Snipers deal no extra damage."
        found["cover"] = Chip("cover", "In cover", what, "cover")
    return list(found.values())


def plight(hero: Hero) -> Chip | None:
    text = (
        "The counter drops as each of their phases ends, and at 0 they die. So does any further damage. "
        "An adjacent ally can stabilise them."
    )
    return Chip("dying", f"Dying: {count(hero.bleed, 'turn')}", text, "dying") if hero.bleed else None


def switches(figure: Figure, *kinds: str) -> list[Chip]:
    """Every condition or mark that could be set, and whether it is."""
    able = [each for each in standings(*kinds) if each.source != "foe" or isinstance(figure, Foe)]
    able = [each for each in able if each.key != "off-duty" or getattr(figure, "role", "") == "protector"]
    return [Chip(each.key, each.name, each.text, each.kind, has(figure, each)) for each in able]


def pools(hero: Hero) -> list[PoolView]:
    return [PoolView(key, name, hero.points(key), stats.max_pool(hero, key)) for key, name in POOLS.items()]


class AttributeView(View, frozen=True):
    key: str
    name: str
    score: Number
    pool: PoolView
    check: Odds
    boosted: Odds
    homebrew: list[Toggle]  # the campaign's own ways to better this check


class WeaponView(View, frozen=True):
    item: Item
    name: str
    reach: int
    to_hit: Number
    damage: Number
    in_hand: bool


class Glance(sheets.Glance, frozen=True):
    archetype: str
    damage: Number
    evade: Number
    speed: Number
    pools: list[PoolView]
    chips: list[Chip]
    plight: Chip | None
    level_is_due: bool
    overloaded: bool


class Sheet(Glance, frozen=True):
    max_hp: Number
    fighting: bool
    backpack: list[ItemView]
    slots: Number
    next_xp: int | None
    xp_progress: int
    xp_text: str
    can_rest: bool
    threshold: int
    conditions: list[Chip]
    marks: list[Chip]
    attributes: list[AttributeView]
    weapons: list[WeaponView]
    slotted: list[ItemView]
    empty_slots: int
    cards: list[Card]
    buttons: list[Button]
    plan: PlanView | None


class SheetBuilder(sheets.SheetBuilder):
    scene: Scene
    hero: Hero

    def __init__(self, scene: Scene, hero: Hero, draft: Given | None = None) -> None:
        super().__init__(scene, hero, stats.max_hp(hero))
        self.draft = draft or {}
        self.evade, self.slots, self.speed = stats.evade(hero), stats.slots(hero), stats.speed(scene, hero)
        self.archetype = ARCHETYPES[hero.archetype].name if hero.archetype else ""
        self.armor = kind_name(scene, gear.worn(hero).key)
        self.overloaded = stats.overloaded(hero)
        self.level_is_due = level_is_due(hero)
        self.next_xp = stats.xp_for(hero.level + 1) if hero.level < MAX_LEVEL else None
        self.xp_progress = min(100, max(0, 100 * (hero.xp - stats.xp_for(hero.level)) // stats.XP_PER_LEVEL))
        ahead = f"; level {hero.level + 1} at {self.next_xp}" if self.next_xp else ""
        self.xp_text = f"{hero.xp} XP{ahead}"
        self.can_rest = hero.up and not self.fighting
        self.threshold = scene.options.threshold
        self.pools = pools(hero)
        self.chips, self.plight = chips(scene, hero), plight(hero)
        self.conditions, self.marks = switches(hero, "condition"), switches(hero, "mark")

    @property
    def damage(self) -> Number:
        return self.weapons[0].damage

    @cached_property
    def attributes(self) -> list[AttributeView]:
        views, homemade = [], homebrew_of(self.hero)
        for (key, name), pool in zip(ATTRIBUTES.items(), self.pools, strict=True):
            plain = Plan(self.scene, Act(by=self.hero.id, ability="check", choice=key))
            boosted = Plan(self.scene, replace(plain.act, use=(BOOSTS[key].key,)))
            own = [each for each in plain.toggles if each.use[0] in self.scene.homebrew] if homemade else []
            score = stats.attribute(self.hero, key)
            views.append(AttributeView(key, name, score, pool, Odds.of(plain), Odds.of(boosted), own))
        return views

    @cached_property
    def weapons(self) -> list[WeaponView]:
        scene, hero, views = self.scene, self.hero, {}
        dummy = Foe(id="", name="?", hp=1, tier="standard")
        for item in gear.weapons(hero):
            to_hit = bare_attack(scene, hero, dummy, item).throw.bonus
            damage = prepare_attack(scene, hero, dummy, item).damage
            name, held = item_name(scene, item), item is gear.in_hand(hero)
            if held or name not in views:
                views[name] = WeaponView(item, name, gear.weapon_of(hero, item).reach, to_hit, damage, held)
        return sorted(views.values(), key=lambda view: not view.in_hand)

    @cached_property
    def slotted(self) -> list[ItemView]:
        views = item_views(self.scene, gear.slotted(self.hero))
        return [replace(view, overloads=place >= self.slots.total) for place, view in enumerate(views)]

    @property
    def empty_slots(self) -> int:
        return max(0, self.slots.total - len(self.slotted))

    @cached_property
    def cards(self) -> list[Card]:
        cards = []
        for key in filter(None, (self.hero.passive, *self.hero.talents)):
            ability = lookup(self.scene, key)
            name, cost = ability_name(self.scene, self.hero, ability), ability.cost.text
            kind = f"Tier {ability.tier}" if ability.tier else "Passive"
            cards.append(Card(key, name, ability.name, ability.text, "" if cost == "Free" else cost, kind))
        return cards

    @cached_property
    def buttons(self) -> list[Button]:
        """What can be done outside a fight; in one, the fight's page has the buttons."""
        return [] if self.fighting or not self.hero.up else buttons(self.scene, self.hero, ("check", "swap"))

    @cached_property
    def plan(self) -> Plan | None:
        act = draft_act(self.scene, self.hero, self.draft)
        return plan_for(self.scene, act) if act else None


def glance(scene: Scene, hero: Hero) -> Glance:
    return Glance.of(SheetBuilder(scene, hero))


def sheet(scene: Scene, hero: Hero, draft: Given) -> Sheet:
    return Sheet.of(SheetBuilder(scene, hero, draft))


def reminders(scene: Scene, hero: Hero) -> list[str]:
    return [f"Can take level {hero.level + 1}"] if level_is_due(hero) else []


def vitals(scene: Scene, hero: Hero) -> dict[str, str]:
    sheet = SheetBuilder(scene, hero)
    return {
        "Level": str(hero.level),
        "HP": f"{hero.hp} / {sheet.max_hp.total}",
        **{name: signed(hero.score(key)) for key, name in ATTRIBUTES.items()},
        **{pool.name: f"{pool.points} / {pool.most.total}" for pool in sheet.pools},
        "Evade": signed(sheet.evade.total),
        "Speed": str(sheet.speed.total),
        "Damage": str(sheet.weapons[0].damage.total),
        "Active Slots": f"{len(sheet.slotted)} / {sheet.slots.total}"
        + (" (overloaded)" if sheet.overloaded else ""),
        "Armour": sheet.armor,
        "Talents": listed(card.name for card in sheet.cards if card.kind != "Passive") or "None",
        "Conditions": listed(chip.name for chip in sheet.chips) or "None",
        "Minor Tags": str(sheet.minor_tags),
    }
