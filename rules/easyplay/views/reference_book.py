"""The book's rules in our words. Whatever the engine has a record for is read from that record."""

from collections import Counter
from collections.abc import Iterable

from rules.core.genres import genre_of
from rules.easyplay.abilities.kinds import (
    CATALOGUE,
    Ability,
    Action,
    Standing,
    from_source,
    standings,
    traits_of,
)
from rules.easyplay.fight.space import HAZARDS
from rules.easyplay.foes.escalation import LAIR_RADIUS
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.foes.templates import BASELINE_PARTY, TEMPLATES, Template
from rules.easyplay.foes.tiers import BRACKETS, TIERS, Tier
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.builder import ARCHETYPES, Archetype
from rules.easyplay.heroes.inventory import item_rules
from rules.easyplay.heroes.rests import RESTS
from rules.easyplay.names import kind_name
from rules.easyplay.state import BASE_THRESHOLD, MAX_LEVEL, MAX_SCORE, POOLS, Scene
from rules.text.reference import Rule, Section
from rules.text.words import listed

# Actions that have an entry elsewhere, and so are not listed with the manoeuvres.
PLACED = ("attack", "check", "stabilize", "move", "reposition", "drive")

Chapter = dict[str, list[Rule]]  # by the title of each section


def _entry(ability: Ability) -> Rule:
    facts = "" if isinstance(ability, Standing) else ability.cost.text
    if isinstance(ability, Action) and ability.weapon and ability.weapon is not gear.ANY_WEAPON:
        facts += f" · With {ability.weapon.name}"
    return Rule(ability.name, ability.text, facts)


def _entries(abilities: Iterable[Ability]) -> list[Rule]:
    return [_entry(ability) for ability in abilities]


def _keyed(*keys: str) -> list[Rule]:
    return _entries(CATALOGUE[key] for key in keys)


def _manoeuvres() -> list[Ability]:
    common = [each for each in CATALOGUE.values() if each.source in ("anyone", "hero")]
    return [each for each in common if isinstance(each, Action) and each.key not in PLACED]


def _effects() -> list[Standing]:
    """One that is named after the ability that leaves it is explained there."""
    lasting = standings("effect", "mark")
    explained = {each.name for each in CATALOGUE.values() if each not in lasting}
    return sorted((each for each in lasting if each.name not in explained), key=lambda each: each.name)


def _tier(tier: Tier) -> Rule:
    traits = " ".join(f"{trait.name}. {trait.text}" for trait in traits_of(tier.key))
    facts = f"Tier {tier.mod} · {tier.hp} HP · {tier.damage} damage · Speed {tier.speed}"
    return Rule(tier.name, traits or "The rank and file. It has no trait.", facts)


def _bracket(step: int) -> Rule:
    grown = ((t.name, t.hp + t.more_hp[step], t.damage + t.more_damage[step]) for t in TIERS.values())
    text = " ".join(f"{name}: {hp} HP, {damage} damage." for name, hp, damage in grown)
    return Rule(BRACKETS[step], text, "Bracket, by the party’s level")


def _template(template: Template) -> Rule:
    text = f"{template.lineup()}. Reward: {listed(template.loot)}."
    return Rule(template.name, text, f"Template for {BASELINE_PARTY} heroes")


def _archetype(scene: Scene, archetype: Archetype) -> Rule:
    items = Counter(kind_name(scene, kind) for kind in archetype.kit if kind)
    kit = listed(name + (f" × {number}" if number > 1 else "") for name, number in items.items())
    return Rule(archetype.name, f"Starts with {kit}.", f"Passive: {CATALOGUE[archetype.passive].name}")


def _level(number: int, level: stats.Level) -> Rule:
    gains = (["a passive"] if number == 1 else []) + (["+1 to an attribute"] if level.attribute else [])
    gains += [f"+{level.hp} maximum HP"] if level.hp else []
    gains += [f"+1 maximum {POOLS[level.pool]}"] if level.pool else []
    text = f"Gain {listed([*gains, f'a Tier {level.tier} talent'])}."
    last = " This is the last level." if number == MAX_LEVEL else ""
    return Rule(f"Level {number}", text + last, f"{stats.xp_for(number)} XP")


def _armour(scene: Scene, armor: gear.Armor) -> Rule:
    noisy = "" if armor is gear.UNARMORED else " Disadvantage on Stealth."
    return Rule(kind_name(scene, armor.key), armor.text + noisy, armor.style)


def book(scene: Scene) -> list[Section]:
    chapters = _playing(scene) | _heroes(scene) | _belongings(scene) | _guiding(scene)
    return [Section(title, rules) for title, rules in chapters.items()]


