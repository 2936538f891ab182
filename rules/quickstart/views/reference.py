"""The rules as one campaign plays them: its options, the book's rules, then our rulings and additions."""

from rules.places.state import DARK_SIGHT
from rules.quickstart.abilities.kinds import CATALOGUE, COSTS, Ability, Action, Offer
from rules.quickstart.fight.limits import LIMITS
from rules.quickstart.heroes.pregens import PREGENS, Pregen
from rules.quickstart.heroes.weapons import TRAITS, describe
from rules.quickstart.homebrew import WORKSHOP
from rules.quickstart.state import FEET, Scene
from rules.quickstart.views.reference_text import ADDITIONS, BOOK, RULINGS
from rules.text import place_rules
from rules.text.reference import Origin, Rule, Section
from rules.text.words import signed

DOORS = f"Opening one on the way takes {FEET} ft more, so a step cannot, and nor can a charge."


def _options(scene: Scene) -> Section:
    options, penalty = scene.options, scene.options.secondary_penalty
    standing = "is exposed to ranged attacks" if options.standing_exposed else "is not exposed by its posture"
    reached = "attack’s total" if options.expose_on == "total" else "die alone"
    rules = {
        "Will defence": f"10 + {options.will_defense.title()}.",
        "Secondary attacks": f"They take {signed(-penalty)}, or {signed(-max(0, penalty - 2))} if light.",
        "Expose numbers": f"They are reached by the {reached}.",
        "Standing targets": f"A standing target {standing}.",
        "Spent turns": "They end by themselves." if options.end_spent else "They wait for End turn.",
    }
    return Section("This campaign", _rules(rules, "option"))


def _rules(entries: dict[str, str], origin: Origin = "book") -> list[Rule]:
    return [Rule(name, text, origin=origin) for name, text in entries.items()]


def _ability(ability: Ability) -> Rule:
    kind = ability.group.title() if isinstance(ability, Offer) else ""
    cost = f"{COSTS[ability.cost]} action" if ability.cost != "free" else ""
    facts = [kind, cost, LIMITS[ability.limit].text, "Partly our addition" if ability.addition else ""]
    return Rule(ability.name, ability.text, " · ".join(filter(None, facts)))


def _character(key: str, pregen: Pregen) -> Section:
    hero = pregen.block
    numbers = (
        f"{hero.max_hp} HP, Endurance {hero.max_endurance}, Fortune {hero.max_fortune}. Body "
        f"{signed(hero.body)}, Agility {signed(hero.agility)}, Mind {signed(hero.mind)}. Awareness "
        f"{hero.awareness}, Wits {hero.wits}, Luck d{hero.luck}, Vigor {hero.vigor}, Precision "
        f"{hero.precision}, Speed {hero.speed} ft."
    )
    limits = [LIMITS[each] for each in dict.fromkeys(weapon.limit for weapon in hero.weapons)]
    return Section(
        pregen.name,
        [
            Rule(hero.name, numbers, pregen.text),
            *(Rule(f"{limit.text}s", limit.rule) for limit in limits if limit.rule),
            *(Rule(weapon.name, describe(weapon), "Attack, before its attribute") for weapon in hero.weapons),
            *(_ability(each) for each in CATALOGUE.values() if each.owner == key),
        ],
    )


def reference(scene: Scene) -> list[Section]:
    actions = [each for each in CATALOGUE.values() if isinstance(each, Action) and each.owner in ("", "hero")]
    return [
        *WORKSHOP.reference(scene),
        _options(scene),
        *(Section(title, _rules(entries)) for title, entries in BOOK.items()),
        Section("Actions", [_ability(each) for each in actions]),
        Section("Weapon traits", _rules({trait.title(): text for trait, text in TRAITS.items()})),
        *(_character(key, pregen) for key, pregen in PREGENS.items()),
        *(Section(f"Rulings: {title}", _rules(entries, "ruling")) for title, entries in RULINGS.items()),
        *place_rules.sections(f"{DARK_SIGHT * FEET} ft", DOORS),
        Section("Additions", _rules(ADDITIONS, "addition")),
    ]