def _playing(scene: Scene) -> Chapter:
    target = scene.options.threshold
    move, reposition = CATALOGUE["move"], CATALOGUE["reposition"]
    return {
        "Rolls and advantage": [
            Rule(
                "Rolling",
                f"Roll a d20 and add an attribute. You succeed on {target} or more. "
                "A hard task changes your dice, never that number.",
                f"d20 + attribute against {target}",
            ),
            Rule(
                "When to roll",
                "Only when there is danger, haste or a price for failing. "
                "With time, the tools and the right background, you just do it.",
            ),
            Rule("Which attribute", "Might to force things. Agility to sneak. Will to notice or persuade."),
            *_keyed("check"),
            Rule(
                "Advantage",
                "Roll two d20 and keep the higher. "
                "The Guide may give it for height, surprise or the perfect tool.",
            ),
            Rule(
                "Disadvantage",
                "Roll two d20 and keep the lower. "
                "The Guide may give it for strain, bad footing or full cover.",
            ),
            Rule("Both at once", "With advantage and disadvantage, roll one die. You never roll three."),
            *_keyed("overpower", "dodge", "focus"),
            Rule("Rounding", "Round down, but never below 1 pace or 1 HP."),
        ],
        "Rounds and turns": [
            Rule(
                "Initiative",
                "The Guide rolls d20 + Tier Mod. Each hero rolls d20 + Agility. "
                "Match or beat the Guide, and you act before the foes. Otherwise you act after them.",
            ),
            Rule("A round", "The Fast Phase, then the Enemy Phase, then the Slow Phase.", "6 seconds"),
            Rule(
                "Your turn",
                "You have a Move and an Action. "
                "The Action is an attack, a talent, a consumable or a manoeuvre. "
                "Nobody acts out of turn.",
            ),
        ],
        "Attacks and Evasion": [
            Rule("Attack", CATALOGUE["attack"].text, f"Action · d20 + attribute against {target}"),
            Rule("Damage", "The weapon’s number plus its attribute. Damage is never rolled."),
            Rule("Critical hit", "Add the attribute to the damage once more.", "Natural 20"),
            Rule("Critical failure", "You miss, and your next Evasion has disadvantage.", "Natural 1"),
            Rule(
                "Evasion",
                "When a foe attacks you, you roll. Succeed and you take nothing. "
                "Fail and you take its full damage.",
                f"d20 + Evade against {target}",
            ),
            Rule("A foe’s attack", CATALOGUE["strike"].text, CATALOGUE["strike"].cost.text),
        ],
        "Dying": [
            Rule("Dying", "At 0 HP you are unconscious and Prone, and you start to bleed out."),
            Rule(
                "Bleeding out",
                "Your counter drops by 1 each turn. At 0 you are dead for good.",
                "Will + 1 turns",
            ),
            *_keyed("stabilize"),
            Rule("Killing blow", "Any damage to a dying hero is instant death."),
        ],
        "Movement": [
            Rule(
                "Speed",
                f"{stats.BASE_SPEED} paces, changed by armour and shield. Gear never takes it below 1.",
            ),
            Rule(move.name, move.text, "On a map"),
            Rule(reposition.name, reposition.text, "With no map"),
        ],
        "Manoeuvres": _entries(_manoeuvres()),
        "Conditions": _entries(standings("condition")),
        "Cover and Concealment": [
            Rule(
                "Cover",
                "Shots at a foe in cover have disadvantage. "
                "Your own cover takes away a Sniper’s extra damage.",
            ),
            Rule(
                "Concealment",
                "Hide, or use smoke, to become Concealed. Foes cannot shoot at you. "
                "Your next attack has advantage, and gives you away.",
            ),
        ],
    }


def _heroes(scene: Scene) -> Chapter:
    talents = from_source("talent")
    return {
        "Heroes": [
            Rule(
                "Making a hero",
                "Pick a drive and a background. Pick an archetype, or any one passive. "
                "Pick a Tier 1 talent. Then set your attributes.",
            ),
            Rule(
                "Attributes",
                f"Might, Agility and Will start at +1, and you add 2 points. None ever passes +{MAX_SCORE}.",
            ),
            Rule("HP", "Your hit points. At 0 you are dying.", f"{stats.BASE_HP} + Might"),
            Rule(
                "Pools",
                "Force is twice your Might, Reflex twice your Agility, "
                "and RP (Resolute Points) twice your Will. "
                "They pay for talents and for advantage. Rest to get them back.",
            ),
            Rule("Drive and background", "Why you set out, and what you did before. They add to no roll."),
            Rule(
                "Magic, psionics and cyberware",
                "Use a weapon or a talent, and give it your own name. A firebolt is a Ranged Weapon.",
            ),
        ],
        "Archetypes": [_archetype(scene, each) for each in ARCHETYPES.values()],
        "Passives": _entries(from_source("passive")),
        **{f"Tier {tier} talents": _entries(t for t in talents if t.tier == tier) for tier in (1, 2, 3)},
        "Levels": [_level(number, level) for number, level in stats.LEVELS.items()],
    }


def _belongings(scene: Scene) -> Chapter:
    genre, items = genre_of(scene), from_source("item")
    faces, shield = 20 // len(items), item_rules(scene, gear.SHIELD).removeprefix("Shield: ")
    return {
        "Weapons": [Rule(kind_name(scene, key), each.text, each.style) for key, each in gear.WEAPONS.items()],
        "Armour": [
            *(_armour(scene, each) for each in (gear.UNARMORED, *gear.ARMORS.values())),
            Rule(kind_name(scene, gear.SHIELD), shield, "Shield"),
        ],
        "Slots and inventory": [
            Rule(
                "Active Slots",
                "What you have ready: armour, shield, weapons and consumables.",
                f"{stats.BASE_SLOTS} + Might",
            ),
            Rule("Backpack", "Holds the rest. In a fight, getting something out takes an Action."),
            Rule(
                "Overloaded", "With more items ready than slots, you are encumbered: disadvantage on Evasion."
            ),
        ],
        "Consumables": [
            Rule(
                "Using a consumable",
                "It takes an Action, and the item is gone. For a random one, roll a d20.",
            ),
            *(
                Rule(kind_name(scene, item.key), item.text, f"d20: {n * faces + 1}–{(n + 1) * faces}")
                for n, item in enumerate(items)
            ),
        ],
        "Rests": [Rule(rest.label, rest.detail, rest.cost) for rest in RESTS.values()],
        "Loot": [
            Rule(
                "Minor Tag",
                "Everyday money. One buys a consumable, a piece of basic gear, a small bribe "
                "or one hero’s Sanctuary Rest.",
                f"Such as {listed(genre.minor_tags, 'or')}",
            ),
            Rule(
                "Major Tag",
                "A rare prize. Trade it for a main weapon, armour, legendary gear, a vehicle’s repair "
                "or a faction’s favour.",
                f"Such as {listed(genre.major_tags, 'or')}",
            ),
        ],
    }


def _guiding(scene: Scene) -> Chapter:
    return {
        "Foes": [
            *map(_tier, TIERS.values()),
            *map(_bracket, range(len(BRACKETS))),
            Rule("Roles", "A foe of any tier can have one role, on top of its tier’s numbers and trait."),
            *_entries(each for each in from_source("foe") if isinstance(each, Action) and each.during),
        ],
        "Foe roles": _entries(ROLES.values()),
        "Encounters": [
            *map(_template, TEMPLATES.values()),
            Rule(
                "Party size",
                f"Add a Standard for each hero over {BASELINE_PARTY}. Take one away for each hero short.",
            ),
            Rule(
                "Morale",
                "The Guide rolls when the foes lose half their number, or a Commander. "
                "On a failure they flee or surrender.",
                f"d20 against {BASE_THRESHOLD}" if scene.options.morale else "Off in this campaign",
            ),
            Rule(
                "Escalation",
                "When a Boss is down to half HP, the Guide rolls a d20. "
                "On 1–10, two Minions arrive as reinforcements. "
                f"On 11–20, a lair hazard deals {HAZARDS['major']} damage in a {LAIR_RADIUS}-pace area.",
            ),
        ],
        "Failing forward and hazards": [
            Rule(
                "Failing forward",
                "A failed check still moves the story on, at a price. The Guide rolls a d20 to see how high.",
            ),
            Rule(
                "Minor complication",
                f"An alarm, a delay, a social blunder, or {HAZARDS['minor']} damage.",
                "d20: 1–10",
            ),
            Rule(
                "Major complication",
                "An item in an Active Slot breaks, foes spring an ambush, "
                f"or you take {HAZARDS['major']} damage and are Prone.",
                "d20: 11–20",
            ),
            *(
                Rule(f"{level.title()} hazard", f"Deals {damage} damage.")
                for level, damage in HAZARDS.items()
            ),
        ],
        "Vehicles and chases": [
            Rule("Vehicles and mounts", "One carries the whole party. Everyone aboard is in cover."),
            Rule("Chases", "The driver rolls to gain ground. Passengers take their turns as usual."),
            *_keyed("drive"),
            Rule(
                "Crashes",
                "Everyone aboard makes an Agility check to jump clear. "
                "Fail, and you take hazard damage and are Prone.",
            ),
        ],
        "Effects and marks": _entries(_effects()),
    }
